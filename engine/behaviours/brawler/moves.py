"""Starting attacks, special moves, blocks and jumps. A move needs its animation."""

from typing import Final

from engine.behaviours.brawler.gaits import end_action
from engine.behaviours.brawler.targets import find_target_for
from engine.model.openbor_enums import Payment
from engine.sim.phrases import Phrase, Text
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.gravity import toss
from engine.sim.stage.playback import play_first, play_role
from engine.sim.stage.stats import RangedMove
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_TOO_COSTLY: Final = "{} costs {}, and {} has {} {}"
_SKIPS_OUT_OF_RANGE: Final = 1
_GOES_ON_AFTER_MISSES: Final = 2
_BARRED_TYPES: Final = {
    -1: flags.ANY_TYPE,
    -2: flags.ENEMY | flags.NPC,
    -3: flags.PLAYER | flags.NPC,
    -4: flags.PLAYER | flags.ENEMY,
}


def start_attack(world: StageWorld, actor: Actor, role: str, restart: bool = False) -> None:
    """Stop, and play an attack until it ends."""
    actor.action, actor.stance.attacking, actor.stance.idling = Action.ATTACK, flags.PREPARED, 0
    actor.stop()
    play_role(world, actor, role, restart)


def missing_role(actor: Actor, role: str) -> Phrase:
    """Return the reason that an actor has no animation for a move."""
    return Phrase("{} has no {} animation", actor.name, role)


def can_afford(actor: Actor, move: RangedMove) -> bool:
    """Return whether an actor may use a move, and can pay for it."""
    pays_health = move.paid_in != Payment.ENERGY and actor.health > move.cost
    return (pays_health or _has_energy(actor, move)) and not _barred_reason(actor, move)


def move_disabled_reason(actor: Actor, role: str) -> Text:
    """Return why a move cannot be made (no animation, barred, or too costly), or ""."""
    move = actor.stats.move(role)
    if move is None:
        return missing_role(actor, role)
    if can_afford(actor, move):
        return ""
    if reason := _barred_reason(actor, move):
        return reason
    if move.paid_in == Payment.ENERGY:
        return Phrase(_TOO_COSTLY, role, move.cost, actor.name, actor.energy, "energy")
    return Phrase(_TOO_COSTLY, role, move.cost, actor.name, actor.health, "health")


def _barred_reason(actor: Actor, move: RangedMove) -> Text:
    if actor.effects.seal and actor.effects.seal < move.cost:
        return Phrase("an attack has sealed every move that costs over {}", actor.effects.seal)
    # OpenBOR 4 bars nobody for the numbers 1 to 4.
    barred = move.barred_for
    if barred and (
        barred == actor.type > flags.PLAYER or _BARRED_TYPES.get(barred, 0) & actor.type
    ):
        return "its energycost bars it for this entity type"
    is_player = actor.type & flags.PLAYER
    if actor.is_bound_with(
        flags.BIND_BARS_PLAYER_SPECIALS if is_player else flags.BIND_BARS_AI_SPECIALS
    ):
        return "a script has bound it, and barred its special moves"
    return ""


def _has_energy(actor: Actor, move: RangedMove) -> bool:
    return move.paid_in != Payment.HEALTH and actor.energy >= move.cost


def pay_for(actor: Actor, role: str) -> None:
    """Take a move's cost from the actor's energy if that will do, and else from its health."""
    move = actor.stats.move(role)
    if move is not None and _has_energy(actor, move):
        actor.energy -= move.cost
    elif move is not None:
        actor.health -= move.cost


def start_special(world: StageWorld, actor: Actor, role: str, keeps_action: bool = False) -> bool:
    """Pay for a move and start it, and return whether it did. It ends a grab and pain."""
    is_barred = (
        world.stage.bars_specials and not role.startswith("freespecial") and not keeps_action
    )
    if is_barred or move_disabled_reason(actor, role):
        return False
    if not world.setting.options.free_misses:
        pay_for(actor, role)
    stance = actor.stance
    actor.action = actor.action if keeps_action else Action.ATTACK
    stance.attacking, stance.idling, stance.pain, stance.rising = flags.PREPARED, 0, 0, 0
    stance.is_running = stance.is_hit_in_back = False
    actor.stop()
    actor.combo.restart()
    actor.release_grab()
    play_role(world, actor, role)
    return True


def break_free(world: StageWorld, actor: Actor) -> bool:
    """Start the move `special`, which frees both sides of a grab. Return whether it did."""
    if world.stage.bars_specials or move_disabled_reason(actor, "special"):
        return False
    actor.combo.restart()
    if partner := actor.partner:
        actor.release_grab()
        end_action(world, partner)
    actor.stance.is_running = False
    start_attack(world, actor, "special")
    if not world.setting.options.free_misses:
        pay_for(actor, "special")
    return True


def chain_attack(world: StageWorld, actor: Actor) -> bool:
    """Start the chain's next attack if the last one has just hit, and else its first."""
    chain, combo, style = actor.stats.chain, actor.combo, actor.traits.combo_style
    if not chain:
        return False
    step = combo.steps[0] + 1 if combo.chain_until > world.now else 1
    step = _playable_step(world, actor, step if _attack_at(chain, step) else 1)
    combo.steps[0] = step
    if step:
        start_attack(world, actor, f"attack{_attack_at(chain, step)}", restart=True)
    if step > len(chain):
        combo.steps[0] = 0
    if style & _GOES_ON_AFTER_MISSES:
        combo.chain_until = world.now + world.setting.options.combo_delay
    return step > 0


def _attack_at(chain: tuple[int, ...], step: int) -> int:
    """Return the number of the attack at a step from 1, or 0 for none."""
    return chain[step - 1] if 0 < step <= len(chain) else 0


def _playable_step(world: StageWorld, actor: Actor, step: int) -> int:
    """Return the step of the chain to play in place of `step`, or 0 for none."""
    chain, stats = actor.stats.chain, actor.stats
    skips = actor.traits.combo_style & _SKIPS_OUT_OF_RANGE
    move = stats.move(f"attack{_attack_at(chain, step)}")
    if move is None:
        return 0
    if actor.type & flags.PLAYER and (step == 1 or not skips):
        return step
    if find_target_for(world, actor, move if skips else stats.move(f"attack{chain[0]}")):
        return step
    for later in range(step + 1, len(chain) + 1 if skips and step > 1 else 0):
        move = stats.move(f"attack{_attack_at(chain, later)}")
        if move is not None and (later == len(chain) or find_target_for(world, actor, move)):
            return later
    return 0


def start_block(world: StageWorld, actor: Actor) -> None:
    actor.action, actor.stance.is_blocking, actor.stance.idling = Action.BLOCK, True, 0
    actor.combo.steps[0] = 0
    actor.stop()
    play_first(world, actor, ("blockstart", "block"))


def jump(world: StageWorld, actor: Actor, up: float, forward: float, vz: float, role: str) -> None:
    """Start a jump, after the `jumpdelay` animation if there is one."""
    actor.motion.pending_jump, actor.stance.ducking = (up, f32(forward), f32(vz), role), 0
    if actor.has_role("jumpdelay"):
        actor.action, actor.stance.idling = Action.CROUCH, 0
        actor.stop()
        play_role(world, actor, "jumpdelay")
    else:
        take_off(world, actor)


def take_off(world: StageWorld, actor: Actor) -> None:
    """Leave the ground with the speeds and animation that `jump` stored."""
    up, forward, vz, role = actor.motion.pending_jump
    stance = actor.stance
    actor.action, stance.is_jumping, stance.idling, stance.ducking = Action.JUMP, True, 0, 0
    world.play_sound(actor, stock="jump")
    world.spawn_effect(actor, actor.fighter.jump_dust, "DUST_JUMP")
    toss(world, actor, up)
    actor.vx, actor.vz = actor.ahead(forward), vz
    play_role(world, actor, role)


def jump_role(actor: Actor, is_running: bool, is_forward: bool) -> str:
    """Return the animation for a jump, or "" if the actor has none."""
    if is_running and actor.has_role("runjump"):
        return "runjump"
    if (is_running or is_forward or not actor.has_role("jump")) and actor.has_role("forwardjump"):
        return "forwardjump"
    return "jump" if actor.has_role("jump") else ""
