# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The kernels that the guest can boot, each fetched or built once and kept in the cache.

A kernel is a folder laid out like /lib/modules/VERSION: the image is `vmlinuz`, modules are built against
`build/`, and the kernel's own modules, if it has any, lie under `kernel/`.
"""
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable

from . import cache, tools
from .families import FAMILIES, host, host_apt, packages
from .host import ARM64, JOBS, Arch, Failure, attempt, native_arch, need, run, say
from .manager import link

KCONFIG = Path(__file__).with_name("kconfig")
DEFAULT = os.environ.get("MAZE_KERNEL") or "stock"
# What building a module needs of a kernel's tree, beside the files at its top.
FOR_MODULES = ("arch/x86", "arch/arm", "arch/arm64", "include", "scripts", "tools/objtool")


@dataclass(frozen=True)
class Kernel:
    name: str
    folder: Path
    arch: Arch

    @property
    def release(self) -> str:
        """As `uname -r` gives it."""
        return (self.folder / "build/include/generated/utsrelease.h").read_text().split('"')[1]

    @property
    def series(self) -> str:
        return ".".join(re.findall(r"\d+", self.release)[:2])


def only(paths: Iterable[Path], what: str) -> Path:
    found = [path for path in paths if not path.is_symlink()]
    if not found:
        raise Failure(f"the kernel's packages hold no {what}")
    return max(found, key=lambda path: path.stat().st_size)


@dataclass(frozen=True)
class Packaged:
    """A distribution's kernel: the host's, or the cloud kernel of a Debian suite."""
    suite: str = ""
    series: str = ""
    arch: Arch | None = None

    def recipe(self) -> str:
        return "packaged"

    def unpack(self, root: Path, arch: Arch) -> None:
        if not self.suite:
            family, manager = host()
            manager.unpack(manager.kernel_parts(packages(family.kernel)), root)
            return
        apt = host_apt().debian(self.suite, arch)
        parts = apt.kernel_parts(FAMILIES["debian"].kernel.replace("cloud", f"{self.series}cloud")
                                 .format(arch=arch.debian).split())
        # The build tools run on the host, whatever the guest's architecture.
        kbuild = [name for name in parts if name.startswith("linux-kbuild")]
        apt.unpack([name for name in parts if name not in kbuild], root)
        (apt if arch.native else host_apt().debian(self.suite, native_arch())).unpack(kbuild, root)

    def make(self, folder: Path, arch: Arch) -> None:
        say(f"fetching a kernel for the guest into {cache.writable()}, once")
        root = folder / "root"
        self.unpack(root, arch)
        headers = only(root.rglob("Module.symvers"), "headers").parent
        # Debian's Makefile names the other half of its headers by the path that it would be installed at.
        makefile = headers / "Makefile"
        makefile.write_text(re.sub(r"(?<=[\s=])/usr/src/", "$(dir $(CURDIR))", makefile.read_text()))
        link(folder / "build", headers)
        link(folder / "vmlinuz", only(root.rglob("vmlinuz*"), "image"))
        link(folder / "kernel", only(root.glob("**/lib/modules/*/kernel"), "modules"))
        # Of a thousand modules or more, the guest needs only virtio's.
        for module in (folder / "kernel").rglob("*.ko*"):
            if not module.name.startswith("virtio"):
                module.unlink()


@dataclass(frozen=True)
class FromSource:
    """A tinyconfig build, for options or build tools that the packaged kernels lack.

    Without a Debian suite, the source is the tree in MAZE_KERNEL_SOURCE, or else the host's source package.
    """
    suite: str = ""
    series: str = ""
    options: tuple[str, ...] = ()
    arch: Arch | None = None

    def fragments(self, arch: Arch) -> list[Path]:
        return [KCONFIG / f"{name}.config" for name in ("guest", arch.debian, *self.options)]

    def own_tree(self) -> str:
        name = "" if self.suite else os.environ.get("MAZE_KERNEL_SOURCE", "")
        return name and os.path.abspath(os.path.expanduser(name))

    def recipe(self) -> str:
        return self.own_tree() + "".join(path.read_text() for path in self.fragments(native_arch()))

    def unpack(self, tree: Path, *members: str) -> None:
        if own := self.own_tree():
            if not os.path.isfile(f"{own}/Kconfig"):
                raise Failure(f"MAZE_KERNEL_SOURCE: {own} is not a kernel's source tree")
            shutil.copytree(own, tree, symlinks=True, ignore=shutil.ignore_patterns(".git", "*.o"))
            run("chmod", "-R", "u+w", tree)
            return
        family, manager = host()
        if self.suite:
            manager = host_apt().debian(self.suite, native_arch(), security=False)
        elif not family.source:
            raise Failure("this system has no package of the kernel's source; set MAZE_KERNEL_SOURCE to a source tree")
        package = tree.with_name(f"{tree.name}.package")
        manager.unpack(manager.kernel_parts([f"linux-source-{self.series}" if self.suite else family.source]), package)
        tree.mkdir()
        run("tar", "-xf", only(package.rglob("linux-*.tar.*"), "source"), "-C", tree, "--no-same-owner",
            "--strip-components=1", "--wildcards", *members)
        shutil.rmtree(package)

    def make(self, folder: Path, arch: Arch) -> None:
        for tool in ("bc", "bison", "flex"):
            need(tool, "debug")
        say(f"building a kernel for the guest in {cache.writable()}; this takes minutes, once")
        tree = folder / "source"
        self.unpack(tree)
        run("make", "tinyconfig", cwd=tree)
        run("sh", "scripts/kconfig/merge_config.sh", "-m", ".config", *self.fragments(arch), cwd=tree)
        run("make", "olddefconfig", cwd=tree)
        # Kconfig drops an option silently, and a debug kernel without its checks would pass every test.
        config = set((tree / ".config").read_text().splitlines())
        for name in self.options:
            for line in (KCONFIG / f"{name}.config").read_text().splitlines():
                if line.startswith("CONFIG_") and line not in config:
                    raise Failure(f"this kernel's configuration did not accept {line}")
        run("make", JOBS, arch.image, "modules", cwd=tree)
        shutil.copy(tree / "arch" / arch.kbuild / "boot" / arch.image, folder / "vmlinuz")
        for name in (*FOR_MODULES, *(path.name for path in tree.iterdir() if path.is_file())):
            (folder / "build" / name).parent.mkdir(parents=True, exist_ok=True)
            (tree / name).rename(folder / "build" / name)
        shutil.rmtree(tree)


KERNELS: dict[str, Packaged | FromSource] = {
    "stock": Packaged(),
    "6.1": Packaged("bookworm"),
    "6.12": Packaged("bookworm", "6.12-"),
    "arm64": Packaged("bookworm", arch=ARM64),
    "5.10": FromSource("bullseye", r"5\.10"),
    "7": FromSource("trixie-backports", r"7\.\d+"),
    "debug": FromSource(options=("debug",)),
}


def find(name: str, update: bool) -> Kernel:
    if name not in KERNELS:
        folder = Path(name).resolve()
        if not (folder / "vmlinuz").is_file() or not (folder / "build").is_dir():
            raise Failure(f"{name} is neither a kernel's name ({', '.join(KERNELS)}) "
                          "nor a folder with vmlinuz and build/")
        return Kernel(re.sub(r"[^\w.-]", "_", folder.name), folder, native_arch())
    # kbuild hands the path of the headers to make and to the shell without quotes.
    if sign := re.search(r"""[\s:'"`#$%&;|<>()*?[\]\\]""", str(cache.CHOSEN)):
        raise Failure(f"kbuild cannot work under {cache.CHOSEN}, which has {sign[0]!r} in it; set MAZE_CACHE to a path "
                      "without spaces or such signs")
    source = KERNELS[name]
    arch = source.arch or native_arch()
    if not arch.native:
        need(f"{arch.cross_prefix}gcc", "kernels")
    return Kernel(name, cache.entry(f"kernels/{name}", f"{arch.debian} {source.recipe()}",
                                    lambda folder: source.make(folder, arch), update), arch)


def see_to_compiler(kernel: Kernel) -> None:
    """A newer gcc can stand in for the one that built the kernel, but an older one may not know all of its flags."""
    config = kernel.folder / "build/include/config/auto.conf"
    built_with = re.search(r"^CONFIG_GCC_VERSION=(\d+)\d{4}$", config.read_text(), re.M) if config.exists() else None
    if built_with and kernel.arch.native and not shutil.which(f"gcc-{built_with[1]}"):
        if int(attempt("gcc", "-dumpversion").stdout.split(".")[0]) < int(built_with[1]):
            tools.provide_compiler(int(built_with[1]))


def get(name: str, update: bool = False) -> Kernel:
    """A kernel by its name or its folder, ready to build modules for. The network is used only for what is missing."""
    tools.activate()
    kernel = find(name, update)
    see_to_compiler(kernel)
    return kernel


def checkpatch() -> Path:
    """The kernel's style checker, which Debian ships only inside linux-source."""
    def fill(folder: Path) -> None:
        names = ("checkpatch.pl", "spelling.txt", "const_structs.checkpatch")
        FromSource("bookworm", r"6\.1").unpack(folder / "source", *(f"*/scripts/{name}" for name in names))

    return cache.entry("checkpatch", "6.1", fill) / "source/scripts/checkpatch.pl"


def kselftest() -> Path:
    """The part of the debug kernel's source tree that builds, installs and runs a selftest."""
    def fill(folder: Path) -> None:
        names = ("Makefile", "lib.mk", "run_kselftest.sh", "kselftest")
        FromSource().unpack(folder / "source", "--no-wildcards-match-slash", "*/scripts/subarch.include",
                            *(f"*/tools/testing/selftests/{name}" for name in names))

    return cache.entry("kselftest", FromSource().own_tree(), fill) / "source"
