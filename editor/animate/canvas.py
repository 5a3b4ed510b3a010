"""The current frame, a sprite or a posed skeleton, with its boxes over it."""

from itertools import product
from typing import Protocol

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QMouseEvent,
    QPainter,
    QPen,
    QPolygonF,
    QTransform,
    QWheelEvent,
)

from editor.animate.box_drags import drawing, grip_at, handles_of, moving, slots_of
from editor.animate.desk import Desk
from editor.edits.boxes import BoxKind
from editor.render.camera import Orbit
from editor.render.scene import object_scene
from editor.shell.drags import Drag, DragRunner
from editor.shell.orbiting import panning, turning, zoom_of
from editor.shell.theme import FAINT, LINE
from editor.shell.viewport import Shot, Viewport, as_image, write_centred
from engine.model.animation import Box, Sprite
from engine.model.art import Asset
from engine.model.memo import by_identity
from formats.images import sprite_pixels
from formats.source import FormatError

BOX_COLOURS = {BoxKind.BODY: QColor(80, 170, 255), BoxKind.ATTACK: QColor(255, 92, 72)}

_FROM_THE_RIGHT = -90


class Overlay(Protocol):
    """More to show. `plane` takes (forward, up), in the object's units, to pixels."""

    def paint(self, painter: QPainter, plane: QTransform) -> None: ...

    def press(self, at: QPointF, plane: QTransform) -> Drag | None:
        """The drag that begins at this pixel, if the overlay has a handle there."""


class Canvas(Viewport):
    """Sprites and skeletons share one flat camera, in which +Z is forwards."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._document = desk, desk.document
        self.orbit = Orbit(yaw=_FROM_THE_RIGHT, pitch=0, is_flat=True)
        self.overlays: list[Overlay] = []
        self._framed: object = None
        DragRunner(self, self._begin)
        self._document.opened.connect(lambda: setattr(self, "_framed", None))

    def refresh(self) -> None:
        if self._framed != self._document.selection.object:
            self._framed = self._document.selection.object
            self.frame_figure()
        shape = Qt.CursorShape.CrossCursor if self._desk.drawing else Qt.CursorShape.ArrowCursor
        self.setCursor(shape)
        super().refresh()

    def frame_figure(self) -> None:
        """The side view, with room round the figure for its widest moves."""
        kind, animation, frame = (
            self._document.object,
            self._document.animation,
            self._document.frame,
        )
        back, front, bottom, top = -400.0, 400.0, 0.0, 800.0
        if frame and isinstance(frame.picture, Sprite):
            back, front, top = -60, 60, max(frame.picture.y, 40)
        elif animation and animation.keyframes:
            _, _, bottom, top, back, front = animation.keyframes.bounds[0].tolist()
        elif kind and kind.billboards:
            card = kind.billboards[0]
            back, front, bottom, top = card.left, card.right, card.bottom, card.top
        span = max(top - bottom, (front - back) * 0.7, 40)
        middle = (0, (bottom + top) / 2 + span * 0.1, (back + front) / 2)
        self.orbit = Orbit(middle, span * 1.7, _FROM_THE_RIGHT, 0, is_flat=True)
        super().refresh()

    def shot(self) -> Shot | None:
        document, kind = self._document, self._document.object
        if kind is None or not (kind.bones or kind.billboards):
            return None
        scene = object_scene(document.project, kind, document.animation, document.selection.frame)
        return scene, self.orbit.view()

    def to_pixels(self, right: float = 0) -> QTransform:
        """From (forward, up), in the plane this far to the figure's right, to the widget."""
        scale = self.height() / self.orbit.distance
        if self._is_sprite():
            scale = max(round(scale), 1)  # Every pixel of a sprite gets the same size.
        axes = self.orbit.view().axes()[:2] * ((scale,), (-scale,))
        x, y = axes @ np.subtract((right, 0, 0), self.orbit.target)
        (_, up_x, forward_x), (_, up_y, forward_y) = axes.round(9)
        origin = round(x + self.width() / 2), round(y + self.height() / 2)
        return QTransform(forward_x, forward_y, up_x, up_y, *origin)

    def paint_over(self, painter: QPainter) -> None:
        frame, kind = self._document.frame, self._document.object
        if frame is None:
            write_centred(
                painter, self, "" if kind and self.shot() else "Pick an animation on the left."
            )
            return
        plane = self.to_pixels()
        painter.setPen(QColor(FAINT))
        painter.drawLine(plane.map(QLineF(-20_000, 0, 20_000, 0)))
        painter.setPen(QColor(LINE))
        painter.drawLine(QLineF(plane.map(QPointF()), plane.map(QPointF()) + QPointF(0, 14)))
        if isinstance(frame.picture, Sprite):
            self._paint_sprite(painter, frame.picture, plane)
        for overlay in self.overlays:
            painter.save()
            overlay.paint(painter, plane)
            painter.restore()
        for slot, box in slots_of(frame):
            self._paint_box(
                painter, box, BOX_COLOURS[slot.kind], slot == self._document.selection.box
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.orbit.zoom(1 / zoom_of(event))
        self.refresh()

    def _is_sprite(self) -> bool:
        frame = self._document.frame
        return frame is not None and isinstance(frame.picture, Sprite)

    def _paint_sprite(self, painter: QPainter, sprite: Sprite, plane: QTransform) -> None:
        assets, kind = self._document.project.assets, self._document.object
        if not sprite.image:
            return
        asset = assets.get(sprite.image)
        image = _image_of(asset, assets.get(kind.palette) if kind else None) if asset else None
        if not isinstance(image, QImage):
            write_centred(painter, self, image or f"{sprite.image} is missing.")
            return
        corner = plane.map(QPointF(-sprite.x, sprite.y))
        painter.drawImage(QRectF(corner, image.size().toSizeF() * plane.m11()), image)

    def _paint_box(self, painter: QPainter, box: Box, colour: QColor, is_selected: bool) -> None:
        face = QRectF(box.back, box.bottom, box.front - box.back, box.top - box.bottom)
        near, far, middle = (self.to_pixels(side) for side in (box.right, box.left, 0))
        painter.setPen(QPen(colour, 2 if is_selected else 1))
        painter.setBrush(QColor(colour.red(), colour.green(), colour.blue(), 24))
        for side in (near, far):
            painter.drawPolygon(side.map(QPolygonF(face)))
        for x, y in product((box.back, box.front), (box.bottom, box.top)):
            painter.drawLine(near.map(QPointF(x, y)), far.map(QPointF(x, y)))
        for handle, _ in handles_of(box) if is_selected else ():
            painter.fillRect(QRectF(-3, -3, 6, 6).translated(middle.map(handle)), QColor("white"))

    def _begin(self, event: QMouseEvent) -> Drag | None:
        at, frame, desk = event.position(), self._document.frame, self._desk
        if event.button() != Qt.MouseButton.LeftButton:
            return panning(self, self.orbit, at)
        plane = self.to_pixels()
        to_plane, faces_us = plane.inverted()
        if frame and faces_us:
            if desk.drawing:
                desk.stop()
                return drawing(desk, desk.drawing, frame, to_plane, at)
            for overlay in self.overlays:
                if drag := overlay.press(at, plane):
                    return drag
            if grip := grip_at(frame, self._document.selection.box, plane, at):
                desk.stop()
                return moving(desk, *grip, to_plane, at)
        self._document.select(box=None, transition=None)
        return (panning if self._is_sprite() else turning)(self, self.orbit, at)


@by_identity(keep=256)
def _image_of(asset: Asset, palette: Asset | None) -> QImage | str:
    """The picture, or why there is none."""
    try:
        return as_image(sprite_pixels(asset, palette))
    except FormatError as error:
        return str(error)
