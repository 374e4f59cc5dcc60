# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Compiles a submission where it can see the compiler, the kernel's headers and maze.h, and no other file."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Callable, Sequence

from guest.host import CHECKOUT, Failure, attempt
from guest.kernels import Kernel

from . import watcher
from .marks import Doubt, Unbuilt

SYSTEM = [Path(top, name) for top in ("/usr", "/") for name in ("bin", "sbin", "lib", "lib32", "lib64", "libexec")] + \
    [*map(Path, ("/usr/include", "/usr/share", "/etc/alternatives", "/etc/ld.so.cache"))]
# For each process of the build, so that a file which never stops compiling does not stop the marking.
LIMITS = ["prlimit", "--cpu=60", f"--as={2 << 30}", f"--fsize={128 << 20}", "--core=0"]
MAX_LINES = 100
# make's own complaints, and the chain of headers by which the compiler came to one of the kernel's.
NOISE = re.compile(r"make(: \*\*\*|\[)|(In file included| +) from /")
KERNEL_HEADERS = re.compile(r"^/\S*?/(?=(arch/\w+/)?include/)")
# What the compiler, the assembler and modpost say of wrong code. Any other failure may be this machine's.
REFUSAL = re.compile(r"^\S+:\d+(:\d+)?: (fatal )?error: (?!error (writing|closing))|^ERROR: modpost: ", re.M | re.I)
NO_SANDBOX = ("this machine allows neither bubblewrap nor Landlock, so an #include in a submission could read your "
              "files.\nMark on Linux 5.13 or later with Landlock on, or install bubblewrap and let it make namespaces; "
              "course/marking.md says how.\nFor code that you trust, scripts/conform takes --unconfined, and make "
              "conform UNCONFINED=1.")

# Gives the words to put before a command, from the paths that it may read and those that it may write.
# It has /proc too, where the objtool of Linux 7 looks up its own stack.
Sandbox = Callable[[Sequence[Path], Sequence[Path]], list[str]]


def bubblewrap(readable: Sequence[Path], writable: Sequence[Path]) -> list[str]:
    binds = [("--dev-bind", Path(os.devnull)), *(("--ro-bind-try", path) for path in readable),
             *(("--bind", path) for path in writable)]
    return ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--chdir", "/",
            "--proc", "/proc", *(word for flag, path in binds for word in (flag, str(path), str(path)))]


def landlock(readable: Sequence[Path], writable: Sequence[Path]) -> list[str]:
    """Landlock itself closes those files of /proc that lead into another process."""
    return [sys.executable, "-I", str(Path(__file__).with_name("landlock.py")), "/proc", *map(str, readable), "--",
            os.devnull, *map(str, writable), "--"]


@cache
def available() -> Sandbox | None:
    """The first that can run a program, and does keep it from a file of ours."""
    for sandbox in (bubblewrap, landlock):
        words = sandbox(SYSTEM, [])
        if shutil.which(words[0]) and attempt(*words, "/bin/sh", "-c", '! cat "$0"', __file__).returncode == 0:
            return sandbox
    return None


def toolchain(kernel: Kernel) -> list[Path]:
    """The kernel's headers, and the programs that scripts/deps has unpacked for a user without root."""
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    unpacked = [Path(folder).parents[2] for folder in libraries if "/usr/lib/" in folder and folder.endswith("-gnu")]
    headers = kernel.folder / "build"
    return [kernel.folder, headers.resolve(), (headers / "source").resolve(), *Path("/usr/src").glob("linux-*"),
            *Path("/usr").glob("*-linux-gnu"),
            *(root for root in unpacked if f"{root}/usr/bin" in os.environ["PATH"].split(":"))]


def build(kernel: Kernel, watcher_module: Path, folder: Path, out: Path, sandbox: Sandbox | None) -> list[str]:
    """Builds the folder with its Kbuild into the file `out`, and returns the compiler's warnings."""
    script = CHECKOUT / "scripts/build-module"
    command = [*LIMITS, str(script), str(kernel.folder / "build"), str(folder), str(out),
               f"CFLAGS_MODULE={' '.join(watcher.driver_flags(kernel, watcher_module))}", *kernel.arch.kbuild_flags]
    readable = [*SYSTEM, *toolchain(kernel), script, CHECKOUT / "include", CHECKOUT / "course/starter/compat.h", folder,
                watcher_module.parent]
    with tempfile.TemporaryDirectory(prefix="maze-build-", dir="/tmp") as room, \
            (out.parent / "log").open("w+", errors="replace") as log:
        # A program that the sandbox hides must not come before one that it shows. ccache wants a HOME even when off.
        folders = [name for name in os.environ["PATH"].split(":")
                   if not sandbox or any(Path(name).is_relative_to(path) for path in readable)]
        environment = {"PATH": ":".join(folders), "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),
                       "LC_ALL": "C", "TMPDIR": room, "HOME": room, "CCACHE_DISABLE": "1"}
        words = sandbox(readable, [out.parent, Path(room)]) if sandbox else ["env"]
        status = subprocess.run([shutil.which(words[0]) or words[0], *words[1:], *command], env=environment, cwd=room,
                                stdin=subprocess.DEVNULL, stdout=log, stderr=log).returncode
        log.seek(0)
        said = log.read(1 << 20)
    lines = [KERNEL_HEADERS.sub("", line) for line in said.splitlines() if not NOISE.match(line)][:MAX_LINES]
    if not status:
        return lines
    if "multiple definition of" in said:
        raise Doubt("\n".join(["two of its files define the same thing, so one may be a spare:", *lines]))
    if REFUSAL.search(said):
        raise Unbuilt("\n".join(["it does not build:", *lines]))
    raise Failure("\n".join(["the build failed, though the compiler found no fault in the code:", *lines]))
