"""Writing a level's text, changing only what differs from the edited Stage."""

from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from msgspec.structs import asdict, astuple, replace

from engine.model.base import Id, Table
from engine.model.scripts import Hook
from engine.model.stage import Entrance, Entry, MusicChange, Patch, Spawn, Stage
from formats.openbor.folder import LEVEL_LIST, ModuleFiles
from formats.openbor.grammar import Argument
from formats.openbor.line_editor import LineEditor, Words, format_arguments
from formats.openbor.lists import with_default_gravity
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.read_stage import (
    BASE_MAP,
    ENTRANCES,
    HOOKS,
    LAYERS,
    PATCH,
    SCENERY,
    SETTINGS,
    layer_arguments,
    plain_layer,
    read_stage,
)
from formats.openbor.stage_entries import (
    ENTRY,
    ENTRY_STARTS,
    HEALTHS,
    ITEMS,
    PARTNERS,
    SPAWN,
    SPAWN_SCRIPTS,
    entry_spans,
    is_stage_music,
    read_entry,
    script_span,
    start_command,
)
from formats.openbor.text import Line, line_end_of, split_lines

_PLAIN = Line("spawn\tnone")
_LETTERS_A_LINE = 200
_BEFORE_ENTRIES = [it for it in ENTRY_STARTS if it != "music"]
_OPTIONAL_WORDS = ("alias", "item_alias", "boss_music", "loading_image", "allowed_players")
"""The values whose line is removed when they are emptied."""


def write_stage(
    lines: Sequence[Line], wanted: Stage, files: ModuleFiles
) -> tuple[list[Line], list[str]]:
    """Return the lines changed to read as `wanted`, and the names of what still does not."""
    wanted = _without_deleted_models(wanted)
    had, end = as_written(wanted, lines, files), line_end_of(lines)
    like = next((line for line in lines if line.command in ENTRY and line.words[1:]), _PLAIN)
    editor = LineEditor(_with_entries(lines, wanted.entries, like, end), like, end, _BEFORE_ENTRIES)
    editor.set_values(SETTINGS, _values_of(had), _values_of(wanted))
    _set_music(editor, had, wanted)
    for event in HOOKS:
        old_hook, new_hook = ([it for it in s.scripts if it.event == event] for s in (had, wanted))
        if old_hook != new_hook:
            _set_script(editor, (event,), new_hook[-1] if new_hook else None)
    for commands, spell in _LISTS:
        if (old := spell(had)) != (new := spell(wanted)):
            places = editor.indexes_of(*commands)
            editor.set_lines(places, old if len(old) == len(places) else [["?"]] * len(places), new)
    reread, expected = _without_ids(as_written(wanted, editor.lines, files)), _without_ids(wanted)
    lost = [name.replace("_", " ") for name in expected if reread[name] != expected[name]]
    return editor.lines, lost


def as_written(stage: Stage, lines: Sequence[Line], files: ModuleFiles) -> Stage:
    """Return the stage that these lines read as, with the list settings of `stage`."""
    levels = split_lines(files.read(LEVEL_LIST)) if LEVEL_LIST in files.names else []
    blank = with_default_gravity(Stage(stage.id, stage.name), levels)
    listed = replace(stage, **{name: getattr(blank, name) for name in _OWN_SETTINGS})
    return read_stage(listed, lines, WarningCollector(files), Table())


def _without_deleted_models(stage: Stage) -> Stage:
    """Drop the empty names that deleting a model leaves in the stage's lists."""
    loads, players = (tuple(filter(None, it)) for it in (stage.loads, stage.allowed_players))
    return replace(stage, loads=loads, allowed_players=players)


def _values_of(part: Stage | Entry) -> dict[str, Any]:
    """Return the fields for `LineEditor.set_values`, with None for a line that should go."""
    return {n: (v or None) if n in _OPTIONAL_WORDS else v for n, v in asdict(part).items()}


def _set_music(editor: LineEditor, had: Stage, wanted: Stage) -> None:
    """Change the stage's own `music` line, and leave those of entries alone."""
    if (had.music, had.music_offset) == (wanted.music, wanted.music_offset):
        return
    places = [it for it in editor.indexes_of("music") if is_stage_music(editor.lines, it)]
    words = ["music", *_short_words(ENTRY["music"], asdict(wanted), {"music_offset": 0})]
    if not wanted.music:
        editor.lines = [line for at, line in enumerate(editor.lines) if at not in places]
    elif places:
        line = editor.lines[places[-1]]
        editor.lines[places[-1]] = line.with_words([line.words[0], *words[1:]])
    else:
        editor.add(*words)


def _set_script(editor: LineEditor, commands: Sequence[str], hook: Hook | None) -> None:
    """Replace the lines of these script commands by the hook's, in the place of the first."""
    if not (places := editor.indexes_of(*commands)):
        editor.add(commands[0])
        places = editor.indexes_of(*commands)
    gone = {at for place in places for at in script_span(editor.lines, place)}
    new = [editor.new(hook.event, hook.file)] if hook and hook.file else []
    if hook and hook.code:
        start = "@script" if "@script" in commands else f"{hook.event} @script"
        text = f"{start}{hook.code}@end_script{line_end_of(editor.lines)}"
        new += split_lines(text.encode(errors="surrogateescape"))
    editor.lines = [line for at, line in enumerate(editor.lines) if at not in gone]
    editor.lines[places[0] : places[0]] = new


def _short_words(
    arguments: tuple[Argument, ...], values: Mapping[str, Any], defaults: Mapping[str, Any]
) -> list[str]:
    """Return the arguments' words, without those at the end that have their default."""
    needed = [at for at, it in enumerate(arguments, 1) if values[it.name] != defaults.get(it.name)]
    return format_arguments(arguments[: max(needed, default=0)], values)


def _patch_words(command: str, patches: Table[Patch]) -> list[Words]:
    return [[command, *_short_words(PATCH, asdict(patch), {"kind": 0})] for patch in patches]


def _layer_words(stage: Stage) -> list[Words]:
    def numbers(values: dict[str, Any]) -> list[str]:
        plain = asdict(plain_layer(values["kind"]))
        optional = {name: plain[name] for name in _LAST_LAYER_NUMBERS if values["kind"] != "water"}
        return _short_words(layer_arguments(values["kind"]), values, optional)

    return [[layer.kind, layer.image, *numbers(asdict(layer))] for layer in stage.layers]


def _order_words(stage: Stage) -> list[Words]:
    letters = "".join(chr(ord("a") + number) for number in stage.order)
    starts = range(0, len(letters), _LETTERS_A_LINE)
    return [["order", letters[start : start + _LETTERS_A_LINE]] for start in starts]


def _entrance_words(stage: Stage) -> list[Words]:
    pairs = zip(ENTRANCES, stage.entrances, strict=False)
    return [
        [command, *map(str, astuple(entrance))]
        for command, entrance in pairs
        if entrance != Entrance(y=-1) or command == ENTRANCES[len(stage.entrances) - 1]
    ]


_LAST_LAYER_NUMBERS = [
    "water",
    "amplitude",
    "wavelength",
    "wave_speed",
    "speed_ratio",
    "quakes",
    "neon",
]
_OWN_SETTINGS = [it.name for row in (*SETTINGS.values(), ENTRY["music"]) for it in row]
_LISTS: list[tuple[Sequence[str], Callable[[Stage], list[Words]]]] = [
    (LAYERS, _layer_words),
    (["panel"], lambda s: [["panel", *(key or "none" for key in astuple(p))] for p in s.panels]),
    (["frontpanel"], lambda stage: [["frontpanel", key] for key in stage.front_panels]),
    (["order"], _order_words),
    (ENTRANCES, _entrance_words),
    (["wall"], lambda stage: _patch_words("wall", stage.walls)),
    (["hole"], lambda stage: _patch_words("hole", stage.holes)),
    (
        ["basemap"],
        lambda s: [["basemap", *format_arguments(BASE_MAP, asdict(it))] for it in s.base_maps],
    ),
    (["palette"], lambda stage: [["palette", key] for key in stage.palettes]),
    (["load"], lambda stage: [["load", name] for name in stage.loads]),
]


def _with_entries(
    lines: Sequence[Line], wanted: Sequence[Entry], like: Line, end: str
) -> list[Line]:
    """Return the lines with the wanted entries. Reordered entries move with their lines."""
    spans = dict(entry_spans(lines))
    matcher = SequenceMatcher(None, list(spans), [each.id for each in wanted], autojunk=False)
    staying = {
        wanted[b + n].id for _, b, size in matcher.get_matching_blocks() for n in range(size)
    }
    of_the_stage = _places_about_the_stage(lines)
    following: dict[Id | None, list[Line]] = {None: []}
    anchor = None
    for entry in wanted:
        span = spans.get(entry.id, range(0))
        if entry.id in staying:
            anchor = entry.id
            following[anchor] = _entry_lines([lines[at] for at in span], entry, like, end)
        else:
            own = [lines[at] for at in span if at not in of_the_stage]
            following[anchor] += [Line(end), *_entry_lines(own, entry, like, end)]

    written = list(lines)
    for name, span in reversed(spans.items()):
        left = [lines[at] for at in span if at in of_the_stage]
        written[span.start : span.stop] = following.get(name, left)
    first = min((span.start for span in spans.values()), default=len(written))
    written[first:first] = following[None]
    return written


def _places_about_the_stage(lines: Sequence[Line]) -> set[int]:
    """Return the indexes of the lines that belong to no entry, even if they stand inside one."""
    return {
        at
        for place, line in enumerate(lines)
        if line.command in (*SCENERY, *SETTINGS, *HOOKS)
        or (line.command == "music" and is_stage_music(lines, place))
        for at in script_span(lines, place)
    }


def _entry_lines(lines: list[Line], entry: Entry, like: Line, end: str) -> list[Line]:
    """Return one entry's lines, changed to read as `entry`."""
    old = read_entry(entry.id, lines) if lines else None
    if old == entry:
        return lines
    editor, start = LineEditor(lines, like, end, before=("at",)), start_command(entry)
    if old is None or start_command(old) != start:
        first = editor.new(start, *format_arguments(ENTRY[start], asdict(entry)))
        kept = [lines[at] for at in sorted(_places_about_the_stage(lines))]
        editor.lines = [*kept, first, editor.new("at", "0")]
    if isinstance(entry, Spawn):
        _set_spawn_lines(editor, entry)
    elif isinstance(entry, MusicChange) and entry.music and not editor.indexes_of("music"):
        editor.lines.insert(-1, editor.new("music", entry.music))
    own = SPAWN if isinstance(entry, Spawn) else (start, "music")
    grammar = {command: ENTRY[command] for command in (*own, "at")}
    editor.set_values(grammar, _values_of(read_entry(entry.id, editor.lines)), _values_of(entry))
    return editor.lines


def _set_spawn_lines(editor: LineEditor, spawn: Spawn) -> None:
    """Write the details of a spawn that choose their command, or depend on the order of lines."""
    if _is_named(spawn) and not editor.indexes_of("spawn"):
        editor.lines.insert(0, editor.new("spawn", spawn.object or "none"))
    elif not _is_named(spawn):
        editor.remove("spawn")
    had = read_entry(spawn.id, editor.lines)
    assert isinstance(had, Spawn)
    if (had.item, had.item_least_players) != (spawn.item, spawn.item_least_players):
        editor.remove(*ITEMS)
        if spawn.item or spawn.item_needs_partner:
            editor.add(ITEMS[min(max(spawn.item_least_players, 1), 4) - 1], spawn.item or "none")
    if had.least_players != spawn.least_players:
        editor.remove(*PARTNERS)
        if spawn.needs_partner:
            editor.add(PARTNERS[min(spawn.least_players, 4) - 2], "1")
    if had.script != spawn.script:
        _set_script(editor, SPAWN_SCRIPTS, spawn.script)
    if any(getattr(had, name) != getattr(spawn, name) for name in HEALTHS.values()):
        places = editor.indexes_of(*HEALTHS)
        old = [[editor.lines[at].command, str(editor.lines[at].integer(1))] for at in places]
        new = [[it, str(value)] for it, name in HEALTHS.items() if (value := getattr(spawn, name))]
        editor.set_lines(places, old, new)


def _is_named(spawn: Spawn) -> bool:
    return bool(spawn.object) or not spawn.is_stray


def _without_ids(stage: Stage) -> dict[str, object]:
    """Return a stage's fields for comparing, without the derived ids and panel size."""
    parts: dict[str, object] = asdict(replace(stage, unsimulated=(), panel_size=(1, 1)))
    for name in ("walls", "holes"):
        parts[name] = [replace(each, id="") for each in getattr(stage, name)]
    parts["entries"] = [
        replace(it, id="", is_stray=not _is_named(it))
        if isinstance(it, Spawn)
        else replace(it, id="")
        for it in stage.entries
    ]
    parts["scripts"] = set(stage.scripts)
    return parts
