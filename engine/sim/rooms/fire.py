"""The burning hero: catching fire, the damage that it does, and water putting it out."""

from typing import Final

from engine.model.base import Point
from engine.model.events import EventKind
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import point_on_bone
from engine.sim.rooms.world import RoomWorld

BURN_DAMAGE: Final = 5
"""What each flame on the hero costs a tick."""
_LAVA_FLAMES: Final = 10


def burn_to_death(world: RoomWorld, hero: RoomEntity) -> None:
    """Kill the hero, as lava does. Unless it is swimming, it goes up in flames."""
    if hero.health < 0:
        return
    hero.health = -1
    if not hero.behaviour.is_swimming(hero):
        for _ in range(_LAVA_FLAMES):
            world.state.rng.skip(1)
            bone = world.state.rng.below(max(len(hero.object.bones), 1))
            hero.explorer.flames += ((bone, hero.id),)


def set_alight(hero: RoomEntity, cause: RoomEntity) -> None:
    """Add a flame to the hero, which begins to burn on the next tick."""
    hero.explorer.new_flames += ((0, cause.id),)


def burn(world: RoomWorld, hero: RoomEntity) -> None:
    """Put out the hero's flames that are under water, and take the damage of the others."""
    memory, surface = hero.explorer, world.terrain.water_level(hero.x, hero.z, hero.room)
    if surface is not None:
        dry = [each for each in memory.flames if flame_position(hero, each[0])[1] >= surface]
        memory.flames = tuple(dry)
    for _, cause in memory.flames:
        if hero.health > 0:
            hero.behaviour.take_damage(world, hero, BURN_DAMAGE)
            world.report_of(EventKind.HIT, cause, hero.id)
    memory.flames, memory.new_flames = memory.flames + memory.new_flames, ()


def flame_position(hero: RoomEntity, bone: int) -> Point:
    """Return where a flame on this bone is. One on the hips is at the hero's back."""
    return point_on_bone(hero, bone, (0, 0, 0 if bone else -100))
