"""Reading and writing the pathfinding tables: boxes, overlaps and zones, and each sector's box."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.model.base import Ints, Table, frozen
from engine.model.heights import SECTOR
from engine.model.navigation import (
    NO_BOX,
    NO_ZONE,
    TR1_ZONE_KINDS,
    NavBox,
    Navigation,
    RoomBoxes,
    ZoneKind,
    Zones,
)
from engine.model.room import Room
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.ids import id_of
from formats.tr.layout import NONE_16, U16, Records, flag_if, layout_of
from formats.tr.limits import BOXES, OVERLAPS

LIST_OFFSET, _BLOCKED, _BLOCKABLE = 0x3FFF, 0x4000, 0x8000
LAST_OVERLAP = 0x8000
LAST_SECTOR = 255

# In Tomb Raider 3 a sector's box shares its word with the material that footsteps sound like.
_TR3_BOX, _TR3_BOX_SHIFT, _MATERIAL, _STONE = 0x7FF, 4, 0xF, 6
_MATERIAL_SHIFT = 24
"""Where `Room.flags` keeps the material, as its difference from stone, which new sectors get."""


def read_navigation(sections: Sections) -> Navigation:
    count, is_tr3 = len(sections.boxes), sections.game is Game.TR3
    overlaps = (sections.overlaps & (LAST_OVERLAP | _TR3_BOX if is_tr3 else NONE_16)).tolist()
    boxes = tuple(
        NavBox(
            min_x,
            max_x,
            min_z,
            max_z,
            -height,
            tuple(other for other in _neighbours(overlaps, word) if other < count),
            blockable=word != NONE_16 and bool(word & _BLOCKABLE),
            blocked=word != NONE_16 and bool(word & _BLOCKED),
        )
        for min_z, max_z, min_x, max_x, height, word in _in_units(sections).tolist()
    )
    order = _zone_order(sections.game)
    numbers = np.where(sections.zones == NONE_16, NO_ZONE, frozen(sections.zones))
    zones = tuple(
        Zones(kind, flipped, tuple(of_box))
        for (kind, flipped), of_box in zip(
            order, numbers.reshape(len(order), count).tolist(), strict=True
        )
    )
    grids = [frozen(raw.sectors["box"]).reshape(raw.width, raw.depth) for raw in sections.rooms]
    if is_tr3:
        grids = [grid >> _TR3_BOX_SHIFT & _TR3_BOX for grid in grids]
    rooms = Table(
        RoomBoxes(id_of("room", number), frozen(np.where(grid < count, grid, NO_BOX)))
        for number, grid in enumerate(grids)
    )
    return Navigation(boxes, zones, rooms)


def _zone_order(game: Game) -> list[tuple[ZoneKind, bool]]:
    """Return the kind and the flip state of each of a game's zone tables."""
    kinds = TR1_ZONE_KINDS if game.original is Game.TR1 else tuple(ZoneKind)
    return [(kind, flipped) for flipped in (False, True) for kind in kinds]


def _in_units(sections: Sections) -> Records:
    """Return the boxes with their edges in units, which later games store in sectors."""
    boxes: Records = sections.boxes.astype(layout_of(Game.TR1).box)
    if sections.game.original is not Game.TR1:
        for axis in "xz":
            boxes[f"min_{axis}"] *= SECTOR
            boxes[f"max_{axis}"] = boxes[f"max_{axis}"] * SECTOR - 1
    return boxes


def _in_sectors(boxes: Records, game: Game) -> Records:
    """Return boxes that are in units as a later game stores them. Far ones wrap round."""
    for field in ("min_x", "max_x", "min_z", "max_z"):
        boxes[field] = (boxes[field] + 1) // SECTOR
    return boxes.astype(layout_of(game).box)


def write_navigation(sections: Sections, navigation: Navigation, rooms: Sequence[Room]) -> None:
    """Write the tables, and the box of each sector. `rooms` are those of `sections.rooms`."""
    game = sections.game
    OVERLAPS.of(game).require(overlap_count(navigation))
    BOXES.of(game).require(len(navigation.boxes))
    rows, overlaps = [], list[int]()
    for number, box in enumerate(navigation.boxes):
        word = len(overlaps) | flag_if(_BLOCKABLE, box.blockable) | flag_if(_BLOCKED, box.blocked)
        rows.append((box.min_z, box.max_z, box.min_x, box.max_x, -box.height, word))
        # The game reads at least one entry, so a box that stands alone lists itself.
        overlaps += box.overlaps or (number,)
        overlaps[-1] |= LAST_OVERLAP
    boxes = np.array(rows, layout_of(Game.TR1).box)
    sections.boxes = boxes if game.original is Game.TR1 else _in_sectors(boxes, game)
    sections.overlaps = np.array(overlaps, U16)
    zones = [navigation.zones_of(kind, flipped) for kind, flipped in _zone_order(game)]
    sections.zones = np.array(zones, np.int32).astype(U16).ravel()
    for raw, room in zip(sections.rooms, rooms, strict=True):
        words = navigation.rooms[room.id].of_sector.ravel()
        if game is Game.TR3:
            words = (words & _TR3_BOX) << _TR3_BOX_SHIFT | raw.sectors["box"] & _MATERIAL
        raw.sectors["box"] = words.astype(U16)


def material_flags(box_words: Records, game: Game) -> Ints:
    """Return the sector flags that keep the materials in sectors' box words."""
    materials = frozen(box_words) & _MATERIAL ^ _STONE
    return materials << _MATERIAL_SHIFT if game is Game.TR3 else np.zeros_like(materials)


def with_materials(box_words: Records, flags: Ints, game: Game) -> Records:
    """Return sectors' box words with the materials that their flags keep."""
    materials = flags.ravel() >> _MATERIAL_SHIFT & _MATERIAL ^ _STONE
    return frozen(box_words) & ~_MATERIAL | materials if game is Game.TR3 else box_words


def overlap_count(navigation: Navigation) -> int:
    """Return the length of the overlap table that would be written."""
    return int(np.maximum(np.diff(navigation.arrays.starts), 1).sum())


def _neighbours(overlaps: Sequence[int], word: int) -> Iterator[int]:
    """Yield the boxes in the overlap list that a box's overlap word points to."""
    if word == NONE_16:
        return
    for position in range(word & LIST_OFFSET, len(overlaps)):
        yield overlaps[position] & ~LAST_OVERLAP
        if overlaps[position] & LAST_OVERLAP:
            return
