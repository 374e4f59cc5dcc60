# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Makes marks.csv, gradebook.csv and the feedback from the records."""
from collections import Counter

from guest.host import Failure

from . import similarity
from .decisions import DECIDED, earlier_marks
from .entered import Entered
from .formats import csv_row, first_reason, heading, put_aside, save, text
from .marks import Marks, Stage, out_of
from .order import doubt_of_order
from .records import MARKED, NO_SUBMISSION, NOT_MARKED, NOT_REACHED, Record, Records, file_name
from .roster import Person, Roster
from .sources import PASSED_OVER


def failed_rules(marks: Marks, stages: list[Stage]) -> list[str]:
    lines = heading(marks)[1:]
    for stage in stages:
        lines += ["", f"Stage {stage.number}, {stage.title}: {marks.passed(stage)} of {len(stage.rules)} rules hold."]
        for verdict in marks.verdicts:
            if verdict.stage == stage and not verdict.passed and not marks.unbuilt:
                lines += ["", f"Failed: {verdict.rule}", *(f"    {line}" for line in verdict.reasons)]
    return lines


class Outputs:
    def __init__(self, records: Records, roster: Roster, stages: list[Stage], entered: Entered | None) -> None:
        self.records, self.roster, self.stages, self.entered = records, roster, stages, entered
        self.matches: dict[int, tuple[str, int] | None] = {}
        # For each record, why its work may not be the latest. That is known only once the marking is over.
        self.doubts: dict[int, str] = {}
        # For each student whose cell is the teacher's, what is said of it.
        self.kept: dict[Person, str] = {}
        # What the teacher should hear of, besides the loose ends.
        self.remarks: list[str] = []

    def compare(self) -> None:
        drivers = [record for record, _ in self.roster.counting() if record.latest.sources]
        try:
            found = similarity.closest([(record.student, self.records.sources(record)) for record in drivers])
            self.matches = dict(zip(map(id, drivers), found))
        except (Failure, OSError) as failure:
            self.remarks.append(f"nothing was compared for copying, which needs sim_c (similarity-tester): {failure}")

    def marks(self, person: Person) -> Marks | None:
        record = person.record
        if not record or record.status(self.stages) != MARKED or self.doubts[id(record)]:
            return None
        return record.marks(self.stages)

    def total(self, person: Person) -> float | None:
        if person.decided:
            return person.decided.total
        return marks.score(*self.stages) if (marks := self.marks(person)) else None

    def status(self, person: Person) -> str:
        return MARKED if self.total(person) is not None else NOT_MARKED if person.record else NO_SUBMISSION

    def why_not_marked(self, record: Record) -> str:
        return self.doubts[id(record)] or record.latest.reason or NOT_REACHED

    def no_row(self, person: Person) -> str:
        column = self.roster.gradebook.column_with(person.id) if self.roster.gradebook else None
        is_folder = all(record.platform == "folder" for record in person.records)
        return "no single row of the gradebook is this student's; " + (
            f"if folders are named by the column {column!r}, give that as --id-column" if column and is_folder else
            f"in decisions.csv, give {person.id} as the same_as of its student's id")

    def decisions(self, person: Person) -> list[str]:
        said = [f"the same as {person.same_as.name}"] if person.same_as else []
        said += [DECIDED] * bool(person.decided)
        reason = (person.decided or person.decision).reason
        return said + [reason] * bool(reason)

    def feedback(self, person: Person, record: Record | None) -> list[str]:
        total, marks = self.total(person), self.marks(person)
        lines = [f"Student: {person.name}"]
        if total is not None:
            lines.append(f"Mark: {total:g} of {out_of(self.stages):g}")
        elif record:
            lines += f"Not marked: {self.why_not_marked(record)}".split("\n")
        lines += [f"Decided: {'; '.join(self.decisions(person))}"] * bool(self.decisions(person))
        return lines + (failed_rules(marks, self.stages) if marks else [])

    def reasons(self, person: Person) -> list[str]:
        marks, record = self.marks(person), person.record
        reasons = [self.no_row(person)] * self.roster.lacks_row(person) + [self.kept.get(person, "")] + \
            self.decisions(person)
        if record:
            return [*reasons, first_reason(marks) if marks else " ".join(self.why_not_marked(record).split())[:500]]
        has_strangers = any(map(self.roster.lacks_row, self.roster.people))
        return reasons + ["unless it is one of the submissions that have no row"] * has_strangers

    def row(self, person: Person) -> list[str]:
        marks, total, record = self.marks(person), self.total(person), person.record
        points = [f"{marks.score(stage):g}" if marks else "" for stage in self.stages]
        points += ["", ""] if total is None else [f"{total:g}", f"{out_of(self.stages):g}"]
        return [person.name, person.id, "yes" if record and record.latest.late else "", self.status(person), *points,
                *map(str, self.matches.get(id(record)) or ("", "")), "; ".join(filter(None, self.reasons(person)))]

    def write_feedback(self) -> None:
        folder = self.records.folder / "feedback"
        folder.mkdir(exist_ok=True)
        # The last run may have known a student by another name or id. Format 1 named these files as the records.
        for name in [*(file_name(row.get("student", ""), row.get("id", "")) for row in earlier_marks(folder.parent)),
                     *(self.records.path(record).stem for record in self.records.all.values())]:
            (folder / f"{name}.txt").unlink(missing_ok=True)
        uses: Counter[str] = Counter()
        for person in self.roster.people:
            if self.status(person) != NO_SUBMISSION:
                name = file_name(person.name, person.id)
                uses[name.casefold()] += 1
                save(folder / f"{name}{f' ({uses[name.casefold()]})' * (uses[name.casefold()] > 1)}.txt",
                     "".join(f"{text(line)}\n" for line in self.feedback(person, person.record)).encode())

    def write_gradebook(self, entered: Entered) -> None:
        gradebook, full = entered.gradebook, out_of(self.stages)
        if not gradebook.most:
            self.remarks.append(f"the gradebook does not say what its column is out of, so the marks are raw, out of "
                                f"{full:g}; to scale them, give --out-of")
        elif gradebook.most != full:
            self.remarks.append(f"the gradebook's column is out of {gradebook.most:g}, so the marks, which are out of "
                                f"{full:g}, are scaled to that")
        if entered.is_edited(path := self.records.folder / "gradebook.csv"):
            self.remarks.append("the earlier gradebook.csv had cells that are neither ours nor in the export, so it is "
                                f"now {put_aside(path, 'edited')}; enter such marks on the platform, or in "
                                "decisions.csv")
        points = {}
        for person in self.roster.people:
            if person.row is None or (total := self.total(person)) is None:
                continue
            mark = total * (gradebook.most or full) / (full or 1)
            cell = gradebook.cell(person.row)
            if entered.may_write(person.row, mark):
                points[person.row] = mark
                if cell and gradebook.number(cell) != round(mark, 2):
                    self.remarks.append(f"{person.name}: the {cell} that we gave earlier becomes {round(mark, 2):g}")
            else:
                self.kept[person] = f"the gradebook's {cell!r} is kept, in place of {round(mark, 2):g}"
        entered.save()
        save(path, gradebook.filled(points))

    def write(self) -> Counter[str]:
        """Returns how many students have each status."""
        folder = self.records.folder
        self.doubts = {id(record): doubt_of_order(self.records, record, person.records, self.stages)
                       for person in self.roster.people for record in person.records}
        self.write_feedback()
        if self.entered:
            self.write_gradebook(self.entered)
        elif (folder / "gradebook.csv").exists():
            self.remarks.append("without --gradebook, the earlier gradebook.csv is now "
                                + put_aside(folder / "gradebook.csv", "outdated"))
        names = ["student", "id", "late", "status", *(stage.name for stage in self.stages), "total", "out_of",
                 "similar_to", "similarity", "reason"]
        save(folder / "marks.csv", "".join(map(csv_row, [names, *map(self.row, self.roster.people)])).encode())
        self.remarks += [f"{person.name}: {remark}" for person in self.roster.people
                         for remark in self.remarks_on(person)]
        return Counter(map(self.status, self.roster.people))

    def remarks_on(self, person: Person) -> list[str]:
        marks, record = self.marks(person), person.own_record
        remarks = [self.kept[person]] if person in self.kept else []
        if self.entered and person.row is not None and self.total(person) is None and \
                self.entered.place_of_cell(person.row) is not None:
            remarks.append("has no mark now, but the gradebook still holds one that we gave earlier")
        remarks += [note for note in (record.latest.files if record else []) if note.startswith(PASSED_OVER)]
        if marks and marks.unbuilt and not person.decided:
            remarks.append("the compiler refuses the driver, so the mark is 0")
        if record and person.same_as:
            remarks.append(f"their own work does not count, as decisions.csv gives {person.id} the mark of "
                           f"{person.same_as.id}")
        elif record and sum(each.latest.reason != NO_SUBMISSION for each in person.records) > 1:
            others = ", ".join(each.id for each in person.records if each is not record and each.platform == "folder")
            remarks.append(f"the work in the folder {record.id} counts, and not that "
                           + (f"in {others}, which is older" if others else "on the platform"))
        versions = {each.content or each.sources for record in person.records for each in record.submissions}
        if len(versions) > 1 and (person.decision.driver or person.decision.total is not None):
            remarks.append(f"has handed in {len(versions)} versions; check that decisions.csv still suits the latest"
                           + (f", which gets {marks.score(*self.stages):g}" if marks else ""))
        if record and person.decision.driver and not record.latest.content:
            remarks.append("to make another file the driver, give this student's download once more")
        if stranger := self.roster.other_name(person):
            remarks.append(f"by its number, this work is {stranger}'s; check that it is no group's")
        return remarks

    def loose_ends(self) -> list[str]:
        """Whom the teacher must see to."""
        people = self.roster.people
        return [f"{person.name}: {NOT_MARKED}: {self.why_not_marked(person.record).splitlines()[0]}"
                for person in people if person.record and self.status(person) == NOT_MARKED] + \
            [f"{person.name}: {self.no_row(person)}" for person in people if self.roster.lacks_row(person)] + \
            self.roster.loose_ends
