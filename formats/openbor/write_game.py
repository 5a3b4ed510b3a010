"""Writing a game's options, sets and scenes, changing only the lines that differ."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import asdict, replace

from engine.model.base import Id
from engine.model.options import GameOptions
from engine.model.project import Project
from engine.model.sets import (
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
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST
from formats.openbor.grammar import key_at
from formats.openbor.line_editor import LineEditor, Words
from formats.openbor.read_options import OPTIONS, SWITCHES, LinesOf, read_options
from formats.openbor.read_sets import CUES, SET, STEPS, read_cues, read_sets, set_spans
from formats.openbor.text import Line, line_end_of, one_word

_PLAIN = Line("set\tnone")
_STEP_LINES = (*STEPS, "branch", "next", "end")
_LONGEST_SET_NAME = 40


def write_game(
    project: Project,
    texts: dict[Id, list[Line]],
    lines_of: LinesOf,
    object_at: Callable[[Line], Id],
) -> tuple[dict[Id, list[Line]], list[str]]:
    """Return the lists and scenes as the project has them, and the names of what still differs.

    `texts` has the lists, and `lines_of` the other files as they were read. `object_at` returns the
    id that the model in a line of models.txt was read with.
    """
    texts, lost, options = dict(texts), [], project.options

    def current(key: Id) -> Sequence[Line]:
        return texts[key] if key in texts else lines_of(key)

    # New animations may have raised the counts in `texts`, which is no edit to undo.
    had = read_options(lines_of, {})
    for key in OPTIONS:
        texts[key] = _with_options(key, texts[key], had, options)
    texts[MODEL_LIST] = _with_loading(texts[MODEL_LIST], options, object_at)
    lost += ["screen size"] * (had.screen != options.screen)
    wanted = [*map(_as_listed, project.sets)]
    if wanted and wanted != (listed := [*map(_as_listed, read_sets(current))]):
        texts[LEVEL_LIST] = _with_sets(texts[LEVEL_LIST], listed, wanted)
        reread = map(_as_listed, read_sets(current))
        lost += ["sets"] * ([*map(_played, reread)] != [*map(_played, wanted)])
    for scene in project.scenes:
        if tuple(read_cues(current(scene.id))) != scene.cues:
            texts[scene.id] = _with_cues(current(scene.id), scene)
    return texts, lost


def _played(level_set: LevelSet) -> object:
    """Return a set for comparing, without the limits that `lists.with_stages` writes later."""
    return replace(level_set, steps=()), [*_step_words(level_set.steps)]


def _with_options(
    key: Id, lines: Sequence[Line], had: GameOptions, wanted: GameOptions
) -> list[Line]:
    """Return one of the files that hold options, changed from `had` to `wanted`."""
    editor = LineEditor(lines, _PLAIN, line_end_of(lines), before=("load", "know", "set"))
    editor.set_values(OPTIONS[key], asdict(had), asdict(wanted))
    for command, name in SWITCHES.get(key, {}).items():
        if getattr(wanted, name) == getattr(GameOptions(), name) != getattr(had, name):
            editor.remove(command)
        elif getattr(wanted, name) != getattr(had, name):
            editor.add(command)
    return editor.lines


def _with_loading(
    lines: Sequence[Line], options: GameOptions, object_at: Callable[[Line], Id]
) -> list[Line]:
    """Return models.txt with `know` or `load` in the first line of each model, as it should be."""
    written, unseen, known = list(lines), set(options.models), set(options.on_demand)
    for place, line in enumerate(lines):
        if line.command in ("load", "know") and (name := object_at(line)) in unseen:
            unseen.remove(name)
            if line.command != (command := "know" if name in known else "load"):
                written[place] = line.with_words([command, *line.words[1:]])
    return written


def _as_listed(level_set: LevelSet) -> LevelSet:
    """Return what levels.txt says of a set: no deleted models, and nothing of select screens."""

    def listed(step: Step) -> Step:
        if isinstance(step, SkipSelectStep):
            return replace(step, players=tuple(filter(None, step.players)))
        if isinstance(step, SelectStep):
            return SelectStep(step.file, branch=step.branch, then=step.then)
        return step

    return replace(level_set, steps=tuple(map(listed, level_set.steps)))


def _with_sets(
    lines: Sequence[Line], had: Sequence[LevelSet], wanted: Sequence[LevelSet]
) -> list[Line]:
    """Return levels.txt with the wanted sets. One that keeps its name or place keeps its lines."""
    spans, end = set_spans(lines), line_end_of(lines)
    written, unused = list(lines[: spans[0].start] if spans else lines), [*range(len(had))]
    names, bodies = {it.name for it in wanted}, []
    for place, level_set in enumerate(wanted):
        renamed = [place] if place in unused and had[place].name not in names else []
        same = [at for at in unused if had[at].name == level_set.name] or renamed
        if same:
            unused.remove(same[0])
            old, own = had[same[0]], [lines[at] for at in spans[same[0]]]
        else:
            # The lines above the first set may give it another number of players.
            old, own = (
                LevelSet("Game", max_players=0),
                [Line(end), _PLAIN.sibling(["set", "Game"], end)],
            )
        bodies += _set_lines(own, old, level_set, end)
    of_sets = (*SET, *_STEP_LINES, "single", "z", "")
    shared = [
        lines[at] for gone in unused for at in spans[gone] if lines[at].command not in of_sets
    ]
    return [*written, *shared, *bodies]


def _set_lines(lines: list[Line], had: LevelSet, wanted: LevelSet, end: str) -> list[Line]:
    editor = LineEditor(lines, _PLAIN, end, before=(*_STEP_LINES, "z"))
    if had.name != wanted.name:
        wanted = replace(wanted, name=one_word(wanted.name, _LONGEST_SET_NAME) or "Game")
    if had.max_players != wanted.max_players:
        editor.remove("single")
    editor.set_values(SET, asdict(had), asdict(wanted))
    if (new := [*_step_words(wanted.steps)]) != [*_step_words(had.steps)]:
        editor = LineEditor(editor.lines, _PLAIN, end)
        places = editor.indexes_of(*_STEP_LINES)
        editor.set_lines(places, [_folded(editor.lines[at]) for at in places], new)
    return editor.lines


def _folded(line: Line) -> Words:
    """Return a line's words as `_step_words` spells them."""
    if line.command == "branch":
        return ["branch", *line.words[1:2]]
    return [line.command, *(key_at(line, at) for at in range(1, len(line.words)))]


def _step_words(steps: Sequence[Step]) -> Iterator[Words]:
    branch = ""
    for step in steps:
        if step.branch != branch:
            yield ["branch", *(branch := step.branch).split()]
        match step:
            case StageStep():
                yield ["file", step.stage]
            case SceneStep():
                yield ["scene", step.scene]
            case SelectStep():
                yield ["select", step.file]
            case SkipSelectStep():
                yield ["skipselect", *step.players]
        if step.then:
            yield [step.then]


def _with_cues(lines: Sequence[Line], scene: Scene) -> list[Line]:
    """Return a scene's text with the scene's animations and music."""
    editor = LineEditor(lines, _PLAIN, line_end_of(lines))
    old, new = ([*map(_cue_words, cues)] for cues in (read_cues(lines), scene.cues))
    editor.set_lines(editor.indexes_of(*CUES), old, new)
    return editor.lines


def _cue_words(cue: SceneAnimation | SceneMusic) -> Words:
    if isinstance(cue, SceneMusic):
        return ["music", cue.file, f"{cue.loops:d}", str(cue.offset)] if cue.file else ["silence"]
    start = ["video", cue.file] if cue.is_video else ["animation", cue.file, str(cue.x), str(cue.y)]
    return [*start, f"{cue.skips_alone:d}", f"{cue.cannot_skip:d}"]
