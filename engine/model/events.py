"""The events that a tick of a running game reports."""

from enum import StrEnum
from typing import NamedTuple

from engine.model.base import Id


class EventKind(StrEnum):
    """What an event reports. `editor.api` gives these strings."""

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
    BUBBLES = "bubbles"
    DRONE = "drone"
    MARKER = "marker"
    END = "end"


class Event(NamedTuple):
    """Something that happened to an entity, as `World.step` returns it."""

    tick: int
    kind: EventKind
    entity: Id
    subject: str = ""
    """The sound, trigger, new mood or marker, who was hit, or the spawn of a fallen fighter."""
