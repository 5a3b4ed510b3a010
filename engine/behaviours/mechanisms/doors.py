"""A door: open while its activation is on, and a wall while it is shut."""

from engine.behaviours.explorer.interaction import collide_with_hero
from engine.behaviours.mechanisms.base import Device, is_on
from engine.model.base import Id
from engine.model.room import Cell, Side
from engine.sim.reasons import record_reason
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import MechanismMemory
from engine.sim.rooms.world import RoomWorld
from engine.terrain.doorways import doorway
from engine.terrain.sector import Sector

SHUT, OPEN = 0, 1


class Door(Device):
    """Opens when triggered. Shut, it is a wall and blocks creatures' boxes."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.device = MechanismMemory(is_solid=True)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        wanted = OPEN if is_on(world, entity) else SHUT
        if entity.state != wanted:
            entity.goal = wanted
            return
        if passer := _in_doorway(world, entity) if wanted == SHUT else None:
            record_reason(
                world, entity, "doorway", f"It could not close: {passer.name} stood in the doorway"
            )
        solid = wanted == SHUT and not passer
        if solid != entity.device.is_solid:
            entity.device.is_solid = solid
            self.attach(world, entity)

    def attach(self, world: RoomWorld, entity: RoomEntity) -> None:
        solid = entity.device.is_solid
        rooms = world.terrain.rooms
        for name, cell in _doorway(world, entity):
            world.terrain.override(name, cell, Sector(cell) if solid else None)
            beyond = rooms[name].portal_rooms[Side.WALL].get(cell, name)
            if beyond not in rooms:
                continue
            world.set_blocked(world.box_of(beyond, rooms[beyond].cell_of(rooms[name], cell)), solid)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        collide_with_hero(world, entity, hero)


def _in_doorway(world: RoomWorld, door: RoomEntity) -> RoomEntity | None:
    """Return the hero or a passing creature that stands in the doorway, which keeps it open."""
    rooms, hero = world.terrain.rooms, world.state.hero
    bodies = [hero] if hero else []
    if not door.device.is_solid:
        bodies += (each for each in world.state.active.values() if each.object.species)
    for each in bodies:
        room = rooms.get(each.room)
        if room and (each.room, room.cell_at(each.x, each.z)) in _doorway(world, door):
            return each
    return None


def _doorway(world: RoomWorld, door: RoomEntity) -> list[tuple[Id, Cell]]:
    item = world.memory.items.get(door.id)
    return doorway(item, world.terrain.rooms) if item else []
