"""The ways from one animation to another."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.graph.actions import add_way, why_no_adding
from editor.widgets.actions import ActionSpec


def transition_acts(desk: AnimateContext) -> Iterator[ActionSpec]:
    def add() -> None:
        desk.stop()
        add_way(desk.document)

    yield ActionSpec(
        "add-transition",
        "Add Transition",
        add,
        "Animate",
        ("T",),
        "arrow-decision-outline",
        "Open a way to another state from this frame on, or in a module to another move.",
        partial(why_no_adding, desk.document),
    )
