"""The box of every sector of a level in one array, for work on the whole map at once."""

from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from engine.model.base import Id, Ints
from engine.model.cache import identity_cache
from engine.model.navigation import NO_BOX, Navigation
from engine.nav.zones import Numbers


class GridLayout:
    """Where each room's grid is, when they are flattened and put end to end."""

    def __init__(self, sizes: tuple[tuple[Id, tuple[int, ...]], ...]) -> None:
        self.sizes = dict(sizes)
        ends = [0, *accumulate(width * depth for width, depth in self.sizes.values())]
        self.slices = dict(zip(self.sizes, map(slice, ends, ends[1:]), strict=True))
        self._count = ends[-1]

    @cached_property
    def next_sectors(self) -> tuple[Numbers, Numbers]:
        """Return the indexes of the sectors east and north of each, or its own at an edge."""
        widths, depths = np.array([*self.sizes.values()], np.intp).reshape(-1, 2).T
        areas, own = widths * depths, np.arange(self._count)
        width, depth = widths.repeat(areas), depths.repeat(areas)
        x, z = np.divmod(own - (areas.cumsum() - areas).repeat(areas), depth)
        return own + depth * (x + 1 < width), own + (z + 1 < depth)


class SectorBoxes(NamedTuple):
    """All the rooms' box numbers."""

    layout: GridLayout
    """It is the same object for navigations whose rooms have the same sizes."""
    numbers: Ints
    """It ends with an extra NO_BOX, for the index -1."""


_layout = lru_cache(maxsize=2)(GridLayout)


@identity_cache(keep=2)
def sector_boxes(navigation: Navigation) -> SectorBoxes:
    grids = [room.of_sector for room in navigation.rooms]
    sizes = tuple(zip(navigation.rooms.mapping, [grid.shape for grid in grids], strict=True))
    flat = [grid.ravel() for grid in grids]
    return SectorBoxes(_layout(sizes), np.concatenate([*flat, np.array([NO_BOX], np.int32)]))
