"""The cache of an animation's frame thumbnails, all at one scale."""

from statistics import median

from PySide6.QtCore import QElapsedTimer, QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from editor.animate.canvas.painting import (
    frame_bounds,
    paint_silhouette,
    paint_sprite,
    sampled_frame_bounds,
)
from editor.animate.canvas.projection import sprite_projection
from editor.widgets import theme
from engine.model.animation import Animation, Box, Sprite
from engine.model.objects import Object
from engine.model.project import Project

_SILHOUETTE = theme.Colour("#dfe2e8", "#7b8496")
_WIDEST = 3
"""The greatest width of a thumbnail, as a multiple of its height."""
_SLICE = 12
"""The milliseconds that one paint may spend on drawing thumbnails."""


class Thumbnails:
    """Draws thumbnails on demand, a few for each paint, so that input never waits."""

    def __init__(self, height: int) -> None:
        self._height = height
        self._subject: tuple[Project, Object, Animation] | None = None
        self._cache: dict[tuple[int, float], QImage] = {}
        self._outdated: dict[tuple[int, float], QImage] = {}
        """Thumbnails from before an edit, shown until redrawn so that nothing flickers."""
        self._measured: list[Box] | None = None
        self._clock = QElapsedTimer()
        self.has_pending = False
        """Whether some thumbnails were left for the next time slice."""

    def show(self, project: Project, obj: Object, animation: Animation) -> None:
        """Set the animation, and invalidate the cache only if its art has changed."""
        was, self._subject = self._subject, (project, obj, animation)
        if was is None or (was[1].id, was[2].id) != (obj.id, animation.id):
            self._cache, self._outdated, self._measured = {}, {}, None
        elif was[0].assets is not project.assets or not _has_same_art(*was[1:], obj, animation):
            self.invalidate()

    def invalidate(self) -> None:
        self._cache, self._outdated, self._measured = {}, self._outdated | self._cache, None

    def begin_slice(self) -> None:
        self.has_pending = False
        self._clock.invalidate()

    def of(self, number: int, pixel_ratio: float) -> QImage:
        """Return a frame's thumbnail, or an outdated or empty one if the time slice is used up."""
        if (key := (number, pixel_ratio)) not in self._cache:
            if not self._clock.isValid():
                self._clock.start()
            elif self._clock.hasExpired(_SLICE):
                self.has_pending = True
                return self._outdated.get(key, QImage())
            self._cache[key] = self._draw(number, self._height * pixel_ratio)
            self._cache[key].setDevicePixelRatio(pixel_ratio)
        return self._cache[key]

    def typical_width(self) -> float:
        widths = [it.front - it.back for it in self._outlines()]
        return min(median(widths or [0]) * self._zoom(self._height), _WIDEST * self._height)

    def _outlines(self) -> list[Box]:
        if self._measured is None:
            self._measured = sampled_frame_bounds(*self._subject) if self._subject else []
        return self._measured

    def _zoom(self, height: float) -> float:
        sizes = (max(it.top - it.bottom, (it.front - it.back) / 2) for it in self._outlines())
        return min(height / max((1, *sizes)), 2)

    def _draw(self, number: int, height: float) -> QImage:
        assert self._subject
        project, obj, animation = self._subject
        frame = animation.frames[number]
        if (box := frame_bounds(project, obj, animation, frame)) is None:
            return QImage()
        zoom = self._zoom(height)
        width = min(round((box.front - box.back) * zoom) + 1, round(_WIDEST * height))
        image = QImage(width, round(height), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        view = sprite_projection(zoom, QPointF(-box.back * zoom, height + box.bottom * zoom), False)
        with QPainter(image) as painter:
            if isinstance(frame.picture, Sprite):
                paint_sprite(painter, view, project, obj, frame.picture)
            else:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                side = view._replace(axes=view.axes * (0, 1, 1))
                paint_silhouette(painter, side, obj, animation, frame.picture, _SILHOUETTE())
        return image


def _has_same_art(old_obj: Object, old: Animation, obj: Object, new: Animation) -> bool:
    return (
        obj.palette == old_obj.palette
        and obj.bones is old_obj.bones
        and new.keyframes is old.keyframes
        and (
            new.frames is old.frames
            or [it.picture for it in new.frames] == [it.picture for it in old.frames]
        )
    )
