"""Assigns colours to pathfinding zones, and keeps them stable when an edit renumbers the zones."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from editor.render import legend
from engine.model.base import Ints
from engine.model.navigation import NO_ZONE, Navigation, ZoneKind

_CHOICES = range(len(legend.ZONES))


class ZoneColours:
    """Zone colours: neighbours differ, and each keeps the colour that its sectors had `before`."""

    def __init__(
        self,
        navigation: Navigation,
        kind: ZoneKind,
        flipped: bool,
        before: "ZoneColours | None" = None,
    ) -> None:
        self.navigation = navigation
        self.zone_of_box: Ints = np.array([*navigation.zones_of(kind, flipped), NO_ZONE], np.int32)
        """Each box's zone. Like `of_box`, it has a last row for NO_BOX."""
        self._grids = {room.id: self.zone_of_box[room.of_sector] for room in navigation.rooms}
        self._chosen: dict[int, int] = {}
        self._choose(self._inherited(before) if before else iter(()))
        rows = [self._chosen.get(zone, -1) for zone in self.zone_of_box.tolist()]
        self.of_box = np.array([*legend.ZONES, legend.NO_ZONE], float)[rows]

    def _choose(self, inherited: Iterator[tuple[int, int]]) -> None:
        chosen, neighbours = self._chosen, self._neighbours()
        for zone, colour in inherited:
            if all(chosen.get(other) != colour for other in neighbours[zone]):
                chosen[zone] = colour
        uses = Counter(chosen.values())
        every = [(grid.ravel(), grid.ravel()) for grid in self._grids.values()]
        from_largest = [zone for zone, _ in _commonest_pairs(every)]
        for zone in (*from_largest, *np.unique(self.zone_of_box).tolist()):
            if zone != NO_ZONE and zone not in chosen:
                beside = Counter(map(chosen.get, neighbours[zone]))
                chosen[zone] = min((beside[it], uses[it], it) for it in _CHOICES)[-1]
                uses[chosen[zone]] += 1

    def _inherited(self, before: "ZoneColours") -> Iterator[tuple[int, int]]:
        """Yield (zone, previous colour). Only the largest part of a split zone keeps the colour."""
        both = [
            (grid.ravel(), old.ravel())
            for name, grid in self._grids.items()
            if (old := before._grids.get(name)) is not None and old.shape == grid.shape
        ]
        matched, matched_before = set(), set()
        for zone, old_zone in _commonest_pairs(both):
            if zone not in matched and old_zone not in matched_before:
                matched.add(zone)
                matched_before.add(old_zone)
                yield zone, before._chosen[old_zone]

    def _neighbours(self) -> dict[int, set[int]]:
        """Return the zones that touch each zone. A room's border holds those beyond its portals."""
        sides = [
            (grid[:-1].ravel(), grid[1:].ravel())
            for room in self._grids.values()
            for grid in (room, room.T)
        ]
        neighbours = defaultdict[int, set[int]](set)
        for a, b in _commonest_pairs(sides):
            neighbours[a].add(b)
            neighbours[b].add(a)
        return neighbours


def _commonest_pairs(columns: list[tuple[Ints, Ints]]) -> list[tuple[int, int]]:
    """Return the distinct pairs of zones in pairs of arrays, most frequent first."""
    if not columns:
        return []
    left, right = (np.concatenate(side).astype(np.int64) for side in zip(*columns, strict=True))
    codes = (left << 32 | right & 0xFFFFFFFF)[(left != NO_ZONE) & (right != NO_ZONE)]
    codes, counts = np.unique(codes, return_counts=True)
    codes = codes[np.argsort(-counts, kind="stable")]
    return list(zip((codes >> 32).tolist(), codes.astype(np.int32).tolist(), strict=True))
