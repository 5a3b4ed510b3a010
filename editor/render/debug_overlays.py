"""What the engine knows and a player cannot see, as shapes in the world for any view to draw."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from editor.render import legend
from editor.render.camera import Position
from editor.render.legend import Rgb
from editor.render.scene import Marks
from engine.model.animation import Box, Platform
from engine.model.posing import Floats
from engine.play import AnyEntity
from engine.replay.trails import Ghost, Rows, X, Z
from engine.sim.angles import turned
from engine.sim.bounds import Extent, attacks_of, body_boxes
from engine.sim.rooms.combat import placed
from engine.sim.stage.actor import Actor

BODY, ATTACK, _PLATFORM = (80, 170, 255), (255, 92, 72), (245, 190, 70)
GHOST, _PARTING = (200, 190, 255), (255, 110, 110)

_CORNERS = np.array(list(product((False, True), repeat=3)))
_EDGES = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]
_MOST_POINTS = 500


class Overlay(StrEnum):
    BODIES = "Body Boxes"
    ATTACKS = "Attack Boxes"
    PLATFORMS = "Platforms"
    TRIGGERS = "Triggers"
    CIRCUITS = "Code Bits and Timers"
    MINDS = "Moods and Routes"
    SEARCH = "Search Wave"


class Lines(NamedTuple):
    ends: Floats
    """Indexed [line, end, axis]."""
    colour: Rgb
    width: float = 1
    dashed: bool = False
    is_rimmed: bool = False
    """With a dark edge, which parts it from art of any colour."""


class Tag(NamedTuple):
    at: Position
    text: str
    colour: Rgb
    marks_spot: bool = False


Shape = Lines | Tag | Marks
"""`Marks` are level rectangles here, of two triangles each."""


def path(
    points: Sequence[Position] | Rows, colour: Rgb, width: float, dashed: bool = False
) -> Lines:
    table = np.array(points, float).reshape(-1, 3)
    return Lines(np.stack([table[:-1], table[1:]], axis=1), colour, width, dashed)


def _cage(extent: Extent, colour: Rgb, width: float) -> Lines:
    ends = np.where(_CORNERS, extent[1::2], extent[::2])[_EDGES]
    return Lines(ends, colour, width, is_rimmed=True)


def box_shapes(entities: Iterable[AnyEntity], shown: set[Overlay]) -> Iterator[Shape]:
    for entity in entities:
        frame = entity.current_frame
        is_disarmed = isinstance(entity, Actor) and entity.behaviour.is_disarmed(entity)
        if Overlay.BODIES in shown:
            yield from (_cage(_extent(entity, box), BODY, 2) for box in body_boxes(entity))
        if Overlay.ATTACKS in shown and not is_disarmed:
            yield from (_cage(_extent(entity, blow.box), ATTACK, 3) for blow in attacks_of(entity))
        if Overlay.PLATFORMS in shown and frame.platform:
            yield _platform(entity, frame.platform)


def ghost_shapes(
    ghost: Ghost, hero: AnyEntity | None, tick: int, parting: int | None, reach: int
) -> Iterator[Shape]:
    """The old path for `reach` ticks each way, with a figure the size of the hero on it."""
    rows, now = ghost.rows, ghost.row_at(tick)
    near = rows[max(now - reach, 0) : now + reach, X : Z + 1]
    yield path(near[:: len(near) // _MOST_POINTS + 1], GHOST, 2)
    if parting is not None and (row := ghost.row_at(parting)) >= 0:
        x, y, z = rows[row, X : Z + 1].tolist()
        yield Tag((x, y, z), "They part here", _PARTING, marks_spot=True)
        if hero and tick >= parting and (boxes := body_boxes(hero)):
            shift = rows[now, X : Z + 1] - (hero.x, hero.y, hero.z)
            figure = _cage(_extent(hero, boxes[0]), GHOST, 2)
            yield figure._replace(ends=figure.ends + shift)


def name_tag(entity: AnyEntity, text: str, colour: Rgb = legend.OTHER_ITEM) -> Tag:
    """Over its head."""
    top = max((_extent(entity, box).max_y for box in body_boxes(entity)), default=entity.y)
    return Tag((entity.x, top, entity.z), text, colour)


def _extent(entity: AnyEntity, box: Box) -> Extent:
    """A stage has no scale, and shows depth as height, so its boxes are drawn flat."""
    if not isinstance(entity, Actor):
        return placed(entity, box)
    left, right = sorted(entity.x + edge * entity.facing for edge in (box.back, box.front))
    return Extent(left, right, entity.y + box.bottom, entity.y + box.top, entity.z, entity.z)


def _platform(entity: AnyEntity, area: Platform) -> Lines:
    """On a stage it does not turn with its owner."""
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
