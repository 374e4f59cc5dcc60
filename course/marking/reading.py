# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Judges the rule on .compat_ioctl from a driver's source, where the checker cannot make a 32-bit call.

It cannot on Arm, or without CONFIG_COMPAT, which compiles `.compat_ioctl = compat_ptr_ioctl` to nothing.
"""
import re
from pathlib import Path

from .marks import Outcome

COMMENT_OR_LITERAL = re.compile(r"""/\*.*?(?:\*/|\Z)|//[^\n]*|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'""", re.S)
NOT_CODE = re.compile(rf"{COMMENT_OR_LITERAL.pattern}|#\s*if\s+0\b.*?#\s*(?:endif|else|elif)", re.S)
SUFFIXES = (".c", ".h", ".inc", ".def")
SETS_IT = re.compile(r"(\.|->)\s*compat_ioctl\s*=(?!=|\s*(NULL|0)\b)")


def compat_ioctl(folder: Path | None) -> Outcome:
    """A built module has no source, and is given the benefit of the doubt."""
    files = [path for path in folder.rglob("*") if path.suffix in SUFFIXES and path.is_file()] if folder else []
    if not folder or any(SETS_IT.search(NOT_CODE.sub(" ", path.read_text(errors="replace"))) for path in files):
        return Outcome(True)
    return Outcome(False, ["The source sets no .compat_ioctl, so every ioctl of a 32-bit program gives ENOTTY.",
                           "Likely cause: the table of file operations lacks .compat_ioctl = compat_ptr_ioctl."])
