"""Where the graph's nodes go. Animations are rows, on cards that stand in columns."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from editor.edits.objects.transitions import Way, home_of, role_of, ways_from, ways_of
from engine.model.animation import Animation, Transition
from engine.model.base import Id
from engine.model.objects import Object

ROW = 19

_CARD_GAP = 12
_WIDTH, _GAP = 116, 64
_FIGHTERS_WIDTH, _FIGHTERS_GAP = 84, 58
"""Its names are short, and its arrows have labels."""
_SIDE_WIDTH, _MIDDLE_WIDTH, _SIDE_GAP = 146, 84, 26
_LOWEST_MIDDLE = 110
_FAMILIES = {
    "Holds": re.compile(r"grab|throw|vault"),
    "Reactions": re.compile(r"pain|fall|rise|death|die|burn|shock|block|faint|^land"),
    "Attacks": re.compile(r"attack|special|follow|upper|slide|jumpforward"),
    "Moving": re.compile(r""),
}
"""How a fighter's animations are grouped while no way joins them to another."""


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Node(NamedTuple):
    animation: Id
    area: Area
    way: Way | None = None
    """Among neighbours, each row stands for one way to the middle or from it."""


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
    rows: list[tuple[Id, Way | None]]

    @property
    def height(self) -> int:
        return ROW * (len(self.rows) + bool(self.title))


def overview(obj: Object) -> Layout:
    """All of it, by state. The further a card is from standing, the further right it is."""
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
        *(_stacked(each, n * (width + gap), width) for n, each in enumerate(columns)),
        *(_stacked([it], n * (_WIDTH + _CARD_GAP), _WIDTH, below) for n, it in enumerate(loose)),
    )
    return Layout([card for stack in stacks for card in stack])


def neighbourhood(obj: Object, animation: Id) -> Layout:
    """One animation, with what leads to it on its left and what it leads to on its right."""
    everything = (way for ways in ways_of(obj).values() for way in ways)
    inward = [(w.source, w) for w in everything if w.target == animation != w.source]
    before, after = _by_state(obj, inward), _by_goal(obj, ways_from(obj, animation))
    y = min(max(_height(before), _height(after), ROW) / 2 - ROW / 2, _LOWEST_MIDDLE)
    x = _SIDE_WIDTH + _SIDE_GAP
    own = _by_state(obj, [(animation, None)])
    (middle,) = _stacked(own, x, _MIDDLE_WIDTH, y - ROW * bool(own[0].title))
    sides = (
        _stacked(groups, left, _SIDE_WIDTH, max(y + ROW / 2 - _height(groups) / 2, 0))
        for groups, left in ((before, 0), (after, x + _MIDDLE_WIDTH + _SIDE_GAP))
    )
    return Layout([middle, *(card for side in sides for card in side)], middle.nodes[0])


def _groups(obj: Object) -> tuple[list[_Group], list[_Group]]:
    """Those for the columns, and a fighter's families, which go under them."""
    if obj.fighter is None:
        return _by_state(obj, ((each.id, None) for each in obj.animations)), []
    joined = {end for ways in ways_of(obj).values() for w in ways for end in (w.source, w.target)}
    families: dict[str, list[tuple[Id, Way | None]]] = defaultdict(list)
    for each in obj.animations:
        if each.id not in joined:
            families[_family_of(each)].append((each.id, None))
    alone = [_Group("", [(each.id, None)]) for each in obj.animations if each.id in joined]
    return alone, [_Group(title, families[title]) for title in sorted(families)]


def _family_of(animation: Animation) -> str:
    return next(title for title, words in _FAMILIES.items() if words.search(role_of(animation)))


def _by_state(obj: Object, rows: Iterable[tuple[Id, Way | None]]) -> list[_Group]:
    is_titled = len({each.state for each in obj.animations}) > 1
    states: dict[int | None, list[tuple[Id, Way | None]]] = defaultdict(list)
    for row in rows:
        animation = obj.animations.get(row[0])
        states[animation.state if animation and is_titled else None].append(row)
    return [_Group("" if it is None else obj.state_name(it), states[it]) for it in states]


def _by_goal(obj: Object, ways: Iterable[Way]) -> list[_Group]:
    """A transition's target is often only on the way to its goal."""
    goals: dict[str, list[tuple[Id, Way | None]]] = defaultdict(list)
    for way in ways:
        part = way.part
        title = f"→ {obj.state_name(part.goal)}" if isinstance(part, Transition) else ""
        goals[title].append((way.target, way))
    return [_Group(title, rows) for title, rows in goals.items()]


def _layers(obj: Object, groups: Sequence[_Group]) -> list[list[_Group]]:
    """By how many ways lie between each and the first. Those that no way touches come last."""
    place = {name: number for number, group in enumerate(groups) for name, _ in group.rows}
    leads = [
        [place[w.target] for row in it.rows for w in ways_from(obj, row[0]) if w.target in place]
        for it in groups
    ]
    home, depths = home_of(obj), dict[int, int]()
    for root in (*([place[home.id]] if home and home.id in place else []), *range(len(groups))):
        if root not in depths and leads[root]:
            queue, depths[root] = [root], 0
            for number in queue:
                for other in leads[number]:
                    if other not in depths:
                        depths[other] = depths[number] + 1
                        queue.append(other)
    layers: dict[int, list[_Group]] = defaultdict(list)
    for number in dict.fromkeys((*depths, *range(len(groups)))):
        layers[depths.get(number, len(groups) + 1)].append(groups[number])
    return [layers[depth] for depth in sorted(layers)]


def _height(groups: Sequence[_Group]) -> int:
    return sum(group.height + _CARD_GAP for group in groups) - _CARD_GAP


def _stacked(groups: Iterable[_Group], x: float, width: float, y: float = 0) -> Iterator[Card]:
    for group in groups:
        rows = enumerate(group.rows, bool(group.title))
        nodes = [Node(name, Area(x, y + n * ROW, width, ROW), way) for n, (name, way) in rows]
        yield Card(group.title, Area(x, y, width, group.height), nodes)
        y += group.height + _CARD_GAP
