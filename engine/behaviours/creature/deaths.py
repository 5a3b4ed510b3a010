"""How a creature leaves the fight: it dies, falls out of the air, bursts, or flees and vanishes."""

from typing import Final

from engine.behaviours.creature.missiles import scatter_bones
from engine.model.events import EventKind
from engine.model.explorer import HEIGHT
from engine.model.heights import SECTOR
from engine.model.species import Species
from engine.sim.animation import start_animation
from engine.sim.entity import Status
from engine.sim.rng import RANGE
from engine.sim.rooms.behaviour import deactivate
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.line_of_sight import can_see
from engine.sim.rooms.triggers import check_trigger
from engine.sim.rooms.world import RoomWorld

DEATH_ROLES: Final = ("death", "other death", "third death")
PLAYING_DEAD: Final = -16384
"""The health of a creature that cannot be aimed at, and is not dead."""
_UNSEEN_TICKS: Final = 10


def die(world: RoomWorld, creature: RoomEntity, species: Species | None, has_rules: bool) -> None:
    """Start a creature's death: by a death animation, a burst, its death state or its rules."""
    creature.ai.is_dead = True
    world.report(EventKind.DEATH, creature)
    if deaths := [clip for role in DEATH_ROLES if (clip := creature.clips.by_role(role))]:
        last, chosen = len(deaths) - 1, 0
        if last:
            share = (species.death_share if species else 0) or RANGE // len(deaths)
            chosen = min(max(world.state.rng.roll() // share, 0), last)
        start_animation(world, creature, deaths[chosen])
        creature.goal = creature.state
    elif species is None or (species.death is None and not has_rules):
        retire(world, creature, species)


def ask_for_death_state(creature: RoomEntity, species: Species, death: int) -> None:
    """Lead a dead creature to its death state. A flier falls to the floor first."""
    creature.goal = creature.clips.goal_towards(creature.state, death)
    if species.fly and not species.swims:
        if creature.y <= creature.floor:
            land(creature)
        else:
            fall(creature)
            if creature.goal == death:
                creature.goal = creature.state


def fall(creature: RoomEntity) -> None:
    creature.airborne, creature.ai.is_falling, creature.speed = True, True, 0


def land(creature: RoomEntity) -> None:
    creature.airborne = creature.ai.is_falling = False
    creature.y, creature.vy = creature.floor, 0


def retire(world: RoomWorld, creature: RoomEntity, species: Species | None) -> None:
    """Stop updating a creature whose death is over, and burst it if its species does."""
    deactivate(world, creature, Status.SPENT)
    creature.health = min(creature.health, 0)
    if species and (burst := species.burst):
        scatter_bones(world, creature, ~species.hidden_bones, burst)
        if burst.fires_trigger:
            check_trigger(world, creature)
        vanish(world, creature)


def vanish(world: RoomWorld, creature: RoomEntity) -> None:
    """Take a creature out of the level. The hero's guns let go of it at once."""
    hero = world.state.hero
    if hero is not None and hero.explorer.target == creature.id:
        hero.explorer.target = ""
    creature.health = 0
    world.state.active.pop(creature.id, None)
    world.remove_from_play(creature)


def give_up_if_beaten(creature: RoomEntity, flees_at: int) -> None:
    """Keep a creature that flees at this health from losing more, and make it run."""
    if creature.health <= flees_at and not creature.activation.one_shot_fired:
        creature.health, creature.hurt = flees_at, True
        creature.ai.fled_for += 1


def vanish_if_unseen(world: RoomWorld, creature: RoomEntity) -> None:
    """Remove a fleeing creature that has been out of the hero's line of sight for long enough."""
    hero = world.state.hero
    if hero and can_see(world.terrain, hero.room, hero.point(HEIGHT), creature.point(SECTOR)):
        creature.ai.fled_for = 1
    elif creature.ai.fled_for > _UNSEEN_TICKS:
        vanish(world, creature)
