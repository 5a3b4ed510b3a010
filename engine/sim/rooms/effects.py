"""Flip effects: numbered effects on a whole level, started by an animation or with a flip map."""

from engine.model.commands import END_LEVEL, FLIP_MAP, QUAKES
from engine.model.events import EventKind
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld


def start_effect(world: RoomWorld, cause: RoomEntity, number: int) -> None:
    """Run a flip effect. Those that are only seen or heard, such as bubbles, do nothing."""
    if number in QUAKES:
        quake(world, cause)
    elif number == END_LEVEL:
        end_level(world, cause)
    elif number == FLIP_MAP:
        world.flip(cause)


def quake(world: RoomWorld, cause: RoomEntity) -> None:
    """Shake the camera, and report it."""
    world.report(EventKind.QUAKE, cause)


def end_level(world: RoomWorld, cause: RoomEntity) -> None:
    if not world.state.ended:
        world.state.ended = True
        world.report(EventKind.END, cause)
