"""How a creature's mood changes, and where each mood sends it."""

from engine.behaviours.creature.mind import Mind, Sighting
from engine.model.navigation import NO_BOX, NavBox
from engine.model.room import SECTOR
from engine.model.species import Mood, Species, Temper
from engine.nav.zones import zone_kind_of
from engine.sim.angles import QUARTER_TURN, bearing
from engine.sim.dice import SIDES, Dice
from engine.sim.entity import Entity
from engine.sim.room_site import rooms_of
from engine.sim.world import World

STALKING_RANGE = 3 * SECTOR
ESCAPE_RANGE = 5 * SECTOR
_PANIC_CHANCE = SIDES // 16
_RECOVERY_CHANCE = SIDES // 128


def next_mood(mind: Mind, temper: Temper, hero: Sighting, was_hit: bool, dice: Dice) -> Mood:
    mood = mind.mood
    if temper is Temper.AGGRESSIVE:
        if hero.reachable:
            return Mood.ATTACK
        if mood is Mood.ATTACK:
            return Mood.BORED
        return Mood.ESCAPE if was_hit else mood
    if mood is Mood.ESCAPE:
        return Mood.STALK if hero.reachable and dice.roll() < _RECOVERY_CHANCE else mood
    if was_hit and (dice.roll() < _PANIC_CHANCE or not hero.reachable):
        return Mood.ESCAPE
    if not hero.reachable:
        return Mood.BORED if mood is Mood.ATTACK else mood
    has_stalked = mood is Mood.STALK and mind.search.required_box == NO_BOX
    is_close = hero.distance_squared < STALKING_RANGE**2
    return Mood.ATTACK if mood is Mood.ATTACK or is_close or has_stalked else Mood.STALK


def choose_destination(
    world: World, creature: Entity, species: Species, hero: Entity, seen: Sighting
) -> None:
    mind: Mind = creature.mind
    site, dice = rooms_of(world), world.state.dice
    boxes, request = site.navigation.boxes, mind.search.required_box
    if mind.mood is Mood.ATTACK:
        if dice.roll() < species.smartness or request == NO_BOX:
            mind.search.required_box = seen.box
            mind.destination = (int(hero.x), int(hero.z))
        return
    if mind.mood is Mood.STALK and request != NO_BOX and _suits_stalking(boxes[request], hero):
        return

    zones = site.navigation.zones_of(zone_kind_of(species), site.memory.flipped)
    in_zone = [box for box, zone in enumerate(zones) if zone == zones[mind.box]]
    drawn = in_zone[dice.below(len(in_zone))]
    if drawn == mind.box or drawn in site.blocked:
        return
    suits = _suits_stalking(boxes[drawn], hero)
    if mind.mood is Mood.ESCAPE:
        is_refuge = _suits_escape(boxes[drawn], creature, hero)
        if request != NO_BOX or not (is_refuge or (suits and seen.reachable)):
            return
        if not is_refuge:
            mind.mood = Mood.STALK
    elif suits:
        mind.mood = Mood.STALK
    elif request != NO_BOX:
        return
    elif not seen.reachable:
        mind.mood = Mood.BORED
    head_for(mind, drawn, boxes[drawn], dice)


def head_for(mind: Mind, number: int, box: NavBox, dice: Dice) -> None:
    """Ask for a box, and pick a spot in it that is clear of its edges."""
    mind.search.required_box = number
    mind.destination = (
        box.min_x + SECTOR // 2 + dice.below(max(box.max_x - box.min_x - SECTOR, 0)),
        box.min_z + SECTOR // 2 + dice.below(max(box.max_z - box.min_z - SECTOR, 0)),
    )


def _from_hero(box: NavBox, hero: Entity) -> tuple[int, int]:
    return (box.min_x + box.max_x) // 2 - int(hero.x), (box.min_z + box.max_z) // 2 - int(hero.z)


def _suits_stalking(box: NavBox, hero: Entity) -> bool:
    x, z = _from_hero(box, hero)
    is_watched = bearing(x, z) // QUARTER_TURN == hero.yaw // QUARTER_TURN
    return max(abs(x), abs(z)) <= STALKING_RANGE and not is_watched


def _suits_escape(box: NavBox, creature: Entity, hero: Entity) -> bool:
    x, z = _from_hero(box, hero)
    is_past_hero = (x > 0) != (creature.x > hero.x) and (z > 0) != (creature.z > hero.z)
    return max(abs(x), abs(z)) >= ESCAPE_RANGE and not is_past_hero
