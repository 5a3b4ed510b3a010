"""Reading and writing a level's items."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from engine.model.angles import wrap
from engine.model.base import WHITE, Colour, Table
from engine.model.level import Item
from engine.model.trigger import ALL_BITS
from formats.errors import Unstorable
from formats.tr.catalogue import entry_for
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.ids import SavedNumbers, id_of, number_of
from formats.tr.layout import Records, flag_if
from formats.tr.space import flip_point, light_of, shades_of

_HIDDEN = 0x100
_BITS_SHIFT = 9
_LIT_BY_ROOM = -1


def read_items(sections: Sections) -> Iterator[Item]:
    seen, game = Counter[int](), sections.game
    for number, (kind, room, position, yaw, shade, *_, flags) in enumerate(
        sections.items_.tolist()
    ):
        seen[kind] += 1
        light, colour = _own_light(shade, game)
        name = entry_for(kind, game).name
        yield Item(
            id_of("item", number),
            f"{name} {seen[kind]}" if kind else name,
            id_of("object", kind),
            id_of("room", room),
            flip_point(position),
            yaw,
            bits=flags >> _BITS_SHIFT & ALL_BITS,
            hidden=bool(flags & _HIDDEN),
            light=light,
            colour=colour,
        )


def write_items(sections: Sections, items: Table[Item], numbers: SavedNumbers) -> Records:
    """Return the item table, keeping the flags and the second shade that the model lacks."""
    as_read, game = sections.items_, sections.game
    rows = np.zeros(len(items), as_read.dtype)
    for row, item in zip(rows, items.by_id(), strict=True):
        if (kind := number_of("object", item.object)) is None:
            raise Unstorable(f"{item.name} needs an object that the level does not have")
        old = number_of("item", item.id)
        was = as_read[old] if old is not None and 0 <= old < len(as_read) else None
        flags = 0 if was is None else int(was["flags"]) & ~(_HIDDEN | ALL_BITS << _BITS_SHIFT)
        row["flags"] = flags | flag_if(_HIDDEN, item.hidden) | item.bits << _BITS_SHIFT
        row["object"], row["room"] = kind, numbers.rooms[item.room]
        row["position"], row["yaw"] = flip_point(item.position), wrap(item.yaw)
        if was is not None and _own_light(int(was["shade"]), game) != (item.light, item.colour):
            was = None
        for field in {"shade", "shade_2"}.intersection(as_read.dtype.names):
            row[field] = _shade(item, game) if was is None else was[field]
    return rows


def _own_light(shade: int, game: Game) -> tuple[int | None, Colour]:
    """Return an item's light level, which is None if its room lights it, and its colour."""
    if shade == _LIT_BY_ROOM:
        return None, WHITE
    light, colour = light_of(shade, game)
    blue, green, red = colour.tolist()  # Unlike a room's colours, an item's have blue first.
    return int(light), (red, green, blue)


def _shade(item: Item, game: Game) -> int:
    if item.light is None:
        return _LIT_BY_ROOM
    return int(shades_of(item.light, item.colour[::-1], game))
