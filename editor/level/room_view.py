"""The level in 3D."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from editor.level.toolbox import Toolbox
from editor.render.camera import Orbit
from editor.render.scene import floor_marks, level_scene, room_corners
from editor.shell.drags import Drag, DragRunner
from editor.shell.orbiting import panning, turning, zoom_of
from editor.shell.viewport import Shot, Viewport, write_centred

_SELECTED, _TRIGGERED = (1.0, 0.2, 0.2, 0.4), (0.9, 0.1, 0.9, 0.3)


class RoomView(Viewport):
    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__()
        self._toolbox, self._document = toolbox, toolbox.document
        self.orbit = Orbit()
        self.setToolTip(
            "Drag to orbit, drag with the right or middle button to pan, scroll to zoom"
        )
        DragRunner(self, self._begin)
        self._document.opened.connect(self.frame_all)
        self.frame_all()

    def frame_all(self) -> None:
        level = self._document.level
        self.orbit = Orbit()
        self.orbit.frame(room_corners(level.layout().values() if level else ()))
        self.refresh()

    def frame_room(self) -> None:
        self.orbit.frame(room_corners(filter(None, [self._document.room])))
        self.refresh()

    def shot(self) -> Shot | None:
        document, layers = self._document, self._toolbox.layers
        if (level := document.level) is None or (room := document.room) is None:
            return None
        shown = {each.id: each for each in level.layout(layers.flipped).values()}
        areas = [
            (shown[t.room], t.cells) for t in level.triggers if layers.triggers and t.room in shown
        ]
        marks = (
            floor_marks(areas, _TRIGGERED),
            floor_marks([(room, document.selection.cells)], _SELECTED),
        )
        scene = level_scene(document.project, level, layers.flipped)
        return scene._replace(marks=marks), self.orbit.view()

    def paint_over(self, painter: QPainter) -> None:
        if self._document.room is None:
            write_centred(painter, self, "This file has no rooms. Its objects are in Animate.")

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.orbit.zoom(1 / zoom_of(event))
        self.refresh()

    def _begin(self, event: QMouseEvent) -> Drag:
        move = turning if event.button() == Qt.MouseButton.LeftButton else panning
        return move(self, self.orbit, event.position())
