"""Recordings: how a run began, its buttons, and its notes and expectations."""

from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from typing import TypeAlias

from msgspec.structs import replace

from engine.model.base import Frozen, Id, Point

MAX_TICKS = 1_440_000
"""Two hours on a stage, and thirteen in rooms."""
ALL_LEVELS = "levels"


class Start(Frozen, frozen=True):
    """Where the hero begins, in place of where the level puts it."""

    room: Id
    position: Point
    yaw: int
    """The way that the hero faces: 0 is +Z, 16384 is +X, and 65536 is a full turn."""


class Setup(Frozen, frozen=True):
    """All that is chosen before tick 0."""

    level: Id
    """The id of a level of rooms, or of a stage."""
    rules: str = ""
    """The name of the rule set. Empty uses the project's."""
    start: Start | None = None
    players: tuple[Id, ...] = ()
    """Each player's fighter on a stage. One with "" is not playing."""
    scrolled: int = 0
    """The scroll position at which a stage starts. Entries before it are left out."""
    level_set: str | None = None
    """The name of the set to play on through. With None, the run ends with its stage.

    If no set of that name plays the stage, the first one that does is used. Levels of rooms are
    all in one set, `ALL_LEVELS`.
    """
    from_start: bool = False
    """Whether the run begins with that set's first step. Without players, they are chosen."""


class Hold(Frozen, frozen=True):
    """A set of buttons, held for a number of ticks."""

    buttons: frozenset[str]
    ticks: int


class Remark(Frozen, frozen=True):
    """A tester's note, pinned to a moment."""

    tick: int
    text: str


class Reaches(Frozen, frozen=True, tag="reaches"):
    """Expects a living player to come within `within` of a point, by the deadline `tick`."""

    tick: int
    position: Point
    within: int
    landed: bool = False
    """Whether the player must be on the ground. A jump that falls short has the same arc."""
    stage: Id = ""
    """Which stage of the set, if it is not the one that the run begins with."""


class Opens(Frozen, frozen=True, tag="opens"):
    """Expects an item, such as a door, to open by the deadline `tick`."""

    tick: int
    item: Id
    stage: Id = ""
    """Which level, if it is not the one that the run begins with."""


class Fires(Frozen, frozen=True, tag="fires"):
    """Expects a trigger to fire by the deadline `tick`."""

    tick: int
    trigger: Id
    stage: Id = ""
    """Which level, if it is not the one that the run begins with."""


class SpawnKey(Frozen, frozen=True):
    """What identifies a stage's spawn again after the stage has changed."""

    id: Id
    namesakes: int
    """How many spawns had its name."""
    digest: str


class Defeats(Frozen, frozen=True, tag="defeats"):
    """Expects an enemy to be defeated by the deadline `tick`."""

    tick: int
    item: Id
    """The item's id, or on a stage the enemy's name."""
    number: int = 0
    """Which of the stage's spawns of that name, counted from 1. With 0, any enemy of that name."""
    key: SpawnKey | None = None
    is_deleted: bool = False
    """Whether the spawn that it meant has been deleted."""
    stage: Id = ""
    """Which stage of the set, if it is not the one that the run begins with."""


class Survives(Frozen, frozen=True, tag="survives"):
    """Expects the player to be alive until `tick`."""

    tick: int


class Ends(Frozen, frozen=True, tag="ends"):
    """Expects the level to be won by the deadline `tick`."""

    tick: int
    stage: Id = ""
    """Which stage of the set, if it is not the one that the run begins with."""


Expectation: TypeAlias = Reaches | Opens | Fires | Defeats | Survives | Ends
Mark: TypeAlias = Remark | Expectation


def stage_of(mark: Mark, setup: Setup) -> Id:
    """Return the level or stage that a mark is about."""
    return ("" if isinstance(mark, Remark | Survives) else mark.stage) or setup.level


def on_stage(expected: Expectation, stage: Id, setup: Setup) -> Expectation:
    """Return an expectation as one about this stage, unless it names another already."""
    if isinstance(expected, Survives):
        return expected
    stage = expected.stage or stage
    return replace(expected, stage="" if stage == setup.level else stage)


class Build(Frozen, frozen=True):
    """Digests of what a recording was made on, which show when that has changed."""

    level_name: str
    level: str
    """A digest of the parts of the level that affect play."""
    objects: str
    """A digest of the parts of the objects that affect play."""


class Recording(Frozen, frozen=True):
    """A run that can be replayed, as a bug report or as a test."""

    id: Id
    name: str
    setup: Setup
    inputs: tuple[Hold, ...] = ()
    marks: tuple[Mark, ...] = ()
    """The notes and expectations in order of their ticks, none after the last input."""
    build: Build | None = None

    @cached_property
    def ticks(self) -> int:
        return sum(hold.ticks for hold in self.inputs)

    @property
    def expectations(self) -> list[Expectation]:
        return [mark for mark in self.marks if not isinstance(mark, Remark)]

    @property
    def opening_tick(self) -> int:
        """Return the tick that the recording opens at: its first note's, or else its last."""
        return next((mark.tick for mark in self.marks if isinstance(mark, Remark)), self.ticks)

    def buttons(self) -> Iterator[frozenset[str]]:
        """Yield the buttons that are held on each tick."""
        for hold in self.inputs:
            yield from repeat(hold.buttons, hold.ticks)


class CannotPlay(Exception):
    """Raised when a game cannot be started. Its message tells the user why."""
