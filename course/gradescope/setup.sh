#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# Gradescope runs this once, as root, to make the autograder's image.
set -eu
cd /autograder/source
export MAZE_CACHE=/autograder/cache

chmod -R a+rX .
find scripts -maxdepth 1 -type f -exec chmod a+x {} +
scripts/deps demo
# If a right driver loses a mark, the image is not made. This also leaves a booted guest in the cache.
scripts/conform --unconfined --stage open course/starter
# A driver that was written for an interface which has changed gets a second try on one of these.
for kernel in 6.1 6.12; do
	scripts/conform --unconfined --stage open --kernel $kernel course/starter ||
		echo "Linux $kernel cannot be used here, so a driver that needs it will not be marked."
done
chown -R nobody $MAZE_CACHE build
