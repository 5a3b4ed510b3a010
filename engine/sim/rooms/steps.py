"""The order of entities in rooms, and the small steps of their turns."""

from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld


def newest_first_then_hero(world: RoomWorld) -> list[RoomEntity]:
    hero = world.state.hero
    return [*reversed(world.state.active.values()), *([hero] if hero else [])]


def think(world: RoomWorld, entity: RoomEntity) -> None:
    entity.behaviour.think(world, entity)
    entity.hurt = False


def settle(world: RoomWorld, entity: RoomEntity) -> None:
    entity.behaviour.settle(world, entity)


def change_room(world: RoomWorld, entity: RoomEntity) -> bool:
    """Keep each room's list of entities true. A removed entity's turn ends here."""
    if entity.is_gone:
        world.remove_from_room(entity.id)
    elif world.memory.homes.get(entity.id) != entity.room and entity.behaviour.is_simulated:
        world.add_to_room(entity)
    return entity.is_gone
