"""Debug overlays for a running room level: triggers, code bits, enemy AI and pathfinding."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from editor.render import legend
from editor.render.debug_overlays import Shape, name_tag, polyline
from editor.render.legend import Rgb
from editor.render.scene import Marks, floor_marks, translucent
from engine.game.rooms import RoomGame
from engine.game.views import ActivationView, EntityView
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.heights import SECTOR
from engine.model.navigation import NO_BOX, Navigation
from engine.model.posing import Floats
from engine.model.trigger import ALL_BITS

_WAVE, _FRONT, _CUT_OFF = (70, 150, 255), (190, 240, 255), legend.CUT
_REQUIRED, _TARGET, _FIRING = legend.PORTAL, legend.FORCED, (255, 190, 255)

_ABOVE_FLOOR = 20


def active_trigger_shapes(game: RoomGame, recent: Iterable[Id]) -> Iterator[Shape]:
    """Yield floor marks for the triggers that are active now or listed in `recent`."""
    triggers = map(game.level.triggers.get, {*game.firing_triggers(), *recent})
    rooms = game.level.rooms
    if areas := [(rooms[it.room], it.cells) for it in triggers if it and it.room in rooms]:
        yield floor_marks(areas, translucent(_FIRING, 0.75))


def activation_shapes(game: RoomGame, entities: Iterable[EntityView]) -> Iterator[Shape]:
    """Yield the code bits of each item that a trigger has reached, but not of a woken creature."""
    for entity in entities:
        activation = game.activation_of(entity)
        if activation.bits and not (activation.bits == ALL_BITS and entity.object.species):
            yield name_tag(game, entity, describe_activation(activation, game.tick_rate), _FIRING)


def describe_activation(activation: ActivationView, tick_rate: int) -> str:
    bits = "".join("●" if activation.bits >> place & 1 else "○" for place in range(5))
    is_timed = activation.timer is not None and activation.bits == ALL_BITS
    return f"{bits}  {(activation.timer or 0) / tick_rate:.1f} s" if is_timed else bits


def ai_shapes(game: RoomGame, entities: Iterable[EntityView]) -> Iterator[Shape]:
    """Yield the route, mood and zone of each creature that is awake."""
    for entity in entities:
        if entity.id in game.awake and (ai := game.ai_of(entity)) and not ai.is_dead:
            zone = game.zone_of(entity)
            yield polyline(game.route_points(entity), legend.ROUTE, 2)
            text = f"{ai.mood}, {'no zone' if zone is None else f'zone {zone}'}"
            yield name_tag(game, entity, text, legend.ROUTE)


def pathfinding_shapes(game: RoomGame, creature: EntityView) -> Iterator[Shape]:
    """Yield the boxes that an enemy's latest search reached, and its target and required boxes."""
    ai, search = game.ai_of(creature), game.search_of(creature)
    if ai is None or search is None:
        return
    corners = _box_corners(game.navigation)
    groups: tuple[tuple[Collection[int], Rgb], ...] = (
        (search.reached - search.cut_off - search.queued, _WAVE),
        (search.cut_off - search.queued, _CUT_OFF),
        (search.queued, _FRONT),
    )
    for boxes, colour in groups:
        yield Marks(corners[sorted(boxes)].reshape(-1, 3), translucent(colour, 0.45))
    for box, colour, dashed in (
        (ai.target_box, _TARGET, False),
        (ai.required_box, _REQUIRED, True),
    ):
        if box != NO_BOX:
            yield polyline(corners[box, (0, 1, 2, 5, 0)].tolist(), colour, 2.5, dashed)


@identity_cache(keep=2)
def _box_corners(navigation: Navigation) -> Floats:
    """Return two triangles for each pathfinding box."""
    inset = SECTOR // 16
    rows = []
    for box in navigation.boxes:
        west, east, y = box.min_x + inset, box.max_x - inset, box.height + _ABOVE_FLOOR
        south, north = box.min_z + inset, box.max_z - inset
        a, b, c, d = (west, y, south), (west, y, north), (east, y, north), (east, y, south)
        rows.append((a, b, c, a, c, d))
    return np.array(rows, float).reshape(-1, 6, 3)
