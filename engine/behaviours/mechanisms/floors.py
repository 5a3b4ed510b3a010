"""Mechanisms to stand on: bridges, trapdoors, drawbridges, crumbling floors and lifts."""

from typing import Final

from engine.behaviours.explorer.interaction import collide_with_hero
from engine.behaviours.mechanisms.base import Device, find_floor
from engine.behaviours.mechanisms.doors import OPEN, SHUT
from engine.model.angles import AXES, quadrant
from engine.model.heights import CLICK, SECTOR
from engine.sim.entity import Status
from engine.sim.reasons import record_reason
from engine.sim.rooms.behaviour import deactivate, mechanism_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

WHOLE: Final = 0
SHAKING: Final = 1
FALLING: Final = 2
SHATTERED: Final = 3
CRUMBLING_HEIGHT: Final = 2 * CLICK
"""How far a crumbling floor's top is above its item."""


class Lift(Device):
    """A mechanism that goes to its open state while it is on.

    Its frames' platforms carry the hero.
    """

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.goal = OPEN if entity.activation.poll() else SHUT


class Bridge(Device):
    """A flat or sloping floor on the sectors whose trigger lists it."""

    runs_when_triggered = False
    is_platform = True

    def adjust_heights(
        self, entity: RoomEntity, x: int, y: int, z: int, floor: int, ceiling: int
    ) -> tuple[int, int]:
        along_x, along_z = AXES[quadrant(entity.yaw)]
        from_right = (z * along_x - x * along_z) % SECTOR
        return _slab(entity.y - from_right * mechanism_of(entity).slope // 4, y, floor, ceiling)


class Trapdoor(Lift):
    """A floor that covers its own sector and the one ahead while it is shut."""

    is_platform = True
    _solid_state = SHUT
    _sectors_ahead = (0, 1)

    def adjust_heights(
        self, entity: RoomEntity, x: int, y: int, z: int, floor: int, ceiling: int
    ) -> tuple[int, int]:
        along_x, along_z = AXES[quadrant(entity.yaw)]
        away = x // SECTOR - entity.x // SECTOR, z // SECTOR - entity.z // SECTOR
        is_covered = any(away == (n * along_x, n * along_z) for n in self._sectors_ahead)
        if is_covered and entity.state == self._solid_state and floor < entity.y < ceiling:
            return _slab(entity.y, y, floor, ceiling)
        return floor, ceiling


class Drawbridge(Trapdoor):
    """A floor that covers the two sectors behind its own while it is down."""

    _solid_state = OPEN
    _sectors_ahead = (-1, -2)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if entity.state == SHUT:
            collide_with_hero(world, entity, hero)


class CrumblingFloor(Device):
    """A floor that shakes and falls if it is triggered while the hero stands on it."""

    is_platform = True

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        hero = world.state.hero
        if entity.state == WHOLE and not (hero and hero.y == _top_of(entity)):
            record_reason(
                world, entity, "weight", "It was triggered, but held: nobody stood on top of it"
            )
            deactivate(world, entity)
        elif entity.state in (WHOLE, SHAKING):
            entity.goal = entity.state + 1
        elif entity.state == FALLING and entity.goal != SHATTERED:
            entity.airborne = True

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        find_floor(world, entity)
        if entity.status is Status.SPENT:
            deactivate(world, entity, Status.SPENT)
        elif entity.state == FALLING and entity.y <= entity.floor:
            entity.goal, entity.airborne, entity.vy = SHATTERED, False, 0
            entity.y = entity.y if entity.floor == WALL else entity.floor

    def adjust_heights(
        self, entity: RoomEntity, x: int, y: int, z: int, floor: int, ceiling: int
    ) -> tuple[int, int]:
        if entity.state in (WHOLE, SHAKING):
            return _slab(_top_of(entity), y, floor, ceiling)
        return floor, ceiling


def _top_of(crumbling: RoomEntity) -> int:
    return crumbling.y + CRUMBLING_HEIGHT + mechanism_of(crumbling).height


def _slab(top: int, y: int, floor: int, ceiling: int) -> tuple[int, int]:
    """Return the floor and ceiling at height `y`, given a slab one click thick with this top."""
    return (top, ceiling) if y >= top else (floor, top - CLICK)
