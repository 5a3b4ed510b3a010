"""Side-view outlines and drag handles of the bench's fixtures. Points are (forward, up)."""

from collections.abc import Iterator
from typing import TypeAlias

from editor.animate.bench.simulation import BenchSetup, Fixture
from engine.model.heights import CLICK

SidePoint: TypeAlias = tuple[float, float]

SLOPE = 0.75
"""Too steep to stand on."""
SURFACE = -CLICK
"""The height of a pool's water."""

_FAR = 100_000


def handle_positions(setup: BenchSetup) -> Iterator[tuple[str, SidePoint]]:
    """Yield each draggable field of the setup, with the position of its handle."""
    match setup.fixture:
        case Fixture.LEDGE | Fixture.CEILING:
            yield "edge", (setup.edge, setup.size)
        case Fixture.WATER:
            yield "edge", (setup.edge, SURFACE - setup.size)
        case Fixture.PIT | Fixture.SLOPE:
            yield "edge", (setup.edge, 0)
            yield (
                "size",
                (setup.edge + setup.size, -setup.size * SLOPE * (setup.fixture is Fixture.SLOPE)),
            )
    if setup.dummy is not None:
        yield "dummy", (setup.dummy, 0)


def fields_after_drag(setup: BenchSetup, field: str, to: SidePoint) -> dict[str, float]:
    """Return the setup fields that change when a handle is dragged to a point."""
    forward, up = to
    if field == "size":
        return {"size": forward - setup.edge}
    if field == "dummy" or setup.fixture in (Fixture.PIT, Fixture.SLOPE):
        return {field: forward}
    return {"edge": forward, "size": SURFACE - up if setup.fixture is Fixture.WATER else up}


def solid_polygons(setup: BenchSetup, pit_depth: float) -> Iterator[list[SidePoint]]:
    near, far, size = setup.edge, setup.edge + setup.size, setup.size
    profiles: dict[Fixture, list[SidePoint]] = {
        Fixture.LEDGE: [(near, size)],
        Fixture.PIT: [(near, -pit_depth), (far, -pit_depth), (far, 0)],
        Fixture.SLOPE: [(far, -size * SLOPE)],
        Fixture.WATER: [(near, SURFACE - size)],
    }
    top = [(-_FAR, 0), (near, 0), *profiles.get(setup.fixture, ())]
    yield [*top, (_FAR, top[-1][1]), (_FAR, -_FAR), (-_FAR, -_FAR)]
    if setup.fixture is Fixture.CEILING:
        yield _box_from_edge(near, size, _FAR)


def water_polygon(setup: BenchSetup) -> list[SidePoint]:
    return (
        _box_from_edge(setup.edge, SURFACE - setup.size, SURFACE)
        if setup.fixture is Fixture.WATER
        else []
    )


def _box_from_edge(edge: float, bottom: float, top: float) -> list[SidePoint]:
    return [(edge, bottom), (_FAR, bottom), (_FAR, top), (edge, top)]
