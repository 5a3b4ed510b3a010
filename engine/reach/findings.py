"""Reading a report out of a search's graph."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from engine.model.base import Id, Point
from engine.model.heights import CLICK, SECTOR
from engine.model.level import Level, room_at
from engine.model.trigger import ActionKind, Trigger
from engine.reach.facts import FLIP, LEVERS, LOCKS, USABLE, FactTable
from engine.reach.graph import Graph, Link, Node
from engine.reach.obstacles import Obstacles
from engine.reach.pilot import TRAIL_STEP
from engine.reach.places import place_at, place_of, stretches_of
from engine.reach.races import Race
from engine.reach.report import Obstacle, Place, Reached, Stretch, TimedRun
from engine.reach.routes import reachable
from engine.reach.states import Mask

_PASSING_DISTANCE: Final = 3 * SECTOR // 4


def links_taken(graph: Graph) -> list[Link]:
    """Return the links that the hero can take with no timer held for it."""
    return [link for node in graph.nodes for link in node.links if link.states & ~graph.states.held]


def nodes_needing(graph: Graph, table: FactTable) -> dict[Id, set[Node]]:
    """Return, for each lever, lock and block that is used, the nodes that need it.

    The graph's start stands for the level's end.
    """
    used = {name for link in links_taken(graph) for name in link.edge.used}
    real, needing = ~graph.states.held, {}
    for name in sorted(used.intersection(table.items)):
        if table.behaviours[name] in (*LEVERS, *LOCKS, "push block"):
            without = reachable(graph, lambda link, name=name: name not in link.edge.used)  # type: ignore[misc]
            nodes = {it for it in graph.nodes if it.states & real and not without[it.number] & real}
            exits = [it for it in graph.exits if name not in it.edge.used]
            if not any(it.states & real & without[it.source.number] for it in exits):
                nodes.add(graph.start)
            needing[name] = nodes
    return needing


def reached_places(graph: Graph, level: Level, needing: dict[Id, set[Node]]) -> Iterator[Reached]:
    # What fewer places need comes later in the level.
    latest = {
        node: name
        for name, nodes in sorted(needing.items(), key=lambda it: -len(it[1]))
        for node in nodes
        if node is not graph.start
    }
    unflipped: Mask = graph.states.atom(FLIP, graph.states.value(0, FLIP)).states
    # The hero cannot stay in a timed door, but passes through it in a race that it wins.
    races = {spot: link for link in links_taken(graph) for spot, _ in link.edge.legs}
    for node in graph.nodes:
        states, needs = node.states & ~graph.states.held, latest.get(node, "")
        if not states and (race := races.get(node.spot)):
            lever = race.edge.legs[0][1].move.item
            states, needs = race.states, lever or latest.get(race.source, "")
        if states:
            is_both = states & unflipped and states & ~unflipped
            flips = node.pose.room in level.flip_partners and not is_both
            is_flipped = not states & unflipped if flips else None
            yield Reached(place_of(level, node), node.spot.posture, needs, is_flipped)


def skippable_items(
    graph: Graph, table: FactTable, level: Level, needing: dict[Id, set[Node]]
) -> list[Id]:
    """Return the levers and locks that open something, although nothing needs them."""

    def opens_a_way(trigger: Trigger) -> bool:
        keys = table.keys_of_trigger(trigger.id)
        return any(table.behaviours.get(key) in ("door", "trapdoor", "drawbridge") for key in keys)

    openers = [it for it in level.triggers if it.source and opens_a_way(it)]
    # Two levers for one door are two ways to open it, and no shortcut.
    rivals = {
        it.source
        for it in openers
        for other in level.triggers
        if other.source != it.source
        and not set(table.keys_of_trigger(it.id)).isdisjoint(table.keys_of_trigger(other.id))
        and not other.kind.switches_off
    }
    sources = {it.source for it in openers} - rivals
    doors = {it.source: table.keys_of_trigger(it.id) for it in openers}

    def is_in_doorway(node: Node, source: Id) -> bool:
        places = [level.items[it].position for it in doors[source] if it in level.items]
        gaps = [max(abs(x - node.spot.x), abs(z - node.spot.z)) for x, _, z in places]
        return node is not graph.start and min(gaps) <= SECTOR

    return [
        name
        for name, nodes in needing.items()
        if name in sources and all(is_in_doorway(node, name) for node in nodes)
    ]


def deadly_places(graph: Graph, level: Level) -> list[Place]:
    places = {}
    for link in links_taken(graph):
        x, y, z = point = link.edge.trail[-1]
        key = x // SECTOR, y // SECTOR, z // SECTOR
        if link.edge.is_fatal and key not in places and (room := room_at(level, (x, y + CLICK, z))):
            places[key] = place_at(level, room, point)
    return list(places.values())


def one_way_moves(graph: Graph) -> list[Stretch]:
    """Return the quickest move from each part of the level to each that has no way back."""
    links = [(it, it.target) for it in links_taken(graph) if it.target is not None]
    part = _strong_components(graph.nodes, [(link.source, target) for link, target in links])
    best: dict[tuple[Node, Node], Link] = {}
    for link, target in sorted(links, key=lambda it: it[0].edge.ticks):
        if part[link.source] is not part[target] and target.spot.posture != "hanging":
            best.setdefault((part[link.source], part[target]), link)
    return [it for link in best.values() for it in stretches_of(link.edge)[-1:]]


def _strong_components(nodes: list[Node], pairs: list[tuple[Node, Node]]) -> dict[Node, Node]:
    """Return one node for each set of nodes that all lead to each other (Kosaraju's algorithm)."""
    after: dict[Node, list[Node]] = {node: [] for node in nodes}
    before: dict[Node, list[Node]] = {node: [] for node in nodes}
    for source, target in pairs:
        after[source].append(target)
        before[target].append(source)
    finished, seen = [], set()
    for root in nodes:
        stack = [] if root in seen else [root]
        while stack:
            seen.add(stack[-1])
            if not after[stack[-1]]:
                finished.append(stack.pop())
            elif (target := after[stack[-1]].pop()) not in seen:
                stack.append(target)
    part: dict[Node, Node] = {}
    for root in reversed(finished):
        waiting = [root]
        while waiting:
            if (node := waiting.pop()) not in part:
                part[node] = root
                waiting += before[node]
    return part


def timed_runs(races: list[Race], table: FactTable, level: Level, tick_rate: int) -> list[TimedRun]:
    """Return the best run to each item that a race was run for."""
    best: dict[Id, TimedRun] = {}
    for race in races:
        start = race.legs[0][1]
        for name in [it for it in race.items if table.behaviours[it] not in LEVERS]:
            timers = [it.timer for it in level.triggers if name in table.keys_of_trigger(it.id)]
            run = best.setdefault(name, TimedRun(name, max(timers) * tick_rate, None))
            passed = (
                _tick_of_passing(race.result.trail, level.items[name].position)
                if race.result
                else None
            )
            if passed is not None:
                ticks = max(passed - start.ticks + run.ticks - start.timer, 0)
                best[name] = replace(run, best=min(ticks, run.best or ticks))
    return list(best.values())


def _tick_of_passing(trail: tuple[Point, ...], at: Point) -> int | None:
    gap, place = min(
        [(max(abs(x - at[0]), abs(z - at[2])), n) for n, (x, _, z) in enumerate(trail)]
    )
    return place * TRAIL_STEP if gap <= _PASSING_DISTANCE else None


def unused_items(
    obstacles: Obstacles, table: FactTable, level: Level, used: set[Id]
) -> Iterator[tuple[Id, Obstacle]]:
    for item in level.items.by_id():
        if table.behaviours.get(item.id) in USABLE and item.id not in used:
            yield item.id, _as_sentence(item.name, obstacles.before_item(item))


def triggers_with(level: Level, kind: ActionKind) -> Iterator[tuple[Trigger, int]]:
    """Yield each trigger that has an action of a kind, with that action's number."""
    for trigger in level.triggers.by_id():
        if trigger.room in level.rooms and trigger.cells:
            yield from [(trigger, it.number) for it in trigger.actions if it.kind is kind]


def obstacle_before(obstacles: Obstacles, level: Level, trigger: Trigger, name: str) -> Obstacle:
    """Return why a trigger is not fired, as a sentence about `name`."""
    if source := level.items.get(trigger.source):
        why = obstacles.before_item(source)
        return _as_sentence(f"{name} needs {source.name}, which", why)
    room = level.rooms[trigger.room]
    centres = [(room.centre_of(cell), room.floor.item(cell) * CLICK) for cell in trigger.cells]
    points = [(x, y, z) for (x, z), y in centres]
    return _as_sentence(name, obstacles.before(level.base_room_id(room.id), points))


def _as_sentence(subject: str, obstacle: Obstacle) -> Obstacle:
    return replace(obstacle, reason=f"{subject} {obstacle.reason}.")
