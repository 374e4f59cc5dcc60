# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Finds each submission's closest match with sim_c, which sees through changes of names, comments and layout."""
import re
import shutil
import tempfile
from pathlib import Path

from guest import cache
from guest.families import host_apt
from guest.host import CHECKOUT, native_arch, run

from .sources import STARTER

PUBLIC = {"the model answer": CHECKOUT / "course/solution", "kmod/": CHECKOUT / "kmod"}
# A percentage of fewer lines than this, as of a starter that was barely begun, says nothing.
FEWEST_LINES = 20
PACKAGE = "similarity-tester"


def unpack_sim(root: Path) -> None:
    """Debian 13 has dropped the package, but Debian 12's needs only the C library."""
    apt = host_apt()
    (apt if PACKAGE in apt.names() else apt.debian("bookworm", native_arch())).unpack([PACKAGE], root)


def sim_c() -> Path:
    return Path(shutil.which("sim_c") or cache.entry("sim", "1", unpack_sim) / "usr/bin/sim_c")


def joined(folder: Path) -> bytes:
    """Every student has maze.h and compat.h, so those are left out."""
    return b"\n".join(dict.fromkeys(path.read_bytes() for path in sorted(folder.rglob("*.[ch]"))
                                    if path.name not in ("maze.h", "compat.h"))).replace(b"\0", b" ")


def without_starter(tool: Path, file: Path) -> int:
    """Takes out each run of code that the starter has too, and returns how many statements' lines are left."""
    lines = file.read_bytes().split(b"\n")
    runs = run(tool, "-n", "-S", "-T", "-r", "16", "-w", "200", file.name, "/", "starter", cwd=file.parent)
    for first, last in re.findall(rf"^{file.name}: line (\d+)-(\d+)", runs, re.M):
        for number in range(int(first) - 1, min(int(last), len(lines))):
            # The ends of a comment stay, so that it hides no more and no less than before.
            lines[number] = b" ".join(re.findall(rb"/\*|\*/", lines[number]))
    file.write_bytes(b"\n".join(lines))
    return sum(b";" in line for line in lines)


def closest(folders: list[tuple[str, Path]]) -> list[tuple[str, int] | None]:
    """For each named folder, the name of the one that holds the most of its text, and what percentage that is."""
    tool, everyone = sim_c(), [*PUBLIC.items(), *folders]
    with tempfile.TemporaryDirectory(prefix="maze-similarity-") as scratch:
        shutil.copy(STARTER, Path(scratch, "starter"))
        for number, (_, folder) in enumerate(everyone):
            Path(scratch, str(number)).write_bytes(joined(folder))
        files = [str(number) for number in range(len(everyone))
                 if without_starter(tool, Path(scratch, str(number))) >= FEWEST_LINES]
        said = run(tool, "-p", "-a", "-e", "-T", *files, cwd=Path(scratch))
    # Of equal matches, the public ones come first, and then the class in its order.
    found = sorted((int(percent), -int(other), int(own))
                   for own, percent, other in re.findall(r"^(\d+) consists for (\d+) % of (\d+) ", said, re.M))
    best = {own: (everyone[-other][0], percent) for percent, other, own in found}
    return [best.get(number) for number in range(len(PUBLIC), len(everyone))]
