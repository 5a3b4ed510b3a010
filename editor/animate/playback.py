"""Previews an animation by moving the playhead on a timer."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.document.document import Document
from editor.edits.objects.frames import loop_of
from engine.model.base import Id
from engine.model.commands import PlaySound

SPEEDS = (1, 0.5, 0.25, 0.1)

_LONGEST_HOLD = 1000
"""In milliseconds. It shortens frames that only wait for a landing."""


class Playback(QObject):
    """The preview's timer, speed and looping. It does not run the game."""

    changed = Signal()

    def __init__(self, document: Document, play_sound: Callable[[Id], None]) -> None:
        super().__init__()
        self._document, self._play_sound = document, play_sound
        self.loops = True
        self.speed: float = 1
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        document.opened.connect(self.stop)

    @property
    def is_on(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        if self.is_on:
            self.stop()
        else:
            frame, span = self._document.selection.frame, self._frame_range()
            self._show_frame(frame if frame < span[-1] else span[0])

    def stop(self) -> None:
        if self.is_on:
            self._timer.stop()
            self.changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.changed.emit()

    def _frame_range(self) -> range:
        """Return the frames to play: the selected ones if there are several, or else all."""
        picked, animation = self._document.selection.frames, self._document.animation
        if len(picked) > 1 or not (animation and animation.frames):
            return range(picked[0], picked[-1] + 1)
        return range(len(animation.frames))

    def _advance(self) -> None:
        selection, animation = self._document.selection, self._document.animation
        span = self._frame_range()
        loop = loop_of(animation) if animation and len(selection.frames) == 1 else None
        if self.loops and loop and selection.frame == loop[1] > loop[0] >= 0:
            self._show_frame(loop[0])
        elif selection.frame < span[-1]:
            self._show_frame(selection.frame + 1)
        elif self.loops:
            self._show_frame(span[0])
        else:
            self.stop()

    def _show_frame(self, number: int) -> None:
        obj, animation = self._document.object, self._document.animation
        if obj is None or animation is None or not animation.frames:
            self.stop()
            return
        frame = animation.frames[number]
        hold = 1000 * frame.delay / obj.tick_rate if frame.delay >= 0 else _LONGEST_HOLD
        self._timer.start(max(round(min(hold, _LONGEST_HOLD) / self.speed), 10))
        self._document.select(frame=number)
        for command in frame.commands:
            if isinstance(command, PlaySound) and command.where != "in water":
                self._play_sound(command.sound)
