#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# usage: tests/guest.sh [KERNEL [rules|faults]]
#
# Runs every device test in one boot. With STRICT set, the module must first build without a warning under W=1.
# The debug kernel is slow, so it gets only the tests of the driver itself, in two halves that can run at once.
set -eu
cd "$(dirname "$0")/.."
kernel=${1:-${MAZE_KERNEL:-stock}} half=${2:-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

arch=$(uname -m) cross=''
[ "$kernel" != arm64 ] || [ "$arch" = aarch64 ] || arch=aarch64 cross=aarch64-linux-gnu-
case $arch in
aarch64) narrow=arm-linux-gnueabihf-gcc ;;
*) narrow=i686-linux-gnu-gcc ;;
esac
# Fedora and Arch have no such cross compiler, but 32-bit libraries for their own.
[ "$arch" = aarch64 ] || command -v $narrow >/dev/null || narrow='gcc -m32'

if [ -n "${STRICT:-}" ]; then
	scripts/build-module "$(scripts/kernel "$kernel")/build" kmod "$scratch/maze.ko" W=1 \
		${cross:+ARCH=arm64 CROSS_COMPILE=$cross} 2>"$scratch/warnings" || echo 'the build failed' >>"$scratch/warnings"
	! grep '' "$scratch/warnings" || exit 1
fi

# helpers COMPILER NAME
helpers() {
	MAKEFLAGS='' flock tests/guest.sh make -s -j"$(nproc)" BUILD="build/$arch-$2" CC="$1" guest-helpers
	cp -r "build/$arch-$2/guest-tests" "$scratch/$2"
}
helpers "${cross}gcc" helpers
helpers "$narrow" helpers-32

# The limits only catch a hang, so they are far beyond what a busy host needs. The soft-lockup detector counts the
# time for which the host stalls the guest too, so it gets its highest threshold.
if [ "$kernel" = debug ]; then
	patience=10000 python=''
	set -- tests/debug/leaks.sh
	[ "$half" = faults ] || set -- tests/device/stages.sh "$@"
	[ "$half" = rules ] || set -- tests/device/cgroup.sh tests/device/examples.sh tests/device/module.sh \
		tests/device/release.sh 'helpers/maze-test faults' 'helpers/maze-test races' "$@"
else
	patience=1000 python=''
	set -- tests/device/*.sh
	for name in classic solve watch verify queries distance; do
		set -- "$@" tests/cli/$name.sh
	done
	if [ -z "$cross" ]; then
		python=--python
		set -- tests/native/*.sh "$@"
	fi
fi

# The tests are refused many thousands of times, so dmesg -n keeps the driver's reasons off the slow console.
scripts/vm --kernel "$kernel" --silence $patience $python --add tests --add samples --add docs --add user/examples \
	--add "$scratch/helpers" --add "$scratch/helpers-32" \
	env ENGINE=device HELPERS=/root/helpers TEST_SECONDS=900 CALLS="${CALLS:-}" LOADS="${LOADS:-}" SEED="${SEED:-}" sh -c \
	'dmesg -n 7; [ ! -e /proc/sys/kernel/watchdog_thresh ] || echo 60 >/proc/sys/kernel/watchdog_thresh
	exec tests/run "$@"' sh "$@"
