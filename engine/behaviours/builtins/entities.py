"""The built-ins that find entities, and that make them act, fly, take damage or go."""

from typing import Final

from engine.behaviours.brawler.grabs import grab, place_for_grab
from engine.behaviours.brawler.items import pick_up
from engine.behaviours.brawler.targets import find_item, find_target, find_target_for
from engine.behaviours.builtins.arguments import (
    actor_at,
    clip_numbered,
    float32_or,
    handle_of,
    integer_or,
    optional_actor_at,
    world_of,
)
from engine.behaviours.builtins.entity_values import constant_named, play_numbered
from engine.model.animation import EMPTY_BOX, Attack
from engine.model.commands import Launch
from engine.model.damage import attack_type_name
from engine.script.builtins import variables
from engine.script.builtins.arguments import integer_at
from engine.script.builtins.table import Entry
from engine.script.machine import Machine
from engine.script.state import Variables
from engine.script.values import Value
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.gravity import toss
from engine.sim.stage.playback import show_frame
from engine.sim.stage.strength import damage_to

_KNOCKBACK: Final = Launch(3, 1.2)


def _get_entity(machine: Machine, args: list[Value]) -> Value:
    memory, place = world_of(machine).memory, integer_at(args, 0)
    if 0 <= place < len(memory.slots):
        return memory.slots[place].handle
    beyond = place - len(memory.slots)
    return memory.spare_handles[-1 - beyond] if 0 <= beyond < len(memory.spare_handles) else None


def _get_variable(machine: Machine, args: list[Value]) -> Value:
    actor = optional_actor_at(args, 0)
    own = actor.variables if actor else None
    return None if own is None else variables.read(own, args, 1)


def _set_variable(machine: Machine, args: list[Value]) -> Value:
    actor = optional_actor_at(args, 0)
    if actor is None:
        return 0
    own = actor.variables = actor.variables or Variables()
    return variables.write(machine, own, args, 1)


def _find_target(machine: Machine, args: list[Value]) -> Value:
    world, actor = world_of(machine), optional_actor_at(args, 0)
    if actor is None:
        return None
    machine.spend_steps(len(world.memory.slots))
    number, detection = integer_or(args, 1, -1), integer_or(args, 2, 0)
    if number < 0:
        return handle_of(find_target(world, actor, detection))
    clip = clip_numbered(world, actor, number)
    move = actor.stats.move(clip.role) if clip else None
    return handle_of(find_target_for(world, actor, move, detection))


def _check_range(machine: Machine, args: list[Value]) -> Value:
    actor, target = actor_at(args, 0), actor_at(args, 1)
    clip = clip_numbered(world_of(machine), actor, integer_at(args, 2)) if args[2:] else actor.clip
    move = actor.stats.move(clip.role) if clip else None
    return int(move is not None and move.reaches(actor, target))


def _find_item(machine: Machine, args: list[Value]) -> Value:
    world = world_of(machine)
    actor = optional_actor_at(args, 0) or world.scripts.acting
    return None if actor is None else handle_of(find_item(world, actor))


def _pick_up(machine: Machine, args: list[Value]) -> Value:
    pick_up(world_of(machine), actor_at(args, 0), actor_at(args, 1))
    return None


def _start(machine: Machine, args: list[Value], action: Action, attacking: int) -> Actor:
    """Give an entity an action, in place of any pain or fall, and play the animation named."""
    actor = actor_at(args, 0)
    stance = actor.stance
    actor.action, stance.attacking = action, attacking
    stance.idling = flags.PREPARED if action is Action.FREE else 0
    stance.pain = stance.rising = stance.edge = 0
    stance.ducking = stance.ducking if attacking else 0
    actor.is_down = actor.is_falling = stance.is_hit_in_back = stance.is_blocking = False
    if len(args) > 1:
        play_numbered(world_of(machine), actor, integer_at(args, 1), integer_or(args, 2, 0))
    return actor


def _perform_attack(machine: Machine, args: list[Value]) -> Value:
    _start(machine, args, Action.ATTACK, flags.ACTIVE)
    return None


def _execute_animation(machine: Machine, args: list[Value]) -> Value:
    _start(machine, args, Action.RECOVER, 0)
    return None


def _set_idle(machine: Machine, args: list[Value]) -> Value:
    actor = actor_at(args, 0)
    actor.can_be_held = actor.behaviour.can_be_held and actor.traits.variety != "notgrab"
    actor.ai.goal_x, actor.ai.goal_z = actor.x, actor.z
    _start(machine, args, Action.FREE, 0)
    if (wait := integer_or(args, 3, 0)) > 0:
        actor.until = world_of(machine).now + wait
    return None


def _update_frame(machine: Machine, args: list[Value]) -> Value:
    show_frame(world_of(machine), actor_at(args, 0), integer_at(args, 1))
    return None


def _toss(machine: Machine, args: list[Value]) -> Value:
    actor = actor_at(args, 0)
    actor.vx, actor.vz = float32_or(args, 2, 0.0), float32_or(args, 3, 0.0)
    toss(world_of(machine), actor, float32_or(args, 1, 0.0))
    return 1


def _grab(machine: Machine, args: list[Value]) -> Value:
    world, actor, victim = world_of(machine), actor_at(args, 0), actor_at(args, 1)
    needs_room = integer_or(args, 2, 1) == 1
    if needs_room and not place_for_grab(world, actor, victim, actor.traits.grab_distance, False):
        return 0
    grab(world, actor, victim)
    return 1


def _attack_in(args: list[Value]) -> Attack:
    """Return the attack whose damage, knockdown and type are the third argument and the next."""
    damage, knockdown, kind = [integer_at(args, at) if at < len(args) else 0 for at in (2, 3, 4)]
    knockback = _KNOCKBACK if knockdown else Launch()
    return Attack(EMPTY_BOX, damage, attack_type_name(kind), knockdown, knockback=knockback)


def _damage(machine: Machine, args: list[Value]) -> Value:
    world, actor, attack = world_of(machine), actor_at(args, 0), _attack_in(args)
    if actor.behaviour.can_be_hurt:
        attacker = optional_actor_at(args, 1) or actor
        return int(actor.behaviour.take_hit(world, actor, attacker, attack))
    actor.health -= attack.damage
    if actor.health <= 0:
        world.kill(actor, "SCRIPT_DAMAGEENTITY")
    return 1


def _computed_damage(machine: Machine, args: list[Value]) -> Value:
    actor = actor_at(args, 0)
    return damage_to(actor, optional_actor_at(args, 1) or actor, _attack_in(args))


def _kill(machine: Machine, args: list[Value]) -> Value:
    world, actor = world_of(machine), optional_actor_at(args, 0)
    if actor is None:
        return 0
    cause = constant_named("KILL_ENTITY_TRIGGER_", integer_or(args, 1, 0)) if args[1:] else ""
    machine.spend_steps(len(world.memory.slots))
    world.kill(actor, cause or "SCRIPT_KILLENTITY_UNDEFINED")
    return 1


ENTITIES: Final[dict[str, Entry]] = {
    "getentity": _get_entity,
    "getentityvar": _get_variable,
    "setentityvar": _set_variable,
    "findtarget": _find_target,
    "checkrange": _check_range,
    "finditem": _find_item,
    "pickup": _pick_up,
    "performattack": _perform_attack,
    "executeanimation": _execute_animation,
    "setidle": _set_idle,
    "updateframe": _update_frame,
    "tossentity": _toss,
    "dograb": _grab,
    "damageentity": _damage,
    "getcomputeddamage": _computed_damage,
    "killentity": _kill,
}
