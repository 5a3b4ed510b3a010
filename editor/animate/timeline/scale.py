"""Converts between frame numbers and pixels on the timeline."""

from bisect import bisect_right
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from engine.model.animation import Animation

_WIDEST = 8
"""The widest that a frame is drawn, in typical frames, so that a long hold hides no others."""


def typical_delay(animation: Animation, tick_rate: int) -> float:
    """Return the median delay, ignoring holds of a second or more unless all frames are."""
    delays = [frame.delay for frame in animation.frames]
    return max(median([it for it in delays if 0 < it < tick_rate] or delays), 1)


def frame_start_ticks(animation: Animation, typical: float) -> list[float]:
    """Return each frame's start in ticks, and then the end. Long and endless holds are capped."""
    delays = (frame.delay if frame.delay >= 0 else _WIDEST * typical for frame in animation.frames)
    return [0, *accumulate(min(max(delay, 1), _WIDEST * typical) for delay in delays)]


class TimeScale(NamedTuple):
    """The position and width of each frame on the timeline."""

    starts: list[float]
    left: float
    """The pixel at which the first frame starts."""
    tick: float
    """Pixels per tick."""

    @property
    def frame_count(self) -> int:
        return len(self.starts) - 1

    def x(self, frame: int) -> float:
        return self.left + self.starts[min(max(frame, 0), len(self.starts) - 1)] * self.tick

    def span(self, first: int, last: int, top: float, height: float) -> QRectF:
        """Return the rectangle of frames `first` to `last`, at least 3 pixels wide."""
        return QRectF(self.x(first), top, max(self.x(last + 1) - self.x(first), 3), height)

    def frame_at(self, pixel: QPointF) -> int:
        frame = bisect_right(self.starts, (pixel.x() - self.left) / self.tick) - 1
        return min(max(frame, 0), len(self.starts) - 2)
