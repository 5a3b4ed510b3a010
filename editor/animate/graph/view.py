"""The state graph of the selected object."""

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
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from editor.animate.colours import WAY_COLOURS
from editor.animate.graph import wiring
from editor.animate.graph.drawing import (
    Arrow,
    Drawing,
    Highlights,
    arrows_of,
    note_area,
    paint_arrow,
    stands_out,
)
from editor.animate.graph.flaws import Flaw, flaws_of
from editor.animate.graph.layout import Layout, Node, neighbourhood, overview
from editor.animate.graph.words import describe_new, describe_way, name_of
from editor.edits.transitions import Way, WayKind
from editor.shell import theme
from editor.shell.document import Document
from editor.shell.drags import Drag, DragRunner
from editor.shell.orbiting import zoom_of
from editor.shell.viewport import write_centred
from engine.model.base import Id
from engine.model.objects import Object

_MARGIN = 8
_LEGIBLE, _SMALLEST, _LARGEST = 0.8, 0.15, 2.5
_GRIP, _FOOT = 8, 18
_HOW = "Drag from one animation to another to join them."
_EMPTY = "Pick an object that has animations, or make one with New Animation."
_EDGE = 16
"""A drag that comes this near to the edge moves the graph along."""


class GraphView(QWidget):
    shown = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.shows_neighbours = False
        self.follows_live = False
        """Whether the neighbours are those of the live animation, in place of the selected one."""
        self.live: tuple[Id, ...] = ()
        self._layout, self._arrows = Layout([]), list[Arrow]()
        self._laid_out_for: object = None
        self._shown: tuple[Object | None, Id, int | None] = (None, "", None)
        self._scale, self._origin, self._is_placed = 1.0, QPointF(), False
        self._hovered = ""
        self._pulled: tuple[Node, QPointF] | None = None
        self.setMouseTracking(True)
        self.setMinimumSize(160, 30)
        DragRunner(self, self._begin)

    @property
    def flaws(self) -> dict[Id, Flaw]:
        kind = self._document.object
        return flaws_of(kind, self._document.project.objects) if kind else {}

    def refresh(self) -> None:
        """The overview keeps its layout while only ways change, so that nothing jumps about."""
        kind, selection = self._document.object, self._document.selection
        live = [
            name for name in self.live if self.follows_live and kind and name in kind.animations
        ]
        focus = live[0] if live else selection.animation
        was_kind, was_focus, was_way = self._shown
        if kind is was_kind and (focus, selection.transition) == (was_focus, was_way):
            return
        self._shown = (kind, focus, selection.transition)
        if kind is None or focus not in kind.animations:
            self._layout, self._arrows, self._laid_out_for = Layout([]), [], None
        else:
            nodes = [(it.id, it.state, kind.state_name(it.state)) for it in kind.animations]
            wanted = (kind.id, focus if self.shows_neighbours else nodes)
            is_new, self._laid_out_for = wanted != self._laid_out_for, wanted
            if self.shows_neighbours:
                self._layout = neighbourhood(kind, focus)
            elif is_new:
                self._layout = overview(kind)
            self._arrows = list(arrows_of(kind, self._layout))
            if is_new:
                self._place(_LEGIBLE)
            if is_new or focus != was_focus:
                self._bring_into_sight(focus)
        self.update()

    def lay_out_afresh(self) -> None:
        self._laid_out_for, self._shown = None, (None, "", None)
        self.refresh()

    def fit(self) -> None:
        self.lay_out_afresh()
        self._place(_SMALLEST)
        self.update()

    def light(self, animations: Iterable[Id]) -> None:
        """Show which of the selected object's animations are being played."""
        kind = self._document.object
        live = tuple(name for name in dict.fromkeys(animations) if kind and name in kind.animations)
        if live != self.live:
            self.live = live
            if self.follows_live and self.isVisible():
                self.refresh()
            self.update()

    def pixel_of(self, animation: Id) -> QPointF:
        area = QRectF(*next(it for it in self._layout.nodes if it.animation == animation).area)
        return self._to_pixels().map(QPointF(area.x() + area.width() / 4, area.center().y()))

    def pixel_on(self, way: Way) -> QPointF:
        path = next(arrow.path for arrow in self._arrows if arrow.way == way)
        return self._to_pixels().map(path.pointAtPercent(0.5))

    def _bring_into_sight(self, animation: Id) -> None:
        """To the middle, or as near to it as leaves no more room empty than need be."""
        node = next((it for it in self._layout.nodes if it.animation == animation), None)
        if node is None:
            return
        area, whole = map(self._to_pixels().mapRect, (QRectF(*node.area), self._extent()))
        room = self._room()
        shift = room.center() - area.center()
        if area.left() < 0 or area.right() > self.width():
            x = min(max(shift.x(), room.right() - whole.right()), room.left() - whole.left())
            self._origin += QPointF(x, 0)
        if area.top() < 0 or area.bottom() > self.height() - _FOOT:
            y = min(max(shift.y(), room.bottom() - whole.bottom()), room.top() - whole.top())
            self._origin += QPointF(0, y)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.field())
            kind = self._shown[0]
            if kind is None or not self._layout.cards:
                write_centred(painter, self, _EMPTY, theme.faint)
                return
            font = painter.font()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._to_pixels())
            sight = self._to_pixels().inverted()[0].mapRect(QRectF(self.rect()))
            drawing = Drawing(painter, kind, self.flaws, self._highlights())
            drawing.paint(self._layout, self._arrows, sight)
            painter.resetTransform()
            if self._pulled:
                self._paint_pull(painter, kind, *self._pulled)
            elif not self.follows_live:
                self._paint_foot(painter, _HOW, theme.faint())

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self.shown.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._is_placed:
            self._place(_LEGIBLE)
            self._bring_into_sight(self._shown[1])

    def wheelEvent(self, event: QWheelEvent) -> None:
        scale = min(max(self._scale * zoom_of(event), _SMALLEST), _LARGEST)
        self._origin = event.position() - (event.position() - self._origin) * (scale / self._scale)
        self._scale, self._is_placed = scale, True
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

    def _to_pixels(self) -> QTransform:
        return QTransform(self._scale, 0, 0, self._scale, self._origin.x(), self._origin.y())

    def _highlights(self) -> Highlights:
        way, animation = wiring.selected_way(self._document), self._document.selection.animation
        return Highlights(animation, way, self._hovered, frozenset(self.live))

    def _extent(self) -> QRectF:
        """Among neighbours, it has the selected animation half way across."""
        whole = QRectF()
        for card in self._layout.cards:
            whole |= QRectF(*card.area)
        if middle := self._layout.middle:
            whole.setLeft(0)
            whole.setRight(2 * middle.area.x + middle.area.width)
        return whole

    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_MARGIN, 2 * _MARGIN, -_MARGIN, -_FOOT - 2)

    def _place(self, smallest: float) -> None:
        """In the middle if it fits, and else from its top left."""
        whole, room = self._extent(), self._room()
        if whole.isEmpty():
            return
        wide, tall = room.width() / whole.width(), room.height() / whole.height()
        is_list = self._layout.middle and smallest == _LEGIBLE
        self._scale = min(max(wide if is_list else min(wide, tall), smallest), 1)
        spare = room.size() - whole.size() * self._scale
        centring = QPointF(max(spare.width(), 0), max(spare.height(), 0)) / 2
        self._origin = room.topLeft() + centring - whole.topLeft() * self._scale
        self._is_placed = False

    def _hover(self, animation: Id) -> None:
        if animation != self._hovered:
            self._hovered = animation
            self.update()

    def _node_at(self, pixel: QPointF) -> Node | None:
        at = self._to_pixels().inverted()[0].map(pixel)
        return next((it for it in self._layout.nodes if QRectF(*it.area).contains(at)), None)

    def _way_at(self, pixel: QPointF) -> Way | None:
        at = self._to_pixels().inverted()[0].map(pixel)
        if node := self._node_at(pixel):
            return node.way if note_area(node).contains(at) else None
        stroker, lit = QPainterPathStroker(), self._highlights()
        count = 0 if self._layout.middle else len(self._arrows)
        bold = [arrow for arrow in self._arrows if stands_out(arrow, count, lit)]
        for width in (_GRIP / 4, _GRIP / 2, _GRIP * 1.5):
            stroker.setWidth(width / self._scale)
            for way, path in bold:
                if stroker.createStroke(path).contains(at):
                    return way
        return None

    def _tip_at(self, pixel: QPointF) -> str:
        kind, node, way = self._shown[0], self._node_at(pixel), self._way_at(pixel)
        if kind and way:
            return describe_way(kind, way)
        if kind and node:
            about = self.flaws.get(node.animation, "")
            return f"{name_of(kind, node.animation)}{about and '. '}{about}"
        return ""

    def _begin(self, event: QMouseEvent) -> Drag | None:
        at = event.position()
        if event.button() == Qt.MouseButton.LeftButton:
            if way := self._way_at(at):
                wiring.select_way(self._document, way)
                return None
            if node := self._node_at(at):
                return self._pulling(node, at)
        return self._panning(at)

    def _panning(self, last: QPointF) -> Drag:
        while (at := (yield)) is not None:
            self._origin, last, self._is_placed = self._origin + at - last, at, True
            self.update()

    def _pulling(self, node: Node, start: QPointF) -> Drag:
        """A click selects the animation, and a drag that ends on another makes a way to it."""
        inside = QRectF(self.rect()).adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
        try:
            while (at := (yield)) is not None:
                if self._pulled or QLineF(start, at).length() >= QApplication.startDragDistance():
                    if not self._node_at(at) or not self.rect().contains(at.toPoint()):
                        self._origin += (_clamped(at, inside) - at) / 2
                    self._pulled = (node, at)
                    self.update()
            pulled = self._pulled
        finally:
            self._pulled = None
            self.update()
        kind = self._shown[0]
        if kind is None or (source := kind.animations.get(node.animation)) is None:
            return
        end = self._node_at(pulled[1]) if pulled else node
        if end == node:
            self._document.select(animation=source.id, frame=0, box=None, transition=None)
        elif end and (target := kind.animations.get(end.animation)):
            wiring.join(self._document, source, target)

    def _paint_pull(self, painter: QPainter, kind: Object, node: Node, at: QPointF) -> None:
        """With what letting go would make, or why it would make nothing."""
        end, source = self._node_at(at), kind.animations.get(node.animation)
        target = kind.animations.get(end.animation) if end and end != node else None
        colour, words = WAY_COLOURS[WayKind.NEXT], "Let go on another animation. Esc cancels."
        if source and target:
            if kinds := wiring.fitting(self._document, source, target):
                colour, words = WAY_COLOURS[kinds[0]], describe_new(kind, kinds[0], source, target)
            else:
                colour, words = theme.bad, wiring.why_unjoinable(self._document, source, target)
        path = QPainterPath(self._to_pixels().map(QRectF(*node.area).center()))
        path.lineTo(at)
        paint_arrow(painter, path, colour(), 2)
        self._paint_foot(painter, words, theme.text())

    def _paint_foot(self, painter: QPainter, words: str, ink: QColor) -> None:
        plate = QRectF(0, self.height() - _FOOT, self.width(), _FOOT)
        painter.fillRect(plate, theme.panel())
        painter.setPen(ink)
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, words)


def _clamped(at: QPointF, area: QRectF) -> QPointF:
    x, y = min(max(at.x(), area.left()), area.right()), min(max(at.y(), area.top()), area.bottom())
    return QPointF(x, y)
