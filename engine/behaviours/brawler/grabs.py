"""Grabs, grab attacks and throws."""

from typing import Final

from engine.behaviours.brawler.moves import play_role, start_action
from engine.sim.animation import enter_frame
from engine.sim.stage.actor import SECOND, Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.gravity import toss
from engine.sim.stage.movement import can_stand
from engine.sim.stage.platforms import GROUND_TOLERANCE
from engine.sim.stage.world import StageWorld

GRAB_RELEASE_TICKS: Final = SECOND // 2
"""The ticks for which a player must pull away to end a grab."""

_STRIKES: Final = 3


def can_grab(actor: Actor, victim: Actor) -> bool:
    """Return whether an actor can grab the victim in the state that both are in."""
    own, other = actor.fighter, victim.fighter
    resistance = other.grab_resistance
    if other.grabbed_only_in_pain and victim.action is not Action.PAIN:
        resistance += 1
    is_down = victim.is_down or victim.is_dead or victim.action is Action.RISE
    return (
        victim.behaviour.can_be_held
        and not (other.cannot_be_grabbed or other.variety in ("notgrab", "biker") or is_down)
        and not (actor.grab.partner or victim.grab.partner or actor.is_in_air)
        and abs(actor.y - victim.y) <= GROUND_TOLERANCE
        and resistance <= own.grab_force
    )


def start_grab(
    world: StageWorld, actor: Actor, victim: Actor, distance: float, pulls: bool
) -> bool:
    """Link two actors in a grab, `distance` apart. Return False if there is no room for that."""
    direction = 1 if victim.x > actor.x else -1
    x, z = actor.x, actor.z
    if not pulls:
        x, z = (actor.x + victim.x - direction * distance) / 2, (actor.z + victim.z) / 2
    places = ((actor, x), (victim, x + direction * distance))
    if abs(actor.floor - victim.floor) > GROUND_TOLERANCE or not all(
        can_stand(world, each, along, z) for each, along in places
    ):
        return False
    for each, along in places:
        world.index.move_to(each, f32(along), f32(z))
        each.motion.step_x = each.motion.step_z = 0.0
    actor.grab.partner, victim.grab.partner, actor.grab.is_holding = victim, actor, True
    victim.y = actor.y
    actor.until = world.state.tick + GRAB_RELEASE_TICKS
    return True


def grab_by_walking(world: StageWorld, actor: Actor, x: float, z: float, odds: int) -> bool:
    """Grab an opponent at (x, z) on a chance of 1 in `odds`, and return whether it did."""
    near = world.index.within_reach(actor, x, z, actor.hunts) if actor.stats.can_grab else None
    victim = near[0] if near else None
    if victim is None or not can_grab(actor, victim) or world.state.rng.below(odds):
        return False
    if not start_grab(world, actor, victim, actor.fighter.grab_distance, pulls=False):
        return False
    actor.face(victim.x - actor.x)
    victim.face(-actor.facing)
    actor.combo.chain, actor.motion.is_running = 0, False
    if start_action(world, actor, Action.HOLD, "grab"):
        _start_grabbed(world, victim)
    else:
        throw(world, actor, victim)
    return True


def resume_grab(world: StageWorld, actor: Actor, victim: Actor) -> None:
    """Return both actors to the last frame of their grab animations, after a grab attack."""
    actor.action = Action.HOLD
    play_role(world, actor, "grab")
    _start_grabbed(world, victim)
    for each in (actor, victim):
        enter_frame(world, each, len(each.clip.frames) - 1)


def grab_attack(world: StageWorld, actor: Actor, role: str, finishes: bool = False) -> None:
    """Start a grab attack.

    The third plays the animation whose name ends in 2, and ends the grab.
    """
    actor.combo.chain += 1
    actor.grab.is_walking, actor.until = False, world.state.tick + GRAB_RELEASE_TICKS
    is_last = finishes or actor.combo.chain >= _STRIKES
    if is_last or not start_action(world, actor, Action.HOLD_ATTACK, role):
        actor.combo.chain, actor.action = 0, Action.HOLD_ATTACK
        start_action(world, actor, Action.HOLD_ATTACK, f"{role}2", "attack3")


def throw(world: StageWorld, actor: Actor, victim: Actor) -> None:
    """Throw the victim backwards, over the actor's shoulder."""
    actor.release_grab()
    toss(world, victim, victim.fighter.thrown_toss or victim.fighter.jump_height)
    victim.face(actor.facing)
    victim.vx = f32(-victim.fighter.thrown_speed * victim.facing)
    victim.damage.lands_safely = world.stage.lands_throws and victim.has_role("land")
    victim.damage.on_landing = 0 if victim.damage.lands_safely else actor.fighter.throw_damage
    victim.action, victim.damage.kind = Action.FALL, "normal"
    victim.is_down = victim.is_falling = victim.damage.is_blasted = victim.damage.is_thrown = True
    play_role(world, victim, "fall")
    actor.combo.chain = 0
    start_action(world, actor, Action.RECOVER, "throw")


def _start_grabbed(world: StageWorld, victim: Actor) -> None:
    victim.action, victim.vy = Action.HELD, 0.0
    victim.stop()
    play_role(world, victim, "grabbed", "pain", "idle")
