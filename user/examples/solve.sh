#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# usage: solve.sh FILE [FLAG]...
#
# The smallest client in a shell. A shell cannot make an ioctl, so mazectl makes each call on the
# shell's own descriptor. The grid and its path belong to the open file, and are still there for od.
set -e
exec 3<>/dev/maze
: "${1:?name a maze file}"

# Makes a call, and sets $status from the start of its one line, such as "status=found path_cells=5 ...".
call() {
	line=$(mazectl ioctl -q --fd 3 "$@") || { echo "$line" >&2; exit 2; }
	status=${line#status=}
	status=${status%% *}
}

# A load searches depth first unless it names another search, and that heeds no costs or diagonals.
case " $* " in
*' --on'* | *flags=*) echo 'this client prints cells from 0, so it takes no --one-based or flags=' >&2 && exit 2 ;;
*' --cos'* | *' --di'*) set -- -a astar "$@" ;;
esac
call load "$@"
# Any signal pauses a search, even Ctrl-Z, so resume it until it has ended.
while [ "$status" = paused ]; do
	call resume
done
case $status in
found) ;;
no-path) echo 'no path' && exit 1 ;;
*) echo "$status" >&2 && exit 3 ;;
esac
od -A n -t u4 -w8 -v <&3 | while read -r row col; do
	echo "$row,$col"
done
