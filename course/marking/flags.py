# SPDX-License-Identifier: GPL-2.0 OR MIT
"""What scripts/conform and scripts/mark share of their command lines."""
import argparse
import os
import signal
import sys
from pathlib import Path
from typing import Callable

from guest import kernels, watchdog
from guest.host import Failure

from .formats import text
from .marks import DEFAULT_STAGES, MAX_SEED, TITLES


def path(argument: str) -> Path:
    return Path(os.path.expanduser(argument))


def weight(argument: str) -> tuple[str, float]:
    name, _, points = argument.partition("=")
    if name not in TITLES or not points.replace(".", "", 1).isdecimal() or float(points) > 10000:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a stage and its points, from 0 to 10000, as in load=20")
    return name, float(points)


def seconds(argument: str) -> float:
    if not 0 < float(argument) < 1e9:
        raise ValueError(argument)
    return float(argument)


def points(argument: str) -> float:
    if not argument.replace(".", "", 1).isdecimal() or not float(argument):
        raise argparse.ArgumentTypeError(f"{argument!r} is not a number above 0")
    return float(argument)


def seed(argument: str) -> int:
    if not argument.isdecimal() or int(argument) > MAX_SEED:
        raise argparse.ArgumentTypeError(f"{argument!r} is not a whole number from 0 to {MAX_SEED}")
    return int(argument)


def parse(parser: argparse.ArgumentParser, default_seed: str) -> argparse.Namespace:
    parser.add_argument("--stage", choices=[*TITLES, "all"], action="append",
                        help="only this stage; may be repeated (default: the first six)")
    parser.add_argument("--weight", metavar="STAGE=POINTS", type=weight, action="append", default=[],
                        help="what a stage is worth; may be repeated (default: a point for each rule)")
    parser.add_argument("--kernel", metavar="NAME", default=kernels.DEFAULT, help="as for scripts/vm")
    parser.add_argument("--seed", metavar="N", type=seed, help=f"chooses the random grids (default: {default_seed})")
    parser.add_argument("--seconds", metavar="N", type=seconds,
                        help=f"the CPU time for a long piece of a rule (default: {watchdog.BUSY_SECONDS:g})")
    options = parser.parse_intermixed_args() if "--" not in sys.argv else parser.parse_args()
    options.names_stages = bool(options.stage)
    chosen = options.stage or DEFAULT_STAGES
    options.stage = list(TITLES) if "all" in chosen else list(dict.fromkeys(chosen))
    for name, _ in options.weight:
        if name not in options.stage:
            parser.error(f"the stage {name} has a weight, but is not among those to be checked; see --stage")
    return options


def complain(program: str, message: object) -> None:
    print(f"{program}:", "\n".join(map(text, str(message).split("\n"))), file=sys.stderr, flush=True)


def status_of(program: str, work: Callable[[], int]) -> int:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda caught, _: sys.exit(128 + caught))
    try:
        return work()
    except BrokenPipeError:
        return 128 + signal.SIGPIPE
    except (Failure, OSError) as failure:
        complain(program, failure)
        return 2
