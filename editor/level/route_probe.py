"""The Route tool's test: whether an enemy or the hero can get from one sector to another."""

from itertools import groupby, pairwise
from typing import NamedTuple

from editor.descriptions import describe_route
from editor.document.reach_monitor import ReachMonitor
from editor.level.reach_painting import route_segments, trail_segments
from editor.render import legend
from editor.render.map_outlines import centre_of, cross_at, outline_of
from editor.render.sector_map import Outline, SectorMap
from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.navigation import NO_BOX, NavBox
from engine.model.objects import Object
from engine.model.room import Cell
from engine.nav.route import find_route
from engine.reach.report import Obstacle, Stretch
from engine.reach.report import Place as ReachPlace
from engine.terrain.room_sectors import sectors_of
from engine.terrain.trigger_map import Place
from formats.phrases import first_few

_MOST_MOVES = 12
_Area = tuple[float, float, float, float]
"""West, south, east and north, in sectors."""


class RouteProbe(NamedTuple):
    """The start and goal sectors of a route test."""

    start: Place
    end: Place


class RouteResult(NamedTuple):
    """A route test's explanation, and the lines to draw on the map."""

    sentence: str
    outlines: tuple[Outline, ...] = ()
    moves: tuple[Stretch, ...] = ()
    """The hero's moves, for the 3D view."""
    fails: bool = False


def probe_route(probe: RouteProbe, creature: Object, sector_map: SectorMap) -> RouteResult:
    """Find a creature's route between the probe's ends, or where it is blocked."""
    navigation, rooms = sector_map.navigation, sector_map.level.rooms
    first, last = (navigation.box_at(*place) for place in probe)
    if creature.species is None or NO_BOX in (first, last) or any(n not in rooms for n, _ in probe):
        return RouteResult(f"The {'start' if first == NO_BOX else 'goal'} is on no box.")
    route = find_route(navigation, creature.species, sector_map.layers.flipped, first, last)
    boxes = [navigation.boxes[number] for number in route.boxes]
    start, goal = (centre_of(rooms[name], cell) for name, cell in probe)
    points = [start]
    for a, b in pairwise(boxes):
        points.append(_nearest_point(_shared_area(a, b), points[-1]))
    stop = []
    if route.beyond is not None:
        west, south, east, north = shared = _shared_area(boxes[-1], navigation.boxes[route.beyond])
        # Boxes at different heights can share an area, and not only a line.
        corners = [(west, south), (east, south), (east, north), (west, north), (west, south)]
        stop = [(*a, *b) for a, b in pairwise(corners)]
        points.append(_nearest_point(shared, points[-1]))
    elif route.obstacle is None:
        points.append(goal)
    route_line = Outline([(*a, *b) for a, b in pairwise(points)], legend.ROUTE, 3)
    blocked = Outline([*stop, *cross_at(goal)] if route.obstacle else [], legend.CUT, 4)
    return RouteResult(describe_route(creature, navigation, route), (route_line, blocked))


def probe_hero_route(probe: RouteProbe, level: Level, reach: ReachMonitor) -> RouteResult:
    """Return the hero's moves between the probe's ends, or the move that comes nearest."""
    start, goal = (_floor_place(level, *it) for it in probe)
    if start is None or goal is None:
        return RouteResult(f"The {'goal' if start else 'start'} is on no floor.")
    ends = [(it.point[0] / SECTOR, it.point[2] / SECTOR) for it in (start, goal)]
    route = reach.route_between((start, goal))
    if route is None:
        line = Outline([(*ends[0], *ends[1])], legend.ROUTE, 2, dashed=True)
        return RouteResult("Searching for the hero's route…", (line,))
    if isinstance(route, Obstacle):
        moves = (route.attempt,) if route.attempt else ()
        marks = [*trail_segments(moves, has_arrows=True), *cross_at(ends[1])]
        if (at := route.frontier) and at.room in level.rooms:
            marks += outline_of(level.rooms[at.room], [at.cell], inset=0.2)
        return RouteResult(route.reason, (Outline(marks, legend.CUT, 3),), moves, fails=True)
    runs = [(move, len(list(same))) for move, same in groupby(it.move for it in route)]
    words = (move if count == 1 else f"{move} ({count} times)" for move, count in runs)
    sentence = f"The hero gets there: {first_few(words, _MOST_MOVES)}."
    leaps = [it for it in route if "jump" in it.move]
    lines = [*route_segments(route), *trail_segments(leaps, has_arrows=True)]
    drawn = (Outline(lines, legend.ROUTE, 3),)
    return RouteResult(sentence if route else "The hero is there already.", drawn, route)


def _floor_place(level: Level, name: Id, cell: Cell) -> ReachPlace | None:
    room = level.rooms.get(name)
    if room is None or not room.is_inner(cell) or room.is_wall(cell):
        return None
    x, z = room.centre_of(cell)
    floor = sectors_of(room)[cell[0]][cell[1]].floor_at(x, z)
    return ReachPlace(level.base_room_id(name), cell, (x, floor, z))


def _shared_area(a: NavBox, b: NavBox) -> _Area:
    """Return the edge or area that two boxes share."""
    west, east = sorted((max(a.min_x, b.min_x), min(a.max_x, b.max_x) + 1))
    south, north = sorted((max(a.min_z, b.min_z), min(a.max_z, b.max_z) + 1))
    return west / SECTOR, south / SECTOR, east / SECTOR, north / SECTOR


def _nearest_point(edge: _Area, to: tuple[float, float]) -> tuple[float, float]:
    def within(value: float, low: float, high: float) -> float:
        margin = min(0.5, (high - low) / 2)
        return min(max(value, low + margin), high - margin)

    return within(to[0], edge[0], edge[2]), within(to[1], edge[1], edge[3])
