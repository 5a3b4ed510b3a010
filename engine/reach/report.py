"""What a reach search has found, as plain values that can be sent between processes."""

from enum import StrEnum

from engine.model.base import Frozen, Id, Point
from engine.model.recording import Hold
from engine.model.room import Cell
from engine.reach.spots import Posture


class Finish(StrEnum):
    """Whether a way to the end has been found."""

    FOUND = "found"
    NONE_FOUND = "none found"
    OUT_OF_TIME = "out of time"
    NO_EXIT = "no exit"
    SEARCHING = "searching"


class Place(Frozen, frozen=True):
    """A sector of a room, at a height."""

    room: Id
    """The id that portals use: that of the normal room, even while the map is flipped."""
    cell: Cell
    point: Point


class Reached(Frozen, frozen=True):
    """A place that the hero can get to."""

    place: Place
    posture: Posture
    needs: Id = ""
    """The last lever, lock or block without which it cannot."""
    is_flipped: bool | None = None
    """Whether it can only while the map is flipped, or only while it is not. None for both."""


class Stretch(Frozen, frozen=True):
    """One move of a route."""

    move: str
    """The move's name for users, such as "running jump and grab"."""
    trail: tuple[Point, ...]


class Obstacle(Frozen, frozen=True):
    """Why something is not reached."""

    reason: str
    """A sentence, such as "Door 2 needs Key 1, which is 9 clicks up; the hero reaches 7."."""
    frontier: Place | None = None
    """Where the hero gets nearest to it."""
    item: Id = ""
    """The item to blame, if there is one."""
    at: int = 0
    """On a stage, the scroll position."""
    attempt: Stretch | None = None
    """The move that comes nearest."""


class SoftLock(Frozen, frozen=True):
    """Somewhere that the hero can get to alive, and from which no way to the end was found."""

    key: str
    """Names it from one search to the next."""
    reason: str
    entrance: Place
    """Where the move begins after which it is too late."""
    places: tuple[Place, ...]
    item: Id = ""
    """The block or the door that is to blame, if there is one."""
    is_meant: bool = False


class TimedRun(Frozen, frozen=True):
    """The best run that was found from a timer's start to an item that it opens."""

    item: Id
    ticks: int
    """How long the item stays on."""
    best: int | None
    """The ticks that the run took, or None if each came too late."""


class Report(Frozen, frozen=True):
    """All that is known of one level or stage so far."""

    level: Id
    finish: Finish
    tick_rate: int
    is_complete: bool = True
    """False while the search goes on, or if its time ran out: more may then be reached."""
    inputs: tuple[Hold, ...] = ()
    """The buttons that play the level to its end from tick 0, if it is `FOUND`."""
    route: tuple[Stretch, ...] = ()
    obstacle: Obstacle | None = None
    """Why no way was found."""
    reached: tuple[Reached, ...] = ()
    deaths: tuple[Place, ...] = ()
    """Where moves kill the hero."""
    one_way: tuple[Stretch, ...] = ()
    """The points of no return: moves after which the hero cannot get back."""
    used: tuple[Id, ...] = ()
    """The pick-ups, levers, locks and blocks that the hero can use."""
    unused: tuple[tuple[Id, Obstacle], ...] = ()
    secrets: tuple[int, ...] = ()
    missed_secrets: tuple[tuple[int, Obstacle], ...] = ()
    soft_locks: tuple[SoftLock, ...] = ()
    timed: tuple[TimedRun, ...] = ()
    skippable: tuple[Id, ...] = ()
    """The levers and locks that a shortcut makes needless."""

    @property
    def ticks(self) -> int:
        return sum(hold.ticks for hold in self.inputs)
