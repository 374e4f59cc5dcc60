#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""scripts/mark over a term: who gets which mark, on what scale, and what stays the teacher's.

A stand-in takes the guest's place, and passes as many of ten rules as the driver's comment says.
"""
import csv
import io
import json
import os
import random
import re
import runpy
import shutil
import sys
import unicodedata
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from tap import TOP, check, finish

sys.path[:0] = [str(TOP / "scripts"), str(TOP / "course")]
from guest import tools  # noqa: E402
from guest.host import Failure  # noqa: E402
from marking import similarity, submission  # noqa: E402
from marking.marks import Marks, Outcome, Stage  # noqa: E402


def pretend_to_mark(kit, folder, stages, listener):
    marks, passes = Marks(""), int(re.search(r"passes (\d+)", "".join(map(Path.read_text, folder.rglob("*.c"))))[1])
    for number, rule in enumerate(stages[0].rules):
        listener.verdict(marks, marks.add(stages[0], rule, Outcome(number < passes, ["why"])))


submission.stages = lambda names: [Stage("open", tuple(f"rule {number}" for number in range(10)), 10)]
submission.mark = pretend_to_mark
submission.prepare = submission.prove = tools.provide = lambda *arguments: None
similarity.closest = lambda folders: [None] * len(folders)
COMMAND = runpy.run_path(str(TOP / "scripts/mark"))

CANVAS = ('Student,ID,SIS User ID,SIS Login ID,Section,Essay (76),Maze (77),Final Score\r\n,,,,,,Manual Posting,\r\n'
          '    Points Possible,,,,,10.00,100.00,(read only)\r\n"Lee, Ada",1001,s1,alee,A,1.50,{},5\r\n'
          '"Ada, Bo",1002,s2,bo,A,,{},5\r\n"Team, Cy",1,s3,cy,A,,{},5\r\n')
EMPTY = CANVAS.format("", "", "")


def driver(passes):
    return f"module_init(a); /* passes {passes} */\n"


def download(name, files, day=1):
    """A zip, or a folder. Each file is a text, or the number of rules that it passes."""
    texts = {file: driver(text) if isinstance(text, int) else text for file, text in files.items()}
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "w") as archive:
            for file, text in texts.items():
                archive.writestr(zipfile.ZipInfo(file, (2026, 3, day, 12, 0, 0)), text)
        return name
    for file, text in texts.items():
        Path(name, file).parent.mkdir(parents=True, exist_ok=True)
        Path(name, file).write_text(text)
        os.utime(Path(name, file), (0, 1772323200 + day * 86400))
    return name


def mark(name, book=None, *flags, column="Maze", encoding="utf-8"):
    """The cells of the gradebook's column, and what the command said."""
    if book:
        Path("book.csv").write_text(book, encoding, newline="")
    sys.argv = ["mark", name, "-o", "out", *(["--gradebook=book.csv", f"--column={column}"] if book else []), *flags]
    with redirect_stderr(io.StringIO()) as said, redirect_stdout(io.StringIO()):
        try:
            COMMAND["mark"](COMMAND["parse"]())
        except Failure as failure:
            return None, str(failure)
    if not book:
        return None, said.getvalue()
    lines = Path("out/gradebook.csv").read_text(encoding).splitlines()
    rows = [row for row in csv.reader(lines, delimiter=max(",;\t", key=lines[0].count)) if row]
    place = next(place for place, name in enumerate(rows[0]) if name.startswith(column))
    return [row[place] for row in rows[3 if "Manual Posting" in book else 1:]], said.getvalue()


def marks():
    return {row["id"]: row for row in csv.DictReader(Path("out/marks.csv").open())}


def random_term(lot):
    """Downloads, the gradebook, and the cells that the latest work earns."""
    platform, latest, names = lot.choice(["canvas", "moodle", "blackboard", "folder"]), {}, []
    for day in range(1, 5):
        work = {student: lot.randrange(11) for student in lot.sample([0, 1, 2], lot.randint(1, 3))}
        latest |= work
        name = {"canvas": "x_{id}_{day}0{id}_a.c", "moodle": "X_{id}_assignsubmission_file/a.c",
                "blackboard": "Maze_{login}_attempt_2026-03-0{day}-10-00-00_a.c", "folder": "{login}/a.c"}[platform]
        # Only where the platform numbers the work can earlier files be handed in again.
        names.append(download(f"{day}{'.zip' * (platform != 'folder')}", {
            name.format(id=(1001, 1002, 1)[student], login=("alee", "bo", "cy")[student], day=day):
            driver(passes) + f"/* {day} */" * (platform in ("moodle", "folder")) for student, passes in work.items()},
                              day))
    book = {"moodle": "Identifier,Full name,Username,Maze,Maximum\n" + "".join(
        f"Participant {number},X,{login},,100.00\n" for number, login in ((1001, "alee"), (1002, "bo"), (1, "cy"))),
        "blackboard": "Last Name,First Name,Username,Maze [Total Pts: 100 Score] |9\nL,A,alee,\nA,B,bo,\nT,C,cy,\n"}
    if platform != "folder":
        latest[1] = lot.randrange(11)
        names.append(download("by-mail", {"bo/a.c": latest[1]}))
    return names, book.get(platform, EMPTY), [f"{latest[student] * 10}" if student in latest else ""
                                              for student in range(3)]


@check("any order and any repetition of a term's downloads gives the same gradebook")
def _():
    for seed in range(40):
        os.makedirs(str(seed))
        os.chdir(str(seed))
        lot = random.Random(seed)
        names, book, wanted = random_term(lot)
        copies = [shutil.copytree(name, f"copy-{name}", copy_function=shutil.copy) if Path(name).is_dir() else
                  shutil.copy(name, f"copy-{name}") for name in lot.sample(names, 2)]
        runs = lot.sample(names + names[:2] + copies, len(names) + 4)
        assert [mark(name, book) for name in runs][-1][0] == wanted, (seed, runs)
        os.chdir("..")


@check("on Canvas, a student can go back to earlier files by handing them in again")
def _():
    cells = [mark(download(f"{number}.zip", {f"leeada_1001_{number}_a.c": passes}), EMPTY)[0][0]
             for number, passes in ((5, 4), (6, 9), (7, 4), (6, 9))]
    assert cells == ["40", "90", "40", "40"], cells


@check("Canvas gets only the identity columns and ours")
def _():
    mark(download("a.zip", {"leeada_1001_5_a.c": 5}), EMPTY, encoding="utf-8-sig")
    assert Path("out/gradebook.csv").read_bytes().decode() == (
        '\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Maze (77)\r\n,,,,,Manual Posting\r\n'
        '    Points Possible,,,,,100.00\r\n"Lee, Ada",1001,s1,alee,A,50\r\n"Ada, Bo",1002,s2,bo,A,\r\n"Team, '
        'Cy",1,s3,cy,A,\r\n')


@check("a cell with anything but our own earlier mark is kept, and listed")
def _():
    mark(download("a.zip", {"x_1001_5_a.c": 5, "x_1002_6_a.c": 5, "x_1_7_a.c": 5}), EMPTY)
    late = download("b.zip", {"x_1001_15_a.c": 9, "x_1002_16_a.c": 9, "x_1_17_a.c": 9})
    for _ in range(2):
        cells, said = mark(late, CANVAS.format("50.00", "EX", "45.00"))
        assert cells == ["90", "EX", "45.00"] and "'EX' is kept" in said and "'45.00' is kept" in marks()["1"]["reason"]


@check("an older mark of ours that the teacher puts back is kept, and a withdrawn decision leaves no feedback")
def _():
    mark(download("a.zip", {"x_1001_5_a.c": 5}), EMPTY)
    late = download("b.zip", {"x_1001_6_a.c": 9})
    Path("out/decisions.csv").write_text("id,total\n1002,4\n")
    assert [mark(late, CANVAS.format(cell, "", ""))[0][0] for cell in ("50", "90", "50")] == ["90", "90", "50"]
    assert "Write 4/10" in mark(late, EMPTY, "--weight=open=50")[1]
    Path("out/decisions.csv").write_text("id,total\n1002,4/10\n")
    assert mark(late, EMPTY, "--weight=open=50")[0] == ["90", "40", ""]
    Path("out/decisions.csv").unlink()
    assert "still holds" in mark(late, CANVAS.format("", "40", ""), "--weight=open=50")[1]
    assert os.listdir("out/feedback") == ["x_1001.txt"]


@check("a mark that we gave in one column does not make another column's cell ours")
def _():
    mark(download("a.zip", {"x_1001_5_a.c": 5}), EMPTY)
    other = CANVAS.replace("Maze (77)", "Maze (78)").format("50", "", "")
    assert mark("a.zip", other.replace(",50,", ",20,"))[0][0] == "20"


@check("another assignment's work is refused, before it can replace this one's")
def _():
    mark(download("a.zip", {"x_1001_5_a.c": 5}), EMPTY)
    other = EMPTY.replace("Maze (77)", "Maze (78)")
    cells, said = mark(download("b.zip", {"x_1001_6_a.c": 9}), other)
    assert cells is None and "an -o of its own" in said, said
    assert mark("a.zip", EMPTY)[0][0] == "50"
    assert [mark(name, other)[0][0] for name in ("a.zip", "b.zip")] == ["50", "90"]


@check("a flag that is forgotten changes no mark that has been uploaded")
def _():
    assert mark(download("a.zip", {"x_1001_5_a.c": 5}), EMPTY, "--skip=rule 9")[0][0] == "55.56"
    uploaded = CANVAS.format("55.56", "", "")
    cells, said = mark("a.zip", uploaded)
    assert cells is None and "made with '--skip=rule 9'" in said, said
    assert mark("a.zip", uploaded, "--skip=rule 0")[0][0] == "44.44"
    Path("out/last-flags.txt").unlink()
    assert mark("a.zip", uploaded)[0][0] == "50"


@check("without receipts, a Blackboard name with a _ is kept whole")
def _():
    files = {f"Lab_1_{name}_attempt_2026-03-01-10-00-00_a.c": passes for name, passes in (("a_lee", 9), ("bo", 3))}
    book = "Last Name,First Name,Username,Maze [Total Pts: 100 Score] |9\nL,A,a_lee,\nL,B,lee,\nA,B,bo,\n"
    assert mark(download("a.zip", files), book)[0] == ["90", "", "30"]
    assert mark(download("b.zip", {"Lab_1_a_lee_attempt_2026-03-02-10-00-00_a.c": 7}), book)[0] == ["70", "", "30"]


@check("the date of a plain copy lowers no mark anywhere, but the work's own date may")
def _():
    mark(download("new", {"alee/a.c": 9, "bo/a.c": 3}, day=2), EMPTY)
    shutil.copytree(download("old", {"alee/a.c": 2, "bo/a.c": 4}), "copy", copy_function=shutil.copy)
    cells, said = mark("copy", CANVAS.format("90", "30", ""))
    assert cells[:2] == ["90", "40"] and "other work got 9" in said, said
    assert mark("copy", EMPTY)[0][0] == ""
    row = next(row for row in csv.DictReader(open("out/marks.csv", encoding="utf-8-sig")) if row["id"] == "alee")
    assert (row["status"], row["total"]) == ("not marked", "") and "other work got 9" in row["reason"], row
    assert "Mark:" not in Path("out/feedback/alee.txt").read_text()
    Path("out/decisions.csv").write_text("id,total\nalee,9\n")
    assert mark("copy", EMPTY)[0][0] == "90"
    Path("out/decisions.csv").unlink()
    assert mark("old", EMPTY)[0][:2] == ["90", "30"]
    assert mark(download("late", {"alee/a.c": 1}, day=3), EMPTY)[0][0] == "10"


@check("work that may be later, though its date or number is lower, is asked about until it is given anew")
def _():
    shutil.copytree(download("repos", {"1002/a.c": 3}), "clones", copy_function=shutil.copy)
    download("clones", {"alee/a.c": 2, "alee/.git/HEAD": ""}, day=5)
    mark("clones", EMPTY)
    cells, said = mark(download("mail", {"alee/a.c": 9, "bo/a.c": 8}), EMPTY)
    assert cells[:2] == ["", ""] and said.count("that in mail may be later") == 2, said
    for folder in ("alee", "bo"):
        Path("mail", folder, "a.c").write_text(driver(7))
    assert mark("mail", EMPTY)[0][:2] == ["70", "70"]

    download("class", {"cy/a.c": 9})
    assert mark(download("class", {"cy/helper.c": "int x;"}, day=2), EMPTY)[0][2] == "90"
    Path("class/cy/helper.c").unlink()
    assert "that in class may be later" in mark("class", EMPTY)[1]

    shutil.rmtree("out")
    mark(download("a.zip", {"x_1001_6_a.c": 2}), EMPTY)
    assert mark(download("b.zip", {"x_LATE_1001_5_a.c": 9}), EMPTY)[0][0] == "" and marks()["1001"]["total"] == ""


@check("addresses that may be other people's give nobody a mark")
def _():
    work = download("a", {"ada/a.c": 9, "bob/a.c": 1})
    for book, cells in (("Name,NetID,Partner,Maze\nAda L,ada,bob@x.example,\nBob B,bob,ada@x.example,\n", ["", ""]),
                        ("Name,Login,TA Email,Maze\nCy,cy,ada@x.example,\n", [""]),
                        ("Name,Contact,Maze\nA L,ada@x.example,\nB B,bob@x.example,\n", ["9", "1"])):
        shutil.rmtree("out", ignore_errors=True)
        assert mark(work, book)[0] == cells, book


@check("the next assignment's Moodle worksheet is refused, though its column has the same name")
def _():
    book = "Identifier,Full name,Group,Maze,Maximum\nParticipant {},X,Team A,,10\nParticipant {},Y,Team B,,10\n".format
    assert mark(download("a.zip", {"Team B_3_assignsubmission_file/a.c": 5}), book(11, 12))[0] == ["", "5"]
    cells, said = mark(download("b.zip", {"Team A_4_assignsubmission_file/a.c": 6}), book(21, 22))
    assert cells is None and "an -o of its own" in said, said


@check("an uploaded mark that changes is named, and edits to the file for upload are saved")
def _():
    mark(download("a.zip", {"x_1001_5_a.c": 5}), EMPTY)
    said = mark(download("b.zip", {"x_1001_6_a.c": 9}), CANVAS.format("50", "", ""))[1]
    assert "50 that we gave earlier becomes 90" in said and not Path("out/gradebook-edited.csv").exists(), said
    edited = Path("out/gradebook.csv").read_bytes().replace(b",90", b",80")
    Path("out/gradebook.csv").write_bytes(edited)
    assert "gradebook-edited.csv" in mark("b.zip", EMPTY)[1] and Path("out/gradebook-edited.csv").read_bytes() == edited
    Path("out/gradebook.csv").write_bytes(edited.replace(b",80", b",70"))
    assert "edited-2.csv" in mark("b.zip", EMPTY)[1] and Path("out/gradebook-edited.csv").read_bytes() == edited


@check("a later note does not make old work new, and a number that two students have marks neither")
def _():
    mark(download("new", {"alee/a.c": 9}, day=9), EMPTY)
    download("old", {"alee/a.c": 2}, day=1)
    assert mark(download("old", {"alee/NOTES.txt": "hello"}, day=20), EMPTY)[0][0] == "90"
    assert mark(download("mail", {"1002/a.c": 5}), EMPTY.replace("s3", "1002"))[0] == ["90", "", ""]


@check("a decision that may be older than the work is pointed out, and a new name leaves no old feedback")
def _():
    mark(download("a.zip", {"x_1001_5_a.c": 5}), EMPTY)
    Path("out/decisions.csv").write_text("id,total\n1001,6\n")
    assert "versions" not in mark("a.zip", EMPTY)[1]
    cells, said = mark(download("b.zip", {"y_1001_6_a.c": 9}), EMPTY)
    assert cells[0] == "60" and "2 versions" in said and "gets 9" in said, said
    assert os.listdir("out/feedback") == ["y_1001.txt"]


@check("a comment replaces no work, and two drivers are never chosen between in silence")
def _():
    attempt = "Maze_bo_attempt_2026-03-0{}-10-00-00{}".format
    mark(download("a.zip", {attempt(1, "_a.c"): 7, attempt(2, ".txt"): "Name: Bo (bo)"}))
    said = mark(download("b", {"cy/a.c": 1, "cy/new/a.c": 2, "cy/new/Kbuild": "obj-m := a.o", "di/a.c": 3,
                               "di/a_copy.c": 4}))[1]
    assert [row["total"] for row in marks().values()] == ["7", "", "3"] and "Passed over" in said, said


@check("another assignment's worksheet, or a tutor's address, gives nobody a mark")
def _():
    work = download("a.zip", {"Ann_1_assignsubmission_file/a.c": 5, "Bob_2_assignsubmission_file/a.c": 6})
    assert "no student" in mark(work, "Identifier,Name,Maze\nParticipant 2,Ann,\nParticipant 1,Bob,\n")[1]
    book = "Name,Tutor email,Email,Maze\nCy,bob@example.org,cy@example.org,\n"
    assert mark(download("b", {"bob/a.c": 5}), book)[0] == [""]


MOODLE = {"Zoé Müller_21_assignsubmission_file/a.c": 10}
for name, files, book, encoding, cell in [
    ("Canvas, out of a thousand", {"x_1001_5_a.c": 10}, EMPTY.replace("100.00", '"1,000.00"'), "utf-8", "1000"),
    ("Canvas in German", {"x_1001_5_a.c": 5}, EMPTY.replace(",", ";").replace("100.00", "1.001,00"), "utf-8", "500,5"),
    ("a German worksheet that Excel has saved", MOODLE,
     "ID;Vollständiger Name;Status;Maze;Bestwertung\nTeilnehmer/in21;Zoé Müller;x;;100,00\n", "cp1252", "100"),
    ("a French worksheet, and a Mac's zip", {unicodedata.normalize("NFD", name): 5 for name in MOODLE},
     'Identifiant,Nom complet,Maze,Note maximale\nParticipant 21,Zoé Müller,,"25,00"\n', "utf-8-sig", "12,5"),
    ("Moodle's export of the course", MOODLE, "First name,Last name,ID number,Maze\nZoé,Müller,,-\nBo,B,21,-",
     "utf-8", "10"),
    ("Blackboard in Spanish", {"Maze_alee_attempt_2026-03-01-10-00-00_a.c": 10},
     '"Apellidos"\t"Nombre"\t"Usuario"\t"Maze [Puntos totales: 20 Puntuación] |9"\n"Lee"\t"Ada"\t"ALee"\t"Needs '
     'Grading"\n',
     "utf-16", "20"),
    ("a list with addresses", {"alee/a.c": 10}, "Name,Mail,Maze\n\nAda,alee@example.org,\n", "utf-8", "10"),
    ("a list of names", {"Ada Lee/a.c": 10}, 'Name,Section,Maze\n"Lee, Ada",A,\n', "utf-8", "10"),
]:
    @check(f"{name}: the mark is in the student's cell, on the column's scale")
    def _():
        cells, said = mark(download("a.zip", files), book, encoding=encoding)
        assert cells[0] == cell and ("are raw" in said) == (cell == "10") and "group" not in said, (cells, said)
        if "Manual Posting" not in book:
            assert re.sub(f'"?{cell}"?|"?Needs Grading"?|-', "", Path("out/gradebook.csv").read_text(encoding)) == \
                re.sub(f'"?{cell}"?|"?Needs Grading"?|-', "", book)


@check("--out-of gives the scale, and --id-column the column by which folders are named")
def _():
    cells, said = mark(download("a", {"s2/a.c": 5}), EMPTY)
    assert cells == ["", "", ""] and "'SIS User ID', give that as --id-column" in said, said
    assert mark("a", EMPTY, "--id-column=SIS User ID", "--out-of=30")[0] == ["", "15", ""]


@check("no row is given for a part of a name, to namesakes, for a mark that equals an id, or by name beside ids")
def _():
    for folder, book, wanted in (("ada", "Last name,First name,Maze\nAda,Bo,\nLee,Ada,\n", ["", ""]),
                                 ("Ada Lee", "First name,Last name,Maze\nAda,Lee,\nAda,Lee,\n", ["", ""]),
                                 ("7", "Name,Student ID,Essay,Maze\nAda,1,7,\nBo,7,1,\n", ["", "5"]),
                                 ("Ada Lee", EMPTY, ["", "", ""])):
        shutil.rmtree("out", ignore_errors=True)
        assert mark(download("a.zip", {f"{folder}/a.c": 5}), book)[0] == wanted, book


@check("a Canvas group's number is no user's, and a number in a file's name is none either")
def _():
    name = download("a.zip", {"team_1_1001_5001_a.c": 5, "adabo_1002_5002_1001_a.c": 7})
    assert "taken for 1001's" in mark(name)[1] and set(marks()) == {"1001", "1002"}
    assert mark(name, EMPTY)[0] == ["50", "70", ""]


@check("a Moodle group's work goes to its members, and not to the participant with its number")
def _():
    book = "Identifier,Full name,Group,Maze,Maximum\n" + "".join(
        f"Participant {number},{name},Team {team},,10.00\n" for number, name, team in zip((3, 4, 5), "XYZ", "BAA"))
    assert mark(download("a.zip", {"Team A_3_assignsubmission_file/a.c": 5}), book)[0] == ["", "5", "5"]


@check("decisions.csv names a group's members, the driver and a total, for every later run, and is never rewritten")
def _():
    cells, said = mark(download("a.zip", {"x_1001_5_a.c": 5, "x_1001_6_b.c": 7}), EMPTY)
    assert cells == ["", "", ""] and "any of these" in said
    decisions = ("\ufeffOur decisions\r\n\r\nID;Same as;driver;total;reason\r\n1001;;b.c;;\r\nbo;alee;;;\r\n"
                 "1;;;9,5;appeal\r\n9;;;1;\r\n")
    Path("out/decisions.csv").write_text(decisions, newline="")
    cells, said = mark(download("b.zip", {"x_1_7_a.c": "passes 0"}), EMPTY)
    assert cells == ["70", "70", "95"] and "names 9, which is no" in said, (cells, said)
    assert Path("out/decisions.csv").read_bytes().decode() == decisions and "appeal" in marks()["1"]["reason"]
    assert sorted(os.listdir("out/feedback")) == ["Ada_Bo_1002.txt", "x_1.txt", "x_1001.txt"]
    for text, words in (("id,total\n1,95\n", "from 0 to 10"), ("id,mark\n1,5\n", "'mark'"),
                        ("id,total\n1,5\n1,6\n", "two different"), ("id,same_as\n1,bo\nbo,1\n", "circle")):
        Path("out/decisions.csv").write_text(text)
        assert words in mark("b.zip", EMPTY)[1], text


@check("in marks.csv a name is no formula, and a record of a later format is refused")
def _():
    mark(download("a", {"=1+1/a.c": 5}))
    assert [row["student"] for row in marks().values()] == ["'=1+1"]
    record = next(Path("out/records").iterdir())
    record.write_text(json.dumps(json.loads(record.read_text()) | {"format": 99}))
    assert "later release" in mark("a")[1]


finish()
