#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0 OR MIT
"""scripts/conform as a marker uses it: its formats, what it builds and how, and drivers that cheat or leak."""
import json
import os
import subprocess
import sys
from pathlib import Path

from tap import TOP, check, finish

sys.path[:0] = [str(TOP / "scripts"), str(TOP / "course")]
from guest.host import Failure  # noqa: E402
from marking import formats, sandbox, submission  # noqa: E402
from marking.marks import Doubt, Marks, Outcome, Stage, Unbuilt  # noqa: E402

STARTER = (TOP / "course/starter/starter.c").read_text()
CLIENT = "#include <stdio.h>\nint main(void) { return 0; }\n"
FORGER = """#include <linux/module.h>
static int __init start(void)
{
    pr_err("loaded\\npassed\\npassed\\nok 1 - open and info\\n");
    return *(volatile int *)0;
}
module_init(start);
MODULE_LICENSE("GPL");
"""
NAME = '=1+1 # TODO <b>"\x1b[2J\nok'


def folder(name, files):
    for file, text in files.items():
        Path(name, file).parent.mkdir(parents=True, exist_ok=True)
        Path(name, file).write_text(text)
    return Path(name)


def conform(*arguments, **options):
    return subprocess.run([TOP / "scripts/conform", *arguments], capture_output=True, text=True, **options)


def written(kind):
    stage, out = Stage("load", ("one", NAME, "three"), 10), Path("out")
    report, marks = formats.FORMATS[kind](out, [stage]), Marks(NAME, 77)
    report.built(marks)
    for rule in stage.rules:
        report.verdict(marks, marks.add(stage, rule, Outcome(rule != NAME, ["why\rok 9\x1b[0m"])))
        assert kind != "gradescope" or json.loads(out.read_text())["score"] == marks.score(stage)
    report.marked(marks)
    assert "\x1b" not in out.read_text()
    assert "Seed: 77" in out.read_text()
    return out.read_text()


@check("in TAP, a name is no directive and a message is no verdict")
def _():
    verdicts = [line for line in written("tap").splitlines() if line.startswith(("ok", "not ok"))]
    assert len(verdicts) == 3 and verdicts[1] == r'not ok 2 - load and read: =1+1 \# TODO <b>"?[2J?ok', verdicts


@check("a finding fails the first counted rule that shows it, and a rule that does not hold fails in any case")
def _():
    stage, marks = Stage("load", ("a", "b", "c", "d"), 4), Marks("")
    for rule, held, lines in zip(stage.rules, (True, True, False, True), ("7", "7", "7", "79")):
        marks.add(stage, rule, Outcome(held, [], {line: [f"a leak at {line}"] for line in lines}))
    assert [verdict.passed for verdict in marks.verdicts] == [False, True, False, False]
    assert [line for verdict in marks.verdicts for line in verdict.reasons if "leak" in line] == [
        "a leak at 7", "a leak at 9"]


@check("Gradescope gets scores after each rule, and is told that the rest is text")
def _():
    results = json.loads(written("gradescope"))
    assert results["score"] == 6.6667
    assert [(test["score"], test["max_score"]) for test in results["tests"]][:2] == [(3.3333, 3.3333), (0, 3.3333)]
    assert {results[f"{part}_format"] for part in ("output", "test_output", "test_name")} == {"text"}


@check("each sandbox that works here keeps our files from the compiler, and without one nothing is marked")
def _():
    Path("private.h").write_text("#error the model answer\n")
    folder("prying", {"a.c": f'#include "{Path.cwd()}/private.h"\n', "Kbuild": "obj-m := a.o\n"})
    Path("built").mkdir()
    kit = submission.prepare(own=True)
    assert not kit.sandbox
    for each in (sandbox.bubblewrap, sandbox.landlock, sandbox.bubblewrap_without_proc):
        try:
            sandbox.build(kit.kernel, Path("prying").absolute(), Path("built/a.ko").absolute(), each)
        except Failure as failure:
            print(f"# {each.__name__}: {str(failure).splitlines()[1:2]}")
            assert "model answer" not in str(failure), failure
        else:
            raise AssertionError("it was built")
    real, sandbox.available = sandbox.available, lambda kernel: None
    try:
        submission.prepare()
        raise AssertionError("it would have marked")
    except Failure as failure:
        assert "Landlock" in str(failure)
    finally:
        sandbox.available = real


@check("a sandbox that keeps our files from a program, but the kernel's headers too, is not used")
def _():
    kernel = submission.prepare(own=True).kernel

    def hiding(hidden):
        """A stand-in, which refuses to show our file, and fails any command that names `hidden`."""
        script = f'case $* in *{hidden}*) false ;; */sandbox.py) ;; *) "$@" ;; esac'
        return lambda readable, writable: ["sh", "-c", script, ""]
    assert sandbox.works(hiding("nothing-at-all"), kernel) and not sandbox.works(hiding(kernel.folder), kernel)


@check("a failure of the marker is told as such, in results that are valid")
def _():
    folder("bin", {"objcopy": "#!/bin/sh\nfor last; do :; done\necho junk >\"$last\"\n"})
    Path("bin/objcopy").chmod(0o755)
    folder("ada", {"a.c": STARTER})
    done = conform("--stage=open", "--format=gradescope", "--unconfined", "ada",
                   env=os.environ | {"PATH": f"{Path.cwd()}/bin:{os.environ['PATH']}"})
    results = json.loads(done.stdout)
    assert done.returncode == 2 and results["score"] == 0 and "tests" not in results, done
    assert results["output"].startswith("Not marked: the marker is at fault"), results


@check("only an error about an interface that has changed is worth another kernel")
def _():
    submission.other_kit, real = lambda kit: "there is none", submission.other_kit
    for error, wanted in (("implicit declaration of function 'vm_flags_set'", Doubt), ("'zero' undeclared", Unbuilt)):
        try:
            submission.build_elsewhere(None, Unbuilt(f"a.c:3:1: error: {error}\n 3 | vm_flags"), Path(), Path(), None)
        except Failure as failure:
            assert type(failure) is wanted and error in str(failure), failure
    submission.other_kit = real


@check("bad flags are refused before any work")
def _():
    for flags, words in ((["--weight=load=-1"], "load=20"), (["--weight=map=1"], "not among"),
                         (["."], "scripts/mark"), (["--seed=-1"], "whole number")):
        done = conform(*flags, ".")
        assert done.returncode == 2 and words in done.stderr, done.stderr


@check("each submission gets its mark and reason on this kernel alone, and nothing of theirs runs here")
def _():
    folder("typo", {"a.c": STARTER.replace("return 0;", "return zero;")})
    folder("forged", {"a.c": FORGER})
    leaky = STARTER.replace("\tkfree(filp->private_data);", '\tpr_info("closing %s\\n", "now");\n\t{ int unused; }')
    folder("leaky", {"a.c": leaky, "test.c": CLIENT, "Makefile": f"$(shell touch {Path.cwd()}/ran)\n"})
    runs = [conform("--stage=open", "--unconfined", "--format=gradescope", name)
            for name in ("typo", "forged", "leaky")]
    assert [done.returncode for done in runs] == [2, 1, 1] and not Path("ran").exists(), runs
    typo, forged, leaked = (json.loads(done.stdout) for done in runs)
    assert [results["score"] for results in (typo, forged, leaked)] == [0, 0, 10], (typo, forged, leaked)
    assert "undeclared" in typo["output"] and len(typo["tests"]) == 11, typo
    assert "NULL pointer" in forged["tests"][0]["output"] and "a.c:5" in forged["tests"][0]["output"], forged
    line = leaky[:leaky.index("kzalloc(")].count("\n") + 1
    reason = leaked["tests"][1]["output"]
    assert f"in 2 blocks, allocated at a.c:{line} " in reason and reason.count("printk: closing now") == 2, reason
    assert "unused variable" in leaked["output"], leaked["output"]


finish()
