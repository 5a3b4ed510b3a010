"""Asking a running game why. Every sentence comes from the code that made the decision."""

from engine.model.trigger import ActionKind, Trigger
from engine.play import AnyWorld
from engine.sim.entity import Entity, HasReasons
from engine.sim.rooms.state import TriggerLog
from engine.sim.rooms.world import RoomWorld
from engine.sim.stage.scroller import explain_stage
from engine.sim.stage.world import StageWorld
from engine.terrain.trigger_map import trigger_map


def why(world: AnyWorld, entity: Entity) -> list[str]:
    """How things stand with an entity, and then what it has lately refused or missed."""
    return [*world.explain(entity.id), *_dated(world, entity)]


def why_trigger(world: RoomWorld, trigger: Trigger) -> list[str]:
    found = _dated(world, world.memory.trigger_logs.get(trigger.id) or TriggerLog())
    if any(hidden == trigger.id for _, hidden in trigger_map(world.level).clashes):
        found.append("It cannot fire where it shares a sector with a trigger of another kind")
    return found or ["It has not fired: nothing has been on it"]


def why_stage(world: StageWorld) -> list[str]:
    """Its scrolling, its next entry and its end, and then the entries that came to nothing."""
    return [*explain_stage(world), *_dated(world, world.memory)]


def triggers_of(world: AnyWorld, entity: Entity) -> list[Trigger]:
    """Those that switch an entity, or that it sets off."""
    if not isinstance(world, RoomWorld):
        return []
    return [
        trigger
        for trigger in world.level.triggers.by_id()
        if trigger.source == entity.id
        or any(it.kind is ActionKind.ITEM and it.target == entity.id for it in trigger.actions)
    ]


def _dated(world: AnyWorld, owner: HasReasons) -> list[str]:
    rate = world.rules.tick_rate
    return [f"{reason.sentence} (at {reason.tick / rate:.1f} s)" for reason in owner.reasons]
