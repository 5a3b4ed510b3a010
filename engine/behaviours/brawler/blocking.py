"""Blocking and countering an attack."""

from typing import Final

from engine.behaviours.brawler.reactions import play_reaction, variant_for
from engine.model.animation import Attack
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import record_reason
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.impact import spawn_flash
from engine.sim.stage.playback import play_role
from engine.sim.stage.strength import damage_to, defense_against, is_guard_broken
from engine.sim.stage.world import StageWorld

_FROM_BEHIND: Final = 3
_EVEN_FATAL: Final = 4


def decides_to_block(world: StageWorld, actor: Actor) -> bool:
    """Return whether the AI chooses to block, by its `blockodds`."""
    if actor.stance.is_blocking and actor.fighter.blocks_actively:
        return True
    return not world.state.rng.roll() & actor.traits.block_odds


def try_block(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
    """Block an attack if the actor's guard is up and holds, and return whether it did."""
    stance = actor.stance
    # The AI draws for a block even when it is not blocking, and then takes the hit.
    draws = not actor.type & flags.PLAYER and (stance.is_blocking or _could_block(actor))
    is_willing = not draws or decides_to_block(world, actor)
    if not stance.is_blocking:
        return False
    cause = _unblocked_reason(actor, attacker, attack) if is_willing else "its blockodds failed"
    if cause:
        reason = Phrase("{}'s attack was not blocked: {}", attacker.name, cause)
        record_reason(world, actor, "block", reason)
        return False
    record_reason(
        world, actor, "block", Phrase("{} blocked {}'s attack", actor.name, attacker.name)
    )
    _show_block(world, actor, attack)
    spawn_flash(world, attack, actor, is_blocked=True)
    world.scripts.fire_for_attack(attacker, "didhitscript", actor, attack, 1)
    actor.action, stance.is_blocking, stance.idling = Action.BLOCK, True, 0
    actor.stop()
    if actor.traits.guard_points > 0:
        actor.damage.guard_points -= attack.guard_cost
    attacker.combo.hits += 1
    world.scripts.fire_for_attack(actor, "didblockscript", attacker, attack)
    return True


def _could_block(actor: Actor) -> bool:
    stance = actor.stance
    is_busy = stance.attacking == flags.ACTIVE or actor.partner is not None or actor.is_falling
    is_free = bool(stance.idling) and not (is_busy or actor.is_in_air or actor.effects.is_frozen)
    return actor.stats.can_block and is_free


def _unblocked_reason(actor: Actor, attacker: Actor, attack: Attack) -> Text:
    """Return why a guard that is up does not stop an attack, or "" if it does."""
    defense = defense_against(actor, attack.kind)
    power: int = defense.block_power or 0
    if is_guard_broken(actor):
        return "its guard points were used up"
    if actor.facing == attacker.facing and not actor.traits.blocks_behind:
        return "it came from behind"
    if (attack.unblockable or power) and attack.unblockable >= power:
        return "it cannot be blocked"
    limit: int = actor.traits.block_limit + (defense.block_threshold or 0)
    if limit and limit > attack.damage:
        return Phrase("OpenBOR 4 blocks only from the damage of its thold, which is {}", limit)
    return ""


def _show_block(world: StageWorld, actor: Actor, attack: Attack) -> None:
    stance = actor.stance
    if attack.damage < actor.traits.block_pain:
        play_role(world, actor, "block")
    elif play_reaction(world, actor, "blockpain", attack.kind, restart=True):
        stance.pain, stance.rising, stance.ducking = flags.BLOCK_PAIN, 0, 0
        # OpenBOR starts it a second time, which repeats its first frame's move and script.
        play_role(world, actor, variant_for("blockpain", attack.kind), restart=True)


def try_counter(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
    """Start the follow-up of an animation that is hit in its `counterrange`. Return if it did."""
    counter, follow_up = actor.animation.counter, actor.animation.follow_up
    if counter is None or follow_up is None or not counter.first <= actor.frame <= counter.last:
        return False
    damage = damage_to(actor, attacker, attack)
    if counter.condition != _EVEN_FATAL and actor.health <= damage:
        return False
    if counter.condition == _FROM_BEHIND:
        is_blockable = attack.unblockable <= (defense_against(actor, attack.kind).block_power or 0)
        if actor.facing != attacker.facing or not is_blockable or attack.does_freeze:
            return False
    if counter.takes_damage == 1:
        actor.health = max(actor.health - damage, 1)
    play_role(world, actor, follow_up.animation)
    spawn_flash(world, attack, actor, is_blocked=True)
    return True
