"""Painting a laid-out graph, in the layout's own units."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from editor.animate.colours import ON_COLOUR, WAY_COLOURS
from editor.animate.graph.labels import describe_cue, describe_window, name_of
from editor.animate.graph.layout import ROW, Card, Layout, Node
from editor.animate.graph.reachability import Flaw
from editor.edits.objects.transitions import Way, WayKind, ways_of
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
"""Up to this many are all shown in full. Of more, only those of one animation are."""
_LEAST_LEGIBLE = 0.55
_STUB = 26


class Arrow(NamedTuple):
    way: Way
    path: QPainterPath


class Highlights(NamedTuple):
    animation: Id
    way: Way | None
    hovered: Id
    live: frozenset[Id]


def arrows_of(obj: Object, layout: Layout) -> Iterator[Arrow]:
    if middle := layout.middle:
        for node in layout.nodes:
            if node.way:
                left, right = sorted((node.area, middle.area))
                yield Arrow(node.way, curve(QRectF(*left), QRectF(*right)))
        return
    areas = {node.animation: QRectF(*node.area) for node in layout.nodes}
    alike = Counter[tuple[Id, Id]]()
    for way in (way for ways in ways_of(obj).values() for way in ways):
        source = areas[way.source]
        target = areas.get(way.target) or source.translated(source.width() + _STUB, 0)
        yield Arrow(way, curve(source, target, alike[way.source, way.target]))
        alike[way.source, way.target] += 1


def curve(source: QRectF, target: QRectF, rank: int = 0) -> QPainterPath:
    """Between the sides that face each other, or round the right of one column."""
    y, to_y, bow = source.center().y(), target.center().y(), 14 * rank
    if source.left() == target.left():
        x, spread = source.right(), 5 if y == to_y else 0
        reach = x + min(20 + abs(to_y - y) / 8, 50) + bow / 2
        points = ((x, y - spread), (reach, y - 3 * spread), (reach, to_y + 3 * spread))
        end = (target.right(), to_y + spread)
    else:
        way = 1 if target.left() > source.left() else -1
        x, to_x = (source.right(), target.left()) if way > 0 else (source.left(), target.right())
        # The two directions keep apart.
        y, to_y, middle = y + 4 * (way < 0), to_y + 4 * (way < 0), (x + to_x) / 2
        points, end = ((x, y), (middle, y + bow), (middle, to_y + bow)), (to_x, to_y)
    path = QPainterPath(QPointF(*points[0]))
    path.cubicTo(QPointF(*points[1]), QPointF(*points[2]), QPointF(*end))
    return path


def stands_out(arrow: Arrow, count: int, lit: Highlights) -> bool:
    ends = {arrow.way.source, arrow.way.target}
    return count <= _FEW_ARROWS or (lit.hovered or lit.animation) in ends or arrow.way == lit.way


def paint_arrow(painter: QPainter, path: QPainterPath, colour: QColor, width: float) -> None:
    painter.strokePath(path, QPen(colour, width))
    tip = path.currentPosition()
    shaft = QLineF(tip, path.pointAtPercent(0.96))
    barbs = (tip + QLineF.fromPolar(5 + width, shaft.angle() + turn).p2() for turn in (-25, 25))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([tip, *barbs]))


class Drawing:
    """One painting."""

    def __init__(
        self, painter: QPainter, obj: Object, flaws: Mapping[Id, Flaw], lit: Highlights
    ) -> None:
        self._painter, self._kind, self._flaws, self._lit = painter, obj, flaws, lit
        self._scale = painter.transform().m11()

    def paint(self, layout: Layout, arrows: list[Arrow], sight: QRectF) -> None:
        count = 0 if layout.middle else len(arrows)
        bold = []
        for arrow in arrows:
            if stands_out(arrow, count, self._lit):
                bold.append(arrow)
            elif arrow.path.controlPointRect().adjusted(0, -1, 0, 1).intersects(sight):
                self._painter.strokePath(arrow.path, QPen(WAY_COLOURS[arrow.way.kind](40), 0))
        for card in layout.cards:
            if QRectF(*card.area).intersects(sight):
                self._card(card)
        for way, path in bold:
            colour = WAY_COLOURS[way.kind] if way.target in self._kind.animations else theme.bad
            paint_arrow(self._painter, path, colour(), 3 if way == self._lit.way else 1.3)
        if not layout.middle and self._scale >= _LEAST_LEGIBLE:
            taken: list[QRectF] = []
            for arrow in bold:
                self._label(arrow, taken)

    def _card(self, card: Card) -> None:
        painter, area = self._painter, QRectF(*card.area)
        is_live = any(node.animation in self._lit.live for node in card.nodes)
        painter.setPen(QPen(theme.good(), 2) if is_live else QPen(theme.line(), 0))
        painter.setBrush(theme.panel())
        painter.drawRoundedRect(area, 3, 3)
        if card.title and self._scale >= _LEAST_LEGIBLE:
            heading = QRectF(area.x(), area.y(), area.width(), ROW)
            painter.fillRect(heading.adjusted(1, 1, -1, 0), theme.line(150))
            self._write(heading, card.title, theme.faint())
        for node in card.nodes:
            self._node(node, is_named=self._scale >= _LEAST_LEGIBLE or not card.title)
        if card.title and self._scale < _LEAST_LEGIBLE:
            self._name_from_afar(card)

    def _node(self, node: Node, is_named: bool) -> None:
        painter, lit, area = self._painter, self._lit, QRectF(*node.area)
        is_selected = node.way == lit.way if node.way else node.animation == lit.animation
        is_live, ink = node.animation in lit.live, theme.text()
        if is_selected or is_live:
            painter.fillRect(
                area.adjusted(1, 1, -1, -1), theme.good() if is_live else theme.accent()
            )
            ink = ON_COLOUR() if is_live else theme.on_accent()
        elif node.animation not in self._kind.animations:
            ink = theme.bad()
        if flaw := self._flaws.get(node.animation):
            badge = QRectF(area.x() + 3, area.y() + 3, ROW - 6, ROW - 6)
            painter.fillRect(badge.adjusted(-1, -1, 1, 1), FLAW_COLOURS[flaw]())
            theme.icon(FLAW_ICONS[flaw], ON_COLOUR).paint(painter, badge.toRect())
            area.setLeft(badge.right())
        if is_named and node.way:
            colour = ink if is_selected or is_live else WAY_COLOURS[node.way.kind]()
            note = self._note(node.way)
            width = min(painter.fontMetrics().horizontalAdvance(note) + 12, area.width() * 0.6)
            self._write(area.adjusted(area.width() - width, 0, 0, 0), note, colour, is_right=True)
            area.setRight(area.right() - width + 8)
        if is_named:
            self._write(area, name_of(self._kind, node.animation), ink)

    def _note(self, way: Way) -> str:
        """A card's title says what a transition's goal is."""
        if way.kind is WayKind.TRANSITION:
            return describe_window(way).replace(" to ", "-")
        return "end" if way.kind is WayKind.NEXT else describe_cue(self._kind, way)

    def _label(self, arrow: Arrow, taken: list[QRectF]) -> None:
        """Just before its tip, beside it if it comes from the right, or over a loop's row."""
        way, tip = arrow.way, arrow.path.currentPosition()
        if way.kind in (WayKind.TRANSITION, WayKind.NEXT) and way != self._lit.way:
            return
        text = self._note(way)
        plate = QRectF(0, 0, self._painter.fontMetrics().horizontalAdvance(text) + 4, ROW - 7)
        if way.source == way.target:
            plate.moveBottomRight(tip - QPointF(0, ROW - 4))
        elif arrow.path.pointAtPercent(0.9).x() < tip.x():
            plate.moveBottomRight(tip - QPointF(4, 3))
        else:
            plate.moveBottomLeft(tip + QPointF(18, -3))
        while any(plate.intersects(each) for each in taken):
            plate.translate(0, -plate.height())
        taken.append(plate)
        self._painter.fillRect(plate, theme.field(190))
        self._painter.setPen(WAY_COLOURS[way.kind]())
        self._painter.drawText(plate, _Align.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def _name_from_afar(self, card: Card) -> None:
        """Only the states are named then, in letters that stay legible."""
        painter, font = self._painter, self._painter.font()
        area = painter.transform().mapRect(QRectF(*card.area))
        painter.save()
        painter.resetTransform()
        font.setPixelSize(9)
        painter.setFont(font)
        painter.setPen(theme.text())
        painter.drawText(area.adjusted(1, 0, area.width() / 2, 4), card.title)
        painter.restore()

    def _write(self, area: QRectF, text: str, ink: QColor, is_right: bool = False) -> None:
        area, metrics = area.adjusted(5, 0, -5, 0), self._painter.fontMetrics()
        self._painter.setPen(ink)
        self._painter.drawText(
            area,
            _Align.AlignVCenter | (_Align.AlignRight if is_right else _Align.AlignLeft),
            metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(area.width())),
        )


def note_area(node: Node) -> QRectF:
    """The part of a neighbour's row that tells of its way, and that selects it."""
    return QRectF(*node.area).adjusted(node.area.width * 0.68, 0, 0, 0)
