"""Working with git: merging one file for it, and telling it to ask."""

import shlex
import subprocess
import sys
from difflib import SequenceMatcher
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from editor.compare.merging import merge
from editor.compare.places import Place
from editor.compare.values import ABSENT
from editor.compare.weaving import Sides, Three
from engine.model.project import Project
from formats.errors import FormatError
from formats.files import read_file, write_files
from formats.project import text
from formats.project.parts import INDEX, kind_of
from formats.project.source import ProjectSource

SET_UP = (
    "Git now merges this project with Sectorsmith. Commit its .gitattributes. "
    "Everyone on the team does this once in their own clone."
)

_DRIVER = "sectorsmith"
_ATTRIBUTES = (
    f"*.json text eol=lf merge={_DRIVER}",
    "*.recording text eol=lf",
    "/assets/** binary",
)


class Outcome(NamedTuple):
    content: bytes
    conflicts: list[str]


def set_up(project: Path) -> None:
    """The attributes are for the team, and are committed. The command is for this clone alone."""
    if not (project / INDEX).is_file():
        raise FormatError(project, f"is not a project's folder: it has no {INDEX}")
    if _git(project, "rev-parse", "--git-dir").returncode:
        raise FormatError(project, "is not in a git repository; run `git init` there first")
    # -P keeps Python from importing code that lies in the repository.
    python = shlex.quote(Path(sys.executable).as_posix())
    settings = {"name": "Sectorsmith", "driver": f"{python} -P -m editor merge -- %O %A %B %P"}
    for key, value in settings.items():
        if (done := _git(project, "config", "--local", f"merge.{_DRIVER}.{key}", value)).returncode:
            raise FormatError(project, f"git says: {done.stderr.decode(errors='replace').strip()}")
    path = project / ".gitattributes"
    lines = read_file(path).splitlines() if path.is_file() else []
    if missing := [line.encode() for line in _ATTRIBUTES if line.encode() not in lines]:
        write_files({path: b"\n".join([*lines, *missing, b""])})


def merge_file(paths: Three[Path], name: str) -> Outcome:
    """`name` is the file's path in the repository, whose top is the current folder."""
    name = name.replace("\\", "/")
    contents, kind = paths.map(read_file), kind_of(name)
    if kind is None:
        return _by_lines(paths, name)

    def read(content: bytes, side: str) -> Any:
        return text.decode(content, kind, Path(f"{name} ({side})"))

    # Git gives an empty base for a file that both sides have added.
    base = read(contents.base, "base") if contents.base else ABSENT
    values = Three(base, read(contents.ours, "ours"), read(contents.theirs, "theirs"))

    def merged(known: Project, prefers_theirs: bool = False) -> Outcome:
        result = merge(values, _place_of(values.ours, name, known), Sides(), prefers_theirs)
        return Outcome(text.encode(result.value), list(map(str, result.conflicts)))

    if len({getattr(each, "id", "") for each in values if each is not ABSENT}) > 1:
        why = f"{name}: git took a deleted file and a new one for the same; keep the new one"
        return Outcome(_marked(contents.ours, contents.theirs), [why])
    if not (outcome := merged(Project("", ""))).conflicts:
        return outcome
    known = _project_round(Path(name))
    ours, theirs = merged(known), merged(known, prefers_theirs=True)
    return Outcome(_marked(ours.content, theirs.content), ours.conflicts)


def _place_of(value: Any, name: str, known: Project) -> Place:
    place, path = Place(known, name), PurePosixPath(name)
    level = known.levels.get(unquote(path.parts[-3])) if path.match("levels/*/*/*") else None
    kind = known.objects.get(unquote(path.stem)) if path.match("rigs/*") else None
    place = place.row(owner) if (owner := level or kind) else place
    return place.row(value, path.parent.name) if hasattr(value, "id") else place


def _project_round(file: Path) -> Project:
    """For the names of what a file only has the ids of. Without it, conflicts are told by id."""
    try:
        return ProjectSource.open(next(it for it in file.parents if (it / INDEX).is_file())).project
    except (FormatError, StopIteration):
        return Project("", "")


def _marked(ours: bytes, theirs: bytes) -> bytes:
    """With git's markers round the lines that differ."""
    a, b = ([line + b"\n" for line in each.splitlines()] for each in (ours, theirs))
    if len(a) == len(b):  # Grid rows look alike, and must not be paired with their neighbours.
        a_keys, b_keys = list(enumerate(a)), list(enumerate(b))
    else:
        a_keys, b_keys = [(0, line) for line in a], [(0, line) for line in b]
    lines = []
    for change, i, i_end, k, k_end in SequenceMatcher(None, a_keys, b_keys).get_opcodes():
        if change == "equal":
            lines += a[i:i_end]
        else:
            lines += b"<<<<<<< ours\n", *a[i:i_end], b"=======\n", *b[k:k_end], b">>>>>>> theirs\n"
    return b"".join(lines)


def _by_lines(paths: Three[Path], name: str) -> Outcome:
    """What git would do by itself, for a file that is no part of the project."""
    files = (str(each.absolute()) for each in (paths.ours, paths.base, paths.theirs))
    done = _git(Path(), "merge-file", "-p", "-L", "ours", "-L", "base", "-L", "theirs", *files)
    if not 0 <= done.returncode < 128:
        raise FormatError(name, "is neither a project's file nor text")
    return Outcome(
        done.stdout, [f"{name}: lines were changed on both sides"] * bool(done.returncode)
    )


def _git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except OSError as error:
        raise FormatError("git", f"cannot be run ({error.strerror}). Is it installed?") from error
