"""Creature moods (bored, attack, escape and stalk), and the box that each one heads for."""

from engine.behaviours.creature.perception import NavContext, Sighting
from engine.model.angles import QUARTER_TURN
from engine.model.navigation import NO_BOX, NavBox
from engine.model.room import SECTOR
from engine.model.species import Mood, Temper
from engine.nav.steering import spot_in
from engine.sim.rng import RANGE, Rng
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import outline
from engine.sim.rooms.memory import CreatureMemory

_STALKING_RANGE = 3 * SECTOR
_ESCAPE_RANGE = 5 * SECTOR
_PANIC_CHANCE = RANGE // 16
_RECOVERY_CHANCE = RANGE // 128
_QUARTERS = ((True, True), (True, False), (False, False), (False, True))
"""For each quarter turn from +Z, whether it looks towards greater X and greater Z."""
_LURKS = "it has found a box near the hero, and out of view"


def choose_mood(nav: NavContext, creature: RoomEntity, seen: Sighting, rng: Rng) -> None:
    """Take this tick's mood, and ask for the box that suits it."""
    ai = creature.ai
    search = ai.search
    if search.is_cut_off(ai.box):
        search.required_box = NO_BOX
    is_wandering = ai.mood is not Mood.ATTACK and search.required_box != NO_BOX
    if is_wandering and not _is_worth_going(nav, creature, search.target_box):
        search.required_box = NO_BOX
        if seen.reachable:
            ai.mood = Mood.BORED

    before = ai.mood
    if seen.hero.health > 0:
        ai.mood, ai.cause = _next_mood(ai, nav.species.temper, seen, creature.hurt, rng)
    else:
        ai.mood, ai.cause = Mood.BORED, "the hero is dead"
    if ai.mood is not before:
        if before is Mood.ATTACK and search.target_box != NO_BOX:
            _head_for(nav, ai, search.target_box, rng)
        search.required_box = NO_BOX

    if ai.mood is Mood.ATTACK:
        _pursue(nav, ai, seen, rng)
    else:
        _roam(nav, creature, seen, rng)
    if search.target_box == NO_BOX:
        _head_for(nav, ai, ai.box, rng)


def _next_mood(
    ai: CreatureMemory, temper: Temper, hero: Sighting, was_hit: bool, rng: Rng
) -> tuple[Mood, str]:
    """With its cause. A flight or an attack that only goes on keeps the cause that it had."""
    mood = ai.mood
    if temper is Temper.AGGRESSIVE and hero.reachable:
        return Mood.ATTACK, "it is aggressive, and can reach the hero"
    if mood is Mood.ESCAPE:
        if hero.reachable and rng.roll() < _RECOVERY_CHANCE:
            return Mood.STALK, "it has got over its fright"
        return mood, ai.cause
    if temper is Temper.AGGRESSIVE:
        panics = was_hit and mood is not Mood.ATTACK
    else:
        panics = was_hit and (rng.roll() < _PANIC_CHANCE or not hero.reachable)
    if panics:
        return Mood.ESCAPE, f"it was hit, and {hero.barrier or 'lost its nerve by chance'}"
    if not hero.reachable:
        return Mood.BORED if mood is Mood.ATTACK else mood, hero.barrier
    if mood is Mood.ATTACK:
        return mood, ai.cause
    if hero.distance_squared < _STALKING_RANGE**2:
        return Mood.ATTACK, f"the hero came within {_STALKING_RANGE // SECTOR} sectors"
    if mood is Mood.STALK and ai.search.required_box == NO_BOX:
        return Mood.ATTACK, "it had nowhere left to stalk to"
    return (
        Mood.STALK,
        f"it can reach the hero, who is over {_STALKING_RANGE // SECTOR} sectors away",
    )


def _pursue(nav: NavContext, ai: CreatureMemory, seen: Sighting, rng: Rng) -> None:
    """A flier goes for the head."""
    if rng.roll() < nav.species.smartness:
        hero = seen.hero
        is_overhead = nav.species.fly and not hero.behaviour.is_swimming(hero)
        height = hero.y + (outline(hero).top if is_overhead else 0)
        ai.search.required_box, ai.destination = seen.box, (hero.x, height, hero.z)


def _roam(nav: NavContext, creature: RoomEntity, seen: Sighting, rng: Rng) -> None:
    """Draw one box of the zone, and go there if the mood likes it."""
    ai = creature.ai
    boxes, request, hero = nav.boxes, ai.search.required_box, seen.hero
    is_stalking = ai.mood is Mood.STALK and request != NO_BOX
    if is_stalking and _suits_stalking(boxes[request], creature, hero):
        return
    members = nav.world.zone_members(nav.kind, nav.zones[ai.box])
    drawn = members[rng.below(len(members))]
    if not _is_worth_going(nav, creature, drawn):
        return
    suits = _suits_stalking(boxes[drawn], creature, hero)
    if ai.mood is Mood.ESCAPE:
        is_refuge = _suits_escape(boxes[drawn], creature, hero)
        if request != NO_BOX or not (is_refuge or (suits and seen.reachable)):
            return
        if not is_refuge:
            ai.mood, ai.cause = Mood.STALK, _LURKS
    elif suits:
        ai.mood, ai.cause = Mood.STALK, _LURKS
    elif request != NO_BOX:
        return
    elif not seen.reachable:
        ai.mood, ai.cause = Mood.BORED, seen.barrier
    _head_for(nav, ai, drawn, rng)


def _head_for(nav: NavContext, ai: CreatureMemory, box: int, rng: Rng) -> None:
    ai.search.required_box = box
    ai.destination = spot_in(nav.boxes[box], nav.species, rng.below)


def _is_worth_going(nav: NavContext, creature: RoomEntity, number: int) -> bool:
    box = nav.boxes[number]
    is_there = box.min_x < creature.x < box.max_x and box.min_z < creature.z < box.max_z
    is_in_zone = nav.zones[number] == nav.zones[creature.ai.box]
    return is_in_zone and number not in nav.closed and not is_there


def _from_hero(box: NavBox, hero: RoomEntity) -> tuple[int, int]:
    return (box.min_x + box.max_x) // 2 - hero.x, (box.min_z + box.max_z) // 2 - hero.z


def _suits_stalking(box: NavBox, creature: RoomEntity, hero: RoomEntity) -> bool:
    """Near the hero and out of its view, but not straight past it for one who is in view."""
    x, z = _from_hero(box, hero)
    if abs(x) > _STALKING_RANGE or abs(z) > _STALKING_RANGE:
        return False
    quarter = hero.yaw // QUARTER_TURN % 4
    watched, behind = _QUARTERS[quarter], _QUARTERS[quarter - 2]
    is_in_view = (creature.x > hero.x, creature.z > hero.z) == watched
    return (x > 0, z > 0) != watched and not (is_in_view and (x > 0, z > 0) == behind)


def _suits_escape(box: NavBox, creature: RoomEntity, hero: RoomEntity) -> bool:
    x, z = _from_hero(box, hero)
    is_past_hero = (x > 0) != (creature.x > hero.x) and (z > 0) != (creature.z > hero.z)
    return max(abs(x), abs(z)) >= _ESCAPE_RANGE and not is_past_hero
