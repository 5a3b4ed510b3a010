"""The order of a project's stages, which is kept in their own files.

Each names the one before it. So two people who each add a stage touch no common file, as they
would with a list, and moving a stage changes at most three.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import asdict, astuple

from engine.model.base import Id, Table
from engine.model.stage import Stage


class StageFile(Stage, frozen=True):
    """A stage as it is stored, with the id of the stage before it."""

    after: Id = ""
    source_version: int = 1
    """2 if the fields hold all that version 2 reads from `source`. With 1 it is read again."""


def stage_files(stages: Iterable[Stage]) -> Iterator[StageFile]:
    before = ""
    for stage in stages:
        yield StageFile(**asdict(stage), after=before, source_version=2 if stage.source else 1)
        before = stage.id


def relinked(stored: Mapping[Id, Id], order: Sequence[Id], has_unread: bool) -> dict[Id, Id]:
    """Return each stage's `after` for a new order, given those on disk in the old order.

    A stage whose file could not be read keeps its place behind the one that it followed.
    """
    if list(stored) == list(order):
        return dict(stored)
    unread_behind, survivor = dict[Id, Id](), ""
    for stage, after in stored.items():
        if has_unread and after and after not in stored:
            unread_behind.setdefault(survivor, after)
        survivor = stage if stage in order else survivor
    pairs = zip(("", *order), order, strict=False)
    return {stage: unread_behind.get(before, before) for before, stage in pairs}


def in_order(files: Table[StageFile]) -> Table[Stage]:
    """Return the stages in order, even if a merge left forks, gaps or cycles in their links."""
    following = defaultdict(list)
    for file in files.by_id():
        following[file.after].append(file)
    orphans = [file for file in files.by_id() if file.after not in files]
    waiting, stages = [*following[""], *orphans, *files.by_id()][::-1], dict[Id, Stage]()
    while waiting:
        if (file := waiting.pop()).id not in stages:
            stages[file.id] = Stage(*astuple(file)[: len(Stage.__struct_fields__)])
            waiting += reversed(following[file.id])
    return Table(stages.values())
