#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Walls that are stored for each cell's sides. Nearly every check has this maze:
#
#	+--+--+--+
#	|  |     |
#	+  +  +  +
#	|     |  |
#	+--+--+--+
. "$(dirname "$0")/../lib.sh"
across='--start 0,0 --goal 1,2'
way='"rows":2,"cols":3,.*"moves":"DRURD"'
back='"rows":2,"cols":3,.*"moves":"ULDLU"'

lines saved '  cell  ,E,W,N,S' '"(1, 1)",0,0,0,1' '"(2, 1)",1,0,1,0' '"(1, 2)",1,0,0,1' '"(2, 2)",0,1,1,0' \
	'"(1, 3)",0,1,0,1' '"(2, 3)",0,0,1,0'
reads "pyamaze's CSV, from the last cell to the first" "$back" '' "$(cat saved)"
expect_in_err 'as in pyamaze'
reads 'or between the endpoints of the flags' "$way" "$across" "$(cat saved)"
reads 'as a spreadsheet saves it' "$back" '' 'My maze;;;;' "$(sed 's/"//g; s/,\([^ ]\)/;\1/g; s/$/\r/' saved)" ';;;;'
refuses 'neighbours in it that disagree' 'cell 2 of row 2 .*to its west disagree' '' "$(sed '3s/1,0,1,0/0,0,1,0/' saved)"
refuses 'a missing cell' 'lists only 5' '' "$(sed 3d saved)"
refuses 'a cell that is there twice' 'cell 1 of row 2 .*twice' '' "$(sed 3p saved)"
refuses 'a spoiled cell' ':3:1: a cell must be' '' "$(sed '3s/0$/x/' saved)"
refuses 'flags that name symbols' '--wall' '--wall X' "$(cat saved)"

reads 'hexadecimal digits' "$way" "$across" B93 C6E
expect_in_err 'north 1, east 2, south 4 and west 8; a side that is 1'
reads 'with the bits in another order' "$way" "$across" d9c 367
expect_in_err 'north 8, east 4, south 2 and west 1'
reads 'with a bit for each open side' "$way" "$across" '2 6 A' '5 9 1'
expect_in_err 'north 1, east 4, south 2 and west 8; a side that is 0'
reads 'under a title and a size, between doors' "$way" '' 'My maze' '2 3' A93 C6A
reads 'with endpoints below as X,Y' "$way" '' B93 C6E '' 0,0 2,1 SENES
reads 'or as ROW,COL, if their path says so' "$way" '' B93 C6E '' 0,0 1,2 SENES
refuses 'digits that disagree' 'cell 2 of row 2 .*to its north disagree' "$across" B93 C7E
refuses 'a spoiled row of digits' ':3:1: .*neither a row of 3' "$across" B93 86A EZE
refuses 'a short one' ':3:1: .*neither a row of 3' "$across" B93 86A ED
reads 'decimal digits stay costs' '"cost":9' --costs 93 96
reads 'letters among 0s and 1s stay marks' '"moves":"RR"' '' 111 A0B
reads 'so do letters for a wall and a floor' '"rows":3,"cols":7' '' ccccccc cAdddBc ccccccc
reads 'and digits that a flag names stay symbols' '"moves":"RR"' '--wall C --open D9 --start 0,0 --goal 0,2' D9D CCC

# cells FORMAT: the six cells, each printed from its row, column, north, east, south and west.
cells() {
	# shellcheck disable=SC2059
	printf "$1," 0 0 1 1 0 1 0 1 1 0 0 1 0 2 1 1 0 0 1 0 0 0 1 1 1 1 0 1 1 0 1 2 0 1 1 1 | sed 's/,$//'
}
rows=$(cells '%.0s%.0s{"north": %s, "east": %s, "south": %s, "west": %s}' | sed 's/},{/}],\n[{/3; s/1/true/g; s/0/false/g')
reads 'JSON cells' "$way" '' "{\"rows\": 2, \"start\": [0, 0], \"goal\": {\"row\": 1, \"col\": 2}, \"maze\": [[$rows]]}"
reads 'in which true is open' "$way" "$across" "[[$(echo "$rows" | sed 's/true/0/g; s/false/true/g')]]"
reads 'in one list, with their places' "$way" "$across" \
	"{\"cells\": [$(cells '{"y": %s, "x": %s, "walls": {"top": %s, "right": %s, "bottom": %s, "left": %s}}')]}"
refuses 'JSON cells that disagree' 'cell 1 of row 2 .*to its north disagree' "$across" "[[$(echo "$rows" | sed '2s/false/true/')]]"
refuses 'a JSON cell without a side' 'cell 1 of row 2 needs' "$across" "[[$(echo "$rows" | sed '2s/west/w3st/')]]"
for label in '"type": "end"' '"value": "S"'; do
	refuses "a JSON cell with $label" '--start|--goal' '--wall 1' "[[$(echo "$rows" | sed "2s/{/{$label, /")]]"
done
for label in '"blocked": true' '"isBlocked": 1' '"walkable": 0' '"type": "Wall"' '"open": false' \
	'"blocked": "true"'; do
	refuses "a JSON cell with $label" 'marked as a wall' "$across" "[[$(echo "$rows" | sed "2s/{/{$label, /")]]"
done
refuses 'JSON cells whose i and j are elsewhere' 'not its place' "$across" "[[$(echo "$rows" | sed 's/{/{"i": 0, "j": 0, /g')]]"
reads 'JSON cells with other keys' "$way" "$across" "[[$(echo "$rows" | sed 's/{/{"blocked": false, "walkable": true, "id": "a", /g')]]"
refuses 'another form, with those that are read' 'needs a "grid".*north' '' '{"nodes": [1, 2], "edges": [[1, 2]]}'

finish
