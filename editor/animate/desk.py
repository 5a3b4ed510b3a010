"""What the parts of Animate share: the tool in hand, playback, and the common edits."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.animate.graph.wiring import delete_way
from editor.edits import boxes, sequences
from editor.edits.boxes import BoxKind, Slot
from editor.edits.paths import Change, Edit, in_animation, in_object
from editor.shell.document import Document
from editor.shell.speaker import Speaker
from engine.model.animation import Animation, Pose
from engine.model.base import Id
from engine.model.commands import PlaySound
from formats.source import Feature

_LONGEST_HOLD = 1000
"""Milliseconds. A frame that is there to wait for a landing need not be sat through."""


class Desk(QObject):
    changed = Signal()

    def __init__(self, document: Document, speaker: Speaker) -> None:
        super().__init__()
        self.document, self._speaker = document, speaker
        self.drawing: BoxKind | None = None
        self.one_frame_only = False
        self._clock = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._next_frame)
        document.opened.connect(self.stop)
        document.opened.connect(partial(self.take, None))

    @property
    def is_playing(self) -> bool:
        return self._clock.isActive()

    def take(self, drawing: BoxKind | None) -> None:
        self.drawing = drawing
        self.changed.emit()

    def edit(self, change: Change[Animation]) -> Edit:
        selection = self.document.selection
        return in_animation(selection.object, selection.animation, change)

    def apply(self, label: str, change: Change[Animation]) -> None:
        self.document.apply(label, self.edit(change))

    def frames_of(self, slot: Slot) -> Iterable[int]:
        """Those that an edit to a box of the current frame is for."""
        animation, frame = self.document.animation, self.document.selection.frame
        if self.one_frame_only or animation is None:
            return [frame]
        return boxes.run_of(animation, frame, slot)

    def new_launch_speed(self) -> float:
        """A jump of about the figure's own height, in the units of its kind of picture."""
        frame = self.document.frame
        return 100 if frame and isinstance(frame.picture, Pose) else 3

    def hear(self, sound: Id) -> None:
        self._speaker.play(self.document.project, sound)

    def toggle_playing(self) -> None:
        if self.is_playing:
            self.stop()
        else:
            self._show(self.document.selection.frame)

    def stop(self) -> None:
        if self.is_playing:
            self._clock.stop()
            self.changed.emit()

    def step(self, by: int) -> None:
        self.stop()
        if animation := self.document.animation:
            self.document.select(frame=(self.document.selection.frame + by) % len(animation.frames))

    def why_no_frame(self, feature: Feature | None = None) -> str:
        if self.document.frame is None:
            return "Pick an animation first."
        return self.document.cannot_store(feature) if feature else ""

    def duplicate_frame(self) -> None:
        """The copy shows the same, but does not repeat the frame's commands."""
        selection, frame = self.document.selection, self.document.frame
        if frame:
            self.stop()
            place = selection.frame + 1
            insert = partial(
                sequences.insert_copies, animation=selection.animation, numbers=selection.frames
            )
            self.document.apply("Insert frame", in_object(selection.object, insert))
            self.document.select(frame=place)

    def why_no_deleting(self) -> str:
        animation = self.document.animation
        if animation and len(animation.frames) == 1:
            return "An animation needs at least one frame."
        return self.why_no_frame(Feature.DELAYS)

    def delete_frame(self) -> None:
        self.stop()
        selection = self.document.selection
        delete = partial(
            sequences.delete_frames, animation=selection.animation, numbers=selection.frames
        )
        self.document.apply("Delete frame", in_object(selection.object, delete))

    def delete_selected(self) -> None:
        if slot := self.document.selection.box:
            span = self.frames_of(slot)
            self.document.select(box=None)
            self.apply(f"Delete {slot.kind} box", partial(boxes.remove_box, frames=span, slot=slot))
        else:
            delete_way(self.document)

    def _next_frame(self) -> None:
        animation, following = self.document.animation, self.document.selection.frame + 1
        self._show(following if animation and following < len(animation.frames) else 0)

    def _show(self, number: int) -> None:
        kind, animation = self.document.object, self.document.animation
        if kind is None or animation is None or not animation.frames:
            return
        frame = animation.frames[number]
        hold = min(round(1000 * frame.delay / kind.tick_rate), _LONGEST_HOLD)
        self._clock.start(hold if hold > 0 else _LONGEST_HOLD)
        self.document.select(frame=number)
        for command in frame.commands:
            if isinstance(command, PlaySound):
                self.hear(command.sound)
