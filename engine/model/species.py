"""A creature's row: all that the one creature behaviour needs to know about it."""

from enum import StrEnum

from engine.model.base import Frozen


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


class Strike(Frozen, frozen=True):
    """The state to ask for when the hero is ahead and within `reach`."""

    state: int
    reach: int
    damage: int = 0
    """Dealt on touch, for objects whose frames have no attack boxes."""


class Species(Frozen, frozen=True):
    gaits: tuple[Gait, ...]
    strikes: tuple[Strike, ...] = ()
    temper: Temper = Temper.CAUTIOUS
    smartness: int = 8192
    """Out of 32768: how often an attacking creature looks where the hero is now."""
    step: int = 256
    drop: int = 256
    fly: int = 0
    radius: int = 341
