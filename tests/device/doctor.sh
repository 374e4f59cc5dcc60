#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# doctor and the real node: each cure, once applied, leads on to a working device.
. "$(dirname "$0")/../lib.sh"
need_device
as_student() { run su student -c '/usr/local/bin/mazectl doctor'; }
apply_cure() { eval "$(sed -n 's/sudo //g; s/^  cure:  //p' .out)" >/dev/null; }

check 'a working device passes'
run mazectl doctor
expect_status 0
expect_in_out '^ok +it solves a maze$'

check 'a missing node is cured'
rm /dev/maze
run mazectl doctor
expect_status 4
apply_cure
run mazectl doctor
expect_status 0

check 'limits that are too low are cured'
for limit in max_cells max_bytes; do
	echo 1 >$parameters/$limit
	run mazectl doctor
	expect_status 4
	expect_in_out "^PROBLEM.*$limit"
	apply_cure
done
run mazectl doctor
expect_status 0

check "a node of root's is cured"
as_student
expect_status 4
expect_in_out '^PROBLEM.*0600'
apply_cure
as_student
expect_status 0

check "a node of the maze group's needs membership, and then a new login"
cp /etc/group groups
echo maze:x:900: >>/etc/group
chown 0:900 /dev/maze
chmod 660 /dev/maze
as_student
expect_status 4
expect_in_out 'cure: +sudo usermod -aG maze student$'
{
	until [ -e /tmp/in ]; do sleep 0.1; done
	sed -i 's/900:/&student/' /etc/group
} &
run su student -c 'touch /tmp/in; until grep -q 900:student /etc/group; do sleep 0.1; done; /usr/local/bin/mazectl doctor'
expect_status 4
expect_in_out 'cure: +newgrp maze$'
as_student
expect_status 0

cp groups /etc/group
rmmod maze
rm -f /dev/maze
insmod /lib/maze.ko dyndbg=+p
finish
