"""What trying moves gives: edges between spots, and all that they depended on."""

from typing import Final, NamedTuple, TypeAlias

from engine.model.base import Id, Point
from engine.model.room import Cell
from engine.reach.moves import Move
from engine.reach.spots import Pose, Spot

Changes: TypeAlias = tuple[tuple[str, object], ...]
"""The new value of each fact that has changed."""

IN_PLACE: Final = 4
ANGLED: Final = 5
FAN_COUNT: Final = 6
"""A spot's moves are tried in fans: 0 to 3 go north, east, south and west, and two more follow."""


class Pace(NamedTuple):
    """How several moves are run together."""

    lead: int = 0
    """How far before an edge the hero presses Jump at a run. With 0 it lines each jump up."""
    sprints: bool = False
    cuts_corners: bool = False
    """Whether the hero turns at a run, where it would stop to turn."""


class Edge(NamedTuple):
    """One move from a spot, and what came of it."""

    move: Move
    target: Spot | None
    """Where the hero came to rest, or None if it died or the level ended."""
    pose: Pose | None
    ticks: int
    trail: tuple[Point, ...]
    damage: int = 0
    ends_level: bool = False
    changes: Changes = ()
    """The facts once all has come to rest, and every timer has run out."""
    held_changes: Changes = ()
    """If the move starts a timer, the facts while that runs."""
    timer: int = 0
    """The ticks for which it runs."""
    settles_in: int = 0
    """The ticks until what the move has set going is at rest."""
    rides: bool = False
    """Whether that takes the hero along to `target`, as a lift or a flood does."""
    used: tuple[Id, ...] = ()
    secrets: tuple[int, ...] = ()
    legs: "tuple[tuple[Spot, Edge], ...]" = ()
    """For a run against a timer, its moves, each with the spot that it begins at."""
    pace: Pace | None = None
    """The pace at which that run was won."""

    @property
    def is_fatal(self) -> bool:
        return self.target is None and not self.ends_level


class Probe(NamedTuple):
    """The edges of one fan. They hold wherever these sectors and facts are the same."""

    edges: tuple[Edge, ...]
    sectors: frozenset[Cell]
    """The level's sectors that the moves came near, at any height."""
    keys: frozenset[str]
    """The facts that they read or changed from afar, through triggers."""
