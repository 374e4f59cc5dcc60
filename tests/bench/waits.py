# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The times that people wait for. Each is measured after a first run has filled the caches."""
import shutil
import subprocess
import tempfile
from pathlib import Path

from timing import figure, heading, row, runs

TOP = Path(__file__).resolve().parents[2]
MODEL = TOP / "course/solution"


def wait(name, *command):
    row(name, figure(min(took for _, took in runs(command))))


def table():
    heading("What people wait for", "From the command to its answer", "Seconds")
    demo = ["env", "-u", "MAKEFLAGS", "make", "-s", "-C", TOP, "demo"]
    for first in (demo, [TOP / "scripts/conform", "--stage=open", MODEL]):
        subprocess.run(first, check=True, capture_output=True)
    wait("A second `make demo`", *demo)
    with tempfile.TemporaryDirectory() as folder:
        # A student's driver is mostly one file, which compiles faster than six.
        Path(folder, "class/ada").mkdir(parents=True)
        shutil.copy(MODEL / "solution.h", f"{folder}/class/ada")
        Path(folder, "class/ada/driver.c").write_text("".join(path.read_text() for path in sorted(MODEL.glob("*.c"))))
        conform = [TOP / "scripts/conform", "--unconfined", f"{folder}/class/ada"]
        wait("An edit to its verdict, in the stage `load`", *conform, "--stage=load")
        wait("Marking one driver, in the first six stages", *conform)
        wait("Marking one driver, in all nine", *conform, "--stage=all")
