"""Paints debug overlay shapes over a view, flat or in perspective."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.level.map_painting import use_small_font
from editor.render.debug_overlays import Lines, Shape, TextTag
from editor.render.scene import Marks
from engine.model.posing import Floats

LABEL_BACKGROUND = QColor(0, 0, 0, 170)

_NEAR_PLANE = 0.5
_MARGIN = 4000


def flat_projection(across: Iterable[float], down: Iterable[float]) -> Floats:
    """Return a flat projection. A projection maps (x, y, z, 1) to (X * depth, Y * depth, depth)."""
    return np.array([tuple(across), tuple(down), (0, 0, 0, 1)], float)


def project_point(projection: Floats, at: tuple[float, float, float]) -> QPointF | None:
    """Return a point's pixel position, or None if it is behind the camera."""
    x, y, depth = (projection @ (*at, 1)).tolist()
    return QPointF(x / depth, y / depth) if depth > _NEAR_PLANE else None


def paint_shapes(painter: QPainter, shapes: Iterable[Shape], projection: Floats) -> None:
    """Paint lines, floor marks and text tags. `Marks` are correct only in a view from above."""
    painter.save()
    tags = []
    for shape in shapes:
        if isinstance(shape, Lines):
            _paint_lines(painter, shape, projection)
        elif isinstance(shape, Marks):
            _paint_marks(painter, shape, projection)
        else:
            tags.append(shape)
    _paint_tags(painter, tags, projection)
    painter.restore()


def _paint_lines(painter: QPainter, lines: Lines, projection: Floats) -> None:
    ends = lines.ends @ projection[:, :3].T + projection[:, 3]
    if (is_behind := ends[..., 2] < _NEAR_PLANE).any():
        is_seen = ~is_behind.all(axis=1)
        ends, is_behind = ends[is_seen], is_behind[is_seen]
        hidden, other = ends[is_behind], ends[:, ::-1][is_behind]
        fraction = (_NEAR_PLANE - hidden[:, 2:]) / (other[:, 2:] - hidden[:, 2:])
        ends[is_behind] = hidden + (other - hidden) * fraction
    pixels = ends[..., :2] / ends[..., 2:]
    # Qt would compute every dash of a line that ends far outside the view.
    is_near = np.abs(pixels).max(initial=0) < _MARGIN
    style = Qt.PenStyle.DotLine if lines.dashed and is_near else Qt.PenStyle.SolidLine
    drawn = [QLineF(*line) for line in pixels.reshape(-1, 4).tolist()]
    if lines.has_dark_edge:
        painter.setPen(QPen(LABEL_BACKGROUND, lines.width + 2))
        painter.drawLines(drawn)
    painter.setPen(QPen(QColor(*lines.colour), lines.width, style))
    painter.drawLines(drawn)


def _paint_marks(painter: QPainter, marks: Marks, projection: Floats) -> None:
    corners = marks.corners.reshape(-1, 6, 3)[:, (0, 2)] @ projection[:2, :3].T + projection[:2, 3]
    rectangles = np.hstack([corners.min(axis=1), np.ptp(corners, axis=1)])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor.fromRgbF(*marks.colour))
    painter.drawRects([QRectF(*each) for each in rectangles.tolist()])


def _paint_tags(painter: QPainter, tags: list[TextTag], projection: Floats) -> None:
    use_small_font(painter)
    plates: list[QRectF] = []
    for tag in tags:
        if (at := project_point(projection, tag.at)) is not None:
            plate = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(tag.text) + 8, 14)
            plate.moveCenter(at - QPointF(0, 17))
            while any(map(plate.intersects, plates)):
                plate.translate(0, -plate.height())
            plates.append(plate)
            painter.fillRect(plate, LABEL_BACKGROUND)
            painter.setPen(QColor(*tag.colour))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, tag.text)
            if tag.marks_spot:
                painter.setPen(QPen(QColor(*tag.colour), 2.5))
                arms = (QPointF(5, 5), QPointF(5, -5))
                painter.drawLines([QLineF(at - arm, at + arm) for arm in arms])
