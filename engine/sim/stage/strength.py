"""How much damage an attack does, after the attacker's offense and the target's defense."""

from functools import lru_cache
from typing import Final

from engine.model.animation import Attack
from engine.model.damage import PLAIN_DEFENSE, PLAIN_OFFENSE, Defense, Offense, for_attack_type
from engine.sim.stage.actor import Actor
from engine.terrain.float32 import f32

_USUAL_BLOCK_RATIO: Final = 0.25


def defense_against(actor: Actor, kind: str) -> Defense:
    rows = actor.traits.defenses
    return _defense(kind, rows) if rows else PLAIN_DEFENSE


def offense_with(actor: Actor, kind: str) -> Offense:
    rows = actor.traits.offenses
    return _offense(kind, rows) if rows else PLAIN_OFFENSE


def is_guard_broken(actor: Actor) -> bool:
    return actor.traits.guard_points > 0 and actor.damage.guard_points <= 0


def damage_to(target: Actor, attacker: Actor, attack: Attack) -> int:
    """Return the health that a hit takes. The hit that breaks a guard takes none."""
    if is_guard_broken(target):
        return 0
    damage: int = attack.damage
    if attacker.traits.offenses:
        offense = offense_with(attacker, attack.kind)
        damage = _scaled(damage, offense.factor, offense.adjust, offense.least, offense.most)
    if target.traits.defenses:
        defense = defense_against(target, attack.kind)
        damage = _scaled(damage, defense.factor, defense.adjust, defense.least, defense.most)
    return damage


def blocked_damage(defense: Defense, damage: int, has_block_ratio: bool) -> int:
    """Return what is left of a blocked attack's damage."""
    usual = _USUAL_BLOCK_RATIO if has_block_ratio else 0.0
    ratio = usual if defense.block_ratio is None else defense.block_ratio
    return _scaled(damage, ratio, defense.block_adjust, defense.block_least, defense.block_most)


def causes_pain(target: Actor, attack: Attack) -> bool:
    """Return whether an attack is strong enough for the target's defense to let it show pain."""
    least = defense_against(target, attack.kind).pain if target.traits.defenses else 0
    return not least or attack.damage >= least


def _scaled(
    damage: int, factor: float | None, adjust: int | None, least: int | None, most: int | None
) -> int:
    damage = int(f32(damage * f32(factor or 0.0))) + (adjust or 0)
    damage = damage if least is None else max(damage, least)
    return damage if most is None else min(damage, most)


@lru_cache(maxsize=1024)
def _defense(kind: str, rows: tuple[Defense, ...]) -> Defense:
    return for_attack_type(kind, rows, PLAIN_DEFENSE)


@lru_cache(maxsize=1024)
def _offense(kind: str, rows: tuple[Offense, ...]) -> Offense:
    return for_attack_type(kind, rows, PLAIN_OFFENSE)
