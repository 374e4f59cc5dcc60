# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Sorts the files of a course platform's download by student.

The names of Canvas's files come from its lib/content_zipper.rb, and Moodle's from mod/assign/classes/downloader.php.
Blackboard's source is not public, so its names are those that other people's scripts expect.
"""
import re
import time
import unicodedata
from dataclasses import dataclass, field
from itertools import chain
from os.path import commonprefix
from pathlib import Path

from guest.host import Failure

from . import archives
from .archives import Entry
from .gradebook import Gradebook

CANVAS_WORK = r"(?P<late>LATE_)?(?P<id>\d+|anon_[^\W_]+)_((?P<number>\d+)_(?P<file>[^/]+)|(text|link)\.html)"
# Each matches the whole of a file's path. The first that does counts.
LAYOUTS = {
    "moodle": r"(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+(_?/|_)(?P<file>.+)",
    "blackboard": r"(?P<id>[^/]+)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",
    "canvas": rf"((?P<name>[^/]*?)_)??{CANVAS_WORK}",
}
# A name may end in a number, and a file's name may begin with one. This reading takes the first number for the name's.
CANVAS_NUMBERED_NAME = rf"(?P<name>([^/]*?_)??\d+)_{CANVAS_WORK}"
# Without a gradebook, a number of up to so many digits is taken for a group's, and not for a user's.
GROUP_DIGITS = 2
# These platforms give each piece of work a number, which is higher for later work.
NUMBERED = ("canvas", "blackboard")
BY_FOLDER = r"(?P<id>[^/]+)/(?P<file>.+)"
BY_FILE = r"(?=(?P<file>.+))(?P<id>.+?)\.(c|zip|tar|tgz|tar\.\w+|7z|rar)"
# The first line of the receipt that Blackboard adds to each attempt, in any language.
RECEIPT = re.compile(r"[^:\n]+: *(.*) \((\S+)\)")


@dataclass
class Student:
    platform: str
    id: str
    name: str
    late: bool = False
    # Higher for later work: Canvas's file number, Blackboard's time of the attempt, or else the newest source's date.
    order: int = 0
    files: list[Entry] = field(default_factory=list)


Parts = dict[str, str | None]


def layout_of(name: str) -> tuple[str, Parts] | None:
    return next(((platform, found.groupdict()) for platform, pattern in LAYOUTS.items()
                 if (found := re.fullmatch(pattern, name, re.S))), None)


def without_wrapper(entries: list[Entry]) -> list[Entry]:
    """A download that was unpacked or packed again may lie in a folder of its own."""
    inner = [entry._replace(name=entry.name.partition("/")[2]) for entry in entries]
    wrapped = len({entry.name.partition("/")[0] for entry in entries}) == 1 and not layout_of(entries[0].name)
    return inner if wrapped and any(layout_of(entry.name) for entry in inner) else entries


def identify(student: Student, receipt: Entry | None, shared: str, gradebook: Gradebook | None) -> None:
    """Blackboard joins the assignment to the user name, and either may have a _. The receipt tells them apart.

    Without one, the assignment lies within the start that all names have `shared`, and the gradebook may say where.
    """
    found = receipt and receipt.size < 1 << 20 and RECEIPT.match(archives.read(receipt).decode(errors="replace"))
    if found and student.id.endswith(f"_{found[2]}"):
        student.name, student.id = found[1], found[2]
        return
    readings = [student.id[joint.end():] for joint in re.finditer("_", shared)] or [student.id.rpartition("_")[2]]
    known = [reading for reading in readings if gradebook and gradebook.rows_of("blackboard", reading, reading)]
    student.name = student.id = known[0] if known else readings[-1]


def canvas_reading(name: str, usual: Parts, remarks: list[str], gradebook: Gradebook | None) -> Parts:
    """team_1_1001_5001_a.c is user 1001's file 5001, or user 1's file 1001. The gradebook says which."""
    found = re.fullmatch(CANVAS_NUMBERED_NAME, name, re.S)
    if not found or found["id"] == usual["id"] or found["late"] or usual["late"]:
        return usual
    if gradebook and gradebook.platform == "canvas":
        rows = gradebook.rows_of_id(usual["id"] or "")
        is_theirs = bool(set(rows) & set(gradebook.rows_named(usual["name"] or "")))
        return found.groupdict() if gradebook.rows_of_id(found["id"]) and not is_theirs else usual
    chosen = found.groupdict() if len(usual["id"] or "") <= GROUP_DIGITS < len(found["id"]) else usual
    remarks.append(f"{name} could be user {usual['id']}'s or {found['id']}'s, and is taken for {chosen['id']}'s; "
                   "--gradebook would settle that")
    return chosen


def order_of(platform: str, parts: Parts, entry: Entry) -> int:
    if platform in NUMBERED:
        return int(re.sub(r"\D", "", parts.get("number") or parts.get("attempt") or "1"))
    # A note that was added later does not make the work any newer.
    if not archives.SOURCE.search(entry.name) and not archives.ARCHIVE.search(entry.name):
        return 1
    # A date in the future would shut out all later work.
    return max(int(min(entry.date, time.time())), 1)


def sort_out(entries: list[Entry], remarks: list[str], gradebook: Gradebook | None) -> list[Student]:
    attempts: dict[tuple[str, str, str], Student] = {}
    receipts: dict[tuple[str, str, str], Entry] = {}
    for entry in entries:
        name = unicodedata.normalize("NFC", entry.name)
        plain = re.fullmatch(BY_FOLDER, name, re.S) or re.fullmatch(BY_FILE, name, re.S | re.I)
        platform, parts = layout_of(name) or ("folder", plain.groupdict() if plain else {})
        if platform == "canvas":
            parts = canvas_reading(name, parts, remarks, gradebook)
        if not (identity := parts.get("id")):
            remarks.append(f"{name} is nobody's, and was left out")
            continue
        key = platform, identity, parts.get("attempt") or ""
        student = attempts.setdefault(key, Student(platform, identity, parts.get("name") or identity))
        student.late |= bool(parts.get("late"))
        student.order = max(student.order, order_of(platform, parts, entry))
        if platform == "blackboard" and not parts["file"]:
            receipts[key] = entry
        else:
            student.files.append(entry._replace(name=parts["file"] or "text.html"))
    shared = commonprefix([identity for platform, identity, _ in attempts if platform == "blackboard"])
    for key, student in attempts.items():
        if student.platform == "blackboard":
            identify(student, receipts.get(key), shared, gradebook)
        # An attempt that is only a comment replaces no files.
        if not student.files:
            student.files, student.order = [receipts[key]], 1
    # Of several attempts, the last counts.
    in_order = sorted(attempts.values(), key=lambda student: student.order)
    return list({(student.platform, student.id): student for student in in_order}.values())


def students_in(download: Path, output: Path, remarks: list[str], gradebook: Gradebook | None = None) -> list[Student]:
    """Adds what the teacher should hear of to `remarks`."""
    folders: list[Path] = []
    if download.is_dir():
        if (download / "course/checker").is_dir():
            raise Failure(f"{download} is one repository; give the folder that holds each student's")
        folders = [path for path in sorted(download.iterdir()) if path.is_dir() and path.resolve() != output.resolve()]
        # Each folder is read by itself, so that a link cannot lead from one student's into another's.
        entries = chain((entry for path in sorted(download.iterdir()) if path.is_file() for entry in archives.at(path)),
                        (entry._replace(name=f"{folder.name}/{entry.name}")
                         for folder in folders for entry in archives.in_folder(folder)))
    elif archives.ARCHIVE.search(download.name):
        entries = chain(archives.in_archive(download.name, download.open("rb")))
    else:
        raise Failure(f"{download} is neither a folder nor a zip or tar archive")
    shown = [entry for entry in entries if not archives.is_hidden(entry.name)]
    students = sort_out(without_wrapper(shown), remarks, gradebook)
    used = {entry.name.partition("/")[0] for entry in shown}
    return students + [Student("folder", folder.name, folder.name) for folder in folders
                       if folder.name not in used and not archives.is_hidden(folder.name)]
