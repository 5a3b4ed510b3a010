"""A creature's row: all that the one creature behaviour needs to know about it."""

from enum import StrEnum

from engine.model.base import Frozen, Id


class Mood(StrEnum):
    BORED = "bored"
    ATTACK = "attack"
    ESCAPE = "escape"
    STALK = "stalk"


class Temper(StrEnum):
    AGGRESSIVE = "aggressive"
    CAUTIOUS = "cautious"


class Gait(Frozen, frozen=True):
    """The state that answers a mood, and the most that the creature turns in a tick meanwhile."""

    mood: Mood
    state: int
    turn: int
    damage: int = 0
    """Dealt on every tick on which it runs into the hero."""


class Blow(StrEnum):
    ONCE = "once"
    """On the first touch of each strike."""
    STEADY = "steady"
    """On every tick of touch."""
    SHOT = "shot"
    """From afar, with the hero in sight. The nearer, the likelier it is to hit."""


class Strike(Frozen, frozen=True):
    """The state to ask for when the hero is ahead and within `reach`, or with 0 is touched."""

    state: int
    reach: int
    damage: int = 0
    """For objects whose frames have no attack boxes."""
    blow: Blow = Blow.ONCE
    bones: int = 0
    """A bit for each bone whose touch counts, or 0 for all."""
    turn: int = 0
    """The most that it turns towards the hero in a tick meanwhile, even on the spot."""
    from_states: tuple[int, ...] = ()
    """The states that it starts from, if not from any."""


class Habit(Frozen, frozen=True):
    """A state that it drops into now and then. Chances are for each tick, out of 32768."""

    mood: Mood
    state: int
    chance: int
    ending: int = 32768
    reach: int = 0
    """How near the hero must be for it to start, if that matters."""


class Species(Frozen, frozen=True):
    gaits: tuple[Gait, ...]
    strikes: tuple[Strike, ...] = ()
    """Of those that it could make, it makes the first."""
    habits: tuple[Habit, ...] = ()
    temper: Temper = Temper.CAUTIOUS
    smartness: int = 8192
    """Out of 32768: how often an attacking creature looks where the hero is now."""
    step: int = 256
    drop: int = 256
    fly: int = 0
    """How far it can rise or sink in a tick, in air or under water. 0 keeps it on the floor."""
    radius: int = 341
    snout: int = 0
    """How far ahead of its position the distance to the hero is measured from."""
    is_bulky: bool = False
    """It keeps out of every box that a door or a block can close, even while that is open."""
    swims: bool = False
    """It lives in water: under it if it can `fly`, and else on the surface."""
    other_form: Id = ""
    """The object that it turns into when its room floods or drains."""
    death: int | None = None
    """The state to die in, for one that has no animation in the role "death" to cut to."""
    first_frame: int = 0
