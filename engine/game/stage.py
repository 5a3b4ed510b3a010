"""What can be asked of a running side-scrolling stage."""

from collections.abc import Mapping, Sequence

from engine.game.game import Game
from engine.game.set_display import SetDisplay
from engine.game.stage_display import StageDisplay
from engine.game.views import (
    ActorView,
    Bounds,
    Coverage,
    EntityView,
    PlayerView,
    Position,
)
from engine.model.base import Id
from engine.model.sets import Phase
from engine.model.stage import Stage
from engine.script.errors import Place
from engine.sim.shapes import Hitbox
from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import ENEMY
from engine.sim.stage.scroller import explain_stage
from engine.sim.stage.state import CLOCK_UNIT
from engine.sim.stage.world import StageWorld


class StageGame(Game):
    """A run of a stage or of a set, with its players, camera and clock.

    Between two stages, `stage` is the last one and has no actors.
    """

    _world: StageWorld

    @property
    def stage(self) -> Stage:
        return self._world.stage

    @property
    def entities(self) -> Mapping[Id, ActorView]:
        return self._world.state.entities

    @property
    def camera(self) -> tuple[float, float]:
        """The top left corner of the screen."""
        return self._world.memory.camera_x, self._world.memory.camera_y

    @property
    def scrolled(self) -> int:
        return self._world.memory.scrolled

    @property
    def is_waiting(self) -> bool:
        """Whether a `wait` entry holds the screen."""
        return self._world.memory.is_waiting

    @property
    def is_way_clear(self) -> bool:
        """Whether there is nobody to fight, and the screen is free to follow the players."""
        memory = self._world.memory
        return not (memory.scroll_stop or memory.is_won or self._world.index.has_any(ENEMY))

    @property
    def time_left(self) -> int:
        """The number on the stage's clock."""
        return self._world.memory.time_left // CLOCK_UNIT

    def actors(self) -> Sequence[ActorView]:
        """Return all entities, in the order in which they are updated."""
        return self._world.actors()

    def players(self) -> Sequence[ActorView]:
        return [pad.actor for pad in self._world.pads if pad.actor]

    def scoreboard(self) -> list[PlayerView]:
        """Return a row for each player, with those that have no lives left."""
        pads = [pad for pad in self._world.pads if pad.has_played]
        return [
            PlayerView(it.actor, it.actor and it.actor.opponent, it.lives, it.score, it.number)
            for it in pads
        ]

    @property
    def display(self) -> StageDisplay:
        return StageDisplay(self._world)

    def unsupported_uses(self) -> Mapping[str, Place]:
        """Return what scripts have asked for and Sectorsmith lacks, with the place of each."""
        return self._world.scripts.unsupported.places

    def script_log(self) -> Sequence[str]:
        """Return the latest texts that scripts have passed to `log`, the newest last."""
        return self._world.scripts.log

    @property
    def progress(self) -> SetDisplay:
        return SetDisplay(self._world)

    @property
    def cleared(self) -> Sequence[Id]:
        return self._world.progress.cleared

    @property
    def pace(self) -> float:
        return self.progress.pace

    def source_of(self, entity: EntityView) -> Id:
        entry = self._own(entity).entry
        return entry.id if entry and entry.id else entity.id

    def coverage(self) -> Coverage:
        return Coverage(set(), set(self._world.memory.fired), set())

    def attack_bounds(self, entity: EntityView) -> list[Bounds]:
        own = self._own(entity)
        return [] if own.behaviour.is_disarmed(own) else super().attack_bounds(entity)

    def why_stage(self) -> list[str]:
        if self._world.progress.phase != Phase.STAGE:
            return [f"No stage is being played: {self._world.progress.phase}"]
        return [*explain_stage(self._world), *self._dated(self._world.memory)]

    def _own(self, entity: EntityView) -> Actor:
        return self._world.state.entities[entity.id]

    def _bounds(self, entity: EntityView, box: Hitbox) -> Bounds:
        """Return the box flat, since a stage shows depth as height."""
        facing = self._own(entity).facing
        left, right = sorted(entity.x + edge * facing for edge in (box.back, box.front))
        return (left, entity.y + box.bottom, entity.z), (right, entity.y + box.top, entity.z)

    def _on_platform(self, entity: EntityView, x: float, y: float, z: float) -> Position:
        return entity.x + x, entity.y + y, entity.z + z
