"""Saving edits to objects in a library of the project's own, which comes before all the others.

The libraries that a project names are often shared between levels, so they are never changed.
"""

from collections.abc import Iterator, Set
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import (
    Reference,
    ResourceKind,
    references_in,
    rename_references,
    with_dependencies,
)
from formats.errors import Unstorable
from formats.phrases import first_few, listed
from formats.tr.catalogue import placed_number
from formats.tr.export_conversion import convert_object, unsupported_features, without_unsupported
from formats.tr.games import game_of
from formats.tr.ids import id_of, number_of
from formats.tr.slots import NUMBERED, Slots

_KINDS = (ResourceKind.OBJECTS, ResourceKind.SCENERY)
_ART = (ResourceKind.TILES, ResourceKind.ASSETS)
_MAX_NAMED = 6


class ObjectEdits(NamedTuple):
    """How a project's objects and static meshes differ from those of its libraries."""

    project: Project
    """The project with a slot for all that is new."""
    edited: frozenset[Id]
    """What has to go into the project's own library."""
    stand_ins: frozenset[Id]
    """What is written nowhere: the placeholders, and the starter hero with its things."""
    losses: list[str]


def object_edits(before: Project, after: Project, placeholders: Set[Id]) -> ObjectEdits:
    """Compare a project with the one that was read."""
    placed = {item.object for level in after.levels for item in level.items}
    with_hero = {it.id for it in before.objects if number_of("object", it.id) is None} - placed
    stand_ins = frozenset(
        row.id
        for kind in _KINDS
        for row in kind.table_in(after)
        if row.id in with_hero or (row.id in placeholders and not _is_replaced(row, before, kind))
    )
    losses = list(_losses(before, after, stand_ins))
    after = _in_slots(before, after, stand_ins)
    art = {
        Reference(kind, name)
        for kind in _ART
        for name in kind.table_in(before).differing(kind.table_in(after))
        if name in kind.table_in(before)
        and kind.table_in(before)[name] != kind.table_in(after).get(name)
    }

    def is_edited(row: Any, kind: ResourceKind) -> bool:
        old = kind.table_in(before).get(row.id)
        if old is not row and (old is None or _stored_part(old) != _stored_part(row)):
            return True
        return bool(art) and not art.isdisjoint(with_dependencies(after, [Reference(kind, row.id)]))

    rows = ((it, kind) for kind in _KINDS for it in kind.table_in(after) if it.id not in stand_ins)
    edited = frozenset(row.id for row, kind in rows if is_edited(row, kind))
    return ObjectEdits(after, edited, stand_ins, losses)


def library_of(project: Project, names: Set[Id]) -> Project:
    """Return a project of just these objects and static meshes."""
    objects = Table(it for it in project.objects if it.id in names)
    scenery = Table(it for it in project.scenery if it.id in names)
    return replace(project, levels=Table(), objects=objects, scenery=scenery)


def _is_replaced(row: Any, before: Project, kind: ResourceKind) -> bool:
    """Return whether a real object, such as an imported one, has taken a placeholder's slot."""
    old = kind.table_in(before)[row.id]
    if isinstance(row, Object):
        return row.bones is not old.bones and row.bones != old.bones
    return bool(row.mesh != old.mesh)


def _stored_part(row: Any) -> object:
    """Return what a library holds of an object or static mesh. The notes hold the rest."""
    if isinstance(row, Object):
        return row.bones, row.billboards, [replace(it, cues=()) for it in row.animations]
    return row.mesh, row.solid


def _in_slots(before: Project, after: Project, stand_ins: Set[Id]) -> Project:
    """Return the project with a free slot for each object and static mesh that has none.

    A sound that an object plays gets a number too, although no file holds the sound itself.
    """
    game = game_of(after)
    new = [
        Reference(kind, row.id)
        for kind in _KINDS
        for row in kind.table_in(after)
        if number_of(NUMBERED[kind], row.id) is None and row.id not in stand_ins
    ]
    edited = (it for it in after.objects if it is not before.objects.get(it.id))
    used = {it for obj in edited if obj.id not in stand_ins for it in references_in(obj)}
    sounds = Table(
        it
        for it in after.sounds
        if number_of("sound", it.id) is None and Reference(ResourceKind.SOUNDS, it.id) in used
    )
    new += (Reference(ResourceKind.SOUNDS, it.id) for it in sounds)
    if not new:
        return after
    unslotted = (it for it in stand_ins if number_of("object", it) is None)
    slots = Slots(replace(after, objects=after.objects.without(*unslotted), sounds=sounds))
    if any(it not in slots.numbers for it in new):
        raise Unstorable("\n".join(slots.errors))
    ids, objects = {}, after.objects
    for it in new:
        number = slots.numbers[it]
        if it.kind is ResourceKind.OBJECTS:
            objects = objects.put(convert_object(without_unsupported(objects[it.id]), number, game))
            placed = placed_number(number, game)
            number = number if id_of("object", placed) in objects else placed
        ids[it] = id_of(NUMBERED[it.kind], number)
    after = rename_references(replace(after, objects=objects), lambda it: ids.get(it, it.id))
    tables: dict[str, Any] = {
        kind.value: Table(
            replace(row, id=ids[named]) if (named := Reference(kind, row.id)) in ids else row
            for row in kind.table_in(after)
        )
        for kind in _KINDS
    }
    return replace(after, **tables)


def _losses(before: Project, after: Project, stand_ins: Set[Id]) -> Iterator[str]:
    old = {it.id: it for kind in _KINDS for it in kind.table_in(before)}
    new = {it.id: it for kind in _KINDS for it in kind.table_in(after)}
    edited = (new[it] for it in sorted(stand_ins) if new[it] is not old[it] and new[it] != old[it])
    starter_parts = {it.id for it in before.objects if number_of("object", it.id) is None}
    renamed = (it for it in after.scenery if it.id in old and it.name != old[it.id].name)
    for obj in after.objects:
        is_new = number_of("object", obj.id) is None and obj.id not in stand_ins
        if lost := is_new and unsupported_features(obj):
            yield f"{obj.name} is saved without {listed(lost)}, for which a library has no place."
    for sentence, rows in (
        ("Edits to placeholders and to the starter hero are not saved", list(edited)),
        (
            "Deleted objects come back with their libraries, which a save does not change",
            [it for name, it in old.items() if name not in new and name not in starter_parts],
        ),
        ("The names of static meshes are not saved", list(renamed)),
        (
            "Sounds are not saved, since Tomb Editor keeps them in its catalogues",
            [it for it in after.sounds if it != before.sounds.get(it.id)],
        ),
    ):
        if rows:
            yield f"{sentence}: {first_few((it.name for it in rows), _MAX_NAMED)}."
