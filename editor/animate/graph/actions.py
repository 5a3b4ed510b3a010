"""Making, picking and deleting ways, as far as the open format can store them."""

import re
from collections.abc import Iterator
from functools import partial

from editor.document.document import Document
from editor.edits.objects import transitions
from editor.edits.objects.transitions import Way, WayKind, role_of, ways_from, ways_of
from editor.edits.paths import Change, in_animation, in_object
from engine.model.animation import Animation, Link, Transition
from engine.model.base import Id
from engine.model.objects import Object
from formats.source import Feature

_FIXED_TARGETS = {
    WayKind.FOLLOW_UP: "follow",
    WayKind.SEQUENCE: "freespecial",
    WayKind.CANCEL: "freespecial",
}
"""All that OpenBOR lets these lead to, each with a number after it."""
_FIGHTERS_WAYS = (WayKind.CHAIN, WayKind.SEQUENCE, WayKind.CANCEL, WayKind.FOLLOW_UP)


def selected_way(document: Document) -> Way | None:
    obj, selection = document.object, document.selection
    if obj is None or selection.transition is None:
        return None
    return ways_from(obj, selection.animation)[selection.transition]


def select_way(document: Document, way: Way) -> None:
    if obj := document.object:
        frame = document.selection.frame if way.source == document.selection.animation else 0
        position = ways_from(obj, way.source).index(way)
        document.select(animation=way.source, frame=frame, box=None, transition=position)


def change_object(document: Document, label: str, change: Change[Object]) -> None:
    document.apply(label, in_object(document.selection.object, change))


def why_not(document: Document, by: WayKind, source: Animation, target: Animation) -> str:
    obj, is_module = document.object, document.cannot_store(Feature.STATES)
    assert obj is not None
    if is_module and by in (WayKind.TRANSITION, WayKind.NEXT):
        return is_module
    if is_module and by in _FIXED_TARGETS and not _is_named_for(by, target):
        return f"In OpenBOR a {by} leads to one of the {_FIXED_TARGETS[by]} animations."
    return transitions.why_not(obj, by, source, target)


def fitting(document: Document, source: Animation, target: Animation) -> list[WayKind]:
    """The kinds of way that could join two animations, the likeliest first."""
    named = [by for by in _FIGHTERS_WAYS if by is WayKind.CHAIN or _is_named_for(by, target)]
    order = dict.fromkeys((*named, WayKind.TRANSITION, *_FIGHTERS_WAYS[1:], WayKind.NEXT))
    return [by for by in order if not why_not(document, by, source, target)]


def why_unjoinable(document: Document, source: Animation, target: Animation) -> str:
    if fitting(document, source, target):
        return ""
    if role_of(target).startswith("attack"):
        return why_not(document, WayKind.CHAIN, source, target)
    return "In OpenBOR a way leads to an attack, a freespecial or a follow animation."


def join(document: Document, source: Animation, target: Animation) -> None:
    if obstacle := why_unjoinable(document, source, target):
        document.noted.emit(obstacle)
        return
    _add(document, fitting(document, source, target)[0], source, target)


def _add(document: Document, by: WayKind, source: Animation, target: Animation) -> None:
    connect = partial(transitions.connect, by=by, source=source.id, target=target.id)
    change_object(document, f"Add {by}", connect)
    select_newest(document, by, source.id, target.id)
    if by is WayKind.CHAIN and document.object:
        chain = " ".join(map(str, transitions.chain_of(document.object)))
        document.noted.emit(f"The attack chain (atchain) is now {chain}.")


def select_newest(document: Document, by: WayKind, source: Id, target: Id) -> None:
    obj = document.object
    if obj and by is WayKind.SEQUENCE and (home := transitions.home_of(obj)):
        source = home.id
    ways = ways_from(obj, source) if obj else []
    if found := [way for way in ways if (way.kind, way.target) == (by, target)]:
        select_way(document, found[-1])


def why_no_adding(document: Document) -> str:
    obj, animation = document.object, document.animation
    if obj is None or animation is None or not animation.frames:
        return "Pick an animation first."
    if any(_additions(document, obj, animation)):
        return ""
    return f"{obj.name} has no freespecial or follow animation to lead to."


def add_way(document: Document) -> None:
    """To the first place that has no way to it yet. A transition opens on the current frame."""
    obj, animation = document.object, document.animation
    if obj is None or animation is None:
        return
    if document.cannot_store(Feature.STATES):
        reached = {way.target for ways in ways_of(obj).values() for way in ways}
        by, target = min(_additions(document, obj, animation), key=lambda it: it[1].id in reached)
        _add(document, by, animation, target)
        return
    goals = {animation.state, *(way.goal for way in animation.transitions)}
    target = next((each for each in obj.animations if each.state not in goals), animation)
    first, last = document.selection.frame, len(animation.frames) - 1
    way = Transition(target.state, first, last, Link(target.id))
    add = partial(transitions.add_transition, transition=way)
    document.apply("Add transition", in_animation(obj.id, animation.id, add))
    document.select(box=None, transition=len(animation.transitions))


def delete_way(document: Document) -> None:
    if way := selected_way(document):
        document.select(transition=None)
        change_object(document, f"Delete {way.kind}", partial(transitions.remove_way, way=way))


def _additions(
    document: Document, obj: Object, source: Animation
) -> Iterator[tuple[WayKind, Animation]]:
    """Yield what Add Transition may add. A chain step is left out: it changes a working combo."""
    options = ((by, each) for each in obj.animations for by in fitting(document, source, each))
    return ((by, target) for by, target in options if by is not WayKind.CHAIN)


def _is_named_for(by: WayKind, target: Animation) -> bool:
    return bool(re.fullmatch(f"{_FIXED_TARGETS[by]}[0-9]*", role_of(target)))
