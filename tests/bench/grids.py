# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The benchmark's grids, as arrays that are True for a wall. Their corners are open."""
import subprocess

import numpy as np

KINDS = ("backtracker", "kruskal", "open", "scatter", "sealed", "snake-rows", "snake-cols")


def from_pbm(data):
    _, size, bits = data.split(b"\n", 2)
    cols, rows = map(int, size.split())
    return np.unpackbits(np.frombuffer(bits, np.uint8).reshape(rows, -1), axis=1)[:, :cols].astype(bool)


def to_pbm(walls):
    return b"P4\n%d %d\n" % walls.shape[::-1] + np.packbits(walls, axis=1).tobytes()


def carved(mazectl, kind, side, scratch):
    """The corners are opened, as they lie beside the two gaps."""
    path = scratch / "carved.pbm"
    subprocess.run([mazectl, "generate", "--kind", kind, "--rows", str(side), "--cols", str(side), "--seed", "1",
                    "-o", path], check=True)
    walls = from_pbm(path.read_bytes())
    walls[0, 0] = walls[-1, -1] = False
    return walls


def scattered(mazectl, side):
    """30% walls, drawn again until the corners connect."""
    random = np.random.default_rng(1)
    while True:
        walls = random.integers(10, size=(side, side), dtype=np.uint8) < 3
        walls[:8, :8] = walls[-8:, -8:] = False
        if not subprocess.run([mazectl, "solve", "--engine", "local", "-a", "astar", "--format", "json"],
                              input=to_pbm(walls), capture_output=True).returncode:
            return walls


def make(mazectl, kind, side, scratch):
    if kind in ("backtracker", "kruskal"):
        return carved(mazectl, kind, side, scratch)
    walls = scattered(mazectl, side) if kind in ("scatter", "sealed") else np.zeros((side, side), bool)
    if kind == "sealed":
        walls[-1, -2] = walls[-2, -1] = True
    if kind.startswith("snake"):
        walls[1::4, :-1] = walls[3::4, 1:] = True
    return walls.T if kind == "snake-cols" else walls
