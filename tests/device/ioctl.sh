#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# mazectl ioctl, and the ways to look at the driver from outside.
. "$(dirname "$0")/../lib.sh"
need_device
lines bend.txt 'S.#' '#.#' '#.G'
ioctl() { run mazectl ioctl "$@"; }

check 'the request is taken apart, with the fields and bytes before and after'
ioctl info
expect_status 0
for line in 'request +0x8028e700 +MAZE_IOC_INFO' 'direction +2 ' 'size +40$' 'magic +0xe7$' 'number +0$' \
	' +24 +max_side +0 +65536 \*$' ' +0  00 00 00 10  00 00 00 00 ' 'returned +0$'; do
	expect_in_out "^$line"
done

# refused ERRNO ARGUMENT...
refused() {
	errno=$1
	shift
	check "ioctl $* reaches the driver, and gets $errno"
	ioctl "$@"
	expect_status 1
	expect_in_out "^errno +$errno "
}
refused EINVAL load bend.txt --start 0,2
refused EINVAL load bend.txt --goal 9,9
refused EINVAL load bend.txt --start -1,0
refused EINVAL load bend.txt --order UUUU
refused EINVAL load bend.txt -a 255
refused EINVAL load bend.txt reserved=1
refused EINVAL load bend.txt flags=0x80000000
refused EINVAL load bend.txt --diagonal king -a bfs
refused ENODATA flood --start 0,0
refused EFBIG load bend.txt rows=70000
refused EFAULT load bend.txt cells=0
refused ENODATA read
refused ENOTTY raw 0x8028e600 00
refused ENOTTY raw 0x8028e7ff
refused EINVAL raw 0x8020e700
refused E2BIG raw 0x4011e704 00000000000000000000000000000000 01

refused EFAULT raw MAZE_IOC_INFO value=0
expect_in_out '^value +0$'
ioctl raw MAZE_IOC_INFO value=1 00
expect_failure 2 'one number'

check '--fd keeps one file through load, resume, read, marks and solve'
exec 3<>/dev/maze
ioctl --fd 3 load bend.txt --max-steps 2
expect_in_out 'result.status +0 +4 \(paused\)'
ioctl --fd 3 resume
expect_in_out 'result.path_cells +0 +5 '
ioctl --fd 3 read 3
expect_in_out '^returned +3$'
ioctl --fd 3 marks
expect_in_out ' 0  03 03 00 00  03 00 00 03  03$'
ioctl --fd 3 marks size=8
expect_status 1
expect_in_out '^errno +ERANGE'
ioctl --fd 3 solve --start 1,1 --goal 0,1 -a bfs
expect_in_out 'result.path_cells +0 +2 '

check 'flood takes any number of starts and goals'
ioctl --fd 3 flood --start 0,0 --start 2,2 --goal 0,1 --goal 1,1
expect_in_out '^request +0xc068e705 +MAZE_IOC_FLOOD'
expect_in_out ' start_count +2 '
expect_in_out ' goal_count +2 '
expect_in_out 'result.path_cells +0 +2 '
for mistake in '--start 0,2' '--start 0,0 -a dfs' '--start 0,0 goal.row=1' ''; do
	eval "ioctl --fd 3 flood $mistake"
	expect_status 1
	expect_in_out '^errno +EINVAL'
done

check '--costs and --diagonal set their flags'
lines costs.txt '1 9 1' '1 1 1'
ioctl --fd 3 load costs.txt --costs --start 0,0 --goal 0,2 -a dijkstra
expect_in_out ' flags +4 '
expect_in_out 'result.path_cells +0 +5 '
ioctl --fd 3 solve --start 0,0 --goal 0,2 --diagonal king -a dijkstra query.flags=10
ioctl --fd 3 read
expect_in_out '^ +0  33 39$'
ioctl --fd 3 solve --start 0,0 --goal 0,2 --diagonal octile -a dijkstra
expect_in_out ' query.flags +4 '
expect_in_out 'result.path_cells +0 +3 '

# blames PATTERN ARGUMENT...: the driver must log the same reason.
blames() {
	pattern=$1
	shift
	check "ioctl $* blames $pattern"
	dmesg -c >/dev/null
	ioctl "$@"
	expect_status 1
	expect_in_out "^to blame +$pattern"
	expect [ "$(sed -n 's/^to blame *//p' .out)" = "$(dmesg | sed -n 's/.*maze: pid [0-9]*: -E[A-Z]*: //p')" ]
}
blames 'query.start: 0,2 is a wall' load bend.txt --start 0,2
blames 'query.start: 0,0 is a wall' load bend.txt flags=1 --goal 0,2
blames 'query.goal: 9,9 is outside' load bend.txt --goal 9,9
blames 'query.order: "UUUU"' load bend.txt --order UUUU
blames query.algorithm load bend.txt -a 255
blames 'query.flags: 0x80000000' load bend.txt query.flags=0x80000000
blames 'query.flags: 0xc .*OCTILE and KING' load bend.txt -a astar query.flags=12
blames 'query.flags: 0x8 has diagonals.* 3 ' load bend.txt --diagonal king -a bfs
blames rows load bend.txt rows=0
blames cols load bend.txt cols=0
blames reserved load bend.txt reserved=1
blames 'flags: 0x80000000' load bend.txt flags=0x80000000
blames 'flags: 0x5 has COSTS' load bend.txt flags=5
blames "the request's size.* 40" raw 0x8020e706
blames "the request's magic: 0xe6" raw 0x8028e600
blames "the request's number: .* 255" raw 0x8028e7ff
blames "the request's direction: _IOW must be _IOR " raw 0x4028e700
blames 'rows: 70000' load bend.txt rows=70000
ioctl --fd 3 load bend.txt
blames 'query.goal: 3,0 is outside' --fd 3 solve --goal 3,0
blames 'query.goal: 0,2 is a wall' --fd 3 solve --goal 0,2
blames start_count --fd 3 flood
blames 'goals.1.: 0,3 is outside' --fd 3 flood --start 0,0 --goal 0,1 --goal 0,3
blames 'starts.0.: 0,2 is a wall' --fd 3 flood --start 0,2
blames 'query.algorithm: 0 cannot flood' --fd 3 flood --start 0,0 -a dfs
blames 'query.goal: 1,0 must be 0,0' --fd 3 flood --start 0,0 goal.row=1
blames 'size: 8 must' --fd 3 marks size=8
blames 'count: 11' write 0,0=1 count=11
blames 'edits.0..cell' --fd 3 write 3,0=1
blames 'edits.0..value' --fd 3 write 0,0=256
ioctl --fd 3 load bend.txt flags=bits
blames 'edits.0..value: 2 must be at most 255, or 1 in a grid of bits' --fd 3 write 0,0=2
ioctl --fd 3 load bend.txt

check 'write edits cells, and map shows the distances'
ioctl --fd 3 write 0,2=0 1,2=0 1,1=1 9,9=0
expect_in_out '^returned +36$'
expect_in_out '^to blame +edits.3..cell'
ioctl --fd 3 solve --goal 1,1
expect_status 1
expect_in_out '^to blame +an endpoint is probably on a wall'
ioctl --fd 3 flood --start 0,0
ioctl --fd 3 map
for row in '0 +1 +2' '- +- +3' '- +5 +4'; do
	expect_in_out "^ +$row\$"
done
blames offset --fd 3 map 36 65536
blames 'length: 131072' --fd 3 map 131072
ioctl --fd 3 map 0
expect_status 1
expect_in_out '^to blame +length: 0 must'
refused ENODATA write 0,0=1
refused ENODATA map
refused ENODATA result

check 'a background search is running, and poll waits for one to stop'
# No path leads to the corner, and backtrack would need years to find that out.
yes '...........' | head -n 10 >endless.txt
printf '%s\n' '..........#' '.........#.' >>endless.txt
ioctl --fd 3 load endless.txt --wall '#' --start 0,0 --goal 11,10 -a backtrack --background
expect_in_out 'result.status +0 +5 \(running\)'
ioctl --fd 3 poll
expect_in_out '^revents +0$'
ioctl --fd 3 result
expect_in_out ' status +0 +5 \(running\)'
ioctl --fd 3 solve --goal 0,4 -a bfs --background
ioctl --fd 3 poll 600000
expect_in_out '^revents +0x5 POLLIN POLLOUT$'
ioctl --fd 3 result
expect_in_out ' path_cells +0 +5 '

check 'with -q, each call prints one line'
for call in 'load bend.txt' read marks 'flood --start 0,0' map poll 'write 0,0=0' info 'raw 0x8028e600' 'solve --goal 9,9'; do
	eval "ioctl -q --fd 3 $call"
	expect [ "$(wc -l <.out)" = 1 ]
	expect_in_out 'returned='
	case $call in raw* | solve*) expect_status 1 ;; esac
done

check 'only write needs permission to write'
cp -a /dev/maze /dev/maze-read-only
chmod 444 /dev/maze-read-only
run su student -c '/usr/local/bin/mazectl ioctl --device /dev/maze-read-only poll'
run su student -c '/usr/local/bin/mazectl ioctl --device /dev/maze-read-only write 0,0=1'
expect_failure 4 'Permission denied'
rm /dev/maze-read-only

check 'a closed descriptor is status 4, and an unknown field status 2'
ioctl --fd 9 info
expect_status 4
ioctl info colour=1
expect_failure 2 'no field colour'

check 'an edit that is undone leaves the octile path of a narrow maze as it was'
lines narrow.txt 'S....' '.#.#.' '....G'
exec 3<>/dev/maze
ioctl --fd 3 load narrow.txt -a astar --diagonal octile
before=$(od -A n -t u4 -v <&3)
ioctl --fd 3 write 1,1=0 1,1=1
ioctl --fd 3 solve --start 0,0 --goal 2,4 -a astar --diagonal octile
expect_in_out 'result.path_cells +0 +7 '
expect [ "$(od -A n -t u4 -v <&3)" = "$before" ]

check "fdinfo shows the file's state"
exec 3<>/dev/maze
run cat /proc/$$/fdinfo/3
expect_in_out '^maze-state:.empty$'
ioctl --fd 3 load bend.txt -a backtrack --max-steps 2
ioctl --fd 3 read 8
run cat /proc/$$/fdinfo/3
for line in state:.paused rows:.3 cols:.3 algorithm:.1 steps:.2 depth:.3 path-cells:.3 bytes-read:.8 'bytes-held:.[0-9]+'; do
	expect_in_out "^maze-$line\$"
done

check 'the tracepoints report a load, the end of its search and a read'
tracing=/sys/kernel/tracing
echo 1 >$tracing/events/maze/enable
solve bend.txt -a bfs
echo 0 >$tracing/events/maze/enable
run cat $tracing/trace
expect_in_out 'maze_load: rows=3 cols=3 '
expect_in_out 'maze_search_end: .*found.* steps=5 '
expect_in_out 'maze_read: offset=8 count=32 .*=32$'

finish
