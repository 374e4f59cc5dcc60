#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Walls as bits and paths as moves: any width, little memory, and drivers that know neither.
. "$(dirname "$0")/../lib.sh"

# snake ROWS COLS: one corridor that winds down from 0,0, as a PBM with every padding bit set.
snake() {
	python3 - "$@" <<-'END'
		import sys
		rows, cols = map(int, sys.argv[1:])
		lines = "0" * cols, "1" * (cols - 1) + "0", "0" * cols, "0" + "1" * (cols - 1)
		lines = [int(line + "1" * (-cols % 8), 2).to_bytes((cols + 7) // 8, "big") for line in lines]
		sys.stdout.buffer.write(b"P4\n%d %d\n" % (cols, rows) + b"".join(lines[row % 4] for row in range(rows)))
	END
}

# repeat TEXT COUNT
repeat() { yes -- "$1" | head -n "$2" | tr -d '\n'; }

for cols in 2 7 8 9 15 16 17 31 33 64 65 129 4097; do
	check "a PBM and a drawing of $cols columns are the same maze"
	snake 5 $cols >maze.pbm
	floor=$(repeat . $cols) wall=$(repeat '#' $((cols - 1))) right=$(repeat R $((cols - 1)))
	lines maze.txt "$floor" "$wall." "$floor" ".$wall" "$floor"
	solve maze.pbm --format moves
	expect_out "${right}DD$(repeat L $((cols - 1)))DD$right"
	solve maze.txt
	cp .out wanted
	solve maze.pbm
	expect_out_file wanted
done

check 'padding bits are not walls, so a margin is still found'
printf 'P4\n5 5\n\007\127\127\127\007' >margin.pbm
solve margin.pbm --format path
expect_out 1,2 2,2 3,2
expect_in_err 'blank margin'

check 'nor do they become walls with --wall 0'
printf 'P4\n5 5\n\370\250\250\250\370' >light.pbm
solve light.pbm --wall 0 --format path
expect_out 1,2 2,2 3,2

check "a pixel's digit can name the endpoints"
printf 'P4\n10 1\n\000\177' >dot.pbm
solve dot.pbm --start 0,7 --goal 1 --format moves
expect_out RR

check 'a drawing may have several kinds of wall, and rows at uneven distances'
lines mixed.txt "S$(repeat '#X@' 7)G" "$(repeat . 23)   " "$(repeat . 23)"
solve mixed.txt -a bfs --format moves
expect_out "D$(repeat R 22)U"

check 'a path of many pieces is printed whole'
snake 1001 1001 >long.pbm
solve long.pbm --format moves
{ repeat "$(repeat R 1000)DD$(repeat L 1000)DD" 250 && repeat R 1000 && echo; } >wanted
expect_out_file wanted
solve long.pbm --format json
expect_in_out '"moves":"[RDL]+","length":502000,"cost":502000,'

# The sanitizers need much address space for themselves, so this is the plain build.
within_kib() {
	run sh -c 'ulimit -v "$0" && "$@" | tail -c 200' "$@"
}

check 'an 8191 x 8191 PBM, with a path through half of it, takes a byte a cell'
snake 8191 8191 >large.pbm
within_kib 73728 "$top/build/mazectl" solve large.pbm --engine local -a astar --format json
expect_in_out '"length":33546240,'

check 'a drawing is not copied'
yes "$(repeat . 8191)" | head -n 8191 >large.txt
within_kib 126976 "$top/build/mazectl" solve large.txt --engine local -a astar --format cost
expect_out 16380

check 'ioctl loads bits if the flags say so'
snake 3 11 >maze.pbm
run mazectl ioctl --engine local load maze.pbm flags=2 --start 0,0 --goal 2,0
expect_in_out 'path_cells .* 23( |$)'
while read -r flags start blamed; do
	run mazectl ioctl --engine local load maze.pbm "flags=$flags" --start "$start" --goal 1,10
	expect_status 1
	expect_in_out "^to blame +$blamed"
done <<-END
	2 1,9 query.start: 1,9 is a wall
	3 1,9 query.goal: 1,10 is a wall
	6 0,0 flags: 0x6 has COSTS
END
run mazectl ioctl --engine local load maze.pbm flags=2 cols=17
expect_failure 2 'not there'

check 'ioctl takes the names of flags and algorithms'
run mazectl ioctl --engine local load maze.pbm 'flags=MAZE_LOAD_BITS | 0' query.flags=moves,King algorithm=MAZE_ASTAR
for field in 'flags +2' 'query.flags +10' 'query.algorithm +4'; do
	expect_in_out " $field "
done
run mazectl ioctl --engine local load maze.pbm algorithm=push-all
expect_in_out ' query.algorithm +2 '
for mistake in flags=moves flags= algorithm=bfs,astar rows=bits; do
	run mazectl ioctl --engine local load maze.pbm $mistake
	expect_failure 2 'cannot hold'
done

check 'the stand-in driver builds'
run "${CC:-cc}" -shared -fPIC -D_GNU_SOURCE -I"$top/include" -I"$top/user" -I"$top/kmod" -o driver.so \
	"$top/tests/cli/other-driver.c" "$top/user/engine/local.c" "$top"/kmod/solver/*.c "$top"/kmod/solver/*/*.c

# through DRIVER FLAG...
through() {
	driver=$1
	shift
	run env DRIVER="$driver" LD_PRELOAD="$PWD/driver.so" ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" \
		mazectl solve --device /dev/null "$@"
}

check 'a small grid takes one plain load'
snake 253 256 >maze.pbm
through knows-both maze.pbm
expect [ "$(grep '^load' .err)" = 'load of 253 rows: flags 0, query flags 0' ]

snake 301 301 >maze.pbm
lines queries '0,0 300,300' '2,5 0,0'
solve maze.pbm --queries queries --format moves
cp .out wanted
while read -r kind loads; do
	check "a large grid goes to a driver that $kind in loads with the flags $loads"
	through "$kind" maze.pbm --queries queries --format moves
	expect_out_file wanted
	expect [ "$(sed -n 's/^load.*: flags \(.\), query flags /\1,/p' .err | xargs)" = "$loads" ]
done <<-END
	knows-both 2,2
	refuses-bits,refuses-moves 2,2 0,0
	ignores-bits,ignores-moves 2,2 0,0
	refuses-bits 2,2 0,0
	refuses-moves 2,2 0,0
	ignores-bits 2,2 0,0
END

check 'a driver without astar gets its best search, and dfs is not called shortest'
lines open ... ... ...
through searches=4 open --goal 1,0 --start 0,0
expect_in_out 'shortest path of 1 move .*bfs'
through searches=1 open --goal 1,0 --start 0,0
expect_in_out 'dfs does not promise a shortest path'
through searches=1 open --goal 1,0 --start 0,0 --format cost
expect_in_err 'does not promise a shortest path'

check 'points are not taken for moves, even where row 82 spells an R'
through ignores-moves maze.pbm --start 82,5 --goal 82,4 -a bfs --format moves
expect_failure 4 'Protocol error'
expect_no_out

for letter in x U L 3; do
	check "a path with the impossible move $letter is not printed"
	through spoils=$letter maze.pbm --format json
	expect_failure 4 'Protocol error'
	expect_no_out
done

finish
