# SPDX-License-Identifier: GPL-2.0 OR MIT
"""All that differs between the families of Linux distributions."""
import platform
from dataclasses import dataclass
from functools import cache

from .apt import Apt
from .dnf import Dnf
from .host import Failure, native_arch
from .manager import Manager
from .pacman import Pacman


@dataclass(frozen=True)
class Family:
    """Package names, with spaces between them. NAME@ARCH counts only on a host of that architecture."""
    manager: type[Manager]
    # These three are for the guest, so they are unpacked and never installed.
    kernel: str
    source: str
    busybox: str
    # What each group of scripts/deps adds to the group that it builds on.
    groups: dict[str, str]


APT_GROUPS = {
    "build": "gcc make libc6-dev libpng-dev libjpeg-dev libexif-dev libstb-dev libjansson-dev",
    "demo": "qemu-system-x86@amd64 qemu-system-arm@arm64 bubblewrap libdw1 libelf1 strace xz-utils zstd",
    "test": "gcc-i686-linux-gnu@amd64 libc6-dev-i386-cross@amd64 gcc-arm-linux-gnueabihf@arm64 "
            "libc6-dev-armhf-cross@arm64 python3-pil librsvg2-bin groff-base gdb clangd",
    "debug": "bc bison bzip2 flex libelf-dev libssl-dev perl rsync",
    "kernels": "qemu-system-arm gcc-aarch64-linux-gnu@amd64 libc6-dev-arm64-cross@amd64 gcc-arm-linux-gnueabihf "
               "libc6-dev-armhf-cross",
    "fuzz": "clang libclang-rt-dev",
    "bench": "g++ libboost-graph-dev libtcod-dev python3-pil python3-scipy python3-skimage time",
    "deb": "build-essential debhelper dh-dkms|dkms lintian",
    "deb-test": "debootstrap e2fsprogs",
    # clang-tidy reads the benchmark's C too, so it needs libtcod's headers.
    "lint": "clang-tidy shellcheck flake8 mypy sparse perl libtcod-dev",
    "hosts": "buildah clang debootstrap apt-utils bzip2 createrepo-c dnf dnf-plugins-core fakeroot gpg gpg-agent "
             "libarchive-tools makepkg pacman-package-manager rpm sudo",
}

FAMILIES = {
    "debian": Family(Apt, "linux-image-cloud-{arch} linux-headers-cloud-{arch}", r"linux-source-\d+\.\d+",
                     "busybox-static", APT_GROUPS),
    "ubuntu": Family(Apt, "linux-image-virtual linux-headers-virtual", "linux-source", "busybox-static", APT_GROUPS),
    "fedora": Family(Dnf, "kernel-core kernel-modules-core kernel-devel", "kernel.src", "busybox", {
        "build": "gcc make diffutils findutils gawk libpng-devel libjpeg-turbo-devel libexif-devel stb_image-devel "
                 "jansson-devel",
        "demo": "qemu-system-x86-core@amd64 qemu-system-aarch64-core@arm64 elfutils-libelf glibc-static strace "
                "bubblewrap tar util-linux xxhash-libs xz zstd",
        "test": "glibc-static.i686@amd64 libgcc.i686@amd64 libasan libubsan python3-pillow librsvg2-tools "
                "groff-base gdb clang-tools-extra",
        "debug": "bc bison flex elfutils-libelf-devel openssl-devel perl-interpreter rsync"}),
    "arch": Family(Pacman, "linux linux-headers", "", "busybox", {
        "build": "gcc make diffutils gawk libpng libjpeg-turbo libexif stb jansson",
        "demo": "qemu-system-x86 bubblewrap fakeroot libelf strace xxhash",
        "test": "lib32-glibc lib32-gcc-libs python-pillow librsvg groff gdb clang",
        "debug": "bc bison flex openssl perl rsync"}),
}


@cache
def host_family() -> Family | None:
    """A derivative names its parents in ID_LIKE, the nearest first.

    RHEL and its rebuilds name Fedora too, but have neither its QEMU nor its BusyBox.
    """
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return None
    names = [release["ID"], *release.get("ID_LIKE", "").split()]
    if {"rhel", "centos", "ol", "amzn"}.intersection(names):
        return None
    return next((FAMILIES[name] for name in names if name in FAMILIES), None)


@cache
def host() -> tuple[Family, Manager]:
    family = host_family()
    if not family:
        raise Failure("packages can be fetched only on Debian, Ubuntu, Fedora, Arch and their derivatives. Here, use "
                      "the container, as in 'scripts/container demo' (docs/container.md), or set MAZE_KERNEL to a "
                      "kernel of your own (docs/vm.md)")
    return family, family.manager()


def host_apt() -> Apt:
    manager = host()[1]
    if not isinstance(manager, Apt):
        raise Failure("this comes from Debian's mirror, so it needs a Debian host or the container")
    return manager


def packages(names: str) -> list[str]:
    """A cell of the table, for this machine's architecture."""
    arch = native_arch().debian
    return [name.removesuffix(f"@{arch}") for name in names.format(arch=arch).split()
            if "@" not in name or name.endswith(f"@{arch}")]
