# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Reads decisions.csv, in which the teacher settles what the marker cannot. Nothing ever writes it."""
import re
from dataclasses import dataclass
from pathlib import Path

from guest.host import Failure

from .sheet import Sheet, letters, values

COLUMNS = {letters(name): name for name in ("id", "same_as", "driver", "total", "reason")}


@dataclass
class Decision:
    id: str = ""
    same_as: str = ""
    driver: str = ""
    total: float | None = None
    reason: str = ""


def decision_in(path: Path, cells: dict[str, str], out_of: float) -> Decision:
    total = cells.pop("total", "")
    if not cells.get("id"):
        raise Failure(f"{path} has a row with no id")
    if total and not (re.fullmatch(r"\d+([.,]\d+)?", total) and float(total.replace(",", ".")) <= out_of):
        raise Failure(f"{path}: the total for {cells['id']} is {total!r}, but must be a number from 0 to "
                      f"{out_of:g}, as in marks.csv. It is scaled to the gradebook afterwards")
    return Decision(**cells, total=float(total.replace(",", ".")) if total else None)


def read(folder: Path, out_of: float) -> list[Decision]:
    path = folder / "decisions.csv"
    if not path.exists():
        return []
    sheet = Sheet(path, lambda names: "id" in map(letters, names))
    if unknown := [name for name in sheet.names if name and letters(name) not in COLUMNS]:
        raise Failure(f"{path} has a column {unknown[0]!r}. Its first row may name only these: "
                      f"{', '.join(COLUMNS.values())}")
    for row in sheet.body:
        if any(values(row)[len(sheet.names):]):
            raise Failure(f"{path}: the row of {values(row)[0]} has too many cells; put quotes round one with a comma")
    rows = ({COLUMNS[letters(name)]: cell for name, cell in zip(sheet.names, values(row)) if name}
            for row in sheet.body)
    return [decision_in(path, cells, out_of) for cells in rows]
