"""Looking round: the hero turns its head while Look is held, and the camera follows."""

from typing import Final

from engine.model.angles import DEGREE, divide
from engine.model.explorer import Medium
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import ExplorerMemory
from engine.sim.rooms.world import RoomWorld

_FARTHEST_ASIDE: Final = 50 * DEGREE
_ON_LAND: Final = (2 * DEGREE, 22 * DEGREE, 35 * DEGREE)
"""How fast the head turns, and how far up and down."""
_AFLOAT: Final = (3 * DEGREE, 40 * DEGREE, 40 * DEGREE)


def look_round(world: RoomWorld, hero: RoomEntity) -> None:
    """Turn the head by the direction buttons. Forward looks down."""
    memory, held = hero.explorer, world.state.buttons
    speed, up, down = _ON_LAND if memory.medium is Medium.AIR else _AFLOAT
    memory.is_looking = True
    if "left" in held:
        memory.head_yaw -= speed if memory.head_yaw > -_FARTHEST_ASIDE else 0
    elif "right" in held and memory.head_yaw < _FARTHEST_ASIDE:
        memory.head_yaw += speed
    if "forward" in held:
        memory.head_pitch += speed if memory.head_pitch < down else 0
    elif "back" in held and memory.head_pitch > -up:
        memory.head_pitch -= speed


def relax_head(memory: ExplorerMemory) -> None:
    """Turn the head an eighth of the way back to straight ahead, unless the hero is looking."""
    if (memory.head_yaw or memory.head_pitch) and not memory.is_looking:
        least = _ON_LAND[0] if memory.medium is Medium.AIR else _AFLOAT[0]
        memory.head_yaw = _relaxed(memory.head_yaw, least)
        memory.head_pitch = _relaxed(memory.head_pitch, least)


def _relaxed(angle: int, least: int) -> int:
    return 0 if abs(angle) < least else angle - divide(angle, 8)
