#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""What the guest's scripts do on the host: the cache, the packages and the choice of KVM. Programs are stand-ins."""
import contextlib
import gzip
import io
import os
import platform
import shutil
import struct
import subprocess
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from tap import TOP, check, finish

sys.path.insert(0, str(TOP / "scripts"))
from guest import apt, cache, families, host, images, initramfs, kernels, machine, programs, qemu, tools  # noqa: E402

STOCK = kernels.get("stock")
os.environ["PATH"] = "bin:" + os.environ["PATH"]


def stand_in(name, script):
    Path("bin").mkdir(exist_ok=True)
    Path("bin", name).write_text(f"#!/bin/sh\n{script}\n")
    Path("bin", name).chmod(0o755)


def use_cache(name):
    cache.CHOSEN, cache.PERSONAL = Path(name).absolute(), Path("personal").absolute()


def fetch(name="thing"):
    """Returns the entry's folder, whether it had to be filled, and what was said."""
    filled = []
    with contextlib.redirect_stderr(io.StringIO()) as said:
        folder = cache.entry(name, "recipe", lambda new: filled.append((new / "file").write_text("right")))
    assert (folder / "file").read_text() == "right"
    return folder, bool(filled), said.getvalue()


def without_root(test):
    """Root may write anywhere, so a child gives it up."""
    os.chmod(".", 0o777)
    if not (child := os.fork()):
        try:
            if os.geteuid() == 0:
                os.setuid(65534)
            test()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0


@check("a damaged entry is named and made again, and an intact one is not")
def _():
    use_cache("cache")
    folder = fetch()[0]
    assert fetch()[1:] == (False, "")
    for name, damage in (("file", Path.unlink), ("file", lambda path: path.write_text("r")),
                         ("file", lambda path: (path.write_text("wrong"), os.utime(path, (1, 1)))),
                         (cache.MANIFEST, lambda path: path.write_text("[")), (cache.MANIFEST, Path.unlink)):
        damage(folder / name)
        _, filled, said = fetch()
        assert filled and name in said, said


@check("a renewal that fails leaves the old entry")
def _():
    use_cache("cache")
    fetch()
    with contextlib.suppress(host.Failure):
        cache.entry("thing", "recipe", lambda _: host.run("false"), renew=True)
    assert not fetch()[1]


@check("a read-only cache is used, and what it lacks goes into the user's own")
def _():
    use_cache("shared")
    shared = fetch()[0]
    subprocess.run(["chmod", "-R", "a-w,a+rX", "shared"], check=True)

    def test():
        assert fetch()[:2] == (shared, False)
        assert fetch("other")[:2] == (cache.PERSONAL / "other", True)
        with patch.object(programs, "CHECKOUT", shared):
            assert programs.build_folder().is_relative_to(cache.PERSONAL)

    without_root(test)
    assert fetch("root's")[0].is_relative_to(cache.PERSONAL)


@check("a copied cache boots, and holds no path of the original")
def _():
    for name in ("kernels/stock", "busybox"):
        shutil.copytree(STOCK.folder.parents[1] / name, f"moved/{name}", symlinks=True, copy_function=shutil.copy)
    assert subprocess.run(["grep", "-rqF", STOCK.folder, "moved"]).returncode == 1
    assert Path("moved/kernels/stock/build").resolve().is_relative_to(Path("moved").resolve())
    for note in STOCK.folder.parents[1].glob("kvm-failed-*"):
        shutil.copy2(note, "moved")
    done = subprocess.run([TOP / "scripts/vm", "--module", TOP / "kmod", "ls", "/dev/maze"], capture_output=True,
                          text=True, env=os.environ | {"MAZE_CACHE": os.path.abspath("moved"), "MAZE_KERNEL": "stock"})
    assert (done.returncode, done.stdout) == (0, "/dev/maze\n") and "fetching" not in done.stderr, done.stderr


@check("a cache whose path kbuild cannot take is refused, and the sign is named")
def _():
    for sign in " '#$":
        done = subprocess.run([TOP / "scripts/kernel"], capture_output=True, text=True,
                              env=os.environ | {"MAZE_CACHE": os.path.abspath(f"a{sign}b"), "MAZE_KERNEL": "stock"})
        assert done.returncode and f"has {sign!r} in it" in done.stderr, done


@check("a derivative belongs to its nearest known parent")
def _():
    for release, name in (({"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "ubuntu"), ({"ID": "alpine"}, None),
                          ({"ID": "ubuntu", "ID_LIKE": "debian"}, "ubuntu"), ({"ID": "fedora"}, "fedora"),
                          ({"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, None),
                          ({"ID": "endeavouros", "ID_LIKE": "arch"}, "arch")):
        with patch.object(platform, "freedesktop_os_release", lambda: release):
            assert families.host_family.__wrapped__() is families.FAMILIES.get(name), release


@check("a package counts as installed under a name that it provides")
def _():
    stand_in("dpkg-query", "echo 'installed libelf1t64 libelf1 (= 0.192), other'; echo 'config-files strace '")
    assert apt.Apt().missing(["libelf1", "libelf1t64", "strace", "libelf"]) == ["strace", "libelf"]


@check("no group installs a kernel or BusyBox")
def _():
    for family in families.FAMILIES.values():
        names = {name for group in family.groups for name in tools.packages_of(group, family.groups)}
        assert "gcc" in names and not [name for name in names if name.startswith(("linux", "kernel", "busybox"))]


@check("the guest takes modules that are plain, or compressed in any of three ways")
def _():
    folder = Path("kernel/drivers/virtio")
    folder.mkdir(parents=True)
    for name, program, needs in (("a", "zstd", "b"), ("b", "xz", "c"), ("c", "gzip", "d"), ("d", "true", "e")):
        (folder / f"virtio_{name}.ko").write_text(f"code of {name}\0depends=virtio_{needs}\0")
        subprocess.run([program, "-q", *["--rm"] * (program == "zstd"), folder / f"virtio_{name}.ko"], check=True)
    image = initramfs.Initramfs(io.BytesIO())
    image.copy_drivers(kernels.Kernel("own", Path("."), STOCK.arch), "virtio_a")
    places = [image.out.getvalue().index(f"code of {name}".encode()) for name in "dcba"]
    assert places == sorted(places)


@check("an arm64 kernel comes out of gzip, of zboot, and of an EFI program round that")
def _():
    plain = b"MZ".ljust(56, b"\0") + b"ARM\x64" + b"kernel" * 99
    packed = subprocess.run(["zstd"], input=plain, capture_output=True).stdout + struct.pack("<I", len(plain))
    zboot = struct.pack("<4s4sII8x40s", b"MZ", b"zimg", 64, len(packed), b"zstd22") + packed
    section = struct.Struct("<8sI8xI16x")
    program = struct.pack("<60sI4s2xH12xH2x8x", b"MZ", 64, b"PE", 2, 8) + section.pack(b".text", 0, 0) + \
        section.pack(b".linux", len(zboot), 176) + zboot + b"signature"
    for image in (plain, gzip.compress(plain), zboot, program, gzip.compress(program)):
        assert images.unwrapped(image) == plain
    assert not images.unwrapped(program[:200]) and not images.unwrapped(b"")


# Port 1 is the guest's control port. Its number among QEMU's descriptors follows "id=control,fd=".
BOOTS = 'all="$*"; fd=${all#*id=control,fd=}; exec bash -c "echo booted >&${fd%% *}; exec sleep 600"'
PANICS = "echo 'WARNING: CPU: 0 PID: 1 at x.c:1' >console.out; echo 'q: -mon: warning: old' >&2"
HANGS, WAITS = "exec sleep 600", "echo Linux >console.out; exec sleep 600"


def accelerators(with_kvm, emulated):
    """Starts a stand-in for QEMU, which does as the two commands say. Returns what was tried, and any failure."""
    stand_in(f"qemu-system-{STOCK.arch.gnu}", f'case "$*" in *kvm*) {with_kvm} ;; *) {emulated} ;; esac')
    tried = []

    class Machine(machine.Machine):
        def __init__(self, *arguments, kvm, size):
            tried.append("kvm" if kvm else "emulated")
            self.boots = (with_kvm if kvm else emulated) in (BOOTS, PANICS)
            super().__init__(*arguments, kvm=kvm, size=size)

        def boot_fault(self):
            """A stand-in that hangs has used up its time at once, and any other never does."""
            self.clock = SimpleNamespace(busy=0, idle=0 if self.boots else 99, seconds=lambda: self.clock.idle)
            return super().boot_fault()

    with patch.multiple(qemu, Machine=Machine, KVM=os.devnull, MAX_RESUMED_BYTES=-1):
        try:
            started = qemu.start(kernels.Kernel("own", STOCK.folder, STOCK.arch), Path(os.devnull), Path("."), None)
            started.await_boot()
            started.stop()
        except host.Failure as failure:
            tried.append(str(failure))
    return tried


@check("a guest that does not boot with KVM is emulated, and if that works, KVM is left out for an hour")
def _():
    use_cache("cache")
    assert accelerators(BOOTS, BOOTS) == ["kvm"]
    assert accelerators(HANGS, HANGS)[:2] == ["kvm", "emulated"]
    for with_kvm in (PANICS, HANGS, WAITS):
        assert accelerators(with_kvm, BOOTS) == ["kvm", "emulated"]
        assert accelerators(BOOTS, BOOTS) == ["emulated"]
        os.utime(next(cache.CHOSEN.glob("kvm-*")), (1, 1))


@check("a guest that has booted may wait for any time, as it does while a driver is compiled")
def _():
    stand_in(f"qemu-system-{STOCK.arch.gnu}", BOOTS)
    guest = machine.Machine(STOCK, Path(os.devnull), Path("."), None, kvm=False, size=machine.Size())
    guest.await_boot()
    guest.clock.idle = 9999
    guest.await_boot()
    guest.stop()


@check("MAZE_KVM=0 turns KVM off, and a boot that fails says why, without QEMU's warnings")
def _():
    use_cache("cache")
    with patch.dict(os.environ, MAZE_KVM="0"):
        assert accelerators(BOOTS, BOOTS) == ["emulated"]
        assert "printed nothing" in accelerators(BOOTS, HANGS)[1]
        said = accelerators(BOOTS, PANICS)[1]
        assert "WARNING: CPU" in said and "-mon" not in said, said


finish()
