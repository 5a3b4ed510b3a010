"""A mechanism's row: the figures that set it apart from others with the same behaviour."""

from engine.model.base import Frozen, Id


class Mechanism(Frozen, frozen=True):
    damage: int = 0
    """What a trap deals on each tick of touch, and an explorer's pistols with each hit."""
    heals: int = 0
    """The health that a pick-up gives back when it is used."""
    working_state: int = 1
    """The state in which a trap is dangerous. It rests in state 0."""
    slope: int = 0
    """The clicks that a bridge rises from its left edge to its right."""
    partner: Id = ""
    """The object that a lock takes, an emitter fires, or an explorer holds as pistols."""
    becomes: Id = ""
    """The object that a slot turns into when it is filled."""
    sound: Id = ""
    """Of a shot, of a block that lands, or of a lock that is tried without its key."""
    arms: tuple[int, ...] = ()
    """The bones with which an explorer aims: the left upper arm, then the right."""


PLAIN = Mechanism()
