"""Triggers: what happens when something is on certain sectors."""

from enum import StrEnum

from engine.model.base import Frozen, Id
from engine.model.room import Cell

ALL_BITS = 0b11111
"""An item starts once all five of its code bits are set."""


class TriggerKind(StrEnum):
    TRIGGER = "trigger"
    PAD = "pad"
    SWITCH = "switch"
    KEY = "key"
    PICKUP = "pickup"
    HEAVY = "heavy"
    ANTIPAD = "antipad"
    COMBAT = "combat"
    DUMMY = "dummy"

    @property
    def has_source(self) -> bool:
        return self in (TriggerKind.SWITCH, TriggerKind.KEY, TriggerKind.PICKUP)


class ActionKind(StrEnum):
    ITEM = "item"
    CAMERA = "camera"
    CURRENT = "current"
    FLIP_MAP = "flip map"
    FLIP_ON = "flip on"
    FLIP_OFF = "flip off"
    LOOK_AT = "look at"
    END_LEVEL = "end level"
    MUSIC = "music"
    EFFECT = "effect"
    SECRET = "secret"

    @property
    def aims_at_item(self) -> bool:
        return self in (ActionKind.ITEM, ActionKind.LOOK_AT)

    @property
    def aims_at_viewpoint(self) -> bool:
        return self in (ActionKind.CAMERA, ActionKind.CURRENT)


class Shot(Frozen, frozen=True):
    """How a camera action uses its camera."""

    timer: int = 0
    once: bool = False
    glide: int = 0


class Action(Frozen, frozen=True):
    kind: ActionKind
    target: Id = ""
    """The item or the viewpoint, for the kinds that aim at one."""
    number: int = 0
    """The flip slot, track, effect or secret, for the other kinds."""
    shot: Shot | None = None


class Trigger(Frozen, frozen=True):
    id: Id
    kind: TriggerKind
    room: Id
    cells: tuple[Cell, ...]
    actions: tuple[Action, ...] = ()
    source: Id = ""
    """The lever, keyhole or pick-up that sets it off."""
    timer: int = 0
    """In seconds, except that 1 is a single tick and 0 is for good."""
    bits: int = ALL_BITS
    once: bool = False
