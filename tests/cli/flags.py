#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""--help, the bash completion and the manual agree on the commands, their flags and the flags' choices."""
import re
import subprocess

from tap import MAZECTL, TOP, check, finish, mazectl

MANUAL = dict(re.findall(r"^##+ (.*)\n((?:(?!##).*\n)*)", (TOP / "docs/mazectl.md").read_text(), re.M))
COMMANDS = re.findall(r"^  (\w+)", mazectl("--help").stdout, re.M)
FLAG = r"(?<![\w-])--?[a-z][a-z-]*"


def completions(*words):
    script = 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _mazectl; echo "${COMPREPLY[@]}"'
    return set(subprocess.check_output(["bash", "-c", script, TOP / "user/mazectl.bash", MAZECTL, *words],
                                       text=True).split())


def table_flags(section):
    return {flag for cell in re.findall(r"^\| (.*?) \|", MANUAL[section], re.M) for flag in re.findall(FLAG, cell)}


def manual_flags(command):
    synopsis = re.search(rf"^`mazectl {command} .*`$", MANUAL[command], re.M)[0]
    return (set(re.findall(FLAG, synopsis)) | (table_flags("Search flags") if "SEARCH FLAGS" in synopsis else set())
            | (table_flags("Engine flags") if " FLAGS" in synopsis else set()))


@check("all three list the same commands")
def _():
    assert "solve" in COMMANDS
    assert set(COMMANDS) == completions("") - {"help", "--help", "--version"} == set(filter(str.islower, MANUAL))


for command in COMMANDS:
    @check(f"all three give {command} the same flags and choices")
    def _():
        lines = re.findall(r"^  ((?:-\w,|   ) --\S+) (\S*) +(.*)", mazectl(command, "--help").stdout, re.M)
        flags = {flag for names, _, _ in lines for flag in re.findall(FLAG, names)}
        assert flags == completions(command, "-"), flags ^ completions(command, "-")
        manual = manual_flags(command) - ({"--goal", "--order", "--stack-limit"} if command == "distance" else set())
        assert flags == manual | {"-h", "--help", "-q", "--quiet"}, flags ^ manual
        for names, argument, text in lines:
            if argument == "NAME":
                flag, choices = names.split()[-1], set(re.split(", | or ", text.replace(" (default)", "")))
                assert choices == completions(command, flag, "") == completions(command, flag, "="), flag
                assert all(f"`{choice}`" in "".join(MANUAL.values()) for choice in choices), flag


@check("ioctl completes one call, and then leaves file names to bash")
def _():
    assert completions("ioctl", "--fd", "3", "r") == {"resume", "result", "read", "raw"}
    assert completions("ioctl", "load", "") == completions("solve", "") == set()


finish()
