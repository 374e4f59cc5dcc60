#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# solve --queries, and what the formats say of costs, diagonals and several starts.
. "$(dirname "$0")/../lib.sh"
lines room '...#.' '...#.' '...#.'
lines hill '191' '191' '111'
ask() { solve room --wall '#' --format cost --queries "$@"; }

check 'each line is answered in order, however it is typed'
printf '\357\273\277r1,c1,r2,c2\r\n0,0 2,2\r\n\r\n,,,\n# note\n(0, 0) -> (0, 1)\r0\t0\t0\t0\n0,0-2,1' >asked
ask asked -a bfs
expect_out 4 1 0 3

check 'no path is "none", and status 1'
lines asked '0,0 0,4' '0,4 2,4'
ask asked -a astar
expect_out none 2
expect_status 1

check 'bad lines are named, and the rest answered'
lines asked '0,0 1' '0,3 0,0' '0,0 3,0' '-1,0 0,0' '0.5,0 0,0' 'what' "$(printf '%5000s' 1)" '0,0 0,2'
ask asked
expect_out error error error error error error error 2
for cause in '1: .*four numbers' '2: the start 0,3 is on a wall' '3: the goal 3,0 is outside' '4: .*outside' \
	'5: .*whole' '6: .*four numbers' '7: .*longer'; do
	expect_failure 2 "asked:$cause"
done

for heading in 'start_x,start_y,goal_x,goal_y|1,0,2,2' '# sx sy gx gy|1 0 2 2' '# ax ay bx by|1 0 2 2' 'x1;y1;x2;y2|1;0;2;2' \
	'goalRow,goalCol,startRow,startCol|2,2,0,1' 'Queries to run from home|0,1 2,2' \
	'# 3 x 5 maze, y axis down|0,1 2,2' 'xs,ys,xe,ye|1,0,2,2' '# labels|x=1 y=0 x=2 y=2' \
	'# x is the row, y is the column|0,1 2,2' 'x,y|1,0 2,2' '# 5 cols, 3 rows|0,1 2,2'; do
	check "the heading ${heading%|*} is heeded"
	lines asked 'Week three' "${heading%|*}" "${heading#*|}"
	solve room --wall '#' --format json --queries asked
	expect_in_out '"start":.0,1.,"goal":.2,2.'
done

check 'a later heading holds from its own line on'
lines asked '0,1 2,2' '# start_x,start_y,goal_x,goal_y' 1,0,2,2 '# x=9 y=9 x=9 y=9' 'row,col' '0,1 2,2'
solve room --wall '#' --format json --queries asked
expect [ "$(grep -c '"start":.0,1.,"goal":.2,2.' .out)" = 3 ]

for heading in x1,x2,y1,y2 '# start_row,goal_row,start_col,goal_col'; do
	check "the heading $heading is refused, since its axes are not in pairs"
	lines asked "$heading" 1,2,0,2
	ask asked
	expect_failure 2 'asked:1: a heading'
	expect_no_out
done

check 'every format has an answer for each query'
lines asked '0,0 0,4' '0,3 0,0' '0,0 0,1'
solve room --wall '#' --queries asked --format moves
expect_status 2
expect_out none error R
solve room --wall '#' --queries asked --format path
expect_status 2
expect_out none '' error '' 0,0 0,1
for format in grid matrix marks; do
	solve room --wall '#' --queries asked --format $format
	expect_status 2
	expect [ "$(grep -c '^$' .out)" = 2 ]
done

check '--costs says that it takes 0 for a wall'
lines zeroes 101 111
solve zeroes --costs --start 0,0 --goal 0,2 --format cost
expect_out 4
expect_in_err '0 is a wall'
solve zeroes --costs --start 0,0 --goal 0,2 --format cost --cost 0=1
expect_out 2

for comment in '# 1-based, 3 x 5, 1 query, week 2' '# 1-indexed' '# counted from 1'; do
	check "the comment $comment gets a note"
	lines asked "$comment" '0,1 2,2'
	ask asked
	expect_in_err 'only with --one-based'
done

check '--one-based covers the queries'
lines asked '1,1 3,3'
ask asked --one-based
expect_out 4

check 'a scenario counts x, y and is octile, unless --diagonal says otherwise'
lines scen 'version 1' '0 my 2 maps/a1.map 5 3 0 0 2 1 2.41421' '0 a.map 5 3 4 0 4 2 2'
ask scen
expect_out 2.41421 2.00000
ask scen --diagonal none
expect_out 3 2
ask scen --diagonal none --format json
expect_in_out '"algorithm":"astar"'
ask scen --diagonal king
expect_out 2 2
sed 1d scen >part
ask part
expect_out 2.41421 2.00000

check 'a scenario for a map of another size is refused'
lines scen 'version 1' '0 a.map 3 5 0 0 1 1 1.41421'
ask scen
expect_failure 2 'scen:2: .*size 5 x 3, but room is 3 x 5'
expect_out error

check 'an answer comes before the next query is written'
mkfifo answers
# shellcheck disable=SC2094,SC2317
converse() {
	{ exec 3<answers; echo '0,0 0,2'; read -r cost <&3; echo "0,0 $cost,2"; read -r cost <&3; echo "$cost" >last; } |
		mazectl solve --engine "$ENGINE" room --wall '#' --format cost --queries - >answers
}
run converse
expect [ "$(cat last)" = 4 ]

check 'flags that contradict --queries, and a missing file, are refused'
ask asked --start 0,0
expect_failure 2 'own endpoints'
ask asked room
expect_failure 2 'one maze'
solve --queries -
expect_failure 2 'standard input'
ask missing
expect_failure 2 'missing: No such'

check 'cost and json have a line for every query, whatever becomes of it'
lines open '.....' '.###.' '.#.#.' '.###.' '.....'
lines asked '0,0 0,1' 'nonsense' '0,0 1,1' '0,0 4,4' '0,0 0,2'
solve open --queries asked --format cost -a bfs --max-steps 5
expect_status 3
expect_out 1 error error paused 2
solve open --queries asked --format cost --stack-limit 3
expect_status 3
expect_out 1 error error stack-full 2
solve open --queries asked --format json
expect_status 2
expect [ "$(sed -E 's/.*"status":"([a-z]+)".*/\1/' .out | xargs)" = 'found error error found found' ]
solve open missing open --format cost
expect_status 2
expect_out 8 error 8

check 'symbols, a heading alone and endless zeroes are not taken for an empty list'
lines asked 'S G'
solve open --queries asked --format cost
expect_failure 2 'four numbers'
expect_out error
lines asked 'start,goal'
solve open --queries asked
expect_failure 2 'has no query'
solve open --queries /dev/zero
expect_failure 3 'limit of 1 MiB'

check 'with --closest, the goal of a query may be a wall'
lines asked '0,0 1,2' '0,0 2,2'
solve open --queries asked --closest --format moves
expect_status 1
expect_out RR RR

check 'cost and length differ on a grid of costs'
solve hill --costs --start 0,0 --goal 0,2 --format json
expect_in_out '"length":6,"cost":6,'
solve hill --costs --start 0,0 --goal 0,1 --format json
expect_in_out '"length":1,"cost":9,'

check 'diagonals show in every format'
set -- room --wall '#' --start 0,0 --goal 2,2 --diagonal octile
solve "$@" --format moves
expect_out 33
solve "$@" --format path --reverse
expect_out 2,2 1,1 0,0
solve "$@" --format matrix
expect_out '2 0 0 1 0' '0 2 0 1 0' '0 0 2 1 0'
solve "$@" --format json
expect_in_out '"length":2,"cost":2.82843,'

check 'a path begins at the start that won'
set -- room --wall '#' --start 0,0 --start 2,1 --start 0,4 --goal 2,2
solve "$@" -a bfs --format path
expect_out 2,1 2,2
solve "$@" -a astar --format json
expect_in_out '"start":\[2,1\],"goal":\[2,2\]'

check '--all goes from every start to every goal'
lines row 'G.S.G'
solve row --all --format moves
expect_out LL RR
solve row --all --start 0,1 --start 0,3 --goal 0,2 --format moves
expect_out R L

finish
