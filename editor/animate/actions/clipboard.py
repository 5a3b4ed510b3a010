"""Copying frames, within an animation or to another animation, object or file."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from editor.animate.actions.frames import delete_frames, why_no_deleting
from editor.animate.context import AnimateContext
from editor.edits.objects.pasting import adopt_animation, parcel_of, why_not_into
from editor.edits.objects.script_calls import unknown_calls
from editor.edits.objects.sequences import copy_frames, paste_frames
from editor.widgets.actions import ActionSpec
from engine.model.animation import Animation
from engine.model.base import Table
from engine.model.objects import Object
from engine.model.project import Project
from formats.conventions import Conventions
from formats.phrases import first_few


class _Copied(NamedTuple):
    project: Project
    kind: Object
    frames: Animation


class FrameClipboard:
    def __init__(self, desk: AnimateContext) -> None:
        self._desk, self._document = desk, desk.document
        self._copied: _Copied | None = None
        self._home = ""
        """The object that they are from, while its file is the open one."""
        self._document.opened.connect(lambda: setattr(self, "_home", ""))

    def acts(self) -> Iterator[ActionSpec]:
        desk, act = self._desk, partial(ActionSpec, menu="Animate/Frames")
        yield act(
            "cut-frames",
            "Cut Frames",
            self._cut,
            keys=("Ctrl+X",),
            hint="Copy the selected frames, and delete them.",
            disabled_reason=partial(why_no_deleting, desk),
            starts_group=True,
        )
        yield act(
            "copy-frames",
            "Copy Frames",
            self._copy,
            keys=("Ctrl+C",),
            hint="With their boxes and commands, for this animation or any other.",
            disabled_reason=desk.why_no_frame,
        )
        yield act(
            "paste-frames",
            "Paste Frames",
            self._paste,
            keys=("Ctrl+V",),
            hint="Put the copied frames after the selected ones.",
            disabled_reason=self._why_no_pasting,
        )

    def _copy(self) -> None:
        document, obj, animation = self._document, self._document.object, self._document.animation
        assert obj and animation
        frames = copy_frames(animation, document.selection.frames)
        self._copied, self._home = _Copied(document.project, obj, frames), obj.id

    def _cut(self) -> None:
        self._copy()
        delete_frames(self._desk, "Cut frames")

    def _why_no_pasting(self) -> str:
        obj, copied = self._document.object, self._copied
        if obj is None or self._document.animation is None:
            return "Pick an animation first."
        return (
            why_not_into(copied.kind, copied.frames, obj) if copied else "Copy some frames first."
        )

    def _paste(self) -> None:
        document, before, copied = self._document, self._document.animation, self._copied
        assert before and copied
        place = document.selection.frames[-1] + 1 if before.frames else 0
        notes = []

        def paste(project: Project) -> Project:
            project, fitted = self._adopted(project, copied, before)
            fitted = _with_possible_commands(fitted, before, document.conventions)
            if _amount(fitted) < _amount(copied.frames):
                notes.append("Pasted without the boxes or commands that this file cannot hold.")
            if calls := unknown_calls(project.objects[document.selection.object], fitted):
                notes.append(
                    f"Its animationscript must have {first_few(calls, 12)}, which they call."
                )
            return self._desk.rearranging(paste_frames, place=place, copied=fitted)(project)

        self._desk.stop()
        document.apply("Paste frames", paste)
        if document.animation is not before:
            self._desk.pick(range(place, place + len(copied.frames.frames)), place)
        if notes:
            document.noted.emit(" ".join(notes))

    def _adopted(
        self, project: Project, copied: _Copied, into: Animation
    ) -> tuple[Project, Animation]:
        """Frames from elsewhere bring their files, and take on this object's palette and pace."""
        owner = self._document.selection.object
        if owner == self._home:
            return project, copied.frames
        obj = replace(copied.kind, animations=Table([copied.frames]))
        lender = replace(copied.project, objects=copied.project.objects.put(obj))
        parcel = parcel_of(lender, obj.id, copied.frames.id)
        return adopt_animation(project, self._document.conventions, parcel, owner, into.name)


def _with_possible_commands(copied: Animation, into: Animation, by: Conventions) -> Animation:
    """Where the format allows an animation only one of a kind, the one that it has stays."""
    # The gap keeps a copied quake from passing for the end of the animation's own.
    own = (*into.frames, replace(copied.frames[0], commands=()))
    trial = by.with_possible_commands(replace(into, frames=own + copied.frames))
    return replace(copied, frames=trial.frames[len(own) :])


def _amount(animation: Animation) -> int:
    return sum(len(it.bodies) + len(it.attacks) + len(it.commands) for it in animation.frames)
