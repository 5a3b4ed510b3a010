"""Lays out the state graph. Each animation is a row on a card, and cards form columns."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from editor.edits.objects.transitions import (
    Connection,
    connections_by_source,
    connections_from,
    idle_animation,
    role_of,
)
from engine.model.animation import Animation, Transition
from engine.model.base import Id
from engine.model.objects import Object

ROW = 19

_CARD_GAP = 12
_WIDTH, _GAP = 116, 64
_FIGHTERS_WIDTH, _FIGHTERS_GAP = 84, 58
"""A fighter's cards are narrower, because its animations' names are short."""
_SIDE_WIDTH, _MIDDLE_WIDTH, _SIDE_GAP = 146, 84, 26
_LOWEST_MIDDLE = 110
_CATEGORIES = {
    "Grabs": re.compile(r"grab|throw|vault"),
    "Reactions": re.compile(r"pain|fall|rise|death|die|burn|shock|block|faint|^land"),
    "Attacks": re.compile(r"attack|special|follow|upper|slide|jumpforward"),
    "Moving": re.compile(r""),
}
"""The card titles under which a fighter's unconnected animations are grouped."""


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Node(NamedTuple):
    animation: Id
    area: Area
    connection: Connection | None = None
    """In a neighbour layout, the connection between this row and the middle node."""


class Card(NamedTuple):
    title: str
    area: Area
    nodes: list[Node]


class Layout(NamedTuple):
    cards: list[Card]
    middle: Node | None = None

    @property
    def nodes(self) -> Iterator[Node]:
        return (node for card in self.cards for node in card.nodes)


class _Group(NamedTuple):
    title: str
    rows: list[tuple[Id, Connection | None]]

    @property
    def height(self) -> int:
        return ROW * (len(self.rows) + bool(self.title))


def overview_layout(obj: Object) -> Layout:
    """Lay out all animations by state, in columns by their distance from the idle state."""
    joined, loose = _groups(obj)
    width, gap = (_FIGHTERS_WIDTH, _FIGHTERS_GAP) if obj.fighter else (_WIDTH, _GAP)
    tallest = max(math.sqrt(_height(joined + loose) * (width + gap) * 0.7), 300)
    columns: list[list[_Group]] = []
    for layer in _layers(obj, joined):
        columns.append([])
        for group in layer:
            if columns[-1] and _height(columns[-1]) + group.height > tallest:
                columns.append([])
            columns[-1].append(group)
    below = max((_height(each) + 2 * _CARD_GAP for each in columns), default=0)
    stacks = (
        *(_stack_cards(each, n * (width + gap), width) for n, each in enumerate(columns)),
        *(
            _stack_cards([it], n * (_WIDTH + _CARD_GAP), _WIDTH, below)
            for n, it in enumerate(loose)
        ),
    )
    return Layout([card for stack in stacks for card in stack])


def neighbour_layout(obj: Object, animation: Id) -> Layout:
    """Lay out one animation, with its sources on the left and its targets on the right."""
    everything = (
        connection
        for connections in connections_by_source(obj).values()
        for connection in connections
    )
    inward = [(w.source, w) for w in everything if w.target == animation != w.source]
    before, after = (
        _group_by_state(obj, inward),
        _group_by_goal(obj, connections_from(obj, animation)),
    )
    y = min(max(_height(before), _height(after), ROW) / 2 - ROW / 2, _LOWEST_MIDDLE)
    x = _SIDE_WIDTH + _SIDE_GAP
    own = _group_by_state(obj, [(animation, None)])
    (middle,) = _stack_cards(own, x, _MIDDLE_WIDTH, y - ROW * bool(own[0].title))
    sides = (
        _stack_cards(groups, left, _SIDE_WIDTH, max(y + ROW / 2 - _height(groups) / 2, 0))
        for groups, left in ((before, 0), (after, x + _MIDDLE_WIDTH + _SIDE_GAP))
    )
    return Layout([middle, *(card for side in sides for card in side)], middle.nodes[0])


def _groups(obj: Object) -> tuple[list[_Group], list[_Group]]:
    """Return the groups for the columns, and a fighter's unconnected groups, to go below."""
    if obj.fighter is None:
        return _group_by_state(obj, ((each.id, None) for each in obj.animations)), []
    joined = {
        end
        for connections in connections_by_source(obj).values()
        for w in connections
        for end in (w.source, w.target)
    }
    categories: dict[str, list[tuple[Id, Connection | None]]] = defaultdict(list)
    for each in obj.animations:
        if each.id not in joined:
            categories[_category_of(each)].append((each.id, None))
    alone = [_Group("", [(each.id, None)]) for each in obj.animations if each.id in joined]
    return alone, [_Group(title, categories[title]) for title in sorted(categories)]


def _category_of(animation: Animation) -> str:
    return next(title for title, words in _CATEGORIES.items() if words.search(role_of(animation)))


def _group_by_state(obj: Object, rows: Iterable[tuple[Id, Connection | None]]) -> list[_Group]:
    is_titled = len({each.state for each in obj.animations}) > 1
    states: dict[int | None, list[tuple[Id, Connection | None]]] = defaultdict(list)
    for row in rows:
        animation = obj.animations.get(row[0])
        states[animation.state if animation and is_titled else None].append(row)
    return [_Group("" if it is None else obj.state_name(it), states[it]) for it in states]


def _group_by_goal(obj: Object, connections: Iterable[Connection]) -> list[_Group]:
    """Group transitions by goal state, which may differ from their target's state."""
    goals: dict[str, list[tuple[Id, Connection | None]]] = defaultdict(list)
    for connection in connections:
        part = connection.part
        title = f"→ {obj.state_name(part.goal)}" if isinstance(part, Transition) else ""
        goals[title].append((connection.target, connection))
    return [_Group(title, rows) for title, rows in goals.items()]


def _layers(obj: Object, groups: Sequence[_Group]) -> list[list[_Group]]:
    """Sort groups into columns by breadth-first distance from idle, unconnected ones last."""
    place = {name: number for number, group in enumerate(groups) for name, _ in group.rows}
    successors = [
        [
            place[w.target]
            for row in it.rows
            for w in connections_from(obj, row[0])
            if w.target in place
        ]
        for it in groups
    ]
    home, depths = idle_animation(obj), dict[int, int]()
    for root in (*([place[home.id]] if home and home.id in place else []), *range(len(groups))):
        if root not in depths and successors[root]:
            queue, depths[root] = [root], 0
            for number in queue:
                for other in successors[number]:
                    if other not in depths:
                        depths[other] = depths[number] + 1
                        queue.append(other)
    layers: dict[int, list[_Group]] = defaultdict(list)
    for number in dict.fromkeys((*depths, *range(len(groups)))):
        layers[depths.get(number, len(groups) + 1)].append(groups[number])
    return [layers[depth] for depth in sorted(layers)]


def _height(groups: Sequence[_Group]) -> int:
    return sum(group.height + _CARD_GAP for group in groups) - _CARD_GAP


def _stack_cards(groups: Iterable[_Group], x: float, width: float, y: float = 0) -> Iterator[Card]:
    for group in groups:
        rows = enumerate(group.rows, bool(group.title))
        nodes = [
            Node(name, Area(x, y + n * ROW, width, ROW), connection)
            for n, (name, connection) in rows
        ]
        yield Card(group.title, Area(x, y, width, group.height), nodes)
        y += group.height + _CARD_GAP
