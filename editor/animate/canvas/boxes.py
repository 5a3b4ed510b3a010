"""Showing, drawing, moving and resizing boxes, in whichever plane faces the eye."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from editor.animate.canvas.figures import outline_of
from editor.animate.canvas.handles import Handle, handle_at, paint_handles
from editor.animate.canvas.projection import FORWARD, RIGHT, UP, Projection
from editor.animate.colours import BOX_COLOURS, on_backdrop
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects.boxes import (
    BoxKind,
    Slot,
    add_box,
    boxes_of,
    move_edges,
    shifts_as_stored,
)
from editor.widgets.drags import Drag, one_step
from engine.model.animation import Box
from engine.model.bone_boxes import as_posed

_EDGES = {RIGHT: ("left", "right"), UP: ("bottom", "top"), FORWARD: ("back", "front")}
_AXIS_OF = {edge: axis for axis, edges in _EDGES.items() for edge in edges}
_FIRST_DAMAGE = 10


class BoxLayer:
    def __init__(self, desk: AnimateContext) -> None:
        self._desk, self._document = desk, desk.document

    def handles(self, lens: Projection) -> Iterator[Handle]:
        """Of the selected box: each corner and side, and for a sprite its depth on the ground."""
        box = next((it for slot, it in self._slots() if slot == self._document.selection.box), None)
        if box is None:
            return
        for edges in product(*(("", *_EDGES[axis]) for axis in lens.seen_axes)):
            if moves := tuple(filter(None, edges)):
                yield Handle(lens.pixel(self._point(box, moves)), moves)
        if not self._desk.is_skeletal:
            for edge, share in (("left", 0.3), ("right", 0.7)):
                forward = box.back + (box.front - box.back) * share
                yield Handle(lens.pixel((getattr(box, edge), 0, forward)), (edge,))

    def paint(self, painter: QPainter, lens: Projection) -> None:
        selected = self._document.selection.box
        for slot, box in self._slots():
            colour = on_backdrop(BOX_COLOURS[slot.kind])
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if self._desk.is_skeletal:
                painter.setPen(colour)
                paint_wire_box(painter, lens, box)
            elif slot == selected:
                painter.setPen(QPen(colour, 1, Qt.PenStyle.DashLine))
                sides = ((box.left, box.back), (box.left, box.front), (box.right, box.front))
                ground = [(x, 0, z) for x, z in (*sides, (box.right, box.back))]
                painter.drawPolygon(lens.polygon(ground))
            painter.setPen(QPen(colour, 2 if slot == selected else 1))
            painter.setBrush(on_backdrop(BOX_COLOURS[slot.kind], 40 if slot == selected else 22))
            painter.drawPolygon(self._face(box, lens))
        if selected:
            paint_handles(painter, self.handles(lens), BOX_COLOURS[selected.kind])

    def press(self, at: QPointF, lens: Projection) -> Drag | None:
        tool, selected = self._desk.tool, self._document.selection.box
        if tool in (Tool.BODY, Tool.ATTACK):
            return self._drawing(BoxKind(tool), at, lens)
        if tool is not Tool.SELECT:
            return None
        if selected and (handle := handle_at(self.handles(lens), at)):
            return self._moving(selected, handle.moves, at, lens)
        under = [
            (face.boundingRect().width() * face.boundingRect().height(), slot)
            for slot, box in self._slots()
            if (face := self._face(box, lens)).containsPoint(at, Qt.FillRule.OddEvenFill)
        ]
        whole = tuple(edge for axis in lens.seen_axes for edge in _EDGES[axis])
        return self._moving(min(under)[1], whole, at, lens) if under else None

    def _slots(self) -> Iterator[tuple[Slot, Box]]:
        """As they are posed, in the order in which they are painted."""
        if shown := self._desk.shown:
            for each in BoxKind:
                for position, box in enumerate(boxes_of(as_posed(*shown), each)):
                    yield Slot(each, position), box

    def _point(self, box: Box, edges: tuple[str, ...]) -> list[float]:
        """On these edges, and otherwise in the middle. A sprite's box is in the sprite's plane."""
        point = [(getattr(box, low) + getattr(box, high)) / 2 for low, high in _EDGES.values()]
        point[RIGHT] *= self._desk.is_skeletal
        for edge in edges:
            point[_AXIS_OF[edge]] = getattr(box, edge)
        return point

    def _face(self, box: Box, lens: Projection) -> QPolygonF:
        (low, high), (near, far) = (_EDGES[axis] for axis in lens.seen_axes)
        corners = ((low, near), (low, far), (high, far), (high, near))
        return lens.polygon([self._point(box, corner) for corner in corners])

    def _moving(self, slot: Slot, edges: tuple[str, ...], start: QPointF, lens: Projection) -> Drag:
        desk, document = self._desk, self._document
        document.select(box=slot, transition=None)
        shown = desk.shown
        assert shown
        move = partial(move_edges, frames=desk.frames_of(slot), slot=slot)
        along = tuple({_AXIS_OF[edge] for edge in edges})
        label = f"{'Move' if len(edges) > 2 else 'Resize'} {slot.kind} box"
        with one_step(document, label) as gesture:
            while (at := (yield)) is not None:
                shift = lens.shift(at - start, along)
                seen = {edge: shift[_AXIS_OF[edge]] for edge in edges}
                by = shifts_as_stored(*shown, slot, seen)
                gesture.update(desk.edit(partial(move, by=by)))

    def _drawing(self, kind: BoxKind, start: QPointF, lens: Projection) -> Drag:
        desk, document, blank = self._desk, self._document, self._blank()
        assert document.frame
        add = partial(add_box, frames=document.selection.frames, kind=kind, damage=_FIRST_DAMAGE)
        slot = Slot(kind, len(boxes_of(document.frame, kind)))
        middle = self._point(blank, ())
        origin = lens.pixel([0 if axis in lens.seen_axes else middle[axis] for axis in _EDGES])
        with one_step(document, f"Draw {kind} box") as gesture:
            while (at := (yield)) is not None:
                corners = [lens.shift(each - origin, lens.seen_axes) for each in (start, at)]
                edges: dict[str, int] = {}
                for axis in lens.seen_axes:
                    edges.update(zip(_EDGES[axis], sorted(it[axis] for it in corners), strict=True))
                if any(corners[0][axis] == corners[1][axis] for axis in lens.seen_axes):
                    gesture.cancel()
                    continue
                gesture.update(desk.edit(partial(add, box=replace(blank, **edges))))
                document.select(box=slot, transition=None)
        if document.selection.box == slot:
            desk.set_tool(Tool.SELECT)

    def _blank(self) -> Box:
        """A new box is as deep as a skeleton. A sprite's has no depth, and gets the game's own."""
        shown = self._desk.shown
        if shown and self._desk.is_skeletal and (box := outline_of(self._document.project, *shown)):
            return box
        return Box(0, 0, 0, 0)


def paint_wire_box(painter: QPainter, lens: Projection, box: Box) -> None:
    corners = lens.polygon(
        list(product((box.left, box.right), (box.bottom, box.top), (box.back, box.front)))
    )
    for corner, bit in product(range(8), (1, 2, 4)):
        if not corner & bit:
            painter.drawLine(corners.at(corner), corners.at(corner | bit))
