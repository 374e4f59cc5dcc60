#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Marks a sample of mutants of the model answer, and prints the share that lose a mark. See course/marking.md.

Each outcome is kept in build/mutants, so a run can be stopped and continued. The status is 1 if the share is too low.
"""
import argparse
import hashlib
import json
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import changes
import trial
from changes import Mutant
from guest.host import CHECKOUT, Failure
from marking import submission

SOLUTION = CHECKOUT / "course/solution"
EQUIVALENTS = Path(__file__).with_name("equivalent.txt")
CACHE = CHECKOUT / "build/mutants"
CHECKER = ["include/maze.h", "course/checker/**/*", "scripts/conform", "scripts/build-module", "course/marking/**/*",
           "course/watcher/*", "scripts/guest/*.py"]
WANTED_PERCENT = 95
CAUGHT, SURVIVED = "caught", "survived"
UNBUILT, SAME_CODE, EQUIVALENT = "does not compile", "same object code", "listed as equivalent"


@dataclass
class Outcome:
    kind: str
    checker: str
    rule: str | None = None
    code: str | None = None


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


def checker_version() -> str:
    files = sorted(file for pattern in CHECKER for file in CHECKOUT.glob(pattern))
    return digest([file.read_bytes() for file in files if file.is_file() and file.suffix != ".pyc"])


def equivalents(mutants: list[Mutant]) -> set[str]:
    """The file has the names of mutants, and under each name, or group of names, an indented reason."""
    names = {line for line in EQUIVALENTS.read_text().splitlines() if line[:1].isalpha()}
    if stale := names - {mutant.name for mutant in mutants}:
        raise Failure("\n".join([f"{EQUIVALENTS.name} lists what is no mutant of the model answer:", *sorted(stale)]))
    return names


class Marker:
    def __init__(self, driver: Path, equivalent: set[str], keep_caught: bool) -> None:
        self.equivalent, self.keep_caught = equivalent, keep_caught
        self.checker, self.kit = checker_version(), submission.prepare()
        self.files = {file.name: file.read_text() for file in sorted(driver.glob("*.[ch]"))}
        self.original_code: str | None = None

    def check_original(self) -> None:
        """If the driver itself lost a mark, every mutant would seem to be caught."""
        outcome = self.cached(self.files, trial.STAGES)
        if outcome.kind != SURVIVED:
            self.entry(self.files).unlink()
            raise Failure(f"the driver itself does not get full marks: {outcome.rule or outcome.kind}")
        self.original_code = outcome.code

    def mark(self, mutant: Mutant) -> Outcome:
        if mutant.name in self.equivalent:
            return Outcome(EQUIVALENT, self.checker)
        return self.cached(self.files | {mutant.file: mutant.text}, trial.likely_order(mutant.name))

    def entry(self, files: dict[str, str]) -> Path:
        return CACHE / f"{digest(files)}.json"

    def still_holds(self, outcome: Outcome) -> bool:
        return outcome.checker == self.checker or (self.keep_caught and outcome.kind != SURVIVED)

    def cached(self, files: dict[str, str], stages: list[str]) -> Outcome:
        entry = self.entry(files)
        if entry.exists() and self.still_holds(outcome := Outcome(**json.loads(entry.read_text()))):
            return outcome
        outcome = self.afresh(files, stages)
        if checker_version() != self.checker:
            raise Failure("the checker was changed during the run")
        entry.with_suffix(".new").write_text(json.dumps(asdict(outcome)))
        entry.with_suffix(".new").replace(entry)
        return outcome

    def afresh(self, files: dict[str, str], stages: list[str]) -> Outcome:
        with tempfile.TemporaryDirectory(prefix="maze-mutant-") as scratch:
            driver = trial.build(self.kit, files, Path(scratch))
            if not driver:
                return Outcome(UNBUILT, self.checker)
            code = trial.object_code(driver.module)
            if code == self.original_code:
                return Outcome(SAME_CODE, self.checker)
            rule = trial.first_broken_rule(self.kit, driver, stages, Path(scratch))
        return Outcome(CAUGHT if rule else SURVIVED, self.checker, rule, code)


def mark_sample(marker: Marker, waiting: list[Mutant], count: int, jobs: int) -> dict[Mutant, Outcome]:
    """Takes mutants in order until `count` have been marked. One that is left out is made up for by the next."""
    outcomes: dict[Mutant, Outcome] = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        while waiting and count:
            batch, waiting = waiting[:count], waiting[count:]
            for mutant, outcome in zip(batch, pool.map(marker.mark, batch)):
                outcomes[mutant] = outcome
                count -= outcome.kind in (CAUGHT, SURVIVED)
                print(f"{outcome.kind}: {mutant.name}", *([outcome.rule] if outcome.rule else []), sep="\n    by ",
                      flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return outcomes


def report(outcomes: dict[Mutant, Outcome], total: int, checker: str) -> bool:
    for mutant, outcome in outcomes.items():
        if outcome.kind == SURVIVED:
            print(f"\nSurvivor: {mutant.name}\n{mutant.diff()}", end="")
    kinds = Counter(outcome.kind for outcome in outcomes.values())
    print(f"\nDrawn: {len(outcomes)} of {total} mutants.")
    for kind in (UNBUILT, SAME_CODE, EQUIVALENT):
        print(f"Left out, {kind}: {kinds[kind]}")
    if older := sum(outcome.kind == CAUGHT and outcome.checker != checker for outcome in outcomes.values()):
        print(f"Caught by an earlier checker, and not marked again: {older}")
    marked = kinds[CAUGHT] + kinds[SURVIVED]
    if not marked:
        raise Failure("no mutant was marked")
    percent = 100 * kinds[CAUGHT] / marked
    print(f"{kinds[CAUGHT]} of {marked} lose a mark, which is {percent:.1f}%. At least {WANTED_PERCENT}% should.")
    return percent >= WANTED_PERCENT


def positive(argument: str) -> int:
    if int(argument) < 1:
        raise ValueError(argument)
    return int(argument)


def main() -> int:
    parser = argparse.ArgumentParser(prog="make test-mutants", description=__doc__)
    parser.add_argument("--count", type=positive, default=1000, help="how many to mark")
    parser.add_argument("--jobs", type=positive, default=1, help="how many at once")
    parser.add_argument("--seed", default="1", help="chooses the sample")
    parser.add_argument("--only", default="", help="draw only mutants whose names have this text")
    parser.add_argument("--keep-caught", action="store_true", help="after a change to the checker, mark only survivors")
    parser.add_argument("--driver", type=Path, default=SOLUTION, help="another driver with full marks, in kernel style")
    options = parser.parse_args()
    mutants = changes.mutants(options.driver)
    order = sorted((mutant for mutant in mutants if options.only in mutant.name),
                   key=lambda mutant: digest((options.seed, mutant.name)))
    CACHE.mkdir(parents=True, exist_ok=True)
    try:
        marker = Marker(options.driver, equivalents(mutants) if options.driver == SOLUTION else set(),
                        options.keep_caught)
        marker.check_original()
        return 0 if report(mark_sample(marker, order, options.count, options.jobs), len(mutants), marker.checker) else 1
    except Failure as failure:
        print(f"test-mutants: {failure}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
