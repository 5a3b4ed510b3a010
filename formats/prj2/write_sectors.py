"""Writing a room's `TeSecs`, in which only the chunks of what was edited change."""

import struct
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from engine.model.base import Ints
from engine.model.heights import CLICK, Corner, Diagonal
from engine.model.room import Cell, Flag, Room, Side
from formats.chunks import Chunk, chunk, leb, lebs, parent
from formats.prj2.patching import Draft, with_payloads
from formats.prj2.sectors import (
    FACE_CHUNKS,
    FLAG_BITS,
    FLAGS,
    KEPT_BITS,
    KEPT_SHIFT,
    SIDE_CHUNKS,
    STORED_WALL,
    sector_chunks,
)

_PLACE = struct.Struct("<i")
_MODELLED_BITS = STORED_WALL | KEPT_BITS | sum(FLAG_BITS.values())
_PLANE = 1
_CODES = np.array([_PLANE, 0, 1, *((flat.opposite + 1) << 1 | (flat % 2 == 0) for flat in Corner)])
"""The stored code of each `Diagonal`: a step's corner, over a bit for the way that it runs."""


class _Values:
    """What a room's sectors are to hold, with heights from the room's own origin."""

    def __init__(self, room: Room, y: int) -> None:
        self._room = room
        self._flags = _stored_flags(room).tolist()
        self._surfaces = {side: _surfaces(room, side, y).tolist() for side in SIDE_CHUNKS}
        self._splits: dict[tuple[Cell, Side], list[int]] = defaultdict(list)
        for split in room.splits or ():
            self._splits[split.cell, split.side] += (height - y for height in split.heights)

    def flags(self, cell: Cell) -> int | None:
        return self._flags[cell[0]][cell[1]] if self._room.has_cell(cell) else None

    def heights(self, cell: Cell, side: Side) -> tuple[list[int], list[int]] | None:
        """Return the diagonal's code with the four corners, and the heights of all the splits."""
        if not self._room.has_cell(cell):
            return None
        return self._surfaces[side][cell[0]][cell[1]], self._splits.get((cell, side), [])


def write_sectors(draft: Draft, room: Room, faces: Mapping[Cell, bytes]) -> Chunk:
    """Return a room's `TeSecs`. `faces` has the chunks of each sector's textures."""
    stored, old = draft.stored_rooms.get(room.id), draft.before.rooms.get(room.id)
    listed = stored.parts.get(b"TeSecs") if stored else None
    chunks = sector_chunks(listed, stored.size) if stored else {}
    wanted = _Values(room, draft.origins[room.id][1])
    as_read = _Values(old, stored.origin[1]) if old and stored else None
    (width, depth), shift = room.size, draft.cell_shift(room)
    written = {}
    for z in range(depth):
        for x in range(width):
            was = x + shift[0], z + shift[1]
            template = chunks.get(was)
            known = as_read if template else None
            payloads, replaced = _changes(wanted, (x, z), known, was, template, draft.stored.legacy)
            new_faces = faces.get((x, z), b"")
            has_same_faces = stored and template and new_faces == stored.sectors.faces.get(was, b"")
            place = _PLACE.pack(x + z * width)
            if template and has_same_faces and not payloads and template.payload[:4] == place:
                written[x, z] = template
                continue
            children = with_payloads(template.children(4) if template else [], payloads, replaced)
            if not has_same_faces:
                children = [it for it in children if it.name not in FACE_CHUNKS]
                children += chunk(b"TeS", new_faces).children()
            written[x, z] = (template or parent(b"TeS", [], place)).with_children(
                children, 4, place
            )
    if listed is None:
        return parent(b"TeSecs", written.values())
    others = [it for it in listed.children() if it.name != b"TeS"]
    is_same = written.keys() == chunks.keys() and all(written[at] is chunks[at] for at in chunks)
    return listed if is_same else listed.with_children([*written.values(), *others])


def _changes(
    wanted: _Values,
    cell: Cell,
    as_read: _Values | None,
    was: Cell,
    template: Chunk | None,
    legacy: tuple[bool, bool],
) -> tuple[dict[bytes, bytes], list[bytes]]:
    """Return a sector's new payloads by name, and the names of the chunks that they replace."""
    payloads: dict[bytes, bytes] = {}
    replaced: list[bytes] = []
    flags = wanted.flags(cell) or 0
    if as_read is None or flags != as_read.flags(was):
        old = template.by_name(4).get(FLAGS) if template else None
        payloads[FLAGS] = leb(flags | (old.as_int() & ~_MODELLED_BITS if old else 0))
    for (side, names), is_legacy in zip(SIDE_CHUNKS.items(), legacy, strict=True):
        heights = wanted.heights(cell, side)
        if heights is None or (as_read and heights == as_read.heights(was, side)):
            continue
        (code, *corners), splits = heights
        replaced += names
        # An old file stays old where it can, since that decides how its faces are numbered.
        if is_legacy and len(splits) == 4 and not any(it % CLICK for it in corners + splits):
            payloads[names.oldest] = lebs(code, *(it // CLICK for it in corners + splits))
        else:
            payloads[names.corners] = lebs(code, *corners)
            payloads[names.splits] = lebs(len(splits) // 4, *splits)
    return payloads, replaced


def _stored_flags(room: Room) -> Ints:
    stored = room.flags >> KEPT_SHIFT & KEPT_BITS
    for flag, bit in {**FLAG_BITS, Flag.WALL | Flag.HALF_WALL: STORED_WALL}.items():
        stored |= (room.flags & int(flag) != 0) * bit
    stored[[0, -1]] |= STORED_WALL
    stored[:, [0, -1]] |= STORED_WALL
    return stored


def _surfaces(room: Room, side: Side, y: int) -> Ints:
    # A wall with a step in its floor would be read as a diagonal wall.
    is_stepped_wall = (room.flags & Flag.WALL != 0) & (room.floor_diagonal >= Diagonal.STEP_NW)
    codes = np.where(is_stepped_wall, _PLANE, _CODES[room.diagonals(side)])
    return np.dstack([codes, room.corners(side) - y])
