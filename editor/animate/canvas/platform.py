"""The Platform tool: paints, draws and reshapes a frame's platform."""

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
from editor.widgets.drags import Drag, undo_step
from engine.model.animation import Platform
from engine.model.posing import Floats

_CORNERS = ("near_left", "near_right", "far_right", "far_left")
_HANDLE_EFFECTS = {
    **{corner: (FORWARD, {corner: 1}) for corner in _CORNERS},
    "height": (UP, {"height": 1}),
    "near": (RIGHT, {"z": 1, "depth": 1}),
    "far": (RIGHT, {"depth": -1}),
    "x": (FORWARD, {"x": 1}),
    "z": (RIGHT, {"z": 1}),
}
"""By handle: the axis that it moves along, and what one unit adds to each field."""
_SPRITE_DEPTH = 20


class PlatformLayer:
    def __init__(self, context: AnimateContext) -> None:
        self._context, self._document = context, context.document

    def handles(self, view: Projection) -> Iterator[Handle]:
        if self._context.tool is not Tool.PLATFORM or (area := self._platform()) is None:
            return
        ground, view = _corners(area, 0), self._unmirrored(view)
        for name, corner in zip(_CORNERS, ground, strict=True):
            yield Handle(view.pixel(corner), (name,))
        yield Handle(view.pixel(_corners(area, area.height).mean(axis=0)), ("height",))
        yield Handle(view.pixel(ground[:2].mean(axis=0)), ("near",))
        yield Handle(view.pixel(ground[2:].mean(axis=0)), ("far",))

    def paint(self, painter: QPainter, view: Projection) -> None:
        if (area := self._platform()) is None:
            return
        ground, top = (self._unmirrored(view).polygon(_corners(area, y)) for y in (0, area.height))
        painter.setPen(QPen(on_backdrop(PLATFORM), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPolygon(ground)
        for corner in range(len(_CORNERS)):
            painter.drawLine(ground.at(corner), top.at(corner))
        painter.setPen(on_backdrop(PLATFORM))
        painter.setBrush(on_backdrop(PLATFORM, 60))
        painter.drawPolygon(top)
        paint_handles(painter, self.handles(view), PLATFORM)

    def press(self, at: QPointF, view: Projection) -> Drag | None:
        if self._context.tool is not Tool.PLATFORM:
            return None
        handle, area, view = (
            handle_at(self.handles(view), at),
            self._platform(),
            self._unmirrored(view),
        )
        if area is None:
            return self._drag_new(at, view)
        whole = view.polygon(np.vstack([_corners(area, 0), _corners(area, area.height)]))
        if handle or whole.boundingRect().contains(at):
            return self._drag_handle(handle.moves if handle else ("x", "z"), at, view)
        return None

    def _platform(self) -> Platform | None:
        return self._document.frame.platform if self._document.frame else None

    def _unmirrored(self, view: Projection) -> Projection:
        """Return the projection unmirrored, since a platform does not flip with its sprite."""
        is_mirrored = not self._context.is_skeletal and view.axes[0, FORWARD] < 0
        return view._replace(axes=view.axes * (1, 1, -1)) if is_mirrored else view

    def _drag_handle(self, moves: tuple[str, ...], start: QPointF, view: Projection) -> Drag:
        context, effects = self._context, [_HANDLE_EFFECTS[name] for name in moves]
        reshape = partial(reshape_platform, frames=context.frames_of_platform())
        with undo_step(self._document, "Change platform") as gesture:
            while (at := (yield)) is not None:
                shift = view.unproject(at - start, tuple(axis for axis, _ in effects))
                by = {name: shift[axis] * by for axis, adds in effects for name, by in adds.items()}
                gesture.update(context.edit(partial(reshape, by=by)))

    def _drag_new(self, start: QPointF, view: Projection) -> Drag:
        """Draw a platform from the ground up to the higher corner of the drag."""
        context, put = self._context, partial(change_frames, frames=self._document.selection.frames)
        with undo_step(self._document, "Draw platform") as gesture:
            while (at := (yield)) is not None:
                corners = [view.unproject(it - view.origin, (UP, FORWARD)) for it in (start, at)]
                back, front = sorted(corner[FORWARD] for corner in corners)
                height = max(*(corner[UP] for corner in corners), 1)
                depth = front - back if context.is_skeletal else _SPRITE_DEPTH
                area = platform_over(back, front, height, depth) if back < front else None
                gesture.update(context.edit(partial(put, change=setting(platform=area))))


def _corners(area: Platform, height: float) -> Floats:
    rights = (area.z, area.z, area.z - area.depth, area.z - area.depth)
    forwards = (area.x + getattr(area, corner) for corner in _CORNERS)
    return np.array([(x, height, z) for x, z in zip(rights, forwards, strict=True)], float)
