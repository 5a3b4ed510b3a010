"""Platforms in rooms: bridges and the like that a trigger lists, and frames with a platform."""

from typing import Final, final

from engine.model.angles import rotate_xz
from engine.model.animation import Platform
from engine.model.base import Id, Point
from engine.model.cache import identity_cache
from engine.model.heights import SECTOR
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.trigger import ActionKind
from engine.sim.clips import ClipSet
from engine.sim.entity import Status
from engine.sim.rooms.entity import PlatformState, RoomEntity
from engine.terrain.rooms import RoomPlatform, RoomTerrain
from engine.terrain.trigger_map import trigger_map

_WIDE: Final = 8 * SECTOR
"""A platform that reaches further covers too many sectors to be listed on each."""


@final
class _TriggerPlatform(RoomPlatform):
    """A bridge, trapdoor or the like, on a sector whose trigger lists it."""

    def __init__(self, entity: RoomEntity, room: Id) -> None:
        super().__init__(entity.id, room)
        self.entity = entity

    def adjust_heights(self, x: int, y: int, z: int, floor: int, ceiling: int) -> tuple[int, int]:
        return self.entity.behaviour.adjust_heights(self.entity, x, y, z, floor, ceiling)


@final
class _FramePlatform(RoomPlatform):
    """A platform that is solid from the entity's feet up to its frame's platform height."""

    def __init__(self, entity: RoomEntity) -> None:
        super().__init__(entity.id, "")
        self.entity = entity

    def adjust_heights(self, x: int, y: int, z: int, floor: int, ceiling: int) -> tuple[int, int]:
        entity = self.entity
        if not covers(entity, x - entity.x, z - entity.z):
            return floor, ceiling
        if y < entity.y:
            return floor, min(ceiling, entity.y)
        # From a room underneath, the ceiling hides a platform upstairs, and the floor one below.
        return (max(floor, platform_top(entity)[1]) if entity.y < ceiling else floor), ceiling


def register_platforms(entities: dict[Id, RoomEntity], terrain: RoomTerrain, level: Level) -> None:
    """Register every platform with the terrain's sectors."""
    if slabs := {each.id: each for each in entities.values() if each.behaviour.is_platform}:
        _register_listed(slabs, terrain, level)
    reaches: dict[ClipSet, int] = {}
    for entity in entities.values():
        if entity.clips not in reaches:
            reaches[entity.clips] = _platform_reach(entity.object)
        if reaches[entity.clips]:
            entity.touch()
            entity.platform = entity.platform or platform_state(entity)
            register_platform(terrain, entity)


def _register_listed(slabs: dict[Id, RoomEntity], terrain: RoomTerrain, level: Level) -> None:
    """Register bridges and the like on the sectors whose trigger lists them."""
    for (room_id, (x, z)), trigger in trigger_map(level).on.items():
        for action in trigger.actions:
            if action.target in slabs and action.kind is ActionKind.ITEM:
                name = level.base_room_id(room_id)
                if (room := terrain.rooms.get(name)) and room.id == room_id:
                    platform = _TriggerPlatform(slabs[action.target], name)
                    terrain.add_platform(room.x + x, room.z + z, platform)


def platform_state(entity: RoomEntity) -> PlatformState:
    return PlatformState(
        platform_top(entity), entity.y, entity.room, entity.animation.id, entity.frame
    )


def register_platform(terrain: RoomTerrain, entity: RoomEntity) -> None:
    """Register a frame platform on every sector that it may cover from where it is."""
    platform, reach = _FramePlatform(entity), _platform_reach(entity.object)
    if reach > _WIDE:
        terrain.add_wide_platform(platform)
        return
    x, z = entity.x, entity.z
    for column in range((x - reach) // SECTOR, (x + reach) // SECTOR + 1):
        for row in range((z - reach) // SECTOR, (z + reach) // SECTOR + 1):
            terrain.add_platform(column, row, platform)


def platform_top(entity: RoomEntity) -> Point:
    """Return the point on top of an entity's platform, above its position."""
    platform = entity.clip_frame.platform
    height = platform.height * entity.object.scale if platform else 0.0
    return entity.x, int(entity.y + height), entity.z


def covers(entity: RoomEntity, x: int, z: int) -> bool:
    """Return whether an entity's platform covers the point at this offset from it.

    A platform is drawn for a sprite that faces right, so its near edge is on the right.
    """
    platform = entity.clip_frame.platform
    if platform is None or entity.status is Status.HIDDEN or platform.depth <= 0:
        return False
    x, z = rotate_xz(-entity.yaw, x, z)
    right, ahead = x / entity.object.scale, z / entity.object.scale
    far = (platform.z - right) / platform.depth
    first = platform.near_left + (platform.far_left - platform.near_left) * far
    last = platform.near_right + (platform.far_right - platform.near_right) * far
    return 0 <= far <= 1 and first <= ahead - platform.x <= last


@identity_cache(keep=1024)
def _platform_reach(obj: Object) -> int:
    """Return how far any of an object's platforms extends from its position, or 0 for none."""

    def reach(of: Platform) -> float:
        edges = (of.far_left, of.near_left, of.far_right, of.near_right)
        return max(abs(of.x + edge) for edge in edges) + max(abs(of.z), abs(of.z - of.depth))

    platforms = (f.platform for each in obj.animations for f in each.frames if f.platform)
    return round(max(map(reach, platforms), default=0.0) * obj.scale)
