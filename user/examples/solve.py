#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The smallest client in Python: the structs of maze.h in ctypes, and fcntl.ioctl."""
import ctypes
import fcntl
import struct
import sys
from ctypes import Structure, c_char, c_uint32, c_uint64


class Point(Structure):
    _fields_ = [("row", c_uint32), ("col", c_uint32)]


class Query(Structure):
    _fields_ = [("start", Point), ("goal", Point), ("algorithm", c_uint32), ("order", c_char * 4),
                ("stack_limit", c_uint32), ("flags", c_uint32), ("max_steps", c_uint64)]


class Result(Structure):
    _fields_ = [("status", c_uint32), ("path_cells", c_uint32), ("depth", c_uint32), ("peak_depth", c_uint32),
                ("cell", Point), ("steps", c_uint64), ("solve_ns", c_uint64)]


class Load(Structure):
    _fields_ = [("cells", c_uint64), ("rows", c_uint32), ("cols", c_uint32), ("flags", c_uint32),
                ("reserved", c_uint32), ("query", Query), ("result", Result)]


class Resume(Structure):
    _fields_ = [("max_steps", c_uint64), ("result", Result)]


# _IOWR(0xE7, 1, struct maze_load): direction, size, magic, number.
MAZE_IOC_LOAD = 3 << 30 | ctypes.sizeof(Load) << 16 | 0xE7 << 8 | 1
MAZE_IOC_RESUME = 3 << 30 | ctypes.sizeof(Resume) << 16 | 0xE7 << 8 | 3
MAZE_FOUND, MAZE_NO_PATH, MAZE_PAUSED = 1, 2, 4
STATUS_NAMES = {1: "found", 2: "no path", 3: "stack full", 4: "paused", 5: "running"}

walls = (ctypes.c_uint8 * 12)(0, 0, 1, 0,
                              1, 0, 1, 0,
                              1, 0, 0, 0)
load = Load(cells=ctypes.addressof(walls), rows=3, cols=4, query=Query(start=Point(0, 0), goal=Point(0, 3)))

with open("/dev/maze", "rb", buffering=0) as device:
    fcntl.ioctl(device, MAZE_IOC_LOAD, load)
    # Any signal pauses a search, even Ctrl-Z, so resume it until it has ended.
    resume = Resume(result=load.result)
    while resume.result.status == MAZE_PAUSED:
        fcntl.ioctl(device, MAZE_IOC_RESUME, resume)
    # The calls succeed however the search ends. Only the first two statuses are answers.
    if resume.result.status != MAZE_FOUND:
        print(STATUS_NAMES[resume.result.status], file=sys.stderr)
        sys.exit(1 if resume.result.status == MAZE_NO_PATH else 3)
    for row, col in struct.iter_unpack("=II", device.readall()):
        print(f"{row},{col}")
