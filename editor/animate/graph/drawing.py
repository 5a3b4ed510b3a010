"""Paints the state graph, in layout units."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from editor.animate.colours import CONNECTION_COLOURS, ON_COLOUR
from editor.animate.graph.labels import describe_condition, describe_frame_range, name_of
from editor.animate.graph.layout import ROW, Card, Layout, Node
from editor.animate.graph.reachability import Flaw
from editor.edits.objects.transitions import Connection, ConnectionKind, connections_by_source
from editor.widgets import theme
from engine.model.base import Id
from engine.model.objects import Object

FLAW_ICONS = {
    Flaw.UNREACHABLE: "link-variant-off",
    Flaw.SCRIPTED: "script-text-outline",
    Flaw.DEAD_END: "sign-caution",
}
FLAW_COLOURS = {
    Flaw.UNREACHABLE: theme.bad,
    Flaw.SCRIPTED: theme.faint,
    Flaw.DEAD_END: theme.warning,
}

_Align = Qt.AlignmentFlag
_FEW_ARROWS = 40
"""With more arrows than this, only those of one animation are drawn in full."""
_MIN_READABLE_SCALE = 0.55
_MISSING_TARGET_GAP = 26


class Arrow(NamedTuple):
    connection: Connection
    path: QPainterPath


class Highlights(NamedTuple):
    animation: Id
    connection: Connection | None
    hovered: Id
    live: frozenset[Id]


def arrows_of(obj: Object, layout: Layout) -> Iterator[Arrow]:
    if middle := layout.middle:
        for node in layout.nodes:
            if node.connection:
                left, right = sorted((node.area, middle.area))
                yield Arrow(node.connection, arrow_path(QRectF(*left), QRectF(*right)))
        return
    areas = {node.animation: QRectF(*node.area) for node in layout.nodes}
    alike = Counter[tuple[Id, Id]]()
    for connection in (
        connection
        for connections in connections_by_source(obj).values()
        for connection in connections
    ):
        source = areas[connection.source]
        target = areas.get(connection.target) or source.translated(
            source.width() + _MISSING_TARGET_GAP, 0
        )
        yield Arrow(
            connection, arrow_path(source, target, alike[connection.source, connection.target])
        )
        alike[connection.source, connection.target] += 1


def arrow_path(source: QRectF, target: QRectF, rank: int = 0) -> QPainterPath:
    """Return an arrow's path between two nodes. `rank` separates arrows with the same ends."""
    y, to_y, bow = source.center().y(), target.center().y(), 14 * rank
    if source.left() == target.left():
        x, spread = source.right(), 5 if y == to_y else 0
        reach = x + min(20 + abs(to_y - y) / 8, 50) + bow / 2
        points = ((x, y - spread), (reach, y - 3 * spread), (reach, to_y + 3 * spread))
        end = (target.right(), to_y + spread)
    else:
        sign = 1 if target.left() > source.left() else -1
        x, to_x = (source.right(), target.left()) if sign > 0 else (source.left(), target.right())
        # The two directions keep apart.
        y, to_y, middle = y + 4 * (sign < 0), to_y + 4 * (sign < 0), (x + to_x) / 2
        points, end = ((x, y), (middle, y + bow), (middle, to_y + bow)), (to_x, to_y)
    path = QPainterPath(QPointF(*points[0]))
    path.cubicTo(QPointF(*points[1]), QPointF(*points[2]), QPointF(*end))
    return path


def is_emphasised(arrow: Arrow, count: int, highlights: Highlights) -> bool:
    """Return whether an arrow is drawn in full, and not faintly."""
    ends = {arrow.connection.source, arrow.connection.target}
    return (
        count <= _FEW_ARROWS
        or (highlights.hovered or highlights.animation) in ends
        or arrow.connection == highlights.connection
    )


def paint_arrow(painter: QPainter, path: QPainterPath, colour: QColor, width: float) -> None:
    painter.strokePath(path, QPen(colour, width))
    tip = path.currentPosition()
    shaft = QLineF(tip, path.pointAtPercent(0.96))
    barbs = (tip + QLineF.fromPolar(5 + width, shaft.angle() + turn).p2() for turn in (-25, 25))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([tip, *barbs]))


class GraphPainter:
    """Paints the graph once, with one QPainter."""

    def __init__(
        self, painter: QPainter, obj: Object, flaws: Mapping[Id, Flaw], highlights: Highlights
    ) -> None:
        self._painter, self._object, self._flaws, self._highlights = painter, obj, flaws, highlights
        self._scale = painter.transform().m11()

    def paint(self, layout: Layout, arrows: list[Arrow], visible_area: QRectF) -> None:
        count = 0 if layout.middle else len(arrows)
        bold = []
        for arrow in arrows:
            if is_emphasised(arrow, count, self._highlights):
                bold.append(arrow)
            elif arrow.path.controlPointRect().adjusted(0, -1, 0, 1).intersects(visible_area):
                self._painter.strokePath(
                    arrow.path, QPen(CONNECTION_COLOURS[arrow.connection.kind](40), 0)
                )
        for card in layout.cards:
            if QRectF(*card.area).intersects(visible_area):
                self._paint_card(card)
        for connection, path in bold:
            colour = (
                CONNECTION_COLOURS[connection.kind]
                if connection.target in self._object.animations
                else theme.bad
            )
            paint_arrow(
                self._painter,
                path,
                colour(),
                3 if connection == self._highlights.connection else 1.3,
            )
        if not layout.middle and self._scale >= _MIN_READABLE_SCALE:
            taken: list[QRectF] = []
            for arrow in bold:
                self._paint_label(arrow, taken)

    def _paint_card(self, card: Card) -> None:
        painter, area = self._painter, QRectF(*card.area)
        is_live = any(node.animation in self._highlights.live for node in card.nodes)
        painter.setPen(QPen(theme.good(), 2) if is_live else QPen(theme.line(), 0))
        painter.setBrush(theme.panel())
        painter.drawRoundedRect(area, 3, 3)
        if card.title and self._scale >= _MIN_READABLE_SCALE:
            heading = QRectF(area.x(), area.y(), area.width(), ROW)
            painter.fillRect(heading.adjusted(1, 1, -1, 0), theme.line(150))
            self._draw_text(heading, card.title, theme.faint())
        for node in card.nodes:
            self._paint_node(node, is_named=self._scale >= _MIN_READABLE_SCALE or not card.title)
        if card.title and self._scale < _MIN_READABLE_SCALE:
            self._paint_state_name(card)

    def _paint_node(self, node: Node, is_named: bool) -> None:
        painter, highlights, area = self._painter, self._highlights, QRectF(*node.area)
        is_selected = (
            node.connection == highlights.connection
            if node.connection
            else node.animation == highlights.animation
        )
        is_live, text_colour = node.animation in highlights.live, theme.text()
        if is_selected or is_live:
            painter.fillRect(
                area.adjusted(1, 1, -1, -1), theme.good() if is_live else theme.accent()
            )
            text_colour = ON_COLOUR() if is_live else theme.on_accent()
        elif node.animation not in self._object.animations:
            text_colour = theme.bad()
        if flaw := self._flaws.get(node.animation):
            badge = QRectF(area.x() + 3, area.y() + 3, ROW - 6, ROW - 6)
            painter.fillRect(badge.adjusted(-1, -1, 1, 1), FLAW_COLOURS[flaw]())
            theme.icon(FLAW_ICONS[flaw], ON_COLOUR).paint(painter, badge.toRect())
            area.setLeft(badge.right())
        if is_named and node.connection:
            colour = (
                text_colour
                if is_selected or is_live
                else CONNECTION_COLOURS[node.connection.kind]()
            )
            note = self._caption(node.connection)
            width = min(painter.fontMetrics().horizontalAdvance(note) + 12, area.width() * 0.6)
            self._draw_text(
                area.adjusted(area.width() - width, 0, 0, 0), note, colour, is_right=True
            )
            area.setRight(area.right() - width + 8)
        if is_named:
            self._draw_text(area, name_of(self._object, node.animation), text_colour)

    def _caption(self, connection: Connection) -> str:
        """Return a connection's short label. A transition's goal is on its card instead."""
        if connection.kind is ConnectionKind.TRANSITION:
            return describe_frame_range(connection).replace(" to ", "-")
        return (
            "end"
            if connection.kind is ConnectionKind.NEXT
            else describe_condition(self._object, connection)
        )

    def _paint_label(self, arrow: Arrow, taken: list[QRectF]) -> None:
        """Paint an arrow's label near its tip, clear of the labels in `taken`."""
        connection, tip = arrow.connection, arrow.path.currentPosition()
        if (
            connection.kind in (ConnectionKind.TRANSITION, ConnectionKind.NEXT)
            and connection != self._highlights.connection
        ):
            return
        text = self._caption(connection)
        label_rect = QRectF(0, 0, self._painter.fontMetrics().horizontalAdvance(text) + 4, ROW - 7)
        if connection.source == connection.target:
            label_rect.moveBottomRight(tip - QPointF(0, ROW - 4))
        elif arrow.path.pointAtPercent(0.9).x() < tip.x():
            label_rect.moveBottomRight(tip - QPointF(4, 3))
        else:
            label_rect.moveBottomLeft(tip + QPointF(18, -3))
        while any(label_rect.intersects(each) for each in taken):
            label_rect.translate(0, -label_rect.height())
        taken.append(label_rect)
        self._painter.fillRect(label_rect, theme.field(190))
        self._painter.setPen(CONNECTION_COLOURS[connection.kind]())
        self._painter.drawText(label_rect, _Align.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def _paint_state_name(self, card: Card) -> None:
        """Paint only a card's title, at a fixed size, for a graph that is zoomed far out."""
        painter, font = self._painter, self._painter.font()
        area = painter.transform().mapRect(QRectF(*card.area))
        painter.save()
        painter.resetTransform()
        font.setPixelSize(9)
        painter.setFont(font)
        painter.setPen(theme.text())
        painter.drawText(area.adjusted(1, 0, area.width() / 2, 4), card.title)
        painter.restore()

    def _draw_text(
        self, area: QRectF, text: str, text_colour: QColor, is_right: bool = False
    ) -> None:
        area, metrics = area.adjusted(5, 0, -5, 0), self._painter.fontMetrics()
        self._painter.setPen(text_colour)
        self._painter.drawText(
            area,
            _Align.AlignVCenter | (_Align.AlignRight if is_right else _Align.AlignLeft),
            metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(area.width())),
        )


def caption_area(node: Node) -> QRectF:
    """Return the part of a neighbour's row that shows its connection and selects it."""
    return QRectF(*node.area).adjusted(node.area.width * 0.68, 0, 0, 0)
