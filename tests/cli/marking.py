#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""verify on a solver's whole output: "no path", drawings, --exact and JSON. An argument multiplies the mazes."""
import json
import random
import subprocess
import sys
from pathlib import Path

from tap import MAZECTL, check, finish, mazectl

SEEDS = range(5 * int(sys.argv[1] if sys.argv[1:] else 1))
SMALL = "S..#\n.#..\n...G\n"


def solve(*flags):
    command = [MAZECTL, "solve", "--engine", "local", "maze", *flags]
    return subprocess.run(command, capture_output=True, text=True).stdout


def verify(answer, *flags, status=0):
    out = mazectl("verify", "--engine", "local", "maze", "--path", "-", "--format", "json", *flags, input=answer,
                  status=status).stdout
    result = json.loads(out)
    assert result["verdict"] == {0: "right", 1: "wrong"}.get(status) and result["reason"], result
    return result


def scattered(rng, symbols, separator=""):
    rows, cols = rng.randint(1, 12), rng.randint(2, 12)
    cells = rng.choices(symbols, k=rows * cols)
    start, goal = rng.sample(range(rows * cols), 2)
    cells[start] = cells[goal] = symbols[0]
    Path("maze").write_text("".join(separator.join(cells[at:at + cols]) + "\n" for at in range(0, len(cells), cols)))
    return [word for flag, at in (("--start", start), ("--goal", goal)) for word in (flag, f"{at // cols},{at % cols}")]


def depth_first(rng):
    return ["-a", rng.choice(["dfs", "dfs", "push-all", "bfs"]), "--order", "".join(rng.sample("URDL", 4))]


def without_search(flags):
    return flags[:flags.index("-a")] if "-a" in flags else flags


def wall_drawing(rng):
    lines = ["+---" * 6 + "+"]
    for row in range(5):
        lines += ["|" + "".join("   " + rng.choice("   |") for _ in range(5)) + "   |",
                  "".join("+" + rng.choice(["---"] + ["   "] * 3 * (row < 4)) for _ in range(6)) + "+"]
    Path("maze").write_text("\n".join(lines) + "\n")
    return ["--start", "0,0", "--goal", "4,5"] + depth_first(rng)


def several(rng):
    cells = rng.sample("SSGG" + "#" * 8 + "." * 37, 49)
    Path("maze").write_text("".join("".join(cells[at:at + 7]) + "\n" for at in range(0, 49, 7)))
    return ["--start", "S"] + depth_first(rng)


KINDS = {
    "characters": lambda rng: scattered(rng, "...#") + depth_first(rng),
    "open rooms": lambda rng: scattered(rng, ".") + depth_first(rng),
    "0 as the wall": lambda rng: scattered(rng, "11110", " ") + ["--wall", "0"] + depth_first(rng),
    "wall drawings": wall_drawing,
    "costs": lambda rng: scattered(rng, "112390", " ") + ["--costs", "--diagonal", rng.choice(["none", "octile"]),
                                                          "-a", "astar"],
    "diagonals": lambda rng: scattered(rng, "..#") + ["--diagonal", rng.choice(["king", "octile"]), "-a", "astar"],
    "several ends": several,
}

for kind, make in KINDS.items():
    @check(f"what solve prints is marked right: {kind}")
    def _():
        for seed in SEEDS:
            flags = make(random.Random(f"{kind} {seed}"))
            result = json.loads(solve(*flags, "--format", "json"))
            found = result["status"] == "found"
            for form in ["grid", "json"] + (["matrix", "marks", "path", "moves"] if found else ["cost"]):
                answer = solve(*flags, "--format", form)
                for given in (without_search(flags), [*flags, "--exact"]):
                    verdict = verify(answer, *given)
                    assert verdict["answer"] == ("path" if found else "no-path"), (seed, form)
                    # A drawing does not tell whether its path went through a further endpoint beside it.
                    if kind == "several ends" and form == "grid" and "--exact" not in given:
                        continue
                    assert (verdict["length"], verdict["cost"]) == (result["length"], result["cost"]), (seed, form)


@check('"no path" is right where there is none, and otherwise the shortest is named')
def _():
    for words in ("no path", "Maze 3\nNo solution found.\r\n", "UNSOLVABLE", "None", "-1\n", "NO_PATH", "Path: none",
                  "Path not found", "There is no path!", "Size: 3,4\nStart: 0,0\nno path\n0.1 s",
                  '{"status": "no-path"}', "S..#\n.#..\n...G\nno path from 0,0 to 2,3\n"):
        Path("maze").write_text(SMALL)
        assert verify(words, status=1)["reason"] == "there is a path; the shortest has 5 moves", words
        Path("maze").write_text("S..#\n.#.#\n..#G\n")
        assert verify(words)["answer"] == "no-path", words
    assert verify("-1", "--diagonal", "octile")["answer"] == "no-path"
    mazectl("generate", "--seed", 1, "--unsolvable", "-o", "maze")
    verify("no path", "--max-steps", "1", status=3)


@check('neither nonsense nor a search that stopped early is taken for "no path"')
def _():
    Path("maze").write_text("S..#\n.#.#\n..#G\n")
    for words in ("", "Segmentation fault", "error: none", "print solution", "unsolvable: false",
                  "no path within the step limit", "Stack overflow\n-1", "error: no path given",
                  "S..#\n.#.#\n..#G\n", "Error: cannot reach /dev/maze", "TODO: no solution written yet", "\n",
                  "open: No such file or directory\nno path", "paused", "stack-full", "error", "no path?", "4 4",
                  "Path found\nno path", "no path\nDDRRR", '{"status": "closest", "moves": "RRD"}', '{"path": null}',
                  '{"status": "error", "note": "no path"}', '{"a": {"status": "no-path"}}', '{"status": "no-path"',
                  '{"status": "no-path", "moves": "RR"}', "n\0o\0", "Path: RRXD\nno path"):
        verify(words, status=2)
    for limit in ("--max-steps", "--stack-limit"):
        for form in ("json", "grid"):
            verify(solve("-a", "dfs", limit, "1", "--format", form), status=2)
    verify(solve("-a", "dfs", "--format", "marks"), status=2)


@check("of several answers that disagree, none is picked")
def _():
    Path("maze").write_text(SMALL)
    for answer in ("Path: RRRDD\nPath: DDRRR", "no path\nDDRRR", "S**#\n.#..\n...G\nDDRRR", "down\ndwon\nright",
                   '{"moves": "DDRRR", "path": [[0, 0], [0, 1]]}', "Path: DDRRR\n" * 9):
        verify(answer, status=2)


CELLS = ["(0, 0)", "(1, 0)", "(2, 0)", "(2, 1)", "(2, 2)", "(2, 3)"]


@check("a right path is right as programs print it")
def _():
    Path("maze").write_text(SMALL)
    for answer in ("SSEEE", "south, south, east, east, east", "Path: s s e e e", "Enter file name: " + "\n".join(CELLS),
                   "Start: " + "\n".join(CELLS), "File? D\nD\nR\nR\nR", "BFS found this way: " + " -> ".join(CELLS),
                   "".join(f"Move to {cell}\n" for cell in CELLS), "Go down\n" * 2 + "Go right\n" * 3,
                   str([f"(np.int64({cell[1]}), np.int64({cell[4]}))" for cell in CELLS]).replace("'", ""),
                   "Path: DDRRR\nPath: RRDDR"):
        verify(answer, "--shortest")
    verify("S SE E E", "--diagonal", "king")


@check("prose round or among the steps of a right path never makes it wrong")
def _():
    Path("maze").write_text(SMALL)
    prose = ["Enter file name: {}", "now at {}", "{} reached", "Goal: {}", "{}\nStill searching", "size 3, 4\n{}"]
    for seed in range(40 * len(SEEDS)):
        rng = random.Random(seed)
        steps = rng.choice([CELLS, list("DDRRR"), ["down"] * 2 + ["right"] * 3])
        answer = "\n".join(rng.choice(prose).format(step) if rng.random() < 0.3 else step for step in steps)
        done = subprocess.run([MAZECTL, "verify", "maze", "--path", "-"], input=answer, text=True, capture_output=True)
        assert done.returncode in (0, 2), (answer, done.stdout)


@check("a wrong path stays wrong beside prose that cannot mend it, and prose after it completes nothing")
def _():
    Path("maze").write_text(SMALL)
    for answer in ("Start: (0, 0)\nGoal: (2, 3)\n(0,0) (1,0) (1,1) (2,1) (2,2) (2,3)", "Order is URDL\nPath: DRDRR",
                   "Path: DDR\nPath: RRR", "S**#\n.#..\n...G\nPath: DD"):
        verify(answer, status=1)
    verify("\n".join(CELLS[:-1]) + "\nCould not reach: (2, 3)", status=2)
    verify("Expected: DDRRR\nPath: DDRR", status=2)


@check("what could mean something else is read rightly, or gets no verdict")
def _():
    Path("maze").write_text(SMALL)
    for answer in ("S\nS\nE\nE\nE\n", "DDRRR\nRRDDR", " ".join(CELLS) + "\n0,003", "\n".join(CELLS * 2),
                   "\n".join(f"{one} -> {other}" for one, other in zip(CELLS, CELLS[1:]))):
        verify(answer, "--shortest")
    verify("down, down-right, right, right", "--shortest", "--diagonal", "king", status=1)
    verify("right, down-right, down-right", "--shortest", "--diagonal", "king")
    verify("R DR DR", "--shortest", "--diagonal", "king", status=2)
    for answer in ("S**#\n*#..\n...G\nSorry, I saw no way", "DD\nright 3", "DDRR\nRLength: 5", "[(0,0,0),(1,0,1)]",
                   "S++#\nx#++\nxx.G", "0 1 2 #\n. # 3 4\n. . . 5", "Expected: DDRRR\nGot: RRRDD",
                   "".join(f"Step: {move}\n" for move in "DDRRR") + "Step: R (wall)", "Path length: 5\nNone",
                   "BFS found: RRRDD\nNone", "1 0 0 0\n1 0 0 0\n1 1 1 1\nNone", "DD\nUnable to solve",
                   "2 3 0 1\n2 1 0 0\n2 2 2 2",
                   "Path:\nS..#\n*#..\n***G\nVisited:\nSxx#\nx#..\nxxxG", "START\n" + "\n".join(CELLS[1:]),
                   f"([{', '.join(CELLS)}], 5, 7)", "Show steps? (y/n)\nn\nSSEEE", "BFS found: DDRRR\nPath: []",
                   '{"start": [0, 0], "path": [[1, 0], [2, 0], [2, 1], [2, 2], [2, 3]]}'):
        verify(answer, status=2)
    Path("maze").write_text("S#G\n")
    verify("Enter file: No path found")


@check("a number beside a move may be a count, unless it numbers the steps")
def _():
    Path("maze").write_text(SMALL)
    moves = "down down right right right".split()
    for form in "{move} 2", "Go {move} by 2", "2 steps {move}", "{move} x{step}", "Go {move} twice", "3x {move}":
        verify("".join(form.format(move=move, step=step) + "\n" for step, move in enumerate(moves, 1)), status=2)
    verify("down (2 steps)\n" * 2 + "right (2 steps)\n" * 3, status=2)
    for answer in "Moves: D D R R R (5 moves)", "BFS: down, down, right, right, right (5 steps)", "DDRRR (length 5)":
        verify(answer)
        verify(answer, "--no-guess", status=2)
    verify("Path: DDRRL (5 moves)", status=1)
    verify("I went " + ", then ".join(f"{move} 2" for move in moves), status=2)
    for form in "Step {step} {move}", "{step} {move}", "Go {move} 1":
        verify("".join(form.format(move=move, step=step) + "\n" for step, move in enumerate(moves, 1)))


@check("where another plain reading could give the opposite verdict, there is none")
def _():
    Path("maze").write_text(SMALL)
    path, edges = " ".join(CELLS), list(zip(CELLS, CELLS[1:]))
    for answer in ("S@@#\nx#@@\nxx.G", "S..#\nx#..\nxx.G", "S@@#\n.#@@\n...G\nNone",
                   "Go down twice, then along\nNone", "D DR R R", "DOWN DOWN_RIGHT RIGHT RIGHT",
                   "down\ndown-right\nright\nright",
                   "Path (x,y): (0,0) (0,1) (0,2) (1,2) (2,2) (3,2)", f"Visited: {path}\nPath: [(2, 3)]",
                   f"Visited: {path}", f"{path}\n[]", "\n".join(CELLS) + "\n6, 12", "5 6\n" + "\n".join(CELLS),
                   "> \ndown\ndown\nright\nright\nright", "Directions: URDL\nD\nD\nR\nR\nR", "['DDRRR', 'RRDDR']",
                   ", ".join(f"{one}->{other}" for one, other in edges), "Down (D)\n" * 2 + "Right (R)\n" * 3,
                   "".join(f"Step {5 - i}: {move}\n" for i, move in enumerate("RRRDD")), "S > S > S > E > E > E > E",
                   "S**#\n.#..\n...G\nRight would be\nS..#\n*#..\n***G"):
        verify(answer, status=2)
    verify("R RD D R", "--diagonal", "octile", status=2)
    Path("maze").write_text("S.#\n###\n..G\n")
    for answer in ("(0,0)\n(0,1)\nTrapped", "N", "S*#\n###\n..G\nStuck"):
        verify(answer, status=2)
    verify("Path: RRDD\nTime: 3 ms", status=1)
    Path("maze").write_text("S.\n.G\n")
    verify("right-down", "--diagonal", "king", "--shortest")
    for answer in ("DR", "Steps: 3"):
        verify(answer, "--diagonal", "king", "--shortest", status=2)
    Path("maze").write_text("1 2 1\n9 2 9\n9 2 1\n")
    verify("1 2 1\n9 2 9\n9 2 1\n", "--costs", status=2)


@check("a step beside a prompt or a remark is never dropped, and a second path is judged too")
def _():
    Path("maze").write_text(SMALL)
    steps = "D\nD\nR\nR\nR"
    for answer in (f"Enter maze file: U\n{steps}", f"{steps}\nR (goal)", "↓\n↓\n→\n→\n→ Goal!",
                   "D : D : R : R : R : R!",
                   " ".join(CELLS) + "\n(3, 3)", " ".join(CELLS) + "\nMoves: RRRDD (5 moves)", "S..#\n*#..\n** G",
                   "".join(f"Move to {cell}\n" for cell in CELLS[:-1]) + "Goal: (2, 3)", "s\ns\nd\nd\nd"):
        verify(answer, status=2)
    for answer in ("BFS: RLDDRRR\nDFS: DDRRR", "DDRRR\nShortest is RLDDRRR"):
        verify(answer, "--shortest", status=2)
    verify("D => D => R => R => R => R", status=1)
    verify("Path => ↓ ↓ → → →")
    Path("maze").write_text("S..\n...\n..G\n")
    verify("Enter file name: (0, 0)\n(1, 1)\n(2, 2)", "--diagonal", "king")
    verify("3 3\nS..\n...\n..G", "--diagonal", "king", status=2)
    Path("maze").write_text("S#G\n")
    for answer in ("Could not open file\nNo path found", "No path\nShortest distance is 8"):
        verify(answer, status=2)
    for answer in ("The maze has no solution.", "Sorry, no path found", "No path from (0, 0) to (0, 2)",
                   "Goal is unreachable", "Solution doesn't exist"):
        verify(answer)


@check("a command line that cannot be parsed has its line of JSON too")
def _():
    line = mazectl("verify", "--shortets", "--format", "json", status=2).stdout
    assert "no flag --shortets" in json.loads(line)["reason"]


@check("the reason says when a wrong list would be right if it were read otherwise")
def _():
    Path("maze").write_text(SMALL)
    for answer, words in (("3,2 2,2 1,2 0,2 0,1 0,0", "goal first (see --reverse) and as X,Y"), ("LLLUU", "goal first"),
                          ("0,0 0,1 0,2 1,2 2,2 3,2", "as X,Y"), ("1,1 2,1 3,1 3,2 3,3 3,4", "from 1")):
        assert f"would be right if read {words}" in verify(answer, status=1)["reason"]
    assert "would be right" not in verify("1,1 2,1", status=1)["reason"]


@check("with --no-guess, a file holds one answer and nothing else")
def _():
    Path("maze").write_text(SMALL)
    for answer in ("DDRRR\n", "Path: DDRRR\n\n", "\n".join(CELLS), "S..#\n*#..\n***G\n"):
        verify(answer, "--no-guess")
    for answer in ("Solving\nDDRRR", "Path: DDRRR\nPath: DDRRR", "3 4\n" + "\n".join(CELLS), SMALL + "DDRRR"):
        verify(answer)
        verify(answer, "--no-guess", status=2)


@check("an octile cost is compared exactly, however large it is")
def _():
    Path("maze").write_text("1 1 " + "255 " * 1000 + "\n" + "1 1 " + "255 " * 1000 + "\n")
    flags = ["--costs", "--diagonal", "octile", "--start", "0,0", "--goal", "1,1001", "--shortest"]
    verify("3" + "R" * 1000, *flags)
    assert verify("RL3" + "R" * 1000, *flags, status=1)["step"] == 1
    assert verify("DR" + "R" * 1000, *flags, status=1)["step"] == 1


@check("a grid of digits without the maze's walls gets no verdict")
def _():
    Path("maze").write_text(SMALL)
    verify("1 0 0 0\n1 0 0 0\n1 1 1 1\n", status=2)


@check("a cheapest path is found in its drawing, whichever endpoints lie beside it")
def _():
    for seed in range(8 * len(SEEDS)):
        several(random.Random(seed))
        flags = ["--start", "S", "--diagonal", "octile"]
        verify(solve(*flags), *flags, "--shortest")


@check("a path of no moves, or of one, is read in every format")
def _():
    Path("maze").write_text("..\n.#\n")
    for goal in (0, 1):
        flags = ["--start", "0,0", "--goal", f"0,{goal}"]
        for form in ("grid", "json", "matrix", "marks", "path", "moves"):
            assert verify(solve(*flags, "--format", form), *flags)["length"] == goal, form


@check("moves are not walked from each of many starts")
def _():
    Path("maze").write_text("S" * 50000 + "G\n")
    # Walking from each start would use up verify's allowance of steps, and give status 3.
    assert verify("RL" * 50000 + "R", "--start", "S")["length"] == 100001


@check("a drawing may have other marks, and a list may end in NULL")
def _():
    Path("maze").write_text(SMALL)
    for answer in ("Soo#\n.#o.\n..oG", "Maze\nS..#\n.#..\n...G\n\nS + + #\r\n. # + +\r\n. . . G\r\n",
                   "S..#\n #. \n  .G\nDone",
                   "Sxx█\n.█x.\n..xG", "[[2, 2, 2, 1],\n [0, 1, 2, 0],\n [0, 0, 2, 2]]", "S**#\n-#*.\n-.*G",
                   "(0,0) -> (1,0) -> (2,0) -> (2,1) -> (2,2) -> (2,3) -> NULL"):
        assert verify(answer, "--shortest")["length"] == 5, answer


@check("a drawing is wrong if it crosses a wall, breaks off, or marks more than a path")
def _():
    Path("maze").write_text(SMALL)
    for answer, reason in (("S..#\n.*..\n.**G", "crosses the wall at 1,1"), ("S**#\n.#..\n..*G", "loose end at 0,2"),
                           ("S**#\n*#**\n***G", "do not make one path")):
        assert reason in verify(answer, status=1)["reason"]


@check("a path that wanders through an open room in no fixed order is followed")
def _():
    for seed in SEEDS:
        rng, path, seen = random.Random(seed), [(0, 0)], {(0, 0)}
        while path[-1] != (4, 4):
            r, c = path[-1]
            free = [cell for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
                    if cell not in seen and 0 <= min(cell) and max(cell) < 5]
            path = path + [rng.choice(free)] if free else path[:-1]
            seen.add(path[-1])
        Path("maze").write_text(("." * 5 + "\n") * 5)
        drawing = "".join("".join(".*"[(r, c) in path] for c in range(5)) + "\n" for r in range(5))
        assert verify(drawing)["length"] == len(path) - 1


@check("--exact names the first step that differs, even before a later mistake")
def _():
    Path("maze").write_text(SMALL)
    assert verify("RRDDR", "--exact", status=1) == {
        "verdict": "wrong", "answer": "path", "step": 4, "length": 5, "cost": 5,
        "reason": "step 4, D from 1,2, differs: dfs with order URDL goes R"}
    verify("DDRRR", "--exact", "--order", "DRUL")
    for answer, step, reason in (("DR", 1, "differs"), ("RD", 2, "hits the wall"), ("RR", 2, "ends at 0,2"),
                                 ("RRDRDLR", 6, "where dfs stops"), ("S**#\n.#*.\n..*G", 4, "differs")):
        verdict = verify(answer, "--exact", status=1)
        assert verdict["step"] == step and reason in verdict["reason"], verdict


finish()
