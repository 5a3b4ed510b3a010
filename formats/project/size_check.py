"""Counting what a project holds without decoding it, so that too much is refused at once."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from os.path import getsize
from pathlib import Path

from engine.model.level import Item
from engine.model.room import Room
from formats import limits
from formats.errors import FormatError
from formats.io.files import read_inside
from formats.io.text import decode_text
from formats.project.parts import ObjectFile

_IN_A_LEVEL: dict[type, limits.Limit] = {Room: limits.ROOMS, Item: limits.ITEMS}
_FRAME_MARK = '"picture"'
_LISTS_TO_A_SECTOR = 2
"""The JSON lists in a sector, which are its floor's and its ceiling's corners."""


def require_within_limits(folder: Path, kinds: Mapping[str, type]) -> None:
    """Raise `FormatError` if a project is too large. `kinds` gives each file's type."""
    limits.PROJECT_FILES.require(len(kinds), folder)
    in_levels = Counter((kind, name.split("/")[1]) for name, kind in kinds.items() if "/" in name)
    for (kind, _), count in in_levels.items():
        if kind in _IN_A_LEVEL:
            _IN_A_LEVEL[kind].require(count, folder)
    limits.OBJECTS.require(sum(kind is ObjectFile for kind in kinds.values()), folder)
    sizes = Counter[type]()
    for name, kind in kinds.items():
        with suppress(OSError):
            sizes[kind] += getsize(f"{folder}/{name}")  # noqa: PTH202 - a Path costs more
    limits.PROJECT_TEXT.require(sizes.total() // limits.MEGABYTE, folder)

    # Files are read for counting only if they are long enough to pass the limit.
    counts_frames = sizes[ObjectFile] > limits.FRAMES.most * len(_FRAME_MARK)
    counts_sectors = sizes[Room] > limits.SECTORS.most * _LISTS_TO_A_SECTOR * 2
    frames, sectors = 0, Counter[str]()
    for name, kind in kinds.items():
        if kind is ObjectFile and counts_frames:
            frames += _count(folder, name, _FRAME_MARK)
        elif kind is Room and counts_sectors:
            sectors[name.split("/")[1]] += _count(folder, name, "[") // _LISTS_TO_A_SECTOR
    limits.FRAMES.require(frames, folder)
    # Rows, portals and paints are lists too, so this is generous.
    limits.SECTORS.require(max(sectors.values(), default=0) // 2, folder)


def _count(folder: Path, name: str, mark: str) -> int:
    with suppress(FormatError):  # Reading it for real will say what is wrong.
        return decode_text(read_inside(folder, name, limits.LARGEST_TEXT), name).count(mark)
    return 0
