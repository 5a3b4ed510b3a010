"""A door: open while its activation is on, and a wall while it is shut."""

from typing import Final

from engine.behaviours.explorer.interaction import collide_with_hero
from engine.behaviours.mechanisms.base import Device
from engine.model.room import Side
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_reason
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.doorways import doorway
from engine.terrain.sector import Sector

SHUT: Final = 0
OPEN: Final = 1


class Door(Device):
    """Opens when triggered. Shut, it is a wall and blocks creatures' boxes."""

    changes_sectors = True

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        super().begin(world, entity)
        entity.device.is_solid = True

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        wanted = OPEN if entity.activation.poll() else SHUT
        if entity.state != wanted:
            entity.goal = wanted
            return
        if passer := _in_doorway(world, entity) if wanted == SHUT else None:
            reason = Phrase("It could not close: {} stood in the doorway", passer.name)
            record_reason(world, entity, "doorway", reason)
        solid = wanted == SHUT and not passer
        if solid != entity.device.is_solid:
            entity.device.is_solid = solid
            self.attach(world, entity)

    def attach(self, world: RoomWorld, entity: RoomEntity) -> None:
        solid, rooms = entity.device.is_solid, world.terrain.rooms
        item = world.level.items.get(entity.id)
        entity.device.doorway = tuple(doorway(item, rooms)) if item else ()
        for name, cell in entity.device.doorway:
            world.terrain.override(name, cell, Sector(cell) if solid else None)
            beyond = rooms[name].portal_rooms[Side.WALL].get(cell, name)
            if beyond in rooms:
                world.terrain.set_closed(beyond, rooms[beyond].cell_of(rooms[name], cell), solid)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        collide_with_hero(world, entity, hero)


def _in_doorway(world: RoomWorld, door: RoomEntity) -> RoomEntity | None:
    """Return the hero or a passing creature that stands in the doorway, which keeps it open."""
    hero = world.state.hero
    bodies = [] if hero is None else [hero]
    if not door.device.is_solid:
        bodies += [each for each in world.state.active.values() if each.object.species]
    for each in bodies:
        for room, cell in door.device.doorway:
            if room == each.room:
                grid = world.terrain.grid(room)
                if cell == ((each.x >> 10) - grid.x, (each.z >> 10) - grid.z):
                    return each
    return None
