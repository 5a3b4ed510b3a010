"""Where a running game is in its set, and what the screens between its stages show."""

from typing import NamedTuple

from engine.behaviours.game.joining import credits_of
from engine.behaviours.game.screens import shown_animation
from engine.model.base import Id
from engine.model.objects import Object
from engine.model.sets import LevelSet, Phase, SceneAnimation, Step
from engine.sim.stage.pads import NOT_YET
from engine.sim.stage.world import StageWorld


class PadView(NamedTuple):
    """One of the players that the set has room for, whether it is playing or not."""

    number: int
    fighter: Object | None
    remap: int
    lives: int
    score: int
    credits: int
    """Those that it could join in with."""
    is_choosing: bool
    shown_for: int
    """For how many ticks the select screen has shown its animation."""
    bonuses: tuple[int, ...]
    """The points for the stage, for its lives and for its rush that are yet to be counted."""


class SetDisplay:
    """Answers questions about the game round the stages, as it was after the last tick."""

    def __init__(self, world: StageWorld) -> None:
        self._world, self._progress = world, world.progress

    @property
    def plays_on(self) -> bool:
        return self._progress.plays_on

    @property
    def level_set(self) -> LevelSet:
        return self._progress.level_set

    @property
    def step(self) -> Step | None:
        """The step that is being played. None before the first and after the last."""
        return None if self._progress.is_before_step else self._progress.current_step()

    @property
    def phase(self) -> Phase:
        return self._progress.phase

    @property
    def stage_number(self) -> int:
        return self._progress.stage_number

    @property
    def clock(self) -> int:
        """The ticks since the stage, the screen or the scene's animation began."""
        return self._world.now

    @property
    def is_lost(self) -> bool:
        """Whether the last stage has ended in a game over."""
        return self._world.memory.is_lost

    @property
    def can_join(self) -> bool:
        return self._world.memory.can_join

    @property
    def pace(self) -> float:
        """The share of its usual speed at which the game runs: less than 1 in slow motion."""
        world, progress = self._world, self._progress
        if progress.phase != Phase.STAGE or world.state.ended:
            return 1
        if progress.slow_motion > 1:
            return 1 / (progress.slow_motion + 1)
        is_slow = progress.slow_motion or (world.memory.is_won and not world.stage.keeps_speed)
        return 1 / (max(progress.slow_pauses, 0) + 1) if is_slow else 1

    @property
    def animation(self) -> SceneAnimation | None:
        return shown_animation(self._world)

    @property
    def scene(self) -> Id:
        return self._progress.scene

    def pads(self) -> list[PadView]:
        world = self._world
        is_selecting = self.phase == Phase.SELECT
        return [
            PadView(
                pad.number,
                world.project.objects.get(pad.object),
                pad.remap,
                pad.lives,
                pad.score,
                credits_of(world, pad),
                pad.has_played and pad.chosen_at == NOT_YET if is_selecting else pad.is_joining,
                world.now - pad.shown_at,
                tuple(pad.bonuses),
            )
            for pad in world.pads[: self._progress.max_players]
        ]
