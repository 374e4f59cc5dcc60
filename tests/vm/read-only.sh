#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# A course shares one checkout and one cache, and its students may write to neither. Root could, so it becomes nobody.
. "$(dirname "$0")/../lib.sh"
cache=${MAZE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/dev-maze}
trap 'cd / && chmod -R u+w "$scratch" && rm -rf "$scratch"' EXIT

mkdir -p checkout cache/kernels home
(cd "$top" && cp -R Makefile VERSION course include kmod samples scripts tests user "$scratch/checkout")
cp -a "$cache/kernels/stock" cache/kernels
cp -a "$cache/busybox" cache
chmod -R a+rX,a-w checkout cache
chmod 755 .
chmod 777 home
become=
[ "$(id -u)" != 0 ] || become='setpriv --reuid 65534 --regid 65534 --clear-groups'

check 'make demo works for an ordinary user, from a read-only checkout and cache'
# shellcheck disable=SC2086
run $become env -i PATH=/usr/local/bin:/usr/bin:/bin HOME="$scratch/home" MAZE_CACHE="$scratch/cache" CFLAGS=-O0 make -s -C checkout demo
expect_status 0
expect_in_out '^found a shortest path of 76 moves .*device engine'
expect [ ! -e checkout/build ]
expect [ ! -e home/.cache/dev-maze/kernels/stock ]

finish
