"""The sector map: one image for the sectors, and one item that paints all that lies over them."""

import math
from collections.abc import Callable, Iterator

import pyqtgraph
from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.level.toolbox import Toolbox
from editor.level.tools import Spot
from editor.render.plan import ROOM, SELECTION, Outline, Pin, Plan, outline_of
from editor.shell.drags import Drag, DragRunner
from editor.shell.theme import CANVAS
from editor.shell.viewport import write_centred
from engine.model.base import FULL_TURN
from engine.model.navigation import NO_BOX
from engine.model.room import Flag, Side

_NUMBERS_FROM, _NAMES_FROM = 17, 22
"""Pixels to a sector."""


class _Canvas(pyqtgraph.GraphicsView):  # type: ignore[misc]
    def __init__(self, paint_over: Callable[[QPainter], None]) -> None:
        super().__init__(background=CANVAS)
        self._paint_over = paint_over

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            self._paint_over(painter)


class MapView(QWidget):
    pointed = Signal(str)

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__()
        self._toolbox, self._document = toolbox, toolbox.document
        self._plan: Plan | None = None
        self._lines: list[tuple[QPen, list[QLineF]]] = []
        self._follows_size = True
        self._image = pyqtgraph.ImageItem(axisOrder="col-major")
        self._box = pyqtgraph.ViewBox(lockAspect=True, enableMenu=False)
        self._box.addItem(self._image)
        self._box.disableAutoRange()
        self._box.sigRangeChangedManually.connect(lambda: setattr(self, "_follows_size", False))
        self._box.sigResized.connect(self._keep_framed)
        self._canvas = _Canvas(self._paint_over)
        self._canvas.setCentralItem(self._box)
        self._canvas.setViewportUpdateMode(self._canvas.ViewportUpdateMode.FullViewportUpdate)
        self.surface: QWidget = self._canvas.viewport()
        self.surface.installEventFilter(self)
        DragRunner(self.surface, self._begin, keys_from=self._canvas)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._canvas)
        self.setMinimumWidth(200)
        self.setFocusProxy(self._canvas)
        self._document.opened.connect(lambda: setattr(self, "_follows_size", True))

    def refresh(self) -> None:
        plan = self._toolbox.plan()
        if plan is not self._plan:
            self._plan = plan
            self._lines = [_pen_and_lines(each) for each in plan.outlines()] if plan else []
            self._image.setVisible(plan is not None)
            if plan:
                self._image.setImage(plan.pixels, autoLevels=False, levels=None)
                self._image.setPos(plan.x, plan.z)
            self._keep_framed()
        self.surface.update()

    def frame_all(self) -> None:
        self._follows_size = True
        if plan := self._plan:
            self._box.setRange(QRectF(plan.x, plan.z, *plan.size), padding=0.01)

    def pixel_of(self, x: float, z: float) -> QPointF:
        """Where a place, in sectors, is on the widget."""
        return QPointF(self._box.mapViewToScene(QPointF(x, z)))

    def pins(self, plan: Plan) -> list[Pin]:
        return plan.pins()

    def extra_outlines(self, plan: Plan) -> Iterator[Outline]:
        selection, room = self._document.selection, self._document.room
        trigger = plan.level.triggers.get(selection.trigger)
        if trigger and trigger.room in plan.level.rooms:
            frame = outline_of(plan.level.rooms[trigger.room], trigger.cells, inset=0.12)
            yield Outline(frame, (255, 255, 255), 2.5)
        if room:
            yield Outline(outline_of(room, selection.cells), SELECTION, 2.5)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            self.pointed.emit(self._describe(self._spot(event.position())))
        return False

    def _keep_framed(self) -> None:
        """Until the user pans or zooms, the whole level stays in view."""
        if self._follows_size:
            self.frame_all()

    def _scale(self) -> float:
        return self.pixel_of(1, 0).x() - self.pixel_of(0, 0).x()

    def _radius(self) -> float:
        return min(max(self._scale() * 0.27, 3), 11)

    def _spot(self, pixel: QPointF) -> Spot:
        at, plan = self._box.mapSceneToView(pixel), self._plan
        reach = (self._radius() + 2) / self._scale()
        distances = (
            [(math.hypot(p.x - at.x(), p.z - at.y()), p.id) for p in self.pins(plan)]
            if plan
            else []
        )
        distance, item = min(distances, default=(math.inf, ""))
        return Spot(at.x(), at.y(), item if distance <= reach else "")

    def _begin(self, event: QMouseEvent) -> Drag | None:
        if event.button() == Qt.MouseButton.LeftButton:
            return self._toolbox.begin(event.position(), self._spot, event.modifiers())
        return self._panning(event.position())

    def _panning(self, last: QPointF) -> Drag:
        while (at := (yield)) is not None:
            self._follows_size = False
            self._box.translateBy(self._box.mapSceneToView(last) - self._box.mapSceneToView(at))
            last = at

    def _describe(self, spot: Spot) -> str:
        plan = self._plan
        if plan is None or (found := plan.sector_at(spot.x, spot.z)) is None:
            return ""
        room, cell = found
        place = f"{room.name} {cell[0]}, {cell[1]}"
        if room.flags[cell] & Flag.WALL:
            return f"{place}:  wall"
        facts = f"{place}:  floor {room.floor[cell]},  ceiling {room.ceiling[cell]}"
        if (box := plan.box_at(room, cell)) != NO_BOX:
            facts += f",  box {box}"
            if kind := plan.layers.zones:
                facts += f",  zone {plan.navigation.zones_of(kind, plan.layers.flipped)[box]}"
        return facts

    def _paint_over(self, painter: QPainter) -> None:
        if (plan := self._plan) is None:
            write_centred(painter, self.surface, "This file has no rooms.")
            return
        origin, scale = self.pixel_of(0, 0), self._scale()
        painter.save()
        painter.translate(origin)
        painter.scale(scale, -scale)
        for pen, lines in (*self._lines, *map(_pen_and_lines, self.extra_outlines(plan))):
            painter.setPen(pen)
            painter.drawLines(lines)
        painter.restore()
        font = painter.font()
        font.setPixelSize(10)
        painter.setFont(font)
        if scale >= _NUMBERS_FROM:
            self._paint_heights(painter, plan, scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for pin in self.pins(plan):
            self._paint_pin(painter, pin, named=scale >= _NAMES_FROM)

    def _paint_heights(self, painter: QPainter, plan: Plan, scale: float) -> None:
        (west, east), (south, north) = self._box.viewRange()
        for x in range(max(int(west // 1), plan.x), min(int(east) + 1, plan.x + plan.size[0])):
            for z in range(
                max(int(south // 1), plan.z), min(int(north) + 1, plan.z + plan.size[1])
            ):
                if (found := plan.sector_at(x, z)) and not found[0].flags[found[1]] & Flag.WALL:
                    room, cell = found
                    height, is_open = int(room.floor[cell]), cell in room.leads_to[Side.FLOOR]
                    painter.setPen(QColor(255, 255, 255, 235 if height or is_open else 70))
                    corner = self.pixel_of(x, z + 1)
                    square = QRectF(corner.x(), corner.y(), scale, scale)
                    painter.drawText(
                        square, Qt.AlignmentFlag.AlignCenter, "↓" if is_open else str(height)
                    )

    def _paint_pin(self, painter: QPainter, pin: Pin, named: bool) -> None:
        centre, radius = self.pixel_of(pin.x, pin.z), self._radius()
        is_selected = pin.id == self._document.selection.item

        def towards(angle: float, reach: float) -> QPointF:
            angle += pin.yaw / FULL_TURN * math.tau
            return centre + QPointF(math.sin(angle), -math.cos(angle)) * radius * reach

        painter.setPen(
            QPen(QColor(*(SELECTION if is_selected else ROOM)), 2.5 if is_selected else 1)
        )
        painter.setBrush(QColor(*pin.colour))
        painter.drawPolygon(QPolygonF([towards(-0.8, 1), towards(0, 1.75), towards(0.8, 1)]))
        painter.drawEllipse(centre, radius, radius)
        if named or is_selected:
            plate = QRectF(painter.fontMetrics().boundingRect(pin.name)).adjusted(-3, 0, 3, 0)
            plate.moveCenter(centre + QPointF(0, radius + 11))
            painter.fillRect(plate, QColor(*ROOM, 190))
            painter.setPen(QColor(*pin.colour))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, pin.name)


def _pen_and_lines(outline: Outline) -> tuple[QPen, list[QLineF]]:
    style = Qt.PenStyle.DotLine if outline.dashed else Qt.PenStyle.SolidLine
    pen = QPen(QColor(*outline.colour), outline.width, style)
    pen.setCosmetic(True)
    return pen, [QLineF(*segment) for segment in outline.segments]
