"""Replaying one recording from its first tick to its last."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from engine.model.events import Event
from engine.model.recording import Recording
from engine.play import AnyEntity, AnyWorld
from engine.sim.stage.actor import Actor
from engine.sim.stage.world import StageWorld

Pace: TypeAlias = Callable[[int], None]
"""A progress callback that gets the number of ticks played. It may raise `Cancelled`."""

_TICKS_BETWEEN_REPORTS = 256


def replayed(world: AnyWorld, recording: Recording, on_progress: Pace) -> Iterator[list[Event]]:
    """Step the world and yield each tick's events, from tick 0 until the run or level ends."""
    yield []
    for tick, buttons in enumerate(recording.buttons()):
        if world.state.ended:
            return
        if tick % _TICKS_BETWEEN_REPORTS == 0:
            on_progress(tick)
        yield world.step(buttons)


def players(world: AnyWorld) -> list[AnyEntity]:
    if isinstance(world, StageWorld):
        return [pad.actor for pad in world.memory.pads if pad.actor]
    return [world.state.hero] if world.state.hero else []


def is_alive(entity: AnyEntity) -> bool:
    """Return whether an entity is alive. One whose object has no health cannot die."""
    return not entity.is_gone and (entity.health > 0 or entity.object.health <= 0)


def is_in_air(entity: AnyEntity) -> bool:
    return entity.is_in_air if isinstance(entity, Actor) else entity.airborne
