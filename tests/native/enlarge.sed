# SPDX-License-Identifier: GPL-2.0 OR MIT
# Gives an example a grid of 300 x 300 without walls, and a search that covers all of it.
s/^#define \(ROWS\|COLS\).*/#define \1 300/
s/^ROWS, COLS = .*/ROWS, COLS = 300, 300/
s/^walls = array("B", \[/&0] * 90000) or ([/
s/walls\[3\]\[4\]/walls[300][300]/
s/c_uint8 \* 12/c_uint8 * 90000/
s/\(rows\|cols\)\( *= *\)[34],/\1\2300,/g
s/\.goal = { 0, 3 }/.goal = { 299, 299 }, .algorithm = MAZE_BFS/
s/goal=Point(0, 3)/goal=Point(299, 299), algorithm=3/
/^[[:space:]]*{ [01], [01], [01],/s/1/0/g
/^walls = (ctypes\|^ *1, 0, [01], 0/s/\([( ]\)1,/\10,/g
