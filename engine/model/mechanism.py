"""The settings of a trap, lock, bridge or pickup, and of the hero's pistols."""

from engine.model.base import Frozen, Id
from engine.model.explorer import Gun


class Mechanism(Frozen, frozen=True):
    """The settings of a trap, lock, bridge or pickup in rooms, or of an explorer's pistols."""

    damage: int = 0
    """The damage of a trap on each tick of touch, or of each bullet of a gun or an explorer."""
    heals: int = 0
    """The health that a pick-up gives back when it is used."""
    working_state: int = 1
    """The state in which a trap is dangerous. It rests in state 0."""
    slope: int = 0
    """The clicks that a bridge rises from its left edge to its right."""
    partner: Id = ""
    """The id of the object that a lock takes, an emitter fires, or a gun is in the hands."""
    becomes: Id = ""
    """The id of what a puzzle slot turns into when filled, or a gun once the hero has one."""
    sound: Id = ""
    """The id of the sound of a shot, a block that lands, or a lock tried without its key."""
    arms: tuple[int, ...] = ()
    """The numbers of the bones with which an explorer aims: left upper arm, then right."""
    gun: Gun | None = None
    """The gun that a pick-up is, or is ammunition for."""
    is_ammo: bool = False
    """Whether a pick-up is only ammunition for its `gun`."""


DEFAULT_MECHANISM = Mechanism()
