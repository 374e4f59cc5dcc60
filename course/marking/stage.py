# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Checks a stage in guests of its own. course/checker/marked.c is the other end, and describes what it says.

A verdict comes from the checker's port, from the guest's stopping or from the watchdog. The console only explains it.
"""
import re
import struct
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from guest import programs, qemu, reports, watchdog
from guest.clock import TICK
from guest.host import Failure
from guest.initramfs import Initramfs
from guest.kernels import Kernel
from guest.machine import Machine, Size

from . import reading, watcher
from .marks import Outcome, Stage
from .sandbox import Sandbox

# The part of --seconds that a short piece of a rule gets, and the part of its time that any piece gets once the driver
# has hung.
SHORT_PIECE, AFTER_A_HANG = 1 / 3, 1 / 4
# Nearly every rule begins as this stage's first does. If even that hangs, each would.
SIMPLEST = Stage("load", ("the simplest load",), 0)
# Once a rule has printed this many bytes, pr_info() is kept off the console, which is slow.
CHATTER_BYTES = 16 << 10
MAX_MESSAGES = 20
# Where the driver's messages end, and what the kernel prints because of the way that it is loaded and asked.
REPORT = re.compile(r"^(-+\[ cut here|={10}|BUG[: ]|WARNING: |Oops|UBSAN: |Kernel panic|Unable to handle|usercopy: |"
                    r"general protection|stack segment|divide error|kernel BUG|list_\w+ (corruption|double))", re.M)
NOISE = re.compile(r"sysrq: |\w+: (loading out-of-tree|module verification)|"
                   r"(clocksource|tsc|hrtimer|random|input): ")


@dataclass(frozen=True)
class Kit:
    """What every guest gets besides the driver, the CPU time that a rule may take, and the seed of the grids."""
    kernel: Kernel
    checker: Path
    watcher: Path
    seconds: float
    seed: int
    size: Size
    sandbox: Sandbox | None


@dataclass(frozen=True)
class Driver:
    """`code` is what is loaded: the module without its debug information, which only the host needs."""
    module: Path
    code: bytes
    source: Path | None


def pack(kit: Kit, stage: Stage, first_rule: int, path: Path) -> None:
    with path.open("wb") as out:
        image = Initramfs(out)
        # The first file of a name counts, so this takes the place of the usual init.
        image.file("/init", Path(__file__).with_name("init").read_bytes(), 0o755)
        image.lay_out(programs.busybox(kit.kernel.arch))
        image.copy_drivers(kit.kernel, "virtio_pci", "virtio_console")
        image.file("/boot/drivers/watcher.ko", kit.watcher.read_bytes())
        image.file("/boot/stage", f"{stage.name} {first_rule} {kit.seed}\n".encode())
        image.file("/bin/maze-check", kit.checker.read_bytes(), 0o755)
        image.finish()


def messages(console: str, label: str = "printk") -> list[str]:
    """What the driver printed, up to the kernel's report if there is one."""
    lines = [f"{label}: {line[:300]}" for line in REPORT.split(reports.plain(console))[0].split("\n")
             if line.strip() and not NOISE.match(line)]
    if len(lines) > MAX_MESSAGES:
        lines[MAX_MESSAGES // 2:-MAX_MESSAGES // 2] = ["(more lines are left out)"]
    return lines


class Guest:
    def __init__(self, machine: Machine, driver: Driver) -> None:
        self.machine, self.module, self.source = machine, driver.module, driver.source
        self.watchdog = watchdog.Watchdog(machine, driver.module)
        self.port = machine.ports.host["control"]
        self.port.settimeout(TICK)
        self.heard = b""
        self.console_start = 0
        # The driver's latest messages, if no failure has shown them.
        self.unshown: list[str] = []
        # It has crashed or hung, or the driver has left something behind in it.
        self.spent = False

    def console(self) -> str:
        """The part since the checker was last answered."""
        with self.machine.log.open("rb") as log:
            log.seek(self.console_start)
            return log.read().decode(errors="replace")

    def lines(self) -> Iterator[str]:
        """The checker's lines, until the guest stops or the watchdog expires."""
        quietened = False
        while not self.watchdog.expired():
            line, ended, rest = self.heard.partition(b"\n")
            if ended:
                self.heard = rest
                yield line.decode(errors="replace")
                continue
            if self.console_start and not quietened and \
                    self.machine.log.stat().st_size > self.console_start + CHATTER_BYTES:
                self.machine.sysrq("5")
                quietened = True
            try:
                if not (data := self.port.recv(4096)):
                    return
                self.heard += data
            except TimeoutError:
                pass
            except ConnectionResetError:
                return

    def leak(self, blocks: str, size: str, place: str) -> dict[str, list[str]]:
        first, *callers = watcher.lines_at(place, self.module)
        return {f"A leak from {first}": [
            f"The driver leaked {size} bytes in {blocks} block{'s' * (blocks != '1')}, allocated at {first}",
            *(f"    called from {caller}" for caller in callers),
            "Likely cause: release, a second load or a way out after an error does not free it."]}

    def printed(self, console: str, shown: bool) -> list[str]:
        """The driver's messages during this piece of work or, if there were none, the last ones before it."""
        lines = messages(console) or self.unshown
        self.unshown = [] if shown else messages(console, "printk, before this rule") or self.unshown
        return lines

    def send_module(self, code: bytes) -> None:
        self.port.settimeout(None)
        with suppress(OSError):
            self.port.sendall(struct.pack("=Q", len(code)) + code)
        self.port.settimeout(TICK)

    def holders(self) -> list[str]:
        """Where the mutexes that are still held were taken. The watcher answers this SysRq key."""
        places = re.findall(r"^still locked: (.*)", self.watchdog.ask("y") or "", re.M)
        return [f"  a mutex is still held since {watcher.located(place, self.module)}" for place in places]

    def next_word(self, seconds: float, short: float = SHORT_PIECE) -> tuple[str, Outcome]:
        """Waits for the word that ends a piece of work, which may also be "hung" or "crashed"."""
        allowed = seconds * short
        self.watchdog.arm(allowed, allowed)
        outcome = Outcome(True)
        case: list[str] = []
        for line in self.lines():
            word, _, rest = line.partition(" ")
            if word in ("about", "long"):
                allowed, case = (seconds, case) if word == "long" else (allowed, [f"The case: {rest}"])
                self.watchdog.arm(allowed, allowed)
            elif word == "say":
                outcome.reasons.append(watcher.located(rest.removeprefix("# "), self.module))
            elif word == "find":
                lines = watcher.located(rest, self.module).split("\t")
                outcome.findings.setdefault(lines[0], lines * (len(lines) > 1))
            elif leak := re.fullmatch(r"leak (\d+) (\d+) (.*)", line):
                outcome.findings = outcome.findings | self.leak(*leak.groups())
            elif word == "unable":
                outcome = reading.compat_ioctl(self.source)
            elif word == "spent":
                self.spent = True
            else:
                outcome.held &= word not in ("failed", "refused")
                outcome.reasons += self.printed(self.console(), shown=not outcome.held or bool(outcome.findings))
                self.console_start = self.machine.log.stat().st_size
                with suppress(OSError):
                    self.port.sendall(b"\n")
                return word, outcome
        return self.stopped(outcome, case)

    def stopped(self, outcome: Outcome, case: list[str]) -> tuple[str, Outcome]:
        console, hung = self.console(), self.watchdog.expired()
        if not hung and (status := self.machine.process.wait()):
            raise Failure("\n".join([f"QEMU ended with status {status}, as when this machine runs out of memory",
                                     *self.machine.complaints()]))
        self.spent, outcome.held = True, False
        # The checker takes the name call-N as it makes a case's Nth call.
        made = re.search(r"Comm: call-(\d+)", console)
        outcome.reasons += ["".join(line.split("\t")[:int(made[1]) if made else None]) for line in case]
        if hung:
            asleep = self.watchdog.overslept()
            outcome.reasons += [*self.watchdog.explain(), *(self.holders() if asleep else [])]
        else:
            cause = reports.explain(console, self.module) or ["The guest stopped without a report."]
            outcome.findings[" ".join(cause[:2])] = cause
        outcome.reasons += self.printed(console, True)
        return "hung" if hung else "crashed", outcome


class Guests:
    """The guests that check one driver, one after another: a new one for each stage, and after each crash or hang."""

    def __init__(self, kit: Kit, scratch: Path) -> None:
        self.kit, self.scratch = kit, scratch
        self.machine: Machine | None = None
        self.booted_for: tuple[Stage, int] | None = None
        self.started: tuple[Guest | None, list[str]] | None = None
        self.seconds = kit.seconds
        # Whether even the simplest load hangs. This is found out at the first hang.
        self.hopeless: bool | None = None

    def close(self) -> None:
        if self.machine:
            self.machine.stop()
            for end in (self.machine.commands, *self.machine.ports.host.values()):
                end.close()
        self.machine = None

    def boot(self, stage: Stage, first_rule: int) -> Machine:
        """A guest needs no driver yet, so the first can boot while one is compiled."""
        if not self.machine or self.booted_for != (stage, first_rule):
            self.close()
            pack(self.kit, stage, first_rule, self.scratch / "initramfs")
            self.machine = qemu.start(self.kit.kernel, self.scratch / "initramfs", self.scratch, None, self.kit.size)
            self.booted_for = stage, first_rule
        return self.machine

    def start(self, stage: Stage, first_rule: int, driver: Driver) -> tuple[Guest | None, list[str]]:
        """A guest with the driver loaded, or else the reasons why it could not be."""
        machine = self.boot(stage, first_rule)
        self.booted_for = None
        machine.await_boot()
        guest = Guest(machine, driver)
        if guest.next_word(self.kit.seconds, 1)[0] != "booted":
            raise Failure("the guest stopped as soon as it had booted")
        guest.send_module(driver.code)
        word, outcome = guest.next_word(self.kit.seconds, 1)
        if word == "loaded":
            return guest, []
        return None, [*["While the module was being loaded:"] * (word != "refused"),
                      *(line for lines in outcome.findings.values() for line in lines), *outcome.reasons]

    def starts(self, stage: Stage, driver: Driver) -> bool:
        """Whether the driver loads. The guest is kept for the stage's first rule."""
        self.started = self.start(stage, 0, driver)
        return bool(self.started[0])

    def is_hopeless(self, driver: Driver) -> bool:
        if self.hopeless is None:
            self.seconds *= AFTER_A_HANG
            guest, _ = self.start(SIMPLEST, 0, driver)
            self.hopeless = not guest or guest.next_word(self.seconds)[0] == "hung"
        return self.hopeless

    def check(self, stage: Stage, driver: Driver) -> Iterator[Outcome]:
        """An outcome for each of the stage's rules."""
        guest, given_up = None, ""
        for number, section in enumerate(stage.sections):
            if given_up:
                yield Outcome(False, [f"Not checked, since {given_up}."])
                continue
            if not guest or guest.spent:
                (guest, reasons), self.started = self.started or self.start(stage, number, driver), None
            word, outcome = guest.next_word(self.seconds) if guest else ("refused", Outcome(False, reasons))
            outcome.reasons.append(f"See course/{section}")
            yield outcome
            if word == "refused":
                given_up = "the driver did not start"
            if word == "hung" and stage.number > 1 and self.is_hopeless(driver):
                given_up = "even the simplest load hangs"
