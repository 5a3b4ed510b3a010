"""Creature moods (bored, attack, escape and stalk), and the box that each one heads for."""

from typing import Final

from engine.behaviours.creature.perception import Sighting
from engine.model.angles import QUARTER_TURN
from engine.model.events import EventKind
from engine.model.heights import SECTOR
from engine.model.navigation import NO_BOX
from engine.model.species import Mood, Temper
from engine.nav.graph import GraphBox, SpeciesGraph
from engine.nav.steering import random_point_in, steer
from engine.sim.phrases import Phrase, Text
from engine.sim.rng import RANGE, Rng
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box
from engine.sim.rooms.memory import CreatureMemory

# Compiled, a constant is far quicker to read than a member of the model's enums.
BORED: Final[Mood] = Mood.BORED
ATTACK: Final[Mood] = Mood.ATTACK
ESCAPE: Final[Mood] = Mood.ESCAPE
STALK: Final[Mood] = Mood.STALK
_AGGRESSIVE: Final[Temper] = Temper.AGGRESSIVE

_STALKING_RANGE: Final = 3 * SECTOR
_ESCAPE_RANGE: Final = 5 * SECTOR
_PANIC_CHANCE: Final = RANGE // 16
_RECOVERY_CHANCE: Final = RANGE // 128
_Quarter = tuple[bool, bool]
"""A quarter of the ground round the hero: whether it has the greater X, and the greater Z."""
_QUARTERS: Final = ((True, True), (True, False), (False, False), (False, True))
"""The quarter that the hero watches, for each quarter turn from +Z."""
_CAME_NEAR: Final = f"the hero came within {_STALKING_RANGE // SECTOR} sectors"
_IS_FAR: Final = f"it can reach the hero, who is over {_STALKING_RANGE // SECTOR} sectors away"
_STALK_CAUSE: Final = "it has found a box near the hero, and out of view"


def think_ahead(seen: Sighting, temper: Temper) -> None:
    """Update a creature's mood, advance its search, and choose the point to turn towards."""
    world, creature, nav = seen.world, seen.creature, seen.nav
    ai, rng = creature.ai, world.state.rng
    before = ai.mood
    _choose_mood(nav, creature, seen, temper, rng)
    if ai.mood is not before:
        world.report(EventKind.MOOD, creature, ai.mood)
    ai.search.advance(nav)
    ai.aim, _ = steer(ai.search, nav, ai.box, creature.point(), ai.destination, rng.roll)


def _choose_mood(
    nav: SpeciesGraph, creature: RoomEntity, seen: Sighting, temper: Temper, rng: Rng
) -> None:
    """Update a creature's mood, and the box that it heads for."""
    ai = creature.ai
    _review_destination(nav, creature, seen)
    mood, ai.cause = _next_mood(ai, temper, seen, creature.hurt, rng)
    if mood is not ai.mood:
        _change_mood(nav, ai, mood, rng)
    if mood is ATTACK:
        _pursue(nav, ai, seen, rng)
    else:
        _roam(nav, creature, seen, rng)
    if ai.search.target_box == NO_BOX:
        _head_for(nav, ai, ai.box, rng)


def _review_destination(nav: SpeciesGraph, creature: RoomEntity, seen: Sighting) -> None:
    """Drop a destination that is cut off or, outside an attack, reached or closed.

    A creature that has finished roaming and can reach the hero starts again as bored.
    """
    ai, search = creature.ai, creature.ai.search
    is_cut_off = search.is_cut_off(ai.box)
    is_roaming = ai.mood is not ATTACK and search.required_box != NO_BOX and not is_cut_off
    is_finished = is_roaming and not _is_worth_going(nav, creature, search.target_box)
    if is_cut_off or is_finished:
        search.required_box = NO_BOX
    if is_finished and seen.reachable:
        ai.mood = BORED


def _change_mood(nav: SpeciesGraph, ai: CreatureMemory, mood: Mood, rng: Rng) -> None:
    """Enter a mood with no box to go to. After an attack, head for a point in the last one."""
    if ai.mood is ATTACK and ai.search.target_box != NO_BOX:
        ai.destination = random_point_in(nav, ai.search.target_box, rng.roll)
    ai.mood, ai.search.required_box = mood, NO_BOX


def _next_mood(
    ai: CreatureMemory, temper: Temper, seen: Sighting, was_hit: bool, rng: Rng
) -> tuple[Mood, Text]:
    """Return the creature's next mood and its cause. An escape or attack keeps its first cause."""
    mood = ai.mood
    if seen.hero.health <= 0:
        return BORED, "the hero is dead"
    if temper is _AGGRESSIVE and seen.reachable:
        return ATTACK, "it is aggressive, and can reach the hero"
    if mood is ESCAPE:
        if seen.reachable and rng.roll() < _RECOVERY_CHANCE:
            return STALK, "it stopped fleeing by chance"
        return mood, ai.cause
    if temper is _AGGRESSIVE:
        panics = was_hit and mood is not ATTACK
    else:
        panics = was_hit and (rng.roll() < _PANIC_CHANCE or not seen.reachable)
    if panics:
        return ESCAPE, Phrase("it was hit, and {}", seen.unreachable_reason or "fled by chance")
    if not seen.reachable:
        return BORED if mood is ATTACK else mood, seen.unreachable_reason
    if mood is ATTACK:
        return mood, ai.cause
    if seen.distance_squared < _STALKING_RANGE * _STALKING_RANGE:
        return ATTACK, _CAME_NEAR
    if mood is STALK and ai.search.required_box == NO_BOX:
        return ATTACK, "it had nowhere left to stalk to"
    return STALK, _IS_FAR


def _pursue(nav: SpeciesGraph, ai: CreatureMemory, seen: Sighting, rng: Rng) -> None:
    """Head for the hero, as often as the species' smartness allows. A flier aims at the head."""
    if rng.roll() < nav.species.smartness:
        hero = seen.hero
        is_overhead = nav.fly and not hero.behaviour.is_swimming(hero)
        height = hero.y + (bounding_box(hero).top if is_overhead else 0)
        ai.search.required_box, ai.destination = seen.box, (hero.x, height, hero.z)


def _roam(nav: SpeciesGraph, creature: RoomEntity, seen: Sighting, rng: Rng) -> None:
    """Pick a random box of the zone, and head for it if it suits the mood."""
    ai = creature.ai
    request, hero = ai.search.required_box, seen.hero
    is_stalking = ai.mood is STALK and request != NO_BOX
    if is_stalking and _suits_stalking(nav.box(request), creature, hero):
        return
    place = rng.roll() * len(ai.haunts) // (RANGE - 1)
    drawn = ai.haunts[place] if place < len(ai.haunts) else 0  # The game's top draw overshoots.
    if not _is_worth_going(nav, creature, drawn):
        return
    suits = _suits_stalking(nav.box(drawn), creature, hero)
    if ai.mood is ESCAPE:
        is_refuge = _suits_escape(nav.box(drawn), creature, hero)
        if request != NO_BOX or not (is_refuge or (suits and seen.reachable)):
            return
        if not is_refuge:
            ai.mood, ai.cause = STALK, _STALK_CAUSE
    elif suits:
        ai.mood, ai.cause = STALK, _STALK_CAUSE
    elif request != NO_BOX:
        return
    elif not seen.reachable:
        ai.mood, ai.cause = BORED, seen.unreachable_reason
    _head_for(nav, ai, drawn, rng)


def _head_for(nav: SpeciesGraph, ai: CreatureMemory, box: int, rng: Rng) -> None:
    ai.search.required_box = box
    ai.destination = random_point_in(nav, box, rng.roll)


def _is_worth_going(nav: SpeciesGraph, creature: RoomEntity, number: int) -> bool:
    """Return whether a box is in the creature's zone, is open, and is not where it stands."""
    box = nav.box(number)
    is_there = box.min_x < creature.x < box.max_x and box.min_z < creature.z < box.max_z
    is_in_zone = nav.zones[number] == nav.zones[creature.ai.box]
    return is_in_zone and not nav.is_closed(number) and not is_there


def _locate_box(
    box: GraphBox, creature: RoomEntity, hero: RoomEntity
) -> tuple[int, _Quarter, bool]:
    """Return a box's distance from the hero, its quarter, and whether that faces the creature's."""
    x, z = (box.min_x + box.max_x) // 2 - hero.x, (box.min_z + box.max_z) // 2 - hero.z
    is_past_hero = (x <= 0, z <= 0) == _quarter_of(creature, hero)
    return max(abs(x), abs(z)), (x > 0, z > 0), is_past_hero


def _quarter_of(creature: RoomEntity, hero: RoomEntity) -> _Quarter:
    return creature.x > hero.x, creature.z > hero.z


def _suits_stalking(box: GraphBox, creature: RoomEntity, hero: RoomEntity) -> bool:
    """Return whether a box is near the hero and unseen. A seen creature never passes the hero."""
    distance, quarter, is_past_hero = _locate_box(box, creature, hero)
    watched = _QUARTERS[hero.yaw // QUARTER_TURN % 4]
    is_exposed = quarter == watched or (is_past_hero and _quarter_of(creature, hero) == watched)
    return distance <= _STALKING_RANGE and not is_exposed


def _suits_escape(box: GraphBox, creature: RoomEntity, hero: RoomEntity) -> bool:
    """Return whether a box is far from the hero, and can be reached without passing it."""
    distance, _, is_past_hero = _locate_box(box, creature, hero)
    return distance >= _ESCAPE_RANGE and not is_past_hero
