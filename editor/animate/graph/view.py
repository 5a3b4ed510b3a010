"""The state graph widget, for the selected object."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from editor.animate.colours import CONNECTION_COLOURS
from editor.animate.graph import actions
from editor.animate.graph.camera import HINT_HEIGHT, GraphCamera
from editor.animate.graph.drawing import (
    Arrow,
    GraphPainter,
    Highlights,
    arrows_of,
    caption_area,
    is_emphasised,
    paint_arrow,
)
from editor.animate.graph.labels import describe_connection, describe_new_connection, name_of
from editor.animate.graph.layout import Layout, Node, neighbour_layout, overview_layout
from editor.animate.graph.reachability import Flaw, flaws_of
from editor.document.document import Document
from editor.edits.objects.transitions import Connection, ConnectionKind
from editor.widgets import theme
from editor.widgets.drags import Drag, DragRunner
from editor.widgets.viewport import draw_centred_text, wheel_zoom_factor
from engine.model.base import Id
from engine.model.objects import Object

_HIT_WIDTH = 8
_MAX_OVERVIEW = 30
"""A non-fighter with more animations than this starts in the neighbour view."""
_HINT = "Drag from one animation to another to join them."
_EMPTY = "Select an object that has animations, or make one with New Animation."
_EDGE = 16
"""A drag within this many pixels of the edge scrolls the graph."""


class GraphView(QWidget):
    """Shows an object's animations and connections. Dragging between two connects them."""

    shown = Signal()

    def __init__(self, document: Document, follows_live: bool = False) -> None:
        """Make the view. With `follows_live`, it centres on the playing animation."""
        super().__init__()
        self._document, self._follows_live = document, follows_live
        self._neighbours_only: dict[Id, bool] = {}
        """By object id: the user's choice between the neighbour view and the overview."""
        self.live: tuple[Id, ...] = ()
        self._layout, self._arrows = Layout([]), list[Arrow]()
        self._laid_out_for: object = None
        self._shown: tuple[Object | None, Id, int | None] = (None, "", None)
        self._camera = GraphCamera(self)
        self._hovered = ""
        self._dragged: tuple[Node, QPointF] | None = None
        self.setMouseTracking(True)
        self.setMinimumSize(160, 30)
        DragRunner(self, self._begin_drag)
        document.opened.connect(self._neighbours_only.clear)

    @property
    def shows_neighbours(self) -> bool:
        obj = self._document.object
        is_large = bool(obj and obj.fighter is None and len(obj.animations) > _MAX_OVERVIEW)
        return self._neighbours_only.get(
            self._document.selection.object, is_large or self._follows_live
        )

    @property
    def flaws(self) -> dict[Id, Flaw]:
        obj = self._document.object
        return flaws_of(obj, self._document.project.objects) if obj else {}

    def refresh(self) -> None:
        """Update the graph. The overview keeps its layout when only connections change."""
        obj, selection = self._document.object, self._document.selection
        live = [name for name in self.live if self._follows_live and obj and name in obj.animations]
        focus = live[0] if live else selection.animation
        was_obj, was_focus, was_way = self._shown
        if obj is was_obj and (focus, selection.transition) == (was_focus, was_way):
            return
        self._shown = (obj, focus, selection.transition)
        if obj is None or focus not in obj.animations:
            self._layout, self._arrows, self._laid_out_for = Layout([]), [], None
        else:
            nodes = [(it.id, it.state, obj.state_name(it.state)) for it in obj.animations]
            wanted = (obj.id, focus if self.shows_neighbours else nodes)
            is_new, self._laid_out_for = wanted != self._laid_out_for, wanted
            if self.shows_neighbours:
                self._layout = neighbour_layout(obj, focus)
            elif is_new:
                self._layout = overview_layout(obj)
            self._arrows = list(arrows_of(obj, self._layout))
            if is_new:
                self._camera.frame(self._layout)
            if is_new or focus != was_focus:
                self._camera.reveal(self._layout, focus)
        self.update()

    def toggle_neighbours(self) -> None:
        self._neighbours_only[self._document.selection.object] = not self.shows_neighbours
        self._force_layout()

    def fit(self) -> None:
        self._force_layout()
        self._camera.frame(self._layout, is_whole=True)

    def highlight(self, animations: Iterable[Id]) -> None:
        """Highlight the selected object's animations that are playing."""
        obj = self._document.object
        live = tuple(name for name in dict.fromkeys(animations) if obj and name in obj.animations)
        if live != self.live:
            self.live = live
            if self._follows_live and self.isVisible():
                self.refresh()
            self.update()

    def pixel_of(self, animation: Id) -> QPointF:
        area = QRectF(*next(it for it in self._layout.nodes if it.animation == animation).area)
        return self._camera.to_pixels().map(QPointF(area.x() + area.width() / 4, area.center().y()))

    def pixel_on(self, connection: Connection) -> QPointF:
        path = next(arrow.path for arrow in self._arrows if arrow.connection == connection)
        return self._camera.to_pixels().map(path.pointAtPercent(0.5))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.field())
            obj = self._shown[0]
            if obj is None or not self._layout.cards:
                draw_centred_text(painter, self, _EMPTY, theme.faint)
                return
            font = painter.font()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._camera.to_pixels())
            visible_area = self._camera.visible_area()
            drawing = GraphPainter(painter, obj, self.flaws, self._highlights())
            drawing.paint(self._layout, self._arrows, visible_area)
            painter.resetTransform()
            if self._dragged:
                self._paint_drag(painter, obj, *self._dragged)
            elif not self._follows_live:
                self._paint_hint(painter, _HINT, theme.faint())

    def showEvent(self, event: QShowEvent) -> None:
        self.shown.emit()
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._camera.is_user_moved:
            self._camera.frame(self._layout)
            self._camera.reveal(self._layout, self._shown[1])

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._camera.zoom(wheel_zoom_factor(event), event.position())
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        node = self._node_at(event.position())
        self._hover(node.animation if node else "")

    def leaveEvent(self, event: QEvent) -> None:
        self._hover("")

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        tip = self._tip_at(QPointF(event.pos()))
        QToolTip.showText(event.globalPos(), tip and f"<p>{escape(tip)}</p>", self)
        return True

    def _force_layout(self) -> None:
        self._laid_out_for, self._shown = None, (None, "", None)
        self.refresh()

    def _highlights(self) -> Highlights:
        connection, animation = (
            actions.selected_connection(self._document),
            self._document.selection.animation,
        )
        return Highlights(animation, connection, self._hovered, frozenset(self.live))

    def _hover(self, animation: Id) -> None:
        if animation != self._hovered:
            self._hovered = animation
            self.update()

    def _node_at(self, pixel: QPointF) -> Node | None:
        at = self._camera.to_world(pixel)
        return next((it for it in self._layout.nodes if QRectF(*it.area).contains(at)), None)

    def _connection_at(self, pixel: QPointF) -> Connection | None:
        at = self._camera.to_world(pixel)
        if node := self._node_at(pixel):
            return node.connection if caption_area(node).contains(at) else None
        stroker, highlights = QPainterPathStroker(), self._highlights()
        count = 0 if self._layout.middle else len(self._arrows)
        bold = [arrow for arrow in self._arrows if is_emphasised(arrow, count, highlights)]
        for width in (_HIT_WIDTH / 4, _HIT_WIDTH / 2, _HIT_WIDTH * 1.5):
            stroker.setWidth(width / self._camera.scale)
            for connection, path in bold:
                if stroker.createStroke(path).contains(at):
                    return connection
        return None

    def _tip_at(self, pixel: QPointF) -> str:
        obj, node, connection = self._shown[0], self._node_at(pixel), self._connection_at(pixel)
        if obj and connection:
            return describe_connection(obj, connection)
        if obj and node:
            about = self.flaws.get(node.animation, "")
            return f"{name_of(obj, node.animation)}{about and '. '}{about}"
        return ""

    def _begin_drag(self, event: QMouseEvent) -> Drag | None:
        at = event.position()
        if event.button() == Qt.MouseButton.LeftButton:
            if connection := self._connection_at(at):
                actions.select_connection(self._document, connection)
                return None
            if node := self._node_at(at):
                return self._drag_connection(node, at)
        return self._camera.panning(at)

    def _drag_connection(self, node: Node, start: QPointF) -> Drag:
        """Select the animation on a click, or connect it to the node that a drag ends on."""
        inside = QRectF(self.rect()).adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
        try:
            while (at := (yield)) is not None:
                if self._dragged or QLineF(start, at).length() >= QApplication.startDragDistance():
                    if not self._node_at(at) or not self.rect().contains(at.toPoint()):
                        self._camera.pan((_clamped(at, inside) - at) / 2)
                    self._dragged = (node, at)
                    self.update()
            dragged = self._dragged
        finally:
            self._dragged = None
            self.update()
        obj = self._shown[0]
        if obj is None or (source := obj.animations.get(node.animation)) is None:
            return
        end = self._node_at(dragged[1]) if dragged else node
        if end == node:
            self._document.select(animation=source.id, frame=0, box=None, transition=None)
        elif end and (target := obj.animations.get(end.animation)):
            actions.connect_animations(self._document, source, target)

    def _paint_drag(self, painter: QPainter, obj: Object, node: Node, at: QPointF) -> None:
        """Paint the dragged arrow, and say what releasing would add or why it cannot."""
        end, source = self._node_at(at), obj.animations.get(node.animation)
        target = obj.animations.get(end.animation) if end and end != node else None
        colour, message = (
            CONNECTION_COLOURS[ConnectionKind.NEXT],
            "Release on another animation. Esc cancels.",
        )
        if source and target:
            if kinds := actions.possible_kinds(self._document, source, target):
                colour, message = (
                    CONNECTION_COLOURS[kinds[0]],
                    describe_new_connection(obj, kinds[0], source, target),
                )
            else:
                colour, message = (
                    theme.bad,
                    actions.connect_disabled_reason(self._document, source, target),
                )
        path = QPainterPath(self._camera.to_pixels().map(QRectF(*node.area).center()))
        path.lineTo(at)
        paint_arrow(painter, path, colour(), 2)
        self._paint_hint(painter, message, theme.text())

    def _paint_hint(self, painter: QPainter, message: str, text_colour: QColor) -> None:
        plate = QRectF(0, self.height() - HINT_HEIGHT, self.width(), HINT_HEIGHT)
        painter.fillRect(plate, theme.panel())
        painter.setPen(text_colour)
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, message)


def _clamped(at: QPointF, area: QRectF) -> QPointF:
    x, y = min(max(at.x(), area.left()), area.right()), min(max(at.y(), area.top()), area.bottom())
    return QPointF(x, y)
