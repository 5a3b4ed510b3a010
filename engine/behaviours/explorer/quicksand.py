"""Quicksand: the hero wades through it slowly, sinks, and chokes once it is under."""

from typing import Final

from engine.behaviours.explorer.hero import force_state
from engine.behaviours.explorer.later_moves import has_move
from engine.model.angles import divide, polar_offset
from engine.model.explorer import HeroMove, HeroState
from engine.model.heights import CLICK
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import FULL_AIR
from engine.sim.rooms.movement import GRAVITY
from engine.sim.rooms.world import RoomWorld

SINK_SPEED: Final = 2
DEEPEST_VAULT: Final = 3 * CLICK
"""From deeper than this, the hero cannot climb out."""
_OVER_HEAD: Final = 775
_CHOKING: Final = 6
_BREATH: Final = 10
_DAMAGE: Final = 10
_STOPPED: Final = 8
_MAX_ROOMS: Final = 64


def sink(world: RoomWorld, hero: RoomEntity) -> bool:
    """Note how deep the hero is in quicksand, and brake its fall. Return whether it is in any."""
    memory, terrain = hero.explorer, world.terrain
    grid = terrain.grid(hero.room)
    memory.is_in_quicksand = grid.is_quicksand and has_move(world, hero, HeroMove.QUICKSAND)
    if not memory.is_in_quicksand:
        return False
    sector = grid.nearest(hero.x, hero.z)
    for _ in range(_MAX_ROOMS):
        if not terrain.grid(sector.above).is_quicksand:
            break
        sector = terrain.grid(sector.above).nearest(hero.x, hero.z)
    memory.depth = max(sector.ceiling - hero.y, 1)
    if hero.airborne and hero.vy < 0:
        hero.speed -= divide(hero.speed, _STOPPED)
        hero.vy = min(divide(3 * max(hero.vy, -CLICK // 2), 4), -SINK_SPEED) + GRAVITY
        if abs(hero.speed) < _STOPPED and force_state(world, hero, HeroState.STAND, "stand"):
            hero.airborne, hero.vy, hero.speed = False, 0, 0
    return True


def breathe(hero: RoomEntity) -> None:
    """Use up the hero's air while its head is under, and then its health."""
    memory = hero.explorer
    if memory.depth <= _OVER_HEAD:
        memory.air = min(memory.air + _BREATH, FULL_AIR)
    elif hero.health > 0:
        memory.air = max(memory.air - _CHOKING, -1)
        if memory.air < 0:
            hero.health -= _DAMAGE


def slow_down(hero: RoomEntity) -> None:
    """Take back half of this tick's step."""
    if not hero.airborne:
        x, z = polar_offset(hero.heading or 0, divide(hero.speed, 2))
        hero.x, hero.z = hero.x - x, hero.z - z
