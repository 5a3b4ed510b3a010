"""Triggers: testing the sector under the hero or a heavy object, and running the actions."""

from typing import Final

from engine.model.effects import effect_name
from engine.model.events import EventKind
from engine.model.explorer import Hands, HeroState
from engine.model.trigger import ALL_BITS, Action, ActionKind, TriggerKind
from engine.sim.entity import Status
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import clear_reason, record_reason
from engine.sim.rooms.cameras import cut_to_camera, refresh_camera, timer_ticks, update_camera
from engine.sim.rooms.commands import end_level, start_flip_effect, update_effects
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.fire import burn_to_death
from engine.sim.rooms.level_index import SectorTrigger
from engine.sim.rooms.music import follow_code_bits, play_secret, track_for_trigger
from engine.sim.rooms.state import Activation, TriggerLog
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL, Sector

_ON_THE_FLOOR: Final = (TriggerKind.PAD, TriggerKind.ANTIPAD)
_S: Final = HeroState
_STANCES: Final[dict[TriggerKind, tuple[str, frozenset[int]]]] = {
    TriggerKind.MONKEY: (
        "on a monkey swing",
        frozenset(
            [*range(_S.MONKEY_HANG, _S.CRAWL_IDLE), _S.MONKEY_TURN_LEFT, _S.MONKEY_TURN_RIGHT]
        ),
    ),
    TriggerKind.CLIMB: (
        "climbing or hanging",
        frozenset([*range(_S.LADDER, _S.LADDER_DOWN + 1), _S.HANG, _S.MONKEY_HANG]),
    ),
    TriggerKind.CRAWL: (
        "crouching or crawling",
        frozenset(
            [
                _S.CROUCH,
                _S.CROUCH_ROLL,
                _S.CRAWL_IDLE,
                _S.CRAWL,
                *range(_S.CRAWL_TURN_LEFT, _S.CRAWL_BACK + 1),
            ]
        ),
    ),
}
"""For the types that ask what the hero is doing: that in words, and its states."""


def check_hero_trigger(world: RoomWorld, entity: RoomEntity) -> None:
    """End the hero's update: test the trigger under it, and update the camera and effects."""
    if entity is world.state.hero:
        check_trigger(world, entity)
        update_camera(world.memory.camera)
        update_effects(world, entity)


def check_trigger(world: RoomWorld, entity: RoomEntity) -> None:
    """Fire the trigger, if its condition holds, on the lowest sector under an entity.

    The height above that sector does not matter. Any entity but the hero counts as heavy.
    """
    room, sector = world.terrain.ground(entity.x, -WALL, entity.z, entity.room)
    if sector.lava and entity is world.state.hero:
        _burn(world, entity, sector)
    trigger, last = world.index.room(room).trigger_on(sector.cell), world.memory.last_triggers
    if trigger is not None and _test_trigger(world, trigger, entity):
        if last.get(entity.id) != trigger.id:
            last[entity.id] = trigger.id
            world.report(EventKind.TRIGGER, entity, trigger.id)
        _fire(world, trigger, entity)
    elif len(last):
        last.pop(entity.id, None)


def _test_trigger(world: RoomWorld, trigger: SectorTrigger, entity: RoomEntity) -> bool:
    """Return whether the entity on a trigger fires it, and log why or why not."""
    refresh_camera(world, world.memory.camera, trigger)
    reason = _unfired_reason(world, trigger, entity)
    for each in trigger.ids:
        _log_outcome(world, world.memory.trigger_logs.edit(each), entity, reason)
    return not reason


def _burn(world: RoomWorld, hero: RoomEntity, lava: Sector) -> None:
    """Kill the hero if it stands on, or swims over, this death sector."""
    is_on_it = hero.y == hero.floor or hero.behaviour.is_swimming(hero)
    if is_on_it and hero.floor == lava.floor_at(hero.x, hero.z):
        burn_to_death(world, hero)


def _unfired_reason(world: RoomWorld, trigger: SectorTrigger, entity: RoomEntity) -> Text:
    """Return why the entity on a trigger does not fire it, or "" if it does."""
    kind, name = trigger.kind, entity.name
    if entity is not world.state.hero:
        if kind is TriggerKind.HEAVY_SWITCH and not entity.behaviour.changes_sectors:
            return Phrase("it is a heavy switch, and {} is no block", name)
        return "" if trigger.is_heavy else Phrase("{} fires only heavy triggers", name)
    if kind is TriggerKind.TRIGGER or kind is TriggerKind.ANTITRIGGER:
        return ""
    if kind in _ON_THE_FLOOR:
        is_on_it = entity.y == entity.floor
        return "" if is_on_it else Phrase("{} was over it, and not on the floor", name)
    if kind is TriggerKind.COMBAT:
        is_armed = entity.behaviour.hands(entity) is Hands.ARMED
        return "" if is_armed else Phrase("{} had no weapons drawn", name)
    if trigger.is_heavy:
        return Phrase("it is a heavy trigger, and {} is no boulder or block", name)
    if kind is TriggerKind.DUMMY:
        return "a dummy trigger never fires"
    if stance := _STANCES.get(kind):
        return "" if entity.state in stance[1] else Phrase("{} was not {}", name, stance[0])
    if not kind.is_simulated:
        return "its type is not simulated"
    if (source := world.edit(trigger.model.source)) is None:
        return "the item that fires it is missing"
    is_used = source.behaviour.fires_trigger(world, source, trigger.model)
    return "" if is_used else Phrase("it waits for {} to be used", source.name)


def _log_outcome(world: RoomWorld, log: TriggerLog, entity: RoomEntity, reason: Text) -> None:
    log.was_entered = True
    if reason:
        outcome = "It did not fire again: {}" if log.has_fired else "It did not fire: {}"
        record_reason(world, log, "held back", Phrase(outcome, reason))
    else:
        log.has_fired = True
        clear_reason(log, "held back")
        record_reason(world, log, "fired", Phrase("{} fired it", entity.name))


def _fire(world: RoomWorld, trigger: SectorTrigger, cause: RoomEntity) -> None:
    for action in trigger.actions:
        _run_action(world, trigger, action, cause)
    slots: list[int] = []
    for action in trigger.flips:
        if reason := _apply_flip_action(world, trigger, action):
            log = world.memory.trigger_logs.edit(trigger.id)
            record_reason(world, log, "flip", Phrase("It did not flip the map: {}", reason))
        elif not slots or (world.level.flip_groups and action.number not in slots):
            slots.append(action.number)
    if trigger.look_at and world.memory.camera.asked.viewpoint:
        world.memory.camera.asked.subject = trigger.look_at
    for slot in slots:
        world.flip(cause, slot)
    if trigger.effect is not None:
        log = world.memory.trigger_logs.edit(trigger.id)
        name = effect_name(trigger.effect, world.rules.name)
        if slots or (world.trigger_rules > 1 and not trigger.flips):
            start_flip_effect(world, cause, trigger.effect)
            record_reason(world, log, "effect", Phrase("It started the effect {}", name))
        else:
            text = Phrase("It did not start the effect {}: that needs a flip", name)
            record_reason(world, log, "no effect", text)


def _run_action(
    world: RoomWorld, trigger: SectorTrigger, action: Action, cause: RoomEntity
) -> None:
    memory = world.memory
    match action.kind:
        case ActionKind.ITEM if target := world.edit(action.target):
            _trigger_item(world, trigger, target)
        case ActionKind.CAMERA:
            # A timed lever that has sprung back is asleep again, and shows nothing.
            is_timed = trigger.toggles and trigger.timer
            if not is_timed or trigger.model.source in world.state.active:
                cut_to_camera(world, memory.camera, trigger.model, action)
        case ActionKind.CURRENT:
            memory.sink = action.target
        case ActionKind.END_LEVEL:
            end_level(world, cause)
        case ActionKind.MUSIC:
            if track := track_for_trigger(world, trigger, cause, action.number):
                _set_bits(memory.tracks.edit(track), trigger)
                follow_code_bits(world, cause, track)
        case ActionKind.SECRET if action.number not in memory.secrets:
            memory.secrets |= {action.number}
            play_secret(world)
            world.report(EventKind.SECRET, cause, str(action.number))
        case ActionKind.CLEAR_BODIES:
            _clear_bodies(world)


def _clear_bodies(world: RoomWorld) -> None:
    """Take the creatures that have finished dying out of the level."""
    for entity in world.state.entities.values():
        is_body = entity.status is Status.SPENT and entity.health <= 0 and entity.object.species
        if is_body and not entity.is_out_of_play and entity.id not in world.state.active:
            entity.touch()
            world.remove_from_play(entity)


def _trigger_item(world: RoomWorld, trigger: SectorTrigger, target: RoomEntity) -> None:
    """Apply a trigger's code bits and timer to an item, and activate it if all bits are set."""
    activation = target.activation
    rules = world.trigger_rules
    if _is_used_up(activation, trigger, rules):
        return
    activation.timer = timer_ticks(world, trigger.timer)
    was_one_shot = activation.one_shot_fired
    if rules > 2 and trigger.clears:
        activation.bits, activation.reversed = 0, False
        activation.one_shot_cleared = trigger.once
        return
    is_full = _set_bits(activation, trigger)
    if rules > 2 and trigger.toggles:
        activation.one_shot_switched = trigger.once
        activation.one_shot_fired |= was_one_shot
    elif rules == 2 and trigger.clears and trigger.once:
        activation.one_shot_fired = True
    if is_full and target.id not in world.state.active:
        world.memory.touches.pop(target.id, None)
        target.behaviour.on_triggered(world, target)


def _is_used_up(activation: Activation, trigger: SectorTrigger, rules: int) -> bool:
    """Return whether an earlier one-shot trigger keeps this one from affecting an item."""
    if rules > 2 and trigger.clears:
        return activation.one_shot_cleared
    if rules > 2 and trigger.toggles:
        return activation.one_shot_switched
    return activation.one_shot_fired


def _apply_flip_action(world: RoomWorld, trigger: SectorTrigger, action: Action) -> Text:
    """Apply a flip action to its slot. Return why the map does not flip, or "" if it does."""
    slot, name = world.memory.flip_slots.edit(action.number), Phrase("flip slot {}", action.number)
    is_flipped = world.is_slot_flipped(action.number)
    if action.kind is not ActionKind.FLIP_MAP:
        if slot.bits != ALL_BITS:
            return Phrase("{} {}", name, slot.off_reason())
        is_wanted = action.kind is ActionKind.FLIP_ON
    elif slot.one_shot_fired:
        return Phrase("a one-shot trigger has used up {}", name)
    elif not (is_wanted := _set_bits(slot, trigger, can_clear=False)) and not is_flipped:
        return Phrase("{} {}", name, slot.off_reason())
    if is_wanted != is_flipped:
        return ""
    return "it is flipped already" if is_wanted else "it is not flipped"


def _set_bits(activation: Activation, trigger: SectorTrigger, can_clear: bool = True) -> bool:
    """Apply a trigger's code bits, and return whether all five are then set."""
    if trigger.toggles:
        activation.bits ^= trigger.bits
    elif trigger.clears and can_clear:
        activation.bits &= ~trigger.bits
    else:
        activation.bits |= trigger.bits
    if is_full := activation.bits == ALL_BITS:
        activation.one_shot_fired = trigger.once
    return is_full
