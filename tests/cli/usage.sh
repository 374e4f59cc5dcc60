#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Help, and what wrong command lines are told.
. "$(dirname "$0")/../lib.sh"
lines maze.txt 'S.G'

check '--version gives the version'
run mazectl --version
expect_out "mazectl $(cat "$top/VERSION")"

check 'every command has help with examples'
run mazectl --help
commands=$(sed -n 's/^  \([a-z]*\) .*/\1/p' .out)
expect [ -n "$commands" ]
for command in $commands; do
	run mazectl "$command" --help
	expect_status 0
	expect_in_out "^  mazectl $command"
done

refused() {
	pattern=$1
	shift
	check "refuses: mazectl $*"
	run mazectl "$@"
	expect_failure 2 "$pattern"
	expect_no_out
}
refused usage
refused "no command 'slove'" slove
refused 'no flag --colour' solve --colour
refused 'no flag -z' solve -z
refused '--order needs a value' solve --order
refused "does not expect 'x'" info x
refused "dfs, backtrack, .* not 'guess'" solve maze.txt -a guess
refused 'once each' solve maze.txt --order URDD
refused 'whole number' solve maze.txt --stack-limit -1
refused 'whole number' solve maze.txt --max-steps 99999999999999999999
refused 'grid, path' solve maze.txt --format xml
refused 'ROW,COL' solve maze.txt --start 1,0,2
refused 'start at 1,1' solve maze.txt --one-based --start 0,0
refused 'backtrack' solve maze.txt --all -a bfs
refused "none, octile or king, not 'queen'" solve maze.txt --diagonal queen
refused 'bfs makes no diagonal moves' solve maze.txt --diagonal king -a bfs
refused 'backtrack makes no diagonal moves' solve maze.txt --diagonal octile --all
refused 'once each' solve maze.txt --order URD9
refused 'no cell holds' solve maze.txt --quiet --goal G --goal Z
refused 'contradict' solve maze.txt --engine local --device /dev/maze

check '--quiet leaves out the notes'
run mazectl solve maze.txt -q --format moves
expect_out RR
expect_no_err

check 'a missing device is status 4, with the cure'
run mazectl solve maze.txt --device ./nothing
expect_failure 4 'insmod.*--engine local'

check 'another kind of device is status 4'
run mazectl solve maze.txt --device /dev/null
expect_failure 4 'not a maze device'

check 'the nearest of several goals is found through a driver that cannot flood'
run "${CC:-cc}" -shared -fPIC -D_GNU_SOURCE -I"$top/include" -I"$top/user" -I"$top/kmod" -o no-flood.so \
	"$top/tests/device/no-flood.c" "$top/user/engine/local.c" "$top"/kmod/solver/*.c "$top"/kmod/solver/*/*.c
lines goals.txt 'G#S...G' '.#.####' '.......'
for algorithm in bfs astar dijkstra; do
	run env LD_PRELOAD="$PWD/no-flood.so" ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" \
		mazectl solve goals.txt --device /dev/null -a $algorithm --format moves
	expect_out RRRR
	expect_in_err 'the flood was refused'
done

finish
