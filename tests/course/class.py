#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""scripts/mark as a teacher uses it over a term, with the first stage."""
import csv
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tap import TOP, check, finish

STARTER = (TOP / "course/starter/starter.c").read_text()
BOOK = "Student,ID,Maze (7)\n Points Possible,,20\n=Ada,1,\nBo,2,\nCy,3,5\nDi,4,\n"
term = tempfile.TemporaryDirectory()
OUT = Path(term.name, "marks")


def mark(download, files, *flags, status=0, **options):
    for name, content in files.items():
        Path(term.name, download).mkdir(exist_ok=True)
        Path(term.name, download, name).write_text(content)
    Path("book.csv").write_text(BOOK)
    done = subprocess.run([TOP / "scripts/mark", Path(term.name, download), "-o", OUT, "--stage=open", "--jobs=1",
                           "--gradebook=book.csv", "--column=Maze", *flags], capture_output=True, text=True, **options)
    assert done.returncode == status, done.stderr
    return {row["id"]: row for row in csv.DictReader((OUT / "marks.csv").open())}, done.stderr


def without_guest():
    Path("bin").mkdir()
    for name in ("qemu-system-x86_64", "qemu-system-aarch64"):
        Path("bin", name).symlink_to(shutil.which("false"))
    return os.environ | {"PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}"}


CLASS = {"=ada_1_51_starter.c": STARTER.replace("\t.owner\t\t= THIS_MODULE,\n", ""), "cy_3_53_answers.txt": "none",
         **{f"bo_LATE_2_6{number}_{path.name}": path.read_text()
            for number, path in enumerate((TOP / "course/solution").iterdir())}}


@check("if the marker fails the model answer, nobody gets a number")
def _():
    rows, _ = mark("class", CLASS, status=2, env=without_guest())
    assert [(row["status"], row["total"]) for row in rows.values()][:3] == [("not marked", "")] * 3, rows
    assert (OUT / "gradebook.csv").read_text() == BOOK


@check("each student gets a row, feedback, a record and a cell, and a copy of the model answer shows")
def _():
    rows, said = mark("class", {}, status=1)
    assert [(row["student"], row["late"], row["status"], row["total"]) for row in rows.values()] == [
        ("'=ada", "", "marked", "10"), ("bo", "yes", "marked", "11"), ("cy", "", "not marked", ""),
        ("Di", "", "no submission", "")], rows
    assert [(row["similar_to"], row["similarity"]) for row in rows.values()][:2] == \
        [("", ""), ("the model answer", "100")]
    assert (OUT / "gradebook.csv").read_text() == BOOK.replace("=Ada,1,", "=Ada,1,18.18").replace("Bo,2,", "Bo,2,20")
    assert "See course/1-open.md" in (OUT / "feedback/ada_1.txt").read_text() and "answers.txt" in said
    record = json.loads(next(OUT.glob("records/ada*")).read_text())["submissions"][-1]
    assert all(record[field] for field in ("seed", "kernel", "checker", "date", "sources")), record


@check("new weights and a skipped rule need no guest")
def _():
    rows, _ = mark("class", {}, "--weight=open=5", "--skip=keeps the module", status=1, env=without_guest())
    assert (rows["1"]["total"], rows["1"]["out_of"]) == ("5", "5"), rows


@check("an appeal marks one student, keeps the others, and outlasts another run on the first download")
def _():
    rows, said = mark("appeal", {"=ada_1_71_starter.c": STARTER}, status=1)
    assert "1 of 1: " in said and (rows["1"]["total"], rows["2"]["total"]) == ("11", "11"), said
    assert mark("class", {}, status=1, env=without_guest())[0] == rows
    assert len(json.loads(next(OUT.glob("records/ada*")).read_text())["submissions"]) == 2


@check("a folder that 2.0.0 wrote is marked again from its sources, and the late work counts")
def _():
    shutil.unpack_archive(TOP / "tests/course/term-2.0.0.tar.gz")
    old = {path.name: json.loads(path.read_text()) for path in Path("marks/records").iterdir()}
    Path("book.csv").write_text("Student,ID,Maze (7)\n Points Possible,,20\nAda,1,18.00\nBo,2,15.00\nCy,3,\n")
    done = subprocess.run([TOP / "scripts/mark", "first.zip", "-o", "marks", "--stage=open", "--gradebook=book.csv",
                           "--column=Maze"], capture_output=True, text=True)
    assert Path("marks/gradebook.csv").read_text().endswith("Ada,1,20\nBo,2,15.00\nCy,3,\n"), done
    assert sorted(path.name for path in Path("marks/feedback").iterdir()) == ["ada_1.txt", "bo_2.txt", "cy_3.txt"]
    for name, record in old.items():
        new = json.loads(Path("marks/records", name).read_text())["submissions"]
        for rule in (rule for each in new for rules in each["stages"].values() for rule in rules):
            del rule["held"], rule["findings"]
        assert all(any(each.items() <= other.items() for other in new) for each in record["submissions"]
                   if each["stages"])
        assert all(each["seed"] == 7 for each in new if each["sources"]), new


finish()
