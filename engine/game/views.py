"""Read-only views of a running game.

The entity views are protocols that the engine's own entities satisfy, so reading one costs
nothing and mypy refuses a write. They follow the game as it runs, until it is restored.
"""

from collections.abc import Mapping, Set
from typing import NamedTuple, Protocol, TypeAlias

from engine.model.animation import Animation, Frame
from engine.model.base import Id
from engine.model.explorer import Gun, Hands
from engine.model.fighter import Fighter
from engine.model.objects import Object
from engine.model.species import Mood

Position: TypeAlias = tuple[float, float, float]
Bounds: TypeAlias = tuple[Position, Position]
"""The lowest and the highest corner of an axis-aligned box in the world."""


class EntityView(Protocol):
    """An entity in either kind of game."""

    @property
    def id(self) -> Id: ...
    @property
    def name(self) -> str: ...
    @property
    def object(self) -> Object: ...
    @property
    def animation(self) -> Animation: ...
    @property
    def frame(self) -> int: ...
    @property
    def current_frame(self) -> Frame: ...
    @property
    def animating(self) -> bool: ...
    @property
    def state(self) -> int: ...
    @property
    def goal(self) -> int: ...
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def z(self) -> float: ...
    @property
    def floor(self) -> float: ...
    @property
    def vy(self) -> float: ...
    @property
    def yaw(self) -> int: ...
    @property
    def health(self) -> int: ...
    @property
    def is_in_air(self) -> bool: ...
    @property
    def is_effect(self) -> bool: ...
    @property
    def is_gone(self) -> bool: ...


class RoomEntityView(EntityView, Protocol):
    """An entity in a level of rooms."""

    @property
    def x(self) -> int: ...
    @property
    def y(self) -> int: ...
    @property
    def z(self) -> int: ...
    @property
    def room(self) -> Id: ...
    @property
    def pitch(self) -> int: ...
    @property
    def roll(self) -> int: ...
    @property
    def speed(self) -> int: ...
    @property
    def status(self) -> int: ...


class ActorView(EntityView, Protocol):
    """An entity on a stage."""

    @property
    def fighter(self) -> Fighter: ...
    @property
    def side(self) -> str: ...
    @property
    def action(self) -> str: ...
    @property
    def facing(self) -> int: ...
    @property
    def playback(self) -> int: ...
    @property
    def vx(self) -> float: ...
    @property
    def vz(self) -> float: ...
    @property
    def energy(self) -> int: ...
    @property
    def shown_health(self) -> int: ...
    @property
    def max_health(self) -> int: ...


class Coverage(NamedTuple):
    """The triggers, or the entries of a stage, and the secrets that a run has come to."""

    touched: set[Id]
    fired: set[Id]
    secrets: set[int]


class CameraView(NamedTuple):
    """What triggers ask of the camera in rooms on this tick."""

    viewpoint: Id
    subject: Id
    glide: int


class ActivationView(NamedTuple):
    """An item's code bits, and the ticks that are left on its timer."""

    bits: int = 0
    timer: int | None = None


class ArmView(NamedTuple):
    """An arm that holds a gun. `raised` and `recoil` run from 0 to 1."""

    yaw: int
    pitch: int
    raised: float
    recoil: float
    is_flashing: bool


class ExplorerView(NamedTuple):
    """The hero's air, as a share of a full breath, its inventory and guns, and where it looks."""

    air: float
    stamina: float
    """The share of a whole sprint that is left."""
    hands: Hands
    carried: tuple[Id, ...]
    gun: Gun | None
    """The gun that is out, or that Draw would take out."""
    ammo: Mapping[Gun, int]
    """The shots that are left. Pistols need none."""
    held: Object | None
    """How that gun looks in the hands."""
    arms: tuple[ArmView, ...]
    """The left and the right arm while they hold guns, or one for both round a shotgun."""
    target: Id
    is_looking: bool
    head: tuple[int, int]
    """The pitch and the yaw by which the head is turned on the chest."""
    chest: tuple[int, int]


class AiView(NamedTuple):
    """A creature's mood, and the navigation boxes that it is in and is making for."""

    mood: Mood
    is_dead: bool
    box: int
    target_box: int
    required_box: int


class SearchView(NamedTuple):
    """The boxes that the latest wave of a creature's pathfinding has come to."""

    reached: Set[int]
    cut_off: Set[int]
    queued: Set[int]


class PlayerView(NamedTuple):
    """A player of a stage, and whom it last hit or was hit by."""

    actor: ActorView | None
    opponent: ActorView | None
    lives: int
    score: int
    number: int = 0
    """Which of the four players it is, from 0."""
