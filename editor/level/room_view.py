"""The 3D view of a level: draws it, picks faces and objects, and passes drags to the tool."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import QElapsedTimer, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from editor.edits.level.textures import faces_of
from editor.edits.level.things import things_of
from editor.level.flying import fly_drag
from editor.level.map_painting import paint_pins
from editor.level.reach_painting import ReachMarks, moves_in, paint_trails
from editor.level.tool import CursorHit, describe_hit
from editor.level.toolbox import Toolbox
from editor.render import legend
from editor.render.camera import Orbit, Position
from editor.render.framing import (
    hero_of,
    orbit_behind,
    room_corners,
    room_focus_points,
    without_rooms_above,
)
from editor.render.level_scene import level_scene
from editor.render.picking import FaceHit, Ray, first_hit, ray_through
from editor.render.pins import Pin, marker_pin
from editor.render.scene import (
    Marks,
    face_marks,
    floor_marks,
    translucent,
)
from editor.render.sector_marks import lava_marks, trigger_marks
from editor.widgets.drags import Drag, DragRunner, drag_or_click
from editor.widgets.viewport import (
    SceneAndView,
    Viewport,
    draw_centred_text,
    orbit_drag,
    orbit_pan_drag,
    wheel_zoom_factor,
)
from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.incremental import latest
from engine.model.level import Item, Level
from engine.model.room import Prop, Room

_SELECTED, _TRIGGERED = translucent(legend.SELECTION, 0.55), translucent(legend.TRIGGER, 0.25)
_LAVA = translucent(legend.LAVA, 0.4)
_PIN_RADIUS, _PIN_REACH, _ITEM_RADIUS = 4, 12, 330
_CHEST_HEIGHT = 380
_NEAREST = 4 * SECTOR
_ANIMATION_MS, _COST_FACTOR = 200, 9
"""Animated textures redraw every 200 ms, or every 9 times a frame's cost if that is longer."""


class RoomView(Viewport):
    """The Level workspace's 3D view."""

    pointed = Signal(str)
    right_clicked = Signal(CursorHit, QPoint)

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__()
        self._toolbox, self._document = toolbox, toolbox.document
        self.orbit = Orbit()
        self._clock, self._animation_timer = QElapsedTimer(), QTimer(self, interval=_ANIMATION_MS)
        self._clock.start()
        self._animation_timer.timeout.connect(self._animate_textures)
        self._has_drag = False
        self._reach_marks = ReachMarks()
        self._framed: list[Position] = []
        """The points kept in view when the pane is resized, until the user moves the camera."""
        self.setMouseTracking(True)
        DragRunner(self, self._begin_drag)
        toolbox.analyser.geometry_ready.connect(self.refresh)
        toolbox.reach.progressed.connect(self._on_reach_progressed)
        toolbox.analyser.finished.connect(self._update_animation_timer)

    def follow_document(self) -> None:
        """Redraw after an edit. During a drag on the map, wait for the rebuilt meshes instead."""
        if self._has_drag or not self._document.is_dragging:
            self.refresh()

    def reset_camera(self) -> None:
        """Frame the current room, since a whole level would be too small to see."""
        level, room = self._document.level, self._document.room
        hero = hero_of(self._document.project, level) if level else None
        self.orbit = orbit_behind(hero)
        self.frame(room_focus_points(room, hero) if room else [])

    def frame_all(self) -> None:
        self.orbit = Orbit()
        self.frame(room_corners(self._shown_rooms().values()))

    def frame(self, points: list[Position]) -> None:
        self._framed = points
        self.orbit.frame(points, self.width() / self.height())
        self.orbit.distance = max(self.orbit.distance, _NEAREST)
        self.refresh()

    def scene_and_view(self) -> SceneAndView | None:
        document, toolbox = self._document, self._toolbox
        if (level := document.level) is None or (room := document.room) is None:
            return None
        scene = level_scene(
            document.project, level, toolbox.layers.flipped, frozenset(self._shown_rooms())
        )
        marks = (*self._marks(level, room), *scene.marks)
        return scene._replace(marks=marks, seconds=self._clock.elapsed() / 1000), self.orbit.view()

    def pixel_of(self, position: Position) -> QPointF | None:
        """Return the widget position of a world point, or None if it is behind the camera."""
        x, y, depth = self.orbit.view().pixel_matrix(self.width(), self.height()) @ (*position, 1)
        return QPointF(x / depth, y / depth) if depth > 0 else None

    def hit_at(self, pixel: QPointF) -> CursorHit | None:
        level, toolbox = self._document.level, self._toolbox
        shown = list(self._shown_rooms().values())
        return self._cursor_hit(level, toolbox.layers.flipped, shown, 0, pixel) if level else None

    def paint_over(self, painter: QPainter) -> None:
        if self._document.room is None:
            draw_centred_text(painter, self, "Rooms that you draw on the map are shown here.")
            return
        room = self._document.room
        if self._toolbox.layers.reach and (report := self._toolbox.reach.report):
            paint_trails(painter, moves_in(room, report.one_way), legend.NO_RETURN, self.pixel_of)
        if route := self._toolbox.route_result():
            colour = legend.CUT if route.fails else legend.ROUTE
            paint_trails(painter, route.moves, colour, self.pixel_of)
        markers = (
            ((marker_pin(it), self.pixel_of(it.position)) for it in room.markers) if room else ()
        )
        pins = {pin: at for pin, at in markers if at is not None} | dict(self._pins())
        paint_pins(
            painter,
            pins,
            pins.__getitem__,
            _PIN_RADIUS,
            self._document.selection.things,
            named=False,
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._framed:
            self.frame(self._framed)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() and (cursor := self.hit_at(event.position())):
            self.pointed.emit(
                describe_hit(self._toolbox.sector_map(), cursor, self._toolbox.reach_layer())
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._framed = []
        self.orbit.zoom(1 / wheel_zoom_factor(event))
        self.refresh()

    def _shown_rooms(self) -> Mapping[Id, Room]:
        toolbox, level, room = self._toolbox, self._document.level, self._document.room
        if level is None:
            return {}
        inputs = level.rooms, self._document.selection.room, toolbox.layers
        return latest(
            level, RoomView, inputs, lambda: without_rooms_above(toolbox.shown_rooms(), room)
        )

    def _on_reach_progressed(self) -> None:
        if self._toolbox.layers.reach and self.isVisible():
            self.refresh()

    def _update_animation_timer(self) -> None:
        level = self._document.level
        has_water = level is not None and any(room.water for room in level.rooms)
        is_animated = has_water or any(tile.next for tile in self._document.project.tiles)
        (self._animation_timer.start if is_animated else self._animation_timer.stop)()

    def _animate_textures(self) -> None:
        """Redraw, unless a dialog is open: drawing holds the GIL and would slow its work down."""
        if QApplication.activeModalWidget() is None:
            self._animation_timer.setInterval(max(_ANIMATION_MS, _COST_FACTOR * self.draw_now()))

    def _marks(self, level: Level, room: Room) -> Iterator[Marks]:
        selection = self._document.selection
        shown = frozenset(each.id for each in self._shown_rooms().values())
        if layer := self._toolbox.reach_layer():
            rooms = self._shown_rooms().values()
            yield from self._reach_marks.marks(layer, rooms, self._toolbox.layers.flipped)
        else:
            yield lava_marks(level, shown, _LAVA)
        if self._toolbox.layers.triggers:
            yield trigger_marks(level, shown, _TRIGGERED)
        faces = faces_of(level, room.id)
        chosen = faces.faces_at(selection.face) if selection.face else []
        if chosen and self._toolbox.tool.id != "paint":
            yield face_marks(room, faces.mesh, chosen, _SELECTED)
        else:
            yield floor_marks([(room, selection.cells)], _SELECTED)

    def _pins(self) -> Iterator[tuple[Pin, QPointF]]:
        """Yield pins for the selection, and for the current room's objects that have no mesh."""
        if (sector_map := self._toolbox.sector_map()) is None:
            return
        selection, known = self._document.selection, things_of(sector_map.level)
        here = (selection.room, sector_map.level.base_room_id(selection.room), "")
        items = sector_map.level.items.mapping
        for pin in [
            it for it in sector_map.pins if it.id not in items or it.id in selection.things
        ]:
            thing, room = known[pin.id]
            has_no_mesh = not isinstance(thing, Item | Prop) and room in here
            at = (
                self.pixel_of(thing.position) if has_no_mesh or pin.id in selection.things else None
            )
            if at is not None:
                yield pin._replace(yaw=None), at

    def _ray(self, pixel: QPointF) -> Ray:
        right, up = 2 * pixel.x() / self.width() - 1, 1 - 2 * pixel.y() / self.height()
        return ray_through(self.orbit.view(), self.width() / self.height(), right, up)

    def _first_hit(self, ray: Ray, shown: list[Room], layout: Mapping[Id, Room]) -> FaceHit | None:
        return first_hit(ray, shown, layout, hits_invisible=self._toolbox.tool.id == "paint")

    def _cursor_hit(
        self, level: Level, flipped: bool, shown: list[Room], height: float, pixel: QPointF
    ) -> CursorHit:
        ray = self._ray(pixel)
        hit = self._first_hit(ray, shown, level.layout(flipped))
        x, _, z = (ray.at_height(height) / SECTOR).tolist()
        return CursorHit(pixel, x, z, hit.room, hit.face) if hit else CursorHit(pixel, x, z)

    def _thing_at(self, level: Level, pixel: QPointF, farthest: float) -> Id:
        for pin, at in self._pins():
            if (at - pixel).manhattanLength() <= _PIN_REACH:
                return pin.id
        ray, shown, near = self._ray(pixel), self._shown_rooms(), []
        for thing, room in things_of(level).values():
            if isinstance(thing, Item | Prop) and level.base_room_id(room) in shown:
                offset = np.add(thing.position, (0, _CHEST_HEIGHT, 0)) - ray.origin
                along = offset @ ray.direction
                if (
                    0 < along < farthest + _ITEM_RADIUS
                    and offset @ offset - along**2 < _ITEM_RADIUS**2
                ):
                    near.append((along, thing.id))
        return min(near, default=(0, ""))[1]

    def _begin_drag(self, event: QMouseEvent) -> Drag | None:
        at, level, button = event.position(), self._document.level, event.button()
        self._framed = []
        is_right = button == Qt.MouseButton.RightButton
        if level is None or not (is_right or button == Qt.MouseButton.LeftButton):
            return orbit_pan_drag(self, self.orbit, at)
        shown, flipped = list(self._shown_rooms().values()), self._toolbox.layers.flipped
        hit = self._first_hit(ray := self._ray(at), shown, level.layout(flipped))
        if hit is None or event.modifiers() & Qt.KeyboardModifier.AltModifier:
            return (fly_drag if is_right else orbit_drag)(self, self.orbit, at)
        # A drag picks from the level as it was, so that raised floors do not catch the cursor.
        hit_at = partial(self._cursor_hit, level, flipped, shown, ray.at(hit.distance)[1])
        start = hit_at(at)._replace(thing=self._thing_at(level, at, hit.distance))
        if not is_right:
            return self._tracked_drag(self._toolbox.begin_drag(event, start, hit_at))
        # The orbit's centre stays still on screen, so use a point half way to it.
        anchor = partial(self.pixel_of, tuple(ray.at(hit.distance / 2)))
        open_menu = partial(self.right_clicked.emit, start, event.globalPosition().toPoint())
        return drag_or_click(fly_drag(self, self.orbit, at), anchor, open_menu)

    def _tracked_drag(self, drag: Drag | None) -> Drag:
        """Run a tool's drag, noting that it is in this view."""
        self._has_drag = True
        try:
            yield from drag or ()
        finally:
            self._has_drag = False
