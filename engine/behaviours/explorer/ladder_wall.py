"""Where the wall that the hero faces is a ladder, and gives its hands and feet a hold."""

from typing import Final

from engine.model.angles import AXES, quadrant, times
from engine.model.explorer import HEIGHT
from engine.model.heights import CLICK
from engine.model.room import CLIMB_FLAGS
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

HANDS: Final = 2 * CLICK
"""How far the hands are above the feet, at rest on a ladder."""
SLACK: Final = 70
"""How far a hand or a foot may be from the end of a ladder."""
SHOULDER: Final = 96
_AHEAD: Final = 128
_LOWEST_RUNG: Final = 58
_FLAGS: Final = [int(flag) for flag in CLIMB_FLAGS]


def faces_ladder(world: RoomWorld, hero: RoomEntity, aside: int = 0) -> bool:
    """Return whether the floor under the hero marks the side that it faces as a ladder."""
    x, z = _beside(hero, aside)
    _, ground = world.terrain.ground(x, hero.y + HEIGHT // 2, z, hero.room)
    return ground.flags & _FLAGS[quadrant(hero.yaw)] != 0


def heights_ahead(world: RoomWorld, hero: RoomEntity, y: int, aside: int = 0) -> tuple[int, int]:
    """Return the floor and the ceiling behind the wall's face, as seen from the height `y`."""
    along_x, along_z = AXES[quadrant(hero.yaw)]
    x, z = _beside(hero, aside)
    room, _ = world.terrain.locate(x, y, z, hero.room)
    x, z = x + times(along_x, _AHEAD), z + times(along_z, _AHEAD)
    _, _, floor, ceiling = world.terrain.probe(x, y, z, room)
    return floor, ceiling


def is_wall_at(world: RoomWorld, hero: RoomEntity, y: int, aside: int = 0) -> bool:
    """Return whether there is wall ahead at a height, and no opening."""
    floor, ceiling = heights_ahead(world, hero, y, aside)
    return floor == WALL or not floor < y < ceiling


def has_handhold(world: RoomWorld, hero: RoomEntity, hands: int, aside: int) -> bool:
    """Return whether a hand finds wall at or near a height."""
    return is_wall_at(world, hero, hands - SLACK, aside) or is_wall_at(
        world, hero, hands + SLACK, aside
    )


def has_space(world: RoomWorld, hero: RoomEntity, bottom: int, top: int, aside: int) -> bool:
    """Return whether the space in front of the wall is free between two heights."""
    x, z = _beside(hero, aside)
    _, _, floor, ceiling = world.terrain.probe(x, (bottom + top) // 2, z, hero.room)
    return floor != WALL and floor <= bottom and ceiling >= top


def can_hang(world: RoomWorld, hero: RoomEntity, hands: int, reach: int = SHOULDER) -> bool:
    """Return whether the hero can hang by its hands at a height, out to `reach` on its right."""
    for aside in (reach, -SHOULDER if reach > 0 else SHOULDER):
        is_free = has_space(world, hero, hands - HEIGHT - _LOWEST_RUNG, hands - SLACK, aside)
        if not (is_free and has_handhold(world, hero, hands, aside)):
            return False
    return True


def can_reach(world: RoomWorld, hero: RoomEntity, feet: int, aside: int) -> bool:
    """Return whether a climber whose feet are at a height has space and a handhold to one side."""
    is_free = has_space(world, hero, feet - _LOWEST_RUNG, feet + HANDS - SLACK, aside)
    return is_free and has_handhold(world, hero, feet + HANDS, aside)


def can_stand(world: RoomWorld, hero: RoomEntity, feet: int) -> bool:
    """Return whether both hands and both feet have a hold, with the feet at a height."""
    for aside in (SHOULDER, -SHOULDER):
        if not (
            can_reach(world, hero, feet, aside) and is_wall_at(world, hero, feet + SLACK, aside)
        ):
            return False
    return True


def _beside(hero: RoomEntity, right: int) -> tuple[int, int]:
    along_x, along_z = AXES[quadrant(hero.yaw)]
    return hero.x + times(along_z, right), hero.z - times(along_x, right)
