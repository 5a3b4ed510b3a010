"""The reach of one level of rooms: runs the search, and answers questions about it."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import final

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.project import Project
from engine.model.recording import Hold, Start
from engine.model.trigger import ActionKind
from engine.play import play_level
from engine.reach import findings
from engine.reach.graph import Graph, Memory, Node
from engine.reach.obstacles import Obstacles
from engine.reach.pilot import Buttons
from engine.reach.places import place_of, stretches_of
from engine.reach.report import Finish, Obstacle, Place, Report, Stretch
from engine.reach.routes import Step, route
from engine.reach.search import Played, RunProbes, Search
from engine.reach.soft_locks import FoundLock, find_soft_locks
from engine.reach.spots import Posture


def _never() -> bool:
    return False


@final
class LevelReach:
    """Searches one level. `memory` gains what is learnt: see `memory_after_edit`."""

    def __init__(
        self,
        project: Project,
        level: Id,
        memory: Memory | None = None,
        run_probes: RunProbes | None = None,
    ) -> None:
        """Raises `CannotPlay`, as for a level without a hero."""
        self._project, self._level = project, project.levels[level]
        self.memory: Memory = {} if memory is None else memory
        self._run_probes = run_probes
        self._search = Search(project, self._level, self.memory, run_probes)
        self._tick_rate = self._search.prober.world.rules.tick_rate
        self._played: Played | None = None
        self._locks: list[FoundLock] = []

    def run(
        self,
        should_stop: Callable[[], bool] = _never,
        on_progress: Callable[[], None] | None = None,
    ) -> Report:
        """Search until all is tried or `should_stop`. `on_progress` may ask for `so_far`."""
        search, has_tried = self._search, False
        while not should_stop():
            if not search.advance():
                if not self._is_found():
                    self._played = search.play_to_end(should_stop) or self._played
                return self._report(self._is_found() or not should_stop())
            if on_progress is not None:
                on_progress()
            # The route comes first, in case the time runs out.
            if not has_tried and search.graph and search.graph.is_quiet() and search.exits():
                has_tried, self._played = True, search.play_to_end(should_stop)
        return self._report(False)

    def so_far(self) -> Report:
        """Return the places that have been reached. It is quick, for use during a search."""
        graph = self._search.graph
        reached = tuple(findings.reached_places(graph, self._level, {})) if graph else ()
        return Report(self._level.id, Finish.SEARCHING, self._tick_rate, False, reached=reached)

    def inputs_into(self, key: str, should_stop: Callable[[], bool] = _never) -> tuple[Hold, ...]:
        """Return the buttons that lead from tick 0 into a soft lock, or none if none were found."""
        found = next((it for it in self._locks if it.lock.key == key), None)
        played = found and self._search.play_to(found.node, 1 << found.state, should_stop)
        return _holds(played.pressed) if played and played.is_complete else ()

    def route_between(
        self, start: Place, goal: Place, should_stop: Callable[[], bool] = _never
    ) -> tuple[Stretch, ...] | Obstacle:
        """Return the moves from one floor to another, without enemies, or what is in the way."""
        at = Start(start.room, start.point, 0)
        search = Search(self._project, self._level, self.memory, self._run_probes, at)
        if (graph := search.graph) is None:
            return Obstacle("The hero cannot stand at the start.")

        def is_goal(node: Node) -> bool:
            place = place_of(self._level, node)
            is_there = (place.room, place.cell) == (goal.room, goal.cell)
            return is_there and node.spot.posture is not Posture.HANGING

        goals: list[tuple[Node, int]] = []
        has_more = True
        while has_more and not goals and not should_stop():
            has_more = search.advance()
            goals = [(it, it.states & ~graph.states.held) for it in filter(is_goal, graph.nodes)]
            goals = [it for it in goals if it[1]]
        if goals and (steps := route(graph, graph.start, 0, goals)) is not None:
            return _stretches(steps)
        why = self._obstacles(graph).before(goal.room, [goal.point])
        return replace(why, reason=f"The goal {why.reason}.")

    def _is_found(self) -> bool:
        return self._played is not None and self._played.is_complete

    def _obstacles(self, graph: Graph) -> Obstacles:
        used = {name for link in findings.links_taken(graph) for name in link.edge.used}
        return Obstacles(self._project, self._level, graph, self._search.prober.table, used)

    def _report(self, is_complete: bool) -> Report:
        search, level, played = self._search, self._level, self._played
        table, graph = search.prober.table, search.graph
        exits = [it for it, _ in findings.triggers_with(level, ActionKind.END_LEVEL)]
        finish = Finish.NONE_FOUND if is_complete else Finish.OUT_OF_TIME
        if not (exits or "final relic" in table.behaviours.values()):
            finish = Finish.NO_EXIT
        report = Report(level.id, finish, self._tick_rate, is_complete)
        if played and played.is_complete and self._ends_level(inputs := _holds(played.pressed)):
            report = replace(
                report, finish=Finish.FOUND, inputs=inputs, route=_stretches(played.steps)
            )
        if graph is None or search.racer is None:
            dies = Obstacle("The hero dies, or never comes to rest, where it starts.")
            return report if report.inputs else replace(report, obstacle=dies)

        links, obstacles = findings.links_taken(graph), self._obstacles(graph)
        used = {name for link in links for name in link.edge.used}
        secrets = {number for link in links for number in link.edge.secrets}
        missed = {
            number: findings.obstacle_before(obstacles, level, trigger, f"Secret {number}")
            for trigger, number in findings.triggers_with(level, ActionKind.SECRET)
            if number not in secrets
        }
        if report.finish is Finish.NONE_FOUND and played and played.steps:
            link = played.steps[-1][0]
            room, move = level.rooms[link.source.pose.room].name, stretches_of(link.edge)[0]
            reason = f"A way leads to the end, but the hero did not get through {room} in play."
            if link.edge.damage:
                reason = (
                    f"A way leads to the end, but the hero has too little health left in {room}."
                )
            report = replace(
                report, obstacle=Obstacle(reason, place_of(level, link.source), attempt=move)
            )
        elif report.finish is Finish.NONE_FOUND and exits:
            report = replace(
                report, obstacle=findings.obstacle_before(obstacles, level, exits[0], "The end")
            )
        is_found, needing = report.finish is Finish.FOUND, findings.nodes_needing(graph, table)
        self._locks = find_soft_locks(graph, table, level) if is_found else []
        return replace(
            report,
            reached=tuple(findings.reached_places(graph, level, needing)),
            deaths=tuple(findings.deadly_places(graph, level)),
            one_way=tuple(findings.one_way_moves(graph)),
            used=tuple([item.id for item in level.items.by_id() if item.id in used]),
            unused=tuple(findings.unused_items(obstacles, table, level, used)),
            secrets=tuple(sorted(secrets)),
            missed_secrets=tuple(missed.items()),
            soft_locks=tuple([it.lock for it in self._locks]),
            timed=tuple(findings.timed_runs(search.racer.races, table, level, self._tick_rate)),
            skippable=tuple(findings.skippable_items(graph, table, level, needing))
            if is_found
            else (),
        )

    def _ends_level(self, inputs: Sequence[Hold]) -> bool:
        """Play the buttons in a new World, so that a route does not rest on any snapshot."""
        world = play_level(self._project, self._level.id)
        for hold in inputs:
            world.run(hold.buttons, hold.ticks)
        return world.is_finished


def _holds(pressed: list[Buttons]) -> tuple[Hold, ...]:
    return tuple([Hold(buttons, len(list(ticks))) for buttons, ticks in groupby(pressed)])


def _stretches(steps: list[Step]) -> tuple[Stretch, ...]:
    return tuple([it for link, _ in steps for it in stretches_of(link.edge)])
