"""Counting what a project holds without decoding it, so that too much is refused at once."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from engine.model.level import Item
from engine.model.objects import Object
from engine.model.room import Room
from formats import limits
from formats.errors import FormatError
from formats.io.file_tracker import stamp_of
from formats.io.files import path_inside, read_file
from formats.io.text import decode_text

_IN_A_LEVEL: dict[type, limits.Limit] = {Room: limits.ROOMS, Item: limits.ITEMS}
_LISTS_TO_A_SECTOR = 2
"""The JSON lists in a sector, which are its two slopes."""


def require_within_limits(folder: Path, kinds: Mapping[str, type]) -> None:
    """Raise `FormatError` if a project is too large. `kinds` gives each file's type."""
    limits.PROJECT_FILES.require(len(kinds), folder)
    in_levels = Counter((kind, name.split("/")[1]) for name, kind in kinds.items() if "/" in name)
    for (kind, _), count in in_levels.items():
        if kind in _IN_A_LEVEL:
            _IN_A_LEVEL[kind].require(count, folder)
    limits.OBJECTS.require(sum(kind is Object for kind in kinds.values()), folder)
    size = sum(stamp.size for name in kinds if (stamp := stamp_of(folder / name)))
    limits.PROJECT_TEXT.require(size // limits.MEGABYTE, folder)

    frames, sectors = 0, Counter[str]()
    for name, kind in kinds.items():
        if kind is Object:
            frames += _count(folder, name, '"picture"')
        elif kind is Room:
            sectors[name.split("/")[1]] += _count(folder, name, "[") // _LISTS_TO_A_SECTOR
    limits.FRAMES.require(frames, folder)
    # Rows, portals and paints are lists too, so this is generous.
    limits.SECTORS.require(max(sectors.values(), default=0) // 2, folder)


def _count(folder: Path, name: str, mark: str) -> int:
    with suppress(FormatError):  # Reading it for real will say what is wrong.
        return decode_text(read_file(path_inside(folder, name), limits.LARGEST_TEXT), name).count(
            mark
        )
    return 0
