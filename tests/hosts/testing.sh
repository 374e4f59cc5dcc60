#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# usage: [FAULTS='WORD...'] tests/hosts/testing.sh
#
# Debian's testing release has the newest kernel, compiler, QEMU and Python. So it is the nearest real thing to the
# next Ubuntu, and to Fedora and Arch. FAULTS chooses among the planted faults, as for tests/course/faults.py.
. "$(dirname "$0")/../lib.sh"
. "$top/tests/hosts/roots"
suite=testing
bootstrap $suite
new_machine git make sudo
lines "$root/etc/sudoers.d/student" 'student ALL=(ALL) NOPASSWD: ALL'

check 'make demo passes'
student 'make demo'
expect_solved 76

check 'the model answer gets full marks in all nine stages'
student 'make conform MODULE=course/solution STAGES=all'
expect_status 0
expect_in_out '^[1-9][0-9]* passed, 0 failed'
grep '^# Kernel' .out

check 'each planted fault is caught and explained, and each right design passes'
student "tests/run 'tests/course/faults.py ${FAULTS:-}'"
expect_status 0
expect_in_out '^[1-9][0-9]* passed, 0 failed'
sed -n -e '/^not ok/s/^/# /p' -e '$s/^/# /p' .out

finish
