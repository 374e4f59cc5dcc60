# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Sorts the files of a course platform's download by student.

The names of Canvas's files come from its lib/content_zipper.rb, and Moodle's from mod/assign/classes/downloader.php.
Blackboard's source is not public, so its names are those that other people's scripts expect.
"""
import re
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Iterable

from guest.host import Failure

from . import archives
from .archives import Entry

# Each matches the whole of a file's path. The first that does counts.
LAYOUTS = {
    "moodle": r"(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+(_?/|_)(?P<file>.+)",
    "blackboard": r"(?P<id>[^/]+)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",
    "canvas": r"((?P<name>[^/]*?)_)??(?P<late>LATE_)?(?P<id>\d+|anon_[^\W_]+)_(\d+_(?P<file>[^/]+)|(text|link)\.html)",
}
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
    attempt: str = ""
    files: Iterable[Entry] = field(default_factory=list)


def layout_of(name: str) -> tuple[str, dict[str, str | None]] | None:
    return next(((platform, found.groupdict()) for platform, pattern in LAYOUTS.items()
                 if (found := re.fullmatch(pattern, name, re.S))), None)


def without_wrapper(entries: list[Entry]) -> list[Entry]:
    """A download that was unpacked or packed again may lie in a folder of its own."""
    inner = [entry._replace(name=entry.name.partition("/")[2]) for entry in entries]
    wrapped = len({entry.name.partition("/")[0] for entry in entries}) == 1 and not layout_of(entries[0].name)
    return inner if wrapped and any(layout_of(entry.name) for entry in inner) else entries


def identify(student: Student, receipt: Entry | None) -> None:
    """Blackboard joins the assignment to the user name, and either may have a _. The receipt tells them apart."""
    found = receipt and receipt.size < 1 << 20 and RECEIPT.match(archives.read(receipt).decode(errors="replace"))
    if found and student.id.endswith(f"_{found[2]}"):
        student.name, student.id = found[1], found[2]
    else:
        student.name = student.id = student.id.rpartition("_")[2]


def sort_out(entries: list[Entry], strays: list[str]) -> list[Student]:
    attempts: dict[tuple[str, str, str], tuple[Student, list[Entry]]] = {}
    receipts: dict[tuple[str, str, str], Entry] = {}
    for entry in entries:
        plain = re.fullmatch(BY_FOLDER, entry.name, re.S) or re.fullmatch(BY_FILE, entry.name, re.S | re.I)
        platform, parts = layout_of(entry.name) or ("folder", plain.groupdict() if plain else {})
        if not (identity := parts.get("id")):
            strays.append(entry.name)
            continue
        key = platform, identity, parts.get("attempt") or ""
        student, files = attempts.setdefault(key, (Student(*key[:2], parts.get("name") or identity), []))
        student.late |= bool(parts.get("late"))
        student.attempt, student.files = key[2], files
        if platform == "blackboard" and not parts["file"]:
            receipts[key] = entry
        else:
            files.append(entry._replace(name=parts["file"] or "text.html"))
    for key, (student, _) in attempts.items():
        if student.platform == "blackboard":
            identify(student, receipts.get(key))
    # Of several attempts, the last counts.
    in_order = sorted((student for student, _ in attempts.values()), key=lambda student: student.attempt)
    return list({(student.platform, student.id): student for student in in_order}.values())


def students_in(download: Path, output: Path, strays: list[str]) -> list[Student]:
    """Adds the names of the files that are nobody's to `strays`."""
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
    students = sort_out(without_wrapper(shown), strays)
    used = {entry.name.partition("/")[0] for entry in shown}
    return students + [Student("folder", folder.name, folder.name) for folder in folders
                       if folder.name not in used and not archives.is_hidden(folder.name)]
