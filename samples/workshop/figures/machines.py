"""What the tomb's moving parts have in common."""

from collections.abc import Iterable

from engine.model.animation import Animation
from engine.model.base import Point, Table
from engine.model.mechanism import Mechanism
from engine.model.objects import Object
from samples.workshop.figures.puppets import Puppet, bone, held, id_of
from samples.workshop.figures.shapes import Solid, joined, loft


def one_piece(*solids: Solid, pivot: Point = (0, 0, 0)) -> Puppet:
    return Puppet((bone("body", -1, pivot, *solids),))


def mechanism(
    name: str,
    behaviour: str,
    puppet: Puppet,
    animations: Iterable[Animation] = (),
    row: Mechanism | None = None,
) -> Object:
    """Each state is named after its first animation. Without any, it gets one that stands still."""
    moves = list(animations) or [puppet.animate("still", 0, held({}))]
    return Object(
        id_of(name),
        name,
        behaviour,
        mechanism=row,
        states=dict(sorted({each.state: each.name for each in reversed(moves)}.items())),
        bones=puppet.bones,
        animations=Table(moves),
    )


def sun(width: float) -> Solid:
    """The sign on whatever can be made to move. It lies flat, and is 16 thick."""
    disc = loft(8, gold=[(0, 56), (10, 50), (10, 40)], turquoise=[(16, 20)])
    ray = loft(3, gold=[(31, 17, 22), (50, 0, 0, 4)])
    return joined(disc, ray.lying().around(8)).scaled(width / 100, 1, width / 100)
