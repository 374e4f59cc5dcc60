#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# The oldest and the newest compilers that students have, and the oldest Python. micromamba fetches them from conda-forge
# into the cache, once. clang is this machine's.
. "$(dirname "$0")/../lib.sh"
unset MAKEFLAGS MAKELEVEL
tools=${MAZE_CACHE:-$HOME/.cache/dev-maze}/hosts

# fetch PROGRAM VERSION: leaves it in $tools/PROGRAM-VERSION/bin.
fetch() {
	[ ! -x "$tools/$1-$2/bin/$1" ] || return 0
	command -v micromamba >/dev/null || { echo "Bail out! Install micromamba, which fetches $1 $2." && exit 1; }
	micromamba create --quiet --yes --prefix "$tools/$1-$2" --override-channels --channel conda-forge "$1=$2" >&2 ||
		{ echo "Bail out! micromamba could not fetch $1 $2." && exit 1; }
}
fetch gcc 11
fetch gcc 15
fetch python 3.10

# conda-forge's gcc brings an old C library of its own. These wrappers give it this machine's, where libpng is too.
triple=$(cc -print-multiarch)
for version in 11 15; do
	lines "gcc-$version" '#!/bin/sh' "exec '$tools/gcc-$version/bin/gcc' --sysroot=/ -idirafter /usr/include/$triple \
		-B/usr/lib/$triple -Wl,-rpath-link,/usr/lib/$triple \"\$@\""
	chmod +x "gcc-$version"
done

# builds COMPILER FLAGS
builds() {
	check "${1##*/} $2 builds mazectl, the helper and the example without a warning"
	rm -rf out
	run make -s -k -j"$(nproc)" -C "$top" BUILD="$scratch/out" CC="$1" CFLAGS="$2" WERROR=-Werror mazectl guest-helpers
	expect_status 0
	expect_no_err
	run out/mazectl solve --engine local "$samples/demo.txt"
	expect_status 0
	run out/guest-tests/maze-test --local searches
	expect_status 0
}

# Ubuntu's gcc fortifies unasked, which brings warnings of its own: at level 2 in 22.04, and at level 3 since 24.04.
builds "$scratch/gcc-11" '-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 -Wformat-security'
builds "$scratch/gcc-15" '-O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -Wformat-security'
builds "$scratch/gcc-15" -O2
builds clang -O2

# The headers hold the flags of the gcc that built the kernel. clang refuses many of them, and gcc 11 the one that
# zeroes the stack, which is therefore left out.
for version in 11 15; do
	check "gcc-$version builds the module without a warning"
	run "$top/scripts/build-module" "$("$top/scripts/kernel")/build" "$top/kmod" maze.ko \
		CC="$tools/gcc-$version/bin/gcc" KCFLAGS=-Werror CONFIG_INIT_STACK_ALL_ZERO=
	expect_status 0
	expect grep -q "GCC: (.*) $version\\." maze.ko
done

PATH=$tools/python-3.10/bin:$PATH
export PYTHONPYCACHEPREFIX="$scratch/bytecode" PYTHONPATH="$top/tests"

check 'Python 3.10 compiles every Python file'
run python3 --version
expect_in_out '^Python 3\.10\.'
(cd "$top" && find course scripts tests user -name '*.py' && grep -rIl '^#!.*python' scripts tests user) | sort -u >sources
expect grep -qx scripts/vm sources
while read -r source; do
	run python3 -W error -m py_compile "$top/$source"
	expect_status 0
done <sources

check 'Python 3.10 boots the guest'
run python3 "$top/scripts/vm" true
expect_status 0

check 'Python 3.10 runs a test'
run env HELPERS="$scratch/out" python3 "$top/tests/cli/flags.py"
expect_status 0

finish
