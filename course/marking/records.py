# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The records, one file for each student, from which every other output is made. course/marking.md has the format."""
import hashlib
import json
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, TypedDict

from guest.host import CHECKOUT, Failure

from . import archives, sources
from .downloads import Student
from .formats import save
from .marks import Doubt, Marks, Outcome, Stage, Verdict

FORMAT = 2
MARKED, NOT_MARKED, NO_SUBMISSION = "marked", "not marked", "no submission"
NOT_REACHED = "the marking has not reached it yet; run the command again"
# The files that decide a verdict.
CHECKER = ["include/maze.h", "course/checker/**/*.[ch]", "course/watcher/*.[ch]", "course/marking/watcher.py",
           "course/marking/stage.py", "course/marking/reading.py"]


def digest(files: dict[str, bytes]) -> str:
    return hashlib.sha256(b"".join(b"%s\0%d\0%s" % (name.encode(), len(data), data)
                                   for name, data in sorted(files.items()))).hexdigest()


def checker_version() -> str:
    files = {str(path.relative_to(CHECKOUT)): path.read_bytes() for part in CHECKER for path in CHECKOUT.glob(part)}
    return f"{(CHECKOUT / 'VERSION').read_text().strip()}+{digest(files)[:12]}"


class Rule(TypedDict):
    """A rule's outcome. Which rule pays for a finding depends on which are counted, so that is not stored."""
    rule: str
    passed: bool
    held: bool
    reasons: list[str]
    findings: dict[str, list[str]]


def as_rule(verdict: Verdict) -> Rule:
    outcome = verdict.outcome
    return Rule(rule=verdict.rule, passed=outcome.held and not outcome.findings, held=outcome.held,
                reasons=outcome.reasons, findings=outcome.findings)


def migrated(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had no findings apart from a rule's own verdict."""
    for submission in data["submissions"]:
        for rules in submission["stages"].values():
            rules[:] = [{"held": rule["passed"], "findings": {}} | rule for rule in rules]
    return data


@dataclass
class Submission:
    """What was handed in, and all that is known of its marking. `sources` is a hash, or empty without a driver."""
    download: str
    late: bool
    sources: str
    files: list[str]
    # Why it has no mark, if it has none.
    reason: str = NOT_REACHED
    seed: int = 0
    seconds: float | None = None
    # As it was asked for, and the release on which the rules were checked.
    kernel_name: str = ""
    kernel: str = ""
    checker: str = ""
    date: str = ""
    notes: list[str] = field(default_factory=list)
    unbuilt: list[str] = field(default_factory=list)
    stages: dict[str, list[Rule]] = field(default_factory=dict)


@dataclass
class Record:
    platform: str
    id: str
    student: str
    # The oldest first. The last one counts.
    submissions: list[Submission] = field(default_factory=list)

    @property
    def latest(self) -> Submission:
        return self.submissions[-1]

    @property
    def slug(self) -> str:
        """A name for files. Two ids could differ only in case, or in characters that are left out, so it has a hash."""
        plain = re.sub(r"[^\w-]+", "_", f"{self.student}_{self.id}" if self.id != self.student else self.id)[:40]
        return f"{plain.strip('_-')}-{hashlib.sha256(ascii((self.platform, self.id)).encode()).hexdigest()[:6]}"

    def status(self, stages: list[Stage]) -> str:
        if self.latest.reason == NO_SUBMISSION:
            return NO_SUBMISSION
        return MARKED if all(stage.name in self.latest.stages for stage in stages) else NOT_MARKED

    def marks(self, stages: list[Stage]) -> Marks:
        """The verdicts on those rules that the stages have."""
        latest = self.latest
        marks = Marks(self.student, latest.seed, latest.kernel, latest.files + latest.notes, latest.unbuilt)
        for stage in stages:
            for rule in latest.stages[stage.name]:
                if rule["rule"] in stage.rules:
                    marks.add(stage, rule["rule"], Outcome(rule["held"], rule["reasons"], rule["findings"]))
        return marks


class Records:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        if (folder / "marks.csv").exists() and not (folder / "records").is_dir():
            raise Failure(f"{folder} has a marks.csv but no records, so its marks would be lost; name another folder")
        (folder / "records").mkdir(parents=True, exist_ok=True)
        self.all: dict[tuple[str, str], Record] = {}
        self.paths: dict[tuple[str, str], Path] = {}
        for path in sorted((folder / "records").glob("[!.]*.json")):
            try:
                data = json.loads(path.read_bytes())
                if data.pop("format") > FORMAT:
                    raise Failure(f"{path} was written by a later release, which is needed to read it")
                data = migrated(data)
                record = Record(**data | {"submissions": [Submission(**each) for each in data["submissions"]]})
                record.status([])
            except (ValueError, LookupError, TypeError, AttributeError):
                raise Failure(f"{path} is damaged; move it away, and that student is marked again") from None
            self.all[record.platform, record.id], self.paths[record.platform, record.id] = record, path

    def path(self, record: Record) -> Path:
        """It stays the same if the student's name changes."""
        return self.paths.setdefault((record.platform, record.id), self.folder / f"records/{record.slug}.json")

    def sources(self, record: Record) -> Path:
        return self.folder / "sources" / self.path(record).stem / record.latest.sources[:12]

    def save(self, record: Record) -> None:
        save(self.path(record), json.dumps({"format": FORMAT} | asdict(record), indent=1).encode() + b"\n")

    def take(self, student: Student, download: Path) -> None:
        """Notes what a student has handed in. An unchanged download does not undo what a later one has brought."""
        record = self.all.setdefault((student.platform, student.id), Record(student.platform, student.id, student.name))
        record.student = student.name
        new, choice = Submission(str(download.resolve()), student.late, "", []), None
        try:
            choice = sources.choose(archives.Contents(student.files))
            new.sources, new.files = digest(choice.files), choice.notes
        except Doubt as doubt:
            new.reason = str(doubt) if student.files else NO_SUBMISSION
        seen = [each for each in record.submissions if each.download == new.download][-1:]
        if seen and seen[0].sources == new.sources and (new.sources or seen[0].reason == new.reason):
            seen[0].late = new.late
        elif new.reason != NO_SUBMISSION or not record.submissions:
            known = [each for each in record.submissions if new.sources and each.sources == new.sources]
            record.submissions.append(replace(known[-1], download=new.download, late=new.late,
                                              stages=dict(known[-1].stages)) if known else new)
        if choice and record.latest.sources == new.sources:
            choice.write(self.sources(record))
        self.save(record)

    def settle(self, record: Record, seed: int, seconds: float | None, kernel_name: str, checker: str) -> None:
        """A whole class is marked alike. Verdicts that were reached in another way are kept, but no longer count."""
        old = record.latest
        alike = (old.seed, old.seconds, old.kernel_name, old.checker) == (seed, seconds, kernel_name, checker)
        if old.sources and not alike:
            record.submissions[len(record.submissions) - (not old.stages):] = [Submission(
                old.download, old.late, old.sources, old.files, NOT_REACHED, seed, seconds, kernel_name, "", checker)]
            self.save(record)
