# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Reads what was handed in: files, folders, and zip or tar archives, also inside each other.

Nothing is unpacked onto a disk. A file is kept in memory, under a name that cannot lead out of its submission.
"""
import codecs
import io
import lzma
import os
import re
import tarfile
import time
import zipfile
import zlib
from functools import partial
from pathlib import Path
from typing import IO, Callable, Iterable, Iterator, NamedTuple

from .marks import Doubt

SOURCE = re.compile(r"(?<!\.mod)\.(c|h|inc|def)$|(^|/)(Kbuild|[Mm]akefile)(-\d+| \(\d+\))?$")
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|xz|bz2))$", re.I)
OTHER_ARCHIVE = re.compile(r"\.(7z|rar|gz|xz|bz2|zst|zipx)$", re.I)
# For one submission: the source files, all that its archives claim to hold, and how many files and levels there are.
MAX_SOURCE_BYTES, MAX_PACKED_BYTES, MAX_FILES, MAX_DEPTH = 16 << 20, 256 << 20, 20000, 3
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, ValueError)


class Entry(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None]
    # When it was last changed, in seconds since 1970.
    date: float
    # That date is only when it was put on this disk, as after a plain cp or a git clone.
    has_copy_date: bool = False


def tidy(name: str) -> str:
    """Windows may write its own separator into a zip."""
    return "/".join(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))


def is_hidden(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in name.split("/"))


def on_disk(name: str, path: Path, is_clone: bool = False) -> Entry:
    stat = path.stat()
    return Entry(name, stat.st_size, partial(io.FileIO, path), stat.st_mtime,
                 is_clone or abs(stat.st_ctime - stat.st_mtime) < 1)


def in_folder(folder: Path) -> Iterator[Entry]:
    """A link that leads out of the folder is no part of it."""
    top = folder.resolve()
    is_clone = (top / ".git").exists()
    for parent, folders, names in os.walk(top, onerror=refuse_unreadable):
        folders[:] = sorted(name for name in folders if not is_hidden(name))
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file() and path.resolve().is_relative_to(top):
                yield on_disk(str(path.relative_to(top)), path, is_clone)


def refuse_unreadable(error: OSError) -> None:
    raise error


def at(path: Path) -> Iterable[Entry]:
    return in_folder(path) if path.is_dir() else [on_disk(path.name, path)]


def zip_name(member: zipfile.ZipInfo) -> str:
    """Many programs write UTF-8 without setting the bit that says so, and zipfile then takes it for DOS's code page."""
    return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode(errors="replace")


def in_archive(name: str, file: IO[bytes]) -> Iterator[Entry]:
    if name.lower().endswith(".zip"):
        archive = zipfile.ZipFile(file)
        return (Entry(tidy(zip_name(member)), member.file_size, partial(archive.open, member),
                      time.mktime((*member.date_time, 0, 0, -1)))
                for member in archive.infolist() if not member.is_dir())
    tar = tarfile.open(fileobj=file)
    return (Entry(tidy(member.name) if member.isfile() else ".", member.size, partial(tar.extractfile, member),
                  member.mtime) for member in tar)


class Contents:
    """The source files of one submission, and the names of its other files."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.files: dict[str, bytes] = {}
        self.others: list[str] = []
        self.count = self.packed = self.kept = 0
        self.take(entries, "", 0)

    def take(self, entries: Iterable[Entry], folder: str, depth: int) -> None:
        for entry in entries:
            name = folder + entry.name
            self.count += 1
            self.packed += entry.size if depth or ARCHIVE.search(name) else 0
            if self.count > MAX_FILES or self.packed > MAX_PACKED_BYTES or depth > MAX_DEPTH:
                raise Doubt(f"it passes the limit of {MAX_FILES} files, {MAX_PACKED_BYTES >> 20} MiB in archives, or "
                            f"{MAX_DEPTH} archives inside each other")
            if is_hidden(name):
                continue
            try:
                if ARCHIVE.search(name):
                    self.take(in_archive(name, io.BytesIO(read(entry))), f"{name}/", depth + 1)
                elif SOURCE.search(name):
                    self.keep(name, entry)
                else:
                    self.others.append(name)
            except DAMAGE as damage:
                raise Doubt(f"{name} cannot be read: {damage}") from None

    def keep(self, name: str, entry: Entry) -> None:
        self.kept += entry.size
        if self.kept > MAX_SOURCE_BYTES:
            raise Doubt(f"its source files pass the limit of {MAX_SOURCE_BYTES >> 20} MiB")
        data = read(entry)
        # Windows's tools can save text in UTF-16, which the compiler cannot read.
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = data.decode("utf-16").encode()
        if self.files.setdefault(name, data) != data:
            raise Doubt(f"it has two different files named {name}")


def read(entry: Entry) -> bytes:
    with entry.open() or io.BytesIO() as file:
        return file.read(entry.size)
