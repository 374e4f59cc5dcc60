# SPDX-License-Identifier: GPL-2.0 OR MIT
"""The kernels that the guest can boot, each fetched or built once and kept in the cache.

A kernel is a folder laid out like /lib/modules/VERSION: the image is `vmlinuz`, modules are built against
`build/`, and the kernel's own modules, if it has any, lie under `kernel/`.
"""
import hashlib
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from .archive import Archive, host_suite
from .host import ARM64, CACHE, JOBS, Arch, Failure, locked, native_arch, need, run, say

KCONFIG = Path(__file__).with_name("kconfig")
DEFAULT = os.environ.get("MAZE_KERNEL") or "stock"


@dataclass(frozen=True)
class Kernel:
    name: str
    folder: Path
    arch: Arch


@dataclass(frozen=True)
class Packaged:
    """Debian's own cloud kernel. An empty suite is the host's."""
    suite: str = ""
    series: str = ""
    arch: Arch | None = None

    def recipe(self) -> str:
        return "packaged"

    def make(self, folder: Path, arch: Arch) -> None:
        suite = self.suite or host_suite()
        say(f"fetching the {arch.debian} kernel of Debian {suite} into {folder}")
        archive = Archive(suite, arch)
        flavour = f"{self.series}cloud-{arch.debian}"
        parts = archive.kernel_parts(f"linux-image-{flavour}") | archive.kernel_parts(f"linux-headers-{flavour}")
        if not parts:
            raise Failure(f"the mirror has no linux-image-{flavour} in {suite}")
        # The build tools run on the host, whatever the guest's architecture.
        tools = {name for name in parts if name.startswith("linux-kbuild")}
        root = folder / "root"
        archive.unpack(parts - tools, root)
        (archive if arch.native else Archive(suite, native_arch())).unpack(tools, root)

        headers = next(root.glob(f"usr/src/linux-headers-*-cloud-{arch.debian}"))
        makefile = headers / "Makefile"
        makefile.write_text(re.sub(r"(?<=\s)/usr/src/", lambda _: f"{root}/usr/src/", makefile.read_text()))
        (folder / "build").symlink_to(headers)
        (folder / "vmlinuz").symlink_to(next(root.glob("boot/vmlinuz-*")))
        (folder / "kernel").symlink_to(next(root.glob("**/lib/modules/*/kernel")))


@dataclass(frozen=True)
class FromSource:
    """A tinyconfig build of linux-source, for options or build tools that the packaged kernels lack."""
    suite: str
    series: str
    options: tuple[str, ...] = ()
    security: bool = True
    arch: Arch | None = None

    def fragments(self, arch: Arch) -> list[Path]:
        return [KCONFIG / f"{name}.config" for name in ("guest", arch.debian, *self.options)]

    def recipe(self) -> str:
        return "".join(path.read_text() for path in self.fragments(native_arch()))

    def unpack(self, folder: Path, *members: str) -> Path:
        archive = Archive(self.suite or host_suite(), native_arch(), self.security)
        archive.unpack({archive.newest(f"linux-source-{self.series}")}, folder / "package")
        tree = folder / "build"
        tree.mkdir()
        run("tar", "-xf", next(folder.glob("package/usr/src/linux-source-*.tar.*")), "-C", tree,
            "--strip-components=1", "--wildcards", *members)
        shutil.rmtree(folder / "package")
        return tree

    def make(self, folder: Path, arch: Arch) -> None:
        for tool in ("bc", "bison", "flex"):
            need(tool, "debug")
        say(f"building a kernel from Debian's linux-source in {folder}; this takes minutes, once")
        tree = self.unpack(folder)
        run("make", "tinyconfig", cwd=tree)
        run("scripts/kconfig/merge_config.sh", "-m", ".config", *self.fragments(arch), cwd=tree)
        run("make", "olddefconfig", cwd=tree)
        # Kconfig drops an option silently, and a debug kernel without its checks would pass every test.
        config = set((tree / ".config").read_text().splitlines())
        for name in self.options:
            for line in (KCONFIG / f"{name}.config").read_text().splitlines():
                if line.startswith("CONFIG_") and line not in config:
                    raise Failure(f"this kernel's configuration did not accept {line}")
        run("make", JOBS, arch.image, "modules", cwd=tree)
        (folder / "vmlinuz").symlink_to(tree / "arch" / arch.kbuild / "boot" / arch.image)


KERNELS: dict[str, Packaged | FromSource] = {
    "stock": Packaged(),
    "6.1": Packaged("bookworm"),
    "6.12": Packaged("bookworm", "6.12-"),
    "arm64": Packaged("bookworm", arch=ARM64),
    "5.10": FromSource("bullseye", r"5\.10", security=False),
    "7": FromSource("trixie-backports", r"7\.\d+", security=False),
    "debug": FromSource("", r"\d+\.\d+", ("debug",)),
}


def get(name: str, update: bool = False) -> Kernel:
    """A kernel by its name or its folder. The network is used only for one that the cache lacks."""
    if name not in KERNELS:
        folder = Path(name).resolve()
        if not (folder / "vmlinuz").is_file() or not (folder / "build").is_dir():
            raise Failure(f"{name} is neither a kernel's name ({', '.join(KERNELS)}) "
                          "nor a folder with vmlinuz and build/")
        return Kernel(re.sub(r"[^\w.-]", "_", folder.name), folder, native_arch())
    if re.search(r"[\s:]", str(CACHE)):
        raise Failure(f"kbuild cannot work under '{CACHE}'; set MAZE_CACHE to a path without spaces or colons")
    source = KERNELS[name]
    kernel = Kernel(name, CACHE / "kernels" / name, source.arch or native_arch())
    if not kernel.arch.native:
        need(f"{kernel.arch.cross_prefix}gcc", "kernels")
    stamp, recipe = kernel.folder / "complete", hashlib.sha256(source.recipe().encode()).hexdigest()
    with locked(CACHE, f"kernel-{name}"):
        if update or not stamp.exists() or stamp.read_text() != recipe:
            shutil.rmtree(kernel.folder, ignore_errors=True)
            source.make(kernel.folder, kernel.arch)
            stamp.write_text(recipe)
    return kernel


def checkpatch() -> Path:
    """The kernel's style checker, which Debian ships only inside linux-source."""
    folder = CACHE / "checkpatch"
    script = folder / "build/scripts/checkpatch.pl"
    with locked(CACHE, "checkpatch"):
        if not script.exists():
            shutil.rmtree(folder, ignore_errors=True)
            FromSource("bookworm", r"6\.1").unpack(
                folder, "*/scripts/checkpatch.pl", "*/scripts/spelling.txt", "*/scripts/const_structs.checkpatch")
    return script
