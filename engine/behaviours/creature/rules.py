"""Runs a species' rules: what each condition tests, and what each action does."""

from collections.abc import Callable
from typing import Final

from engine.behaviours.creature import deaths, turning, weapons
from engine.behaviours.creature.moods import ATTACK, BORED, ESCAPE, STALK, think_ahead
from engine.behaviours.creature.perception import Sighting
from engine.model.angles import divide, times, wrap
from engine.model.creature_rules import Act, Check
from engine.model.species import Temper
from engine.sim.rooms.combat import hit
from engine.sim.rooms.music import play_track
from engine.sim.rooms.species_table import ACTS, CHECKS, PhaseRules, RuleCheck, RuleRow

_FLAGS: Final = 32


def follow_rules(seen: Sighting, rules: PhaseRules) -> bool:
    """Try the rules of the creature's state in order. Return whether one has set its goal."""
    has_chosen = False
    for row in rules.in_state(seen.creature.state):
        if _holds(seen, row):
            for act in row.acts:
                _ACT_BY_KIND[act.kind](seen, act.value)
            if row.sets_goal:
                has_chosen, seen.creature.ai.last_rule = True, row.number
            if not row.goes_on:
                break
    return has_chosen


def _holds(seen: Sighting, row: RuleRow) -> bool:
    for check in row.checks:  # noqa: SIM110 - compiled, a loop is quicker than a generator
        if _CHECK_BY_KIND[check.kind](seen, check) == check.negated:
            return False
    return True


def _draws_under(seen: Sighting, check: RuleCheck) -> bool:
    seen.last_roll = seen.world.state.rng.roll()
    return seen.last_roll < check.value


def _is_over_water(seen: Sighting, check: RuleCheck) -> bool:
    it = seen.creature
    return seen.world.terrain.water_level(it.x, it.z, it.room) is not None


_CHECKS: Final[dict[Check, Callable[[Sighting, RuleCheck], bool]]] = {
    Check.BORED: lambda seen, it: seen.creature.ai.mood is BORED,
    Check.STALKING: lambda seen, it: seen.creature.ai.mood is STALK,
    Check.ATTACKING: lambda seen, it: seen.creature.ai.mood is ATTACK,
    Check.ESCAPING: lambda seen, it: seen.creature.ai.mood is ESCAPE,
    Check.REACHABLE: lambda seen, it: seen.reachable,
    Check.IN_SIGHT: lambda seen, it: seen.can_shoot(),
    Check.AHEAD: lambda seen, it: seen.ahead,
    Check.LEVEL: lambda seen, it: seen.is_level(),
    Check.NEARER: lambda seen, it: seen.distance_squared < it.value,
    Check.FARTHER: lambda seen, it: seen.distance_squared > it.value,
    Check.WITHIN_ANGLE: lambda seen, it: abs(seen.angle) < it.value,
    Check.RIGHT_OF: lambda seen, it: seen.angle > it.value,
    Check.LEFT_OF: lambda seen, it: seen.angle < it.value,
    Check.FACED: lambda seen, it: seen.hero_angle() < it.value,
    Check.HERO_HEALTH: lambda seen, it: seen.hero.health > it.value,
    Check.ROUTE_RIGHT_OF: lambda seen, it: turning.angle_to_aim(seen.creature) > it.value,
    Check.ROUTE_LEFT_OF: lambda seen, it: turning.angle_to_aim(seen.creature) < it.value,
    Check.TOUCHING: lambda seen, it: seen.touches() & (it.value or -1) != 0,
    Check.HURT: lambda seen, it: seen.creature.hurt,
    Check.HEALTH: lambda seen, it: seen.creature.health > it.value,
    Check.CHANCE: _draws_under,
    Check.SAME_CHANCE: lambda seen, it: seen.last_roll < it.value,
    Check.QUEUED: lambda seen, it: seen.creature.ai.queued != 0,
    Check.GOAL: lambda seen, it: seen.creature.goal == it.value,
    Check.ROLE: lambda seen, it: seen.creature.is_in_role(it.role),
    Check.FRAME: lambda seen, it: seen.creature.frame > it.value,
    Check.FLAG: lambda seen, it: seen.creature.ai.flags >> it.value % _FLAGS & 1 == 1,
    Check.TIMER: lambda seen, it: seen.creature.ai.timer > it.value,
    Check.ALOFT: lambda seen, it: seen.creature.y > seen.creature.floor,
    Check.OVER_WATER: _is_over_water,
}


def _set_goal(seen: Sighting, state: int) -> None:
    seen.creature.goal = state


def _queue(seen: Sighting, state: int) -> None:
    seen.creature.ai.queued = state


def _set_turn_rate(seen: Sighting, angle: int) -> None:
    seen.creature.ai.max_turn = angle


def _turn_by(seen: Sighting, angle: int) -> None:
    seen.creature.yaw = wrap(seen.creature.yaw + angle)


def _end_strafe(seen: Sighting, percent_more: int) -> None:
    """Make the way that it faces its course, after turning by a part of the difference again."""
    ai = seen.creature.ai
    _turn_by(seen, divide(times(ai.strafe, percent_more), 100))
    ai.strafe = 0


def _lean(seen: Sighting, percent: int) -> None:
    seen.creature.ai.lean = divide(times(seen.creature.ai.turned, percent), 100)


def _hold_head(seen: Sighting, _: int) -> None:
    seen.holds_head = True


def _look_with(seen: Sighting, bone: int) -> None:
    ai = seen.creature.ai
    if bone != ai.looks_with:
        ai.looks_with, ai.head = bone % 64, 0


def _set_flag(seen: Sighting, flag: int) -> None:
    seen.creature.ai.flags |= 1 << flag % _FLAGS


def _clear_flag(seen: Sighting, flag: int) -> None:
    seen.creature.ai.flags &= ~(1 << flag % _FLAGS)


def _reset_timer(seen: Sighting, _: int) -> None:
    seen.creature.ai.timer = 0


def _lose_interest(seen: Sighting, _: int) -> None:
    seen.creature.ai.mood = BORED


def _rethink(seen: Sighting, _: int) -> None:
    if seen.creature.ai.haunts and seen.creature.ai.box >= 0:
        think_ahead(seen, Temper.AGGRESSIVE)
    seen.has_thought = True


def _keep_mood(seen: Sighting, _: int) -> None:
    seen.has_thought = True


def _drop_in(seen: Sighting, state: int) -> None:
    seen.creature.ai.lands_in = state


def _set_health(seen: Sighting, health: int) -> None:
    seen.creature.health = health


_ACTS: Final[dict[Act, Callable[[Sighting, int], None]]] = {
    Act.GOAL: _set_goal,
    Act.QUEUE: _queue,
    Act.UNQUEUE: lambda seen, _: _queue(seen, 0),
    Act.TAKE_QUEUED: lambda seen, _: _set_goal(seen, seen.creature.ai.queued),
    Act.TURN_RATE: _set_turn_rate,
    Act.TURN: _turn_by,
    Act.STEER: lambda seen, angle: turning.turn_to_aim(seen.creature, angle),
    Act.STRAFE: turning.strafe,
    Act.END_STRAFE: _end_strafe,
    Act.LEAN: _lean,
    Act.HOLD_HEAD: _hold_head,
    Act.LOOK_WITH: _look_with,
    Act.RELAX_AIM: lambda seen, eighths: turning.relax_aim(seen.creature, eighths),
    Act.HURT: lambda seen, damage: hit(seen.world, seen.creature, seen.hero, damage),
    Act.SEIZE: weapons.seize,
    Act.FIRE: weapons.fire,
    Act.FLASH: lambda seen, _: weapons.flash(seen.world),
    Act.SET_FLAG: _set_flag,
    Act.CLEAR_FLAG: _clear_flag,
    Act.RESET_TIMER: _reset_timer,
    Act.LOSE_INTEREST: _lose_interest,
    Act.RETHINK: _rethink,
    Act.KEEP_MOOD: _keep_mood,
    Act.FLY: lambda seen, rate: seen.take_off(rate),
    Act.FALL: lambda seen, _: deaths.fall(seen.creature),
    Act.LAND: lambda seen, _: deaths.land(seen.creature),
    Act.DROP_IN: _drop_in,
    Act.PLAY_DEAD: lambda seen, _: _set_health(seen, deaths.PLAYING_DEAD),
    Act.HEAL: _set_health,
    Act.MUSIC: lambda seen, track: play_track(seen.world, seen.creature, track),
    Act.VANISH: lambda seen, _: deaths.vanish(seen.world, seen.creature),
}
_CHECK_BY_KIND: Final = [_CHECKS[check] for check in CHECKS]
_ACT_BY_KIND: Final = [_ACTS[act] for act in ACTS]
