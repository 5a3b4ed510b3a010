"""Changing a model's header commands until they give the wanted Fighter."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from engine.model.damage import Offense
from engine.model.fighter import Fighter
from engine.model.fighter_defaults import death_steps, resolved_fighter
from engine.model.objects import Object
from formats.openbor.header import (
    FASTEST,
    HEADER,
    REMAPS,
    SLOWEST,
    header_values,
    move_words,
    remap_words,
)
from formats.openbor.hooks import with_hooks
from formats.openbor.line_editor import LineEditor
from formats.openbor.modifiers import MODIFIERS, merged, modifier_lines, read_modifier
from formats.openbor.text import Line

UNINDENTED = Line("name none")

_WITHOUT_OFF = (
    *("cannot_be_grabbed", "grab_speed", "model_flag"),
    *("chain", "walking", "weapons", "branch"),
)
"""The values that no word turns off, so that their line has to go."""


def header_editor(lines: Sequence[Line], end: str) -> LineEditor:
    """Return an editor that adds lines before the first animation."""
    return LineEditor(lines, _style_of(lines), end, before=("anim",))


def with_header(
    lines: Sequence[Line], had: Object, wanted: Object, end: str, rewrites: bool
) -> list[Line]:
    """Return the lines with the model-wide commands updated. `rewrites` replaces whole lines."""
    before, after = (obj.fighter or Fighter() for obj in (had, wanted))
    if before.scripts != after.scripts:
        lines = with_hooks(lines, after.scripts, _style_of(lines), end)
    editor = header_editor(lines, end)
    _set_values(editor, had, wanted, rewrites)
    moves = ([["com", *move_words(move)] for move in each.moves] for each in (before, after))
    editor.set_lines(editor.indexes_of("com"), *moves)
    attacking = ([["aiattack", word] for word in each.attacking] for each in (before, after))
    places = [at for at in editor.indexes_of("aiattack") if editor.lines[at].word(1)]
    editor.set_lines(places, *attacking)
    remaps = ([*map(remap_words, obj.remaps)] for obj in (had, wanted))
    editor.set_lines(editor.indexes_of(*REMAPS), *remaps)
    _set_modifiers(editor, "offense", before.offenses, merged(after.offenses))
    _set_modifiers(editor, "defense", before.defenses, merged(after.defenses))
    if (before.death, before.remains) == (after.death, after.remains):
        _order_death_lines(editor, before, after)
    return editor.lines


def comparable_fighter(obj: Object) -> Fighter:
    """Return an object's fighter in a form that is equal for those that OpenBOR takes alike."""
    own, resolved = obj.fighter or Fighter(), resolved_fighter(obj)
    is_usual = death_steps(own) == death_steps(replace(own, remains_last=None))
    return replace(
        resolved,
        # The words themselves, since an unknown one may be meant for a newer engine.
        **{name: getattr(own, name) for name in ("hurts", "hurts_when_thrown", "hunts")},
        remains_last=None if is_usual else own.remains_last,
        offenses=merged(own.offenses),
        defenses=merged(own.defenses),
        scripts=tuple(replace(it, code=it.code.strip()) for it in own.scripts),
    )


def _style_of(lines: Sequence[Line]) -> Line:
    return next((line for line in lines if line.command in HEADER), UNINDENTED)


def _set_values(editor: LineEditor, had: Object, wanted: Object, rewrites: bool) -> None:
    old, new = (header_values(obj) | {"palette": obj.palette} for obj in (had, wanted))
    grammar = HEADER
    if old["speed"] != new["speed"] and not SLOWEST <= float(new["speed"]) <= FASTEST:
        editor.remove("speed", "speedf")
        old["speed"], grammar = 0, {name: row for name, row in HEADER.items() if name != "speed"}
    if new["cannot_be_grabbed"]:
        new["grab_resistance"] = old["grab_resistance"]
    if old["has_no_type"] and not new["has_no_type"]:
        old["behaviour"] = ""
    if new["run_disabled"]:
        grammar = {name: row for name, row in grammar.items() if name != "running"}
    if old["run_disabled"] != new["run_disabled"]:
        editor.remove("running", "run.speed.x")
        old["run_speed"] = None
    if (old["hurts"], old["hunts"]) != (new["hurts"], new["hunts"]):
        editor.set_word(HEADER.get, "hits_enemies", {"hits_enemies": 0})
    for name in _WITHOUT_OFF:
        old[name], new[name] = old[name] or None, new[name] or None
    if not editor.indexes_of("name"):
        old["name"] = ""
    (editor.rewrite_values if rewrites else editor.set_values)(grammar, old, new)


def _set_modifiers(
    editor: LineEditor, stem: str, had: Sequence[Offense], wanted: Sequence[Offense]
) -> None:
    """Write the `offense` or `defense` lines. Those of a row that is unchanged stay as they are."""
    if had == wanted:
        return
    places = editor.indexes_of(*(command for command in MODIFIERS if command.startswith(stem)))
    written = [editor.lines[at] for at in places]
    runs = groupby(written, lambda line: read_modifier(line).kind)
    own = {row: [it.words for it in lines] for row, (_, lines) in zip(had, runs, strict=True)}
    words = [line for row in wanted for line in own.get(row) or modifier_lines(row)]
    editor.set_lines(places, [line.words for line in written], words)


def _order_death_lines(editor: LineEditor, had: Fighter, wanted: Fighter) -> None:
    """Put `falldie` and `nodieblink` in the order that gives the wanted death."""
    if death_steps(had) == death_steps(wanted):
        return
    is_remains_last = death_steps(wanted) == death_steps(replace(wanted, remains_last=True))
    commands = ("nodieblink",) if is_remains_last else ("falldie", "death")
    moved = [editor.lines[at] for at in editor.indexes_of(*commands)][-1:]
    editor.remove(*commands)
    editor.add(commands[0], str(wanted.remains if is_remains_last else wanted.death))
    for line in moved:
        editor.lines[editor.indexes_of(commands[0])[0]] = line
