"""The reach search: grows the graph by trying moves, and plays a route through it."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Final, NamedTuple, TypeAlias, final

from engine.model.base import Id
from engine.model.level import Level
from engine.model.project import Project
from engine.model.recording import CannotPlay, Start
from engine.play import play_level
from engine.reach.edges import Probe
from engine.reach.facts import PICK_UPS, Facts
from engine.reach.graph import Graph, Link, Memory, Node, Remembered
from engine.reach.pilot import Buttons
from engine.reach.playthrough import Playthrough
from engine.reach.prober import Prober
from engine.reach.races import Racer
from engine.reach.routes import Step, route, with_detours
from engine.reach.spots import Pose, Spot
from engine.reach.states import Mask, States, members

_ENOUGH_STATES: Final = 1500
"""The search ends once so many states in a row have brought no new spot, fact or exit.

Twenty doors that open in any order make a million states, but hardly a move that is new.
"""
_STATES_AT_ONCE: Final = 100
_PROBES_AT_ONCE: Final = 400
_MOST_BANS: Final = 40


class Request(NamedTuple):
    """The arguments of `Prober.probe`."""

    spot: Spot
    pose: Pose
    facts: Facts
    fan: int


RunProbes: TypeAlias = Callable[[Sequence[Request]], list[Probe]]


class Played(NamedTuple):
    """A route as it was played in the whole level."""

    steps: list[Step]
    pressed: list[Buttons]
    is_complete: bool
    """If not, `steps` ends with the last one that could not be made."""


@final
class Search:
    """One search of one level. Call `advance` until it returns False."""

    def __init__(
        self,
        project: Project,
        level: Level,
        memory: Memory | None = None,
        run_probes: RunProbes | None = None,
        start: Start | None = None,
    ) -> None:
        """`run_probes` may share the work among processes. Raises `CannotPlay`."""
        heroes = {obj.id for obj in project.objects if obj.behaviour == "explorer"}
        if not any(item.object in heroes for item in level.items):
            raise CannotPlay(f"{level.name} has no hero.")
        self.project, self.level = project, level
        self.prober = Prober(project, level, start)
        self._run_probes = run_probes
        facts, edge = self.prober.first_edge()
        self.graph: Graph | None = None
        """None if the hero never comes to rest: it dies, or the level ends at once."""
        self.racer: Racer | None = None
        if edge is not None and edge.target is not None and edge.pose is not None:
            states = States(self.prober.table, facts | dict(edge.changes))
            self.graph = Graph(states, edge.target, edge.pose, {} if memory is None else memory)
            self.racer = Racer(self.graph, self.prober)
        self._progress, self._states_then = (0, 0, 0), 0

    def advance(self) -> bool:
        """Do a little more, and return whether there was anything to do."""
        graph = self.graph
        if graph is None or self.racer is None:
            return False
        has_more = True
        if graph.unprobed:
            self._probe(graph)
        elif graph.timer_starts:
            self.racer.run(graph.timer_starts.pop(0))
        else:
            has_more = self._take_up_states(graph)
        graph.spread()
        return has_more

    def exits(self) -> list[tuple[Node, Mask]]:
        """Return from where, and in which states, one move ends the level."""
        graph = self.graph
        links = [link for link in graph.exits if not link.is_banned] if graph else []
        found = [(it.source, it.states & ~graph.states.held) for it in links] if graph else []
        return [(node, states) for node, states in found if states]

    def play_to_end(self, should_stop: Callable[[], bool]) -> Played | None:
        """Play to the level's end, round the moves that fail. Return None if no route is left."""
        return self._play(self.exits, should_stop, ends_level=True)

    def play_to(self, node: Node, states: Mask, should_stop: Callable[[], bool]) -> Played | None:
        """Play to a node in one of some states."""
        return self._play(lambda: [(node, states)], should_stop, ends_level=False)

    def _play(
        self,
        goals: Callable[[], list[tuple[Node, Mask]]],
        should_stop: Callable[[], bool],
        ends_level: bool,
    ) -> Played | None:
        run = Playthrough(play_level(self.project, self.level.id), should_stop)
        if (graph := self.graph) is None:
            return Played([], run.pressed, True) if run.has_ended else None
        steps: list[Step] = []
        node, state, failure = graph.start, 0, None
        supplies, has_stocked_up = self._supplies(), False
        for _ in range(_MOST_BANS):
            if (rest := route(graph, node, state, goals())) is None:
                if not steps:
                    break
                # The way so far has led past the last chance, so begin again.
                run = Playthrough(play_level(self.project, self.level.id), should_stop)
                steps, node, state = [], graph.start, 0
                continue
            taken = {name for link, _ in steps for name in link.edge.used}
            steps += with_detours(graph, rest, supplies - taken) if has_stocked_up else rest
            if ends_level:
                steps.append(_exit_after(graph, steps, node, state))
            failed = run.play([(link.source.spot, link.edge) for link, _ in steps])
            if failed is None and run.has_ended == ends_level:
                return Played(steps, run.pressed, True)
            failed = len(steps) - 1 if failed is None else failed
            failure = Played(steps[: failed + 1], run.pressed, False)
            if should_stop() or run.has_ended:
                break
            if supplies and not has_stocked_up:
                run = Playthrough(play_level(self.project, self.level.id), should_stop)
                steps, node, state, has_stocked_up = [], graph.start, 0, True
                continue
            steps[failed][0].is_banned = True
            (link, state), steps = steps[run.place], steps[: run.place]
            node = link.source
        return failure

    def _supplies(self) -> set[Id]:
        """Return the medipacks and guns, which a route goes out of its way for only if it must."""
        useful = {
            obj.id
            for obj in self.project.objects
            if obj.behaviour in PICK_UPS and obj.mechanism
            if obj.mechanism.heals or (obj.mechanism.gun and not obj.mechanism.is_ammo)
        }
        return {item.id for item in self.level.items if item.object in useful}

    def _probe(self, graph: Graph) -> None:
        fans = list(islice(graph.unprobed, _PROBES_AT_ONCE))
        states = [next(members(graph.unprobed[fan])) for fan in fans]
        facts = {state: graph.states.facts(state) for state in set(states)}
        requests = [
            Request(node.spot, node.pose, facts[state], fan)
            for (node, fan), state in zip(fans, states, strict=True)
        ]
        if self._run_probes is None:
            probes = [self.prober.probe(*request) for request in requests]
        else:
            probes = self._run_probes(requests)
        for (node, fan), request, probe in zip(fans, requests, probes, strict=True):
            graph.add_probe(node, fan, Remembered(probe, request.facts))

    def _take_up_states(self, graph: Graph) -> bool:
        """Take up the waiting states that are novel, or else some others. Return if any were."""
        states, count = graph.states, len(graph.states.rows)
        if (progress := (len(graph.nodes), states.atom_count, len(graph.exits))) != self._progress:
            self._progress, self._states_then = progress, count
        most = self._states_then + _ENOUGH_STATES
        # Until the end is in reach, any new pair of facts may be what it takes.
        wants_pairs = count < most or not self.exits()
        waiting, graph.changes = graph.changes, []
        for change in waiting:
            is_known = states.number_of(change.row) is not None
            if is_known or states.novelty(change.row) <= (2 if wants_pairs else 1):
                graph.take_up(change)
            else:
                graph.put_off.append(change)
        if len(states.rows) == count:
            while graph.put_off and len(states.rows) < min(most, count + _STATES_AT_ONCE):
                graph.take_up(graph.put_off.popleft())
        return bool(waiting) or len(states.rows) > count or not graph.is_quiet()


def _exit_after(graph: Graph, steps: list[Step], node: Node, state: int) -> tuple[Link, int]:
    """Return the best move that ends the level from where these steps lead."""
    if steps:
        link, before = steps[-1]
        after = link.state_after(before)
        assert link.target is not None and after is not None
        node, state = link.target, after
    links = [it for it in graph.exits if it.source is node and it.states >> state & 1]
    return min([it for it in links if not it.is_banned], key=lambda it: it.edge.ticks), state
