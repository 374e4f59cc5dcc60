# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Provides what the guest runs: BusyBox, and the module and mazectl, which are built where they are stale."""
import sys
import zlib
from pathlib import Path

from . import cache
from .families import host, host_apt, host_family
from .host import CHECKOUT, JOBS, Arch, Failure, attempt, need, run
from .kernels import Kernel

FOREIGN_PACKAGES = ["busybox-static", "libpng-dev", "libjpeg62-turbo-dev", "libexif-dev", "libstb-dev",
                    "libjansson-dev", "zlib1g-dev"]


def build_folder() -> Path:
    """The checkout's build/, as make names it. A read-only checkout gets a folder in the cache instead."""
    if cache.is_writable(CHECKOUT / "build"):
        return Path("build")
    return cache.writable() / f"build-{zlib.crc32(bytes(CHECKOUT)):08x}"


def make(part: str, *arguments: str) -> Path:
    """Runs make with a part of the build folder as its BUILD, and returns that."""
    build = build_folder()
    with cache.locked(CHECKOUT / build):
        run("make", "-s", JOBS, f"BUILD={build / part}", *arguments, cwd=CHECKOUT)
    return CHECKOUT / build / part


def foreign_root(arch: Arch) -> Path:
    """BusyBox and mazectl's libraries for an architecture other than the host's."""
    return cache.entry(f"root-{arch.debian}", " ".join(FOREIGN_PACKAGES),
                       lambda root: host_apt().debian("bookworm", arch).unpack(FOREIGN_PACKAGES, root))


def busybox(arch: Arch) -> Path:
    """The guest has a copy of its own. Installing it could displace the one in the host's boot image."""
    if not arch.native:
        root = foreign_root(arch)
    elif host_family():
        root = cache.entry("busybox", arch.debian, lambda folder: host()[1].unpack([host()[0].busybox], folder))
    else:
        return need("busybox")
    for path in root.glob("**/*bin/busybox"):
        return path
    raise Failure(f"there is no busybox in {root}")


def build_programs(arch: Arch, *targets: str) -> Path:
    """Makes targets for the guest's architecture, and returns their build folder."""
    if arch.native:
        return make("", *targets)
    return make(arch.debian, *targets, f"CC={arch.cross_prefix}gcc", f"UNPACKED={foreign_root(arch)}",
                "LDFLAGS=-static")


def client(arch: Arch, source: Path, scratch: Path) -> Path:
    """A program of one file, with its warnings shown."""
    program = scratch / "clients" / source.stem
    program.parent.mkdir(exist_ok=True)
    done = attempt(f"{arch.cross_prefix}gcc", "-D_GNU_SOURCE", f"-I{CHECKOUT / 'include'}", "-g", "-O2", "-Wall",
                   "-pthread",
                   *["-static"] * (not arch.native), "-o", program, f"./{source.name}", "-lm", cwd=source.parent)
    if done.returncode:
        raise Failure(f"{source.name} does not build:\n{done.stderr.rstrip()}")
    print(done.stderr, end="", file=sys.stderr)
    return program


def module(kernel: Kernel, own: Path | None, scratch: Path) -> Path:
    """The module to load: ours, the user's, or one built from the user's folder, with its warnings shown."""
    headers = kernel.folder / "build"
    if own is None:
        return make(f"kernels/{kernel.name}", "module", f"KDIR={headers}",
                    f"KBUILD_FLAGS={' '.join(kernel.arch.kbuild_flags)}") / "maze.ko"
    if own.is_dir():
        done = attempt(CHECKOUT / "scripts/build-module", headers, own.absolute(), scratch / "own.ko",
                       *kernel.arch.kbuild_flags)
        if done.returncode:
            raise Failure(f"{own} does not build:\n{done.stderr.rstrip()}")
        print(done.stderr, end="", file=sys.stderr)
        return scratch / "own.ko"
    return own
