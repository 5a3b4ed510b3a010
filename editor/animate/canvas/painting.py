"""Paints a sprite as the game does or a pose as a silhouette, and measures their bounds."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from editor.animate.canvas.projection import Projection
from editor.edits.objects.poses import bounds_of
from editor.render.blending import MULTIPLY, SCREEN
from editor.render.sprites import styled_sprite
from engine.model.animation import Animation, Box, Frame, Pose, Sprite
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.posing import bone_matrices
from engine.model.project import Project

_BLENDS = {
    SCREEN: QPainter.CompositionMode.CompositionMode_Screen,
    MULTIPLY: QPainter.CompositionMode.CompositionMode_Multiply,
}
_TURNS = np.linspace(0, 2 * np.pi, 8, endpoint=False) + 0.1
_COMPASS = np.array([np.cos(_TURNS), np.sin(_TURNS)])
_MOST_MEASURED = 24


def frame_bounds(project: Project, obj: Object, animation: Animation, frame: Frame) -> Box | None:
    """Return the bounding box of a frame's sprite or pose, or None if it shows nothing."""
    if isinstance(frame.picture, Pose):
        return bounds_of(obj.bones, animation.keyframes, frame.picture.tick) if obj.bones else None
    look = styled_sprite(project, obj, frame.picture)
    if look is None or (edges := look.picture.getbbox()) is None:
        return None
    left, top, right, bottom = edges
    return Box(left - look.x, right - look.x, look.y - bottom, look.y - top)


@identity_cache(keep=1)
def sampled_frame_bounds(project: Project, obj: Object, animation: Animation) -> list[Box]:
    """Return the bounding boxes of an even sample of the animation's frames."""
    frames = animation.frames[:: len(animation.frames) // _MOST_MEASURED + 1]
    return [box for frame in frames if (box := frame_bounds(project, obj, animation, frame))]


def paint_sprite(
    painter: QPainter,
    view: Projection,
    project: Project,
    obj: Object,
    sprite: Sprite,
    remap: int = 0,
    tint: QColor | None = None,
) -> bool:
    """Paint a sprite, and return False if its image is missing."""
    if (look := styled_sprite(project, obj, sprite, remap)) is None:
        return False
    pixels = look.picture.tobytes()
    image = QImage(pixels, *look.picture.size, QImage.Format.Format_RGBA8888)
    painter.save()
    if tint:
        image = _tinted(image, tint)
        painter.setOpacity(0.35)
    elif look.blend in _BLENDS:
        painter.setCompositionMode(_BLENDS[look.blend])
    elif look.blend > 0:
        painter.setOpacity(0.5)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, view.scale < 1)
    painter.setTransform(view.plane().scale(1, -1), combine=True)
    painter.drawImage(QRectF(-look.x, -look.y, image.width(), image.height()), image)
    painter.restore()
    return True


def paint_silhouette(
    painter: QPainter,
    view: Projection,
    obj: Object,
    animation: Animation,
    pose: Pose,
    colour: QColor,
) -> None:
    """Paint each bone of a pose as a flat shape, darker with distance."""
    matrices, shapes = bone_matrices(obj.bones, animation.keyframes, pose.tick), []
    away = np.cross(view.axes[1], view.axes[0])
    for bone, matrix in zip(obj.bones, matrices, strict=True):
        if len(points := bone.mesh.vertices @ matrix[:3, :3].T + matrix[:3, 3]):
            rim = points[(points @ view.axes.T @ _COMPASS).argmax(axis=0)]
            shapes.append((float((rim @ away).sum()), view.polygon(rim)))
    painter.setPen(Qt.PenStyle.NoPen)
    for order, (_, shape) in enumerate(sorted(shapes, key=lambda each: -each[0]), 1):
        painter.setBrush(colour.darker(round(190 - 90 * order / len(shapes))))
        painter.drawPolygon(shape)


def _tinted(image: QImage, tint: QColor) -> QImage:
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.setOpacity(0.6)
        painter.fillRect(image.rect(), tint)
    return image
