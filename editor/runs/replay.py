"""Replaying one recording from its first tick to its last."""

from collections.abc import Callable
from typing import TypeAlias

from engine.game.game import Game
from engine.game.views import (
    EntityView,
)
from engine.model.recording import Recording

TickProgress: TypeAlias = Callable[[int], None]
"""A progress callback that gets the number of ticks played. It may raise `Cancelled`."""

_TICKS_BETWEEN_REPORTS = 256


def replay(
    game: Game,
    recording: Recording,
    on_progress: TickProgress,
    run: Callable[[frozenset[str], int], None],
) -> None:
    """Play a recording until it or the level ends.

    `run` gets buttons and a number of ticks, and must run at least one of them with `stop_at_end`.
    """
    end = reported = 0
    on_progress(0)
    for hold in recording.inputs:
        end += hold.ticks
        while (tick := game.tick) < end:
            if game.has_ended:
                return
            if tick - reported >= _TICKS_BETWEEN_REPORTS:
                on_progress(reported := tick)
            run(hold.buttons, min(end - tick, _TICKS_BETWEEN_REPORTS))


def is_alive(entity: EntityView) -> bool:
    """Return whether an entity is alive. One whose object has no health cannot die."""
    return not entity.is_gone and (entity.health > 0 or entity.object.health <= 0)
