"""How far a game has come in its set, and what else lasts from one stage to the next."""

from typing import ClassVar, Final, final

from engine.model.base import Id
from engine.model.project import Project, sets_of, stage_for
from engine.model.sets import LevelSet, Phase, SelectStep, SkipSelectStep, StageStep, Step
from engine.model.stage import Stage
from engine.snapshots.journal import Stateful

NO_SET: Final = -1

FINISH: Final = 1
GAME_OVER: Final = 2
MAIN_MENU: Final = 3
QUIT: Final = 4
"""The ways in which a script can end a stage."""


@final
class SetProgress(Stateful):
    """The set that is being played, the step of it, and what the steps so far have chosen."""

    unkeyed: ClassVar[tuple[str, ...]] = ("level_set",)

    def __init__(self, project: Project, stage: Id, set_name: str | None, players: int) -> None:
        super().__init__()
        self.plays_on = set_name is not None
        """Whether the run goes on after its first stage."""
        self.phase = Phase.STAGE
        self.is_phase_over = False
        """Whether the next tick begins whatever comes next."""
        self.cleared: tuple[Id, ...] = ()
        """The stages that have been won, in order."""
        self.least_pads = players
        self.set_number = 0
        self.level_set = LevelSet("")
        self.lives = 0
        """The lives that a credit gives."""
        self.step = 0
        self.is_before_step = False
        """Whether the players are being chosen before the set's first step."""
        self.stage_number = 1
        self.branch = ""
        """The branch that the set goes on with after this step."""
        self.fixed_players: tuple[Id, ...] = ()
        """Each player's fighter, as the last `skipselect` names it."""
        self.allowed_players: tuple[Id, ...] = ()
        self.loaded: frozenset[Id] = frozenset()
        """The objects that the steps so far have loaded."""

        self.scene: Id = ""
        self.cue = 0
        self.phase_until = 0
        """When the scene's animation or the screen ends, on its own clock. 0 is not yet known."""
        self.is_closing = False
        """Whether the rest of the scene is being skipped."""

        self.request = 0
        """How a script wants the stage to end: `FINISH` and so on, or 0."""
        self.next_set = NO_SET
        """The set that a script wants played next."""
        self.keeps_players = False
        """Whether `next_set` begins without the select screen."""
        self.first_set: int = project.options.first_set
        self.slow_motion = 0
        self.slow_pauses = 2
        """For how many pictures the game stands still after each one in slow motion."""
        self._find(project, stage, set_name or "")

    @property
    def max_players(self) -> int:
        return max(self.level_set.max_players, self.least_pads)

    def current_step(self) -> Step | None:
        steps = self.level_set.steps
        return steps[self.step] if 0 <= self.step < len(steps) else None

    def begin_set(self, number: int, level_set: LevelSet) -> None:
        self.set_number, self.level_set, self.lives = number, level_set, level_set.lives
        self.rewind_set()

    def rewind_set(self) -> None:
        """Go back to the set's first step, and forget what its steps have chosen."""
        self.step, self.stage_number = 0, 1
        self.branch, self.fixed_players, self.allowed_players = "", (), ()

    def take_choices(self, project: Project, step: Step) -> None:
        """Note which fighters a step loads, offers or prescribes."""
        if isinstance(step, SkipSelectStep):
            self.fixed_players = step.players
        elif isinstance(step, SelectStep):
            self.fixed_players = ()
            self.allowed_players = step.allowed_players or self.allowed_players
            self.loaded |= frozenset(step.loads)
        elif isinstance(step, StageStep):
            stage = project.stages[step.stage]
            self.allowed_players = stage.allowed_players or self.allowed_players
            self.loaded |= frozenset(stage.loads)
            if stage.number is not None:
                self.stage_number = stage.number

    def as_listed(self, project: Project, stage: Stage) -> Stage:
        """Return the stage that is being played, with its step's own limits."""
        step = self.current_step()
        if self.plays_on and isinstance(step, StageStep) and step.stage == stage.id:
            return stage_for(project, step)
        return stage

    def follow_edit(self, project: Project) -> None:
        """Find the set and the step again in an edited project."""
        sets, was = sets_of(project), self.current_step()
        names = [it.name for it in sets]
        if self.level_set.name in names and names[self.set_number :][:1] != [self.level_set.name]:
            self.set_number = names.index(self.level_set.name)
        steps_before = self.level_set.steps[: self.step]
        self.level_set = sets[self.set_number] if self.set_number < len(sets) else LevelSet("")
        places = [n for n, it in enumerate(self.level_set.steps) if _is_same(it, was)]
        if places:
            repeats = sum([_is_same(it, was) for it in steps_before])
            self.step = places[min(repeats, len(places) - 1)]
        elif was is not None:
            # The step is gone, so the one that has taken its place comes next.
            self.step = min(self.step, len(self.level_set.steps)) - 1

    def _find(self, project: Project, stage: Id, name: str) -> None:
        """Go to a stage's first step in the named set, or else in the first set that plays it."""
        found = [
            (each.name != name, number, place)
            for number, each in enumerate(sets_of(project))
            for place, step in enumerate(each.steps)
            if isinstance(step, StageStep) and step.stage == stage
        ]
        _, number, place = min(found)
        self.begin_set(number, sets_of(project)[number])
        self.step = place
        if number == found[0][1]:
            # A stage holds the lives of the first set that plays it, and is where they are edited.
            self.lives = project.stages[stage].lives
        for earlier in self.level_set.steps[:place]:
            self.take_choices(project, earlier)
            self.stage_number += earlier.then == "next"


def _is_same(step: Step, other: Step | None) -> bool:
    if isinstance(step, StageStep) and isinstance(other, StageStep):
        return step.stage == other.stage
    return step == other
