#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""generate's mazes: their shape, their seeds and their files."""
import hashlib
import json
import re
from pathlib import Path

from tap import check, finish, mazectl

# A teacher hands out a seed, so what it gives may never change.
SEED_7 = {
    "backtracker": ("05092b449d74", "0f93d0c899db"),
    "kruskal": ("207a52f6db11", "130e996fb39a"),
    "prim": ("8d0cd2cd56d1", "a52920fe2438"),
    "wilson": ("6a28f816383d", "6faa27162885"),
    "division": ("9c74b6328a9e", "0c52ceae3058"),
}


def generate(kind, rows, cols, seed, *flags):
    return mazectl("generate", "--kind", kind, "--rows", rows, "--cols", cols, "--seed", seed, *flags).stdout


def survey(text):
    """The loops and the dead ends of a maze, all of whose open cells must hang together."""
    cells = {(r, c) for r, row in enumerate(text.splitlines()) for c, symbol in enumerate(row) if symbol != "#"}
    near = {(r, c): cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} for r, c in cells}
    reached, waiting = set(), [min(cells)]
    while waiting:
        cell = waiting.pop()
        reached.add(cell)
        waiting += near[cell] - reached
    assert reached == cells
    return sum(map(len, near.values())) // 2 - len(cells) + 1, sum(len(n) == 1 for n in near.values()) - 2


for kind, digests in SEED_7.items():
    @check(f"{kind} reaches every room by exactly one path")
    def _():
        for seed, (rows, cols) in enumerate([(3, 3), (3, 15), (15, 3), (5, 5), (21, 39), (61, 33)]):
            text = generate(kind, rows, cols, seed)
            lines = text.splitlines()
            assert [len(line) for line in lines] == [cols] * rows
            assert text.count("S") == text.count("G") == 1
            assert "#" not in "".join(line[1::2] for line in lines[1::2])
            assert survey(text)[0] == 0

    @check(f"{kind} gives the same maze for a seed, and another for another")
    def _():
        made = [generate(kind, 31, 41, 7, "--braid", braid) for braid in (0, 0.3)]
        assert tuple(hashlib.sha256(text.encode()).hexdigest()[:12] for text in made) == digests
        assert generate(kind, 31, 41, 8) != made[0]


@check("--braid trades dead ends for loops")
def _():
    none, half, full = (survey(generate("prim", 41, 41, 1, "--braid", braid)) for braid in (0, 0.5, 1))
    assert none[0] < half[0] < full[0] and none[1] > half[1] > full[1] == 0


@check("text, CSV, JSON, PNG, PBM and a pipe all give solve the same maze")
def _():
    def solved(*file, **options):
        result = json.loads(mazectl("solve", "--engine", "local", "--format", "json", *file, **options).stdout)
        return [result[key] for key in ("rows", "cols", "start", "goal", "moves")]

    for rows, cols in ((3, 3), (3, 9), (21, 35)):
        piped = solved(input=generate("wilson", rows, cols, 3))
        for name, magic in (("m.txt", b"##"), ("m.PNG", b"\x89PNG"), ("m.pbm", b"P"), ("m.Csv", b"1,1,1"),
                            ("m.JSON", b"{")):
            assert generate("wilson", rows, cols, 3, "-o", name) == ""
            assert Path(name).read_bytes().startswith(magic) and solved(name) == piped


@check("--unsolvable only adds walls, keeps the endpoints in every file, and leaves no path")
def _():
    for kind in SEED_7:
        for seed, (rows, cols, braid) in enumerate([(3, 3, 0), (3, 5, 1), (9, 3, 0), (21, 39, 0), (31, 21, 1),
                                                    (15, 5, 0)]):
            maze = (kind, rows, cols, seed, "--braid", braid)
            changes = [pair for pair in zip(generate(*maze), generate(*maze, "--unsolvable")) if pair[0] != pair[1]]
            assert set(changes) == {(".", "#")} and len(changes) <= (rows if braid else 1)
            for name in ("m.txt", "m.csv", "m.json", "m.png"):
                generate(*maze, "--unsolvable", "-o", name)
                result = json.loads(mazectl("solve", "--engine", "local", "--format", "json", name, status=1).stdout)
                assert [result[key] for key in ("rows", "start", "goal")] == [rows, [1, 0], [rows - 2, cols - 1]]


@check("without --seed, the one that was used is named")
def _():
    done = mazectl("generate")
    seed = re.search(r"--seed (\d+)", done.stderr)
    assert seed, done.stderr
    assert len(done.stdout.splitlines()) == 21
    assert mazectl("generate", "--seed", seed[1]).stdout == done.stdout


@check("a wrong size, kind, chance or name is refused")
def _():
    for status, flags, cause in ((2, "--rows 10", "must be odd"), (2, "--cols 1", "from 3"), (2, "--braid 2", "0 to 1"),
                                 (2, "--braid nan", "0 to 1"), (2, "--kind eller", "kruskal"), (2, "-o m.svg", "draw"),
                                 (3, "--rows 5001 --cols 5001 -o m.json", ".csv"),
                                 (3, "--rows 65537", "limit"), (3, "--rows 20001 --cols 20001", "limit")):
        assert cause in mazectl("generate", *flags.split(), status=status).stderr


finish()
