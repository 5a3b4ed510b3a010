"""Starting a game. Each function raises `CannotPlay` if the project does not allow it."""

from collections.abc import Callable, Sequence, Set

from engine.game.rooms import RoomGame
from engine.game.stage import StageGame
from engine.game.views import ActorView
from engine.model.base import Id
from engine.model.project import Project
from engine.model.recording import Setup
from engine.play import AnyWorld, begin, party_of, play, play_level, play_stage
from engine.sim.stage.world import StageWorld


def start_game(project: Project, setup: Setup) -> RoomGame | StageGame:
    """Return a level or a stage at tick 0, under the project's rule set unless one is named."""
    return _game_of(begin(project, setup))


def start_level(project: Project, level: Id) -> RoomGame | StageGame:
    """Return a level at tick 0, or a stage with the first of the project's players on it."""
    return _game_of(play(project, level))


def start_rooms(project: Project, setup: Setup, seed: int | None = None) -> RoomGame:
    """Return a level of rooms at tick 0."""
    return RoomGame(play_level(project, setup.level, setup.rules, setup.start, seed))


def start_stage(
    project: Project,
    setup: Setup,
    held: Set[str] = frozenset(),
    seed: int | None = None,
    watch: Callable[[int, Sequence[ActorView], float], None] | None = None,
) -> StageGame:
    """Return a stage at tick 0, on which the buttons `held` were down.

    On each tick, `watch` is given the tick, the actors and the camera's X, as they are before the
    scripts that draw have run.
    """
    party = party_of(setup)._replace(held=held, seed=seed, watch=watch)
    return StageGame(play_stage(project, setup.level, setup.rules, party))


def _game_of(world: AnyWorld) -> RoomGame | StageGame:
    return StageGame(world) if isinstance(world, StageWorld) else RoomGame(world)
