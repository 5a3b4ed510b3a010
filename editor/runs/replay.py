"""Replaying one recording from its first tick to its last."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from engine.game.game import Game
from engine.game.views import (
    EntityView,
)
from engine.model.events import Event
from engine.model.recording import Recording

TickProgress: TypeAlias = Callable[[int], None]
"""A progress callback that gets the number of ticks played. It may raise `Cancelled`."""

_TICKS_BETWEEN_REPORTS = 256


def replay_ticks(
    game: Game, recording: Recording, on_progress: TickProgress
) -> Iterator[list[Event]]:
    """Step the world and yield each tick's events, from tick 0 until the run or level ends."""
    yield []
    for tick, buttons in enumerate(recording.buttons()):
        if game.has_ended:
            return
        if tick % _TICKS_BETWEEN_REPORTS == 0:
            on_progress(tick)
        yield game.step(buttons)


def is_alive(entity: EntityView) -> bool:
    """Return whether an entity is alive. One whose object has no health cannot die."""
    return not entity.is_gone and (entity.health > 0 or entity.object.health <= 0)
