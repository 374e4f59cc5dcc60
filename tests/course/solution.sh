#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The checker is fair to two right drivers that are built in very different ways.
. "$(dirname "$0")/../lib.sh"

for driver in course/solution kmod; do
	check "$driver gets full marks in all nine stages"
	run "$top/scripts/conform" --stage all --seed 20261231 "$top/$driver"
	expect_status 0
	expect [ "$(grep -c '^# Stage [1-9]' .out)" = 9 ]
done

check "mazectl uses what the course's driver has, and names what it lacks"
lines maze S.G .#. ...
run "$top/scripts/vm" --module "$top/course/solution" --add maze sh -c \
	'mazectl distance -q maze; mazectl solve -q maze --goal 2,0 --goal 0,1 --format cost; mazectl verify -q maze --moves RR --shortest'
expect_failure 4 'does not support bfs'
expect_out '0 1 2' '1 -1 3' '2 3 4' 1

finish
