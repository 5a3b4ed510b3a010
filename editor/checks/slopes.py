"""Slides that the hero can never leave."""

from collections.abc import Iterator
from functools import partial

from editor.checks.problem import Fix, LevelContext, Problem
from editor.edits.level.sectors import ease_slopes, reshape
from engine.terrain.slopes import illegal_slopes


def check_slopes(subject: LevelContext) -> Iterator[Problem]:
    """Report illegal slopes: slides that the hero can never leave."""
    for room in subject.level.rooms:
        if cells := illegal_slopes(room):
            ease = partial(reshape, room=room.id, change=partial(ease_slopes, cells=cells))
            yield Problem(
                f"{room.name} has an illegal slope, on which the hero would slide for ever.",
                subject.at_cells(room.id, cells),
                Fix("Make it walkable", ease),
            )
