"""What a level of rooms remembers while it is played. It is part of every snapshot."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.base import Id, Point, Table
from engine.model.level import Item, Level
from engine.model.navigation import Navigation
from engine.model.objects import Object
from engine.model.trigger import ALL_BITS
from engine.sim.entity import HasReasons


@dataclass(slots=True)
class Activation:
    """What triggers have done to one item, flip slot or music track."""

    bits: int = 0
    reversed: bool = False
    """Whether the item starts with all five code bits, so that triggering turns it off."""
    timer: int | None = None
    """Ticks until it reads as off, or None for never."""
    one_shot_fired: bool = False
    """Whether a one-shot trigger has fired, so that no trigger affects it any more."""

    def off_reason(self) -> str:
        """Return why the activation is off, as part of a sentence, or "" if it is on."""
        if self.bits != ALL_BITS:
            return f"has {self.bits.bit_count()} of 5 code bits"
        return "has all 5 code bits, but its timer has run out" if self.timer == 0 else ""

    def poll(self) -> bool:
        """Return whether the item is on, and use up one tick of its timer."""
        is_on = not self.off_reason()
        if is_on and self.timer:
            self.timer -= 1
        return is_on != self.reversed


@dataclass(slots=True)
class TriggerLog(HasReasons):
    """Whether a trigger has fired, and why or why not."""

    has_fired: bool = False


@dataclass(slots=True)
class CameraRequest:
    """What triggers ask of the camera."""

    viewpoint: Id = ""
    """The fixed camera to look from, or empty to chase the hero."""
    subject: Id = ""
    """The item to look at, or empty for the hero."""
    glide: int = 0


@dataclass(slots=True)
class CameraMemory:
    """The state of camera triggers."""

    shown: CameraRequest = field(default_factory=CameraRequest)
    asked: CameraRequest = field(default_factory=CameraRequest)
    """What triggers have asked for so far on this tick."""
    named: Id = ""
    last_named: Id = ""
    """The camera that a trigger named on the tick before. Naming it again does not restart it."""
    timer: int | None = None
    is_held: bool = False
    """Whether a heavy trigger's camera is on, which lasts for its time wherever the hero goes."""
    used_up: set[Id] = field(default_factory=set)


class PlatformState(NamedTuple):
    """A moving platform's last position and frame, which it returns to if it is blocked."""

    top: Point
    y: int
    room: Id
    animation: Id
    frame: int


@dataclass(slots=True)
class RoomState:
    """What changes in a level besides its entities: activations, the flip map and the camera."""

    level: Level
    objects: Table[Object] | None = None
    """The objects that `navigation` was built from."""
    items: dict[Id, Item] = field(default_factory=dict)
    """Each item as it was when its entity was made, which shows what an edit has changed."""
    navigation: Navigation | None = None
    """The boxes that every remembered box number refers to."""
    entities_by_room: dict[Id, list[Id]] = field(default_factory=dict)
    """The entities in each room, the latest to arrive first."""
    room_by_entity: dict[Id, Id] = field(default_factory=dict)
    """The room that lists each entity."""
    gone: set[Id] = field(default_factory=set)
    """Items that have left the level, such as those that were picked up."""
    touches: dict[Id, int] = field(default_factory=dict)
    """For each entity that the hero last met, a bit for each of its bones that touched."""
    platforms: dict[Id, PlatformState] = field(default_factory=dict)
    """Each moving platform's state after its last update."""

    activations: dict[Id, Activation] = field(default_factory=lambda: defaultdict(Activation))
    flip_slots: dict[int, Activation] = field(default_factory=lambda: defaultdict(Activation))
    tracks: dict[int, Activation] = field(default_factory=lambda: defaultdict(Activation))
    flipped: bool = False
    secrets: set[int] = field(default_factory=set)
    sink: Id = ""
    """The sink that the water is about to pull the hero towards."""
    camera: CameraMemory = field(default_factory=CameraMemory)
    last_triggers: dict[Id, Id] = field(default_factory=dict)
    """The trigger that each entity is setting off, so that it is reported once."""
    trigger_logs: dict[Id, TriggerLog] = field(default_factory=lambda: defaultdict(TriggerLog))
    """The log of each trigger that an entity has been on."""
