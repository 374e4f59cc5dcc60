# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Compiles a submission where it can see the compiler, the kernel's headers and maze.h, and no other file."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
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
NO_SANDBOX = ("no build works here under bubblewrap or Landlock, so an #include in a submission could read your "
              "files.\nMark on Linux 5.13 or later with Landlock on, or install bubblewrap and let it make namespaces; "
              "course/marking.md says how.\nFor code that you trust, scripts/conform takes --unconfined, and make "
              "conform UNCONFINED=1.")
# What a build needs of the project. It gets copies, since Landlock refuses all that a Mac shares with a container.
BROUGHT = ["scripts/build-module", "include/maze.h", "course/starter/compat.h"]
SMALLEST_MODULE = '#include <linux/module.h>\n#include "maze.h"\nMODULE_LICENSE("GPL");\n'

# Gives the words to put before a command, from the paths that it may read and those that it may write.
Sandbox = Callable[[Sequence[Path], Sequence[Path]], list[str]]


def bubblewrap_without_proc(readable: Sequence[Path], writable: Sequence[Path]) -> list[str]:
    """Where a container hides parts of /proc, the kernel lets nobody mount a new one."""
    binds = [("--dev-bind", Path(os.devnull)), *(("--ro-bind-try", path) for path in readable),
             *(("--bind", path) for path in writable)]
    return ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--chdir", "/",
            *(word for flag, path in binds for word in (flag, str(path), str(path)))]


def bubblewrap(readable: Sequence[Path], writable: Sequence[Path]) -> list[str]:
    """The objtool of Linux 7 looks up its own stack in /proc."""
    return [*bubblewrap_without_proc(readable, writable), "--proc", "/proc"]


def landlock(readable: Sequence[Path], writable: Sequence[Path]) -> list[str]:
    """Landlock itself closes those files of /proc that lead into another process."""
    return [sys.executable, "-I", str(Path(__file__).with_name("landlock.py")), "/proc", *map(str, readable), "--",
            os.devnull, *map(str, writable), "--"]


def toolchain(kernel: Kernel) -> list[Path]:
    """The kernel's headers, and the programs that scripts/deps has unpacked for a user without root."""
    libraries = os.environ.get("LD_LIBRARY_PATH", "").split(":")
    unpacked = [Path(folder).parents[2] for folder in libraries if "/usr/lib/" in folder and folder.endswith("-gnu")]
    headers = kernel.folder / "build"
    return [kernel.folder, headers.resolve(), (headers / "source").resolve(), *Path("/usr/src").glob("linux-*"),
            *Path("/usr").glob("*-linux-gnu"),
            *(root for root in unpacked if f"{root}/usr/bin" in os.environ["PATH"].split(":"))]


def build(kernel: Kernel, folder: Path, out: Path, sandbox: Sandbox | None) -> list[str]:
    """Builds the folder with its Kbuild into the file `out`, and returns the compiler's warnings."""
    readable = [*SYSTEM, *toolchain(kernel), folder]
    with tempfile.TemporaryDirectory(prefix="maze-build-", dir="/tmp") as room, \
            (out.parent / "log").open("w+", errors="replace") as log:
        for name in BROUGHT:
            Path(room, name).parent.mkdir(parents=True)
            shutil.copy(CHECKOUT / name, Path(room, name))
        flags = watcher.driver_flags(kernel, Path(shutil.copy(CHECKOUT / "course/watcher/yielding.h", room)))
        command = [*LIMITS, f"{room}/{BROUGHT[0]}", str(kernel.folder / "build"), str(folder), str(out),
                   f"CFLAGS_MODULE={' '.join(flags)}", *kernel.arch.kbuild_flags]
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


def build_probe(kernel: Kernel, sandbox: Sandbox | None) -> None:
    with tempfile.TemporaryDirectory(prefix="maze-probe-") as scratch:
        for name in ("source", "built"):
            Path(scratch, name).mkdir()
        Path(scratch, "source/probe.c").write_text(SMALLEST_MODULE)
        build(kernel, Path(scratch, "source"), Path(scratch, "built/probe.ko"), sandbox)


def works(sandbox: Sandbox, kernel: Kernel) -> bool:
    """Whether it keeps a program from a file of ours, and yet lets a module be built."""
    words = sandbox(SYSTEM, [])
    if not shutil.which(words[0]) or attempt(*words, "/bin/sh", "-c", '! cat "$0"', __file__).returncode:
        return False
    with suppress(Failure):
        build_probe(kernel, sandbox)
        return True
    return False


def available(kernel: Kernel) -> Sandbox | None:
    """If nothing can be built without a sandbox either, that failure is raised, so that no sandbox is blamed."""
    found = next((each for each in (bubblewrap, landlock, bubblewrap_without_proc) if works(each, kernel)), None)
    if not found:
        build_probe(kernel, None)
    return found
