"""Crash recovery: preparing the work read from a recovery copy to be merged with its document."""

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec.structs import replace

from editor.compare.values import same
from editor.compare.versions import ReloadMerge, has_positional_ids
from engine.model.animation import Animation
from engine.model.art import Asset
from engine.model.base import Frozen, Id, Table
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from formats.registry import text_format
from formats.source import Source


class Recovered(NamedTuple):
    base: Project
    """The project before the unsaved edits."""
    edited: Project
    source: Source | None
    """The document as it is on disk now. None if it has no file, or that cannot be opened."""


def complete_recovered(
    base: Project, edited: Project, source: Source | None, is_as_saved: bool
) -> Recovered:
    """Complete a copy's two versions from the document.

    `is_as_saved` says that the document's files are still those that `base` was saved as.
    """
    if source is None:
        return Recovered(base, edited, None)
    disk = source.project
    if not source.renumbers:
        unedited = [it for it in disk.assets if it.id not in base.assets]
        unedited = [it for it in unedited if it.id not in edited.assets]
        base, edited = _with_assets(base, unedited), _with_assets(edited, unedited)
    if is_as_saved and has_positional_ids(source):
        # A game's file is not read back exactly as it was saved, and that is nobody's change.
        base, edited = disk, ReloadMerge(base, edited, source).before
    return Recovered(_share_equal_parts(disk, base), _share_equal_parts(disk, edited), source)


def _with_assets(copy: Project, unedited: list[Asset]) -> Project:
    """Give a copy the assets that it did not hold, and what a module's lists among them say."""
    whole = replace(copy, assets=Table([*unedited, *copy.assets]))
    if not copy.module:
        return whole
    without, listed = map(text_format().with_listed_game, (copy, whole))
    names = (
        it for it in ("options", "sets", "scenes") if getattr(copy, it) != getattr(without, it)
    )
    return replace(listed, **{name: getattr(copy, name) for name in names})


def complete_recovered_without_base(
    copy: Project, left_out: Mapping[str, Sequence[Id]], written: str, source: Source | None
) -> Recovered:
    """Complete a copy of version 0.1.0, which holds only the edited project.

    If the document has changed since it was `written`, nothing says whose a difference is. Then
    what only one side has is kept, and what differs is a conflict.
    """
    if source is None:
        return Recovered(copy, copy, None)
    disk = source.project
    for table, known in left_out.items():
        rows = filter(None, map(getattr(disk, table).get, known))
        copy = replace(copy, **{table: Table([*rows, *getattr(copy, table)])})
    if disk.module and not copy.module:
        copy = _with_module_text(copy, disk)
    seconds = source.tracker.last_written(source.path) / 1e9
    has_changed = datetime.fromtimestamp(seconds, UTC).isoformat(timespec="microseconds") > written
    return Recovered(
        _common_rows(disk, copy) if has_changed else disk, _share_equal_parts(disk, copy), source
    )


def _with_module_text(copy: Project, disk: Project) -> Project:
    """Give a copy of version 0.1.0 the module's text and other files, which it did not hold."""

    def origin(row: Any, rows: Table[Any], content: Callable[[Any], object]) -> Any:
        renamed = (it for it in rows if content(it) == content(row))
        return rows.get(row.id) or next(renamed, row)

    def pictures(animation: Animation) -> object:
        return [frame.picture for frame in animation.frames]

    def with_text(obj: Object) -> Object:
        old = origin(obj, disk.objects, lambda it: [pictures(each) for each in it.animations])
        animations = Table(
            replace(it, source=origin(it, old.animations, pictures).source) for it in obj.animations
        )
        return replace(obj, file=old.file, source=old.source, animations=animations)

    stages = (replace(it, source=(disk.stages.get(it.id) or it).source) for it in copy.stages)
    return replace(
        copy,
        module=disk.module,
        options=disk.options,
        sets=disk.sets,
        scenes=disk.scenes,
        hud=disk.hud,
        objects=Table(map(with_text, copy.objects)),
        stages=Table(stages),
        assets=Table([*disk.assets, *copy.assets]),
    )


def _common_rows(disk: Any, copy: Any) -> Any:
    """Return a project or level with only the rows that both versions have alike."""

    def rows(theirs: Table[Any], ours: Table[Any]) -> Table[Any]:
        pairs = ((row, ours[row.id]) for row in theirs if row.id in ours)
        return Table(
            _common_rows(a, b) if isinstance(a, Level) else a
            for a, b in pairs
            if isinstance(a, Level) or same(a, b)
        )

    tables = (name for name in disk.__struct_fields__ if isinstance(getattr(disk, name), Table))
    return replace(disk, **{it: rows(getattr(disk, it), getattr(copy, it)) for it in tables})


def _share_equal_parts(disk: Any, value: Any) -> Any:
    """Return `value`, made of `disk`'s own parts where they are equal: writers go by identity."""
    if type(disk) is not type(value):
        return value
    if isinstance(value, Table):
        rows = [_share_equal_parts(disk.get(row.id), row) for row in value]
        is_same = len(rows) == len(disk) and all(a is b for a, b in zip(rows, disk, strict=True))
        return disk if is_same else Table(rows)
    # Tables are equal in any order, and that of a project's stages counts.
    if not isinstance(value, Project) and same(disk, value):
        return disk
    if not isinstance(value, Frozen):
        return value
    names = value.__struct_fields__
    return replace(
        value, **{it: _share_equal_parts(getattr(disk, it), getattr(value, it)) for it in names}
    )
