#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The examples on the real device. tests/cli/examples.sh gives them the statuses that it will not.
. "$(dirname "$0")/../lib.sh"
need_device

check 'the epoll example reports each of its searches once, in any order'
run example-epoll
sort .out >sorted
run cat sorted
expect_out '2,3: 5 moves' '500,0: 500 moves' '999,999: 1998 moves'

check 'the shell example tells the statuses apart'
lines bend.txt 'S.#' '#.#' '#.G'
lines shut.txt 'S.#' '###' '#.G'
run "$top/examples/solve.sh" bend.txt
expect_out 0,0 0,1 1,1 2,1 2,2
lines hill.txt 191 111
run "$top/examples/solve.sh" hill.txt --costs --start 0,0 --goal 0,2
expect_out 0,0 1,0 1,1 1,2 0,2
run "$top/examples/solve.sh" shut.txt
expect_status 1
expect_out 'no path'
for case in 'stack-full stack_limit=2' 'running --background'; do
	run "$top/examples/solve.sh" bend.txt "${case#* }"
	expect_failure 3 "^${case% *}\$"
	expect_no_out
done
run "$top/examples/solve.sh" bend.txt reserved=1
expect_failure 2 EINVAL
for word in query.flags=2 --one; do
	run "$top/examples/solve.sh" bend.txt $word
	expect_failure 2 'prints cells from 0'
done

check "the examples resume when the module's max_steps cuts a call short"
limit=/sys/module/maze/parameters/max_steps
usual=$(cat $limit)
echo 2 >$limit
run example-solve
expect_out 0,0 0,1 1,1 2,1 2,2 2,3 1,3 0,3
run example-distance
expect_out '0 1 2 # 0' '1 # 3 # 1' '2 # 4 3 2'
run "$top/examples/solve.sh" bend.txt
expect_out 0,0 0,1 1,1 2,1 2,2
echo 20000 >$limit
run example-epoll
expect [ "$(sort .out | xargs)" = '2,3: 5 moves 500,0: 500 moves 999,999: 1998 moves' ]
echo "$usual" >$limit

finish
