#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The device's rules, stage by stage.
for stage in abi open load errors stack pausing concurrency searches astar shortcuts costs series bits map write wait background \
	sharing memory limits random reasons twin signals; do
	set -- "$@" "maze-test $stage"
done
PATH=$HELPERS:$PATH exec "$(dirname "$0")/../run" "$@"
