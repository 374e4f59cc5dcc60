#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Seeded mazes in symbols drawn by lot get the right answer or a refusal, and a refusal's choices work.

Only fair files are written. No symbol is used against custom, so `#` is never the floor and 0 never the wall. A maze
without a border has a customary symbol unless its shape tells the wall, since nothing else could. A space is the floor
only inside a border, where no row can be blank. Unless the start is an S or an A, either direction is right.

SEEDS in the environment sets the number of mazes. A failure names its seed. To print that file:

    PYTHONPATH=tests tests/cli/readings.py SEED
"""
import json
import os
import random
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tap import MAZECTL, check, finish

SEEDS = int(os.environ.get("SEEDS", 120))
CUSTOMARY_WALLS, CUSTOMARY_FLOORS = "#1█X", ".0 "
OTHER_SYMBOLS = "+=~^&?!:wkqzHN47▒§🌲🟩🧱"
KNOWN_MARKS, OTHER_MARKS = ["SG", "SE", "AB"], "$<>CMKRjuy23★🐭🧀"
SEPARATORS = ["", "", "", " ", " ", ",", ", ", ";", "\t"]
TITLES = ["Maze 3", "Level one", "The garden (hard)", "labirinto", "Week 4: find the way out"]


def beside(cell):
    row, col = cell
    return [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)]


def routes(cells, start):
    """Gives a shortest route from the start to each of the cells that it can reach."""
    found, queue = {start: [start]}, [start]
    for cell in queue:
        for step in beside(cell):
            if step in cells and step not in found:
                found[step] = found[cell] + [step]
                queue.append(step)
    return found


def is_one_piece(cells):
    return len(routes(cells, min(cells))) == len(cells)


def rectangle(rows, cols):
    return {(row, col) for row in range(rows) for col in range(cols)}


def perfect(rng, rows, cols):
    floor, trail, inside = {(0, 0)}, [(0, 0)], rectangle(rows, cols)
    while trail:
        row, col = trail[-1]
        ways = [(door, (2 * door[0] - row, 2 * door[1] - col)) for door in beside(trail[-1])]
        ways = [(door, room) for door, room in ways if room in inside and room not in floor]
        if ways:
            door, room = rng.choice(ways)
            floor |= {door, room}
            trail.append(room)
        else:
            trail.pop()
    return floor


def braided(rng, rows, cols):
    doors = [cell for cell in sorted(rectangle(rows, cols)) if sum(cell) % 2]
    return perfect(rng, rows, cols) | set(rng.sample(doors, len(doors) // 4))


def field(rng, rows, cols):
    cells = sorted(rectangle(rows, cols))
    return set(rng.sample(cells, int(len(cells) * rng.uniform(0.7, 0.85))))


def cave(rng, rows, cols):
    floor = set()
    row, col = rows // 2, cols // 2
    while len(floor) < rows * cols * 0.55:
        floor.add((row, col))
        row, col = rng.choice([(r, c) for r, c in beside((row, col)) if 0 <= r < rows and 0 <= c < cols])
    return floor


@dataclass
class Maze:
    seed: int
    kind: str
    walled: bool
    rows: int
    cols: int
    floor: set
    start: tuple = ()
    goal: tuple = ()
    marked: int = 0
    directed: bool = False
    wall: str = ""
    text: str = ""

    def border(self):
        return {(row, col) for row, col in rectangle(self.rows, self.cols)
                if row in (0, self.rows - 1) or col in (0, self.cols - 1)}

    def route(self):
        return routes(self.floor, self.start).get(self.goal)


def choose_endpoints(rng, maze, style):
    inside = sorted(maze.floor)
    doors = [cell for cell in sorted(maze.border()) if maze.floor & set(beside(cell))]
    if style == "corners":
        maze.start, maze.goal = (0, 0), (maze.rows - 1, maze.cols - 1)
    else:
        anywhere = rng.choice([inside, doors]) if maze.walled else inside
        starts, goals = {"gaps": (doors, doors), "mark and gap": (anywhere, doors), "marks": (anywhere, anywhere),
                         "no endpoints": (inside, inside)}[style]
        maze.start = rng.choice(starts)
        # Two gaps side by side would be one wide gap.
        maze.goal = rng.choice([cell for cell in goals if cell not in [maze.start, *beside(maze.start)]])
    maze.floor |= {maze.start, maze.goal}
    maze.marked = {"marks": 2, "mark and gap": 1}.get(style, 0)
    maze.kind += f", {style}"


def cut_every_route(maze):
    while (route := maze.route()) and len(route) > 4:
        maze.floor.remove(route[len(route) // 2])


def shape_tells_the_wall(maze):
    """A floor that holds most of the border could be taken for an outer wall."""
    walls, border = rectangle(maze.rows, maze.cols) - maze.floor, maze.border()
    return is_one_piece(maze.floor) and not is_one_piece(walls) and len(border & maze.floor) < 0.75 * len(border)


def choose_symbols(rng, maze, separator):
    wall, floor, second_floor = rng.sample(OTHER_SYMBOLS, 3)
    customary = rng.choice(["wall", "floor", "both"] + ["neither"] * 3 * (maze.walled or shape_tells_the_wall(maze)))
    if customary in ("wall", "both"):
        wall = rng.choice(CUSTOMARY_WALLS)
    if customary in ("floor", "both"):
        floor = rng.choice(CUSTOMARY_FLOORS if maze.walled and not separator else CUSTOMARY_FLOORS.strip())
    return wall, floor, second_floor


def write_text(rng, maze, two_floors):
    separator = rng.choice(SEPARATORS)
    maze.wall, floor, second_floor = choose_symbols(rng, maze, separator)
    symbols = dict.fromkeys(maze.floor, floor)
    if two_floors:
        symbols.update(dict.fromkeys(rng.sample(sorted(maze.floor), len(maze.floor) // 4), second_floor))
    marks = rng.choice([rng.choice(KNOWN_MARKS), rng.sample(OTHER_MARKS, 2)])[:maze.marked]
    symbols.update(zip([maze.start, maze.goal], marks))
    maze.directed = symbols[maze.start] in "SA"
    title = rng.choice([[], [], [rng.choice(TITLES)], [rng.choice(TITLES), ""]])
    size = rng.choice(["", "", "", "{0} {1}", "{1} {0}", "{0},{1}", "{0}x{1}"]).format(maze.rows, maze.cols)
    rows = [separator.join(symbols.get((row, col), maze.wall) for col in range(maze.cols)) for row in range(maze.rows)]
    line_end = rng.choice(["\n", "\n", "\r\n"])
    maze.text = line_end.join(title + [size] * bool(size) + rows) + rng.choice([line_end, ""])


def random_maze(seed):
    """A negative seed gives a maze with no endpoints or two kinds of floor, so that there is advice to follow."""
    rng, needs_help = random.Random(str(seed)), seed < 0
    carve, walled = rng.choice([perfect, braided, field, cave]), rng.random() < 0.65
    rows, cols = (rng.choice(sizes) for sizes in rng.choice([[(5, 7, 9)] * 2, [(11, 15, 21), (13, 19, 31)]]))
    floor = {(row + walled, col + walled) for row, col in carve(rng, rows, cols)}
    maze = Maze(seed, ("walled " if walled else "open ") + carve.__name__, walled, rows + 2 * walled, cols + 2 * walled,
                floor)
    styles = ["marks", "marks", "mark and gap", "gaps"] if walled else ["marks", "corners"]
    # A cave need not come near the border, and then it has no place for a gap.
    if walled and sum(bool(floor & set(beside(cell))) for cell in maze.border()) < 4:
        styles = ["no endpoints"]
    elif walled and needs_help and rng.random() < 0.4:
        styles = ["no endpoints"]
    style = rng.choice(styles)
    choose_endpoints(rng, maze, style)
    if rng.random() < 0.2:
        cut_every_route(maze)
    write_text(rng, maze, two_floors=needs_help and style != "no endpoints")
    return maze


def plain_text(maze, separator, symbols, marks):
    cells = dict.fromkeys(maze.floor, symbols[1]) | dict(zip([maze.start, maze.goal], marks))
    return "".join(separator.join(cells.get((row, col), symbols[0]) for col in range(maze.cols)) + "\n"
                   for row in range(maze.rows))


def solve(maze, flags=()):
    Path("maze").write_bytes(maze.text.encode())
    return subprocess.run([MAZECTL, "solve", "maze", "--engine", "local", "-a", "bfs", "--format", "json", *flags],
                          capture_output=True, encoding="utf-8", timeout=60)


def is_refusal(done):
    return done.returncode == 2 and done.stderr and not done.stdout


def fault(maze, done):
    """Says what is wrong with the outcome, or gives None for the right answer or a refusal."""
    if is_refusal(done):
        return None
    if done.returncode not in (0, 1):
        return f"status {done.returncode}: {done.stderr}"
    result, route = json.loads(done.stdout), maze.route()
    order = list if maze.directed else sorted
    got = (result["rows"], result["cols"], order([tuple(result["start"]), tuple(result["goal"])]),
           result["length"] if done.returncode == 0 else None)
    wanted = (maze.rows, maze.cols, order([maze.start, maze.goal]), len(route) - 1 if route else None)
    return None if got == wanted else f"read as {got}, not {wanted}"


def choices(done):
    return [line for line in done.stderr.splitlines() if line.startswith("  --")] if is_refusal(done) else []


def paste(choice):
    """Runs the command with a choice added, as a shell reads it."""
    return subprocess.run(f"{shlex.quote(str(MAZECTL))} solve maze --engine local -a bfs --format json {choice}",
                          shell=True, capture_output=True, encoding="utf-8", timeout=60)


def report(problems):
    for maze, problem in problems:
        print(f"# seed {maze.seed} ({maze.kind}): {' '.join(problem.split())}")
    assert not problems, f"{len(problems)} mazes failed"


if len(sys.argv) > 1:
    sys.stdout.write(random_maze(int(sys.argv[1])).text)
    sys.exit()
outcomes = []


@check("a maze in any symbols gets the right answer or a refusal")
def _():
    outcomes.extend((maze, solve(maze)) for maze in map(random_maze, range(SEEDS)))
    report([(maze, problem) for maze, done in outcomes if (problem := fault(maze, done))])


@check("nine in ten of the walled mazes are read with no flags")
def _():
    walled = [(maze, done) for maze, done in outcomes if maze.walled and "no endpoints" not in maze.kind]
    unread = [(maze, problem) for maze, done in walled
              if (problem := done.stderr if is_refusal(done) else fault(maze, done))]
    print(f"# {len(walled) - len(unread)} of {len(walled)} were read")
    assert walled
    if len(unread) * 10 > len(walled):
        report(unread)


@check("each choice in a refusal is accepted when it is pasted into a shell, and mostly one of them is right")
def _():
    mazes = [maze for maze, done in outcomes if is_refusal(done)] + list(map(random_maze, range(-(SEEDS // 4), 0)))
    problems, refused, helped = [], 0, 0
    for maze in mazes:
        for flags in [[], ["--no-guess"]]:
            done = solve(maze, flags)
            results = [paste(" ".join([*flags, choice])) for choice in choices(done)]
            problems += [(maze, result.stderr) for result in results if result.returncode not in (0, 1)]
            if is_refusal(done) and (len(done.stderr.splitlines()[0]) >= 200 or len(results) > 4):
                problems.append((maze, f"too long: {done.stderr}"))
            if is_refusal(done) and "no endpoints" not in maze.kind and not flags:
                refused += 1
                helped += any(not fault(maze, result) for result in results)
    print(f"# a choice was right for {helped} of {refused}")
    report(problems)
    assert helped * 2 > refused, "most advice does not lead to the right answer"


@check("what --no-guess reads is read the same without it")
def _():
    def answer(done):
        return done.returncode, re.sub(r'"solve_ns":\d+', "", done.stdout)

    problems, read = [], 0
    for maze, usual in outcomes:
        ends = ["--start", "{},{}".format(*maze.start), "--goal", "{},{}".format(*maze.goal)]
        last = len(maze.text.splitlines())
        lines = ["--lines", f"{last - maze.rows + 1}-{last}"]
        for flags in [[], lines + ends, [*lines, *ends, "--wall", maze.wall]]:
            exact = solve(maze, [*flags, "--no-guess"])
            read += not is_refusal(exact)
            if not is_refusal(exact) and answer(exact) != answer(solve(maze, flags) if flags else usual):
                problems.append((maze, f"with {flags}: {exact.stdout}"))
    print(f"# {read} were read")
    report(problems)
    assert read * 4 > len(outcomes)


@check("a file with two mazes never gets one answer")
def _():
    problems = []
    for seed in range(SEEDS):
        rng = random.Random(f"two {seed}")
        mazes = [random_maze(seed), random_maze(SEEDS + seed)]
        separator, symbols = rng.choice(SEPARATORS), rng.choice(["#.", "10", "X.", "█."])
        between = rng.choice(["\n", "\n\n", "Maze 2\n", "\nThe next one\n\n", "# level two\n"])
        marks = rng.choice(["", "SG"])
        mazes[0].text = between.join(plain_text(maze, separator, symbols, marks) for maze in mazes)
        for flags in [[], ["--start", "{},{}".format(*mazes[0].start), "--goal", "{},{}".format(*mazes[0].goal)]]:
            done = solve(mazes[0], flags)
            if not is_refusal(done):
                problems.append((mazes[0], f"with {flags}: {done.stdout} {done.stderr}"))
    report(problems)


finish()
