"""AI attack ranges (range, rangez, rangea, rangeb): the canvas overlay and the inspector fields."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QTransform
from PySide6.QtWidgets import QWidget

from editor.animate.colours import RANGE, on_backdrop
from editor.document.document import Document
from editor.edits.objects.transitions import role_of
from editor.edits.paths import Edit, in_animation
from editor.widgets.drags import Drag, undo_step
from editor.widgets.fields import Field, Heading, Note, Number, Toggle
from engine.game.rulesets import why_not_run
from engine.model.animation import Animation
from engine.model.default_moves import forward_range, is_chosen_by_range
from engine.model.features import FrameFeature
from engine.model.fighter import Reach
from engine.model.objects import Object

_HIT_RADIUS, _BAND = 7, 20
"""In pixels. The band lies under the ground line, clear of the sprite and its boxes."""
_ENDS = {
    "forward": ("Nearest", "Furthest"),
    "depth": ("Depth from", "Depth to"),
    "height": ("Lowest", "Highest"),
    "base": ("Lowest ground", "Highest ground"),
}
_KEYWORDS = {"forward": "range", "depth": "rangez", "height": "rangea", "base": "rangeb"}
_DEFAULT_SPANS = {"depth": (-12, 12), "height": (0, 60), "base": (-40, 80)}


class _Handle(NamedTuple):
    axis: str
    end: int
    at: QPointF


def _ranges_of(obj: Object | None, animation: Animation | None) -> Reach | None:
    """Return an animation's AI ranges with the forward default filled in, or None if unused."""
    if not (obj and obj.fighter and animation):
        return None
    is_chosen = obj.behaviour in ("enemy", "npc") and is_chosen_by_range(role_of(animation))
    if not is_chosen and animation.reach == Reach():
        return None
    return replace(animation.reach, forward=forward_range(obj, animation))


def range_fields(document: Document) -> Iterator[Field]:
    def limit(axis: str, is_on: bool) -> None:
        span = _DEFAULT_SPANS[axis] if is_on else None
        document.apply(f"Change {axis} range", _with_span(document, axis, span))

    def move(axis: str, span: tuple[int, int], end: int, to: int) -> None:
        document.apply(f"Change {axis} range", _with_span(document, axis, _move_end(span, end, to)))

    if (reach := _ranges_of(document.object, document.animation)) is None:
        return
    yield Heading("AI range")
    if reason := why_not_run(document.project.rules, FrameFeature.AI_RANGE):
        yield Note(reason)
        return
    for axis, labels in _ENDS.items():
        span = getattr(reach, axis)
        if axis in _DEFAULT_SPANS:
            yield Toggle(f"Set {axis} range", value=span is not None, set=partial(limit, axis))
        for end, label in enumerate(labels if span else ()):
            hint = "The AI chooses this move when its target is within these ranges."
            put = partial(move, axis, span, end)
            yield Number(label, value=span[end], set=put, hint=hint, keyword=_KEYWORDS[axis])


class RangeOverlay:
    """Shows the AI range on the canvas, with handles to drag."""

    def __init__(self, document: Document, canvas: QWidget) -> None:
        self._document, self._canvas = document, canvas

    def handles(self, plane: QTransform) -> Iterator[_Handle]:
        """Yield the range's handles, clamped to the canvas's edges."""
        if (reach := self._ranges()) is None or reach.forward is None:
            return
        right, bottom = self._canvas.width() - _HIT_RADIUS, self._canvas.height() - _HIT_RADIUS

        def clamp(at: QPointF) -> QPointF:
            return QPointF(
                min(max(at.x(), _HIT_RADIUS), right), min(max(at.y(), _HIT_RADIUS), bottom)
            )

        ends = [clamp(plane.map(QPointF(x, 0)) + QPointF(0, _BAND)) for x in reach.forward]
        yield from (_Handle("forward", end, at) for end, at in enumerate(ends))
        for end, height in enumerate(reach.height or ()):
            y = plane.map(QPointF(0, height)).y()
            yield _Handle("height", end, clamp(QPointF((ends[0].x() + ends[1].x()) / 2, y)))

    def paint(self, painter: QPainter, plane: QTransform) -> None:
        if (reach := self._ranges()) is None or reach.forward is None:
            return
        (least, most), handles = reach.forward, list(self.handles(plane))
        if reach.height:
            low, high = reach.height
            painter.setPen(QPen(on_backdrop(RANGE), 1, Qt.PenStyle.DashLine))
            painter.drawRect(plane.mapRect(QRectF(least, low, most - least, high - low)))
        band = QLineF(handles[0].at, handles[1].at)
        painter.setPen(QPen(on_backdrop(RANGE), 2))
        painter.drawLine(band)
        for handle in handles:
            painter.fillRect(QRectF(-4, -4, 8, 8).translated(handle.at), on_backdrop(RANGE))
        depth = f", depth {reach.depth[0]} to {reach.depth[1]}" if reach.depth else ""
        corner = QPointF(min(band.x1(), band.x2()), band.y1() + painter.fontMetrics().height())
        painter.drawText(corner, f"AI range {least} to {most}{depth}")

    def press(self, at: QPointF, plane: QTransform) -> Drag | None:
        near = (
            it for it in self.handles(plane) if (it.at - at).manhattanLength() <= 2 * _HIT_RADIUS
        )
        handle = next(near, None)
        return self._drag_handle(handle, plane.inverted()[0]) if handle else None

    def _ranges(self) -> Reach | None:
        if why_not_run(self._document.project.rules, FrameFeature.AI_RANGE):
            return None
        return _ranges_of(self._document.object, self._document.animation)

    def _drag_handle(self, handle: _Handle, to_plane: QTransform) -> Drag:
        span = getattr(self._ranges(), handle.axis)
        with undo_step(self._document, f"Change {handle.axis} range") as gesture:
            while (at := (yield)) is not None:
                place = to_plane.map(at).toPoint()
                to = place.x() if handle.axis == "forward" else place.y()
                moved = _move_end(span, handle.end, to)
                gesture.update(_with_span(self._document, handle.axis, moved))


def _move_end(span: tuple[int, int], end: int, to: int) -> tuple[int, int]:
    """Return the span with one end moved, but not past the other."""
    return (span[0], max(to, span[0])) if end else (min(to, span[1]), span[1])


def _with_span(document: Document, axis: str, span: tuple[int, int] | None) -> Edit:
    """Return an edit that sets one axis of the selected animation's range."""
    return in_animation(
        document.selection.object,
        document.selection.animation,
        lambda old: replace(old, reach=replace(old.reach, **{axis: span})),
    )
