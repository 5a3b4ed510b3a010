"""Firing the trigger under the hero, or under something heavy."""

from engine.model.trigger import ALL_BITS, Action, ActionKind, Trigger, TriggerKind
from engine.sim.events import EventKind
from engine.sim.reasons import give, withdraw
from engine.sim.rooms.cameras import cut_to_camera, direct_camera, keep_framing, timer_ticks
from engine.sim.rooms.effects import end_level, start_effect
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import Hands
from engine.sim.rooms.state import Activation, TriggerLog
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL, Sector

_FLIPS = (ActionKind.FLIP_MAP, ActionKind.FLIP_ON, ActionKind.FLIP_OFF)


def press_triggers(world: RoomWorld, entity: RoomEntity) -> None:
    """The step that ends the hero's turn: test the sector under it, and direct the camera."""
    if entity is world.state.hero:
        press(world, entity)
        direct_camera(world.memory.camera)


def press(world: RoomWorld, entity: RoomEntity) -> None:
    """Test the lowest sector under an entity, however far down. Any but the hero is heavy."""
    room, sector = world.terrain.ground(entity.x, -WALL, entity.z, entity.room)
    if sector.lava and entity is world.state.hero:
        _burn(entity, sector)
    trigger, last = world.trigger_on(room, sector.cell), world.memory.last_triggers
    if trigger is None:
        last.pop(entity.id, None)
        return
    keep_framing(world, world.memory.camera, trigger)
    obstacle = _obstacle(world, trigger, entity)
    for each in (trigger.id, *world.merged_on(room, sector.cell)):
        _log(world, world.memory.trigger_logs[each], entity, obstacle)
    if obstacle:
        last.pop(entity.id, None)
        return
    if last.get(entity.id) != trigger.id:
        last[entity.id] = trigger.id
        world.report(EventKind.TRIGGER, entity, trigger.id)
    _fire(world, trigger, entity)


def _burn(hero: RoomEntity, lava: Sector) -> None:
    is_on_it = hero.y == hero.floor or hero.behaviour.is_swimming(hero)
    if is_on_it and hero.floor == lava.floor_at(hero.x, hero.z):
        hero.health = -1


def _obstacle(world: RoomWorld, trigger: Trigger, entity: RoomEntity) -> str:
    """Why the entity on a trigger does not set it off, or nothing if it does."""
    kind, name = trigger.kind, entity.name
    if entity is not world.state.hero:
        return "" if kind is TriggerKind.HEAVY else f"{name} sets off only heavy triggers"
    if kind in (TriggerKind.PAD, TriggerKind.ANTIPAD):
        return "" if entity.y == entity.floor else f"{name} was over it, and not on the floor"
    if kind is TriggerKind.COMBAT:
        is_armed = entity.behaviour.hands(entity) is Hands.ARMED
        return "" if is_armed else f"{name} had no weapons drawn"
    if kind.has_source:
        source = world.state.entities.get(trigger.source)
        if source is None:
            return "the item that sets it off is missing"
        is_used = source.behaviour.sets_off(world, source, trigger)
        return "" if is_used else f"it waits for {source.name} to be used"
    if kind is TriggerKind.HEAVY:
        return f"it needs a boulder or a block, and {name} is too light"
    return "" if kind is TriggerKind.TRIGGER else "a dummy trigger never does"


def _log(world: RoomWorld, log: TriggerLog, entity: RoomEntity, obstacle: str) -> None:
    if obstacle:
        outcome = "It did not fire again" if log.has_fired else "It did not fire"
        give(world, log, "held back", f"{outcome}: {obstacle}")
    else:
        log.has_fired = True
        withdraw(log, "held back")
        give(world, log, "fired", f"{entity.name} set it off")


def _fire(world: RoomWorld, trigger: Trigger, cause: RoomEntity) -> None:
    flips, effect, subject = False, None, ""
    for action in trigger.actions:
        if action.kind in _FLIPS:
            if obstacle := _flip_obstacle(world, trigger, action):
                log = world.memory.trigger_logs[trigger.id]
                give(world, log, "flip", f"It left the map as it was: {obstacle}")
            flips |= not obstacle
        elif action.kind is ActionKind.EFFECT:
            effect = action.number
        elif action.kind is ActionKind.LOOK_AT:
            subject = action.target
        else:
            _act(world, trigger, action, cause)
    if subject and world.memory.camera.asked.viewpoint:
        world.memory.camera.asked.subject = subject
    if flips:
        world.flip(cause)
        if effect is not None:
            world.report(EventKind.EFFECT, cause, str(effect))
            start_effect(world, cause, effect)


def _act(world: RoomWorld, trigger: Trigger, action: Action, cause: RoomEntity) -> None:
    memory = world.memory
    match action.kind:
        case ActionKind.ITEM if target := world.state.entities.get(action.target):
            _signal(world, trigger, target)
        case ActionKind.CAMERA:
            # A timed lever that has sprung back is asleep again, and shows nothing.
            is_timed = trigger.kind is TriggerKind.SWITCH and trigger.timer
            if not is_timed or trigger.source in world.state.active:
                cut_to_camera(world, memory.camera, trigger, action)
        case ActionKind.CURRENT:
            memory.current = action.target
        case ActionKind.END_LEVEL:
            end_level(world, cause)
        case ActionKind.MUSIC:
            track = memory.tracks[action.number]
            was_playing = track.bits == ALL_BITS
            if not track.latched and _set_bits(track, trigger) and not was_playing:
                world.report(EventKind.MUSIC, cause, str(action.number))
        case ActionKind.SECRET if action.number not in memory.secrets:
            memory.secrets.add(action.number)
            world.report(EventKind.SECRET, cause, str(action.number))


def _signal(world: RoomWorld, trigger: Trigger, target: RoomEntity) -> None:
    activation = world.memory.activations[target.id]
    if not activation.latched:
        activation.timer = timer_ticks(world, trigger.timer)
        if _set_bits(activation, trigger) and target.id not in world.state.active:
            target.behaviour.rouse(world, target)


def _flip_obstacle(world: RoomWorld, trigger: Trigger, action: Action) -> str:
    slot, name = world.memory.flip_slots[action.number], f"flip slot {action.number}"
    if action.kind is not ActionKind.FLIP_MAP:
        if slot.bits != ALL_BITS:
            return f"{name} {slot.lack()}"
        is_wanted = action.kind is ActionKind.FLIP_ON
    elif slot.latched:
        return f"a one-shot trigger has used up {name}"
    elif not (is_wanted := _set_bits(slot, trigger, can_clear=False)) and not world.memory.flipped:
        return f"{name} {slot.lack()}"
    if is_wanted != world.memory.flipped:
        return ""
    return "it is flipped already" if is_wanted else "it is not flipped"


def _set_bits(activation: Activation, trigger: Trigger, can_clear: bool = True) -> bool:
    """True if all five are set afterwards."""
    if trigger.kind is TriggerKind.SWITCH:
        activation.bits ^= trigger.bits
    elif trigger.kind is TriggerKind.ANTIPAD and can_clear:
        activation.bits &= ~trigger.bits
    else:
        activation.bits |= trigger.bits
    if is_full := activation.bits == ALL_BITS:
        activation.latched = trigger.once
    return is_full
