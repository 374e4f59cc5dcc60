# SPDX-License-Identifier: GPL-2.0 OR MIT
"""One maze in every format that mazectl reads, and the other files that growth.py needs."""
import io
import subprocess

import numpy as np
from PIL import Image

import grids


def text(cells, symbols, before="", between="", after="\n"):
    """@cells index @symbols."""
    return "".join(before + between.join(line) + after for line in np.array(list(symbols))[cells].tolist()).encode()


def picture(costs, kind, mode="L"):
    out = io.BytesIO()
    Image.fromarray(costs * 255).convert(mode).save(out, kind, quality=95)
    return out.getvalue()


def wall_drawing(costs):
    rows, cols = np.indices(costs.shape)
    return text(np.where(costs, 0, 1 + rows % 2 * 2 + cols % 2), " +-|#")


def rooms(costs):
    """For each room, its walls as bits: 1 north, 2 east, 4 south and 8 west."""
    walls = 1 - costs
    return walls[:-2:2, 1::2] + 2 * walls[1::2, 2::2] + 4 * walls[2::2, 1::2] + 8 * walls[1::2, :-2:2]


def json_cells(costs):
    cells = ['{"n":%d,"e":%d,"s":%d,"w":%d}' % (n & 1, n >> 1 & 1, n >> 2 & 1, n >> 3) for n in range(16)]
    return b'{"cells": [' + text(rooms(costs), cells, "[", ",", "],")[:-1] + b"]}"


def pyamaze(costs):
    doors = ["%d,%d,%d,%d" % (~n >> 1 & 1, ~n >> 3 & 1, ~n & 1, ~n >> 2 & 1) for n in range(16)]
    return ("  cell  ,E,W,N,S\n" + "".join(f'"({row}, {col})",{doors[room]}\n'
                                           for row, line in enumerate(rooms(costs).tolist(), 1)
                                           for col, room in enumerate(line, 1))).encode()


def photo_like(costs):
    """Corridors that are eight pixels wide, in a picture of about the same size."""
    small = grids.maze(len(costs) // 8 | 1)
    small[0, 0] = small[-1, -1] = 0
    return np.pad(np.kron(small, np.ones((8, 8), np.uint8)), 8, constant_values=1)


def many_marks(costs):
    """An S or a G in one room of every hundred, the starts in the top third and the goals in the bottom one."""
    cells = costs.copy()
    cells[1:len(costs) // 3:20, 1::20] = 2
    cells[-2:len(costs) // 3 * 2:-20, 1::20] = 3
    return cells


def many_exits(costs):
    cells = costs.copy()
    cells[-1, 1::20] = 1
    cells[0] = 0
    cells[1, 1] = 2
    return cells


def sealed_goals(costs):
    cells = many_marks(costs)
    cells[len(costs) // 2] = 0
    return cells


def answer(costs, form):
    return subprocess.run([grids.MAZECTL, "solve", "-q", "--engine=local", f"--format={form}"],
                          input=text(costs, "#."), capture_output=True, check=True).stdout


def detour(costs):
    """The right moves, and then one back and forth again."""
    moves = answer(costs, "moves").strip()
    return moves + moves[-1:].translate(bytes.maketrans(b"URDL", b"DLUR")) + moves[-1:]


# Each makes a file from a maze with a closed border but for two gaps.
FORMATS = {
    "drawing": lambda costs: text(costs, "#."),
    "spaces": lambda costs: text(costs, "# "),
    "blocks": lambda costs: text(costs, "█ "),
    "digits": lambda costs: text(costs, "10"),
    "csv": lambda costs: text(costs, "10", between=","),
    "quoted-csv": lambda costs: text(costs, ['"1"', '"0"'], between=";", after="\r\n"),
    "titled": lambda costs: b"Week three\n\n%d %d\n" % costs.shape + text(costs, "10", between=" "),
    "c-array": lambda costs: b"int maze[][%d] = {\n" % len(costs) + text(costs, "10", "{", ",", "},\n") + b"};",
    "json-digits": lambda costs: b'{"grid": [' + text(costs, "10", "[", ",", "],")[:-1] + b"]}",
    "json-strings": lambda costs: b'{"grid": [' + text(costs, "#.", '"', "", '",')[:-1] + b"]}",
    "json-booleans": lambda costs: b'{"grid": [' + text(costs, ["true", "false"], "[", ",", "],")[:-1] + b"]}",
    "json-cells": json_cells,
    "wall-drawing": wall_drawing,
    "hexadecimal": lambda costs: text(rooms(costs), "0123456789ABCDEF"),
    "pyamaze": pyamaze,
    "moving-ai": lambda costs: b"type octile\nheight %d\nwidth %d\nmap\n" % costs.shape + text(costs, "@."),
    "pbm": grids.to_pbm,
    "pgm": lambda costs: picture(costs, "PPM"),
    "ppm": lambda costs: picture(costs, "PPM", "RGB"),
    "png": lambda costs: picture(costs, "PNG"),
    "bmp": lambda costs: picture(costs, "BMP"),
    "wide-png": lambda costs: picture(photo_like(costs), "PNG", "RGB"),
    "wide-jpeg": lambda costs: picture(photo_like(costs), "JPEG", "RGB"),
}
OTHERS = {
    "marks": lambda costs: text(many_marks(costs), "#.SG"),
    "exits": lambda costs: text(many_exits(costs), "#.S"),
    "sealed": lambda costs: text(sealed_goals(costs), "#.SG"),
    "field": lambda costs: text(np.maximum(many_marks(costs), 1), "#.SG"),
    "terrain": lambda costs: text(grids.terrain(len(costs)), "0123456789"),
    "moves": lambda costs: answer(costs, "moves"),
    "path": lambda costs: answer(costs, "path"),
    "solved": lambda costs: answer(costs, "matrix"),
    "detour": detour,
    "queries": lambda costs: b"".join(b"%d,1 %d,3\n" % (row, row) for row in range(1, len(costs), 200)),
}
