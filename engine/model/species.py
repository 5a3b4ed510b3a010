"""A creature's AI settings: gaits, attacks, habits and the terrain that it can cross."""

from enum import StrEnum

from engine.model.base import Frozen, Id


class Mood(StrEnum):
    """A creature's AI mood, which decides where it heads."""

    BORED = "bored"
    ATTACK = "attack"
    ESCAPE = "escape"
    STALK = "stalk"


class Temper(StrEnum):
    """How a creature's mood changes. An aggressive one attacks whenever it can reach the hero."""

    AGGRESSIVE = "aggressive"
    CAUTIOUS = "cautious"


class Gait(Frozen, frozen=True):
    """The state in which a creature moves while it is in one mood."""

    mood: Mood
    state: int
    turn: int
    """The most that it turns in a tick, where 65536 is a full turn."""
    damage: int = 0
    """The damage on each tick on which it touches the hero in this state."""


class Blow(StrEnum):
    """When a creature's attack deals its damage."""

    ONCE = "once"
    """On the first touch of each strike."""
    STEADY = "steady"
    """On every tick of touch."""
    SHOT = "shot"
    """From afar, with the hero in sight. The nearer, the likelier it is to hit."""


class Strike(Frozen, frozen=True):
    """One attack of a creature: the state that it asks for when the hero is ahead and in reach."""

    state: int
    reach: int
    """The distance within which it starts. With 0, it starts on touch."""
    damage: int = 0
    """The damage of a hit. Leave it at 0 if the frames have attack boxes."""
    blow: Blow = Blow.ONCE
    """`once` hits on the first touch, `steady` on each tick of touch, and `shot` from afar."""
    bones: int = 0
    """A bit for each bone whose touch counts, or 0 for all."""
    turn: int = 0
    """The most that it turns towards the hero in a tick, where 65536 is a full turn."""
    from_states: tuple[int, ...] = ()
    """The states that it can start from. Empty for any."""


class Habit(Frozen, frozen=True):
    """A state that a creature enters by chance while in one mood, such as sleep or a roar."""

    mood: Mood
    state: int
    chance: int
    """The chance on each tick that it starts, out of 32768."""
    ending: int = 32768
    """The chance on each tick that it ends, out of 32768."""
    reach: int = 0
    """The distance within which the hero must be for it to start. 0 for any."""


class Species(Frozen, frozen=True):
    """The AI settings of an object with the behaviour `creature`. Lengths are the level's units."""

    gaits: tuple[Gait, ...]
    """How it moves in each mood. The first serves any mood that has none."""
    strikes: tuple[Strike, ...] = ()
    """Its attacks. It uses the first that is possible."""
    habits: tuple[Habit, ...] = ()
    temper: Temper = Temper.CAUTIOUS
    smartness: int = 8192
    """The chance on each tick, out of 32768, that it updates the hero's position in an attack."""
    step: int = 256
    """The highest step that it can go up."""
    drop: int = 256
    """The deepest step that it can go down."""
    fly: int = 0
    """How far it can rise or sink in a tick, in air or under water. 0 keeps it on the floor."""
    radius: int = 341
    """The distance that it keeps from walls and other creatures."""
    snout: int = 0
    """How far ahead of its position the distance to the hero is measured from."""
    is_bulky: bool = False
    """Whether it keeps out of every blockable box, even an open one."""
    swims: bool = False
    """Whether it lives in water: under it if `fly` is above 0, and else on the surface."""
    other_form: Id = ""
    """The id of the object that it turns into when its room floods or drains."""
    death: int | None = None
    """The state to die in, for a creature that has no animation with the role `death`."""
    first_frame: int = 0
    """The frame of its first animation that it starts on."""
