#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Runs the commands of the course's pages, and compares what they print.

The chapters run in a handout outside the checkout, as a student has them: their host commands with the starter, and
all their guest commands in one boot with the model solution.
"""
import os
import re
import subprocess
import tempfile
from pathlib import Path

from tap import TOP, check, finish

COURSE = TOP / "course"
CHAPTERS = [*sorted(COURSE.glob("[1-9]-*.md")), COURSE / "debugging.md"]
SEPARATOR = "--- next command ---"
# A student's make is not run by another make.
for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL"):
    os.environ.pop(name, None)


def steps_of(pages, prompt):
    """Each command and what it shows. A block's first prompt is its only one, so a later `#` may be TAP's."""
    blocks = [block for page in pages for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S)]
    steps = [step.partition("\n")[::2]
             for block in blocks if block[0] == prompt for step in re.split(f"^[{prompt}] ", block, flags=re.M)[1:]]
    assert steps
    return steps


def expect_like(command, output, shown):
    pattern = "".join("(.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
                      for line in shown.splitlines())
    # A prompt, such as gdb's last, ends without a newline.
    lines = "".join(f"{line}\n" for line in output.splitlines())
    assert re.fullmatch(pattern, lines), f"{command}\n{output}"


def run(command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options).stdout


def on_host(pages, folder):
    for command, shown in steps_of(pages, "$"):
        expect_like(command, run(command, shell=True, cwd=folder, input=""), shown)


def in_guest(pages, folder, *variables, shell=("make", "-s", "shell")):
    steps = steps_of(pages, "#")
    script = "".join(f"{command}\necho '{SEPARATOR}'\n" for command, _ in steps)
    outputs = run([*shell, *variables], cwd=folder, input=f"exec 2>&1\n{script}").split(SEPARATOR + "\n")
    assert len(outputs) == len(steps) + 1, "".join(outputs)
    for output, (command, shown) in zip(outputs, steps):
        expect_like(command, output, shown)


with tempfile.TemporaryDirectory() as outside:
    handout = Path(outside, "my course")
    subprocess.run([TOP / "scripts/handout", handout], check=True, stdout=subprocess.DEVNULL)

    @check("in the handout, the starter passes open, and the chapters' host commands print what they show")
    def _():
        on_host(CHAPTERS, handout)

    @check("in the handout, with the model solution, the chapters' guest commands print what they show")
    def _():
        in_guest(CHAPTERS, handout, f"MODULE={TOP / 'course/solution'}")


@check("the first chapter's module is built by kbuild, and its commands print what they show")
def _():
    page = COURSE / "0-module.md"
    subprocess.run([TOP / "scripts/handout", "."], check=True, stdout=subprocess.DEVNULL)
    for name, text in re.findall(r"^In `(\S+)`:\n\n```\w+\n(.*?)^```", page.read_text(), re.M | re.S):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    on_host([page], ".")
    in_guest([page], ".", shell=re.search(r"`(scripts/vm .*?)`", page.read_text())[1].split())
    source = Path("lab/hello/hello.c")
    text = re.sub(r"\tpr_info\(.*I will", r"\t*(volatile int *)(long)mazes = 1;\n\g<0>", source.read_text())
    source.write_text(text)
    on_host([page], ".")
    crash = subprocess.run(["scripts/vm", "--add", "lab/hello/hello.ko", "insmod", "hello.ko"], capture_output=True,
                           text=True).stderr
    line = text.split("volatile")[0].count("\n") + 1
    assert f"hello.c:{line} in " in crash, crash


@check("every example that make shell brings runs there, and the header and the manual are there to read")
def _():
    script = "for c in *.c; do ./${c%.c}; done; ./solve.sh samples/9x9.txt; for py in *.py; do python3 $py; done"
    output = run(["make", "-s", "shell", "WITH_PYTHON=1"], cwd=TOP, input=f"set -e; {script}; ls *.h *.md")
    assert output.endswith("device.md\nmaze.h\n") and "1998 moves" in output, output


@check("the host commands of the tour, the client's lab and the teacher's page print what they show")
def _():
    """In a stand-in for the checkout, so that a reader's own lab folder is safe."""
    for path in TOP.iterdir():
        if path.name != "lab":
            Path(path.name).symlink_to(path)
    on_host([COURSE / "tour.md", COURSE / "client.md", COURSE / "teacher.md"], ".")


@check("a lab step takes a client of any name, but none that crashes after its answer or reads other sizes")
def _():
    answer = (COURSE / "client/answer.c").read_text()
    crash = "static void __attribute__((destructor)) crash(void) { fflush(stdout); raise(SIGSEGV); }\n"
    points = "#include <unistd.h>\n#define read(fd, to, size) read(fd, to, done ? 8 : size)\n"
    for name, source, step, verdict in (
            ("tree", answer, 1, "Step 1 is done"),
            ("crash", answer + crash, 1, "crashed"),
            ("dashes", answer.replace("%u,%u", "(%u %u)"), 1, "one ROW,COL to a line"),
            ("points", points + answer, 2, "each read must ask for 3"),
            ("failing", answer.replace("status != MAZE_FOUND", "status != MAZE_FOUND ? 2 : 0"), 2, "exited with 2"),
            ("stale", answer.replace("\t\tresult = resume(fd);\n\t}", "result.steps = resume(fd).steps; }"), 3,
             "heed the status"),
            ("counter", answer.replace("result.steps)", "1ULL * pauses)"), 3, "steps so far"),
            ("hasty", answer.replace("100000", "20000"), 3, "every tenth of a second")):
        Path(f"{name}.c").write_text(source)
        done = subprocess.run(["make", "-s", "client", f"CLIENT={Path.cwd() / name}.c", f"STEP={step}"], cwd=TOP,
                              capture_output=True, text=True)
        assert verdict in done.stdout, done


@check("the tour's guest commands print what it shows")
def _():
    in_guest([COURSE / "tour.md"], TOP)


finish()
