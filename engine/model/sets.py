"""The sets of an OpenBOR game: which stages and scenes are played, in which order."""

from enum import StrEnum
from typing import Literal, TypeAlias

from engine.model.base import Frozen, Id

GAME_OVER_SCENE = "data/scenes/gameover.txt"


class Phase(StrEnum):
    """What a running game is showing. In the last three it has ended."""

    LOADING = "loading"
    TITLE = "title"
    STAGE = "stage"
    SCENE = "scene"
    SELECT = "select screen"
    COMPLETE = "stage complete"
    GAME_OVER = "game over"
    FINISHED = "finished"
    LOST = "lost"
    QUIT = "quit"


class _Step(Frozen, frozen=True, tag_field="is", kw_only=True):
    branch: str = ""
    """The last `branch` name above it in its set. A jump goes to the first step with the name."""
    then: Literal["", "next", "end"] = ""
    """`next` counts a stage as complete and restores the players. `end` ends the game."""


class StageStep(_Step, frozen=True, tag="stage"):
    """A step that plays a stage (`file`)."""

    stage: Id
    z_limits: tuple[int, int] | None = None
    """What replaces the stage's `far` and `near`, where it is listed again with other limits."""
    background_height: int = 0
    """The third number of `z`, which only scripts read. 0 is the video mode's own far limit."""


class SceneStep(_Step, frozen=True, tag="scene"):
    """A step that shows a scene."""

    scene: Id


class SelectStep(_Step, frozen=True, tag="select"):
    """A step in which the players choose their fighters again."""

    file: Id = ""
    """The path under `assets/` of the text that describes the screen."""
    allowed_players: tuple[Id, ...] = ()
    """The objects that its text offers. Empty changes nothing (`allowselect`)."""
    loads: tuple[Id, ...] = ()
    """The objects that its text loads."""
    background: Id = ""
    """The path under `assets/` of the picture that its text names."""
    music: Id = ""
    """The path under `assets/` of the track that its text names."""


class SkipSelectStep(_Step, frozen=True, tag="skipselect"):
    """A step that gives the players their fighters without asking."""

    players: tuple[Id, ...] = ()
    """Each player's object. With none, the players keep those that they have."""


Step: TypeAlias = StageStep | SceneStep | SelectStep | SkipSelectStep


class LevelSet(Frozen, frozen=True):
    """One way to play the game, such as a difficulty (`set`)."""

    name: str
    steps: tuple[Step, ...] = ()
    lives: int = 3
    credits: int = 5
    max_players: int = 2
    bars_same_fighter: bool = False
    """Whether two players cannot choose one fighter (the first number of `nosame`)."""
    bars_same_remap: bool = False
    """Whether two players cannot choose one fighter in one remap (the second number)."""
    continue_score: int = 0
    """What a continue does to the score: 0 nothing, 1 clears it, 2 adds a point."""
    energy_recovery: int = 0
    """How MP comes back: 0 with time, 1 with hits, 2 never (`typemp`)."""
    skips_complete: bool = False
    """Whether `next` shows no bonus screen, and gives no bonus (`noshowcomplete`)."""
    skips_game_over: bool = False
    """Whether the game over screen is left out (`disablegameover`)."""
    skips_hall_of_fame: bool = False
    """Whether the hall of fame is left out (`disablehof`)."""
    needs_completions: int = 0
    """How often the game must have been finished to unlock it (`ifcomplete`)."""
    saves: int = 1
    """What is saved: 0 nothing, 1 the stage, 2 the players too (`cansave`)."""
    overlaps_music: bool = False
    """Whether the music plays on between stages (`musicoverlap`)."""
    fade: int = 24
    """The speed of its fades (`custfade`)."""


def plays(level_set: LevelSet, stage: Id) -> bool:
    """Return whether one of a set's steps is this stage."""
    return any(isinstance(it, StageStep) and it.stage == stage for it in level_set.steps)


def first_stage(level_set: LevelSet) -> Id:
    """Return the stage of a set's first step that plays one, or ""."""
    return next((it.stage for it in level_set.steps if isinstance(it, StageStep)), "")


class _Cue(Frozen, frozen=True, tag_field="is"):
    pass


class SceneAnimation(_Cue, frozen=True, tag="animation"):
    """An animated GIF or a video that a scene shows until it ends or is skipped."""

    file: Id
    """Its path under `assets/`."""
    x: int = 0
    y: int = 0
    skips_alone: bool = False
    """Whether skipping it goes on to the next, and does not end the scene."""
    cannot_skip: bool = False
    is_video: bool = False
    """Whether it is a WebM file (`video`)."""


class SceneMusic(_Cue, frozen=True, tag="music"):
    """A track that a scene starts."""

    file: Id = ""
    """Its path under `assets/`. Empty stops the music, even in a skipped scene (`silence`)."""
    loops: bool = False
    offset: int = 0
    """Where it starts again once it has ended."""


class Scene(Frozen, frozen=True):
    """What is shown between stages. Its id is the path of its text."""

    id: Id
    cues: tuple[SceneAnimation | SceneMusic, ...] = ()
