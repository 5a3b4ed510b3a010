"""The part of a project that a new file of one of its levels holds."""

from typing import Any

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in, with_dependencies
from formats.tr.games import Game, game_of
from formats.tr.ids import number_of, origin_of
from formats.tr.later_moves import without_later_moves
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
    kinds = _with_the_games_moves(project.objects, game_of(project))
    tables = _needed_tables(kinds, project.scenery, project.sounds, frozenset(wanted))
    return replace(project, levels=Table([level]), stages=Table(), **tables)


@identity_cache(keep=2)
def _with_the_games_moves(objects: Table[Object], game: Game) -> Table[Object]:
    heroes = (it for it in objects if it.behaviour == "explorer")
    own = (it for it in heroes if origin_of("object", it.id) is None)
    return objects.put(*(without_later_moves(it, game) for it in own))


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
        # A library has a sound without files for every number, which would leave none free.
        if number_of(kind, row.id) is not None and (shelf is not ResourceKind.SOUNDS or row.files)
    ]
    needed = set(with_dependencies(project, [*wanted, *built_in]))
    return {
        shelf.value: Table(row for row in shelf.table_in(project) if (shelf, row.id) in needed)
        for shelf in NUMBERED
    }
