# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Remembers which flags made the marks, so that one that is forgotten cannot change marks that are given already."""
import argparse
import shlex

from guest.host import Failure

from .formats import save
from .marks import DEFAULT_STAGES

FILE = "last-flags.txt"


def flags_of(options: argparse.Namespace) -> list[str]:
    return [*(f"--stage={name}" for name in options.stage if options.names_stages),
            *(f"--weight={name}={points:g}" for name, points in options.weight),
            *(f"--skip={words}" for words in options.skip),
            *([f"--out-of={options.out_of:g}"] if options.out_of else [])]


def check(options: argparse.Namespace) -> None:
    """Another value is a decision. A flag that is left out altogether may be an oversight."""
    path = options.output / FILE
    given = {flag.partition("=")[0] for flag in flags_of(options)}
    earlier = path.read_text().splitlines() if path.exists() else []
    if {f"--stage={name}" for name in DEFAULT_STAGES} == {flag for flag in earlier if flag.startswith("--stage=")}:
        given.add("--stage")
    if forgotten := [flag for flag in earlier if flag.partition("=")[0] not in given]:
        raise Failure(f"the marks in the gradebook were made with {shlex.join(forgotten)}; give that again, or delete "
                      f"{path} to mark everybody without it")


def keep(options: argparse.Namespace) -> None:
    save(options.output / FILE, "".join(f"{flag}\n" for flag in flags_of(options)).encode())
