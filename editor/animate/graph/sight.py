"""Which part of a laid-out graph is in sight, and how large."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from editor.animate.graph.layout import Layout
from editor.widgets.camera_2d import Camera2D, scale_to_fit

FOOT = 18
"""Pixels at the bottom, for a hint."""

_MARGIN = 8
_LEGIBLE, _SMALLEST, _LARGEST = 0.8, 0.15, 2.5


class Sight(Camera2D):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, (_SMALLEST, _LARGEST), y_up=False)
        self.is_held = False
        """Whether the user has moved it since the graph was placed."""

    def place(self, point: QPointF, pixel: QPointF) -> None:
        super().place(point, pixel)
        self.is_held = True

    def frame(self, layout: Layout, is_whole: bool = False) -> None:
        """In the middle if it fits, and else from its top left. It stays legible unless whole."""
        whole, room = _extent(layout), self._room()
        if whole.isEmpty():
            return
        is_wide = layout.middle and not is_whole
        fitting = (
            room.width() / whole.width() if is_wide else scale_to_fit(whole.size(), room.size())
        )
        self.scale = min(max(fitting, _SMALLEST if is_whole else _LEGIBLE), 1)
        spare = room.size() - whole.size() * self.scale
        centring = QPointF(max(spare.width(), 0), max(spare.height(), 0)) / 2
        self.place(whole.topLeft(), room.topLeft() + centring)
        self.is_held = False

    def reveal(self, layout: Layout, animation: str) -> None:
        """To the middle, or as near to it as leaves no more room empty than need be."""
        node = next((it for it in layout.nodes if it.animation == animation), None)
        if node is None:
            return
        area, whole = map(self.to_pixels().mapRect, (QRectF(*node.area), _extent(layout)))
        room = self._room()
        shift = room.center() - area.center()
        if area.left() < 0 or area.right() > self.widget.width():
            x = min(max(shift.x(), room.right() - whole.right()), room.left() - whole.left())
            self.centre -= QPointF(x / self.scale, 0)
        if area.top() < 0 or area.bottom() > self.widget.height() - FOOT:
            y = min(max(shift.y(), room.bottom() - whole.bottom()), room.top() - whole.top())
            self.centre -= QPointF(0, y / self.scale)

    def _room(self) -> QRectF:
        return QRectF(self.widget.rect()).adjusted(_MARGIN, 2 * _MARGIN, -_MARGIN, -FOOT - 2)


def _extent(layout: Layout) -> QRectF:
    """Among neighbours, it has the selected animation half way across."""
    whole = QRectF()
    for card in layout.cards:
        whole |= QRectF(*card.area)
    if middle := layout.middle:
        whole.setLeft(0)
        whole.setRight(2 * middle.area.x + middle.area.width)
    return whole
