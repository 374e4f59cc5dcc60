# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Finds a loop or a deadlock in the guest, and where it is, however busy this machine may be.

    watchdog = Watchdog(machine, module)
    watchdog.arm()                      # again for each piece of work
    while the work is not done:         # wait for it TICK seconds at a time
        if watchdog.expired():
            lines = watchdog.explain()  # a sentence, then the driver's lines; stop the machine afterwards
"""
import re
import time
from pathlib import Path

from . import reports
from .clock import TICK
from .machine import Machine

BUSY_SECONDS, IDLE_SECONDS = 15.0, 15.0
# How long a guest may print nothing after a request for its stacks, before it counts as unable to answer.
ANSWER_SECONDS = 3
WAITS_FOR_LOCK = re.compile(r"state:D|^ (\w*mutex_lock|\w*down_\w+|rwsem_\w+)", re.M)


class Watchdog:
    def __init__(self, machine: Machine, module: Path) -> None:
        self.machine, self.module, self.clock = machine, module, machine.clock
        self.arm()

    def arm(self, busy: float = BUSY_SECONDS, idle: float = IDLE_SECONDS) -> None:
        """From now, allows the guest this much CPU time and this much idleness."""
        self.busy_allowed, self.idle_allowed = busy, idle
        self.busy_limit, self.idle_limit = self.clock.busy + busy, self.clock.idle + idle

    def expired(self) -> bool:
        return self.clock.busy > self.busy_limit or self.overslept()

    def overslept(self) -> bool:
        return self.clock.idle > self.idle_limit

    def await_text(self, text: str, start: int, patience: float = ANSWER_SECONDS) -> bool:
        """Waits for text on the console after offset `start`, for as long as the guest goes on printing."""
        size, deadline = start, self.clock.seconds() + patience
        # A driver that prints in its loop would never fall silent.
        last = self.clock.seconds() + 3 * patience
        while text not in (console := self.machine.console())[start:]:
            if len(console) > size:
                size, deadline = len(console), self.clock.seconds() + patience
            if self.clock.seconds() > min(deadline, last) or self.machine.process.poll() is not None:
                return False
            time.sleep(TICK / 2)
        return True

    def ask(self, key: str) -> str | None:
        """What the kernel prints for a SysRq key, or None if it does not answer."""
        start = len(self.machine.console())
        self.machine.sysrq(key)
        if not self.await_text("sysrq: ", start):
            return None
        # The kernel takes one key at a time, so its answer to a harmless second key marks the end of the first.
        self.machine.sysrq("8")
        self.await_text("sysrq: Loglevel set", start)
        return reports.plain(self.machine.console()[start:])

    def running(self) -> list[str]:
        """The driver's lines that the CPUs are running."""
        answer = self.ask("l")
        if answer is None:
            # Interrupts are off. A non-maskable one still arrives, and the kernel panics with each CPU's stack.
            start = len(self.machine.console())
            self.machine.monitor("nmi")
            # The panic ends the guest, so there is no second chance to hear it out.
            self.await_text("Kernel Offset", start, 5 * ANSWER_SECONDS)
            answer = self.machine.console()[start:].replace("Kernel panic", "")
        return reports.stacks(answer, self.module)

    def tasks(self, only_on_locks: bool) -> list[str]:
        """The driver's lines that tasks are in, asleep or waiting for a CPU."""
        tasks = re.split(r"^(?=task:)", self.ask("t") or "", flags=re.M)
        return reports.stacks("".join(task for task in tasks if not only_on_locks or "running task" in task
                                      or WAITS_FOR_LOCK.search(task)), self.module)

    def where(self, only_on_locks: bool = False) -> list[str]:
        """Where the driver is now. `only_on_locks` leaves out tasks that wait for an event, as read() may."""
        return self.running() or self.tasks(only_on_locks)

    def cause(self) -> str:
        # The debug kernel's lock checker reports a deadlock, and then lets it happen.
        if report := reports.explain(self.machine.console(), self.module):
            return report[0]
        if self.clock.busy > self.busy_limit:
            return (f"The driver was still running after {self.busy_allowed:.3g} s of CPU time: an endless loop, or a "
                    "spinlock that is never released.")
        return (f"The driver was still asleep after {self.idle_allowed:.3g} s with nothing else to run: a deadlock, a "
                "lock that was not released, or a wake-up that never came.")

    def explain(self) -> list[str]:
        """Why the watchdog expired, in a sentence, and then the driver's lines."""
        cause, place = self.cause(), self.where()
        return [cause, *place] if place else [
            "The work did not end, though no task was inside the driver just then. A call may keep asking to be made "
            "again, or a poll() may never be woken."]
