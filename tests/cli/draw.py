#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""draw's pictures, read back with another decoder, and what a failed write leaves."""
import io
import os
import resource
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageDraw

from tap import MAZECTL, TOP, check, finish, mazectl

FORK = "S..#\n.###\n....\n#.#G\n"
WALL, OPEN, TRIED, PATH, START, GOAL = (1, 1), (3, 1), (0, 2), (2, 1), (0, 0), (3, 3)


def draw(name, *flags, maze=FORK, **options):
    return mazectl("draw", "--engine", "local", "-o", name, *flags, input=maze, **options)


def colours(name, side=4):
    """The colour at the middle of a cell."""
    content = subprocess.check_output(["rsvg-convert", name]) if name.endswith("svg") else Path(name).read_bytes()
    image = Image.open(io.BytesIO(content)).convert("RGB")
    return lambda cell: image.getpixel(tuple(int((n + 0.5) * image.width / side) for n in reversed(cell)))


for name in ("out.png", "out.svg"):
    @check(f"{name} tells walls, open cells, path and endpoints apart, and tried cells with --marks")
    def _():
        draw(name)
        at = colours(name)
        assert len({at(cell) for cell in (WALL, OPEN, PATH, START, GOAL)}) == 5
        assert at(TRIED) == at(OPEN) and sum(at(WALL)) < 200 < 700 < sum(at(OPEN))
        assert at((1, 0)) == at((2, 3)) == at(PATH)
        draw(name, "--unsolved")
        at = colours(name)
        assert at(PATH) == at(OPEN) and len({at(cell) for cell in (WALL, OPEN, START, GOAL)}) == 4
        draw(name, "--marks", "-a", "dfs")
        at = colours(name)
        assert len({at(cell) for cell in (WALL, OPEN, TRIED, PATH, START, GOAL)}) == 6

    @check(f"{name} shows a diagonal as a slanted line, every start, and dearer cells darker")
    def _():
        draw(name, "--diagonal", "king", maze="S...\n....\n....\n...G\n")
        at = colours(name)
        assert at((1, 1)) == at((1.5, 1.5)) != at((1, 2)) == at((1, 1.5))
        draw(name, "--start", "S", "-a", "bfs", maze="S...\n....\n....\nS..G\n")
        at = colours(name)
        assert at((0, 0)) == at((3, 0)) != at((3, 1)) != at((1, 0))
        draw(name, "--costs", "--start", "0,0", "--goal", "0,3", maze="1 1 1 1\n1 1 1 1\n1 5 9 0\n1 1 1 1\n")
        light = [sum(colours(name)((2, col))) for col in range(4)]
        assert light == sorted(set(light), reverse=True)


@check("a small maze is enlarged, and a large one has a pixel a cell")
def _():
    mazectl("draw", "--engine", "local", TOP / "samples/9x9.txt", "-o", "small.png")
    assert 300 < Image.open("small.png").width < 600
    mazectl("generate", "--rows", 1501, "--cols", 2001, "--seed", 1, "-o", "maze.pbm")
    mazectl("draw", "--engine", "local", "maze.pbm", "-o", "large.png")
    assert Image.open("large.png").size == (2001, 1501)


PAPER, INK, ORANGE = (255, 250, 235), (20, 30, 70), (213, 94, 0)
# The way over the block is shorter, though it is narrow. The way under it is wide.
SCAN_ENDS = ("--start", "200,60", "--goal", "200,640")


def scan(name="scan.png"):
    image = Image.new("RGB", (700, 700), INK)
    ImageDraw.Draw(image).rectangle((20, 20, 679, 679), PAPER)
    ImageDraw.Draw(image).rectangle((100, 60, 599, 499), INK)
    (image.convert("1", dither=0) if name.endswith("pbm") else image).save(name)
    return name


for name in ("out.png", "out.svg"):
    @check(f"{name} of a wide picture is that picture, with the shortest route down the middle of its corridors")
    def _():
        assert "shortest path of 862 moves" in draw(name, scan(), *SCAN_ENDS).stdout
        at = colours(name, 700)
        assert at((300, 300)) == INK and at((590, 350)) == PAPER
        for along in range(120, 580, 10):
            assert [at((row, along)) for row in (22, 35, 40, 44, 58)] == [PAPER, ORANGE, ORANGE, ORANGE, PAPER]
        assert [at((140, col)) for col in (25, 60, 98, 601, 640, 675)] == [PAPER, ORANGE, PAPER] * 2


@check("the line keeps to a narrow, winding passage between wide rooms")
def _():
    image = Image.new("RGB", (700, 700), PAPER)
    pen = ImageDraw.Draw(image)
    pen.rectangle((300, 0, 399, 699), INK)
    pen.line([(295, 350), (340, 350), (340, 330), (360, 330), (360, 350), (405, 350)], PAPER, 7)
    pen.rectangle((305, 340, 330, 343), PAPER)
    image.save("scan.png")
    draw("out.png", "scan.png", "--start", "350,10", "--goal", "350,690")
    at = colours("out.png", 700)
    assert at((330, 350)) == at((340, 340)) == at((340, 360)) == ORANGE and at((342, 318)) == PAPER


@check("with -a or --marks a wide picture shows that search, and still shows through")
def _():
    draw("out.png", scan(), *SCAN_ENDS, "-a", "bfs")
    at = colours("out.png", 700)
    assert (at((40, 350)), at((59, 350)), at((60, 350))) == (PAPER, ORANGE, INK)
    draw("out.png", scan(), *SCAN_ENDS, "-a", "dfs")
    counts = {colour: count for count, colour in Image.open("out.png").getcolors()}
    assert ORANGE not in counts and len(counts) == 5 and counts[INK] == 700**2 - 660**2 + 500 * 440
    draw("out.png", scan(), *SCAN_ENDS, "--marks")
    at = colours("out.png", 700)
    assert at((40, 350)) == ORANGE and at((300, 300)) == INK and at((180, 90)) not in (PAPER, ORANGE, INK)


@check("a wide picture is painted on as a PBM, with diagonals, and with a path that is short, cut short or missing")
def _():
    draw("out.png", scan("scan.pbm"), *SCAN_ENDS, "--diagonal", "octile")
    at = colours("out.png", 700)
    assert (at((22, 350)), at((40, 350)), at((300, 300))) == ((255, 255, 255), ORANGE, (0, 0, 0))
    for flags, status in ((["--start", "30,30", "--goal", "30,30"], 0), (["--start", "30,30", "--goal", "30,31"], 0),
                          ([*SCAN_ENDS, "--max-steps", 5], 3)):
        draw("out.png", scan(), *flags, status=status)
        assert colours("out.png", 700)((590, 350)) == PAPER
    image = Image.open("scan.png")
    ImageDraw.Draw(image).rectangle((340, 0, 360, 699), INK)
    image.save("scan.png")
    draw("out.png", "scan.png", *SCAN_ENDS, status=1)
    assert colours("out.png", 700)((40, 200)) == PAPER


@check("a maze without a path is drawn too, with status 1")
def _():
    draw("out.png", "--marks", maze="S.#.\n..#.\n###.\n...G\n", status=1)
    assert colours("out.png")((1, 1)) != colours("out.png")((1, 3))


@check("a file's name stays text in the SVG")
def _():
    name = "<script>&\"'\x01.txt"
    Path(name).write_text(FORK)
    draw("out.svg", name)
    title = ElementTree.parse("out.svg").find("{*}title")
    assert title.text.startswith("<script>&\"'") and not len(title)


@check("-o - writes the PNG alone to standard output, and the summary to standard error")
def _():
    summary = draw("out.png").stdout
    done = subprocess.run([MAZECTL, "draw", "--engine", "local", "-o", "-"], input=FORK.encode(), capture_output=True)
    assert done.stdout == Path("out.png").read_bytes() and summary in done.stderr.decode() and not done.returncode


@check("a failed write leaves the old file, and nothing else")
def _():
    for name in ("out.png", "out.svg"):
        Path(name).write_text("old")
        done = draw(name, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        assert f"cannot write {name}: File too large" in done.stderr
        draw(name, maze="?", status=2)
        assert Path(name).read_text() == "old"
    assert sorted(os.listdir()) == ["out.png", "out.svg"]


@check("saving follows symbolic links, even to a file that does not exist yet")
def _():
    os.mkdir("folder")
    os.symlink("folder/link.png", "out.png")
    os.symlink("real.png", "folder/link.png")
    for _ in ("new", "existing"):
        draw("out.png")
        assert os.path.islink("out.png") and os.path.islink("folder/link.png") and Image.open("folder/real.png")
    for name, target, cause in (("lost.png", "missing/real.png", "No such file"), ("loop.png", "loop.png", "levels")):
        os.symlink(target, name)
        assert cause in draw(name, status=2).stderr and os.readlink(name) == target


@check("every command names the cause when standard output cannot be written")
def _():
    Path("maze.txt").write_text(FORK)
    searches = ["solve", "solve missing", "distance", "watch", "compare", "verify --moves R", "draw -o -"]
    for command in ["--help", "generate", "info --engine local", *(f"{s} maze.txt --engine local" for s in searches)]:
        for shell, cause in (('"$@" >/dev/full', "No space left"), ('"$@" >&-', "Bad file descriptor"),
                             ('ulimit -f 0; "$@" >out', "File too large")):
            done = subprocess.run(["sh", "-c", shell, "sh", MAZECTL, *command.split()], capture_output=True, text=True)
            assert done.returncode == 2 and f"cannot write the output: {cause}" in done.stderr, (command, done)


@check("the demo does not pass a name's control characters to the terminal")
def _():
    done = subprocess.run([TOP / "scripts/demo", "é\033[2J\n\x9b.txt"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "demo: é?[2J??.txt is not a file\n")


@check("too little memory is status 3, and says so, whichever library runs out")
def _():
    mazectl("generate", "--rows", 1201, "--cols", 1201, "--seed", 1, "-o", "maze.png")
    picture = Image.open("maze.png").convert("RGB")
    picture.save("maze.jpg", progressive=True, quality=100)
    picture.save("maze.bmp")
    row = "[" + ",".join(["false"] * 999 + ["0.0"]) + "]"
    Path("maze.json").write_text('{"grid": [' + ",".join([row] * 999) + "]}")
    for command in ("solve maze.json", "solve maze.jpg", "solve maze.bmp", "draw maze.png -o out.svg",
                    "draw maze.png -o out.png"):
        statuses = set()
        for mebibytes in [*range(6, 30), 500]:
            # A sanitizer needs terabytes of address space, so this is the plain build.
            done = subprocess.run(["prlimit", f"--as={mebibytes << 20}", TOP / "build/mazectl", *command.split(), "-q"],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
            assert done.returncode in (0, 127) or (done.returncode == 3 and "memory" in done.stderr), (command, done)
            statuses.add(done.returncode)
        assert {0, 3} <= statuses, (command, statuses)


@check("an unknown ending, a missing folder and the maze's own file are refused")
def _():
    assert ".png or .svg" in draw("out.jpg", status=2).stderr
    assert "No such file" in draw("missing/out.png", status=2).stderr
    mazectl("generate", "-o", "maze.png")
    assert "the maze itself" in draw("./maze.png", "maze.png", status=2).stderr


finish()
