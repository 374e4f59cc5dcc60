#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# solve's outputs, limits and exit statuses, on either engine.
. "$(dirname "$0")/../lib.sh"
lines bend.txt 'S.#' '#.#' '#.G'
lines ring.txt 'S..' '.#.' '..G'
lines shut.txt 'S#G'

check 'grid draws the path, and warns that dfs may not be shortest'
solve bend.txt -a dfs
expect_out 'S*#' '#*#' '#*G' \
	"found a path of 4 moves from 0,0 to 2,2 ($ENGINE engine); dfs does not promise a shortest path"
solve bend.txt
expect_in_out '^found a shortest path of 4 moves'

check 'json has every key, on one line'
solve bend.txt -a dfs --format json
expect_in_out '^\{"file":"bend.txt","status":"found","rows":3,"cols":3,"start":\[0,0\],"goal":\[2,2\],"moves":"RDDR","length":4,"cost":4,"algorithm":"dfs","engine":"'"$ENGINE"'","steps":4,"peak_depth":5,"solve_ns":[0-9]+\}$'

check 'json has nulls without a path'
solve shut.txt --format json
expect_status 1
expect_in_out '"status":"no-path".*"moves":null,"length":null,"cost":null'
expect_in_err --wall

check 'matrix writes 1 for the walls of a drawing'
solve bend.txt --format matrix
expect_out '2 2 1' '1 2 1' '1 2 2'

check '--one-based covers the flags and the output'
solve bend.txt --one-based --start 1,2 --goal 2,2 --format path
expect_out 1,2 2,2
solve bend.txt --one-based --format json
expect_in_out '"start":\[1,1\],"goal":\[3,3\]'

check 'a start on the goal is a path of one cell, in no steps'
for algorithm in $ALGORITHMS; do
	solve bend.txt -a "$algorithm" --start 1,1 --goal 1,1 --format json
	expect_in_out '"moves":"","length":0,.*"steps":0,"peak_depth":1,'
done

check '--max-steps pauses, unless its last step ends the search'
solve bend.txt --max-steps 3 --format marks
expect_failure 3 'paused.*--max-steps 3'
expect_out '3 3 0' '0 3 0' '0 3 1'
solve bend.txt --max-steps 4
expect_status 0

check '--all separates paths by a blank line'
solve ring.txt --all --format path
expect_out 0,0 0,1 0,2 1,2 2,2 '' 0,0 1,0 2,0 2,1 2,2

check '--all fails at a limit, and without a path'
solve ring.txt --all --max-steps 4 --format moves
expect_status 3
expect_out RRDD
solve shut.txt --all --format json
expect_status 1
expect_no_out

check 'of several goals the nearest by path wins, and the first on a tie'
lines goals.txt 'G#S...G' '.#.####' '...####'
solve goals.txt -a bfs --format moves
expect_out RRRR
lines tie.txt 'G.S.G'
solve tie.txt --format moves
expect_out LL
lines one-shut.txt 'G#S....G#G'
solve one-shut.txt --format moves
expect_out RRRRR

check 'every file is tried, and the highest status wins'
solve shut.txt missing.txt bend.txt --format moves
expect_failure 2 'missing.txt: No such file'
expect_out none error RDDR

check 'standard input is read without a file, or for -'
solve --format moves <bend.txt
expect_out RDDR
solve - --format moves <bend.txt
expect_out RDDR

check 'a file name stays text, in JSON and on the terminal'
name=$(printf 'a"b\033[2J')
cp bend.txt "$name"
solve "$name" --format json
expect_in_out '"file":"a\\"b\\u001B\[2J"'
expect_in_err 'a"b\\x1b\[2J'

check 'a failed write is status 2'
run sh -c "mazectl solve bend.txt --engine $ENGINE >/dev/full"
expect_failure 2 'cannot write'

check 'info names the engine and the limits'
run mazectl info --engine "$ENGINE"
expect_in_out "^engine: +$ENGINE$"
expect_in_out "^algorithms: $ALGORITHMS$"
expect_in_out '^max_cells: +268435456$'

finish
