# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Follows one command in a running guest: its streams, its terminal, its time limit and its status."""
import os
import signal
import termios
import tty
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from pathlib import Path
from queue import Empty, Queue
from threading import Thread
from typing import BinaryIO

from . import reports
from .clock import TICK
from .debugger import Debugger
from .host import Failure
from .machine import Machine
from .watchdog import Watchdog

LOAD_SECONDS = 300
LAST_MESSAGES = 10


def in_foreground() -> bool:
    try:
        return os.tcgetpgrp(0) == os.getpgrp()
    except OSError:
        return False


def terminal_use() -> str:
    """Which of the command's streams are a terminal: none, "in-out" or "all"."""
    if not (in_foreground() and os.isatty(1)):
        return ""
    return "all" if os.isatty(2) else "in-out"


class Session:
    """Times here are the watchdog's, which leave out the time for which a busy host keeps the guest waiting."""

    def __init__(self, machine: Machine, module: Path, token: bytes, terminal: str, *,
                 output_renews_limit: bool, watch_driver: bool, debugger: Debugger | None,
                 other_modules: list[Path]) -> None:
        self.machine, self.module, self.token, self.terminal = machine, module, token, terminal
        self.output_renews_limit, self.watch_driver, self.debugger = output_renews_limit, watch_driver, debugger
        self.other_modules = other_modules
        self.events: Queue[str] = Queue()
        self.watchdog = Watchdog(machine, module)

    def listen(self) -> None:
        with suppress(ConnectionResetError):
            for line in self.machine.ports.host["control"].makefile(errors="replace"):
                self.events.put(line.strip())
        self.events.put("")

    def check_driver(self) -> None:
        """A command may be silent for long with good reason, so this fails only if the driver is what holds it up."""
        if self.watch_driver and self.watchdog.expired():
            cause = self.watchdog.cause()
            if place := self.watchdog.where(only_on_locks=True):
                raise self.failure("the driver is stuck (if it only needs longer, give a --timeout)", [cause, *place])
            self.watchdog.arm()

    def next_event(self, seconds: float | None, stage: str) -> str:
        start = self.machine.clock.seconds()
        self.watchdog.arm()
        while True:
            event = None
            with suppress(Empty):
                event = self.events.get(timeout=TICK)
            if event not in (None, "output"):
                return str(event)
            debugging = self.debugger and self.debugger.is_attached()
            if debugging or event:
                self.watchdog.arm()
            if debugging or (event and self.output_renews_limit):
                start = self.machine.clock.seconds()
            if self.machine.clock.seconds() - start > (seconds or inf):
                place = self.watchdog.where()
                raise self.failure(f"timed out after {seconds:g} s {stage}",
                                   ["The driver was busy or asleep" if place else "No task was in the driver.", *place])
            self.check_driver()

    def expect(self, word: str, seconds: float | None, stage: str) -> str:
        event = self.next_event(seconds, stage)
        if event == "closed":
            raise BrokenPipeError
        if event.startswith("failed "):
            raise Failure(event.removeprefix("failed "))
        if not event.startswith(word):
            raise self.failure(f"the guest stopped {stage}")
        return event.removeprefix(word)

    def failure(self, what: str, reasons: list[str] | None = None) -> Failure:
        self.machine.stop()
        console = self.machine.console()
        # A stack names the module of each frame, which may be one that the user has loaded by hand.
        module = next((other for other in self.other_modules if f" [{other.stem.replace('-', '_')}" in console),
                      self.module)
        reasons = reasons or reports.explain(console, module) or self.machine.complaints()
        if said := reports.messages(console)[-LAST_MESSAGES:]:
            reasons = [*reasons, "The last messages in the kernel's log:", *(f"  {line}" for line in said)]
        return Failure("\n".join([what, *reasons, "(--console FILE saves all that the kernel printed.)"]))

    def write(self, descriptor: int, data: bytes) -> None:
        self.events.put("output")
        try:
            while data:
                data = data[os.write(descriptor, data):]
        except BrokenPipeError:
            self.events.put("closed")
        except OSError as error:
            self.events.put(f"failed cannot write the command's output: {error.strerror}")

    def send_size(self, *_: object) -> None:
        """A terminal that no window shows, as in CI, has a size of 0."""
        size = os.get_terminal_size(1)
        with suppress(OSError):
            self.machine.ports.host["control"].sendall(b"%d %d\n" % (size.lines or 24, size.columns or 80))

    def run(self, timeout: float | None, files: BinaryIO) -> int:
        ports = self.machine.ports
        self.machine.await_boot()
        Thread(target=self.listen, daemon=True).start()
        streams = [ports.receive("terminal" if self.terminal else "stdout", self.token, partial(self.write, 1)),
                   ports.receive("files", self.token, files.write)]
        if self.terminal != "all":
            streams.append(ports.receive("stderr", self.token, partial(self.write, 2)))
        self.expect("booted", LOAD_SECONDS, "while booting")
        if self.terminal:
            self.send_size()
            signal.signal(signal.SIGWINCH, self.send_size)
        sections = self.expect("loaded", LOAD_SECONDS, "while loading the module")
        if self.debugger:
            self.debugger.attach(self.machine, sections)
            ports.host["control"].sendall(b"go\n")
        with ExitStack() as restore:
            if self.terminal:
                restore.callback(termios.tcsetattr, 0, termios.TCSADRAIN, termios.tcgetattr(0))
                tty.setraw(0, termios.TCSADRAIN)
                ports.send_input("terminal", 0)
            else:
                # The input may be gdb's. And reading a terminal from the background would stop this process.
                ports.send_input("stdin", None if self.debugger or (os.isatty(0) and not in_foreground()) else 0)
            try:
                status = int(self.expect("status ", timeout, "while running the command"))
            except Failure:
                for stream in streams:
                    stream.join(2)
                raise
            for stream in streams:
                stream.join()
        self.events.put("drained")
        self.expect("drained", None, "before all of the command's output had come")
        return status
