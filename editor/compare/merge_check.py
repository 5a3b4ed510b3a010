"""Finding the problems that a git merge or rebase has made.

Git gives a merge driver one file at a time, so what clashes between files is found here.
"""

import os
import re
from collections.abc import Hashable, Iterator
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from editor.checks.problem import Problem
from editor.checks.runner import problems_in
from editor.compare.git_setup import git_output, run_git
from editor.compare.rooms import stranded_items
from engine.model.project import Project
from formats.errors import FormatError
from formats.registry import native_format
from formats.source import Source


def merge_problems(folder: Path) -> list[str]:
    """Return the problems that the staged merge has and none of its parents had."""
    top = _top(folder)
    if not (others := _merged_commits(top)):
        return []
    return _problems_since(top, git_output(top, "write-tree").strip(), ["HEAD", *others])


def rebase_problems(folder: Path, rewritten: str) -> list[str]:
    """Return the problems that HEAD has, and neither the old branch nor its new base had.

    `rewritten` is what git gives `post-rewrite`: a line with each commit's old and new id.
    """
    if not (pairs := re.findall(r"^([0-9a-f]+) ([0-9a-f]+)", rewritten, re.MULTILINE)):
        return []
    return _problems_since(_top(folder), "HEAD", [pairs[-1][0], f"{pairs[0][1]}^"])


def _top(folder: Path) -> Path:
    return (folder / git_output(folder, "rev-parse", "--show-cdup").strip()).resolve()


def _problems_since(top: Path, result: str, sides: list[str]) -> list[str]:
    found = list[str]()
    for project in _project_folders(top):
        merged, *parents = (_tree_id(top, it, project) for it in (result, *sides))
        if merged not in parents and all(parents):
            with TemporaryDirectory() as scratch:
                found += _new_problems(top, merged, parents, Path(scratch))
    return found


def _merged_commits(top: Path) -> list[str]:
    """Return the commits being merged into HEAD.

    Git writes MERGE_HEAD only after `pre-merge-commit`, which has GITHEAD_ variables instead.
    """
    file = top / git_output(top, "rev-parse", "--git-path", "MERGE_HEAD").strip()
    if file.is_file():
        return file.read_text().split()
    # A squash has neither. Its message lists the commits, with the newest first.
    file = top / git_output(top, "rev-parse", "--git-path", "SQUASH_MSG").strip()
    if file.is_file() and (tip := re.search(rb"(?m)^commit ([0-9a-f]+)", file.read_bytes())):
        return [tip[1].decode()]
    return [it.removeprefix("GITHEAD_").lower() for it in os.environ if it.startswith("GITHEAD_")]


def _project_folders(top: Path) -> list[str]:
    names = git_output(top, "ls-files", "-z", "--", ":(attr:merge=sectorsmith)").split("\0")
    index = native_format().index_name
    return [it.removesuffix(index) for it in names if PurePosixPath(it).name == index]


def _tree_id(top: Path, commit: str, folder: str) -> str:
    """Return the id of a folder's tree, or nothing if the commit lacks that folder."""
    return run_git(top, "rev-parse", "-q", "--verify", f"{commit}:{folder}").stdout.decode().strip()


def _new_problems(top: Path, merged: str, parents: list[str], scratch: Path) -> Iterator[str]:
    earlier = []
    for tree in dict.fromkeys(parents):
        try:
            earlier.append(_check_out(top, tree, scratch))
        except FormatError:
            continue  # A parent that does not open excuses no problem.
    try:
        source = _check_out(top, merged, scratch)
    except FormatError as error:
        yield from [f"{Path(error.path).name}: {error.cause}"] if earlier else []
        return
    problems = _problems(source)
    known = {
        key for it in earlier if problems for old in _problems(it) for key in _problem_keys(old)
    }
    new = [it for it in problems if known.isdisjoint(_problem_keys(it))]
    yield from (it.message for it in new)
    yield from _stranded_item_messages(source.project, [it.project for it in earlier], new)


def _stranded_item_messages(
    merged: Project, parents: list[Project], reported: list[Problem]
) -> Iterator[str]:
    """Yield a message for each item that the merge left off its floor and no check reported."""
    for level in merged.levels:
        sides = [it.levels[level.id] for it in parents if level.id in it.levels]
        for item in stranded_items(level, sides):
            if not any(item.id in it.where.things for it in reported):
                yield f"{item.name} no longer stands on the floor, which was moved."


def _check_out(top: Path, tree: str, scratch: Path) -> Source:
    index = {"GIT_INDEX_FILE": str(scratch / "index")}
    git_output(top, "read-tree", tree, **index)
    git_output(top, "checkout-index", "-a", f"--prefix={(scratch / tree).as_posix()}/", **index)
    return native_format().open(scratch / tree)


def _problems(source: Source) -> list[Problem]:
    return list(filter(None, problems_in(source.project, source)))


def _problem_keys(problem: Problem) -> list[Hashable]:
    """Return what identifies a problem: its words, or its place and fix, which outlast a rename."""
    where, fix = problem.where._replace(cells=frozenset(), frame=0), problem.fix
    by_place = [(where, fix.label, problem.subject)] if fix else []
    return [(where, problem.message), *by_place]
