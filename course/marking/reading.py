# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The rules that are judged from a driver's source, because not every kernel could show them.

A kernel without CONFIG_COMPAT runs no 32-bit program, and compiles `.compat_ioctl = compat_ptr_ioctl` to nothing. So
neither a call nor the built module would give the same verdict everywhere.
"""
import re
from pathlib import Path
from typing import NamedTuple

NO_SOURCE = "A built module has no source, so the rule on .compat_ioctl is granted without a check."
COMMENT_OR_LITERAL = re.compile(r"""/\*.*?(?:\*/|\Z)|//[^\n]*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'""", re.S)


class Rule(NamedTuple):
    """What the code must contain, and the reasons to give if it does not."""
    pattern: str
    reasons: list[str]
    section: str


RULES = {"open": {"a 32-bit program can make requests too": Rule(
    r"(\.|->)\s*compat_ioctl\s*=(?!=|\s*(NULL|0)\b)",
    ["The source sets no .compat_ioctl, so every ioctl of a 32-bit program gives ENOTTY.",
     "Likely cause: the table of file operations lacks .compat_ioctl = compat_ptr_ioctl."],
    "1-open.md#what-keeps-the-starter-safe")}}


def faults(rule: Rule, folder: Path | None) -> list[str]:
    """Why the source in this folder breaks the rule. Nothing, if it does not."""
    if folder is None:
        return []
    texts = (path.read_text(errors="replace") for path in folder.rglob("*")
             if path.suffix in (".c", ".h", ".inc", ".def") and path.is_file())
    return [] if any(re.search(rule.pattern, COMMENT_OR_LITERAL.sub(" ", text)) for text in texts) else rule.reasons
