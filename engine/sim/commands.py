"""Carrying out animation commands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.model.commands import Command, Deactivate, Effect, Launch, PlaySound, Shift
from engine.sim.angles import HALF_TURN, turned, wrap
from engine.sim.entity import Entity, Status
from engine.sim.events import EventKind

if TYPE_CHECKING:
    from engine.sim.world import World

TURN_ROUND = 0


def carry_out(world: World, entity: Entity, command: Command) -> None:
    match command:
        case PlaySound(sound):
            world.report(EventKind.SOUND, entity, sound)
        case Launch():
            world.rules.launch(world, entity, command)
        case Shift(right, up, forward):
            along_x, along_z = turned(entity.yaw, right, forward)
            entity.x += along_x
            entity.y += up
            entity.z += along_z
        case Effect(number) if number == TURN_ROUND:
            entity.yaw = wrap(entity.yaw + HALF_TURN)
        case Deactivate() if not entity.behaviour.is_player:
            entity.status = Status.SPENT
    entity.behaviour.obey(world, entity, command)
