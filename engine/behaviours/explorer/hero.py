"""What the explorer remembers, and the small acts that its controls and reactions share."""

from dataclasses import dataclass, field
from enum import Enum, auto

from engine.behaviours.explorer.cues import BuiltInCue
from engine.behaviours.explorer.states import Stance
from engine.model.base import Id, Point
from engine.nav.search import Search
from engine.sim.angles import DEGREE
from engine.sim.animation import advance, start
from engine.sim.entity import Entity
from engine.sim.reasons import withdraw
from engine.sim.rooms.behaviour import Hands
from engine.sim.rooms.movement import travel
from engine.sim.rooms.world import rooms_of
from engine.sim.world import World

HEIGHT = 762
RADIUS = 100
STEP_UP = 384
FULL_AIR = 1800

TURN_GAIN = 2 * DEGREE + DEGREE // 4
TURN_DRAG = 2 * DEGREE
JUMP_TURN, SLOW_TURN, MEDIUM_TURN, FAST_TURN = (limit * DEGREE for limit in (3, 4, 6, 8))
LEAN = 3 * DEGREE // 2
GLANCE = 5 * DEGREE


class Medium(Enum):
    AIR = auto()
    SURFACE = auto()
    WATER = auto()


@dataclass(slots=True)
class Arm:
    is_locked: bool = False
    yaw: int = 0
    pitch: int = 0
    """With `yaw`, where it points, from where the hero faces."""
    raised: int = 0
    recoil: int = 0
    """Ticks until it can fire again."""


@dataclass(slots=True)
class ExplorerMemory:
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


def heed(hero: Entity, button: str) -> None:
    """A press has been answered, so whatever was said against it no longer holds."""
    hero.mind.unheeded.pop(button, None)
    withdraw(hero, button)


def cut_to(world: World, hero: Entity, role: str, cue: BuiltInCue | None = None) -> bool:
    """Show another animation, and leave the state alone. False if the hero has no such one."""
    animation = hero.object.roles.get(role)
    if animation is not None:
        state = hero.state
        start(world, hero, animation, cue.frame(animation) if cue else 0)
        hero.state = state
    return animation is not None


def force(
    world: World, hero: Entity, stance: Stance, role: str, cue: BuiltInCue | None = None
) -> bool:
    """Put the hero into a state and its animation, if it has that animation."""
    if has_it := cut_to(world, hero, role, cue):
        hero.state = hero.goal = stance
    return has_it


def is_playing(hero: Entity, role: str, cue: BuiltInCue) -> bool:
    animation = hero.animation
    return animation is hero.object.roles.get(role) and hero.frame in cue.frames(animation)


def has_reached(hero: Entity, cue: BuiltInCue) -> bool:
    """Return whether the hero shows the frame of a cue."""
    return hero.frame == cue.frame(hero.animation)


def extra_tick(world: World, entity: Entity) -> None:
    """Play one more frame within this tick, as the game does when it starts certain moves."""
    advance(world, entity)
    travel(world, entity)


def find_room(world: World, hero: Entity, height: int) -> None:
    """Take the room, and the floor, of the point that is this far above the hero's feet."""
    terrain = rooms_of(world).terrain
    hero.room, _, hero.floor, _ = terrain.probe(*hero.point(height), hero.room)
