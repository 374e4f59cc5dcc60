# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Remembers each mark that we have put into a gradebook. A cell that holds anything else is the teacher's."""
import json
from contextlib import suppress
from pathlib import Path
from typing import Iterable, Iterator

from guest.host import Failure

from .formats import save
from .gradebook import Gradebook
from .records import Records

# A platform shows two decimals.
ROUNDING = 0.0051


class Entered:
    def __init__(self, records: Records, gradebook: Gradebook) -> None:
        self.gradebook, self.path = gradebook, records.folder / "entered.json"
        try:
            # For each column's heading, each student's marks. Another column's cell may hold the same number by chance.
            self.columns: dict[str, dict[str, list[float]]] = \
                dict(json.loads(self.path.read_bytes())) if self.path.exists() else {}
            self.marks = self.columns.setdefault(gradebook.sheet.names[gradebook.column], {})
        except (ValueError, TypeError):
            raise Failure(f"{self.path} is damaged; write {{}} into it, and no filled cell will be changed") from None
        if not self.path.exists():
            self.recover(records)
            self.save()

    def earlier(self, paths: Iterable[Path]) -> Iterator[Gradebook]:
        """Those of the earlier files for upload that are gradebooks with our column."""
        for path in paths:
            with suppress(Failure):
                yield Gradebook(path, self.gradebook.sheet.names[self.gradebook.column])

    def recover(self, records: Records) -> None:
        """Format 1 had no such file. Its gradebook has our mark in the cell of each student who was marked."""
        for old in self.earlier(records.folder.glob("gradebook*.csv")):
            for record in records.all.values():
                for row in old.rows_of(record.platform, record.id, record.student) * bool(record.latest.stages):
                    if (mark := old.number(old.cell(row))) is not None:
                        self.marks.setdefault(old.identity(row)[1], []).append(mark)

    def other_columns(self) -> list[str]:
        return [name for name, marks in self.columns.items() if marks and marks is not self.marks]

    def is_other_worksheet(self) -> bool:
        """Moodle calls every assignment's column alike, but numbers the same students anew in each."""
        if self.gradebook.platform != "moodle":
            return False
        for old in self.earlier(self.path.parent.glob("gradebook*.csv")):
            before, now = (dict(map(book.identity, range(len(book.rows)))) for book in (old, self.gradebook))
            if old.platform == "moodle" and before.keys() & now.keys() and not before.items() & now.items():
                return True
        return False

    def is_uploaded(self) -> bool:
        """Whether the export holds any mark of ours."""
        return any(self.place_of_cell(row) is not None for row in range(len(self.gradebook.rows)))

    def is_edited(self, path: Path) -> bool:
        """Whether an earlier file for upload has a cell that is neither a mark of ours nor in the present export."""
        exported = self.gradebook.cells()
        with suppress(OSError):
            return any(cell and cell != exported.get(who, cell) and old.number(cell) not in self.marks.get(who, [])
                       for old in self.earlier([path]) for who, cell in old.cells().items())
        return False

    def place_of_cell(self, row: int) -> int | None:
        """Which of our marks for this student the cell holds, counting from the oldest."""
        number = self.gradebook.number(self.gradebook.cell(row))
        ours = self.marks.get(self.gradebook.identity(row)[1], [])
        return next((place for place, mark in enumerate(ours) if number is not None and abs(number - mark) <= ROUNDING),
                    None)

    def may_write(self, row: int, mark: float) -> bool:
        """If so, the mark is remembered as ours."""
        identity, cell, place = self.gradebook.identity(row)[1], self.gradebook.cell(row), self.place_of_cell(row)
        if cell and place is None and self.gradebook.number(cell) != round(mark, 2):
            return False
        # Once a mark has reached the platform, only the teacher can have put an older one back.
        kept = self.marks.get(identity, [])[place:]
        self.marks[identity] = [*(each for each in kept if each != round(mark, 2)), round(mark, 2)]
        return True

    def save(self) -> None:
        save(self.path, json.dumps(self.columns, indent=1, sort_keys=True).encode() + b"\n")
