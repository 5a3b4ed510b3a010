"""Splitting a model's text between its Object and its Animations, and joining it again.

An animation's `source` is its section, with the comment above it. The object's is the rest of the
file, with an `@animation NAME` line where each section stood. Copies of the section's model-wide
lines follow, up to `@end_animation`. They stay if the animation is deleted.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from engine.model.animation import Animation
from engine.model.base import Id, Table
from engine.model.fighter_names import animation_id
from engine.model.objects import Object
from formats.openbor.animation_commands import EVENTS
from formats.openbor.folder import ModuleFiles
from formats.openbor.frame_settings import FrameSettings
from formats.openbor.header import MODEL_WIDE_COMMANDS
from formats.openbor.read_model import animation_spans
from formats.openbor.read_stage import SCENERY, SETTINGS
from formats.openbor.stage_entries import ENTRY, SPAWN_SCRIPTS
from formats.openbor.text import Line, line_end_of, split_lines

_PLACE, _END = "@animation ", "@end_animation\n"
_IN_FIELDS = frozenset(
    (*MODEL_WIDE_COMMANDS, *EVENTS, *SETTINGS, *ENTRY, *SCENERY, "anim", "frame", "cancel")
) - {"load", *SPAWN_SCRIPTS} | {_PLACE.strip(), _END.strip()}


def own_text(lines: Iterable[Line]) -> tuple[str, ...]:
    """Return the text of the lines that do not come from an included file."""
    return tuple([line.text for line in lines if not line.is_included])


def encode_source(source: Sequence[str]) -> bytes:
    """Return a `source` as a file's bytes. Only its last line may lack a line end."""
    first = source[0] if source else ""
    end = first[len(first.rstrip("\r\n")) :] or "\n"
    ended = [text if text.endswith(("\r", "\n")) else text + end for text in source[:-1]]
    return "".join([*ended, *source[-1:]]).encode(errors="surrogateescape")


def parse_source(source: Sequence[str]) -> list[Line]:
    """Return a `source` as lines."""
    return split_lines(encode_source(source))


def with_source(obj: Object, file: Id, lines: Sequence[Line]) -> Object:
    """Return the object that was read from `lines`, holding their text."""
    rest, position, sections = list[str](), 0, {}
    model_wide = set(filter(_is_model_wide, {line.command for line in lines}))
    for name, span in sorted(dict(animation_spans(lines)).items(), key=lambda it: it[1].start):
        if lines[span.start].is_included:
            sections[name] = own_text(inlined(lines[span.start : _comment_start(lines, span.stop)]))
            continue
        start, stop = _comment_start(lines, span.start), _end_of_section(lines, span)
        section = lines[start:stop]
        sections[name] = own_text(section)
        shared = own_text([line for line in section if line.command in model_wide])
        rest += [*own_text(lines[position:start]), f"{_PLACE}{name}\n"]
        rest += [*shared, _END] if shared else []
        position = stop
    animations = Table(replace(each, source=sections[each.id]) for each in obj.animations)
    source = (*rest, *own_text(lines[position:]))
    return replace(obj, file=file, source=source, animations=animations)


def model_text(obj: Object) -> tuple[list[str], list[Animation]]:
    """Return a model's whole text, and the animations that have no place in it."""
    placed_names, owners = placed_animations(obj), dict[Id, Animation]()
    names = [(_name_in_source(each), each) for each in obj.animations if each.source]
    for name, each in sorted(names, key=lambda pair: pair[0] != pair[1].id):
        if name in placed_names:
            owners.setdefault(name, each)
    text: list[str] = []
    for name, piece in _pieces(obj.source):
        if owner := owners.get(name):
            text += owner.source if owner.id == name else _renamed_source(owner)
            kept = {line.strip() for line in owner.source} if piece else set()
            piece = [line for line in piece if line.strip() not in kept]
        text += piece
    placed = {each.id for each in owners.values()}
    return text, [each for _, each in names if each.id not in placed]


def model_lines(obj: Object, files: ModuleFiles, inline: bool = False) -> list[Line]:
    """Return the lines for the writer to start from. `inline` copies in what they include."""
    text, unplaced = model_text(obj)
    lines = files.lines_of(encode_source(text), (obj.file,))
    for animation in unplaced:
        span = dict(animation_spans(lines)).get(animation.id)
        if span and lines[span.start].is_included:
            if inline:
                lines[span.start : span.stop] = parse_source(_renamed_source(animation))
        else:
            end = line_end_of(lines)
            copy = [it.rstrip("\r\n") + end for it in copied_source(_renamed_source(animation))]
            lines += [Line(end), *files.lines_of(encode_source(copy), (obj.file,))]
    return inlined(lines) if inline else lines


def inlined(lines: Iterable[Line]) -> list[Line]:
    """Return the lines with what they include as their own, and without the `@include` lines."""
    return [replace(line, is_included=False) for line in lines if line.command != "@include"]


def copied_source(source: Sequence[str]) -> tuple[str, ...]:
    """Return an animation's text for use elsewhere, without the lines about its whole model."""
    lines = [line for line in parse_source(source) if not _is_model_wide(line.command)]
    while lines and not lines[-1].text.strip():
        lines.pop()
    return own_text(lines)


def placed_animations(obj: Object) -> set[Id]:
    """Return the names of the animations that the object's own text had when it was read."""
    return {line[len(_PLACE) :].strip() for line in obj.source if line.startswith(_PLACE)}


def not_in_fields(source: Sequence[str]) -> list[str]:
    """Return what only the text holds: its scripts, comments and unsimulated commands."""
    found, settings = [], FrameSettings(0)
    for line in parse_source(source):
        is_held = line.command in _IN_FIELDS or settings.apply(line)
        found.append("".join(line.text.partition("#")[1:]) if is_held else line.text)
    return [text.strip() for text in found if text.strip()]


def _pieces(source: Sequence[str]) -> Iterator[tuple[Id, list[str]]]:
    """Yield each `@animation` with the lines that it holds, and other lines under no name."""
    name, piece = "", list[str]()
    for line in source:
        if line.strip() == _END.strip():
            yield name, piece
            name, piece = "", []
        elif line.startswith(_PLACE):
            yield from ((name, []), ("", piece))
            name, piece = line[len(_PLACE) :].strip(), []
        else:
            piece.append(line)
    yield from ((name, []), ("", piece))


def _is_model_wide(command: str) -> bool:
    return command in MODEL_WIDE_COMMANDS or (command.endswith("script") and command[0] != "@")


def _comment_start(lines: Sequence[Line], start: int) -> int:
    """Return where the comment begins that stands directly above a line."""
    while start and not (above := lines[start - 1]).is_included:
        text = above.text.lstrip()
        if not text.startswith("#") or "@end_script" in text.lower():
            break
        start -= 1
    return start


def _end_of_section(lines: Sequence[Line], span: range) -> int:
    """Return the index after an animation's last line, before the next one's comment."""
    stop = span.stop
    if stop == len(lines):
        return stop
    if not lines[stop].is_included:
        return _comment_start(lines, stop)
    # The `@include` that brings the next animation belongs to the model.
    return max(place for place in span if not lines[place].is_included)


def _anim_line(source: Sequence[str]) -> tuple[int, Line] | None:
    """Return the index and the line of the first `anim` line, or None."""
    lines = (line for text in source for line in parse_source([text or "\n"])[:1])
    return next(((n, line) for n, line in enumerate(lines) if line.command == "anim"), None)


def _name_in_source(animation: Animation) -> Id:
    title = _anim_line(animation.source)
    return animation_id(title[1].word(1)) if title else ""


def _renamed_source(animation: Animation) -> list[str]:
    """Return an animation's text under the name that it has now."""
    text = list(animation.source)
    if (title := _anim_line(text)) is None:
        return [f"anim {animation.id}", *text]
    place, line = title
    if animation_id(line.word(1)) != animation.id:
        text[place] = line.with_words([line.words[0], animation.id, *line.words[2:]]).text
    return text
