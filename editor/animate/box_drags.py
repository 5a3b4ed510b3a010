"""Drawing, moving and resizing boxes, in the plane of the figure's side view."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTransform

from editor.animate.desk import Desk
from editor.edits.boxes import BoxKind, Slot, add_box, boxes_of, move_edges
from editor.shell.drags import Drag, one_step
from engine.model.animation import Box, Frame, Sprite

ALL_EDGES = ("back", "front", "bottom", "top")

_GRIP = 6
_FIRST_DAMAGE = 10
_SKELETAL_HALF_WIDTH = 120


def slots_of(frame: Frame) -> Iterator[tuple[Slot, Box]]:
    """In the order in which they are painted."""
    for kind in BoxKind:
        for position, box in enumerate(boxes_of(frame, kind)):
            yield Slot(kind, position), box


def handles_of(box: Box) -> Iterator[tuple[QPointF, tuple[str, ...]]]:
    """Each corner and side, with the edges that it moves."""
    across = ((box.back, "back"), ((box.back + box.front) / 2, ""), (box.front, "front"))
    up = ((box.bottom, "bottom"), ((box.bottom + box.top) / 2, ""), (box.top, "top"))
    for x, side in across:
        for y, end in up:
            if side or end:
                yield QPointF(x, y), tuple(filter(None, (side, end)))


def grip_at(
    frame: Frame, selected: Slot | None, to_pixels: QTransform, pixel: QPointF
) -> tuple[Slot, tuple[str, ...]] | None:
    """A handle of the selected box, or else the smallest box under the pixel."""
    at = to_pixels.inverted()[0].map(pixel)
    inside = []
    for slot, box in slots_of(frame):
        for handle, edges in handles_of(box) if slot == selected else ():
            if (to_pixels.map(handle) - pixel).manhattanLength() <= _GRIP:
                return slot, edges
        if box.back <= at.x() <= box.front and box.bottom <= at.y() <= box.top:
            inside.append(((box.front - box.back) * (box.top - box.bottom), slot))
    return (min(inside)[1], ALL_EDGES) if inside else None


def moving(
    desk: Desk, slot: Slot, edges: tuple[str, ...], to_plane: QTransform, start: QPointF
) -> Drag:
    desk.document.select(box=slot, transition=None)
    frames, verb = desk.frames_of(slot), "Move" if edges == ALL_EDGES else "Resize"
    with one_step(desk.document, f"{verb} {slot.kind} box") as gesture:
        while (at := (yield)) is not None:
            shift = (to_plane.map(at) - to_plane.map(start)).toPoint()
            by = {edge: shift.x() if edge in ("back", "front") else shift.y() for edge in edges}
            gesture.update(desk.edit(partial(move_edges, frames=frames, slot=slot, by=by)))


def drawing(desk: Desk, kind: BoxKind, frame: Frame, to_plane: QTransform, start: QPointF) -> Drag:
    document, corner = desk.document, to_plane.map(start).toPoint()
    # A sprite's box without depth gets the game's own.
    half_width = 0 if isinstance(frame.picture, Sprite) else _SKELETAL_HALF_WIDTH
    add = partial(add_box, frames=document.selection.frames, kind=kind, damage=_FIRST_DAMAGE)
    slot = Slot(kind, len(boxes_of(frame, kind)))
    with one_step(document, f"Draw {kind} box") as gesture:
        while (at := (yield)) is not None:
            other = to_plane.map(at).toPoint()
            (back, front), (bottom, top) = (
                sorted((corner.x(), other.x())),
                sorted((corner.y(), other.y())),
            )
            if back == front or bottom == top:
                gesture.cancel()
                continue
            box = Box(back, front, bottom, top, -half_width, half_width)
            gesture.update(desk.edit(partial(add, box=box)))
            document.select(box=slot, transition=None)
    if document.selection.box == slot:
        desk.take(None)
