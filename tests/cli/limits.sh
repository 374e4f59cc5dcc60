#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR MIT
# Input past a limit is refused with status 3, within a minute of CPU time and 2 GiB of address space.
. "$(dirname "$0")/../lib.sh"

# The sanitizers need more address space than that for themselves, so this is the plain build.
# Time on the CPU does not grow on a busy machine, as time on the clock does.
past_limit() {
	check "$1"
	run sh -c "$3 | (ulimit -v 2097152 && ulimit -t 60 && exec \"\$0\" solve --engine local $4)" "$top/build/mazectl"
	expect_failure 3 "$2"
}

truncate -s 1073741825 huge
past_limit 'a file past 1 GiB' '1 GiB' true huge
past_limit 'an endless pipe' '1 GiB' 'yes 0'
past_limit 'too many rows' '65537 x 1 ' 'yes 0 | head -n 65537'
past_limit 'far too many rows' 'limit' 'yes 0 | head -n 20000000'
past_limit 'too many rows in an array' '70000 x 3 ' "{ echo 'm = ['; yes '[0,1,0],' | head -n 70000; echo ']'; }"
past_limit 'too many strings in an array' '70000 x 3 ' "{ echo 'm = ['; yes \"'.#.',\" | head -n 70000; echo ']'; }"
past_limit 'too many columns' 'limit' "head -c 100000000 /dev/zero | tr '\\0' 0"
past_limit 'too many cells, in a small file' '16385 x 16384' '{ printf "%16384s\n" "#"; yes "#" | head -n 16384; }'
past_limit 'a declared size' '100000 x 100000' "printf '100000 100000\\n0 0 0\\n'"
past_limit 'a declared size that begins like a ruler' '123456 x 5' "printf '123456 5\\nS.G\\n'"
past_limit "a PBM's declared size" '20000 x 20000' "echo P4 20000 20000"
past_limit "a map's declared size" 'limit' "printf 'height 99999999999999999999999\\nwidth 1\\nmap\\n'"
python3 -c 'import sys; sys.path[0] = sys.argv[1]; import forms, struct
header = forms.chunk(b"IHDR", struct.pack(">IIBBBBB", 2000000, 2000000, 1, 0, 0, 0, 0))
sys.stdout.buffer.write(b"\x89PNG\r\n\x1a\n" + header + forms.chunk(b"IDAT", b""))' "$top/tests/cli" >huge.png
past_limit "a PNG's declared size" '2000000 x 2000000' true huge.png
past_limit 'a long line of brackets and comments' 'limit' "yes 'x(1,1) ## ' | tr -d '\\n' | head -c 8000000"
past_limit 'JSON past 64 MiB' '64 MiB' "{ echo '{\"grid\": [['; yes 0, | head -c 67108864; }"
past_limit 'deep JSON' 'nesting' "yes '[' | head -n 100000"
past_limit 'JSON that swells in memory' '1.5 GiB' "{ echo '['; yes '{},' | head -c 60000000; }"
past_limit 'too many goals' '16777216 goals' "{ echo S; yes $(printf %01000d 0 | tr 0 G) | head -n 17000; }"

check 'a 4095 x 4095 grid loads within its size and two bytes a cell'
yes "$(yes 0 | head -n 4095 | tr '\n' ' ')" | head -n 4095 >large
kib=$((($(wc -c <large) + 2 * 4095 * 4095) / 1024))
run sh -c "ulimit -v $kib && exec \"\$0\" solve --engine local --format json large" "$top/build/mazectl"
expect_in_out '"rows":4095,"cols":4095'

check 'and so does a JSON object'
{ echo '{"start": [0, 0], "grid": ['; sed 's/ $//; s/ /,/g; s/.*/[&]/; $!s/$/,/' large; echo '], "goal": [0, 1]}'; } >object
run sh -c "ulimit -v $kib && exec \"\$0\" solve --engine local --format json object" "$top/build/mazectl"
expect_in_out '"rows":4095,"cols":4095,.*"moves":"R"'

check 'a distance that the map cannot hold is refused'
wall=$(printf %06000d 0 | tr 0 '#') floor=$(printf %06001d 0 | tr 0 .)
{ yes "$(printf '%s\n' "$floor" "$wall." "$floor" ".$wall")" | head -n 5801; } >snake
run "$top/build/mazectl" distance --engine local snake --cost .=255 --start 0,0
expect_failure 3 'holds distances below 4294967294'
expect_no_out

check 'a quarter of a million JSON cells load in 100 MiB, and the key of an endpoint may be in one of them'
row=$(yes '{"n":0,"e":0,"s":0,"w":0}' | head -n 500 | paste -sd,)
{ echo '{"goal": [0, 3], "cells": ['; yes "[$row]," | head -n 499; echo "[$row]]}"; } | sed 's/"w":0/&,"walls":{"n":0,"e":0,"s":0,"w":0}/g' >cells
in_little() { run sh -c "ulimit -v 102400 && exec \"\$0\" solve --engine local --format moves $*" "$top/build/mazectl"; }
in_little cells --start 0,0
expect_out RRR
sed '3s/"n":0/"start":true,&/' cells >keyed
in_little keyed
expect_failure 2 'start'
sed '400s/"w":0}}/"x":0}}/' cells >spoiled
in_little spoiled --start 0,0
expect_failure 2 'cell 1 of row 399 needs'

# A reader that went over the rest of the file again for each line would need many minutes.
for line in 'int a = 1; /* note */' '-- [0,1,0] note' '% row [0,1,0] note' 'f(0,1,0) x // [ /*'; do
	check "half a million lines of '$line' take linear time"
	{ yes -- "$line" | head -n 500000; echo 'm = [[0,1,0], [0,0,0]]'; } >long
	run sh -c "ulimit -t 30 && exec \"\$0\" solve --engine local long" "$top/build/mazectl"
	expect_status 0 2 3
	expect grep -Eq 'found a shortest path of 3 moves|^long:' .out .err
done

finish
