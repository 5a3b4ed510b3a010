"""Writing a model's text, changing only what differs from the edited Object."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from engine.model.animation import Animation, Frame
from engine.model.base import Id, Table, tag_of
from engine.model.fighter import Fighter
from engine.model.objects import Object, Remap
from engine.model.source_text import without_source
from formats.openbor.animation_commands import EVENTS, cancel_words, event_values
from formats.openbor.folder import ModuleFiles
from formats.openbor.frame_settings import FrameSettings
from formats.openbor.header import (
    FASTEST,
    HEADER,
    MODEL_WIDE_COMMANDS,
    REMAPS,
    SLOWEST,
    header_values,
    move_words,
    remap_words,
)
from formats.openbor.line_editor import LineEditor
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.read_model import animation_spans, read_model
from formats.openbor.text import Line, line_end_of
from formats.openbor.vocabulary import corrected_command
from formats.openbor.write_frames import style_of, write_frames

_UNINDENTED = Line("name none")


def write_model(
    lines: Sequence[Line], wanted: Object, files: ModuleFiles
) -> tuple[list[Line], list[str]]:
    """Return the lines changed to read as `wanted`, and the names of what still does not."""
    wanted = without_source(wanted)

    def read(text: Sequence[Line]) -> Object:
        return read_model(wanted.id, text, WarningCollector(files))

    end = line_end_of(lines)
    # A misspelt word stays among what is not simulated until it is put right.
    lines = [
        line if line.command in wanted.unsimulated else with_typo_corrected(line) for line in lines
    ]
    written = _with_frames(lines, read(lines), wanted, end)
    # A value may depend on another, as a short jumpframe's speed does on the model's type.
    for _ in range(3):
        had = read(written)
        if not (lost := _differences(had, wanted)):
            break
        written = _with_header(_with_events(written, had, wanted, end), had, wanted, end)
    return written, [*lost]


def with_loads(lines: Sequence[Line], models: set[Id]) -> list[Line]:
    """Return the lines with a `load` line for each of `models` that lacks one.

    OpenBOR cannot spawn a `know` model until something loads it.
    """
    header = _header_editor(lines, line_end_of(lines))
    for name in sorted(models - {it.word(1).lower() for it in lines if it.command == "load"}):
        header.add("load", name)
    return header.lines


def with_typo_corrected(line: Line) -> Line:
    """Return the line with a misspelt command corrected."""
    meant = corrected_command(line.command)
    return line.with_words([meant, *line.words[1:]]) if meant else line


def _with_frames(lines: Sequence[Line], had: Object, wanted: Object, end: str) -> list[Line]:
    """Return the lines with the wanted animations and frames."""
    spans = list(animation_spans(lines))
    in_force = dict(spans)
    written = list(lines[: spans[0][1].start if spans else None])
    delay_was = delay = _delay_after(written, 0)
    for name, span in spans:
        old = text = lines[span.start : span.stop]
        animation = wanted.animations.get(name)
        if animation is None:
            text = [line for line in old if line.command in MODEL_WIDE_COMMANDS]
        elif in_force[name] == span:
            frames = had.animations[name].frames
            if frames != animation.frames or delay != delay_was:
                text = write_frames(old, frames, animation.frames, delay, end)
        delay_was, delay = _delay_after(old, delay_was), _delay_after(text, delay)
        written += text
    for animation in wanted.animations:
        if animation.id not in in_force:
            title = [_UNINDENTED.sibling(("anim", animation.id), end)]
            text = write_frames(title, (), animation.frames, delay, end)
            delay = _delay_after(text, delay)
            written += [Line(end), *text]
    return written


def _delay_after(lines: Sequence[Line], delay: int) -> int:
    """Return the `delay` in force after the lines."""
    settings = FrameSettings(delay)
    for line in lines:
        if line.command == "delay":
            settings.apply(line)
    return int(settings.values["delay"])


def _with_events(lines: list[Line], had: Object, wanted: Object, end: str) -> list[Line]:
    """Return the lines with each animation's own commands, such as `loop`, updated."""
    written = list(lines)
    for name, span in sorted(dict(animation_spans(lines)).items(), key=lambda it: -it[1].start):
        old, new = had.animations[name], wanted.animations[name]
        if old != new:
            text = lines[span.start + 1 : span.stop]
            first = [line.command for line in text if line.command][:1]
            editor = LineEditor(text, style_of(text), end, before=first)
            editor.set_values(EVENTS, event_values(old), event_values(new))
            cancels = ([*map(cancel_words, each.cancels)] for each in (old, new))
            editor.set_lines(editor.indexes_of("cancel"), *cancels)
            written[span.start + 1 : span.stop] = editor.lines
    return written


def _header_editor(lines: Sequence[Line], end: str) -> LineEditor:
    """Return an editor that adds lines before the first animation."""
    like = next((line for line in lines if line.command in HEADER), _UNINDENTED)
    return LineEditor(lines, like, end, before=("anim",))


def _with_header(lines: list[Line], had: Object, wanted: Object, end: str) -> list[Line]:
    """Return the lines with the model-wide commands updated."""
    editor = _header_editor(lines, end)
    old, new = (header_values(obj) | {"palette": obj.palette} for obj in (had, wanted))
    grammar = HEADER
    if old["speed"] != new["speed"] and not SLOWEST <= float(new["speed"]) <= FASTEST:
        editor.remove("speed", "speedf")
        old["speed"], grammar = 0, {name: row for name, row in HEADER.items() if name != "speed"}
    editor.set_values(grammar, old if editor.indexes_of("name") else old | {"name": ""}, new)
    fighters = (obj.fighter or Fighter() for obj in (had, wanted))
    moves = ([["com", *move_words(move)] for move in each.moves] for each in fighters)
    editor.set_lines(editor.indexes_of("com"), *moves)
    remaps = ([*map(remap_words, obj.remaps)] for obj in (had, wanted))
    editor.set_lines(editor.indexes_of(*REMAPS), *remaps)
    return with_remaps_renumbered(editor.lines, had.remaps, wanted.remaps)


def _differences(had: Object, wanted: Object) -> list[str]:
    """Return the names of the animations, and of the object, that differ from `wanted`."""
    lost = [
        each.name
        for each in wanted.animations
        if (found := had.animations.get(each.id)) != each
        and (found is None or _with_sorted_commands(found) != _with_sorted_commands(each))
    ]
    derived = {"scale": had.scale, "unsimulated": had.unsimulated, "animations": Table[Animation]()}
    described = replace(wanted, fighter=wanted.fighter or Fighter(), **derived)
    return lost if replace(had, **derived) == described else [*lost, wanted.name]


def _with_sorted_commands(animation: Animation) -> Animation:
    """Return the animation with each frame's commands sorted, as the text has no order."""

    def ordered(frame: Frame) -> Frame:
        kinds = sorted(frame.commands, key=lambda it: (tag_of(it), getattr(it, "style", "")))
        return replace(frame, commands=tuple(kinds))

    return replace(animation, frames=tuple(map(ordered, animation.frames)))


def with_remaps_renumbered(
    lines: Sequence[Line], had: Sequence[Remap], wanted: Sequence[Remap]
) -> list[Line]:
    """Return the lines with their remap numbers updated. A removed remap becomes 0."""
    numbers = _new_numbers(had, wanted)

    def renumbered(line: Line) -> Line:
        count = 2 if line.command == "hmap" else 1
        old = [line.integer(1), line.integer(count)]
        if not 0 < old[0] <= min(old[1], len(had)):
            return line
        left = [new for number, new in numbers.items() if old[0] <= number <= old[1]] or [0]
        new = [left[0], left[-1] if old[1] <= len(had) else old[1]]
        words = [line.words[0], *map(str, new[:count]), *line.words[count + 1 :]]
        return line if new == old else line.with_words(words)

    return [renumbered(it) if it.command in ("fmap", "komap", "hmap") else it for it in lines]


def _new_numbers(had: Sequence[Remap], wanted: Sequence[Remap]) -> dict[int, int]:
    """Return the new number of each remap that is left, even if its file has changed."""
    changes = SequenceMatcher(None, had, wanted, autojunk=False).get_opcodes()
    return {
        old + 1: new + 1
        for _, first, last, start, stop in changes
        for old, new in zip(range(first, last), range(start, stop), strict=False)
    }
