#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Runs the commands of docs/lab.md, those for the guest in one boot, and compares what they print."""
import re
import subprocess
from pathlib import Path

from tap import TOP, check, finish

BLOCKS = re.findall(r"^```console\n(.*?)^```", (TOP / "docs/lab.md").read_text(), re.M | re.S)
# A block's first prompt is its only one, so a `#` further down may begin a line of TAP.
STEPS = [(block[0], *step.partition("\n")[::2])
         for block in BLOCKS for step in re.split(f"^[{block[0]}] ", block, flags=re.M)[1:]]
SEPARATOR = "--- next command ---"


def expect_like(output, shown):
    pattern = "".join("(.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
                      for line in shown.splitlines())
    assert re.fullmatch(pattern, output), output


def run(command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options).stdout


def on_host(command, shown):
    """In a stand-in for the checkout, so that a student's own lab folder is safe."""
    for name in ("Makefile", "VERSION", "build", "docs", "include", "samples", "scripts", "tests", "user"):
        if not Path(name).exists():
            Path(name).symlink_to(TOP / name)
    expect_like(run(command, shell=True), shown)


@check("the commands for the host print what the lab shows")
def _():
    steps = [step[1:] for step in STEPS if step[0] == "$"]
    assert steps
    for step in steps:
        on_host(*step)


@check("the commands for the guest print what the lab shows")
def _():
    steps = [step[1:] for step in STEPS if step[0] == "#"]
    script = "".join(f"{command}\necho '{SEPARATOR}'\n" for command, _ in steps)
    outputs = run(["make", "-s", "-C", TOP, "shell"], input=f"exec 2>&1\n{script}").split(SEPARATOR + "\n")
    assert steps and len(outputs) == len(steps) + 1, outputs
    for output, (_, shown) in zip(outputs, steps):
        expect_like(output, shown)


finish()
