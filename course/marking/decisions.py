# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Reads decisions.csv, in which the teacher settles what the marker cannot. Nothing ever writes it."""
import csv
import re
from dataclasses import dataclass
from pathlib import Path

from guest.host import Failure

from .sheet import Sheet, letters, values

# What marks.csv says of such a total.
DECIDED = "the total is the teacher's"
COLUMNS = {letters(name): name for name in ("id", "same_as", "driver", "total", "reason")}


@dataclass
class Decision:
    id: str = ""
    same_as: str = ""
    driver: str = ""
    total: float | None = None
    reason: str = ""


def earlier_marks(folder: Path) -> list[dict[str, str]]:
    """The rows of the marks.csv that the last run wrote."""
    if not (folder / "marks.csv").exists():
        return []
    with (folder / "marks.csv").open(encoding="utf-8", errors="replace", newline="") as marks:
        return list(csv.DictReader(marks, restval=""))


def totals_decided_before(folder: Path) -> dict[float, float]:
    """Each total that the last run took from a decision, and what it was out of."""
    return {float(row["total"]): float(row["out_of"]) for row in earlier_marks(folder)
            if DECIDED in row.get("reason", "")}


def total_in(path: Path, cells: dict[str, str], out_of: float) -> float | None:
    """A plain number is out of `out_of`. 9/11 keeps its share whatever that is."""
    text = cells.pop("total", "")
    if not text:
        return None
    found = re.fullmatch(r"(\d+(?:\.\d+)?)(?: */ *([1-9]\d*(?:\.\d+)?))?", text.replace(",", "."))
    if not found or float(found[1]) > float(found[2] or out_of):
        raise Failure(f"{path}: the total for {cells['id']} is {text!r}, but must be a number from 0 to {out_of:g}, "
                      "as in marks.csv, or a share such as 85/100")
    if not found[2] and (before := totals_decided_before(path.parent).get(float(found[1]), out_of)) != out_of:
        raise Failure(f"{path}: the total for {cells['id']} was out of {before:g}, and marks are now out of "
                      f"{out_of:g}. "
                      f"Write {text}/{before:g} to keep its share")
    return round(float(found[1]) * out_of / float(found[2]), 4) if found[2] else float(found[1])


def decision_in(path: Path, cells: dict[str, str], out_of: float) -> Decision:
    if not cells.get("id"):
        raise Failure(f"{path} has a row with no id")
    total = total_in(path, cells, out_of)
    return Decision(**cells, total=total)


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
