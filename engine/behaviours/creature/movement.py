"""Wall collision for creatures: keeping to their boxes, and walking, flying or swimming."""

from typing import Final

from engine.model.angles import AXES, DEGREE, bearing, clamp, quadrant, square, times, wrap
from engine.model.base import Point
from engine.model.navigation import NO_BOX
from engine.model.room import CLICK, SECTOR
from engine.nav.graph import SpeciesGraph
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.movement import land as touch_down
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_FASTEST_DESCENT: Final = CLICK // 4
_FLOAT_SPEED: Final = CLICK // 8
_NEEDS_CLIMBING: Final = 3 * CLICK // 2
_CLIMBING_GAP: Final = 75


def resolve_move(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph) -> None:
    """Correct a creature's move for zones, edges and other creatures, and set its height."""
    ai = creature.ai
    top = bounding_box(creature).top
    if ai.box != NO_BOX:
        head = creature.y + max(top, 1)
        box = _stay_in_zone(world, creature, nav, head)
        if box != NO_BOX and _keep_clear(world, creature, nav, box, head):
            creature.yaw = wrap(creature.yaw + ai.turned)
    if creature.speed and not creature.airborne and _must_wait(world, creature, nav):
        creature.x, creature.y, creature.z = ai.old_position
    elif nav.swims and (ai.is_dead or not nav.fly):
        _float(world, creature, nav)
    elif nav.fly and not ai.is_dead:
        _fly(world, creature, nav, top)
    else:
        _walk(world, creature, nav, top)


def _stay_in_zone(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, head: int) -> int:
    """Stop a creature at the edge of a sector that it may not enter, and return its box."""
    home = creature.ai.box
    x, z, (old_x, _, old_z) = creature.x, creature.z, creature.ai.old_position
    if x >> 10 == old_x >> 10 and z >> 10 == old_z >> 10:
        return home
    box = world.box_at(x, head, z, creature.room)
    is_in_zone = box != NO_BOX and nav.zones[box] == nav.zones[home]
    if is_in_zone and nav.can_climb(nav.box(box).height - nav.box(home).height):
        return box
    creature.x, creature.z = _in_sector_of(old_x, x), _in_sector_of(old_z, z)
    return home


def _in_sector_of(home: int, position: int) -> int:
    """Return `position` clamped to the sector that `home` is in, on one axis."""
    first = home - home % SECTOR
    return min(max(position, first), first + SECTOR - 1)


def _keep_clear(
    world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, box: int, head: int
) -> bool:
    """Push a creature its radius away from sectors that it may not enter.

    Return whether it moved.
    """
    x, z, radius = creature.x, creature.z, min(nav.radius, SECTOR // 2)
    (side_x, out_x), (side_z, out_z) = _overhang(x, radius), _overhang(z, radius)
    if not (side_x or side_z):
        return False
    ahead_x, ahead_z = x + times(side_x, radius), z + times(side_z, radius)
    bars_x = side_x != 0 and _is_barred(world, creature, nav, box, (ahead_x, head, z))
    bars_z = side_z != 0 and _is_barred(world, creature, nav, box, (x, head, ahead_z))
    is_at_corner = side_x != 0 and side_z != 0 and not (bars_x or bars_z)
    if is_at_corner and _is_barred(world, creature, nav, box, (ahead_x, head, ahead_z)):
        # It slips round a corner on the side that it is turned towards.
        is_turned_right = wrap(creature.yaw - bearing(side_x, side_z)) > 0
        bars_z = is_turned_right == (side_x == side_z)
        bars_x = not bars_z
    creature.x = x + out_x if bars_x else x
    creature.z = z + out_z if bars_z else z
    return bars_x or bars_z


def _is_barred(
    world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, box: int, head: Point
) -> bool:
    """Return whether a creature in `box` may not reach to a point at the height of its head."""
    other = world.box_at(head[0], head[1], head[2], creature.room)
    return other != box and not _may_overhang(nav, creature.ai, box, other, head[1])


def _overhang(position: int, radius: int) -> tuple[int, int]:
    """Return the side on which a radius sticks out of its sector, and the shift that ends that."""
    inside = position % SECTOR
    if inside < radius:
        return -1, radius - inside
    return (1, SECTOR - radius - inside) if inside > SECTOR - radius else (0, 0)


def _may_overhang(nav: SpeciesGraph, ai: CreatureMemory, box: int, other: int, head: int) -> bool:
    """Return whether a creature in `box` may reach into the box `other`.

    It goes down further than it could climb back only where its route does.
    """
    if other == NO_BOX or nav.is_closed(other):
        return False
    height, onward = nav.box(other).height, ai.search.exits[box]
    climb = height - nav.box(box).height
    if climb < -nav.step and height < nav.box(box if onward == NO_BOX else onward).height:
        return False
    is_too_low = nav.fly and head < height - nav.fly
    return nav.can_climb(climb) and not is_too_low


def _must_wait(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph) -> bool:
    """Return whether a creature must wait for a moving one that entered the room after it."""
    for other in world.index.room(creature.room).residents.entities:
        if other is creature:
            break
        if other.speed and other.status is Status.RUNNING and other.id in world.state.active:
            x, y, z = other.x - creature.x, other.y - creature.y, other.z - creature.z
            if square(x) + square(y) + square(z) < square(nav.radius):
                return True
    return False


def _walk(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, top: int) -> None:
    x, y, z = creature.point()
    room, _, floor, _ = world.terrain.probe(x, y + min(top, CLICK) + 1, z, creature.room)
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
    climb, (old_x, _, old_z) = creature.clips.by_role("climb"), creature.ai.old_position
    x, z = creature.x, creature.z
    step = x // SECTOR - old_x // SECTOR, z // SECTOR - old_z // SECTOR
    if climb is None or step not in AXES or creature.ai.is_dead:
        return False
    creature.yaw = bearing(step[0], step[1])
    along_x, along_z = AXES[quadrant(creature.yaw)]
    creature.x = _in_sector_of(old_x, x) - along_x * _CLIMBING_GAP
    creature.z = _in_sector_of(old_z, z) - along_z * _CLIMBING_GAP
    start_animation(world, creature, climb)
    creature.ai.max_turn = 0
    return True


def _fly(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, top: int) -> None:
    ai, terrain = creature.ai, world.terrain
    x, y, z = creature.point()
    room, _, floor, ceiling = terrain.probe(x, y + top, z, creature.room)
    highest = ceiling - (0 if nav.swims else top)
    if nav.swims and (surface := terrain.water_level(x, z, creature.room)) is not None:
        highest = min(highest, surface - CLICK)
    if floor <= y <= highest or (floor <= y and nav.swims and y <= ceiling):
        rise = clamp(max(min(_cruising_height(ai, nav), highest), floor) - y, nav.fly)
        creature.room, creature.floor = room, floor
    else:
        rise = 0 if floor == WALL else nav.fly if y < floor else -nav.fly
        creature.x, _, creature.z = ai.old_position
    creature.y += rise
    slant = bearing(-rise, creature.speed) if creature.speed > 0 else 0
    creature.pitch += clamp(slant - creature.pitch, DEGREE)


def _cruising_height(ai: CreatureMemory, nav: SpeciesGraph) -> int:
    """Return the height to fly at: the aim's, or that of a higher box just ahead on the route."""
    if ai.box == NO_BOX:
        return ai.aim[1]
    height, onward = max(ai.aim[1], nav.box(ai.box).height), ai.search.next_box(nav, ai.box)
    return height if onward == NO_BOX else max(height, nav.box(onward).height)


def _float(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph) -> None:
    """Move a dead or surface-swimming creature towards the water's surface, or else the floor."""
    (x, y, z), terrain = creature.point(), world.terrain
    creature.room, _, creature.floor, _ = terrain.probe(x, y, z, creature.room)
    surface = terrain.water_level(x, z, creature.room)
    level = creature.floor if surface is None else surface
    if level != WALL:
        creature.y += clamp(level - y, _FLOAT_SPEED)
