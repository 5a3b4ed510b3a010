"""Checks for references to missing rooms, objects, static meshes, textures, sounds and files.

Triggers, portals, faces and animations have their own checks.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, compress
from typing import Any

from msgspec.structs import replace

from editor.checks.objects.missing import is_outside_sound
from editor.checks.problem import Fix, LevelContext, Problem, ProblemLocation
from editor.descriptions import describe_entry
from editor.edits.level.stages import remove_parts
from editor.edits.level.things import remove_things
from editor.edits.level.triggers import remove_trigger
from engine.model.art import Sound, Tile
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.incremental import PerRoom, per_row
from engine.model.level import Level
from engine.model.objects import Object, Scenery
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, references_in, rename_references
from engine.model.room import Room
from engine.model.stage import Spawn, Stage
from engine.model.trigger import Trigger
from formats.registry import room_format
from formats.source import Source

_NOUNS = {
    ResourceKind.OBJECTS: "object",
    ResourceKind.SCENERY: "static mesh",
    ResourceKind.TILES: "texture",
    ResourceKind.SOUNDS: "sound",
    ResourceKind.ASSETS: "file",
}


def check(subject: LevelContext) -> Iterator[Problem | None]:
    yield from _missing_resources(subject.project, subject.level)
    yield from _missing_rooms(subject)


def check_project(project: Project, source: Source | None) -> Iterator[Problem | None]:
    """Yield the problems of stages and shared art. Each None is a place to pause."""
    # A game's reader has reported, with its line, whatever the file itself lacked.
    as_read = source.project if source and not source.is_native else None

    def missing_in(row: Any) -> list[Reference]:
        return [
            named
            for named in _row_references(row)
            if named.id not in named.kind.table_in(project)
            and not (as_read and named.id not in named.kind.table_in(as_read))
        ]

    art = project.assets, project.sounds, project.tiles, project.scenery
    shared = as_read, *art, list(project.objects.mapping)
    for field in ("stages", "objects", "scenery", "sounds", "tiles"):
        table = getattr(project, field)
        missing = yield from per_row(table, check_project, missing_in, table.mapping, shared=shared)
        for row in compress(table, missing.values()):
            for named in missing[row.id]:
                yield from _reference_problems(project, field, row, named)


def _missing_resources(project: Project, level: Level) -> Iterator[Problem | None]:
    objects = project.objects.mapping
    for item in [it for it in level.items if it.object not in objects]:
        where = ProblemLocation(level.id, item.room, things=frozenset([item.id]))
        yield _missing_resource(item.name, ResourceKind.OBJECTS, item.object, where)
    for source in level.sound_sources:
        if source.sound not in project.sounds and not is_outside_sound(project, source.sound):
            where = ProblemLocation(level.id, things=frozenset([source.id]))
            yield _missing_resource("A sound source", ResourceKind.SOUNDS, source.sound, where)
    of_room = yield from _missing_in_room.steps(level, project.scenery, project.tiles)
    yield from chain.from_iterable(of_room.values())


def _missing_resource(user: str, kind: ResourceKind, named: Id, where: ProblemLocation) -> Problem:
    fix = Fix("Delete it", partial(remove_things, names=list(where.things)))
    return Problem(f"{user} uses the {_NOUNS[kind]} {named}, which does not exist.", where, fix)


@PerRoom
def _missing_in_room(
    room: Room, level: Level, scenery: Table[Scenery], tiles: Table[Tile]
) -> list[Problem]:
    problems = [
        _missing_resource(
            f"A static mesh in {room.name}",
            ResourceKind.SCENERY,
            prop.scenery,
            ProblemLocation(level.id, room.id, things=frozenset([prop.id])),
        )
        for prop in room.props
        if prop.scenery not in scenery
    ]
    kept = tuple(it for it in room.decals if it.billboard.tile in tiles)
    if len(kept) < len(room.decals):
        fix = Fix("Delete it", partial(_with_room, room.id, {"decals": kept}))
        message = f"A sprite in {room.name} has a texture that does not exist."
        problems.append(Problem(message, ProblemLocation(level.id, room.id), fix))
    return problems


def _fits_its_room(trigger: Trigger, rooms: Mapping[Id, Room]) -> bool:
    room = rooms.get(trigger.room)
    return room is not None and all(map(room.has_cell, trigger.cells))


def _missing_rooms(subject: LevelContext) -> Iterator[Problem | None]:
    level, rooms = subject.level, subject.level.rooms.mapping
    for thing in (*level.items, *level.viewpoints):
        if thing.room not in rooms and thing.room:
            yield Problem(
                f"{thing.name} is in a room that does not exist.",
                ProblemLocation(level.id, things=frozenset([thing.id])),
                Fix("Delete it", partial(remove_things, names=[thing.id])),
            )
    fits = yield from per_row(level, _fits_its_room, _fits_its_room, level.triggers.mapping, rooms)
    for trigger, does_fit in zip(level.triggers, fits.values(), strict=True):
        if not does_fit:
            room = rooms.get(trigger.room)
            place = f"partly outside {room.name}" if room else "in a room that does not exist"
            yield Problem(
                f"A {trigger.kind} trigger is {place}.",
                subject.at_trigger(trigger),
                Fix("Delete it", partial(remove_trigger, trigger=trigger.id)),
            )
    for link in level.links:
        if any(room not in level.rooms for room, _ in link.ends):
            fix = Fix("Delete it", partial(_without_link, link.id))
            message = "A link between boxes ends in a room that does not exist."
            yield Problem(message, ProblemLocation(level.id), fix, link.id)
    for room in level.rooms:
        if room.alternate and room.alternate not in level.rooms:
            fix = Fix("Remove its flip room", partial(_with_room, room.id, {"alternate": ""}))
            message = f"The flip room of {room.name} does not exist."
            yield Problem(message, ProblemLocation(level.id, room.id), fix)


def _reference_problems(
    project: Project, field: str, row: Any, named: Reference
) -> Iterator[Problem]:
    """Yield the problems for one row's missing reference: one for each spawn that has it."""
    fault = f"the {_NOUNS[named.kind]} {named.id}, which does not exist"
    if isinstance(row, Stage):
        spawns = [it for it in row.entries if isinstance(it, Spawn) and named in references_in(it)]
        for spawn in spawns:
            is_lost = spawn.object == named.id
            change = partial(_without_spawn, row.id, spawn.id)
            yield Problem(
                f"{row.name}: {describe_entry(project, spawn)} at {spawn.at} uses {fault}.",
                ProblemLocation(row.id, things=frozenset([spawn.id])),
                Fix("Delete it", change, True)
                if is_lost
                else _clear_reference_fix(field, row, named),
                named.id,
            )
        if spawns:
            return
    where = ProblemLocation(
        level=row.id * isinstance(row, Stage), object=row.id * isinstance(row, Object)
    )
    name = f"The texture {row.id}" if field == "tiles" else row.name
    yield Problem(f"{name} uses {fault}.", where, _clear_reference_fix(field, row, named), named.id)


def _clear_reference_fix(field: str, row: Any, named: Reference) -> Fix:
    def clear(project: Project) -> Project:
        table: Table[Any] = getattr(project, field)
        cleared = rename_references(table[row.id], lambda it: "" if it == named else it.id)
        if isinstance(cleared, Sound):
            cleared = replace(cleared, files=tuple(filter(None, cleared.files)))
        return replace(project, **{field: table.put(cleared)})

    return Fix("Remove what is missing", clear, is_project_wide=True)


@identity_cache(keep=16384)
def _row_references(row: Any) -> list[Reference]:
    if not isinstance(row, Object):
        return references_in(row)
    # Tomb Raider 1's objects have sounds and partners by number, even where a level lacks them.
    return [
        it
        for it in references_in(replace(row, animations=Table()))
        if all(room_format().game_number(kind, it.id) is None for kind in ("sound", "object"))
    ]


def _with_room(name: Id, fields: dict[str, Any], level: Level) -> Level:
    return replace(level, rooms=level.rooms.put(replace(level.rooms[name], **fields)))


def _without_link(name: Id, level: Level) -> Level:
    return replace(level, links=level.links.without(name))


def _without_spawn(stage: Id, spawn: Id, project: Project) -> Project:
    return replace(project, stages=project.stages.put(remove_parts(project.stages[stage], [spawn])))
