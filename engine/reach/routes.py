"""Questions to the graph: what leads to a goal, what can be reached, and the way there."""

import heapq
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Final, TypeAlias, final

from engine.model.base import Id
from engine.reach.graph import LONGEST_DIVE, Graph, Link, Node
from engine.reach.moves import MoveKind
from engine.reach.spots import Posture
from engine.reach.states import Mask, members

Masks: TypeAlias = list[Mask]
"""A set of states for each node, by its number."""
Step: TypeAlias = tuple[Link, int]
"""A link, and the state that it is taken in."""

_FLUENT: Final = (MoveKind.STEP, MoveKind.SWIM, MoveKind.PADDLE)
_LINING_UP: Final = 30
_IDLE_TIMER_COST: Final = 10
"""A route that starts a timer and lets it run out has mostly missed the point."""
_LONGEST_DETOUR: Final = 900
_HEALTH_IN_TICKS: Final = 3
"""What one point of health is worth to a route."""


def _any_link(link: Link) -> bool:
    return True


def reachable(graph: Graph, is_allowed: Callable[[Link], bool] = _any_link) -> Masks:
    """Return the states in which the hero can get to each node by some of the links."""
    found, pending = [0] * len(graph.nodes), [0] * len(graph.nodes)
    queue: deque[Node] = deque()

    def arrive(node: Node, states: Mask) -> None:
        if new := states ^ (states & found[node.number]):
            if not pending[node.number]:
                queue.append(node)
            found[node.number] |= new
            pending[node.number] |= new

    arrive(graph.start, 1)
    while queue:
        node = queue.popleft()
        states, pending[node.number] = pending[node.number], 0
        for link in node.links:
            if link.target is not None and link.states & states and is_allowed(link):
                after = link.keeps & states
                for before in members(states & link.states & ~link.keeps) if link.leads else ():
                    if (state := link.leads.get(before)) is not None:
                        after |= 1 << state
                arrive(link.target, after)
    return found


def layers_leading_to(
    graph: Graph, goals: Iterable[tuple[Node, Mask]], is_allowed: Callable[[Link], bool] = _any_link
) -> list[Masks]:
    """Return, for 0, 1, 2 and more changes of state, from where they suffice to get to a goal."""
    found, layers = [0] * len(graph.nodes), []
    changing = [it for node in graph.nodes for it in node.links if it.leads and is_allowed(it)]
    seeds = list(goals)
    while fresh := _spread_back(found, seeds, is_allowed):
        layers.append(found.copy())
        seeds = []
        for link in changing:
            if link.target is not None and (states := fresh.get(link.target, 0)):
                before = sum([1 << a for a, b in link.leads.items() if states >> b & 1])
                seeds.append((link.source, before))
    return layers or [found]


def _spread_back(
    found: Masks, seeds: list[tuple[Node, Mask]], is_allowed: Callable[[Link], bool]
) -> dict[Node, Mask]:
    """Add the seeds to `found`, with all that leads to them in one state. Return what is new."""
    fresh: dict[Node, Mask] = {}
    pending: dict[Node, Mask] = {}
    queue: deque[Node] = deque()

    def add(node: Node, states: Mask) -> None:
        if new := states ^ (states & found[node.number]):
            found[node.number] |= new
            fresh[node] = fresh.get(node, 0) | new
            if node not in pending:
                queue.append(node)
            pending[node] = pending.get(node, 0) | new

    for node, states in seeds:
        add(node, states)
    while queue:
        node = queue.popleft()
        states = pending.pop(node)
        for link in node.incoming:
            if link.keeps & states and is_allowed(link):
                add(link.source, link.keeps & states)
    return fresh


@final
class Visit:
    """A node in a state, with the best way to it."""

    def __init__(
        self,
        node: Node,
        state: int,
        link: Link | None,
        before: "Visit | None",
        in_race: bool = False,
    ) -> None:
        self.node, self.state, self.link, self.before = node, state, link, before
        self.ticks = self.cost = 0
        self.breath = node.breath
        if link is not None and before is not None:
            edge = link.edge
            is_wet = before.node.spot.posture is Posture.SUBMERGED
            self.breath = before.breath + edge.ticks if is_wet else 0
            self.ticks = before.ticks + edge.ticks
            extra = edge.damage * _HEALTH_IN_TICKS + (
                0 if edge.move.kind in _FLUENT else _LINING_UP
            )
            if edge.held_changes and not in_race:
                extra += _IDLE_TIMER_COST * edge.timer
            # A long dive costs more and more, so that a route comes up for air where it can.
            self.cost = before.cost + edge.ticks * (1 + self.breath // 300) + extra
            if node.spot.posture is not Posture.SUBMERGED:
                self.breath = 0

    def steps(self) -> list[Step]:
        steps, visit = [], self
        while visit.link is not None and visit.before is not None:
            steps.append((visit.link, visit.before.state))
            visit = visit.before
        return steps[::-1]


def nearest_first(
    graph: Graph, start: Node, state: int, may_take: Callable[[Visit], bool]
) -> Iterator[Visit]:
    """Yield all that can be reached from a node, through the visits that `may_take` allows."""
    heap, done = [(0, 0, Visit(start, state, None, None))], set()
    count = 0
    while heap:
        visit = heapq.heappop(heap)[2]
        if (visit.node, visit.state) in done:
            continue
        done.add((visit.node, visit.state))
        yield visit
        for link, target, after in graph.links_in(visit.node, visit.state):
            if (target, after) not in done:
                there = Visit(target, after, link, visit, bool(graph.states.held >> after & 1))
                if there.breath < LONGEST_DIVE and may_take(there):
                    heapq.heappush(heap, (there.cost, count := count + 1, there))


def route(
    graph: Graph, start: Node, state: int, goals: list[tuple[Node, Mask]]
) -> list[Step] | None:
    """Return a way to one of the goals with the fewest changes of state, and no banned link."""
    layers = layers_leading_to(graph, goals, lambda link: not link.is_banned)

    def rank(node: Node, state: int) -> int:
        return next((n for n, it in enumerate(layers) if it[node.number] >> state & 1), len(layers))

    wanted: dict[Node, Mask] = {}
    for node, states in goals:
        wanted[node] = wanted.get(node, 0) | states
    steps: list[Step] = []
    while not wanted.get(start, 0) >> state & 1:
        found = _next_leg(
            graph, Visit(start, state, None, None), layers, rank(start, state), wanted
        )
        if found is None:
            return None
        steps += found.steps()
        start, state = found.node, found.state
    return steps


def _next_leg(
    graph: Graph, start: Visit, layers: list[Masks], rank: int, wanted: dict[Node, Mask]
) -> Visit | None:
    """Return the nearest visit that is a goal, or one change of state nearer to a goal."""

    def may_take(visit: Visit) -> bool:
        layer = rank if visit.state == start.state else rank - 1
        is_banned = visit.link is not None and visit.link.is_banned
        return (
            layer >= 0
            and not is_banned
            and bool(layers[layer][visit.node.number] >> visit.state & 1)
        )

    for visit in (
        nearest_first(graph, start.node, start.state, may_take) if rank < len(layers) else ()
    ):
        if visit.state != start.state or wanted.get(visit.node, 0) >> visit.state & 1:
            return visit
    return None


def with_detours(graph: Graph, steps: list[Step], wanted: set[Id]) -> list[Step]:
    """Return a route with short trips there and back to pick up some items."""
    takes = {
        link.edge.move.item: link
        for node in graph.nodes
        for link in node.links
        if link.edge.move.item in wanted and link.edge.used and link.target is not None
    }
    trips: dict[int, list[Step]] = {}
    for take in takes.values() if steps else ():
        gaps = [math.dist(link.source.spot.point, take.source.spot.point) for link, _ in steps]
        place = gaps.index(min(gaps))
        start, state = steps[place][0].source, steps[place][1]
        there = _short_way(graph, start, take.source, state)
        back = _short_way(graph, take.target or start, start, state)
        if there is not None and back is not None:
            trips.setdefault(place, []).extend([*there, (take, state), *back])
    return [it for place, step in enumerate(steps) for it in (*trips.get(place, []), step)]


def _short_way(graph: Graph, start: Node, goal: Node, state: int) -> list[Step] | None:
    def may_take(visit: Visit) -> bool:
        is_banned = visit.link is not None and visit.link.is_banned
        return visit.state == state and visit.cost <= _LONGEST_DETOUR and not is_banned

    for visit in nearest_first(graph, start, state, may_take):
        if visit.node is goal:
            return visit.steps()
    return None
