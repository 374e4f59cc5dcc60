# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Unpacks Debian packages into the cache. Nothing is installed, and root is not needed."""
import getpass
import platform
import re
import shutil
import tempfile
from pathlib import Path

from .host import CACHE, Arch, Failure, run

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def host_suite() -> str:
    release = platform.freedesktop_os_release()
    if release["ID"] != "debian" or not shutil.which("apt-get"):
        raise Failure("guest kernels are fetched with Debian's apt. On another system, set MAZE_KERNEL to a folder "
                      "that holds vmlinuz, build/ and kernel/, such as /lib/modules/$(uname -r); see docs/vm.md")
    return release["VERSION_CODENAME"]


def mirrors() -> dict[str, str]:
    """The mirror that this machine's apt uses for each of its suites."""
    targets = run("apt-get", "indextargets", "--no-release-info", "--format", "$(RELEASE) $(REPO_URI)")
    pairs = (line.split() for line in targets.splitlines())
    return {pair[0]: pair[1] for pair in pairs if len(pair) == 2}


def main_mirror() -> str:
    known = mirrors()
    for suite in (host_suite(), "stable", "oldstable", "testing", "unstable", "sid"):
        if suite in known:
            return known[suite]
    raise Failure(f"apt has no source for Debian {host_suite()}")


class Archive:
    """One suite and architecture, listed in an apt state directory of its own."""

    def __init__(self, suite: str, arch: Arch, security: bool = True) -> None:
        state = CACHE / "apt" / f"{suite}-{arch.debian}"
        (state / "lists/partial").mkdir(parents=True, exist_ok=True)
        sources = {suite: main_mirror()}
        security_mirror = mirrors().get(f"{host_suite()}-security")
        if security and security_mirror:
            sources[f"{suite}-security"] = security_mirror
        (state / "sources.list").write_text(
            "".join(f"deb [signed-by={KEYRING}] {mirror} {name} main\n" for name, mirror in sources.items()))
        settings = {
            "Dir::Etc::SourceList": state / "sources.list", "Dir::Etc::SourceParts": "/dev/null",
            "Dir::State::Lists": state / "lists", "Dir::State::status": "/dev/null", "Dir::Cache": state,
            "APT::Architecture": arch.debian, "APT::Architectures": arch.debian,
            "APT::Sandbox::User": getpass.getuser(), "Acquire::Languages": "none", "Acquire::Retries": 3,
        }
        self.options = [f"-o{name}={value}" for name, value in settings.items()]
        run("apt-get", *self.options, "update", "--error-on=any")

    def newest(self, pattern: str) -> str:
        """Of the package names that match, the one with the highest version in it."""
        names = [name for name in run("apt-cache", *self.options, "pkgnames", "linux-").split()
                 if re.fullmatch(pattern, name)]
        if not names:
            raise Failure(f"the mirror has no package like {pattern}")
        return max(names, key=lambda name: [int(number) for number in re.findall(r"\d+", name)])

    def kernel_parts(self, package: str) -> set[str]:
        """The versioned kernel packages that a meta-package stands for today."""
        parts = set()
        for name in re.findall(r"Depends: <?(linux-(?:image|binary|modules|headers|kbuild|base)-\d[^\s:>]*)",
                               run("apt-cache", *self.options, "depends", package)):
            parts |= {name} | self.kernel_parts(name)
        return parts

    def unpack(self, packages: set[str], destination: Path) -> None:
        destination.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as downloads:
            run("apt-get", *self.options, "download", *sorted(packages), cwd=Path(downloads))
            for package in Path(downloads).glob("*.deb"):
                run("dpkg-deb", "-x", package, destination)
