"""Reading and writing a level's items."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from engine.model.angles import wrap
from engine.model.base import Table
from engine.model.level import Item
from engine.model.trigger import ALL_BITS
from formats.errors import Unstorable
from formats.tr.catalogue import entry_for
from formats.tr.ids import SavedNumbers, id_of, number_of
from formats.tr.layout import ITEM, Records, flag_if
from formats.tr.space import DARKEST_SHADE, flip_point

_HIDDEN = 0x100
_BITS_SHIFT = 9
_LIT_BY_ROOM = -1


def read_items(rows: Records) -> Iterator[Item]:
    seen = Counter[int]()
    for number, (kind, room, position, yaw, shade, flags) in enumerate(rows.tolist()):
        seen[kind] += 1
        yield Item(
            id_of("item", number),
            f"{entry_for(kind).name} {seen[kind]}" if kind else entry_for(kind).name,
            id_of("object", kind),
            id_of("room", room),
            flip_point(position),
            yaw,
            bits=flags >> _BITS_SHIFT & ALL_BITS,
            hidden=bool(flags & _HIDDEN),
            light=None if shade == _LIT_BY_ROOM else DARKEST_SHADE - shade,
        )


def write_items(items: Table[Item], as_read: Records, numbers: SavedNumbers) -> Records:
    """Return the item table, keeping the flags that the model does not hold."""
    rows = []
    for item in items.by_id():
        if (kind := number_of("object", item.object)) is None:
            raise Unstorable(f"{item.name} needs an object that the level does not have")
        old = number_of("item", item.id)
        flags = int(as_read[old]["flags"]) if old is not None and 0 <= old < len(as_read) else 0
        flags &= ~(_HIDDEN | ALL_BITS << _BITS_SHIFT)
        flags |= flag_if(_HIDDEN, item.hidden) | item.bits << _BITS_SHIFT
        shade = _LIT_BY_ROOM if item.light is None else DARKEST_SHADE - item.light
        room = numbers.rooms[item.room]
        rows.append((kind, room, flip_point(item.position), wrap(item.yaw), shade, flags))
    return np.array(rows, ITEM)
