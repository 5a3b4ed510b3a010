"""Inspector fields for an animation's state and next animation, and for a connection."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from editor.animate.graph import actions
from editor.animate.graph.labels import (
    CONDITIONS,
    animation_names,
    link_of,
    parse_keys,
    state_names,
)
from editor.document.document import Document
from editor.edits.objects.transitions import (
    Connection,
    ConnectionKind,
    change_connection,
    connect,
    remove_connection,
    retarget,
)
from editor.edits.paths import in_animation, setting
from editor.widgets.fields import Button, Choice, Field, Heading, Note, Number, Text
from engine.game.rulesets import why_not_run
from engine.model.animation import Animation, Link, Transition
from engine.model.base import Id
from engine.model.features import FrameFeature
from engine.model.fighter import Cancel, FollowUp, Move
from engine.model.objects import Object

_MOST_STATES = 32767
_KEYWORDS = {
    ConnectionKind.CANCEL: "cancel",
    ConnectionKind.FOLLOW_UP: "followanim",
    ConnectionKind.CHAIN: "atchain",
    ConnectionKind.SEQUENCE: "com",
}


def state_fields(document: Document, obj: Object, animation: Animation) -> Iterator[Field]:
    """Yield the fields of an animation's state, speed and next animation."""

    def change(label: str, field: str, value: object) -> None:
        document.apply(label, in_animation(obj.id, animation.id, setting(**{field: value})))

    def set_next(target: Id) -> None:
        link = replace(next_link or Link(target), animation=target) if target else None
        change("Change next animation", "next", link)

    next_link, set_state = animation.next, partial(change, "Change state", "state")
    yield Choice(
        "State",
        value=animation.state,
        options=state_names(obj),
        set=set_state,
        hint="The object's state while this plays. A state change has a state as its goal.",
    )
    yield Number("State ID", value=animation.state, set=set_state, low=0, high=_MOST_STATES)
    ignored = why_not_run(document.project.rules, FrameFeature.SPEED)
    speed, acceleration, steps = animation.speed, animation.acceleration, len(animation.frames) - 1
    set_acceleration = partial(change, "Change acceleration", "acceleration")
    yield Number(
        "Speed",
        value=speed,
        set=partial(change, "Change speed", "speed"),
        decimals=2,
        hint="The forward speed on the first frame, in units a tick.",
        disabled_reason=ignored,
    )
    yield Number(
        "Acceleration",
        value=acceleration,
        set=set_acceleration,
        decimals=3,
        hint="Added to the speed with each frame.",
        disabled_reason=ignored,
    )
    if obj.fighter is None:
        yield Number(
            "End speed",
            value=round(speed + acceleration * max(steps, 0), 2),
            set=lambda end: set_acceleration((end - speed) / steps),
            decimals=2,
            hint="The speed on its last frame. It sets the acceleration.",
            disabled_reason=ignored or ("" if steps > 0 else "It has only one frame."),
        )
    yield Choice(
        "Next animation",
        value=next_link.animation if next_link else "",
        options={"": "Loop" if animation.loop else "Hold"} | animation_names(obj),
        set=set_next,
        hint="What follows the last frame. Hold stays on that frame.",
    )
    if next_link:
        yield Number(
            "Next frame",
            value=next_link.frame,
            set=lambda frame: change("Change next frame", "next", replace(next_link, frame=frame)),
            low=0,
        )
        yield from _past_end_note(obj, next_link)


def connection_fields(document: Document) -> Iterator[Field]:
    obj, connection = document.object, actions.selected_connection(document)
    if obj and connection:
        yield Heading(connection.kind.capitalize())
        yield from connection_settings(document, obj, connection)
        if link := link_of(connection):
            yield from _past_end_note(obj, link)
        if connection.is_default:
            yield Note("This is the game's default. Changing it writes it into the object.")
        yield Button(f"Delete {connection.kind}", partial(actions.delete_connection, document))


def connection_settings(
    document: Document, obj: Object, connection: Connection
) -> Iterator[Choice | Number | Text]:
    """Yield a connection's editable fields, for the inspector and for the table's cells."""

    def change(**fields: Any) -> None:
        actions.change_object(
            document, label, lambda old: change_connection(old, connection, **fields)
        )

    def go_to(target: Id) -> None:
        actions.change_object(
            document, label, partial(retarget, connection=connection, target=target)
        )
        if connection.is_default:
            actions.select_newest(document, connection.kind, connection.source, target)

    def type_keys(text: str) -> None:
        actions.change_object(
            document, label, lambda o: change_connection(o, connection, keys=parse_keys(text))
        )
        if connection.is_default:
            actions.select_newest(document, connection.kind, connection.source, connection.target)

    part, label, link = connection.part, f"Change {connection.kind}", link_of(connection)
    yield _kind_field(document, obj, connection)
    if isinstance(part, Transition):
        yield Choice(
            "Goal state",
            value=part.goal,
            options=state_names(obj),
            set=lambda goal: change(goal=goal, to=_link_for_goal(obj, part.to, goal)),
        )
    elif isinstance(part, Move):
        yield Text("Keys", value=" ".join(part.keys), set=type_keys)
    elif isinstance(part, FollowUp):
        yield Choice(
            "After",
            value=part.condition,
            options=CONDITIONS,
            set=lambda n: change(condition=n),
            keyword="followcond",
        )
    if isinstance(part, Transition | Cancel):
        first, last = part.first, part.last
        # Each end pushes the other along, so that a range can be typed in either order.
        yield Number(
            "From frame", value=first, set=lambda n: change(first=n, last=max(n, last)), low=0
        )
        yield Number(
            "To frame", value=last, set=lambda n: change(first=min(n, first), last=n), low=0
        )
    if isinstance(part, Cancel):
        yield Number("After hits", value=part.hits, set=lambda n: change(hits=n), low=0)
    yield Choice(
        "Go to", value=connection.target, options=_targets(document, obj, connection), set=go_to
    )
    if link:
        yield Number(
            "Target frame",
            value=link.frame,
            set=lambda n: change(frame=n) if part is link else change(to=replace(link, frame=n)),
            low=0,
        )


def _kind_field(document: Document, obj: Object, connection: Connection) -> Choice:
    def change_kind(kind: ConnectionKind) -> None:
        frame = link.frame if (link := link_of(connection)) else None
        actions.change_object(
            document,
            f"Change {connection.kind} to {kind}",
            lambda old: connect(
                remove_connection(old, connection),
                kind,
                connection.source,
                connection.target,
                frame,
            ),
        )
        actions.select_newest(document, kind, connection.source, connection.target)

    target = obj.animations.get(connection.target)
    others = (
        actions.possible_kinds(document, obj.animations[connection.source], target)
        if target
        else []
    )
    options = {
        kind: kind.value for kind in ConnectionKind if kind is connection.kind or kind in others
    }
    reason = "" if len(options) > 1 else "No other kind of transition can join these two."
    field = partial(Choice, "Kind", keyword=_KEYWORDS.get(connection.kind, ""))
    return field(value=connection.kind, options=options, set=change_kind, disabled_reason=reason)


def _targets(document: Document, obj: Object, connection: Connection) -> dict[Id, str]:
    if link_of(connection):
        return animation_names(obj)
    source = obj.animations[connection.source]
    return {
        each.id: each.name
        for each in obj.animations
        if each.id == connection.target
        or not actions.connection_disabled_reason(document, connection.kind, source, each)
    }


def _link_for_goal(obj: Object, link: Link, goal: int) -> Link:
    """Return the link, retargeted to the goal state unless it reaches that state already."""
    target = obj.animations.get(link.animation)
    if target is None or all(each.state != goal for each in obj.sequel_of(target)):
        target = next((each for each in obj.animations if each.state == goal), target)
    return replace(link, animation=target.id) if target else link


def _past_end_note(obj: Object, link: Link) -> Iterator[Note]:
    """Yield a note if the link's frame is past the end of its target."""
    target = obj.animations.get(link.animation)
    if target and link.frame >= len(target.frames) > 0:
        last = len(target.frames) - 1
        yield Note(f"Frame {link.frame} is kept, but the last of {target.name} is {last}.")
