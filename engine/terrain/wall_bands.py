"""Dividing a wall into faces, either every four clicks or along its sector's splits.

The second follows Tomb Editor, whose projects store textures for faces that they do not store.
"""

from typing import Final, TypeAlias, final

from engine.model.heights import SECTOR
from engine.terrain.columns import Edge

Band: TypeAlias = tuple[int, Edge, Edge]
"""A face of a wall: its `Paint.band`, its bottom and its top."""

NO_BAND: Final = 1 << 20
"""The band of a face that is known by its height."""


def even_bands(bottom: Edge, top: Edge) -> list[Band]:
    """Return a wall's faces, each at most one sector high so that its texture is not stretched."""
    bands: list[Band] = []
    if _is_at_or_below(top, bottom):
        return bands
    top = max(top[0], bottom[0]), max(top[1], bottom[1])
    first = (max(bottom[0], bottom[1]) // SECTOR + 1) * SECTOR
    for joint in range(first, min(top[0], top[1]), SECTOR):
        bands.append((NO_BAND, bottom, (joint, joint)))
        bottom = joint, joint
    bands.append((NO_BAND, bottom, top))
    return bands


@final
class SplitWall:
    """A wall between the floor and the ceiling of the sector from which it is seen."""

    def __init__(self, floor: Edge, ceiling: Edge, is_open: bool) -> None:
        """`is_open` says that the sector behind is open, so its step may pass through a floor."""
        self.bands: Final[list[Band]] = []
        self._floor: Final = floor
        self._ceiling: Final = ceiling
        self._is_open: Final = is_open
        self._bottom = floor
        self._top = ceiling

    def add_lower(self, lines: list[Edge], is_flat: bool) -> None:
        """Add the faces under the floor behind the wall. `lines` are that floor and its splits."""
        stack = _Stack(self._floor, self._ceiling, self._is_open, is_flat)
        lines = stack.fitted(lines)
        self._bottom = lines[0]
        for number, bottom, top in stack.bands(lines):
            self.bands.append((-number, bottom, top))

    def add_upper(self, lines: list[Edge], is_flat: bool) -> None:
        """Add the faces over the ceiling behind the wall, which are the lower ones upside down."""
        stack = _Stack(_negated(self._ceiling), _negated(self._floor), self._is_open, is_flat)
        lines = stack.fitted([_negated(line) for line in lines])
        self._top = _negated(lines[0])
        for number, bottom, top in stack.bands(lines):
            self.bands.append((number, _negated(top), _negated(bottom)))

    def add_middle(self) -> None:
        """Add the face between the lower and the upper ones, which must have been added."""
        bottom, top = self._bottom, self._top
        if not self._is_open:
            bottom = bottom if _is_at_or_below(self._floor, bottom) else self._floor
            top = top if _is_at_or_below(top, self._ceiling) else self._ceiling
        if bottom[0] != top[0] or bottom[1] != top[1]:
            self.bands.append((0, bottom, top))


@final
class _Stack:
    """The faces of a wall from a sector's floor down to `base`, in a space that ends at `limit`."""

    def __init__(self, base: Edge, limit: Edge, is_open: bool, is_flat: bool) -> None:
        self._base: Final = base
        self._limit: Final = limit
        self._is_open: Final = is_open
        self._is_flat: Final = is_flat
        """Whether the wall is under the flat half of a diagonal step."""

    def fitted(self, lines: list[Edge]) -> list[Edge]:
        """Return the lines moved into the space, up to the first that is buried in a wall."""
        base, limit, first = self._base, self._limit, lines[0]
        may_sink = self._is_open or self._is_flat
        may_rise = self._is_flat or (self._is_open and not _is_at_or_below(limit, first))
        fitted: list[Edge] = []
        for line in lines:
            if not may_sink and (_is_at_or_below(line, base) or not _is_at_or_below(base, line)):
                break
            if _is_at_or_below(limit, line) or not (may_rise or _is_at_or_below(line, limit)):
                fitted.append(limit)
            else:
                fitted.append(line if _is_at_or_below(line, first) else first)
        return fitted or [first]

    def bands(self, lines: list[Edge]) -> list[Band]:
        """Return the face under each fitted line, numbered from 1, where it has one."""
        base, first = self._base, lines[0]
        ends_at_first = self._is_flat or _is_at_or_below(self._limit, first)
        bands: list[Band] = []
        for number in range(1, len(lines) + 1):
            top, bottom = lines[number - 1], base
            if number < len(lines):
                if ends_at_first and not _is_at_or_below(lines[number], first):
                    continue
                if _is_at_or_below(base, lines[number]):
                    bottom = lines[number]
            if _is_at_or_below(top, bottom):
                continue
            if not _is_at_or_below(bottom, top):
                # The two cross. Only the floor's own edge has a face then, drawn from below both.
                if top != first or not (self._is_open or self._is_flat):
                    continue
                lowest = min(min(top[0], top[1]), min(bottom[0], bottom[1]))
                bottom = lowest, lowest
            bands.append((number, bottom, top))
        return bands


def _is_at_or_below(edge: Edge, other: Edge) -> bool:
    return edge[0] <= other[0] and edge[1] <= other[1]


def _negated(edge: Edge) -> Edge:
    return -edge[0], -edge[1]
