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
from engine.game.game import Game
from engine.game.views import Bounds, EntityView
from engine.model.posing import Floats
from engine.replay.trails import Ghost, Rows, X, Z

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
    has_dark_edge: bool = False
    """Whether a dark edge is drawn, to keep the lines visible on any art."""


class TextTag(NamedTuple):
    """A text label at a point in the world."""

    at: Position
    text: str
    colour: Rgb
    marks_spot: bool = False


Shape = Lines | TextTag | Marks
"""Anything that an overlay draws. Here `Marks` are horizontal rectangles of two triangles."""


def polyline(
    points: Sequence[Position] | Rows, colour: Rgb, width: float, dashed: bool = False
) -> Lines:
    table = np.array(points, float).reshape(-1, 3)
    return Lines(np.stack([table[:-1], table[1:]], axis=1), colour, width, dashed)


def _wire_box(bounds: Bounds, colour: Rgb, width: float) -> Lines:
    return Lines(
        np.where(_CORNERS, bounds[1], bounds[0])[_EDGES], colour, width, has_dark_edge=True
    )


def box_shapes(game: Game, entities: Iterable[EntityView], shown: set[Overlay]) -> Iterator[Shape]:
    """Yield the outlines of these entities' body boxes, attack boxes and platforms."""
    for entity in entities:
        if Overlay.BODIES in shown:
            yield from (_wire_box(box, BODY, 2) for box in game.body_bounds(entity))
        if Overlay.ATTACKS in shown:
            yield from (_wire_box(box, ATTACK, 3) for box in game.attack_bounds(entity))
        if Overlay.PLATFORMS in shown and entity.current_frame.platform:
            foot, top = ([*ring, ring[0]] for ring in game.platform_outline(entity))
            ends = [*pairwise(foot), *pairwise(top), *zip(foot, top, strict=True)]
            yield Lines(np.array(ends, float), _PLATFORM, 2, has_dark_edge=True)


def ghost_shapes(ghost: Ghost, game: Game, diverged_at: int | None, reach: int) -> Iterator[Shape]:
    """Yield the previous run's path within `reach` ticks, and its body box once the runs differ.

    Only what it did in the level or stage that is being played is shown.
    """
    rows, tick, hero = ghost.rows, game.tick, game.hero
    stay = ghost.ticks_in(game.place, tick)
    near = ghost.between(max(tick - reach, stay.start), min(tick + reach, stay.stop - 1))
    yield polyline(near[:: len(near) // _MAX_POINTS + 1, X : Z + 1], GHOST, 2)
    if diverged_at is not None and (row := ghost.row_at(diverged_at)) >= 0:
        if diverged_at in stay:
            x, y, z = rows[row, X : Z + 1].tolist()
            yield TextTag((x, y, z), "Runs diverge here", _DIVERGENCE, marks_spot=True)
        if hero and tick >= diverged_at and tick in stay and (boxes := game.body_bounds(hero)):
            shift = rows[ghost.row_at(tick), X : Z + 1] - (hero.x, hero.y, hero.z)
            body = _wire_box(boxes[0], GHOST, 2)
            yield body._replace(ends=body.ends + shift)


def name_tag(game: Game, entity: EntityView, text: str, colour: Rgb = legend.OTHER_ITEM) -> TextTag:
    """Return a text label above an entity's head."""
    top = max((high[1] for _, high in game.body_bounds(entity)), default=entity.y)
    return TextTag((entity.x, top, entity.z), text, colour)
