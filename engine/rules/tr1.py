"""Tomb Raider 1."""

from engine.sim.animation import animate
from engine.sim.attack import attack, opponents
from engine.sim.entity import Entity
from engine.sim.rooms.movement import launch, travel
from engine.sim.rooms.platforms import carry_rider
from engine.sim.rooms.steps import settle, think
from engine.sim.rooms.triggers import press_triggers
from engine.sim.rooms.world import change_room
from engine.sim.ruleset import Rules
from engine.sim.world import World


def _newest_first_then_hero(world: World) -> list[Entity]:
    hero = world.state.hero
    return [*reversed(world.state.active.values()), *([hero] if hero else [])]


def _hero_or_its_opponents(world: World, attacker: Entity) -> list[Entity]:
    """A creature's attack need not look through all the sleeping items for the one hero."""
    hero = world.state.hero
    if attacker is hero:
        return opponents(world, attacker)
    return [hero] if hero and hero.health > 0 else []


TR1 = Rules(
    name="tr1",
    tick_rate=30,
    passes=[
        (think, animate, travel, settle, change_room, carry_rider, attack, press_triggers),
    ],
    order=_newest_first_then_hero,
    launch=launch,
    targets=_hero_or_its_opponents,
    waits_for_landing=True,
)
