"""Preparing documents that were read at different times for a diff, a merge or a reload."""

from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from editor.compare.merging import Merged, merge
from editor.compare.places import Place
from editor.compare.renumbering import renumbered
from editor.compare.three_way import SideNames, Versions
from editor.compare.values import same
from editor.gc_tuning import garbage_collection_paused
from editor.locations import Opened, open_location
from engine.model.base import Table
from engine.model.level import Level
from engine.model.project import Project
from formats.progress import Progress, no_progress, with_progress
from formats.source import Source, require_whole

Part = TypeVar("Part", Project, Level)


def has_positional_ids(source: Source | None) -> bool:
    """Return whether a source's ids are only positions in its file."""
    return source is not None and not source.is_native


def open_whole(location: str | Path) -> Opened:
    """Open a document, and refuse one with unreadable files, which would look deleted."""
    with garbage_collection_paused():
        opened = open_location(location)
    if opened.source:
        require_whole(opened.source)
    return opened


def baseline(old: Opened, new: Opened, progress: Progress = no_progress) -> Project:
    """Return the old project, renumbered to the ids of the new one."""
    project = old.project
    if has_positional_ids(old.source) or has_positional_ids(new.source):
        (project,) = renumbered([project], new.project)
    return share_equal_rows(project, new.project, progress)


class ReloadMerge:
    """The merge of the editor's unsaved edits into what is on disk now."""

    def __init__(self, saved: Project, edited: Project, source: Source) -> None:
        if has_positional_ids(source):
            versions = renumbered([saved] if edited is saved else [saved, edited], source.project)
            saved, edited = versions[0], versions[-1]
        self._versions = Versions(saved, edited, source.project)
        self.before = edited
        """The edited project, in the ids of the new reading."""

    def merged(self, prefers_disk: bool = False) -> Merged[Project]:
        """Return the merge, which is the source's own project if no unsaved edit remains."""
        base, ours, theirs = self._versions
        place = Place.top(base, theirs, ours)
        return merge(self._versions, place, SideNames("here", "on disk"), prefers_disk)


def share_equal_rows(old: Part, new: Part, progress: Progress = no_progress) -> Part:
    """Return `old` with `new`'s rows wherever they are equal, so that comparing them is fast."""

    def shared(row: Any, other: Any) -> Any:
        if isinstance(row, Level) and other:
            return share_equal_rows(row, other, progress)
        return other if same(row, other) else row

    changes = {}
    for field in old.__struct_fields__:
        ours, theirs = getattr(old, field), getattr(new, field)
        if isinstance(ours, Table):
            rows = with_progress(list(ours), f"Comparing {field.replace('_', ' ')}", progress)
            changes[field] = Table(shared(row, theirs.get(row.id)) for row in rows)
        else:
            changes[field] = shared(ours, theirs)
    return replace(old, **changes)
