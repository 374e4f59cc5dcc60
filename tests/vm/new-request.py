#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Follows docs/new-request.md in a copy of the tree: makes its edits, and types its commands into `make shell`."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from tap import TOP, check, finish

PAGE = (TOP / "docs/new-request.md").read_text()
SEPARATOR = "--- next command ---"
# A reader's make is not run by another make.
for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL"):
    os.environ.pop(name, None)


def enter_edited_copy():
    shutil.copytree(TOP, "copy", symlinks=True, ignore=shutil.ignore_patterns(".git", "build"))
    os.chdir("copy")
    edits = re.findall(r"In `(\S+)`, above `([^`]+)`:\n\n```c\n(.*?)```", PAGE, re.S)
    assert len(edits) == PAGE.count("```c\n") > 0
    for file, anchor, code in edits:
        lines = Path(file).read_text().splitlines(keepends=True)
        [place] = [number for number, line in enumerate(lines) if anchor in line]
        Path(file).write_text("".join([*lines[:place], code, *lines[place:]]))


def pattern_of(shown):
    return "".join("(.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
                   for line in shown.splitlines())


@check("with the page's edits, its commands print what it shows, and a handler's own ENOTTY is blamed on no field")
def _():
    enter_edited_copy()
    device, anchor = Path("kmod/device.c"), "\tif (!probe.weight)\n"
    device.write_text(device.read_text().replace(anchor, "\tif (probe.weight == 13)\n\t\treturn -ENOTTY;\n" + anchor))
    typed = "".join(re.findall(r"^```console\n(.*?)^```", PAGE, re.M | re.S))
    typed += "# mazectl ioctl -q probe weight=13\nreturned=-1 errno=ENOTTY (maze.h has this request, so its...)\n"
    steps = [step.partition("\n")[::2] for step in re.split("^# ", typed, flags=re.M)[1:]]
    script = "exec 2>&1\n" + "".join(f"{command}\necho '{SEPARATOR}'\n" for command, _ in steps)
    done = subprocess.run(["make", "-s", "shell"], input=script, capture_output=True, text=True)
    outputs = done.stdout.split(SEPARATOR + "\n")
    assert steps and not done.returncode and len(outputs) == len(steps) + 1, done.stdout + done.stderr
    for output, (command, shown) in zip(outputs, steps):
        assert re.fullmatch(pattern_of(shown), output), f"{command}\n{output}"


@check("a field of your own takes no name that is in doubt, and two requests with one number are refused")
def _():
    enter_edited_copy()
    header = Path("include/maze.h")
    header.write_text(header.read_text().replace("#endif /* _UAPI", """
enum maze_door { MAZE_DOOR_AJAR = 2, MAZE_DOOR_RUNNING = 9 };
struct maze_gate { __u32 status; };
#define MAZE_IOC_GATE _IOW(MAZE_IOC_MAGIC, 20, struct maze_gate)
#define MAZE_IOC_TWIN _IOW(MAZE_IOC_MAGIC, 20, __u32)
#endif /* _UAPI"""))
    subprocess.run(["make", "-s", "mazectl", "CFLAGS=-O0"], check=True, capture_output=True)
    for words, shown in (("gate status=ajar", r"status +2 +2\n"), ("gate status=door_running", r"status +9 +9\n"),
                         ("gate status=running", "just one constant"), ("twin", "same number as MAZE_IOC_GATE"),
                         ("probe weight=1", "there is no request 9")):
        done = subprocess.run(["build/mazectl", "ioctl", "--engine=local", *words.split()], capture_output=True)
        assert re.search(shown, (done.stdout + done.stderr).decode()), done


finish()
