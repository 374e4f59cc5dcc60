# SPDX-License-Identifier: GPL-2.0 OR MIT
"""A CSV file as a platform or a spreadsheet saves it, which can be written back with its other bytes unchanged."""
import codecs
import re
import unicodedata
from pathlib import Path
from typing import Callable, Iterable

from guest.host import Failure

ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be", codecs.BOM_UTF8: "utf-8"}
# The row that names the columns is among the first so many that are not empty.
TOP_ROWS = 5

# A cell's first group is its text with any quotes, and its second the separator or line end after it.
Cell = re.Match[str]
Row = list[Cell]


def value(row: Row, column: int) -> str:
    text = row[column][1] if column < len(row) else ""
    return unicodedata.normalize("NFC", text[1:-1].replace('""', '"') if text.startswith('"') else text).strip()


def values(row: Row) -> list[str]:
    return [value(row, column) for column in range(len(row))]


def letters(name: str) -> str:
    """Platforms drop a name's spaces and marks in different ways."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name)).casefold()


class Sheet:
    def __init__(self, path: Path, is_heading: Callable[[list[str]], object]) -> None:
        """A title may stand above the heading. If no row passes for the heading, the widest is taken."""
        data = path.read_bytes()
        self.path = path
        self.byte_order_mark = next((mark for mark in ENCODINGS if data.startswith(mark)), b"")
        # Excel's plain CSV is in Windows-1252 in the West. In any other code page, the bytes at least stay as they are.
        is_utf8 = data.decode(errors="ignore").encode() == data
        self.encoding = ENCODINGS.get(self.byte_order_mark, "utf-8" if is_utf8 else "cp1252")
        try:
            self.text = data[len(self.byte_order_mark):].decode(self.encoding, "surrogateescape")
        except UnicodeError:
            self.text = "\0"
        if "\0" in self.text:
            raise Failure(f"{path} is not text; save it as CSV")
        readings = [(separator, values(rows[start]), rows[start + 1:]) for separator in ",;\t"
                    for rows in [self.filled_rows(separator)] for start in range(min(len(rows), TOP_ROWS))]
        self.separator, self.names, self.body = max(
            readings or [(",", [], [])], key=lambda reading: (bool(is_heading(reading[1])), sum(map(bool, reading[1]))))

    def split(self, separator: str) -> list[Row]:
        rows: list[Row] = [[]]
        for cell in re.finditer(rf'("(?:[^"]|"")*"|[^{separator}\r\n]*)({separator}|\r\n?|\n|\Z)', self.text):
            rows[-1].append(cell)
            if cell[2] != separator:
                rows.append([])
        return [row for row in rows if row]

    def filled_rows(self, separator: str) -> list[Row]:
        return [row for row in self.split(separator) if any(values(row))]

    def columns(self, pattern: str) -> list[int]:
        return [column for column, name in enumerate(self.names) if re.fullmatch(pattern, name, re.I)]

    def rewritten(self, changes: Iterable[tuple[Cell, str]], only: list[int] | None = None) -> bytes:
        """The file with new texts in some cells and, if `only` is given, without its other columns."""
        new = {cell.start(): f'"{text}"' if cell[1].startswith('"') or self.separator in text else text
               for cell, text in changes}
        lines = (self.separator.join(new.get(cell.start(), cell[1]) for column, cell in enumerate(row)
                                     if only is None or column in only) + row[-1][2]
                 for row in self.split(self.separator))
        return self.byte_order_mark + "".join(lines).encode(self.encoding, "surrogateescape")
