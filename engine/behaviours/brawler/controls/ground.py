"""A player's keys while it stands or walks: double taps, specials, attacks, jumps and walking."""

from typing import Final

from engine.behaviours.brawler.gaits import (
    run,
    stand,
    start_ducking,
    start_turn,
    stop_ducking,
    walk,
)
from engine.behaviours.brawler.items import collect, item_in_reach, start_getting
from engine.behaviours.brawler.moves import (
    break_free,
    chain_attack,
    jump,
    jump_role,
    missing_role,
    move_disabled_reason,
    start_attack,
    start_block,
    start_special,
)
from engine.model.angles import sign
from engine.model.openbor_enums import Facing
from engine.sim.reasons import record_ignored
from engine.sim.stage import flags, keys
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.pads import Pad
from engine.sim.stage.playback import play_role
from engine.sim.stage.traits import KEEPS_Z, SECOND, Traits
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_AT_ONCE: Final = SECOND // 10
_DODGE: Final = 1.75
_ATTACK_WITH_JUMP: Final = 1


def when_free(world: StageWorld, actor: Actor, pad: Pad) -> None:
    is_on_ground = abs(actor.y - actor.floor) < (2 if actor.motion.platform is None else 5)
    if is_on_ground and (pad.pending or pad.released):
        for handler in (
            _try_double_tap,
            _try_two_keys,
            _try_guard,
            _try_charged,
            _try_attack,
            _try_jump,
        ):
            if handler(world, actor, pad):
                return
    elif pad.released & keys.ATTACK:
        actor.until = 0
    _walk(world, actor, pad, is_on_ground)


def try_special(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start the move `special` if its key is pressed, and return whether it started."""
    if not pad.pending:
        return False
    key: int = world.setting.options.special_key
    is_pressed = bool(
        pad.pending & (keys.SPECIAL if key <= _ATTACK_WITH_JUMP else keys.ATTACK << key - 1)
    )
    if key == _ATTACK_WITH_JUMP:
        are_both_pressed = bool(pad.pending & keys.JUMP and pad.pending & keys.ATTACK)
        is_pressed = are_both_pressed or (is_pressed and not actor.stats.can_block)
    if not is_pressed:
        return False
    if not break_free(world, actor):
        reason = move_disabled_reason(actor, "special") or "the stage allows no special moves"
        record_ignored(world, actor, "special", reason)
        return False
    actor.until = 0
    pad.consume(keys.SPECIAL)
    return True


def jump_speeds(traits: Traits, is_running: bool) -> tuple[float, float]:
    """Return the upward and forward speeds of a player's jump."""
    if is_running:
        return traits.run_jump_height, f32(traits.jump_speed * traits.run_jump_length)
    return traits.jump_height, traits.jump_speed


def _start_attack(world: StageWorld, actor: Actor, role: str) -> bool:
    """Start an attack that is not part of the attack chain, and return whether the actor has it."""
    if actor.has_role(role):
        actor.combo.steps[0] = 0
        start_attack(world, actor, role)
        return True
    return False


def _try_double_tap(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start a run, a dodge or a directional attack on a double tap.

    Return whether it ends the thought.
    """
    for key, role in ((keys.UP, "attackup"), (keys.DOWN, "attackdown")):
        can_move = actor.has_role(role) or actor.has_role("dodge")
        if can_move and pad.has_typed([key, key]) and _use_tap(pad, key):
            if not _start_attack(world, actor, role):
                _dodge(world, actor, -1 if key == keys.UP else 1)
            return True
    across = keys.LEFT | keys.RIGHT
    ahead = keys.RIGHT if actor.yaw > 0 else keys.LEFT
    is_forward, back = pad.has_typed([ahead, ahead]), across ^ ahead
    is_backward = bool(actor.traits.facing) and pad.has_typed([back, back])
    can_run = actor.traits.can_run and actor.has_role("run")
    if (is_forward and can_run) or (is_backward and actor.has_role("backrun")):
        actor.stance.is_running |= _use_tap(pad, across)
    elif is_forward and actor.has_role("attackforward") and _use_tap(pad, across):
        return _start_attack(world, actor, "attackforward")
    return False


def _use_tap(pad: Pad, key: int) -> bool:
    """Consume a double tap. The first tap stays, so that a third is a double tap again."""
    if is_pending := pad.consume(key):
        pad.history.pop()
    return is_pending


def _dodge(world: StageWorld, actor: Actor, direction: int) -> None:
    actor.action, actor.stance.idling, actor.combo.steps[0] = Action.RECOVER, 0, 0
    actor.vx, actor.vz = 0.0, f32(actor.traits.speed * _DODGE * direction)
    play_role(world, actor, "dodge")


def _try_two_keys(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start `attackboth` or `charge`, on Jump with Attack or with Special held."""
    has_attack = (
        actor.has_role("attackboth") and world.setting.options.special_key != _ATTACK_WITH_JUMP
    )
    is_attack = has_attack and pad.held & keys.ATTACK
    is_charge = actor.has_role("charge") and pad.held & keys.SPECIAL
    if not ((is_attack or is_charge) and pad.consume(keys.JUMP)):
        return False
    actor.until = 0
    if is_attack:
        return _start_attack(world, actor, "attackboth")
    stance, actor.combo.steps[0] = actor.stance, 0
    actor.action, stance.is_charging, stance.idling, stance.ducking = Action.CHARGE, True, 0, 0
    actor.stop()
    return play_role(world, actor, "charge")


def _try_guard(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start `special2`, a block or `special`, and return whether one started."""
    if pad.pending & keys.SPECIAL:
        if pad.holds_towards(actor.facing) and start_special(world, actor, "special2"):
            pad.consume(keys.SPECIAL)
            return True
        if actor.stats.can_block and pad.consume(keys.SPECIAL):
            start_block(world, actor)
            return True
    return try_special(world, actor, pad)


def _try_charged(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Start the charge attack, or the chain's last, if Attack is let go after a long hold."""
    if not pad.released & keys.ATTACK:
        return False
    chain, since, actor.until = actor.stats.chain, actor.until, 0
    role = "chargeattack" if actor.has_role("chargeattack") or not chain else f"attack{chain[-1]}"
    clip = actor.clips.by_role(role)
    if clip is None or not since or since + SECOND * clip.animation.charge_time >= world.now:
        return False
    world.play_sound(actor, stock="punch")
    return _start_attack(world, actor, role)


def _try_attack(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    """Handle a press of Attack on the ground: a run or back attack, a pickup, or the chain."""
    if not pad.consume(keys.ATTACK):
        return False
    stance, weapon, actor.until = actor.stance, actor.weapon, 0
    is_flat = world.terrain.far == world.terrain.near
    if stance.ducking & flags.DUCKED and is_flat and _start_attack(world, actor, "duckattack"):
        return True
    if stance.is_running and actor.has_role("runattack"):
        stance.is_running = False
        return _start_attack(world, actor, "runattack")
    if actor.has_role("attackbackward") and pad.has_typed([keys.BACK, keys.ATTACK]):
        (earlier, turned), (later, _) = pad.history[-2:]
        if later - earlier < _AT_ONCE:
            if turned & (keys.RIGHT if actor.yaw > 0 else keys.LEFT):
                actor.turn_round()
            return _start_attack(world, actor, "attackbackward")
    if actor.has_role("get") and (item := item_in_reach(world, actor, by_touch=False)):
        start_getting(world, actor)
        collect(world, actor, item)
        return True
    actor.until = world.now
    actor.stop()
    if weapon is not None and weapon.traits.variety == "project" and actor.has_role("throwattack"):
        start_attack(world, actor, "throwattack")
        return True
    if chain_attack(world, actor):
        world.play_sound(actor, stock="punch")
        return True
    record_ignored(world, actor, "attack", missing_role(actor, "attack1"))
    return False


def _try_jump(world: StageWorld, actor: Actor, pad: Pad) -> bool:
    if not pad.consume(keys.JUMP):
        return False
    traits, is_running = actor.traits, actor.stance.is_running
    slide = "runslide" if is_running else "slide"
    if pad.held & keys.DOWN and actor.has_role(slide):
        actor.stance.is_running = False
        return _start_attack(world, actor, slide)
    if not is_running:
        actor.face(pad.x_axis)
    role = jump_role(actor, is_running, pad.x_axis != 0)
    up, forward = jump_speeds(traits, is_running)
    vz = traits.jump_speed / 2 * pad.z_axis if traits.air_control & KEEPS_Z else 0.0
    is_upright = role == "jump" and not (is_running or pad.x_axis)
    if role:
        jump(world, actor, up, 0.0 if is_upright else forward, vz, role)
    else:
        record_ignored(world, actor, "jump", missing_role(actor, "jump"))
    return True


def _walk(world: StageWorld, actor: Actor, pad: Pad, is_on_ground: bool) -> None:
    stance, traits, across, deeper = actor.stance, actor.traits, pad.x_axis, 0
    if stance.is_running and (actor.vx or actor.vz):
        stance.is_running = _keeps_running(actor, pad)
    speed = traits.run_speed if stance.is_running else traits.speed
    if not stance.ducking:
        if world.terrain.far != world.terrain.near:
            deeper = pad.z_axis
            actor.vz = speed / 2 * deeper
        elif pad.held & keys.DOWN and is_on_ground and actor.has_role("duck"):
            start_ducking(world, actor)
            return
        if across == -actor.facing and _turn_round(world, actor):
            return
    if not (stance.ducking and across):
        actor.vx = speed * across
    if item := item_in_reach(world, actor, by_touch=True):
        collect(world, actor, item)
    if not across or (across == actor.facing and not stance.ducking):
        actor.clock.turns_at = 0
    if stance.ducking & flags.DUCKED:
        if pad.held & keys.DOWN:
            actor.face(across)
        else:
            stop_ducking(world, actor)
    elif not stance.ducking:
        _show_gait(world, actor, across, deeper)


def _keeps_running(actor: Actor, pad: Pad) -> bool:
    traits = actor.traits
    is_allowed = (traits.can_run or not actor.vx) and (traits.runs_in_depth or not actor.vz)
    keeps_course = pad.x_axis == sign(actor.vx) and (
        pad.x_axis != 0 or pad.z_axis == sign(actor.vz)
    )
    return actor.animating and is_allowed and keeps_course


def _turn_round(world: StageWorld, actor: Actor) -> bool:
    """Turn, once any `turndelay` is over. Return True if that takes a `turn` animation."""
    clock = actor.clock
    delay: int = actor.fighter.turn_delay
    if delay and not clock.turns_at:
        clock.turns_at = world.now + delay
    elif world.now >= clock.turns_at:
        clock.turns_at = 0
        if actor.has_role("turn"):
            start_turn(world, actor)
            return True
        actor.turn_round()
    return False


def _show_gait(world: StageWorld, actor: Actor, across: int, deeper: int) -> None:
    if not (across or deeper):
        if actor.stance.idling:
            stand(world, actor)
        return
    actor.action, actor.stance.idling = Action.FREE, flags.PREPARED
    in_depth = "up" if deeper < 0 else "down"
    if actor.stance.is_running:
        run(world, actor)
    elif deeper and actor.has_role(in_depth):
        walk(world, actor, in_depth)
    else:
        is_backwards = _walks_backwards(world, actor) and actor.has_role("backwalk")
        walk(world, actor, "backwalk" if is_backwards else "walk")


def _walks_backwards(world: StageWorld, actor: Actor) -> bool:
    """Return whether a player walks against the way that it must face, or waits to turn."""
    own, setting = actor.traits.facing, world.setting
    if own == Facing.RIGHT or own == Facing.LEFT or setting.facing == Facing.RIGHT:
        return actor.facing != setting.fixed_facing(own)
    # With `facing 3`, OpenBOR 4 plays `backwalk` for the way that the stage runs.
    follows_stage = own == Facing.WITH_STAGE or setting.facing == Facing.WITH_STAGE
    return (
        follows_stage and actor.facing == setting.fixed_facing(own)
    ) or actor.clock.turns_at != 0
