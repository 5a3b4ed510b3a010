"""Carrying out animation commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.model.animation import Motion
from engine.model.commands import (
    Command,
    Create,
    Deactivate,
    Effect,
    Launch,
    PlaySound,
    Quake,
    Shift,
)
from engine.sim.angles import HALF_TURN, turned, wrap
from engine.sim.entity import Entity, Status
from engine.sim.events import EventKind

if TYPE_CHECKING:
    from engine.sim.world import World

TURN_ROUND = 0

_MOST_AWAKE = 500


def carry_out(world: World, entity: Entity, command: Command) -> None:
    match command:
        case PlaySound(sound):
            world.report(EventKind.SOUND, entity, sound)
        case Launch():
            world.rules.launch(world, entity, command)
        case Shift(right, up, forward):
            world.rules.shift(world, entity, right, up, forward)
        case Create():
            world.rules.create(world, entity, command)
        case Quake(strength):
            world.report(EventKind.QUAKE, entity, str(strength))
        case Effect(number) if number == TURN_ROUND:
            entity.yaw = wrap(entity.yaw + HALF_TURN)
        case Deactivate() if not entity.behaviour.is_player:
            entity.status = Status.SPENT
    entity.behaviour.obey(world, entity, command)


def shift(world: World, entity: Entity, right: float, up: float, forward: float) -> None:
    along_x, along_z = turned(entity.yaw, round(right), round(forward))
    entity.x += along_x
    entity.y += round(up)
    entity.z += along_z


def move(world: World, entity: Entity, motion: Motion) -> None:
    """Root motion, which is in the object's own units."""
    scale = entity.object.scale
    shift(world, entity, motion.right * scale, motion.up * scale, motion.forward * scale)
    if motion.hover is not None:
        entity.y = entity.floor + round(motion.hover * scale)


def is_crowded(world: World) -> bool:
    """This stops an object that creates itself."""
    return len(world.state.active) >= _MOST_AWAKE


def create(world: World, parent: Entity, order: Create) -> Entity | None:
    """An entity that plays its animation beside another. None if it cannot be had."""
    if (obj := world.project.objects.get(order.object)) is None or is_crowded(world):
        return None
    child = world.create(world.new_id(), obj.name, obj.id)
    child.x, child.y, child.z, child.floor = parent.x, parent.y, parent.z, parent.floor
    child.room, child.yaw, child.status = parent.room, parent.yaw, Status.RUNNING
    scale = parent.object.scale
    shift(world, child, order.right * scale, order.up * scale, order.forward * scale)
    world.state.active[child.id] = child
    child.behaviour.begin(world, child)
    return child
