"""Zones: the sets of boxes between which one kind of creature can travel."""

from collections.abc import Container, Sequence

from engine.model.navigation import NO_ZONE, NavBox, ZoneKind
from engine.model.room import CLICK
from engine.model.species import Species

ZONE_STEPS = {ZoneKind.GROUND_1: CLICK, ZoneKind.GROUND_2: 2 * CLICK, ZoneKind.FLY: 80 * CLICK}
"""The most that the floors of two neighbours in one zone differ by."""


def zone_kind_of(species: Species) -> ZoneKind:
    """Return the kind of zone that a species moves in."""
    if species.fly:
        return ZoneKind.FLY
    return ZoneKind.GROUND_1 if species.step == CLICK else ZoneKind.GROUND_2


def flood_zones(
    boxes: Sequence[NavBox],
    is_wet: Sequence[bool | None],
    step: int,
    forced: Container[tuple[int, int]] = (),
) -> tuple[int, ...]:
    """Return each box's zone, numbered from 1.

    `is_wet` is None for a box of the other flip state.
    """
    zones = [NO_ZONE] * len(boxes)
    count = 0
    for first in range(len(boxes)):
        if is_wet[first] is None or zones[first] != NO_ZONE:
            continue
        count += 1
        zones[first] = count
        reached = [first]
        for here in reached:
            for other in boxes[here].overlaps:
                if zones[other] != NO_ZONE or is_wet[other] is None:
                    continue
                is_near = abs(boxes[other].height - boxes[here].height) <= step
                if (is_near and is_wet[other] == is_wet[here]) or (here, other) in forced:
                    zones[other] = count
                    reached.append(other)
    return tuple(zones)
