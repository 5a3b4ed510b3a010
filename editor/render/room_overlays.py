"""Debug overlays for a running room level: triggers, code bits, enemy AI and pathfinding."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

import numpy as np

from editor.render import legend
from editor.render.camera import Position
from editor.render.debug_overlays import Shape, name_tag, path
from editor.render.legend import Rgb
from editor.render.scene import Marks, floor_marks, see_through
from engine.behaviours.creature.machine import Creature
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.navigation import NO_BOX, Navigation
from engine.model.posing import Floats
from engine.model.room import SECTOR
from engine.model.trigger import ALL_BITS
from engine.nav.steering import gate_between
from engine.nav.zones import zone_kind_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.state import Activation
from engine.sim.rooms.world import RoomWorld

_WAVE, _FRONT, _CUT_OFF = (70, 150, 255), (190, 240, 255), legend.CUT
_REQUIRED, _TARGET, _FIRING = legend.PORTAL, legend.FORCED, (255, 190, 255)

_ABOVE_FLOOR = 20


def firing_shapes(world: RoomWorld, recent: Iterable[Id]) -> Iterator[Shape]:
    """Yield floor marks for the triggers that are active now or listed in `recent`."""
    triggers = map(world.level.triggers.get, {*world.memory.last_triggers.values(), *recent})
    rooms = world.level.rooms
    if areas := [(rooms[it.room], it.cells) for it in triggers if it and it.room in rooms]:
        yield floor_marks(areas, see_through(_FIRING, 0.75))


def activation_shapes(world: RoomWorld, entities: Iterable[RoomEntity]) -> Iterator[Shape]:
    """Yield code bits and timer above each triggered item, except fully activated enemies."""
    activations = world.memory.activations
    for entity in entities:
        activation = activations.get(entity.id)
        if (
            activation
            and activation.bits
            and not (activation.bits == ALL_BITS and entity.object.species)
        ):
            yield name_tag(entity, describe_activation(activation, world.rules.tick_rate), _FIRING)


def describe_activation(activation: Activation, tick_rate: int) -> str:
    bits = "".join("●" if activation.bits >> place & 1 else "○" for place in range(5))
    is_timed = activation.timer is not None and activation.bits == ALL_BITS
    return f"{bits}  {(activation.timer or 0) / tick_rate:.1f} s" if is_timed else bits


def mind_shapes(world: RoomWorld, entities: Iterable[RoomEntity]) -> Iterator[Shape]:
    """Yield each active enemy's route, mood and zone."""
    for entity in entities:
        is_awake = isinstance(entity.behaviour, Creature) and entity.id in world.state.active
        if is_awake and not entity.ai.is_dead:
            zone = zone_of(world, entity)
            yield path(_route_of(world, entity), legend.ROUTE, 2)
            text = f"{entity.ai.mood}, {'no zone' if zone is None else f'zone {zone}'}"
            yield name_tag(entity, text, legend.ROUTE)


def search_shapes(world: RoomWorld, creature: RoomEntity) -> Iterator[Shape]:
    """Yield the boxes that an enemy's latest search reached, and its target and required boxes."""
    navigation = world.navigation
    if not isinstance(creature.behaviour, Creature):
        return
    if creature.ai.search.navigation is not navigation:
        return
    search, corners = creature.ai.search, _box_corners(navigation)
    reached = {box for box, wave in search.reached_by.items() if wave == search.wave}
    groups: tuple[tuple[Collection[int], Rgb], ...] = (
        (reached - search.cut_off - search.queued, _WAVE),
        (reached & search.cut_off - search.queued, _CUT_OFF),
        (search.queued, _FRONT),
    )
    for boxes, colour in groups:
        yield Marks(corners[sorted(boxes)].reshape(-1, 3), see_through(colour, 0.45))
    for box, colour, dashed in (
        (search.target_box, _TARGET, False),
        (search.required_box, _REQUIRED, True),
    ):
        if box != NO_BOX:
            yield path(corners[box, (0, 1, 2, 5, 0)].tolist(), colour, 2.5, dashed)


def zone_of(world: RoomWorld, creature: RoomEntity) -> int | None:
    """Return the number of the zone that an enemy is in, or None."""
    species, box = creature.object.species, creature.ai.box
    if box == NO_BOX:  # It is inactive, or has not been updated since an edit.
        box = world.box_at(creature.x, creature.y + 1, creature.z, creature.room)
    zones = world.zones[zone_kind_of(species)] if species else ()
    return zones[box] if 0 <= box < len(zones) else None


def _route_of(world: RoomWorld, creature: RoomEntity) -> list[Position]:
    """Return the points where an enemy's route crosses from box to box."""
    ai = creature.ai
    if ai.search.navigation is not world.navigation:
        return []
    numbers = list(ai.search.route(ai.box, world.blocked))
    points: list[Position] = [(creature.x, creature.y, creature.z)]
    for a, b in pairwise(world.navigation.boxes[number] for number in numbers):
        x, z = gate_between(a, b, points[-1][0], points[-1][2])
        points.append((x, max(a.height, b.height), z))
    return [*points, ai.destination] if numbers[-1:] == [ai.search.target_box] else points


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
