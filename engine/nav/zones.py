"""Zones: the sets of boxes between which one kind of creature can travel."""

from typing import TypeAlias

import numpy as np
import numpy.typing as npt

from engine.model.heights import CLICK
from engine.model.navigation import NO_ZONE, TR1_ZONE_KINDS, ZoneKind
from engine.model.species import Species

Numbers: TypeAlias = npt.NDArray[np.intp]

ZONE_STEPS = dict(zip(ZoneKind, (CLICK, 2 * CLICK, 3 * CLICK, 4 * CLICK, 80 * CLICK), strict=True))
"""The most that the floors of two neighbours in one zone differ by."""


def zone_kind_of(species: Species) -> ZoneKind:
    """Return the kind of zone that a species moves in."""
    if species.fly:
        return ZoneKind.FLY
    return species.zone or (ZoneKind.GROUND_1 if species.step == CLICK else ZoneKind.GROUND_2)


def zone_kinds_under(rules: str) -> tuple[ZoneKind, ...]:
    """Return the kinds of zone that a rule set's game has."""
    return TR1_ZONE_KINDS if rules == "tr1" else tuple(ZoneKind)


def join_groups(leaders: Numbers, a: Numbers, b: Numbers) -> Numbers:
    """Return each box's leader, the lowest number in its group, once each `a` is linked to its `b`.

    `leaders` are those before the links. This is union-find, done for all the links at once.
    """
    leaders = leaders.copy()
    while True:
        a, b = leaders[a], leaders[b]
        if not (apart := np.flatnonzero(a != b)).size:
            return leaders
        a, b = a[apart], b[apart]
        np.minimum.at(leaders, np.maximum(a, b), np.minimum(a, b))
        while ((higher := leaders[leaders]) != leaders).any():
            leaders = higher


def zone_numbers(leaders: Numbers, exists: npt.NDArray[np.bool_]) -> tuple[int, ...]:
    """Return each box's zone, numbered from 1 in the order of their lowest boxes."""
    counts = np.cumsum(exists & (leaders == np.arange(len(leaders))))
    return tuple(np.where(exists, counts[leaders], NO_ZONE).tolist())
