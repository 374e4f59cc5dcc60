# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Makes marks.csv, gradebook.csv and the feedback from the records."""
from collections import Counter

from guest.host import Failure

from . import similarity
from .formats import csv_row, first_reason, heading, save, text
from .gradebook import Gradebook
from .marks import Stage
from .records import MARKED, NO_SUBMISSION, NOT_MARKED, NOT_REACHED, Record, Records

NO_ROW = "no single row of the gradebook is this student's, so enter this one yourself"


def feedback(record: Record, stages: list[Stage]) -> list[str]:
    if record.status(stages) != MARKED:
        return [f"Student: {record.student}", *f"Not marked: {reason(record, stages)}".split("\n")]
    marks = record.marks(stages)
    lines = [f"Student: {record.student}", f"Mark: {marks.score(*stages):g} of {out_of(stages):g}", *heading(marks)[1:]]
    for stage in stages:
        lines += ["", f"Stage {stage.number}, {stage.title}: {marks.passed(stage)} of {len(stage.rules)} rules hold."]
        for verdict in marks.verdicts:
            if verdict.stage == stage and not verdict.passed and not marks.unbuilt:
                lines += ["", f"Failed: {verdict.rule}", *(f"    {line}" for line in verdict.reasons)]
    return lines


def reason(record: Record, stages: list[Stage]) -> str:
    if record.status(stages) == MARKED:
        return first_reason(record.marks(stages))
    return "" if record.status(stages) == NO_SUBMISSION else record.latest.reason or NOT_REACHED


def out_of(stages: list[Stage]) -> float:
    return round(sum(stage.points for stage in stages), 4)


class Outputs:
    def __init__(self, records: Records, stages: list[Stage], gradebook: Gradebook | None) -> None:
        self.records, self.stages, self.gradebook = records, stages, gradebook
        self.everyone = sorted(records.all.values(), key=lambda record: (record.student.casefold(), record.id))
        self.rows = gradebook.match(self.everyone) if gradebook else [None] * len(self.everyone)
        self.matches: dict[str, tuple[str, int] | None] = {}
        # What the teacher must hear of, besides the rows.
        self.remarks: list[str] = []
        if gradebook and all(row is None for row in self.rows):
            raise Failure("no student of the download is in the gradebook; is it this class's, from the same platform?")
        if gradebook and gradebook.most and gradebook.most != out_of(stages):
            self.remarks.append(f"the gradebook's column is out of {gradebook.most:g}, so the marks, which are out of "
                                f"{out_of(stages):g}, are scaled to that")

    def compare(self) -> None:
        drivers = [record for record in self.everyone if record.latest.sources]
        try:
            found = similarity.closest([(record.student, self.records.sources(record)) for record in drivers])
            self.matches = {record.slug: match for record, match in zip(drivers, found)}
        except (Failure, OSError) as failure:
            self.remarks.append(f"nothing was compared for copying, which needs sim_c (similarity-tester): {failure}")

    def row(self, record: Record, in_gradebook: bool) -> list[str]:
        status, points = record.status(self.stages), [""] * (len(self.stages) + 2)
        if status == MARKED:
            marks = record.marks(self.stages)
            points = [f"{number:g}" for number in
                      (*map(marks.score, self.stages), marks.score(*self.stages), out_of(self.stages))]
        reasons = [NO_ROW] * (not in_gradebook) + [" ".join(reason(record, self.stages).split())[:500]]
        return [record.student, record.id, "yes" if record.latest.late else "", status, *points,
                *map(str, self.matches.get(record.slug) or ("", "")), "; ".join(filter(None, reasons))]

    def absentees(self) -> list[list[str]]:
        """While a submission has no row, it could be that of anybody who seems to have handed nothing in."""
        if not self.gradebook:
            return []
        doubt = "unless it is one of the submissions that have no row" * (None in self.rows)
        return [[*self.gradebook.identity(row), "", NO_SUBMISSION, *[""] * (len(self.stages) + 4), doubt]
                for place, row in enumerate(self.gradebook.rows) if place not in self.rows]

    def write(self) -> Counter[str]:
        """Returns how many rows have each status."""
        folder = self.records.folder
        (folder / "feedback").mkdir(exist_ok=True)
        for record in self.everyone:
            if record.status(self.stages) != NO_SUBMISSION:
                save(folder / "feedback" / f"{self.records.path(record).stem}.txt",
                     "".join(f"{text(line)}\n" for line in feedback(record, self.stages)).encode())
        rows = [self.row(record, not self.gradebook or row is not None)
                for record, row in zip(self.everyone, self.rows)] + self.absentees()
        names = ["student", "id", "late", "status", *(stage.name for stage in self.stages), "total", "out_of",
                 "similar_to", "similarity", "reason"]
        save(folder / "marks.csv", "".join(map(csv_row, [names, *rows])).encode())
        if self.gradebook:
            scale = (self.gradebook.most or out_of(self.stages)) / (out_of(self.stages) or 1)
            save(folder / "gradebook.csv", self.gradebook.filled(
                {row: record.marks(self.stages).score(*self.stages) * scale for record, row
                 in zip(self.everyone, self.rows) if row is not None and record.status(self.stages) == MARKED}))
        elif (folder / "gradebook.csv").exists():
            (folder / "gradebook.csv").replace(folder / "gradebook-outdated.csv")
            self.remarks.append("without --gradebook, the earlier gradebook.csv is now gradebook-outdated.csv")
        return Counter(row[3] for row in rows)

    def loose_ends(self) -> list[str]:
        """Whom the teacher must see to."""
        return [f"{record.student}: {NOT_MARKED}: {reason(record, self.stages).splitlines()[0]}"
                for record in self.everyone if record.status(self.stages) == NOT_MARKED] + \
            [f"{record.student}: {NO_ROW}" for record, row in zip(self.everyone, self.rows)
             if self.gradebook and row is None]
