# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Marks the submissions that lack a stage, several at once, and keeps each stage as soon as it is done."""
import sys
import tempfile
import time
from datetime import datetime, timezone
from multiprocessing.pool import ThreadPool
from threading import Lock

from guest.host import CHECKOUT, Failure

from . import archives, submission
from .formats import text
from .marks import Listener, Marks, Stage, Verdict
from .records import Record, Records, as_rule, digest
from .stage import Kit

MODEL_ANSWER = CHECKOUT / "course/solution"


class Keeper(Listener):
    def __init__(self, runner: "Runner", record: Record) -> None:
        self.runner, self.record = runner, record

    def verdict(self, marks: Marks, verdict: Verdict) -> None:
        if verdict.rule != verdict.stage.rules[-1]:
            return
        with self.runner.writing:
            latest = self.record.latest
            latest.kernel, latest.unbuilt = marks.kernel, marks.unbuilt
            # The stored sources have our own Kbuild, and `files` already says how they were chosen.
            latest.notes = [note for note in marks.notes if not note.startswith(("Compiled from: ", "Its Kbuild "))]
            latest.date = datetime.now(timezone.utc).isoformat(timespec="seconds")
            latest.stages[verdict.stage.name] = [as_rule(each) for each in marks.verdicts
                                                 if each.stage == verdict.stage]
            latest.reason = ""
            self.runner.records.save(self.record)


class Runner:
    def __init__(self, records: Records, counting: list[Record], stages: list[Stage]) -> None:
        self.records, self.stages = records, stages
        self.waiting = [record for record in counting if record.latest.sources and self.lacking(record)]
        # Once the run has ended it keeps this, so that no thread changes a record behind the outputs.
        self.writing = Lock()

    def lacking(self, record: Record) -> list[Stage]:
        return [stage for stage in self.stages if stage.name not in record.latest.stages]

    def mark(self, kit: Kit, record: Record) -> Record:
        folder = self.records.sources(record)
        try:
            if digest(archives.Contents(archives.at(folder)).files) != record.latest.sources:
                raise Failure(f"{folder} has been changed; remove it, and give the student's download again")
            submission.mark(kit, folder, self.lacking(record), listener=Keeper(self, record))
        except (Failure, OSError) as failure:
            with self.writing:
                record.latest.reason = str(failure)
                self.records.save(record)
        return record

    def run(self, kit: Kit, jobs: int) -> None:
        print("Checking the marker on the model answer...", file=sys.stderr, flush=True)
        needed = {stage.name: None for record in self.waiting for stage in self.lacking(record)}
        submission.prove(kit, MODEL_ANSWER, needed)
        began = time.monotonic()
        # The pool's threads end with the program, and their guests with them. This removes what they leave.
        with tempfile.TemporaryDirectory(prefix="maze-mark-", ignore_cleanup_errors=True) as tempfile.tempdir, \
                ThreadPool(jobs) as pool:
            try:
                for done, record in enumerate(pool.imap_unordered(lambda each: self.mark(kit, each), self.waiting), 1):
                    left = (time.monotonic() - began) / max(done, jobs) * (len(self.waiting) - done)
                    print(text(f"{done} of {len(self.waiting)}: {record.student}: {record.status(self.stages)}") +
                          (f"; about {left // 60:.0f}:{int(left % 60):02} left" if left else ""), file=sys.stderr)
            finally:
                self.writing.acquire()
                tempfile.tempdir = None
