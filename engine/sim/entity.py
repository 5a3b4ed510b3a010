"""The part of an entity that both worlds share."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, TypeVar

from engine.model.animation import Animation, Frame
from engine.model.base import Id
from engine.model.objects import NO_ANIMATION, Object


class Status(IntEnum):
    """Tomb Raider's item status. Traces hold these numbers."""

    IDLE = 0
    RUNNING = 1
    SPENT = 2
    HIDDEN = 3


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


@dataclass(slots=True, eq=False)
class Entity(HasReasons):
    """A thing in a running game, as far as frame advance, commands and attacks need to know it.

    Its position, velocity and behaviour are in `RoomEntity` (whole numbers) or `Actor` (float32).
    """

    id: Id
    name: str
    # The World looks these two up again by id whenever it is handed a new project.
    object: Object
    animation: Animation = NO_ANIMATION

    frame: int = 0
    wait: int = 0
    """Ticks until the next frame. 0 holds the frame for good."""
    due: int = 0
    """The tick on which the next frame is due, for rule sets that can delay it."""
    animating: bool = True
    state: int = 0
    goal: int = 0

    yaw: int = 0
    airborne: bool = False
    """In rooms only. An airborne entity stops short of its landframe."""
    lift: int = 0
    """How far its frames' root motion has raised it."""

    health: int = 0
    already_hit: set[Id] = field(default_factory=set)
    """The ids of the entities that its current attack has hit already."""

    status: Status = Status.IDLE
    is_effect: bool = False
    """Whether it is removed when its animation ends."""
    is_gone: bool = False

    @property
    def current_frame(self) -> Frame:
        frames = self.animation.frames
        return frames[self.frame] if 0 <= self.frame < len(frames) else frames[-1]


E = TypeVar("E", bound=Entity)
