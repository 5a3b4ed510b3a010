"""Movement and gravity in rooms, in whole units, as in Tomb Raider."""

from math import floor
from typing import Final

from engine.model.angles import polar_offset
from engine.model.commands import Launch
from engine.sim.animation import skip_to_marker
from engine.sim.clips import Clip
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

GRAVITY: Final = 6
_FAST_FALL: Final = 128
"""From this speed on, a fall gains only 1 a tick."""


def apply_velocity(world: RoomWorld, entity: RoomEntity) -> None:
    """Move an entity for one tick at its animation's speed, with gravity if it is airborne."""
    clip = entity.clip
    if entity.airborne:
        if entity.behaviour.steers_in_air:
            entity.speed += _speed(clip, entity.frame) - _speed(clip, entity.frame - 1)
        entity.vy -= GRAVITY if entity.vy > -_FAST_FALL else 1
        entity.y += entity.vy
        if entity.vy <= 0:
            skip_to_marker(world, entity, clip.dropframe)
    else:
        entity.speed = _speed(clip, entity.frame)
    if entity.speed:
        heading = entity.yaw if entity.heading is None else entity.heading
        along_x, along_z = polar_offset(heading, entity.speed)
        entity.x += along_x
        entity.z += along_z


def launch(world: RoomWorld, entity: RoomEntity, speeds: Launch) -> None:
    """Make an entity airborne, with these upward and forward speeds."""
    entity.vy = round(speeds.up)
    entity.speed = round(speeds.forward)
    entity.airborne = True


def land(world: RoomWorld, entity: RoomEntity, floor_height: int) -> None:
    """Put an airborne entity on the floor, and skip to its landframe."""
    entity.y = floor_height
    entity.vy = 0
    entity.airborne = False
    skip_to_marker(world, entity, entity.clip.landframe)


def _speed(clip: Clip, frame: int) -> int:
    return floor(clip.speed + clip.acceleration * frame)
