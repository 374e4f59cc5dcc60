# SPDX-License-Identifier: GPL-2.0 OR MIT
"""What the Python tests share. Each `@check` runs at once, in a scratch folder, and `finish()` ends the TAP."""
import os
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]
MAZECTL = Path(os.environ.get("HELPERS", TOP / "build/tests")).absolute() / "mazectl"
# A sanitizer would otherwise exit with 1, which means "no path".
os.environ.update(ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="exitcode=99")
results = []


def check(name):
    def run(test):
        with tempfile.TemporaryDirectory() as scratch:
            os.chdir(scratch)
            try:
                test()
                results.append(True)
            except Exception:
                print(*(f"# {line[:300]}" for line in traceback.format_exc().splitlines()), sep="\n")
                results.append(False)
            os.chdir(TOP)
        print(f"{'not ' * (not results[-1])}ok {len(results)} - {name}", flush=True)
    return run


def mazectl(*arguments, status=0, **options):
    done = subprocess.run([MAZECTL, *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == status, (arguments, done.returncode, done.stderr)
    return done


def finish():
    print(f"1..{len(results)}")
    sys.exit(not all(results))
