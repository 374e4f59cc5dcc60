# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Every command, input format and output format, on a million cells and on ten million."""
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import grids
from samples import FORMATS, OTHERS
from timing import figure, heading, row, runs

SIDES = 1001, 3163
CORNERS = "--start=0,0 --goal=-1,-1"
# The flags that a file needs, if it has no two gaps to take for endpoints.
FLAGS = {"json-cells": CORNERS, "hexadecimal": CORNERS, "moving-ai": "--start=1,1 --goal=-2,-2",
         **dict.fromkeys(("marks", "sealed", "field"), "--start=S")}
SEARCHES = "dfs", "push-all", "bfs", "astar", "dijkstra"

# A word with @ is a file that samples.py makes.
COMMANDS = [
    *(f"solve @{name} --format=cost" for name in FORMATS),
    *(f"solve @drawing --format={form}" for form in ("grid", "path", "moves", "matrix", "marks", "json")),
    *(f"solve @{name} --format=cost -a {search}" for name in ("drawing", "marks", "exits") for search in SEARCHES),
    *(f"solve @terrain --costs {CORNERS} --format=cost --diagonal={diagonal}{more}"
      for diagonal in ("none", "octile", "king") for more in ("", " --goal=-2,-1")),
    *(f"{command} @{name}" for command in ("solve --format=marks", "compare --max-steps=20000000", "watch")
      for name in ("drawing", "marks", "exits")),
    "solve @sealed --closest --format=cost",
    "solve @drawing --queries @queries --format=cost",
    "solve @drawing --all --format=moves",
    *(f"distance @drawing {output}" for output in ("--format=matrix", "--format=json", "-o out.png", "-o out.svg")),
    *(f"distance @{name} --diagonal={diagonal}"
      for name in ("marks", "field") for diagonal in ("none", "octile", "king")),
    "distance @terrain --costs --start=0,0",
    *(f"draw @{name} -o out.{ending}{more}" for name in ("drawing", "wide-png") for ending in ("png", "svg")
      for more in ("", " --marks")),
    *(f"verify @drawing --path @{name}{more}" for name in ("moves", "path", "solved", "detour")
      for more in ("", " --shortest")),
    "verify @drawing --path @moves --exact",
    *(f"generate --kind={kind}" for kind in ("backtracker", "kruskal", "prim", "wilson", "division")),
    *(f"generate -o out.{ending}" for ending in ("csv", "json", "png", "pbm")),
    "generate --braid=0.5 --unsolvable",
    "ioctl load @drawing",
]


def seconds(command, side, maze, folder):
    words = command.split()
    for name in [word[1:] for word in words if word.startswith("@")]:
        words += FLAGS.get(name, "").split()
        if not Path(folder, name).exists():
            Path(folder, name).write_bytes({**FORMATS, **OTHERS}[name](maze))
    more = f"--rows={side} --cols={side} --seed=1" if words[0] == "generate" else "--engine=local"
    line = [grids.MAZECTL, *(word.lstrip("@") for word in words), *more.split()]
    # Status 1 is "no path" or "wrong", which some of these mean to get.
    return min(took for _, took in runs(line, cwd=folder, stdout=subprocess.DEVNULL, statuses=(0, 1)))


def times_at(side, commands):
    maze = grids.maze(side)
    maze[0, 0] = maze[-1, -1] = 0
    with tempfile.TemporaryDirectory() as folder:
        return [seconds(command, side, maze, folder) for command in commands]


def table():
    commands = [command for command in COMMANDS if os.environ.get("ONLY", "") in command]
    if not commands:
        sys.exit("no command has the text that ONLY gives")
    times = zip(commands, *(times_at(side, commands) for side in SIDES))
    heading("Growth", "Command", "ns a cell, of a million", "Of ten million", "Times as long")
    for command, small, large in sorted(times, key=lambda timed: timed[1] / timed[2]):
        row(f"`{command.replace('@', '')}`", figure(small * 1e9 / SIDES[0] ** 2),
            figure(large * 1e9 / SIDES[1] ** 2), figure(large / small))
