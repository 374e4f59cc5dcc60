#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# make install and uninstall, from a copy of the project whose path has a space.
. "$(dirname "$0")/../lib.sh"
unset MAKEFLAGS MAKELEVEL
version=$(cat "$top/VERSION")
root="$scratch/it's staged/opt/my maze"
build() { run make -C 'a checkout' KDIR=/no/headers DESTDIR="$scratch/it's staged" PREFIX='/opt/my maze' "$@"; }
mkdir 'a checkout'
(cd "$top" && cp -R Makefile VERSION docs include kmod scripts tests user "$scratch/a checkout")

check 'a parallel build honours CC, CFLAGS and LDFLAGS'
lines logged-cc '#!/bin/sh' "echo \"\$*\" >>$scratch/commands" 'exec cc "$@"'
chmod +x logged-cc
build -j4 mazectl CC="$scratch/logged-cc" CFLAGS=-O0 LDFLAGS=-Wl,-z,now
expect_status 0
expect grep -q -- '-O0 .*user/main.c' commands
expect grep -q -- '-Wl,-z,now .*-o build/mazectl' commands

check 'install needs no kernel headers, and takes what was built'
cp 'a checkout/build/mazectl' built
build install
expect_status 0
expect cmp -s built "$root/bin/mazectl"
run "$root/bin/mazectl" solve --engine local "$samples/demo.txt"
expect_status 0
expect cmp -s "$top/include/maze.h" "$root/include/maze.h"
expect grep -q 'complete .* mazectl' "$root/share/bash-completion/completions/mazectl"
expect grep -q 'GROUP="maze", MODE="0660"' "$root/lib/udev/rules.d/60-maze.rules"

check 'the manual pages are clean, and no Markdown shows in them'
for page in man1/mazectl.1 man4/maze.4; do
	run mandoc -T lint "$root/share/man/$page"
	expect_status 0
	expect_no_out
	run sh -c 'mandoc -T ascii "$0" | sed "s/.$(printf "\b")//g"' "$root/share/man/$page"
	expect_in_out '^SEE ALSO'
	expect [ "$(grep -cE '`|\]\(|^ *(\||##)' .out)" = 0 ]
done
expect_in_out '^ +MAZE_IOC_LOAD$'

check 'the installed source builds by itself'
cp -R "$root/src/maze-$version" source
run make -s -j"$(nproc)" -C "$("$top/scripts/kernel")/build" M="$scratch/source" modules
expect_status 0
expect [ -s source/maze.ko ]

check 'DKMS and the Debian packages have the version of mazectl'
expect grep -qx "PACKAGE_VERSION=\"$version\"" "$root/src/maze-$version/dkms.conf"
run head -n 1 "$top/debian/changelog"
expect_in_out "^maze \\($version\\)"

check 'uninstall removes all of that, and nothing else'
touch "$root/bin/other"
build uninstall
expect_status 0
run find "$root" -mindepth 1 -type f -o -mindepth 1 -name '*maze*'
expect_out "$root/bin/other"

finish
