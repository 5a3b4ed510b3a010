"""Entities to stand on: those that a trigger lists, and those whose frames have a platform."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.model.animation import Platform
from engine.model.base import Id, Point
from engine.model.memo import by_identity
from engine.model.objects import Object
from engine.model.room import SECTOR, Cell
from engine.model.trigger import ActionKind, Trigger
from engine.sim.angles import turned
from engine.sim.animation import start
from engine.sim.entity import Entity, Status
from engine.sim.rooms.behaviour import hooks_of
from engine.sim.rooms.state import PlatformState, RoomState
from engine.sim.rooms.unstick import LEAST_HEADROOM
from engine.sim.world import World
from engine.terrain.rooms import RoomTerrain


class _Listed(NamedTuple):
    entity: Entity
    room: Id

    def bound(self, x: int, y: int, z: int, floor: int, ceiling: int) -> tuple[int, int]:
        return hooks_of(self.entity).bound(self.entity, x, y, z, floor, ceiling)


class _Raised(NamedTuple):
    """Solid from the entity's feet up to its frame's platform."""

    entity: Entity
    room: Id = ""

    def bound(self, x: int, y: int, z: int, floor: int, ceiling: int) -> tuple[int, int]:
        entity = self.entity
        if not _covers(entity, x - int(entity.x), z - int(entity.z)):
            return floor, ceiling
        if y < entity.y:
            return floor, min(ceiling, int(entity.y))
        # From a room underneath, the ceiling hides a platform upstairs, and the floor one below.
        return (max(floor, _top(entity)[1]) if entity.y < ceiling else floor), ceiling


def lay_decks(
    world: World,
    terrain: RoomTerrain,
    memory: RoomState,
    triggers: Mapping[tuple[Id, Cell], Trigger],
) -> None:
    entities = world.state.entities
    for (name, (x, z)), trigger in triggers.items():
        for action in trigger.actions:
            entity = entities.get(action.target) if action.kind is ActionKind.ITEM else None
            if entity and hooks_of(entity).is_deck:
                room = terrain.rooms[name]
                terrain.decks.setdefault((room.x + x, room.z + z), []).append(_Listed(entity, name))
    for entity in entities.values():
        if _platform_reach(entity.object):
            memory.platforms.setdefault(entity.id, _platform_state(entity))
            _spread(terrain, entity)


def carry_rider(world: World, entity: Entity) -> None:
    """The step that moves the hero along with the platform that it stands on.

    A platform that would squeeze the hero against a ceiling or a floor waits where it was.
    """
    platforms, terrain, hero = world.state.site.platforms, world.site.terrain, world.state.hero
    before = platforms.get(entity.id)
    if not (before or entity.current_frame.platform) or not isinstance(terrain, RoomTerrain):
        return
    now = _platform_state(entity)
    if before is None or now.top != before.top:
        _spread(terrain, entity)
        if before and hero and hero is not entity:
            if _squeezes(terrain, entity, before, hero):
                _go_back(world, entity, before)
                return
            _carry(terrain, entity, before.top, hero)
    platforms[entity.id] = now


def _squeezes(terrain: RoomTerrain, entity: Entity, before: PlatformState, hero: Entity) -> bool:
    x, y, z = hero.point()
    if not _covers(entity, x - int(entity.x), z - int(entity.z)):
        return False
    _, _, floor, ceiling = terrain.probe(x, y + 1, z, hero.room)
    if y >= before.y:
        top = _top(entity)[1]
        return before.top[1] < top == floor and ceiling - top < LEAST_HEADROOM
    # The hero probes from over its head, and would take anything lower for a floor.
    return entity.y < before.y and ceiling == int(entity.y) < floor + SECTOR


def _carry(terrain: RoomTerrain, entity: Entity, before: Point, hero: Entity) -> None:
    """A wall, a step or a low ceiling holds the hero back while the platform slides on."""
    x, z = int(hero.x) - before[0], int(hero.z) - before[2]
    if not hero.airborne and hero.y == before[1] and _covers(entity, x, z):
        at_x, hero.y, at_z = _top(entity)
        _, _, floor, ceiling = terrain.probe(at_x + x, int(hero.y) + 1, at_z + z, hero.room)
        if floor <= hero.y <= ceiling - LEAST_HEADROOM:
            hero.x, hero.z = at_x + x, at_z + z


def _platform_state(entity: Entity) -> PlatformState:
    return PlatformState(
        _top(entity), entity.y, entity.lift, entity.room, entity.animation.id, entity.frame
    )


def _go_back(world: World, entity: Entity, saved: PlatformState) -> None:
    entity.x, _, entity.z = saved.top
    entity.y, entity.lift, entity.room = saved.y, saved.lift, saved.room
    animation = entity.object.animations.get(saved.animation)
    if animation and animation.frames:
        start(world, entity, animation, saved.frame)


def _spread(terrain: RoomTerrain, entity: Entity) -> None:
    """List a platform on every sector that it may cover from where it is."""
    deck, reach = _Raised(entity), _platform_reach(entity.object)
    x, z = int(entity.x), int(entity.z)
    for column in range((x - reach) // SECTOR, (x + reach) // SECTOR + 1):
        for row in range((z - reach) // SECTOR, (z + reach) // SECTOR + 1):
            if deck not in (decks := terrain.decks.setdefault((column, row), [])):
                decks.append(deck)


def _top(entity: Entity) -> Point:
    platform = entity.current_frame.platform
    height = platform.height * entity.object.scale if platform else 0
    return int(entity.x), int(entity.y + height), int(entity.z)


def _covers(entity: Entity, x: int, z: int) -> bool:
    """A platform is drawn for a sprite that faces right, so its near edge is on the right."""
    platform = entity.current_frame.platform
    if platform is None or entity.status is Status.HIDDEN or platform.depth <= 0:
        return False
    right, ahead = (each / entity.object.scale for each in turned(-entity.yaw, x, z))
    far = (platform.z - right) / platform.depth
    first = platform.near_left + (platform.far_left - platform.near_left) * far
    last = platform.near_right + (platform.far_right - platform.near_right) * far
    return 0 <= far <= 1 and first <= ahead - platform.x <= last


@by_identity(keep=1024)
def _platform_reach(obj: Object) -> int:
    def reach(of: Platform) -> float:
        edges = (of.far_left, of.near_left, of.far_right, of.near_right)
        return max(abs(of.x + edge) for edge in edges) + max(abs(of.z), abs(of.z - of.depth))

    platforms = (f.platform for each in obj.animations for f in each.frames if f.platform)
    return round(max(map(reach, platforms), default=0) * obj.scale)
