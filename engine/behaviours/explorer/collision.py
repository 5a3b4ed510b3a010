"""Wall collision for the hero, and its collision with floors, ceilings and static meshes."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, final

from engine.behaviours.explorer.diagonals import ways_across
from engine.behaviours.explorer.hero import STEP_UP
from engine.model.angles import AXES, polar_offset, quadrant, square, times
from engine.model.base import Id, Point
from engine.model.explorer import HEIGHT, RADIUS
from engine.model.heights import SECTOR
from engine.model.room import Cell
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.static_collision import static_mesh_at
from engine.sim.rooms.world import RoomWorld
from engine.sim.shapes import Extent
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL, Sector

NO_LIMIT: Final = WALL
LEDGE_TOLERANCE: Final = 60
"""How much a ledge may slope across the hero's shoulders, or differ from where its hands are."""
_OVER_HEAD: Final = 160


@final
@dataclass(frozen=True)
class Limits:
    """The steps, drops and ceilings that a state can move on to. Anything else is a wall."""

    drop: int = STEP_UP
    rise: int = STEP_UP
    stoop: int = 0
    """How far a ceiling ahead may be below the top of the head."""
    steep_is_wall: bool = False
    steep_is_pit: bool = False
    lava_is_pit: bool = False
    radius: int = RADIUS
    height: int = HEIGHT
    hang: int = 0
    """How far the body reaches below the hero's position, as a swimmer's does."""


@final
class Probe:
    """The floor and ceiling at one point, relative to a hero whose feet are at the height `y`."""

    def __init__(self, terrain: RoomTerrain, x: int, y: int, z: int, room: Id, height: int) -> None:
        head = y + height
        room, ground, floor, ceiling = terrain.probe(x, head + _OVER_HEAD, z, room)
        self.x, self.z, self.room = x, z, room
        self.ground: Sector = ground
        self.rise = WALL if floor == WALL else floor - y
        """From the feet up to the floor."""
        self.headroom = WALL if ceiling == WALL else ceiling - head
        """From the head up to the ceiling."""


class Contact(Enum):
    """The side on which the hero has collided."""

    NONE = auto()
    FRONT = auto()
    LEFT = auto()
    RIGHT = auto()
    HEAD = auto()
    BROW = auto()
    """A ceiling ahead that is exactly as low as the move allows."""
    CRUSHED = auto()


@final
class CollisionInfo:
    """The result of `probe_collision`: four probes, the side that was hit, and the way clear."""

    def __init__(self, middle: Probe, front: Probe, left: Probe, right: Probe) -> None:
        self.middle, self.front, self.left, self.right = middle, front, left, right
        self.contact = Contact.NONE
        self.push: Point = (0, 0, 0)
        self.hits_static = False

    @property
    def is_head_on(self) -> bool:
        return self.contact is Contact.FRONT or self.contact is Contact.BROW

    @property
    def faces_level_ledge(self) -> bool:
        return (
            self.contact is Contact.FRONT
            and abs(self.left.rise - self.right.rise) < LEDGE_TOLERANCE
        )

    @property
    def has_space_on_top(self) -> bool:
        return all(edge.rise <= edge.headroom for edge in (self.front, self.left, self.right))


def probe_collision(
    world: RoomWorld, hero: RoomEntity, limits: Limits, heading: int | None = None
) -> CollisionInfo:
    """Test for collision under the hero, and at three points on the edge that it moves towards."""
    (x, y, z), terrain = hero.point(-limits.hang), world.terrain
    direction = (hero.heading or 0) if heading is None else heading
    along_x, along_z = AXES[quadrant(direction)]
    info = _probe_edge(terrain, hero, limits, direction)
    front, room = info.front, info.right.room

    old_x, old_y, old_z = hero.explorer.old_position
    all_the_way_back = (old_x - x, old_y - y, old_z - z)
    if solid := static_mesh_at(world, (x, y, z), room, limits.radius, limits.height):
        _collide_with_static(info, solid, x, z, limits.radius, (along_x, along_z), all_the_way_back)
        out_x, _, out_z = info.push
        _, _, floor, ceiling = terrain.probe(x + out_x, y, z + out_z, room)
        if floor > y + SECTOR // 2 or ceiling < y + limits.height:
            info.push = (-out_x, 0, -out_z)
    out_x, _, out_z = info.push
    duck = min(info.middle.headroom, 0)

    # Tomb Raider 1 lifts a hero that gets into a corner onto its top, and its rules keep that.
    is_in_step = (
        info.middle.rise > STEP_UP
        and info.middle.rise > limits.rise
        and (info.middle.ground.is_part or world.has_later_rules)
    )
    if info.middle.rise == WALL or is_in_step:
        info.contact, info.push = Contact.FRONT, all_the_way_back
    elif info.middle.rise >= info.middle.headroom:
        info.contact, info.push = Contact.CRUSHED, all_the_way_back
    elif _stops(front, limits) or front.headroom < -limits.stoop:
        info.contact = Contact.FRONT
        info.push = (
            (_back_into(front.x, x), duck, old_z - z)
            if along_x
            else (old_x - x, duck, _back_into(front.z, z))
        )
    elif front.headroom == -limits.stoop:
        info.contact, info.push = Contact.BROW, all_the_way_back
    elif (is_left := _stops(info.left, limits)) or _stops(info.right, limits):
        info.contact, corner = (Contact.LEFT, info.left) if is_left else (Contact.RIGHT, info.right)
        to_x = x + (out_x if along_x else _back_into(corner.x, front.x))
        to_z = z + (_back_into(corner.z, front.z) if along_x else out_z)
        info.push = (to_x - x, duck, to_z - z)
        # Between two corners that only touch, the game would push the hero into one of them.
        if to_x // SECTOR != x // SECTOR or to_z // SECTOR != z // SECTOR:
            next_door = Probe(terrain, to_x, y, to_z, hero.room, limits.height)
            if next_door.rise > max(limits.rise, STEP_UP):
                info.push = (old_x - x, duck, old_z - z)
    elif info.middle.headroom <= 0:
        info.contact, info.push = Contact.HEAD, (out_x, duck, out_z)
    if is_in_step:
        _step_back(terrain, hero, info, limits)
    elif info.contact is not Contact.NONE and not info.hits_static:
        _allow_for_diagonals(terrain, hero, info, limits)
    if world.has_later_rules and info.contact is not Contact.CRUSHED:
        # The floor that counts is the one that the push leads to, or a fall could miss it.
        to_x, to_z = x + info.push[0], z + info.push[2]
        if to_x // SECTOR != info.middle.x // SECTOR or to_z // SECTOR != info.middle.z // SECTOR:
            info.middle = Probe(terrain, to_x, y, to_z, hero.room, limits.height)
    return info


def _allow_for_diagonals(
    terrain: RoomTerrain, hero: RoomEntity, info: CollisionInfo, limits: Limits
) -> None:
    """Correct the push where what was hit may be a diagonal, and not a sector's edge.

    The shortest push that clears it is taken, so the hero slides along a diagonal wall.
    """
    side = info.contact
    hit = info.left if side is Contact.LEFT else info.right if side is Contact.RIGHT else info.front
    if (
        side is Contact.HEAD
        or side is Contact.CRUSHED
        or not (hit.ground.is_part or info.middle.ground.is_part)
    ):
        return
    x, y, z = hero.point(-limits.hang)
    highest, height = max(limits.rise, STEP_UP), limits.height
    pushes = ways_across(hit.x, hit.z, x, z) if hit.ground.is_part else []
    pushes += [(info.push[0], info.push[2]), (_back_into(hit.x, x), 0), (0, _back_into(hit.z, z))]
    pushes.sort(key=_length)
    for out_x, out_z in pushes:
        edge = _limited(Probe(terrain, hit.x + out_x, y, hit.z + out_z, hero.room, height), limits)
        if _stops(edge, limits) or edge.headroom < -limits.stoop:
            continue
        middle = Probe(terrain, x + out_x, y, z + out_z, hero.room, height)
        is_level = abs(middle.rise - info.middle.rise) <= STEP_UP or hero.airborne
        if is_level and middle.rise <= highest and middle.rise < middle.headroom:
            info.middle, info.push = middle, (out_x, min(middle.headroom, 0), out_z)
            return
    _step_back(terrain, hero, info, limits)


def _step_back(terrain: RoomTerrain, hero: RoomEntity, info: CollisionInfo, limits: Limits) -> None:
    """Make the push undo this tick's move along the ground, and probe the floor there."""
    old_x, _, old_z = hero.explorer.old_position
    info.middle = Probe(terrain, old_x, hero.y - limits.hang, old_z, hero.room, limits.height)
    info.push = (old_x - hero.x, min(info.middle.headroom, 0), old_z - hero.z)


def _length(push: tuple[int, int]) -> int:
    return square(push[0]) + square(push[1])


def _probe_edge(
    terrain: RoomTerrain, hero: RoomEntity, limits: Limits, heading: int
) -> CollisionInfo:
    """Probe the four points. Each probe starts in the room where the one before ended."""
    (x, y, z), height = hero.point(-limits.hang), limits.height
    along_x, along_z = AXES[quadrant(heading)]
    reach_x, reach_z = times(along_x, limits.radius), times(along_z, limits.radius)
    edge_x, edge_z = x + reach_x, z + reach_z
    aside_x, aside_z = polar_offset(heading, limits.radius)
    front_x, front_z = (edge_x, z + aside_z) if along_x else (x + aside_x, edge_z)
    middle = Probe(terrain, x, y, z, hero.room, height)
    front = Probe(terrain, front_x, y, front_z, middle.room, height)
    left = Probe(terrain, edge_x - reach_z, y, edge_z + reach_x, front.room, height)
    right = Probe(terrain, edge_x + reach_z, y, edge_z - reach_x, left.room, height)
    return CollisionInfo(
        middle, _limited(front, limits), _limited(left, limits), _limited(right, limits)
    )


def _stops(edge: Probe, limits: Limits) -> bool:
    return not -limits.drop <= edge.rise <= limits.rise


def _collide_with_static(
    info: CollisionInfo, solid: Extent, x: int, z: int, radius: int, along: Cell, back: Point
) -> None:
    """Record a collision with a static mesh: at the side if within a radius, and else in front."""

    def way_out(position: int, low: float, high: float) -> int:
        before, after = int(low) - radius - position, int(high) + radius - position
        return before if -before < after else after

    out_x, out_z = way_out(x, solid.min_x, solid.max_x), way_out(z, solid.min_z, solid.max_z)
    to_the_right = out_x * along[1] - out_z * along[0]
    info.hits_static = True
    if abs(to_the_right) > radius:
        info.contact = Contact.FRONT
        info.push = (out_x, 0, back[2]) if along[0] else (back[0], 0, out_z)
    else:
        info.contact = Contact.LEFT if to_the_right > 0 else Contact.RIGHT
        info.push = (0, 0, out_z) if along[0] else (out_x, 0, 0)


def _limited(probe: Probe, limits: Limits) -> Probe:
    """Make a slope or a death floor that the state avoids a wall or a pit, and return the probe."""
    is_steep = probe.ground.is_steep
    if probe.rise > 0 and is_steep and limits.steep_is_wall:
        probe.rise = WALL + 1
    elif probe.rise < 0 and (
        (is_steep and limits.steep_is_pit) or (probe.ground.lava and limits.lava_is_pit)
    ):
        probe.rise = -SECTOR // 2
    return probe


def _back_into(position: int, home: int) -> int:
    """Return the shift on one axis that takes `position` out of its sector, towards `home`."""
    first = position - position % SECTOR
    if home < first:
        return first - 1 - position
    return first + SECTOR + 1 - position if home >= first + SECTOR else 0
