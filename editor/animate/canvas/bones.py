"""The Pose tool: drag a bone's knob to rotate it, or the root joint to move the model."""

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
from editor.widgets.drags import Drag, undo_step
from engine.model.animation import Box, Pose
from engine.model.cache import identity_cache
from engine.model.objects import Bone
from engine.model.posing import Floats, bone_matrices, bone_spheres

_HIT_RADIUS = 14


class BoneLayer:
    """Paints the bones on the canvas, and starts the drags that pose them."""

    def __init__(self, context: AnimateContext) -> None:
        self._context, self._document = context, context.document

    def bone_lines(self, view: Projection) -> list[QLineF]:
        """Return a line from each bone's joint to its knob, in pixels."""
        if self._context.tool is not Tool.POSE or not (shown := self._context.current):
            return []
        obj, animation, frame = shown
        assert isinstance(frame.picture, Pose)
        matrices = bone_matrices(obj.bones, animation.keyframes, frame.picture.tick)
        return [
            QLineF(view.pixel(matrix[:3, 3]), view.pixel(matrix[:3, :3] @ knob + matrix[:3, 3]))
            for matrix, knob in zip(matrices, _knob_positions(obj.bones), strict=True)
        ]

    def paint(self, painter: QPainter, view: Projection) -> None:
        if not (levers := self.bone_lines(view)):
            return
        painter.setPen(QPen(theme.faint_on_backdrop(), 1, Qt.PenStyle.DotLine))
        paint_wire_box(painter, view, self._bounds())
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

    def press(self, at: QPointF, view: Projection) -> Drag | None:
        if not (levers := self.bone_lines(view)):
            return None
        selected = self._document.selection.bone
        # Seen from the side, left and right limbs cover each other. The selected one wins.
        distance, bone = min(
            (QLineF(lever.p2(), at).length() - 4 * (number == selected), number)
            for number, lever in enumerate(levers)
        )
        if handle_at([Handle(levers[0].p1(), ())], at) and distance > 2:
            return self._drag_root(at, view)
        return self._drag_rotation(bone, at, view) if distance <= _HIT_RADIUS else None

    def _bounds(self) -> Box:
        """Return the bounding box stored for the nearest keyframe."""
        animation = self._document.animation
        assert animation and animation.keyframes
        (key,) = poses.nearest_keyframes(animation, [self._document.selection.frame])
        left, right, bottom, top, back, front = animation.keyframes.bounds[key].tolist()
        return Box(back, front, bottom, top, left, right)

    def _drag_root(self, start: QPointF, view: Projection) -> Drag:
        context, keys = self._context, go_to_keyframe(self._context, bone=0)
        assert self._document.object
        move = partial(poses.move_root, obj=self._document.object, keys=keys)
        with undo_step(self._document, "Move pose") as gesture:
            while (at := (yield)) is not None:
                by = view.unproject(at - start, view.visible_axes)
                gesture.update(context.edit(partial(move, by=by)) if any(by) else lambda same: same)

    def _drag_rotation(self, bone: int, start: QPointF, view: Projection) -> Drag:
        """Rotate a bone about the line of sight as the mouse moves."""
        context, keys = self._context, go_to_keyframe(self._context, bone)
        assert self._document.object
        turn = partial(poses.rotate_bone, obj=self._document.object, keys=keys, bone=bone)
        joint, (across, down) = self.bone_lines(view)[bone].p1(), view.axes / view.scale
        in_view = np.outer(across, across) + np.outer(down, down)
        quarter = np.outer(down, across) - np.outer(across, down)
        with undo_step(self._document, "Turn bone") as gesture:
            while (at := (yield)) is not None:
                angle = math.radians(QLineF(joint, at).angleTo(QLineF(joint, start)))
                matrix = np.eye(3) + (math.cos(angle) - 1) * in_view + math.sin(angle) * quarter
                gesture.update(
                    context.edit(partial(turn, turn=matrix)) if angle else lambda same: same
                )


def go_to_keyframe(context: AnimateContext, bone: int | None) -> list[int]:
    """Return the keyframes to pose, and move the playhead onto the nearest one."""
    document, animation = context.document, context.document.animation
    assert animation and animation.keyframes
    keys, frame = (
        poses.nearest_keyframes(animation, document.selection.frames),
        document.selection.frame,
    )
    if len(document.selection.frames) == 1:
        on_key = Pose(keys[0] * animation.keyframes.spacing)
        frame = next((n for n, it in enumerate(animation.frames) if it.picture == on_key), frame)
    document.select(frame=frame, bone=bone, box=None, transition=None)
    return keys


@identity_cache(keep=4)
def _knob_positions(bones: tuple[Bone, ...]) -> list[Floats]:
    """Return each bone's knob: at its centre, or ahead if the centre is at its joint."""
    return [
        centre if np.linalg.norm(centre) > radius / 3 else np.array((0, 0, max(radius, 32) * 1.0))
        for centre, radius in bone_spheres(bones)
    ]
