"""Debug overlays (collision boxes, platforms, ghost paths) as world-space shapes for any view."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from editor.render import legend
from editor.render.camera import Position
from editor.render.legend import Rgb
from editor.render.scene import Marks
from engine.model.angles import turned
from engine.model.animation import Box, Platform
from engine.model.posing import Floats
from engine.play import AnyEntity
from engine.replay.trails import Ghost, Rows, X, Z
from engine.sim.bounds import Extent, attacks_of, body_boxes
from engine.sim.rooms.combat import placed
from engine.sim.stage.actor import Actor

BODY, ATTACK, _PLATFORM = (80, 170, 255), (255, 92, 72), (245, 190, 70)
GHOST, _DIVERGENCE = (200, 190, 255), (255, 110, 110)

_CORNERS = np.array(list(product((False, True), repeat=3)))
_EDGES = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]
_MAX_POINTS = 500


class Overlay(StrEnum):
    """A debug overlay that the Play workspace can show. The value is its menu label."""

    BODIES = "Body Boxes"
    ATTACKS = "Attack Boxes"
    PLATFORMS = "Platforms"
    TRIGGERS = "Triggers"
    CIRCUITS = "Code Bits and Timers"
    MINDS = "Moods and Routes"
    SEARCH = "Search Wave"


class Lines(NamedTuple):
    """Line segments in world space."""

    ends: Floats
    """Indexed [line, end, axis]."""
    colour: Rgb
    width: float = 1
    dashed: bool = False
    is_rimmed: bool = False
    """Whether a dark edge is drawn, to keep the lines visible on any art."""


class Tag(NamedTuple):
    """A text label at a point in the world."""

    at: Position
    text: str
    colour: Rgb
    marks_spot: bool = False


Shape = Lines | Tag | Marks
"""Anything that an overlay draws. Here `Marks` are horizontal rectangles of two triangles."""


def path(
    points: Sequence[Position] | Rows, colour: Rgb, width: float, dashed: bool = False
) -> Lines:
    table = np.array(points, float).reshape(-1, 3)
    return Lines(np.stack([table[:-1], table[1:]], axis=1), colour, width, dashed)


def _wire_box(extent: Extent, colour: Rgb, width: float) -> Lines:
    ends = np.where(_CORNERS, extent[1::2], extent[::2])[_EDGES]
    return Lines(ends, colour, width, is_rimmed=True)


def box_shapes(entities: Iterable[AnyEntity], shown: set[Overlay]) -> Iterator[Shape]:
    """Yield the entities' body boxes, attack boxes and platforms, for the overlays in `shown`."""
    for entity in entities:
        frame = entity.current_frame
        is_disarmed = isinstance(entity, Actor) and entity.behaviour.is_disarmed(entity)
        if Overlay.BODIES in shown:
            yield from (_wire_box(_extent(entity, box), BODY, 2) for box in body_boxes(entity))
        if Overlay.ATTACKS in shown and not is_disarmed:
            yield from (
                _wire_box(_extent(entity, attack.box), ATTACK, 3) for attack in attacks_of(entity)
            )
        if Overlay.PLATFORMS in shown and frame.platform:
            yield _platform_lines(entity, frame.platform)


def ghost_shapes(
    ghost: Ghost, hero: AnyEntity | None, tick: int, diverged_at: int | None, reach: int
) -> Iterator[Shape]:
    """Yield the previous run's path within `reach` ticks, and its body box once the runs differ."""
    rows, now = ghost.rows, ghost.row_at(tick)
    near = rows[max(now - reach, 0) : now + reach, X : Z + 1]
    yield path(near[:: len(near) // _MAX_POINTS + 1], GHOST, 2)
    if diverged_at is not None and (row := ghost.row_at(diverged_at)) >= 0:
        x, y, z = rows[row, X : Z + 1].tolist()
        yield Tag((x, y, z), "Runs diverge here", _DIVERGENCE, marks_spot=True)
        if hero and tick >= diverged_at and (boxes := body_boxes(hero)):
            shift = rows[now, X : Z + 1] - (hero.x, hero.y, hero.z)
            body = _wire_box(_extent(hero, boxes[0]), GHOST, 2)
            yield body._replace(ends=body.ends + shift)


def name_tag(entity: AnyEntity, text: str, colour: Rgb = legend.OTHER_ITEM) -> Tag:
    """Return a text label above an entity's head."""
    top = max((_extent(entity, box).max_y for box in body_boxes(entity)), default=entity.y)
    return Tag((entity.x, top, entity.z), text, colour)


def _extent(entity: AnyEntity, box: Box) -> Extent:
    """Return a box's world extent. On a stage it is unscaled and has no depth."""
    if not isinstance(entity, Actor):
        return placed(entity, box)
    left, right = sorted(entity.x + edge * entity.facing for edge in (box.back, box.front))
    return Extent(left, right, entity.y + box.bottom, entity.y + box.top, entity.z, entity.z)


def _platform_lines(entity: AnyEntity, area: Platform) -> Lines:
    """Return a platform's wireframe. On a stage it does not turn with its entity."""
    far, scale = area.z - area.depth, 1 if isinstance(entity, Actor) else entity.object.scale
    edges = (area.near_left, area.near_right, area.far_right, area.far_left)
    spots = list(zip((area.x + edge for edge in edges), (area.z, area.z, far, far), strict=True))
    if not isinstance(entity, Actor):
        spots = [turned(entity.yaw, round(z * scale), round(x * scale)) for x, z in spots]
    foot, top = (
        [(entity.x + x, entity.y + height, entity.z + z) for x, z in (*spots, spots[0])]
        for height in (0, area.height * scale)
    )
    ends = [*pairwise(foot), *pairwise(top), *zip(foot, top, strict=True)]
    return Lines(np.array(ends, float), _PLATFORM, 2, is_rimmed=True)
