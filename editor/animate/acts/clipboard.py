"""Copying frames, within an animation or to another animation, object or file."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.animate.acts.frames import delete_frames, why_no_deleting
from editor.animate.desk import Desk
from editor.edits import sequences
from editor.edits.borrowing import borrow
from editor.edits.sequences import Clip
from editor.shell.actions import Act
from engine.model.animation import Frame
from engine.model.project import Project
from engine.model.references import named_by, redirected
from formats.source import Feature


class FrameClipboard:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._document = desk, desk.document
        self._clip: Clip | None = None
        self._lender: Project | None = None
        """The file that the clip is from, once another has been opened."""
        self._copied_from: Project | None = None
        self._document.opened.connect(lambda: setattr(self, "_lender", self._copied_from))

    def acts(self) -> Iterator[Act]:
        desk, act = self._desk, partial(Act, menu="Animate/Frames")
        yield act(
            "cut-frames",
            "Cut Frames",
            self._cut,
            keys=("Ctrl+X",),
            hint="Copy the selected frames, and delete them.",
            obstacle=partial(why_no_deleting, desk),
            starts_group=True,
        )
        yield act(
            "copy-frames",
            "Copy Frames",
            self._copy,
            keys=("Ctrl+C",),
            hint="With their boxes and commands, for this animation or any other.",
            obstacle=desk.why_no_frame,
        )
        yield act(
            "paste-frames",
            "Paste Frames",
            self._paste,
            keys=("Ctrl+V",),
            hint="Put the copied frames after the selected ones.",
            obstacle=self._why_no_pasting,
        )

    def _copy(self) -> None:
        document, selection = self._document, self._document.selection
        assert document.object
        self._clip = sequences.copy_frames(document.object, selection.animation, selection.frames)
        self._copied_from, self._lender = document.project, None

    def _cut(self) -> None:
        self._copy()
        delete_frames(self._desk, "Cut frames")

    def _why_no_pasting(self) -> str:
        kind = self._document.object
        if kind is None or self._document.animation is None:
            return "Pick an animation first."
        return (
            sequences.why_not_pasted(kind, self._clip) if self._clip else "Copy some frames first."
        )

    def _paste(self) -> None:
        document, clip, lender = self._document, self._clip, self._lender
        assert clip
        frames = self._storable(clip.frames)
        place = document.selection.frames[-1] + 1 if document.frame else 0

        def paste(project: Project) -> Project:
            pasted = frames
            if lender:
                project, ids = borrow(project, lender, named_by(frames))
                pasted = redirected(frames, lambda reference: ids.get(reference, reference.id))
            edit = self._desk.rearranging(
                sequences.paste_frames, place=place, clip=clip._replace(frames=pasted)
            )
            return edit(project)

        self._desk.stop()
        document.apply("Paste frames", paste)
        self._desk.pick(range(place, place + len(frames)), place)
        if frames != clip.frames:
            document.noted.emit("Pasted without the boxes or commands that this file cannot hold.")

    def _storable(self, frames: tuple[Frame, ...]) -> tuple[Frame, ...]:
        """The animation's own commands come first, where the format allows only one of a kind."""
        document, animation = self._document, self._document.animation
        assert animation
        if document.cannot_store(Feature.BOXES):
            frames = tuple(Frame(frame.picture, commands=frame.commands) for frame in frames)
        # A quake among the copied frames must not pass for the end of the animation's own.
        apart = (*animation.frames, replace(frames[0], commands=()))
        trial = document.conventions.with_possible_commands(
            replace(animation, frames=apart + frames)
        )
        return trial.frames[len(apart) :]
