"""The part of an entity that both worlds share."""

from abc import abstractmethod
from enum import IntEnum
from typing import ClassVar, TypeVar, final

from engine.model.animation import Animation, Frame
from engine.model.base import Id
from engine.model.objects import Object
from engine.sim.clips import NO_CLIP, ClipFrame, ClipSet
from engine.sim.phrases import Text
from engine.snapshots.journal import Stateful


class Status(IntEnum):
    """Tomb Raider's item status. Traces hold these numbers."""

    IDLE = 0
    RUNNING = 1
    SPENT = 2
    HIDDEN = 3


@final
class Reason:
    """One recorded decision, for the Why panel."""

    def __init__(self, topic: str, tick: int, text: Text) -> None:
        self.topic = topic
        """What the decision was about. A later reason on the same topic replaces this one."""
        self.tick = tick
        self.text = text


class HasReasons(Stateful):
    """An entity, a trigger or a stage, about which `record_reason` can record a decision."""

    unkeyed: ClassVar[tuple[str, ...]] = ("reasons",)

    def __init__(self) -> None:
        super().__init__()
        self.reasons: list[Reason] = []
        """The latest first. Nothing that the game decides may depend on them."""


class Entity(HasReasons):
    """A thing in a running game, as far as frame advance, commands and attacks need to know it.

    Its position, velocity and behaviour are in `RoomEntity` (whole numbers) or `Actor` (float32).
    """

    def __init__(self, entity_id: Id, name: str, clips: ClipSet) -> None:
        super().__init__()
        self.id = entity_id
        self.name = name
        # The World looks these two up again by id whenever it is handed a new project.
        self.clips = clips
        self.clip = NO_CLIP

        self.frame = 0
        self.animating = True
        self.state = 0
        self.goal = 0

        self.yaw = 0
        self.airborne = False
        """In rooms only. An airborne entity stops short of its landframe."""
        self.lift = 0
        """How far its frames' root motion has raised it."""

        self.health: int = clips.object.health
        self.already_hit: set[Id] = set()
        """The ids of the entities that its current attack has hit already."""

        self.status = Status.IDLE
        self.is_effect = False
        """Whether it is removed when its animation ends."""
        self.is_gone = False

    @property
    def object(self) -> Object:
        return self.clips.object

    @property
    def animation(self) -> Animation:
        return self.clip.animation

    @property
    def clip_frame(self) -> ClipFrame:
        """The frame that is shown. A frame number that is out of range shows the last."""
        frames = self.clip.frames
        return frames[self.frame] if 0 <= self.frame < len(frames) else frames[-1]

    @property
    def current_frame(self) -> Frame:
        return self.clip_frame.model

    def has_role(self, role: str) -> bool:
        """Return whether the entity's object has an animation with this role."""
        return role in self.clips.roles

    def is_in_role(self, role: str) -> bool:
        """Return whether the entity is playing its object's animation for this role."""
        return self.clip.animation is self.clips.roles.get(role)

    def has_left(self) -> bool:
        return self.is_gone

    @abstractmethod
    def start_delay(self, ticks: int, now: int) -> None:
        """Time the frame that starts on tick `now`, and lasts for `ticks` or is `HELD`."""


E = TypeVar("E", bound=Entity)
