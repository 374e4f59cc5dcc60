#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Which symbols are walls, and where the endpoints are.
. "$(dirname "$0")/../lib.sh"

reads '1 is the wall' '"moves":"DR"' '' '0 1' '0 0'
expect_in_err 'assumed 1 is the wall, 0 the floor; the start is 0,0 and the goal 1,1, the corners$'
reads '0 is the wall if the corners are 1 and another corner is 0' '"moves":"DR"' '' 10 11
expect_in_err 'assumed 0 is the wall'
reads '0 is the wall if the border has three runs of it' '"moves":"DRRRRD"' '' 10101 11111 10111
reads 'a border of 1s with two doors is a wall' '"start":\[0,1\],"goal":\[2,1\]' '' 101 101 101
reads 'given endpoints decide instead of the corners' '"moves":"R"' '--start 1,1 --goal 1,2' 0000 0110 0000
reads '--wall overrides the guess' '"start":\[1,0\],"goal":\[1,2\]' '--wall 0' 000 111 000
reads 'flags that say everything leave nothing to assume' found '--wall 1 --start 0,0 --goal 0,1' 001
expect_no_err

reads 'a named symbol that is not there gets a note' found '--wall W' 'S.G' '###'
expect_in_err "wall 'W' is not needed"
reads 'a straight barrier is no corridor' no-path '' 010 010 010

# Each refusal's flags are then followed, and must give the right moves.
advises() {
	subject=$1 advice=$2 moves=$3
	shift 3
	refuses "$subject" "^  $advice\$" '' "$@"
	reads "$subject, as advised" "\"moves\":\"$moves\"" "$advice" "$@"
}
advises 'marks in a border of 0s' '--wall 0' RRDD 0000 S110 0010 00G0
advises 'doors in a border of 0s' '--wall 0 --start 1,0 --goal 3,2' RRDD 0000 1110 0010 0010
advises 'a last row of blanks' '--lines 1-3' DDRRUU 'S#G' ' # ' '   '
advises 'the same with an empty line after each row' '--lines 1-5' DDRRUU 'S # G' '' '  #  ' '' '     '
advises 'a last row of empty cells' '--lines 1-3' DDRRUU 'S,x,G' ',x,' ',,'
advises 'the same with tabs' '--lines 1-3' DDRRUU "$(printf 'S\tx\tG\n\tx\t\n\t\t')"
reads 'but not if the answer is the same without it' '"rows":2' '' 'S,x,x' ',,G' ',,'
advises 'a first column of blanks' '--cols 3' LDDR ' S#' ' ##' ' G#'
advises 'the same where the cells are spaced out' '--cols 3' LDDR '  S #' '  # #' '  G #'
reads 'rows with equally many walls are no table' '"cols":5,.*"length":3,' '' '#   S   #' '# #     #' '#     G #'
advises 'a list that is wrapped at another width' '--cols 4 --start 0,0 --goal 2,3' RRRDD 'int m[3][4]={0,0,0,0,1,1,' '1,0,0,0,0,0};'
advises 'a legend against the guess' '--wall 0' RD '0 = wall' '0 0 0 0' '0 S 1 0' '0 0 G 0' '1 0 0 0'
advises 'points in a call' '--start 0,2 --goal 2,0' DDLL 'm = [[0,0,0], [1,1,0], [0,0,0]]' 'solve(m, (0, 2), (2, 0))'
advises 'doors that are labelled upward' '--start 2,3 --goal 0,1' ULLU EXIT '# ###' '#   #' '### #' '  START'
refuses 'a cell that is set later' 'may change the array' '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' 'm[1][2] = 1'
reads 'but not a cell of another array' found '' 'maze = [[0,0,0], [1,1,0], [0,0,0]]' 'seen[0][0] = 1'
refuses 'two mazes side by side' 'part two mazes' '' '0 1 0     0 0 0' '0 0 0     1 1 0' '1 1 0     1 1 0'
for code in 'm[1, :] = 1' 'm(2,3) = 1;' 'm[2,3] <- 1'; do
	refuses "a later $code" 'may change the array' '' 'm <- [[0,0,0], [1,1,0], [0,0,0]]' "$code"
done
for code in 'm <- cbind(c(0,0,0), c(1,1,0))' 'm = np.array([[0,0,0], [1,1,0]]).T' "m = [0 0 0; 1 1 0]';"; do
	refuses "$code" 'makes another array' '--wall 1 --start 0,0 --goal -1,-1' "$code"
done
refuses "R's matrix without byrow" 'makes another array' '' 'm <- matrix(c(0,0,0,' '1,1,0), 2)'
reads "R's matrix by rows" '"rows":3,"cols":3' '' 'm <- matrix(c(0,0,0,' '1,1,0,' '0,0,0), nrow=3, byrow=TRUE)'
reads "numpy's flat list" '"rows":3,"cols":3' '--wall 1' 'm = np.array([0,0,0,' '1,1,0,' '0,0,0]).reshape(3, 3)'
refuses "Rust's repeated cell" 'row|symbol' '--wall 1 --start 0,0 --goal -1,-1' 'let m = [[0,0,0],[1,1,0],[1;3],[0,0,0]];'
for code in 'm.append([1] * 3)' 'm = m.T' 'm = list(zip(*m))' 'm[0][1] += 1' 'm[0][1]++;' 'del m[1]' 'm.reverse()'; do
	refuses "$code, later on" 'may change the array' '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' 'x = 1' "$code"
done
for code in 'maze = np.array(maze)' 'a += 1' 'solve(maze=maze)' 'self.maze = maze'; do
	reads "$code, later on" '"moves":"RRDD"' '' 'maze = [[0,0,0], [1,1,0], [0,0,0]]' "$code"
done
for flags in '' --costs; do
	reads 'a marker with a cost is still a marker' '"moves":"RRDDLL".*"cost":12' "$flags --cost S=1 --cost G=7" 'S..' '##.' 'G..'
done
for code in 'start_col = 2' 'bfs(m, 0, 0, 2, 0);' 'bfs(m, (0, 0), (2, 0))' 'go(new Point(0, 2), new Point(2, 0))'; do
	refuses "the corners beside $code" 'other endpoints' '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' "$code"
done
reads 'but not if the code agrees with them' found '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' 'end_row = 2' 'bfs(m, 0, 0, 2, 2)'
reads 'a sheet whose floor is empty cells' '"rows":3,"cols":4' '' 'S,,#,' '#,,#,' '#,,,G'
reads 'also under a title, with one item in a row' '"rows":4,"cols":3' '' 'Maze one;;' 'S;;' ';;' ';X;' ';;G'
advises 'an empty last column' '--cols 4' RRRDDLLL 'S,,,' '#,#,#,' 'G,,,'
for line in 'S#. <- start' 'Maze: S#.' '<pre>S#.'; do
	refuses "a row among words, $line" 'words beside it' '' "$line" '...' '#..'
done
refuses 'a prompt after the last row' 'words beside it' '' 0000 0100 '1110user@host:~$'
refuses 'a rule as wide as the maze' 'may be a rule' '' Maze1 ----- S.#.G ..#..
refuses 'the dashes of a list' 'may be a rule' '' maze: '  - S..' '  - XXX' '  - G..'
reads 'S is the start, whatever comes first' '"moves":"LL"' '' 'P.S' '###'
for code in 'm = [[0,0,0], [1,1,0]] + [[0,0,0]]' 'm = 1 - np.array([[0,0,0], [1,1,0]])' 'm = [[0,0,0], [1,1,0]][::-1]' \
	'm = np.flipud([[0,0,0], [1,1,0]])' 'm = np.array([[0,0,0], [1,1,0]]) == 0' 'm = [[0,0,0], [1,1,0]].reverse();'; do
	refuses "$code" 'makes another array' '--wall 1 --start 0,0 --goal -1,-1' "$code"
done
for code in 'm = np.array([[0,0,0], [1,1,0]], dtype=int)  # a + b' 'int[][] m = new int[][] {{0,0,0}, {1,1,0}}; // x' \
	'print(go([[0,0,0], [1,1,0]]))' 'let m = vec![vec![0,0,0], vec![1,1,0]];' 'int m[2][3] = {{0,0,0}, {1,1,0}};'; do
	reads "$code" '"moves":"RRD"' '' "$code"
done
refuses 'rows that the preprocessor drops' 'makes another array' '' 'int m[][3] = { {0,0,0},' '#if 0' '{1,1,1},' '#endif' '{1,1,0} };'
advises 'an array that is declared larger' '--lines 1-1 --start 0,0 --goal 1,2' RRD 'int m[3][3] = {{0,0,0}, {1,1,0}};'
for code in 'm[1][n - 1] = 1' 'm = [[0,1], [0,0]]' 'm = np.array(m).T'; do
	refuses "$code, later on" 'may change the array' '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' "$code"
done
refuses 'a loop that sets cells' 'may change the array' '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' 'for r, c in walls:' '    m[r][c] = 1'
reads 'but not a function that marks them' found '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' 'def go(r, c):' '    m[r][c] = 2'
code='function describe(first, second) { return first.toUpperCase() + second.toLowerCase() + " and more"; }'
refuses 'a program with no maze' 'no maze here' '' "$code" 'run(function () {' '  if (a) {' '  }' '});'
refuses 'or with only a list' 'no maze here' '' "$code" 'const flags = [0, 0, 1, 0];' "$code"
reads 'an empty last row of a ruled table' '"rows":2,.*"moves":"DRRU"' '' +---+---+---+ '| S | # | G |' +===+===+===+ '|   |   |   |' +---+---+---+
reads 'and a first one, below a header' '"rows":3,.*"moves":"URRD"' '' '| A | B | C |' '|:-:|:-:|:-:|' '|   |   |   |' '| S | X | G |' '| X | X |   |'
reads 'numbers beside a ruled table' '"cols":2,.*"moves":"DR"' '' '    A   B' '  +---+---+' '1 | S | X |' '  +---+---+' '2 |   | G |' '  +---+---+'
refuses "Markdown's rule among dashes" 'row of floor' '' '| S | X | G |' '| - | - | - |' '| - | X | - |' '| - | - | - |'
reads "LaTeX's rules" '"moves":"DRRU"' '' 'S & X & G \\ \hline' '. & . & . \\ \hline'
advises 'an empty first row of a sheet' '--lines 1-3 --wall X' URRD ',,' 'S,X,G' ',X,'
advises 'an empty last column beside an index' '--cols 4' RRRDDLLL ,A,B,C,D 1,S,,, 2,X,X,X, 3,G,,,
refuses 'a note beside a row with blanks' 'words beside it' '' '#######' '#S#   #' '# # # #' '#   #G#  <- goal' '#######'
refuses 'rules above and below' 'may be a rule' '' ----- S#..G .#.#. ...#. -----
advises "a title's banner" '--lines 5-7' DDRRUU '###' Maze '###' '' S#G .#. ...
advises 'strings whose odd columns are all floor' '--cols 5' RDDRRUUR 'maze = ["S # G", "  #  ", "#   #"]'
refuses 'a size among blanks' '^  --lines 2-5 --cols 5 ' '' '4 5' '  #  ' '   # ' '##   ' '#    '
for words in 'Go from row 3, column 1 to row 1, column 3.' 'Enter at the bottom left' 'Go from A3 to C1'; do
	refuses "the corners beside '$words'" 'other endpoints' '' 000 010 000 "$words"
done
for code in 'let player = {x: 0, y: 2};' 'playerRow = 2' 'dfs(2, 0)' 'if (r, c) == (2, 0):'; do
	refuses "the corners beside $code" 'other endpoints' '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' "$code"
done
advises 'doors that say IN and OUT' '--start 2,3 --goal 0,1' ULLU OUT '# ###' '#   #' '### #' '  IN'
advises 'a key with another exit' '--goal X' DDRR '#####' '#S.E#' '#.###' '#..X#' '#####' 'S = start, E = enemy, X = exit'
refuses 'a key for a second floor' 'meaning of its own' '' 'S*G' '.*.' '...' '###' '* = lava'
for key in 'WALL_VALUE = 0' '1 means you can walk there'; do
	refuses "a key, $key" 'looks otherwise' '' "$key" 'm = [[0,0,0], [1,1,0], [0,0,0]]'
done
reads "Python's infinity" '"rows":3,.*"cost":6' '--costs -a astar --start 0,0 --goal 0,2' "m = [[1, float('inf'), 1]," '[1, 9, 1],' '[1, 1, 1]]'
refuses 'a cell that is code' 'this cell is code' '--costs' 'int m[][3] = {{1, (int)2, 1},' '{1, 9, 1},' '{1, 1, 1}};'
reads 'a size above packed costs' '"rows":3,.*"cost":6' --costs '3 3' 131 151 421
refuses 'a short row of packed costs' 'too short' --costs 199 99 999
refuses 'a stray letter among costs' "unknown symbol 'W'" '--costs --start 0,0 --goal 0,2' '1 W 1' '1 9 1'
reads 'labels are no endpoints' found '' Column1,Column2,Column3 0,1,0 0,1,0 0,0,0 0,0,0
refuses 'a second maze of two columns' 'lies apart' '' 'maze = [[0,0,0], [1,1,0], [0,0,0]]' 'maze2 = [[0,1], [0,0]]'
reads 'a ruled table whose floor is empty' '"moves":"DR"' '' +---+---+ '| S | X |' +---+---+ '|   | G |' +---+---+
reads 'and one of Markdown, with an empty first column' '"cols":3,"start":\[0,1\].*"moves":"LDDRR"' '' \
	'|   |   |   |' '|---|---|---|' '|   | S | # |' '|   | # | # |' '|   |   | G |'
refuses 'a wall symbol in a cell of a wall drawing' 'may block its cell' '' +---+---+---+ '| S   X   G |' '+   +---+   +' '|           |' +---+---+---+
reads 'a block there' '"moves":"DRRU"' '' +---+---+---+ '| S   █   G |' '+   +---+   +' '|           |' +---+---+---+
for words in 'Start: top right' 'Inicio: 0,2' 'Go from the upper right to the lower left.' 'The exit is in the centre'; do
	refuses "the corners beside '$words'" 'other endpoints' '' "$words" '...' '.#.' '...'
done
reads 'but not if the words agree' found '' 'Start: top left, goal: bottom right' '...' '.#.' '...'
advises 'a key to the markers' '--start X --goal O' LL 'X = start, O = exit' '#####' '#O.X#' '#...#' '#####'
advises 'a key that makes # the floor' "--open '#'" RRDD "Key: '#' is the path" 'S##' '..#' '..G'
reads 'a comment is no key' '"moves":"DRDR"' '' '# path from S to G' 'S##' '..#' '#.G'
refuses 'two mazes one blank apart' 'part two mazes' '' '..# ...' '#.. .#.' '... ...'
refuses 'likewise with blanks for floor' 'part two mazes' '' '# ### # ###' '#   # #   #' '### # ### #'
advises 'two mazes that touch' '--lines 4-6 --start 0,1 --goal 2,3' DRRD '#.###' '#...#' '###.#' '#.###' '#...#' '###.#'
reads 'but a thick wall has a way through' found '' '#.###' '#...#' '###.#' '###.#' '#...#' '#.###'
advises 'an empty last row and column' '--lines 1-4 --cols 3' RRDDDLLU 'S,,' '#,#,' 'G,#,' ',,'
refuses 'two grids in JSON' 'second maze' '' '{"maze": ["S.G"], "maze2": ["S#G"]}'
for call in 'make_wall(m, 1, 2)' 'build(m)' 'm.setCell(1, 2)' 'draw_wall(1, 2)' 'np.random.shuffle(m)' 'set_start(m)'; do
	refuses "the call $call" 'may change the array' '' 'm = [[0,0,0], [1,1,0], [0,0,0]]' "$call"
done
refuses 'such a call in the function that has the array' 'may change the array' '' \
	'int main() {' '  int m[N][N] = {{0,0,0}, {1,1,0}, {0,0,0}};' '  prepare(m);' '}'
reads 'but not a call that shows or solves the array, or is not handed it' found '' \
	'int m[N][N] = {{0,0,0}, {1,1,0}, {0,0,0}};' 'print(m);' 'ratInMaze(m);' 'n = size(m);' 'init(N);' \
	'void f() {' '  build(m);' '}'
for key in 'WALL, PATH = 0, 1' 'OPEN, WALL = 1, 0' 'enum { WALL, OPEN };' 'WALL, FLOOR = range(2)'; do
	refuses "the key $key against the guess" "seems to call '[01]'" '' "$key" 'm = [[0,0,0], [1,1,0], [0,0,0]]'
	reads "the key $key with the guess" '"moves":"RDDR"' '' "$key" 'm = [[1,1,0], [0,1,0], [0,1,1]]'
done
advises 'points in a sentence in JSON' '--start 2,0 --goal 0,2' RRUU \
	'{"task": "Go from row 3, column 1 to row 1, column 3", "maze": [[0,0,0], [1,1,0], [0,0,0]]}'
advises 'blanks inside a frame' '--cols 6 --start 0,0 --goal 3,5' RRRDRRDD \
	+------+ '|    X |' '| XX   |' '| XXXX |' '| XXX  |' +------+
advises 'the same beside a wall' '--cols 5 --wall X' RDDLL +-----+ '| XXS |' '| XXX |' '| XG  |' +-----+
refuses 'bars among dashes' "^  --wall '-\|'" '' +------+ '|S  |  |' '|-- |  |' '|E     |' +------+
expect test "$(grep -c '^  --' .err)" = 1
reads 'a number before commas is no part of the first cell' '"cols":3,' '' '0 S,#,.' '1 .,.,.' '2 .,#,.' '3 #,#,G'
reads 'rows may begin with a word and a number' '"cols":3,.*"moves":"DRRD"' '' 'Row 1: 0 1 0' 'Row 2: 0 0 0' 'Row 3: 1 1 0'
reads 'a drawing may have numbers beside it' '"cols":3,.*"moves":"DRRD"' '' '  012' '0 S#.' '1 ...' '2 ##G'
reads 'its ruler places the cells among blanks' '"rows":3,"cols":4,.*"moves":"DRRD"' '' '  0 1 2 3' '0 S #' 1 '2 # # G'
reads 'a numbered key below a maze is no maze' '"rows":6,' '' \
	'S..#..G' '.#...#.' '.#.#...' '.#...#.' '.#.#...' '.#...#.' '0: path' '1: wall'
reads 'nor are costs that count up the numbers of rows' '"rows":2,' '--costs --cols 2' Costs 1 2 3 4
refuses 'a second maze with numbered rows' 'lies apart' '' 'Row 1: S#.' 'Row 2: ...' 'Row 3: ##G' '' 'Row 1: .#' 'Row 2: ..'
refuses 'numbered rows under --no-guess' '^  --cols 3' --no-guess '1: S#.' '2: ...' '3: ##G'
reads 'empty lines and a skipped number lose no row' '"rows":3,' '' 'Row 1: 0 1 0' '' 'Row 2: 0 0 0' '' 'Row 4: 0 0 0'
refuses 'a short row after its number' 'too short' '' '1: 0 1 0' '2: 0 0' '3: 1 1 0'
refuses 'one blank column after numbers' 'gaps, or floor' '' '1: S  ' '2:    ' '3: X G'
refuses 'spaced cells that are out of step with the gap' 'gaps, or floor' '' '0 |    #  ' '1 |  S   G' '2 |    #  '
reads 'numbers of two lengths before blank floor' '"cols":3,.*"moves":"DD"' '' '8:  S#' '9:   #' '10: #G '
refuses 'the same where the rows are trimmed' 'gaps, or floor' '' '8:   S#' '9:    #' '10: # G'
refuses 'a last blank column after an empty numbered row' '^  --cols 3' '' '1: S  ' '2: ## ' '3:    ' '4:  G '
advises 'a last blank column of spaced cells' '--cols 4' RRRDDL 'Maze' 'S      ' '# # #  ' '#   G  '
reads 'words may mark the endpoints' '"moves":"ULLU"' '' 0,0,1,0 0,End,1,0 1,0,0,0 0,1,1,start
refuses 'two mazes of hexadecimal digits' 'end one maze' '--start 0,0 --goal -1,-1' B93 C6E '' B93 C6E
advises 'x and y' '--start 0,2 --goal 1,3' RD '{"grid": [[0,0,0,0], [0,0,1,0]], "start": [2,0], "goal": [3,1]}'

for wall in '#' % @ X x b █; do
	reads "$wall is a wall" '"moves":"DRRU"' '' "S${wall}G" ...
done
for open in ' ' . - _ O o; do
	reads "'$open' is open" '"moves":"RR"' '' "S${open}G" '###'
done
reads '* is the wall among open symbols' '"moves":"DRRU"' '' 'S*G' ...
reads '* is open beside another wall' '"moves":"RR"' '' 'S*G' XXX
reads '* alone is open' '"moves":"RR"' '' '***'
reads '--wall alone opens all else' '"moves":"RR"' '--wall W' 'S#G' WWW
reads '--open alone closes all else' '"moves":"DRRU"' "--open '~'" 'S.G' '~~~'
reads 'a number can be named' '"moves":"DR"' '--wall 255' '0 255' '0 0'
reads 'a letter that --open names all over is no mark' '"moves":"RRR"' '--open E' SEEG

for marks in S.G s.g A.B P.E S.e S.F; do
	reads "$marks marks the endpoints" '"start":\[0,1\],"goal":\[0,3\]' '' "#$marks#"
done
reads 'any two marks are the endpoints, in reading order' '"start":\[1,1\],"goal":\[1,3\]' '' '#####' '#X.@#' '#...#' '#####'
reads 'one known letter gives the direction' '"start":\[1,3\]' '' '#####' '#?.S#' '#...#' '#####'
reads 'so are a mark and a gap' '"start":\[0,3\],"goal":\[2,1\]' '' '###.#' '###.#' '#?..#' '#####'
reads 'a goal and a gap' '"start":\[3,3\],"goal":\[1,1\]' '' '#####' '#G..#' '###.#' '###.#'
reads 'the border tells the wall among any symbols' '"moves":"DRRU"' '' WWWWW WIWOW WCCCW WWWWW
expect_in_err 'assumed W is the wall, C the floor, I the start, O the goal$'
reads 'a field with a border of floor is no wall' '"length":8' '' 00000 01010 00000 01010 00000
reads '--cost names terrain' '"moves":"DRRU".*"cost":6' "-a astar --cost '~=9' --cost T=3" 'S~G' '.T.' '###'
refuses 'a third common symbol, with all the counts' "'#' \(5\), '\.' \(3\), '~' \(2\)" '' 'S~~G' '...#' '####'
refuses 'two kinds of floor and no wall' 'nothing shows.*--wall' '' 'S.. .' '  . .' '... G'
refuses 'marks at the ends of a trail of 1s' disagree '' 'S 1 0 0' '0 1 1 0' '0 0 1 G'
reads 'black squares are walls' '"moves":"DRRU"' '' 🐭⬛🧀 ⬜⬜⬜ ⬛⬛⬜
reads 'and so is -1 among 0s' '"moves":"RDDR"' '' '0 0 -1' '-1 0 -1' '0 0 0'
refuses 'a mark without a second' "'\?' may be an endpoint" '' '#####' '#?..#' '#####'
refuses 'three marks' 'unknown symbol' '' '#####' '#?.!#' '#.&.#' '#####'
refuses 'two kinds of goal' 'may be a goal too' '' '#####' '#S.G#' '#.B.#' '#####'
reads 'the dot of a Pac-Man layout is its goal' '"moves":"LL"' '' '%. P%'
reads 'flags name other marks' '"moves":"LL"' '--start 3 --goal 2' '1 2 0 3 1'
reads 'flags come before marks' '"start":\[0,1\],"goal":\[0,2\]' '--start 0,1' S.G
reads 'a wide gap counts by its middle, rounding left' '"start":\[0,2\],"goal":\[2,1\]' '' '#....#' '#....#' '#..###'
reads 'a gap on the side rounds up' '"start":\[1,0\],"goal":\[1,2\]' '' '###' '...' '..#' '###'
reads 'a start alone makes the other gaps goals' '"goal":\[1,4\]' '' '#.###' '#..S.' '#####'
reads 'every cell of a gap is an exit' '"moves":"U"' '' '#.....#' '#S....#' '#######'
reads 'a second --goal adds to the first' '"moves":"R"' '--goal 0,1 --goal 0,3' S...
reads 'a symbol stands for all its cells' '"start":\[0,3\]' '--start S' S..SG
reads 'cells and symbols mix' '"start":\[0,2\]' '--start S --start 0,2' S..G
reads 'of equally near goals the first wins' '"moves":"LL"' '' G.S.G

detour='"cost":4[,}]'
costs() {
	name=$1
	shift
	reads "costs: $name" "$detour" '--costs -a dijkstra --start 0,0 --goal 0,2' "$@"
}
costs 'packed digits' 191 111
costs 'a size line' '2 3' '1 255 1' '1 1 1'
costs 'marks and wall symbols' 'S # G' '1 1 1' '# 10 #'
costs 'decimals that are whole' 1.0,2.5e+01,1.0 1.0,1.0,1.0
costs 'labels under an empty corner' ,0,1,2 0,1,99,1 1,1,1,1
costs 'letters above the columns' a,b,c 1,99,1 1,1,1
costs 'a pasted array' 'grid = [[1, inf, 1],' '        [1, 1, 1]]'
costs JSON '{"grid": [[1, 200, 1], ["1", 1, 1], [-1, "inf", 0]]}'
for wall in 0 inf Infinity -1 -2.5 X; do
	costs "$wall is a wall" "1 $wall 1" '1 1 1'
done
reads 'costs that count up are no labels' '"rows":3,"cols":3' --costs '1 2 3' '2 5 6' '3 8 9'
reads 'a first row of two costs is no size' '"rows":3,' --costs '3 2' '3 4' '5 6'
refuses 'two costs that are the size of the rest' '^  --lines 2-3 --costs' --costs '2 2' '3 4' '5 6'
reads '--wall names a whole cost' '"moves":"DR"' '--costs --wall 12' '1 12' '2 1'
refuses 'a cost past 255' '^maze:2:3: the cost 256 is not a whole number' --costs '1 1' '1 256'
refuses 'a fraction' '^maze:1:6: the cost 1.5 is not' --costs '[[1, 1.5], [1, 1]]'
refuses 'a missing cost' '^maze:1:3: a number is missing' --costs 5,,5 5,5,5
refuses 'a second goal on a wall' 'goal 0,3 is on a wall' '--goal 0,1 --goal 0,3' 'S..#'
refuses 'diagonals in a wall drawing' 'no diagonals' '--diagonal king' +---+---+ '| S   G |' +---+---+
refuses 'costs in a picture' 'leave out --costs' --costs P1 '2 1' '0 0'

reads 'trailing spaces never widen a drawing' '"cols":3' '' 'S.G      ' '###'
reads 'a row of spaces is a row' '"rows":3,.*"moves":"DRRD"' '' 'S##' '   ' '##G'

refuses 'an unknown symbol' "^maze:2:2: unknown symbol '\?'.*--wall" '' 'S.G' '#?#'
refuses 'a letter among digits' "^maze:2:3: 'O' may be an endpoint" '' '0 1 0' '0 O 0'
refuses 'two starts' 'second start at.*--start' '' 'S.G' 'A..'
refuses 'a goal alone' '^maze:1:1: .*--start' '' '..G'
refuses 'a start with no way out' '^maze:1:1: .*--goal' '' '###' '#S#' '###'
refuses 'no endpoints' '^maze:1:1: no endpoints.*--start' '' '###' '#.#' '###'
refuses 'three gaps' '3 gaps' '' '#.#' '...' '###'
refuses 'an endpoint on a wall' 'start 0,1 is on a wall' '--start 0,1' 'S#G'
refuses 'an endpoint outside' 'goal 1,0 is outside' '--goal 1,0' 'S.G'
refuses 'a symbol that is not there' "no cell holds 'Z'" '--start Z' 'S.G'
refuses 'a symbol that is wall and open' "both --wall and --open name '\.'" '--wall . --open .' 'S.G'

finish
