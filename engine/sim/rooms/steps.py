"""The update order of entities in rooms, and the small steps of each update."""

from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld


def newest_first_then_hero(world: RoomWorld) -> list[RoomEntity]:
    """Return the entities in update order: the latest activated first, and the hero last."""
    hero = world.state.hero
    return [*reversed(world.state.active.values()), *([hero] if hero else [])]


def think(world: RoomWorld, entity: RoomEntity) -> None:
    entity.behaviour.think(world, entity)
    entity.hurt = False


def collide(world: RoomWorld, entity: RoomEntity) -> None:
    entity.behaviour.collide(world, entity)


def change_room(world: RoomWorld, entity: RoomEntity) -> bool:
    """Update the rooms' lists of entities after a move. Return True if the entity is gone."""
    if entity.is_gone:
        world.remove_from_room(entity.id)
    elif (
        world.memory.room_by_entity.get(entity.id) != entity.room and entity.behaviour.is_simulated
    ):
        world.add_to_room(entity)
    return entity.is_gone
