"""Which part of a level a map shows. All is in sectors, with Z up."""

import math
from collections.abc import Callable

import pyqtgraph
from PySide6.QtCore import QPointF, QRectF

from editor.shell.drags import Drag
from engine.model.room import Rectangle

READABLE = 15
"""The pixels to a sector at which heights can be read."""

_LEAST_IN_VIEW, _OVERHANG = 18, 5
"""Sectors, so that there is open ground in sight to draw rooms on."""
_EDGE = 0.15
"""The share of the view, on each side, that what is followed stays out of."""


class MapCamera:
    def __init__(self) -> None:
        self.box = pyqtgraph.ViewBox(lockAspect=True, enableMenu=False)
        self.box.disableAutoRange()
        self.box.sigRangeChangedManually.connect(self._let_go)
        self.box.sigResized.connect(self._keep_framed)
        self._level = QRectF()
        self._framing: Callable[[], None] | None = self._show_level
        """Done again whenever the pane or the level changes size, until the user takes over."""
        self._is_panned = False

    @property
    def scale(self) -> float:
        """Pixels to a sector."""
        return self.pixel_of(1, 0).x() - self.pixel_of(0, 0).x()

    def pixel_of(self, x: float, z: float) -> QPointF:
        return QPointF(self.box.mapViewToScene(QPointF(x, z)))

    def place_at(self, pixel: QPointF) -> QPointF:
        return QPointF(self.box.mapSceneToView(pixel))

    def window(self) -> Rectangle:
        (west, east), (south, north) = self.box.viewRange()
        return math.floor(west), math.floor(south), math.floor(east), math.floor(north)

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
            if 0 < self.scale < READABLE:
                seen = QRectF(QPointF(), self.box.size() / (READABLE + 1))
                seen.moveCenter(spot)
                seen.moveLeft(max(min(seen.left(), ground.right() - seen.width()), ground.left()))
                seen.moveTop(max(min(seen.top(), ground.bottom() - seen.height()), ground.top()))
                self.box.setRange(seen, padding=0)

        self._framing = framing
        self._keep_framed()

    def frame(self, area: Rectangle) -> None:
        """Bring some sectors into view, unless they can be read where they are."""
        self._is_panned = False
        west, south, east, north = area
        seen = QRectF(QPointF(west - 1, south - 1), QPointF(east + 2, north + 2))
        inner = seen.adjusted(1, 1, -1, -1)
        if self.scale < READABLE or not self.box.viewRect().contains(inner):
            self._let_go()
            self._show(seen)

    def follow(self, x: float, z: float) -> None:
        """Until the user pans. It goes in leaps, since each move has all lines drawn again."""
        seen = self.box.viewRect()
        margin = min(seen.width(), seen.height()) * _EDGE
        is_inside = seen.adjusted(margin, margin, -margin, -margin).contains(x, z)
        if not (self._framing or self._is_panned or is_inside):
            self.box.translateBy(QPointF(x, z) - seen.center())

    def panning(self, last: QPointF) -> Drag:
        while (at := (yield)) is not None:
            self._framing, self._is_panned = None, True
            self.box.translateBy(self.place_at(last) - self.place_at(at))
            last = at

    def _let_go(self) -> None:
        self._framing = None

    def _keep_framed(self) -> None:
        if self._framing:
            self._framing()

    def _show_level(self) -> None:
        self._show(self._level)

    def _show(self, area: QRectF) -> None:
        wider, deeper = (max(_LEAST_IN_VIEW - it, 0) / 2 for it in (area.width(), area.height()))
        self.box.setRange(area.adjusted(-wider, -deeper, wider, deeper), padding=0.01)
