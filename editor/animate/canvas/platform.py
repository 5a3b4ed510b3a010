"""Showing and shaping a frame's platform: a trapezoid on the ground, and its top."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from editor.animate.canvas.handles import Handle, handle_at, paint_handles
from editor.animate.canvas.projection import FORWARD, RIGHT, UP, Projection
from editor.animate.colours import PLATFORM, on_backdrop
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects.frames import change_frames
from editor.edits.objects.platforms import platform_over, reshape_platform
from editor.edits.paths import setting
from editor.widgets.drags import Drag, one_step
from engine.model.animation import Platform
from engine.model.posing import Floats

_CORNERS = ("near_left", "near_right", "far_right", "far_left")
_PULLS = {
    **{corner: (FORWARD, {corner: 1}) for corner in _CORNERS},
    "height": (UP, {"height": 1}),
    "near": (RIGHT, {"z": 1, "depth": 1}),
    "far": (RIGHT, {"depth": -1}),
    "x": (FORWARD, {"x": 1}),
    "z": (RIGHT, {"z": 1}),
}
"""For what a handle moves: the axis that it goes along, and what a step adds to which figures."""
_SPRITE_DEPTH = 20


class PlatformLayer:
    def __init__(self, desk: AnimateContext) -> None:
        self._desk, self._document = desk, desk.document

    def handles(self, lens: Projection) -> Iterator[Handle]:
        if self._desk.tool is not Tool.PLATFORM or (area := self._area()) is None:
            return
        ground, lens = _corners(area, 0), self._as_in_game(lens)
        for name, corner in zip(_CORNERS, ground, strict=True):
            yield Handle(lens.pixel(corner), (name,))
        yield Handle(lens.pixel(_corners(area, area.height).mean(axis=0)), ("height",))
        yield Handle(lens.pixel(ground[:2].mean(axis=0)), ("near",))
        yield Handle(lens.pixel(ground[2:].mean(axis=0)), ("far",))

    def paint(self, painter: QPainter, lens: Projection) -> None:
        if (area := self._area()) is None:
            return
        ground, top = (self._as_in_game(lens).polygon(_corners(area, y)) for y in (0, area.height))
        painter.setPen(QPen(on_backdrop(PLATFORM), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(ground)
        for corner in range(len(_CORNERS)):
            painter.drawLine(ground.at(corner), top.at(corner))
        painter.setPen(on_backdrop(PLATFORM))
        painter.setBrush(on_backdrop(PLATFORM, 60))
        painter.drawPolygon(top)
        paint_handles(painter, self.handles(lens), PLATFORM)

    def press(self, at: QPointF, lens: Projection) -> Drag | None:
        if self._desk.tool is not Tool.PLATFORM:
            return None
        handle, area, lens = handle_at(self.handles(lens), at), self._area(), self._as_in_game(lens)
        if area is None:
            return self._drawing(at, lens)
        whole = lens.polygon(np.vstack([_corners(area, 0), _corners(area, area.height)]))
        if handle or whole.boundingRect().contains(at):
            return self._pulling(handle.moves if handle else ("x", "z"), at, lens)
        return None

    def _area(self) -> Platform | None:
        return self._document.frame.platform if self._document.frame else None

    def _as_in_game(self, lens: Projection) -> Projection:
        """On a stage, a platform does not turn round with its sprite."""
        is_mirrored = not self._desk.is_skeletal and lens.axes[0, FORWARD] < 0
        return lens._replace(axes=lens.axes * (1, 1, -1)) if is_mirrored else lens

    def _pulling(self, moves: tuple[str, ...], start: QPointF, lens: Projection) -> Drag:
        desk, pulls = self._desk, [_PULLS[name] for name in moves]
        reshape = partial(reshape_platform, frames=desk.frames_of_platform())
        with one_step(self._document, "Change platform") as gesture:
            while (at := (yield)) is not None:
                shift = lens.shift(at - start, tuple(axis for axis, _ in pulls))
                by = {name: shift[axis] * by for axis, adds in pulls for name, by in adds.items()}
                gesture.update(desk.edit(partial(reshape, by=by)))

    def _drawing(self, start: QPointF, lens: Projection) -> Drag:
        """From the ground up to the higher corner of the drag."""
        desk, put = self._desk, partial(change_frames, frames=self._document.selection.frames)
        with one_step(self._document, "Draw platform") as gesture:
            while (at := (yield)) is not None:
                corners = [lens.shift(it - lens.origin, (UP, FORWARD)) for it in (start, at)]
                back, front = sorted(corner[FORWARD] for corner in corners)
                height = max(*(corner[UP] for corner in corners), 1)
                depth = front - back if desk.is_skeletal else _SPRITE_DEPTH
                area = platform_over(back, front, height, depth) if back < front else None
                gesture.update(desk.edit(partial(put, change=setting(platform=area))))


def _corners(area: Platform, height: float) -> Floats:
    rights = (area.z, area.z, area.z - area.depth, area.z - area.depth)
    forwards = (area.x + getattr(area, corner) for corner in _CORNERS)
    return np.array([(x, height, z) for x, z in zip(rights, forwards, strict=True)], float)
