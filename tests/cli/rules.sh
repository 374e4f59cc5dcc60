#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Which symbols are walls, and where the endpoints are.
. "$(dirname "$0")/../lib.sh"

# rule NAME EXPECTED-JSON FLAGS ROW...
rule() {
	check "$1"
	expected=$2 flags=$3
	shift 3
	lines maze "$@"
	eval "solve maze -a bfs --format json $flags"
	expect_in_out "$expected"
	expect [ "$(grep -c assumed .err)" -le 1 ]
}

# refusal NAME PATTERN FLAGS ROW...
refusal() {
	check "$1"
	expected=$2 flags=$3
	shift 3
	lines maze "$@"
	eval "solve maze $flags"
	expect_failure 2 "$expected"
	expect_no_out
}

rule '1 is the wall' '"moves":"DR"' '' '0 1' '0 0'
expect_in_err 'assumed 1 is the wall; the start is 0,0 and the goal 1,1, the corners$'
rule '0 is the wall if the corners are 1 and another corner is 0' '"moves":"DR"' '' 10 11
expect_in_err 'assumed 0 is the wall'
rule '0 is the wall if the border has three runs of it' '"moves":"DRRRRD"' '' 10101 11111 10111
rule 'a border of 1s with two doors is a wall' '"start":\[0,1\],"goal":\[2,1\]' '' 101 101 101
rule 'given endpoints decide instead of the corners' '"moves":"R"' '--start 1,1 --goal 1,2' 0000 0110 0000
rule '--wall overrides the guess' '"start":\[1,0\],"goal":\[1,2\]' '--wall 0' 000 111 000
rule 'flags that say everything leave nothing to assume' found '--wall 1 --start 0,0 --goal 0,1' 00
expect_no_err

for wall in '#' % @ X x b █; do
	rule "$wall is a wall" '"moves":"DRRU"' '' "S${wall}G" ...
done
for open in ' ' . - _ O o; do
	rule "'$open' is open" '"moves":"RR"' '' "S${open}G" '###'
done
rule '* is the wall among open symbols' '"moves":"DRRU"' '' 'S*G' ...
rule '* is open beside another wall' '"moves":"RR"' '' 'S*G' XXX
rule '* alone is open' '"moves":"RR"' '' '***'
rule '--wall alone opens all else' '"moves":"RR"' '--wall W' 'S#G' WWW
rule '--open alone closes all else' '"moves":"DRRU"' "--open '~'" 'S.G' '~~~'
rule 'a number can be named' '"moves":"DR"' '--wall 255' '0 255' '0 0'
rule 'a letter that --open names all over is no mark' '"moves":"RRR"' '--open E' SEEG

for marks in S.G s.g A.B P.E S.e S.F; do
	rule "$marks marks the endpoints" '"start":\[0,1\],"goal":\[0,3\]' '' "#$marks#"
done
rule 'the dot of a Pac-Man layout is its goal' '"moves":"LL"' '' '%. P%'
rule 'flags name other marks' '"moves":"LL"' '--start 3 --goal 2' '1 2 0 3 1'
rule 'flags come before marks' '"start":\[0,1\],"goal":\[0,2\]' '--start 0,1' S.G
rule 'a wide gap counts by its middle, rounding left' '"start":\[0,2\],"goal":\[2,1\]' '' '#....#' '#....#' '#..###'
rule 'a gap on the side rounds up' '"start":\[1,0\],"goal":\[1,2\]' '' '###' '...' '..#' '###'
rule 'a start alone makes the other gaps goals' '"goal":\[1,4\]' '' '#.###' '#..S.' '#####'
rule 'trailing spaces never widen a drawing' '"cols":3' '' 'S.G      ' '###'
rule 'a row of spaces is a row' '"rows":3,.*"moves":"DRRD"' '' 'S##' '   ' '##G'

refusal 'an unknown symbol' "^maze:2:2: unknown symbol '\?'.*--wall" '' 'S.G' '#?#'
refusal 'a letter among digits' "^maze:2:3: unknown symbol 'O'" '' '0 1 0' '0 O 0'
refusal 'two starts' '^maze:2:1: a second start.*line 1.*--start' '' 'S.G' 'A..'
refusal 'a goal alone' '^maze:1:1: .*--start' '' '..G'
refusal 'a start with no way out' '^maze:1:1: .*--goal' '' '###' '#S#' '###'
refusal 'no endpoints' '^maze:1:1: no endpoints.*--start' '' '###' '#.#' '###'
refusal 'three gaps' '3 gaps' '' '#.#' '...' '###'
refusal 'an endpoint on a wall' 'start 0,1 is on a wall' '--start 0,1' 'S#G'
refusal 'an endpoint outside' 'goal 1,0 is outside' '--goal 1,0' 'S.G'
refusal 'a symbol that is not there' "no cell holds 'Z'" '--start Z' 'S.G'
refusal 'a symbol that is wall and open' "both --wall and --open name '\.'" '--wall . --open .' 'S.G'

finish
