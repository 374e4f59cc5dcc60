#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Pictures of mazes, made here with Pillow: their shades, spots and outlines."""
import json
import random
import re
import subprocess
from itertools import product
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from tap import MAZECTL, check, finish, mazectl

# One corridor that winds from the top door to the bottom one. Going round the outside would be much shorter.
SIDE, MARGIN, TOP_DOOR, BOTTOM_DOOR = 160, 20, (20, 35), (180, 35)


def winding(ink="black", paper="white", doors=True, mode="RGB"):
    image = Image.new(mode, (SIDE + 2 * MARGIN, SIDE + 3 * MARGIN), paper)
    pen = ImageDraw.Draw(image)
    pen.rectangle((20, 20, 180, 180), outline=ink, width=3)
    for n, row in enumerate((60, 100, 140)):
        pen.rectangle((20, row, 150, row + 2) if n != 1 else (50, row, 180, row + 2), fill=ink)
    for row in (20, 178) * doors:
        pen.rectangle((27, row, 43, row + 2), fill=paper)
    return image


def solve(image, *flags, name="maze.png", status=0, **options):
    image.save(name, **options)
    done = mazectl("solve", name, "--engine", "local", "-a", "bfs", "--format", "json", *flags, status=status)
    return {**(json.loads(done.stdout) if status < 2 else {}), "said": done.stderr}


def near(point, wanted, within=4):
    return max(abs(a - b) for a, b in zip(point, wanted)) <= within


def goes_through(result, length=596):
    assert abs(result["length"] - length) <= length / 25, result


@check("the threshold comes from the picture, and --threshold overrides it")
def _():
    for image in (winding("#bbb"), winding("#111", "#555"), winding("blue", "yellow"),
                  winding("black", (0, 0, 0, 0), mode="RGBA"),
                  winding().filter(ImageFilter.GaussianBlur(1.2))):
        goes_through(solve(image))
    assert solve(winding("#bbb"), "--threshold", 187)["start"] == [0, 0]
    goes_through(solve(winding("#bbb"), "--threshold", 188))


@check("a faint wall is not walked through in silence")
def _():
    image = winding()
    ImageDraw.Draw(image).rectangle((23, 60, 150, 62), fill="#aaa")
    advised = re.search(r"--threshold (\d+)", solve(image, status=2)["said"])[1]
    goes_through(solve(image, "--threshold", advised))


@check("no threshold is advised that opens a faint wall")
def _():
    image = winding()
    ImageDraw.Draw(image).rectangle((23, 80, 177, 82), fill="#666")
    ImageDraw.Draw(image).rectangle((0, 200, 100, 202), fill="#ddd")
    for advised in re.findall(r"--threshold (\d+)", solve(image, status=2)["said"]):
        solve(image, "--threshold", advised, status=1)


@check("the unknown grey of a robot's map is a wall, unless --threshold opens it")
def _():
    image = Image.new("L", (100, 100), 205)
    ImageDraw.Draw(image).rectangle((10, 10, 89, 89), fill=254, outline=0)
    ImageDraw.Draw(image).rectangle((40, 11, 59, 69), fill=205)
    ends = "--start", "20,20", "--goal", "20,80"
    assert solve(image, *ends)["length"] == 160
    assert solve(image, *ends, "--threshold", 100)["length"] == 60


@check("two spots are the endpoints: green before red before blue")
def _():
    for ink, paper, upper, lower, start in (
            ("black", "white", "red", "green", "green"), ("black", "white", "red", "blue", "red"),
            ("blue", "white", "red", "lime", "green"), ("white", "black", "red", "blue", "red")):
        image = winding(ink, paper, doors=False)
        ImageDraw.Draw(image).ellipse((30, 35, 40, 45), fill=upper)
        ImageDraw.Draw(image).ellipse((30, 155, 40, 165), fill=lower)
        result = solve(image, name="maze.jpg", quality=90)
        assert near(result["start"], (40, 35) if start == upper else (160, 35)), result
        assert f"the {start} spot; the goal" in result["said"]
        goes_through(result, 556)


@check("the outline finds the doors of a maze that is tilted, captioned or light on dark")
def _():
    tilted = solve(winding().rotate(3, Image.BICUBIC, True, fillcolor="white"))
    assert 596 < tilted["length"] < 650, tilted
    captioned = winding()
    ImageDraw.Draw(captioned).text((10, 195), "Find the way through this maze", fill="black")
    goes_through(solve(captioned))
    goes_through(solve(winding("white", "black")))
    goes_through(solve(winding("white", "black").crop((20, 20, 181, 181))))


@check("an endpoint outside goes in by its door, and a start alone leaves by the other")
def _():
    goes_through(solve(winding(), "--start", "10,35", "--goal", "190,35"), 616)
    goes_through(solve(winding(), "--start", "10,35"), 606)


@check("with one door the goal is the centre, and with none the endpoints are asked for")
def _():
    image = Image.new("L", (200, 200), "white")
    ImageDraw.Draw(image).arc((0, 0, 199, 199), 275, 265, "black", 3)
    ImageDraw.Draw(image).arc((40, 40, 159, 159), 100, 80, "black", 3)
    result = solve(image)
    assert near(result["start"], (0, 100)) and near(result["goal"], (100, 100)), result
    # Down 160 and across 60 to get round the inner ring, then 60 back and 60 up to the centre.
    goes_through(result, 340)
    assert "--start" in solve(winding(doors=False), status=2)["said"]


@check("a maze that is cut in two has no path, whatever its shape")
def _():
    image = winding()
    ImageDraw.Draw(image).rectangle((20, 140, 180, 142), fill="black")
    solve(image, status=1)
    solve(image.rotate(20, Image.BICUBIC, True, fillcolor="white"), status=1)


@check("grid lines across the walls are no way through them")
def _():
    image = Image.new("RGB", (120, 120), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((50, 0, 59, 119), fill="black")
    for at in range(0, 120, 10):
        pen.line((0, at, 119, at), fill=(200, 200, 200))
        pen.line((at, 0, at, 119), fill=(200, 200, 200))
    assert "thin grey lines" in solve(image, "--start", "15,15", "--goal", "15,105", status=2)["said"]


@check("a field of obstacles stays as it is")
def _():
    image = Image.new("L", (100, 100), "white")
    for box in ((10, 10, 40, 30), (60, 20, 90, 50), (20, 60, 50, 90)):
        ImageDraw.Draw(image).rectangle(box, fill="black")
    result = solve(image)
    assert (result["start"], result["goal"], result["length"]) == ([0, 0], [99, 99], 198)
    assert solve(image, "--start", "5,5", "--goal", "5,95")["length"] == 90


@check("and so does a dense one, though some of its clumps look like little mazes")
def _():
    for seed in range(20):
        lot = random.Random(seed)
        image = Image.new("L", (40, 40))
        image.putdata([255 * (lot.random() > 0.3 or i < 40 or i % 40 == 39) for i in range(1600)])
        assert "the corners" in solve(image.resize((160, 160), Image.NEAREST))["said"], seed


@check("so does a pair of walls that is open at both ends")
def _():
    image = Image.new("L", (100, 100), "white")
    for box in ((10, 10, 10, 90), (18, 10, 18, 90)):
        ImageDraw.Draw(image).rectangle(box, fill="black")
    assert solve(image, "--start", "5,5", "--goal", "5,95")["length"] == 90
    assert solve(image, "--start", "50,5", "--goal", "95,5")["length"] == 45


@check("a maze without an outer wall has the path that it has as text")
def _():
    for seed in range(30):
        rows = mazectl("generate", "--rows", "41", "--cols", "51", "--seed", str(seed)).stdout.splitlines()
        rows = [row[1:-1] for row in rows[1:-1]]
        image = Image.new("L", (49, 39))
        image.putdata([0 if cell == "#" else 255 for row in rows for cell in row])
        Path("maze.txt").write_text("\n".join("".join("01"[cell == "#"] for cell in row) for row in rows))
        wanted = int(mazectl("solve", "maze.txt", "--engine", "local", "--format", "cost").stdout)
        assert solve(image)["length"] == solve(image, "--start", "0,0", "--goal", "38,48")["length"] == wanted, seed


def generated(seed, top=1, bottom=19):
    """A maze of 10 x 10 rooms with thin walls, and a door in the given columns of its top and bottom."""
    text = mazectl("generate", "--rows", 21, "--cols", 21, "--seed", seed).stdout.splitlines()
    image = Image.new("RGB", (162, 162), "white")
    for row in range(21):
        for col in range(21):
            on_border = row in (0, 20) or col in (0, 20)
            if (on_border or text[row][col] == "#") and (row, col) not in ((0, top), (20, bottom)):
                left, upper = col // 2 * 16, row // 2 * 16
                image.paste("black", (left, upper, left + 2 + col % 2 * 16, upper + 2 + row % 2 * 16))
    return image


def padded(image, *borders):
    for width, colour in borders:
        image = ImageOps.expand(image, width, colour)
    return image


def worksheet(maze):
    image = padded(maze, ((30, 80, 30, 40), "white"), (2, "black"), (4, "white"))
    ImageDraw.Draw(image).line((4, 40, image.width - 5, 40), "black", 2)
    ImageDraw.Draw(image).text((15, 15), "Name: ________  Find the way!", fill="black")
    ImageDraw.Draw(image).ellipse((16, 160, 26, 170), "red")
    return image


def window(maze):
    image = padded(maze, (60, "white"), ((90, 30, 0, 0), "#333"))
    for n, colour in enumerate(("red", "yellow", "lime")):
        ImageDraw.Draw(image).ellipse((8 + 18 * n, 8, 20 + 18 * n, 20), colour)
        ImageDraw.Draw(image).text((8, 50 + 20 * n), f"{colour}.png", fill="white")
    return image


for name, scene in {
    "a frame": lambda maze: padded(maze, (20, "white"), (1, "black")),
    "two frames": lambda maze: padded(maze, (20, "white"), (3, "black"), (5, "white"), (2, "black"), (9, "white")),
    "a worksheet": worksheet,
    "a window": window,
    "a large desk": lambda maze: padded(maze, (20, "white"), (150, "#432")),
    "a desk at the corners": lambda maze: padded(maze, (20, "white")).rotate(3, Image.BICUBIC, fillcolor="#432"),
    "a dark panel": lambda maze: padded(ImageOps.invert(maze), (20, "black"), (40, "white")),
}.items():
    @check(f"a maze keeps its path with {name} round it")
    def _():
        for seed, doors, ending in ((1, (1, 19), "png"), (2, (9, 5), "jpg"), (3, (19, 19), "png")):
            maze = generated(seed, *doors)
            alone, within = solve(maze)["length"], solve(scene(maze), name=f"maze.{ending}")["length"]
            assert alone >= 161 and 0.95 * alone <= within <= 1.15 * alone, (seed, alone, within)


@check("no endpoints lead round the outside of a framed maze")
def _():
    alone = solve(generated(1))["length"]
    image = padded(generated(1), (20, "white"), (2, "black"), (5, "white"))
    assert abs(solve(image, "--start", "20,35", "--goal", "195,179")["length"] - alone - 14) <= 4
    assert "outside the maze" in solve(image, "--start", "20,35", "--goal", "15,60", status=2)["said"]
    assert "outside the maze" in solve(image, "--start", "1,1", "--goal", "195,179", status=2)["said"]
    closed = padded(generated(1, None, None), (20, "white"), (2, "black"))
    assert "outside the maze" in solve(closed, "--start", "10,10", "--goal", "195,179", status=2)["said"]


@check("a plain wall between two doors is part of the maze")
def _():
    image = padded(generated(1, 19, 19), (20, "white"), (1, "black"))
    ImageDraw.Draw(image).rectangle((167, 21, 180, 182), "white")
    result = solve(image)
    assert near(result["start"], (21, 174), 1) and near(result["goal"], (182, 174), 1), result


@check("two mazes on a page are refused")
def _():
    image = Image.new("RGB", (440, 220), "white")
    for left in (20, 250):
        image.paste(generated(1), (left, 20))
    assert "more than one maze" in solve(image, status=2)["said"]


def spotted(image, *spots, **style):
    for row, col, colour in spots:
        ImageDraw.Draw(image).ellipse((col - 5, row - 5, col + 5, row + 5), colour, **style)
    return image


@check("every spot is an endpoint or a reason to refuse")
def _():
    greens = [(row, col, "lime") for row, col in ((80, 35), (120, 100), (160, 35), (160, 100), (160, 160))]
    result = solve(spotted(winding(), (40, 35, "red"), *greens))
    assert (result["start"], result["goal"]) == ([40, 35], [80, 35]), result
    assert "7 coloured spots" in solve(spotted(winding(), (40, 35, "red"), (40, 90, "red"), *greens), status=2)["said"]
    assert "1 coloured spot" in solve(spotted(winding(), (120, 100, "red")), status=2)["said"]
    assert solve(spotted(winding(), (120, 100, "red")), "--start", "40,35")["goal"] == [120, 100]


@check("with one door a lone spot is the goal, and a line round it is refused")
def _():
    image = winding()
    ImageDraw.Draw(image).rectangle((20, 178, 180, 180), "black")
    result = solve(spotted(image, (160, 35, "red")))
    assert near(result["start"], TOP_DOOR) and result["goal"] == [160, 35], result
    assert "a line round it" in solve(spotted(image, (160, 35, "red"), outline="black"), status=2)["said"]


@check("--wall 0 and --closest work on a picture, and flags for symbols are refused")
def _():
    goes_through(solve(winding("white", "black"), "--wall", 0))
    assert solve(winding(), "--start", "40,35", "--goal", "60,35", "--closest", status=1)["length"] == 19
    for flags in (["--costs"], ["--cost", "0=2"], ["--wall", "#"], ["--start", "S"]):
        assert flags[0] in solve(winding(), *flags, status=2)["said"]


@check("blocks that touch and close in some floor are a field of obstacles, not a maze with doors")
def _():
    by_corners = 0
    for seed in range(100):
        rng = random.Random(seed)
        rows, cols = rng.randint(20, 120), rng.randint(20, 120)
        field = Image.new("1", (cols, rows), 1)
        for _ in range(rng.randint(3, 60)):
            height, width = rng.randint(1, rows // 4), rng.randint(1, cols // 4)
            top, left = rng.randrange(rows), rng.randrange(cols)
            field.paste(0, (left, top, left + width, top + height))
        field.putpixel((0, 0), 1)
        field.putpixel((cols - 1, rows - 1), 1)
        field.save("field.pbm")
        done = subprocess.run([MAZECTL, "solve", "field.pbm", "--engine", "local"], capture_output=True, text=True)
        by_corners += "the corners" in done.stderr
    assert by_corners >= 93, by_corners


def blocks(seed, ink, paper, doors=((1, 0), (13, 14)), rooms=7, scale=12):
    """A maze whose walls are as thick as its corridors."""
    side = 2 * rooms + 1
    text = mazectl("generate", "--rows", side, "--cols", side, "--seed", seed).stdout.splitlines()
    image = Image.new("RGB", (side, side), ink)
    for row in range(side):
        for col in range(side):
            if (row, col) in doors or (0 < row < side - 1 and 0 < col < side - 1 and text[row][col] != "#"):
                image.paste(paper, (col, row, col + 1, row + 1))
    return image.resize((side * scale, side * scale), Image.NEAREST)


@check("light walls that merge with a white margin are not taken for the floor")
def _():
    ends = "--start", "37,20", "--goal", "181,199"
    for seed in range(6):
        wanted = solve(padded(blocks(seed, "black", "white"), (20, "white")), *ends)["length"]
        for ink, paper in (("white", "black"), ("#fde725", "#440154")):
            image = padded(blocks(seed, ink, paper), (20, "white"))
            said = solve(image, status=2)["said"]
            assert "the dark may be the floor" in said and " ".join(("--wall 0", *ends)) in said, (seed, said)
            assert solve(image, "--wall", 0, *ends)["length"] == wanted


@check("spots that touch light walls do not make a corridor of them")
def _():
    def with_spots(ink, paper):
        image = padded(winding(ink, paper, doors=False), (60, paper))
        for box, colour in (((83, 83, 119, 119), "lime"), ((83, 203, 119, 237), "red")):
            ImageDraw.Draw(image).rectangle(box, fill=colour)
        return image

    wanted = solve(with_spots("black", "white"))["length"]
    assert "--wall 0" in solve(with_spots("white", "black"), status=2)["said"]
    assert solve(with_spots("white", "black"), "--wall", 0)["length"] == wanted


@check("--wall 0 is not advised to one who has given it")
def _():
    said = solve(padded(blocks(1, "white", "black"), (20, "white")), "--wall", 0, status=2)["said"]
    assert "give --start and --goal" in said and "--wall 0 if" not in said, said


@check("grid lines as dark as the walls are refused, and not taken to mean that there is no path")
def _():
    image = Image.new("RGB", (161, 101), "white")
    for row in range(5):
        for col in range(8):
            fill = {(0, 0): "lime", (4, 7): "red"}.get((row, col), "black" if col == 3 and row != 2 else "white")
            ImageDraw.Draw(image).rectangle((20 * col, 20 * row, 20 * col + 20, 20 * row + 20), fill, "black")
    for picture, name in ((image, "maze.png"), (padded(image, (20, "white")), "maze.jpg")):
        for ends in ((), ("--start", "30,50", "--goal", "90,130")):
            assert "many like cells" in solve(picture, *ends, name=name, status=2, quality=90)["said"]
    solve(image, "--threshold", 60, status=1)


@check("no endpoints are assumed while pale or grey spots hint at others")
def _():
    for upper, lower in (("#cfc", "#fcc"), ("#ffc", "#cff"), ("#bbb", "#bbb"), ("#555", "#999")):
        for name in ("maze.png", "maze.jpg"):
            image = spotted(winding(), (40, 100, upper), (160, 100, lower))
            said = solve(image, name=name, status=2, quality=90)["said"]
            assert "pale or grey spot" in said, said
            advised = re.search(r"--start (\d+),(\d+) --goal (\d+),(\d+)", said).groups()
            assert near(map(int, advised), (40, 100, 160, 100)), said
    goes_through(solve(spotted(winding(), (40, 100, "#cfc")), "--start", "20,35", "--goal", "180,35"))


@check("a gleam that fades by degrees is no pale spot")
def _():
    for seed in range(6):
        maze = padded(generated(seed), (20, "white")).convert("L").filter(ImageFilter.GaussianBlur(0.8))
        light = Image.radial_gradient("L").resize(maze.size).point(lambda shade: max(210, 255 - shade * 3 // 2))
        goes_through(solve(ImageChops.multiply(maze, light)), solve(maze)["length"])


@check("a faint second maze is a second maze")
def _():
    for ink, name in (("#bbb", "maze.png"), ("#e8e8e8", "maze.png"), ("#ccf", "maze.jpg")):
        image = Image.new("RGB", (440, 220), "white")
        image.paste(generated(1), (20, 20))
        image.paste(ImageOps.colorize(generated(2).convert("L"), ink, "white"), (250, 20))
        said = solve(image, name=name, status=2, quality=90)["said"]
        assert "more than one maze" in said, said
        lengths = [solve(image, "--crop", crop)["length"] for crop in re.findall(r"--crop ([\d,]+)", said)]
        assert len(lengths) == 2, said
        for length, seed in zip(lengths, (1, 2)):
            goes_through({"length": length}, solve(generated(seed))["length"])


def advice(image, **options):
    """The flags of each choice that a refusal offers."""
    return [line.split() for line in solve(image, status=2, **options)["said"].splitlines() if line.startswith("  --")]


def tiled(rows, line, joint=1, margin=40, side=30):
    """A square for each symbol of the rows, with lines between the squares."""
    image = Image.new("RGB", (side * len(rows[0]) + joint, side * len(rows) + joint), line)
    for row, symbols in enumerate(rows):
        for col, symbol in enumerate(symbols):
            box = side * col + joint, side * row + joint, side * (col + 1), side * (row + 1)
            image.paste({"#": "black", ".": "white", "S": "lime", "G": "red"}[symbol], box)
    return padded(image, (margin, "white"))


@check("joints between the tiles of a wall are no way through it, whatever their shade")
def _():
    walled = "#######", "#S#...#", "#.#.#.#", "#...#G#", "#######"
    for image in (tiled(walled, "white"), tiled(walled, "white", 4, 0), tiled(walled, "#ddd"),
                  tiled(("S#...", ".#.#.", "...#.", "##.#.", "...#G"), "#ddd")):
        said = solve(image, status=2)["said"]
        assert "the way slips through" in said and "--threshold" not in said, said
    assert "--threshold" not in solve(tiled(walled, "black"), status=2)["said"]
    assert solve(tiled(("#####", "#S.G#", "#####"), "white"))["length"] == 60


@check("no way leads round a grid of tiles through its margin")
def _():
    assert "its margin" in solve(tiled(("S#..G", ".#.#.", "...#.", "##.#."), "#ddd"), status=2)["said"]


@check("the corners of a page are no endpoints")
def _():
    page = padded(generated(1), (160, "white"))
    for row in (*range(20, 150, 12), *range(330, 460, 12)):
        ImageDraw.Draw(page).text((20, row), "Find the way through this maze. " * 2, fill="black")
    goes_through(solve(page, *advice(page)[0]), solve(generated(1))["length"])
    assert "blank margin" in solve(tiled((".#...", ".#.#.", "...#."), "#ddd"), status=2)["said"]


@check("noise on tinted paper is no spot, but a spot of the paper's hue is one")
def _():
    image = winding(paper="#f5e6c0")
    for point in ((100, 40), (100, 80)):
        image.putpixel(point, (248, 233, 168))
    goes_through(solve(image))
    goes_through(solve(spotted(winding(paper="#f5e6c0"), (40, 35, "yellow"), (160, 35, "red"))), 556)


@check("the centre is not the goal where a shadow hides the second door")
def _():
    for seed in range(4):
        maze = padded(generated(seed).resize((405, 405), Image.NEAREST), (40, "white")).convert("L")
        maze = maze.filter(ImageFilter.MaxFilter(5))
        light = Image.linear_gradient("L").resize(maze.size).point(lambda shade: 235 - shade // 3)
        image = ImageChops.multiply(maze.point(lambda shade: max(shade, 40)), light)
        goes_through(solve(image, *advice(image)[0]), solve(maze)["length"])


@check("there is no verdict of no path to a centre that is only assumed")
def _():
    image = winding()
    for row in (60, 178):
        ImageDraw.Draw(image).rectangle((20, row, 180, row + 2), "black")
    assert "no way leads to the centre" in solve(image, status=2)["said"]
    solve(image, *advice(image)[0], status=1)
    for kind in ("octile", "king"):
        assert "no way leads to the centre" in solve(image, "-a", "astar", "--diagonal", kind, status=2)["said"]


@check("a centre that only a king's move reaches is the goal with those moves alone")
def _():
    image = winding()
    pen = ImageDraw.Draw(image)
    pen.rectangle((20, 178, 180, 180), "black")
    pen.line((150, 62, 179, 91), "black")
    assert near(solve(image, "-a", "astar", "--diagonal", "king")["goal"], (100, 100))
    assert "no way leads to the centre" in solve(image, "-a", "astar", "--diagonal", "octile", status=2)["said"]


@check("a large title is no second maze")
def _():
    title = Image.new("L", (1000, 400), "white")
    for stroke in ((156, 340, 156, 140, 240, 300, 324, 140, 324, 340), (380, 340, 460, 140, 540, 340),
                   (404, 276, 516, 276), (570, 148, 720, 148, 570, 328, 730, 328),
                   (900, 148, 780, 148, 780, 328, 900, 328), (780, 230, 896, 230)):
        ImageDraw.Draw(title).line(stroke, "black", 26, "curve")
    image = padded(generated(1), (170, "white"))
    image.paste(title.resize((250, 100), Image.BOX))
    goes_through(solve(image), solve(generated(1))["length"])


@check("a JPEG of one pixel a cell with light walls has the doors that its PNG has")
def _():
    for seed in range(10):
        maze = blocks(seed, "white", "black", scale=1)
        result = solve(padded(maze, (3, "black")), name="maze.jpg", quality=85)
        assert (result["start"], result["goal"]) == ([4, 3], [16, 17]), (seed, result)
        assert result["length"] == solve(blocks(seed, "black", "white", scale=1))["length"]
        said = solve(padded(maze, (3, "white")), name="maze.jpg", quality=85, status=2)["said"]
        assert "the dark may be the floor" in said, (seed, said)


@check("the corners of the margin are no endpoints, however small a maze with light walls is")
def _():
    image = padded(blocks(10, "white", "black", scale=1), (3, "black"))
    for name in ("maze.png", "maze.jpg"):
        assert "blank margin" in solve(image, name=name, status=2, quality=85)["said"]


@check("the doors are not assumed where a JPEG has smeared two small spots")
def _():
    for scale, colours in ((1, ("green", "red")), (4, ("#cfc", "#fcc"))):
        image = blocks(1, "black", "white", ((1, 0), (29, 30)), 15, scale)
        for place, colour in zip((7 * scale, 23 * scale), colours):
            image.paste(colour, (place, place, place + scale, place + scale))
        assert "pale or grey spot" in solve(image, name="maze.jpg", quality=85, status=2)["said"]


def lines(seed, wall, cell, ink, paper, colours):
    """A maze of six rooms a side, with two doors. Spots fill two of its rooms."""
    cells = blocks(seed, ink, paper, ((1, 0), (11, 12)), 6, 1)
    for place, colour in zip(((1, 3), (11, 9)), colours):
        cells.paste(colour, (*place, place[0] + 1, place[1] + 1))
    index = [i for i in range(13) for _ in range(cell if i % 2 else wall)]
    image = Image.new("RGB", (len(index), len(index)))
    image.putdata([cells.getpixel((col, row)) for row in index for col in index])
    return image


@check("a JPEG with small spots has the answer of its PNG, or is refused")
def _():
    for seed, (wall, cell), (ink, paper), start, margin, quality in product(
            (1, 2), ((2, 2), (3, 3), (1, 4), (8, 8)), (("black", "white"), ("white", "black"), ("yellow", "purple")),
            ("green", "blue"), (0, 11), (50, 85)):
        wanted = solve(padded(lines(seed, wall, cell, "black", "white", ("lime", "red")), (margin, "white")))
        padded(lines(seed, wall, cell, ink, paper, (start, "red")), (margin, paper)).save("maze.jpg", quality=quality)
        done = subprocess.run([MAZECTL, "solve", "maze.jpg", "--engine=local", "--format=cost"], capture_output=True)
        case = seed, wall, cell, ink, start, margin, quality, done.stdout, wanted["length"]
        if done.returncode != 2 or (cell, ink) == (8, "black"):
            assert done.returncode == 0 and abs(int(done.stdout) - wanted["length"]) <= 2 * cell, case


@check("pale spots hint at endpoints however close together they lie")
def _():
    image = blocks(1, "black", "white", scale=2)
    for row, col in product((6, 10, 14), repeat=2):
        image.paste("#bbb", (col, row, col + 2, row + 2))
    assert "pale or grey spot" in solve(padded(image, (20, "white")), status=2)["said"]


@check("three or more pale spots hint at endpoints too, but a dot in each cell does not")
def _():
    places = (40, 100), (160, 100), (80, 60), (120, 140), (40, 60), (160, 150)
    for count, colour, name in ((3, "#bbb", "maze.png"), (4, "#cfc", "maze.jpg"), (6, "#fcc", "maze.png")):
        image = spotted(winding(), *((*place, colour) for place in places[:count]))
        assert "pale or grey spot" in solve(image, name=name, status=2, quality=90)["said"]
        goes_through(solve(image, *advice(image)[0]))
    dots = [(row, col, "#ccc") for row in range(40, 180, 40) for col in range(35, 170, 18)]
    goes_through(solve(spotted(winding(), *dots)))


def side_by_side(left, right):
    image = Image.new("RGB", (left.width + right.width + 60, left.height + 40), "white")
    image.paste(left, (20, 20))
    image.paste(right, (left.width + 40, 20))
    return image


@check("a faint second maze may have any number of doors")
def _():
    doors = (1, 0), (13, 14), (0, 7), (14, 5)
    for count in (0, 3, 4):
        for seed, name in ((2, "maze.png"), (3, "maze.jpg")):
            image = side_by_side(blocks(1, "black", "white"), blocks(seed, "#ccc", "white", doors[:count]))
            assert "more than one maze" in solve(image, name=name, status=2, quality=85)["said"]


@check("a faint second maze need have no solution")
def _():
    faint = blocks(2, "#ccc", "white")
    faint.paste("white", (60, 12, 72, 168))
    faint.paste("#ccc", (72, 0, 90, 180))
    faint.paste(ImageOps.mirror(faint.crop((0, 0, 90, 180))), (90, 0))
    assert "more than one maze" in solve(side_by_side(blocks(1, "black", "white"), faint), status=2)["said"]


@check("a faint second maze is seen through the noise of a JPEG of one pixel a cell")
def _():
    for seed in range(6):
        pair = (blocks(seed, ink, "white", ((1, 0), (35, 36)), 18, 1) for ink in ("black", "#ccc"))
        assert "more than one maze" in solve(side_by_side(*pair), name="maze.jpg", status=2, quality=75)["said"]


@check("a faint table or drawing is no second maze")
def _():
    table, face = Image.new("RGB", (161, 161), "white"), Image.new("RGB", (161, 161), "white")
    for at in range(0, 161, 32):
        ImageDraw.Draw(table).line((0, at, 160, at), "#ccc")
        ImageDraw.Draw(table).line((at, 0, at, 160), "#ccc")
    for box in ((0, 0, 160, 160), (45, 45, 65, 65), (95, 45, 115, 65), (50, 100, 110, 125)):
        ImageDraw.Draw(face).ellipse(box, outline="#ccc", width=3)
    for other in (table, face):
        for name in ("maze.png", "maze.jpg"):
            goes_through(solve(side_by_side(generated(1), other), name=name), solve(generated(1))["length"])


finish()
