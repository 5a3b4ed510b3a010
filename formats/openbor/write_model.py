"""Writing a model's text, changing only what differs from the edited Object."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Sprite
from engine.model.base import Id, Table, tag_of
from engine.model.objects import Object
from engine.model.scripts import InlineScript
from engine.model.source_text import without_source
from formats.openbor.animation_commands import EVENTS, cancel_words, event_values
from formats.openbor.box_commands import attack_values, build_attack
from formats.openbor.folder import ModuleFiles
from formats.openbor.frame_settings import FrameSettings
from formats.openbor.header import MODEL_WIDE_COMMANDS
from formats.openbor.hooks import with_inline_scripts
from formats.openbor.line_editor import LineEditor, setter_words
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.read_model import animation_spans, read_model
from formats.openbor.text import Line, line_end_of
from formats.openbor.vocabulary import corrected_command
from formats.openbor.write_frames import style_of, write_frames
from formats.openbor.write_header import UNINDENTED, comparable_fighter, header_editor, with_header

_ATTEMPTS = 5
_REWRITING_ATTEMPT = 2
"""The attempt that replaces whole lines. Its text is used only if less is lost by it."""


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
    best: tuple[list[Line], list[str]] | None = None
    # A value may depend on another, as a short jumpframe's speed does on the model's type.
    for attempt in range(_ATTEMPTS):
        lost = _differences(had := read(written), wanted)
        if best is None or attempt <= _REWRITING_ATTEMPT or len(lost) < len(best[1]):
            best = written, lost
        if not lost:
            break
        written = _with_settings(written, had, wanted, end, attempt == _REWRITING_ATTEMPT)
    assert best
    return best


def with_loads(lines: Sequence[Line], models: set[Id]) -> list[Line]:
    """Return the lines with a `load` line for each of `models` that lacks one.

    OpenBOR cannot spawn a `know` model until something loads it.
    """
    header = header_editor(lines, line_end_of(lines))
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
            title = [UNINDENTED.sibling(("anim", animation.id), end)]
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


def _with_settings(
    lines: list[Line], had: Object, wanted: Object, end: str, rewrites: bool
) -> list[Line]:
    """Return the lines with all but the frames updated. `rewrites` replaces lines that differ."""
    written = list(lines)
    for name, span in sorted(dict(animation_spans(lines)).items(), key=lambda it: -it[1].start):
        if (old := had.animations[name]) != (new := wanted.animations[name]):
            text = lines[span.start : span.stop]
            written[span.start : span.stop] = _with_events(text, old, new, end, rewrites)
    return with_header(written, had, wanted, end, rewrites)


def _with_events(
    lines: list[Line], old: Animation, new: Animation, end: str, rewrites: bool
) -> list[Line]:
    """Return an animation's lines with its own commands, such as `loop`, updated."""
    title, *text = with_inline_scripts(lines, new.scripts, style_of(lines), end)
    first = [line.command for line in text if line.command][:1]
    editor = LineEditor(text, style_of(text), end, before=() if rewrites else first)
    had, wanted = event_values(old), event_values(new)
    if old.dives and not new.dives:
        editor.remove("dive")
        had |= dict.fromkeys(each.name for each in EVENTS["jumpframe"])
    elif new.dives and not old.dives:
        editor.remove("jumpframe")
        editor.add("dive", *setter_words(EVENTS["dive"], wanted))
        had |= {"jumpframe": 0, "right": 0, "jump_effect": ""}
        had |= {name: wanted[name] for name in ("up", "forward")}
    (editor.rewrite_values if rewrites else editor.set_values)(EVENTS, had, wanted)
    cancels = ([*map(cancel_words, each.cancels)] for each in (old, new))
    editor.set_lines(editor.indexes_of("cancel"), *cancels)
    return [title, *editor.lines]


def _differences(had: Object, wanted: Object) -> list[str]:
    """Return the names of the animations, and of the object, that differ from `wanted`."""
    lost = [
        each.name
        for each in wanted.animations
        if (found := had.animations.get(each.id)) != each
        and (found is None or _as_text_has_it(found) != _as_text_has_it(each))
    ]
    derived = {"scale": had.scale, "unsimulated": had.unsimulated, "animations": Table[Animation]()}
    first, second = (replace(it, fighter=comparable_fighter(it), **derived) for it in (had, wanted))
    return lost if first == second else [*lost, wanted.name]


def _as_text_has_it(animation: Animation) -> Animation:
    """Return the animation without what a text cannot tell apart, such as the commands' order."""
    blank = Sprite("")

    def plain(frame: Frame) -> Frame:
        kinds = sorted(frame.commands, key=lambda it: (tag_of(it), getattr(it, "style", "")))
        attacks = (build_attack(attack_values(it, blank), blank) for it in frame.attacks)
        bones = (it.box for it in frame.attacks)
        same_boxes = tuple(replace(it, box=box) for it, box in zip(attacks, bones, strict=True))
        return replace(frame, commands=tuple(kinds), attacks=same_boxes)

    return replace(
        animation,
        frames=tuple(map(plain, animation.frames)),
        scripts=tuple(InlineScript(it.code.strip()) for it in animation.scripts),
    )
