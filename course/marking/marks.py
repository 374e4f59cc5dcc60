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


def out_of(stages: list[Stage]) -> float:
    return round(sum(stage.points for stage in stages), 4)


@dataclass
class Outcome:
    """What the checker says of a rule, whatever other rules have shown."""
    held: bool
    reasons: list[str] = field(default_factory=list)
    # The mistakes that other rules may meet too, such as a leak. Each has its kind and line as a name, and its reasons.
    findings: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class Verdict:
    stage: Stage
    rule: str
    passed: bool
    reasons: list[str]
    outcome: Outcome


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

    def add(self, stage: Stage, rule: str, outcome: Outcome) -> Verdict:
        """A finding fails the first rule that shows it, and is explained only there."""
        earlier = {name: each for each in reversed(self.verdicts) for name in each.outcome.findings}
        new = [name for name in outcome.findings if name not in earlier]
        passed = outcome.held and not new
        reasons = [line for name in new for line in outcome.findings[name]] + outcome.reasons * (not passed)
        if not all(each.outcome.held for each in self.verdicts):
            reasons = [line.replace("Likely cause:", "Likely cause, unless it is an earlier failure's:")
                       for line in reasons]
        repeated = [earlier[name] for name, lines in outcome.findings.items() if lines and name in earlier]
        for first in repeated[:1]:
            reasons.insert(0, f'{"Not charged again" if passed else "It also meets"}: the mistake under '
                              f'"{first.stage.title}: {first.rule}".')
        pointers = [line for line in reasons if line.startswith("See course/")]
        reasons = [*(line for line in reasons if line not in pointers), *dict.fromkeys(pointers)]
        self.verdicts.append(Verdict(stage, rule, passed, reasons, outcome))
        return self.verdicts[-1]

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
