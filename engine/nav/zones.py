"""Zones: the sets of boxes between which one kind of creature can travel."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from engine.model.navigation import NO_ZONE, NavBox, ZoneKind
from engine.model.room import CLICK
from engine.model.species import Species


class Ground(NamedTuple):
    """What a box lies on, in one flip state."""

    is_wet: bool
    is_steep: bool = False


class ZoneRule(NamedTuple):
    step: float
    """The most that two neighbours' floors may differ by."""
    parts_water_from_land: bool = True
    enters_steep: bool = True


RETAIL = {
    ZoneKind.GROUND_1: ZoneRule(CLICK),
    ZoneKind.GROUND_2: ZoneRule(2 * CLICK),
    ZoneKind.FLY: ZoneRule(80 * CLICK),
}
TOMB_EDITOR: Mapping[ZoneKind, ZoneRule] = {
    ZoneKind.GROUND_1: ZoneRule(CLICK, enters_steep=False),
    ZoneKind.GROUND_2: ZoneRule(CLICK, enters_steep=False),
    ZoneKind.FLY: ZoneRule(float("inf"), parts_water_from_land=False),
}


def zone_kind_of(species: Species) -> ZoneKind:
    if species.fly:
        return ZoneKind.FLY
    return ZoneKind.GROUND_1 if species.step == CLICK else ZoneKind.GROUND_2


def flood_zones(
    boxes: Sequence[NavBox],
    grounds: Sequence[Ground | None],
    rule: ZoneRule,
    forced: Container[tuple[int, int]] = (),
) -> tuple[int, ...]:
    """Number the zones from 1, in box order. A box with no ground is not in this flip state."""
    step, parts_water, enters_steep = rule
    zones = [NO_ZONE] * len(boxes)
    count = 0
    for first in range(len(boxes)):
        if grounds[first] is None or zones[first] != NO_ZONE:
            continue
        count += 1
        zones[first] = count
        reached = [first]
        for here in reached:
            box, ground = boxes[here], grounds[here]
            for other in box.overlaps:
                if zones[other] != NO_ZONE or not ground or not (beyond := grounds[other]):
                    continue
                if (
                    abs(boxes[other].height - box.height) <= step
                    and (beyond.is_wet == ground.is_wet or not parts_water)
                    and (enters_steep or not beyond.is_steep)
                ) or (here, other) in forced:
                    zones[other] = count
                    reached.append(other)
    return tuple(zones)
