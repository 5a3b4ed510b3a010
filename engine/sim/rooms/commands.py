"""Animation commands in rooms: shifts, root motion, creating objects and flip effects."""

from typing import Final

from engine.model.angles import rotate_xz
from engine.model.animation import Motion
from engine.model.commands import END_LEVEL, FLIP_MAP, QUAKES, Create, Shift
from engine.model.events import EventKind
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

_MAX_ACTIVE: Final = 500


def shift(world: RoomWorld, entity: RoomEntity, by: Shift) -> None:
    """Move an entity by a shift command, relative to the way that it faces."""
    _offset(entity, by.right, by.up, by.forward, 1)


def move(world: RoomWorld, entity: RoomEntity, motion: Motion) -> None:
    """Apply root motion, which is in the object's own units."""
    _offset(entity, motion.right, motion.up, motion.forward, entity.object.scale)
    if motion.hover is not None:
        entity.y = entity.floor + round(motion.hover * entity.object.scale)


def is_at_entity_limit(world: RoomWorld) -> bool:
    """Return whether no more entities may be made. This stops an object that creates itself."""
    return len(world.state.active) >= _MAX_ACTIVE


def create(world: RoomWorld, parent: RoomEntity, command: Create) -> RoomEntity | None:
    """Add the entity that a create command names.

    Return None if it is missing or the level is full.
    """
    if (obj := world.project.objects.get(command.object)) is None or is_at_entity_limit(world):
        return None
    child = world.create(world.new_id(), obj.name, obj.id)
    child.x, child.y, child.z, child.floor = parent.x, parent.y, parent.z, parent.floor
    child.room, child.yaw, child.status = parent.room, parent.yaw, Status.RUNNING
    _offset(child, command.right, command.up, command.forward, parent.object.scale)
    world.state.active[child.id] = child
    child.behaviour.begin(world, child)
    return child


def _offset(entity: RoomEntity, right: float, up: float, forward: float, scale: float) -> None:
    x, z = rotate_xz(entity.yaw, round(right * scale), round(forward * scale))
    entity.x, entity.y, entity.z = entity.x + x, entity.y + round(up * scale), entity.z + z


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
