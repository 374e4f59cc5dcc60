#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Writes seeded random grids in every form, with every habit, and reads them back. An argument keeps the files."""
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import forms
from tap import MAZECTL

GRIDS = 6


def random_grid(seed, rooms):
    """A wall all round, with a door on the left and one on the right."""
    generator = random.Random(seed)
    height, width = (2 * generator.randint(2, 15) + 1 for _ in range(2))
    grid = [[int(generator.random() < 0.35) for _ in range(width)] for _ in range(height)]
    for row in range(height):
        for col in range(width):
            if row in (0, height - 1) or col in (0, width - 1):
                grid[row][col] = 1
            elif rooms and row % 2 == col % 2:
                grid[row][col] = 1 - row % 2
    grid[1][0] = grid[height - 2][width - 1] = 0
    return grid


def misread(folder, write, habits, rooms):
    cases = {}
    for seed in range(GRIDS):
        grid = random_grid(seed, rooms)
        for name, habit in habits.items():
            content = habit(write(grid))
            file = folder / f"{seed} {name}"
            file.write_bytes(content.encode() if isinstance(content, str) else content)
            cases[file] = forms.rows(grid)

    def read(*files):
        done = subprocess.run([MAZECTL, "solve", "--engine", "local", "--format", "matrix", *files],
                              capture_output=True, text=True)
        return done.stdout.replace("2", "0") if done.returncode in (0, 1) else done.stderr

    if read(*cases) == "\n".join(cases.values()):
        return []
    return [f"{file.name}: {read(file)[:150]!r}" for file, grid in cases.items() if read(file) != grid] or ["together"]


def main(scratch):
    clean = {"clean": forms.HABITS["clean"]}
    number = failed = 0
    for group, habits in ((forms.TEXT, forms.HABITS), (forms.EXACT, clean), (forms.WALL_DRAWINGS, forms.HABITS)):
        for name, write in group.items():
            number += 1
            folder = Path(scratch, name)
            folder.mkdir(parents=True, exist_ok=True)
            faults = misread(folder, write, habits, group is forms.WALL_DRAWINGS)
            failed += bool(faults)
            print(*(f"# {fault}\n" for fault in faults[:4]), f"{'not ' * bool(faults)}ok {number} - {name}", sep="")
    print(f"1..{number}")
    return bool(failed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(sys.argv[1] if len(sys.argv) > 1 else temporary))
