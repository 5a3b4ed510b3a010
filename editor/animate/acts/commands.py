"""What an animation does on its frames."""

from collections.abc import Iterator

from editor.animate.desk import Desk
from editor.edits.commands import add_command
from editor.shell.actions import Act
from engine.model.commands import PlaySound


def command_acts(desk: Desk) -> Iterator[Act]:
    document = desk.document

    def why_no_sound() -> str:
        frame = document.frame
        animation, number = document.animation, document.selection.frame
        if (
            animation
            and frame
            and (why := document.conventions.why_not(animation, number, PlaySound("")))
        ):
            return why
        return desk.why_no_frame() if document.project.sounds else "This file has no sounds."

    def add_sound() -> None:
        if sound := document.project.sounds.first():
            desk.stop()
            document.select(box=None, transition=None)
            frame, command = document.selection.frame, PlaySound(sound.id)
            desk.apply("Add sound", lambda animation: add_command(animation, frame, command))

    yield Act(
        "add-sound",
        "Add Sound",
        add_sound,
        "Animate",
        ("S",),
        "volume-plus",
        "Play a sound on this frame.",
        why_no_sound,
        starts_group=True,
    )
