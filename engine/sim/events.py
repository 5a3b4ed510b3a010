"""What a tick reports to whoever is watching."""

from enum import StrEnum
from typing import NamedTuple

from engine.model.base import Id


class EventKind(StrEnum):
    SOUND = "sound"
    TRIGGER = "trigger"
    MOOD = "mood"
    HIT = "hit"
    BLOCK = "block"
    DEATH = "death"
    QUAKE = "quake"
    PICKUP = "pickup"
    FLIP = "flip"
    SECRET = "secret"
    MUSIC = "music"
    EFFECT = "effect"
    MARKER = "marker"
    END = "end"


class Event(NamedTuple):
    tick: int
    kind: EventKind
    entity: Id
    subject: str = ""
    """The sound, trigger, new mood or marker, who was hit, or the spawn of a fallen fighter."""
