"""Grabs, grab attacks and throws."""

from typing import Final

from engine.behaviours.brawler.gaits import end_action
from engine.behaviours.brawler.reactions import GRABBED, show_fall, show_pain
from engine.model.animation import Attack
from engine.model.openbor_enums import Grab
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.collision import can_stand
from engine.sim.stage.gravity import toss
from engine.sim.stage.platforms import GROUND_TOLERANCE
from engine.sim.stage.playback import play_first, play_role, show_frame
from engine.sim.stage.state import NO_ATTACK
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

GRAB_RELEASE_TICKS: Final = SECOND // 2
"""The ticks for which a player must pull away to end a grab."""
GRAB_ATTACKS: Final = ("grabattack", "grabbackward", "grabforward", "grabdown", "grabup")
"""In the order of `Combo.steps`."""

_STRIKES: Final = 3
_GRAB_STALL: Final = 160
_HOLDER_TURNS: Final = 1
_VICTIM_TURNS: Final = 2


def can_grab(world: StageWorld, actor: Actor, victim: Actor) -> bool:
    """Return whether an actor can grab the victim in the state that both are in."""
    resistance, motion = victim.traits.grab_resistance, actor.clip_frame.motion
    if not victim.stance.pain & flags.HIT_PAIN:
        resistance += int(victim.fighter.grabbed_only_in_pain)
    are_allies = actor.type & victim.type & flags.PLAYER and not world.setting.options.versus_damage
    return (
        victim.can_be_held
        and victim.is_vulnerable
        and not (victim.partner or victim.is_in_air or victim.fighter.is_animal or are_allies)
        and not victim.effects.invincibility & flags.INTANGIBLE
        and not (motion and (motion.forward or motion.right))
        and abs(actor.y - actor.floor) <= GROUND_TOLERANCE
        and abs(actor.y - victim.y) <= GROUND_TOLERANCE
        and resistance <= actor.traits.grab_force
    )


def place_for_grab(
    world: StageWorld, actor: Actor, victim: Actor, distance: float, pulls: bool
) -> bool:
    """Put two actors `distance` apart at one depth. Return False if there is no room for that."""
    if max(abs(actor.y - victim.y), abs(actor.floor - victim.floor)) > GROUND_TOLERANCE:
        return False
    apart = distance if victim.x > actor.x else -distance
    x, other_x, z = actor.x, f32(actor.x + apart), actor.z
    if not pulls:
        middle, z = f32(actor.x + victim.x) / 2, f32(actor.z + victim.z) / 2
        x, other_x = f32(middle - apart / 2), f32(middle + apart / 2)
    if not (can_stand(world, actor, x, z, False) and can_stand(world, victim, other_x, z, False)):
        return False
    world.index.move_to(actor, x, z)
    world.index.move_to(victim, other_x, z)
    victim.handle.sort_id = actor.handle.sort_id + (1 if actor.fighter.grabs_from_behind else -1)
    return True


def grab_by_attack(world: StageWorld, actor: Actor, victim: Actor, attack: Attack) -> bool:
    """Grab with a `grabin` attack if the victim can be. Return False if there is no room for it."""
    if can_grab(world, actor, victim):
        distance = f32(attack.grab_distance)
        if not place_for_grab(world, actor, victim, distance, attack.grab == Grab.PULLS):
            return False
        actor.hold(victim)
        victim.y = actor.y
    return True


def try_grab(world: StageWorld, actor: Actor, victim: Actor) -> bool:
    """Grab a victim if that is possible, and return whether it is."""
    distance = actor.traits.grab_distance
    if can_grab(world, actor, victim) and place_for_grab(world, actor, victim, distance, False):
        grab(world, actor, victim)
        return True
    return False


def grab(world: StageWorld, actor: Actor, victim: Actor) -> None:
    """Take hold of a victim. An actor without a `grab` animation throws it."""
    stance, flips = actor.stance, actor.traits.grab_flip
    if flips & _HOLDER_TURNS:
        actor.face_actor(victim)
    victim.oppose(actor)
    actor.hold(victim)
    victim.stance.attacking = stance.idling = stance.ducking = 0
    stance.is_running = stance.is_hit_in_back = False
    actor.stop()
    victim.stop()
    if not actor.has_role("grab") and actor.traits.throw_frame == -1:
        let_fly(world, actor)
        return
    if flips & _VICTIM_TURNS:
        victim.face(-actor.facing)
    if actor.has_role("grab"):
        actor.action, victim.action, stance.attacking = Action.HOLD, Action.HELD, 0
        actor.combo.restart()
        victim.until, actor.clock.releases_at = (
            world.now + _GRAB_STALL,
            world.now + GRAB_RELEASE_TICKS,
        )
    else:
        actor.action, victim.action = Action.THROW, Action.AWAIT_THROW
    play_first(world, actor, ("grab", "throw"))
    show_pain(world, victim, GRABBED, restart=False)


def resume_grab(world: StageWorld, actor: Actor, victim: Actor) -> None:
    """Return both actors to the last frame of their grab animations."""
    play_role(world, actor, "grab")
    show_pain(world, victim, GRABBED, restart=False)
    for each in (actor, victim):
        show_frame(world, each, len(each.clip.frames) - 1)


def is_taking_hold(actor: Actor) -> bool:
    """Return whether an actor must play its `grab` to the end before it does anything else."""
    return actor.fighter.finishes_grab and actor.animating and not actor.stance.is_grab_walking


def let_go(world: StageWorld, actor: Actor) -> None:
    actor.release_grab()
    end_action(world, actor)


def grab_attack(world: StageWorld, actor: Actor, role: str, finishes: bool = False) -> None:
    """Start a grab attack. The third plays the one whose name ends in 2, and ends the grab."""
    steps, kind = actor.combo.steps, GRAB_ATTACKS.index(role)
    actor.action, actor.stance.attacking = Action.HOLD_ATTACK, flags.ACTIVE
    actor.stop()
    if actor.partner is not None:
        actor.partner.stop()
    steps[kind] += 1
    if finishes or steps[kind] >= _STRIKES or not play_role(world, actor, role):
        actor.combo.restart()
        play_first(world, actor, (f"{role}2", "attack3"))


def start_last_grab_move(actor: Actor) -> None:
    """Have the grab end with the animation that the caller plays next, such as `vault`."""
    actor.action, actor.stance.attacking = Action.HOLD_ATTACK, flags.ACTIVE
    actor.combo.restart()


def throw(world: StageWorld, actor: Actor, victim: Actor) -> None:
    """Start a throw, which lets go at once or on the model's `throwframewait`."""
    if actor.traits.throw_frame < 0:
        let_fly(world, actor)
        return
    actor.action, victim.action = Action.THROW, Action.AWAIT_THROW
    actor.vx = actor.vy = actor.vz = victim.vx = victim.vy = victim.vz = 0.0
    play_role(world, actor, "throw")


def let_fly(world: StageWorld, actor: Actor) -> None:
    """Throw the victim backwards, over the actor's shoulder."""
    victim = actor.partner
    actor.stop()
    if victim is None:
        end_action(world, actor)
        return
    traits, damage = victim.traits, victim.damage
    toss(world, victim, traits.thrown_toss or traits.jump_height)
    victim.face(actor.facing)
    victim.vx, damage.blast = victim.ahead(-traits.thrown_speed), flags.BLASTED | flags.THROWN
    lands = world.setting.autoland == 1 and victim.has_role("land")
    damage.on_landing = flags.LANDS_BY_ITSELF if lands else actor.traits.throw_damage
    actor.release_grab()
    actor.action, victim.action = Action.RECOVER, Action.FALL
    show_fall(world, victim, actor, NO_ATTACK, restart=False)
    play_role(world, actor, "throw")
