"""The box tools: paint, draw, move and resize body boxes and attack boxes."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from editor.animate.canvas.handles import Handle, handle_at, paint_handles
from editor.animate.canvas.painting import frame_bounds
from editor.animate.canvas.projection import FORWARD, RIGHT, UP, Projection
from editor.animate.colours import BOX_COLOURS, on_backdrop
from editor.animate.context import AnimateContext, Tool
from editor.edits.objects.boxes import (
    BoxKind,
    BoxSlot,
    add_box,
    boxes_of,
    move_edges,
    shifts_as_stored,
)
from editor.widgets.drags import Drag, undo_step
from engine.model.animation import Box
from engine.model.bone_boxes import as_posed

_EDGES = {RIGHT: ("left", "right"), UP: ("bottom", "top"), FORWARD: ("back", "front")}
_AXIS_OF = {edge: axis for axis, edges in _EDGES.items() for edge in edges}
_DEFAULT_DAMAGE = 10


class BoxLayer:
    """Paints the frame's boxes on the canvas, and starts the drags that edit them."""

    def __init__(self, context: AnimateContext) -> None:
        self._context, self._document = context, context.document

    def handles(self, view: Projection) -> Iterator[Handle]:
        """Yield the selected box's handles: corners, sides and, for a sprite, its depth."""
        box = next(
            (it for slot, it in self._posed_boxes() if slot == self._document.selection.box), None
        )
        if box is None:
            return
        for edges in product(*(("", *_EDGES[axis]) for axis in view.visible_axes)):
            if moves := tuple(filter(None, edges)):
                yield Handle(view.pixel(self._point(box, moves)), moves)
        if not self._context.is_skeletal:
            for edge, share in (("left", 0.3), ("right", 0.7)):
                forward = box.back + (box.front - box.back) * share
                yield Handle(view.pixel((getattr(box, edge), 0, forward)), (edge,))

    def paint(self, painter: QPainter, view: Projection) -> None:
        selected = self._document.selection.box
        for slot, box in self._posed_boxes():
            colour = on_backdrop(BOX_COLOURS[slot.kind])
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if self._context.is_skeletal:
                painter.setPen(colour)
                paint_wire_box(painter, view, box)
            elif slot == selected:
                painter.setPen(QPen(colour, 1, Qt.PenStyle.DashLine))
                sides = ((box.left, box.back), (box.left, box.front), (box.right, box.front))
                ground = [(x, 0, z) for x, z in (*sides, (box.right, box.back))]
                painter.drawPolygon(view.polygon(ground))
            painter.setPen(QPen(colour, 2 if slot == selected else 1))
            painter.setBrush(on_backdrop(BOX_COLOURS[slot.kind], 40 if slot == selected else 22))
            painter.drawPolygon(self._face(box, view))
        if selected:
            paint_handles(painter, self.handles(view), BOX_COLOURS[selected.kind])

    def press(self, at: QPointF, view: Projection) -> Drag | None:
        tool, selected = self._context.tool, self._document.selection.box
        if tool in (Tool.BODY, Tool.ATTACK):
            return self._drag_new(BoxKind(tool), at, view)
        if tool is not Tool.SELECT:
            return None
        if selected and (handle := handle_at(self.handles(view), at)):
            return self._drag_edges(selected, handle.moves, at, view)
        under = [
            (face.boundingRect().width() * face.boundingRect().height(), slot)
            for slot, box in self._posed_boxes()
            if (face := self._face(box, view)).containsPoint(at, Qt.FillRule.OddEvenFill)
        ]
        whole = tuple(edge for axis in view.visible_axes for edge in _EDGES[axis])
        return self._drag_edges(min(under)[1], whole, at, view) if under else None

    def _posed_boxes(self) -> Iterator[tuple[BoxSlot, Box]]:
        """Yield each box of the frame as it is posed, in painting order."""
        if shown := self._context.current:
            for each in BoxKind:
                for position, box in enumerate(boxes_of(as_posed(*shown), each)):
                    yield BoxSlot(each, position), box

    def _point(self, box: Box, edges: tuple[str, ...]) -> list[float]:
        """Return the point on the given edges of a box, centred on the other axes."""
        point = [(getattr(box, low) + getattr(box, high)) / 2 for low, high in _EDGES.values()]
        point[RIGHT] *= self._context.is_skeletal
        for edge in edges:
            point[_AXIS_OF[edge]] = getattr(box, edge)
        return point

    def _face(self, box: Box, view: Projection) -> QPolygonF:
        (low, high), (near, far) = (_EDGES[axis] for axis in view.visible_axes)
        corners = ((low, near), (low, far), (high, far), (high, near))
        return view.polygon([self._point(box, corner) for corner in corners])

    def _drag_edges(
        self, slot: BoxSlot, edges: tuple[str, ...], start: QPointF, view: Projection
    ) -> Drag:
        context, document = self._context, self._document
        document.select(box=slot, transition=None)
        shown = context.current
        assert shown
        move = partial(move_edges, frames=context.frames_of_box(slot), slot=slot)
        along = tuple({_AXIS_OF[edge] for edge in edges})
        label = f"{'Move' if len(edges) > 2 else 'Resize'} {slot.kind} box"
        with undo_step(document, label) as gesture:
            while (at := (yield)) is not None:
                shift = view.unproject(at - start, along)
                seen = {edge: shift[_AXIS_OF[edge]] for edge in edges}
                by = shifts_as_stored(*shown, slot, seen)
                gesture.update(context.edit(partial(move, by=by)))

    def _drag_new(self, kind: BoxKind, start: QPointF, view: Projection) -> Drag:
        context, document, blank = self._context, self._document, self._default_box()
        assert document.frame
        add = partial(add_box, frames=document.selection.frames, kind=kind, damage=_DEFAULT_DAMAGE)
        slot = BoxSlot(kind, len(boxes_of(document.frame, kind)))
        middle = self._point(blank, ())
        origin = view.pixel([0 if axis in view.visible_axes else middle[axis] for axis in _EDGES])
        with undo_step(document, f"Draw {kind} box") as gesture:
            while (at := (yield)) is not None:
                corners = [view.unproject(each - origin, view.visible_axes) for each in (start, at)]
                edges: dict[str, int] = {}
                for axis in view.visible_axes:
                    edges.update(zip(_EDGES[axis], sorted(it[axis] for it in corners), strict=True))
                if any(corners[0][axis] == corners[1][axis] for axis in view.visible_axes):
                    gesture.cancel()
                    continue
                gesture.update(context.edit(partial(add, box=replace(blank, **edges))))
                document.select(box=slot, transition=None)
        if document.selection.box == slot:
            context.set_tool(Tool.SELECT)

    def _default_box(self) -> Box:
        """Return the box that gives a new box its depth: the skeleton's bounds, or zero."""
        shown = self._context.current
        if (
            shown
            and self._context.is_skeletal
            and (box := frame_bounds(self._document.project, *shown))
        ):
            return box
        return Box(0, 0, 0, 0)


def paint_wire_box(painter: QPainter, view: Projection, box: Box) -> None:
    corners = view.polygon(
        list(product((box.left, box.right), (box.bottom, box.top), (box.back, box.front)))
    )
    for corner, bit in product(range(8), (1, 2, 4)):
        if not corner & bit:
            painter.drawLine(corners.at(corner), corners.at(corner | bit))
