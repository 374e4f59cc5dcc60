# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Who is who: joins the records, the gradebook's rows and the teacher's decisions into one entry for each student."""
from dataclasses import dataclass, field

from guest.host import Failure

from .decisions import Decision
from .gradebook import Gradebook
from .records import NO_SUBMISSION, Record
from .sheet import letters


@dataclass(eq=False)
class Person:
    name: str
    id: str
    row: int | None = None
    # One from the platform, and others from folders that bear the student's id or login.
    records: list[Record] = field(default_factory=list)
    decision: Decision = field(default_factory=Decision)
    same_as: "Person | None" = None

    @property
    def own_record(self) -> Record | None:
        """A folder is the teacher's own doing, so it comes before the platform's work, whichever was given first."""
        handed_in = [record for record in self.records if record.latest.reason != NO_SUBMISSION]
        handed_in.sort(key=lambda record: (record.platform == "folder", record.latest.order, record.id))
        return handed_in[-1] if handed_in else None

    @property
    def record(self) -> Record | None:
        return self.same_as.record if self.same_as else self.own_record

    @property
    def decided(self) -> Decision | None:
        """The decision that sets this student's total, if one does."""
        return self.decision if self.decision.total is not None else self.same_as.decided if self.same_as else None


class Roster:
    def __init__(self, records: list[Record], gradebook: Gradebook | None, decisions: list[Decision]) -> None:
        self.gradebook = gradebook
        self.people = [Person(*gradebook.identity(row), row) for row in range(len(gradebook.rows))] if gradebook else []
        # What the teacher must see to.
        self.loose_ends: list[str] = []
        rows = {id(record): gradebook.rows_of(record.platform, record.id, record.student) if gradebook else []
                for record in records}
        claims = [row for record in records if record.platform != "folder" for row in rows[id(record)]]
        for record in sorted(records, key=lambda record: (record.platform == "folder", record.id)):
            # A row that two of the platform's students claim, as namesakes do, is neither's.
            self.place(record,
                       [row for row in rows[id(record)] if record.platform == "folder" or claims.count(row) == 1])
        for decision in decisions:
            self.heed(decision)
        for person in self.people:
            self.join_group(person)
        self.people.sort(key=lambda person: (not person.record, person.name.casefold(), person.id))

    def place(self, record: Record, rows: list[int]) -> None:
        owners = [self.people[row] for row in rows]
        if not owners and record.platform == "folder":
            owners = [person for person in self.people if person.row is None and person.id == record.id][:1]
        if not owners:
            self.people.append(Person(record.student, record.id))
            owners = self.people[-1:]
        is_group = self.gradebook and record.platform == "moodle" and self.gradebook.members_of(record.student)
        for person in owners:
            if not person.records and not is_group:
                person.name, person.id = record.student, record.id
            person.records.append(record)

    def find(self, identity: str) -> Person | None:
        """By the id in marks.csv, or else by whatever a folder could be named."""
        found = [person for person in self.people if identity.casefold() == person.id.casefold()]
        if not found and self.gradebook:
            rows = self.gradebook.rows_of_id(identity) or self.gradebook.rows_of_folder(identity)
            found = [person for person in self.people if person.row in rows]
        return found[0] if len(found) == 1 else None

    def heed(self, decision: Decision) -> None:
        person = self.find(decision.id)
        if not person and decision.same_as and not self.gradebook:
            self.people.append(person := Person(decision.id, decision.id))
        if not person:
            self.loose_ends.append(f"decisions.csv names {decision.id}, which is no single student's id")
            return
        for name in ("same_as", "driver", "total"):
            old, new = getattr(person.decision, name), getattr(decision, name)
            if new not in ("", None):
                if old not in ("", None, new):
                    raise Failure(f"decisions.csv has two different values of {name} for {decision.id}")
                setattr(person.decision, name, new)
        person.decision.reason = "; ".join(filter(None, [person.decision.reason, decision.reason]))

    def join_group(self, person: Person) -> None:
        if not person.decision.same_as:
            return
        leader = link = self.find(person.decision.same_as)
        while link and link is not person:
            link = link.same_as
        if leader and not link:
            person.same_as = leader
        elif leader is not person:
            self.loose_ends.append(f"decisions.csv gives {person.id} the mark of {person.decision.same_as}, which "
                                   + ("leads in a circle" if leader else "is no single student's id"))

    def counting(self) -> list[tuple[Record, str]]:
        """Each record whose work counts for somebody, and the file that the teacher has named as its driver, if any."""
        drivers = {id(person.record): person.decision.driver for person in self.people if person.decision.driver}
        records = {id(person.record): person.record for person in self.people if person.record}
        return [(record, drivers.get(key, "")) for key, record in records.items()]

    def other_name(self, person: Person) -> str | None:
        """In Moodle, a group's number may be a participant's too. Accents are easily damaged, so they are left out."""
        if not self.gradebook or person.row is None or not any(each.platform == "moodle" for each in person.records):
            return None
        name = self.gradebook.identity(person.row)[0]
        plain = {letters(each).encode("ascii", "ignore") for each in (name, person.name)}
        return name if self.gradebook.platform == "moodle" and len(plain) > 1 else None

    def lacks_row(self, person: Person) -> bool:
        """A group's folder needs no row, once its members have been named."""
        return bool(self.gradebook) and person.row is None and bool(person.record) and \
            not any(other.same_as is person for other in self.people)
