"""Wall collision for creatures: keeping to their boxes, and walking, flying or swimming."""

from typing import Final

from engine.behaviours.creature.deaths import land
from engine.behaviours.creature.turning import lean_into
from engine.model.angles import DEGREE, QUARTER_TURN, bearing, clamp, sign, square, times, wrap
from engine.model.base import Point
from engine.model.heights import CLICK, SECTOR
from engine.model.navigation import NO_BOX
from engine.nav.graph import SpeciesGraph
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_top
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.movement import land as touch_down
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_FASTEST_DESCENT: Final = CLICK // 4
_NEEDS_CLIMBING: Final = 3 * CLICK // 2
_CLIMBING_GAP: Final = 75
_RUNNING: Final[Status] = Status.RUNNING


def resolve_move(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph) -> None:
    """Correct a creature's move for zones, edges and other creatures, and set its height."""
    ai, top = creature.ai, bounding_top(creature)
    head = creature.y + top
    if ai.box != NO_BOX:
        box = _stay_in_zone(world, creature, nav, head)
        if _keep_clear(world, creature, nav, box, head):
            _glance_off(creature, nav)
    is_jumping = creature.airborne and not ai.is_falling
    if not is_jumping and _must_wait(world, creature, nav):
        creature.x, creature.y, creature.z = ai.old_position
    elif nav.fly and not (ai.is_dead and nav.species.death is not None):
        _fly(world, creature, nav, head, 0 if nav.swims else top)
    else:
        _walk(world, creature, head, is_jumping)


def drop_straight(creature: RoomEntity, then: int) -> bool:
    """End a drop that heeds no boxes, if it has reached the floor. Return whether it has."""
    creature.ai.lands_in = None
    if creature.y >= creature.floor:
        return False
    land(creature)
    creature.goal = then
    return True


def _glance_off(creature: RoomEntity, nav: SpeciesGraph) -> None:
    ai = creature.ai
    species = nav.species if ai.table is None else ai.table.species  # The form that it turned in.
    if species.turns_at_walls:
        creature.yaw = wrap(creature.yaw + ai.turned)
    lean_into(creature, times(ai.lean, 2) if species.leans_at_walls else 0)


def _stay_in_zone(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, head: int) -> int:
    """Stop a creature at the edge of a sector that it may not enter, and return its box."""
    home, (old_x, _, old_z) = creature.ai.box, creature.ai.old_position
    box = _box_at(world, creature, nav, (creature.x, head, creature.z))
    if box == home or _may_enter(nav, home, box):
        return box
    # The game compares the sector's X with its Z here, so the creature jumps to an edge along Z.
    column, row, south = creature.x >> 10, old_z >> 10, old_z - old_z % SECTOR
    creature.x = _in_sector_of(old_x, creature.x)
    if column == row:
        creature.z = _in_sector_of(old_z, creature.z) if box == NO_BOX else creature.z
    else:
        creature.z = south if column < row else south + SECTOR - 1
    box = _box_at(world, creature, nav, (creature.x, head, creature.z))
    return home if box == NO_BOX else box


def _may_enter(nav: SpeciesGraph, home: int, box: int) -> bool:
    is_in_zone = box != NO_BOX and nav.zones[box] == nav.zones[home]
    return is_in_zone and nav.can_climb(nav.box(box).height - nav.box(home).height)


def _box_at(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, at: Point) -> int:
    return nav.graph.box_at(world.terrain, at[0], at[1], at[2], creature.room)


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
        tangent = -QUARTER_TURN // 2 if side_x == side_z else QUARTER_TURN // 2
        bars_z = (abs(wrap(creature.yaw - tangent)) < QUARTER_TURN) == (side_z < 0)
        bars_x = not bars_z
    creature.x = x + out_x if bars_x else x
    creature.z = z + out_z if bars_z else z
    return bars_x or bars_z


def _is_barred(
    world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, box: int, head: Point
) -> bool:
    """Return whether a creature in `box` may not reach to a point at the height of its head."""
    return not _may_overhang(nav, creature.ai, box, _box_at(world, creature, nav, head), head[1])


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
        if other.speed and other.status is _RUNNING and other is not world.state.hero:
            x, y, z = other.x - creature.x, other.y - creature.y, other.z - creature.z
            if square(x) + square(y) + square(z) < square(nav.radius):
                return True
    return False


def _walk(world: RoomWorld, creature: RoomEntity, head: int, is_jumping: bool) -> None:
    (x, y, z), terrain = creature.point(), world.terrain
    room, _, floor, _ = terrain.probe(x, y, z, terrain.locate(x, head, z, creature.room)[0])
    if floor == WALL:
        creature.x, creature.y, creature.z = creature.ai.old_position
    elif is_jumping:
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
    climb, (old_x, old_y, old_z) = creature.clips.by_role("climb"), creature.ai.old_position
    step_x, step_z = (
        sign((creature.x >> 10) - (old_x >> 10)),
        sign((creature.z >> 10) - (old_z >> 10)),
    )
    if climb is None or climb.state == creature.state or not (step_x or step_z):
        return False
    if not step_z:
        creature.x = _before_edge(old_x, step_x)
    elif not step_x:
        creature.z = _before_edge(old_z, step_z)
    if not (step_x and step_z):
        creature.yaw = bearing(step_x, step_z)
    creature.y = creature.floor = old_y
    start_animation(world, creature, climb)
    creature.ai.max_turn = 0
    return True


def _before_edge(position: int, step: int) -> int:
    """Return where a climb starts on one axis, for a ledge that is a step from this sector."""
    first = position - position % SECTOR
    return first + SECTOR - _CLIMBING_GAP if step > 0 else first + _CLIMBING_GAP


def _fly(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, head: int, top: int) -> None:
    """Rise or sink towards the aim. One that is in the floor or the ceiling backs out of it."""
    ai, terrain, y = creature.ai, world.terrain, creature.y
    room, _, floor, ceiling = terrain.probe(creature.x, head, creature.z, creature.room)
    rise = clamp(ai.aim[1] - y, nav.fly)
    is_low = y + rise < floor
    if is_low or y + top + rise > ceiling:
        if y < floor if is_low else y + top > ceiling:
            creature.x, _, creature.z = ai.old_position
            rise = nav.fly if is_low else -nav.fly
        else:
            rise, creature.y = 0, floor if is_low else y
    creature.y += rise
    creature.room, _, creature.floor, _ = terrain.probe(creature.x, head, creature.z, room)
    slant = -bearing(rise, creature.speed) if creature.speed else 0
    creature.pitch += clamp(slant - creature.pitch, DEGREE)
