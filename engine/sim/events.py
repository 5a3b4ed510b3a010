"""What a tick reports to whoever is watching: events, and the reasons for decisions."""

from dataclasses import dataclass, field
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
    MARKER = "marker"
    END = "end"


class Event(NamedTuple):
    """Something that happened to an entity, as `World.step` returns it."""

    tick: int
    kind: EventKind
    entity: Id
    subject: str = ""
    """The sound, trigger, new mood or marker, who was hit, or the spawn of a fallen fighter."""


class Reason(NamedTuple):
    """One recorded decision, as a sentence for the Why panel."""

    topic: str
    """What the decision was about. A later reason on the same topic replaces this one."""
    tick: int
    sentence: str


@dataclass(slots=True, eq=False)
class HasReasons:
    """An entity, a trigger or a stage, about which `reasons.give` can record a decision."""

    reasons: tuple[Reason, ...] = field(default=(), kw_only=True)
    """The latest first. Nothing that the game decides may depend on them."""
