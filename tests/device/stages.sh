#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The device's rules, stage by stage. HELPER names another build of the helper.
for stage in open load errors stack pausing concurrency searches astar memory limits; do
	set -- "$@" "${HELPER:-maze-test} $stage"
done
PATH=$HELPERS:$PATH exec "$(dirname "$0")/../run" "$@"
