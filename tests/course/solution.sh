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

finish
