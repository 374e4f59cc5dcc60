# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Writes marks as TAP, CSV or Gradescope's results.json. A submission's name and messages stay text in each."""
import csv
import io
import json
import re
from pathlib import Path
from typing import Iterable

from guest.host import Failure

from .marks import Listener, Marks, Outcome, Stage, Verdict


def text(line: str) -> str:
    """One line, without control codes, marks that turn its direction, or bytes that are not UTF-8."""
    return re.sub("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", "?", line)


def csv_cell(cell: str) -> str:
    """A spreadsheet takes a cell that begins with one of these for a formula, unless an apostrophe comes first."""
    return re.sub(r"^(?=\s*[=+@-])", "'", text(cell))


def csv_row(cells: Iterable[str]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerow(map(csv_cell, cells))
    return out.getvalue()


def save(path: Path, data: bytes) -> None:
    """Whenever the program is stopped, the file is either the old one or the new one."""
    path = path.resolve()
    new = path.with_name(f".{path.name}.new")
    new.write_bytes(data)
    new.replace(path)


def heading(marks: Marks) -> list[str]:
    return [f"Driver: {marks.name}", f"Seed: {marks.seed}", f"Kernel: {marks.kernel}", *marks.notes, *marks.unbuilt]


def first_reason(marks: Marks) -> str:
    failures = [[f"{each.stage.name}: {each.rule}:", *each.reasons] for each in marks.verdicts if not each.passed]
    return " ".join(map(str.strip, marks.unbuilt or next(iter(failures), [])))[:500]


class Format(Listener):
    """Writes to standard output, or to the file `path`, which is left alone until there is something to say."""

    def __init__(self, path: Path | None, stages: list[Stage], names: list[str]) -> None:
        self.path, self.stages, self.names = path, stages, names
        self.total = round(sum(stage.points for stage in stages), 4)
        self.written = ""
        # A pipe or a terminal cannot be rewritten, and nor can /dev/stdout, whatever it stands for.
        self.file = path if path and not path.is_relative_to("/dev") and (path.is_file() or not path.exists()) else None
        self.open()

    def write(self, more: str) -> None:
        self.written += more
        if self.file:
            save(self.file, self.written.encode())
        else:
            with open(self.path or 1, "ab", closefd=bool(self.path)) as out:
                out.write(more.encode())

    def open(self) -> None:
        pass

    def not_marked(self, name: str, reason: str) -> None:
        pass

    def close(self) -> None:
        pass


class Tap(Format):
    def open(self) -> None:
        self.passed = self.failed = 0
        self.scores: list[str] = []

    def say(self, *lines: str) -> None:
        self.write("".join(f"{text(line)}\n" for line in ["TAP version 13"] * (not self.written) + [*lines]))

    def comment(self, *lines: str) -> None:
        self.say(*(f"# {line}" for line in lines))

    def prefix(self, marks: Marks) -> str:
        return f"{marks.name}: " if len(self.names) > 1 else ""

    def built(self, marks: Marks) -> None:
        self.comment(*heading(marks))

    def verdict(self, marks: Marks, verdict: Verdict) -> None:
        if verdict.rule == verdict.stage.rules[0]:
            self.comment(f"Stage {verdict.stage.number}: {verdict.stage.title}")
        self.passed += verdict.passed
        self.failed += not verdict.passed
        # A bare # would begin a directive, and "# TODO" makes a failure count as a pass.
        name = re.sub(r"[\\#]", r"\\\g<0>", f"{self.prefix(marks)}{verdict.stage.title}: {verdict.rule}")
        self.say(f"{'' if verdict.passed else 'not '}ok {self.passed + self.failed} - {name}")
        # The note under a rule that has passed would otherwise stand under nearly every one.
        if not verdict.passed or verdict.reasons not in [each.reasons for each in marks.verdicts[:-1]]:
            self.comment(*verdict.reasons)

    def marked(self, marks: Marks) -> None:
        self.scores += [f"{self.prefix(marks)}{stage.title}: {marks.passed(stage)} of {len(stage.rules)}"
                        for stage in self.stages]
        if len(self.names) > 1 or any(stage.points != len(stage.rules) for stage in self.stages):
            self.scores.append(f"{self.prefix(marks)}points: {marks.score(*self.stages):g} of {self.total:g}")

    def not_marked(self, name: str, reason: str) -> None:
        self.scores.append(f"{name}: not marked")

    def close(self) -> None:
        if not self.passed + self.failed:
            self.say("Bail out! Nothing was marked.")
            return
        self.say(f"1..{self.passed + self.failed}")
        self.comment(*self.scores)
        self.say(f"{self.passed} passed, {self.failed} failed")


class Csv(Format):
    def open(self) -> None:
        if not self.file or not self.file.exists():
            return
        rows = list(csv.reader(io.StringIO(self.file.read_text(errors="replace").replace("\0", ""))))[1:]
        if others := {row[0] for row in rows if row} - {*map(csv_cell, self.names)}:
            raise Failure(f"{self.path} has the marks of others, such as {min(others)}, which would be lost. Name "
                          "another file, or use scripts/mark, which adds late work to a class")

    def row(self, name: str, points: list[str], reason: str, seed: str) -> None:
        names = ["submission", *(stage.name for stage in self.stages), "total", "out_of", "reason", "seed"]
        self.write(csv_row(names) * (not self.written) + csv_row([name, *points, reason, seed]))

    def marked(self, marks: Marks) -> None:
        points = [*map(marks.score, self.stages), marks.score(*self.stages), self.total]
        self.row(marks.name, [f"{number:g}" for number in points], first_reason(marks), str(marks.seed))

    def not_marked(self, name: str, reason: str) -> None:
        self.row(name, [""] * (len(self.stages) + 2), f"not marked: {' '.join(reason.split())}"[:500], "")


class Gradescope(Format):
    """One object a submission. A file is brought up to date after each rule, so a time-out keeps what was earned."""

    def give(self, name: str, results: dict[str, object], final: bool) -> None:
        # Without these, Gradescope may take the output for HTML.
        formats = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
        whole = json.dumps(results | formats, indent=2) + "\n"
        if self.path and len(self.names) > 1:
            folder = self.path.joinpath(*(part for part in Path(name).parts if part not in ("/", "..")))
            folder.mkdir(parents=True, exist_ok=True)
            save(folder / "results.json", whole.encode())
        elif final or self.file:
            self.written = ""
            self.write(whole)

    def so_far(self, marks: Marks, final: bool = False) -> None:
        stopped = Outcome(False, ["Not checked, since the marking was stopped before this rule."])
        rules = [Verdict(stage, rule, False, stopped.reasons, stopped) for stage in self.stages for rule in stage.rules]
        tests = [{"number": f"{verdict.stage.number}.{verdict.stage.rules.index(verdict.rule) + 1}",
                  "name": f"{verdict.stage.title}: {verdict.rule}",
                  "score": round(verdict.passed * verdict.stage.points / len(verdict.stage.rules), 4),
                  "max_score": round(verdict.stage.points / len(verdict.stage.rules), 4),
                  "status": "passed" if verdict.passed else "failed",
                  "output": "\n".join(map(text, verdict.reasons))}
                 for verdict in [*marks.verdicts, *rules[len(marks.verdicts):]]]
        self.give(marks.name, {"score": marks.score(*self.stages), "output": "\n".join(map(text, heading(marks))),
                               "tests": tests}, final)

    def verdict(self, marks: Marks, verdict: Verdict) -> None:
        self.so_far(marks)

    def marked(self, marks: Marks) -> None:
        self.so_far(marks, final=True)

    def not_marked(self, name: str, reason: str) -> None:
        """There is no score, and not a score of 0."""
        self.give(name, {"output": "\n".join(map(text, f"Not marked: {reason}".split("\n")))}, True)


FORMATS = {"tap": Tap, "csv": Csv, "gradescope": Gradescope}
