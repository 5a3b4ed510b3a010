"""Which part of a laid-out graph is in sight, and how large."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from editor.animate.graph.layout import Layout

FOOT = 18
"""Pixels at the bottom, for a hint."""

_MARGIN = 8
_LEGIBLE, _SMALLEST, _LARGEST = 0.8, 0.15, 2.5


class Sight:
    def __init__(self, widget: QWidget) -> None:
        self._widget, self._origin = widget, QPointF()
        self.scale = 1.0
        self.is_held = False
        """Whether the user has moved it since the graph was placed."""

    def to_pixels(self) -> QTransform:
        return QTransform(self.scale, 0, 0, self.scale, self._origin.x(), self._origin.y())

    def spot_at(self, pixel: QPointF) -> QPointF:
        return (pixel - self._origin) / self.scale

    def pan(self, pixels: QPointF) -> None:
        self._origin, self.is_held = self._origin + pixels, True

    def zoom(self, factor: float, about: QPointF) -> None:
        spot = self.spot_at(about)
        self.scale = min(max(self.scale * factor, _SMALLEST), _LARGEST)
        self.pan(about - self.to_pixels().map(spot))

    def place(self, layout: Layout, is_whole: bool = False) -> None:
        """In the middle if it fits, and else from its top left. It stays legible unless whole."""
        whole, room = _extent(layout), self._room()
        if whole.isEmpty():
            return
        wide, tall = room.width() / whole.width(), room.height() / whole.height()
        fitting = wide if layout.middle and not is_whole else min(wide, tall)
        self.scale = min(max(fitting, _SMALLEST if is_whole else _LEGIBLE), 1)
        spare = room.size() - whole.size() * self.scale
        centring = QPointF(max(spare.width(), 0), max(spare.height(), 0)) / 2
        self._origin = room.topLeft() + centring - whole.topLeft() * self.scale
        self.is_held = False

    def reveal(self, layout: Layout, animation: str) -> None:
        """To the middle, or as near to it as leaves no more room empty than need be."""
        node = next((it for it in layout.nodes if it.animation == animation), None)
        if node is None:
            return
        area, whole = map(self.to_pixels().mapRect, (QRectF(*node.area), _extent(layout)))
        room = self._room()
        shift = room.center() - area.center()
        if area.left() < 0 or area.right() > self._widget.width():
            x = min(max(shift.x(), room.right() - whole.right()), room.left() - whole.left())
            self._origin += QPointF(x, 0)
        if area.top() < 0 or area.bottom() > self._widget.height() - FOOT:
            y = min(max(shift.y(), room.bottom() - whole.bottom()), room.top() - whole.top())
            self._origin += QPointF(0, y)

    def _room(self) -> QRectF:
        return QRectF(self._widget.rect()).adjusted(_MARGIN, 2 * _MARGIN, -_MARGIN, -FOOT - 2)


def _extent(layout: Layout) -> QRectF:
    """Among neighbours, it has the selected animation half way across."""
    whole = QRectF()
    for card in layout.cards:
        whole |= QRectF(*card.area)
    if middle := layout.middle:
        whole.setLeft(0)
        whole.setRight(2 * middle.area.x + middle.area.width)
    return whole
