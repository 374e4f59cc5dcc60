#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# usage: [SUITES='bookworm trixie'] [TARGETS='demo test'] [USERS='with_sudo without_sudo'] tests/hosts/debian.sh
#
# A student's first commands, on real Debian systems that have next to nothing installed.
. "$(dirname "$0")/../lib.sh"
. "$top/tests/hosts/roots"
: "${SUITES:=bookworm trixie}" "${TARGETS:=demo test}" "${USERS:=with_sudo without_sudo}"

packages() { inside dpkg --get-selections | awk '$2 == "install" { print $1 }' | sort; }

# Like Docker's source, this one has the suite's name, none of Debian's packages, and comes first.
add_third_party() {
	architecture=$(dpkg --print-architecture)
	dist=$root/srv/docker/dists/$suite index=stable/binary-$architecture/Packages
	mkdir -p "$dist/${index%/*}"
	lines "$dist/$index" 'Package: docker-ce' 'Version: 1' "Architecture: $architecture" \
		'Filename: pool/docker-ce.deb' 'Size: 1' 'Description: not Debian'
	lines "$dist/Release" 'Origin: Docker' 'Label: Docker CE' "Suite: $suite" "Date: $(date -Ru)" \
		"Architectures: $architecture" 'Components: stable' 'SHA256:' \
		" $(sha256sum <"$dist/$index" | cut -d ' ' -f 1) $(wc -c <"$dist/$index") $index"
	sed -i "1i deb [trusted=yes] file:/srv/docker $suite stable" "$root/etc/apt/sources.list"
	run inside sh -c 'apt-get -qq update && apt-cache policy'
	expect_in_out 'o=Docker'
}

with_sudo() {
	new_machine git make sudo busybox
	lines "$root/etc/sudoers.d/student" 'student ALL=(ALL) NOPASSWD: ALL' 'Defaults logfile=/var/log/sudo'
	check "$suite: apt's first source is a third party's"
	add_third_party
	packages >before

	for target in $TARGETS; do
		check "$suite: make $target passes with only git, make and sudo"
		student "make $target"
		if [ "$target" = demo ]; then expect_solved 76; else expect_status 0; fi
		grep -B 12 '^not ok' .out | sed 's/^/# /'
	done

	check "$suite: every package is still there, busybox too, and no kernel has joined them"
	packages >after
	run comm -23 before after
	expect_no_out
	expect grep -qx busybox after
	run grep '^linux-\(image\|headers\)' after
	expect_status 1
	expect_no_out

	check "$suite: the first run called sudo, and a second does not"
	expect rm "$root/var/log/sudo"
	student 'make demo'
	expect_solved 76
	expect [ ! -e "$root/var/log/sudo" ]
}

without_sudo() {
	new_machine git make gcc libc6-dev python3
	check "$suite: make demo passes without sudo, with only git, make, a compiler and Python"
	expect [ ! -e "$root/usr/bin/sudo" ]
	student 'make demo'
	expect_solved 76

	check "$suite: build/mazectl then runs by itself, even without the cache"
	student 'rm -rf ~/.cache && build/mazectl draw samples/demo.txt -o maze.png && build/mazectl solve samples/demo.txt'
	expect_status 0
	expect_in_out '^found a shortest path of 76 moves'
	expect [ -s "$root/home/student/maze/maze.png" ]
}

for suite in $SUITES; do
	bootstrap "$suite"
	for user in $USERS; do
		case $user in
		with_sudo) with_sudo ;;
		without_sudo) without_sudo ;;
		*) bail_out "USERS has with_sudo and without_sudo, not $user" ;;
		esac
	done
done
finish
