"""The sector map widget: draws the map, and passes mouse input to the current tool."""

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

from editor.level import reach_painting
from editor.level.map_camera import READABLE_SCALE, MapCamera
from editor.level.map_painting import (
    CachedLayer,
    paint_heights,
    paint_outlines,
    paint_pins,
    paint_room_names,
    paint_zone_numbers,
)
from editor.level.tool import CursorHit, describe_hit
from editor.level.toolbox import Toolbox
from editor.reach.layer import ReachLayer
from editor.render.legend import BOX, ROOM, SELECTION, Rgb
from editor.render.map_outlines import outline_of, outlines
from editor.render.pins import Pin, marker_pin
from editor.render.sector_map import Channel, Outline, SectorMap
from editor.widgets import theme
from editor.widgets.drags import Drag, DragRunner, drag_or_click
from editor.widgets.layouts import column
from editor.widgets.viewport import draw_centred_text, to_qimage
from engine.model.base import Id, Ints
from engine.model.room import Cell, Paint, Rectangle, Surface
from engine.reach.report import Report

_ROOM_NAMES_FROM, _NAMES_FROM = 5, 20
"""The scales, in pixels per sector, from which room names and item names are shown."""
_HOVER = QColor(255, 255, 255, 60)
_ZOOM_PER_NOTCH = 1.35


class _Surface(QWidget):
    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__(mouseTracking=True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.camera, self._paint = MapCamera(self), paint

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera.resized()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.camera.zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), event.position())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.canvas())
            self._paint(painter)


class MapView(QWidget):
    """The top-down view of a level. The Play workspace extends it with live entities."""

    pointed = Signal(str)
    right_clicked = Signal(CursorHit, QPoint)

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__()
        self._toolbox, self._document = toolbox, toolbox.document
        self._sector_map: SectorMap | None = None
        self._hovered: tuple[Cell | None, Id] = (None, "")
        """The sector and the id of the object under the cursor."""
        self.overlay_painters: list[Callable[[QPainter, SectorMap, QPointF, float], None]] = []
        """Extra painters, called with the origin's pixel and the pixels per sector."""
        self._image = QImage()
        self._reach: tuple[ReachLayer, Ints] | None = None
        """The Reach layer that is in the image, with the mark of each of the map's sectors."""
        self.surface = _Surface(self.paint_over)
        self.camera = self.surface.camera
        self._lines, self._names, self._things = (CachedLayer(self.surface) for _ in range(3))
        self._findings = CachedLayer(self.surface)
        self.surface.installEventFilter(self)
        DragRunner(self.surface, self._begin_drag)
        column(self, self.surface)
        self.setMinimumWidth(200)
        self.setFocusProxy(self.surface)
        toolbox.analyser.geometry_ready.connect(self._on_geometry_ready)
        toolbox.reach.progressed.connect(self._on_reach_progressed)
        self._document.opened.connect(self.camera.frame_all)

    def refresh(self) -> None:
        sector_map = self._toolbox.sector_map()
        layer = self._toolbox.reach_layer()
        if sector_map is not self._sector_map or layer is not (self._reach and self._reach[0]):
            self._sector_map, self._reach = sector_map, None
            pixels = sector_map.pixels if sector_map else None
            if sector_map and layer:
                self._reach = layer, reach_painting.marks_on_map(layer, sector_map)
                pixels = reach_painting.reach_pixels(self._reach[1], sector_map)
            self._image = QImage() if pixels is None else to_qimage(pixels.swapaxes(0, 1))
        if sector_map and not self._document.is_dragging:
            self.camera.set_level(QRectF(sector_map.x, sector_map.z, *sector_map.size))
        self.surface.update()

    def reset_camera(self) -> None:
        if room := self._document.room:
            self.camera.open_on(QRectF(room.x, room.z, *room.size).center())
        else:
            self.camera.frame_all()

    def pixel_of(self, x: float, z: float) -> QPointF:
        """Return the widget position of a point given in sectors."""
        return self.camera.to_pixels().map(QPointF(x, z))

    def pins(self, sector_map: SectorMap) -> list[Pin]:
        return sector_map.pins

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            self._update_hover(event.position())
        elif event.type() == QEvent.Type.Leave:
            self._set_hovered(None, "")
        return False

    def _pin_radius(self) -> float:
        return min(max(self.camera.scale * 0.27, 3), 11)

    def _on_geometry_ready(self) -> None:
        if self.isVisible():
            self.refresh()
        if self.surface.underMouse():
            self._update_hover(QPointF(self.surface.mapFromGlobal(QCursor.pos())))

    def _on_reach_progressed(self) -> None:
        if self._toolbox.layers.reach and self.isVisible():
            self.refresh()

    def _update_hover(self, pixel: QPointF) -> None:
        hit = self.hit_at(pixel)
        self.pointed.emit(describe_hit(self._sector_map, hit, self._toolbox.reach_layer()))
        self._set_hovered(hit.sector if hit.room else None, self._thing_at(hit))

    def _set_hovered(self, sector: Cell | None, thing: Id) -> None:
        if (sector, thing) != self._hovered:
            self._hovered = sector, thing
            self.surface.update()

    def hit_at(self, pixel: QPointF) -> CursorHit:
        at = self.camera.to_world(pixel)
        found = self._sector_map.sector_at(at.x(), at.y()) if self._sector_map else None
        if found is None:
            return CursorHit(pixel, at.x(), at.y())
        return CursorHit(pixel, at.x(), at.y(), found[0], Paint(found[1], Surface.FLOOR, ""))

    def _thing_at(self, hit: CursorHit) -> str:
        """Return the id of the pin under the cursor, preferring a selected one, or ""."""
        reach, chosen = (
            (self._pin_radius() + 2) / self.camera.scale,
            self._document.selection.things,
        )
        pins = self.pins(self._sector_map) if self._sector_map else []
        west, east = hit.x - reach, hit.x + reach
        near = [
            pin.id
            for pin in reversed(pins)
            if west <= pin.x <= east and math.hypot(pin.x - hit.x, pin.z - hit.z) <= reach
        ]
        return next((name for name in near if name in chosen), near[0] if near else "")

    def _begin_drag(self, event: QMouseEvent) -> Drag | None:
        start = self.hit_at(event.position())
        start = start._replace(thing=self._thing_at(start))
        if event.button() == Qt.MouseButton.LeftButton:
            return self._toolbox.begin_drag(event, start, self.hit_at)
        panning = self.camera.panning(event.position())
        if event.button() != Qt.MouseButton.RightButton:
            return panning
        open_menu = partial(self.right_clicked.emit, start, event.globalPosition().toPoint())
        return drag_or_click(panning, partial(self.pixel_of, 0, 0), open_menu)

    def paint_over(self, painter: QPainter) -> None:
        if (sector_map := self._sector_map) is None or not sector_map.rooms:
            text = (
                "Choose the Room tool and drag here." if sector_map else "This file has no rooms."
            )
            draw_centred_text(painter, self.surface, text, theme.faint)
            return
        origin, scale = self.pixel_of(0, 0), self.camera.scale
        painter.setTransform(self.camera.to_pixels())
        painter.drawImage(QPointF(sector_map.x, sector_map.z), self._image)
        painter.resetTransform()
        for paint_overlay in self.overlay_painters:
            paint_overlay(painter, sector_map, origin, scale)
        self._lines.draw(
            painter, self.cache_key(sector_map), partial(self._paint_lines, sector_map)
        )
        if self._reach and (report := self._toolbox.reach.report):
            key = self.cache_key(sector_map), report
            self._findings.draw(painter, key, partial(self._paint_findings, report, sector_map))
        paint_outlines(painter, self._selection_outlines(sector_map), origin, scale)
        self.paint_things(painter, sector_map)
        self._paint_hover(painter, sector_map)

    def cache_key(self, sector_map: SectorMap) -> object:
        """Return a value that stays equal while the same sectors are drawn in the same place."""
        return weakref.ref(sector_map), self.pixel_of(0, 0), self.camera.scale

    def paint_things(self, painter: QPainter, sector_map: SectorMap) -> None:
        markers = (it for room in sector_map.rooms for it in room.markers)
        pins = [*map(marker_pin, markers), *self.pins(sector_map)]
        key = pins, self._document.selection.things, self.pixel_of(0, 0), self.camera.scale
        self._things.draw(painter, key, partial(self.paint_pins, pins))

    def paint_pins(self, pins: Iterable[Pin], painter: QPainter, named: bool = False) -> None:
        origin, scale = self.pixel_of(0, 0), self.camera.scale
        west, south, east, north = self.camera.window()
        paint_pins(
            painter,
            (pin for pin in pins if west <= pin.x <= east + 1 and south <= pin.z <= north + 1),
            lambda pin: origin + QPointF(pin.x, -pin.z) * scale,
            self._pin_radius(),
            self._document.selection.things,
            named=named or scale >= _NAMES_FROM,
        )

    def _selection_outlines(self, sector_map: SectorMap) -> Iterator[Outline]:
        selection, room = self._document.selection, self._document.room
        trigger = sector_map.level.triggers.get(selection.trigger)
        if trigger and trigger.room in sector_map.level.rooms:
            frame = outline_of(sector_map.level.rooms[trigger.room], trigger.cells, inset=0.12)
            yield Outline(frame, BOX, 2.5)
        if room:
            yield from _with_border(Outline(outline_of(room, selection.cells), SELECTION, 2.5), BOX)
        if result := self._toolbox.route_result():
            for outline in result.outlines:
                yield from _with_border(outline, ROOM)

    def _paint_hover(self, painter: QPainter, sector_map: SectorMap) -> None:
        sector, thing = self._hovered
        if thing:
            pins = [pin for pin in self.pins(sector_map) if pin.id == thing]
            self.paint_pins(pins, painter, named=True)
        elif sector:
            x, z = sector
            painter.fillRect(QRectF(self.pixel_of(x, z + 1), self.pixel_of(x + 1, z)), _HOVER)

    def _paint_findings(self, report: Report, sector_map: SectorMap, painter: QPainter) -> None:
        assert self._reach is not None
        lines = reach_painting.report_outlines(report, self._reach[1], sector_map)
        paint_outlines(painter, lines, self.pixel_of(0, 0), self.camera.scale)
        if self.camera.scale >= _ROOM_NAMES_FROM:
            reach_painting.paint_needs(painter, *self._reach, sector_map, self.pixel_of)

    def _paint_lines(self, sector_map: SectorMap, painter: QPainter) -> None:
        origin, scale, window = self.pixel_of(0, 0), self.camera.scale, self.camera.window()
        paint_outlines(painter, outlines(sector_map, window, scale), origin, scale)
        if scale >= READABLE_SCALE:
            paint_heights(painter, sector_map, window, origin, scale)
        if scale >= _NAMES_FROM:
            paint_zone_numbers(painter, sector_map, window, origin, scale)
        if scale >= _ROOM_NAMES_FROM:
            self._names.draw(
                painter,
                (_room_names_key(sector_map, window), origin, scale),
                lambda layer: paint_room_names(layer, sector_map, window, origin, scale),
            )


def _room_names_key(sector_map: SectorMap, window: Rectangle) -> object:
    """Return the cache key for the room names, which height edits do not change."""
    rooms = [
        (room.id, room.name, room.x, room.z, room.size) for room in sector_map.rooms_in(window)
    ]
    return sector_map.current, rooms, sector_map.window(window)[1][..., Channel.OWNER].tobytes()


def _with_border(outline: Outline, border: Rgb) -> tuple[Outline, Outline]:
    """Return an outline over a wider one, so that it shows on a zone of its own colour."""
    return outline._replace(colour=border, width=outline.width + 2.5), outline
