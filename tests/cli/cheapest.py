#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Seeded grids under every mix of costs, diagonals and endpoints, against a reference that shares no code."""
import itertools
import json
import math
import os
import random

from tap import check, finish, mazectl

STEPS = dict(zip("7U9LR1D3", (step for step in itertools.product((-1, 0, 1), repeat=2) if any(step))))


def moves(grid, cell, diagonal):
    """The letter, the next cell and the cost of each legal move. A grid is a dict of its open cells' costs."""
    for letter, (down, right) in STEPS.items():
        to, slanted = (cell[0] + down, cell[1] + right), down and right
        if to not in grid or slanted and diagonal == "none":
            continue
        if not slanted or diagonal == "king":
            yield letter, to, grid[to]
        elif (cell[0], to[1]) in grid and (to[0], cell[1]) in grid:
            yield letter, to, grid[to] * math.sqrt(2)


def least_costs(grid, starts, diagonal):
    least, changed = dict.fromkeys(starts, 0), list(starts)
    for cell in changed:
        for _, to, cost in moves(grid, cell, diagonal):
            if least[cell] + cost < least.get(to, math.inf):
                least[to] = least[cell] + cost
                changed.append(to)
    return least


def solve(text, *flags, status=0):
    return json.loads(mazectl("solve", "--engine", os.environ.get("ENGINE", "local"), "--format", "json", *flags,
                              input=text, status=status).stdout)


def compare(chance, costs, diagonal, algorithm, start_count, goal_count):
    rows, cols, most = chance.randint(4, 9), chance.randint(4, 9), chance.choice((3, 255)) if costs else 1
    grid = {cell: chance.randint(1, most) for cell in itertools.product(range(rows), range(cols))
            if chance.random() < 0.7}
    starts, goals = chance.choices(list(grid), k=start_count), chance.choices(list(grid), k=goal_count)
    text = "".join(" ".join(str(grid.get((row, col), 0)) for col in range(cols)) + "\n" for row in range(rows))
    flags = ["-a", algorithm, "--diagonal", diagonal, "--costs" if costs else "--wall=0"]
    flags += [f"--start={row},{col}" for row, col in starts] + [f"--goal={row},{col}" for row, col in goals]
    judged = dict.fromkeys(grid, 1) if algorithm == "bfs" else grid
    least = least_costs(judged, starts, diagonal)
    best, goal = min((least.get(goal, math.inf), goal) for goal in goals)
    answer = solve(text, *flags, status=int(best == math.inf))
    if best == math.inf:
        return
    at, total = tuple(answer["start"]), 0
    assert at in starts, (text, flags)
    for move in answer["moves"]:
        at, cost = {letter: (to, cost) for letter, to, cost in moves(judged, at, diagonal)}[move]
        total += cost
    assert at in goals and list(at) == answer["goal"], (text, flags)
    if algorithm != "dfs":
        assert math.isclose(total, best, rel_tol=1e-5), (text, flags, total, best)
        assert at == goal or diagonal == "octile", (text, flags)


for costs, diagonal in itertools.product((False, True), ("none", "octile", "king")):
    @check(f"{'with' if costs else 'without'} costs, diagonals {diagonal}")
    def _():
        chance = random.Random(f"{costs} {diagonal}")
        searches = ["astar", "dijkstra"] + ["bfs", "dfs"] * (diagonal == "none")
        for algorithm, starts, goals, _ in itertools.product(searches, (1, 3), (1, 4), range(4)):
            compare(chance, costs, diagonal, algorithm, starts, goals)


@check("one file can hold all 255 costs, and astar is then the default")
def _():
    row = list(range(1, 256))
    for text in (",".join(map(str, row)), json.dumps([row]), f"int costs[1][255] = {{{{{str(row)[1:-1]}}}}};"):
        answer = solve(text, "--costs")
        assert (answer["algorithm"], answer["cost"]) == ("astar", sum(row[1:])), answer


@check("verify tells apart two octile costs that differ by a part in a hundred million")
def _():
    """The diagonal costs 5741 times the root of 2, which is 8119.00006, and the way along two sides costs 8119."""
    side = 100
    costs = [[255] * side for _ in range(side)]
    for step in range(1, side):
        costs[step][step] = 58 - (step == 50)
        costs[0][step] = costs[step][-1] = 41
    costs[-1][-1], costs[0][-1], costs[0][50] = 58, 1, 65
    with open("tie", "w") as file:
        file.writelines(" ".join(map(str, row)) + "\n" for row in costs)
    flags = ["verify", "tie", "--costs", "--diagonal=octile", "--start=0,0", "--goal=-1,-1", "--shortest", "--moves"]
    assert "8119.00000" in mazectl(*flags, "R" * 99 + "D" * 99).stdout
    assert "8119.00006" in mazectl(*flags, "3" * 99, status=1).stdout


finish()
