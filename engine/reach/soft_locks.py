"""Finding soft locks: where the hero is alive, but nothing leads to the end any more."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from engine.model.base import Id
from engine.model.level import Level
from engine.model.soft_lock_keys import place_key
from engine.reach.edges import Edge
from engine.reach.facts import LEVERS, LOCKS, PICK_UPS, FactTable, is_held
from engine.reach.graph import Graph, Link, Node
from engine.reach.places import place_of
from engine.reach.report import SoftLock
from engine.reach.routes import Masks, layers_leading_to
from engine.reach.spots import Posture
from engine.reach.states import Mask, members

_LASTING: Final = (Posture.STANDING, Posture.CRAWLING, Posture.AFLOAT, Posture.STUCK)
"""Elsewhere the hero only has a fall or drowning to come, which is a death and no lock."""


class FoundLock(NamedTuple):
    """A soft lock, with a node and a state that are in it."""

    lock: SoftLock
    node: Node
    state: int


def find_soft_locks(graph: Graph, table: FactTable, level: Level) -> list[FoundLock]:
    """Return one soft lock for each place and cause. What the search has left open is no lock."""
    live = layers_leading_to(graph, _hopes(graph))[-1]
    found: list[FoundLock] = []
    covered: dict[Id, set[Node]] = {}
    for state, link, after in sorted(_entrances(graph, live), key=lambda it: it[0]):
        assert link.target is not None
        item, reason = _cause(graph, table, level, live, (state, link, after))
        is_done_by_move = bool(item) and state != after
        if link.target in covered.get(item, ()) or (is_done_by_move and item in covered):
            continue
        nodes = _nodes_from(graph, link.target, after)
        covered.setdefault(item, set()).update(nodes)
        room = link.target.pose.room
        lasting = [it for it in nodes if it.spot.posture in _LASTING]
        places = [
            place_of(level, it) for it in lasting if not is_done_by_move or it.pose.room == room
        ]
        if places:
            first = min(places, key=lambda it: (it.room != room, it.room, it.cell))
            key = item if is_done_by_move else place_key(first.room, first.cell)
            is_meant = not set(level.meant_soft_locks).isdisjoint(
                [key] if is_done_by_move else (place_key(it.room, it.cell) for it in places)
            )
            entrance = place_of(level, link.source)
            lock = SoftLock(key, reason, entrance, tuple(places), item, is_meant)
            found.append(FoundLock(lock, lasting[0], after))
    return found


def _hopes(graph: Graph) -> Iterator[tuple[Node, Mask]]:
    """Yield from where the level ends, and all that the search has not followed further."""
    yield from [(link.source, link.states & ~graph.states.held) for link in graph.exits]
    yield from [(it.link.source, 1 << it.state) for it in (*graph.changes, *graph.put_off)]
    yield from [(start.link.source, 1 << start.state) for start in graph.timer_starts]
    yield from [(node, states) for (node, _), states in graph.unprobed.items()]
    yield from [(node, node.pending) for node in graph.nodes if node.pending]


def _entrances(graph: Graph, live: Masks) -> Iterator[tuple[int, Link, int]]:
    """Yield each link that leads from hope to none, with the first state before and after it."""
    for node in graph.nodes:
        hopeful = live[node.number] & ~graph.states.held
        for link in node.links:
            if link.target is None:
                continue
            beyond = live[link.target.number]
            if lost := link.keeps & hopeful & ~beyond:
                yield (state := next(members(lost))), link, state
            for state, after in sorted(link.leads.items()):
                if hopeful >> state & 1 and not beyond >> after & 1:
                    yield state, link, after
                    break


def _nodes_from(graph: Graph, start: Node, state: int) -> list[Node]:
    nodes, seen = [start], {start}
    for node in nodes:
        for link in node.links:
            if link.target is not None and link.target not in seen and link.states >> state & 1:
                seen.add(link.target)
                nodes.append(link.target)
    return nodes


def _cause(
    graph: Graph, table: FactTable, level: Level, live: Masks, entrance: tuple[int, Link, int]
) -> tuple[Id, str]:
    """Return the item that is to blame for a soft lock, if any, and a sentence."""
    before, link, after = entrance
    assert link.target is not None
    room = level.rooms[link.target.pose.room].name
    hopeful = live[link.target.number] & ~graph.states.held
    if link.target.spot.posture is Posture.STUCK:
        return "", f"The hero can get stuck in {room}, sliding or falling for ever."
    if not (hopeful or link.edge.move.item or link.edge.held_changes):
        if link.edge.legs and (timed := _timed_item(table, link.edge)):
            name = level.items[timed].name
            return "", f"The hero can be shut in {room} when the timer of {name} runs out."
        return "", f"The hero can get into a part of {room} with no way out."
    changed = [key for key, _ in link.edge.changes if key in table.behaviours and before != after]
    if changed and not link.edge.legs:
        item = min(changed, key=lambda it: table.behaviours[it] in (*LEVERS, *LOCKS, *PICK_UPS))
        name = level.items[item].name
        if table.behaviours[item] == "push block":
            return item, f"{name} can be moved to where it is of no use, and cannot be moved back."
        if link.edge.held_changes:
            return item, f"If the timer of {name} runs out, it cannot be opened again."
        used = level.items[link.edge.move.item].name if link.edge.move.item else ""
        if table.behaviours.get(link.edge.move.item) in LOCKS and _has_rival(table, link):
            return item, f"{used} can use up a key or a piece that is needed elsewhere."
        act = f"Using {used}" if used else f"A trigger in {room}"
        return item, f"{act} can change {name} too early, or for good."
    row = graph.states.rows[after]
    undone = [it.key for it in row if it.key in table.behaviours and not it.states & hopeful]
    if not undone:
        return "", f"The hero can get into a part of {room} too early, with no way back."
    item = max(undone, key=lambda it: table.behaviours[it] in (*LEVERS, *PICK_UPS, "push block"))
    verb = "taking" if table.behaviours[item] in PICK_UPS else "using"
    return (
        item,
        f"The hero can get into {room} without {verb} {level.items[item].name}, and not back.",
    )


def _has_rival(table: FactTable, link: Link) -> bool:
    """Return whether another lock takes what the lock that a link uses does."""
    return list(table.needs.values()).count(table.needs.get(link.edge.move.item, "")) > 1


def _timed_item(table: FactTable, race: Edge) -> Id:
    """Return the door or other item whose timer a race is run against."""
    held = [key for key, value in race.legs[0][1].held_changes if is_held(value)]
    return next((it for it in held if table.behaviours[it] not in LEVERS), "")
