# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Remembers each mark that we have put into a gradebook. A cell that holds anything else is the teacher's."""
import json
from contextlib import suppress

from guest.host import Failure

from .formats import save
from .gradebook import Gradebook
from .records import Records

# A platform shows two decimals.
ROUNDING = 0.0051


class Entered:
    def __init__(self, records: Records, gradebook: Gradebook) -> None:
        self.gradebook, self.path = gradebook, records.folder / "entered.json"
        self.marks: dict[str, list[float]] = {}
        if not self.path.exists():
            self.recover(records)
            self.save()
        try:
            self.marks = dict(json.loads(self.path.read_bytes()))
        except (ValueError, TypeError):
            raise Failure(f"{self.path} is damaged; write {{}} into it, and no filled cell will be changed") from None

    def recover(self, records: Records) -> None:
        """Format 1 had no such file. Its gradebook has our mark in the cell of each student who was marked."""
        for path in records.folder.glob("gradebook*.csv"):
            with suppress(Failure):
                old = Gradebook(path, self.gradebook.sheet.names[self.gradebook.column])
                for record in records.all.values():
                    for row in old.rows_of(record.platform, record.id, record.student) * bool(record.latest.stages):
                        if (mark := old.number(old.cell(row))) is not None:
                            self.marks.setdefault(old.identity(row)[1], []).append(mark)

    def may_write(self, row: int, mark: float) -> bool:
        """If so, the mark is remembered as ours."""
        identity, cell = self.gradebook.identity(row)[1], self.gradebook.cell(row)
        ours, number = self.marks.get(identity, []), self.gradebook.number(cell)
        if cell and (number is None or all(abs(number - each) > ROUNDING for each in [*ours, mark])):
            return False
        self.marks[identity] = sorted({*ours, round(mark, 2)})
        return True

    def save(self) -> None:
        save(self.path, json.dumps(self.marks, indent=1, sort_keys=True).encode() + b"\n")
