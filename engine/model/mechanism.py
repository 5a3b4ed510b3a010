"""A mechanism's row: the figures that set it apart from others with the same behaviour."""

from engine.model.base import Frozen


class Mechanism(Frozen, frozen=True):
    damage: int = 0
