"""Reading the sets of levels.txt, and the scenes and select screens that they name."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.sets import (
    GAME_OVER_SCENE,
    LevelSet,
    Scene,
    SceneAnimation,
    SceneMusic,
    SceneStep,
    SelectStep,
    SkipSelectStep,
    StageStep,
    Step,
)
from formats.openbor import lists
from formats.openbor.folder import LEVEL_LIST, VIDEO
from formats.openbor.grammar import (
    Argument,
    Grammar,
    Values,
    flags,
    integers,
    key_at,
    read_arguments,
)
from formats.openbor.read_options import LinesOf
from formats.openbor.text import Line

STEPS = ("file", "scene", "select", "skipselect")
CUES = ("animation", "video", "music", "silence")

_MOST_PLAYERS = 4


def _unless_zero(name: str) -> tuple[Argument, ...]:
    default = getattr(LevelSet(""), name)
    return (Argument(name, lambda line, at: line.integer(at) or default),)


SET: Grammar = {
    "set": (Argument("name", Line.word),),
    "lives": _unless_zero("lives"),
    "credits": _unless_zero("credits"),
    "maxplayers": integers("max_players"),
    "nosame": flags("bars_same_fighter", "bars_same_remap"),
    "continuescore": integers("continue_score"),
    "typemp": integers("energy_recovery"),
    "noshowcomplete": flags("skips_complete"),
    "disablegameover": flags("skips_game_over"),
    "disablehof": flags("skips_hall_of_fame"),
    "ifcomplete": integers("needs_completions"),
    "cansave": integers("saves"),
    "musicoverlap": flags("overlaps_music"),
    "custfade": _unless_zero("fade"),
}


def set_spans(lines: Sequence[Line]) -> list[range]:
    """Return the lines of each set: from its `set` to the next one."""
    starts = [place for place, line in enumerate(lines) if line.command == "set"]
    return [*map(range, starts, [*starts[1:], len(lines)])]


def read_sets(lines_of: LinesOf) -> tuple[LevelSet, ...]:
    """Return the sets of levels.txt."""
    lines = lines_of(LEVEL_LIST)
    spans, stages = set_spans(lines), _stage_steps(lines, lines_of(VIDEO))
    shared = _settings(lines[: spans[0].start if spans else 0])
    usual = {name: value for name, value in shared.items() if name == "max_players"}
    return tuple(
        LevelSet(
            steps=_steps(lines, span, stages, lines_of),
            **usual | _settings(lines[span.start : span.stop]),
        )
        for span in spans
    )


def read_scenes(sets: Sequence[LevelSet], lines_of: LinesOf) -> Table[Scene]:
    """Return the scenes of the sets and of the game over. One without a file shows nothing."""
    keys = dict.fromkeys(
        it.scene for each in sets for it in each.steps if isinstance(it, SceneStep)
    )
    if lines_of(GAME_OVER_SCENE):
        keys[GAME_OVER_SCENE] = None
    return Table(Scene(key, tuple(read_cues(lines_of(key)))) for key in keys)


def _settings(lines: Sequence[Line]) -> Values:
    values: Values = {}
    for line in lines:
        read_arguments(values, line, SET.get(line.command, ()))
        if line.command == "single":
            values["max_players"] = 1
    return values


def _stage_steps(lines: Sequence[Line], video: Sequence[Line]) -> dict[int, StageStep]:
    """Return the step of each `file` line, by the line's index."""
    listed = lists.listed_stages(lines, (), video)
    steps, first, height = dict[int, StageStep](), dict[Id, tuple[int, int]](), 0
    for place, line in enumerate(lines):
        if line.command == "z":
            height = max(line.integer(3), 0)
        elif line.command == "file":
            stage, _ = next(listed)
            limits = stage.far, stage.near
            is_usual = first.setdefault(stage.id, limits) == limits
            steps[place] = StageStep(stage.id, None if is_usual else limits, height)
    return steps


def _steps(
    lines: Sequence[Line], span: range, stages: dict[int, StageStep], lines_of: LinesOf
) -> tuple[Step, ...]:
    steps, branch = list[Step](), ""
    for place in span:
        line = lines[place]
        if line.command == "branch":
            branch = line.word(1)
        elif line.command in ("next", "end") and steps:
            steps[-1] = replace(steps[-1], then=line.command)
        elif line.command in STEPS:
            steps.append(replace(stages.get(place) or _other_step(line, lines_of), branch=branch))
    return tuple(steps)


def _other_step(line: Line, lines_of: LinesOf) -> Step:
    if line.command == "scene":
        return SceneStep(key_at(line, 1))
    if line.command == "skipselect":
        return SkipSelectStep(_names_in(line)[:_MOST_PLAYERS])
    screen = lines_of(key := key_at(line, 1))
    offers = [_names_in(it) for it in screen if it.command == "allowselect"]
    loads = tuple(key_at(it, 1) for it in screen if it.command == "load")
    named = {it.command: key_at(it, 1) for it in screen}
    background, music = named.get("background", ""), named.get("music", "")
    return SelectStep(key, offers[-1] if offers else (), loads, background, music)


def _names_in(line: Line) -> tuple[Id, ...]:
    return tuple(key_at(line, at) for at in range(1, len(line.words)))


def read_cues(lines: Sequence[Line]) -> Iterator[SceneAnimation | SceneMusic]:
    """Yield what a scene's text shows and plays."""
    for line in lines:
        key, numbers = key_at(line, 1), [line.integer(at) for at in range(2, 6)]
        if line.command == "animation":
            yield SceneAnimation(key, numbers[0], numbers[1], bool(numbers[2]), bool(numbers[3]))
        elif line.command == "video":
            yield SceneAnimation(key, 0, 0, bool(numbers[0]), bool(numbers[1]), is_video=True)
        elif line.command == "music":
            yield SceneMusic(key, bool(numbers[0]), numbers[1])
        elif line.command == "silence":
            yield SceneMusic()
