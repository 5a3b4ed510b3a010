"""Paints outlines, heights, zone numbers, room names and pins over the sector map."""

import math
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from itertools import starmap
from operator import attrgetter

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF, QTransform, qGray
from PySide6.QtWidgets import QWidget

from editor.render.legend import BOX, ITEMS, PORTAL, ROOM, SELECTION, Rgb
from editor.render.pins import Pin
from editor.render.sector_map import OPEN_FLOOR, Channel, Outline, SectorMap
from engine.model.base import FULL_TURN, Id
from engine.model.navigation import NO_ZONE
from engine.model.room import Flag, Rectangle, Room

_LABEL, _MARKER = 26, 46
"""The sides of the squares that a height and a pin are drawn in."""
_NAME_HEIGHT, _FULL_WIDTH_FROM = 13, 14
_PALE = 140
"""The grey level (0 to 255) above which dark text is easier to read than white."""
_OVERLAP_TOLERANCE = QMarginsF(0.01, 0.01, 0.01, 0.01)


class CachedLayer:
    """A transparent pixmap cache that is repainted only when its key changes."""

    def __init__(self, widget: QWidget) -> None:
        self._widget, self._pixmap = widget, QPixmap()
        self._key: object = None

    def draw(self, painter: QPainter, key: object, paint: Callable[[QPainter], None]) -> None:
        """Draw the cached pixmap, first calling `paint` if `key` or the widget's size changed."""
        size, ratio = self._widget.size(), self._widget.devicePixelRatioF()
        if self._key != (wanted := (key, size, ratio)):
            self._key, self._pixmap = wanted, _transparent_pixmap(size, ratio)
            with QPainter(self._pixmap) as own:
                paint(own)
        painter.drawPixmap(0, 0, self._pixmap)


def paint_outlines(
    painter: QPainter, outlines: Iterable[Outline], origin: QPointF, scale: float
) -> None:
    painter.save()
    painter.translate(origin)
    painter.scale(scale, -scale)
    # A cosmetic pen's width is in the device's own pixels.
    thinning, ratio = min(scale / _FULL_WIDTH_FROM, 1), painter.device().devicePixelRatioF()
    for outline in filter(attrgetter("segments"), outlines):
        style = Qt.PenStyle.DotLine if outline.dashed else Qt.PenStyle.SolidLine
        pen = QPen(QColor(*outline.colour), max(outline.width * thinning, 1) * ratio, style)
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.drawLines(list(starmap(QLineF, outline.segments)))
    painter.restore()


def paint_heights(
    painter: QPainter, sector_map: SectorMap, window: Rectangle, origin: QPointF, scale: float
) -> None:
    """Label each sector with its floor height, except at 0, and mark floor portals."""
    (west, south), sectors = sector_map.window(window)
    is_open, floors = sectors[..., Channel.FLAGS] & OPEN_FLOOR != 0, sectors[..., Channel.FLOOR]
    has_floor = (sectors[..., Channel.OWNER] >= 0) & (sectors[..., Channel.FLAGS] & Flag.WALL == 0)
    ratio = painter.device().devicePixelRatioF()
    for x, z in np.argwhere(has_floor & (is_open | (floors != 0))).tolist():
        left = origin.x() + (west + x + 0.5) * scale - _LABEL / 2
        top = origin.y() - (south + z + 0.5) * scale - _LABEL / 2
        text = "↓" if is_open[x, z] else str(floors[x, z])
        red, green, blue, _ = sector_map.pixels[
            west + x - sector_map.x, south + z - sector_map.z
        ].tolist()
        label = _height_pixmap(text, qGray(red, green, blue) > _PALE, ratio)
        painter.drawPixmap(round(left), round(top), label)


def paint_zone_numbers(
    painter: QPainter, sector_map: SectorMap, window: Rectangle, origin: QPointF, scale: float
) -> None:
    """Label each room's part of each zone at its north-west corner."""
    if sector_map.zones is None:
        return
    (west, south), sectors = sector_map.window(window)
    from_north = sectors[:, ::-1].swapaxes(0, 1)
    zones = sector_map.zones.zone_of_box[from_north[..., Channel.BOX]]
    parts = zones.astype(np.int64) * len(sector_map.rooms) + from_north[..., Channel.OWNER]
    use_small_font(painter, 8)
    for first in np.unique(parts, return_index=True)[1].tolist():
        row, column = divmod(first, zones.shape[1])
        if (zone := zones[row, column]) != NO_ZONE:
            plate = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(f"z{zone}") + 3, 9)
            plate.moveTopLeft(origin + QPointF(west + column, row - south - len(zones)) * scale)
            paint_caption(painter, plate.translated(0, -4), f"z{zone}", BOX)


def paint_room_names(
    painter: QPainter, sector_map: SectorMap, window: Rectangle, origin: QPointF, scale: float
) -> None:
    """Label each visible room, beside it, where the name covers no other room."""
    use_small_font(painter)
    taken: list[QRectF] = []
    for room in filter(sector_map.shows_most_of, reversed(sector_map.rooms_in(window))):
        width = (painter.fontMetrics().horizontalAdvance(room.name) + 8) / scale
        for place in _name_places(room, QSizeF(width, _NAME_HEIGHT / scale)):
            inner = place.marginsRemoved(_OVERLAP_TOLERANCE)
            edges = (inner.left(), inner.top(), inner.right(), inner.bottom())
            west, south, east, north = map(math.floor, edges)
            _, under = sector_map.window((west, south, east, north))
            if (under[..., Channel.OWNER] < 0).all() and not any(map(place.intersects, taken)):
                taken.append(place)
                plate = QTransform(scale, 0, 0, -scale, origin.x(), origin.y()).mapRect(place)
                paint_caption(
                    painter, plate, room.name, PORTAL if room.id == sector_map.current else BOX
                )
                break


def use_small_font(painter: QPainter, pixels: int = 10) -> None:
    font = painter.font()
    font.setPixelSize(pixels)
    painter.setFont(font)


def paint_pins(
    painter: QPainter,
    pins: Iterable[Pin],
    pixel_of: Callable[[Pin], QPointF],
    radius: float,
    selected: Container[Id],
    named: bool,
) -> None:
    """Draw pins, with names if `named`. The hero and selected pins always have theirs."""
    use_small_font(painter)
    ratio = painter.device().devicePixelRatioF()
    plates: list[tuple[Pin, QRectF]] = []
    for pin in pins:
        centre, is_selected = pixel_of(pin), pin.id in selected
        marker = _pin_pixmap(
            pin.colour, pin.yaw and pin.yaw >> 10 << 10, round(radius), is_selected, ratio
        )
        painter.drawPixmap(centre - QPointF(_MARKER / 2, _MARKER / 2), marker)
        if pin.name and (named or is_selected or pin.colour == ITEMS["explorer"]):
            plate = QRectF(painter.fontMetrics().boundingRect(pin.name)).adjusted(-3, 0, 3, 0)
            plate.moveCenter(centre + QPointF(0, radius + 11))
            # Of overlapping names, only the first is drawn.
            if is_selected or not any(plate.intersects(other) for _, other in plates):
                plates.append((pin, plate))
    for pin, plate in plates:
        paint_caption(painter, plate, pin.name, pin.colour)


def _name_places(room: Room, size: QSizeF) -> Iterator[QRectF]:
    """Yield places for a room's name, in sectors: north and south first, then east and west."""
    west, south = room.x + 1, room.z + 1
    east, north = room.x + room.size[0] - 1, room.z + room.size[1] - 1
    width, height = size.width(), size.height()
    for z in (north, south - height):
        for x in ((west + east - width) / 2, west, east - width):
            yield QRectF(x, z, width, height)
    for x in (east, west - width):
        for z in ((south + north - height) / 2, north - height, south):
            yield QRectF(x, z, width, height)


def paint_caption(painter: QPainter, plate: QRectF, text: str, colour: Rgb) -> None:
    painter.fillRect(plate, QColor(*ROOM, 200))
    painter.setPen(QColor(*colour))
    painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)


def _transparent_pixmap(size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@lru_cache(maxsize=512)
def _pin_pixmap(
    colour: Rgb, yaw: int | None, radius: int, is_selected: bool, ratio: float
) -> QPixmap:
    centre, pixmap = (
        QPointF(_MARKER / 2, _MARKER / 2),
        _transparent_pixmap(QSize(_MARKER, _MARKER), ratio),
    )

    def towards(angle: float, reach: float) -> QPointF:
        angle += (yaw or 0) / FULL_TURN * math.tau
        return centre + QPointF(math.sin(angle), -math.cos(angle)) * radius * reach

    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(QColor(*(SELECTION if is_selected else ROOM)), 2.5 if is_selected else 1)
        )
        painter.setBrush(QColor(*colour))
        if yaw is None:
            painter.drawPolygon(
                QPolygonF([towards(corner * math.pi / 2, 1) for corner in range(4)])
            )
        else:
            painter.drawPolygon(QPolygonF([towards(-0.8, 1), towards(0, 1.75), towards(0.8, 1)]))
            painter.drawEllipse(centre, radius, radius)
    return pixmap


@lru_cache(maxsize=512)
def _height_pixmap(text: str, is_on_pale: bool, ratio: float) -> QPixmap:
    pixmap = _transparent_pixmap(QSize(_LABEL, _LABEL), ratio)
    with QPainter(pixmap) as painter:
        use_small_font(painter)
        painter.setPen(QColor(*ROOM) if is_on_pale else QColor("white"))
        painter.drawText(QRectF(0, 0, _LABEL, _LABEL), Qt.AlignmentFlag.AlignCenter, text)
    return pixmap
