#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# verify's verdicts, and the forms in which an answer may come.
. "$(dirname "$0")/../lib.sh"
lines maze.txt 'S..#' '.#..' '...G'

# Bare moves need no engine, so none is named for them.
verify() {
	case " $* " in
	*' --path '* | *' --shortest '* | *' --exact '*) set -- --engine "$ENGINE" "$@" ;;
	esac
	run mazectl verify maze.txt "$@"
}

# right MOVES FLAG...: the verdict is "right", for a path of that many moves.
right() {
	length=$1
	shift
	verify "$@"
	expect_in_out "^right: .*path of $length move"
}

# wrong MOVES PATTERN [FLAG]
wrong() {
	check "$1 is wrong: $2"
	verify --moves "$1" ${3:+"$3"}
	expect_status 1
	expect_in_out "^wrong: $2"
}
wrong RDRD 'step 2, D from 0,1, hits the wall at 1,1'
wrong DL 'step 2, L from 1,0, leaves the maze'
wrong DDRR 'after step 4 the path ends at 2,2, and not at the goal 2,3'
wrong DDRRRU 'after step 6 the path ends at 1,3'
wrong '' 'after step 0'
wrong DDRRURD 'step 5, U from 2,2, is on no shortest path; this one has 7 moves, and the shortest 5' --shortest

check 'any walk to the goal is right, and with --shortest any shortest one'
verify --moves DDRRURD
expect_out 'right: a path of 7 moves'
for moves in DDRRR RRDRD 'r r d d r' 'Down, Down, Right, Right, Right' 'vv>>>' '↓ ↓ → → →' 'D -> D -> R > R → R'; do
	verify --moves "$moves" --shortest
	expect_status 0
	expect_out 'right: a shortest path of 5 moves'
done

check "solve's own outputs are right"
for flags in '--format path' '--format moves' '--format json'; do
	eval "solve maze.txt -a bfs $flags"
	cp .out answer
	right 5 --path - <answer
done
solve maze.txt -a bfs --format path --reverse --one-based
cp .out answer
right 5 --path answer --reverse --one-based

# accepts NAME PRINTF-FORMAT
accepts() {
	check "reads $1"
	# shellcheck disable=SC2059
	printf "$2" >answer
	verify --path answer
	expect_out 'right: a path of 5 moves'
}
accepts 'CSV with a header, a BOM and CRLF' '\357\273\277row;col\r\n0;0\r\n1;0\r\n2;0\r\n\r\n2;1\r\n2;2\r\n2;3\r\n'
accepts 'a Python list' '[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3)]'
accepts 'arrows among prose' 'Maze 3 solved!\nStart: (0,0)\nPath: (0,0)->(1,0)->(2,0)->(2,1)->(2,2)->(2,3)\nLength: 5\n'
accepts 'numbered lines' '1. 0 0\n2. 1 0\n3. 2 0\n4. 2 1\n5. 2 2\n6. 2 3\n'
accepts 'JSON' '{"path": [[0,0],[1,0],[2,0],[2,1],[2,2],[2,3]], "length": 5}\n'
accepts 'JSON over several lines' '{\n "note": "\\"moves\\": \\"UU\\"",\n "moves": [\n  "D", "D", "R", "R", "R"\n ]\n}\n'
accepts 'a size, and then moves' '4 4\nPath: DDRRR\n'
accepts 'a size, and then cells' '3 4\n0 0\n1 0\n2 0\n2 1\n2 2\n2 3\n'
accepts 'a list that is wrapped, in colour' 'Path: (0,0) -> (1,0) -> (2,0) ->\n\033[32m(2,1) -> (2,2) -> (2,3)\033[0m\n'
accepts 'the same path three times' 'S..#\n*#..\n***G\nMoves: DDRRR\nPath: 0,0 1,0 2,0 2,1 2,2 2,3\n'
accepts 'words' 'down\ndown\nright\nright\nright\n'

check 'a list of cells is wrong at its first jump, or at its start, with a likely cause'
lines answer 0,0 1,0 2,1
verify --path answer
expect_status 1
expect_in_out '^wrong: step 2 goes from 1,0 to 2,1, which is not next to it'
lines answer 2,3 2,2 2,1 2,0 1,0 0,0
verify --path answer
expect_status 1
expect_in_out '^wrong: step 0.*--reverse'
lines answer 1,1 2,1 3,1 3,2 3,3 3,4
verify --path answer
expect_status 1
expect_in_out '^wrong: step 0.*--one-based'

check 'an answer that cannot be read is status 2, and no verdict'
verify --moves DDXR
expect_failure 2 "not 'DDXR'"
lines answer 0,0 1,O 2,0
verify --path answer
expect_failure 2 'answer:2: expected only cells'
verify
expect_failure 2 'either --moves'
expect_no_out

check 'a flag that would change nothing is refused by name'
for flag in '-a bfs' '--order DRUL' '--stack-limit 9' '--max-steps 9' '--device x' --reverse \
	'--path answer' '--moves R'; do
	eval "run mazectl verify maze.txt --moves DDRRR $flag"
	expect_failure 2 "${flag% *}"
	expect_no_out
done

check 'a limit on any search behind the verdict leaves none'
run mazectl generate --seed 1 --rows 301 --cols 301 -o large.txt
solve large.txt --format moves
cp .out answer
for flags in '--shortest --max-steps 1' '--exact --max-steps 1' '--exact --stack-limit 1'; do
	eval "run mazectl verify large.txt --engine $ENGINE --path answer $flags"
	expect_status 3
	expect_no_out
done

check "a wall drawing's moves are its own, and any of its goals will do"
lines maze.txt '+---+---+---+' '| G   S | G |' '+---+   +   +' '|           |' '+---+---+---+'
right 3 --moves DRU
verify --moves DRU --shortest
expect_status 1
expect_in_out '^wrong: step 1, D'
verify --moves R
expect_status 1
expect_in_out 'hits the wall before 0,2'

check 'diagonals are keypad digits or cells, in any form'
lines maze.txt 'S...' '....' '...G'
right 3 --diagonal king --moves 33R --shortest
for answer in 33R '3 3 R' 'moves: R33' '0,0 1,1 2,2 2,3' '0,0|1,1|1,2|2,3' 'Start: 0,0|cost: 3|3|3|R'; do
	echo "$answer" | tr '|' '\n' >answer
	verify --diagonal octile --path answer --shortest
	expect_in_out '^right: .* 3 moves'
done
verify --diagonal octile --moves 393D --shortest
expect_status 1
expect_in_out '^wrong: step 2, 9 from 1,1'

check 'other numbers are not taken for diagonals, and a count that could be is doubtful'
lines answer 'size: 3,3' 'moves: 33R' 'visited: 1379' 'path length: 3' 'time: 1.3'
right 3 --diagonal king --path answer
lines answer 'moves: 3' 'path: 33R'
verify --diagonal king --path answer
expect_failure 2 'lines 1 and 2 disagree'

check 'without --diagonal a diagonal is no move'
verify --moves 33R
expect_failure 2 'needs --diagonal'
lines answer 0,0 1,1 2,2 2,3
verify --path answer
expect_status 1
expect_in_out '^wrong: step 1 .*--diagonal'

check 'a diagonal step back onto the start begins no second answer'
lines maze.txt 'S.' '.G'
lines answer 0,0 1,1 0,0
verify --diagonal king --path answer
expect_status 1
lines answer 0,0 1,1 0,0 0,1 1,1
right 4 --diagonal octile --no-guess --path answer

check 'cells that are said to be column first, and a dash that may join a diagonal, get no verdict'
lines maze.txt 'S.' '#G'
lines answer 'Path (col, row): (0,0) (0,1) (1,1)'
verify --path answer
expect_failure 2 'row first'
lines maze.txt 'S.#' '##G'
lines answer 'right, R-D'
verify --diagonal king --path answer
expect_failure 2 'may be one diagonal'

check 'a king passes a corner, and an octile move does not'
lines maze.txt 'S#' '.G'
lines answer 3
right 1 --diagonal king --path answer
verify --diagonal octile --path answer
expect_status 1
expect_in_out '^wrong: step 1, 3 from 0,0, cuts'

check 'with costs, --shortest means cheapest'
lines maze.txt '1 9 1' '1 1 1'
verify --costs --start 0,0 --goal 0,2 --moves DRRU --shortest
expect_out 'right: a cheapest path of 4 moves, costing 4'
verify --costs --start 0,0 --goal 0,2 --moves RR --shortest
expect_status 1
expect_in_out '^wrong: step 1, R from 0,0, .*costs 10, and the cheapest 4$'

check 'a path may begin at any start, but the shortest begins at the best'
lines maze.txt 'S..G.S'
right 2 --start S --moves LL --shortest
right 3 --start S --moves RRR
verify --start S --moves RRR --shortest
expect_status 1
expect_in_out '^wrong: step 0'
lines answer 0,5 0,4 0,3
right 2 --start S --path answer --shortest
verify --start S --moves LLUD
expect_status 1
expect_in_out '^wrong: step 3, U from 0,3'

check 'any cell of a gap in the border is an exit'
lines maze.txt '#.....#' '#S....#' '#######'
right 1 --moves U --shortest
right 5 --moves RRRRU

finish
