"""An item while the game runs."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from engine.model.animation import Animation, Frame, Sprite
from engine.model.base import Id, Point
from engine.model.objects import Object
from engine.sim.reasons import Reason

if TYPE_CHECKING:
    from engine.sim.behaviour import Behaviour

STILL = Animation("", "none", frames=(Frame(Sprite(""), delay=0),))
"""What an entity plays when its object has nothing to play."""


class Status(IntEnum):
    IDLE = 0
    RUNNING = 1
    SPENT = 2
    HIDDEN = 3


@dataclass(slots=True, eq=False)
class Entity:
    id: Id
    name: str
    # The World looks these three up again by id whenever it is handed a new project.
    object: Object
    behaviour: Behaviour
    animation: Animation = STILL

    frame: int = 0
    wait: int = 0
    """Ticks until the next frame. It never counts down to zero from zero, which holds a frame."""
    due: int = 0
    """The tick at which `wait` would run out, for rule sets that can put that off."""
    animating: bool = True
    state: int = 0
    goal: int = 0

    x: float = 0
    y: float = 0
    z: float = 0
    room: Id = ""
    yaw: int = 0
    pitch: int = 0
    """Above 0 is nose down."""
    roll: int = 0
    heading: int | None = None
    """The direction of travel, where that is not the way it faces."""
    speed: float = 0
    vy: float = 0
    """Upward speed."""
    airborne: bool = False
    floor: float = 0
    lift: float = 0
    """How far its frames' root motion has raised it."""

    health: int = 0
    hurt: bool = False
    """Whether it has been hit since it last thought."""
    struck: set[Id] = field(default_factory=set)
    """Whom its current attack has hit already."""

    status: Status = Status.IDLE
    is_effect: bool = False
    """Whether it goes when its animation ends."""
    is_gone: bool = False
    mind: Any = None
    """What its behaviour remembers. Plain data and ids only, so that it can be snapshotted."""
    reasons: tuple[Reason, ...] = ()

    @property
    def current_frame(self) -> Frame:
        frames = self.animation.frames
        return frames[self.frame] if 0 <= self.frame < len(frames) else frames[-1]

    def point(self, above: int = 0) -> Point:
        """Its position in whole units, or the point that is this far over it."""
        return int(self.x), int(self.y) + above, int(self.z)


def first_animation(obj: Object) -> Animation:
    return next(iter(obj.roles.values()), STILL)
