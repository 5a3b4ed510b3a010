"""What the behaviours in rooms remember about each entity. It is part of every snapshot."""

from dataclasses import dataclass, field

from engine.model.angles import DEGREE
from engine.model.base import Id, Point
from engine.model.explorer import Hands, Medium
from engine.model.navigation import NO_BOX
from engine.model.species import Habit, Mood
from engine.nav.pathfinding import Search

FULL_AIR = 1800


@dataclass(slots=True)
class Arm:
    """One of the hero's arms while it aims a pistol."""

    is_locked: bool = False
    yaw: int = 0
    """The direction that the arm points in, relative to the way that the hero faces."""
    pitch: int = 0
    raised: int = 0
    """How many ticks of raising the arm have passed."""
    recoil: int = 0
    """Ticks until it can fire again."""


@dataclass(slots=True)
class ExplorerMemory:
    """The hero's movement, swimming, weapons, inventory and buttons."""

    turn_rate: int = 0
    old_position: Point = (0, 0, 0)
    """The position at the start of this tick."""
    is_unpushable: bool = False
    """Whether other entities cannot push the hero on this tick."""
    jump_speed_override: int = 0
    """The upward speed that replaces the next jump's own, to reach a ledge."""
    downhill: int | None = None
    """The direction of its last slide."""

    medium: Medium = Medium.AIR
    began_in: Medium = Medium.AIR
    """The medium at the start of this tick, whose rules apply for all of the tick."""
    swim_speed: int = 0
    """Swimming speed, in quarters of a unit."""
    air: int = FULL_AIR
    dive_wait: int = 0
    current_search: Search | None = None
    """The pathfinding search of the current that pulls the hero to a sink."""

    hands: Hands = Hands.FREE
    gun_wait: int = 0
    """Ticks until the pistols are drawn, or put away."""
    arms: tuple[Arm, Arm] = field(default_factory=lambda: (Arm(), Arm()))
    target: Id = ""
    inventory: list[Id] = field(default_factory=list)
    """The inventory: objects picked up and not yet used."""
    was_healing: bool = False
    death_reported: bool = False

    held: frozenset[str] = frozenset()
    ignored_presses: dict[str, int | None] = field(default_factory=dict)
    """The presses that have had no effect yet, each with the state that it asks for, if any."""
    tested_in_state: int = 0
    """The state in which the buttons in `held` were last tested for an effect."""


@dataclass(slots=True)
class CreatureMemory:
    """A creature's AI: its mood, its pathfinding and its current habit."""

    mood: Mood = Mood.BORED
    cause: str = "it has not looked for the hero yet"
    """Why the creature is in its mood, for the Why panel."""
    box: int = NO_BOX
    search: Search = field(default_factory=Search)
    destination: Point = (0, 0, 0)
    aim: Point = (0, 0, 0)
    """The point on the way to `destination` that the creature turns towards."""
    old_position: Point = (0, 0, 0)
    max_turn: int = DEGREE
    """The maximum turn per tick, from the gait that it was last in."""
    turned: int = 0
    """The angle turned on this tick."""
    habit: Habit | None = None
    has_struck: bool = False
    is_dead: bool = False


@dataclass(slots=True)
class MechanismMemory:
    """The state of a door, a push block, a keyhole or a boulder."""

    is_solid: bool = False
    """Whether a door is a wall, or a block is part of the floor."""
    is_moving: bool = False
    """Whether a block is being pushed or pulled, or is falling."""
    is_key_chosen: bool = False
    """Whether a keyhole's key has been chosen, and goes in on the next tick."""
    was_refused: bool = False
    old_position: Point = (0, 0, 0)
