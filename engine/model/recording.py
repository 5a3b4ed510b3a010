"""A run of the game: how it began, and the buttons. The simulation supplies the rest."""

from collections.abc import Iterator
from functools import cached_property
from itertools import repeat
from typing import TypeAlias

from engine.model.base import Frozen, Id, Point

MOST_TICKS = 1_440_000
"""Two hours on a stage, and thirteen in rooms."""


class Start(Frozen, frozen=True):
    """Where the hero begins, in place of where the level puts it."""

    room: Id
    position: Point
    yaw: int


class Setup(Frozen, frozen=True):
    """All that is chosen before tick 0."""

    level: Id
    """A level of rooms, or a stage."""
    rules: str = ""
    """Empty for the project's."""
    start: Start | None = None
    players: tuple[Id, ...] = ()
    scrolled: int = 0
    """With `players`, for a stage: the entries before this are left out."""


class Hold(Frozen, frozen=True):
    """These buttons, for this many ticks."""

    buttons: frozenset[str]
    ticks: int


class Remark(Frozen, frozen=True):
    """A tester's note, pinned to a moment."""

    tick: int
    text: str


class Reaches(Frozen, frozen=True, tag="reaches"):
    """A player comes this near to a point, alive. Every expectation's `tick` is its deadline."""

    tick: int
    position: Point
    within: int
    landed: bool = False
    """Whether flying past does not count. A jump that falls short has the same arc to its end."""


class Opens(Frozen, frozen=True, tag="opens"):
    tick: int
    item: Id


class Fires(Frozen, frozen=True, tag="fires"):
    tick: int
    trigger: Id


class SpawnKey(Frozen, frozen=True):
    """What finds a stage's spawn again after the stage has changed."""

    id: Id
    namesakes: int
    """How many spawns had its name."""
    digest: str


class Defeats(Frozen, frozen=True, tag="defeats"):
    tick: int
    item: Id
    """On a stage, the name that an enemy goes by."""
    number: int = 0
    """Which of the stage's spawns of that name, counted from 1. With 0, any enemy of that name."""
    key: SpawnKey | None = None
    is_deleted: bool = False
    """Whether the spawn that it meant has been deleted."""


class Survives(Frozen, frozen=True, tag="survives"):
    tick: int


class Ends(Frozen, frozen=True, tag="ends"):
    tick: int


Expectation: TypeAlias = Reaches | Opens | Fires | Defeats | Survives | Ends
Mark: TypeAlias = Remark | Expectation


class Build(Frozen, frozen=True):
    """What a recording was made on, so that it can tell when that has changed."""

    level_name: str
    level: str
    objects: str
    """With `level`, a digest of what bears on play."""


class Recording(Frozen, frozen=True):
    id: Id
    name: str
    setup: Setup
    inputs: tuple[Hold, ...] = ()
    marks: tuple[Mark, ...] = ()
    """In the order of their ticks, none of which is after the last input."""
    build: Build | None = None

    @cached_property
    def ticks(self) -> int:
        return sum(hold.ticks for hold in self.inputs)

    @property
    def expectations(self) -> list[Expectation]:
        return [mark for mark in self.marks if not isinstance(mark, Remark)]

    @property
    def moment(self) -> int:
        """The tick that it opens at: its first note, or else its end."""
        return next((mark.tick for mark in self.marks if isinstance(mark, Remark)), self.ticks)

    def buttons(self) -> Iterator[frozenset[str]]:
        """What is held on each tick."""
        for hold in self.inputs:
            yield from repeat(hold.buttons, hold.ticks)
