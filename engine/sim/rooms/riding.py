"""Carrying the hero on a moving platform."""

from engine.model.base import Point
from engine.model.heights import SECTOR
from engine.sim.animation import start_animation
from engine.sim.rooms.entity import PlatformState, RoomEntity
from engine.sim.rooms.platforms import covers, platform_state, platform_top, register_platform
from engine.sim.rooms.unstick import MIN_HEADROOM
from engine.sim.rooms.world import RoomWorld
from engine.terrain.rooms import RoomTerrain


def carry_rider(world: RoomWorld, entity: RoomEntity) -> None:
    """Move the hero along with the platform that it stands on.

    A platform that would squeeze the hero against a ceiling or a floor waits where it was.
    """
    before = entity.platform
    if before is None and entity.clip_frame.platform is None:
        return
    terrain, hero = world.terrain, world.state.hero
    now = platform_state(entity)
    if before is None or now.top != before.top:
        register_platform(terrain, entity)
        if before and hero and hero is not entity:
            if _would_crush(terrain, entity, before, hero):
                _restore_platform(world, entity, before)
                return
            _carry(terrain, entity, before.top, hero)
    entity.platform = now


def _would_crush(
    terrain: RoomTerrain, entity: RoomEntity, before: PlatformState, hero: RoomEntity
) -> bool:
    """Return whether a platform's move would crush the hero against a ceiling or a floor."""
    x, y, z = hero.point()
    if not covers(entity, x - entity.x, z - entity.z):
        return False
    _, _, floor, ceiling = terrain.probe(x, y + 1, z, hero.room)
    if y >= before.y:
        top = platform_top(entity)[1]
        return before.top[1] < top == floor and ceiling - top < MIN_HEADROOM
    # The hero probes from over its head, and would take anything lower for a floor.
    return entity.y < before.y and ceiling == entity.y < floor + SECTOR


def _carry(terrain: RoomTerrain, entity: RoomEntity, before: Point, hero: RoomEntity) -> None:
    """Move a hero who stands on the platform with it, unless a wall or a ceiling is in the way."""
    x, z = hero.x - before[0], hero.z - before[2]
    if not hero.airborne and hero.y == before[1] and covers(entity, x, z):
        at_x, hero.y, at_z = platform_top(entity)
        _, _, floor, ceiling = terrain.probe(at_x + x, hero.y + 1, at_z + z, hero.room)
        if floor <= hero.y <= ceiling - MIN_HEADROOM:
            hero.x, hero.z = at_x + x, at_z + z


def _restore_platform(world: RoomWorld, entity: RoomEntity, saved: PlatformState) -> None:
    entity.x, _, entity.z = saved.top
    entity.y, entity.room = saved.y, saved.room
    if clip := entity.clips.by_id(saved.animation):
        start_animation(world, entity, clip, saved.frame)
