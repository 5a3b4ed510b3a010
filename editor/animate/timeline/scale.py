"""Where frames are along the timeline."""

from bisect import bisect_right
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from engine.model.animation import Animation

_WIDEST = 8
"""In usual frames. A long hold would otherwise squeeze all the others out of sight."""


def usual_delay(animation: Animation, tick_rate: int) -> float:
    """Holds of a second or more do not count, unless all frames are such."""
    delays = [frame.delay for frame in animation.frames]
    return max(median([it for it in delays if 0 < it < tick_rate] or delays), 1)


def starts_of(animation: Animation, usual: float) -> list[float]:
    """In ticks, with one more for the end. A frame that lasts for ever is as wide as any may be."""
    delays = (frame.delay if frame.delay >= 0 else _WIDEST * usual for frame in animation.frames)
    return [0, *accumulate(min(max(delay, 1), _WIDEST * usual) for delay in delays)]


class Scale(NamedTuple):
    starts: list[float]
    left: float
    """The pixel at which the first frame starts."""
    tick: float
    """Pixels to a tick."""

    @property
    def count_of_frames(self) -> int:
        return len(self.starts) - 1

    def x(self, frame: int) -> float:
        return self.left + self.starts[min(max(frame, 0), len(self.starts) - 1)] * self.tick

    def span(self, first: int, last: int, top: float, height: float) -> QRectF:
        """A frame past the end gets a sliver there."""
        return QRectF(self.x(first), top, max(self.x(last + 1) - self.x(first), 3), height)

    def frame_at(self, pixel: QPointF) -> int:
        frame = bisect_right(self.starts, (pixel.x() - self.left) / self.tick) - 1
        return min(max(frame, 0), len(self.starts) - 2)
