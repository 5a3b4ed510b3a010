"""An entity in sector rooms."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.model.base import Id, Point
from engine.sim.entity import Entity
from engine.sim.rooms.memory import CreatureMemory, ExplorerMemory, MechanismMemory

if TYPE_CHECKING:
    from engine.sim.rooms.behaviour import RoomBehaviour


@dataclass(slots=True, eq=False)
class RoomEntity(Entity):
    """The hero, a creature or a mechanism in a `RoomWorld`. Positions are whole numbers."""

    behaviour: RoomBehaviour = field(kw_only=True)
    x: int = 0
    y: int = 0
    z: int = 0
    room: Id = ""
    floor: int = 0
    pitch: int = 0
    """Above 0 is nose down."""
    roll: int = 0
    heading: int | None = None
    """The direction of travel, where that is not the way it faces."""
    speed: int = 0
    vy: int = 0
    hurt: bool = False
    """Whether it has been hit since it last thought."""

    # The behaviour's `begin` sets the one that it uses. Reading another raises AttributeError.
    explorer: ExplorerMemory = field(init=False, repr=False)
    ai: CreatureMemory = field(init=False, repr=False)
    device: MechanismMemory = field(init=False, repr=False)

    @property
    def is_in_air(self) -> bool:
        return self.airborne

    def point(self, above: int = 0) -> Point:
        """Return its position, or the point that is this far over it."""
        return self.x, self.y + above, self.z
