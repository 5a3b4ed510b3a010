"""The hero's collision with walls, floors, ceilings and static meshes."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.behaviours.explorer.hero import STEP_UP
from engine.model.angles import AXES, polar_offset, quadrant
from engine.model.base import Point
from engine.model.explorer import HEIGHT, RADIUS
from engine.model.room import SECTOR, Cell
from engine.sim.hit_detection import Extent
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL, Sector

NO_LIMIT = WALL
LEDGE_TOLERANCE = 60
"""How much a ledge may slope across the hero's shoulders, or differ from where its hands are."""
_OVER_HEAD = 160


class Limits(NamedTuple):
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


class Probe(NamedTuple):
    """The floor and ceiling at one point, relative to the hero."""

    rise: int
    """From the feet up to the floor."""
    headroom: int
    """From the head up to the ceiling."""
    ground: Sector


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


@dataclass(slots=True)
class CollisionInfo:
    """The result of `sense`: four probes, the side that was hit, and the push that clears it."""

    middle: Probe
    front: Probe
    left: Probe
    right: Probe
    contact: Contact = Contact.NONE
    push: Point = (0, 0, 0)
    hits_static: bool = False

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
    (x, y, z), room = hero.point(-limits.hang), hero.room
    heading = (hero.heading or 0) if heading is None else heading
    terrain, head = world.terrain, y + limits.height

    def probe(point: tuple[int, int]) -> Probe:
        nonlocal room
        room, ground, floor, ceiling = terrain.probe(point[0], head + _OVER_HEAD, point[1], room)
        return Probe(
            WALL if floor == WALL else floor - y,
            WALL if ceiling == WALL else ceiling - head,
            ground,
        )

    along_x, along_z = AXES[quadrant(heading)]
    edge_x, edge_z = x + along_x * limits.radius, z + along_z * limits.radius
    aside_x, aside_z = polar_offset(heading, limits.radius)
    front = (edge_x, z + aside_z) if along_x else (x + aside_x, edge_z)
    left = (edge_x - along_z * limits.radius, edge_z + along_x * limits.radius)
    right = (edge_x + along_z * limits.radius, edge_z - along_x * limits.radius)
    middle = probe((x, z))
    ahead, to_left, to_right = [_apply_limits(probe(at), limits) for at in (front, left, right)]
    info = CollisionInfo(middle, ahead, to_left, to_right)

    old_x, old_y, old_z = hero.explorer.old_position
    all_the_way_back = (old_x - x, old_y - y, old_z - z)
    if solid := world.scenery_at((x, y, z), room, limits.radius, limits.height):
        _collide_with_static(info, solid, x, z, limits.radius, (along_x, along_z), all_the_way_back)
        out_x, _, out_z = info.push
        _, _, floor, ceiling = terrain.probe(x + out_x, y, z + out_z, room)
        if floor > y + SECTOR // 2 or ceiling < head:
            info.push = (-out_x, 0, -out_z)
    out_x, _, out_z = info.push
    duck = min(info.middle.headroom, 0)

    def stops(edge: Probe) -> bool:
        return not -limits.drop <= edge.rise <= limits.rise

    def sideways_from(corner: tuple[int, int]) -> Point:
        to_x = x + (out_x if along_x else _back_into(corner[0], front[0]))
        to_z = z + (_back_into(corner[1], front[1]) if along_x else out_z)
        # Between two corners that only touch, the game would push the hero into one of them.
        is_next_door = to_x // SECTOR != x // SECTOR or to_z // SECTOR != z // SECTOR
        if is_next_door and probe((to_x, to_z)).rise > max(limits.rise, STEP_UP):
            return all_the_way_back
        return to_x - x, duck, to_z - z

    if info.middle.rise == WALL:
        info.contact, info.push = Contact.FRONT, all_the_way_back
    elif info.middle.rise >= info.middle.headroom:
        info.contact, info.push = Contact.CRUSHED, all_the_way_back
    elif stops(info.front) or info.front.headroom < -limits.stoop:
        info.contact = Contact.FRONT
        info.push = (
            (_back_into(front[0], x), duck, old_z - z)
            if along_x
            else (old_x - x, duck, _back_into(front[1], z))
        )
    elif info.front.headroom == -limits.stoop:
        info.contact, info.push = Contact.BROW, all_the_way_back
    elif stops(info.left):
        info.contact, info.push = Contact.LEFT, sideways_from(left)
    elif stops(info.right):
        info.contact, info.push = Contact.RIGHT, sideways_from(right)
    elif info.middle.headroom <= 0:
        info.contact, info.push = Contact.HEAD, (out_x, duck, out_z)
    return info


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


def _apply_limits(probe: Probe, limits: Limits) -> Probe:
    """Return the probe, with a slope or death floor that the state avoids made a wall or a pit."""
    if not probe.rise:
        return probe
    is_steep = probe.ground.is_steep
    if probe.rise > 0 and is_steep and limits.steep_is_wall:
        return probe._replace(rise=WALL + 1)
    if probe.rise < 0 and (
        (is_steep and limits.steep_is_pit) or (probe.ground.lava and limits.lava_is_pit)
    ):
        return probe._replace(rise=-SECTOR // 2)
    return probe


def _back_into(position: int, home: int) -> int:
    """Return the shift on one axis that takes `position` out of its sector, towards `home`."""
    first = position - position % SECTOR
    if home < first:
        return first - 1 - position
    return first + SECTOR + 1 - position if home >= first + SECTOR else 0
