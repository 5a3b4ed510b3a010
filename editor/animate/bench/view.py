"""The bench's side view and its camera framing: the fixture, characters and trajectory."""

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

from editor.animate.bench.bench import Bench
from editor.animate.bench.fixtures import (
    SidePoint,
    fields_after_drag,
    handle_positions,
    solid_polygons,
    water_polygon,
)
from editor.animate.bench.simulation import DUMMY, EntityPose, Fixture
from editor.animate.bench.trajectory import BLOCKED, HIT, HURT, LANDS, Trajectory
from editor.animate.canvas.painting import frame_bounds, paint_sprite
from editor.animate.canvas.projection import sprite_projection
from editor.animate.colours import BOX_COLOURS, FORWARD_SPEED, MARKER_COLOURS, on_backdrop
from editor.edits.objects.boxes import BoxKind, boxes_of
from editor.edits.objects.frames import MarkerKind
from editor.render import scene
from editor.render.batches import MeshInstance
from editor.render.camera import Orbit
from editor.widgets import theme
from editor.widgets.camera_2d import Camera2D, scale_to_fit
from editor.widgets.drags import Cancelled, Drag, DragRunner
from editor.widgets.viewport import SceneAndView, Viewport, draw_centred_text, wheel_zoom_factor
from engine.model.angles import QUARTER_TURN
from engine.model.animation import Sprite
from engine.model.base import NEUTRAL_LIGHT

_HIT_COLOUR = BOX_COLOURS[BoxKind.ATTACK]
MARK_COLOURS = {kind.value: colour for kind, colour in MARKER_COLOURS.items()} | {
    HIT: _HIT_COLOUR,
    HURT: _HIT_COLOUR,
    BLOCKED: BOX_COLOURS[BoxKind.BODY],
    LANDS: theme.faint,
}

_FROM_THE_RIGHT = -90
_GROUND, _WATER = QColor(128, 134, 148, 60), QColor(60, 130, 220, 50)
_DIMMED = (0.4, 0.45, 0.55)
"""The dummy's tint, since it often looks the same as the subject."""
_HANDLE_RADIUS = 9
_SCALES = (0.001, 16)
_MAX_LABELS = 12
_TOP_MARGIN, _BOTTOM_MARGIN = 16, 42
"""Pixels for the notes, and under the floor for labels."""


class BenchView(Viewport):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self._camera = Camera2D(self, _SCALES)
        self._camera_locked_for: object = None
        """The move for which automatic framing is off, after a pan, zoom or drag."""
        DragRunner(self, self._begin_drag)
        bench.changed.connect(self._fit_camera)
        bench.moved.connect(self._follow_subject)

    def to_pixels(self) -> QTransform:
        """Return the transform from (forward, up) to pixels."""
        return self._camera.to_pixels()

    def handles(self) -> Iterator[tuple[str, QPointF]]:
        """Yield each draggable field of the setup, with its handle's pixel position."""
        for field, at in self._handle_points().items():
            yield field, self.to_pixels().map(QPointF(*at)) + QPointF(0, 7 * (field == "dummy"))

    def scene_and_view(self) -> SceneAndView | None:
        meshes = list[MeshInstance]()
        for each in self._poses():
            at = (0, each.up, each.forward)
            place = scene.placement_matrix(at, each.yaw, self._scale_of(each), each.pitch)
            lit = (NEUTRAL_LIGHT * 5 // 4, _DIMMED if each.obj.id == DUMMY else (1.0, 1.0, 1.0))
            meshes += scene.item_instances(each.obj, each.animation, each.posed_frame, place, *lit)
        project = self._bench.document.project
        centre, distance = self._camera.centre, self.height() / self._camera.scale
        orbit = Orbit((0, centre.y(), centre.x()), distance, _FROM_THE_RIGHT, 0, is_flat=True)
        return (scene.Scene(project, meshes), orbit.view()) if meshes else None

    def paint_over(self, painter: QPainter) -> None:
        bench, plane = self._bench, self.to_pixels()
        if bench.trajectory is None:
            draw_centred_text(painter, self, "\n".join(bench.notes))
            return
        font = painter.font()
        font.setPixelSize(11)
        painter.setFont(font)
        if not any(it.obj.bones or it.obj.billboards for it in self._poses()):
            # A sprite that is blended needs something to be blended with.
            painter.fillRect(self.rect(), theme.backdrop())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_WATER)
        painter.drawPolygon(plane.map(_polygon(water_polygon(bench.setup))))
        painter.setPen(theme.faint_on_backdrop())
        painter.setBrush(_GROUND)
        for solid in solid_polygons(
            bench.setup, pit_depth=4 * bench.simulation_class.character_height
        ):
            painter.drawPolygon(plane.map(_polygon(solid)))
        for pose in self._poses():
            self._paint_pose(painter, plane, pose)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if bench.ghost:
            pen = QPen(theme.faint_on_backdrop(), 1.5, Qt.PenStyle.DashLine)
            self._paint_arc(painter, plane, bench.ghost, pen, is_ghost=True)
        self._paint_arc(painter, plane, bench.trajectory, QPen(on_backdrop(FORWARD_SPEED), 2))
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
        self._fit_camera()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._camera_locked_for = self._move_key()
        self._camera.zoom(wheel_zoom_factor(event), event.position())
        self.refresh()

    def _move_key(self) -> object:
        rig = self._bench.setup
        return rig.object, rig.animation, rig.is_driven, rig.fixture

    def _handle_points(self) -> dict[str, SidePoint]:
        grips = handle_positions(self._bench.setup)
        return {field: at for field, at in grips if field not in self._bench.required_setup}

    def _poses(self) -> list[EntityPose]:
        now = self._bench.now
        return [*now.others, now.subject] if now else []

    def _scale_of(self, pose: EntityPose) -> float:
        return pose.obj.scale if self._bench.simulation_class.is_scaled else 1

    def _fit_camera(self) -> None:
        if self._bench.trajectory and self._camera_locked_for != self._move_key():
            extent = framed_area(self._bench, self._handle_points().values())
            room = QSizeF(self.width(), self.height() - _BOTTOM_MARGIN - _TOP_MARGIN)
            self._camera.scale = scale_to_fit(extent.size(), room)
            floor = QPointF(self.width() / 2, self.height() - _BOTTOM_MARGIN)
            self._camera.place(QPointF(extent.center().x(), extent.y()), floor)
        self._follow_subject()

    def _follow_subject(self) -> None:
        if self._bench.setup.is_driven and self._bench.now:
            forward, centre = self._bench.now.subject.forward, self._camera.centre
            slack = self._camera.visible_area().width() * 0.35
            centre.setX(min(max(centre.x(), forward - slack), forward + slack))
        self.refresh()

    def _paint_pose(self, painter: QPainter, plane: QTransform, pose: EntityPose) -> None:
        scale, frame = self._scale_of(pose), pose.posed_frame
        facing = 1 if abs(pose.yaw) <= QUARTER_TURN else -1
        own = QTransform(scale * facing, 0, 0, scale, pose.forward, pose.up) * plane
        is_seen = bool(pose.obj.bones)
        if isinstance(frame.picture, Sprite):
            projection = sprite_projection(
                abs(own.m11()), own.map(QPointF()), faces_left=facing < 0
            )
            painter.setOpacity(0.6 if pose.obj.id == DUMMY else 1)
            project = self._bench.document.project
            is_seen |= paint_sprite(painter, projection, project, pose.obj, frame.picture)
            painter.setOpacity(1)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for kind in BoxKind:
            if kind is BoxKind.ATTACK or pose.obj.id == DUMMY or not is_seen:
                painter.setPen(on_backdrop(BOX_COLOURS[kind]))
                for box in boxes_of(frame, kind):
                    face = QRectF(QPointF(box.back, box.bottom), QPointF(box.front, box.top))
                    painter.drawRect(own.mapRect(face))

    def _paint_arc(
        self,
        painter: QPainter,
        plane: QTransform,
        arc: Trajectory,
        pen: QPen,
        is_ghost: bool = False,
    ) -> None:
        painter.setPen(pen)
        painter.drawPolyline(plane.map(_polygon(dict.fromkeys(arc.path))))
        taken: list[QRectF] = []
        for tick, alike in groupby(arc.marks[-_MAX_LABELS:], lambda mark: mark.moment.tick):
            marks = list(alike)
            names = [mark.label for mark in marks if mark.label != LANDS] or [LANDS]
            pose, colour = marks[0].moment.subject, on_backdrop(MARK_COLOURS[names[0]])
            at = plane.map(QPointF(pose.forward, pose.up))
            painter.setPen(colour)
            painter.setBrush(Qt.BrushStyle.NoBrush if is_ghost else colour)
            painter.drawEllipse(at, 3.5, 3.5)
            if not is_ghost:
                is_low = not marks[0].moment.is_airborne or names[0] == MarkerKind.JUMP
                self._paint_label(painter, f"{', '.join(names)}\ntick {tick}", at, taken, is_low)

    def _paint_label(
        self, painter: QPainter, text: str, at: QPointF, taken: list[QRectF], is_low: bool
    ) -> None:
        """Draw a label behind or below its point, clear of the dummy and of other labels."""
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

    def _begin_drag(self, event: QMouseEvent) -> Drag | None:
        at = event.position()
        if self._bench.trajectory and event.button() == Qt.MouseButton.LeftButton:
            for field, handle in self.handles():
                if QLineF(handle, at).length() <= _HANDLE_RADIUS:
                    return self._handle_drag(field)
        return self._pan_drag(at)

    def _pan_drag(self, at: QPointF) -> Drag:
        while (to := (yield)) is not None:
            self._camera_locked_for = self._move_key()
            self._camera.pan(to - at)
            self.refresh()
            at = to

    def _handle_drag(self, field: str) -> Drag:
        bench, to_plane = self._bench, self.to_pixels().inverted()[0]
        old, locked_for, self._camera_locked_for = (
            bench.setup,
            self._camera_locked_for,
            self._move_key(),
        )
        try:
            while (at := (yield)) is not None:
                place = to_plane.map(at)
                bench.adjust(False, **fields_after_drag(old, field, (place.x(), place.y())))
        except Cancelled:
            bench.adjust(**old._asdict())
            raise
        finally:
            self._camera_locked_for = locked_for
            bench.adjust()


def _polygon(points: Iterable[SidePoint]) -> QPolygonF:
    return QPolygonF([QPointF(*at) for at in points])


def framed_area(bench: Bench, grips: Iterable[SidePoint]) -> QRectF:
    """Return the (forward, up) bounds of the trajectory and its ghost, or of a driven start."""
    assert bench.trajectory
    setup, stature = bench.setup, bench.simulation_class.character_height
    points = [(0.0, 0.0), *grips]
    if setup.is_driven:
        _, tall = _vertical_span(bench.trajectory.samples[0].subject, bench)
        points += [(-stature, 0), (2 * stature, 1.2 * stature + max(stature, tall))]
    else:
        for arc in filter(None, (bench.trajectory, bench.ghost)):
            subjects = [moment.subject for moment in arc.samples]
            dummies = (it for moment in arc.samples for it in moment.others if it.obj.id == DUMMY)
            points += _heads_and_feet([*subjects, *dummies, *arc.samples[0].others], bench)
    forwards, ups = zip(*points, strict=True)
    has_bottom = setup.fixture in (Fixture.SLOPE, Fixture.WATER)
    low = min(ups) if has_bottom else max(min(ups), -stature)
    extent = QRectF(QPointF(min(forwards), low), QPointF(max(forwards), max(ups)))
    return extent.adjusted(-0.7 * stature, 0, 0.7 * stature, 0.15 * stature)


def _heads_and_feet(poses: Iterable[EntityPose], bench: Bench) -> Iterator[SidePoint]:
    spans: dict[tuple[int, int], tuple[float, float]] = {}
    for pose in poses:
        key = id(pose.obj), id(pose.animation.keyframes or pose.posed_frame)
        if key not in spans:
            spans[key] = _vertical_span(pose, bench)
        yield from ((pose.forward, pose.up + height) for height in spans[key])


def _vertical_span(pose: EntityPose, bench: Bench) -> tuple[float, float]:
    """Return a pose's bottom and top. A sprite counts as at least one character high."""
    simulation, keyframes = bench.simulation_class, pose.animation.keyframes
    scale = pose.obj.scale if simulation.is_scaled else 1
    if keyframes and len(keyframes.bounds):
        heights = keyframes.bounds[:, 2:4] * scale
        return min(float(heights.min()), 0), float(heights.max())
    outline = frame_bounds(bench.document.project, pose.obj, pose.animation, pose.posed_frame)
    return 0, max(simulation.character_height, outline.top * scale if outline else 0)
