"""An entity in sector rooms."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, final

from engine.model.base import Id, Point
from engine.sim.clips import ClipSet
from engine.sim.entity import Entity
from engine.sim.rooms.memory import CreatureMemory, ExplorerMemory, MechanismMemory
from engine.sim.rooms.state import Activation
from engine.snapshots.journal import Stateful

if TYPE_CHECKING:
    from engine.sim.rooms.behaviour import RoomBehaviour


class PlatformState(NamedTuple):
    """A moving platform's last position and frame, which it returns to if it is blocked."""

    top: Point
    y: int
    room: Id
    animation: Id
    frame: int


@final
class RoomEntity(Entity):
    """The hero, a creature or a mechanism in a `RoomWorld`. Positions are whole numbers.

    It is a tracked part: code that changes one that may be asleep calls `touch` first.
    """

    def __init__(self, entity_id: Id, name: str, clips: ClipSet, behaviour: RoomBehaviour) -> None:
        super().__init__(entity_id, name, clips)
        self.behaviour = behaviour
        self.wait = 0
        """Ticks until the next frame. 0 holds the frame for good."""

        self.x = 0
        self.y = 0
        self.z = 0
        self.room: Id = ""
        self.floor = 0
        self.pitch = 0
        """Above 0 is nose down."""
        self.roll = 0
        self.bent_bones = 0
        """A bit for each bone that is turned by `bend` on top of its animation."""
        self.bend: Point = (0, 0, 0)
        """A pitch, a yaw and a roll."""
        self.heading: int | None = None
        """The direction of travel, where that is not the way it faces."""
        self.speed = 0
        self.vy = 0
        self.hurt = False
        """Whether it has been hit since it last thought."""

        self.listed_in: Id | None = None
        """The room whose `Residents` it is among."""
        self.is_out_of_play = False
        """Whether it has left the level, as what is picked up does. Triggers can still name it."""
        self.activation = Activation()
        self.platform: PlatformState | None = None
        """Its state after its last update, if it has a platform."""
        self.memory: Stateful | None = None
        """What its behaviour remembers. The behaviour's `begin` sets it."""

    @property
    def explorer(self) -> ExplorerMemory:
        assert isinstance(self.memory, ExplorerMemory)
        return self.memory

    @property
    def ai(self) -> CreatureMemory:
        assert isinstance(self.memory, CreatureMemory)
        return self.memory

    @property
    def device(self) -> MechanismMemory:
        assert isinstance(self.memory, MechanismMemory)
        return self.memory

    @property
    def is_in_air(self) -> bool:
        return self.airborne

    def point(self, above: int = 0) -> Point:
        """Return its position, or the point that is this far over it."""
        return self.x, self.y + above, self.z

    def is_near(self, other: RoomEntity, reach: int) -> bool:
        """Return whether another entity is within `reach` on each axis."""
        return (
            -reach < other.x - self.x < reach
            and -reach < other.z - self.z < reach
            and -reach < other.y - self.y < reach
            and other is not self
        )

    def start_delay(self, ticks: int, now: int) -> None:
        self.wait = max(ticks, 0)
