#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Several goals, where max_bytes has room for a search but not for a flood.
. "$(dirname "$0")/../lib.sh"
need_device
mazectl generate -q --rows 601 --cols 601 --seed 1 >maze.txt
set -- maze.txt -a astar --start 1,1 --goal 599,599 --goal 9,9 --goal 1,21 --format path
mazectl solve -q --engine local "$@" >wanted

check 'the nearest of several goals is found though a flood gives ENOMEM'
echo 1400000 >$parameters/max_bytes
exec 3</dev/maze
run mazectl ioctl --fd 3 load maze.txt --start 1,1 --goal 1,1
run mazectl ioctl --fd 3 flood --start 1,1
expect_status 1
expect_in_out '^errno +ENOMEM'
exec 3<&-
run mazectl solve --engine device "$@"
expect_out_file wanted

mazectl generate -q --rows 301 --cols 301 --seed 2 --braid 0.3 >maze.txt
for algorithm in bfs astar dijkstra; do
	check "under any max_bytes, $algorithm gives the unlimited answer or status 3"
	set -- maze.txt -a $algorithm --start 1,1 --start 299,1 --goal 299,299 --goal 151,201 --format path
	mazectl solve -q --engine local "$@" >wanted
	[ $algorithm = dijkstra ] && enough=900000 || enough=600000
	for bytes in 20000 100000 200000 400000 600000 700000 900000 1200000; do
		echo $bytes >$parameters/max_bytes
		run mazectl solve --engine device "$@"
		if [ $status = 3 ] && [ $bytes -lt "$enough" ]; then
			expect_failure 3 memory
			expect_no_out
		else
			expect_out_file wanted
		fi
	done
done

finish
