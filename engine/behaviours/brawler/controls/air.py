"""A player's keys in the air: jump attacks, and steering."""

from engine.behaviours.brawler.moves import missing_role, move_disabled_reason, pay_for
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.stage import flags, keys
from engine.sim.stage.actor import Actor
from engine.sim.stage.pads import Pad
from engine.sim.stage.playback import play_first, play_role
from engine.sim.stage.traits import REVERSES_X, REVERSES_Z, STARTS_X, STARTS_Z, TURNS
from engine.sim.stage.world import StageWorld


def when_jumping(world: StageWorld, actor: Actor, pad: Pad) -> None:
    control = actor.traits.air_control
    if pad.pending and _may_attack(world, actor):
        if pad.pending & keys.SPECIAL and not world.stage.bars_specials:
            _try_special(world, actor, pad)
        elif pad.consume(keys.ATTACK):
            _attack(world, actor, pad)
    if not control & (TURNS | REVERSES_X | STARTS_X) and pad.x_axis and pad.x_axis * actor.vx <= 0:
        direction = "left" if pad.x_axis < 0 else "right"
        record_ignored(world, actor, direction, Phrase("{} cannot steer in the air", actor.name))
    steer_in_air(actor, pad, control)


def _may_attack(world: StageWorld, actor: Actor) -> bool:
    """Return whether `noaircancel` lets an attack start now."""
    rule: int = world.setting.options.air_cancel
    is_first = actor.clip.role == actor.motion.pending_jump[3]
    return not rule or is_first or (rule == 1 and not actor.animating)


def _try_special(world: StageWorld, actor: Actor, pad: Pad) -> None:
    role = "special3" if actor.has_role("special3") else "jumpspecial"
    move, reason = actor.stats.move(role), move_disabled_reason(actor, role)
    if actor.clip.role == role:
        return
    if reason or (move is not None and not move.cost):
        record_ignored(world, actor, "special", reason or "OpenBOR 4 needs a cost for jumpspecial")
        if move is not None and play_role(world, actor, "jumpcant"):
            actor.vy = 0.0
        return
    pad.consume(keys.SPECIAL)
    pay_for(actor, role)
    actor.stance.attacking = flags.ACTIVE
    if not actor.traits.jump_special & 1:
        actor.vx = actor.vy = actor.vz = 0.0
    play_role(world, actor, role)


def _attack(world: StageWorld, actor: Actor, pad: Pad) -> None:
    actor.stance.attacking = flags.ACTIVE
    choices = {
        "jumpattack2": bool(pad.held & keys.DOWN),
        "jumpattack3": bool(pad.held & keys.UP),
        "runjumpattack": actor.stance.is_running,
        "jumpforward": actor.vx != 0,
        "jumpattack": True,
    }
    if not play_first(world, actor, tuple([role for role, applies in choices.items() if applies])):
        record_ignored(world, actor, "attack", missing_role(actor, "jumpattack"))


def steer_in_air(actor: Actor, pad: Pad, control: int) -> None:
    """Turn, reverse or start moving, as far as `jumpmove` or `walkoffmove` allows."""
    if control & (TURNS | STARTS_Z):
        actor.face(pad.x_axis)
    goes_back = pad.held & (keys.LEFT if actor.vx > 0 else keys.RIGHT)
    if control & (REVERSES_X | STARTS_X) and goes_back and actor.vx:
        actor.vx = -actor.vx
    if control & STARTS_X and not actor.vx:
        actor.vx = actor.traits.speed * pad.x_axis
    goes_back = pad.held & (keys.UP if actor.vz > 0 else keys.DOWN)
    if control & (REVERSES_Z | STARTS_Z) and goes_back and actor.vz:
        actor.vz = -actor.vz
    if control & STARTS_Z and not actor.vz:
        actor.vz = actor.traits.speed / 2 * pad.z_axis
