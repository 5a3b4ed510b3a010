"""Cut, copy and paste of frames, between animations, objects and files."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from editor.animate.actions.frames import delete_disabled_reason, delete_frames
from editor.animate.context import AnimateContext
from editor.edits.objects.pasting import clipboard_data_of, convert_for_paste, paste_disabled_reason
from editor.edits.objects.script_calls import unknown_calls
from editor.edits.objects.sequences import copy_frames, paste_frames
from editor.widgets.actions import ActionSpec
from engine.model.animation import Animation
from engine.model.base import Table
from engine.model.objects import Object
from engine.model.project import Project
from formats.conventions import Conventions
from formats.phrases import first_few
from formats.registry import text_format


class _Copied(NamedTuple):
    project: Project
    obj: Object
    frames: Animation


class FrameClipboard:
    """Holds copied frames, and provides the Cut, Copy and Paste Frames actions."""

    def __init__(self, context: AnimateContext) -> None:
        self._context, self._document = context, context.document
        self._copied: _Copied | None = None
        self._source_id = ""
        """The id of the object that they were copied from, or "" once another file is open."""
        self._document.opened.connect(lambda: setattr(self, "_source_id", ""))

    def action_specs(self) -> Iterator[ActionSpec]:
        context, spec = self._context, partial(ActionSpec, menu="Animate/Frames")
        yield spec(
            "cut-frames",
            "Cut Frames",
            self._cut,
            keys=("Ctrl+X",),
            hint="Copy the selected frames, and delete them.",
            disabled_reason=partial(delete_disabled_reason, context),
            starts_group=True,
        )
        yield spec(
            "copy-frames",
            "Copy Frames",
            self._copy,
            keys=("Ctrl+C",),
            hint="Copy the selected frames with their boxes and commands.",
            disabled_reason=context.frame_disabled_reason,
        )
        yield spec(
            "paste-frames",
            "Paste Frames",
            self._paste,
            keys=("Ctrl+V",),
            hint="Put the copied frames after the selected ones.",
            disabled_reason=self._paste_disabled_reason,
        )

    def _copy(self) -> None:
        document, obj, animation = self._document, self._document.object, self._document.animation
        assert obj and animation
        frames = copy_frames(animation, document.selection.frames)
        self._copied, self._source_id = _Copied(document.project, obj, frames), obj.id

    def _cut(self) -> None:
        self._copy()
        delete_frames(self._context, "Cut frames")

    def _paste_disabled_reason(self) -> str:
        obj, copied = self._document.object, self._copied
        if obj is None or self._document.animation is None:
            return "Select an animation first."
        return (
            paste_disabled_reason(copied.obj, copied.frames, obj)
            if copied
            else "Copy some frames first."
        )

    def _paste(self) -> None:
        document, before, copied = self._document, self._document.animation, self._copied
        assert before and copied
        place = document.selection.frames[-1] + 1 if before.frames else 0
        notes = []

        def paste(project: Project) -> Project:
            project, converted = self._convert_frames(project, copied, before)
            converted = _with_possible_commands(converted, before, document.conventions)
            if _count_boxes_and_commands(converted) < _count_boxes_and_commands(copied.frames):
                notes.append("Pasted without the boxes or commands that this file cannot hold.")
            owner = project.objects[document.selection.object]
            calls = unknown_calls(owner, converted)
            if calls and (
                calls := sorted({*calls} - text_format().script_functions(project, owner))
            ):
                notes.append(
                    f"Its animationscript must have {first_few(calls, 12)}, which they call."
                )
            return self._context.object_edit(paste_frames, place=place, copied=converted)(project)

        self._context.stop()
        document.apply("Paste frames", paste)
        if document.animation is not before:
            self._context.select_frames(range(place, place + len(copied.frames.frames)), place)
        if notes:
            document.status_message.emit(" ".join(notes))

    def _convert_frames(
        self, project: Project, copied: _Copied, into: Animation
    ) -> tuple[Project, Animation]:
        """Return the project with the frames' files, and the frames in this palette and rate."""
        owner = self._document.selection.object
        if owner == self._source_id:
            return project, copied.frames
        obj = replace(copied.obj, animations=Table([copied.frames]))
        source = replace(copied.project, objects=copied.project.objects.put(obj))
        data = clipboard_data_of(source, obj.id, copied.frames.id)
        return convert_for_paste(project, self._document.conventions, data, owner, into.name)


def _with_possible_commands(copied: Animation, into: Animation, by: Conventions) -> Animation:
    """Return `copied` without the commands that the format cannot add to `into`."""
    # The empty frame stops a copied quake from joining the animation's own.
    own = (*into.frames, replace(copied.frames[0], commands=()))
    trial = by.with_allowed_commands(replace(into, frames=own + copied.frames))
    return replace(copied, frames=trial.frames[len(own) :])


def _count_boxes_and_commands(animation: Animation) -> int:
    return sum(len(it.bodies) + len(it.attacks) + len(it.commands) for it in animation.frames)
