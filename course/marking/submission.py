# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Marks a submission. This is all that a command needs to call:

    kit = prepare(kernel_name, seed)
    marks = mark(kit, Path("ada"), stages(["open", "load"]))

One kit serves any number of threads at once. A submission whose code the compiler refuses gets zeroes. Whatever else
goes wrong is a guest.host.Failure, and then there is no mark.
"""
import re
import tempfile
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import repeat
from pathlib import Path
from threading import Lock
from typing import Iterable, Iterator, Mapping

from guest import kernels, programs, watchdog
from guest.host import Arch, Failure, native_arch, run
from guest.machine import Size

from . import archives, sandbox, sources, watcher
from .marks import DEFAULT_SEED, Doubt, Listener, Marks, Outcome, Stage, Unbuilt, Verdict
from .stage import Driver, Guests, Kit

# How much more CPU time a rule gets on a kernel that checks every access to memory.
KASAN_SLOWDOWN = 8
# With one processor the checker decides who runs when, so a race ends the same way every time. With this memory, even
# a driver that leaks keeps QEMU within an autograder's limit.
GUEST = Size(cpus=1, mebibytes=512)
# What a driver for this course may use, and has changed between Linux 6.1 and 6.12.
CHANGED_INTERFACE = re.compile(r"vm_flags|class_create|no_llseek|umode_t|kobj_uevent_env|kvrealloc|vmemdup_array_user|"
                               r"memdup_array_user|timer_(delete|shutdown)|\b(scoped_)?guard\b|cleanup\.h")
NOT_BUILT = "Not checked, since it was not built."
ONE_AT_A_TIME = Lock()


@cache
def checker(arch: Arch) -> Path:
    foreign = [] if arch.native else [f"CC={arch.cross_prefix}gcc"]
    built = programs.make(arch.debian if foreign else "", "-f", "course/checker/checker.mk", *foreign)
    return built / "checker/maze-check"


def prepare(kernel_name: str = kernels.DEFAULT, seed: int = DEFAULT_SEED, seconds: float | None = None,
            unconfined: bool = False, own: bool = False) -> Kit:
    """Fetches the kernel, and builds the checker and the watcher. `seconds` is the CPU time that a rule may take.

    One's `own` driver is built without a sandbox. With `unconfined`, so is any other if no sandbox works.
    """
    kernel = kernels.get(kernel_name)
    confinement = None if own else sandbox.available(kernel)
    if not (confinement or own or unconfined):
        raise Failure(sandbox.NO_SANDBOX)
    slow = "KASAN" in watcher.options(kernel)
    limit = seconds or watchdog.BUSY_SECONDS * (KASAN_SLOWDOWN if slow else 1)
    return Kit(kernel, checker(kernel.arch), watcher.build(kernel), limit, seed, Size(cpus=1) if slow else GUEST,
               confinement)


def stages(names: Iterable[str], weights: Mapping[str, float] = {}) -> list[Stage]:
    """The stages of these names, with their rules. One without a weight is worth a point a rule."""
    chosen = []
    for name in names:
        listed = [line.partition("\t")[::2] for line in run(checker(native_arch()), "--list", name).splitlines()]
        rules, sections = zip(*listed)
        chosen.append(Stage(name, rules, weights.get(name, len(rules)), sections))
    return chosen


def build(kit: Kit, submission: Path, run_kbuild: bool, scratch: Path, notes: list[str]) -> Driver:
    scratch = Path(tempfile.mkdtemp(dir=scratch))
    module = scratch / "built/maze.ko"
    module.parent.mkdir()
    folder: Path | None = scratch / "source"
    if submission.suffix == ".ko" and not submission.is_dir():
        if watcher.hides_yields(kit.kernel):
            raise Doubt("a module that was built for this kernel does not show cond_resched(), so give its source")
        module, folder = submission, None
    elif run_kbuild and submission.is_dir():
        folder = submission
        notes += sandbox.build(kit.kernel, submission.absolute(), module, None)
    else:
        choice = sources.choose(archives.Contents(archives.at(submission)))
        choice.write(scratch / "source")
        notes += choice.notes
        notes += sandbox.build(kit.kernel, scratch / "source", module, kit.sandbox)
    run(f"{kit.kernel.arch.cross_prefix}objcopy", "--strip-debug", module.absolute(), scratch / "stripped.ko")
    return Driver(module, (scratch / "stripped.ko").read_bytes(), folder)


def verdicts(guests: Guests, driver: Driver | None, chosen: list[Stage], marks: Marks) -> Iterator[Verdict]:
    """Each is added to `marks` as it comes."""
    for stage in chosen:
        outcomes = guests.check(stage, driver) if driver else repeat(Outcome(False, [NOT_BUILT]))
        yield from (marks.add(stage, rule, outcome) for rule, outcome in zip(stage.rules, outcomes))


def prove(kit: Kit, right_driver: Path = sources.STARTER, names: Iterable[str] = ("open",)) -> None:
    """If a driver that is known to be right loses a mark, the marker is at fault, and its zeroes mean nothing."""
    with tempfile.TemporaryDirectory(prefix="maze-proof-") as scratch, closing(Guests(kit, Path(scratch))) as guests:
        try:
            driver = build(kit, right_driver, False, Path(scratch), [])
            for verdict in verdicts(guests, driver, stages(names), Marks("")):
                if not verdict.passed:
                    raise Failure("\n".join([verdict.rule, *verdict.reasons]))
        except (Failure, OSError) as failure:
            raise Failure(f"the marker is at fault, since it fails a driver that is right: {failure}") from None


@cache
def other_kit(kit: Kit) -> Kit | str:
    """Linux 6.3 changed how a VMA's flags are set. This is a kit for the other side of that, or why there is none."""
    name = "6.12" if tuple(map(int, kit.kernel.series.split("."))) < (6, 3) else "6.1"
    try:
        other = replace(prepare(name, kit.seed, unconfined=True), seconds=kit.seconds)
        if kit.sandbox and not other.sandbox:
            raise Failure("no build for it works in a sandbox")
        prove(other)
        return other
    except (Failure, OSError) as failure:
        return f"Linux {name} could not be had: {failure}"


def build_elsewhere(kit: Kit, refusal: Unbuilt, submission: Path, scratch: Path, marks: Marks) -> tuple[Kit, Driver]:
    """Raises `refusal` unless it is about an interface that has changed, and the other kernel takes the code."""
    if not any(map(CHANGED_INTERFACE.search, re.findall(r"(?:error|ERROR):.*", str(refusal)))):
        raise refusal
    with ONE_AT_A_TIME:
        other = other_kit(kit)
    if isinstance(other, str):
        raise Doubt(f"{refusal}\nIt may build on another kernel, but {other}")
    notes = [f"It does not build on Linux {kit.kernel.series}, so it was checked on {other.kernel.series}."]
    try:
        driver = build(other, submission, False, scratch, notes)
    except Unbuilt:
        raise refusal from None
    marks.notes, marks.kernel = notes, other.kernel.release
    return other, driver


def mark(kit: Kit, submission: Path, chosen: list[Stage], *, own: bool = False, run_kbuild: bool = False,
         listener: Listener = Listener()) -> Marks:
    """Gives each rule's verdict on a folder, an archive, a .c file or a .ko. One's `own` gets no other kernel."""
    marks = Marks(str(submission), kit.seed, kit.kernel.release)
    with tempfile.TemporaryDirectory(prefix="maze-conform-") as scratch, closing(Guests(kit, Path(scratch))) as guests:
        guests.boot(chosen[0], 0)
        driver = None
        try:
            try:
                driver = build(kit, submission, run_kbuild, Path(scratch), marks.notes)
            except Unbuilt as refusal:
                if own:
                    raise
                guests.close()
                guests.kit, driver = build_elsewhere(kit, refusal, submission, Path(scratch), marks)
        except Unbuilt as refusal:
            marks.unbuilt = str(refusal).splitlines()
        # Before a submission loses all its marks, make sure that the fault is its own.
        if not driver or not guests.starts(chosen[0], driver):
            prove(guests.kit)
        listener.built(marks)
        for verdict in verdicts(guests, driver, chosen, marks):
            listener.verdict(marks, verdict)
    listener.marked(marks)
    return marks
