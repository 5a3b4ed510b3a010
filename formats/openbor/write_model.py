"""Changing a model's text just enough that it reads as the edited Object.

The text is replayed as the reader plays it. Before each `frame` line, whatever differs from the
wanted frame is put right: in the line that set it for this frame, or else in a new line. Since
settings stick, that also gives later frames their old values back.
"""

import copy
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from engine.model.animation import Animation, Attack, Box, Frame, Jump, Marker, Sprite
from engine.model.commands import PlaySound
from engine.model.objects import Object
from formats.openbor.read_model import MARKERS, animation_spans
from formats.openbor.settings import DOTTED, Area, Settings, arguments_of, is_attack, kind_of
from formats.openbor.text import Line, line_end_of, spelt


def write_model(lines: Sequence[Line], before: Object, after: Object) -> list[Line]:
    spans = list(animation_spans(lines))
    in_force = dict(spans)
    written = list(lines[: spans[0][1].start] if spans else lines)
    line_end, settings = line_end_of(lines), Settings()
    for name, span in spans:
        settings, text = Settings(settings.delay), list(lines[span.start : span.stop])
        wanted = after.animations.get(name) if in_force[name] == span else None
        if wanted:
            text = _with_markers(text, before.animations[name], wanted, line_end)
        frames = iter(wanted.frames if wanted else ())
        for lead, frame_line in _by_frame(text):
            block = _Block(lead, frame_line, settings, line_end)
            if frame_line and (frame := next(frames, None)):
                block.fit(frame)
            settings = block.settings()
            settings.end_frame()
            written += [*block.lines, *([frame_line] if frame_line else [])]
    return written


def _by_frame(lines: Sequence[Line]) -> Iterator[tuple[list[Line], Line | None]]:
    lead: list[Line] = []
    for line in lines:
        if line.command == "frame":
            yield lead, line
            lead = []
        else:
            lead.append(line)
    yield lead, None


def _with_markers(lines: list[Line], old: Animation, new: Animation, line_end: str) -> list[Line]:
    for command in MARKERS:
        was, marker = getattr(old, command), getattr(new, command)
        places = [number for number, line in enumerate(lines) if line.command == command]
        if marker == was:
            continue
        if marker is None:
            lines = [line for line in lines if line.command != command]
        elif not places:
            like = next(line for line in lines if line.command == "frame")
            lines.insert(1, like.sibling([command, *_marker_words(marker)], line_end))
        else:
            line = lines[places[-1]]
            only_moved = _marker_words(was)[1:] == _marker_words(marker)[1:]
            words = [str(marker.frame), *line.words[2:]] if only_moved else _marker_words(marker)
            lines[places[-1]] = line.reworded([line.words[0], *words])
    return lines


def _marker_words(marker: Marker) -> list[str]:
    launch = marker.launch if isinstance(marker, Jump) else None
    speeds = map(spelt, (launch.up, launch.forward, launch.right)) if launch else ()
    return [str(marker.frame), *speeds, *([marker.effect] if marker.effect else [])]


class _Block:
    """The lines between one `frame` line and the one before it."""

    def __init__(self, lines: list[Line], frame: Line | None, before: Settings, end: str) -> None:
        self.lines = lines
        self._frame, self._before, self._line_end = frame, before, end

    def settings(self) -> Settings:
        settings = copy.deepcopy(self._before)
        for line in self.lines:
            settings.apply(line)
        return settings

    def fit(self, frame: Frame) -> None:
        sprite, now = frame.picture, self.settings()
        if not isinstance(sprite, Sprite) or now.frame(sprite.image) == frame:
            return
        if now.delay != frame.delay:
            self._set("delay", str(frame.delay))
        if now.offset != (sprite.x, sprite.y):
            self._set("offset", str(sprite.x), str(sprite.y))
        sound = next((c.sound for c in frame.commands if isinstance(c, PlaySound)), "")
        if sound and sound != now.sound:
            self._set("sound", sound)
        elif not sound:
            self.lines = [line for line in self.lines if line.command != "sound"]
        self._fit_boxes("bbox", now.bodies, [_area(box, sprite) for box in frame.bodies])
        self._fit_boxes("attack", now.attacks, [_blow(each, sprite) for each in frame.attacks])

    def _set(self, command: str, *arguments: str) -> None:
        place = self._last(lambda each: each == command)
        if place is None:
            self._add(command, *arguments)
        else:
            self.lines[place] = self.lines[place].reworded([self.lines[place].words[0], *arguments])

    def _add(self, *words: str) -> None:
        assert self._frame is not None
        self.lines.append(self._frame.sibling(words, self._line_end))

    def _last(self, matches: Callable[[str], bool], index: int | None = None) -> int | None:
        """The place of the last such command, among those for one of the frame's boxes."""
        found, current = None, 0
        for place, line in enumerate(self.lines):
            if line.command == "collision.index":
                current = line.whole(1)
            elif matches(line.command) and index in (None, current):
                found = place
        return found

    def _fit_boxes(self, owner: str, now: dict[int, Area], wanted: list[Area]) -> None:
        used = sorted(index for index, area in now.items() if area.is_on)
        spare = [index for index in range(len(used) + len(wanted)) if index not in used]
        indexes = sorted(used + spare[: max(len(wanted) - len(used), 0)])
        for index, area in zip_longest(indexes, wanted):
            if area is None:
                self._write_box(owner, index, Area())
            elif self._differences(owner, index, area):
                self._mend_box(owner, index, area)

    def _differences(self, owner: str, index: int, wanted: Area) -> list[str]:
        settings = self.settings()
        area = (settings.bodies if owner == "bbox" else settings.attacks).get(index, Area())
        fields = ("kind", *dict.fromkeys(DOTTED.values()))
        return [name for name in fields if getattr(area, name) != getattr(wanted, name)]

    def _mend_box(self, owner: str, index: int, wanted: Area) -> None:
        for name in self._differences(owner, index, wanted):
            dotted = {f"{owner}.{command}" for command, field in DOTTED.items() if field == name}
            if (place := self._last(dotted.__contains__, index)) is not None:
                line = self.lines[place]
                self.lines[place] = line.reworded([line.words[0], str(getattr(wanted, name))])
        if self._differences(owner, index, wanted):
            self._write_box(owner, index, wanted)
        if self._differences(owner, index, wanted):
            self._select(index)
            self._add(f"{owner}z", str(wanted.behind), str(wanted.before))

    def _write_box(self, owner: str, index: int, wanted: Area) -> None:
        command = owner if wanted.kind == "normal" else wanted.kind
        place = self._last("bbox".__eq__ if owner == "bbox" else is_attack, index)
        old = Line("") if place is None else self.lines[place]
        if place is not None and kind_of(old.command) == wanted.kind:
            command = old.words[0]
        # A number that means the same keeps its spelling, and zeros at the end stay unwritten.
        words = [command]
        for position, name in enumerate(arguments_of(command.lower()), 1):
            is_same = name == "frozen" or old.whole(position) == getattr(wanted, name)
            words.append(old.word(position) if is_same else str(getattr(wanted, name)))
        while len(words) > 5 and not words[-1]:
            words.pop()
        words = [word or "0" for word in words]
        if place is None:
            self._select(index)
            self._add(*words)
        else:
            self.lines[place] = old.reworded([*words, *old.words[len(words) :]])

    def _select(self, index: int) -> None:
        if self.settings().index != index:
            self._add("collision.index", str(index))


def _area(box: Box, sprite: Sprite) -> Area:
    width, height = box.front - box.back, box.top - box.bottom
    return Area(box.back + sprite.x, sprite.y - box.top, width, height, -box.left, box.right)


def _blow(attack: Attack, sprite: Sprite) -> Area:
    area = _area(attack.box, sprite)
    area.kind, area.damage, area.knockdown = attack.kind, attack.damage, attack.knockdown
    area.unblockable, area.no_flash = int(attack.unblockable), int(attack.no_flash)
    area.pause = attack.pause
    return area
