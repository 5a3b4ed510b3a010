"""What the explorer remembers, and the small acts that its controls and reactions share."""

from dataclasses import dataclass

from engine.behaviours.explorer.states import Stance
from engine.model.base import Point
from engine.sim.angles import DEGREE
from engine.sim.animation import start
from engine.sim.entity import Entity
from engine.sim.world import World

HEIGHT = 762
RADIUS = 100
STEP_UP = 384

TURN_GAIN = 2 * DEGREE + DEGREE // 4
TURN_DRAG = 2 * DEGREE
JUMP_TURN, SLOW_TURN, MEDIUM_TURN, FAST_TURN = (limit * DEGREE for limit in (3, 4, 6, 8))


@dataclass(slots=True)
class Mind:
    turn_rate: int = 0
    came_from: Point = (0, 0, 0)


def cut_to(world: World, hero: Entity, role: str, frame: int = 0) -> bool:
    """Show another animation, and leave the state alone. False if the hero has no such one."""
    animation = hero.object.roles.get(role)
    if animation is not None:
        state = hero.state
        start(world, hero, animation, frame)
        hero.state = state
    return animation is not None


def force(world: World, hero: Entity, stance: Stance, role: str, frame: int = 0) -> bool:
    """Put the hero into a state and its animation, if it has that animation."""
    if has_it := cut_to(world, hero, role, frame):
        hero.state = hero.goal = stance
    return has_it


def is_playing(hero: Entity, role: str, frames: range) -> bool:
    return hero.animation is hero.object.roles.get(role) and hero.frame in frames
