"""The live map of a stage, wrapped into rows, with the visible screen and every actor."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from editor.document.document import Document
from editor.level.map_painting import paint_pins
from editor.play.painting import flat_projection, paint_shapes
from editor.play.watch import Watch
from editor.render import legend
from editor.render.pins import Pin
from editor.render.stage import HOLE, WALL, draw_stage, trapezoid_corners, whole_stage_rect
from editor.widgets import theme
from editor.widgets.viewport import to_qimage
from engine.game.stage import StageGame
from engine.model.art import Asset
from engine.model.base import Table
from engine.model.cache import identity_cache
from engine.model.project import Project
from engine.model.stage import Stage

_GAP, _RADIUS, _MAX_ROWS = 6, 4, 24
_DIMMING = QColor(0, 0, 0, 90)
_GHOST_SECONDS = 60
_SIDES = {"player": legend.ITEMS["explorer"], "enemy": legend.ITEMS["creature"]}


class StageMap(QWidget):
    def __init__(self, document: Document, watch: Watch) -> None:
        super().__init__()
        self._document, self._watch = document, watch
        self.overlay_painters: list[Callable[[QPainter], None]] = []
        """Painted under the pins, once for each row, in the stage's own pixels."""
        self.setMinimumWidth(200)

    def rows(self, stage: Stage) -> list[tuple[QRectF, QTransform]]:
        """Return each row's rectangle, and the transform from stage to widget pixels."""
        _, _, width, height = whole_stage_rect(stage)
        across, down = self.width() - 2 * _GAP, self.height() - _GAP
        zoom = max(
            min(across * count / max(width, 1), (down / count - _GAP) / height, 1)
            for count in range(1, _MAX_ROWS + 1)
        )
        count, pitch = math.ceil(width * zoom / across - 1e-6), height * zoom + _GAP
        tops = ((down - count * pitch) / 2 + _GAP + row * pitch for row in range(count))
        return [
            (
                QRectF(_GAP, top, across, height * zoom),
                QTransform(zoom, 0, 0, zoom, _GAP - row * across, top),
            )
            for row, top in enumerate(tops)
        ]

    def point_at(self, pixel: QPointF) -> QPointF | None:
        """Return the stage position under a widget pixel, or None between the rows."""
        stage = self._document.stage
        for rect, to_pixels in self.rows(stage) if stage else ():
            if rect.contains(pixel):
                return to_pixels.inverted()[0].map(pixel)
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.point_at(event.position())) is not None and (pins := self._pins()):
            self._watch.inspect(
                min(pins, key=lambda it: math.hypot(it.x - at.x(), it.z - at.y())).id
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.canvas())
            if stage := self._document.stage:
                for rect, to_pixels in self.rows(stage):
                    painter.setClipRect(rect)
                    self._paint_stage(painter, stage, to_pixels)
                    self._paint_game(painter, to_pixels)

    def _game(self) -> StageGame | None:
        game = self._watch.session.game
        level = self._document.selection.level
        return game if isinstance(game, StageGame) and game.stage.id == level else None

    def _pins(self) -> list[Pin]:
        game = self._game()
        return [
            Pin(it.id, it.name, it.x, it.z - it.y, it.yaw, _SIDES.get(it.side, legend.OTHER_ITEM))
            for it in (game.actors() if game else ())
            if not it.is_effect
        ]

    def _paint_stage(self, painter: QPainter, stage: Stage, to_pixels: QTransform) -> None:
        area = to_pixels.mapRect(QRectF(*whole_stage_rect(stage)))
        width = round(area.width() * self.devicePixelRatio())
        painter.drawImage(area, _backdrop(self._document.project.assets, stage, width))
        painter.save()
        painter.setTransform(to_pixels)
        for patches, colour in ((stage.walls, WALL), (stage.holes, HOLE)):
            painter.setPen(QPen(QColor(colour), 0))
            for patch in patches:
                painter.drawPolygon([QPointF(*at) for at in trapezoid_corners(patch)])
        for paint_overlay in self.overlay_painters:
            paint_overlay(painter)
        painter.restore()

    def _paint_game(self, painter: QPainter, to_pixels: QTransform) -> None:
        if (game := self._game()) is None:
            return
        screen = QRectF(*game.camera, *game.stage.screen)
        painter.setPen(QPen(QColor("white"), 1, Qt.PenStyle.DotLine))
        painter.drawRect(to_pixels.mapRect(screen).adjusted(0, 0.5, 0, -1))
        zoom, inspected = to_pixels.m11(), self._watch.entity
        projection = flat_projection((zoom, 0, 0, to_pixels.dx()), (0, -zoom, zoom, to_pixels.dy()))
        paint_shapes(painter, self._watch.ghost_shapes(_GHOST_SECONDS), projection)
        paint_pins(
            painter,
            self._pins(),
            lambda pin: to_pixels.map(QPointF(pin.x, pin.z)),
            _RADIUS,
            [inspected.id] if inspected else [],
            named=True,
        )


@identity_cache(keep=1)
def _backdrop(assets: Table[Asset], stage: Stage, width: int) -> QImage:
    pixels = draw_stage(Project("", "", assets=assets), stage, whole_stage_rect(stage), front=False)
    image = to_qimage(pixels).scaledToWidth(
        max(width, 1), Qt.TransformationMode.SmoothTransformation
    )
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), _DIMMING)
    return image
