"""Changing an animation's lines until they give the wanted frames.

The lines are applied in order, as in reading. Before each `frame` line, whatever differs from the
wanted frame is put right: in the line that set it for this frame, or else in a new line. Since
settings stick, that also gives later frames their old values back.
"""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product, zip_longest

from msgspec.structs import asdict

from engine.model.animation import Frame, Sprite, Style
from engine.model.commands import Script
from formats.openbor.box_commands import (
    ATTACK,
    BODY,
    NO_ATTACK,
    NO_BODY,
    PUSH_BOX,
    RECTANGLE,
    attack_values,
    body_values,
    box_arguments,
    is_attack,
    is_box_set,
)
from formats.openbor.drawmethod import STYLE_COMMANDS, sets_whole_style, style_lines
from formats.openbor.frame_settings import (
    FRAME,
    ONE_FRAME_COMMANDS,
    PLATFORM,
    FrameSettings,
    frame_values,
)
from formats.openbor.grammar import Argument, Grammar, Values
from formats.openbor.line_editor import LineEditor, format_arguments, position_of, setter_words
from formats.openbor.text import Line

_INDENTED = Line("\tframe\tnone")


def style_of(lines: Sequence[Line]) -> Line:
    """Return the line whose spacing an animation's new lines should copy."""
    return next((line for line in lines if line.command == "frame"), _INDENTED)


def write_frames(
    lines: Sequence[Line], old: Sequence[Frame], new: Sequence[Frame], delay: int, line_end: str
) -> list[Line]:
    """Return an animation's lines, changed to give the `new` frames.

    `old` is what the lines were read as, and `delay` is the one in force before them.
    """
    places = [place for place, line in enumerate(lines) if line.command == "frame"]
    starts = [1, *(place + 1 for place in places)]
    written, lead, settings = [lines[0]], list[Line](), FrameSettings(delay)
    pairs = list(_match_frames(old, new))
    origins = _origins(old, new, pairs)
    for was, now in pairs:
        own = list(lines[starts[was] : places[was]]) if was is not None else []
        if now is None:
            lead += [line for line in own if line.command not in ONE_FRAME_COMMANDS]
            continue
        sprite = new[now].picture
        if not isinstance(sprite, Sprite):
            continue
        like = style_of(lines) if was is None else lines[places[was]]
        block = _Block([*lead, *own], like, line_end, settings)
        block.set_frame(new[now], sprite)
        # A frame that was moved takes its own line along, with the comment on it.
        origin = origins.get(now)
        like = (
            block.new("frame", sprite.image or "none") if origin is None else lines[places[origin]]
        )
        if origin is not None and _image(old[origin]) != sprite.image:
            like = like.with_words([like.words[0], sprite.image or "none"])
        written += [*block.lines, like]
        lead, settings = [], block.settings()
        settings.end_frame()
    return [*written, *lead, *lines[starts[-1] :]]


def frame_origins(old: Sequence[Frame], new: Sequence[Frame]) -> dict[int, int]:
    """Return the old number of each new frame that is an old one, moved or edited."""
    return _origins(old, new, list(_match_frames(old, new)))


def _image(frame: Frame) -> str:
    return frame.picture.image if isinstance(frame.picture, Sprite) else ""


def _match_frames(
    old: Sequence[Frame], new: Sequence[Frame]
) -> Iterator[tuple[int | None, int | None]]:
    """Yield old and new frame numbers that correspond. None is an inserted or deleted frame."""
    # Of two equal frames, the first is taken for the old one and the second for its copy.
    unequal = (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    same = len(old) if len(old) == len(new) else next(unequal, min(len(old), len(new)))
    yield from ((number, number) for number in range(same))
    olds, news = range(same, len(old)), range(same, len(new))
    matcher = SequenceMatcher(None, old[same:], new[same:], autojunk=False)
    for _, first, last, start, stop in matcher.get_opcodes():
        yield from zip_longest(olds[first:last], news[start:stop])


def _origins(
    old: Sequence[Frame], new: Sequence[Frame], pairs: list[tuple[int | None, int | None]]
) -> dict[int, int]:
    """Return what `frame_origins` does, from the pairs that `_match_frames` gave."""
    origins: dict[int, int] = {}
    in_place = [(was, now) for was, now in pairs if was is not None and now is not None]

    def match(look: Callable[[Frame], object]) -> None:
        spare = set(range(len(old))) - set(origins.values())
        anywhere = product(sorted(spare), (n for n in range(len(new)) if n not in origins))
        for candidates in (in_place, anywhere):
            for was, now in candidates:
                if was in spare and now not in origins and look(old[was]) == look(new[now]):
                    origins[now] = was
                    spare.remove(was)

    match(lambda frame: frame)
    match(_image)
    taken = set(origins.values())
    return {now: was for was, now in in_place if was not in taken} | origins


class _Block(LineEditor):
    """The lines between one `frame` line and the one before it."""

    def __init__(self, lines: list[Line], like: Line, line_end: str, start: FrameSettings) -> None:
        super().__init__(lines, like, line_end)
        self._start = start

    def settings(self) -> FrameSettings:
        """Return the settings in force after these lines."""
        settings = self._start.copy()
        for line in self.lines:
            settings.apply(line)
        return settings

    def set_frame(self, frame: Frame, sprite: Sprite) -> None:
        """Change the lines so that the next `frame` line gives this frame."""
        now = self.settings()
        had = now.frame(sprite.image)
        if had == frame:
            return
        assert isinstance(had.picture, Sprite)
        self.set_values(FRAME, frame_values(had, had.picture), frame_values(frame, sprite))
        self._set_boxes("bbox", [body_values(box, sprite) for box in frame.bodies])
        self._set_boxes("attack", [attack_values(each, sprite) for each in frame.attacks])
        placed = self.settings().frame("")
        if placed.platform != frame.platform:
            self._set_platform(frame, sprite)
        if placed.shadow_place != frame.shadow_place:
            x, y = frame.shadow_place
            self._set_line("shadowcoords", [str(x + sprite.x), str(y + sprite.y)])
        if placed.push_box != frame.push_box:
            box = body_values(frame.push_box, sprite) if frame.push_box else NO_BODY
            self.remove(*(command for command in PUSH_BOX if command != "ebox"))
            self._set_line("ebox", format_arguments(PUSH_BOX["ebox"], box))
        if had.picture.style != sprite.style:
            self._set_style(sprite.style)
        self.set_lines(self.indexes_of("@cmd"), _script_calls(had), _script_calls(frame))

    def _set_style(self, style: Style | None) -> None:
        words, *others = style_lines(self.settings().drawmethod, style)
        places = self.indexes_of(*STYLE_COMMANDS)
        if places and sets_whole_style(last := self.lines[places[-1]]):
            self.lines[places[-1]] = last.with_words(words)
        else:
            self.add(*words)
        for words in others:
            self.add(*words)

    def _set_platform(self, frame: Frame, sprite: Sprite) -> None:
        words = ["0"]
        if platform := frame.platform:
            placed = {"x": platform.x + sprite.x, "z": platform.z + sprite.y}
            words = format_arguments(PLATFORM, asdict(platform) | placed)
        self._set_line("platform", words)

    def _set_line(self, command: str, words: list[str]) -> None:
        """Write a command in place of its last line here, or else as a new line."""
        places = self.indexes_of(command)[-1:]
        self.set_lines(places, [[command]] * len(places), [[command, *words]])

    def _boxes(self, owner: str) -> dict[int, Values]:
        settings = self.settings()
        return settings.bodies if owner == "bbox" else settings.attacks

    def _set_boxes(self, owner: str, wanted: list[Values]) -> None:
        """Set all of the frame's boxes of one kind: `owner` is "bbox" or "attack"."""
        # Boxes keep the order in which their indexes were first used.
        boxes = self._boxes(owner)
        # No line turns `ignoreattackid` off, so a box without it needs another index.
        is_wanted = any(box.get("hits_again") for box in wanted)
        spoilt = [index for index, box in boxes.items() if box.get("hits_again") and not is_wanted]
        known = [
            it
            for it in dict.fromkeys((*boxes, *range(len(boxes) + len(wanted))))
            if it not in spoilt
        ]
        used = [index for index in known if index in boxes and is_box_set(boxes[index])]
        spare = [index for index in known if index not in used][: max(len(wanted) - len(used), 0)]
        indexes = [index for index in known if index in used or index in spare]
        indexes += [index for index in spoilt if is_box_set(boxes[index])]
        for index, box in zip_longest(indexes, wanted):
            if box is None:
                self._write_box(owner, index, ["0"] * len(RECTANGLE))
                if is_box_set(self._boxes(owner)[index]):
                    self._select(index)
                    self.add(owner, "none")
            else:
                self._set_box(owner, index, box)

    def _set_box(self, owner: str, index: int, wanted: Values) -> None:
        """Set one box, changing single words where that is enough."""
        grammar, blank = (BODY, NO_BODY) if owner == "bbox" else (ATTACK, NO_ATTACK)

        def differences() -> list[str]:
            box = self._boxes(owner).get(index, blank)
            return [name for name in wanted if box[name] != wanted[name]]

        def arguments_of(command: str) -> tuple[Argument, ...] | None:
            is_whole = command == "bbox" if owner == "bbox" else is_attack(command)
            return box_arguments(command) if is_whole else grammar.get(command)

        kind = wanted.get("kind", "normal")
        command = kind if is_attack(kind) else owner
        for name in differences():
            self.set_word(arguments_of, name, wanted, self._places_for(index))
        arguments = box_arguments(command) or ()
        if any(name == "kind" or position_of(name, arguments[:-1]) for name in differences()):
            self._write_box(command, index, format_arguments(arguments, wanted))
        # A command may spoil another value, which the second round puts right.
        for name in (name for _ in range(2) for name in differences()):
            if name in differences():
                self._select(index)
                self._add_exact_setter(grammar, name, wanted, differences)

    def _add_exact_setter(
        self, grammar: Grammar, name: str, wanted: Values, differences: Callable[[], list[str]]
    ) -> None:
        """Add the first command that gives a value as wanted, if possible spoiling no other."""
        others = set(differences()) - {name}
        for command, arguments in grammar.items():
            if position_of(name, arguments):
                self.add(command, *setter_words(arguments, wanted))
                if others.issuperset(differences()):
                    return
                self.lines.pop()
        self.add_setter(grammar, name, wanted)

    def _write_box(self, command: str, index: int, words: list[str]) -> None:
        """Write a whole `bbox` or attack line, in place of the last one if there is one."""
        is_body = command == "bbox"
        while len(words) > len(RECTANGLE) and words[-1] == "0" and not is_body:
            words.pop()
        if is_body and words[-2:] == ["0", "0"]:
            del words[-2:]
        for place in reversed(self._places_for(index)):
            line = self.lines[place]
            if box_arguments(line.command) and (line.command == "bbox") == is_body:
                self.lines[place] = line.with_words([command, *words])
                return
        self._select(index)
        self.add(command, *words)

    def _places_for(self, index: int) -> list[int]:
        """Return the indexes of the lines that apply to one of the frame's boxes."""
        places, current = [], 0
        for place, line in enumerate(self.lines):
            if line.command == "collision.index":
                current = line.integer(1)
            elif current == index:
                places.append(place)
        return places

    def _select(self, index: int) -> None:
        """Add a `collision.index` line unless that box is already the current one."""
        if self.settings().index != index:
            self.add("collision.index", str(index))


def _script_calls(frame: Frame) -> list[list[str]]:
    """Return the words of a frame's `@cmd` lines."""
    return [["@cmd", *each.text.split()] for each in frame.commands if isinstance(each, Script)]
