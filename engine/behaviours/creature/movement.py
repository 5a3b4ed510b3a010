"""Creature collision: keeping to the boxes that it may use, and walking, flying or swimming."""

from itertools import islice

from engine.behaviours.creature.perception import NavContext
from engine.model.angles import AXES, DEGREE, bearing, clamp, quadrant, wrap
from engine.model.navigation import NO_BOX
from engine.model.room import CLICK, SECTOR
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.movement import land as touch_down
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_FASTEST_DESCENT = CLICK // 4
_FLOAT_SPEED = CLICK // 8
_NEEDS_CLIMBING = 3 * CLICK // 2
_CLIMBING_GAP = 75


def resolve_move(world: RoomWorld, creature: RoomEntity, nav: NavContext) -> None:
    """Correct a creature's move for zones, edges and other creatures, and set its height."""
    ai = creature.ai
    top = bounding_box(creature).top
    if ai.box != NO_BOX:
        head = creature.y + max(top, 1)
        box = _stay_in_zone(creature, nav, head)
        if box != NO_BOX and _keep_clear(creature, nav, box, head):
            creature.yaw = wrap(creature.yaw + ai.turned)
    if creature.speed and not creature.airborne and _must_wait(world, creature, nav):
        creature.x, creature.y, creature.z = ai.old_position
    elif nav.species.swims and (ai.is_dead or not nav.species.fly):
        _float(creature, nav)
    elif nav.species.fly and not ai.is_dead:
        _fly(creature, nav, top)
    else:
        _walk(world, creature, nav, top)


def _stay_in_zone(creature: RoomEntity, nav: NavContext, head: int) -> int:
    """Stop a creature at the edge of a sector that it may not enter, and return its box."""
    home, species = creature.ai.box, nav.species
    x, z, (old_x, _, old_z) = creature.x, creature.z, creature.ai.old_position
    if x >> 10 == old_x >> 10 and z >> 10 == old_z >> 10:
        return home
    box = nav.world.box_at(x, head, z, creature.room)
    if box != NO_BOX and nav.zones[box] == nav.zones[home]:
        climb = nav.boxes[box].height - nav.boxes[home].height
        if -species.drop <= climb <= species.step:
            return box
    creature.x, creature.z = _in_sector_of(old_x, x), _in_sector_of(old_z, z)
    return home


def _in_sector_of(home: int, position: int) -> int:
    """Return `position` clamped to the sector that `home` is in, on one axis."""
    first = home - home % SECTOR
    return min(max(position, first), first + SECTOR - 1)


def _keep_clear(creature: RoomEntity, nav: NavContext, box: int, head: int) -> bool:
    """Push a creature its radius away from sectors that it may not enter.

    Return whether it moved.
    """
    x, z, radius = creature.x, creature.z, min(nav.species.radius, SECTOR // 2)
    (side_x, out_x), (side_z, out_z) = _overhang(x, radius), _overhang(z, radius)
    if not (side_x or side_z):
        return False

    def is_barred(along_x: int, along_z: int) -> bool:
        other = nav.world.box_at(x + along_x * radius, head, z + along_z * radius, creature.room)
        return other != box and not _may_overhang(nav, creature.ai, box, other, head)

    bars_x, bars_z = side_x and is_barred(side_x, 0), side_z and is_barred(0, side_z)
    if side_x and side_z and not (bars_x or bars_z) and is_barred(side_x, side_z):
        # It slips round a corner on the side that it is turned towards.
        is_turned_right = wrap(creature.yaw - bearing(side_x, side_z)) > 0
        bars_z = is_turned_right == (side_x == side_z)
        bars_x = not bars_z
    creature.x = x + out_x if bars_x else x
    creature.z = z + out_z if bars_z else z
    return bool(bars_x or bars_z)


def _overhang(position: int, radius: int) -> tuple[int, int]:
    """Return the side on which a radius sticks out of its sector, and the shift that ends that."""
    inside = position % SECTOR
    if inside < radius:
        return -1, radius - inside
    return (1, SECTOR - radius - inside) if inside > SECTOR - radius else (0, 0)


def _may_overhang(nav: NavContext, ai: CreatureMemory, box: int, other: int, head: int) -> bool:
    """Return whether a creature in `box` may reach into the box `other`.

    It goes down further than it could climb back only where its route does.
    """
    if other == NO_BOX or other in nav.closed:
        return False
    species, height = nav.species, nav.boxes[other].height
    climb = height - nav.boxes[box].height
    if climb < -species.step and height < nav.boxes[ai.search.exits.get(box, box)].height:
        return False
    is_too_low = species.fly and head < height - species.fly
    return -species.drop <= climb <= species.step and not is_too_low


def _must_wait(world: RoomWorld, creature: RoomEntity, nav: NavContext) -> bool:
    """Return whether a creature must wait for a moving one that entered the room after it."""
    active, radius = world.state.active, nav.species.radius
    for name in nav.world.memory.entities_by_room.get(creature.room, ()):
        if name == creature.id:
            break
        other = active.get(name)
        if other and other.speed and other.status is Status.RUNNING:
            x, y, z = other.x - creature.x, other.y - creature.y, other.z - creature.z
            if x * x + y * y + z * z < radius * radius:
                return True
    return False


def _walk(world: RoomWorld, creature: RoomEntity, nav: NavContext, top: int) -> None:
    x, y, z = creature.point()
    room, _, floor, _ = nav.world.terrain.probe(x, y + min(top, CLICK) + 1, z, creature.room)
    if floor == WALL:
        creature.x, creature.y, creature.z = creature.ai.old_position
    elif creature.airborne:
        creature.room, creature.floor = room, floor
        if y <= floor:
            touch_down(world, creature, floor)
    elif floor - y < _NEEDS_CLIMBING or not _starts_to_climb(world, creature):
        creature.room, creature.floor = room, floor
        creature.y, creature.pitch = max(floor, y - _FASTEST_DESCENT), 0


def _starts_to_climb(world: RoomWorld, creature: RoomEntity) -> bool:
    """Line a creature up under a ledge and start its climb.

    Return False if it cannot climb. The animation's own shift then puts it on top.
    """
    climb, (old_x, _, old_z) = creature.object.roles.get("climb"), creature.ai.old_position
    x, z = creature.x, creature.z
    step = x // SECTOR - old_x // SECTOR, z // SECTOR - old_z // SECTOR
    if climb is None or step not in AXES or creature.ai.is_dead:
        return False
    creature.yaw = bearing(*step)
    along_x, along_z = AXES[quadrant(creature.yaw)]
    creature.x = _in_sector_of(old_x, x) - along_x * _CLIMBING_GAP
    creature.z = _in_sector_of(old_z, z) - along_z * _CLIMBING_GAP
    start_animation(world, creature, climb)
    creature.ai.max_turn = 0
    return True


def _fly(creature: RoomEntity, nav: NavContext, top: int) -> None:
    ai, species, terrain = creature.ai, nav.species, nav.world.terrain
    x, y, z = creature.point()
    room, _, floor, ceiling = terrain.probe(x, y + top, z, creature.room)
    highest = ceiling - (0 if species.swims else top)
    if species.swims and (surface := terrain.water_level(x, z, creature.room)) is not None:
        highest = min(highest, surface - CLICK)
    if floor <= y <= highest or (floor <= y and species.swims and y <= ceiling):
        rise = clamp(max(min(_cruising_height(ai, nav), highest), floor) - y, species.fly)
        creature.room, creature.floor = room, floor
    else:
        rise = 0 if floor == WALL else species.fly if y < floor else -species.fly
        creature.x, _, creature.z = ai.old_position
    creature.y += rise
    slant = bearing(-rise, creature.speed) if creature.speed > 0 else 0
    creature.pitch += clamp(slant - creature.pitch, DEGREE)


def _cruising_height(ai: CreatureMemory, nav: NavContext) -> int:
    """Return the height to fly at: the aim's, or that of a higher box just ahead on the route."""
    route = ai.search.route(ai.box, nav.closed)
    return max([ai.aim[1], *(nav.boxes[box].height for box in islice(route, 2))])


def _float(creature: RoomEntity, nav: NavContext) -> None:
    """Move a dead or surface-swimming creature towards the water's surface, or else the floor."""
    (x, y, z), terrain = creature.point(), nav.world.terrain
    creature.room, _, creature.floor, _ = terrain.probe(x, y, z, creature.room)
    surface = terrain.water_level(x, z, creature.room)
    level = creature.floor if surface is None else surface
    if level != WALL:
        creature.y += clamp(level - y, _FLOAT_SPEED)
