"""Posing: a knob on each bone turns it about its joint, and the first joint moves the figure."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from editor.animate.canvas.boxes import paint_wire_box
from editor.animate.canvas.handles import Handle, handle_at, paint_handles
from editor.animate.canvas.projection import Projection
from editor.animate.colours import BONE, on_backdrop
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects import poses
from editor.widgets import theme
from editor.widgets.drags import Drag, one_step
from engine.model.animation import Box, Pose
from engine.model.cache import identity_cache
from engine.model.objects import Bone
from engine.model.posing import Floats, bone_matrices, touch_spheres

_REACH = 14


class BoneLayer:
    def __init__(self, desk: AnimateContext) -> None:
        self._desk, self._document = desk, desk.document

    def levers(self, lens: Projection) -> list[QLineF]:
        """From each bone's joint to its knob."""
        if self._desk.tool is not Tool.POSE or not (shown := self._desk.shown):
            return []
        obj, animation, frame = shown
        assert isinstance(frame.picture, Pose)
        matrices = bone_matrices(obj.bones, animation.keyframes, frame.picture.tick)
        return [
            QLineF(lens.pixel(matrix[:3, 3]), lens.pixel(matrix[:3, :3] @ knob + matrix[:3, 3]))
            for matrix, knob in zip(matrices, _knobs(obj.bones), strict=True)
        ]

    def paint(self, painter: QPainter, lens: Projection) -> None:
        if not (levers := self.levers(lens)):
            return
        painter.setPen(QPen(theme.faint_on_backdrop(), 1, Qt.PenStyle.DotLine))
        paint_wire_box(painter, lens, self._bounds())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        selected = self._document.selection.bone
        for number, lever in sorted(enumerate(levers), key=lambda each: each[0] == selected):
            colour = on_backdrop(BONE) if number == selected else theme.on_backdrop(210)
            painter.setPen(QPen(colour, 2 if number == selected else 1))
            painter.drawLine(lever)
            if number == selected:
                painter.setPen(on_backdrop(BONE, 120))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(lever.p1(), lever.length(), lever.length())
            painter.setPen(theme.backdrop())
            painter.setBrush(colour)
            painter.drawEllipse(lever.p2(), 3.5, 3.5)
        paint_handles(painter, [Handle(levers[0].p1(), ())], BONE)

    def press(self, at: QPointF, lens: Projection) -> Drag | None:
        if not (levers := self.levers(lens)):
            return None
        selected = self._document.selection.bone
        # Seen from the side, left and right limbs cover each other. The selected one wins.
        distance, bone = min(
            (QLineF(lever.p2(), at).length() - 4 * (number == selected), number)
            for number, lever in enumerate(levers)
        )
        if handle_at([Handle(levers[0].p1(), ())], at) and distance > 2:
            return self._moving(at, lens)
        return self._turning(bone, at, lens) if distance <= _REACH else None

    def _bounds(self) -> Box:
        """As they are stored for the nearest keyframe."""
        animation = self._document.animation
        assert animation and animation.keyframes
        (key,) = poses.keys_of(animation, [self._document.selection.frame])
        left, right, bottom, top, back, front = animation.keyframes.bounds[key].tolist()
        return Box(back, front, bottom, top, left, right)

    def _moving(self, start: QPointF, lens: Projection) -> Drag:
        desk, keys = self._desk, go_to_keyframe(self._desk, bone=0)
        assert self._document.object
        move = partial(poses.move_root, obj=self._document.object, keys=keys)
        with one_step(self._document, "Move pose") as gesture:
            while (at := (yield)) is not None:
                by = lens.shift(at - start, lens.seen_axes)
                gesture.update(desk.edit(partial(move, by=by)) if any(by) else lambda same: same)

    def _turning(self, bone: int, start: QPointF, lens: Projection) -> Drag:
        """About the line of sight."""
        desk, keys = self._desk, go_to_keyframe(self._desk, bone)
        assert self._document.object
        turn = partial(poses.turn_bone, obj=self._document.object, keys=keys, bone=bone)
        joint, (across, down) = self.levers(lens)[bone].p1(), lens.axes / lens.scale
        in_view = np.outer(across, across) + np.outer(down, down)
        quarter = np.outer(down, across) - np.outer(across, down)
        with one_step(self._document, "Turn bone") as gesture:
            while (at := (yield)) is not None:
                angle = math.radians(QLineF(joint, at).angleTo(QLineF(joint, start)))
                matrix = np.eye(3) + (math.cos(angle) - 1) * in_view + math.sin(angle) * quarter
                gesture.update(
                    desk.edit(partial(turn, turn=matrix)) if angle else lambda same: same
                )


def go_to_keyframe(desk: AnimateContext, bone: int | None) -> list[int]:
    """Gives the keyframes that posing is for. Between two, the playhead goes to the nearer."""
    document, animation = desk.document, desk.document.animation
    assert animation and animation.keyframes
    keys, frame = poses.keys_of(animation, document.selection.frames), document.selection.frame
    if len(document.selection.frames) == 1:
        on_key = Pose(keys[0] * animation.keyframes.spacing)
        frame = next((n for n, it in enumerate(animation.frames) if it.picture == on_key), frame)
    document.select(frame=frame, bone=bone, box=None, transition=None)
    return keys


@identity_cache(keep=4)
def _knobs(bones: tuple[Bone, ...]) -> list[Floats]:
    """In the middle of each bone, or in front of one whose middle is its joint."""
    return [
        centre if np.linalg.norm(centre) > radius / 3 else np.array((0, 0, max(radius, 32) * 1.0))
        for centre, radius in touch_spheres(bones)
    ]
