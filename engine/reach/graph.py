"""The graph of spots and moves, and in which world states the hero can be at each spot."""

from collections import deque
from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias, final

from engine.reach.edges import FAN_COUNT, Changes, Edge, Probe
from engine.reach.facts import Facts, is_held
from engine.reach.moves import MoveKind
from engine.reach.spots import Pose, Posture, Spot
from engine.reach.states import Atom, Condition, Mask, States, members
from engine.sim.rooms.memory import FULL_AIR

LONGEST_DIVE: Final = FULL_AIR + 150
"""In ticks. The hero's health lasts a little longer than its air."""
_MOST_HELD: Final = 6
"""The most timers that a race may keep running at once."""


class Remembered(NamedTuple):
    """A probe, with the facts that it was made with."""

    probe: Probe
    facts: Facts


Memory: TypeAlias = dict[tuple[Spot, int], list[Remembered]]
"""The probes of each spot and fan. They outlast a search, and most outlast an edit."""


@final
class Node:
    """A spot that the hero can get to."""

    def __init__(self, number: int, spot: Spot, pose: Pose) -> None:
        self.number, self.spot, self.pose = number, spot, pose
        self.states: Mask = 0
        """The states in which it can."""
        self.fans: list[list[Variant]] = [[] for _ in range(FAN_COUNT)]
        self.races: list[Variant] = []
        self.links: list[Link] = []
        self.incoming: list[Link] = []
        self.breath = LONGEST_DIVE if spot.posture is Posture.SUBMERGED else 0
        """The fewest ticks since the hero last had air."""
        self.pending: Mask = 0


@final
class Link:
    """An edge from a node, with the states in which the hero can take it."""

    def __init__(self, source: Node, edge: Edge, target: Node | None) -> None:
        self.source, self.edge, self.target = source, edge, target
        self.states: Mask = 0
        self.keeps: Mask = 0
        """The part of `states` that the move leaves unchanged."""
        self.leads: dict[int, int] = {}
        """The state that each of the others becomes, as far as the search has followed it."""
        self.is_banned = False
        """Whether routes avoid it, since the hero could not make it with the enemies awake."""

    def state_after(self, state: int) -> int | None:
        return state if self.keeps >> state & 1 else self.leads.get(state)


@final
class Variant:
    """How a fan comes out under one condition."""

    def __init__(self, probe: Probe, condition: Condition, links: list[Link]) -> None:
        self.probe, self.condition, self.links = probe, condition, links


class Change(NamedTuple):
    """A link that leads from a state to one that the search has not taken up yet."""

    link: Link
    state: int
    row: tuple[Atom, ...]


class TimerStart(NamedTuple):
    """A link that starts a timer in a state, and the state while it runs."""

    link: Link
    state: int
    held: int


@final
class Graph:
    """Spreads the hero over the moves that are known, and lists those that have to be tried."""

    def __init__(self, states: States, start: Spot, pose: Pose, memory: Memory) -> None:
        self.states, self.memory = states, memory
        self.nodes: list[Node] = []
        self.node_at: dict[Spot, Node] = {}
        self.unprobed: dict[tuple[Node, int], Mask] = {}
        """The states for which each fan has no variant yet."""
        self.changes: list[Change] = []
        self.put_off: deque[Change] = deque()
        """The changes that lead to nothing novel."""
        self.timer_starts: list[TimerStart] = []
        self.exits: list[Link] = []
        self._queue: deque[Node] = deque()
        self.start = self._node(start, pose)
        self.start.breath = 0
        self._arrive(self.start, 1)

    def spread(self) -> None:
        """Follow every known move from wherever the hero has newly got to."""
        while self._queue:
            node = self._queue.popleft()
            states, node.pending = node.pending, 0
            for fan, variants in enumerate(node.fans):
                rest = states
                for variant in variants:
                    if fitting := variant.condition.within(rest):
                        rest ^= fitting
                        self._follow(variant, fitting)
                if rest:
                    self.unprobed[node, fan] = self.unprobed.get((node, fan), 0) | rest
            for variant in node.races:
                self._follow(variant, variant.condition.within(states & ~self.states.held))

    def is_quiet(self) -> bool:
        """Return whether all is known of the states that have been taken up."""
        return not (self._queue or self.unprobed or self.timer_starts)

    def add_probe(self, node: Node, fan: int, found: Remembered) -> None:
        """Take in the probe of a fan that `unprobed` lists."""
        self.memory.setdefault((node.spot, fan), []).append(found)
        node.fans[fan].append(self._variant(node, found))
        self._revisit(node, self.unprobed.pop((node, fan)))

    def add_race(self, node: Node, found: Remembered) -> Variant:
        node.races.append(variant := self._variant(node, found))
        self._revisit(node, node.states)
        return variant

    def take_up(self, change: Change) -> None:
        """Follow a link into a state, which may be a new one."""
        link, state = change.link, self.states.add(change.row)
        link.leads[change.state] = state
        if link.target is not None:
            self._arrive(link.target, 1 << state)

    def links_in(self, node: Node, state: int) -> Iterator[tuple[Link, Node, int]]:
        """Yield each link from a node in a state, with the node and the state that it leads to."""
        for link in node.links:
            if link.target is not None and (after := link.state_after(state)) is not None:
                yield link, link.target, after

    def _node(self, spot: Spot, pose: Pose) -> Node:
        node = self.node_at.get(spot)
        if node is None:
            node = self.node_at[spot] = Node(len(self.nodes), spot, pose)
            self.nodes.append(node)
        return node

    def _variant(self, node: Node, found: Remembered) -> Variant:
        links = []
        for edge in found.probe.edges:
            target = self._node(edge.target, edge.pose) if edge.target and edge.pose else None
            links.append(link := Link(node, edge, target))
            if target is not None:
                target.incoming.append(link)
            elif edge.ends_level:
                self.exits.append(link)
        node.links += links
        return Variant(found.probe, self.states.condition_of(found.probe, found.facts), links)

    def _arrive(self, node: Node, states: Mask) -> None:
        if not node.states:
            for fan, variants in enumerate(node.fans):
                variants += [
                    self._variant(node, it) for it in self.memory.get((node.spot, fan), [])
                ]
        if new := states ^ (states & node.states):
            node.states |= new
            self._revisit(node, new)

    def _revisit(self, node: Node, states: Mask) -> None:
        if states and not node.pending:
            self._queue.append(node)
        node.pending |= states

    def _follow(self, variant: Variant, states: Mask) -> None:
        for link in variant.links:
            if not self._has_air_for(link) or not (new := states ^ (states & link.states)):
                continue
            link.states |= new
            if link.target is None:
                continue
            if link.edge.changes or link.edge.held_changes:
                for state in members(new):
                    self._change(link, link.target, state)
            else:
                link.keeps |= new
                self._arrive(link.target, new)

    def _has_air_for(self, link: Link) -> bool:
        source, target = link.source, link.target
        if source.breath == 0 and (target is None or target.breath == 0):
            return True
        is_wet = source.spot.posture is Posture.SUBMERGED
        breath = source.breath + link.edge.ticks if is_wet else 1
        if target is not None and breath < target.breath:
            target.breath = breath
            self._revisit(target, target.states)
        return breath < LONGEST_DIVE

    def _change(self, link: Link, target: Node, state: int) -> None:
        states, edge = self.states, link.edge
        if states.held >> state & 1:
            self._change_in_race(link, target, state, edge.held_changes or edge.changes)
            return
        if edge.held_changes:
            held = states.add(states.changed(state, edge.held_changes))
            self.timer_starts.append(TimerStart(link, state, held))
            self._arrive(target, 1 << held)
        change = Change(link, state, states.changed(state, edge.changes))
        if change.row == states.rows[state]:
            link.keeps |= 1 << state
            self._arrive(target, 1 << state)
        elif states.number_of(change.row) is not None or _is_progress(states, change):
            self.take_up(change)
        else:
            self.changes.append(change)

    def _change_in_race(self, link: Link, target: Node, state: int, changes: Changes) -> None:
        """Follow a change while a timer is held. Only those that bear on timers count."""
        states = self.states
        row = states.changed(state, changes)
        is_timed = any(is_held(now) or is_held(states.value(state, key)) for key, now in changes)
        if not is_timed:
            link.keeps |= 1 << state
            self._arrive(target, 1 << state)
        elif 0 < sum([is_held(atom.value) for atom in row]) <= _MOST_HELD:
            self.take_up(Change(link, state, row))


def _is_progress(states: States, change: Change) -> bool:
    """Return whether a change is taken up at once. A block has too many places to go for that."""
    is_block_move = change.link.edge.move.kind in (MoveKind.PUSH, MoveKind.PULL)
    return not is_block_move and states.novelty(change.row) == 1
