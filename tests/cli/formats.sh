#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Which lines of a plain text are the maze, and each error. round-trip.py covers their many spellings.
. "$(dirname "$0")/../lib.sh"

reads 'one number is the size of a square' '"rows":2,"cols":2' '' 2 '0 1' '0 0'
reads 'a size line as wide as the rows' '"rows":2,"cols":2' '' '2 2' '0 1' '0 0'
reads 'a grid of one column' '"moves":"DD"' '' 0 0 0
reads 'numbers after the size, when the flags give the endpoints' '"moves":"R"' '--start 0,0 --goal 0,1' \
	'2 3' '1 1' '1 2' '0 0 1' '1 1 1'
reads 'marks in a number grid' '"moves":"LL"' '' '1,1,1' 'F,0,S'
reads 'a trimmed row of spaces in an open drawing' '"rows":5' '' 'S#' ' #' '' ' #' ' G'
reads 'remarks on the first and last rows' '"rows":3' '' '0 1 1 1  # the way in' '0 0 1 1' '1 0 0 0 // out here'
reads 'endpoints in a comment that agree' '"moves":"R"' '' '# start 0,0 and goal 0,1' '0 0'
reads 'endpoints below the rows, when the flags give them' '"rows":4,"cols":3' '--start 0,0 --goal 3,2' \
	'4 3' '0 1 0' '0 0 0' '1 1 0' '1 1 0' '1 1' '4 3'
reads 'and below packed ones' '"rows":3,"cols":3' '--start 0,0 --goal 2,2' 3 010 000 110 '1 1 3 3'
refuses 'rows after a gap, which may be a second maze' '^  --lines 1-5 ' '' '0 1 0' '0 0 0' '' '0 1 0' '0 0 0'
reads 'but not once --lines joins them' '"rows":4' '--lines 1-5' '0 1 0' '0 0 0' '' '0 1 0' '0 0 0'
reads 'nor if a wall goes round both' '"rows":5' '' '#####' '#S..#' '' '#.#.#' '#.#G#' '#####'
reads 'a first row in colour, and says so' '"rows":3' '' "$(printf '\033[38;2;7;41;0m0 \033[0m0 0')" '0 1 0' '0 0 0'
expect_in_err 'colours mean nothing'
reads 'rows typed on one line' '"rows":2,"cols":3' '' '0,1,0; 0,0,0'
reads 'but not the cells of one row' '"rows":1,"cols":3' '' '0.0;0.0;0.0'
reads 'a ruler above a drawing' '"rows":2,"cols":7' '' 0123456 'S..#..G' '#.....#'
reads 'an array in a dictionary' '"rows":2,"cols":3' '' "{'grid': [[0,1,0], [0,0,0]], 'name': None}"
reads 'the closing line of a contest file, likewise' '"rows":3,"cols":3' '--start S --goal G' '3 3' S#. ... ..G '0 0'
refuses 'two arrays' '^  --lines 1-1 ' '' 'a = [[0,1,0], [0,0,0]]' 'b = [[0,1,0], [0,0,0], [1,1,0]]'
reads 'the one of them that --lines names' '"rows":2' '--lines 1' 'a = [[0,1,0], [0,0,0]]' 'b = [[0,1,0], [0,0,0], [1,1,0]]'
reads 'an array beside its list of directions' '"rows":3' '' 'm = [[0,1,0], [0,0,0], [1,1,0]]' 'd = [(0,1), (1,0), (0,-1), (-1,0)]'
reads 'an array below larger ones that are commented out' '"rows":2' '' '# m = [[0,0,0],' '#      [0,1,0],' '#      [0,0,0]]' \
	'/* m = {{0,1,0}, {0,0,0},' '{0,0,0}} */' 'x; // [[0,1,0], [0,1,0], [0,0,0]]' 'm = [[0,1,0], [0,0,0]]'
refuses 'two long strings' '^  --lines 3-5$' '' 'a = """S.G' '###"""' 'b = """S.G' '###' '###"""'
reads 'an array beside a long line that is printed' '"rows":2' '' 'm = {{0,1,0}, {0,0,0}};' 'f() { puts("+-------+"); return; }'
reads 'a flat array, and says so' '"rows":1' '' 'int m[4] = {0, 0, 0, 0};'
expect_in_err 'single row'
reads 'one row of JSON over several lines' '"rows":1,"cols":2' '' '[[' '0,' '0' ']]'
reads "an image's margin is outside the maze" '"rows":5,"cols":5,"start":\[1,2\],"goal":\[3,2\]' '' \
	'P1 5 5' 00000 01010 01010 01010 00000
reads 'so no path goes round through it' no-path '--start 1,2 --goal 3,2' 'P1 5 5' 00000 01010 01110 01010 00000
reads 'unless an endpoint is in it' '"length":5' '--start 0,2 --goal 3,2 --wall 1' 'P1 5 5' 00000 00110 00110 00010 00000

reads 'a title as wide as a row, and names its line' '"rows":2,"cols":4' '' 'Plan for day 1' '0 1 0 0' '0 0 0 0'
expect_in_err 'the maze is lines 2 to 3'
reads 'banners and rules, and names them all' '"rows":3,"cols":9' '' '' '## Ivy ##' --------- '#########' '#S.....G#' \
	'#########' --------- 'best: 6'
expect_in_err 'the maze is lines 4 to 6'
reads 'a comment among the rows' '"rows":2' '' '0 0' '// half way' '0 0'
reads 'a long rule below open dashes' '"rows":2,"cols":3' '' 'S#G' --- --------
reads 'ornaments that jut out' '"rows":3,"cols":3' '' '#########' '###' S.G '###' '#-=-=-=-#'
reads 'a row of dashes where nothing else is open' '"moves":"DRRU"' '' 'S#G' ---
reads 'a frame' '"rows":2,"cols":4,.*"moves":"DRRU"' '' +----+ '|S#G |' '|    |' +----+
expect_in_err 'the maze is lines 2 to 3'
reads 'a word of open cells in the first row' '"moves":"URRRRRD"' "--wall '#'" .lint. 'S####G'
reads 'terrain that counts up' '"rows":3,"cols":3' '--wall 9 --start 0,0 --goal -1,-1' '1 2 3' '4 9 5' '4 9 6'
reads 'a count of mazes before the size' '"rows":2,"cols":3' '' 1 '2 3' 'S#G' ...
reads 'a year in a title' '"rows":2' '' 'Source: Puzzles 1999, 4' '0 1' '0 0'
reads 'a drawing in a digit and spaces' '"rows":3,"cols":5' '--wall 8' 88888 '     ' 88888
for wall in inf NA hedge; do
	reads "$wall as the wall of a table" '"moves":"DDRRUU"' "--wall $wall --goal 0,2 --start 0,0" \
		"1,$wall,1" "1,$wall,1" 1,1,1
	reads 'and of an array' '"moves":"DRRU"' "--wall $wall --goal 0,2 --start 0,0" "[[1 $wall 1]" ' [1 1 1]]'
done
reads 'a size that counts rooms' '"rows":3,"cols":5' '' '1 2' '#####' '#S.G#' '#####'
reads 'a size that leaves out the border' '"rows":3,"cols":5' '' '1 3' '#####' '#S.G#' '#####'
reads 'a title that begins like a WebP' '"rows":1' '' 'RIFFLE maze' S.G
reads 'walls that could be separators' '"rows":3,"cols":5' '' '&&&&&' '<   >' '&&&&&'
reads 'a frame whose symbols a flag names, as cells' '"rows":5' "--wall '+-|'" +-----+ '|S | G|' '|  |  |' '|     |' +-----+
reads 'a maze with its path listed below' '"rows":3,"cols":5' '' '#####' '#S*E#' '#####' 'Path: (1,1) (1,2) (1,3)'
reads 'or a cell to a line' '"rows":2,"cols":4' '' 'S#G.' .... '' 0,0 1,0 1,1 1,2 0,2
reads 'a maze above its legend' '"rows":3,"cols":5' '' '#####' '#S.E#' '#####' '' '. = open' 'S = start' 'E = end'
reads 'short rows where a space is the floor' '"rows":5,"cols":6' '' '#S####' '#' '#####' '#G' '######'
refuses 'a short row where it is not' '^maze:2:4: .*too short' '' '#S.##' '#..' '#..G#' '#####'
refuses 'an odd line before the last row' '^maze:4:1: .*no row' '' '##S##' '#   #' '#   #' y '#####'
refuses 'a size line with a row too many' '4 x 5.*3 x 5' '' '4 5' '#####' '#S.G#' '#####'
refuses 'spaces after the rows that could be a way round' 'last column' '' '#S### ' '#     ' '##### ' '#G    ' '##### '
refuses 'a grid of hexagons' hexagons '' 'S . # .' ' . # . .' '. . . G'
refuses 'one whose rows differ in length' hexagons '' 'S . # .' ' . # .' '. . . G'
refuses 'two mazes of one size, a line apart' '^maze:4:1: .*file of its own' '' 001 100 110 '' 011 001 100

check 'reads a file of exactly 2^20 lines'
{ echo S.G; yes '' | head -n 1048575; } >maze
solve maze
expect_status 0
echo >>maze
solve maze
expect_failure 3 'limit of 1048576 lines'

refuses 'two bad cells of four' "^maze:1:1: unknown symbol 'lost'" '' lost,lost,0,0 0,1,0,0 0,0,0,0
refuses 'a bad cell in a narrow first row' "^maze:1:1: unknown symbol 'oops'" '' 'oops 1 0' '0 1 0' '0 0 0'
refuses 'cells in rows that are numbered from 1' '^maze:1:9: .*row 0' '--start 1,1 --goal 1,2' 'm[1] = [0,0,0]' 'm[2] = [0,0,0]'
refuses 'a short row' '^maze:2:4: .*too short' '' '0 0 0' '0 0' '0 0 0'
refuses 'a short first row' '^maze:1:.*too short' '' 000 0000 0000
refuses 'a long row' '^maze:3:.*too long' '' 0,0 0,0 0,0,0
refuses 'a missing number' '^maze:2:3: a number is missing' '' 0,1,0 0,,0 0,0,0
refuses 'a size line that disagrees' '^maze:1:1: .*3 x 3.*2 x 3' '' '3 3' '0 0 0' '0 0 0'
refuses 'numbers after the size' '^maze:1:1: .*--start' '' '2 3 1 1' '0 0 0' '0 0 0'
refuses 'numbers below the rows' '^maze:5:1: .*--start' '' '3 3' '0 0 0' '0 0 0' '0 0 0' '1 1 2 3'
refuses 'two arrays of one size' '^maze:2:3: .*alike' '' '[[0,1,0], [0,0,0]]' '[[0,0,0], [0,1,0]]'
refuses 'a list of mazes' '^maze:1:27: .*alike' '' 'm = [[[0,1,0],[0,0,0]], [[0,0,0],[0,1,0]]]'
refuses 'rows with other code between them' '^maze:3:6: .*alike' '' 'r = [0,0,0]' 'm.append(r)' 'r = [0,1,0]'
refuses 'a short row among loose ones' '^maze:3:.*too short' '' '- [0,0,0,0]' '- [0,0,0,0]' '- [0,0,0]'
refuses 'a word in the first of them' '^maze:1:2: .*unknown symbol' '' '[NaN, 0, 0]' '[0, 0, 0]' '[0, 0, 0]'
refuses 'a word in the last' '^maze:3:2: .*unknown symbol' '' '[0, 0, 0]' '[0, 0, 0]' '[NaN, 0, 0]'
refuses 'endpoints in words that differ' '^maze:2:1: .*--start' '' 'maze = [[0, 0, 0], [0, 0, 0]]' 'end = (0, 1)'
refuses 'two mazes in a file' '^maze:4:1: .*apart' '' 'S#G' '...' 'Maze two' '#.#' '...'
refuses 'a first row with a bare remark, which is no title' '^maze:1:10: .*too long' '' '##### top' 'S...G' '#####'
for spoiled in inf '#DIV/0!' unknown; do
	refuses "a first row with '$spoiled' in it, which is no title" '^maze:1:1: unknown symbol' '' \
		"$spoiled,0,1,0,0,0" 0,0,0,0,0,0 0,1,1,1,0,0
	refuses "a last row with '$spoiled' in it" '^maze:3:11: ' '' \
		0,0,0,0,0,0 0,1,1,1,0,0 "0,0,1,0,0,$spoiled"
done
refuses 'a first cell with a word before it' "^maze:1:1: unknown symbol 'about 0'" '' 'about 0,1,0,0' 0,1,0,1 0,0,0,0
# shellcheck disable=SC2016
refuses 'a stray backquote, which ends no string' '^maze:2:3: unknown symbol' '' S...G '##`##'
refuses 'a file of words' '^maze:1:1: no maze' '' 'Dear reader'
refuses 'an array that is cut off' '^maze:3:1: .*cut off' '' '[[0, 0],' ' [0, 0],'
refuses 'an array with cells left out' "^maze:1:7: .*'\.\.\.'" '' '[[0 0 ... 0]' ' [0 0 ... 0]]'
refuses 'a word in an array' '^maze:1:' '' 'm = {{0,0}, {0,WALL}}'
refuses 'a word in its first row' '^maze:1:3: .*unknown symbol' '' '[[NaN, 0], [0, 0], [0, 0]]'
refuses 'a short row of a bare array' '^maze:2:4: .*too short' '' '[[0, 0],' ' [0]]'
refuses 'a PBM that is cut off' '^maze:3:1: .*cut off' '' 'P1 2 2' '0 0'
refuses 'a raw PBM that is cut off' 'cut off' '' 'P4 64 64' 'abc'

bytes() {
	check "refuses $1"
	# shellcheck disable=SC2059
	printf "$3" >maze
	solve maze
	expect_failure 2 "$2"
}
bytes 'an empty file' '^maze:1:1: no maze' ''
bytes 'a JPEG that is cut off' '^maze:1:1: .*JPEG' '\377\330\377\340'
bytes 'a PNG that is cut off' '^maze:1:1: .*PNG.*cut off' '\211PNG\r\n\032\n\0\0\0\rIHDR'
bytes 'Latin-1' '^maze:2:3: .*UTF-8' 'S.G\n##\351\n'
bytes 'a picture of another kind' 'a picture as PNG' '\0\0\1\0\1\0\20\20'
bytes 'UTF-16' 'UTF-8' '\377\3760\0 \0'
bytes 'UTF-16 without a mark' '^maze:1:2: .*UTF-8' '0\0 \0'
bytes 'a control character, and shows it as text' "unknown symbol '.x07'" 'S\007G\n'
bytes 'walls that are only a colour' '^maze:1:3: a coloured space' '\033[41mS\033[49m \033[48;5;0m \033[0mG\n'
bytes 'or reversed spaces' '^maze:1:2: a coloured space' 'S\033[7m \033[0mG\n'
bytes 'a code that moves the cursor' '^maze:1:2: .*terminal code' 'S\033[3CG\n'

finish
