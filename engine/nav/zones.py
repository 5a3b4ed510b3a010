"""Zones: the sets of boxes between which one kind of creature can travel."""

from collections.abc import Sequence

from engine.model.navigation import NO_ZONE, NavBox, ZoneKind
from engine.model.room import CLICK
from engine.model.species import Species

STEP_LIMITS = {ZoneKind.GROUND_1: CLICK, ZoneKind.GROUND_2: 2 * CLICK, ZoneKind.FLY: 80 * CLICK}


def zone_kind_of(species: Species) -> ZoneKind:
    if species.fly:
        return ZoneKind.FLY
    return ZoneKind.GROUND_1 if species.step == CLICK else ZoneKind.GROUND_2


def flood_zones(boxes: Sequence[NavBox], wet: Sequence[bool | None], limit: int) -> tuple[int, ...]:
    """Number the zones from 1, in box order. `wet` is None for a box that does not exist."""
    zones = [NO_ZONE] * len(boxes)
    count = 0
    for first in range(len(boxes)):
        if wet[first] is None or zones[first] != NO_ZONE:
            continue
        count += 1
        zones[first] = count
        open_boxes = [first]
        while open_boxes:
            box = boxes[open_boxes.pop()]
            for other in box.overlaps:
                if (
                    zones[other] == NO_ZONE
                    and wet[other] == wet[first]
                    and abs(boxes[other].height - box.height) <= limit
                ):
                    zones[other] = count
                    open_boxes.append(other)
    return tuple(zones)
