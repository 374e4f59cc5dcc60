# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Builds what the guest runs, where it is stale: the module, mazectl and BusyBox."""
from pathlib import Path

from .archive import Archive
from .host import CACHE, CHECKOUT, JOBS, Arch, locked, need, run
from .kernels import Kernel

FOREIGN_PACKAGES = {"busybox-static", "libpng-dev", "libjansson-dev", "zlib1g-dev"}


def make(*arguments: str) -> None:
    with locked(CHECKOUT / "build", "guest"):
        run("make", "-s", JOBS, *arguments, cwd=CHECKOUT)


def foreign_root(arch: Arch) -> Path:
    """BusyBox and mazectl's libraries for an architecture other than the host's."""
    root = CACHE / f"root-{arch.debian}"
    with locked(CACHE, root.name):
        if not (root / "complete").exists():
            Archive("bookworm", arch).unpack(FOREIGN_PACKAGES, root)
            (root / "complete").touch()
    return root


def busybox(arch: Arch) -> Path:
    return need("busybox") if arch.native else foreign_root(arch) / "bin/busybox"


def build_programs(arch: Arch, *targets: str) -> Path:
    """Makes targets for the guest's architecture, and returns their build folder."""
    if arch.native:
        make(*targets)
        return CHECKOUT / "build"
    root = foreign_root(arch)
    triple = arch.cross_prefix.rstrip("-")
    make(*targets, f"BUILD=build/{arch.debian}", f"CC={arch.cross_prefix}gcc",
         f"CPPFLAGS=-isystem {root}/usr/include -isystem {root}/usr/include/{triple}",
         f"LDFLAGS=-static -L{root}/usr/lib/{triple}", "LDLIBS=-lz -lm")
    return CHECKOUT / "build" / arch.debian


def module(kernel: Kernel, own: Path | None, scratch: Path) -> Path:
    """The module to load: ours, the user's, or one built from the user's folder."""
    headers = kernel.folder / "build"
    if own is None:
        build = f"build/kernels/{kernel.name}"
        make("module", f"BUILD={build}", f"KDIR={headers}", f"KBUILD_FLAGS={' '.join(kernel.arch.kbuild_flags)}")
        return CHECKOUT / build / "maze.ko"
    if own.is_dir():
        run(CHECKOUT / "scripts/build-module", headers, own.absolute(), scratch / "own.ko", *kernel.arch.kbuild_flags)
        return scratch / "own.ko"
    return own
