#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""What `make handout` writes, and what it refuses to write over. chapters.py puts a handout to work."""
import re
import subprocess
import zipfile
from pathlib import Path

from tap import TOP, check, finish


def write(folder, status=0):
    done = subprocess.run([TOP / "scripts/handout", folder], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file() and ".git" not in path.parts}


def code_lines(paths):
    """The lines that are long enough to be somebody's own."""
    return {line.strip() for path in paths for line in path.read_text().splitlines() if len(line.strip()) > 50}


def expect_links_resolve(pages):
    links = [(page, *link) for page in pages
             for link in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())]
    assert links
    for page, name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), (page, name)
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings], (page, anchor)


@check("the handout's only driver is the starter, and it has nothing of the solutions or the teacher's pages")
def _():
    write("out")
    written = files("out")
    starter = TOP / "course/starter/starter.c"
    assert {text for path, text in written.items() if path.suffix == ".c" and b"unlocked_ioctl" in text} == \
        {starter.read_bytes()}
    assert Path("out/driver/starter.c") in written
    handed_out = code_lines(written) - code_lines(starter.parent.iterdir())
    secrets = [*TOP.glob("kmod/**/*.c"), *TOP.glob("course/solution/*.[ch]"), TOP / "course/teacher.md"]
    for secret in secrets:
        # A chapter may give a signature, and two files may have a line in common by chance.
        assert len(code_lines([secret]) & handed_out) <= 2, secret


@check("its manual of the device has the errors, and none of the searches that a student does not write")
def _():
    write("out")
    manual = Path("out/docs/device.md").read_text()
    assert "`EINTR`" in manual and "astar" not in manual and (TOP / "docs/device.md").read_text().startswith(manual)


@check("its scripts can be run again after a zip has lost their modes")
def _():
    write("out")
    programs = [path for path in files("out") if path.stat().st_mode & 0o100]
    for path in programs:
        path.chmod(0o644)
    subprocess.run(["make", "-s", "-C", "out", "clean"], check=True)
    assert Path("out/scripts/deps") in programs and all(path.stat().st_mode & 0o100 for path in programs)


@check("every link resolves, in the handout and in the checkout")
def _():
    write("out")
    expect_links_resolve(Path("out").rglob("*.md"))
    expect_links_resolve([*TOP.glob("*.md"), *TOP.glob("docs/*.md"), *TOP.glob("course/*.md")])


@check("it has compat.h beside the starter, names the class's kernel, and takes no flag for a folder")
def _():
    subprocess.run(["make", "-s", "-C", TOP, "handout", f"HANDOUT={Path.cwd()}/out", "KERNEL=6.8"], check=True,
                   capture_output=True)
    assert "vm_flags_clear" in Path("out/driver/compat.h").read_text()
    assert "Linux 6.8." in Path("out/README.md").read_text() and Path("out/course/kernel").read_text() == "6.8\n"
    write("--help")
    assert "./--force" in write("--force", status=2)
    assert [path.name for path in Path().iterdir()] == ["out"]


@check("each rule points to a section that exists, in its own chapter or an earlier one")
def _():
    subprocess.run(["make", "-s", "-C", TOP, "-f", "course/checker/checker.mk", f"BUILD={Path.cwd()}"], check=True)
    for chapter in TOP.glob("course/[1-9]-*.md"):
        listed = subprocess.check_output(["checker/maze-check", "--list", chapter.stem[2:]], text=True)
        sections = [line.partition("\t")[2] for line in listed.splitlines()]
        assert sections and all("1" <= section[:1] <= chapter.name[0] for section in sections), sections
        Path("links.md").write_text("".join(f"[]({TOP}/course/{section})\n" for section in sections))
        expect_links_resolve([Path("links.md")])


@check("the autograder has its two scripts and its flags at the top, and no solution")
def _():
    subprocess.run([TOP / "scripts/gradescope", "a.zip", "--stage=load", "--weight=load=9.5"], check=True,
                   capture_output=True)
    with zipfile.ZipFile("a.zip") as archive:
        assert archive.read("flags") == b"--stage=load --weight=load=9.5\n"
        assert all(archive.getinfo(name).external_attr >> 16 & 0o100 for name in ("setup.sh", "run_autograder"))
        assert not [name for name in archive.namelist() if name.startswith(("kmod", "tests", "driver"))]
    assert subprocess.run([TOP / "scripts/gradescope", "a.zip", "--stage=lode"], capture_output=True).returncode == 2


@check("make writes it into an empty folder of any name, and again over an unchanged handout")
def _():
    folder = Path("it's $(a) `name`").absolute()
    folder.mkdir()
    subprocess.run(["make", "-s", "-C", TOP, "handout", f"HANDOUT={folder}"], check=True, capture_output=True)
    first = files(folder)
    write(folder)
    assert first and files(folder) == first and (folder / ".git").is_dir()


@check("a folder with other files, or a handout that somebody has worked in, is refused and left as it was")
def _():
    Path("other").mkdir()
    write("added")
    write("changed")
    for name in ("other/.notes", "added/driver/search.c", "changed/driver/starter.c"):
        folder = Path(name).parts[0]
        Path(name).write_text("my work\n")
        before = files(folder)
        assert "name a new or empty folder" in write(folder, status=2)
        assert files(folder) == before
    assert "is not a folder" in write("other/.notes", status=2)


finish()
