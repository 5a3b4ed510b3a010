"""Reading and writing models.txt, levels.txt and video.txt."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.fighter_names import DEFAULT_COUNTS, highest_numbers
from engine.model.stage import LARGEST_SCREEN, Stage
from formats.openbor.grammar import integers, key_at
from formats.openbor.line_editor import LineEditor
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.text import Line, line_end_of, one_word
from formats.paths import fold_path

LIST_FILE_FIELDS = (
    "screen",
    "far",
    "near",
    "lives",
    "drops_enemies_in",
    "respawn_fells_enemies",
    "lands_throws",
)
"""The fields of a Stage that these files decide."""

_VIDEO_MODES = (
    ((320, 240), 160, 232),
    ((480, 272), 182, 264),
    ((640, 480), 321, 465),
    ((720, 480), 321, 465),
    ((800, 480), 321, 465),
    ((800, 600), 401, 582),
    ((960, 540), 362, 524),
)
_MENU_SHIFTS = ((0, 0), (80, 20), (160, 35), (200, 35), (240, 35), (240, 44), (320, 40))
_LIVES = 3
_PLAIN = Line("load\tnone")


def listed_models(models: Sequence[Line]) -> Iterator[tuple[Id, Id, Line]]:
    """Yield each model's label, file and line."""
    for line in models:
        if line.command in ("load", "know"):
            yield fold_path(line.word(1)), key_at(line, 2), line


def listed_stages(
    levels: Sequence[Line], models: Sequence[Line], video: Sequence[Line]
) -> Iterator[tuple[Stage, Line]]:
    """Yield an empty Stage, with the lists' settings, and the line for each `file` line."""
    screen, *usual = video_mode(video)
    far, near = usual
    switches = {line.command for line in models}
    autoland = [line.integer(1) for line in models if line.command == "autoland"][-1:]
    blank, lives = with_default_gravity(Stage("", "", screen), levels), _LIVES
    for line in levels:
        if line.command == "set":
            lives = _LIVES
        elif line.command == "lives":
            lives = line.integer(1) or _LIVES
        elif line.command == "z":
            far, near = (max(line.integer(at), 0) or usual[at - 1] for at in (1, 2))
        elif line.command == "file":
            key = key_at(line, 1)
            stage = replace(
                blank,
                id=key,
                name=PurePosixPath(key).stem,
                far=far,
                near=near,
                lives=lives,
                drops_enemies_in="nodropspawn" not in switches,
                respawn_fells_enemies="nodropen" not in switches,
                lands_throws=autoland == [1],
            )
            yield stage, line


def with_default_gravity(stage: Stage, levels: Sequence[Line]) -> Stage:
    """Return the stage with the values of the `gravity` line in levels.txt, if there is one."""
    if line := next((it for it in reversed(levels) if it.command == "gravity"), None):
        gravity, fall, rise = map(line.decimal, (1, 2, 3))
        return replace(stage, gravity=gravity, fastest_fall=fall, fastest_rise=rise)
    return stage


def check_list(lines: Sequence[Line], known: frozenset[str], warnings: WarningCollector) -> None:
    """Add warnings for the unknown commands and wrong `z` limits in a list file."""
    warnings.check_text(lines)
    for line in lines:
        if line.command:
            warnings.skip_command(line, known)
        if line.command == "z" and line.integer(1) > line.integer(2) > 0:
            warnings.add(line, "the far limit comes first, and must be the smaller number")


def with_models(
    lines: Sequence[Line],
    names: Mapping[Id, str],
    new: Mapping[str, Id],
    model_at: Callable[[Line], Id] = lambda _: "",
) -> list[Line]:
    """Return models.txt with models renamed, removed and added.

    `names` has the new name of each model that has another, and nothing for one that is gone.
    `model_at` tells which model a line lists.
    """
    editor = LineEditor([], _PLAIN, line_end_of(lines))
    for line in lines:
        name = names.get(model_at(line)) if line.command in ("load", "know") else None
        if name != "":
            editor.lines.append(
                line.with_words([line.words[0], name, *line.words[2:]]) if name else line
            )
    for name, key in new.items():
        editor.add("load", name, key)
    return editor.lines


def with_animation_limits(lines: Sequence[Line], animations: Iterable[Id]) -> list[Line]:
    """Return models.txt with `maxattacks` and the like raised to fit the animations.

    OpenBOR does not check an animation's number against these limits.
    """
    editor = LineEditor(lines, _PLAIN, line_end_of(lines), before=("load", "know"))
    for stem, highest in sorted(highest_numbers(animations).items()):
        command = f"max{stem}s"
        declared = [editor.lines[place].integer(1) for place in editor.indexes_of(command)][-1:]
        if stem in DEFAULT_COUNTS and highest > max([DEFAULT_COUNTS[stem], *declared]):
            editor.set_values({command: integers(command)}, {}, {command: highest})
    return editor.lines


def with_stages(
    lines: Sequence[Line], had: Mapping[Id, Stage], wanted: Mapping[Id, Stage]
) -> list[Line]:
    """Return levels.txt with stages added and removed, and their `z` limits updated.

    Both mappings are by file. A `z` line carries over, so the stage after a changed one gets its
    own.
    """
    editor = LineEditor([], _PLAIN, line_end_of(lines))
    depth_was = depth = None
    for line in lines:
        key = key_at(line, 1) if line.command == "file" else ""
        if line.command == "z":
            depth_was = depth = (line.integer(1), line.integer(2))
        elif key in had and key not in wanted:
            continue
        elif key in had:
            old, new = ((stage.far, stage.near) for stage in (had[key], wanted[key]))
            needed = new if new != old else depth_was or old
            if needed != (depth or old):
                editor.add("z", *map(str, depth := needed))
        editor.lines.append(line)
    lives = None
    for key, stage in wanted.items():
        if key not in had:
            if stage.lives != lives:
                editor.add("set", one_word(stage.name, 40) or "Game")
                editor.add("lives", str(lives := stage.lives))
            editor.add("z", str(stage.far), str(stage.near))
            editor.add("file", key)
    return editor.lines


def video_text(screen: tuple[int, int]) -> bytes:
    """Return video.txt, with a numbered mode if one fits: only those get menus laid out."""
    sizes = [size for size, _, _ in _VIDEO_MODES]
    return b"video %d\n" % sizes.index(screen) if screen in sizes else b"video %dx%d\n" % screen


def menu_shift(video: Sequence[Line]) -> tuple[int, int]:
    """Return how far a numbered video mode moves what was laid out for 320 by 240."""
    word = _video_word(video)
    return _MENU_SHIFTS[int(word) if word.isdecimal() and int(word) < len(_MENU_SHIFTS) else 0]


def _video_word(video: Sequence[Line]) -> str:
    return next((line.word(1).lower() for line in reversed(video) if line.command == "video"), "0")


def video_mode(video: Sequence[Line]) -> tuple[tuple[int, int], int, int]:
    """Return the screen size and the default `z` limits that video.txt chooses."""
    word = _video_word(video)
    width, _, height = word.partition("x")
    if all(it.isdecimal() and 0 < int(it) <= LARGEST_SCREEN for it in (width, height)):
        return (int(width), int(height)), *_VIDEO_MODES[0][1:]
    is_mode = word.isdecimal() and int(word) < len(_VIDEO_MODES)
    return _VIDEO_MODES[int(word) if is_mode else 0]
