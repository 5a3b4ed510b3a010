"""Helpers that build mechanism objects."""

from collections.abc import Iterable

from engine.model.animation import Animation
from engine.model.base import Point, Table
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.figures.puppets import Rig, bone, held, id_of
from samples.workshop.figures.shapes import Solid, loft, merged


def one_piece(*solids: Solid, pivot: Point = (0, 0, 0)) -> Rig:
    return Rig((bone("body", -1, pivot, *solids),))


def mechanism(
    name: str,
    behaviour: str,
    rig: Rig,
    animations: Iterable[Animation] = (),
    row: Mechanism | None = None,
) -> Object:
    """Return a mechanism (still by default), naming each state after its first animation."""
    moves = list(animations) or [rig.animate("still", 0, held({}))]
    return Object(
        id_of(name),
        name,
        behaviour,
        mechanism=row,
        states=dict(sorted({each.state: each.name for each in reversed(moves)}.items())),
        bones=rig.bones,
        animations=Table(moves),
    )


def sun(width: float) -> Solid:
    """Return the sun emblem that marks movable objects. It lies flat, and is 16 units thick."""
    disc = loft(8, gold=[(0, 56), (10, 50), (10, 40)], turquoise=[(16, 20)])
    ray = loft(3, gold=[(31, 17, 22), (50, 0, 0, 4)])
    return merged(disc, ray.lying().radial(8)).scaled(width / 100, 1, width / 100)
