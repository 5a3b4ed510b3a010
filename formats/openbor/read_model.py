"""Parsing a model's text into an Object."""

import re
from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from engine.model.animation import Animation, Frame, Sprite
from engine.model.base import Id, Table
from engine.model.fighter import DELAYS_A_SECOND, PIXEL, Cancel
from engine.model.fighter_defaults import with_defaults_kept
from engine.model.fighter_names import animation_id, is_animation, names_to_offer
from engine.model.objects import Object, Remap
from engine.model.scripts import InlineScript
from formats.openbor.animation_commands import (
    EVENTS,
    FRAME_REFERENCES,
    build_animation,
    default_events,
    read_cancel,
    read_event,
)
from formats.openbor.frame_settings import FrameSettings
from formats.openbor.grammar import key_at
from formats.openbor.header import (
    ARROWS,
    HEADER,
    ICONS,
    MODEL_WIDE_COMMANDS,
    REMAPS,
    TYPES,
    read_remap,
)
from formats.openbor.hooks import MODEL_HOOKS, inline_code, read_hook
from formats.openbor.load_warnings import WarningCollector
from formats.openbor.read_header import HeaderReader
from formats.openbor.text import Line, split_lines
from formats.openbor.vocabulary import MODEL_COMMANDS, closest_word, corrected_command, did_you_mean
from formats.paths import fold_path

_NAME_LINE = re.compile(rb"(?<![^\r\n])[ \t]*+name[ \t][^\r\n]*", re.IGNORECASE)
MODELS_NAMED = {
    "dust": slice(1, 4),
    "weapons": slice(1, None),
    "jumpframe": slice(5, 6),
    **dict.fromkeys(("dropframe", "landframe"), slice(2, 3)),
    **dict.fromkeys(
        (
            *("load", "rider", "knife", "fireb", "playshot", "star", "bomb", "playbomb"),
            *("flash", "bflash", "hitflash", "blockflash", "subentity", "custentity"),
            *("custknife", "custpshot", "custstar", "custbomb", "custpbomb", "custpshotw"),
            *("custpshotno", "playshotw", "playshotno", "project"),
            *("attack.effect.hit.flash.model", "attack.effect.block.flash.model"),
        ),
        slice(1, 2),
    ),
}
"""Which of a command's words are the names of other models."""


def animation_spans(lines: Sequence[Line]) -> Iterator[tuple[Id, range]]:
    """Yield each animation's name, and the range of lines from its `anim` to the next."""
    starts = [number for number, line in enumerate(lines) if line.command == "anim"]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield animation_id(lines[start].word(1)), range(start, end)


_READ_BUT_NOT_SIMULATED = ("entitypushing", "onentitycollisionscript", "pfstep")


def read_model(identifier: Id, lines: Sequence[Line], warnings: WarningCollector) -> Object:
    """Return the Object that a model's lines describe, and add any warnings."""
    return _Reader(warnings).model(identifier, warnings.files.with_resolver(lines))


def model_id_in(content: bytes) -> Id:
    """Return the id that a model's first `name` line gives it. Included files do not count."""
    found = _NAME_LINE.search(content)
    return fold_path(split_lines(found[0])[0].word(1)) if found else ""


def check_model_names(
    lines: Sequence[Line], models: Container[Id], warnings: WarningCollector
) -> None:
    """Add a warning for each model that the lines name and that is not in `models`."""
    for line in lines:
        if named := MODELS_NAMED.get(line.command):
            for position in range(len(line.words))[named]:
                # Old modules write 0 for none.
                if line.words[position] != "0":
                    warnings.check_model(line, position, models)


class _Reader:
    def __init__(self, warnings: WarningCollector) -> None:
        self._warnings = warnings
        self._header = HeaderReader(warnings.files.model_list)
        self._lines: Sequence[Line] = ()
        self._sizes_at: dict[Id, tuple[float, float]] = {}
        """The `jumpheight` and `grabdistance` in force at each animation's `anim` line."""
        self._remaps: list[Remap] = []
        self._delay = 0

    def model(self, identifier: Id, lines: Sequence[Line]) -> Object:
        spans = list(animation_spans(lines))
        self._lines = lines
        for place, line in enumerate(lines[: spans[0][1].start if spans else None]):
            if line.command:
                self._read_header_line(line, place)
        animations: dict[Id, Animation] = {}
        for name, span in spans:
            self._warnings.where["animation"] = name
            if name in animations:
                self._warnings.add_harmless(
                    lines[span.start], f"{name} is repeated, and only this one counts"
                )
            animations[name] = self._read_animation(name, span)
        if not animations:
            self._warnings.add_harmless(Line(""), "this model has no animations")
        header = self._header.values
        default = next((remap.original for remap in self._remaps if remap.original), None)
        palette = header.get("palette", default or _first_image(animations))
        obj = Object(
            identifier,
            header.get("name") or identifier,
            header.get("behaviour") or "none",
            header.get("health", 0),
            scale=PIXEL,
            tick_rate=DELAYS_A_SECOND,
            fighter=self._header.fighter(),
            palette=self._warnings.files.image(palette),
            remaps=tuple(self._remaps),
            unsimulated=self._warnings.unsimulated,
        )
        final = self._header.sizes
        return replace(
            obj,
            animations=Table(
                each
                if (sizes := self._sizes_at[name]) == final
                else with_defaults_kept(each, *sizes)
                for name, each in animations.items()
            ),
        )

    def _read_header_line(self, line: Line, place: int) -> None:
        """Read a command about the whole model, which may be anywhere in the file."""
        command, header, warnings = line.command, self._header.values, self._warnings
        if command in _READ_BUT_NOT_SIMULATED:
            warnings.add_unsimulated(command)
        if command in REMAPS:
            remap = read_remap(line)
            files = (warnings.check_file(line, key, "file") for key in (remap.file, remap.original))
            self._remaps.append(Remap(*files))
        elif command == "palette" and "palette" in header and header["palette"]:
            return  # A model keeps its first palette.
        elif command in MODEL_WIDE_COMMANDS:
            self._header.read(line)
            if command == "type" and (word := line.word(1).lower()) not in TYPES:
                warnings.add(line, f"{word} is no type{did_you_mean(word, frozenset(TYPES))}")
            elif command in ("palette", "diesound", "icon") or command in ICONS:
                name = HEADER[command][0].name
                header[name] = warnings.check_file(line, header[name], "file")
            elif name := ARROWS.get(command, ""):
                image = warnings.check_file(line, header[name].image, "file")
                header[name] = replace(header[name], image=image)
        elif command in MODEL_HOOKS:
            header["scripts"] += (read_hook(self._lines, place),)
        elif command == "frame":
            warnings.add(line, "this frame is in no animation")
        elif command == "delay":
            self._delay = line.integer(1)
        else:
            warnings.skip_command(line, MODEL_COMMANDS)
            if corrected_command(command):
                warnings.add_unsimulated(command)

    def _read_animation(self, name: Id, span: range) -> Animation:
        lines, self._sizes_at[name] = self._lines[span.start : span.stop], self._header.sizes
        warnings, settings, values = (
            self._warnings,
            FrameSettings(self._delay),
            default_events(name),
        )
        frames: list[Frame] = []
        cancels: list[Cancel] = []
        references: dict[str, Line] = {}
        scripts: list[InlineScript] = []
        calls = 0
        for place, line in enumerate(lines[1:], span.start + 1):
            command = line.command
            if command == "frame":
                frames.append(settings.frame(warnings.check_sprite(line)))
                settings.end_frame()
            elif not command:
                continue
            elif settings.apply(line):
                if command in ("sound", "hitfx"):
                    warnings.check_file(line, key_at(line, 1), "sound")
                elif command == "@cmd":
                    calls += 1
                elif command == "alphamask":
                    settings.values["mask"] = warnings.check_file(line, key_at(line, 1), "mask")
            elif command in EVENTS:
                read_event(values, line, len(frames), self._header.values)
                references[command] = line
            elif command == "cancel":
                cancels.append(read_cancel(line))
            elif command == "@script":
                scripts.append(InlineScript(inline_code(self._lines, place), calls))
            else:
                self._read_header_line(line, place)
        self._delay = settings.values["delay"]

        if not is_animation(name):
            known = names_to_offer(())
            cause = f"OpenBOR has no animation called {name}{did_you_mean(name, known)}"
            warnings.add(lines[0], cause, name, closest_word(name, known))
        if not frames:
            warnings.add_harmless(lines[0], f"{name} has no frames", f"empty {name}")
        for command, line in references.items():
            if (number := values.get(FRAME_REFERENCES.get(command, ""), -1)) >= len(frames) > 0:
                past = f"{command} {number} is past the last frame, {len(frames) - 1}"
                warnings.add_harmless(line, past, command)
        animation = build_animation(name, values, frames, cancels)
        return replace(animation, scripts=tuple(scripts)) if scripts else animation


def _first_image(animations: dict[Id, Animation]) -> Id:
    pictures = (frame.picture for each in animations.values() for frame in each.frames)
    return next((p.image for p in pictures if isinstance(p, Sprite) and p.image), "")
