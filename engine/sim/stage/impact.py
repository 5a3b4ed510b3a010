"""What goes with a hit on a stage: the flash, the pause, the sound, its cost and chip damage."""

from typing import Final

from engine.model.animation import Animation, Attack
from engine.model.openbor_enums import Payment
from engine.sim.stage.actor import Actor
from engine.sim.stage.strength import blocked_damage, defense_against
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_TAKES_HEALTH: Final = -1
_TAKES_ENERGY_FIRST: Final = 1
_TAKES_ENERGY: Final = 2
_EITHER: Final = 255


def spawn_flash(world: StageWorld, attack: Attack, target: Actor, is_blocked: bool) -> None:
    """Show the flash of the World's last hit: the attack's, or else the target's own."""
    fighter, hit = target.fighter, world.last_hit
    own, named = (
        (fighter.block_flash, attack.block_flash) if is_blocked else (fighter.flash, attack.flash)
    )
    name = own if fighter.keeps_own_flash else named or own
    options, attacker_z = world.setting.options, hit.attacker.z if hit.attacker else hit.z
    z = _depth_from(options.flash_z_source, hit.z, attacker_z, target.z)
    layer = _depth_from(options.flash_layer_source, z, attacker_z, target.z)
    if attack.no_flash or (flash := world.spawn(name, hit.x, hit.y, z, -1)) is None:
        return
    flash.origin, flash.floor, flash.is_effect = "FLASH", hit.y, True
    target = target.handle.actor
    flash.traits.layer = int(layer) + options.flash_layer_adjust
    if flash.fighter.flips_as_flash:
        flash.face(hit.x > target.x)
    elif world.combat.flash_faces_as_target:
        flash.face(target.facing)
    world.scripts.fire(flash, "onspawnscript")


def _depth_from(source: int, own: float, attackers: float, targets: float) -> float:
    """Return the Z that a flash setting names: below 0 the attacker's, and above the target's."""
    if abs(source) >= _EITHER:
        return max(attackers, targets) if source > 0 else min(attackers, targets)
    return targets if source > 0 else attackers if source < 0 else own


def pause_both(world: StageWorld, attacker: Actor, target: Actor, ticks: int) -> None:
    """Apply a hit's pause. On the ground the attacker pauses once, however many it hits."""
    combo = attacker.combo
    has_paused = combo.paused_until >= world.now
    if world.combat.pauses_once_a_frame:
        has_paused = combo.paused_frame == attacker.frame
    if not has_paused or (attacker.is_in_air and not world.setting.options.equal_air_pause):
        _delay(attacker, ticks)
        combo.paused_until, combo.paused_frame = world.now + ticks, attacker.frame
    _delay(target, ticks)


def _delay(actor: Actor, ticks: int) -> None:
    """Put off an actor's next frame, decision, fall and move by this many ticks."""
    if actor.due >= 0:
        actor.due += ticks
    actor.clock.next_think += ticks
    actor.clock.next_fall += ticks
    actor.clock.next_move += ticks


def finish_attack(world: StageWorld, attacker: Actor, animation: Animation) -> None:
    """Do what comes once a tick for an attack that has landed, however many it has hit."""
    attack, blocker, options = world.last_hit.attack, world.last_hit.blocker, world.setting.options
    if animation.cost > 0 and options.free_misses:
        _charge_for_hit(attacker, animation)
    if blocker is not None:
        if not world.stage.bars_damage:
            _deal_chip_damage(world, blocker, attacker, attack)
        world.play_sound(attacker, attack.block_sound, "block")
    else:
        combo = attacker.holder.combo
        combo.rush, combo.rush_until = combo.rush + 1, world.now + SECOND * options.rush_seconds
        combo.best_rush = max(combo.best_rush, combo.rush if combo.rush > 1 else 0)
        world.play_sound(attacker, attack.sound, "indirect" if attacker.damage.blast else "beat1")
    if attacker.is_spent_on_hit:
        world.kill(attacker, "AUTOKILL_ATTACK_HIT")


def _charge_for_hit(attacker: Actor, animation: Animation) -> None:
    """Under `nocost`, have a missile's owner pay now, and anyone else when the attack ends."""
    holder = attacker.holder
    if holder is not attacker and not attacker.combo.owes_cost:
        if animation.paid_in != Payment.EITHER and holder.energy > 0:
            holder.energy = max(holder.energy - animation.cost, 0)
        else:
            holder.health = max(holder.health - animation.cost, 1)
    attacker.combo.owes_cost = True


def _deal_chip_damage(world: StageWorld, blocker: Actor, attacker: Actor, attack: Attack) -> None:
    options, defense = world.setting.options, defense_against(blocker, attack.kind)
    damage = blocked_damage(defense, attack.damage, bool(options.block_ratio))
    payment = defense.block_type or (_TAKES_ENERGY_FIRST if options.block_type else _TAKES_HEALTH)
    if payment != _TAKES_HEALTH:
        unpaid, blocker.energy = max(damage - blocker.energy, 0), max(blocker.energy - damage, 0)
        damage = (
            unpaid if payment == _TAKES_ENERGY_FIRST else 0 if payment == _TAKES_ENERGY else damage
        )
    if damage < blocker.health:
        blocker.health -= damage
    elif options.bars_chip_death:
        blocker.health = 1
    else:
        blocker.behaviour.take_hit(world, blocker, attacker, attack)
