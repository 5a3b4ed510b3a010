"""Flip effects: numbered effects on a whole level, started by an animation or with a flip map."""

from engine.sim.events import EventKind
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

STOMP, FREE_HANDS = 1, 12
_END_LEVEL, _FLIP_MAP = 4, 13
_QUAKES = (STOMP, 5, 11)
"""A stomp, an earthquake and an explosion."""


def start_effect(world: RoomWorld, cause: RoomEntity, number: int) -> None:
    """Run a flip effect. Those that are only seen or heard, such as bubbles, do nothing."""
    if number in _QUAKES:
        quake(world, cause)
    elif number == _END_LEVEL:
        end_level(world, cause)
    elif number == _FLIP_MAP:
        world.flip(cause)


def quake(world: RoomWorld, cause: RoomEntity) -> None:
    """Shake the camera, and report it."""
    world.memory.camera.shaken_at = world.state.tick
    world.report(EventKind.QUAKE, cause)


def end_level(world: RoomWorld, cause: RoomEntity) -> None:
    if not world.state.ended:
        world.state.ended = True
        world.report(EventKind.END, cause)
