"""Which part of a level a map shows. All is in sectors, with Z up."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtWidgets import QWidget

from editor.widgets.camera_2d import Camera2D
from engine.model.room import Rectangle

READABLE = 15
"""The pixels to a sector at which heights can be read."""

_LEAST_IN_VIEW, _OVERHANG = 18, 5
"""Sectors, so that there is open ground in sight to draw rooms on."""
_EDGE = 0.15
"""The share of the view, on each side, that what is followed stays out of."""
_PADDING = 0.01
_SCALES = (0.01, 2000)


class MapCamera(Camera2D):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, _SCALES)
        self._level = self._wanted = QRectF()
        self._framing: Callable[[], None] | None = self._show_level
        """Done again whenever the pane or the level changes size, until the user takes over."""
        self._is_panned = False

    def window(self) -> Rectangle:
        """Return the sectors that are in view."""
        seen = self.visible_area()
        edges = seen.left(), seen.top(), seen.right(), seen.bottom()
        west, south, east, north = map(math.floor, edges)
        return west, south, east, north

    def resized(self) -> None:
        """Keep in view what was framed, or what the user last looked at."""
        if self._framing:
            self._framing()
        else:
            self.fit(self._wanted)

    def fit(self, area: QRectF) -> None:
        super().fit(area)
        self._wanted = area
        self.widget.update()

    def place(self, point: QPointF, pixel: QPointF) -> None:
        super().place(point, pixel)
        self._framing, self._wanted = None, self.visible_area()
        self.widget.update()

    def pan(self, pixels: QPointF) -> None:
        super().pan(pixels)
        self._is_panned = True

    def set_level(self, area: QRectF) -> None:
        if area != self._level:
            self._level = area
            self._keep_framed()

    def frame_all(self) -> None:
        self._framing = self._show_level
        self._keep_framed()

    def open_on(self, spot: QPointF) -> None:
        """The whole level if it can be read so, and otherwise the part round this spot."""
        ground = self._level.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)

        def framing() -> None:
            self._show_level()
            if self.scale < READABLE:
                seen = QRectF(QPointF(), QSizeF(self.widget.size()) / (READABLE + 1))
                seen.moveCenter(spot)
                seen.moveLeft(max(min(seen.left(), ground.right() - seen.width()), ground.left()))
                seen.moveTop(max(min(seen.top(), ground.bottom() - seen.height()), ground.top()))
                self.fit(seen)

        self._framing = framing
        self._keep_framed()

    def frame(self, area: Rectangle) -> None:
        """Bring some sectors into view, unless they can be read where they are."""
        self._is_panned = False
        west, south, east, north = area
        seen = QRectF(QPointF(west - 1, south - 1), QPointF(east + 2, north + 2))
        inner = seen.adjusted(1, 1, -1, -1)
        if self.scale < READABLE or not self.visible_area().contains(inner):
            self._framing = None
            self._show(seen)

    def follow(self, x: float, z: float) -> None:
        """Until the user pans. It goes in leaps, since each move has all lines drawn again."""
        seen = self.visible_area()
        margin = min(seen.width(), seen.height()) * _EDGE
        is_inside = seen.adjusted(margin, margin, -margin, -margin).contains(x, z)
        if not (self._framing or self._is_panned or is_inside):
            self.place(QPointF(x, z), QRectF(self.widget.rect()).center())

    def _keep_framed(self) -> None:
        if self._framing:
            self._framing()

    def _show_level(self) -> None:
        self._show(self._level)

    def _show(self, area: QRectF) -> None:
        wider, deeper = (max(_LEAST_IN_VIEW - it, 0) / 2 for it in (area.width(), area.height()))
        area = area.adjusted(-wider, -deeper, wider, deeper)
        x, z = area.width() * _PADDING, area.height() * _PADDING
        self.fit(area.adjusted(-x, -z, x, z))
