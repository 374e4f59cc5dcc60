#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The examples in C and Python, on a stand-in driver that reports each status in turn.
. "$(dirname "$0")/../lib.sh"

check 'the examples and the stand-in driver build'
run "${CC:-cc}" -shared -fPIC -D_GNU_SOURCE -I"$top/include" -I"$top/user" -I"$top/kmod" -o driver.so \
	"$top/tests/cli/other-driver.c" "$top/user/engine/local.c" "$top"/kmod/solver/*.c "$top"/kmod/solver/*/*.c
for example in solve.c solve.py distance.c distance.py; do
	sed 's,/dev/maze,/dev/null,' "$top/user/examples/$example" >$example
done
run "${CC:-cc}" -I"$top/include" -o solve solve.c
run "${CC:-cc}" -I"$top/include" -o distance distance.c

# reports NUMBER NAME EXIT-STATUS COMMAND...
reports() {
	number=$1 name=$2 wanted=$3
	shift 3
	check "$* says $name, and prints no path or map"
	run env DRIVER="status=$number" LD_PRELOAD="$PWD/driver.so" "$@"
	expect_status "$wanted"
	expect grep -q "$name\$" .out .err
	expect [ "$(grep -c '[0-9]' .out)" = 0 ]
}

reports 2 'no path' 1 ./solve
reports 2 'no path' 1 python3 solve.py
for case in '3 stack full' '5 running'; do
	for example in solve distance; do
		reports "${case%% *}" "${case#* }" 3 ./$example
		reports "${case%% *}" "${case#* }" 3 python3 $example.py
	done
done

check 'after a pause, the two that solve resume and print their path'
for example in ./solve 'python3 solve.py'; do
	run env DRIVER=status=4 LD_PRELOAD="$PWD/driver.so" sh -c "$example"
	expect_in_out '^0,3$'
done

finish
