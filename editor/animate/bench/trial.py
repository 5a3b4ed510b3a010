"""The base class of bench simulations, their setup, and the samples that they record.

Positions are (forward, up) from the object's start, in world units.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Set
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from engine.game.game import Game
from engine.game.views import EntityView
from engine.model.animation import Animation, Frame
from engine.model.base import Id
from engine.model.bone_boxes import as_posed
from engine.model.events import Event
from engine.model.objects import Object
from engine.model.project import Project

DUMMY = "bench dummy"
DUMMYS_HEALTH = 30_000


class Fixture(StrEnum):
    """The terrain feature in the path of a move."""

    NONE = "flat floor"
    LEDGE = "ledge"
    PIT = "pit"
    CEILING = "ceiling"
    SLOPE = "slope"
    WATER = "water"

    @property
    def goes_down(self) -> bool:
        return self in (Fixture.PIT, Fixture.SLOPE, Fixture.WATER)


class Rig(NamedTuple):
    """What a bench run consists of: the move, the dummy and the fixture."""

    object: Id
    animation: Id
    dummy: float | None = None
    """How far ahead the dummy stands, or None for no dummy."""
    fixture: Fixture = Fixture.NONE
    edge: float = 0
    """Where the fixture begins."""
    size: float = 0
    """The height of a ledge or a ceiling, the length of a pit or a slope, or a pool's depth."""
    is_driven: bool = False
    """Whether the user's buttons control the object, in place of `animation`."""


class Figure(NamedTuple):
    """One entity's animation frame and position at one tick."""

    kind: Object
    animation: Animation
    frame: int
    forward: float
    up: float
    yaw: int
    """0 faces forwards."""
    pitch: int = 0
    aside: float = 0
    """Across the bench, to the right."""

    @property
    def shown(self) -> Frame:
        frames = self.animation.frames
        frame = frames[self.frame] if 0 <= self.frame < len(frames) else frames[-1]
        return as_posed(self.kind, self.animation, frame)


class Moment(NamedTuple):
    """The state of a bench run at one tick."""

    tick: int
    subject: Figure
    speed: float
    rise: float
    """The upward speed, in the same units as `speed` and a jump's speeds."""
    is_airborne: bool
    others: list[Figure]
    events: list[Event]


class Trial(ABC):
    """A game in a generated level, with the object placed and its move started."""

    stature: ClassVar[float]
    """A typical character's height, in world units."""
    is_scaled: ClassVar[bool]
    """Whether an object's `scale` applies here."""
    fixtures: ClassVar[tuple[Fixture, ...]]

    game: Game
    subject: EntityView

    def __init__(self, project: Project, rig: Rig) -> None:
        self.rig = self.prepared(project, rig)

    @classmethod
    @abstractmethod
    def needs(cls, project: Project, rig: Rig) -> dict[str, Any]:
        """Return the setup fields that the move requires, such as a ledge to hang from."""

    @classmethod
    def prepared(cls, project: Project, rig: Rig) -> Rig:
        return cls.buildable(rig if rig.is_driven else rig._replace(**cls.needs(project, rig)))

    @classmethod
    def buildable(cls, rig: Rig) -> Rig:
        """Return the setup clamped to what this kind of level can hold."""
        far, least = 16 * cls.stature, cls.stature / 8
        nearest = least if rig.fixture in (Fixture.LEDGE, Fixture.PIT) else -far / 2
        return rig._replace(
            dummy=None if rig.dummy is None else round(min(max(rig.dummy, -far / 2), far)),
            fixture=rig.fixture if rig.fixture in cls.fixtures else Fixture.NONE,
            edge=round(min(max(rig.edge, nearest), far / 2)),
            size=round(min(max(rig.size, least), far / 2)),
        )

    def step(self, buttons: Set[str] = frozenset()) -> Moment:
        return self.moment(self.game.step(buttons if self.rig.is_driven else self.cue()))

    def moment(self, events: list[Event]) -> Moment:
        subject = self.subject
        others = [self.figure(it) for it in self.shown() if it is not subject]
        speed, is_airborne = self.speed(), subject.is_in_air
        own = self.figure(subject)
        return Moment(self.game.tick, own, speed, subject.vy, is_airborne, others, events)

    def take(self, project: Project) -> None:
        """Continue the run in an edited project."""
        self.game.take(self.dressed(project))

    @abstractmethod
    def dressed(self, project: Project) -> Project:
        """Return the project with the bench's level and objects added."""

    @abstractmethod
    def cue(self) -> Set[str]:
        """Do what a player would to complete the move, and return the buttons to hold."""

    @abstractmethod
    def figure(self, entity: EntityView) -> Figure: ...

    @abstractmethod
    def shown(self) -> Iterable[EntityView]:
        """Return the entities that can be seen."""

    @abstractmethod
    def speed(self) -> float:
        """Return the subject's speed over the ground."""
