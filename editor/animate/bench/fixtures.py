"""The shapes of the bench's fixtures, from the side. Points are (forward, up)."""

from collections.abc import Iterator
from typing import TypeAlias

from editor.animate.bench.trial import Fixture, Rig
from engine.model.room import CLICK

Spot: TypeAlias = tuple[float, float]

SLOPE = 0.75
"""Too steep to stand on."""
SURFACE = -CLICK
"""The height of a pool's water."""

_FAR = 100_000


def grips_of(rig: Rig) -> Iterator[tuple[str, Spot]]:
    """Where each of the rig's fields can be dragged."""
    match rig.fixture:
        case Fixture.LEDGE | Fixture.CEILING:
            yield "edge", (rig.edge, rig.size)
        case Fixture.WATER:
            yield "edge", (rig.edge, SURFACE - rig.size)
        case Fixture.PIT | Fixture.SLOPE:
            yield "edge", (rig.edge, 0)
            yield "size", (rig.edge + rig.size, -rig.size * SLOPE * (rig.fixture is Fixture.SLOPE))
    if rig.dummy is not None:
        yield "dummy", (rig.dummy, 0)


def dragged(rig: Rig, field: str, to: Spot) -> dict[str, float]:
    """The fields that change when one's grip is taken there."""
    forward, up = to
    if field == "size":
        return {"size": forward - rig.edge}
    if field == "dummy" or rig.fixture in (Fixture.PIT, Fixture.SLOPE):
        return {field: forward}
    return {"edge": forward, "size": SURFACE - up if rig.fixture is Fixture.WATER else up}


def solids_of(rig: Rig, pit_depth: float) -> Iterator[list[Spot]]:
    near, far, size = rig.edge, rig.edge + rig.size, rig.size
    profiles: dict[Fixture, list[Spot]] = {
        Fixture.LEDGE: [(near, size)],
        Fixture.PIT: [(near, -pit_depth), (far, -pit_depth), (far, 0)],
        Fixture.SLOPE: [(far, -size * SLOPE)],
        Fixture.WATER: [(near, SURFACE - size)],
    }
    top = [(-_FAR, 0), (near, 0), *profiles.get(rig.fixture, ())]
    yield [*top, (_FAR, top[-1][1]), (_FAR, -_FAR), (-_FAR, -_FAR)]
    if rig.fixture is Fixture.CEILING:
        yield _beyond(near, size, _FAR)


def water_of(rig: Rig) -> list[Spot]:
    return _beyond(rig.edge, SURFACE - rig.size, SURFACE) if rig.fixture is Fixture.WATER else []


def _beyond(edge: float, bottom: float, top: float) -> list[Spot]:
    return [(edge, bottom), (_FAR, bottom), (_FAR, top), (edge, top)]
