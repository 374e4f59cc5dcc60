# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Dates and numbers say which work is the latest. Where something speaks against them, the teacher is asked."""
import zipfile
from dataclasses import replace
from pathlib import Path

from .marks import Stage
from .records import MARKED, Record, Records, Submission


def files_of(records: Records, work: Submission) -> set[tuple[str, int]]:
    if not records.handed_in(work).exists():
        return set()
    with zipfile.ZipFile(records.handed_in(work)) as archive:
        return {(member.filename, member.CRC) for member in archive.infolist()}


def may_be_later(records: Records, record: Record, other: Submission) -> bool:
    """Work with no checker was given afterwards. A clone's date is not the work's, and deleting a file leaves none."""
    latest = record.latest
    if other.late and not latest.late:
        return True
    if record.platform != "folder" or other.checker:
        return False
    return latest.has_copy_date or \
        other.download == latest.download and files_of(records, other) < files_of(records, latest)


def doubt_of_order(records: Records, record: Record, others: list[Record], stages: list[Stage]) -> str:
    """Why the work in `record` gets no mark, if it may not be the latest. `others` are the same student's."""
    latest = record.latest
    if record.status(stages) != MARKED:
        return ""
    score = record.marks(stages).score(*stages)
    works = [work for each in others if each is not record and each.platform == record.platform == "folder"
             for work in each.submissions] + record.submissions
    before = [each for each in sorted(works, key=lambda each: each.order) if each.sources not in ("", latest.sources)]
    if before and may_be_later(records, record, before[-1]):
        return f"this work gets {score:g}, but that in {Path(before[-1].download).name} may be later; if so, change " \
            "a comment in it and give it as work by e-mail, and if not, give a total in decisions.csv"
    versions = [replace(record, submissions=[each]) for each in before if each.checker == latest.checker]
    best = max((each.marks(stages).score(*stages) for each in versions if each.status(stages) == MARKED), default=0)
    if latest.has_copy_date and best > score:
        return f"other work got {best:g}, and the files that get {score:g} have only the date of their copying; " \
            "a total in decisions.csv says which is the later"
    return ""
