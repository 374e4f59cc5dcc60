#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# usage: tests/guest.sh [KERNEL]
#
# Runs every device test in one boot. The helpers must be built; `make test` does that.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Debian's interpreter, with just the modules that it loads for the example.
mkdir "$scratch/python"
cp -L /usr/bin/python3 "$scratch/python/"
/usr/bin/python3 -I -S -c 'import ctypes, fcntl, site, struct, sys
print(*(getattr(m, "__file__", "/usr/lib/").removeprefix("/usr/") for m in sys.modules.values()), sep="\n")' |
	grep -v '^lib/$' | sort -u | (cd /usr && xargs cp -L --parents -t "$scratch/python")

scripts/vm --kernel "${1:-${MAZE_KERNEL:-stock}}" --add tests --add samples --add user/examples \
	--add build/guest-tests --add "$scratch/python" \
	env ENGINE=device HELPERS=/root/guest-tests \
	tests/run tests/device/*.sh tests/cli/classic.sh tests/cli/solve.sh tests/cli/watch.sh tests/cli/verify.sh
