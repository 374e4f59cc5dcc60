# SPDX-License-Identifier: GPL-2.0 OR MIT
"""usage: landlock.py READABLE... -- WRITABLE... -- COMMAND...

Runs a command that can open only the files below these paths. Unlike namespaces, Landlock needs no privilege, so it
works in most containers. landlock(7) describes the three system calls, which have the same numbers on every processor.
"""
import ctypes
import os
import struct
import sys

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
RULE_PATH_BENEATH, SET_NO_NEW_PRIVS = 1, 38
# The rights of Landlock's first version: all of them, those that only read, and those that a plain file can have.
EVERYTHING, READING, OF_A_FILE = (1 << 13) - 1, 0b1101, 0b0111
LIBC = ctypes.CDLL(None, use_errno=True)


def checked(result: int) -> int:
    if result < 0:
        sys.exit(f"landlock: {os.strerror(ctypes.get_errno())}")
    return result


def confine(readable: list[str], writable: list[str]) -> None:
    ruleset = checked(LIBC.syscall(CREATE_RULESET, struct.pack("=Q", EVERYTHING), ctypes.c_size_t(8), 0))
    for paths, rights in ((readable, READING), (writable, EVERYTHING)):
        for path in filter(os.path.exists, paths):
            rule = struct.pack("=Qi", rights if os.path.isdir(path) else rights & OF_A_FILE, os.open(path, os.O_PATH))
            checked(LIBC.syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, rule, 0))
    checked(LIBC.prctl(SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0))))
    checked(LIBC.syscall(RESTRICT_SELF, ruleset, 0))


if __name__ == "__main__":
    first = sys.argv.index("--")
    second = sys.argv.index("--", first + 1)
    confine(sys.argv[1:first], sys.argv[first + 1:second])
    os.execvp(sys.argv[second + 1], sys.argv[second + 1:])
