#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
#
# usage: steps.sh CLIENT STEP
#
# What `make client STEP=N` runs in the guest. Each command is shown, and the first that fails ends the step.
set -eu
# The student's program may have any name, so the mazes go into another folder.
program=$PWD/$1
cd "$(mktemp -d)"
tracing=/sys/kernel/tracing limits=/sys/module/maze/parameters
echo 1 >$tracing/events/maze/enable

# A pipe would hide how the program has ended, so a file notes it.
client() {
	timeout 10 "$program" "$@" && status=0 || status=$?
	echo "$status" >status
	return "$status"
}
# Fails with a sentence, unless the command succeeds.
demand() {
	echo "+ $1"
	eval "$1" || { echo "not yet: $2" && exit 1; }
}
# Runs the client, gives its output to a command, and demands that it then ends well.
answers() {
	demand "client $1 | $2" "$3"
	case $(cat status)/$2 in
	0/* | '1/verify shut') return ;;
	???/*) echo 'not yet: the answer is right, but the program then crashed or did not exit' ;;
	*) echo "not yet: the answer is right, but the program then exited with $(cat status)" ;;
	esac
	exit 1
}
# Leaves single spaces between the words of each line.
tidy() { awk '{ $1 = $1; print }'; }
verify() { mazectl verify -q --engine local --no-guess --path - "$@"; }

# Here dfs takes 178 moves, and the shortest path 94.
mazectl generate -q --rows 21 --cols 41 --braid 0.5 --seed 2 >small
mazectl generate -q --rows 7 --cols 9 --unsolvable --seed 2 >shut
mazectl generate -q --rows 21 --cols 41 --seed 4 >tree
# Its path and its map each take several pages.
mazectl generate -q --rows 121 --cols 121 --seed 5 >large
# It has no path and many loops, so backtrack would need years.
mazectl generate -q --rows 41 --cols 41 --braid 1 --unsolvable --seed 3 >endless

case $2 in
1)
	answers "solve small" "verify small --shortest" 'print a shortest path, one ROW,COL to a line'
	answers "solve small" "tr -d ' ' | grep -cx '[0-9]*,[0-9]*' | grep -qx 95" 'print one ROW,COL to a line'
	answers "solve large" "verify large" 'a path may be long, so read until read returns 0'
	answers "solve shut" "verify shut" "print 'no path' if there is none"
	echo 50 >$limits/max_steps
	answers "solve small" "verify small --shortest" 'a call now pauses after 50 steps, so resume the search'
	;;
2)
	for bytes in 3 20; do
		echo >$tracing/trace
		answers "solve small $bytes" "verify small --shortest" 'a read may end in the middle of a point'
		demand "grep maze_read $tracing/trace >reads && ! grep -qv ' count=$bytes ' reads" \
			"each read must ask for $bytes bytes"
	done
	answers "solve small 1000" "verify small --shortest" 'a read may return less than you asked for'
	answers "solve large 1000" "verify large" 'a path may be long, so read until read returns 0'
	answers "solve shut 20" "verify shut" "print 'no path' if there is none"
	echo 100 >$limits/max_cells
	demand "client solve small 2>errors; [ \$? = 2 ] && grep 'File too large' errors" \
		'the load is now refused, so print the errno and exit with 2'
	rm /dev/maze
	demand "client solve small 2>errors; [ \$? = 2 ] && grep 'No such file' errors" \
		'the device is now missing, so print the errno and exit with 2'
	;;
3)
	answers "timed shut" "verify shut" 'a search that ends in time gives its answer'
	answers "timed tree" "verify tree" 'a search that ends in time gives its answer'
	echo 150 >$limits/max_steps
	answers "timed tree" "verify tree" 'a search that ends after a pause gives its answer, so heed the status from the resume'
	# Only a signal pauses a search now.
	echo 1000000000000 >$limits/max_steps
	echo >$tracing/trace
	echo 1 >$tracing/events/signal/signal_deliver/enable
	echo 1 >$tracing/events/timer/itimer_state/enable
	demand "client timed endless >answer 2>progress; [ \$? = 3 ] && grep -q ' sig=14 ' $tracing/trace" \
		'let SIGALRM pause the search, and exit with 3 at the tenth pause'
	demand "grep -q 'which=0 .*it_interval=0.100000' $tracing/trace" 'have setitimer repeat every tenth of a second'
	demand "! grep -qi 'no path' answer" 'a search that is given up has not shown that there is no path'
	sed -n 's/.*status=paused.* steps=\([0-9]*\).*/\1/p' $tracing/trace | head -n 9 >paused
	tr -cs 0-9 '\n' <progress | grep . >printed || echo none >printed
	demand "! grep -qvxFf printed paused" 'print the steps so far on standard error at each pause'
	demand "[ \$(grep -c status=paused $tracing/trace) = 10 ] && [ \$(grep -c maze_load $tracing/trace) = 1 ]" \
		'resume the same search after each of the first nine pauses'
	;;
4)
	answers "first endless shut endless endless tree endless" "verify tree" \
		'print the first path that is found, whatever the other searches do'
	demand "grep -q 'kworker.* algorithm=1 status=found' $tracing/trace" 'search with MAZE_BACKTRACK, in the background'
	answers "first shut shut" "verify shut" "print 'no path' if no maze has one"
	echo 50 >$limits/max_steps
	answers "first shut tree" "verify tree" 'a search now pauses after 50 steps, so resume it'
	;;
5)
	echo 50 >$limits/max_steps
	for maze in small shut large; do
		mazectl distance -q $maze >wanted
		answers "distance $maze" "tidy | diff wanted -" 'resume the flood to its end, and print it as mazectl distance does'
	done
	;;
*) echo "There is no step $2; they are 1 to 5." && exit 2 ;;
esac
echo "Step $2 is done."
