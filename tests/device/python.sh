#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The Python example, run by the host's interpreter, which tests/guest.sh packs.
. "$(dirname "$0")/../lib.sh"
need_device

check 'the Python example prints its path'
run env PYTHONHOME="$top/python" "$top/python/python3" "$top/examples/solve.py"
expect_status 0
expect_out 0,0 0,1 1,1 2,1 2,2 2,3 1,3 0,3

finish
