"""Enemy AI in rooms, tick by tick: perceive, change mood, find a path, steer and pick a state."""

from collections.abc import Iterator
from typing import Final

from engine.behaviours.creature import deaths, habitat
from engine.behaviours.creature.moods import think_ahead
from engine.behaviours.creature.movement import drop_straight, resolve_move
from engine.behaviours.creature.perception import Sighting, box_of, boxes_for, table_for
from engine.behaviours.creature.rules import follow_rules
from engine.behaviours.creature.strikes import follow_gaits
from engine.behaviours.creature.turning import lean_into, turn_head, turn_to_aim
from engine.behaviours.explorer.interaction import collide_with_hero
from engine.model.angles import QUARTER_TURN, clamp, wrap
from engine.model.commands import Command, Effect
from engine.model.events import EventKind
from engine.model.explorer import RADIUS
from engine.model.navigation import NO_BOX
from engine.model.species import Mood, Species
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rooms.behaviour import RoomBehaviour, activate, explain_activation
from engine.sim.rooms.commands import start_effect
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_top
from engine.sim.rooms.memory import CreatureMemory
from engine.sim.rooms.species_table import SpeciesTable
from engine.sim.rooms.world import RoomWorld

_SPENT: Final[Status] = Status.SPENT
_MOODS: Final = {
    Mood.BORED: "is bored",
    Mood.ATTACK: "attacks",
    Mood.ESCAPE: "flees",
    Mood.STALK: "stalks",
}
_LOST: Final = (
    "It finds no way to box {}: that is the last box that its previous search reached, so the game "
    "starts no new search. It keeps its old route until it wants another box."
)


class Creature(RoomBehaviour):
    """Enemy AI in rooms: moods, pathfinding and attacks, as its `Species` has them."""

    def begin(self, world: RoomWorld, entity: RoomEntity) -> None:
        entity.memory = CreatureMemory()
        species = entity.object.species
        if not (species and species.is_fixed):
            entity.yaw = wrap(entity.yaw + (world.state.rng.roll() - QUARTER_TURN >> 1))
        if species:
            _take_first_pose(world, entity, species)

    def on_triggered(self, world: RoomWorld, entity: RoomEntity) -> None:
        is_fixed = entity.object.species is not None and entity.object.species.is_fixed
        if (is_fixed or entity.status is not _SPENT) and not entity.is_out_of_play:
            activate(world, entity)
            world.memory.touches.pop(entity.id, 0)

    def think(self, world: RoomWorld, entity: RoomEntity) -> None:
        ai, species = entity.ai, entity.object.species
        ai.turned = ai.lean = 0
        table = None if species is None else table_for(ai, species)
        if table is not None and table.flees_at:
            deaths.give_up_if_beaten(entity, table.flees_at)
        is_slain = entity.health <= 0 < entity.object.health
        if is_slain and not ai.is_dead and entity.health != deaths.PLAYING_DEAD:
            deaths.die(world, entity, species, table is not None and table.dead.is_used)
        if table is None:
            ai.cause = "its object has no species"
        elif entity.id in world.state.active:
            _think(world, entity, table)
        ai.old_position = entity.point()

    def collide(self, world: RoomWorld, entity: RoomEntity) -> None:
        ai, species = entity.ai, entity.object.species
        if ai.queued == entity.state:
            ai.queued = 0
        if species and species.swims and ai.is_dead and entity.id in world.state.active:
            habitat.drift(world, entity, species)
        elif entity.status is _SPENT:
            if entity.id in world.state.active:
                deaths.retire(world, entity, species)
        elif species and not entity.is_out_of_play:
            _collide(world, entity, species)
        if ai.strafe:
            entity.yaw = wrap(entity.yaw + ai.strafe)

    def explain(self, world: RoomWorld, entity: RoomEntity) -> Iterator[str]:
        yield from super().explain(world, entity)
        ai = entity.ai
        if ai.is_dead:
            yield f"{entity.name} is dead"
        elif entity.is_out_of_play:
            yield f"{entity.name} has left the level"
        elif entity.id in world.state.active:
            yield f"{entity.name} {_MOODS[ai.mood]}: {ai.cause}"
            if ai.nav is not None and ai.search.is_lost(ai.nav, ai.box):
                yield _LOST.format(ai.search.target_box)
            if ai.last_rule >= 0:
                yield f"Rule {ai.last_rule + 1} of its species was the last to choose its state"
        else:
            yield f"{entity.name} is inactive until it has all 5 code bits"
            yield from explain_activation(world, entity)

    def on_hero_near(self, world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> None:
        species = entity.object.species
        if entity.status is not _SPENT or (species and species.is_solid_when_dead):
            is_fixed = species is not None and species.is_fixed
            collide_with_hero(world, entity, hero, RADIUS if is_fixed else 0)

    def on_command(self, world: RoomWorld, entity: RoomEntity, command: Command) -> None:
        if isinstance(command, Effect):
            start_effect(world, entity, command.number)


def _take_first_pose(world: RoomWorld, creature: RoomEntity, species: Species) -> None:
    ai = creature.ai
    if species.hangs:
        ceiling = world.terrain.ceiling_at(creature.x, creature.y, creature.z, creature.room)
        creature.y = min(creature.y, ceiling - abs(bounding_top(creature)))
    last = len(creature.clip.frames) - 1
    start_animation(world, creature, creature.clip, min(species.first_frame, last))
    if species.first_state is not None:
        creature.state = species.first_state
    ai.max_turn = species.turn
    ai.habit = next((it for it in species.habits if it.state == creature.state), None)


def _think(world: RoomWorld, creature: RoomEntity, table: SpeciesTable) -> None:
    """Choose a creature's goal, turn it, and get it ready to move."""
    ai, species, hero = creature.ai, table.species, world.state.hero
    look = 0
    if hero is None:
        ai.cause = "the level has no hero"
    elif not ai.is_dead:
        look = _run_ai(world, creature, table, hero)
    elif table.dead.is_used:
        nav = boxes_for(world, ai, species, _flight(ai))
        follow_rules(Sighting(world, nav, table, creature, hero), table.dead)
    if ai.is_dead and species.death is not None:
        deaths.ask_for_death_state(creature, species, species.death)
    if ai.timer < table.longest_wait:
        ai.timer += 1
    if ai.lean or creature.roll:
        lean_into(creature, ai.lean)
    if table.neck_length:
        turn_head(creature, table, look)
    if table.changes_form:
        habitat.change_form(world, creature, species)
    if species.swims:
        habitat.prepare_to_swim(world, creature, species)
    if ai.strafe:
        # It moves and collides along its course. `collide` turns it back.
        creature.yaw = wrap(creature.yaw - ai.strafe)


def _run_ai(world: RoomWorld, creature: RoomEntity, table: SpeciesTable, hero: RoomEntity) -> int:
    """Update the mood and the path, turn, and set the goal. Return the angle to look at."""
    ai, species = creature.ai, table.species
    nav = boxes_for(world, ai, species, 0)
    ai.box = box_of(world, nav, creature)
    seen = Sighting(world, nav, table, creature, hero)
    if table.is_fixed:
        ai.cause = "it never leaves its place"
        follow_rules(seen, table.alive)
        return 0 if seen.holds_head else clamp(seen.angle, QUARTER_TURN)
    if not (table.has_gaits or table.alive.is_used):
        ai.cause = "its species has no gait and no rule"
        return 0
    if ai.box == NO_BOX:
        ai.cause = "it stands on a sector that has no box, and cannot find a path"
        return 0
    if not len(ai.haunts):
        ai.haunts = nav.graph.zone_members(nav.kind, ai.box)
    if table.early.is_used:
        follow_rules(seen, table.early)
    if not seen.has_thought:
        think_ahead(seen, species.temper)
    turn_to_aim(creature, ai.max_turn)
    has_chosen = table.alive.is_used and follow_rules(seen, table.alive)
    if table.has_gaits and not has_chosen:
        follow_gaits(seen)
    return seen.angle if seen.ahead and not seen.holds_head else 0


def _collide(world: RoomWorld, creature: RoomEntity, species: Species) -> None:
    ai = creature.ai
    if ai.lands_in is not None:
        if drop_straight(creature, ai.lands_in):
            world.report(EventKind.QUAKE, creature)
    elif not species.is_fixed:
        nav = boxes_for(world, ai, species, _flight(ai))
        resolve_move(world, creature, nav)
        if ai.swim_height is not None:
            creature.y, ai.swim_height = ai.swim_height, None
    if ai.fled_for:
        deaths.vanish_if_unseen(world, creature)


def _flight(ai: CreatureMemory) -> int:
    """Return the rate of climb that a creature's rules last gave it, or 0."""
    return 0 if ai.nav is None else ai.nav.flight
