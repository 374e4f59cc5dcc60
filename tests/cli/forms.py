# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Every form in which a grid can be written. Each takes rows of 0s and 1s, 1 a wall, and gives text or bytes."""
import json
import struct
import zlib


def rows(grid, between=" ", symbols="01", before="", after=""):
    return "".join(before + between.join(symbols[cell] for cell in row) + after + "\n" for row in grid)


def size(grid):
    return f"{len(grid)} {len(grid[0])}\n"


def labelled(grid, between, corner, first=0, names=str, symbols="01"):
    header = corner + between.join(names(col + first) for col in range(len(grid[0]))) + "\n"
    return header + "".join(f"{number + first}{between}{line}\n"
                            for number, line in enumerate(rows(grid, between, symbols).splitlines()))


def ruled(grid, symbols):
    rule = "+---" * len(grid[0]) + "+\n"
    return rule + rows(grid, " | ", symbols, "| ", " |").replace("\n", "\n" + rule)


def letters(number):
    return (letters((number - 1) // 26) if number > 26 else "") + chr(ord("A") + (number - 1) % 26)


def packed_bits(values, depth):
    bits = "".join(format(value, f"0{depth}b") for value in values)
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png(grid, colour_type, depth, pixels, extra=b"", interlaced=False):
    passes = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2), (1, 0, 2, 1)]
    data = b"".join(b"\0" + packed_bits([sample for cell in row[left::across] for sample in pixels[cell]], depth)
                    for top, left, down, across in (passes if interlaced else [(0, 0, 1, 1)])
                    for row in grid[top::down] if row[left::across])
    header = struct.pack(">IIBBBBB", len(grid[0]), len(grid), depth, colour_type, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra + chunk(b"IDAT", zlib.compress(data))
            + chunk(b"IEND", b""))


def wall_drawing(grid, post, width, dash="-", bar="|"):
    """Needs walls at all even rows and columns, and open cells at all odd ones."""
    def piece(row, col):
        if col % 2:
            return (dash if grid[row][col] else " ") * width
        return post if row % 2 == 0 else bar if grid[row][col] else " "

    return "".join("".join(piece(row, col) for col in range(len(grid[0]))).rstrip() + "\n" for row in range(len(grid)))


def underscores(grid, width, post):
    """Needs the same."""
    def piece(row, col):
        if col % 2:
            return ("_" if grid[row][col] else " ") * width
        return "|" if row and grid[row - 1][col] else post

    return "".join("".join(piece(row, col) for col in range(len(grid[0]))).rstrip() + "\n"
                   for row in range(0, len(grid), 2))


TEXT = {
    "spaces": rows,
    "packed": lambda g: rows(g, ""),
    "tabs": lambda g: rows(g, "\t", after="\t"),
    "aligned": lambda g: rows(g, "   ", before="  "),
    "commas": lambda g: rows(g, ","),
    "commas and spaces": lambda g: rows(g, ", ", after=","),
    "semicolons": lambda g: rows(g, ";") + ";" * len(g[0]) + "\n",
    "bars": lambda g: rows(g, " | ", before="| ", after=" |"),
    "wide commas": lambda g: rows(g, "\uff0c"),
    "hard spaces": lambda g: rows(g, "\u00a0"),
    "quoted": lambda g: rows(g, ",", ['"0"', '"1"']),
    "floats": lambda g: rows(g, ",", ["0.0", "1.0"]),
    "decimal commas": lambda g: rows(g, ";", ["0,0", "1,0"]),
    "exponents": lambda g: rows(g, " ", [f"{0:.18e}", f"{1:.18e}"]),
    "truth values": lambda g: rows(g, ",", ["FALSE", "TRUE"]),
    "size line": lambda g: size(g) + rows(g),
    "swapped size line": lambda g: f"{len(g[0])}x{len(g)}\n" + rows(g, ""),
    "size on two lines": lambda g: size(g).replace(" ", "\n") + rows(g),
    "comments": lambda g: "# 1\n" + rows(g, after="  // a row").replace("\n", "\n# the rest\n", 1),
    "remarks": lambda g: rows(g, after="  # a row"),
    "pandas": lambda g: labelled(g, ",", ","),
    "printed frame": lambda g: labelled(g, "  ", "   "),
    "spreadsheet labels": lambda g: labelled(g, "\t", "\t", 1, letters),
    "R table": lambda g: labelled(g, ",", '"",', 1, lambda n: f'"V{n}"'),
    "header only": lambda g: ",".join(map(str, range(len(g[0])))) + "\n" + rows(g, ","),
    "index only": lambda g: labelled(g, ",", "").partition("\n")[2],
    "labels in the second column": lambda g: "".join("," + line for line in labelled(g, ",", ",").splitlines(True)),
    "Markdown": lambda g: "".join(f"| {line} |\n" for line in labelled(g, " | ", " | ").splitlines()),
    "R matrix": lambda g: "    " + "".join(f" [,{col + 1}]" for col in range(len(g[0]))) + "\n" + "".join(
        f"[{number + 1},]    {line}" for number, line in enumerate(rows(g, "    ").splitlines(True))),
    "LaTeX": lambda g: "\\begin{bmatrix}\n" + rows(g, " & ", after=" \\\\") + "\\end{bmatrix}\n",
    "cells in brackets": lambda g: rows(g, "", ["[0]", "[1]"]),
    "second column": lambda g: rows(g, ",", before=","),
    "C": lambda g: f"#define N 3\nint maze[{len(g)}][N] = {{ /* 1 */\n{rows(g, ', ', before='{', after='}, // 0')}}};",
    "Java": lambda g: f"int[][] m = new int[][] {{\n{rows(g, ',', before='new int[]{', after='},')}}};\n",
    "Python": lambda g: f"maze = [\n{rows(g, ', ', before='  [', after='],  # (top)')}]\nprint(len(maze))\n",
    "tuples": lambda g: repr(tuple(map(tuple, g))),
    "numpy": lambda g: f"array({g}, dtype=int8)",
    "numpy print": lambda g: "[" + rows(g, " ", ["0.", "1."], " [", "]").strip().replace("1. 0.", "1.\n  0.", 1) + "]",
    "Rust": lambda g: f"let maze = vec![{rows(g, ', ', before='vec![', after='],')}];",
    "MATLAB": lambda g: f"M = [{rows(g).strip().replace(chr(10), '; ')}];",
    "lists on lines": lambda g: rows(g, ", ", before="[", after="]"),
    "row by row": lambda g: "".join(f"maze[{number}] = {row}\n" for number, row in enumerate(g)),
    "appended rows": lambda g: rows(g, "", ".#", 'maze.push_back("', '");'),
    "YAML": lambda g: "grid:\n" + rows(g, ", ", before="  - [", after="]"),
    "dictionary": lambda g: repr(dict(enumerate(g))),
    "R": lambda g: f"m <- rbind({rows(g, ',', before='c(', after='),')})",
    "Lua": lambda g: f"m = {{{rows(g, ',', before='{', after='}, -- row')}}}",
    "MATLAB with remarks": lambda g: "M = [\n" + rows(g, after="; % row").replace("% row", "...", 1) + "];",
    "Python's prompt": lambda g: ">>> m = [\n" + rows(g, ", ", before="...   [", after="],") + "... ]\n",
    "program": lambda g: "#" * 79 + f"\nseen = {[[0] * len(g[0])] * len(g)}\nmaze = {g}\nprint('{'-' * 400}')\n"
                                    f"print('{'No way out. ' * 40}')\n",
    "characters": lambda g: f"char m[][9] = {{{rows(g, ',', [repr(' '), repr('#')], '{', '},')}}};",
    "strings": lambda g: "maze = [\n" + rows(g, "", " #", '    "', '",') + "]",
    "long string": lambda g: 'maze = """\n' + rows(g, "", ".#") + '"""\n',
    "long string from the quotes": lambda g: "maze = r'''" + rows(g, "", " #").strip("\n") + "'''.split()\n",
    "long string in a program": lambda g: 'import os\nMAZE = """\n' + rows(g, "", " #") + '"""\ni = 0\ni += 1\n',
    "template": lambda g: "const maze = `\n" + rows(g, "", ".#") + "`;\n",
    "joined strings": lambda g: "String maze = " + rows(g, "", " #", '"', '\\n" +').rstrip(" +\n") + ";\n",
    "YAML strings": lambda g: "grid:\n" + rows(g, "", ".#", '  - "', '"'),
    "ruled table": lambda g: ruled(g, "01"),
    "ruled symbols": lambda g: ruled(g, ".#"),
    "numbered drawing": lambda g: labelled(g, " ", "  ", symbols=".#"),
    "drawing": lambda g: rows(g, "", ".#"),
    "trimmed drawing": lambda g: "".join(line.rstrip() + "\n" for line in rows(g, "", " █").splitlines()),
    "indented drawing": lambda g: rows(g, "", " #", before="    "),
    "spaced drawing": lambda g: rows(g, " ", "-#", after=" "),
    "spaced blanks": lambda g: rows(g, " ", " X"),
    "sized drawing": lambda g: size(g) + rows(g, "", " *"),
    "symbol table": lambda g: rows(g, ",", "OX"),
    "empty cells": lambda g: rows(g, ";", ["", "#"]),
    "Moving AI": lambda g: f"type octile\nheight {len(g)}\nwidth {len(g[0])}\nmap\n" + rows(g, "", "GT"),
}

# How people and their editors change any of those.
HABITS = {
    "clean": lambda text: text,
    "Notepad": lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip("\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "title": lambda text: "Maze 3 (easy), by size\n\n" + text,
    "title with brackets": lambda text: "Maze (1) of size (9, 9)\n" + text,
    "short title": lambda text: "Q1\n" + text,
    "underlined title": lambda text: "\u8ff7\u5bab 1\n=====\n" + text,
    "footer": lambda text: text + "\n\nGood luck!\n",
    "colours": lambda text: f"\x1b[2J\x1b[H\x1b[1;38;5;42m{text[0]}\x1b(B\x1b[m{text[1:]}\x1b[0m",
    "empty rows": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "one empty row": lambda text: text[:len(text) // 2] + text[len(text) // 2:].replace("\n", "\n\n", 1),
}

EXACT = {
    "JSON": json.dumps,
    "indented JSON": lambda g: "\ufeff" + json.dumps(g, indent=2),
    "JSON object": lambda g: json.dumps({"name": "grid", "Grid": [[bool(cell) for cell in row] for row in g]}),
    "JSON strings": lambda g: json.dumps({"maze": rows(g, "", " █").splitlines()}),
    "plain PBM": lambda g: f"P1\n# made here\n{len(g[0])} {len(g)}\n{rows(g, '')}",
    "raw PBM": lambda g: b"P4 %d %d\n" % (len(g[0]), len(g)) + b"".join(packed_bits(row, 1) for row in g),
    "1-bit PNG": lambda g: png(g, 0, 1, [[1], [0]]),
    "16-bit PNG": lambda g: png(g, 0, 16, [[40000], [30000]]),
    "palette PNG": lambda g: png(g, 3, 2, [[2], [1]], chunk(b"PLTE", bytes([9, 9, 9, 0, 0, 200, 255, 255, 0]))),
    "keyed PNG": lambda g: png(g, 0, 4, [[0], [1]], chunk(b"tRNS", b"\0\0")),
    "transparent PNG": lambda g: png(g, 6, 8, [[0, 0, 0, 20], [0, 0, 0, 255]]),
    "grey and alpha PNG": lambda g: png(g, 4, 16, [[0, 0], [0, 65535]]),
    "interlaced PNG": lambda g: png(g, 2, 8, [[250, 240, 200], [90, 20, 20]], interlaced=True),
}

WALL_DRAWINGS = {
    "+---+": lambda g: wall_drawing(g, "+", 3),
    "o---o": lambda g: wall_drawing(g, "o", 3),
    "+-+": lambda g: wall_drawing(g, "+", 1),
    "|_ _|": lambda g: underscores(g, 1, " "),
    "|_____|": lambda g: underscores(g, 2, "_"),
    "box drawing": lambda g: wall_drawing(g, "┼", 2, "─", "│"),
}
