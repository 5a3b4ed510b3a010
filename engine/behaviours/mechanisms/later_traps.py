"""Traps from Tomb Raider 2 on that travel: spiked walls and ceilings, and rolling blades."""

from typing import Final

from engine.behaviours.explorer.interaction import anchor_of, collide_with_hero, touch
from engine.behaviours.mechanisms.base import Device, find_floor
from engine.behaviours.mechanisms.traps import Blade, damage_on_touch
from engine.model.angles import HALF_TURN, wrap
from engine.model.heights import SECTOR
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import mechanism_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_BLADE_CLEARANCE: Final = 3 * SECTOR // 2


class SpikedWall(Device):
    """Moves straight on while it is on, until the floor is not level with it. It hurts on touch."""

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        is_on = entity.activation.poll() and entity.status is not Status.SPENT
        if is_on and not self._advance(world, entity, mechanism_of(entity).speed):
            entity.status = Status.SPENT
        find_floor(world, entity)
        if damage_on_touch(world, entity):
            del world.memory.touches[entity.id]

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        collide_with_hero(world, entity, hero)

    def _advance(self, world: RoomWorld, entity: RoomEntity, speed: int) -> bool:
        """Move for one tick if there is room, and return whether there was."""
        x, y, z = anchor_of(entity).offset(0, 0, speed)
        if is_free := world.terrain.floor_at(x, y, z, entity.room) == y:
            entity.x, entity.z = x, z
        return is_free


class SpikedCeiling(SpikedWall):
    """Comes down while it is on, until it is a sector above the floor."""

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        touch(world, entity, hero)

    def _advance(self, world: RoomWorld, entity: RoomEntity, speed: int) -> bool:
        x, y, z = entity.point(-speed)
        if is_free := y - world.terrain.floor_at(x, y, z, entity.room) >= SECTOR:
            entity.y = y
        return is_free


class RollingBlade(Blade):
    """A blade that rolls along the floor at its animation's speed, and turns round at a wall."""

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        find_floor(world, entity)
        if entity.floor != WALL:
            entity.y = entity.floor
        ahead = _BLADE_CLEARANCE if entity.speed > 0 else -_BLADE_CLEARANCE
        x, y, z = anchor_of(entity).offset(0, 0, ahead)
        if entity.speed and world.terrain.floor_at(x, y, z, entity.room) == WALL:
            entity.yaw = wrap(entity.yaw + HALF_TURN)
