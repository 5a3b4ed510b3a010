"""A player's keys in a grab: strikes, throws, turning and walking with the victim."""

from typing import Final

from engine.behaviours.brawler.controls.ground import try_special
from engine.behaviours.brawler.grabs import (
    GRAB_RELEASE_TICKS,
    grab_attack,
    is_taking_hold,
    let_go,
    resume_grab,
    start_last_grab_move,
    throw,
)
from engine.behaviours.brawler.moves import jump
from engine.behaviours.brawler.weapons import ON_HIT, lose_weapon
from engine.sim.stage import keys
from engine.sim.stage.actor import Actor
from engine.sim.stage.pads import Pad
from engine.sim.stage.playback import play_first, play_role
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_WALKS: Final = ("grabwalk", "grabwalkup", "grabwalkdown", "grabbackwalk")


def when_holding(world: StageWorld, actor: Actor, victim: Actor, pad: Pad) -> None:
    if is_taking_hold(actor):
        return
    if actor.floor != victim.floor:
        let_go(world, actor)
        return
    if try_special(world, actor, pad):
        return
    if not world.setting.options.keeps_weapon:
        lose_weapon(world, actor, ON_HIT)
    if actor.clip.role == "grabturn":
        if actor.animating:
            return
        _swap_sides(world, actor, victim)
    actor.stance.is_grab_walking = False
    if not pad.holds_towards(-actor.facing):
        actor.clock.releases_at = world.now + GRAB_RELEASE_TICKS
    elif _pull_back(world, actor, victim):
        return
    if pad.pending & (keys.ATTACK | keys.JUMP):
        _strike(world, actor, victim, pad)
    elif actor.has_role("grabwalk") and (not actor.animating or actor.clip.role in _WALKS):
        _walk(world, actor, victim, pad)
    if actor.stance.attacking:
        actor.clock.releases_at = world.now + GRAB_RELEASE_TICKS


def _pull_back(world: StageWorld, actor: Actor, victim: Actor) -> bool:
    """Turn with the victim, or let go after a while. Return whether the thought ends with that."""
    if not actor.fighter.turns_in_grab:
        is_due = world.now > actor.clock.releases_at and not actor.has_role("grabwalk")
        if is_due:
            let_go(world, actor)
        return is_due
    if not play_role(world, actor, "grabturn"):
        _swap_sides(world, actor, victim)
        return False
    pain = "backpain" if victim.ahead(actor.x - victim.x) < 0 else "pain"
    play_first(world, victim, ("grabbedturn", "grabbed", pain, "pain"))
    actor.stop()
    victim.stop()
    world.index.move_to(victim, actor.x, victim.z)
    return True


def _swap_sides(world: StageWorld, actor: Actor, victim: Actor) -> None:
    victim.face(actor.facing)
    actor.turn_round()
    world.index.move_to(victim, f32(actor.x + actor.ahead(actor.traits.grab_distance)), victim.z)
    resume_grab(world, actor, victim)


def _strike(world: StageWorld, actor: Actor, victim: Actor, pad: Pad) -> None:
    pulls_back = pad.holds_towards(-actor.facing)
    choices = {
        "grabbackward": pulls_back,
        "throw": pulls_back,
        "grabforward": not pulls_back and pad.holds_towards(actor.facing),
        "grabup": not pulls_back and bool(pad.held & keys.UP),
        "grabdown": not pulls_back and bool(pad.held & keys.DOWN),
        "grabattack": True,
    }
    roles = [role for role, applies in choices.items() if applies and actor.has_role(role)]
    if (roles or pulls_back) and pad.consume(keys.ATTACK):
        if roles[:1] == ["throw"]:
            throw(world, actor, victim)
        else:
            grab_attack(world, actor, roles[0] if roles else "grabattack")
    elif actor.has_role("vault") and pad.consume(keys.JUMP):
        start_last_grab_move(actor)
        play_role(world, actor, "vault")
    else:
        pad.consume(keys.ATTACK | keys.JUMP)
        if actor.has_role("grabattack2") or actor.has_role("attack3"):
            grab_attack(world, actor, "grabattack", finishes=True)
        else:
            start_last_grab_move(actor)
            jump(world, actor, actor.traits.jump_height, actor.traits.jump_speed, 0, "jump")


def _walk(world: StageWorld, actor: Actor, victim: Actor, pad: Pad) -> None:
    speed = f32(actor.fighter.grab_speed) or actor.traits.speed
    actor.vx = speed * pad.x_axis
    if world.terrain.far != world.terrain.near:
        actor.vz = speed / 2 * pad.z_axis
    if actor.vx or actor.vz:
        backwards = "grabbackwalk" if actor.ahead(actor.vx) < 0 else ""
        in_depth = "grabwalkup" if actor.vz < 0 else "grabwalkdown" if actor.vz > 0 else ""
        play_first(world, actor, (backwards, in_depth, "grabwalk"))
        matching = actor.clip.role.replace("grab", "grabbed")
        play_first(world, victim, (matching, "grabbedwalk", "grabbed", "pain"))
    else:
        play_role(world, actor, "grab")
        play_first(world, victim, ("grabbed", "pain"))
    victim.stop()
    actor.stance.is_grab_walking = True
