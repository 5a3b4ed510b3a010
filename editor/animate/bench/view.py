"""The bench from its side: the place, those in it, and the arc with what fires along it."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPen,
    QPolygonF,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)

from editor.animate.bench.arc import BLOCKED, HIT, HURT, LANDS, Arc
from editor.animate.bench.bench import Bench
from editor.animate.bench.fixtures import Spot, dragged, grips_of, solids_of, water_of
from editor.animate.bench.framing import extent_of
from editor.animate.bench.trial import DUMMY, Figure
from editor.animate.canvas.figures import paint_sprite
from editor.animate.canvas.projection import sprite_lens
from editor.animate.colours import BOX_COLOURS, FORWARD_SPEED, MARKER_COLOURS, on_backdrop
from editor.edits.objects.boxes import BoxKind, boxes_of
from editor.edits.objects.frames import MarkerKind
from editor.render import scene
from editor.render.camera import Orbit
from editor.widgets import theme
from editor.widgets.camera_2d import Camera2D, scale_to_fit
from editor.widgets.drags import Cancelled, Drag, DragRunner
from editor.widgets.orbiting import zoom_of
from editor.widgets.viewport import Shot, Viewport, write_centred
from engine.model.angles import QUARTER_TURN
from engine.model.animation import Sprite
from engine.model.base import NEUTRAL_LIGHT

_STRUCK = BOX_COLOURS[BoxKind.ATTACK]
MARK_COLOURS = {kind.value: colour for kind, colour in MARKER_COLOURS.items()} | {
    HIT: _STRUCK,
    HURT: _STRUCK,
    BLOCKED: BOX_COLOURS[BoxKind.BODY],
    LANDS: theme.faint,
}

_FROM_THE_RIGHT = -90
_GROUND, _WATER = QColor(128, 134, 148, 60), QColor(60, 130, 220, 50)
_DIMMED = (0.4, 0.45, 0.55)
"""The dummy is often the object's own double."""
_GRIP = 9
_SCALES = (0.001, 16)
_MOST_LABELS = 12
_HEAD, _FOOT = 16, 42
"""Pixels for the notes, and under the floor for labels."""


class BenchView(Viewport):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self._camera = Camera2D(self, _SCALES)
        self._held_for: object = None
        """The move for which the user has placed the camera, or is dragging something."""
        DragRunner(self, self._begin)
        bench.changed.connect(self._frame)
        bench.moved.connect(self._keep_up)

    def to_pixels(self) -> QTransform:
        """From (forward, up)."""
        return self._camera.to_pixels()

    def handles(self) -> Iterator[tuple[str, QPointF]]:
        """What can be dragged, by the rig's field, and where."""
        for field, at in self._grips().items():
            yield field, self.to_pixels().map(QPointF(*at)) + QPointF(0, 7 * (field == "dummy"))

    def shot(self) -> Shot | None:
        figures = list[scene.Figure]()
        for each in self._figures():
            at = (0, each.up, each.forward)
            place = scene.placement_of(at, each.yaw, self._scale_of(each), each.pitch)
            lit = (NEUTRAL_LIGHT * 5 // 4, _DIMMED if each.kind.id == DUMMY else (1.0, 1.0, 1.0))
            figures += scene.item_figures(each.kind, each.animation, each.shown, place, *lit)
        project = self._bench.document.project
        centre, distance = self._camera.centre, self.height() / self._camera.scale
        orbit = Orbit((0, centre.y(), centre.x()), distance, _FROM_THE_RIGHT, 0, is_flat=True)
        return (scene.Scene(project, figures), orbit.view()) if figures else None

    def paint_over(self, painter: QPainter) -> None:
        bench, plane = self._bench, self.to_pixels()
        if bench.arc is None:
            write_centred(painter, self, " ".join(bench.notes))
            return
        font = painter.font()
        font.setPixelSize(11)
        painter.setFont(font)
        if not any(it.kind.bones or it.kind.billboards for it in self._figures()):
            # A sprite that is blended needs something to be blended with.
            painter.fillRect(self.rect(), theme.backdrop())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_WATER)
        painter.drawPolygon(plane.map(_polygon(water_of(bench.rig))))
        painter.setPen(theme.faint_on_backdrop())
        painter.setBrush(_GROUND)
        for solid in solids_of(bench.rig, pit_depth=4 * bench.place.stature):
            painter.drawPolygon(plane.map(_polygon(solid)))
        for figure in self._figures():
            self._paint_figure(painter, plane, figure)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if bench.ghost:
            pen = QPen(theme.faint_on_backdrop(), 1.5, Qt.PenStyle.DashLine)
            self._paint_arc(painter, plane, bench.ghost, pen, is_ghost=True)
        self._paint_arc(painter, plane, bench.arc, QPen(on_backdrop(FORWARD_SPEED), 2))
        ink = theme.on_backdrop()
        for _, at in self.handles():
            painter.fillRect(QRectF(-4, -4, 8, 8).translated(at), ink)
        free = self.rect().adjusted(8, 4, -self.width() // 4, 0)
        for place, note in enumerate(bench.notes):
            painter.setPen(on_backdrop(theme.warning) if place else ink)  # The first sums up.
            free.setTop(painter.drawText(free, Qt.TextFlag.TextWordWrap, note).bottom() + 1)
        if now := bench.now:
            corner = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
            subject = now.subject
            lines = "\n".join(
                (f"Tick {now.tick}", subject.animation.name, f"frame {subject.frame}")
            )
            painter.setPen(theme.faint_on_backdrop())
            painter.drawText(self.rect().adjusted(8, 4, -8, 0), corner, lines)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._frame()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._held_for = self._move()
        self._camera.zoom(zoom_of(event), event.position())
        self.refresh()

    def _move(self) -> object:
        rig = self._bench.rig
        return rig.object, rig.animation, rig.is_driven, rig.fixture

    def _grips(self) -> dict[str, Spot]:
        grips = grips_of(self._bench.rig)
        return {field: at for field, at in grips if field not in self._bench.needs}

    def _figures(self) -> list[Figure]:
        now = self._bench.now
        return [*now.others, now.subject] if now else []

    def _scale_of(self, figure: Figure) -> float:
        return figure.kind.scale if self._bench.place.is_scaled else 1

    def _frame(self) -> None:
        if self._bench.arc and self._held_for != self._move():
            extent = extent_of(self._bench, self._grips().values())
            room = QSizeF(self.width(), self.height() - _FOOT - _HEAD)
            self._camera.scale = scale_to_fit(extent.size(), room)
            floor = QPointF(self.width() / 2, self.height() - _FOOT)
            self._camera.place(QPointF(extent.center().x(), extent.y()), floor)
        self._keep_up()

    def _keep_up(self) -> None:
        if self._bench.rig.is_driven and self._bench.now:
            forward, centre = self._bench.now.subject.forward, self._camera.centre
            slack = self._camera.visible_area().width() * 0.35
            centre.setX(min(max(centre.x(), forward - slack), forward + slack))
        self.refresh()

    def _paint_figure(self, painter: QPainter, plane: QTransform, figure: Figure) -> None:
        scale, frame = self._scale_of(figure), figure.shown
        facing = 1 if abs(figure.yaw) <= QUARTER_TURN else -1
        own = QTransform(scale * facing, 0, 0, scale, figure.forward, figure.up) * plane
        is_seen = bool(figure.kind.bones)
        if isinstance(frame.picture, Sprite):
            lens = sprite_lens(abs(own.m11()), own.map(QPointF()), faces_left=facing < 0)
            painter.setOpacity(0.6 if figure.kind.id == DUMMY else 1)
            project = self._bench.document.project
            is_seen |= paint_sprite(painter, lens, project, figure.kind, frame.picture)
            painter.setOpacity(1)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for kind in BoxKind:
            if kind is BoxKind.ATTACK or figure.kind.id == DUMMY or not is_seen:
                painter.setPen(on_backdrop(BOX_COLOURS[kind]))
                for box in boxes_of(frame, kind):
                    face = QRectF(QPointF(box.back, box.bottom), QPointF(box.front, box.top))
                    painter.drawRect(own.mapRect(face))

    def _paint_arc(
        self, painter: QPainter, plane: QTransform, arc: Arc, pen: QPen, is_ghost: bool = False
    ) -> None:
        painter.setPen(pen)
        painter.drawPolyline(plane.map(_polygon(dict.fromkeys(arc.path))))
        taken: list[QRectF] = []
        for tick, alike in groupby(arc.marks[-_MOST_LABELS:], lambda mark: mark.moment.tick):
            marks = list(alike)
            names = [mark.what for mark in marks if mark.what != LANDS] or [LANDS]
            figure, colour = marks[0].moment.subject, on_backdrop(MARK_COLOURS[names[0]])
            at = plane.map(QPointF(figure.forward, figure.up))
            painter.setPen(colour)
            painter.setBrush(Qt.BrushStyle.NoBrush if is_ghost else colour)
            painter.drawEllipse(at, 3.5, 3.5)
            if not is_ghost:
                is_low = not marks[0].moment.is_airborne or names[0] == MarkerKind.JUMP
                self._label(painter, f"{', '.join(names)}\ntick {tick}", at, taken, is_low)

    def _label(
        self, painter: QPainter, text: str, at: QPointF, taken: list[QRectF], is_low: bool
    ) -> None:
        """Behind its point, away from the dummy, or below it. It keeps clear of other labels."""
        metrics = painter.fontMetrics()
        plate = QRectF(QPointF(), metrics.size(0, text).toSizeF()).adjusted(0, 0, 6, 0)
        aside = -QPointF(plate.width() / 2 + 2.5 * metrics.height(), plate.height() / 2 + 6)
        plate.moveCenter(at + (QPointF(0, plate.height() / 2 + 12) if is_low else aside))
        plate.moveLeft(min(max(plate.left(), 0), self.width() - plate.width()))
        while other := next((each for each in taken if plate.intersects(each)), None):
            if is_low and other.right() + plate.width() < self.width():
                plate.moveLeft(other.right() + 1)
            else:
                plate.moveBottom(other.top() - 1)
        taken.append(plate)
        painter.drawLine(
            at, QPointF(plate.center().x(), plate.top()) if is_low else plate.bottomRight()
        )
        painter.fillRect(plate, theme.backdrop(200))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)

    def _begin(self, event: QMouseEvent) -> Drag | None:
        at = event.position()
        if self._bench.arc and event.button() == Qt.MouseButton.LeftButton:
            for field, handle in self.handles():
                if QLineF(handle, at).length() <= _GRIP:
                    return self._rigging(field)
        return self._looking(at)

    def _looking(self, at: QPointF) -> Drag:
        while (to := (yield)) is not None:
            self._held_for = self._move()
            self._camera.pan(to - at)
            self.refresh()
            at = to

    def _rigging(self, field: str) -> Drag:
        bench, to_plane = self._bench, self.to_pixels().inverted()[0]
        was, held_for, self._held_for = bench.rig, self._held_for, self._move()
        try:
            while (at := (yield)) is not None:
                place = to_plane.map(at)
                bench.adjust(False, **dragged(was, field, (place.x(), place.y())))
        except Cancelled:
            bench.adjust(**was._asdict())
            raise
        finally:
            self._held_for = held_for
            bench.adjust()


def _polygon(spots: Iterable[Spot]) -> QPolygonF:
    return QPolygonF([QPointF(*at) for at in spots])
