# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The stages, and what one submission has earned in them."""
from dataclasses import dataclass, field

from guest.host import Failure

TITLES = {"open": "open and info", "load": "load and read", "errors": "errors", "stack": "the bounded stack",
          "pausing": "pausing", "concurrency": "concurrency", "write": "write", "wait": "wait", "map": "map"}
DEFAULT_STAGES = list(TITLES)[:6]
# The default is fixed, so that a student who runs the checker again meets the same failure on the same grid.
# A spreadsheet keeps 15 digits of a number.
DEFAULT_SEED, MAX_SEED = 0, 10 ** 15 - 1


class Doubt(Failure):
    """A reason why one submission cannot be given a mark that is sure to be fair."""


class Unbuilt(Failure):
    """The compiler has refused a submission's code."""


@dataclass(frozen=True)
class Stage:
    name: str
    rules: tuple[str, ...]
    points: float
    # For each rule, the part of the course that teaches it.
    sections: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return TITLES[self.name]

    @property
    def number(self) -> int:
        return list(TITLES).index(self.name) + 1


@dataclass
class Verdict:
    stage: Stage
    rule: str
    passed: bool
    reasons: list[str]


@dataclass
class Marks:
    name: str
    seed: int = DEFAULT_SEED
    # The release of the kernel that it was checked on.
    kernel: str = ""
    # What was compiled and how, and what the compiler said.
    notes: list[str] = field(default_factory=list)
    # Why there was no module to check, if there was none.
    unbuilt: list[str] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)

    def passed(self, stage: Stage) -> int:
        return sum(verdict.passed for verdict in self.verdicts if verdict.stage == stage)

    def score(self, *stages: Stage) -> float:
        """A stage's points are shared equally among its rules."""
        return round(sum(stage.points * self.passed(stage) / len(stage.rules) for stage in stages), 4)


class Listener:
    """Hears of each submission when it has been built, of each verdict as it comes, and of each one's end."""

    def built(self, marks: Marks) -> None:
        pass

    def verdict(self, marks: Marks, verdict: Verdict) -> None:
        pass

    def marked(self, marks: Marks) -> None:
        pass
