# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Fills in one column of a platform's exported gradebook, and leaves every other byte of it as it came."""
import codecs
import re
from collections import Counter
from pathlib import Path
from typing import Iterable

from guest.host import Failure

from .records import Record

# What Canvas and Blackboard put after an assignment's name: "Maze (77)" and "Maze [Total Pts: 14 Score] |77".
SUFFIX = re.compile(r" *(\(\d+\)|(\[.*\])? *\|\d+)$")
NUMBER = r"\d+(?:[.,]\d+)?"

# A cell is where its text lies in the file, with any quotes.
Row = list[re.Match[str]]


def value(cell: re.Match[str]) -> str:
    return (cell[1][1:-1].replace('""', '"') if cell[1].startswith('"') else cell[1]).strip()


def letters(name: str) -> str:
    """Platforms drop a name's spaces and marks in different ways."""
    return re.sub(r"[\W_]", "", name).casefold()


def named(column: str, row: Row) -> list[int]:
    return [place for place, cell in enumerate(row) if value(cell) == column] or \
        [place for place, cell in enumerate(row) if letters(SUFFIX.sub("", value(cell))) == letters(column)]


class Gradebook:
    def __init__(self, path: Path, column: str) -> None:
        data = path.read_bytes()
        marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be", codecs.BOM_UTF8: "utf-8"}
        self.mark = next((mark for mark in marks if data.startswith(mark)), b"")
        self.encoding = marks.get(self.mark, "utf-8")
        try:
            self.text = data[len(self.mark):].decode(self.encoding, "surrogateescape")
        except UnicodeError:
            self.text = "\0"
        if "\0" in self.text:
            raise Failure(f"{path} is not text; export the gradebook as CSV")
        self.separator = max(",;\t", key=lambda separator: max(map(len, self.split(separator)[:5]), default=0))
        rows = self.split(self.separator)
        # A title may stand above the row that names the columns. If none has the column, the widest is shown.
        start = max(range(len(rows[:5])), key=lambda row: (bool(named(column, rows[row])), len(rows[row])), default=0)
        self.names = [value(cell) for cell in rows[start]]
        found = named(column, rows[start])
        if len(found) != 1:
            raise Failure(f"{path} has {len(found) or 'no'} columns named {column!r}. Its columns are: "
                          f"{', '.join(map(repr, self.names))}")
        self.column = found[0]
        body = [row for row in rows[start + 1:] if any(map(value, row))]
        if short := [row for row in body if len(row) <= self.column]:
            raise Failure(f"{path}: the row that begins with {value(short[0][0])!r} has no cell for {column!r}")
        # Canvas gives the points, and more, in rows that have no ID.
        self.rows = [row for row in body if not self.has("ID") or self.cell(row, "ID")]
        self.most = self.points_possible([row for row in body if row not in self.rows])

    def split(self, separator: str) -> list[Row]:
        rows: list[Row] = [[]]
        for cell in re.finditer(rf'("(?:[^"]|"")*"|[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)', self.text):
            rows[-1].append(cell)
            if cell[2] != separator:
                rows.append([])
        return [row for row in rows if row]

    def has(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.names)

    def cell(self, row: Row, name: str) -> str:
        return next((value(cell) for cell, title in zip(row, self.names) if title.casefold() == name.casefold()), "")

    def points_possible(self, canvas_rows: list[Row]) -> float | None:
        places = [*re.findall(rf"\[[^:]+: *({NUMBER})", self.names[self.column]),
                  *(value(row[self.column]) for row in canvas_rows),
                  *(self.cell(row, "Maximum grade") for row in self.rows[:1])]
        return next((float(place.replace(",", ".")) for place in places if re.fullmatch(NUMBER, place)), None) or None

    def identity(self, row: Row) -> tuple[str, str]:
        """The student's name and id."""
        if self.has("Identifier"):
            return self.cell(row, "Full name"), re.sub(r"\D", "", self.cell(row, "Identifier"))
        return self.cell(row, "Student") or " ".join(map(value, row[:2])), \
            self.cell(row, "ID") or self.cell(row, "Username")

    def row_of(self, record: Record) -> int | None:
        """By the platform's own id or, where the export has none, by the name. Only a single match counts."""
        def has_id(row: Row) -> bool:
            if record.platform == "canvas":
                return self.cell(row, "ID").removesuffix(".0") == record.id
            # In Moodle's download a group has a number too, which could be some participant's.
            if record.platform == "moodle":
                return re.fullmatch(rf"\D+{record.id}", value(row[0])) is not None and \
                    (has_name(row) or letters(record.student + record.id) == letters(value(row[0])))
            # A number could equal somebody's mark, so it counts only under a heading for ids.
            cells = [value(cell) for cell, name in zip(row[:6], self.names)
                     if not record.id.isdigit() or re.search(r"\bid\b|number|user|login", name, re.I)]
            return any(record.id.casefold() in (cell.casefold(), cell.casefold().partition("@")[0]) for cell in cells)

        def has_name(row: Row) -> bool:
            cells = [letters(value(cell)) for cell in row[:3]]
            return bool(letters(record.student)) and letters(record.student) in (
                *cells, "".join(cells[:2]), "".join(reversed(cells[:2])))

        has_ids = record.platform in ("canvas", "blackboard") or \
            record.platform == "moodle" and self.has("Identifier")
        found = [place for place, row in enumerate(self.rows) if has_id(row)] or \
            [place for place, row in enumerate(self.rows) if not has_ids and has_name(row)]
        return found[0] if len(found) == 1 else None

    def match(self, records: Iterable[Record]) -> list[int | None]:
        """Each record's row. A row that two records claim is neither's."""
        rows = [*map(self.row_of, records)]
        claims = Counter(rows)
        return [row if claims[row] == 1 else None for row in rows]

    def filled(self, points: dict[int, float]) -> bytes:
        text = self.text
        for row in sorted(points, reverse=True):
            cell = self.rows[row][self.column]
            number = f"{points[row]:.2f}".rstrip("0").rstrip(".").replace(".", "," if self.separator == ";" else ".")
            text = text[:cell.start(1)] + (f'"{number}"' if cell[1].startswith('"') else number) + text[cell.end(1):]
        return self.mark + text.encode(self.encoding, "surrogateescape")
