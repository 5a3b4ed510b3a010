"""What changes with time alone: energy, guard points, damage over time and the health bar."""

from typing import Final

from engine.sim.stage.actor import Actor
from engine.sim.stage.actor_parts import Affliction
from engine.sim.stage.strength import damage_to
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_RISES_TO_TARGET: Final = 1
_FALLS_TO_TARGET: Final = 2
_MOVES_TO_TARGET: Final = 3
_SWINGS: Final = 4

_TAKES_HEALTH: Final = 1
_TAKES_ENERGY: Final = 2
_NEVER_KILLS: Final = 4


def recover(world: StageWorld, actor: Actor) -> None:
    """Regain guard points and energy, suffer damage over time, and move the bars one point."""
    now, clock, traits = world.now, actor.clock, actor.traits
    if traits.guard_points > 0 and now >= clock.next_guard:
        rate: int = actor.fighter.guard_rate
        regained = int(rate / 2) if actor.stance.is_blocking else rate
        actor.damage.guard_points = min(actor.damage.guard_points + regained, traits.guard_points)
        clock.next_guard = now + SECOND
    if actor.damage.afflictions:
        actor.damage.afflictions = [it for it in actor.damage.afflictions if now <= it.until]
        for affliction in actor.damage.afflictions:
            if now >= affliction.due and actor.health > 0:
                _suffer(world, actor, affliction)
    if actor.stance.is_charging:
        if now >= clock.next_charge:
            actor.energy, clock.next_charge = actor.energy + traits.charge_rate, now + SECOND // 4
    elif now >= clock.next_energy and not world.energy_recovery:
        actor.energy, clock.next_energy = actor.energy + _energy_change(actor), now + SECOND
    actor.energy = min(actor.energy, traits.max_energy)
    if actor.shown_health != actor.health:
        actor.shown_health += 1 if actor.shown_health < actor.health else -1
    if actor.shown_energy != actor.energy:
        actor.shown_energy += 1 if actor.shown_energy < actor.energy else -1


def _energy_change(actor: Actor) -> int:
    """Return the energy that an actor gains in a second, as its `mpset` says."""
    traits = actor.traits
    mode, gain, loss = traits.energy_mode, traits.energy_rate, -traits.energy_drop_rate
    if mode == _SWINGS:
        if actor.energy <= traits.energy_target or actor.energy == traits.max_energy:
            traits.is_draining = actor.energy > traits.energy_target
        return 0 if traits.is_draining is None else loss if traits.is_draining else gain
    if mode not in (_RISES_TO_TARGET, _FALLS_TO_TARGET, _MOVES_TO_TARGET):
        return gain
    if actor.energy < traits.energy_target:
        return 0 if mode == _FALLS_TO_TARGET else gain
    return loss if actor.energy > traits.energy_target and mode != _RISES_TO_TARGET else 0


def _suffer(world: StageWorld, actor: Actor, affliction: Affliction) -> None:
    effect, source = affliction.effect, affliction.source
    affliction.due = world.now + effect.rate * SECOND // 100
    if effect.mode & _TAKES_HEALTH:
        damage = damage_to(actor, source, world.own_attack(affliction.kind, effect.damage))
        attack = world.own_attack(affliction.kind, damage)
        if damage < actor.health or effect.mode & _NEVER_KILLS:
            actor.health = max(actor.health - damage, 1)
            world.scripts.fire_for_attack(actor, "takedamagescript", source, attack)
        elif actor.behaviour.can_be_hurt:
            actor.behaviour.take_hit(world, actor, source, attack)
        else:
            world.kill(actor, "RECURSIVE_DAMAGE")
    if effect.mode & _TAKES_ENERGY:
        actor.energy = max(actor.energy - effect.damage, 0)
