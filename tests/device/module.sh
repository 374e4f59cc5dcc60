#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The module's life, and mazectl and the example clients against it.
. "$(dirname "$0")/../lib.sh"
need_device

check 'the module cannot be unloaded while a file is open'
exec 3</dev/maze
run rmmod maze
expect_refusal
exec 3<&-
run rmmod maze
expect_status 0
expect [ ! -e /dev/maze ]

check 'without the node, auto says that it uses the local engine'
run mazectl solve "$samples/9x9.txt" --format json
expect_in_out '"engine":"local"'
expect_in_err 'no /dev/maze.*local engine'
run mazectl solve "$samples/9x9.txt" --engine device
expect_failure 4 insmod

check 'parameters are range-checked and taken at load time'
run insmod /lib/maze.ko max_cells=268435457
expect_refusal
expect [ ! -e /dev/maze ]
insmod /lib/maze.ko max_cells=80 max_steps=3 max_bytes=1000000
run cat $parameters/max_cells $parameters/max_steps $parameters/max_bytes
expect_out 80 3 1000000

check "mazectl reports the module's limits as status 3"
run mazectl solve "$samples/9x9.txt"
expect_failure 3 'limit of 80 cells'
echo 81 >$parameters/max_cells
echo 100 >$parameters/max_bytes
run mazectl solve "$samples/9x9.txt"
expect_failure 3 max_bytes
echo 1000000 >$parameters/max_bytes

check "auto uses the device, and resumes through the module's pauses"
run mazectl solve "$samples/9x9.txt" -a dfs --format json
expect_in_out '"moves":"RDDRDDRRRURRDDDR".*"engine":"device"'

check 'max_bytes starts at half of a small memory'
rmmod maze
insmod /lib/maze.ko
half=$(awk '/^MemTotal/ { print int($2 / 8) * 4096 }' /proc/meminfo)
run cat $parameters/max_bytes
expect_out "$half"

check 'a refusal is logged only once dynamic debug has been turned on'
dmesg -c >/dev/null
run mazectl ioctl solve
expect_status 1
expect [ "$(dmesg | grep -c 'maze: pid')" = 0 ]
echo 'module maze +p' >/proc/dynamic_debug/control
run mazectl ioctl solve
expect_status 1
expect [ "$(dmesg | grep -c 'maze: pid .*ENODATA: file: it has no grid')" = 1 ]

check 'a user without access is told the cure, and gets no local engine unasked'
cp "$samples/9x9.txt" /tmp/
run su student -c '/usr/local/bin/mazectl solve /tmp/9x9.txt'
expect_failure 4 'Permission denied.*maze group.*--engine local'

check 'the C example prints its path'
run example-solve
expect_out 0,0 0,1 1,1 2,1 2,2 2,3 1,3 0,3

check 'the C example maps its distances'
run example-distance
expect_out '0 1 2 # 0' '1 # 3 # 1' '2 # 4 3 2'

finish
