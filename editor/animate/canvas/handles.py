"""Drag handles: the small squares on the canvas."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from editor.animate.colours import on_backdrop
from editor.widgets import theme

_HIT_RADIUS = 6


class Handle(NamedTuple):
    at: QPointF
    moves: tuple[str, ...]
    """The names of the edges or values that dragging it changes."""


def handle_at(handles: Iterable[Handle], pixel: QPointF) -> Handle | None:
    """Return the nearest handle within reach of a pixel. The first one wins a tie."""

    def distance(handle: Handle) -> float:
        return QLineF(handle.at, pixel).length()

    return min((it for it in handles if distance(it) <= _HIT_RADIUS), key=distance, default=None)


def paint_handles(painter: QPainter, handles: Iterable[Handle], colour: theme.Colour) -> None:
    painter.setPen(theme.backdrop())
    painter.setBrush(on_backdrop(colour).lighter(140))
    for handle in handles:
        painter.drawRect(QRectF(-3, -3, 6, 6).translated(handle.at))
