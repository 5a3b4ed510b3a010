"""The canvas widget: the current sprite or posed skeleton, with its boxes."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QTransform, QWheelEvent

from editor.animate.canvas.bones import BoneLayer
from editor.animate.canvas.boxes import BoxLayer
from editor.animate.canvas.camera import SIDE, CanvasCamera
from editor.animate.canvas.ground import paint_ground, paint_pixel_grid
from editor.animate.canvas.offset import OffsetLayer
from editor.animate.canvas.painting import paint_silhouette, paint_sprite, sampled_frame_bounds
from editor.animate.canvas.platform import PlatformLayer
from editor.animate.canvas.projection import Projection
from editor.animate.colours import EARLIER, LATER, on_backdrop
from editor.animate.context import AnimateContext, Tool
from editor.render.scene import object_scene
from editor.render.sprites import image_error
from editor.widgets import theme
from editor.widgets.drags import Drag, DragRunner
from editor.widgets.viewport import SceneAndView, Viewport, draw_centred_text, orbit_drag
from engine.model.animation import Animation, Box, Frame, Motion, Sprite
from engine.model.bone_boxes import as_posed
from engine.model.objects import Object

_CURSORS = {
    Tool.SELECT: Qt.CursorShape.ArrowCursor,
    Tool.POSE: Qt.CursorShape.ArrowCursor,
    Tool.OFFSET: Qt.CursorShape.SizeAllCursor,
}
_NO_PICTURE = "This frame has no sprite. Drop art here to import it."
_NO_FRAMES = "Select an animation on the left,\nor drop images here to make one."
_WHEEL_STEP = 120


class Overlay(Protocol):
    """Extra drawing on the canvas. `plane` maps the object's (forward, up) to pixels."""

    def paint(self, painter: QPainter, plane: QTransform) -> None: ...

    def press(self, at: QPointF, plane: QTransform) -> Drag | None:
        """Return the drag that starts at this pixel, if the overlay has a handle there."""


class Canvas(Viewport):
    """Shows the current frame, and passes mouse presses to the tools' layers."""

    moved = Signal()
    """Emitted when the camera pans or zooms."""
    pointed = Signal(str)

    def __init__(self, context: AnimateContext) -> None:
        super().__init__()
        self._context, self._document = context, context.document
        self.camera = CanvasCamera(self)
        self.shows_onion_skin = False
        self.remap = 0
        self.overlays: list[Overlay] = []
        self.boxes, self.platform, self.bones = (
            BoxLayer(context),
            PlatformLayer(context),
            BoneLayer(context),
        )
        self._layers = (self.platform, self.boxes, self.bones, OffsetLayer(context))
        self._shown = ("", "")
        self._is_fitted = True
        """Whether the camera follows the animation. It stops when the user moves it."""
        self._wheel = 0
        self.setMouseTracking(True)
        self._drags = DragRunner(self, self._begin_drag)
        self.moved.connect(super().refresh)
        self._document.opened.connect(lambda: setattr(self, "_shown", ("", "")))

    def refresh(self) -> None:
        selection, frame = self._document.selection, self._document.frame
        self.camera.is_flat = frame is not None and isinstance(frame.picture, Sprite)
        before, self._shown = self._shown, (selection.object, selection.animation)
        if before != self._shown:
            self._drags.cancel()
        if before[0] != selection.object:
            self.remap = 0
            self.look_from(SIDE)
        elif (
            before != self._shown
            and self._is_fitted
            and not self.camera.frames_well(self._outlines())
        ):
            self.camera.fit(self._outlines())
        self.setCursor(_CURSORS.get(self._context.tool, Qt.CursorShape.CrossCursor))
        super().refresh()

    def look_from(self, angles: tuple[int, int]) -> None:
        self._is_fitted = True
        self.camera.look_from(angles)
        self.camera.fit(self._outlines())
        self.moved.emit()

    def zoom_by(self, steps: int, about: QPointF | None = None) -> None:
        self._is_fitted = False
        self.camera.zoom_by(steps, about or QPointF(self.rect().center()))
        self.moved.emit()

    def to_pixels(self) -> QTransform:
        return self.camera.projection().plane()

    def scene_and_view(self) -> SceneAndView | None:
        document, obj = self._document, self._document.object
        if obj is None or self.camera.is_flat or not (obj.bones or obj.billboards):
            return None
        scene = object_scene(document.project, obj, document.animation, document.selection.frame)
        return scene, self.camera.orbit.view()

    def paint_over(self, painter: QPainter) -> None:
        if not (shown := self._context.current):
            draw_centred_text(painter, self, "" if self.scene_and_view() else _NO_FRAMES)
            return
        (obj, animation, frame), view = shown, self.camera.projection()
        paint_ground(painter, self.rect(), view, self.camera)
        if self.shows_onion_skin:
            self._paint_onion_skin(painter, view, obj, animation)
        if isinstance(sprite := frame.picture, Sprite):
            project = self._document.project
            if not paint_sprite(painter, view, project, obj, sprite, self.remap):
                why = image_error(project, sprite.image) if sprite.image else _NO_PICTURE
                draw_centred_text(painter, self, why)
            paint_pixel_grid(painter, self.rect(), view, self.camera)
        for overlay in self.overlays:
            painter.save()
            overlay.paint(painter, view.plane())
            painter.restore()
        for layer in self._layers:
            layer.paint(painter, view)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_fitted:
            self.camera.fit(self._outlines())
            self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel += event.angleDelta().y()
        if steps := int(self._wheel / _WHEEL_STEP):
            self._wheel -= steps * _WHEEL_STEP
            self.zoom_by(steps, event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit("")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        view = self.camera.projection()
        point = view.unproject(event.position() - view.origin, view.visible_axes)
        names = ("right", "up", "forward")
        self.pointed.emit(", ".join(f"{point[it]} {names[it]}" for it in view.visible_axes[::-1]))

    def _outlines(self) -> list[Box]:
        """Return the boxes that the camera should frame: the frames' bounds and attack boxes."""
        obj, animation = self._document.object, self._document.animation
        if (
            obj
            and animation
            and (found := sampled_frame_bounds(self._document.project, obj, animation))
        ):
            frames = (as_posed(obj, animation, it) for it in animation.frames if it.attacks)
            return [*found, *(attack.box for frame in frames for attack in frame.attacks)]
        cards = obj.billboards[:1] if obj else ()
        default = Box(-40, 40, 0, 80) if self.camera.is_flat else Box(-400, 400, 0, 800)
        return [Box(it.left, it.right, it.bottom, it.top) for it in cards] or [default]

    def _paint_onion_skin(
        self, painter: QPainter, view: Projection, obj: Object, animation: Animation
    ) -> None:
        for frame, motion, sign, tint in _neighbours(animation, self._document.selection.frame):
            step = np.array((motion.right, motion.up, motion.forward)) * sign
            shifted = view._replace(origin=view.pixel(step))
            if isinstance(picture := frame.picture, Sprite):
                project = self._document.project
                paint_sprite(painter, shifted, project, obj, picture, tint=on_backdrop(tint))
            else:
                paint_silhouette(painter, shifted, obj, animation, picture, on_backdrop(tint, 50))

    def _begin_drag(self, event: QMouseEvent) -> Drag | None:
        at, view = event.position(), self.camera.projection()
        if event.button() != Qt.MouseButton.LeftButton:
            return self._drag_pan(at)
        is_selecting = self._context.tool is Tool.SELECT and view.plane().isInvertible()
        drags = [overlay.press(at, view.plane()) for overlay in self.overlays if is_selecting]
        drags += [layer.press(at, view) for layer in self._layers if self._document.frame]
        if drag := next(filter(None, drags), None):
            self._context.stop()
            return drag
        self._document.select(box=None, transition=None)
        return (
            self._drag_pan(at) if self.camera.is_flat else orbit_drag(self, self.camera.orbit, at)
        )

    def _drag_pan(self, last: QPointF) -> Drag:
        while (at := (yield)) is not None:
            self._is_fitted = False
            self.camera.pan(at - last)
            self.moved.emit()
            last = at


def _neighbours(
    animation: Animation, number: int
) -> Iterator[tuple[Frame, Motion, int, theme.Colour]]:
    """Yield the previous and next frame or keyframe, each with its motion, sign and tint."""
    frames, step = animation.frames, animation.keyframes.spacing if animation.keyframes else 1
    if number > 0:
        yield frames[(number - 1) // step * step], frames[number].motion or Motion(), -1, EARLIER
    if number + 1 < len(frames):
        later = frames[min((number // step + 1) * step, len(frames) - 1)]
        yield later, later.motion or Motion(), 1, LATER
