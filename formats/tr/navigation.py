"""Reading and writing the pathfinding tables: boxes, overlaps and zones."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.model.base import Table, frozen
from engine.model.heights import SECTOR
from engine.model.navigation import (
    NO_BOX,
    NO_ZONE,
    TR1_ZONE_KINDS,
    NavBox,
    Navigation,
    RoomBoxes,
    Zones,
)
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.ids import id_of
from formats.tr.layout import NONE_16, U16, Records, flag_if, layout_of
from formats.tr.limits import OVERLAPS

LIST_OFFSET, _BLOCKED, _BLOCKABLE = 0x3FFF, 0x4000, 0x8000
LAST_OVERLAP = 0x8000
_ZONE_ORDER = [(kind, flipped) for flipped in (False, True) for kind in TR1_ZONE_KINDS]


def read_navigation(sections: Sections) -> Navigation:
    count, overlaps = len(sections.boxes), sections.overlaps.tolist()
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
    numbers = np.where(sections.zones == NONE_16, NO_ZONE, frozen(sections.zones))
    tables = layout_of(sections.game).ground_zones + 1
    numbers = numbers.reshape(2, tables, count)[:, [0, 1, -1]]
    zones = tuple(
        Zones(kind, flipped, tuple(of_box))
        for (kind, flipped), of_box in zip(
            _ZONE_ORDER, numbers.reshape(len(_ZONE_ORDER), count).tolist(), strict=True
        )
    )
    grids = (frozen(raw.sectors["box"]).reshape(raw.width, raw.depth) for raw in sections.rooms)
    if sections.game is Game.TR3:
        grids = (grid >> 4 & 0x7FF for grid in list(grids))
    rooms = Table(
        RoomBoxes(id_of("room", number), frozen(np.where(grid < count, grid, NO_BOX)))
        for number, grid in enumerate(grids)
    )
    return Navigation(boxes, zones, rooms)


def _in_units(sections: Sections) -> Records:
    """Return the boxes with their edges in units, which later games store in sectors."""
    boxes: Records = sections.boxes.astype(layout_of(Game.TR1).box)
    if sections.game.original is not Game.TR1:
        for axis in "xz":
            boxes[f"min_{axis}"] *= SECTOR
            boxes[f"max_{axis}"] = boxes[f"max_{axis}"] * SECTOR - 1
    return boxes


def write_navigation(sections: Sections, navigation: Navigation) -> None:
    OVERLAPS.require(overlap_count(navigation))
    rows, overlaps = [], list[int]()
    for number, box in enumerate(navigation.boxes):
        word = len(overlaps) | flag_if(_BLOCKABLE, box.blockable) | flag_if(_BLOCKED, box.blocked)
        rows.append((box.min_z, box.max_z, box.min_x, box.max_x, -box.height, word))
        # The game reads at least one entry, so a box that stands alone lists itself.
        overlaps += box.overlaps or (number,)
        overlaps[-1] |= LAST_OVERLAP
    sections.boxes = np.array(rows, layout_of(sections.game).box)
    sections.overlaps = np.array(overlaps, U16)
    zones = [navigation.zones_of(kind, flipped) for kind, flipped in _ZONE_ORDER]
    sections.zones = np.array(zones, np.int32).astype(U16).ravel()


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
