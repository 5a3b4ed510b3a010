"""The Add Transition action."""

from collections.abc import Iterator
from functools import partial

from editor.animate.context import AnimateContext
from editor.animate.graph.actions import add_connection, add_disabled_reason
from editor.widgets.actions import ActionSpec


def transition_actions(context: AnimateContext) -> Iterator[ActionSpec]:
    def add() -> None:
        context.stop()
        add_connection(context.document)

    yield ActionSpec(
        "add-transition",
        "Add Transition",
        add,
        "Animate",
        ("T",),
        "arrow-decision-outline",
        "Add a state change from this frame on or, in a module, a cancel or follow-up.",
        partial(add_disabled_reason, context.document),
    )
