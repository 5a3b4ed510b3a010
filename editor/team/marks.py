"""Painting the differences from another version over the sector map or the stage."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from editor.compare.places import ChangeKind, Difference
from editor.edits.level.stages import part_of
from editor.level.stage.view import StageView
from editor.render.sector_map import SectorMap
from engine.model.base import Id
from engine.model.project import Project
from engine.model.room import Cell
from engine.model.stage import Stage

# Distinct with red-green colour blindness, and in both themes.
COLOURS = {
    ChangeKind.ADDED: "#45a8e6",
    ChangeKind.REMOVED: "#e0551b",
    ChangeKind.CHANGED: "#dcbf00",
    ChangeKind.CONFLICT: "#cc79c7",
}
_TINT_ALPHA, _SHADE = 150, QColor(0, 0, 0, 130)


def paint_changes(
    changes: Iterable[Difference],
    painter: QPainter,
    sector_map: SectorMap,
    origin: QPointF,
    scale: float,
) -> None:
    """Tint the changed sectors of the visible rooms and of deleted rooms."""
    level, kinds = sector_map.level, dict[Cell, ChangeKind]()
    hidden = (
        {room.id for room in level.rooms}
        - {room.id for room in sector_map.rooms}
        - {*sector_map.shown}
    )
    here = [it for it in changes if it.where.level == level.id and it.where.room not in hidden]
    # Of several on one sector, a conflict shows, and otherwise the most particular.
    for change in sorted(here, key=lambda it: (it.kind is ChangeKind.CONFLICT, -len(it.sectors))):
        kinds |= dict.fromkeys(change.sectors, change.kind)
    side = max(scale - 2, 2)
    painter.save()
    if kinds:  # The zones have such colours too.
        painter.fillRect(painter.viewport(), _SHADE)
    for kind in ChangeKind:
        colour = QColor(COLOURS[kind])
        painter.setPen(QPen(colour, 2) if scale > 8 else QPen(Qt.PenStyle.NoPen))
        colour.setAlpha(_TINT_ALPHA if scale > 8 else 255)
        painter.setBrush(colour)
        corners = (origin + QPointF(x, -z - 1) * scale for (x, z), k in kinds.items() if k is kind)
        painter.drawRects([QRectF(at.x() + 1, at.y() + 1, side, side) for at in corners])
    painter.restore()


def paint_stage_changes(
    changes: Iterable[Difference],
    painter: QPainter,
    view: StageView,
    stage: Stage,
    earlier: Project,
) -> None:
    """Outline a stage's changed entries, walls and holes. Removed ones are dashed."""
    here = sorted(
        (it for it in changes if it.where.level == stage.id),
        key=lambda it: it.kind is ChangeKind.CONFLICT,
    )
    kinds = {part: it.kind for it in here for part in it.where.things}
    if not kinds:
        return
    shapes = _shapes_of(view, earlier.stages.get(stage.id) or stage) | _shapes_of(view, stage)
    painter.save()
    painter.fillRect(painter.viewport(), _SHADE)
    for part, kind in kinds.items():
        colour = QColor(COLOURS[kind])
        is_gone = part_of(stage, part) is None
        painter.setPen(QPen(colour, 2, Qt.PenStyle.DashLine if is_gone else Qt.PenStyle.SolidLine))
        colour.setAlpha(_TINT_ALPHA // 2)
        painter.setBrush(colour)
        for shape in shapes.get(part, ()):
            painter.drawPolygon(shape)
    painter.restore()


def _shapes_of(view: StageView, stage: Stage) -> dict[Id, list[QPolygonF]]:
    shapes = {flag.part: [QPolygonF(place)] for flag, place in view.flags(stage)}
    for handle in view.handles(stage):
        shapes.setdefault(handle.part, []).append(view.to_pixels().map(handle.shape))
    return shapes
