# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Starts QEMU, with KVM where that works."""
import os
import platform
import subprocess
import time
from pathlib import Path

from .host import CACHE, need, say
from .kernels import Kernel
from .ports import Ports

MEMORY_MIB = 1024
KVM_SILENCE_SECONDS = 4
NO_KVM = CACHE / f"no-kvm-{platform.node()}"
# Any warning panics (taint 0x20 is a corrupted page or slab), and a panic ends QEMU. An emulated boot may stall for
# long, so the soft-lockup detector is patient until init is about to load the module.
KERNEL_OPTIONS = ("loglevel=6 slub_debug=FZPU panic_on_warn=1 panic_on_taint=0x20 oops=panic softlockup_panic=1 "
                  "panic=-1 preempt=none cryptomgr.notests no_timer_check watchdog_thresh=60")


class Machine:
    def __init__(self, kernel: Kernel, initramfs: Path, scratch: Path, disk: Path | None, kvm: bool) -> None:
        arch = kernel.arch
        program = f"qemu-system-{arch.gnu}"
        need(program, "demo" if arch.native else "kernels")
        self.ports = Ports()
        self.log = scratch / "console"
        self.log.write_bytes(b"")
        self.errors = scratch / "qemu"
        command = [
            program, "-nodefaults", "-no-user-config", "-display", "none", "-no-reboot", "-nic", "none",
            "-machine", arch.machine, "-m", str(MEMORY_MIB), "-smp", "2",
            *(["-accel", "kvm", "-cpu", "host"] if kvm else ["-accel", "tcg", "-cpu", arch.emulated_cpu]),
            "-kernel", str(kernel.folder / "vmlinuz"), "-initrd", str(initramfs), "-serial", f"file:{self.log}",
            "-append", f"console={arch.console} {KERNEL_OPTIONS}", *self.ports.qemu_options(),
            *(["-drive", f"if=virtio,format=raw,snapshot=on,file={str(disk).replace(',', ',,')}"] if disk else []),
        ]
        with self.errors.open("w") as errors:
            # setpriv ties QEMU's life to ours, even if we are killed outright.
            self.process = subprocess.Popen(
                ["setpriv", "--pdeathsig", "KILL", *command], stdin=subprocess.DEVNULL, stdout=errors, stderr=errors,
                pass_fds=[end.fileno() for end in self.ports.guest.values()], start_new_session=True)
        for end in self.ports.guest.values():
            end.close()

    def prints_soon(self) -> bool:
        deadline = time.monotonic() + KVM_SILENCE_SECONDS
        while not self.log.stat().st_size and self.process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
        return self.log.stat().st_size > 0

    def console(self) -> str:
        return self.log.read_text(errors="replace")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


def start(kernel: Kernel, initramfs: Path, scratch: Path, disk: Path | None) -> Machine:
    if kernel.arch.native and os.access("/dev/kvm", os.R_OK | os.W_OK) and not NO_KVM.exists():
        machine = Machine(kernel, initramfs, scratch, disk, kvm=True)
        if machine.prints_soon():
            return machine
        machine.stop()
        CACHE.mkdir(parents=True, exist_ok=True)
        NO_KVM.touch()
        if os.isatty(2):
            say(f"KVM does not work here, so the guest is emulated; delete {NO_KVM} to try it again")
    return Machine(kernel, initramfs, scratch, disk, kvm=False)
