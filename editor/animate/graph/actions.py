"""Adds, selects and deletes connections, within what the open format can store."""

import re
from collections.abc import Iterator
from functools import partial

from editor.document.document import Document
from editor.edits.objects import transitions
from editor.edits.objects.transitions import Way, WayKind, role_of, ways_from, ways_of
from editor.edits.paths import Change, in_animation, in_object
from engine.game.rulesets import why_not_run
from engine.model.animation import Animation, Link, Transition
from engine.model.base import Id
from engine.model.features import FrameFeature
from engine.model.objects import Object
from formats.source import Feature

_FEATURES = {WayKind.CANCEL: FrameFeature.CANCELS, WayKind.FOLLOW_UP: FrameFeature.FOLLOW_UP}
_FIXED_TARGETS = {
    WayKind.FOLLOW_UP: "follow",
    WayKind.SEQUENCE: "freespecial",
    WayKind.CANCEL: "freespecial",
}
"""The only animations that OpenBOR lets each kind lead to, without their numbers."""
_FIGHTER_KINDS = (WayKind.CHAIN, WayKind.SEQUENCE, WayKind.CANCEL, WayKind.FOLLOW_UP)


def selected_way(document: Document) -> Way | None:
    obj, selection = document.object, document.selection
    if obj is None or selection.transition is None:
        return None
    return ways_from(obj, selection.animation)[selection.transition]


def select_way(document: Document, connection: Way) -> None:
    if obj := document.object:
        frame = document.selection.frame if connection.source == document.selection.animation else 0
        position = ways_from(obj, connection.source).index(connection)
        document.select(animation=connection.source, frame=frame, box=None, transition=position)


def change_object(document: Document, label: str, change: Change[Object]) -> None:
    document.apply(label, in_object(document.selection.object, change))


def why_not(document: Document, kind: WayKind, source: Animation, target: Animation) -> str:
    """Return why this kind of connection cannot join two animations, or "" if it can."""
    obj, is_module = document.object, document.cannot_store(Feature.STATES)
    assert obj is not None
    if is_module and kind in (WayKind.TRANSITION, WayKind.NEXT):
        return is_module
    if is_module and kind in _FIXED_TARGETS and not _is_valid_target(kind, target):
        return f"In OpenBOR a {kind} leads to one of the {_FIXED_TARGETS[kind]} animations."
    feature = _FEATURES.get(kind, FrameFeature.CORE)
    reason = transitions.why_not(obj, kind, source, target)
    return reason or why_not_run(document.project.rules, feature)


def fitting(document: Document, source: Animation, target: Animation) -> list[WayKind]:
    """Return the kinds of connection that can join two animations, the likeliest first."""
    named = [
        kind for kind in _FIGHTER_KINDS if kind is WayKind.CHAIN or _is_valid_target(kind, target)
    ]
    order = dict.fromkeys((*named, WayKind.TRANSITION, *_FIGHTER_KINDS[1:], WayKind.NEXT))
    return [kind for kind in order if not why_not(document, kind, source, target)]


def why_unjoinable(document: Document, source: Animation, target: Animation) -> str:
    if fitting(document, source, target):
        return ""
    if role_of(target).startswith("attack"):
        return why_not(document, WayKind.CHAIN, source, target)
    return "In OpenBOR a transition must lead to an attack, a freespecial or a follow animation."


def join(document: Document, source: Animation, target: Animation) -> None:
    """Connect two animations by the likeliest kind, or report why none can."""
    if reason := why_unjoinable(document, source, target):
        document.noted.emit(reason)
        return
    _add(document, fitting(document, source, target)[0], source, target)


def _add(document: Document, kind: WayKind, source: Animation, target: Animation) -> None:
    connect = partial(transitions.connect, kind=kind, source=source.id, target=target.id)
    change_object(document, f"Add {kind}", connect)
    select_newest(document, kind, source.id, target.id)
    if kind is WayKind.CHAIN and document.object:
        chain = " ".join(map(str, transitions.chain_of(document.object)))
        document.noted.emit(f"The attack chain (atchain) is now {chain}.")


def select_newest(document: Document, kind: WayKind, source: Id, target: Id) -> None:
    """Select the last connection of a kind from `source` to `target`."""
    obj = document.object
    if obj and kind is WayKind.SEQUENCE and (home := transitions.home_of(obj)):
        source = home.id
    connections = ways_from(obj, source) if obj else []
    if found := [
        connection
        for connection in connections
        if (connection.kind, connection.target) == (kind, target)
    ]:
        select_way(document, found[-1])


def why_no_adding(document: Document) -> str:
    obj, animation = document.object, document.animation
    if obj is None or animation is None or not animation.frames:
        return "Select an animation first."
    if any(_addable(document, obj, animation)):
        return ""
    return f"{obj.name} has no freespecial or follow animation to lead to."


def add_way(document: Document) -> None:
    """Add a connection to the first target that has none. A transition starts on this frame."""
    obj, animation = document.object, document.animation
    if obj is None or animation is None:
        return
    if document.cannot_store(Feature.STATES):
        reached = {
            connection.target for connections in ways_of(obj).values() for connection in connections
        }
        kind, target = min(_addable(document, obj, animation), key=lambda it: it[1].id in reached)
        _add(document, kind, animation, target)
        return
    goals = {animation.state, *(connection.goal for connection in animation.transitions)}
    target = next((each for each in obj.animations if each.state not in goals), animation)
    first, last = document.selection.frame, len(animation.frames) - 1
    connection = Transition(target.state, first, last, Link(target.id))
    add = partial(transitions.add_transition, transition=connection)
    document.apply("Add transition", in_animation(obj.id, animation.id, add))
    document.select(box=None, transition=len(animation.transitions))


def delete_way(document: Document) -> None:
    if connection := selected_way(document):
        document.select(transition=None)
        change_object(
            document,
            f"Delete {connection.kind}",
            partial(transitions.remove_way, connection=connection),
        )


def _addable(
    document: Document, obj: Object, source: Animation
) -> Iterator[tuple[WayKind, Animation]]:
    """Yield what Add Transition may add. A chain step is left out: it changes a working combo."""
    options = ((kind, each) for each in obj.animations for kind in fitting(document, source, each))
    return ((kind, target) for kind, target in options if kind is not WayKind.CHAIN)


def _is_valid_target(kind: WayKind, target: Animation) -> bool:
    return bool(re.fullmatch(f"{_FIXED_TARGETS[kind]}[0-9]*", role_of(target)))
