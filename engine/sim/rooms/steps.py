"""The update order of entities in rooms, and the small steps of each update."""

from engine.sim.animation import advance_frame
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld


def newest_first_then_hero(world: RoomWorld) -> list[RoomEntity]:
    """Return the entities in update order: the latest activated first, and the hero last."""
    hero = world.state.hero
    order = [] if hero is None else [hero]
    if len(world.state.active):
        order.extend(world.state.active.values())
        order.reverse()
    return order


def think(world: RoomWorld, entity: RoomEntity) -> bool:
    """Let an entity decide. Return True if that has taken it out of the level."""
    entity.touch()
    entity.behaviour.think(world, entity)
    entity.hurt = False
    return entity.is_out_of_play and entity.id not in world.state.active


def animate(world: RoomWorld, entity: RoomEntity) -> bool:
    """Count the frame's delay down, and advance when it is over. Return True if it is gone."""
    entity.wait -= 1
    if not entity.wait:
        advance_frame(world, entity)
    return entity.is_gone


def collide(world: RoomWorld, entity: RoomEntity) -> None:
    entity.behaviour.collide(world, entity)


def change_room(world: RoomWorld, entity: RoomEntity) -> bool:
    """Update the rooms' lists of entities after a move. Return True if the entity is gone."""
    if entity.listed_in is not entity.room and entity.behaviour.is_simulated and not entity.is_gone:
        world.add_to_room(entity)
    return entity.is_gone
