"""Running animation commands."""

from engine.model.angles import HALF_TURN, wrap
from engine.model.commands import (
    TURN_ROUND,
    Command,
    Create,
    Deactivate,
    Effect,
    Launch,
    PlaySound,
    Quake,
    Shift,
)
from engine.model.events import EventKind
from engine.sim.entity import E, Status
from engine.sim.world import World


def run_command(world: World[E], entity: E, command: Command) -> None:
    """Run one animation command, then pass it to the entity's behaviour."""
    behaviour = world.behaviour_of(entity)
    match command:
        case PlaySound(sound):
            world.report(EventKind.SOUND, entity, sound)
        case Launch():
            world.rules.launch(world, entity, command)
        case Shift():
            world.rules.shift(world, entity, command)
        case Create():
            world.rules.create(world, entity, command)
        case Quake(strength):
            world.report(EventKind.QUAKE, entity, str(strength))
        case Effect(number) if number == TURN_ROUND:
            entity.yaw = wrap(entity.yaw + HALF_TURN)
        case Deactivate() if not behaviour.is_player:
            entity.status = Status.SPENT
    behaviour.on_command(world, entity, command)
