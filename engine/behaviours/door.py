"""A door: open while its circuit is on, and a wall while it is shut."""

from dataclasses import dataclass

from engine.model.navigation import NO_BOX
from engine.model.room import Side
from engine.sim.behaviour import Behaviour
from engine.sim.entity import Entity
from engine.sim.room_site import rooms_of
from engine.sim.world import World
from engine.terrain.doorways import doorway
from engine.terrain.sector import Sector

SHUT, OPEN = 0, 1


@dataclass(slots=True)
class _Leaf:
    solid: bool = True


class Door(Behaviour):
    def begin(self, world: World, entity: Entity) -> None:
        entity.mind = _Leaf()

    def think(self, world: World, entity: Entity) -> None:
        wanted = OPEN if rooms_of(world).memory.circuits[entity.id].poll() else SHUT
        if entity.state != wanted:
            entity.goal = wanted
            return
        solid = wanted == SHUT and not _hero_is_in_the_way(world, entity)
        if solid != entity.mind.solid:
            entity.mind.solid = solid
            self.attach(world, entity)

    def attach(self, world: World, entity: Entity) -> None:
        site, solid = rooms_of(world), entity.mind.solid
        rooms = site.terrain.rooms
        for name, cell in doorway(site.memory.items[entity.id], rooms):
            site.terrain.override(name, cell, Sector(cell) if solid else None)
            beyond = rooms[name].leads_to[Side.WALL].get(cell, name)
            if beyond not in rooms:
                continue
            box = site.box_of(beyond, rooms[beyond].cell_of(rooms[name], cell))
            if box != NO_BOX and site.navigation.boxes[box].blockable:
                (site.blocked.add if solid else site.blocked.discard)(box)


def _hero_is_in_the_way(world: World, door: Entity) -> bool:
    """A door never walls the hero in."""
    site, hero = rooms_of(world), world.state.hero
    if hero is None or hero.room not in site.terrain.rooms:
        return False
    standing_on = site.terrain.rooms[hero.room].cell_at(hero.x, hero.z)
    return (hero.room, standing_on) in doorway(site.memory.items[door.id], site.terrain.rooms)
