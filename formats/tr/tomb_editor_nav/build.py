"""Building a level's navigation by Tomb Editor's rules, with the designer's boxes and links."""

from collections.abc import Mapping
from itertools import product

import numpy as np

from engine.model.base import Id, Table
from engine.model.heights import SECTOR
from engine.model.incremental import latest
from engine.model.level import Level
from engine.model.navigation import NO_BOX, NavBox, Navigation, ZoneKind, Zones
from engine.model.objects import Object
from engine.model.room import Cell, cells_in
from engine.nav.build import navigation_of, overridden_pairs
from formats.source import RoomSettings
from formats.tr.games import Game
from formats.tr.limits import BOXES, OVERLAPS
from formats.tr.navigation import overlap_count
from formats.tr.tomb_editor_nav.boxes import GrownBox, grow_boxes
from formats.tr.tomb_editor_nav.floors import Floors
from formats.tr.tomb_editor_nav.links import overlaps_of, zones_of


def is_from_tomb_editor(level: Level) -> bool:
    """Return whether any of a level's rooms was made in Tomb Editor."""
    return level.navigation is None and any(room.splits is not None for room in level.rooms)


def tomb_editor_navigation(
    level: Level, objects: Table[Object], game: Game, settings: Mapping[Id, RoomSettings]
) -> Navigation | None:
    """Return what Tomb Editor would compile for a game, or None if the game cannot hold it."""
    designed = _designed_boxes(level, objects)
    inputs = level.rooms, level.links, game, settings, designed
    built = latest(
        level, _build, inputs, lambda: _build(Floors(level, game, settings, designed), game)
    )
    fits = (
        len(built.boxes) <= BOXES.of(game).most and overlap_count(built) <= OVERLAPS.of(game).most
    )
    return built if fits else None


def _build(floors: Floors, game: Game) -> Navigation:
    level, (grown, grids) = floors.level, grow_boxes(floors)
    forced, cut = (
        {pair for a, b in pairs.tolist() for pair in ((a, b), (b, a))}
        for pairs in overridden_pairs(level.links, grids)
    )
    overlaps = overlaps_of(grown, floors, {pair: pair in forced for pair in forced | cut})
    is_wet = [level.rooms[box.room].water for box in grown]
    zones = tuple(
        Zones(kind, flipped, zones_of(grown, overlaps, is_wet, forced, kind, flipped))
        for flipped, kind in product((False, True), ZoneKind)
    )
    boxes = (_in_units(box, others, game) for box, others in zip(grown, overlaps, strict=True))
    return Navigation(tuple(boxes), zones, grids)


def _designed_boxes(level: Level, objects: Table[Object]) -> dict[tuple[Id, Cell], NavBox]:
    """Return by sector the map's boxes that were drawn by hand, or that a link starts from."""
    chosen = [end for link in level.links for end in link.ends]
    chosen += [
        (it.id, cell) for it in level.rooms for box in it.drawn_boxes for cell in cells_in(box)
    ]
    if not chosen:
        return {}
    shown = navigation_of(level, objects)
    numbers = list({shown.box_at(room, cell) for room, cell in chosen} - {NO_BOX})
    return {
        (room.id, (x, z)): shown.boxes[room.of_sector.item(x, z)]
        for room in shown.rooms
        for x, z in np.argwhere(np.isin(room.of_sector, numbers)).tolist()
    }


def _in_units(box: GrownBox, overlaps: tuple[int, ...], game: Game) -> NavBox:
    west, south, east, north = (it * SECTOR for it in box.area)
    # Only TR1 stores units, and there Tomb Editor ends a box on the first one outside.
    last = SECTOR if game.original is Game.TR1 else SECTOR - 1
    floor = box.floor
    return NavBox(
        west, east + last, south, north + last, floor.height, overlaps, floor.is_blockable
    )
