"""Drawing the engine's shapes over a picture, flat or in perspective."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.level.map_painting import use_small_font
from editor.render.debug_overlays import Lines, Shape, Tag
from editor.render.scene import Marks
from engine.model.posing import Floats

PLATE = QColor(0, 0, 0, 170)

_NEAREST = 0.5
_MARGIN = 4000


def flat_lens(across: Iterable[float], down: Iterable[float]) -> Floats:
    """A lens takes (x, y, z, 1) to a pixel's X and Y, both times the depth, and that depth."""
    return np.array([tuple(across), tuple(down), (0, 0, 0, 1)], float)


def pixel_through(lens: Floats, at: tuple[float, float, float]) -> QPointF | None:
    """None for what is behind the eye."""
    x, y, depth = (lens @ (*at, 1)).tolist()
    return QPointF(x / depth, y / depth) if depth > _NEAREST else None


def paint_shapes(painter: QPainter, shapes: Iterable[Shape], lens: Floats) -> None:
    """`Marks` come out right only from above."""
    painter.save()
    tags = []
    for shape in shapes:
        if isinstance(shape, Lines):
            _paint_lines(painter, shape, lens)
        elif isinstance(shape, Marks):
            _paint_marks(painter, shape, lens)
        else:
            tags.append(shape)
    _paint_tags(painter, tags, lens)
    painter.restore()


def _paint_lines(painter: QPainter, lines: Lines, lens: Floats) -> None:
    ends = lines.ends @ lens[:, :3].T + lens[:, 3]
    if (is_behind := ends[..., 2] < _NEAREST).any():
        is_seen = ~is_behind.all(axis=1)
        ends, is_behind = ends[is_seen], is_behind[is_seen]
        hidden, other = ends[is_behind], ends[:, ::-1][is_behind]
        share = (_NEAREST - hidden[:, 2:]) / (other[:, 2:] - hidden[:, 2:])
        ends[is_behind] = hidden + (other - hidden) * share
    pixels = ends[..., :2] / ends[..., 2:]
    # Qt would work out every dash of a line that ends miles off the picture.
    is_near = np.abs(pixels).max(initial=0) < _MARGIN
    style = Qt.PenStyle.DotLine if lines.dashed and is_near else Qt.PenStyle.SolidLine
    drawn = [QLineF(*line) for line in pixels.reshape(-1, 4).tolist()]
    if lines.is_rimmed:
        painter.setPen(QPen(PLATE, lines.width + 2))
        painter.drawLines(drawn)
    painter.setPen(QPen(QColor(*lines.colour), lines.width, style))
    painter.drawLines(drawn)


def _paint_marks(painter: QPainter, marks: Marks, lens: Floats) -> None:
    corners = marks.corners.reshape(-1, 6, 3)[:, (0, 2)] @ lens[:2, :3].T + lens[:2, 3]
    rectangles = np.hstack([corners.min(axis=1), np.ptp(corners, axis=1)])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor.fromRgbF(*marks.colour))
    painter.drawRects([QRectF(*each) for each in rectangles.tolist()])


def _paint_tags(painter: QPainter, tags: list[Tag], lens: Floats) -> None:
    use_small_font(painter)
    plates: list[QRectF] = []
    for tag in tags:
        if (at := pixel_through(lens, tag.at)) is not None:
            plate = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(tag.text) + 8, 14)
            plate.moveCenter(at - QPointF(0, 17))
            while any(map(plate.intersects, plates)):
                plate.translate(0, -plate.height())
            plates.append(plate)
            painter.fillRect(plate, PLATE)
            painter.setPen(QColor(*tag.colour))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, tag.text)
            if tag.marks_spot:
                painter.setPen(QPen(QColor(*tag.colour), 2.5))
                arms = (QPointF(5, 5), QPointF(5, -5))
                painter.drawLines([QLineF(at - arm, at + arm) for arm in arms])
