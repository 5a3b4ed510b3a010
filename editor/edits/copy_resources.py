"""Copying objects, scenery, tiles and sounds from one project into another."""

from collections.abc import Iterable, Iterator
from itertools import count
from posixpath import splitext
from typing import Any, NamedTuple

from msgspec.structs import replace

from editor.edits.level.things import free_name
from engine.model.art import Asset
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, rename_references, with_dependencies
from engine.model.source_text import without_source
from formats.registry import text_format


class CopyResult(NamedTuple):
    """A project after resources were copied into it."""

    project: Project
    ids: dict[Reference, Id]
    """The id in `project` of each resource that was copied or was there already."""


def copy_resources(project: Project, donor: Project, wanted: Iterable[Reference]) -> CopyResult:
    """Copy resources and their dependencies from `donor`, changing none that `project` has.

    A resource keeps its id unless a different one has it: then `wolf` becomes `wolf-2`, and
    `a/b.png` becomes `a/b-2.png`. Copying the same resource again adds nothing.
    """
    needed = with_dependencies(donor, list(wanted))
    ids = _assign_ids(project, donor, needed)
    tables = {}
    for kind in ResourceKind:
        table = kind.table_in(project)
        new = [each for each in needed if each.kind is kind and ids[each] not in table]
        if new:
            rows = [_copy(donor, each, ids) for each in new]
            # A module's sounds are named by their files, and told apart by their folders.
            is_named_sound = kind is ResourceKind.SOUNDS and all("/" not in it.id for it in rows)
            if kind in (ResourceKind.OBJECTS, ResourceKind.SCENERY) or is_named_sound:
                rows = list(_with_unique_names(rows, {row.name for row in table}))
            tables[kind.value] = table.put(*rows)
    return CopyResult(replace(project, **tables) if tables else project, ids)


def _assign_ids(project: Project, donor: Project, needed: list[Reference]) -> dict[Reference, Id]:
    """Return a free id for each copy. Repeats, as renaming a tile also changes its meshes."""
    ids = {each: each.id for each in needed}
    reserved, others = set(needed), {each: _alternative_ids(each) for each in needed}

    def clashes(reference: Reference) -> bool:
        existing = reference.kind.table_in(project).get(ids[reference])
        return existing is not None and not _is_same(existing, _copy(donor, reference, ids))

    is_settled = False
    while not is_settled:
        is_settled = True
        for kind in reversed(ResourceKind):  # What is used comes before what uses it.
            for each in [each for each in reversed(needed) if each.kind is kind]:
                while clashes(each):
                    renamed = next(other for other in others[each] if other not in reserved)
                    reserved.add(renamed)
                    ids[each], is_settled = renamed.id, False
    return ids


def _alternative_ids(reference: Reference) -> Iterator[Reference]:
    is_path = reference.kind in (ResourceKind.ASSETS, ResourceKind.SOUNDS)
    stem, ending = splitext(reference.id) if is_path else (reference.id, "")
    return (Reference(reference.kind, f"{stem}-{number}{ending}") for number in count(2))


def _copy(donor: Project, reference: Reference, ids: dict[Reference, Id]) -> Any:
    row = reference.kind.table_in(donor)[reference.id]
    if isinstance(row, Asset):
        # Read it now: the other project's files may be gone by the next save.
        return Asset.from_bytes(ids[reference], row.read())
    return replace(
        rename_references(row, lambda named: ids.get(named, named.id)), id=ids[reference]
    )


def _is_same(existing: Any, copy: Any) -> bool:
    if isinstance(existing, Object):
        if _script_lines(existing) != _script_lines(copy):
            return False
        existing, copy = without_source(existing), without_source(copy)
    return bool(
        existing == (replace(copy, name=existing.name) if hasattr(existing, "name") else copy)
    )


def _script_lines(obj: Object) -> list[str]:
    """Return the source lines that no field holds, such as scripts, without comments."""
    lines = (
        line for each in (obj, *obj.animations) for line in text_format().not_in_fields(each.source)
    )
    return [line for line in lines if not line.startswith("#")]


def _with_unique_names(rows: list[Any], taken: set[str]) -> Iterator[Any]:
    for row in rows:
        name = free_name(row.name, {*taken, f"{row.name} 1"}) if row.name in taken else row.name
        taken.add(name)
        yield replace(row, name=name)
