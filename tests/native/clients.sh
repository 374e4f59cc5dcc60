#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Tests that borrow the host's Python and strace, and so need a guest of the host's architecture.
. "$(dirname "$0")/../lib.sh"
need_device

check 'the Python example prints its path'
run python3 "$top/examples/solve.py"
expect_status 0
expect_out 0,0 0,1 1,1 2,1 2,2 2,3 1,3 0,3

check 'the Python example maps its distances'
run python3 "$top/examples/distance.py"
expect_out '0 1 2 # 0' '1 # 3 # 1' '2 # 4 3 2'

# stopped NAME LINES LAST-LINE COMMAND...: strace stops each ioctl with a signal, as a debugger does.
stopped() {
	check "$1 gets to the end of a long search, with a stop in every call"
	length=$2 last=$3
	shift 3
	run strace -f -o calls -e trace=ioctl -e raw=ioctl -e inject=ioctl:signal=SIGCONT "$@"
	expect [ "$(wc -l <.out)" = "$length" ]
	expect [ "$(tail -n 1 .out | sed 's/.* //')" = "$last" ]
	expect [ "$(grep -c 'e703,' calls)" -ge 5 ]
}
for example in solve distance; do
	sed -f "$top/tests/native/enlarge.sed" "$top/examples/$example.py" >$example.py
done
yes "$(printf '%0300d' 0)" | head -n 300 >field.txt
stopped solve.c 599 299,299 large-solve
stopped solve.py 599 299,299 python3 solve.py
stopped solve.sh 599 299,299 "$top/examples/solve.sh" field.txt -a bfs --wall 1 --start 0,0 --goal 299,299
stopped distance.c 300 594 large-distance
stopped distance.py 300 594 python3 distance.py

check 'epoll.c reports each search once, with a stop in every call and every wait'
run strace -o calls -e 'inject=ioctl,/epoll_p?wait:signal=SIGCONT:when=1..40' example-epoll
expect [ "$(sort .out | xargs)" = '2,3: 5 moves 500,0: 500 moves 999,999: 1998 moves' ]

check 'mazectl ioctl makes exactly one call'
lines maze.txt 'S.G'
for call in info 'load maze.txt' solve resume marks 'flood --start 0,0'; do
	eval "run strace -o calls -e trace=ioctl -e raw=ioctl mazectl ioctl $call"
	# Each run opens the device anew, so the last four find no grid.
	case $call in solve | resume | marks | flood*) expect_status 1 ;; esac
	expect [ "$(grep -c 'e70[0-5],' calls)" = 1 ]
done

finish
