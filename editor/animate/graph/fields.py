"""The inspector's fields for an animation's place among the others, and for the selected way."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from editor.animate.graph import actions
from editor.animate.graph.labels import CONDITIONS, animation_names, link_of, read_keys, state_names
from editor.document.document import Document
from editor.edits.objects.transitions import (
    Way,
    WayKind,
    change_way,
    connect,
    remove_way,
    retarget,
    sequel_of,
)
from editor.edits.paths import in_animation, setting
from editor.widgets.fields import Button, Choice, Field, Heading, Note, Number, Text
from engine.model.animation import Animation, Link, Transition
from engine.model.base import Id
from engine.model.fighter import Cancel, FollowUp, Move
from engine.model.objects import Object

_MOST_STATES = 32767
_KEYWORDS = {
    WayKind.CANCEL: "cancel",
    WayKind.FOLLOW_UP: "followanim",
    WayKind.CHAIN: "atchain",
    WayKind.SEQUENCE: "com",
}


def state_fields(document: Document, obj: Object, animation: Animation) -> Iterator[Field]:
    def change(label: str, field: str, value: object) -> None:
        document.apply(label, in_animation(obj.id, animation.id, setting(**{field: value})))

    def go_on_to(target: Id) -> None:
        link = replace(following or Link(target), animation=target) if target else None
        change("Change next animation", "next", link)

    following, set_state = animation.next, partial(change, "Change state", "state")
    yield Choice(
        "State",
        value=animation.state,
        options=state_names(obj),
        set=set_state,
        hint="What the object counts as doing while this plays. Transitions aim for a state.",
    )
    yield Number("State id", value=animation.state, set=set_state, low=0, high=_MOST_STATES)
    speed, gain, steps = animation.speed, animation.acceleration, len(animation.frames) - 1
    set_gain = partial(change, "Change acceleration", "acceleration")
    yield Number(
        "Speed",
        value=speed,
        set=partial(change, "Change speed", "speed"),
        decimals=2,
        hint="Forwards, in a tick, on its first frame.",
    )
    yield Number(
        "Acceleration",
        value=gain,
        set=set_gain,
        decimals=3,
        hint="Added to the speed with each frame.",
    )
    if obj.fighter is None:
        yield Number(
            "End speed",
            value=round(speed + gain * max(steps, 0), 2),
            set=lambda end: set_gain((end - speed) / steps),
            decimals=2,
            hint="The speed on its last frame. It sets the acceleration.",
            disabled_reason="" if steps > 0 else "It has only one frame.",
        )
    yield Choice(
        "Then",
        value=following.animation if following else "",
        options={"": "repeat" if animation.loop else "hold the last frame"} | animation_names(obj),
        set=go_on_to,
        hint="What follows the last frame.",
    )
    if following:
        yield Number(
            "Then at frame",
            value=following.frame,
            set=lambda frame: change("Change next frame", "next", replace(following, frame=frame)),
            low=0,
        )
        yield from _past_the_end(obj, following)


def way_fields(document: Document) -> Iterator[Field]:
    obj, way = document.object, actions.selected_way(document)
    if obj and way:
        yield Heading(way.kind.capitalize())
        yield from settings_of(document, obj, way)
        if link := link_of(way):
            yield from _past_the_end(obj, link)
        if way.is_usual:
            yield Note("The game supplies this one. Changing it makes it the object's own.")
        yield Button(f"Delete {way.kind}", partial(actions.delete_way, document))


def settings_of(document: Document, obj: Object, way: Way) -> Iterator[Choice | Number | Text]:
    """The table's cells are these same fields."""

    def change(**fields: Any) -> None:
        actions.change_object(document, label, lambda old: change_way(old, way, **fields))

    def go_to(target: Id) -> None:
        actions.change_object(document, label, partial(retarget, way=way, target=target))
        if way.is_usual:
            actions.select_newest(document, way.kind, way.source, target)

    def type_keys(text: str) -> None:
        actions.change_object(document, label, lambda o: change_way(o, way, keys=read_keys(text)))
        if way.is_usual:
            actions.select_newest(document, way.kind, way.source, way.target)

    part, label, link = way.part, f"Change {way.kind}", link_of(way)
    yield _kind_field(document, obj, way)
    if isinstance(part, Transition):
        yield Choice(
            "When the goal is",
            value=part.goal,
            options=state_names(obj),
            set=lambda goal: change(goal=goal, to=_following_goal(obj, part.to, goal)),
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
    yield Choice("Go to", value=way.target, options=_targets(document, obj, way), set=go_to)
    if link:
        yield Number(
            "At its frame",
            value=link.frame,
            set=lambda n: change(frame=n) if part is link else change(to=replace(link, frame=n)),
            low=0,
        )


def _kind_field(document: Document, obj: Object, way: Way) -> Choice:
    def become(by: WayKind) -> None:
        frame = link.frame if (link := link_of(way)) else None
        actions.change_object(
            document,
            f"Change {way.kind} to {by}",
            lambda old: connect(remove_way(old, way), by, way.source, way.target, frame),
        )
        actions.select_newest(document, by, way.source, way.target)

    target = obj.animations.get(way.target)
    others = actions.fitting(document, obj.animations[way.source], target) if target else []
    options = {by: by.value for by in WayKind if by is way.kind or by in others}
    obstacle = "" if len(options) > 1 else "No other kind of way can join these two."
    field = partial(Choice, "Kind", keyword=_KEYWORDS.get(way.kind, ""))
    return field(value=way.kind, options=options, set=become, disabled_reason=obstacle)


def _targets(document: Document, obj: Object, way: Way) -> dict[Id, str]:
    if link_of(way):
        return animation_names(obj)
    source = obj.animations[way.source]
    return {
        each.id: each.name
        for each in obj.animations
        if each.id == way.target or not actions.why_not(document, way.kind, source, each)
    }


def _following_goal(obj: Object, link: Link, goal: int) -> Link:
    """The target follows the goal, unless it comes to that state already."""
    target = obj.animations.get(link.animation)
    if target is None or all(each.state != goal for each in sequel_of(obj, target)):
        target = next((each for each in obj.animations if each.state == goal), target)
    return replace(link, animation=target.id) if target else link


def _past_the_end(obj: Object, link: Link) -> Iterator[Note]:
    target = obj.animations.get(link.animation)
    if target and link.frame >= len(target.frames) > 0:
        last = len(target.frames) - 1
        yield Note(f"Frame {link.frame} is kept, but the last of {target.name} is {last}.")
