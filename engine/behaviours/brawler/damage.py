"""Damage on a stage: pain, knockdown and death after a hit."""

from typing import Final

from engine.behaviours.brawler.grabs import can_grab, start_grab
from engine.behaviours.brawler.moves import drop_weapon, play_role
from engine.model.animation import Attack
from engine.model.events import EventKind
from engine.model.openbor_enums import Death, Grab, Turn
from engine.model.stage import Spawn
from engine.sim.stage.actor import SECOND, Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.gravity import toss
from engine.sim.stage.lost import PIT_DEPTH, kill_actor
from engine.sim.stage.world import StageWorld

_SPECIAL_REACTIONS: Final = {
    "burn": {"pain": "bpain", "fall": "burn", "death": "bdie", "rise": "riseb"},
    "shock": {"pain": "spain", "fall": "shock", "death": "sdie", "rise": "rises"},
}
_POINTS_FOR_DAMAGE: Final = 5
_INSIDE_THE_SCREEN: Final = 10


def play_reaction(world: StageWorld, actor: Actor, role: str, restart: bool = False) -> bool:
    """Play the variant of `role` for the last attack's type, such as `pain2`, or else `role`."""
    kind = actor.damage.kind
    special = _SPECIAL_REACTIONS.get(kind, {}).get(role, role + kind.removeprefix("attack"))
    return play_role(world, actor, special, role, restart=restart)


def apply_attack(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> bool:
    """Apply an attack's damage, grab and effects to an actor. Return False if it has no effect."""
    if actor.is_dead:
        return False
    grabs = attack.grab != Grab.NONE and attacker is not actor and can_grab(attacker, actor)
    if grabs and not start_grab(
        world, attacker, actor, attack.grab_distance, attack.grab == Grab.PULLS
    ):
        return False
    actor.damage.kind = attack.kind
    drop_weapon(world, actor)
    _count_knockdown(world, actor, attack)
    _apply_effects(world, actor, attacker, attack)
    is_frozen = actor.clock.frozen_until > world.state.tick
    feels_pain = not (is_frozen or attack.painless or actor.fighter.feels_no_pain)
    if (feels_pain or actor.is_down) and attacker is not actor and not actor.fighter.never_turns:
        _turn(actor, attacker, attack)
    deal_damage(
        world,
        actor,
        attacker,
        min(attack.damage, actor.health - 1) if attack.spares else attack.damage,
    )
    if actor.is_dead and actor.y <= PIT_DEPTH:
        actor.behaviour.despawn(world, actor)
        return True

    is_cushioned, actor.damage.on_landing = actor.damage.on_landing > 0, 0
    if is_cushioned and world.combat.landing_damage_cushions:
        return True
    is_held = attacker.grab.partner is actor and not actor.grab.is_holding
    if not is_held or actor.is_dead or actor.is_down or is_frozen:
        actor.release_grab()
    if actor.is_dead and actor.fighter.death == Death.AT_ONCE:
        actor.action, actor.vy = Action.FALL, 0.0
        actor.stop()
        play_reaction(world, actor, "death")
    elif actor.is_down or actor.is_dead:
        knockback = attack.knockback
        actor.damage.on_landing, actor.vz = attack.landing_damage, f32(knockback.right)
        knock_down(world, actor, knockback.up, knockback.forward)
    elif feels_pain:
        _start_pain(world, actor, restart=not grabs)
        if grabs:
            attacker.action = Action.HOLD_ATTACK
    return True


def knock_down(world: StageWorld, actor: Actor, rise: float, push: float) -> None:
    """Throw an actor into its fall animation, or remove it if it has none."""
    actor.vx = f32(-push * actor.facing)
    toss(world, actor, rise)
    actor.action, actor.is_down, actor.is_falling = Action.FALL, True, True
    actor.motion.is_running, actor.damage.knockdown, actor.clock.frozen_until = False, 0.0, 0
    if not play_reaction(world, actor, "fall", restart=True):
        actor.behaviour.despawn(world, actor)


def deal_damage(world: StageWorld, actor: Actor, attacker: Actor, damage: int) -> None:
    """Take health from an actor, award the score, and handle its death if none is left."""
    actor.health = min(actor.health - damage, max(actor.max_health, actor.health))
    owner = world.state.entities.get(attacker.owner, attacker)
    for one, other in ((owner, actor), (actor, owner)):
        if one is not other and one.player is not None:
            pad = world.memory.pads[one.player]
            pad.opponent = other.id
            if one is owner:
                bounty = actor.fighter.score if actor.health <= 0 else 0
                pad.score += damage * _POINTS_FOR_DAMAGE + bounty
    if actor.health <= 0:
        actor.is_dead = True
        world.report(EventKind.DEATH, actor, actor.entry.id if actor.entry else "")
        world.play_sound(actor, actor.fighter.death_sound)
        if actor.entry:
            _on_death(world, actor, actor.entry)


def _turn(actor: Actor, attacker: Actor, attack: Attack) -> None:
    """Turn an actor as the attack's `forcedirection` says, or else towards the attacker."""
    apart = attacker.x - actor.x
    directions: dict[int, float] = {
        Turn.SAME: attacker.facing,
        Turn.OPPOSITE: -attacker.facing,
        Turn.RIGHT: 1,
        Turn.LEFT: -1,
        Turn.FROM_ATTACKER: -apart,
    }
    actor.face(directions.get(attack.turns, apart))


def _count_knockdown(world: StageWorld, actor: Actor, attack: Attack) -> None:
    """Add to the knockdown count, which resets after a second, and decide if the actor falls."""
    now, damage = world.state.tick, actor.damage
    if not actor.is_down and not attack.painless:
        earlier = damage.knockdown if now <= damage.knockdown_until else 0.0
        damage.knockdown, damage.knockdown_until = earlier + attack.knockdown, now + SECOND
        actor.is_down = damage.knockdown > actor.fighter.steadiness


def _apply_effects(world: StageWorld, actor: Actor, attacker: Actor, attack: Attack) -> None:
    """Apply an attack's steal, freeze, remap and seal, and the exceptions to knockdown."""
    now, fighter = world.state.tick, actor.fighter
    if attack.kind == "steal" and attacker is not actor:
        attacker.health = min(
            attacker.health + min(attack.damage, actor.health), attacker.max_health
        )
    if actor.clock.frozen_until > now:
        actor.clock.frozen_until, actor.is_down = 0, True
    elif attack.freeze_time > 0:
        actor.clock.frozen_until, actor.is_down = now + int(attack.freeze_time * SECOND), False
    if attack.remap > 0:
        actor.effects.forced_remap = attack.remap
        actor.effects.forced_remap_until = now + int(attack.remap_time * SECOND)
    if attack.seal:
        actor.effects.seal, actor.effects.seal_until = (
            attack.seal,
            now + int(attack.seal_time * SECOND),
        )
    if fighter.never_falls or fighter.is_rooted:
        actor.is_down = False
    if actor.is_in_air and actor.clock.frozen_until <= now:
        actor.is_down = True
    if attack.painless:
        actor.is_down = False
    if actor.is_down:
        actor.damage.is_blasted = attack.blasts
        actor.damage.is_thrown = actor.damage.lands_safely = False


def _start_pain(world: StageWorld, actor: Actor, restart: bool) -> None:
    actor.damage.pains = actor.damage.pains + 1 if actor.action is Action.PAIN else 1
    actor.action, actor.vy = Action.PAIN, 0.0
    actor.is_falling = actor.damage.is_blasted = False
    actor.stop()
    if not play_reaction(world, actor, "pain", restart):
        play_role(world, actor, "idle", restart=restart)


def _on_death(world: StageWorld, actor: Actor, entry: Spawn) -> None:
    """Drop a dead actor's item, and win the stage if it was the last boss."""
    if entry.item and (len(world.memory.pads) > 1 or not entry.item_needs_partner):
        x, left = actor.x, world.memory.camera_x
        if x < left:
            x = left + _INSIDE_THE_SCREEN
        elif x > (right := left + world.stage.screen[0]):
            x = right - _INSIDE_THE_SCREEN
        world.spawn(entry.item, x, actor.y + 0.01, actor.z, actor.facing)
    if entry.boss and actor.side == "enemy":
        living = [enemy for enemy in world.index.enemies.actors if not enemy.is_dead]
        to_come = [*world.memory.pending_entries, *(enemy.entry for enemy in living)]
        if not any(isinstance(each, Spawn) and each.boss for each in to_come):
            world.memory.is_won = bool(world.memory.pads)
            for enemy in living:
                kill_actor(world, enemy)
