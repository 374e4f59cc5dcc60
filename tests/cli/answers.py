#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""On seeded random mazes: the default is a cheapest path, no limit changes an answer, and --closest is closest."""
import heapq
import json
import random
import subprocess
from pathlib import Path

from tap import MAZECTL, check, finish

TERRAIN = {".": 1, "~": 5, "T": 3}
COST_FLAGS = ["--cost", "~=5", "--cost", "T=3"]


def random_maze(rng, symbols):
    """Writes the file `maze`. Gives its rows, and its open cells in random order."""
    rows, cols = rng.choice([(5, 7), (9, 12), (33, 35)])
    grid = [[rng.choice(symbols) if rng.random() > 0.33 else "#" for _ in range(cols)] for _ in range(rows)]
    Path("maze").write_text("".join("".join(row) + "\n" for row in grid))
    cells = [(row, col) for row in range(rows) for col in range(cols) if grid[row][col] != "#"]
    return grid, rng.sample(cells, len(cells))


def least_costs(grid, starts):
    costs, queue = {}, [(0, start) for start in starts]
    while queue:
        cost, (row, col) = heapq.heappop(queue)
        if (row, col) not in costs:
            costs[row, col] = cost
            for down, across in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
                if 0 <= down < len(grid) and 0 <= across < len(grid[0]) and grid[down][across] != "#" \
                        and (down, across) not in costs:
                    heapq.heappush(queue, (cost + TERRAIN[grid[down][across]], (down, across)))
    return costs


def solve(starts, goals, *flags):
    ends = [f"--{name}={row},{col}" for name, cells in (("start", starts), ("goal", goals)) for row, col in cells]
    done = subprocess.run([MAZECTL, "solve", "maze", "--engine", "local", "--wall", "#", "--format", "json", *ends,
                           *map(str, flags)], capture_output=True, text=True)
    assert done.returncode in (0, 1, 3), (ends, flags, done.stderr)
    result = json.loads(done.stdout)
    return done.returncode, {key: result.get(key) for key in ("status", "start", "goal", "closest", "moves", "cost")}


@check("with no flags but the terrain's, the answer is the cheapest over all starts and goals")
def _():
    for seed in range(60):
        rng = random.Random(seed)
        grid, cells = random_maze(rng, "..~T" if seed % 2 else ".")
        starts, goals = cells[:rng.randint(1, 3)], cells[-rng.randint(1, 3):]
        costs = least_costs(grid, starts)
        wanted = min((costs[goal] for goal in goals if goal in costs), default=None)
        status, result = solve(starts, goals, *COST_FLAGS * (seed % 2))
        assert (status, result["cost"]) == (int(wanted is None), wanted), (seed, result)


@check("under any limit on steps or on the stack, the answer is the unlimited one or status 3")
def _():
    statuses = []
    for seed in range(90):
        rng = random.Random(seed)
        grid, cells = random_maze(rng, "..~T" if seed % 3 == 0 else ".")
        ends = cells[:rng.randint(1, 3)], cells[-rng.randint(1, 3):]
        flags = ["-a", rng.choice(["dfs", "push-all", "bfs", "astar", "dijkstra"]), *COST_FLAGS * (seed % 3 == 0)]
        unlimited = solve(*ends, *flags)
        for limit in "--max-steps", "--max-steps", "--stack-limit":
            status, result = solve(*ends, *flags, limit, rng.randint(1, 2 ** rng.randint(2, 9)))
            assert status == 3 and result["cost"] is None or (status, result) == unlimited, (seed, limit, result)
            statuses.append(status)
    assert min(map(statuses.count, (0, 1, 3))) > 10, statuses


@check("a start in a room is not passed over for a farther one in a corridor")
def _():
    Path("maze").write_text(".........#\n" * 4 + "....G.....\n" + "#########.\n" * 9)
    status, result = solve([(0, 0), (13, 9)], [(4, 4)], "-a", "bfs", "--max-steps", 20)
    assert (status, result["status"]) == (3, "paused"), result
    assert solve([(0, 0), (13, 9)], [(4, 4)], "-a", "bfs")[1]["cost"] == 8


@check("--closest goes to the nearest cell that it can reach, then the cheaper, then the first")
def _():
    statuses = []
    for seed in range(100):
        rng = random.Random(seed)
        grid, cells = random_maze(rng, "..~T")
        goals = [(rng.randrange(len(grid)), rng.randrange(len(grid[0]))) for _ in range(rng.randint(1, 3))]
        starts = cells[:rng.randint(1, 2)]
        away, cost, end = min((min((row - down) ** 2 + (col - across) ** 2 for down, across in goals), cost, (row, col))
                              for (row, col), cost in least_costs(grid, starts).items())
        status, result = solve(starts, goals, "--closest", *COST_FLAGS)
        assert (status, result["status"]) == ((1, "closest") if away else (0, "found")), (seed, result)
        assert (result["cost"], tuple(result["closest"] or result["goal"])) == (cost, end), (seed, result)
        assert tuple(result["goal"]) in goals
        if away:
            assert tuple(solve(starts, goals, "--closest", "-a", "bfs", *COST_FLAGS)[1]["closest"]) == end, seed
        statuses.append(status)
    assert min(map(statuses.count, (0, 1))) > 10


@check("--closest gives a tie to the cheaper cell, even for bfs")
def _():
    Path("maze").write_text(".~~\n.##\n...\n")
    assert solve([(0, 0)], [(1, 2)], "--closest", "-a", "bfs", *COST_FLAGS)[1]["closest"] == [2, 2]


finish()
