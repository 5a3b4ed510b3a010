"""What an animation does on its frames, and at its end."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from editor.animate.command_kinds import KINDS, examples
from editor.animate.context import AnimateContext
from editor.edits.objects.commands import add_command
from editor.widgets.actions import ActionSpec


def command_acts(desk: AnimateContext) -> Iterator[ActionSpec]:
    """On the frame, or at the end if the format has that kind of command only there."""
    for act in adding_acts(desk, lambda: (desk.document.selection.frame, None)):
        if act.title == "Sound":
            act = replace(act, keys=("S",), icon="volume-plus", starts_group=True)
        title = act.title.title() if act.title[0].isalpha() else act.title
        yield replace(act, title=f"Add {title}")


def adding_acts(
    desk: AnimateContext, places: Callable[[], Sequence[int | None]]
) -> Iterator[ActionSpec]:
    """Each adds to the first of the places that can have it: a frame, or with None the end."""
    document = desk.document

    def obstacles(title: str) -> list[str]:
        animation, project = document.animation, document.project
        if animation is None or not animation.frames:
            return [desk.why_no_frame()]
        if title == "Sound" and not project.sounds:
            return ["This file has no sounds yet: import one."]
        command = examples(project, document.selection.object, animation)[title]
        return [document.conventions.why_not(animation, place, command) for place in places()]

    def why_not(title: str) -> str:
        found = obstacles(title)
        return found[0] if all(found) else ""

    def add(title: str) -> None:
        desk.stop()
        document.select(box=None, transition=None)
        if (animation := document.animation) and not why_not(title):
            place = places()[obstacles(title).index("")]
            command = examples(document.project, document.selection.object, animation)[title]
            desk.apply(f"Add {title.lower()}", lambda old: add_command(old, place, command))

    for title, (_, hint) in KINDS.items():
        yield ActionSpec(
            f"add-{title.lower().strip('@').replace(' ', '-')}",
            title,
            partial(add, title),
            "Animate/Add Command",
            hint=hint,
            disabled_reason=partial(why_not, title),
        )
