"""Choosing which moves to try from a spot. Only the World says what comes of them."""

from collections.abc import Callable
from itertools import pairwise, product
from typing import Final, final

from engine.model.angles import AXES, HALF_TURN, QUARTER_TURN, bearing, quadrant, wrap
from engine.model.base import Id, Point
from engine.model.explorer import CROUCHED_HEIGHT, HEIGHT
from engine.model.heights import CLICK, SECTOR
from engine.model.room import CLIMB_FLAGS, Cell, Flag
from engine.reach.edges import ANGLED, IN_PLACE, Edge
from engine.reach.facts import LEVERS, PICK_UPS
from engine.reach.moves import Move, MoveKind, OnSlope
from engine.reach.spots import (
    STEP_HEIGHT,
    Posture,
    Spot,
    footholds,
    middle_of,
    swimming_heights,
    water_span,
)
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_HIGHEST_GRAB: Final = 9 * CLICK
"""No ledge that is higher than this over the feet is worth trying."""
_LONGEST_JUMP: Final = 6
_LONG_JUMPS: Final = (MoveKind.STANDING_JUMP, MoveKind.RUNNING_JUMP)
_LADDERS: Final = [int(flag) for flag in CLIMB_FLAGS]
_HANDHOLDS: Final = sum(_LADDERS) | int(Flag.MONKEY)
_ON_WALLS: Final = (*LEVERS, "keyhole", "puzzle slot")
_RELICS: Final = ("pedestal pick-up", "hand of Midas", "final relic")


@final
class Ground:
    """The floor at a point, as far as choosing a move goes."""

    def __init__(self, room: Id, floor: int, ceiling: int, flags: int, is_bad: bool) -> None:
        self.room, self.floor, self.ceiling, self.flags = room, floor, ceiling, flags
        self.is_bad = is_bad
        """Whether it is steep or lava."""


@final
class Choices:
    """Tries the moves of one fan that the lie of the land makes worth trying."""

    def __init__(
        self,
        world: RoomWorld,
        spot: Spot,
        room: Id,
        attempt: Callable[[Move], tuple[Edge | None, bool]],
    ) -> None:
        """`attempt` makes a move, leaves the World as it was, and also says if the hero slid."""
        self._world, self._spot, self._room, self._attempt = world, spot, room, attempt
        self.sectors: set[Cell] = {(spot.x // SECTOR, spot.z // SECTOR)}
        """The sectors that it has looked at."""

    def try_fan(self, fan: int) -> None:
        posture = self._spot.posture
        if posture is Posture.STUCK or (fan == ANGLED and posture is not Posture.STANDING):
            return
        if fan == IN_PLACE:
            self._use_items()
            self._move_in_place()
        elif fan == ANGLED:
            self._jump_at_angles()
        elif posture is Posture.STANDING:
            self._walk_or_jump(fan)
        elif posture is Posture.SUBMERGED or posture is Posture.AFLOAT:
            self._swim(fan)
        elif posture is Posture.CRAWLING:
            self._crawl(fan)
        elif posture is Posture.SWINGING:
            self._try(Move(MoveKind.SWING, _yaw_of(fan), self._ahead(fan)))
        elif (fan - quadrant(self._spot.yaw)) % 2 and self._is_worth_a_shimmy(fan):
            self._try(Move(MoveKind.SHIMMY, _yaw_of(fan)))

    def _try(self, move: Move) -> Edge | None:
        """Try a move and, if it makes the hero slide, the ways of jumping off the slope."""
        edge, has_slid = self._attempt(move)
        if has_slid and not move.grabs and move.kind not in (MoveKind.STEP, MoveKind.WALK):
            self._attempt(move._replace(grabs=True))
            for on_slope, grabs in product((OnSlope.JUMP_LATE, OnSlope.BOUNCE), (False, True)):
                self._attempt(move._replace(on_slope=on_slope, grabs=grabs))
        return edge

    def _ahead(self, fan: int, sectors: int = 1) -> Point:
        spot, (east, north) = self._spot, AXES[fan]
        x, z = (
            middle_of(spot.x) + east * sectors * SECTOR,
            middle_of(spot.z) + north * sectors * SECTOR,
        )
        self.sectors.add((x // SECTOR, z // SECTOR))
        return x, spot.y, z

    def _ground(self, x: int, y: int, z: int, room: Id) -> Ground:
        self.sectors.add((x // SECTOR, z // SECTOR))
        terrain = self._world.terrain
        flags = terrain.locate(x, y, z, room)[1].flags
        room, ground, floor, ceiling = terrain.probe(x, y, z, room)
        return Ground(room, floor, ceiling, flags | ground.flags, ground.is_steep or ground.lava)

    def _strip(self, goal: Point, above: int, count: int) -> list[Ground]:
        """Return the ground at even steps to a point, as seen from a height, up to a wall."""
        spot = self._spot
        y = min(spot.y + above, self._ground(spot.x, spot.y + 1, spot.z, self._room).ceiling - 1)
        strip = [self._ground(spot.x, y, spot.z, self._room)]
        for step in range(1, count + 1):
            x = spot.x + (goal[0] - spot.x) * step // count
            z = spot.z + (goal[2] - spot.z) * step // count
            strip.append(self._ground(x, y, z, strip[-1].room))
            if strip[-1].floor == WALL:
                break
        return strip

    def _walk_or_jump(self, fan: int) -> None:
        spot, yaw, ahead = self._spot, _yaw_of(fan), self._ahead(fan)
        east, north = AXES[fan]
        edge = ahead[0] - east * 400, spot.y, ahead[2] - north * 400
        here, near = self._strip(edge, HEIGHT, 1)
        high = self._strip(edge, _HIGHEST_GRAB, 1)[1]
        self._move_blocks(fan)
        if spot.y + HEIGHT < high.floor <= spot.y + _HIGHEST_GRAB and high.floor != near.floor:
            self._try(Move(MoveKind.JUMP_UP, yaw, grabs=True))
        rise = near.floor - spot.y
        if rise > STEP_HEIGHT and (rise <= _HIGHEST_GRAB or here.flags & _LADDERS[fan]):
            climb = self._try(Move(MoveKind.CLIMB, yaw, grabs=True))
            if climb is None and near.is_bad:  # A steep top is climbed onto only from a hang.
                self._try(Move(MoveKind.JUMP_UP, yaw, grabs=True))
        if near.floor == WALL:
            return
        if steps := self._step(ahead, near.room):
            # A jump misses a pad, and may pass a floor or a door before a trigger has moved it.
            if any(it.rides or it.changes or it.ends_level for it in steps):
                for kind in (MoveKind.SHORT_JUMP, *_LONG_JUMPS):
                    self._try(Move(kind, yaw))
            return
        if CROUCHED_HEIGHT <= near.ceiling - near.floor < HEIGHT + CLICK and abs(rise) <= CLICK:
            self._crawl(fan)
        if rise > STEP_HEIGHT:
            if rise <= SECTOR and near.ceiling - near.floor >= HEIGHT:
                self._try(Move(MoveKind.SHORT_JUMP, yaw))
            if near.is_bad and rise <= SECTOR + CLICK:
                self._try(Move(MoveKind.BACKFLIP, yaw))
        elif near.ceiling > spot.y + CROUCHED_HEIGHT:
            self._leave_edge(fan, near)

    def _step(self, ahead: Point, room: Id) -> list[Edge]:
        """Try to step into a sector, and return the steps that leave the hero unhurt."""
        spot = self._spot
        near = spot.x + (ahead[0] - spot.x) // 2, spot.y, spot.z + (ahead[2] - spot.z) // 2
        goals = footholds(self._world, ahead, room)
        goals.sort(key=lambda it: abs(it[0] - near[0]) + abs(it[2] - near[2]))
        steps = [self._step_to(it) for it in goals[:2] if abs(it[1] - spot.y) <= 2 * STEP_HEIGHT]
        return [it for it in steps if it is not None and not (it.damage or it.is_fatal)]

    def _step_to(self, goal: Point) -> Edge | None:
        move = Move(MoveKind.STEP, bearing(goal[0] - self._spot.x, goal[2] - self._spot.z), goal)
        edge = self._try(move)
        if edge is not None and (edge.damage or edge.is_fatal):
            self._try(move._replace(kind=MoveKind.WALK))
        return edge

    def _leave_edge(self, fan: int, near: Ground) -> None:
        """Try the ways down from an edge, and the jumps across."""
        spot, yaw = self._spot, _yaw_of(fan)
        run_off = self._try(Move(MoveKind.RUN_OFF, yaw))
        is_soft = run_off is not None and run_off.target is not None and not run_off.damage
        if near.floor < spot.y - STEP_HEIGHT and not near.floor > spot.y - SECTOR:
            self._try(Move(MoveKind.HOP_OFF, yaw))
            self._try(Move(MoveKind.HOP_OFF, yaw, grabs=True))
        elif near.is_bad:
            self._try(Move(MoveKind.HOP_OFF, yaw))
        far = self._ahead(fan, _LONGEST_JUMP)
        strips = [self._strip(far, above, _LONGEST_JUMP)[1:] for above in (1, _HIGHEST_GRAB)]
        pairs = [pair for strip in strips for pair in pairwise(strip) if pair[1].floor != WALL]
        has_hold = any(it.flags & _HANDHOLDS for it in strips[1]) or any(
            b.floor - a.floor > HEIGHT and b.floor < spot.y + _HIGHEST_GRAB for a, b in pairs
        )
        is_even = all(abs(a.floor - b.floor) <= STEP_HEIGHT and not b.is_bad for a, b in pairs)
        if is_soft and is_even and not (has_hold or near.is_bad):
            return
        for kind in (MoveKind.SHORT_JUMP, MoveKind.STANDING_JUMP, MoveKind.RUNNING_JUMP):
            self._try(Move(kind, yaw))
            if has_hold and kind is not MoveKind.SHORT_JUMP:
                self._try(Move(kind, yaw, grabs=True))

    def _jump_at_angles(self) -> None:
        """Try the jumps from this corner of a floor to the nearest corner of another."""
        spot = self._spot

        def floor_at(east: int, north: int, above: int = SECTOR + 2 * CLICK) -> int:
            goal = middle_of(spot.x) + east * SECTOR, spot.y, middle_of(spot.z) + north * SECTOR
            last = self._strip(goal, above, 3 * max(abs(east), abs(north)) + 1)[-1]
            return -WALL if last.is_bad else last.floor

        for east, north in product((-1, 1), (-1, 1)):
            beside = floor_at(east, 0, HEIGHT), floor_at(0, north, HEIGHT)
            if min(abs(it - spot.y) for it in beside) <= STEP_HEIGHT or min(beside) > spot.y:
                continue
            for x, z in product(range(east, 5 * east, east), range(north, 5 * north, north)):
                if (
                    x * x + z * z > 20
                    or not -3 * SECTOR < (floor := floor_at(x, z)) - spot.y < 1800
                ):
                    continue
                nearer = floor_at(x - east, z), floor_at(x, z - north)
                if min(abs(it - floor) for it in nearer) > STEP_HEIGHT and min(nearer) < floor:
                    for kind, grabs in product(_LONG_JUMPS, (False, True)):
                        self._try(Move(kind, bearing(x, z), grabs=grabs))

    def _crawl(self, fan: int) -> None:
        goals = footholds(self._world, self._ahead(fan), self._room, CROUCHED_HEIGHT)
        if goals and abs(goals[0][1] - self._spot.y) <= CLICK:
            self._try(Move(MoveKind.CRAWL, _yaw_of(fan), goals[0]))
        elif self._strip(self._ahead(fan), 1, 1)[1].floor < self._spot.y - HEIGHT:
            self._try(Move(MoveKind.CRAWL_OFF, _yaw_of(fan), grabs=True))

    def _is_worth_a_shimmy(self, fan: int) -> bool:
        """Return False where the hero could as well climb up and walk along the top."""
        spot, (east, north) = self._spot, AXES[quadrant(self._spot.yaw)]
        tops = [
            (x + east * SECTOR, spot.y + HEIGHT, z + north * SECTOR)
            for x, _, z in (spot.point, self._ahead(fan))
        ]
        self.sectors.update([(x // SECTOR, z // SECTOR) for x, _, z in tops])
        room = self._world.terrain.locate(spot.x, spot.y + 2 * HEIGHT, spot.z, self._room)[0]
        if spot.posture is Posture.ON_LADDER:
            return True
        return not all(footholds(self._world, top, room) for top in tops)

    def _swim(self, fan: int) -> None:
        spot, yaw = self._spot, _yaw_of(fan)
        x, y, z = self._ahead(fan)
        ground = self._ground(x, y, z, self._room)
        if spot.posture is Posture.AFLOAT:
            # The water may go on under the bank.
            if ground.floor < y - CLICK and self._try(Move(MoveKind.PADDLE, yaw, (x, y, z))):
                return
            if self._strip((x, y, z), HEIGHT, 1)[1].floor <= y + HEIGHT:
                self._try(Move(MoveKind.CLIMB_OUT, yaw))
            return
        heights = swimming_heights(self._world, (x, y, z), self._room)
        nearest = min(heights, key=lambda it: abs(it - y), default=WALL)
        if abs(nearest - y) < SECTOR:
            self._try(Move(MoveKind.SWIM, yaw, (x, nearest, z)))

    def _move_in_place(self) -> None:
        spot, posture = self._spot, self._spot.posture
        if posture is Posture.STANDING:
            self._stand_and_try()
        elif posture is Posture.SUBMERGED or posture is Posture.AFLOAT:
            self._swim_up_and_down()
        elif posture is not Posture.CRAWLING:
            self._try(Move(MoveKind.LET_GO, spot.yaw))
            self._try(Move(MoveKind.LET_GO, spot.yaw, grabs=True))
        if posture is Posture.HANGING:
            self._try(Move(MoveKind.PULL_UP, spot.yaw))
        is_on_ladder = (
            self._ground(spot.x, spot.y, spot.z, self._room).flags & _LADDERS[quadrant(spot.yaw)]
        )
        if posture is Posture.ON_LADDER or (posture is Posture.HANGING and is_on_ladder):
            for rise in (SECTOR, -SECTOR):
                self._try(Move(MoveKind.LADDER, spot.yaw, (spot.x, spot.y + rise, spot.z)))
        if posture is Posture.ON_LADDER:
            self._try(Move(MoveKind.JUMP_OFF_LADDER, wrap(spot.yaw + HALF_TURN)))

    def _stand_and_try(self) -> None:
        spot = self._spot
        for goal in footholds(self._world, spot.point, self._room):
            if goal != spot.point:
                self._step_to(goal)
        if self._ground(spot.x, spot.y + 1, spot.z, self._room).flags & int(Flag.MONKEY):
            self._try(Move(MoveKind.JUMP_UP, grabs=True))
        solid = self._world.terrain.ground(spot.x, spot.y + 1, spot.z, self._room)[1]
        if solid.floor_at(spot.x, spot.z) != spot.y:
            self._try(Move(MoveKind.WAIT))

    def _swim_up_and_down(self) -> None:
        x, y, z = self._spot.point
        below = x, y - CLICK * (self._spot.posture is Posture.AFLOAT), z
        heights = swimming_heights(self._world, below, self._room)
        if self._spot.posture is Posture.AFLOAT:
            if heights:
                self._try(Move(MoveKind.DIVE, 0, (x, heights[-1], z)))
            return
        goals = [it for it in heights if it < y][-1:] + [it for it in heights if it > y][:1]
        top = water_span(self._world, below, self._room)[1]
        if y >= max(heights, default=y) and top < self._ground(x, y, z, self._room).ceiling:
            goals.append(top + 2 * CLICK)
        for goal in goals:
            self._try(Move(MoveKind.SWIM, 0, (x, goal, z)))

    def _items_at(self, point: Point) -> list[RoomEntity]:
        return [
            entity
            for residents in self._world.index.room(self._room).neighbours
            for entity in residents.entities
            if (entity.x - point[0] + 512) >> 10 == 0 == (entity.z - point[2] + 512) >> 10
            and abs(entity.y - point[1]) <= SECTOR
            and entity.status is not Status.HIDDEN
        ]

    def _use_items(self) -> None:
        spot = self._spot
        if spot.posture not in (Posture.STANDING, Posture.CRAWLING, Posture.SUBMERGED):
            return
        for item in self._items_at((middle_of(spot.x), spot.y, middle_of(spot.z))):
            kind = item.object.behaviour
            if kind in _ON_WALLS:
                self._try(Move(MoveKind.USE, item.yaw, item.point(), item.id))
            elif kind in PICK_UPS:
                self._try(Move(MoveKind.TAKE, 0, item.point(), item.id))
        for fan in range(len(AXES)) if spot.posture is Posture.STANDING else ():
            for item in self._items_at(self._ahead(fan)):
                if item.object.behaviour in _RELICS:
                    self._try(Move(MoveKind.REACH_FOR, _yaw_of(fan), item.point(), item.id))

    def _move_blocks(self, fan: int) -> None:
        for item in self._items_at(self._ahead(fan)):
            if item.object.behaviour == "push block" and item.y == self._spot.y:
                self._ahead(fan, 2), self._ahead(fan, -1)
                for kind in (MoveKind.PUSH, MoveKind.PULL):
                    self._try(Move(kind, _yaw_of(fan), item.point(), item.id))


def _yaw_of(fan: int) -> int:
    return wrap(fan * QUARTER_TURN)
