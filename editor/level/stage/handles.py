"""Drag handles for a stage's walls, holes and spawns, in the stage's pixels."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from editor.render.sprites import styled_sprite
from editor.render.stage import HOLE, WALL, spawn_sprite, spawn_x, trapezoid_corners
from engine.model.base import Id
from engine.model.project import Project
from engine.model.stage import Patch, Spawn, Stage

SPAWN = "#f0f2f6"

_DEFAULT_SPAWN_RECT = QRectF(-14, -56, 28, 60)
"""The handle of a spawn that has no sprite."""

DragChanges = Callable[[int, int], dict[str, object]]
"""Maps a drag of (right, down) pixels to the field values that it sets."""


class Handle(NamedTuple):
    """A draggable shape that belongs to a wall, hole or spawn."""

    part: Id
    shape: QPolygonF
    colour: str
    changes: DragChanges
    is_grip: bool = False
    """Whether this is a resize square, which only the selected part shows."""


def handles_of(project: Project, stage: Stage, selected: frozenset[Id]) -> Iterator[Handle]:
    """Yield the handles of a stage's parts, from back to front."""
    for colour, patches in ((HOLE, stage.holes), (WALL, stage.walls)):
        for patch in patches:
            shown = patch.as_shown if patches is stage.holes else patch
            outline = _polygon(trapezoid_corners(shown)).united(
                _polygon(trapezoid_corners(shown, shown.height))
            )
            yield Handle(patch.id, outline, colour, _move_changes(shown))
            if patch.id in selected and shown is patch:
                yield from _grips(patch, colour, has_height=patches is stage.walls)
    for spawn in stage.entries:
        if isinstance(spawn, Spawn):
            figure = _spawn_rect(project, stage, spawn)
            yield Handle(spawn.id, QPolygonF(figure), SPAWN, _move_changes(spawn))


def _spawn_rect(project: Project, stage: Stage, spawn: Spawn) -> QRectF:
    area, it = _DEFAULT_SPAWN_RECT, spawn_sprite(project, stage, spawn)
    look = it and styled_sprite(project, it.obj, it.sprite, it.remap, not it.faces_right)
    if look and (box := look.picture.getbbox()):
        area = QRectF(QPointF(*box[:2]), QPointF(*box[2:])).translated(-look.x, -look.y)
    return area.translated(spawn_x(stage, spawn), spawn.z - spawn.y)


def _polygon(points: list[tuple[float, float]]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def _move_changes(part: Patch | Spawn) -> DragChanges:
    return lambda right, down: {"x": part.x + right, "z": part.z + down}


def _grips(patch: Patch, colour: str, has_height: bool) -> Iterator[Handle]:
    def grip(x: float, y: float, changes: DragChanges) -> Handle:
        return Handle(
            patch.id, QPolygonF(QRectF(x - 3, y - 3, 6, 6)), colour, changes, is_grip=True
        )

    def corner(edge: str) -> DragChanges:
        def changes(right: int, down: int) -> dict[str, object]:
            depth = patch.depth - down if edge.startswith("far") else patch.depth
            return {edge: getattr(patch, edge) + right, "depth": max(depth, 1)}

        return changes

    edges = ("near_left", "near_right", "far_right", "far_left")
    for edge, point in zip(edges, trapezoid_corners(patch), strict=True):
        yield grip(*point, corner(edge))
    if has_height:
        middle = patch.x + (patch.near_left + patch.near_right) / 2
        yield grip(
            middle, patch.z - patch.height, lambda _, down: {"height": max(patch.height - down, 1)}
        )
