"""Assigns colours to pathfinding zones, and keeps them stable when an edit renumbers the zones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np

from editor.render import legend
from editor.render.sector_boxes import sector_boxes
from engine.model.base import Ints
from engine.model.navigation import NO_ZONE, Navigation, ZoneKind

PALETTE = np.array([*legend.ZONES, legend.NO_ZONE], np.uint8)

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
        self.navigation, zones = navigation, navigation.zones_of(kind, flipped)
        self.zone_of_box: Ints = np.fromiter(chain(zones, [NO_ZONE]), np.int32, len(zones) + 1)
        """Each box's zone. Like `colour_of_box`, it has a last entry for NO_BOX."""
        self._layout, boxes = sector_boxes(navigation)
        self._of_sector: Ints = self.zone_of_box.take(boxes[:-1])
        self._chosen: dict[int, int] = {}
        if before and self._has_the_sectors_of(before):
            self._chosen = before._chosen
        else:
            self._choose(self._inherited(before) if before else iter(()))
        self.colour_of_box = self._colours()
        """Each box's index into `PALETTE`."""

    def _has_the_sectors_of(self, other: "ZoneColours") -> bool:
        return self._layout is other._layout and np.array_equal(self._of_sector, other._of_sector)

    def _colours(self) -> Ints:
        """Return each box's colour. One whose zone is on no sector has that of NO_ZONE."""
        zones, colours = np.array(sorted([(NO_ZONE, len(legend.ZONES)), *self._chosen.items()])).T
        places = np.searchsorted(zones, self.zone_of_box).clip(max=len(zones) - 1)
        is_known = zones[places] == self.zone_of_box
        return np.where(is_known, colours[places], len(legend.ZONES)).astype(np.int32)

    def _choose(self, inherited: Iterator[tuple[int, int]]) -> None:
        chosen, neighbours = self._chosen, self._neighbours()
        for zone, colour in inherited:
            if colour not in map(chosen.get, neighbours[zone]):
                chosen[zone] = colour
        uses = Counter(chosen.values())
        for zone, _ in _commonest_pairs(self._of_sector, self._of_sector):
            if zone not in chosen:
                beside = Counter(map(chosen.get, neighbours[zone]))
                chosen[zone] = min([(beside[it], uses[it], it) for it in _CHOICES])[-1]
                uses[chosen[zone]] += 1

    def _inherited(self, before: "ZoneColours") -> Iterator[tuple[int, int]]:
        """Yield (zone, previous colour). Only the largest part of a split zone keeps the colour."""
        old, new, old_zones = before._layout, self._layout, before._of_sector
        if old is not new:
            old_zones = np.full_like(self._of_sector, NO_ZONE)
            for name, size in new.sizes.items():
                if old.sizes.get(name) == size:
                    old_zones[new.slices[name]] = before._of_sector[old.slices[name]]
        matched, matched_before = set(), set()
        for zone, old_zone in _commonest_pairs(self._of_sector, old_zones):
            if zone not in matched and old_zone not in matched_before:
                matched.add(zone)
                matched_before.add(old_zone)
                yield zone, before._chosen[old_zone]

    def _neighbours(self) -> dict[int, set[int]]:
        """Return the zones that touch each zone. A room's border holds those beyond its portals."""
        neighbours, here = defaultdict[int, set[int]](set), self._of_sector
        for there in map(here.take, self._layout.next_sectors):
            edges = np.flatnonzero((here != there) & (here != NO_ZONE) & (there != NO_ZONE))
            for a, b in zip(here[edges].tolist(), there[edges].tolist(), strict=True):
                neighbours[a].add(b)
                neighbours[b].add(a)
        return neighbours


def _commonest_pairs(left: Ints, right: Ints) -> list[tuple[int, int]]:
    """Return the distinct pairs of zones in two arrays, most frequent first."""
    codes = (left.astype(np.int64) << 32 | right.view(np.uint32))[
        (left != NO_ZONE) & (right != NO_ZONE)
    ]
    codes, counts = np.unique(codes, return_counts=True)
    codes = codes[np.argsort(-counts, kind="stable")]
    return list(zip((codes >> 32).tolist(), codes.astype(np.int32).tolist(), strict=True))
