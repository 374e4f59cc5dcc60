# SPDX-License-Identifier: GPL-2.0 OR MIT
"""Finds the driver among a submission's files, and writes a Kbuild of our own for it. Nothing of theirs is run."""
import posixpath
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from guest.host import CHECKOUT

from .archives import OTHER_ARCHIVE, Contents
from .marks import Doubt
from .reading import COMMENT_OR_LITERAL

STARTER = CHECKOUT / "course/starter/starter.c"
# A handout's own code, which comes along when a whole repository is handed in.
HANDOUT_MARK = "course/checker/"
HANDOUT_PARTS = ("course/checker/", "course/clients/", "course/watcher/", "scripts/", "user/", "build/")
PROGRAM = re.compile(r"^\s*((int|void)\s+main\s*\(|#\s*include\s*<(stdio|stdlib|unistd)\.h>)", re.M)
KERNEL_CODE = re.compile(r"__KERNEL__|<linux/module\.h>")
BEGINS_MODULE = re.compile(r"\b(module_init|module_misc_device|module_driver|init_module)\s*\(")
INCLUDE = re.compile(r'^\s*#\s*include\s*"(.*?)"', re.M)
PLAIN_FLAG = re.compile(r"-D\w+(=\w+)?|-(W|std=)[\w=-]+|-I\$\(src\)(/[\w-]+)*/?", re.A)
# What Canvas adds to the name of a file that is uploaded again, and a browser to one that is downloaded again.
SERIAL = re.compile(r"(-\d+| ?\(\d+\))+(?=(\.\w+)?$)")
SPARE = re.compile(r"[ _.-]*(?<![a-z])(old|bak|backups?|copy|orig|original|previous)(?![a-z])", re.I)
PASSED_OVER = "Passed over, though it begins a module too:"

Texts = dict[str, str]


class Choice(NamedTuple):
    """The files to build from, with our Kbuild, and what a reader of the marks should know of them."""
    files: dict[str, bytes]
    notes: list[str]

    def write(self, folder: Path) -> None:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)


def harmless(name: str) -> str:
    """A file's name without the characters that mean something to make or to a shell."""
    return re.sub(r"[^A-Za-z0-9_./+-]|^-", "_", name)


def base(name: str) -> str:
    return SERIAL.sub("", posixpath.basename(name)).lower()


def meant(wanted: str, texts: Texts) -> str | None:
    """The file of this name or else the only one that had it, before a platform renamed it or flattened its folder."""
    alike = [name for name in texts if base(name) == base(wanted)]
    return wanted if wanted in texts else alike[0] if len(alike) == 1 else None


def beside(name: str, other: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), other))


def listed_by(recipe_name: str, texts: Texts) -> list[str]:
    """The .c files that a Kbuild or Makefile lists, if it lists them plainly."""
    lists = " ".join(re.findall(r"^\s*(?!\S*flags-)(?:obj-\S+|\S+-(?:y|objs))\s*[:+]?=(.*)", texts[recipe_name], re.M))
    found = [meant(beside(recipe_name, f"{word[:-1]}c"), texts) for word in lists.split() if word.endswith(".o")]
    return [] if "$" in lists else list(dict.fromkeys(filter(None, found)))


def compiler_flags(recipe: str) -> list[str]:
    """The recipe's plain -DNAME, -DNAME=VALUE, -WNAME, -std= and -I$(src)/FOLDER."""
    words = " ".join(re.findall(r"^\s*(?:ccflags-y|EXTRA_CFLAGS|CFLAGS_\S+)\s*[:+]?=(.*)", recipe, re.M)).split()
    return list(filter(PLAIN_FLAG.fullmatch, words))


def is_starter(text: str) -> bool:
    return text.split() == STARTER.read_text().split()


def the_beginning(beginnings: list[str], texts: Texts, listed: set[str], homes: tuple[str, ...]) -> str:
    """Of the files that each begin a module, the one that was meant. Each test counts only if some file passes it."""
    for passing in ({name for name in beginnings if not is_starter(texts[name])},
                    {name for name in beginnings if name.startswith(homes)}, listed,
                    {name for name in beginnings if not SPARE.search(name)}):
        beginnings = [name for name in beginnings if name in passing] or beginnings
    if len({texts[name] for name in beginnings}) > 1:
        raise Doubt(f"any of these could be the driver: {', '.join(beginnings)}")
    return min(beginnings, key=len)


def named_file(wanted: str, texts: Texts) -> str:
    found = [wanted] if wanted in texts else [name for name in texts if name.endswith(f"/{wanted}")]
    if len(found) != 1 or not wanted.endswith(".c"):
        raise Doubt(f"decisions.csv names {wanted} as the driver, which is not just one of its .c files: "
                    f"{', '.join([name for name in texts if name.endswith('.c')][:10])}")
    return found[0]


def in_place(code: list[str], homes: tuple[str, ...]) -> list[str]:
    """In a handout, driver/ is the driver, unless the starter was edited where it lies. lab/ is for exercises."""
    tops = [home.removesuffix("driver/") for home in homes]
    if homes:
        return [name for name in code if name.startswith((*homes, *(f"{top}course/starter/" for top in tops)))]
    labs = tuple(f"{found[1]}lab/" for name in code if (found := re.match(r"((?:.*/)?)driver/", name)))
    return [name for name in code if not name.startswith(labs)]


def driver_files(texts: Texts, recipes: list[str], tops: list[str], driver: str) -> tuple[list[str], str | None]:
    """The .c files to compile, and the recipe that lists them or lies beside them, if there is one."""
    code = [name for name, text in texts.items()
            if name.endswith(".c") and (KERNEL_CODE.search(text) or not PROGRAM.search(text))]
    homes = tuple(f"{top}driver/" for top in tops if any(name.startswith(f"{top}driver/") for name in code))
    code = code if driver else in_place(code, homes)
    beginnings = [name for name in code if BEGINS_MODULE.search(COMMENT_OR_LITERAL.sub(" ", texts[name]))]
    if not code:
        return [], None
    lists = {recipe: listed_by(recipe, texts) for recipe in recipes}
    # A recipe speaks only for its own folder.
    listed = {name for recipe, names in lists.items() for name in names
              if all(PurePosixPath(rival).is_relative_to(posixpath.dirname(recipe)) for rival in beginnings
                     if not is_starter(texts[rival]) and not SPARE.search(rival))}
    first = named_file(driver, texts) if driver else the_beginning(beginnings or code[:1], texts, listed, homes)
    if recipe := next((recipe for recipe in recipes if first in lists[recipe]), None):
        return lists[recipe], recipe
    # Another module takes its own folder with it, and a spare copy of a file stands aside for that file.
    rivals = [PurePosixPath(name) for name in beginnings if name != first]
    foreign = [rival if PurePosixPath(first).is_relative_to(rival.parent) else rival.parent for rival in rivals]
    code = [name for name in code if not any(PurePosixPath(name).is_relative_to(other) for other in foreign) and
            not (name != first and SPARE.search(name) and meant(SPARE.sub("", name), texts) not in (None, name))]
    included = {meant(beside(name, other), texts) for name in code for other in INCLUDE.findall(texts[name])}
    return [name for name in code if name not in included], \
        next((recipe for recipe in recipes if PurePosixPath(first).is_relative_to(posixpath.dirname(recipe))), None)


def needed(compiled: list[str], texts: Texts) -> dict[str, str]:
    """For each name under which the compiler will look, the file that it must find there."""
    places = {name: name for name in texts if name in compiled or name.endswith((".h", ".inc", ".def"))}
    waiting = list(places)
    for place in waiting:
        for other in INCLUDE.findall(texts[places[place]]):
            wanted = beside(place, other)
            if wanted not in places and not wanted.startswith(("..", "/")) and len(waiting) < 10 * len(texts) and \
                    (found := meant(beside(places[place], other), texts)):
                places[wanted] = found
                waiting.append(wanted)
    return places


def choose(contents: Contents, driver: str = "") -> Choice:
    """`driver` is the file that begins the module, if the teacher has named it."""
    tops = [*{name.partition(HANDOUT_MARK)[0] for name in contents.files if HANDOUT_MARK in name}]
    theirs = tuple({top + part for top in tops for part in HANDOUT_PARTS})
    files = {name: data for name, data in sorted(contents.files.items()) if not name.startswith(theirs)}
    texts = {name: data.decode(errors="replace") for name, data in files.items()}
    recipes = sorted((name for name in texts if base(name) in ("kbuild", "makefile")), key=base)
    for name in recipes:
        texts[name] = re.sub(r"\\\r?\n", " ", re.sub(r"#.*", "", texts[name]))
    compiled, recipe = driver_files(texts, recipes, tops, driver)
    if not compiled and (packed := next(filter(OTHER_ARCHIVE.search, contents.others), None)):
        raise Doubt(f"{packed} is a kind of archive that cannot be read; unpack it, or ask for a zip")
    if not compiled:
        raise Doubt(f"there is no .c file of a driver among its files: {', '.join([*files, *contents.others][:10])}")
    if binary := next((name for name in compiled if "\0" in texts[name]), None):
        raise Doubt(f"{binary} is not plain text; it must be saved as UTF-8")
    places = needed(compiled, texts)
    top = posixpath.commonpath([posixpath.dirname(name) for name in places])

    def within(name: str) -> str:
        return harmless(posixpath.relpath(name or ".", top or "."))

    chosen = {within(place): files[name] for place, name in places.items()}
    if len(chosen) < len(places) or any(parent.as_posix() in chosen for name in chosen
                                        for parent in PurePosixPath(name).parents):
        raise Doubt("two of its files have names that differ only in unusual characters")
    home = f"$(src)/{within(posixpath.dirname(recipe))}".removesuffix("/.") if recipe else "$(src)"
    flags = [flag.replace("$(src)", home) for flag in ["-I$(src)", *compiler_flags(texts[recipe] if recipe else "")]]
    chosen["Kbuild"] = (f"obj-m := submitted_maze.o\n"
                        f"submitted_maze-y := {' '.join(f'{within(name)[:-1]}o' for name in compiled)}\n"
                        f"ccflags-y := {' '.join(dict.fromkeys(flags))}\n").encode()
    left_out = [name for name in files if name.endswith(".c") and name not in places.values()]
    rivals = [name for name in left_out if not tops and not driver and BEGINS_MODULE.search(texts[name]) and
              not is_starter(texts[name]) and files[name] not in chosen.values()]
    notes = [f"Compiled from: {' '.join(compiled)}",
             rivals and f"{PASSED_OVER} {' '.join(rivals)}",
             left_out and f"Left out, as no part of the driver: {' '.join(left_out)}",
             recipe and f"Its {recipe} was read for file names and plain flags, and not run."]
    return Choice(chosen, [str(note) for note in notes if note])
