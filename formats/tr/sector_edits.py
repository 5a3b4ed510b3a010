"""The sector edits of a TRXJ block, which hold what the original game's sectors cannot."""

import struct
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from engine.model.heights import CLICK
from engine.model.level import Level
from engine.model.room import Cell, Flag, Room, Side
from formats.tr.container import Sections
from formats.tr.floor_data import LADDERS, ladder_bits, ladder_flags
from formats.tr.games import Game
from formats.tr.ids import SavedNumbers, number_of
from formats.tr.layout import NO_ROOM, flag_if
from formats.tr.surfaces import SIDES, Words, is_fold, surfaces_of, unchanged_surfaces
from formats.tr.trxj import PartKind

_OVERWRITE, _CLIMB, _FOLD = 7, 11, 13
_MONKEY = 0x10
CLIMBING = LADDERS | int(Flag.MONKEY)

_HEADER = struct.Struct("<hHHi")
"""The room, the sector's X and Z, and the number of commands that follow."""
_NUMBER, _FOLD_WORDS = struct.Struct("<i"), struct.Struct("<HH")
_SECTOR = struct.Struct("<HHhhhh")
"""The floor data's index, the box, the room below, the floor, the room above and the ceiling."""


class SectorEdit(NamedTuple):
    """All that a block changes in one sector."""

    floor: Words = ()
    ceiling: Words = ()
    climbing: int | None = None
    """The flags for ladders and the monkey swing, in place of those of the floor data."""
    neighbours: tuple[int, int] | None = None
    """The numbers of the rooms below and above, which may be too high for a byte. -1 is none."""


class SectorEdits(NamedTuple):
    """A block's sector edits."""

    by_room: dict[int, dict[Cell, SectorEdit]]
    unread_count: int = 0
    unread: bytes = b""
    """The records from the first that Tomb Editor would not write, whose length is not known."""


NO_EDIT = SectorEdit()


def read_sector_edits(sections: Sections) -> SectorEdits:
    """Return the sector edits of a level's TRXJ block, if it has one."""
    found: dict[int, dict[Cell, SectorEdit]] = defaultdict(dict)
    _, count, data = sections.trxj.part(PartKind.SECTOR_EDITS) if sections.trxj else (0, 0, b"")
    start = 0
    for number in range(count):
        try:
            room, x, z, commands = _HEADER.unpack_from(data, start)
            edit, end = found[room].get((x, z), NO_EDIT), start + _HEADER.size
            for _ in range(commands):
                edit, end = _read_command(edit, data, end)
        except (struct.error, ValueError):
            return SectorEdits(found, count - number, data[start:])
        found[room][x, z], start = edit, end
    return SectorEdits(found)


def _read_command(edit: SectorEdit, data: bytes, at: int) -> tuple[SectorEdit, int]:
    """Return the edit with one more command applied, and the offset after that command."""
    (command,), at = _NUMBER.unpack_from(data, at), at + _NUMBER.size
    if command == _OVERWRITE:
        _, _, below, _, above, _ = _SECTOR.unpack_from(data, at)
        return edit._replace(neighbours=(below, above)), at + _SECTOR.size
    (bits,), at = _NUMBER.unpack_from(data, at), at + _NUMBER.size
    if command == _CLIMB:
        monkey = flag_if(Flag.MONKEY.value, bool(bits & _MONKEY))
        return edit._replace(climbing=ladder_flags(bits) | monkey), at
    if command != _FOLD:
        raise ValueError(f"command {command} is not known")
    folds = [edit.floor, edit.ceiling]
    for bit, side in enumerate(SIDES):
        if bits >> bit & 1:
            folds[bit], at = _FOLD_WORDS.unpack_from(data, at), at + _FOLD_WORDS.size
            if not is_fold(folds[bit], side):
                raise ValueError(f"{folds[bit]} is not a fold")
    return edit._replace(floor=folds[0], ceiling=folds[1]), at


def write_sector_edits(
    sections: Sections, before: Level, after: Level, numbers: SavedNumbers
) -> None:
    """Put the rooms' folds and ladders in the level's block. All else must be written first."""
    if sections.trxj is None:
        return
    as_read, records = read_sector_edits(sections), []
    has_changed = len(before.rooms) != len(after.rooms)
    for number, (raw, room) in enumerate(zip(sections.rooms, after.rooms.by_id(), strict=True)):
        old, old_number = before.rooms.get(room.id), number_of("room", room.id)
        stored = as_read.by_room[old_number] if old and old_number is not None else {}
        edits = _edits_of(room, old, stored, sections.game, numbers)
        has_changed |= edits != as_read.by_room[number]
        has_changed |= any(it.neighbours for it in edits.values())
        for cell, edit in sorted(edits.items()):
            commands = _commands(edit, raw.sectors.reshape(room.size)[cell].tolist())
            records += [_HEADER.pack(number, *cell, 1) + it for it in commands]
    if has_changed:
        count, data = len(records) + as_read.unread_count, b"".join(records) + as_read.unread
        sections.trxj = sections.trxj.with_part(PartKind.SECTOR_EDITS, count, data)


def _edits_of(
    room: Room, old: Room | None, stored: dict[Cell, SectorEdit], game: Game, numbers: SavedNumbers
) -> dict[Cell, SectorEdit]:
    """Return a room's edits. What has not changed since `old` keeps its `stored` words."""
    shaped, is_unchanged = surfaces_of(room).shaped, unchanged_surfaces(old, room)
    climbing = room.flags & CLIMBING
    was_climbing = old.flags & CLIMBING if old and old.size == room.size else None
    beyond = [room.portal_rooms[side] for side in SIDES]
    cells = {*shaped, *filter(room.has_cell, stored), *beyond[0], *beyond[1]}
    cells.update((x, z) for x, z in np.argwhere(climbing).tolist())

    def edit(cell: Cell) -> SectorEdit:
        was = stored.get(cell, NO_EDIT)
        folds = [it.fold for it in shaped[cell]] if cell in shaped else [(), ()]
        floor = was.floor if is_unchanged[Side.FLOOR][cell] else folds[0]
        ceiling = was.ceiling if is_unchanged[Side.CEILING][cell] else folds[1]
        flags: int | None = climbing.item(cell)
        if was_climbing is not None and was_climbing[cell] == flags:
            flags = was.climbing
        # The second game has ladders of its own.
        elif not climbing[cell] & (Flag.MONKEY if game.original is Game.TR2 else CLIMBING):
            flags = None
        below, above = (numbers.rooms[it[cell]] if cell in it else -1 for it in beyond)
        neighbours = (below, above) if max(below, above) >= NO_ROOM else None
        return SectorEdit(floor, ceiling, flags, neighbours)

    return {cell: found for cell in cells if (found := edit(cell)) != NO_EDIT}


def _commands(edit: SectorEdit, sector: tuple[int, ...]) -> list[bytes]:
    """Return an edit's commands. `sector` is the record that it applies to."""
    commands = []
    if edit.neighbours:
        (floor_data, box, _, floor, _, ceiling), (below, above) = sector, edit.neighbours
        fields = floor_data, box, below, floor * CLICK, above, ceiling * CLICK
        commands.append(_NUMBER.pack(_OVERWRITE) + _SECTOR.pack(*fields))
    if edit.climbing is not None:
        bits = ladder_bits(edit.climbing) | flag_if(_MONKEY, bool(edit.climbing & Flag.MONKEY))
        commands.append(_NUMBER.pack(_CLIMB) + _NUMBER.pack(bits))
    if sides := bool(edit.floor) | bool(edit.ceiling) << 1:
        folds = (_FOLD_WORDS.pack(*it) for it in (edit.floor, edit.ceiling) if it)
        commands.append(b"".join((_NUMBER.pack(_FOLD), _NUMBER.pack(sides), *folds)))
    return commands
