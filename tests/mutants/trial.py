# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Builds one version of the model answer as scripts/conform would, and marks it until it first loses a mark."""
import hashlib
import re
from contextlib import closing
from pathlib import Path

from guest.host import run
from marking import submission
from marking.marks import Marks, Unbuilt
from marking.stage import Driver, Guests, Kit

STAGES = ["load", "errors", "pausing", "concurrency", "stack", "open", "wait", "write", "map"]
# A stage goes first if a mutant's name has one of its words. This saves time, and cannot change an outcome.
HINTS = {"map": "map|flood|reach", "write": "write|edit", "wait": "wait|running|work|stop|poll|_result",
         "open": "_open:|owner|_device|_info", "errors": "-E[A-Z]|order:|check|create|ioctl|handler|goto",
         "stack": "resched|limit|FULL", "pausing": "resume|signal|slice|steps_left|do_marks", "concurrency": "lock"}


def likely_order(name: str) -> list[str]:
    return list(dict.fromkeys([*(stage for stage, words in HINTS.items() if re.search(words, name)), *STAGES]))


def build(kit: Kit, files: dict[str, str], scratch: Path) -> Driver | None:
    """Gives None if the compiler refuses. Most of its time goes on the kernel's headers, so the files become one."""
    (scratch / "driver").mkdir()
    for name, text in files.items():
        (scratch / "driver" / name).write_text(text)
    (scratch / "driver/all.c").write_text("".join(f'#include "{name}"\n' for name in files if name.endswith(".c")))
    try:
        return submission.build(kit, scratch / "driver", False, scratch, [])
    except Unbuilt:
        return None


def object_code(module: Path) -> str:
    """A hash of the module, without the parts that describe its source."""
    bare = module.with_suffix(".bare")
    run("objcopy", "--strip-debug", "--remove-section=.note.gnu.build-id", module, bare)
    return hashlib.sha256(bare.read_bytes()).hexdigest()


def first_broken_rule(kit: Kit, driver: Driver, stages: list[str], scratch: Path) -> str | None:
    with closing(Guests(kit, scratch)) as guests:
        verdicts = submission.verdicts(guests, driver, submission.stages(stages), Marks(""))
        return next((f"{verdict.stage.name}: {verdict.rule}" for verdict in verdicts if not verdict.passed), None)
