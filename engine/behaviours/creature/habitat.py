"""Creatures and water: changing form when a room floods or drains, and floating."""

from typing import Final

from engine.behaviours.creature.deaths import DEATH_ROLES
from engine.model.angles import clamp
from engine.model.heights import CLICK
from engine.model.species import Species
from engine.sim.animation import start_animation
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_FLOAT_SPEED: Final = CLICK // 8


def water_surface(world: RoomWorld, creature: RoomEntity) -> int | None:
    return world.terrain.water_level(creature.x, creature.z, creature.room)


def change_form(world: RoomWorld, creature: RoomEntity, species: Species) -> None:
    """Swap a creature for its other form if that suits where it is.

    A dead one changes only from water to land.
    """
    ai, surface = creature.ai, water_surface(world, creature)
    is_wet = surface is not None
    if is_wet == species.swims or (is_wet and ai.is_dead):
        return
    form = world.project.objects.get(species.other_form)
    if form is None or form.species is None or form.species.swims != is_wet:
        return
    creature.clips, creature.pitch, ai.max_turn = world.clips_of(form), 0, form.species.turn
    corpse = creature.clips.by_role(DEATH_ROLES[0]) if ai.is_dead else None
    if corpse is None:
        start_animation(world, creature, creature.clips.first())
    else:
        start_animation(world, creature, corpse, len(corpse.frames) - 1)
        _find_floor(world, creature)
        creature.y = creature.floor
    creature.goal = creature.state
    if surface is not None:
        creature.y = surface


def prepare_to_swim(world: RoomWorld, creature: RoomEntity, species: Species) -> None:
    """Set a swimmer's height for its move.

    A diver keeps a click under the surface, and floats up when dead. A surface swimmer moves along
    the bed, so that it keeps to its boxes as a walker does.
    """
    ai, surface = creature.ai, water_surface(world, creature)
    if not species.fly:
        if not ai.is_dead:
            # One that has just changed to its land form still rises on this tick, as in the game.
            dry = creature.floor if creature.object.species is species else WALL
            level = dry if surface is None else surface
            ai.swim_height = creature.y + clamp(level - creature.y, _FLOAT_SPEED)
            creature.y = creature.floor
    elif surface is None:
        return
    elif not ai.is_dead:
        creature.y = min(creature.y, surface - CLICK)
    elif creature.y < surface - _FLOAT_SPEED:
        creature.y += _FLOAT_SPEED
    else:
        creature.y = min(creature.y, surface)


def drift(world: RoomWorld, creature: RoomEntity, species: Species) -> None:
    """Keep a dead diver's room up to date. Nothing stops a body in the water."""
    if species.fly:
        _find_floor(world, creature)


def _find_floor(world: RoomWorld, creature: RoomEntity) -> None:
    x, y, z = creature.point()
    creature.room, _, creature.floor, _ = world.terrain.probe(x, y, z, creature.room)
