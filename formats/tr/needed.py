"""The part of a project that a new .PHD of one of its levels holds."""

from typing import Any

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.level import Level
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in, with_dependencies
from formats.tr.ids import number_of
from formats.tr.slots import NUMBERED

EMPTY_PROJECT = Project("", "tr1", Table([Level("", "")]))
"""The project that an empty level reads as."""


def only_needed(project: Project, level: Level) -> Project:
    """Return the project with one level, what it uses, and all that has a game's number."""
    objects = {item.object for item in level.items}
    scenery = {prop.scenery for room in level.rooms for prop in room.props}
    wanted = {Reference(ResourceKind.OBJECTS, name) for name in objects}
    wanted |= {Reference(ResourceKind.SCENERY, name) for name in scenery}
    wanted |= set(references_in(level.sound_sources))
    tables = _needed_tables(project.objects, project.scenery, project.sounds, frozenset(wanted))
    return replace(project, levels=Table([level]), stages=Table(), **tables)


@identity_cache(keep=2)
def _needed_tables(
    objects: Table[Any], scenery: Table[Any], sounds: Table[Any], wanted: frozenset[Reference]
) -> dict[str, Table[Any]]:
    """Return the tables of objects, scenery and sounds, cut down to what `only_needed` keeps."""
    project = replace(EMPTY_PROJECT, objects=objects, scenery=scenery, sounds=sounds)
    built_in = [
        Reference(shelf, row.id)
        for shelf, kind in NUMBERED.items()
        for row in shelf.table_in(project)
        if number_of(kind, row.id) is not None
    ]
    needed = set(with_dependencies(project, [*wanted, *built_in]))
    return {
        shelf.value: Table(row for row in shelf.table_in(project) if (shelf, row.id) in needed)
        for shelf in NUMBERED
    }
