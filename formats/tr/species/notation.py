"""A short notation for the rows of a species' rules."""

from msgspec.structs import replace

from engine.model.angles import DEGREE, QUARTER_TURN
from engine.model.creature_rules import Act, Check, Condition, Deed, Phase, Rule

ALWAYS = 32767
"""The smartness of a creature that never loses track of the hero."""
ANY_HEIGHT = 20480
ANY_STATE: tuple[int, ...] = ()

_States = int | tuple[int, ...]
_Part = Condition | Deed


def rule(states: _States, *parts: _Part) -> Rule:
    """Return a rule that ends the choice if its conditions hold."""
    return Rule(
        (states,) if isinstance(states, int) else states,
        tuple(it for it in parts if isinstance(it, Condition)),
        tuple(it for it in parts if isinstance(it, Deed)),
    )


def also(states: _States, *parts: _Part) -> Rule:
    """Return a rule after which the choice goes on."""
    return replace(rule(states, *parts), goes_on=True)


def early(*rules: Rule) -> tuple[Rule, ...]:
    return tuple(replace(it, phase=Phase.EARLY) for it in rules)


def dead(*rules: Rule) -> tuple[Rule, ...]:
    return tuple(replace(it, phase=Phase.DEAD) for it in rules)


def no(condition: Condition) -> Condition:
    return replace(condition, negated=not condition.negated)


def nearer(distance: int) -> Condition:
    return Condition(Check.NEARER, distance)


def farther(distance: float) -> Condition:
    return Condition(Check.FARTHER, distance)


def within(angle: int) -> Condition:
    return Condition(Check.WITHIN_ANGLE, angle)


def chance(out_of_32768: int) -> Condition:
    return Condition(Check.CHANCE, out_of_32768)


def same_draw(under: int) -> Condition:
    return Condition(Check.SAME_CHANCE, under)


def touching(bones: int = 0) -> Condition:
    return Condition(Check.TOUCHING, bones)


def flag(number: int) -> Condition:
    return Condition(Check.FLAG, number)


def timer_over(ticks: int) -> Condition:
    return Condition(Check.TIMER, ticks)


def goal(state: int) -> Deed:
    return Deed(Act.GOAL, state)


def queue(state: int) -> Deed:
    return Deed(Act.QUEUE, state)


def hurt(damage: int) -> Deed:
    return Deed(Act.HURT, damage)


def fire(weapon: int) -> Deed:
    return Deed(Act.FIRE, weapon)


def turn_rate(degrees: int) -> Deed:
    return Deed(Act.TURN_RATE, degrees * DEGREE)


def set_flag(number: int) -> Deed:
    return Deed(Act.SET_FLAG, number)


def clear_flag(number: int) -> Deed:
    return Deed(Act.CLEAR_FLAG, number)


def takes_queued(states: _States) -> Rule:
    """Return the rule by which a creature at rest goes on to the state that it has queued."""
    return rule(states, QUEUED, Deed(Act.TAKE_QUEUED))


def strikes_once(state: int, damage: int, then: int, *conditions: Condition) -> Rule:
    """Return the rule of an attack that hurts once, which the queued state `then` marks."""
    return also(state, no(QUEUED), *conditions, hurt(damage), queue(then))


BORED, STALKING = Condition(Check.BORED), Condition(Check.STALKING)
ATTACKING, ESCAPING = Condition(Check.ATTACKING), Condition(Check.ESCAPING)
REACHABLE, IN_SIGHT = Condition(Check.REACHABLE), Condition(Check.IN_SIGHT)
AHEAD, LEVEL = Condition(Check.AHEAD), Condition(Check.LEVEL)
QUEUED, HURT, ALOFT = Condition(Check.QUEUED), Condition(Check.HURT), Condition(Check.ALOFT)
HERO_IS_DEAD = no(Condition(Check.HERO_HEALTH, 0))
WATCHED = Condition(Check.FACED, QUARTER_TURN)
UNWATCHED = no(Condition(Check.FACED, QUARTER_TURN + 1))
UNQUEUE, RESET_TIMER = Deed(Act.UNQUEUE), Deed(Act.RESET_TIMER)
LEAN, HOLD_HEAD = Deed(Act.LEAN, 100), Deed(Act.HOLD_HEAD)
FALL, LAND = Deed(Act.FALL), Deed(Act.LAND)
