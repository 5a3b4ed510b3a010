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
DUMMY_HEALTH = 30_000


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


class BenchSetup(NamedTuple):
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


class EntityPose(NamedTuple):
    """One entity's animation frame and position at one tick."""

    obj: Object
    animation: Animation
    frame: int
    forward: float
    up: float
    yaw: int
    """0 faces forwards."""
    pitch: int = 0
    sideways: float = 0
    """Across the bench, to the right."""

    @property
    def posed_frame(self) -> Frame:
        frames = self.animation.frames
        frame = frames[self.frame] if 0 <= self.frame < len(frames) else frames[-1]
        return as_posed(self.obj, self.animation, frame)


class TickSample(NamedTuple):
    """The state of a bench run at one tick."""

    tick: int
    subject: EntityPose
    speed: float
    upward_speed: float
    """The upward speed, in the same units as `speed` and a jump's speeds."""
    is_airborne: bool
    others: list[EntityPose]
    events: list[Event]


class BenchSimulation(ABC):
    """A game in a generated level, with the object placed and its move started."""

    character_height: ClassVar[float]
    """A typical character's height, in world units."""
    is_scaled: ClassVar[bool]
    """Whether an object's `scale` applies here."""
    fixtures: ClassVar[tuple[Fixture, ...]]

    game: Game
    subject: EntityView

    def __init__(self, project: Project, rig: BenchSetup) -> None:
        self.setup = self.with_requirements(project, rig)

    @classmethod
    @abstractmethod
    def required_setup(cls, project: Project, rig: BenchSetup) -> dict[str, Any]:
        """Return the setup fields that the move requires, such as a ledge to hang from."""

    @classmethod
    def with_requirements(cls, project: Project, rig: BenchSetup) -> BenchSetup:
        return cls.clamp_setup(
            rig if rig.is_driven else rig._replace(**cls.required_setup(project, rig))
        )

    @classmethod
    def clamp_setup(cls, rig: BenchSetup) -> BenchSetup:
        """Return the setup clamped to what this kind of level can hold."""
        far, least = 16 * cls.character_height, cls.character_height / 8
        nearest = least if rig.fixture in (Fixture.LEDGE, Fixture.PIT) else -far / 2
        return rig._replace(
            dummy=None if rig.dummy is None else round(min(max(rig.dummy, -far / 2), far)),
            fixture=rig.fixture if rig.fixture in cls.fixtures else Fixture.NONE,
            edge=round(min(max(rig.edge, nearest), far / 2)),
            size=round(min(max(rig.size, least), far / 2)),
        )

    def step(self, buttons: Set[str] = frozenset()) -> TickSample:
        return self.sample(
            self.game.step(buttons if self.setup.is_driven else self.scripted_buttons())
        )

    def sample(self, events: list[Event]) -> TickSample:
        subject = self.subject
        others = [self.pose_of(it) for it in self.visible_entities() if it is not subject]
        speed, is_airborne = self.speed(), subject.is_in_air
        own = self.pose_of(subject)
        return TickSample(self.game.tick, own, speed, subject.vy, is_airborne, others, events)

    def set_project(self, project: Project) -> None:
        """Continue the run in an edited project."""
        self.game.set_project(self.bench_project(project))

    @abstractmethod
    def bench_project(self, project: Project) -> Project:
        """Return the project with the bench's level and objects added."""

    @abstractmethod
    def scripted_buttons(self) -> Set[str]:
        """Do what a player would to complete the move, and return the buttons to hold."""

    @abstractmethod
    def pose_of(self, entity: EntityView) -> EntityPose: ...

    @abstractmethod
    def visible_entities(self) -> Iterable[EntityView]:
        """Return the entities that can be seen."""

    @abstractmethod
    def speed(self) -> float:
        """Return the subject's speed over the ground."""
