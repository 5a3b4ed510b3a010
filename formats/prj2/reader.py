"""Turning a stored .prj2 and its libraries into a project."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Room
from formats.chunks import VECTOR
from formats.prj2 import things
from formats.prj2.portals import FlipPairs, with_portals
from formats.prj2.stored import StoredProject, StoredRoom
from formats.prj2.textures import Textures, read_textures
from formats.prj2.triggers import TRIGGER_SECTORS, StoredTriggers, read_triggers, trigger_area
from formats.source import RoomSettings
from formats.tr.games import Game
from formats.tr.ids import id_of

LEVEL_ID = "level"
NORMAL, WATER, QUICKSAND = 0, 3, 4
"""Room types."""

_OLD_ROOM_TYPES = {b"TeWater": WATER, b"TeRain": 1, b"TeSnow": 2, b"TeQuickSand": QUICKSAND}


class Reading(NamedTuple):
    """A project as it was read, with what the writer needs in order to find its chunks again."""

    stored: StoredProject
    project: Project
    triggers: StoredTriggers
    textures: Textures


def read_project(
    stored: StoredProject, library: Project, sheets: Mapping[int, Path | None], name: str
) -> Reading:
    """Return the project. `sheets` has each texture's file by its index, or None if missing."""
    level, triggers = read_level(stored, library.objects, name)
    textures = read_textures(stored, sheets, level)
    project = replace(
        library,
        name=name,
        game=stored.game.name,
        levels=Table([replace(level, rooms=textures.rooms)]),
        tiles=Table([*textures.tiles, *library.tiles]),
        assets=Table([*textures.assets, *library.assets]),
    )
    return Reading(stored, project, triggers, textures)


def read_level(
    stored: StoredProject, objects: Table[Object], name: str
) -> tuple[Level, StoredTriggers]:
    """Return all but the textures."""
    TRIGGER_SECTORS.require(trigger_area(stored), stored.path)
    flips = stored_flips(stored)
    models = {
        it[b"TeI"].as_int(): it[b"TeName"].as_text()
        for it in stored.entries(b"TeImportedGeometries", b"TeImportedGeometry")
        if b"TeI" in it and b"TeName" in it
    }

    def room(it: StoredRoom) -> Room:
        alternate, group = flips.get(it.id, ("", None))
        colour = it.parts[b"TeAmbient"].unpack(VECTOR) if b"TeAmbient" in it.parts else (1, 1, 1)
        ambient, hue = things.light_of(colour)
        return Room(
            it.id,
            it.parts[b"TeName"].as_text() if b"TeName" in it.parts else f"Room {it.number}",
            it.origin[0] // SECTOR,
            it.origin[2] // SECTOR,
            water=room_type(it) == WATER,
            quicksand=room_type(it) == QUICKSAND,
            alternate=alternate,
            flip_group=group if has_flip_groups(stored.game) else None,
            ambient=ambient,
            ambient_colour=hue,
            lights=tuple(things.read_lights(it)),
            props=tuple(things.read_props(it)),
            decals=tuple(decal for _, decal in things.read_decals(it, objects)),
            markers=tuple(things.read_markers(it, objects, models)),
            splits=it.sectors.splits,
            **it.sectors.grids,  # type: ignore[arg-type]
        )

    groups = {base: group for base, (_, group) in flips.items()}
    pairs = FlipPairs(Table(map(room, stored.rooms)), groups)
    bases = {it.id: pairs.base(it.id) for it in stored.rooms}
    level = Level(
        LEVEL_ID,
        name,
        with_portals(pairs, stored.rooms),
        Table(things.read_items(stored, objects, bases)),
        viewpoints=Table(things.read_viewpoints(stored, bases)),
        sound_sources=Table(things.read_sound_sources(stored, bases)),
    )
    triggers = read_triggers(stored, level)
    return replace(level, triggers=Table(triggers.triggers)), triggers


def has_flip_groups(game: Game) -> bool:
    """Return whether a flip slot swaps only its own group's rooms. Before TR4 it swaps all."""
    return game.original.value > Game.TR3.value


def stored_flips(stored: StoredProject) -> dict[Id, tuple[Id, int]]:
    """Return each base room's alternate and flip group. No room is in two pairs."""
    flips, free = {}, {room.id for room in stored.rooms}
    for room in stored.rooms:
        parts = room.parts[b"TeAlternate"].by_name() if b"TeAlternate" in room.parts else {}
        other = id_of("room", parts[b"TeRoom"].as_int()) if b"TeRoom" in parts else room.id
        if other != room.id and {room.id, other} <= free:
            flips[room.id] = other, parts[b"TeGroup"].as_int() if b"TeGroup" in parts else 1
            free -= {room.id, other}
    return flips


def room_settings(room: StoredRoom) -> RoomSettings:
    no_boxes, sky, wind = (
        it in room.parts and room.parts[it].as_bool()
        for it in (b"TeNoPath", b"TeHorizon", b"TeOutside")
    )
    reverb = room.parts[b"TeReverb"].as_int() & 0xFF if b"TeReverb" in room.parts else 0
    return RoomSettings(room.origin[1], not no_boxes, sky, wind, reverb)


def room_type(room: StoredRoom) -> int:
    """Return a room's type, which old files keep in a chunk for each type. The last one wins."""
    found = NORMAL
    for name, part in room.parts.items():
        if name == b"TeRoomType":
            found = part.as_int()
        elif name in _OLD_ROOM_TYPES and part.as_int() > 0:
            found = _OLD_ROOM_TYPES[name]
    return found
