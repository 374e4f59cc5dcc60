#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""No flag is ignored: each one that a command's --help lists changes what the command does, or is refused by name."""
import re
import subprocess
from pathlib import Path

from tap import MAZECTL, check, finish, mazectl

FILES = {
    "maze": "The garden\n#######\n#S..~.#\n#.#5#.#\n#....G#\n#######\n",
    "answer": "RRRRDD\n",
    "queries": "1,1 1,3\n",
}
READ = ["maze", "--wall", "#", "--engine", "local"]
USUAL = {
    "solve": READ, "distance": READ, "watch": READ, "compare": READ, "draw": [*READ, "-o", "out.svg"],
    "verify": [*READ, "--path", "answer"], "ioctl": ["load", *READ],
    "generate": ["--seed", "1"], "info": ["--engine", "local"], "doctor": [],
}
# A value for each flag that has one, unlike the default.
VALUES = {
    "--algorithm": "push-all", "--start": "3,1", "--goal": "1,3", "--wall": "~#", "--open": ".", "--diagonal": "king",
    "--cost": "~=9", "--order": "DLUR", "--stack-limit": "2", "--max-steps": "1", "--threshold": "9",
    "--engine": "device", "--device": "/dev/null", "--queries": "queries", "--output": "other.png", "--format": "json",
    "--kind": "prim", "--rows": "5", "--cols": "5", "--seed": "2", "--braid": "1", "--moves": "DD", "--path": "queries",
    "--fd": "9", "--root": ".", "--lines": "2-4", "--crop": "0,0,1,1",
}
# What a flag needs beside it in order to have anything to do.
SEARCHED = ["--shortest", "-a", "bfs"]
COMPANY = {
    "--closest": ["--goal", "0,0"], "--one-based": ["--start", "2,2"], "--max-steps": ["-a", "bfs"],
    "verify --max-steps": SEARCHED, "verify --engine": SEARCHED, "verify --device": SEARCHED,
    "verify --order": ["--exact"], "verify --exact": ["-a", "push-all"],
}


def outcome(*words):
    for name, text in FILES.items():
        Path(name).write_text(text)
    done = subprocess.run([MAZECTL, *words], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode <= 4, done.stderr
    written = {path.name: path.read_bytes() for path in Path().glob("o*")}
    for name in written:
        Path(name).unlink()
    # Times and addresses differ from run to run.
    text = re.sub(r"\d+\.\d{3}$|.*(solve_ns| cells ).*|.*( +[0-9a-f]{2}){8}.*", "", done.stdout, flags=re.M)
    return (done.returncode, text, written), done.stderr


for command in re.findall(r"^  (\w+)", mazectl("help").stdout, re.M):
    @check(f"each flag of {command} has an effect or is refused")
    def _():
        flags = re.findall(r"^  (?:-\w,|   ) (--\S+) (\S*)", mazectl("help", command).stdout, re.M)
        assert len(flags) > 2
        for flag, argument in flags:
            if flag in ("--help", "--quiet"):
                continue
            usual = [command, *USUAL[command], *COMPANY.get(f"{command} {flag}", COMPANY.get(flag, []))]
            before = outcome(*usual)[0]
            assert before == outcome(*usual)[0], (flag, before)
            after, message = outcome(*usual, flag, *[VALUES[flag]] if argument else [])
            assert after != before, (flag, before, message)
            assert after[0] != 2 or re.search(r"--|takes|-a|cannot flood|answer", message), (flag, message)


@check("a flag that the search, the format or the call would ignore is refused by name")
def _():
    for words, name in [("solve -a astar --order DLUR", "--order"), ("solve --diagonal king --order DLUR", "--order"),
                        ("solve --reverse --format moves", "--reverse"), ("solve --reverse --format json", "--reverse"),
                        ("solve --all --closest", "--closest"), ("solve --wall # --wall X", "--wall"),
                        ("distance --costs -a bfs", "--costs"), ("distance --cost ~=2 -a bfs", "--cost"),
                        ("distance --goal 1,3", "--goal"), ("distance --stack-limit 9", "--stack-limit"),
                        ("compare --diagonal king --order DLUR", "--order"), ("ioctl info --wall #", "--wall"),
                        ("ioctl resume -a bfs", "--algorithm"), ("ioctl solve --start 1,1 --start 1,2", "--start"),
                        ("generate -o out.pdf", ".pdf")]:
        files = [] if words.startswith(("ioctl", "generate")) else ["maze", "--engine", "local"]
        result, message = outcome(*words.split(), *files)
        assert result == (2, "", {}) and name in message, (words, message)


@check("the default is astar, and dfs where the classic search is the subject")
def _():
    def algorithm(*flags):
        return re.search(r'"algorithm":"(\w+)"', mazectl("solve", *READ, "--format", "json", *flags).stdout)[1]

    outcome("--version")
    assert algorithm() == algorithm("--stack-limit", 99, "--cost", "~=2") == "astar"
    assert algorithm("--order", "DLUR") == algorithm("--stack-limit", 99) == "dfs"
    implied, note = outcome("solve", *READ, "--format", "marks")
    assert implied == outcome("solve", *READ, "--format", "marks", "-a", "dfs")[0] and "implies -a dfs" in note
    for form in ("cost", "moves", "path", "matrix"):
        assert "--stack-limit implies -a dfs" in outcome("solve", *READ, "--format", form, "--stack-limit", "99")[1]
    assert outcome("watch", *READ) == outcome("watch", *READ, "-a", "dfs")


finish()
