"""Races against a timer: planned with the timer held, and then run with it counting down."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from typing import Final, NamedTuple, final

from engine.model.base import Id
from engine.model.explorer import HeroMove
from engine.reach.edges import Edge, Pace, Probe
from engine.reach.facts import is_held
from engine.reach.graph import Graph, Link, Node, Remembered, TimerStart, Variant
from engine.reach.legs import USUAL_LEAD, Leg, make_race
from engine.reach.moves import MoveKind
from engine.reach.prober import Prober
from engine.reach.routes import Step, Visit, nearest_first

_MOST_GOALS: Final = 8
_JUMPS: Final = (MoveKind.RUNNING_JUMP, MoveKind.STANDING_JUMP, MoveKind.RUN_OFF)
_LEADS: Final = (USUAL_LEAD, 320, 800, 0)
_CLOSING: Final = 120
"""The ticks that a door may take to shut. Plans also get half as long again, as they are slow."""


class Race(NamedTuple):
    """One attempt to get past timed items."""

    items: tuple[Id, ...]
    legs: tuple[Leg, ...]
    result: Edge | None
    """None if the hero was too late."""


@final
class Racer:
    """Runs the races that each timer's start allows, and adds those that are won to the graph."""

    def __init__(self, graph: Graph, prober: Prober) -> None:
        self._graph, self._prober = graph, prober
        self._done: dict[Link, list[Variant]] = {}
        self.races: list[Race] = []

    def run(self, start: TimerStart) -> None:
        graph, link = self._graph, start.link
        done = self._done.setdefault(link, [])
        if link.target is None or any(it.condition.within(1 << start.state) for it in done):
            return
        visits = list(_within(graph, link.target, start.held, link.edge.timer * 3 // 2 + _CLOSING))
        near = {visit.node for visit in visits}
        untimed = (start.state, link.leads.get(start.state, start.state))
        outside = _walkable(link.target, untimed, near)
        covered, probes = set(outside), []
        for _ in range(_MOST_GOALS):
            if (goal := self._next_goal(visits, covered)) is None:
                break
            probes.append(self._race(start, goal.steps()))
            covered |= _walkable(goal.node, untimed, near) | _nodes_on(goal)
            if not probes[-1].edges:
                covered |= {it.node for it in visits if goal.node in _nodes_on(it)}
        if to_end := _way_to_end(visits, outside, untimed):
            probes.append(self._race(start, to_end))
        if any(probe.edges for probe in probes):
            trips = islice(self._round_trips(visits, outside), _MOST_GOALS)
            probes += [self._race(start, steps) for steps in trips]
        sectors = {(node.spot.x >> 10, node.spot.z >> 10) for node in near}
        keys = {key for key, _ in link.edge.held_changes}
        found = Probe(
            tuple([edge for probe in probes for edge in probe.edges]),
            frozenset(sectors.union(*[probe.sectors for probe in probes])),
            frozenset(keys.union(*[probe.keys for probe in probes])),
        )
        done.append(graph.add_race(link.source, Remembered(found, graph.states.facts(start.state))))

    def _next_goal(self, visits: list[Visit], covered: set[Node]) -> Visit | None:
        """Return the nearest new place that is clear of the timed items, or else any new place."""
        fresh = [visit for visit in visits if visit.node not in covered]
        return next(filter(self._is_clear, fresh), fresh[-1] if fresh else None)

    def _is_clear(self, visit: Visit) -> bool:
        sector = visit.node.spot.x >> 10, visit.node.spot.z >> 10
        row = self._graph.states.rows[visit.state]
        return not any(is_held(it.value) and sector in it.footprint for it in row)

    def _round_trips(self, visits: list[Visit], outside: set[Node]) -> Iterator[list[Step]]:
        """Yield the ways to each key or lever behind the timed items, and out again."""
        for visit in [it for it in visits if it.node not in outside]:
            for link, target, state in self._graph.links_in(visit.node, visit.state):
                if link.edge.move.item and link.edge.changes:
                    back = _within(self._graph, target, state, visit.ticks + _CLOSING)
                    out = next(
                        (it for it in back if it.node in outside and self._is_clear(it)), None
                    )
                    if out is not None:
                        yield [*visit.steps(), (link, visit.state), *out.steps()]

    def _race(self, start: TimerStart, steps: list[Step]) -> Probe:
        """Run the link that starts a timer and some steps, at each pace until one wins."""
        legs = [(it.source.spot, it.edge) for it in (start.link, *[link for link, _ in steps])]
        pose, facts = start.link.source.pose, self._graph.states.facts(start.state)
        has_jump = any(edge.move.kind in _JUMPS for _, edge in legs[1:])
        can_sprint = HeroMove.SPRINTING in self._prober.world.moves
        won = None
        ways = product((True, False), (True, False)[not can_sprint :], _LEADS if has_jump else [0])
        for pace in [Pace(lead, sprints, cuts) for cuts, sprints, lead in ways]:
            probe = self._prober.race(pose, facts, legs, partial(make_race, legs=legs, pace=pace))
            if probe.edges and not probe.edges[0].is_fatal:
                won = probe.edges[0]._replace(pace=pace)
                break
        items = tuple([key for key, value in start.link.edge.held_changes if is_held(value)])
        self.races.append(Race(items, tuple(legs), won))
        return probe._replace(edges=() if won is None else (won,))


def _within(graph: Graph, start: Node, state: int, ticks: int) -> Iterator[Visit]:
    def is_in_time(visit: Visit) -> bool:
        return visit.cost <= 2 * ticks and _hurried_ticks(visit) <= ticks

    return nearest_first(graph, start, state, is_in_time)


def _way_to_end(visits: list[Visit], outside: set[Node], untimed: tuple[int, int]) -> list[Step]:
    """Return the way to the nearest move that ends the level, if only a timer allows that move."""
    mask = 1 << untimed[0] | 1 << untimed[1]
    for visit in visits:
        for link in visit.node.links:
            if link.edge.ends_level and link.states >> visit.state & 1:
                is_untimed = visit.node in outside and link.states & mask
                return [] if is_untimed else [*visit.steps(), (link, visit.state)]
    return []


def _hurried_ticks(visit: Visit) -> int:
    """Return the ticks to a visit if no jump is lined up first."""
    edges = [link.edge for link, _ in visit.steps()]
    return sum([min(it.ticks, 50) if it.move.kind in _JUMPS else it.ticks for it in edges])


def _walkable(start: Node, states: tuple[int, int], among: set[Node]) -> set[Node]:
    """Return those of some nodes that the hero gets to from one without any timer's help."""
    mask, found, waiting = 1 << states[0] | 1 << states[1], {start}, [start]
    for node in waiting:
        fitting = [it for variants in node.fans for it in variants if it.condition.within(mask)]
        for target in [link.target for variant in fitting for link in variant.links]:
            if target is not None and target in among and target not in found:
                found.add(target)
                waiting.append(target)
    return found


def _nodes_on(visit: Visit) -> set[Node]:
    return {visit.node, *[link.source for link, _ in visit.steps()]}
