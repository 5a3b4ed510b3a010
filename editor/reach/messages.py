"""What the window and its background search send each other."""

from typing import NamedTuple, TypeAlias

from editor.reach.layer import ReachLayer
from engine.model.base import Id
from engine.model.recording import Hold
from engine.reach.report import Obstacle, Place, Report, Stretch

RouteEnds: TypeAlias = tuple[Place, Place]
HeroRoute: TypeAlias = tuple[Stretch, ...] | Obstacle


class Job(NamedTuple):
    """All that the window wants to know now. It replaces the job before."""

    revision: int
    """Goes up with each edit that can matter. Each answer says which it is for."""
    place: Id
    searches: bool
    route: RouteEnds | None
    soft_lock: str
    """The key of a soft lock to play into, or ""."""


class Order(NamedTuple):
    """A job, with the edits since the last one."""

    job: Job
    patch: object
    assets: frozenset[Id]
    """The assets that are new or have changed. A stage's search asks for those that it reads."""
    gone_assets: frozenset[Id]


class AssetWanted(NamedTuple):
    name: Id


class AssetContent(NamedTuple):
    content: bytes
    error: str = ""


class Partial(NamedTuple):
    """How far a search has got: a level's layer, or the percentage of a stage."""

    revision: int
    layer: ReachLayer | None
    percent: int = 0


class Result(NamedTuple):
    """The end of a search. The report's `reached` is left out, since the layer shows it."""

    revision: int
    report: Report
    layer: ReachLayer | None


class RouteFound(NamedTuple):
    revision: int
    ends: RouteEnds
    route: HeroRoute


class LockInputs(NamedTuple):
    revision: int
    key: str
    inputs: tuple[Hold, ...]


class Failure(NamedTuple):
    """A job that could not be done. Only a fault of the program has `details`."""

    revision: int
    message: str
    details: str = ""


Answer: TypeAlias = Partial | Result | RouteFound | LockInputs | Failure
