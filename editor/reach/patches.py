"""Sending a project to a worker as the difference from the one that it has.

The worker's copy then shares what an edit has not changed, as the editor's does, and so keeps its
caches.
"""

from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.level import Level
from engine.model.project import Project

_NOTHING: Table[Any] = Table()


class _Fields(NamedTuple):
    changed: dict[str, object]


class _Rows(NamedTuple):
    order: list[Id]
    changed: dict[Id, object]


def for_search(project: Project) -> Project:
    """Return the project without its assets and recordings, which are large and not searched."""
    return replace(project, assets=_NOTHING, recordings=_NOTHING)


def patch_between(old: Any, new: Any) -> object:
    """Return what `patched` needs to make `new` from `old`, which may be None."""
    if isinstance(new, Table) and isinstance(old, Table):
        rows = {it.id: patch_between(was, it) for it in new if (was := old.get(it.id)) is not it}
        return _Rows(list(new.mapping), rows)
    if isinstance(new, Project | Level) and old is not None:
        pairs = ((it, getattr(old, it), getattr(new, it)) for it in new.__struct_fields__)
        return _Fields({name: patch_between(a, b) for name, a, b in pairs if a is not b})
    return new


def patched(old: Any, patch: object) -> Any:
    if isinstance(patch, _Rows):
        rows = {name: patched(old.get(name), it) for name, it in patch.changed.items()}
        table = Table(rows[name] if name in rows else old[name] for name in patch.order)
        table.lineage = old.lineage
        return table
    if isinstance(patch, _Fields):
        fields = {name: patched(getattr(old, name), it) for name, it in patch.changed.items()}
        return replace(old, **fields) if fields else old
    return patch
