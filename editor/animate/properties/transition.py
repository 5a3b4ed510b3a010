"""The fields of a transition."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from editor.animate.desk import Desk
from editor.animate.properties.names import animation_names, state_names
from editor.edits import frames
from editor.edits.paths import setting
from editor.shell.fields import Button, Choice, Field, Heading, Number
from engine.model.animation import Transition
from engine.model.objects import Object


def transition_fields(desk: Desk, kind: Object, way: Transition, position: int) -> Iterator[Field]:
    def change(**fields: Any) -> None:
        edit = partial(frames.change_transition, position=position, change=setting(**fields))
        desk.apply("Change transition", edit)

    def choose_goal(goal: int) -> None:
        """The target follows the goal, unless it is in that state already."""
        target = kind.animations.get(way.to.animation)
        if target is None or target.state != goal:
            target = next((each for each in kind.animations if each.state == goal), target)
        change(goal=goal, to=replace(way.to, animation=target.id) if target else way.to)

    yield Heading("Transition")
    yield Choice("When the goal is", value=way.goal, options=state_names(kind), set=choose_goal)
    yield Number("From frame", value=way.first, set=lambda n: change(first=n), low=0, high=way.last)
    yield Number("To frame", value=way.last, set=lambda n: change(last=n), low=way.first)
    yield Choice(
        "Go to",
        value=way.to.animation,
        options=animation_names(kind),
        set=lambda name: change(to=replace(way.to, animation=name)),
    )
    yield Number(
        "At its frame", value=way.to.frame, set=lambda n: change(to=replace(way.to, frame=n)), low=0
    )
    yield Button("Delete transition", desk.delete_selected)
