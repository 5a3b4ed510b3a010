"""The stage editor: a stage's panels, layers and parts, above its entry track."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from editor.edits.level.stages import add_entry, change_part, part_of
from editor.edits.paths import in_stage, new_id
from editor.level.stage.handles import DragChanges, Handle, handles_of
from editor.level.stage.track import MIN_HEIGHT, EntryMarker, EntryTrack
from editor.level.toolbox import Toolbox
from editor.render.stage import (
    DEPTH,
    WALL,
    StageRect,
    base_map_corners,
    draw_stage,
    spawn_sprites,
    spawn_x,
    trapezoid_corners,
    whole_stage_rect,
)
from editor.widgets import theme
from editor.widgets.drags import Drag, DragRunner, drag_or_click, undo_step
from editor.widgets.viewport import to_qimage
from engine.model.base import Id
from engine.model.stage import Patch, Spawn, Stage

HINT = "Drag walls, holes and spawns. On the track below, drag an entry to its scroll position."

_MARGIN = 120


class StageView(QAbstractScrollArea):
    """Shows a stage, and lets the user drag its parts."""

    right_clicked = Signal(QPoint)
    """Emitted after a right click has selected a part."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__()
        self.toolbox, self._document = toolbox, toolbox.document
        self.shows_front = False
        self.overlay_painters: list[Callable[[QPainter], None]] = []
        self.setFrameShape(self.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().setSingleStep(20)
        DragRunner(self.viewport(), self._begin_drag, keys_from=self)

    def refresh(self) -> None:
        if stage := self._document.stage:
            seen = round(self.viewport().width() / self._zoom(stage))
            self.horizontalScrollBar().setRange(
                -_MARGIN, max(stage.width + _MARGIN - seen, -_MARGIN)
            )
            self.horizontalScrollBar().setPageStep(seen)
            self.viewport().update()

    def middle(self) -> int:
        """Return the stage x at the middle of the view."""
        return self.horizontalScrollBar().value() + self.horizontalScrollBar().pageStep() // 2

    def frame_selection(self) -> None:
        stage, bar = self._document.stage, self.horizontalScrollBar()
        if stage and (part := part_of(stage, min(self._document.selection.things, default=""))):
            x = part.x if isinstance(part, Patch) else stage.camera_at(part.at)
            if isinstance(part, Spawn):  # Show both its label and its sprite.
                x = (x + spawn_x(stage, part)) / 2
            bar.setValue(round(x) - bar.pageStep() // 2)

    def to_pixels(self) -> QTransform:
        stage = self._document.stage
        zoom = self._zoom(stage) if stage else 1
        return QTransform(zoom, 0, 0, zoom, -self.horizontalScrollBar().value() * zoom, 0)

    def flags(self, stage: Stage) -> Iterator[tuple[EntryMarker, QRectF]]:
        return self._track(stage).flags()

    def handles(self, stage: Stage, selected: frozenset[Id] = frozenset()) -> Iterator[Handle]:
        return handles_of(self._document.project, stage, selected)

    def resizeEvent(self, event: object) -> None:
        self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        bar, turn = self.horizontalScrollBar(), event.angleDelta()
        bar.setValue(bar.value() - (turn.x() + turn.y()) // 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), theme.backdrop())
            if stage := self._document.stage:
                self._paint_stage(painter, stage)
                self._paint_handles(painter, stage)
                self._track(stage).paint(painter, self._document.selection.things)
                for paint_overlay in self.overlay_painters:
                    paint_overlay(painter)

    def _track(self, stage: Stage) -> EntryTrack:
        """Return the entry track, which fills the height below the stage."""
        area = QRectF(self.viewport().rect())
        area.setTop(round(whole_stage_rect(stage).height * self._zoom(stage)))
        return EntryTrack(self._document.project, stage, area, self.to_pixels())

    def _zoom(self, stage: Stage) -> float:
        """Return the scale that fits, in steps of a half from 1 up so that pixels stay even."""
        fits = max(self.viewport().height() - MIN_HEIGHT, 40) / whole_stage_rect(stage).height
        return math.floor(2 * fits) / 2 if fits >= 1 else fits

    def _paint_stage(self, painter: QPainter, stage: Stage) -> None:
        project, to_pixels = self._document.project, self.to_pixels()
        bar = self.horizontalScrollBar()
        window = StageRect(bar.value(), 0, bar.pageStep() + 1, whole_stage_rect(stage).height)
        pixels = draw_stage(project, stage, window, spawn_sprites(project, stage), self.shows_front)
        painter.drawImage(to_pixels.mapRect(QRectF(*window)), to_qimage(pixels))
        for outside in (
            QRectF(-9999, 0, 9999, window.height),
            QRectF(stage.width, 0, 9999, window.height),
        ):
            painter.fillRect(to_pixels.mapRect(outside), QColor(0, 0, 0, 150))
        painter.setPen(QPen(QColor(DEPTH), 1, Qt.PenStyle.DashLine))
        painter.drawLines(
            [to_pixels.map(QLineF(0, z, stage.width, z)) for z in (stage.far, stage.near)]
        )
        painter.setPen(QPen(QColor(WALL), 1, Qt.PenStyle.DotLine))
        for base_map in stage.base_maps:
            outline = QPolygonF([QPointF(*point) for point in base_map_corners(base_map)])
            painter.drawPolygon(to_pixels.map(outline))

    def _paint_handles(self, painter: QPainter, stage: Stage) -> None:
        selected, to_pixels = self._document.selection.things, self.to_pixels()
        for handle in self.handles(stage, selected):
            colour = QColor(handle.colour)
            is_patch = handle.part in stage.walls or handle.part in stage.holes
            hole = stage.holes.get(handle.part)
            line = Qt.PenStyle.DashLine if hole and not hole.has_size else Qt.PenStyle.SolidLine
            painter.setPen(QPen(colour, 2 if handle.part in selected else 1, line))
            colour.setAlpha(255 if handle.is_grip else 50 * is_patch)
            painter.setBrush(colour)
            if is_patch or handle.part in selected:
                painter.drawPolygon(to_pixels.map(handle.shape))
            if (wall := stage.walls.get(handle.part)) and not handle.is_grip:
                foot, top = (
                    [QPointF(*p) for p in trapezoid_corners(wall, height)]
                    for height in (0, wall.height)
                )
                painter.drawPolygon(to_pixels.map(QPolygonF(top)))
                painter.drawLines(
                    [to_pixels.map(QLineF(a, b)) for a, b in zip(foot, top, strict=True)]
                )
        # Outline the screen at the selected entry's scroll position.
        for entry in (each for each in stage.entries if each.id in selected):
            painter.setPen(QPen(QColor("white"), 1, Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(to_pixels.mapRect(QRectF(stage.camera_at(entry.at), 0, *stage.screen)))

    def _begin_drag(self, event: QMouseEvent) -> Drag | None:
        stage, pixel, toolbox = self._document.stage, event.position(), self.toolbox
        if stage is None:
            return None
        at = self.to_pixels().inverted()[0].map(pixel)
        flags = [flag for flag, place in self.flags(stage) if place.contains(pixel)]
        every = self.handles(stage, self._document.selection.things)
        handles = [h for h in every if h.shape.containsPoint(at, Qt.FillRule.OddEvenFill)]
        under: list[Handle | EntryMarker] = [
            *sorted(handles, key=lambda each: each.is_grip),
            *flags,
        ]
        if event.button() == Qt.MouseButton.RightButton and under:
            open_menu = partial(self._open_menu, under[-1].part, event.globalPosition().toPoint())
            return drag_or_click(
                self._drag_to_pan(pixel), lambda: self.to_pixels().map(at), open_menu
            )
        if event.button() != Qt.MouseButton.LeftButton:
            return self._drag_to_pan(pixel)
        if toolbox.tool.id == "place" and toolbox.options.placeable and not flags:
            self._add_spawn(stage, toolbox.options.placeable.resource_id, at)
        elif under:
            return self._drag_part(stage, under[-1].part, under[-1].changes, pixel)
        else:
            self._document.select_only()
            return self._drag_to_pan(pixel)
        return None

    def _open_menu(self, part: Id, at: QPoint) -> None:
        self._document.select_only(things=frozenset([part]))
        self.right_clicked.emit(at)

    def _add_spawn(self, stage: Stage, object_id: Id, at: QPointF) -> None:
        """Add a spawn at a point, with an `at` just before it would scroll into view."""
        along = stage.width - at.x() if stage.runs_left else at.x()
        scroll_position = max(round(along) - stage.screen[0] - 40, 0)
        x, z = (
            round(at.x() - stage.camera_at(scroll_position)),
            min(max(round(at.y()), stage.far), stage.near),
        )
        spawn = Spawn(new_id("spawn"), scroll_position, object_id, x, z)
        self._document.apply("Place", in_stage(stage.id, partial(add_entry, entry=spawn)))
        self._document.select_only(things=frozenset([spawn.id]))
        self.toolbox.set_tool("select")

    def _drag_part(self, stage: Stage, part: Id, changes: DragChanges, start: QPointF) -> Drag:
        self._document.select_only(things=frozenset([part]))
        with undo_step(self._document, "Move") as gesture:
            while (at := (yield)) is not None:
                moved = ((at - start) / self._zoom(stage)).toPoint()
                gesture.update(
                    in_stage(
                        stage.id,
                        partial(change_part, name=part, fields=changes(moved.x(), moved.y())),
                    )
                )

    def _drag_to_pan(self, start: QPointF) -> Drag:
        first = self.horizontalScrollBar().value()
        while (at := (yield)) is not None:
            self.horizontalScrollBar().setValue(
                first - round((at.x() - start.x()) / self.to_pixels().m11())
            )
