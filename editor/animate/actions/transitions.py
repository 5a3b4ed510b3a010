"""The Add Transition action."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.graph.actions import add_way, why_no_adding
from editor.widgets.actions import ActionSpec


def transition_acts(context: AnimateContext) -> Iterator[ActionSpec]:
    def add() -> None:
        context.stop()
        add_way(context.document)

    yield ActionSpec(
        "add-transition",
        "Add Transition",
        add,
        "Animate",
        ("T",),
        "arrow-decision-outline",
        "Add a state change from this frame on or, in a module, a cancel or follow-up.",
        partial(why_no_adding, context.document),
    )
