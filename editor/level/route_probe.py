"""The Route tool's pathfinding test: whether an enemy can get from one sector to another."""

from itertools import pairwise
from typing import NamedTuple

from editor.descriptions import describe_route
from editor.render import legend
from editor.render.map_outlines import centre_of, cross_at
from editor.render.sector_map import Outline, SectorMap
from engine.model.heights import SECTOR
from engine.model.navigation import NO_BOX, NavBox
from engine.model.objects import Object
from engine.nav.route import find_route
from engine.terrain.trigger_map import Place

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
