"""The keys in `Level.meant_soft_locks`: an item's id, or a room's id and a cell as `ROOM X,Z`."""

import re
from collections.abc import Callable, Iterable, Mapping

from engine.model.base import Id
from engine.model.room import Cell

_PLACE = re.compile(r"(.*) (-?[0-9]{1,9}),(-?[0-9]{1,9})")


def place_key(room: Id, cell: Cell) -> str:
    return f"{room} {cell[0]},{cell[1]}"


def split_key(key: str) -> tuple[Id, Cell | None]:
    """Return a key's item or room, and its cell if it is a room's."""
    found = _PLACE.fullmatch(key)
    return (found[1], (int(found[2]), int(found[3]))) if found else (key, None)


def renumbered_keys(keys: Iterable[str], ids: Mapping[Id, Id]) -> tuple[str, ...]:
    """Return the keys with new ids. Those whose item or room is not in `ids` are dropped."""
    kept = [(ids[name], cell) for name, cell in map(split_key, keys) if name in ids]
    return tuple(sorted(place_key(name, cell) if cell else name for name, cell in kept))


def moved_keys(
    keys: Iterable[str], room: Id, move: Callable[[Cell], tuple[Id, Cell | None]]
) -> tuple[str, ...]:
    """Return the keys with those of one room at new places. Those that get no cell are dropped."""
    moved = []
    for key in keys:
        name, cell = split_key(key)
        if name != room or cell is None:
            moved.append(key)
            continue
        name, cell = move(cell)
        moved += [place_key(name, cell)] if cell else []
    return tuple(sorted(moved))
