#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# usage: solve.sh FILE
#
# The smallest client in a shell. A shell cannot make an ioctl, so mazectl makes that one call on the
# shell's own descriptor. The grid and its path belong to the open file, and are still there for od.
set -e
exec 3<>/dev/maze
mazectl ioctl --fd 3 load "${1:?name a maze file}" >/dev/null
od -A n -t u4 -w8 -v <&3 | while read -r row col; do
	echo "$row,$col"
done
