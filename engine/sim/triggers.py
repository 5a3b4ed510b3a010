"""Firing the trigger under the hero, or under something heavy."""

from engine.model.trigger import ALL_BITS, Action, ActionKind, Trigger, TriggerKind
from engine.sim.cameras import cut_to_camera, direct_camera, keep_framing, ticks_of
from engine.sim.effects import end_level, start_effect
from engine.sim.entity import Entity
from engine.sim.events import EventKind
from engine.sim.room_behaviour import Hands, hooks_of
from engine.sim.room_memory import Circuit
from engine.sim.room_site import RoomSite, rooms_of
from engine.sim.world import World
from engine.terrain.sector import WALL, Sector

_FLIPS = (ActionKind.FLIP_MAP, ActionKind.FLIP_ON, ActionKind.FLIP_OFF)


def press_triggers(world: World, entity: Entity) -> None:
    """The step that ends the hero's turn: test the sector under it, and direct the camera."""
    if entity is world.state.hero:
        press(world, entity)
        direct_camera(rooms_of(world).memory.camera)


def press(world: World, entity: Entity) -> None:
    """Test the lowest sector under an entity, however far down. Any but the hero is heavy."""
    site = rooms_of(world)
    room, sector = site.terrain.ground(entity.x, -WALL, entity.z, entity.room)
    if sector.lava and entity is world.state.hero:
        _burn(entity, sector)
    trigger, last = site.trigger_on(room, sector.cell), site.memory.last_triggers
    if trigger:
        keep_framing(world, site.memory.camera, trigger)
    if trigger is None or not _is_set_off(world, trigger, entity):
        last.pop(entity.id, None)
        return
    if last.get(entity.id) != trigger.id:
        last[entity.id] = trigger.id
        world.report(EventKind.TRIGGER, entity, trigger.id)
    _fire(world, trigger, entity)


def _burn(hero: Entity, lava: Sector) -> None:
    is_on_it = hero.y == hero.floor or hooks_of(hero).is_swimming(hero)
    if is_on_it and hero.floor == lava.floor_at(int(hero.x), int(hero.z)):
        hero.health = -1


def _is_set_off(world: World, trigger: Trigger, entity: Entity) -> bool:
    kind = trigger.kind
    if entity is not world.state.hero:
        return kind is TriggerKind.HEAVY
    if kind in (TriggerKind.PAD, TriggerKind.ANTIPAD):
        return entity.y == entity.floor
    if kind is TriggerKind.COMBAT:
        return hooks_of(entity).hands(entity) is Hands.ARMED
    if kind.has_source:
        source = world.state.entities.get(trigger.source)
        return source is not None and hooks_of(source).sets_off(world, source, trigger)
    return kind is TriggerKind.TRIGGER


def _fire(world: World, trigger: Trigger, cause: Entity) -> None:
    site = rooms_of(world)
    flips, effect, subject = False, None, ""
    for action in trigger.actions:
        if action.kind in _FLIPS:
            flips |= _wants_flip(site, trigger, action)
        elif action.kind is ActionKind.EFFECT:
            effect = action.number
        elif action.kind is ActionKind.LOOK_AT:
            subject = action.target
        else:
            _act(world, trigger, action, cause)
    if subject and site.memory.camera.asked.viewpoint:
        site.memory.camera.asked.subject = subject
    if flips:
        site.flip(world, cause)
        if effect is not None:
            world.report(EventKind.EFFECT, cause, str(effect))
            start_effect(world, cause, effect)


def _act(world: World, trigger: Trigger, action: Action, cause: Entity) -> None:
    memory = rooms_of(world).memory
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


def _signal(world: World, trigger: Trigger, target: Entity) -> None:
    circuit = rooms_of(world).memory.circuits[target.id]
    if not circuit.latched:
        circuit.timer = ticks_of(world, trigger.timer)
        if _set_bits(circuit, trigger) and target.id not in world.state.active:
            hooks_of(target).rouse(world, target)


def _wants_flip(site: RoomSite, trigger: Trigger, action: Action) -> bool:
    slot, is_flipped = site.memory.flip_slots[action.number], site.memory.flipped
    if action.kind is ActionKind.FLIP_MAP:
        return not slot.latched and _set_bits(slot, trigger, can_clear=False) != is_flipped
    return slot.bits == ALL_BITS and is_flipped == (action.kind is ActionKind.FLIP_OFF)


def _set_bits(circuit: Circuit, trigger: Trigger, can_clear: bool = True) -> bool:
    """True if all five are set afterwards."""
    if trigger.kind is TriggerKind.SWITCH:
        circuit.bits ^= trigger.bits
    elif trigger.kind is TriggerKind.ANTIPAD and can_clear:
        circuit.bits &= ~trigger.bits
    else:
        circuit.bits |= trigger.bits
    if is_full := circuit.bits == ALL_BITS:
        circuit.latched = trigger.once
    return is_full
