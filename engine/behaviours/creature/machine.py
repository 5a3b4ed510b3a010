"""A creature's tick: look, change mood, search, steer, and pick a state."""

from engine.behaviours.creature.footing import keep_footing
from engine.behaviours.creature.mind import Mind, Sighting
from engine.behaviours.creature.moods import choose_destination, head_for, next_mood
from engine.behaviours.creature.states import goal_towards
from engine.model.navigation import NO_BOX
from engine.model.room import CLICK
from engine.model.species import Gait, Mood, Species
from engine.nav.search import Search
from engine.nav.steering import steer
from engine.nav.zones import zone_kind_of
from engine.sim.angles import QUARTER_TURN, bearing, wrap
from engine.sim.animation import start
from engine.sim.attack import hit
from engine.sim.behaviour import Behaviour
from engine.sim.bounds import body_boxes, placed
from engine.sim.entity import Entity, Status
from engine.sim.events import EventKind
from engine.sim.room_site import rooms_of
from engine.sim.world import World

_UNSEEN = Sighting(NO_BOX, reachable=False, distance_squared=0, ahead=False)


class Creature(Behaviour):
    def begin(self, world: World, entity: Entity) -> None:
        entity.mind = Mind()
        entity.yaw = wrap(entity.yaw + (world.state.dice.roll() - QUARTER_TURN >> 1))

    def attach(self, world: World, entity: Entity) -> None:
        navigation = rooms_of(world).navigation
        if entity.mind.navigation is not navigation:
            entity.mind.navigation, entity.mind.search = navigation, Search()
            entity.mind.box = NO_BOX

    def think(self, world: World, entity: Entity) -> None:
        mind: Mind = entity.mind
        species, hero = entity.object.species, world.state.hero
        mind.came_from = (int(entity.x), int(entity.z))
        mind.box = rooms_of(world).box_under(entity.x, entity.y + CLICK, entity.z, entity.room)
        if entity.health <= 0 < entity.object.health:
            _die(world, entity)
        elif species and species.gaits and hero and mind.box != NO_BOX:
            seen = _look(world, entity, species, hero)
            _feel(world, entity, species, hero, seen)
            gait = next((g for g in species.gaits if g.mood is mind.mood), species.gaits[0])
            _find_the_way(world, entity, species, gait)
            _act(world, entity, species, gait, hero, seen)

    def settle(self, world: World, entity: Entity) -> None:
        if entity.object.species:
            keep_footing(world, entity, entity.object.species)
        if entity.status is Status.SPENT:
            world.state.active.pop(entity.id, None)


def _die(world: World, creature: Entity) -> None:
    death = creature.object.roles.get("death")
    if death is None:
        creature.status = Status.SPENT
    elif creature.state != death.state:
        start(world, creature, death)
        creature.goal = death.state


def _look(world: World, creature: Entity, species: Species, hero: Entity) -> Sighting:
    site, mind = rooms_of(world), creature.mind
    box = site.box_under(hero.x, hero.y + CLICK, hero.z, hero.room)
    if hero.health <= 0 or box == NO_BOX:
        return _UNSEEN
    zones = site.navigation.zones_of(zone_kind_of(species), site.memory.flipped)
    is_open = box not in site.blocked and not mind.search.is_cut_off(mind.box)
    x, z = int(hero.x - creature.x), int(hero.z - creature.z)
    ahead = abs(wrap(bearing(x, z) - creature.yaw)) < QUARTER_TURN
    return Sighting(box, is_open and zones[box] == zones[mind.box], x * x + z * z, ahead)


def _feel(world: World, creature: Entity, species: Species, hero: Entity, seen: Sighting) -> None:
    mind: Mind = creature.mind
    search, before = mind.search, mind.mood
    has_arrived = mind.mood is not Mood.ATTACK and search.target_box == mind.box
    if search.is_cut_off(mind.box) or has_arrived:
        search.required_box = NO_BOX
    mind.mood = next_mood(mind, species.temper, seen, creature.hurt, world.state.dice)
    if hero.health <= 0:
        mind.mood = Mood.BORED
    if mind.mood is not before:
        search.required_box = NO_BOX
    choose_destination(world, creature, species, hero, seen)
    if mind.mood is not before:
        world.report(EventKind.MOOD, creature, mind.mood)


def _find_the_way(world: World, creature: Entity, species: Species, gait: Gait) -> None:
    mind: Mind = creature.mind
    site, search = rooms_of(world), mind.search
    boxes = site.navigation.boxes
    if search.target_box == search.required_box == NO_BOX:
        head_for(mind, mind.box, boxes[mind.box], world.state.dice)
    zones = site.navigation.zones_of(zone_kind_of(species), site.memory.flipped)
    search.spread(boxes, zones, site.blocked, species)

    route = list(search.route(mind.box, site.blocked))
    destination = mind.destination if route[-1] == search.target_box else None
    x, z = steer([boxes[box] for box in route], mind.came_from, destination)
    x, z = x - mind.came_from[0], z - mind.came_from[1]
    if (x or z) and not creature.airborne:
        wanted = wrap(bearing(x, z) - creature.yaw)
        creature.yaw = wrap(creature.yaw + max(-gait.turn, min(gait.turn, wanted)))


def _act(
    world: World, creature: Entity, species: Species, gait: Gait, hero: Entity, seen: Sighting
) -> None:
    mind: Mind = creature.mind
    if striking := next((s for s in species.strikes if s.state == creature.state), None):
        if striking.damage and not mind.has_struck and _touch(creature, hero):
            mind.has_struck = True
            hit(world, creature, hero, striking.damage)
        wanted = gait.state
    else:
        mind.has_struck = False
        may_strike = mind.mood is Mood.ATTACK and seen.ahead
        in_reach = (s for s in species.strikes if may_strike and seen.distance_squared < s.reach**2)
        wanted = next(in_reach, gait).state
    creature.goal = goal_towards(creature.object, creature.state, wanted)


def _touch(a: Entity, b: Entity) -> bool:
    return any(placed(a, p).touches(placed(b, q)) for p in body_boxes(a) for q in body_boxes(b))
