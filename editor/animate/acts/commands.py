"""What an animation does on its frames, and at its end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from editor.animate.command_kinds import KINDS, examples
from editor.animate.desk import Desk
from editor.edits.commands import add_command
from editor.shell.actions import Act


def command_acts(desk: Desk) -> Iterator[Act]:
    """On the frame, or at the end if the format has that kind of command only there."""
    for here, at_end in zip(adding_acts(desk, False), adding_acts(desk, True), strict=True):
        act = replace(
            here,
            title=f"Add {here.title.title() if here.title[0].isalpha() else here.title}",
            run=partial(
                lambda here, at_end: (at_end if here.obstacle() else here).run(), here, at_end
            ),
            obstacle=partial(
                lambda here, at_end: at_end.obstacle() and here.obstacle(), here, at_end
            ),
        )
        if here.title == "Sound":
            act = replace(act, keys=("S",), icon="volume-plus", starts_group=True)
        yield act


def adding_acts(desk: Desk, at_end: bool) -> Iterator[Act]:
    document = desk.document

    def frame() -> int | None:
        return None if at_end else document.selection.frame

    def why_not(title: str) -> str:
        if document.animation is None or document.frame is None:
            return desk.why_no_frame()
        obstacle = document.conventions.why_not(
            document.animation, frame(), examples(document)[title]
        )
        is_mute = title == "Sound" and not document.project.sounds
        return obstacle or "This file has no sounds yet: import one." * is_mute

    def add(title: str) -> None:
        desk.stop()
        document.select(box=None, transition=None)
        place, command = frame(), examples(document)[title]
        desk.apply(
            f"Add {title.lower()}",
            lambda old: add_command(old, place, command, document.conventions),
        )

    for title, (_, hint) in KINDS.items():
        yield Act(
            f"add-{title.lower().strip('@').replace(' ', '-')}",
            title,
            partial(add, title),
            "Animate/Add Command",
            hint=hint,
            obstacle=partial(why_not, title),
        )
