"""The state machine of an actor's actions: one update function for each `Action`."""

from collections.abc import Callable
from typing import Final

from engine.behaviours.brawler.ai.attacks import update_upper, update_wind_up
from engine.behaviours.brawler.ai.walking import show_walk
from engine.behaviours.brawler.gaits import duck, end_action, stand
from engine.behaviours.brawler.grabs import is_taking_hold, let_fly, resume_grab
from engine.behaviours.brawler.items import make_invincible
from engine.behaviours.brawler.moves import pay_for, take_off
from engine.behaviours.brawler.reactions import go_on_dying, rise
from engine.behaviours.brawler.weapons import use_shot
from engine.sim.stage import flags, keys
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.gravity import lands_on_feet
from engine.sim.stage.playback import play_first, play_role
from engine.sim.stage.traits import ROOTED, SECOND
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_NEAR_THE_GROUND: Final = 4
_RETREAT_WITHIN: Final = 80
_RETREAT: Final = 40
_HOLDS_THROUGH_HITS: Final = 2


def _idle_when_finished(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        end_action(world, actor)


def _update_spawn(world: StageWorld, actor: Actor) -> None:
    actor.stance.idling = 0
    _idle_when_finished(world, actor)


def _update_drop(world: StageWorld, actor: Actor) -> None:
    if not actor.is_in_air:
        actor.action, actor.stance.idling = Action.FREE, flags.PREPARED
        if actor.health <= 0:
            world.kill(actor, "DROP_NO_HEALTH")


def _update_recall(world: StageWorld, actor: Actor) -> None:
    parent = actor.parent
    if parent is not None and actor.traits.variety == "follow":
        world.index.move_to(actor, parent.x, parent.z)
        actor.y, actor.floor, actor.vx, actor.vy, actor.vz = parent.y, parent.floor, 0.0, 0.0, 0.0
        if actor.has_role("respawn") or actor.has_role("spawn"):
            actor.action = Action.SPAWN
            play_first(world, actor, ("respawn", "spawn"))


def _update_turn(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        actor.stop()
        actor.turn_round()
        end_action(world, actor)


def _update_crouch(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        take_off(world, actor)


def _update_jump(world: StageWorld, actor: Actor) -> None:
    if actor.is_in_air or actor.vy > 0:
        return
    stance = actor.stance
    actor.y, actor.vx, actor.vy, actor.vz = actor.floor, 0.0, 0.0, 0.0
    stance.is_jumping, stance.ducking, stance.attacking = False, 0, 0
    stance.is_running &= actor.traits.runs_on_landing
    if actor.clip.landframe is not None:
        _idle_when_finished(world, actor)
    elif actor.has_role("jumpland"):
        actor.action = Action.RECOVER
        play_role(world, actor, "jumpland")
        world.spawn_effect(actor, actor.fighter.land_dust, "DUST_LAND")
    else:
        world.spawn_effect(actor, actor.fighter.land_dust, "DUST_LAND")
        end_action(world, actor)


def _update_walk_off(world: StageWorld, actor: Actor) -> None:
    if not actor.is_in_air:
        _idle_when_finished(world, actor)


def _update_landing(world: StageWorld, actor: Actor) -> None:
    actor.stop()
    _idle_when_finished(world, actor)


def _update_duck(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        duck(world, actor)


def _update_stand_up(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        actor.action, actor.stance.attacking, actor.stance.idling = Action.FREE, 0, flags.PREPARED
        stand(world, actor)


def _update_get(world: StageWorld, actor: Actor) -> None:
    actor.stance.is_getting &= actor.animating
    _idle_when_finished(world, actor)


def _update_charge(world: StageWorld, actor: Actor) -> None:
    actor.stance.is_charging &= actor.animating
    _idle_when_finished(world, actor)


def _update_attack(world: StageWorld, actor: Actor) -> None:
    if actor.animating or abs(actor.y - actor.floor) >= _NEAR_THE_GROUND:
        return
    if actor.combo.owes_cost:
        actor.combo.owes_cost = False
        pay_for(actor, actor.clip.role)
    if actor.has_fired:
        use_shot(world, actor)
        actor.has_fired = False
    actor.stance.attacking = 0
    actor.stop()
    is_ai = not actor.type & flags.PLAYER
    if actor.stance.ducking & flags.DUCKED:
        duck(world, actor)
    elif not (is_ai and _try_retreat(world, actor)):
        end_action(world, actor)
    if is_ai:
        actor.until = world.now + max(SECOND - actor.traits.aggression, SECOND // 2)


def _try_retreat(world: StageWorld, actor: Actor) -> bool:
    """Have the AI back away from an opponent nearby, three times in four."""
    opponent = actor.opponent
    if opponent is None or actor.traits.subject_to & ROOTED or actor.stance.ducking:
        return False
    if abs(actor.x - opponent.x) >= _RETREAT_WITHIN or not world.state.rng.roll() & 3:
        return False
    if actor.x > opponent.x:
        goal, actor.vx = min(actor.x + _RETREAT, opponent.x + _RETREAT_WITHIN), actor.traits.speed
    else:
        goal, actor.vx = max(actor.x - _RETREAT, opponent.x - _RETREAT_WITHIN), -actor.traits.speed
    actor.action, actor.ai.goal_x, actor.ai.goal_z = Action.FREE, f32(goal), actor.z
    show_walk(world, actor, opponent)
    actor.stance.idling = flags.PREPARED
    return True


def _update_block(world: StageWorld, actor: Actor) -> None:
    stance, holds = actor.stance, int(actor.fighter.holds_block)
    can_hold = bool(holds and actor.type & flags.PLAYER) and (
        not stance.pain or holds >= _HOLDS_THROUGH_HITS
    )
    is_held = bool(world.pads[actor.player].held & keys.SPECIAL)
    if not actor.animating and actor.clip.role == "blockstart":
        play_role(world, actor, "block")
    is_over = not actor.animating
    if (
        is_over
        and stance.pain & flags.BLOCK_PAIN
        and holds >= _HOLDS_THROUGH_HITS
        and actor.stats.can_block
    ):
        stance.pain, stance.rising, stance.is_hit_in_back = 0, 0, False
        play_role(world, actor, "block")
    elif (not is_held if can_hold else is_over) and (is_over or stance.pain & ~flags.BLOCK_PAIN):
        is_released = is_over and actor.clip.role == "blockrelease"
        if is_released or not play_role(world, actor, "blockrelease"):
            end_action(world, actor)


def _update_hold(world: StageWorld, actor: Actor) -> None:
    if actor.partner is None and not is_taking_hold(actor):
        actor.combo.restart()
        end_action(world, actor)


def _update_hold_attack(world: StageWorld, actor: Actor) -> None:
    if actor.animating:
        return
    actor.stance.attacking = 0
    if not any(actor.combo.steps):
        actor.release_grab()
    if victim := actor.partner:
        actor.action, victim.action = Action.HOLD, Action.HELD
        resume_grab(world, actor, victim)
    else:
        actor.combo.restart()
        end_action(world, actor)


def _update_throw(world: StageWorld, actor: Actor) -> None:
    if actor.partner is None:
        end_action(world, actor)
        return
    actor.clock.releases_at += 2
    if actor.frame == actor.traits.throw_frame:
        let_fly(world, actor)


def _update_held(world: StageWorld, actor: Actor) -> None:
    if actor.partner is None:
        actor.until = 0
        end_action(world, actor)


def _update_await_throw(world: StageWorld, actor: Actor) -> None:
    actor.stance.is_running = False
    if actor.partner is None:
        end_action(world, actor)


def _update_pain(world: StageWorld, actor: Actor) -> None:
    if actor.animating or actor.is_in_air:
        return
    stance = actor.stance
    stance.pain, stance.rising, stance.ducking, stance.is_hit_in_back = flags.HIT_PAIN, 0, 0, False
    if actor.partner is not None:
        actor.action = Action.HELD
    elif stance.is_blocking:
        actor.action, stance.pain = Action.BLOCK, flags.BLOCK_PAIN
        play_role(world, actor, "block", restart=True)
    else:
        end_action(world, actor)


def _update_fall(world: StageWorld, actor: Actor) -> None:
    damage = actor.damage
    if actor.is_falling or actor.is_in_air or actor.vy:
        return
    if damage.blast & flags.THROWN and lands_on_feet(world, actor):
        _land_on_feet(world, actor)
        return
    actor.action = Action.LIE
    actor.until = world.now + max(damage.stay_down + SECOND - actor.traits.rise_time, 0)
    sooner: int = actor.fighter.rise_attack_time
    damage.rise_attack_after = world.now + max(damage.stay_down_attack - sooner, 0)
    damage.stay_down = damage.stay_down_attack = 0


def _land_on_feet(world: StageWorld, actor: Actor) -> None:
    actor.stop()
    actor.is_down, actor.damage.blast, actor.damage.on_landing = False, 0, 0
    if actor.has_role("land"):
        actor.action = Action.LAND
        actor.turn_round()
        play_role(world, actor, "land")
    else:
        end_action(world, actor)


def _update_lying(world: StageWorld, actor: Actor) -> None:
    if actor.health <= 0:
        go_on_dying(world, actor, has_fallen=True)
        waits = actor.fighter.death_remap_waits and actor.animating
        if actor.traits.death_remap >= 0 and not waits:
            actor.effects.forced_remap = actor.traits.death_remap
    elif world.now >= actor.until and actor.y == actor.floor and not actor.vy:
        rise(world, actor)


def _update_rise(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        actor.damage.rise_attack_after = 0
        make_invincible(world, actor, actor.fighter.rise_shield, actor.fighter.rise_shield_hidden)
        end_action(world, actor)


def _update_explosion(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        world.kill(actor, "BOMB_EXPLODE_ANIMATION_COMPLETE")


def _update_vanish(world: StageWorld, actor: Actor) -> None:
    if world.now >= actor.until:
        if actor.is_boss:
            world.memory.is_won = world.memory.is_boss_defeated = True
        world.kill(actor, "SUICIDE")


def _update_blink_out(world: StageWorld, actor: Actor) -> None:
    actor.effects.is_blinking = True
    if world.now >= actor.until:
        _lose_life(world, actor)


def _lose_life(world: StageWorld, actor: Actor) -> None:
    actor.behaviour.despawn(world, actor, "PLAYER_DEATH")


ACTION_UPDATES: Final[dict[Action, Callable[[StageWorld, Actor], None]]] = {
    Action.SPAWN: _update_spawn,
    Action.DROP: _update_drop,
    Action.RECALL: _update_recall,
    Action.TURN: _update_turn,
    Action.CROUCH: _update_crouch,
    Action.JUMP: _update_jump,
    Action.WALK_OFF: _update_walk_off,
    Action.LAND: _update_landing,
    Action.DUCK: _update_duck,
    Action.STAND_UP: _update_stand_up,
    Action.RECOVER: _idle_when_finished,
    Action.GET: _update_get,
    Action.CHARGE: _update_charge,
    Action.PREPARE: update_wind_up,
    Action.PREPARE_UPPER: update_upper,
    Action.ATTACK: _update_attack,
    Action.BLOCK: _update_block,
    Action.HOLD: _update_hold,
    Action.HOLD_ATTACK: _update_hold_attack,
    Action.THROW: _update_throw,
    Action.HELD: _update_held,
    Action.AWAIT_THROW: _update_await_throw,
    Action.PAIN: _update_pain,
    Action.FALL: _update_fall,
    Action.LIE: _update_lying,
    Action.RISE: _update_rise,
    Action.EXPLODE: _update_explosion,
    Action.VANISH: _update_vanish,
    Action.BLINK_OUT: _update_blink_out,
    Action.LOSE_LIFE: _lose_life,
}
