"""Saying why the hero does not get somewhere: the ledge, the gap or the door that stops it."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple, final

from engine.behaviours.explorer.ledges import HIGHEST_LEDGE
from engine.model.angles import AXES
from engine.model.base import Id, Point
from engine.model.explorer import HEIGHT
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Item, Level
from engine.model.project import Project
from engine.model.trigger import ActionKind, Trigger, TriggerKind
from engine.reach.facts import FactTable, ItemFact
from engine.reach.graph import Graph, Link, Node
from engine.reach.moves import MoveKind
from engine.reach.places import place_at, stretches_of
from engine.reach.report import Obstacle, Place
from engine.reach.spots import STEP_HEIGHT, middle_of
from engine.terrain.doorways import doorway
from engine.terrain.rooms import RoomTerrain
from engine.terrain.sector import WALL

_WIDEST_GAP: Final = 8
_HANGING_DEPTH: Final = 735
_SHORT_WAY: Final = 3
"""A goal that is no more floors away than this is on the ledge that stops the hero."""
_IN_THE_WAY: Final = {
    "door": "is never open when the hero gets there",
    "push block": "cannot be moved out of the way",
    "sliding pillar": "never moves out of the way",
    "boulder": "comes to rest in the way",
    "flame emitter": "cannot be passed alive",
}
_JUMPS: Final = (MoveKind.STANDING_JUMP, MoveKind.RUNNING_JUMP)


class Floor(NamedTuple):
    """The solid floor in the middle of one of the level's sectors."""

    room: Id
    x: int
    y: int
    z: int

    @property
    def point(self) -> Point:
        return self.x, self.y, self.z


@final
class Obstacles:
    """Looks along the floors from a goal to where the hero gets, for what is in between.

    This only words what the search has found. It decides nothing.
    """

    def __init__(
        self, project: Project, level: Level, graph: Graph, table: FactTable, used: set[Id]
    ) -> None:
        self._project, self._level, self._graph, self._table = project, level, graph, table
        self._used, self._terrain = used, RoomTerrain(level.layout())
        self._reached: dict[Floor, list[Node]] = {}
        for node in graph.nodes:
            if node.states & ~graph.states.held and node.spot.posture != "hanging":
                floor = self._floor_under(node.spot.point, node.pose.room)
                self._reached.setdefault(floor, []).append(node)
        self._doors = {
            (level.rooms[room].x + x, level.rooms[room].z + z): item
            for item in level.items
            if table.behaviours.get(item.id) == "door" and not self._ever_opens(item.id)
            for room, (x, z) in doorway(item, level.layout())
        }

    def before_item(self, item: Item, asked: Sequence[Id] = ()) -> Obstacle:
        """Return why an item is not used, as a phrase that follows its name."""
        floor = self._floor_under(item.position, item.room)
        wanted = self._table.needs.get(item.id)
        if floor not in self._reached or wanted is None:
            return self.before(item.room, [item.position], (*asked, item.id))
        keys = [it for it in self._level.items if it.object == wanted and it.id not in asked]
        frontier = place_at(self._level, floor.room, floor.point)
        if missed := [it for it in keys if it.id not in self._used]:
            return self._needing(missed[0], (*asked, item.id))
        name = obj.name if (obj := self._project.objects.get(wanted)) else "a key"
        problem = "which the hero cannot bring here" if keys else "which is not in the level"
        filled = [it for it, key in self._table.needs.items() if key == wanted and it in self._used]
        if keys and len(filled) >= len(keys):
            problem = f"which is used up in {self._level.items[filled[0]].name}"
        return Obstacle(f"needs {name}, {problem}", frontier, item.id)

    def before(self, room: Id, points: Sequence[Point], asked: Sequence[Id] = ()) -> Obstacle:
        """Return why the hero gets to none of some points, as a phrase such as "is 9 clicks up"."""
        way = self._way_from([self._floor_under(point, room) for point in points])
        if not way:
            return Obstacle("is in a part of the level that no opening leads to")
        frontier = place_at(self._level, way[0].room, way[0].point)
        for floor in way[:3]:
            if door := self._doors.get((floor.x // SECTOR, floor.z // SECTOR)):
                if door.id in asked:
                    return Obstacle(f"is behind {door.name} itself", frontier, door.id)
                shut = self._why_shut(door, (*asked, door.id))
                reason = f"is behind {door.name}. {door.name} {shut.reason}"
                return Obstacle(
                    reason, shut.frontier or frontier, shut.item or door.id, attempt=shut.attempt
                )
        if len(way) == 1:
            return Obstacle("cannot be used from anywhere that the hero gets to", frontier)
        gaps = (self._gap(near, far) for near, far in pairwise(way) if not self._is_lava(far))
        gap = None if self._terrain.is_water(way[0].room) else next(filter(None, gaps), None)
        if reason := "" if gap else self._barrier(way):
            return Obstacle(reason, frontier)
        return gap or self._item_in_way(way, frontier)

    def _item_in_way(self, way: list[Floor], frontier: Place) -> Obstacle:
        """Return the door, block or trap that is nearest to the first floor out of reach."""
        states, goal = self._graph.states, way[1].point
        near = [
            (math.dist(atom.value.point, goal), atom.key)
            for atom in {atom for row in states.rows for atom in row}
            if isinstance(atom.value, ItemFact) and self._table.behaviours[atom.key] in _IN_THE_WAY
        ]
        distance, name = min(near, default=(math.inf, ""))
        if distance > SECTOR:
            return Obstacle("is beyond something that the hero cannot pass", frontier)
        why = _IN_THE_WAY[self._table.behaviours[name]]
        return Obstacle(f"is behind {self._level.items[name].name}, which {why}", frontier, name)

    def _is_lava(self, floor: Floor) -> bool:
        return self._terrain.ground(floor.x, floor.y + 1, floor.z, floor.room)[1].lava

    def _needing(self, item: Item, asked: Sequence[Id]) -> Obstacle:
        why = self.before_item(item, asked)
        return Obstacle(
            f"needs {item.name}, which {why.reason}", why.frontier, item.id, attempt=why.attempt
        )

    def _why_shut(self, door: Item, asked: Sequence[Id]) -> Obstacle:
        triggers = [it for it in self._level.triggers.by_id() if _opens(it, door.id)]
        for trigger in triggers:
            source = self._level.items.get(trigger.source)
            if source is not None and source.id not in self._used and source.id not in asked:
                if source.id in self._table.needs and self._is_reached(source):
                    return self.before_item(source, asked)
                return self._needing(source, asked)
        for source in [self._level.items.get(it.source) for it in triggers]:
            if source is not None and source.id not in self._used:
                return Obstacle(f"needs {source.name} itself")
        if any(it.kind is TriggerKind.COMBAT for it in triggers):
            return Obstacle("has a combat trigger, and the search does not draw guns for one")
        if timed := [it.timer for it in triggers if it.timer]:
            return Obstacle(f"shuts after {max(timed)} s, before the hero gets there")
        for trigger in triggers:
            room = self._level.rooms.get(trigger.room)
            if trigger.kind.is_heavy:
                return Obstacle(
                    "needs a block or a boulder on its heavy trigger, and none gets there"
                )
            if room is not None and not trigger.source:
                points = [
                    _point_on(room.centre_of(it), room.floor.item(it)) for it in trigger.cells
                ]
                why = self.before(self._level.base_room_id(room.id), points, asked)
                if (
                    self._floor_under(points[0], self._level.base_room_id(room.id))
                    not in self._reached
                ):
                    return Obstacle(
                        f"has a trigger that {why.reason}", why.frontier, attempt=why.attempt
                    )
        return Obstacle("never has all five code bits" if triggers else "has no trigger")

    def _is_reached(self, item: Item) -> bool:
        return self._floor_under(item.position, item.room) in self._reached

    def _ever_opens(self, door: Id) -> bool:
        states = self._graph.states
        values = [
            states.value(n, door) for n in range(len(states.rows)) if not states.held >> n & 1
        ]
        return any(isinstance(it, ItemFact) and not it.is_solid for it in values)

    def _floor_under(self, point: Point, room: Id) -> Floor:
        x, z = middle_of(point[0]), middle_of(point[2])
        room, sector = self._terrain.ground(x, point[1] + 1, z, room)
        return Floor(room, x, sector.floor_at(x, z), z)

    def _beside(self, floor: Floor) -> Iterator[Floor]:
        """Yield the floors of the neighbouring sectors, as seen from low and from high up."""
        terrain = self._terrain
        top = terrain.ceiling_at(floor.x, floor.y + 1, floor.z, floor.room)
        for y in dict.fromkeys([*range(floor.y + CLICK, top, 2 * SECTOR), top - CLICK]):
            room = terrain.locate(floor.x, y, floor.z, floor.room)[0]
            for east, north in AXES:
                other = self._floor_under(
                    (floor.x + east * SECTOR, y, floor.z + north * SECTOR), room
                )
                if other.y != WALL:
                    yield other

    def _way_from(self, goals: list[Floor]) -> list[Floor]:
        """Return the easiest way from a floor that is reached to one of the goals."""
        heap: list[tuple[int, Floor, Floor]] = [(0, it, it) for it in sorted(goals) if it.y != WALL]
        following: dict[Floor, Floor] = {}
        while heap:
            cost, floor, after = heapq.heappop(heap)
            if floor in following:
                continue
            following[floor] = after
            if floor in self._reached:
                way = [floor]
                while following[way[-1]] != way[-1]:
                    way.append(following[way[-1]])
                return way
            for other in self._beside(floor):
                rise = floor.y - other.y
                effort = max(rise - HIGHEST_LEDGE, -rise - 4 * SECTOR, 0) // 16
                heapq.heappush(heap, (cost + 1 + effort + 30 * self._is_lava(floor), other, floor))
        return []

    def _gap(self, near: Floor, far: Floor) -> Obstacle | None:
        """Return the gap that ends at `far`, if the hero gets to its other side."""
        east, north = near.x - far.x, near.z - far.z
        for width in range(_WIDEST_GAP):
            floor = self._floor_under(
                (near.x + east * width, far.y + HEIGHT, near.z + north * width), near.room
            )
            is_bank = floor.y > far.y - HIGHEST_LEDGE and not self._is_lava(floor)
            if floor.y == WALL or (width == 0 and is_bank):
                return None
            if is_bank and floor in self._reached:
                reason = f"is across a gap of {width} sector{'s' * (width != 1)}"
                if abs(rise := far.y - floor.y) >= CLICK:
                    side = "up" if rise > 0 else "down"
                    reason += (
                        f", and {abs(rise) / CLICK:.3g} click{'s' * (abs(rise) != CLICK)} {side}"
                    )
                frontier, best = (
                    place_at(self._level, floor.room, floor.point),
                    self._best_jump(floor, far),
                )
                if best is None:
                    return Obstacle(reason, frontier)
                reason += f"; the best jump falls {best[0]} units short"
                return Obstacle(reason, frontier, attempt=stretches_of(best[1].edge)[0])
        return None

    def _best_jump(self, start: Floor, far: Floor) -> tuple[int, Link] | None:
        """Return how near to a ledge a jump gets with the hands still above it, and that jump."""
        misses = [
            (min(gaps), link)
            for node in self._reached[start]
            for link in node.links
            if link.edge.move.kind in _JUMPS
            if (
                gaps := [
                    _gap_to(far, it) for it in link.edge.trail if it[1] >= far.y - _HANGING_DEPTH
                ]
            )
        ]
        return min(misses, key=lambda it: it[0]) if misses else None

    def _barrier(self, way: list[Floor]) -> str:
        """Return what in the floors, ceilings or water stops the first step, if anything does."""
        near, far = way[0], way[1]
        _, sector, _, ceiling = self._terrain.probe(far.x, far.y + 1, far.z, far.room)
        rise, is_wet = far.y - near.y, self._terrain.is_water(near.room)
        if is_wet and self._terrain.is_water(far.room) and ceiling - far.y >= 2 * CLICK:
            return "is further under water than the hero's air lasts"
        if is_wet and not self._terrain.is_water(far.room):
            return "is beyond a bank that the hero cannot climb out onto"
        if rise > HIGHEST_LEDGE:
            ledge = "beyond a ledge that is " * (len(way) > _SHORT_WAY)
            return (
                f"is {ledge}{rise / CLICK:.3g} clicks up; the hero reaches {HIGHEST_LEDGE // CLICK}"
            )
        if sector.lava or sector.is_steep:
            return f"is beyond {'lava' if sector.lava else 'a slope that is too steep'}"
        if (opening := max(ceiling - max(far.y, near.y), 0)) < HEIGHT:
            return f"is beyond an opening of {opening / CLICK:.3g} clicks, which is too low"
        if rise < -STEP_HEIGHT:
            return f"is {-rise / CLICK:.3g} clicks down, and the hero does not survive the fall"
        return ""


def _opens(trigger: Trigger, item: Id) -> bool:
    aims = any(it.kind is ActionKind.ITEM and it.target == item for it in trigger.actions)
    return aims and not trigger.kind.switches_off


def _point_on(centre: tuple[int, int], clicks: int) -> Point:
    return centre[0], clicks * CLICK, centre[1]


def _gap_to(floor: Floor, point: Point) -> int:
    return max(max(abs(point[0] - floor.x), abs(point[2] - floor.z)) - SECTOR // 2 - 100, 1)
