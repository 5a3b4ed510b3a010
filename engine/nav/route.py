"""Route preview for the editor: whether a creature can get between two boxes, or why not."""

import heapq
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from engine.model.navigation import NO_ZONE, NavBox, Navigation
from engine.model.species import Species
from engine.nav.graph import NavGraph, SpeciesGraph
from engine.nav.pathfinding import Search
from engine.nav.zones import zone_kind_of


class Obstacle(Enum):
    """What stops a creature on a route."""

    STEP = auto()
    DROP = auto()
    ZONE = auto()
    NO_LINK = auto()


class Route(NamedTuple):
    """A route through boxes, and the obstacle that ends it early, if any."""

    boxes: list[int]
    """The boxes, as far as the creature gets."""
    obstacle: Obstacle | None = None
    beyond: int | None = None
    """The box that it cannot enter."""
    may_stall: bool = False
    """Whether the way is open, but a creature that wakes at its start may never search for it."""


def find_route(
    navigation: Navigation, species: Species, flipped: bool, start: int, end: int
) -> Route:
    """Return the route with the fewest obstacles, then the lowest ones, then the fewest boxes."""
    boxes, zones = navigation.boxes, navigation.zones_of(zone_kind_of(species), flipped)

    def obstacle(here: int, there: int) -> Obstacle | None:
        climb = boxes[there].height - boxes[here].height
        if not -species.drop <= climb <= species.step:
            return Obstacle.STEP if climb > 0 else Obstacle.DROP
        return Obstacle.ZONE if zones[here] != zones[there] else None

    came_from: dict[int, int] = {}
    queue = [(0, 0, 0, start, start)]
    while queue and end not in came_from:
        obstacles, height, length, here, previous = heapq.heappop(queue)
        if here not in came_from:
            came_from[here] = previous
            for there in boxes[here].overlaps:
                if zones[there] != NO_ZONE:
                    cost = obstacles, height
                    if obstacle(here, there):
                        cost = obstacles + 1, height + abs(boxes[there].height - boxes[here].height)
                    heapq.heappush(queue, (*cost, length + 1, there, here))

    path = [end if end in came_from else min(came_from, key=lambda n: _gap(boxes[n], boxes[end]))]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    path.reverse()
    for passed, (here, there) in enumerate(pairwise(path), 1):
        if found := obstacle(here, there):
            return Route(path[:passed], found, there)
    if path[-1] != end:
        return Route(path, Obstacle.NO_LINK)
    return Route(path, may_stall=_search_never_starts(navigation, species, flipped, start, end))


def _search_never_starts(
    navigation: Navigation, species: Species, flipped: bool, start: int, end: int
) -> bool:
    """Return whether a creature that wakes in the box `start` finds no way to a reachable `end`.

    Its first search spreads from its own box. If that ends in `end`, the next never starts.
    """
    graph = NavGraph(navigation, {}, flipped)
    nav, search = SpeciesGraph(graph, species, heeds_doors=False), Search(graph)
    for box in (start, end):
        search.required_box = box
        search.advance(nav)
        while search.queue:
            search.advance(nav)
    return search.is_lost(nav, start)


def _gap(a: NavBox, b: NavBox) -> int:
    along_x = max(a.min_x - b.max_x, b.min_x - a.max_x, 0)
    return along_x + max(a.min_z - b.max_z, b.min_z - a.max_z, 0)
