"""Shaking the camera. It belongs to the simulation, because it draws from the logic's generator."""

from typing import Final

from engine.model.events import EventKind
from engine.model.heights import SECTOR
from engine.sim.rng import RANGE
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

_CALMING: Final = 5
_STOMP_JOLT: Final = 100
_STOMP_RANGE: Final = 16 * SECTOR
_STILL: Final = (0, 0, 0)


def shake_camera(world: RoomWorld, cause: RoomEntity, strength: int) -> None:
    """Shake the camera at random, by 5 less on each tick. It replaces any shake or jolt."""
    world.memory.shake, world.memory.jolt = strength, 0
    world.report(EventKind.QUAKE, cause)


def jolt_camera(world: RoomWorld, cause: RoomEntity, drop: int) -> None:
    """Drop the camera for one tick, which draws no random number. It ends any shake."""
    world.memory.shake, world.memory.jolt = 0, drop
    world.report(EventKind.QUAKE, cause)


def stomp(world: RoomWorld, cause: RoomEntity) -> None:
    """Jolt the camera, the less the farther away the entity is.

    The game measures from its camera, and this from the hero.
    """
    hero = world.state.hero or cause
    gaps = [abs(cause.x - hero.x), abs(cause.y - hero.y), abs(cause.z - hero.z)]
    if max(gaps) >= _STOMP_RANGE:
        return
    # In the corners of that cube the drop comes out below 0, which the game takes for a shake.
    nearness = SECTOR * SECTOR - sum([it * it for it in gaps]) // 256
    amount = abs(nearness) * _STOMP_JOLT // (SECTOR * SECTOR)
    if nearness < 0:
        shake_camera(world, cause, amount)
    else:
        jolt_camera(world, cause, amount)


def update_shake(world: RoomWorld) -> None:
    """Work out this tick's offset of the camera. A shake draws three numbers."""
    memory = world.memory
    if memory.shake:
        memory.camera_offset = (_sway(world), _sway(world), _sway(world))
        memory.shake = max(memory.shake - _CALMING, 0)
    else:
        memory.camera_offset = (0, -memory.jolt, 0) if memory.jolt else _STILL
        memory.jolt = 0
    memory.is_shaking = memory.camera_offset != _STILL


def _sway(world: RoomWorld) -> int:
    return (world.state.rng.roll() - RANGE // 2) * world.memory.shake // RANGE
