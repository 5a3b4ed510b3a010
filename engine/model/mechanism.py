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
    """The state in which a trap is dangerous. If it rests in that too, it is always so."""
    slope: int = 0
    """The clicks that a bridge rises from its left edge to its right."""
    partner: Id = ""
    """The id of a lock's key, what an emitter gives off, a hammer's head or a gun in the hands."""
    becomes: Id = ""
    """The id of what a puzzle slot turns into when filled, or a gun once the hero has one."""
    sound: Id = ""
    """The id of the sound of a shot, a landing, an emitter, or a lock tried without its key."""
    arms: tuple[int, ...] = ()
    """The numbers of the bones with which an explorer aims: left upper arm, then right."""
    hatches: tuple[Id, ...] = ()
    """The ids of what a pod holds in place of its `partner`, if its item has only the first code
    bit, only the second, and so on."""
    gun: Gun | None = None
    """The gun that a pick-up is, or is ammunition for."""
    is_ammo: bool = False
    """Whether a pick-up is only ammunition for its `gun`."""
    reach: int = 0
    """How near a flame, ember, lightning, sword or pod acts, or how far ahead a hammer strikes."""
    height: int = 0
    """How far above the hero's feet a relic or the hand of Midas is when it is used, or how much
    higher than usual a crumbling floor's top is."""
    speed: int = 0
    """How far a lava wedge, spiked wall or spiked ceiling moves in a tick."""
    pushes: bool = False
    """Whether machinery or a sequence pushes the hero away."""
    last_state: int = 0
    """The state in which a sequence leaves the level."""
    waits: bool = False
    """Whether a sequence must be triggered again for each state."""
    flip_slot: int | None = None
    """The flip slot that a sequence fills as it ends, flipping the map. Null flips nothing."""
    is_enabled: bool = False
    """Whether a save crystal is there. The game for the PC hides it."""
    is_invisible: bool = False
    """Whether it is not drawn in play, although what it gives off is."""
    flame: Id = ""
    """The id of the object that is drawn on an explorer that burns."""
    extra_moves: Id = ""
    """The id of the object whose animations an explorer plays at a relic, if it lacks the role."""
    carries_over: bool = False
    """Whether the hero keeps a pick-up in the next level. Guns and medipacks always carry over."""
    resting_state: int = 0
    """The state in which a trap rests."""
    has_stand_ins: bool = False
    """Whether it plays plain built-in animations if its own have no state changes."""
    hero_roles: tuple[str, ...] = ()
    """The roles of the hero's animations for switching it on and off, if not a lever's."""
    fires_backwards: bool = False
    """Whether a dart emitter fires against the way that it faces."""
    rolls_downhill: bool = False
    """Whether a boulder turns to roll down each slope, and does not only roll straight on."""


DEFAULT_MECHANISM = Mechanism()
