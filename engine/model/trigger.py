"""Triggers: what happens when something is on certain sectors."""

from enum import StrEnum
from typing import Final

from engine.model.base import Frozen, Id
from engine.model.room import Cell

ALL_BITS: Final = 0b11111
"""An item starts once all five of its code bits are set."""


class TriggerKind(StrEnum):
    """The trigger types, each with its own condition for firing. TR1 has those up to `dummy`."""

    TRIGGER = "trigger"
    PAD = "pad"
    SWITCH = "switch"
    KEY = "key"
    PICKUP = "pickup"
    HEAVY = "heavy"
    ANTIPAD = "antipad"
    COMBAT = "combat"
    DUMMY = "dummy"
    ANTITRIGGER = "antitrigger"
    HEAVY_SWITCH = "heavy switch"
    HEAVY_ANTITRIGGER = "heavy antitrigger"
    MONKEY = "monkey"
    SKELETON = "skeleton"
    TIGHTROPE = "tightrope"
    CRAWL = "crawl"
    CLIMB = "climb"
    OTHER = "other"
    """A type that is only kept, and never fires, such as TRNG's condition."""

    @property
    def is_simulated(self) -> bool:
        return self not in (TriggerKind.SKELETON, TriggerKind.TIGHTROPE, TriggerKind.OTHER)

    @property
    def is_heavy(self) -> bool:
        """Return whether boulders and blocks fire the trigger, and the hero does not."""
        return self in (TriggerKind.HEAVY, TriggerKind.HEAVY_SWITCH, TriggerKind.HEAVY_ANTITRIGGER)

    @property
    def switches_off(self) -> bool:
        """Return whether the trigger clears its code bits, where others set them."""
        return self in (TriggerKind.ANTIPAD, TriggerKind.ANTITRIGGER, TriggerKind.HEAVY_ANTITRIGGER)

    @property
    def has_source(self) -> bool:
        """Return whether the trigger is fired by a switch, keyhole or pickup."""
        return self in (TriggerKind.SWITCH, TriggerKind.KEY, TriggerKind.PICKUP)


class ActionKind(StrEnum):
    """What a trigger's action does. TR1 has those up to `secret`."""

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
    CLEAR_BODIES = "clear bodies"
    OTHER = "other"
    """An action that is only kept, and does nothing, such as a flyby or an event."""

    @property
    def aims_at_item(self) -> bool:
        return self in (ActionKind.ITEM, ActionKind.LOOK_AT)

    @property
    def aims_at_viewpoint(self) -> bool:
        return self in (ActionKind.CAMERA, ActionKind.CURRENT)


class Shot(Frozen, frozen=True):
    """The settings of a trigger's camera action."""

    timer: int = 0
    """The seconds for which the camera is shown. 0 is no limit, and 1 is a single tick."""
    once: bool = False
    """Whether the camera is shown only once (one-shot)."""
    glide: int = 0
    """How slowly the view moves to the camera. 0 cuts to it."""


class Action(Frozen, frozen=True):
    """One thing that a trigger does when it fires."""

    kind: ActionKind
    target: Id = ""
    """The id of the item (`item`, `look at`) or viewpoint (`camera`, `current`)."""
    number: int = 0
    """The number of the flip slot, music track, flip effect or secret."""
    shot: Shot | None = None


class Trigger(Frozen, frozen=True):
    """Actions that run when the hero, or a heavy object, is on certain sectors."""

    id: Id
    kind: TriggerKind
    room: Id
    """The id of the room that has the sectors."""
    cells: tuple[Cell, ...]
    """The X and Z of each sector in that room."""
    actions: tuple[Action, ...] = ()
    source: Id = ""
    """The id of the switch, keyhole or pickup item that fires it."""
    timer: int = 0
    """The seconds for which its items stay on. 0 is no limit, and 1 is a single tick."""
    bits: int = ALL_BITS
    """The code bits that it applies, as a mask from 0 to 31."""
    once: bool = False
    """Whether it is one-shot: once it has filled an item's bits, no trigger affects that item."""
    reaches_down: bool = True
    """Whether it works on the solid floor under an open one. In a level file it does not."""
