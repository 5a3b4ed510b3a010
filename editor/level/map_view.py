"""The sector map: one image for the sectors, and all that is painted over them."""

import math
import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QCursor,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from editor.level.map_camera import READABLE, MapCamera
from editor.level.map_painting import (
    Film,
    paint_heights,
    paint_outlines,
    paint_pins,
    paint_room_names,
    paint_zone_numbers,
)
from editor.level.tool import CursorHit, describe_spot
from editor.level.toolbox import Toolbox
from editor.render.legend import BOX, ROOM, SELECTION, Rgb
from editor.render.outlines import outline_of, outlines
from editor.render.pins import Pin
from editor.render.sector_map import Channel, Outline, SectorMap
from editor.widgets import theme
from editor.widgets.columns import column
from editor.widgets.drags import Drag, DragRunner, or_click
from editor.widgets.viewport import as_image, write_centred
from engine.model.base import Id
from engine.model.room import Cell, Paint, Rectangle, Surface

_ROOM_NAMES_FROM, _NAMES_FROM = 5, 20
"""Pixels to a sector."""
_HOVER = QColor(255, 255, 255, 60)
_ZOOM_A_NOTCH = 1.35


class _Surface(QWidget):
    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__(mouseTracking=True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.camera, self._paint = MapCamera(self), paint

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera.resized()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.camera.zoom(_ZOOM_A_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.canvas())
            self._paint(painter)


class MapView(QWidget):
    pointed = Signal(str)
    right_clicked = Signal(CursorHit, QPoint)

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__()
        self._toolbox, self._document = toolbox, toolbox.document
        self._plan: SectorMap | None = None
        self._hovered: tuple[Cell | None, Id] = (None, "")
        """The sector and the thing under the cursor."""
        self.washes: list[Callable[[QPainter, SectorMap, QPointF, float], None]] = []
        """Painted over the sectors. Each is given the origin's pixel, and a sector's width."""
        self._image = QImage()
        self.surface = _Surface(self.paint_over)
        self.camera = self.surface.camera
        self._lines, self._names, self._things = (Film(self.surface) for _ in range(3))
        self.surface.installEventFilter(self)
        DragRunner(self.surface, self._begin)
        column(self, self.surface)
        self.setMinimumWidth(200)
        self.setFocusProxy(self.surface)
        toolbox.surveyor.geometry_ready.connect(self._catch_up)
        self._document.opened.connect(self.camera.frame_all)

    def refresh(self) -> None:
        plan = self._toolbox.plan()
        if plan is not self._plan:
            self._plan = plan
            self._image = as_image(plan.pixels.swapaxes(0, 1)) if plan else QImage()
        if plan and not self._document.is_dragging:
            self.camera.set_level(QRectF(plan.x, plan.z, *plan.size))
        self.surface.update()

    def start_afresh(self) -> None:
        if room := self._document.room:
            self.camera.open_on(QRectF(room.x, room.z, *room.size).center())
        else:
            self.camera.frame_all()

    def pixel_of(self, x: float, z: float) -> QPointF:
        """Where a place, in sectors, is on the widget."""
        return self.camera.to_pixels().map(QPointF(x, z))

    def pins(self, plan: SectorMap) -> list[Pin]:
        return plan.pins

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            self._point_at(event.position())
        elif event.type() == QEvent.Type.Leave:
            self._hover_over(None, "")
        return False

    def _radius(self) -> float:
        return min(max(self.camera.scale * 0.27, 3), 11)

    def _catch_up(self) -> None:
        if self.isVisible():
            self.refresh()
        if self.surface.underMouse():
            self._point_at(QPointF(self.surface.mapFromGlobal(QCursor.pos())))

    def _point_at(self, pixel: QPointF) -> None:
        spot = self.spot_at(pixel)
        self.pointed.emit(describe_spot(self._plan, spot))
        self._hover_over(spot.sector if spot.room else None, self._thing_at(spot))

    def _hover_over(self, sector: Cell | None, thing: Id) -> None:
        if (sector, thing) != self._hovered:
            self._hovered = sector, thing
            self.surface.update()

    def spot_at(self, pixel: QPointF) -> CursorHit:
        at = self.camera.to_world(pixel)
        found = self._plan.sector_at(at.x(), at.y()) if self._plan else None
        if found is None:
            return CursorHit(pixel, at.x(), at.y())
        return CursorHit(pixel, at.x(), at.y(), found[0], Paint(found[1], Surface.FLOOR, ""))

    def _thing_at(self, spot: CursorHit) -> str:
        """Where several stand together, one that is selected comes first."""
        reach, chosen = (self._radius() + 2) / self.camera.scale, self._document.selection.things
        pins = self.pins(self._plan) if self._plan else []
        near = [
            pin.id for pin in reversed(pins) if math.hypot(pin.x - spot.x, pin.z - spot.z) <= reach
        ]
        return next((name for name in near if name in chosen), near[0] if near else "")

    def _begin(self, event: QMouseEvent) -> Drag | None:
        start = self.spot_at(event.position())
        start = start._replace(thing=self._thing_at(start))
        if event.button() == Qt.MouseButton.LeftButton:
            return self._toolbox.begin(event, start, self.spot_at)
        panning = self.camera.panning(event.position())
        if event.button() != Qt.MouseButton.RightButton:
            return panning
        ask = partial(self.right_clicked.emit, start, event.globalPosition().toPoint())
        return or_click(panning, partial(self.pixel_of, 0, 0), ask)

    def paint_over(self, painter: QPainter) -> None:
        if (plan := self._plan) is None or not plan.rooms:
            text = "Take the Room tool and drag here." if plan else "This file has no rooms."
            write_centred(painter, self.surface, text, theme.faint)
            return
        origin, scale = self.pixel_of(0, 0), self.camera.scale
        painter.setTransform(self.camera.to_pixels())
        painter.drawImage(QPointF(plan.x, plan.z), self._image)
        painter.resetTransform()
        for wash in self.washes:
            wash(painter, plan, origin, scale)
        self._lines.lay_over(painter, self.outlook(plan), partial(self._paint_lines, plan))
        paint_outlines(painter, self._selection_outlines(plan), origin, scale)
        self.paint_things(painter, plan)
        self._paint_hover(painter, plan)

    def outlook(self, plan: SectorMap) -> object:
        """It stays equal for as long as the same sectors are seen in the same place."""
        return weakref.ref(plan), self.pixel_of(0, 0), self.camera.scale

    def paint_things(self, painter: QPainter, plan: SectorMap) -> None:
        pins = self.pins(plan)
        shows = pins, self._document.selection.things, self.pixel_of(0, 0), self.camera.scale
        self._things.lay_over(painter, shows, partial(self.paint_pins, pins))

    def paint_pins(self, pins: Iterable[Pin], painter: QPainter, named: bool = False) -> None:
        origin, scale = self.pixel_of(0, 0), self.camera.scale
        west, south, east, north = self.camera.window()
        paint_pins(
            painter,
            (pin for pin in pins if west <= pin.x <= east + 1 and south <= pin.z <= north + 1),
            lambda pin: origin + QPointF(pin.x, -pin.z) * scale,
            self._radius(),
            self._document.selection.things,
            named=named or scale >= _NAMES_FROM,
        )

    def _selection_outlines(self, plan: SectorMap) -> Iterator[Outline]:
        selection, room = self._document.selection, self._document.room
        trigger = plan.level.triggers.get(selection.trigger)
        if trigger and trigger.room in plan.level.rooms:
            frame = outline_of(plan.level.rooms[trigger.room], trigger.cells, inset=0.12)
            yield Outline(frame, BOX, 2.5)
        if room:
            yield from _cased(Outline(outline_of(room, selection.cells), SELECTION, 2.5), BOX)
        if finding := self._toolbox.finding():
            for outline in finding.outlines:
                yield from _cased(outline, ROOM)

    def _paint_hover(self, painter: QPainter, plan: SectorMap) -> None:
        sector, thing = self._hovered
        if thing:
            pins = [pin for pin in self.pins(plan) if pin.id == thing]
            self.paint_pins(pins, painter, named=True)
        elif sector:
            x, z = sector
            painter.fillRect(QRectF(self.pixel_of(x, z + 1), self.pixel_of(x + 1, z)), _HOVER)

    def _paint_lines(self, plan: SectorMap, painter: QPainter) -> None:
        origin, scale, window = self.pixel_of(0, 0), self.camera.scale, self.camera.window()
        paint_outlines(painter, outlines(plan, window, scale), origin, scale)
        if scale >= READABLE:
            paint_heights(painter, plan, window, origin, scale)
        if scale >= _NAMES_FROM:
            paint_zone_numbers(painter, plan, window, origin, scale)
        if scale >= _ROOM_NAMES_FROM:
            self._names.lay_over(
                painter,
                (_floor_plan(plan, window), origin, scale),
                lambda film: paint_room_names(film, plan, window, origin, scale),
            )


def _floor_plan(plan: SectorMap, window: Rectangle) -> object:
    """All that the rooms' names go by. A stroke leaves it as it is."""
    rooms = [(room.id, room.name, room.x, room.z, room.size) for room in plan.rooms_in(window)]
    return plan.current, rooms, plan.window(window)[1][..., Channel.OWNER].tobytes()


def _cased(outline: Outline, casing: Rgb) -> tuple[Outline, Outline]:
    """So that it shows on a zone of much its own colour."""
    return outline._replace(colour=casing, width=outline.width + 2.5), outline
