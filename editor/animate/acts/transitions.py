"""The ways from one state to another."""

from collections.abc import Iterator
from functools import partial

from editor.animate.desk import Desk
from editor.edits.frames import add_transition
from editor.shell.actions import Act
from engine.model.animation import Link, Transition
from formats.source import Feature


def transition_acts(desk: Desk) -> Iterator[Act]:
    document = desk.document

    def add() -> None:
        """From this frame to the end, and to the first state that has no way to it yet."""
        kind, animation = document.object, document.animation
        if kind is None or animation is None:
            return
        desk.stop()
        reached = {animation.state, *(way.goal for way in animation.transitions)}
        target = next((each for each in kind.animations if each.state not in reached), animation)
        first, last = document.selection.frame, len(animation.frames) - 1
        way = Transition(target.state, first, last, Link(target.id))
        desk.apply("Add transition", partial(add_transition, transition=way))
        document.select(box=None, transition=len(animation.transitions))

    yield Act(
        "add-transition",
        "Add Transition",
        add,
        "Animate",
        ("T",),
        "arrow-decision-outline",
        "Open a way to another state, from this frame on.",
        partial(desk.why_no_frame, Feature.STATES),
    )
