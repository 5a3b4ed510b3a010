"""A door: open while its activation is on, and a wall while it is shut."""

from dataclasses import dataclass

from engine.behaviours.explorer.interaction import bar_the_way
from engine.behaviours.mechanisms.base import Device, is_on
from engine.model.base import Id
from engine.model.room import Cell, Side
from engine.sim.entity import Entity
from engine.sim.reasons import give
from engine.sim.rooms.world import rooms_of
from engine.sim.world import World
from engine.terrain.doorways import doorway
from engine.terrain.sector import Sector

SHUT, OPEN = 0, 1


@dataclass(slots=True)
class _Leaf:
    solid: bool = True


class Door(Device):
    def begin(self, world: World, entity: Entity) -> None:
        entity.mind = _Leaf()

    def think(self, world: World, entity: Entity) -> None:
        wanted = OPEN if is_on(world, entity) else SHUT
        if entity.state != wanted:
            entity.goal = wanted
            return
        if passer := _in_doorway(world, entity) if wanted == SHUT else None:
            give(world, entity, "doorway", f"It could not bar the way: {passer.name} stood in it")
        solid = wanted == SHUT and not passer
        if solid != entity.mind.solid:
            entity.mind.solid = solid
            self.attach(world, entity)

    def attach(self, world: World, entity: Entity) -> None:
        site, solid = rooms_of(world), entity.mind.solid
        rooms = site.terrain.rooms
        for name, cell in _doorway(world, entity):
            site.terrain.override(name, cell, Sector(cell) if solid else None)
            beyond = rooms[name].leads_to[Side.WALL].get(cell, name)
            if beyond not in rooms:
                continue
            site.block(site.box_of(beyond, rooms[beyond].cell_of(rooms[name], cell)), solid)

    def meet(self, world: World, entity: Entity, hero: Entity) -> None:
        bar_the_way(world, entity, hero)


def _in_doorway(world: World, door: Entity) -> Entity | None:
    """A door never walls in the hero, or a creature that is on its way through."""
    rooms, hero = rooms_of(world).terrain.rooms, world.state.hero
    bodies = [hero] if hero else []
    if not door.mind.solid:
        bodies += (each for each in world.state.active.values() if each.object.species)
    for each in bodies:
        room = rooms.get(each.room)
        if room and (each.room, room.cell_at(each.x, each.z)) in _doorway(world, door):
            return each
    return None


def _doorway(world: World, door: Entity) -> list[tuple[Id, Cell]]:
    site = rooms_of(world)
    item = site.memory.items.get(door.id)
    return doorway(item, site.terrain.rooms) if item else []
