"""Keeping a creature on the floors that it may use."""

from engine.behaviours.creature.mind import Mind
from engine.model.navigation import NO_BOX
from engine.model.room import CLICK, SECTOR
from engine.model.species import Species
from engine.nav.zones import zone_kind_of
from engine.sim.entity import Entity
from engine.sim.room_site import rooms_of
from engine.sim.travel import land
from engine.sim.world import World
from engine.terrain.sector import WALL

_FASTEST_DESCENT = CLICK // 4


def keep_footing(world: World, creature: Entity, species: Species) -> None:
    mind: Mind = creature.mind
    site = rooms_of(world)
    boxes = site.navigation.boxes
    zones = site.navigation.zones_of(zone_kind_of(species), site.memory.flipped)
    eye = creature.y + CLICK

    def is_open(x: int, z: int) -> bool:
        box = site.box_under(x, eye, z, creature.room)
        if box == NO_BOX or mind.box == NO_BOX:
            return box != NO_BOX
        climb = boxes[box].height - boxes[mind.box].height
        return box == mind.box or (
            box not in site.blocked
            and zones[box] == zones[mind.box]
            and -species.drop <= climb <= species.step
        )

    # One axis at a time, so that it slides along what stops it.
    old_x, old_z = mind.came_from
    x = int(creature.x) if is_open(int(creature.x), old_z) else old_x
    z = int(creature.z) if is_open(x, int(creature.z)) else old_z
    radius = min(species.radius, SECTOR // 2)
    x += _clearance(x, radius, is_open(x - radius, z), is_open(x + radius, z))
    z += _clearance(z, radius, is_open(x, z - radius), is_open(x, z + radius))
    creature.x, creature.z = x, z

    room, _ = site.terrain.locate(x, eye, z, creature.room)
    floor = site.terrain.floor_at(x, eye, z, room)
    if floor == WALL:
        return
    creature.room, creature.floor = room, floor
    if not creature.airborne:
        creature.y = max(floor, creature.y - _FASTEST_DESCENT)
    elif creature.y <= floor and creature.toss <= 0:
        land(world, creature, floor)


def _clearance(position: int, radius: int, open_before: bool, open_after: bool) -> int:
    """The shift that keeps a radius out of the closed sectors on either side."""
    inside = position % SECTOR
    if inside < radius and not open_before:
        return radius - inside
    if inside > SECTOR - radius and not open_after:
        return SECTOR - radius - inside
    return 0
