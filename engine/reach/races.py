"""Races against a timer: planned with the timer held, and then run with it counting down."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Final, NamedTuple, final

from engine.model.base import Id
from engine.model.explorer import HeroMove
from engine.model.room import Cell
from engine.reach.edges import Edge, Pace, Probe
from engine.reach.facts import is_held
from engine.reach.graph import Graph, Link, Node, Remembered, TimerStart, Variant
from engine.reach.legs import USUAL_LEAD, Leg, make_race
from engine.reach.moves import MoveKind
from engine.reach.prober import Prober
from engine.reach.routes import Visit, nearest_first

_MOST_GOALS: Final = 8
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
        budget = link.edge.timer * 3 // 2 + _CLOSING
        visits = list(_within(graph, link.target, start.held, budget))
        near = {visit.node for visit in visits}
        untimed = (start.state, link.leads.get(start.state, start.state))
        covered = _walkable(link.target, untimed, near)
        facts = graph.states.facts(start.state)
        edges: list[Edge] = []
        sectors: set[Cell] = set()
        keys = {key for key, _ in link.edge.held_changes}
        for _ in range(_MOST_GOALS):
            if (goal := self._next_goal(visits, covered)) is None:
                break
            legs = [(it.source.spot, it.edge) for it in (link, *[each for each, _ in goal.steps()])]
            probe = self._race(start, legs)
            edges += probe.edges
            sectors |= probe.sectors
            keys |= probe.keys
            covered |= _walkable(goal.node, untimed, near) | _past_of(goal, covered)
            if not probe.edges:
                covered |= {
                    it.node for it in visits if not _past_of(it, set()).isdisjoint([goal.node])
                }
            items = tuple([key for key, value in link.edge.held_changes if is_held(value)])
            self.races.append(Race(items, tuple(legs), probe.edges[0] if probe.edges else None))
        sectors.update([(node.spot.x >> 10, node.spot.z >> 10) for node in near])
        found = Probe(tuple(edges), frozenset(sectors), frozenset(keys))
        done.append(graph.add_race(link.source, Remembered(found, facts)))

    def _next_goal(self, visits: list[Visit], covered: set[Node]) -> Visit | None:
        """Return the nearest new place that is clear of the timed items, or else any new place."""
        rows = self._graph.states.rows
        fresh = [visit for visit in visits if visit.node not in covered]
        for visit in fresh:
            sector = visit.node.spot.x >> 10, visit.node.spot.z >> 10
            if not any(is_held(it.value) and sector in it.footprint for it in rows[visit.state]):
                return visit
        return fresh[-1] if fresh else None

    def _race(self, start: TimerStart, legs: list[Leg]) -> Probe:
        has_jump = any(edge.move.kind is not MoveKind.STEP for _, edge in legs[1:])
        pose, facts = start.link.source.pose, self._graph.states.facts(start.state)
        can_sprint = HeroMove.SPRINTING in self._prober.world.moves
        for sprints, lead in product((True, False)[not can_sprint :], _LEADS if has_jump else [0]):
            run = partial(make_race, legs=legs, pace=Pace(lead, sprints))
            probe = self._prober.race(pose, facts, legs, run)
            if probe.edges and not probe.edges[0].is_fatal:
                return probe._replace(edges=(probe.edges[0]._replace(pace=Pace(lead, sprints)),))
        return probe._replace(edges=())


def _within(graph: Graph, start: Node, state: int, ticks: int) -> Iterator[Visit]:
    def is_in_time(visit: Visit) -> bool:
        return visit.cost <= 2 * ticks and _hurried_ticks(visit) <= ticks

    return nearest_first(graph, start, state, is_in_time)


def _hurried_ticks(visit: Visit) -> int:
    """Return the ticks to a visit if no jump is lined up first."""
    jumps = (MoveKind.RUNNING_JUMP, MoveKind.STANDING_JUMP)
    edges = [link.edge for link, _ in visit.steps()]
    return sum([min(it.ticks, 50) if it.move.kind in jumps else it.ticks for it in edges])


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


def _past_of(visit: Visit, but_not: set[Node]) -> set[Node]:
    return {visit.node, *[link.source for link, _ in visit.steps()]} - but_not
