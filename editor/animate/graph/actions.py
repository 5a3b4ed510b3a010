"""Adds, selects and deletes connections, within what the open format can store."""

import re
from collections.abc import Iterator
from functools import partial

from editor.document.document import Document
from editor.edits.objects import transitions
from editor.edits.objects.transitions import (
    Connection,
    ConnectionKind,
    connections_by_source,
    connections_from,
    role_of,
)
from editor.edits.paths import Change, in_animation, in_object
from engine.game.rulesets import why_not_run
from engine.model.animation import Animation, Link, Transition
from engine.model.base import Id
from engine.model.features import FrameFeature
from engine.model.objects import Object
from formats.source import Feature

_FEATURES = {
    ConnectionKind.CANCEL: FrameFeature.CANCELS,
    ConnectionKind.FOLLOW_UP: FrameFeature.FOLLOW_UP,
}
_FIXED_TARGETS = {
    ConnectionKind.FOLLOW_UP: "follow",
    ConnectionKind.SEQUENCE: "freespecial",
    ConnectionKind.CANCEL: "freespecial",
}
"""The only animations that OpenBOR lets each kind lead to, without their numbers."""
_FIGHTER_KINDS = (
    ConnectionKind.CHAIN,
    ConnectionKind.SEQUENCE,
    ConnectionKind.CANCEL,
    ConnectionKind.FOLLOW_UP,
)


def selected_connection(document: Document) -> Connection | None:
    obj, selection = document.object, document.selection
    if obj is None or selection.transition is None:
        return None
    return connections_from(obj, selection.animation)[selection.transition]


def select_connection(document: Document, connection: Connection) -> None:
    if obj := document.object:
        frame = document.selection.frame if connection.source == document.selection.animation else 0
        position = connections_from(obj, connection.source).index(connection)
        document.select(animation=connection.source, frame=frame, box=None, transition=position)


def change_object(document: Document, label: str, change: Change[Object]) -> None:
    document.apply(label, in_object(document.selection.object, change))


def connection_disabled_reason(
    document: Document, kind: ConnectionKind, source: Animation, target: Animation
) -> str:
    """Return why this kind of connection cannot join two animations, or "" if it can."""
    obj, is_module = document.object, document.cannot_store(Feature.STATES)
    assert obj is not None
    if is_module and kind in (ConnectionKind.TRANSITION, ConnectionKind.NEXT):
        return is_module
    if is_module and kind in _FIXED_TARGETS and not _is_valid_target(kind, target):
        return f"In OpenBOR a {kind} leads to one of the {_FIXED_TARGETS[kind]} animations."
    feature = _FEATURES.get(kind, FrameFeature.CORE)
    reason = transitions.connection_disabled_reason(obj, kind, source, target)
    return reason or why_not_run(document.project.rules, feature)


def possible_kinds(
    document: Document, source: Animation, target: Animation
) -> list[ConnectionKind]:
    """Return the kinds of connection that can join two animations, the likeliest first."""
    named = [
        kind
        for kind in _FIGHTER_KINDS
        if kind is ConnectionKind.CHAIN or _is_valid_target(kind, target)
    ]
    order = dict.fromkeys(
        (*named, ConnectionKind.TRANSITION, *_FIGHTER_KINDS[1:], ConnectionKind.NEXT)
    )
    return [
        kind for kind in order if not connection_disabled_reason(document, kind, source, target)
    ]


def connect_disabled_reason(document: Document, source: Animation, target: Animation) -> str:
    if possible_kinds(document, source, target):
        return ""
    if role_of(target).startswith("attack"):
        return connection_disabled_reason(document, ConnectionKind.CHAIN, source, target)
    return "In OpenBOR a transition must lead to an attack, a freespecial or a follow animation."


def connect_animations(document: Document, source: Animation, target: Animation) -> None:
    """Connect two animations by the likeliest kind, or report why none can."""
    if reason := connect_disabled_reason(document, source, target):
        document.status_message.emit(reason)
        return
    _add(document, possible_kinds(document, source, target)[0], source, target)


def _add(document: Document, kind: ConnectionKind, source: Animation, target: Animation) -> None:
    connect = partial(transitions.connect, kind=kind, source=source.id, target=target.id)
    change_object(document, f"Add {kind}", connect)
    select_newest(document, kind, source.id, target.id)
    if kind is ConnectionKind.CHAIN and document.object:
        chain = " ".join(map(str, transitions.attack_chain(document.object)))
        document.status_message.emit(f"The attack chain (atchain) is now {chain}.")


def select_newest(document: Document, kind: ConnectionKind, source: Id, target: Id) -> None:
    """Select the last connection of a kind from `source` to `target`."""
    obj = document.object
    if obj and kind is ConnectionKind.SEQUENCE and (home := transitions.idle_animation(obj)):
        source = home.id
    connections = connections_from(obj, source) if obj else []
    if found := [
        connection
        for connection in connections
        if (connection.kind, connection.target) == (kind, target)
    ]:
        select_connection(document, found[-1])


def add_disabled_reason(document: Document) -> str:
    obj, animation = document.object, document.animation
    if obj is None or animation is None or not animation.frames:
        return "Select an animation first."
    if any(_addable(document, obj, animation)):
        return ""
    return f"{obj.name} has no freespecial or follow animation to lead to."


def add_connection(document: Document) -> None:
    """Add a connection to the first target that has none. A transition starts on this frame."""
    obj, animation = document.object, document.animation
    if obj is None or animation is None:
        return
    if document.cannot_store(Feature.STATES):
        reached = {
            connection.target
            for connections in connections_by_source(obj).values()
            for connection in connections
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


def delete_connection(document: Document) -> None:
    if connection := selected_connection(document):
        document.select(transition=None)
        change_object(
            document,
            f"Delete {connection.kind}",
            partial(transitions.remove_connection, connection=connection),
        )


def _addable(
    document: Document, obj: Object, source: Animation
) -> Iterator[tuple[ConnectionKind, Animation]]:
    """Yield what Add Transition may add. A chain step is left out: it changes a working combo."""
    options = (
        (kind, each) for each in obj.animations for kind in possible_kinds(document, source, each)
    )
    return ((kind, target) for kind, target in options if kind is not ConnectionKind.CHAIN)


def _is_valid_target(kind: ConnectionKind, target: Animation) -> bool:
    return bool(re.fullmatch(f"{_FIXED_TARGETS[kind]}[0-9]*", role_of(target)))
