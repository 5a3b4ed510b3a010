"""Writing a level's text, changing only what differs from the edited Stage."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from msgspec.structs import asdict, astuple, replace

from engine.model.base import Id, Table, tag_of
from engine.model.stage import Entry, Limit, Patch, Spawn, Stage
from formats.openbor.folder import ModuleFiles
from formats.openbor.frame_settings import PLATFORM
from formats.openbor.line_editor import LineEditor, Words, format_arguments
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.read_stage import (
    ENTRANCES,
    ENTRY,
    ENTRY_KINDS,
    LAYER,
    LAYERS,
    SCENERY,
    SETTINGS,
    entry_spans,
    read_entry,
    read_stage,
)
from formats.openbor.text import Line, line_end_of

_PLAIN = Line("spawn\tnone")
_LETTERS_A_LINE = 200


def write_stage(
    lines: Sequence[Line], wanted: Stage, files: ModuleFiles
) -> tuple[list[Line], list[str]]:
    """Return the lines changed to read as `wanted`, and the names of what still does not."""
    had, end = as_written(wanted, lines, files), line_end_of(lines)
    like = next((line for line in lines if line.command in ENTRY and line.words[1:]), _PLAIN)
    editor = LineEditor(_with_entries(lines, wanted.entries, like, end), like, end, ENTRY_KINDS)
    editor.set_values(SETTINGS, asdict(had), asdict(wanted))
    for commands, spell in _LISTS:
        if (old := spell(had)) != (new := spell(wanted)):
            places = editor.indexes_of(*commands)
            editor.set_lines(places, old if len(old) == len(places) else [["?"]] * len(places), new)
    reread, expected = _without_ids(as_written(wanted, editor.lines, files)), _without_ids(wanted)
    lost = [name.replace("_", " ") for name in expected if reread[name] != expected[name]]
    return editor.lines, lost


def as_written(stage: Stage, lines: Sequence[Line], files: ModuleFiles) -> Stage:
    """Return the stage that these lines read as, with the list settings of `stage`."""
    blank = Stage(stage.id, stage.name)
    listed = replace(stage, **{name: getattr(blank, name) for name in _OWN_SETTINGS})
    return read_stage(listed, lines, WarningCollector(files), Table())


def _patch_words(command: str, patches: Table[Patch]) -> list[Words]:
    return [[command, *format_arguments(PLATFORM, asdict(patch))] for patch in patches]


def _layer_words(stage: Stage) -> list[Words]:
    starts = (
        ["fglayer", e.image, "0"] if e.in_front else ["bglayer", e.image] for e in stage.layers
    )
    pairs = zip(starts, stage.layers, strict=True)
    return [[*start, *format_arguments(LAYER, asdict(layer))] for start, layer in pairs]


def _order_words(stage: Stage) -> list[Words]:
    letters = "".join(chr(ord("a") + number) for number in stage.order)
    starts = range(0, len(letters), _LETTERS_A_LINE)
    return [["order", letters[start : start + _LETTERS_A_LINE]] for start in starts]


def _entrance_words(stage: Stage) -> list[Words]:
    pairs = zip(ENTRANCES, stage.entrances, strict=False)
    return [[command, *map(str, astuple(entrance))] for command, entrance in pairs]


_OWN_SETTINGS = [argument.name for row in SETTINGS.values() for argument in row]
_LISTS: list[tuple[Sequence[str], Callable[[Stage], list[Words]]]] = [
    (LAYERS, _layer_words),
    (["panel"], lambda s: [["panel", *(key or "none" for key in astuple(p))] for p in s.panels]),
    (["frontpanel"], lambda stage: [["frontpanel", key] for key in stage.front_panels]),
    (["order"], _order_words),
    (ENTRANCES, _entrance_words),
    (["wall"], lambda stage: _patch_words("wall", stage.walls)),
    (["hole"], lambda stage: _patch_words("hole", stage.holes)),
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
    following: dict[Id | None, list[Line]] = {None: []}
    anchor = None
    for entry in wanted:
        span = spans.get(entry.id, range(0))
        text = list(lines[span.start : span.stop])
        if entry.id in staying:
            anchor = entry.id
            following[anchor] = _entry_lines(text, entry, like, end)
        else:
            own = [line for line in text if not _is_about_the_stage(line)]
            following[anchor] += [Line(end), *_entry_lines(own, entry, like, end)]

    written = list(lines)
    for name, span in reversed(spans.items()):
        left = [line for line in lines[span.start : span.stop] if _is_about_the_stage(line)]
        written[span.start : span.stop] = following.get(name, left)
    first = min((span.start for span in spans.values()), default=len(written))
    written[first:first] = following[None]
    return written


def _is_about_the_stage(line: Line) -> bool:
    return line.command in SCENERY or line.command in SETTINGS


def _entry_lines(lines: list[Line], entry: Entry, like: Line, end: str) -> list[Line]:
    """Return one entry's lines, changed to read as `entry`."""
    editor = LineEditor(lines, like, end, before=("at",))
    start = f"scroll{entry.axis}" if isinstance(entry, Limit) else tag_of(entry)
    if not lines or lines[0].command != start:
        first = editor.new(start, *format_arguments(ENTRY[start], asdict(entry)))
        editor.lines = [first, editor.new("at", "0")]
    had, wanted = asdict(read_entry(entry.id, editor.lines)), asdict(entry)
    if isinstance(entry, Spawn):
        if (had["item"], had["item_needs_partner"]) != (entry.item, entry.item_needs_partner):
            editor.remove("item", "2pitem")
            if entry.item:
                editor.add("2pitem" if entry.item_needs_partner else "item", entry.item)
        wanted["item"] = had["item"]
        if had["alias"] and not entry.alias:
            wanted["alias"] = None
    editor.set_values(ENTRY, had, wanted)
    return editor.lines


def _without_ids(stage: Stage) -> dict[str, object]:
    """Return a stage's fields for comparing, without the derived ids and panel size."""
    parts: dict[str, object] = asdict(replace(stage, unsimulated=(), panel_size=(1, 1)))
    for name in ("walls", "holes", "entries"):
        parts[name] = [replace(each, id="") for each in getattr(stage, name)]
    return parts
