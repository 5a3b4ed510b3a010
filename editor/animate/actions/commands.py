"""Actions that add frame commands, end commands and transitions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from editor.animate.command_kinds import COMMAND_KINDS, default_commands
from editor.animate.context import AnimateContext
from editor.animate.graph.actions import add_connection, add_disabled_reason
from editor.edits.objects.commands import add_command
from editor.widgets.actions import ActionSpec


def command_actions(context: AnimateContext) -> Iterator[ActionSpec]:
    """Yield the Add Command actions. They add to the frame, or to the end if the format must."""
    for spec in add_command_actions(context, lambda: (context.document.selection.frame, None)):
        if spec.title == "Sound":
            spec = replace(spec, keys=("S",), icon="volume-plus", starts_group=True)
        title = spec.title.title() if spec.title[0].isalpha() else spec.title
        yield replace(spec, title=f"Add {title}")


def add_command_actions(
    context: AnimateContext, places: Callable[[], Sequence[int | None]]
) -> Iterator[ActionSpec]:
    """Yield actions that add a command to the first place that allows it. None is the end."""
    document = context.document

    def disabled_reasons(title: str) -> list[str]:
        animation, project = document.animation, document.project
        if animation is None or not animation.frames:
            return [context.frame_disabled_reason()]
        if title == "Sound" and not project.sounds:
            return ["This file has no sounds yet: import one."]
        command = default_commands(project, document.selection.object, animation)[title]
        return [context.why_no_command(animation, place, command) for place in places()]

    def reason_for(title: str) -> str:
        found = disabled_reasons(title)
        return found[0] if all(found) else ""

    def add(title: str) -> None:
        context.stop()
        document.select(box=None, transition=None)
        if (animation := document.animation) and not reason_for(title):
            place = places()[disabled_reasons(title).index("")]
            command = default_commands(document.project, document.selection.object, animation)[
                title
            ]
            context.apply(f"Add {title.lower()}", lambda old: add_command(old, place, command))

    for title, (_, hint) in COMMAND_KINDS.items():
        yield ActionSpec(
            f"add-{title.lower().strip('@').replace(' ', '-')}",
            title,
            partial(add, title),
            "Animate/Add Command",
            hint=hint,
            disabled_reason=partial(reason_for, title),
        )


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
