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
from engine.model.references import Reference, Shelf, redirected, with_all_they_use
from engine.model.source_text import without_source
from formats.registry import text_format


class Borrowed(NamedTuple):
    project: Project
    ids: dict[Reference, Id]
    """What each thing that came along, or was there already, is known as in `project`."""


def borrow(project: Project, lender: Project, wanted: Iterable[Reference]) -> Borrowed:
    """Bring these in with all that they use. Nothing that the project has is changed.

    A thing keeps its id unless that is taken by something different: then `wolf` becomes `wolf-2`,
    and `a/b.png` becomes `a/b-2.png`. So borrowing the same again adds nothing.
    """
    needed = with_all_they_use(lender, list(wanted))
    ids = _ids_for(project, lender, needed)
    tables = {}
    for shelf in Shelf:
        table = shelf.of(project)
        new = [each for each in needed if each.shelf is shelf and ids[each] not in table]
        if new:
            rows = [_copy(lender, each, ids) for each in new]
            if shelf in (Shelf.OBJECTS, Shelf.SCENERY):
                rows = list(_named_apart(rows, {row.name for row in table}))
            tables[shelf.value] = table.put(*rows)
    return Borrowed(replace(project, **tables) if tables else project, ids)


def _ids_for(project: Project, lender: Project, needed: list[Reference]) -> dict[Reference, Id]:
    """Renaming a tile makes the mesh that it covers differ too, so this goes on until none does."""
    ids = {each: each.id for each in needed}
    spoken_for, others = set(needed), {each: _other_ids(each) for each in needed}

    def clashes(reference: Reference) -> bool:
        there = reference.shelf.of(project).get(ids[reference])
        return there is not None and not _is_same(there, _copy(lender, reference, ids))

    is_settled = False
    while not is_settled:
        is_settled = True
        for shelf in reversed(Shelf):  # What is used comes before what uses it.
            for each in [each for each in reversed(needed) if each.shelf is shelf]:
                while clashes(each):
                    renamed = next(other for other in others[each] if other not in spoken_for)
                    spoken_for.add(renamed)
                    ids[each], is_settled = renamed.id, False
    return ids


def _other_ids(reference: Reference) -> Iterator[Reference]:
    is_path = reference.shelf in (Shelf.ASSETS, Shelf.SOUNDS)
    stem, ending = splitext(reference.id) if is_path else (reference.id, "")
    return (Reference(reference.shelf, f"{stem}-{number}{ending}") for number in count(2))


def _copy(lender: Project, reference: Reference, ids: dict[Reference, Id]) -> Any:
    row = reference.shelf.of(lender)[reference.id]
    if isinstance(row, Asset):
        # It is read now, since the lender's files may be gone by the time of the next save.
        return Asset.holding(ids[reference], row.read())
    return replace(redirected(row, lambda named: ids.get(named, named.id)), id=ids[reference])


def _is_same(there: Any, copy: Any) -> bool:
    if isinstance(there, Object):
        if _code_in_text(there) != _code_in_text(copy):
            return False
        there, copy = without_source(there), without_source(copy)
    return bool(there == (replace(copy, name=there.name) if hasattr(there, "name") else copy))


def _code_in_text(obj: Object) -> list[str]:
    lines = (
        line for each in (obj, *obj.animations) for line in text_format().not_in_fields(each.source)
    )
    return [line for line in lines if not line.startswith("#")]


def _named_apart(rows: list[Any], taken: set[str]) -> Iterator[Any]:
    for row in rows:
        name = free_name(row.name, {*taken, f"{row.name} 1"}) if row.name in taken else row.name
        taken.add(name)
        yield replace(row, name=name)
