"""Creature attacks, and the choice of the state to be in: an attack, a gait or a habit."""

from typing import Final

from engine.behaviours.creature.moods import ATTACK, ESCAPE
from engine.behaviours.creature.perception import Sighting
from engine.model.angles import clamp, square, wrap
from engine.model.species import Blow, Gait, Strike
from engine.nav.graph import SpeciesGraph
from engine.sim.rng import RANGE, Rng
from engine.sim.rooms.combat import hit
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box
from engine.sim.rooms.world import RoomWorld

_ALWAYS_MISSED: Final = RANGE // 4


def follow_gaits(seen: Sighting) -> None:
    """Set a creature's goal to the next state on the way to its gait, attack or habit."""
    creature, ai, gaits = seen.creature, seen.creature.ai, seen.nav.species.gaits
    gait = gaits[0]
    for each in gaits:
        if each.state == creature.state:
            ai.max_turn = each.turn
        if each.mood is ai.mood:
            gait = each
    wanted = _wanted_state(seen.world, creature, seen.nav, gait, seen)
    is_there = wanted == creature.state
    creature.goal = wanted if is_there else creature.clips.goal_towards(creature.state, wanted)


def _wanted_state(
    world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, gait: Gait, seen: Sighting
) -> int:
    """Deal the current state's damage, and return the state that the creature should go to."""
    ai = creature.ai
    touches = seen.touches()
    if touches and gait.damage and gait.state == creature.state:
        hit(world, creature, seen.hero, gait.damage)
    for strike in nav.species.strikes:
        if strike.state == creature.state:
            _run_strike(world, creature, strike, seen, touches)
            return strike.state if strike.blow is Blow.STEADY and touches else gait.state
    ai.has_struck = False
    if seen.hero.health > 0:
        for strike in nav.species.strikes:
            if _is_in_reach(creature, strike, seen, touches):
                ai.habit = None
                return strike.state
    return _gait_or_habit(creature, nav, gait, seen, world.state.rng)


def _is_in_reach(creature: RoomEntity, strike: Strike, seen: Sighting, touches: int) -> bool:
    """Return whether a creature can start this attack on the hero now."""
    hero, mood = seen.hero, creature.ai.mood
    if strike.from_states and creature.state not in strike.from_states:
        return False
    if not strike.reach:
        return _bones_touch(strike, touches) and (seen.ahead or strike.blow is Blow.STEADY)
    if not seen.ahead or seen.distance_squared >= square(strike.reach) or mood is ESCAPE:
        return False
    if strike.blow is not Blow.SHOT:
        return mood is ATTACK and _is_level(creature, hero)
    return seen.has_line_of_sight()


def _is_level(creature: RoomEntity, hero: RoomEntity) -> bool:
    """Return whether a creature is below the top of the hero's head.

    From a higher ledge it would attack the air for ever, and never come down.
    """
    return creature.y < hero.y + bounding_box(hero).top


def _run_strike(
    world: RoomWorld, creature: RoomEntity, strike: Strike, seen: Sighting, touches: int
) -> None:
    """Run one tick of an attack: turn towards the hero, and deal damage if it hits."""
    ai = creature.ai
    if not creature.airborne:
        creature.yaw = wrap(creature.yaw + clamp(seen.angle, strike.turn))
    if not strike.damage or (ai.has_struck and strike.blow is not Blow.STEADY):
        return
    if strike.blow is Blow.SHOT:
        ai.has_struck = True
        nearness = RANGE - RANGE * seen.distance_squared // max(square(strike.reach), 1)
        is_hit = world.state.rng.roll() < nearness - _ALWAYS_MISSED
    else:
        is_hit = ai.has_struck = _bones_touch(strike, touches)
    if is_hit:
        hit(world, creature, seen.hero, strike.damage)


def _bones_touch(strike: Strike, touches: int) -> bool:
    """Return whether any bone that the attack uses touches the hero."""
    return bool(touches & (strike.bones or touches))


def _gait_or_habit(
    creature: RoomEntity, nav: SpeciesGraph, gait: Gait, seen: Sighting, rng: Rng
) -> int:
    """Return the state of the gait, or of a habit of this mood that has started by chance."""
    ai = creature.ai
    for habit in nav.species.habits:
        if habit.mood is ai.mood:
            if habit.state == creature.state:
                ai.habit = None if rng.roll() < habit.ending else ai.habit
            elif (
                creature.state == gait.state
                and (not habit.reach or seen.distance_squared < square(habit.reach))
                and rng.roll() < habit.chance
            ):
                ai.habit = habit
    if ai.habit and ai.habit.mood is not ai.mood:
        ai.habit = None
    return (ai.habit or gait).state
