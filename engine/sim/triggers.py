"""Firing the trigger under the hero."""

from engine.model.trigger import ALL_BITS, ActionKind, Trigger, TriggerKind
from engine.sim.entity import Entity, Status
from engine.sim.events import EventKind
from engine.sim.room_site import rooms_of, wake
from engine.sim.world import World

SIMULATED_KINDS = (TriggerKind.TRIGGER, TriggerKind.PAD, TriggerKind.ANTIPAD)


def press_triggers(world: World, entity: Entity) -> None:
    if entity is not world.state.hero:
        return
    site = rooms_of(world)
    room, sector = site.terrain.ground(entity.x, entity.y, entity.z, entity.room)
    trigger = site.trigger_on(room, sector.cell)
    if trigger is None or not _is_set_off(trigger, entity):
        site.memory.last_trigger = ""
        return
    if trigger.id != site.memory.last_trigger:
        site.memory.last_trigger = trigger.id
        world.report(EventKind.TRIGGER, entity, trigger.id)
    for action in trigger.actions:
        if action.kind is ActionKind.ITEM and action.target in world.state.entities:
            _signal(world, trigger, world.state.entities[action.target])
        elif action.kind is ActionKind.END_LEVEL and not world.state.ended:
            world.state.ended = True
            world.report(EventKind.END, entity)


def _is_set_off(trigger: Trigger, hero: Entity) -> bool:
    if trigger.kind is TriggerKind.TRIGGER:
        return True
    return trigger.kind in SIMULATED_KINDS and hero.y == hero.floor


def _signal(world: World, trigger: Trigger, target: Entity) -> None:
    circuit = rooms_of(world).memory.circuits[target.id]
    if circuit.latched:
        return
    ticks = trigger.timer if trigger.timer == 1 else trigger.timer * world.rules.tick_rate
    circuit.timer = ticks or None
    if trigger.kind is TriggerKind.ANTIPAD:
        circuit.bits &= ~trigger.bits
    else:
        circuit.bits |= trigger.bits
    if circuit.bits == ALL_BITS:
        circuit.latched = trigger.once
        if target.id not in world.state.active and target.status is not Status.SPENT:
            wake(world, target)
