"""Git's merge driver: merging one file of a project."""

from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote

from editor.compare.conflict_markers import (
    MARKER_SIZE,
    has_markers,
    versions_in,
    with_conflict_markers,
)
from editor.compare.git_setup import git_output, run_git
from editor.compare.merging import merge
from editor.compare.places import ChangeKind, Place
from editor.compare.three_way import SideNames, Versions
from editor.compare.values import ABSENT, same
from engine.model.project import Project
from formats.errors import FormatError
from formats.io.files import read_file
from formats.registry import native_format


class Outcome(NamedTuple):
    content: bytes
    conflicts: list[str]


def merge_file(paths: Versions[Path], name: str, marker_size: int | None = None) -> Outcome:
    """Merge a file. `name` is its path in the repository, whose top is the current folder."""
    name = name.replace("\\", "/")
    contents, kind = paths.map(read_file), native_format().type_in(name)
    if kind is None:
        return _merge_by_lines(paths, name, marker_size or _marker_size(name))

    def read(content: bytes, side: str) -> Any:
        # Git gives an empty base for a file that both sides have added.
        is_absent = side == "base" and not content
        return (
            ABSENT if is_absent else native_format().decode(content, kind, Path(f"{name} ({side})"))
        )

    def conflict(ours: bytes, theirs: bytes, *causes: str) -> Outcome:
        return Outcome(
            with_conflict_markers(ours, theirs, marker_size or _marker_size(name)), list(causes)
        )

    sides = contents.ours, contents.theirs
    if any(map(has_markers, sides)):
        return conflict(*sides, f"{name}: one side has conflict markers already")
    ours, theirs = read(contents.ours, "ours"), read(contents.theirs, "theirs")
    # In a criss-cross merge git merges its several bases first, and leaves their conflicts marked.
    try:
        bases = [read(it, "base") for it in versions_in(contents.base) or [contents.base]]
    except FormatError as error:
        return conflict(*sides, str(error))
    if len({getattr(it, "id", "") for it in (*bases, ours, theirs) if it is not ABSENT}) > 1:
        why = "git took a deleted file and a new one for the same; keep the new one"
        return conflict(*sides, f"{name}: {why}")

    def merged(known: Project, prefers_theirs: bool = False) -> Outcome:
        return _merge_against_bases(
            bases, ours, theirs, _place_of(ours, name, known), prefers_theirs
        )

    if not (outcome := merged(Project("", ""))).conflicts:
        return outcome
    known = _enclosing_project(Path(name))
    for_us, for_them = merged(known), merged(known, prefers_theirs=True)
    return conflict(for_us.content, for_them.content, *for_us.conflicts)


def _merge_against_bases(
    bases: list[Any], ours: Any, theirs: Any, place: Place, prefers_theirs: bool
) -> Outcome:
    """Merge against each base. Wherever the result depends on the base, it is a conflict."""
    results = [
        merge(Versions(it, ours, theirs), place, SideNames(), prefers_theirs) for it in bases
    ]
    value, conflicts = results[0].value, [str(it) for each in results for it in each.conflicts]
    for other in results[1:]:
        if not same(value, other.value):
            # Where two results differ each has one side's value, so this takes the preferred one.
            unwanted = ours if prefers_theirs else theirs
            value = merge(Versions(unwanted, value, other.value), place, SideNames()).value
            why = "was settled in different ways by earlier merges"
            conflicts = conflicts or [str(place.difference(why, ChangeKind.CONFLICT))]
    return Outcome(native_format().encode(value), list(dict.fromkeys(conflicts)))


def _marker_size(name: str) -> int:
    """Ask git, for a driver that was set up without `--marker-size`."""
    try:
        answer = git_output(Path(), "check-attr", "conflict-marker-size", "--", name)
    except FormatError:
        return MARKER_SIZE
    size = answer.rpartition(":")[2].strip()
    return (int(size) if size.isdecimal() else 0) or MARKER_SIZE


def _place_of(value: Any, name: str, known: Project) -> Place:
    """Return the `Place` of a file's value, for conflict messages."""
    place, path = Place(known, name), PurePosixPath(name)
    level = known.levels.get(unquote(path.parts[-3])) if path.match("levels/*/*/*") else None
    obj = known.objects.get(unquote(path.stem)) if path.match("rigs/*") else None
    place = place.row(owner) if (owner := level or obj) else place
    return place.row(value, path.parent.name) if hasattr(value, "id") else place


def _enclosing_project(file: Path) -> Project:
    """Open the project around a file, to name its ids. Return an empty one on failure."""
    try:
        return native_format().open(next(filter(native_format().recognizes, file.parents))).project
    except (FormatError, StopIteration):
        return Project("", "")


def _merge_by_lines(paths: Versions[Path], name: str, marker_size: int) -> Outcome:
    """Merge a file that is not part of the project by lines, with `git merge-file`."""
    files = (str(each.absolute()) for each in (paths.ours, paths.base, paths.theirs))
    labels = "-L", "ours", "-L", "base", "-L", "theirs"
    done = run_git(Path(), "merge-file", "-p", f"--marker-size={marker_size}", *labels, *files)
    if not 0 <= done.returncode < 128:
        raise FormatError(name, "is neither a project's file nor text")
    return Outcome(
        done.stdout, [f"{name}: lines were changed on both sides"] * bool(done.returncode)
    )
