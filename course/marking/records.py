# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The records, one file for each student, from which every other output is made. course/marking.md has the format."""
import hashlib
import io
import json
import re
import zipfile
from dataclasses import asdict, dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import Any, TypedDict

from guest.host import CHECKOUT, Failure

from . import archives, sources
from .downloads import NUMBERED, Student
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


def file_name(student: str, identity: str) -> str:
    parts = (re.sub(r"[^\w-]+", "_", part)[:30].strip("_-") for part in dict.fromkeys([student, identity]))
    return "_".join(filter(None, parts)) or "student"


def checker_version() -> str:
    files = {str(path.relative_to(CHECKOUT)): path.read_bytes() for part in CHECKER for path in CHECKOUT.glob(part)}
    return f"{(CHECKOUT / 'VERSION').read_text().strip()}+{digest(files)[:12]}"


# The seed, the time limit, the kernel's name and the checker's version.
Settings = tuple[int, float | None, str, str]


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
    """Format 1 had no findings apart from a rule's own verdict, and took a copy of old work for new work."""
    works = [submission["sources"] or submission["reason"] for submission in data["submissions"]]
    data["submissions"].sort(key=lambda submission: works.index(submission["sources"] or submission["reason"]))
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
    # A hash of all the source files that were handed in, and as for downloads.Student. Format 1 has neither.
    content: str = ""
    order: int = 0
    # Its date says only when it was copied, so it may be older than the work before it.
    has_copy_date: bool = False


def is_same_work(old: Submission, new: Submission, is_numbered: bool) -> bool:
    """Where the platform numbers the work, a student can go back to earlier files by handing them in again."""
    if is_numbered and old.order and old.order != new.order:
        return False
    if old.content:
        return old.content == new.content
    return old.sources == new.sources and bool(new.sources or old.reason == new.reason)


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

    def sort(self) -> None:
        """Work with no number, from format 1, stays after all that it came after. Equals stay as they were given."""
        highest = accumulate((each.order for each in self.submissions), max)
        keys = {id(each): each.order or before for each, before in zip(self.submissions, highest)}
        self.submissions.sort(key=lambda each: keys[id(each)])

    @property
    def slug(self) -> str:
        """A name for files. Two ids could differ only in case, or in characters that are left out, so it has a hash."""
        unique = hashlib.sha256(ascii((self.platform, self.id)).encode()).hexdigest()[:6]
        return f"{file_name(self.student, self.id)}-{unique}"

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
                if (version := data.pop("format")) > FORMAT:
                    raise Failure(f"{path} was written by a later release, which is needed to read it")
                data = migrated(data) if version == 1 else data
                record = Record(**data | {"submissions": [Submission(**each) for each in data["submissions"]]})
                record.status([])
            except (ValueError, LookupError, TypeError, AttributeError):
                raise Failure(f"{path} is damaged; move it away, and that student is marked again") from None
            self.all[record.platform, record.id], self.paths[record.platform, record.id] = record, path

    def path(self, record: Record) -> Path:
        """It stays the same if the student's name changes."""
        return self.paths.setdefault((record.platform, record.id), self.folder / f"records/{record.slug}.json")

    def sources(self, record: Record, submission: Submission | None = None) -> Path:
        return self.folder / "sources" / self.path(record).stem / (submission or record.latest).sources[:12]

    def save(self, record: Record) -> None:
        save(self.path(record), json.dumps({"format": FORMAT} | asdict(record), indent=1).encode() + b"\n")

    def handed_in(self, submission: Submission) -> Path:
        return self.folder / "handed-in" / f"{submission.content[:16]}.zip"

    def keep_files(self, submission: Submission, contents: archives.Contents) -> None:
        """With these, another file can be made the driver without the download."""
        self.handed_in(submission).parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in (dict.fromkeys(contents.others, b"") | contents.files).items():
                archive.writestr(name.encode(errors="replace").decode(), data)
        save(self.handed_in(submission), packed.getvalue())

    def describe(self, student: Student, download: Path) -> Submission:
        new = Submission(str(download.resolve()), student.late, "", [], order=student.order)
        new.has_copy_date = student.platform == "folder" and all(entry.has_copy_date for entry in student.files)
        try:
            contents = archives.Contents(student.files)
            new.content = digest(dict.fromkeys(contents.others * (not contents.files), b"") | contents.files)
            self.keep_files(new, contents)
            choice = sources.choose(contents)
            new.sources, new.files = digest(choice.files), choice.notes
        except Doubt as doubt:
            new.reason = str(doubt) if student.files else NO_SUBMISSION
        return new

    def knows(self, student: Student, download: Path) -> bool:
        record, new = self.all.get((student.platform, student.id)), self.describe(student, download)
        return any(is_same_work(old, new, False) for old in (record.submissions if record else []))

    def take(self, student: Student, download: Path) -> bool:
        """Notes what a student has handed in. Returns false if later work is known."""
        record = self.all.setdefault((student.platform, student.id), Record(student.platform, student.id, student.name))
        new = self.describe(student, download)
        same = [old for old in record.submissions if is_same_work(old, new, student.platform in NUMBERED)]
        for old in same:
            old.content, old.late, old.order = new.content, new.late, min(old.order or new.order, new.order)
            old.has_copy_date &= new.has_copy_date
        if not same and (new.reason != NO_SUBMISSION or not record.submissions):
            record.submissions.append(new)
        record.sort()
        if record.latest.order <= new.order:
            record.student = student.name
        self.save(record)
        return new.reason == NO_SUBMISSION or any(record.latest is each for each in [new, *same])

    def chosen(self, record: Record, driver: str) -> Submission:
        """The latest work, without verdicts. `driver` is the file that the teacher has named, if any."""
        old = record.latest
        new = Submission(old.download, old.late, old.sources, old.files, content=old.content, order=old.order,
                         has_copy_date=old.has_copy_date)
        try:
            if old.content and self.handed_in(old).exists():
                entries = archives.in_archive("all.zip", io.BytesIO(self.handed_in(old).read_bytes()))
                choice = sources.choose(archives.Contents(entries), driver)
                new.sources, new.files = digest(choice.files), choice.notes
                choice.write(self.sources(record, new))
            elif not old.sources:
                raise Doubt(old.reason)
        except Doubt as doubt:
            new.sources, new.files, new.reason = "", [], str(doubt)
        return new

    def settle(self, record: Record, driver: str, settings: Settings) -> None:
        """A whole class is marked alike. Verdicts that were reached in another way are kept, but no longer count."""
        old, new = record.latest, self.chosen(record, driver)
        if new.sources:
            new.seed, new.seconds, new.kernel_name, new.checker = settings
        alike = [each for each in record.submissions if new.sources and each.stages and
                 (each.sources, each.seed, each.seconds, each.kernel_name, each.checker) == (new.sources, *settings)]
        if alike and alike[-1] is old:
            return
        if alike:
            new = replace(alike[-1], download=new.download, late=new.late, files=new.files, content=new.content,
                          order=new.order, has_copy_date=new.has_copy_date, stages=dict(alike[-1].stages))
        record.submissions[len(record.submissions) - (not old.stages):] = [new]
        self.save(record)
