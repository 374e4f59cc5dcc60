#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Floods a grid from two starts, and maps each cell's distance from the nearer one.

solve.py describes the structs of maze.h with ctypes. This client packs their bytes with struct instead.
"""
import fcntl
import mmap
import struct
import sys
from array import array
from typing import BinaryIO

LOAD, RESUME, FLOOD = 1, 3, 5
MAZE_BFS = 3
MAZE_NO_PATH, MAZE_PAUSED = 2, 4
STATUS_NAMES = {1: "found", 2: "no path", 3: "stack full", 4: "paused", 5: "running"}
MAZE_UNREACHED = 0xFFFFFFFF
ROWS, COLS = 3, 5


def request(device: BinaryIO, number: int, fields: bytes) -> int:
    """Makes a request whose struct is these fields and then a maze_result. Returns the status."""
    argument = bytearray(fields + bytes(40))
    # _IOWR(0xE7, number, the struct): direction, size, magic, number.
    fcntl.ioctl(device, 3 << 30 | len(argument) << 16 | 0xE7 << 8 | number, argument)
    return int.from_bytes(argument[-40:-36], sys.byteorder)


def search(device: BinaryIO, number: int, fields: bytes) -> int:
    """Runs a whole search, for a request that has a maze_query after its own fields. Returns the status."""
    # Each x is a zero byte. The query's endpoints are 0,0, as a flood demands. The load's search is
    # then over at once, but that cell must be open.
    status = request(device, number, fields + struct.pack("=16xI20x", MAZE_BFS))
    # Any signal pauses a search, even Ctrl-Z, so resume it until it has ended. The 0 is max_steps.
    while status == MAZE_PAUSED:
        status = request(device, RESUME, struct.pack("=Q", 0))
    return status


def address(items: "array[int]") -> int:
    return items.buffer_info()[0]


walls = array("B", [0, 0, 0, 1, 0,
                    0, 1, 0, 1, 0,
                    0, 1, 0, 0, 0])
starts = array("I", [0, 0,
                     0, 4])

with open("/dev/maze", "rb", buffering=0) as maze:
    # cells, rows, cols, flags, reserved
    search(maze, LOAD, struct.pack("=QIIII", address(walls), ROWS, COLS, 0, 0))
    # starts, goals, start_count, goal_count. With no goals, the flood covers all that it can reach.
    status = search(maze, FLOOD, struct.pack("=QQII", address(starts), 0, len(starts) // 2, 0))
    # Such a flood ends as "no path". Any other status leaves the map unfinished.
    if status != MAZE_NO_PATH:
        print("the flood is unfinished:", STATUS_NAMES[status], file=sys.stderr)
        sys.exit(3)
    with mmap.mmap(maze.fileno(), 4 * ROWS * COLS, prot=mmap.PROT_READ) as distances:
        for row in struct.iter_unpack(f"={COLS}I", distances):
            print(*("#" if distance == MAZE_UNREACHED else distance for distance in row))
