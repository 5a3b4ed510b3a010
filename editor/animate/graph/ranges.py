"""Where a target must be for the computer to choose an attack: on the canvas, and as fields."""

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
from editor.widgets.drags import Drag, one_step
from editor.widgets.fields import Field, Heading, Number, Toggle
from engine.behaviours.brawler.ai import forward_range, is_chosen_by_range
from engine.model.animation import Animation
from engine.model.fighter import Reach
from engine.model.objects import Object

_REACH, _BAND = 7, 20
"""In pixels. The band lies under the ground line, clear of the figure and its boxes."""
_ENDS = {
    "forward": ("Nearest", "Furthest"),
    "depth": ("Depth from", "Depth to"),
    "height": ("Lowest", "Highest"),
}
_KEYWORDS = {"forward": "range", "depth": "rangez", "height": "rangea"}
_FIRST_SPANS = {"depth": (-12, 12), "height": (0, 60)}


class _Grip(NamedTuple):
    axis: str
    end: int
    at: QPointF


def _reach_of(obj: Object | None, animation: Animation | None) -> Reach | None:
    """With the usual forward range filled in. None if no range matters to this animation."""
    if not (obj and obj.fighter and animation):
        return None
    is_chosen = obj.behaviour in ("enemy", "npc") and is_chosen_by_range(role_of(animation))
    if not is_chosen and animation.reach == Reach():
        return None
    return replace(animation.reach, forward=forward_range(obj, animation))


def range_fields(document: Document) -> Iterator[Field]:
    def limit(axis: str, is_on: bool) -> None:
        span = _FIRST_SPANS[axis] if is_on else None
        document.apply(f"Change {axis} range", _with_span(document, axis, span))

    def move(axis: str, span: tuple[int, int], end: int, to: int) -> None:
        document.apply(f"Change {axis} range", _with_span(document, axis, _moved(span, end, to)))

    if (reach := _reach_of(document.object, document.animation)) is None:
        return
    yield Heading("AI range")
    for axis, labels in _ENDS.items():
        span = getattr(reach, axis)
        if axis in _FIRST_SPANS:
            yield Toggle(f"Own {axis} range", value=span is not None, set=partial(limit, axis))
        for end, label in enumerate(labels if span else ()):
            hint = "The computer chooses this move when its target is within these ranges."
            put = partial(move, axis, span, end)
            yield Number(label, value=span[end], set=put, hint=hint, keyword=_KEYWORDS[axis])


class RangeOverlay:
    def __init__(self, document: Document, canvas: QWidget) -> None:
        self._document, self._canvas = document, canvas

    def handles(self, plane: QTransform) -> Iterator[_Grip]:
        """One that would be out of sight waits at the canvas's edge."""
        if (reach := self._reach()) is None or reach.forward is None:
            return
        right, bottom = self._canvas.width() - _REACH, self._canvas.height() - _REACH

        def in_sight(at: QPointF) -> QPointF:
            return QPointF(min(max(at.x(), _REACH), right), min(max(at.y(), _REACH), bottom))

        ends = [in_sight(plane.map(QPointF(x, 0)) + QPointF(0, _BAND)) for x in reach.forward]
        yield from (_Grip("forward", end, at) for end, at in enumerate(ends))
        for end, height in enumerate(reach.height or ()):
            y = plane.map(QPointF(0, height)).y()
            yield _Grip("height", end, in_sight(QPointF((ends[0].x() + ends[1].x()) / 2, y)))

    def paint(self, painter: QPainter, plane: QTransform) -> None:
        if (reach := self._reach()) is None or reach.forward is None:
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
        near = (it for it in self.handles(plane) if (it.at - at).manhattanLength() <= 2 * _REACH)
        handle = next(near, None)
        return self._dragging(handle, plane.inverted()[0]) if handle else None

    def _reach(self) -> Reach | None:
        return _reach_of(self._document.object, self._document.animation)

    def _dragging(self, handle: _Grip, to_plane: QTransform) -> Drag:
        span = getattr(self._reach(), handle.axis)
        with one_step(self._document, f"Change {handle.axis} range") as gesture:
            while (at := (yield)) is not None:
                place = to_plane.map(at).toPoint()
                to = place.x() if handle.axis == "forward" else place.y()
                moved = _moved(span, handle.end, to)
                gesture.update(_with_span(self._document, handle.axis, moved))


def _moved(span: tuple[int, int], end: int, to: int) -> tuple[int, int]:
    """An end stops at the other one."""
    return (span[0], max(to, span[0])) if end else (min(to, span[1]), span[1])


def _with_span(document: Document, axis: str, span: tuple[int, int] | None) -> Edit:
    return in_animation(
        document.selection.object,
        document.selection.animation,
        lambda old: replace(old, reach=replace(old.reach, **{axis: span})),
    )
