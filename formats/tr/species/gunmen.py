"""Larson, Pierre, the cowboy, the henchman and the skater."""

from msgspec.structs import replace

from engine.model.angles import DEGREE
from engine.model.creature_rules import Act, Check, Condition, Deed, Rule
from engine.model.species import Species, Temper, Weapon
from formats.tr.species.notation import (
    AHEAD,
    ALWAYS,
    ANY_STATE,
    BORED,
    ESCAPING,
    IN_SIGHT,
    QUEUED,
    RESET_TIMER,
    also,
    chance,
    clear_flag,
    farther,
    fire,
    flag,
    goal,
    nearer,
    no,
    queue,
    rule,
    set_flag,
    takes_queued,
    timer_over,
    turn_rate,
)

_STAND, _WALK, _RUN, _AIM = range(1, 5)
_PACES = (also(_WALK, turn_rate(3)), also(_RUN, turn_rate(6), Deed(Act.LEAN, 50)))
_GUNMAN = Species(smartness=ALWAYS, radius=102, neck=(1,))
_SKATER_TAUNT = 56


def larson() -> Species:
    return _rival(Weapon(50), (fire(0),))


def pierre() -> Species:
    species = _rival(Weapon(25), (fire(0), fire(0)), no(chance(8193)))
    drowns = rule(ANY_STATE, Condition(Check.OVER_WATER), Deed(Act.VANISH))
    return replace(species, rules=(drowns, *species.rules), flees_at=40)


def _rival(gun: Weapon, shots: tuple[Deed, ...], *breaks_off: Condition) -> Species:
    """Return a gunman who strikes a pose when he is bored."""
    pose, shoot = 6, 7
    rules = (
        takes_queued((_STAND, _AIM)),
        rule(_STAND, BORED, chance(96), goal(pose)),
        rule(_STAND, ESCAPING, goal(_RUN)),
        rule(_STAND, goal(_WALK)),
        rule(pose, no(BORED), goal(_STAND)),
        rule(pose, chance(96), goal(_STAND), queue(_WALK)),
        *_PACES,
        rule((_WALK, _RUN), BORED, chance(96), goal(_STAND), queue(pose)),
        *_approach(3072),
        rule(_AIM, IN_SIGHT, goal(shoot)),
        rule(_AIM, goal(_STAND)),
        also(shoot, no(QUEUED), *shots, queue(_AIM)),
        rule(shoot, ESCAPING, *breaks_off, queue(_STAND)),
    )
    return replace(_GUNMAN, rules=rules, weapons=(gun,), neck=(7,))


def _approach(walks_within: int) -> tuple[Rule, ...]:
    """Return the rules of a gunman on the move, who stops to aim whenever he can."""
    return (
        rule(_WALK, ESCAPING, goal(_STAND), queue(_RUN)),
        rule((_WALK, _RUN), IN_SIGHT, goal(_STAND), queue(_AIM)),
        rule(_WALK, no(AHEAD), goal(_STAND), queue(_RUN)),
        rule(_WALK, farther(walks_within), goal(_STAND), queue(_RUN)),
        rule(_RUN, AHEAD, nearer(walks_within), goal(_STAND), queue(_WALK)),
    )


_SHOOT = 6


def _guard(walks_within: int, *shots: Rule) -> tuple[Rule, ...]:
    """Return the rules of a gunman whose shots are timed from the end of his aim."""
    return (
        takes_queued(_STAND),
        rule(_STAND, IN_SIGHT, goal(_AIM)),
        rule(_STAND, BORED, goal(_WALK)),
        rule(_STAND, goal(_RUN)),
        *_PACES,
        *_approach(walks_within),
        also(_AIM, RESET_TIMER),
        rule(_AIM, no(QUEUED), IN_SIGHT, goal(_SHOOT)),
        rule(_AIM, goal(_STAND)),
        *shots,
        rule(_SHOOT, ESCAPING, queue(_RUN)),
    )


def cowboy() -> Species:
    is_second_shot = (timer_over(6), no(timer_over(7)))
    rules = _guard(
        3072,
        also(_SHOOT, no(timer_over(1)), fire(0)),
        also(_SHOOT, *is_second_shot, IN_SIGHT, fire(0)),
        also(_SHOOT, *is_second_shot, no(IN_SIGHT), Deed(Act.FLASH)),
    )
    return replace(_GUNMAN, rules=rules, weapons=(Weapon(70),))


def henchman() -> Species:
    return replace(
        _GUNMAN,
        rules=_guard(4096, also(_SHOOT, no(timer_over(1)), fire(0))),
        weapons=(Weapon(150, accuracy=2),),
        temper=Temper.AGGRESSIVE,
        first_state=_RUN,
    )


def skater() -> Species:
    stand, shoot, skate, push, drive_by = range(5)
    fired, taunted = 0, 1
    is_wounded, taunt = no(Condition(Check.HEALTH, 119)), Deed(Act.MUSIC, _SKATER_TAUNT)
    rules = (
        also(ANY_STATE, is_wounded, no(flag(taunted)), taunt, set_flag(taunted)),
        also((stand, skate), clear_flag(fired)),
        takes_queued(stand),
        rule(stand, IN_SIGHT, goal(shoot)),
        rule(stand, goal(skate)),
        rule(skate, chance(512), goal(push)),
        rule(skate, farther(2560), nearer(4096), no(ESCAPING), IN_SIGHT, goal(stand)),
        rule(skate, IN_SIGHT, goal(drive_by)),
        rule(push, chance(1024), goal(skate)),
        also(shoot, no(flag(fired)), IN_SIGHT, fire(0), fire(0), set_flag(fired)),
        also(drive_by, no(flag(fired)), IN_SIGHT, fire(1), fire(1), set_flag(fired)),
        rule((shoot, drive_by), ESCAPING, queue(skate)),
        rule((shoot, drive_by), nearer(1024), queue(skate)),
    )
    return replace(
        _GUNMAN,
        rules=rules,
        weapons=(Weapon(50), Weapon(40)),
        radius=204,
        turn=4 * DEGREE,
        first_state=skate,
    )
