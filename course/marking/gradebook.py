# SPDX-License-Identifier: GPL-2.0 OR MIT
"""A platform's exported gradebook: whose each row is, what our column is out of, and the file to upload.

Canvas's layout comes from its lib/gradebook_exporter.rb and gradebook_importer.rb, and that of Moodle's worksheet from
mod/assign/gradingtable.php. Moodle and Blackboard translate their headings, so they are known by their layout.
"""
import re
from collections import Counter
from pathlib import Path
from typing import Callable

from guest.host import Failure

from .sheet import Row, Sheet, letters, value, values

# What Canvas and Blackboard put after an assignment's name: "Maze (77)" and "Maze [Total Pts: 14 Score] |77".
SUFFIX = re.compile(r" *(\(\d+\)|(\[[^][]*\])? *\|\d+)$")
# And what Moodle's export of a course puts round it: "Assignment: Maze (Real)".
MOODLE_TITLE = re.compile(r"([^:]+: (.*)) \(.*\)")
BLACKBOARD_POINTS = re.compile(r"\[[^]:]*:\D*(\d[\d.,]*)[^]]*\] *\|\d+$")
BLACKBOARD_USERNAME = 2
CANVAS_IDENTITY = "Student|LastName|FirstName|ID|SIS User ID|SIS Login ID|Integration ID|Root Account|Section"
ID_HEADING = r"(.*\W)?(id|login|user ?name)(\W.*)?"
ADDRESS_HEADING = r"(student\W?)?(e-?)?mail\W?(add?ress?e?)?|(adresse de )?courriel|" \
    r"(dirección de )?correo( electrónico)?"
NAME_HEADING = r".*(name|nom|naam|apellido).*"
# "Participant 21", in any language.
PARTICIPANT = re.compile(r"(\D+)(\d+)")
# What a platform writes where nobody has entered anything.
NO_MARK = re.compile(r"-?|Needs (Grading|Marking)", re.I)


def login_of(address: str) -> str:
    return address.casefold().partition("@")[0]


def named(column: str, names: list[str]) -> list[int]:
    return [place for place, name in enumerate(names) if name == column] or \
        [place for place, name in enumerate(names) if letters(SUFFIX.sub("", name)) == letters(column)] or \
        [place for place, name in enumerate(names) if (found := MOODLE_TITLE.fullmatch(name)) and
         letters(column) in map(letters, found.groups())]


class Gradebook:
    def __init__(self, path: Path, column: str, id_column: str | None = None) -> None:
        self.sheet = sheet = Sheet(path, lambda names: named(column, names))
        self.column = self.find(column)
        self.rows = sheet.body
        self.platform = self.layout()
        if self.platform == "canvas":
            self.rows = [row for row in sheet.body if value(row, sheet.columns("ID")[0])]
        if short := [row for row in self.rows if len(row) <= self.column]:
            raise Failure(f"{path}: the row that begins with {value(short[0], 0)!r} has no cell for {column!r}")
        self.id_column = self.find(id_column) if id_column else None
        self.address_column = self.find_addresses()
        self.most = self.number(self.maximum_text()) or None

    def find(self, column: str) -> int:
        found = named(column, self.sheet.names)
        if len(found) != 1:
            raise Failure(f"{self.sheet.path} has {len(found) or 'no'} columns named {column!r}. Its columns are: "
                          f"{', '.join(map(repr, self.sheet.names))}")
        return found[0]

    def layout(self) -> str:
        """The platform whose ids the export has, or nothing."""
        names = self.sheet.names
        if names[0] in ("Student", "LastName") and "ID" in names[1:3]:
            return "canvas"
        if re.search(r"\|\d+$", names[self.column]) or names[:3] == ["Last Name", "First Name", "Username"]:
            return "blackboard"
        prefixes = {found and found[1] for found in (PARTICIPANT.fullmatch(value(row, 0)) for row in self.rows)}
        # After the grade, a worksheet has its maximum or its scale, in every row.
        after = {value(row, self.column + 1) for row in self.rows}
        is_worksheet = len(after) == 1 and all(after) or names[0] == "Identifier"
        return "moodle" if len(prefixes) == 1 and all(prefixes) and is_worksheet else ""

    def find_addresses(self) -> int | None:
        """Addresses may be those of tutors or partners. Unless the heading says whose, nothing may rival them."""
        found = [column for column in range(len(self.sheet.names))
                 if any(re.fullmatch(r"[^@\s]+@[^@\s]+", value(row, column)) for row in self.rows)]
        if len(found) > 1 or any(not self.platform and set(self.id_columns()) - {column} or self.names_others(column)
                                 for column in found):
            found = [column for column in found if column in self.sheet.columns(ADDRESS_HEADING)]
        return found[0] if len(found) == 1 else None

    def names_others(self, column: int) -> bool:
        """Whether most addresses in this column, or the parts before their @, stand in another row too."""
        rows_with = Counter(word for row in self.rows for word in {login_of(cell) for cell in values(row)})
        logins = [login for row in self.rows if (login := login_of(value(row, column)))]
        return 2 * sum(rows_with[login] > 1 for login in logins) > len(logins)

    def maximum_text(self) -> str:
        if self.platform == "moodle":
            return value(self.rows[0], self.column + 1)
        if found := BLACKBOARD_POINTS.search(self.sheet.names[self.column]):
            return found[1]
        return next((value(row, self.column) for row in self.sheet.body if value(row, 0) == "Points Possible"), "")

    def number(self, text: str) -> float | None:
        """The last point or comma is the decimal one. But before three digits it parts thousands, except in Moodle."""
        text = re.sub(r"(?<=\d)[^\w.,/-](?=\d{3})", "", text)
        if not re.fullmatch(r"\d+([.,]\d+)*", text):
            return None
        *groups, last = re.split("[.,]", text)
        has_decimals = groups and (len(last) != 3 or self.platform == "moodle")
        return float("".join(groups) + ("." if has_decimals else "") + last)

    def cell(self, row: int) -> str:
        text = value(self.rows[row], self.column)
        return "" if NO_MARK.fullmatch(text) else text

    def cells(self) -> dict[str, str]:
        """Our column's cell for each student's id."""
        return {self.identity(row)[1]: self.cell(row) for row in range(len(self.rows))}

    def id_columns(self) -> list[int]:
        """The platform's own id comes first, and then logins."""
        if self.platform == "canvas":
            return self.sheet.columns("ID|SIS Login ID")
        if self.platform == "blackboard":
            return self.sheet.columns("Username") or [BLACKBOARD_USERNAME]
        others = [column for column in self.sheet.columns(ID_HEADING) if column != self.column]
        return [0, *others] if self.platform == "moodle" else others

    def ids(self, row: Row) -> list[str]:
        ids = [value(row, column) for column in self.id_columns()]
        return [re.sub(r"^\D+", "", ids[0]), *ids[1:]] if self.platform == "moodle" else ids

    def addresses(self, row: Row) -> list[str]:
        """Its e-mail address, and the part before the @."""
        address = value(row, self.address_column) if self.address_column is not None else ""
        return [address, login_of(address)] if address else []

    def name_parts(self, row: Row) -> list[str]:
        if self.platform == "moodle":
            return [value(row, 1)]
        has_two = self.platform == "blackboard" or 1 in self.sheet.columns(NAME_HEADING)
        return values(row)[:2] if has_two else value(row, 0).split(", ")

    def identity(self, row: int) -> tuple[str, str]:
        """The student's name and id."""
        cells = self.rows[row]
        name = (", " if self.platform in ("canvas", "blackboard") else " ").join(self.name_parts(cells))
        chosen = [value(cells, self.id_column)] if self.id_column is not None and not self.platform else []
        return name, next(filter(None, [*chosen, *self.ids(cells), *self.addresses(cells)]), name)

    def rows_where(self, wanted: str, keys: Callable[[Row], list[str]]) -> list[int]:
        return [place for place, row in enumerate(self.rows)
                if wanted and wanted.casefold() in map(str.casefold, keys(row))]

    def rows_named(self, name: str) -> list[int]:
        return self.rows_where(letters(name), lambda row: [letters("".join(parts)) for parts in
                                                           (self.name_parts(row), self.name_parts(row)[::-1])])

    def rows_of_id(self, identity: str) -> list[int]:
        return self.rows_where(identity, lambda row: self.ids(row)[:1])

    def rows_of_folder(self, name: str) -> list[int]:
        if self.id_column is not None:
            column = self.id_column
            return self.rows_where(name, lambda row: [value(row, column), login_of(value(row, column))])
        if any(any(self.ids(row)) or self.addresses(row) for row in self.rows):
            found = self.rows_where(name, self.ids) or self.rows_where(name, self.addresses)
            # One student's number at the university may be another's id in Canvas.
            rivals = self.rows_where(name, lambda row: [value(row, at) for at in self.sheet.columns("SIS User ID")])
            return sorted({*found, *rivals}) if found else []
        return self.rows_named(name)

    def members_of(self, group: str) -> list[int]:
        """For group work, Moodle's download has the group's number, and the worksheet a column with its name."""
        if self.platform != "moodle" or self.rows_named(group):
            return []
        return self.rows_where(letters(group), lambda row: [*map(letters, values(row)[2:self.column])])

    def rows_of(self, platform: str, identity: str, name: str) -> list[int]:
        """One row, or none if it is in doubt. Only a group has several."""
        if platform == self.platform == "moodle" and (members := self.members_of(name)):
            return members
        if platform == self.platform:
            found = self.rows_of_id(identity)
            # Each Moodle assignment numbers its participants anew, so this would be another one's worksheet.
            if platform == "moodle" and (namesakes := self.rows_named(name)) and not set(found) & set(namesakes):
                return []
        elif platform == "moodle":
            found = [] if self.platform else self.rows_named(name)
        else:
            found = [] if platform == "canvas" and self.platform else self.rows_of_folder(identity)
        return found if len(found) == 1 else []

    def column_with(self, text: str) -> str | None:
        return next((name for column, name in enumerate(self.sheet.names[:self.column])
                     if self.rows_where(text, lambda row: [value(row, column), login_of(value(row, column))])), None)

    def filled(self, points: dict[int, float]) -> bytes:
        """Canvas's import sets every cell of every column that it is given, so it gets no other assignment's."""
        point = "," if self.sheet.separator == ";" or re.search(r",\d\d?$", self.maximum_text()) else "."
        changes = [(self.rows[row][self.column], f"{mark:.2f}".rstrip("0").rstrip(".").replace(".", point))
                   for row, mark in points.items()]
        only = [*self.sheet.columns(CANVAS_IDENTITY), self.column] if self.platform == "canvas" else None
        return self.sheet.rewritten(changes, only)
