"""Spots: the places where the hero is at rest between two moves."""

from enum import StrEnum
from typing import Final, NamedTuple

from engine.model.angles import AXES, QUARTER_TURN, quadrant, wrap
from engine.model.base import Id, Point
from engine.model.explorer import CROUCHED_HEIGHT, HEIGHT, RADIUS, Hands, HeroState, Medium
from engine.model.heights import CLICK, SECTOR
from engine.sim.animation import start_animation
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.static_collision import static_mesh_at
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

STEP_HEIGHT: Final = 3 * CLICK // 2
SWIMMER_HEIGHT: Final = 440

_HALF: Final = SECTOR // 2
_QUARTERS: Final = ((-280, -280), (-280, 280), (280, -280), (280, 280))


class Posture(StrEnum):
    """How the hero is at a spot."""

    STANDING = "standing"
    CRAWLING = "crawling"
    HANGING = "hanging"
    ON_LADDER = "on a ladder"
    SWINGING = "on a monkey swing"
    AFLOAT = "afloat"
    SUBMERGED = "under water"
    STUCK = "stuck"


class Spot(NamedTuple):
    """A posture and a point that stands for all those near it, mostly a sector's middle."""

    posture: Posture
    x: int
    y: int
    z: int
    yaw: int = 0
    """The way that the hero faces on a wall. Elsewhere it can turn, so this is 0."""

    @property
    def point(self) -> Point:
        return self.x, self.y, self.z


class Pose(NamedTuple):
    """All that it takes to put the hero at a spot."""

    room: Id
    point: Point
    animation: Id
    frame: int
    hands: Hands


_POSTURES: Final[dict[int, Posture]] = {
    HeroState.HANG: Posture.HANGING,
    HeroState.LADDER: Posture.ON_LADDER,
    HeroState.MONKEY_HANG: Posture.SWINGING,
    HeroState.CROUCH: Posture.CRAWLING,
    HeroState.CRAWL_IDLE: Posture.CRAWLING,
}
_MEDIA: Final = {Posture.AFLOAT: Medium.SURFACE, Posture.SUBMERGED: Medium.WATER}
_ROLES: Final = {
    Posture.STANDING: "stand",
    Posture.AFLOAT: "tread water",
    Posture.SUBMERGED: "float",
}


def middle_of(coordinate: int) -> int:
    return coordinate - coordinate % SECTOR + _HALF


def posture_of(hero: RoomEntity) -> Posture:
    if hero.explorer.medium is not Medium.AIR:
        return Posture.AFLOAT if hero.explorer.medium is Medium.SURFACE else Posture.SUBMERGED
    return _POSTURES.get(hero.state, Posture.STANDING)


def spot_of(world: RoomWorld, hero: RoomEntity) -> Spot | None:
    """Return the spot that the hero is at, or None if its sector has no room to begin a move."""
    posture, x, z = posture_of(hero), middle_of(hero.x), middle_of(hero.z)
    if posture is Posture.STANDING or posture is Posture.CRAWLING:
        height = HEIGHT if posture is Posture.STANDING else CROUCHED_HEIGHT
        points = footholds(world, hero.point(), hero.room, height)
        return Spot(posture, *points[0]) if points else None
    if posture is Posture.SUBMERGED:
        depths = swimming_heights(world, (x, hero.y, z), hero.room)
        return Spot(posture, x, min(depths, key=lambda y: abs(y - hero.y)), z) if depths else None
    if posture is Posture.HANGING or posture is Posture.ON_LADDER:
        band = 2 * CLICK if posture is Posture.HANGING else SECTOR
        y = hero.y - hero.y % band + band // 2
        return Spot(posture, x, y, z, wrap(quadrant(hero.yaw) * QUARTER_TURN))
    return Spot(posture, x, hero.y + 64 - (hero.y + 64) % 128, z)


def footholds(world: RoomWorld, near: Point, room: Id, height: int = HEIGHT) -> list[Point]:
    """Return where the hero can stand in a point's sector, at about the point's height.

    That is the middle, or else the middles of its free quarters, the nearest first.
    """
    x, y, z = middle_of(near[0]), near[1], middle_of(near[2])
    if (floor := _floor_to_stand_on(world, (x, y, z), room, height)) is not None:
        return [(x, floor, z)]
    points = []
    for east, north in _QUARTERS:
        floor = _floor_to_stand_on(world, (x + east, y, z + north), room, height)
        if floor is not None:
            points.append((x + east, floor, z + north))
    return sorted(points, key=lambda it: abs(it[0] - near[0]) + abs(it[2] - near[2]))


def _floor_to_stand_on(world: RoomWorld, at: Point, room: Id, height: int) -> int | None:
    x, y, z = at
    room, _, floor, _ = world.terrain.probe(x, y + height, z, room)
    if abs(floor - y) > 3 * CLICK:
        return None
    for east, north in AXES:
        there = x + east * (RADIUS + 10), floor + height // 2, z + north * (RADIUS + 10)
        _, ground, beside, ceiling = world.terrain.probe(*there, room)
        if ground.is_steep or abs(beside - floor) > CLICK // 2 or ceiling - beside < height:
            return None
    return None if static_mesh_at(world, (x, floor, z), room, RADIUS, height) else floor


def water_span(world: RoomWorld, at: Point, room: Id) -> tuple[int, int]:
    """Return the bottom and the top of the water at a point. Without any they are equal."""
    x, y, z = at
    room, _, floor, ceiling = world.terrain.probe(x, y, z, room)
    surface = world.terrain.water_level(x, z, room)
    if floor == WALL or surface is None or min(surface, ceiling) < floor:
        return y, y
    return floor, min(surface, ceiling)


def swimming_heights(world: RoomWorld, at: Point, room: Id) -> list[int]:
    """Return the heights of the spots in the water at a point: about one to a sector."""
    bottom, top = water_span(world, at, room)
    if top - bottom < SWIMMER_HEIGHT:
        return []
    count = max((top - bottom + _HALF) // SECTOR, 1)
    return [bottom + (top - bottom) * (2 * n + 1) // (2 * count) for n in range(count)]


def pose_at(world: RoomWorld, hero: RoomEntity, spot: Spot) -> Pose:
    """Return the pose for a spot that the hero has come to: lined up, or else as it is."""
    role = hero.object.roles.get(_ROLES.get(spot.posture, ""))
    is_on_wall = spot.posture is Posture.HANGING or spot.posture is Posture.ON_LADDER
    is_exact = spot.posture is Posture.STANDING or spot.posture is Posture.SUBMERGED
    point = hero.point() if is_on_wall else (spot.x, spot.y if is_exact else hero.y, spot.z)
    if spot.posture is Posture.CRAWLING:
        point = spot.point
    above = HEIGHT // 2 if spot.posture is Posture.STANDING else 0
    room = hero.room
    if is_exact:
        room = world.terrain.locate(point[0], point[1] + above, point[2], room)[0]
    if role is not None:
        return Pose(room, point, role.id, 0, Hands.FREE)
    return Pose(room, point, hero.animation.id, hero.frame, hero.explorer.hands)


def put_hero(world: RoomWorld, hero: RoomEntity, spot: Spot, pose: Pose, yaw: int) -> None:
    """Put a hero that has not moved yet at a spot, facing `yaw` if it is free to turn there."""
    if (clip := hero.clips.by_id(pose.animation)) is not None:
        start_animation(world, hero, clip, pose.frame)
    hero.goal, hero.room, (hero.x, hero.y, hero.z) = hero.state, pose.room, pose.point
    is_on_wall = spot.posture is Posture.HANGING or spot.posture is Posture.ON_LADDER
    hero.yaw = hero.heading = spot.yaw if is_on_wall else wrap(yaw)
    hero.floor = world.terrain.floor_at(hero.x, hero.y + 1, hero.z, hero.room)
    memory = hero.explorer
    memory.medium = memory.began_in = _MEDIA.get(spot.posture, Medium.AIR)
    memory.hands, memory.old_position = pose.hands, pose.point
    world.add_to_room(hero)
