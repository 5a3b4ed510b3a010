"""A run of the game: how it began, and the buttons. The simulation supplies the rest."""

from engine.model.base import Frozen, Id, Point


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


class Recording(Frozen, frozen=True):
    id: Id
    name: str
    setup: Setup
    inputs: tuple[Hold, ...] = ()
