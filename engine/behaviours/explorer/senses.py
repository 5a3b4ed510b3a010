"""What the explorer finds under it and around it, and the push that gets it clear."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.behaviours.explorer.hero import HEIGHT, RADIUS, STEP_UP
from engine.model.base import Point
from engine.model.room import SECTOR
from engine.sim.angles import quadrant, stride
from engine.sim.entity import Entity
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL, Sector

ANY = WALL
_OVER_HEAD = 160
_AXES = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Limits(NamedTuple):
    """What a move may go on to."""

    drop: int = STEP_UP
    rise: int = STEP_UP
    stoop: int = 0
    """How far a ceiling ahead may be below the top of the head."""
    steep_is_wall: bool = False
    steep_is_pit: bool = False
    lava_is_pit: bool = False
    radius: int = RADIUS
    height: int = HEIGHT


class Probe(NamedTuple):
    rise: int
    """From the feet up to the floor."""
    headroom: int
    """From the head up to the ceiling."""
    ground: Sector


class Contact(Enum):
    NONE = auto()
    FRONT = auto()
    LEFT = auto()
    RIGHT = auto()
    HEAD = auto()
    BROW = auto()
    """A ceiling ahead that is exactly as low as the move allows."""
    CRUSHED = auto()


@dataclass(slots=True)
class Senses:
    middle: Probe
    front: Probe
    left: Probe
    right: Probe
    contact: Contact = Contact.NONE
    push: Point = (0, 0, 0)


def sense(terrain: RoomTerrain, hero: Entity, limits: Limits) -> Senses:
    """Probe under the hero, and at three points along the edge that it moves towards."""
    x, y, z, room = int(hero.x), int(hero.y), int(hero.z), hero.room
    heading = hero.heading or 0

    def probe(point: tuple[int, int]) -> Probe:
        nonlocal room
        at_x, at_z = point
        room, sector = terrain.locate(at_x, y + limits.height + _OVER_HEAD, at_z, room)
        ground = terrain.bottom(at_x, at_z, room, sector)[1]
        floor = ground.floor_at(at_x, at_z)
        ceiling = terrain.top(at_x, at_z, sector).ceiling_at(at_x, at_z)
        return Probe(
            WALL if floor == WALL else floor - y,
            WALL if ceiling == WALL else ceiling - y - limits.height,
            ground,
        )

    along_x, along_z = _AXES[quadrant(heading)]
    edge_x, edge_z = x + along_x * limits.radius, z + along_z * limits.radius
    aside_x, aside_z = stride(heading, limits.radius)
    front = (edge_x, z + aside_z) if along_x else (x + aside_x, edge_z)
    left = (edge_x - along_z * limits.radius, edge_z + along_x * limits.radius)
    right = (edge_x + along_z * limits.radius, edge_z - along_x * limits.radius)
    middle = probe((x, z))
    ahead, to_left, to_right = (_judged(probe(at), limits) for at in (front, left, right))
    found = Senses(middle, ahead, to_left, to_right)

    old_x, old_y, old_z = hero.mind.came_from
    all_the_way_back = (old_x - x, old_y - y, old_z - z)
    duck = min(found.middle.headroom, 0)

    def stops(edge: Probe) -> bool:
        return not -limits.drop <= edge.rise <= limits.rise

    def sideways_from(corner: tuple[int, int]) -> Point:
        if along_x:
            return 0, duck, _back_into(corner[1], front[1])
        return _back_into(corner[0], front[0]), duck, 0

    if found.middle.rise == WALL:
        found.contact, found.push = Contact.FRONT, all_the_way_back
    elif found.middle.rise >= found.middle.headroom:
        found.contact, found.push = Contact.CRUSHED, all_the_way_back
    elif stops(found.front) or found.front.headroom < -limits.stoop:
        found.contact = Contact.FRONT
        found.push = (
            (_back_into(front[0], x), duck, old_z - z)
            if along_x
            else (old_x - x, duck, _back_into(front[1], z))
        )
    elif found.front.headroom == -limits.stoop:
        found.contact, found.push = Contact.BROW, all_the_way_back
    elif stops(found.left):
        found.contact, found.push = Contact.LEFT, sideways_from(left)
    elif stops(found.right):
        found.contact, found.push = Contact.RIGHT, sideways_from(right)
    elif found.middle.headroom <= 0:
        found.contact, found.push = Contact.HEAD, (0, duck, 0)
    return found


def _judged(probe: Probe, limits: Limits) -> Probe:
    """Make a floor that the move must keep off look too high or too low."""
    is_steep = probe.ground.is_steep
    if probe.rise > 0 and is_steep and limits.steep_is_wall:
        return probe._replace(rise=WALL + 1)
    if probe.rise < 0 and (
        (is_steep and limits.steep_is_pit) or (probe.ground.lava and limits.lava_is_pit)
    ):
        return probe._replace(rise=-SECTOR // 2)
    return probe


def _back_into(position: int, home: int) -> int:
    """The shift along one axis that puts a position just inside the sector that `home` is in."""
    first = position - position % SECTOR
    if home < first:
        return first - 1 - position
    return first + SECTOR + 1 - position if home >= first + SECTOR else 0
