#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# The autograder's two scripts in a fresh Debian root, within Gradescope's default memory and processor.
. "$(dirname "$0")/../lib.sh"
. "$top/tests/hosts/roots"
bootstrap bookworm
root=$(mktemp -d "$hosts/gradescope.XXXXXX")
# Both versions of cgroups have a folder for a group: one for all its limits, or one for each.
if [ -e /sys/fs/cgroup/cgroup.controllers ]; then
	memory=/sys/fs/cgroup/maze-$$ processor=$memory
	mkdir "$memory" && echo 768M >"$memory/memory.max" && echo '50000 100000' >"$processor/cpu.max"
else
	memory=/sys/fs/cgroup/memory/maze-$$ processor=/sys/fs/cgroup/cpu/maze-$$
	mkdir "$memory" "$processor" && echo 768M >"$memory/memory.limit_in_bytes" &&
		echo 50000 >"$processor/cpu.cfs_quota_us"
fi || bail_out 'cannot make a cgroup'
trap 'cd / && rm -rf --one-file-system "$scratch" "$root"; rmdir "$memory" "$processor" 2>/dev/null' EXIT
trap 'exit 130' HUP INT TERM

cp -a "$hosts/bookworm/." "$root"
chmod 755 "$root"
apt_settings "$root"
mkdir -p "$root/autograder/source" "$root/autograder/results"
"$top/scripts/gradescope" autograder.zip --stage=all --weight=open=7 >/dev/null
python3 -m zipfile -e autograder.zip "$root/autograder/source"

check 'setup.sh makes the image, even from a zip that was unpacked without its modes'
run inside bash /autograder/source/setup.sh
expect_status 0
install "$root/autograder/source/run_autograder" "$root/autograder"

# grade: marks the folder "work", and prints the score.
grade() {
	rm -rf "$root/autograder/submission" "$root/autograder/results/results.json"
	mv work "$root/autograder/submission"
	began=$(date +%s)
	(
		read -r self _ </proc/self/stat
		echo "$self" | tee "$memory/cgroup.procs" >"$processor/cgroup.procs"
		inside /autograder/run_autograder >/dev/null 2>&1
	)
	echo "# $(($(date +%s) - began)) s, and at most $(cat "$memory/memory.peak" "$memory/memory.max_usage_in_bytes" 2>/dev/null) bytes"
	run python3 -c 'import json, sys; r = json.load(open(sys.argv[1])); print(r.get("score", r["output"]))' \
		"$root/autograder/results/results.json"
}

check 'the model answer gets full marks'
cp -R "$top/course/solution" work
grade
expect python3 -c 'import json, sys; assert {t["status"] for t in json.load(open(sys.argv[1]))["tests"]} == {"passed"}' \
	"$root/autograder/results/results.json"

check 'a driver that takes all memory in a load keeps the marks of the first stage'
mkdir work
sed 's/^\tdefault:/\tcase MAZE_IOC_LOAD: while (kzalloc(65536, GFP_KERNEL)) ;\n&/' "$top/course/starter/starter.c" >work/a.c
echo --stage=open --stage=stack --weight=open=7 >"$root/autograder/source/flags"
grade
expect_out 7.0

finish
