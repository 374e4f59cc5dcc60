# SPDX-License-Identifier: GPL-2.0 OR MIT
"""How the benchmark runs a program and prints a table."""
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import grids

BUILT = grids.MAZECTL.parent / "bench"
# A command is run this often, but not again once it has had so many seconds.
RUNS, ENOUGH_SECONDS = 3, 10


def runs(command, text="", statuses=(0,), stdout=subprocess.PIPE, cwd=None):
    """Yields each run's finished process, and its seconds."""
    spent = 0
    for _ in range(RUNS):
        began = time.perf_counter()
        done = subprocess.run(command, input=text, stdout=stdout, stderr=subprocess.PIPE, text=True, cwd=cwd)
        took = time.perf_counter() - began
        if done.returncode not in statuses:
            sys.exit(f"{' '.join(map(str, command))} gave status {done.returncode}: {done.stderr}")
        yield done, took
        spent += took
        if spent > ENOUGH_SECONDS:
            return


def ask(program, way, costs, queries):
    """The answers, and each query's nanoseconds in the best run."""
    with tempfile.NamedTemporaryFile() as grid:
        Path(grid.name).write_bytes(grids.to_pgm(costs))
        text = "".join("%d %d %d %d\n" % tuple(query) for query in queries)
        outputs = [np.array(done.stdout.split(), np.int64) for done, _ in runs([program, way, grid.name], text)]
    return list(outputs[0][::2]), min((output[1::2] for output in outputs), key=sum)


def figure(value):
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.2g}"


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(title, first, *columns):
    print(f"\n## {title}\n")
    row(first, *columns)
    print("|---|" + "--:|" * len(columns))
