#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""What scripts/mark does without a guest: whose files are whose, and which is the driver."""
import io
import sys
import tarfile
import zipfile
from pathlib import Path

from tap import TOP, check, finish

sys.path[:0] = [str(TOP / "scripts"), str(TOP / "course")]
from guest.host import Failure  # noqa: E402
from marking import archives, downloads, sources  # noqa: E402

STARTER = (TOP / "course/starter/starter.c").read_text()
MINE, OTHER = STARTER + "/* mine */\n", STARTER + "/* other */\n"
CLIENT = "#include <stdio.h>\nint main(void) { return 0; }\n"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return buffer.getvalue()


def chosen(files):
    Path("work.zip").write_bytes(zipped(files))
    return sources.choose(archives.Contents(archives.at(Path("work.zip")))).files


def refusal(function, *arguments):
    try:
        function(*arguments)
    except Failure as failure:
        return str(failure)
    raise AssertionError("it was not refused")


def class_of(files):
    """The same from the zip, from the zip unpacked, and from that in a folder of its own."""
    Path("class.zip").write_bytes(zipped(files))
    zipfile.ZipFile("class.zip").extractall("outer/class")
    found = [sorted((student.id, student.name, student.late, sorted(entry.name for entry in student.files))
                    for student in downloads.students_in(Path(name), Path("out"), []))
             for name in ("class.zip", "outer/class", "outer")]
    assert found[0] == found[1] == found[2], found
    return found[0]


@check("Canvas: late work, a text entry, a name with a _ and an anonymous student")
def _():
    assert class_of({"ada_11_501_my_2_driver.c": "", "ada_11_502_answers.txt": "", "de_la_bo_LATE_12_503_a-1.c": "",
                     "cy_13_text.html": "", "LATE_anon_Xy7Zq_504_a.c": ""}) == [
        ("11", "ada", False, ["answers.txt", "my_2_driver.c"]), ("12", "de_la_bo", True, ["a-1.c"]),
        ("13", "cy", False, ["text.html"]), ("anon_Xy7Zq", "anon_Xy7Zq", True, ["a.c"])]


@check("Moodle: with folders of both spellings, and without")
def _():
    assert class_of({"Öne O'Ne_21_assignsubmission_file/src/a.c": "", "Bo B_22_assignsubmission_file_/a.c": "",
                     "Bo B_22_assignsubmission_onlinetext/onlinetext.html": "",
                     "Cy_23_assignsubmission_file_a_b.c": ""}) == [
        ("21", "Öne O'Ne", False, ["src/a.c"]), ("22", "Bo B", False, ["a.c", "onlinetext.html"]),
        ("23", "Cy", False, ["a_b.c"])]


@check("Blackboard: the receipt is nobody, and the last attempt counts")
def _():
    first, last = (f"Lab_1_a_lee_attempt_2026-12-0{day}-10-52-33" for day in (1, 2))
    receipt = "Name: Ada Lee (a_lee)\r\nAssignment: Lab_1\r\n"
    assert class_of({f"{last}_new.c": "", f"{last}.txt": receipt, f"{first}_a.c": "", f"{first}.txt": receipt}) == \
        [("a_lee", "Ada Lee", False, ["new.c"])]


@check("folders: an empty one is a student, a loose note is not, and a link does not reach a neighbour's work")
def _():
    for name in ("class/ada/driver", "class/bo", "class/cy", "class/out"):
        Path(name).mkdir(parents=True)
    for name in ("ada/driver/a.c", "answers.txt", "di.c", "out/marks.csv"):
        Path("class", name).write_text(MINE)
    Path("class/bo/a.c").symlink_to("../ada/driver/a.c")
    strays = []
    found = downloads.students_in(Path("class"), Path("class/out"), strays)
    assert sorted((student.id, len(student.files)) for student in found) == \
        [("ada", 1), ("bo", 0), ("cy", 0), ("di", 1)]
    assert strays == ["answers.txt is nobody's, and was left out"]


HANDOUT = {"lab/course/checker/main.c": "int x;", "lab/course/starter/starter.c": STARTER, "lab/Makefile": "all:\n",
           "lab/course/watcher/w.c": "module_init(w);", "lab/include/maze.h": "", "lab/user/examples/e.c": ""}
for name, files, compiled in [
    ("a whole handout", {**HANDOUT, "lab/driver/starter.c": MINE, "lab/driver/dfs.c": ""},
     "driver/dfs.o driver/starter.o"),
    ("a handout that was edited in the wrong place",
     {**HANDOUT, "lab/driver/starter.c": STARTER, "lab/course/starter/starter.c": MINE}, "course/starter/starter.o"),
    ("the exercises of a handout", {**HANDOUT, "lab/driver/starter.c": MINE, "lab/lab/oops/starter.c": OTHER,
                                    "lab/course/starter/starter.c": OTHER, "lab/notes/x.c": ""}, "driver/starter.o"),
    ("exercises beside the driver", {"driver/starter.c": MINE, "lab/oops/starter.c": OTHER}, "starter.o"),
    ("UTF-16", {"a.c": MINE.encode("utf-16")}, "a.o"),
    ("spare copies", {"starter.c": MINE, "starter_old.c": OTHER, "dfs.c": "", "dfs - Copy.c": "", "bold.c": ""},
     "bold.o dfs.o starter.o"),
    ("an old folder", {"a.c": MINE, "old/a.c": OTHER, "old/dfs.c": ""}, "a.o"),
    ("an untouched starter", {"starter.c": STARTER, "maze.c": MINE}, "maze.o"),
    ("a client and an included file", {"$(shell a).c": MINE + '#include "b.c"\n', "b.c": "", "t.c": CLIENT},
     "__shell_a_.o"),
    ("a list in a renamed Makefile",
     {"a-1.c": MINE, "b.c": "", "c.c": OTHER, "Makefile-1": "m-y := a.o \\\n b.o # c.o\n"}, "a-1.o b.o"),
    ("a tar in a zip, and a Mac's leavings", {"d.tar.gz": tarred({"./d/a.c": MINE}), "__MACOSX/._a.c": "\0"}, "a.o"),
    ("names that lead outside", {"../../a.c": MINE, "/etc/b.c": "", "c\\..\\..\\d.c": ""}, "a.o c/d.o etc/b.o"),
]:
    @check(f"the driver is found despite {name}")
    def _():
        found = chosen(files)
        assert f"-y := {compiled}\n".encode() in found["Kbuild"], found["Kbuild"]
        assert MINE.encode() in b"".join(found.values()) and b"/* other */" not in b"".join(found.values())


@check("a header is found after it was renamed, flattened or spelt in another case")
def _():
    found = chosen({"a.c": '#include "state.h"\n#include "sub/Grid.h"\n', "state-2.h": "1", "grid (1).h": "2"})
    assert (found["state.h"], found["sub/Grid.h"]) == (b"1", b"2")


@check("a Kbuild gives its plain flags, and nothing else")
def _():
    found = chosen({"a.c": MINE, "Kbuild": "obj-m := a.o\nccflags-y += -DSIZE=4 -fplugin=x -Wp,-x $(shell x)\n"})
    assert found["Kbuild"].endswith(b"ccflags-y := -I$(src) -DSIZE=4\n")


@check("a doubt, a damaged archive and an archive past a limit are each refused with the cause")
def _():
    nested = zipped({"a.c": MINE})
    for _ in range(4):
        nested = zipped({"in.zip": nested})
    for files, words in (({"a.c": MINE, "a (1).c": OTHER}, "any of these"), ({"a.7z": ""}, "unpack it"),
                         ({"a.c": MINE.encode("utf-16-le")}, "UTF-8"),
                         ({"a.zip": "junk"}, "cannot be read"), ({"a.c": " " * (17 << 20)}, "16 MiB"),
                         ({"in.zip": nested}, "inside each other"),
                         ({str(n): "" for n in range(20001)}, "20000 files")):
        assert words in refusal(chosen, files), words


finish()
