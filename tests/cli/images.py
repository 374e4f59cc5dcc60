#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The files that pictures come in: each kind gives the maze of a plain PNG, and a damaged one is refused."""
import io
import json
import struct
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from tap import check, finish, mazectl


def maze(paper="white", mode="RGB"):
    """No turn or mirror leaves it as it is, and its width is no multiple of 4."""
    image = Image.new(mode, (203, 220), paper)
    pen = ImageDraw.Draw(image)
    pen.rectangle((20, 20, 180, 180), outline="black", width=3)
    for wall in ((20, 60, 150, 62), (50, 100, 180, 102), (20, 140, 150, 142)):
        pen.rectangle(wall, fill="black")
    for row in (20, 178):
        pen.rectangle((27, row, 43, row + 2), fill=paper)
    return image


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def answer(content):
    Path("maze").write_bytes(content)
    result = json.loads(mazectl("solve", "maze", "--engine", "local", "--format", "json").stdout)
    return [result[key] for key in ("rows", "cols", "start", "goal", "length")]


def refused(content, cause, status=2):
    Path("maze").write_bytes(content)
    said = mazectl("solve", "maze", "--engine", "local", status=status).stderr
    assert cause in said, said


def masked_bmp(size=124, gap=0):
    """32 bits a pixel with masks, the top row first, and paper that is transparent black if the header can say so."""
    pixels = (maze((0, 0, 0, 0), "RGBA") if size >= 56 else maze(mode="RGBA")).tobytes("raw", "BGRA")
    header = struct.pack("<IiiHHI20x4I68x", size, 203, -220, 1, 32, 3, 0xff0000, 0xff00, 0xff, 0xff000000)
    before = header[:max(size, 52)] + bytes(gap)
    return b"BM" + struct.pack("<I4xI", 14 + len(before) + len(pixels), 14 + len(before)) + before + pixels


def pgm(kind, white, encode):
    return b"%s\n# a comment\n203 220\n%d\n" % (kind, white) + b"".join(
        encode(white * (value > 0)) for value in maze(mode="L").tobytes())


def samsung_jpeg():
    """The scan's header ends with 0 where 63 belongs."""
    content = bytearray(saved(maze(), "JPEG", quality=95))
    content[content.index(b"\xff\xda") + 12] = 0
    return bytes(content)


def files():
    for mode in ("1", "L", "P", "RGB"):
        yield "PNG", saved(maze().convert(mode), "PNG")
        yield "BMP", saved(maze().convert(mode), "BMP")
    for mode in ("RGBA", "LA"):
        yield "PNG", saved(maze((0, 0, 0, 0), "RGBA").convert(mode), "PNG")
    yield "PNG", saved(maze().quantize(2), "PNG", bits=1)
    yield "PNG", saved(Image.frombytes("I;16", (203, 220), bytes(byte for grey in maze(mode="L").tobytes()
                                                                 for byte in (grey, grey))), "PNG")
    yield "BMP", saved(maze(mode="RGBA"), "BMP")
    unused_alpha = maze(mode="RGBA")
    unused_alpha.putalpha(maze(mode="L"))
    yield "BMP", saved(unused_alpha, "BMP")
    content = saved(maze(mode="L"), "BMP")
    yield "BMP", content[:10] + struct.pack("<I", 1082) + content[14:1078] + bytes(4) + content[1078:]
    for size in (40, 52, 56, 108, 124):
        yield "BMP", masked_bmp(size)
        yield "BMP", masked_bmp(size, gap=12)
    for mode in ("L", "RGB", "CMYK"):
        yield "JPEG", saved(maze().convert(mode), "JPEG", quality=95)
    yield "JPEG", saved(maze(), "JPEG", quality=95, progressive=True)
    yield "JPEG", samsung_jpeg()
    yield "JPEG", saved(maze(), "JPEG", quality=95).replace(b"\xff\xdb", b"\0\0\0\xff\xdb", 1)
    for name, mode in (("PBM", "1"), ("PGM", "L"), ("PPM", "RGB")):
        yield name, saved(maze().convert(mode), "PPM")
    yield "PGM", pgm(b"P5", 65535, struct.Struct(">H").pack)
    yield "PGM", pgm(b"P5", 1023, struct.Struct(">H").pack)
    yield "PGM", pgm(b"P2", 15, lambda value: b"%d\n" % value)


@check("every kind of file gives the same maze")
def _():
    for number, (name, content) in enumerate(files()):
        assert answer(content) == [220, 203, [20, 35], [180, 35], 596], (number, name, answer(content))


@check("every kind of file is refused if it is cut off")
def _():
    for name, content in files():
        for kept in (len(content) * 3 // 4, len(content) - 5):
            refused(content[:kept], name)
            refused(content[:kept], "cut off")


@check("a JPEG that has lost pixels is refused, even after a harmless warning")
def _():
    content = samsung_jpeg()
    refused(content[:len(content) * 3 // 4] + b"\xff\xd9", "cannot read this JPEG")


@check("a picture is turned upright as its EXIF data says")
def _():
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[0x112] = orientation
        for kind, mode in (("JPEG", "RGB"), ("PNG", "L"), ("PNG", "1")):
            content = saved(maze().convert(mode), kind, exif=exif, quality=95)
            upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGB")
            assert answer(content) == answer(saved(upright, "BMP")), (orientation, kind, mode)


@check("a declared size is checked first")
def _():
    jpeg = saved(maze(), "JPEG").replace(struct.pack(">HH", 220, 203), struct.pack(">HH", 60000, 60000))
    for content in (jpeg, b"BM" + struct.pack("<12xIiiHH24x", 40, 60000, -60000, 1, 24), b"P6 60000 60000 255\n"):
        refused(content, "60000 x 60000", 3)


@check("a PGM whose values do not fit its header is refused")
def _():
    refused(b"P2 2 1 15 0 16\n", "from 0 to 15")
    refused(b"P2 2 1 15 0 1 1\n", "more pixels")
    refused(b"P2 2 1 0 0 0\n", "value for white")


@check("a BMP whose palette lacks a colour is refused")
def _():
    header = struct.pack("<I4xIIiiHH24x", 62, 58, 40, 2, 1, 1, 8)
    refused(b"BM" + header + bytes(4) + bytes([0, 1, 0, 0]), "palette lacks a colour")


@check("a valid BMP that the library cannot read is not called damaged")
def _():
    for size, depth, compression, cause in (12, 8, 0, "too old"), (40, 64, 0, "32 bits"), (40, 32, 6, "masks"):
        refused(b"BM" + struct.pack("<8xIIiiHHI60x", 70, size, 1, 1, 1, depth, compression), cause)


@check("HEIC, AVIF and SVG are refused by name")
def _():
    refused(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC")
    refused(b"\0\0\0\x1cftypavif\0\0\0\0avifmif1miaf", "AVIF")
    refused(b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>', "SVG")


finish()
