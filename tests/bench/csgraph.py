#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""usage: csgraph.py GRID.pbm <QUERIES

SciPy at its best: its breadth-first search, on a graph built before the clock starts. Counting the path's moves is
left out too, since Python does that. The output is that of queries.c.
"""
import sys
import time
from pathlib import Path

import numpy as np
from scipy.sparse import csgraph, csr_matrix

import grids

free = ~grids.from_pbm(Path(sys.argv[1]).read_bytes())
cols = free.shape[1]
cells = np.arange(free.size, dtype=np.int32).reshape(free.shape)
above, left = cells[:-1][free[:-1] & free[1:]], cells[:, :-1][free[:, :-1] & free[:, 1:]]
sources = np.concatenate([above, above + cols, left, left + 1])
targets = np.concatenate([above + cols, above, left + 1, left])
graph = csr_matrix((np.ones(len(sources)), (sources, targets)), shape=(free.size, free.size))
del above, left, sources, targets

searching = 0
for line in sys.stdin:
    start_row, start_col, goal_row, goal_col = map(int, line.split())
    start, cell = start_row * cols + start_col, goal_row * cols + goal_col
    began = time.perf_counter_ns()
    _, parents = csgraph.breadth_first_order(graph, start)
    searching += time.perf_counter_ns() - began
    length, parents = 0, memoryview(parents)
    while cell != start and cell >= 0:
        length, cell = length + 1, parents[cell]
    print(length if cell == start else -1, end=" ")
print(f"\n0 {searching} 0")
