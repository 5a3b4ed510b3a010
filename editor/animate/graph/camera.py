"""The state graph's camera."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QWidget

from editor.animate.graph.layout import Layout
from editor.widgets.camera_2d import Camera2D, scale_to_fit

HINT_HEIGHT = 18
"""The height of the hint line at the bottom, in pixels."""

_MARGIN = 8
_MIN_READABLE, _SMALLEST, _LARGEST = 0.8, 0.15, 2.5


class GraphCamera(Camera2D):
    """Pans and zooms the state graph."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, (_SMALLEST, _LARGEST), y_up=False)
        self.is_user_moved = False
        """Whether the user has moved the camera since it last framed the graph."""

    def place(self, point: QPointF, pixel: QPointF) -> None:
        super().place(point, pixel)
        self.is_user_moved = True

    def frame(self, layout: Layout, is_whole: bool = False) -> None:
        """Centre the graph, or show its top left if too large. `is_whole` allows tiny text."""
        whole, viewport = _extent(layout), self._viewport()
        if whole.isEmpty():
            return
        is_wide = layout.middle and not is_whole
        fitting = (
            viewport.width() / whole.width()
            if is_wide
            else scale_to_fit(whole.size(), viewport.size())
        )
        self.scale = min(max(fitting, _SMALLEST if is_whole else _MIN_READABLE), 1)
        slack = viewport.size() - whole.size() * self.scale
        centring = QPointF(max(slack.width(), 0), max(slack.height(), 0)) / 2
        self.place(whole.topLeft(), viewport.topLeft() + centring)
        self.is_user_moved = False

    def reveal(self, layout: Layout, animation: str) -> None:
        """Scroll a hidden node towards the centre, without passing the graph's edge."""
        node = next((it for it in layout.nodes if it.animation == animation), None)
        if node is None:
            return
        area, whole = map(self.to_pixels().mapRect, (QRectF(*node.area), _extent(layout)))
        viewport = self._viewport()
        shift = viewport.center() - area.center()
        if area.left() < 0 or area.right() > self.widget.width():
            x = min(
                max(shift.x(), viewport.right() - whole.right()), viewport.left() - whole.left()
            )
            self.centre -= QPointF(x / self.scale, 0)
        if area.top() < 0 or area.bottom() > self.widget.height() - HINT_HEIGHT:
            y = min(
                max(shift.y(), viewport.bottom() - whole.bottom()), viewport.top() - whole.top()
            )
            self.centre -= QPointF(0, y / self.scale)

    def _viewport(self) -> QRectF:
        return QRectF(self.widget.rect()).adjusted(_MARGIN, 2 * _MARGIN, -_MARGIN, -HINT_HEIGHT - 2)


def _extent(layout: Layout) -> QRectF:
    """Return the graph's bounds. A neighbour layout's are centred on its middle node."""
    whole = QRectF()
    for card in layout.cards:
        whole |= QRectF(*card.area)
    if middle := layout.middle:
        whole.setLeft(0)
        whole.setRight(2 * middle.area.x + middle.area.width)
    return whole
