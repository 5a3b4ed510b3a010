"""The sector map's camera: pan, zoom and framing. Coordinates are in sectors, with Z up."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtWidgets import QWidget

from editor.widgets.camera_2d import Camera2D
from engine.model.room import Rectangle

READABLE_SCALE = 15
"""The pixels per sector from which height labels can be read."""

_MIN_SECTORS_IN_VIEW, _OVERHANG = 18, 5
"""In sectors. Both leave empty ground in view to draw new rooms on."""
_FOLLOW_MARGIN = 0.15
"""The fraction of the view, on each side, that a followed entity stays out of."""
_PADDING = 0.01
_SCALES = (0.01, 2000)


class MapCamera(Camera2D):
    """Decides which part of a level the map shows."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, _SCALES)
        self._level = self._wanted = QRectF()
        self._framing: Callable[[], None] | None = self._show_level
        """Called whenever the pane or the level changes size, until the user pans or zooms."""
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
        """Set the level's bounds, and frame them again unless the user has moved the view."""
        if area != self._level:
            self._level = area
            self._keep_framed()

    def frame_all(self) -> None:
        self._framing = self._show_level
        self._keep_framed()

    def open_on(self, centre: QPointF) -> None:
        """Show the whole level if it would be readable, or else the part around `centre`."""
        ground = self._level.adjusted(-_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG)

        def framing() -> None:
            self._show_level()
            if self.scale < READABLE_SCALE:
                seen = QRectF(QPointF(), QSizeF(self.widget.size()) / (READABLE_SCALE + 1))
                seen.moveCenter(centre)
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
        if self.scale < READABLE_SCALE or not self.visible_area().contains(inner):
            self._framing = None
            self._show(seen)

    def follow(self, x: float, z: float) -> None:
        """Keep a point in view until the user pans.

        Moves in jumps, since each redraws all lines.
        """
        seen = self.visible_area()
        margin = min(seen.width(), seen.height()) * _FOLLOW_MARGIN
        is_inside = seen.adjusted(margin, margin, -margin, -margin).contains(x, z)
        if not (self._framing or self._is_panned or is_inside):
            self.place(QPointF(x, z), QRectF(self.widget.rect()).center())

    def _keep_framed(self) -> None:
        if self._framing:
            self._framing()

    def _show_level(self) -> None:
        self._show(self._level)

    def _show(self, area: QRectF) -> None:
        wider, deeper = (
            max(_MIN_SECTORS_IN_VIEW - it, 0) / 2 for it in (area.width(), area.height())
        )
        area = area.adjusted(-wider, -deeper, wider, deeper)
        x, z = area.width() * _PADDING, area.height() * _PADDING
        self.fit(area.adjusted(-x, -z, x, z))
