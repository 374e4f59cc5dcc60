# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Writes marks as TAP or Gradescope's results.json, and rows of CSV. Names and messages stay text in each."""
import csv
import io
import json
import re
from itertools import count
from pathlib import Path
from typing import Iterable

from .marks import Listener, Marks, Outcome, Stage, Verdict, out_of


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

    def __init__(self, path: Path | None, stages: list[Stage]) -> None:
        self.path, self.stages = path, stages
        self.written = ""
        # A pipe or a terminal cannot be rewritten, and nor can /dev/stdout, whatever it stands for.
        self.file = path if path and not path.is_relative_to("/dev") and (path.is_file() or not path.exists()) else None

    def write(self, more: str) -> None:
        self.written += more
        if self.file:
            save(self.file, self.written.encode())
        else:
            with open(self.path or 1, "ab", closefd=bool(self.path)) as out:
                out.write(more.encode())

    def not_marked(self, reason: str) -> None:
        raise NotImplementedError


class Tap(Format):
    def say(self, *lines: str) -> None:
        self.write("".join(f"{text(line)}\n" for line in ["TAP version 13"] * (not self.written) + [*lines]))

    def comment(self, *lines: str) -> None:
        self.say(*(f"# {line}" for line in lines))

    def built(self, marks: Marks) -> None:
        self.comment(*heading(marks))

    def verdict(self, marks: Marks, verdict: Verdict) -> None:
        if verdict.rule == verdict.stage.rules[0]:
            self.comment(f"Stage {verdict.stage.number}: {verdict.stage.title}")
        # A bare # would begin a directive, and "# TODO" makes a failure count as a pass.
        name = re.sub(r"[\\#]", r"\\\g<0>", f"{verdict.stage.title}: {verdict.rule}")
        self.say(f"{'' if verdict.passed else 'not '}ok {len(marks.verdicts)} - {name}")
        # The note under a rule that has passed would otherwise stand under nearly every one.
        if not verdict.passed or verdict.reasons not in [each.reasons for each in marks.verdicts[:-1]]:
            self.comment(*verdict.reasons)

    def marked(self, marks: Marks) -> None:
        passed = sum(map(marks.passed, self.stages))
        self.say(f"1..{len(marks.verdicts)}")
        self.comment(*(f"{stage.title}: {marks.passed(stage)} of {len(stage.rules)}" for stage in self.stages))
        if any(stage.points != len(stage.rules) for stage in self.stages):
            self.comment(f"points: {marks.score(*self.stages):g} of {out_of(self.stages):g}")
        self.say(f"{passed} passed, {len(marks.verdicts) - passed} failed")

    def not_marked(self, reason: str) -> None:
        self.say("Bail out! Nothing was marked.")


class Gradescope(Format):
    """A file is brought up to date after each rule, so a time-out keeps what was earned."""

    def give(self, results: dict[str, object], final: bool) -> None:
        # Without these, Gradescope may take the output for HTML.
        formats = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
        if final or self.file:
            self.written = ""
            self.write(json.dumps(results | formats, indent=2) + "\n")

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
        self.give({"score": marks.score(*self.stages), "output": "\n".join(map(text, heading(marks))), "tests": tests},
                  final)

    def verdict(self, marks: Marks, verdict: Verdict) -> None:
        self.so_far(marks)

    def marked(self, marks: Marks) -> None:
        self.so_far(marks, final=True)

    def not_marked(self, reason: str) -> None:
        """Results without a score are invalid, and Gradescope would then show the student nothing of the reason."""
        lines = f"Not marked: {reason}\nThis 0 is no mark. Mend the cause and submit again, or tell your teacher."
        self.give({"score": 0, "output": "\n".join(map(text, lines.split("\n")))}, True)


FORMATS = {"tap": Tap, "gradescope": Gradescope}


def put_aside(path: Path, label: str) -> str:
    """Renames a file without replacing another, and returns its new name."""
    names = (path.with_stem(f"{path.stem}-{label}" + f"-{number}" * (number > 1)) for number in count(1))
    return path.rename(next(name for name in names if not name.exists())).name
