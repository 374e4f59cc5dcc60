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
mkdir -p 'a checkout/kmod/new/deeper'
touch 'a checkout/kmod/new/deeper/part.h'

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
	run groff -k -t -man -ww -z -Tutf8 "$root/share/man/$page"
	expect_status 0
	expect_no_err
	run groff -k -t -man -Tascii -P-cbou "$root/share/man/$page"
	expect_in_out '^SEE ALSO'
	expect [ "$(grep -cE '`|\*\*|\]\(|^ *(\||##)' .out)" = 0 ]
done
expect_in_out '^ +MAZE_IOC_LOAD$'

check 'the installed source builds by itself'
cp -R "$root/src/maze-$version" source
expect [ -f source/new/deeper/part.h ]
run make -s -j"$(nproc)" -C "$("$top/scripts/kernel")/build" M="$scratch/source" CONFIG_DEBUG_INFO_BTF_MODULES= modules
expect_status 0
expect [ -s source/maze.ko ]

check 'DKMS and the Debian packages have the version of mazectl'
expect grep -qx "PACKAGE_VERSION=\"$version\"" "$root/src/maze-$version/dkms.conf"
run head -n 1 "$top/debian/changelog"
expect_in_out "^maze \\($version\\)"

check 'the printed steps reload udev after the group is made and before the module is loaded'
run make -s -C 'a checkout' install PREFIX="$scratch/o'neil"
expect_status 0
grep '^  sudo' .out >steps
expect sh -n steps
expect grep -qF "o'\\''neil" steps
expect [ "$(grep -oE 'rules\.d$|groupadd|udevadm control --reload|modprobe' .out | xargs)" = \
	'rules.d groupadd udevadm control --reload modprobe' ]

check "uninstall removes all of that, other versions and DKMS's copies, and nothing else"
staged="$scratch/it's staged"
touch "$root/bin/other" "$root/src/maze-$version/solver/renamed.c"
cp -R "$root/src/maze-$version" "$root/src/maze-0.1"
mkdir -p "$staged/usr/src" "$staged/var/lib/dkms/maze/0.1" "$root/src/maze-game" "$root/src/maze-checkout" tools
cp -R "$root/src/maze-$version" "$root/src/maze-0.1" "$staged/usr/src"
cp "$top/kmod/dkms.conf" "$top/Makefile" "$root/src/maze-checkout"
lines tools/dkms '#!/bin/sh' "echo \"\$1 \$2 \$3\" >>$scratch/asked"
chmod +x tools/dkms
PATH=$scratch/tools:$PATH
build uninstall
expect_status 0
run cat asked
expect_out 'remove maze/0.1 --all'
expect rm -r "$root/bin/other" "$root/src/maze-game" "$root/src/maze-checkout"
run find "$root" "$staged/usr" -mindepth 1 -type f -o -mindepth 1 -name '*maze*'
expect_no_out

check "uninstall leaves the Debian package's source to apt"
build install
cp -R "$root/src/maze-$version" "$staged/usr/src"
ln -s /bin/true tools/dpkg-query
build uninstall
expect_status 0
expect [ -f "$staged/usr/src/maze-$version/dkms.conf" ]
expect [ ! -e "$root/src/maze-$version" ]

finish
