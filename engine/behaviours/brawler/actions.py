"""The state machine of an actor's actions: one update function for each `Action`."""

from collections.abc import Callable
from math import inf
from typing import Final

from engine.behaviours.brawler.damage import play_reaction
from engine.behaviours.brawler.grabs import resume_grab
from engine.behaviours.brawler.moves import go_idle, start_action, take_off
from engine.model.openbor_enums import Death, Remains
from engine.sim.stage.actor import SECOND, Action, Actor
from engine.sim.stage.gravity import spawn_dust
from engine.sim.stage.world import StageWorld

_BLINK_TIME: Final = 2 * SECOND
_NEAR_THE_GROUND: Final = 4


def make_invincible(world: StageWorld, actor: Actor, seconds: float, is_hidden: bool) -> None:
    """Make an actor invincible for some seconds. It blinks, unless `is_hidden` or `seconds` < 0."""
    if seconds:
        until = actor.effects.invincible_until = world.state.tick + int(abs(seconds) * SECOND)
        actor.effects.blink_until = 0.0 if is_hidden or seconds < 0 else float(until)


def _idle_when_finished(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        go_idle(world, actor)


def _idle_when_landed(world: StageWorld, actor: Actor) -> None:
    if not actor.is_in_air:
        _idle_when_finished(world, actor)


def _update_drop(world: StageWorld, actor: Actor) -> None:
    if not actor.is_in_air:
        actor.action = Action.FREE


def _update_turn(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        actor.face(-actor.facing)
        go_idle(world, actor)


def _update_crouch(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        take_off(world, actor)


def _update_jump(world: StageWorld, actor: Actor) -> None:
    if actor.is_in_air or actor.vy > 0:
        return
    actor.y, actor.vy = actor.floor, 0.0
    actor.stop()
    actor.motion.is_running &= actor.fighter.runs_on_landing
    if actor.clip.landframe:
        _idle_when_finished(world, actor)
    else:
        if not start_action(world, actor, Action.RECOVER, "jumpland"):
            go_idle(world, actor)
        spawn_dust(world, actor, actor.fighter.land_dust)


def _update_attack(world: StageWorld, actor: Actor) -> None:
    if abs(actor.y - actor.floor) < _NEAR_THE_GROUND:
        _idle_when_finished(world, actor)


def _update_block(world: StageWorld, actor: Actor) -> None:
    pad = None if actor.player is None else world.memory.pads[actor.player]
    if not actor.animating and not (pad and actor.fighter.holds_block and "special" in pad.held):
        go_idle(world, actor)


def _update_grab(world: StageWorld, actor: Actor) -> None:
    if not actor.grab.partner:
        actor.combo.chain = 0
        go_idle(world, actor)


def _update_grab_attack(world: StageWorld, actor: Actor) -> None:
    if actor.animating:
        return
    if actor.combo.chain and actor.grab.partner:
        resume_grab(world, actor, actor.grab.partner)
    else:
        actor.release_grab()
        _update_grab(world, actor)


def _update_pain(world: StageWorld, actor: Actor) -> None:
    if actor.animating or actor.is_in_air:
        return
    if actor.grab.partner:
        actor.action = Action.HELD
    else:
        go_idle(world, actor)


def _update_fall(world: StageWorld, actor: Actor) -> None:
    if actor.is_falling or actor.is_in_air or actor.vy:
        return
    if actor.damage.lands_safely and not actor.is_dead:
        _clear_knockdown(actor)
        if actor.has_role("land"):
            actor.face(-actor.facing)
        if not start_action(world, actor, Action.RECOVER, "land"):
            go_idle(world, actor)
        return
    sooner = actor.fighter.rise_time
    if sooner is None:
        default = SECOND // 2 if actor.has_role("riseattack") else SECOND
        sooner = 0 if actor.player is None else default
    actor.action, actor.until = Action.LIE, world.state.tick + max(SECOND - sooner, 0)


def _update_lying(world: StageWorld, actor: Actor) -> None:
    if actor.health <= 0:
        _lie_dead(world, actor)
    elif world.state.tick >= actor.until and actor.y == actor.floor and not actor.vy:
        _clear_knockdown(actor)
        actor.action = Action.RISE
        if not play_reaction(world, actor, "rise"):
            go_idle(world, actor)


def _clear_knockdown(actor: Actor) -> None:
    damage = actor.damage
    actor.is_down = damage.is_blasted = damage.is_thrown = damage.lands_safely = False
    damage.juggled = 0
    actor.stop()


def _lie_dead(world: StageWorld, actor: Actor) -> None:
    """Play a dead actor's death animation, then leave it as a corpse or let it vanish."""
    fighter = actor.fighter
    has_death = fighter.death != Death.FALLS and play_reaction(world, actor, "death")
    lingers = fighter.remains != Remains.BLINK_AT_ONCE
    if actor.animating and (lingers or (has_death and world.combat.finishes_dying)):
        return
    if fighter.remains == Remains.STAY and actor.player is None:
        world.index.remove(actor)
        actor.action, actor.side, actor.is_controlled = Action.REMAIN, "none", False
        world.index.add(actor)
        return
    actor.action = Action.VANISH
    if fighter.remains < Remains.VANISH:
        actor.until, actor.effects.blink_until = world.state.tick + _BLINK_TIME, inf


def _update_rise(world: StageWorld, actor: Actor) -> None:
    if not actor.animating:
        make_invincible(world, actor, actor.fighter.rise_shield, actor.fighter.rise_shield_hidden)
        go_idle(world, actor)


def _update_break(world: StageWorld, actor: Actor) -> None:
    if not actor.is_in_air and actor.fighter.variety != "flydie":
        actor.stop()
        if not (actor.animating and actor.has_role("death")):
            world.remove(actor)


def _update_vanish(world: StageWorld, actor: Actor) -> None:
    if world.state.tick >= actor.until:
        actor.behaviour.despawn(world, actor)


ACTION_UPDATES: Final[dict[Action, Callable[[StageWorld, Actor], None]]] = {
    Action.SPAWN: _idle_when_finished,
    Action.DROP: _update_drop,
    Action.TURN: _update_turn,
    Action.CROUCH: _update_crouch,
    Action.JUMP: _update_jump,
    Action.WALK_OFF: _idle_when_landed,
    Action.RECOVER: _idle_when_finished,
    Action.ATTACK: _update_attack,
    Action.BLOCK: _update_block,
    Action.HOLD: _update_grab,
    Action.HOLD_ATTACK: _update_grab_attack,
    Action.HELD: _update_grab,
    Action.PAIN: _update_pain,
    Action.FALL: _update_fall,
    Action.LIE: _update_lying,
    Action.RISE: _update_rise,
    Action.BREAK: _update_break,
    Action.VANISH: _update_vanish,
}
