"""What the behaviours in rooms remember about each entity. It is part of every snapshot."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from engine.model.base import Id, Point
from engine.model.navigation import NO_BOX
from engine.model.species import Habit, Mood
from engine.nav.search import Search
from engine.sim.angles import DEGREE

FULL_AIR = 1800


class Hands(StrEnum):
    """What the hero's hands are doing, which decides whether it can grab or shoot."""

    FREE = "free"
    BUSY = "busy"
    DRAWING = "drawing"
    ARMED = "armed"
    HOLSTERING = "holstering"


class Medium(Enum):
    """Whether the hero is on land, at the water's surface or under water."""

    AIR = auto()
    SURFACE = auto()
    WATER = auto()


@dataclass(slots=True)
class Arm:
    """One of the hero's arms while it aims a pistol."""

    is_locked: bool = False
    yaw: int = 0
    pitch: int = 0
    """With `yaw`, where it points, from where the hero faces."""
    raised: int = 0
    recoil: int = 0
    """Ticks until it can fire again."""


@dataclass(slots=True)
class ExplorerMemory:
    """The hero's movement, swimming, weapons, inventory and buttons."""

    turn_rate: int = 0
    came_from: Point = (0, 0, 0)
    stands_firm: bool = False
    """Whether nothing may push it aside on this tick."""
    spring: int = 0
    """The upward speed that replaces the next jump's own, to reach a ledge."""
    downhill: int | None = None
    """The direction of its last slide."""

    medium: Medium = Medium.AIR
    began_in: Medium = Medium.AIR
    """A tick that starts in one medium finishes by that medium's rules."""
    stroke: int = 0
    """Swimming speed, in quarters of a unit."""
    air: int = FULL_AIR
    dive_wait: int = 0
    drift: Search | None = None
    """The way that a current takes it."""

    hands: Hands = Hands.FREE
    gun_wait: int = 0
    """Ticks until the pistols are drawn, or put away."""
    arms: tuple[Arm, Arm] = field(default_factory=lambda: (Arm(), Arm()))
    target: Id = ""
    carried: list[Id] = field(default_factory=list)
    """The objects that it has picked up and not yet used."""
    was_healing: bool = False
    is_mourned: bool = False

    held: frozenset[str] = frozenset()
    unheeded: dict[str, int | None] = field(default_factory=dict)
    """The presses that have led to nothing yet, each with the state that it asks for, if any."""
    weighed_in: int = 0
    """With `held`, the state in which they were last weighed."""


@dataclass(slots=True)
class CreatureMemory:
    """A creature's AI: its mood, its pathfinding and its current habit."""

    mood: Mood = Mood.BORED
    cause: str = "it has not looked for the hero yet"
    """Of its mood."""
    box: int = NO_BOX
    search: Search = field(default_factory=Search)
    destination: Point = (0, 0, 0)
    aim: Point = (0, 0, 0)
    """The point on the way there that it turns towards."""
    came_from: Point = (0, 0, 0)
    most_turn: int = DEGREE
    """That of the gait which it was last in."""
    turned: int = 0
    """On this tick."""
    habit: Habit | None = None
    has_struck: bool = False
    is_dead: bool = False


@dataclass(slots=True)
class MechanismMemory:
    """The state of a door, a push block, a keyhole or a boulder."""

    is_solid: bool = False
    """A door is a wall, or a block is part of the floor."""
    is_moving: bool = False
    """A block is being pushed or pulled, or is falling."""
    is_tried: bool = False
    """A keyhole's key has been taken out, and goes in on the next tick."""
    was_refused: bool = False
    came_from: Point = (0, 0, 0)
