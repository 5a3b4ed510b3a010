"""Enemy AI in rooms, tick by tick: perceive, change mood, find a path, steer and pick a state."""

from collections.abc import Iterator
from typing import Final

from engine.behaviours.creature.moods import choose_mood
from engine.behaviours.creature.movement import resolve_move
from engine.behaviours.creature.perception import Sighting, boxes_for
from engine.behaviours.creature.strikes import wanted_state
from engine.behaviours.explorer.interaction import collide_with_hero
from engine.model.angles import QUARTER_TURN, bearing, clamp, square, wrap
from engine.model.commands import Command, Effect
from engine.model.events import EventKind
from engine.model.navigation import NO_BOX
from engine.model.species import Mood, Species
from engine.nav.graph import SpeciesGraph
from engine.nav.steering import steer
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import RoomBehaviour, activate, deactivate, explain_activation
from engine.sim.rooms.commands import start_effect
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.world import RoomWorld

DEATH_ROLES: Final = ("death", "other death", "third death")
_MOODS: Final = {
    Mood.BORED: "is bored",
    Mood.ATTACK: "attacks",
    Mood.ESCAPE: "flees",
    Mood.STALK: "stalks",
}


class Creature(RoomBehaviour):
    """Enemy AI in rooms: moods, pathfinding and attacks, as its `Species` has them."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.memory = CreatureMemory()
        entity.yaw = wrap(entity.yaw + (world.state.rng.roll() - QUARTER_TURN >> 1))
        if species := entity.object.species:
            last = len(entity.clip.frames) - 1
            start_animation(world, entity, entity.clip, min(species.first_frame, last))
            entity.ai.habit = next((h for h in species.habits if h.state == entity.state), None)

    def on_triggered(self, world: RoomWorld, entity: RoomEntity) -> None:
        if entity.status is not Status.SPENT:
            activate(world, entity)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        ai = entity.ai
        hero = world.state.hero
        species = entity.object.species
        if species and species.other_form and not ai.is_dead:
            _swap_form(world, entity, species)
            species = entity.object.species
        x, y, z = ai.old_position = entity.point()
        ai.box, ai.turned = world.box_at(x, y + 1, z, entity.room), 0
        if entity.health <= 0 < entity.object.health:
            _die(world, entity, species)
        elif not (species and species.gaits):
            ai.cause = "its object has no species with a gait"
        elif hero is None:
            ai.cause = "the level has no hero"
        elif ai.box == NO_BOX:
            ai.cause = "it stands on a sector that has no box, and cannot find a path"
        else:
            _run_ai(world, entity, boxes_for(world, entity.ai, species), hero)

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        if entity.status is Status.SPENT:
            deactivate(world, entity, Status.SPENT)
        elif species := entity.object.species:
            resolve_move(world, entity, boxes_for(world, entity.ai, species))

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        yield from super().explain(world, entity)
        if entity.ai.is_dead:
            yield f"{entity.name} is dead"
        elif entity.id in world.state.active:
            yield f"{entity.name} {_MOODS[entity.ai.mood]}: {entity.ai.cause}"
        else:
            yield f"{entity.name} is inactive until it has all 5 code bits"
            yield from explain_activation(world, entity)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        if entity.status is not Status.SPENT:
            collide_with_hero(world, entity, hero, margin=0)

    def on_command(self, world: RoomWorld, entity: RoomEntity, command: Command) -> None:
        if isinstance(command, Effect):
            start_effect(world, entity, command.number)


def _run_ai(world: RoomWorld, creature: RoomEntity, nav: SpeciesGraph, hero: RoomEntity) -> None:
    """Run the AI for one tick: update the mood and the path, turn, and set the goal state."""
    ai = creature.ai
    species, search, rng, before = nav.species, ai.search, world.state.rng, ai.mood
    seen = Sighting(world, nav, creature, hero)
    choose_mood(nav, creature, seen, rng)
    if ai.mood is not before:
        world.report(EventKind.MOOD, creature, ai.mood)
    search.advance(nav)
    ai.aim, _ = steer(search, nav, ai.box, ai.old_position, ai.destination, rng.below)
    if creature.speed and ai.max_turn and not creature.airborne:
        _turn(creature, ai)
    gait = species.gaits[0]
    for each in species.gaits:
        if each.state == creature.state:
            ai.max_turn = each.turn
        if each.mood is ai.mood:
            gait = each
    wanted = wanted_state(world, creature, nav, gait, seen)
    is_there = wanted == creature.state
    creature.goal = wanted if is_there else creature.clips.goal_towards(creature.state, wanted)


def _turn(creature: RoomEntity, ai: CreatureMemory) -> None:
    """Turn towards the aim, at half the rate if that is behind and inside the turning circle."""
    x, z = ai.aim[0] - ai.old_position[0], ai.aim[2] - ai.old_position[2]
    angle, limit = wrap(bearing(x, z) - creature.yaw), ai.max_turn
    circle = creature.speed * QUARTER_TURN // limit
    if abs(angle) > QUARTER_TURN and square(x) + square(z) < square(circle):
        limit //= 2
    ai.turned = clamp(angle, limit)
    creature.yaw = wrap(creature.yaw + ai.turned)


def _die(world: RoomWorld, creature: RoomEntity, species: Species | None) -> None:
    """Start or continue a creature's death, by a death animation or its species' death state."""
    ai = creature.ai
    if not ai.is_dead:
        ai.is_dead = True
        world.report(EventKind.DEATH, creature)
        if deaths := [clip for role in DEATH_ROLES if (clip := creature.clips.by_role(role))]:
            start_animation(world, creature, deaths[world.state.rng.below(len(deaths))])
            creature.goal = creature.state
        elif species is None or species.death is None:
            creature.status = Status.SPENT
    if species is None or species.death is None:
        return
    creature.goal = creature.clips.goal_towards(creature.state, species.death)
    if species.fly and not species.swims and creature.y > creature.floor:
        creature.airborne, creature.speed = True, 0
        if creature.goal == species.death:
            creature.goal = creature.state


def _swap_form(world: RoomWorld, creature: RoomEntity, species: Species) -> None:
    """Swap a creature, such as a crocodile, for its other form as it enters or leaves water."""
    terrain = world.terrain
    is_wet = terrain.water_level(creature.x, creature.z, creature.room) is not None
    form = world.project.objects.get(species.other_form)
    if is_wet != species.swims and form and form.species and form.species.swims == is_wet:
        creature.clips, creature.pitch = world.clips_of(form), 0
        start_animation(world, creature, creature.clips.first())
        creature.goal = creature.state
