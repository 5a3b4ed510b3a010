"""The per-frame commands (`delay`, `offset`, `bbox`, `attack`...) that each `frame` line uses."""

from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Self, TypeVar

from msgspec.structs import asdict

from engine.model.animation import Attack, Box, Frame, Motion, Platform, Sprite, Style
from engine.model.base import Id
from engine.model.commands import Command, PlaySound, Script
from formats.openbor.box_commands import (
    ATTACK,
    BODY,
    NO_ATTACK,
    NO_BODY,
    PUSH_BOX,
    box_arguments,
    box_numbers,
    build_attack,
    build_box,
    is_box_set,
    read_attack_setting,
)
from formats.openbor.drawmethod import PLAIN_STYLE, apply_drawmethod
from formats.openbor.grammar import (
    Grammar,
    Values,
    decimals,
    flags,
    integers,
    keys,
    named_integer,
    read_arguments,
)
from formats.openbor.text import Line

Shape = TypeVar("Shape", Box, Attack)

_FOREVER = -1
"""The delay that `infinite` stands for."""

PLATFORM = decimals(*Platform.__struct_fields__)

FRAME: Grammar = {
    "delay": named_integer("delay", {"infinite": _FOREVER}),
    "offset": integers("offset_x", "offset_y"),
    "move": integers("forward"),
    "movez": integers("right"),
    "movea": integers("up"),
    "seta": integers("hover"),
    "idle": flags("is_idle"),
    "fshadow": named_integer("shadow", {"none": -1}),
    "shadowcoords": integers("shadow_x", "shadow_y"),
    "sound": keys("sound"),
    "alphamask": keys("mask"),
}
ONE_FRAME_COMMANDS = ("sound", "alphamask", "@cmd")


def frame_values(frame: Frame, sprite: Sprite) -> Values:
    """Return a frame's values under the names that `FRAME` uses."""
    motion = frame.motion or Motion()
    sound = next((each.sound for each in frame.commands if isinstance(each, PlaySound)), None)
    return {
        "delay": frame.delay,
        "offset_x": sprite.x,
        "offset_y": sprite.y,
        **asdict(motion),
        "hover": -1 if motion.hover is None else motion.hover,
        "is_idle": frame.is_idle,
        "shadow": -1 if frame.shadow is None else frame.shadow,
        "sound": sound,
        "mask": sprite.mask or None,
    }


_DEFAULTS = frame_values(Frame(Sprite("")), Sprite("")) | {"shadow_x": None, "shadow_y": None}
_frame_fields = itemgetter(
    *("offset_x", "offset_y", "delay", "forward", "right", "up", "hover", "sound"),
    *("mask", "is_idle", "shadow", "shadow_x"),
)


class FrameSettings:
    """The frame commands in force within one animation. Only `delay` carries to the next."""

    def __init__(self, delay: int = 0) -> None:
        self.values: Values = _DEFAULTS | {"delay": delay}
        self.index = 0
        """Which of a frame's several boxes the box commands set."""
        self.bodies: dict[int, Values] = {}
        self.attacks: dict[int, Values] = {}
        self.platform: Line | None = None
        self.push_box: Values | None = None
        self.drawmethod = PLAIN_STYLE
        """What the `drawmethod` lines have set. `nodrawmethod` keeps it for the next one."""
        self.style: Style | None = None
        self.scripts: list[Command] = []
        # Most frames share their boxes with the frame before, which saves time and memory.
        self._bodies: tuple[Box, ...] | None = ()
        self._attacks: tuple[Attack, ...] | None = ()

    def copy(self) -> Self:
        twin = type(self)()
        twin.values, twin.index, twin.platform = dict(self.values), self.index, self.platform
        twin.bodies = {index: dict(box) for index, box in self.bodies.items()}
        twin.attacks = {index: dict(box) for index, box in self.attacks.items()}
        twin.scripts, twin._bodies, twin._attacks = list(self.scripts), None, None
        twin.style, twin.drawmethod = self.style, self.drawmethod
        twin.push_box = self.push_box and dict(self.push_box)
        return twin

    def apply(self, line: Line) -> bool:
        """Apply a line. Return False if it is not a frame command."""
        command = line.command
        if command in ("sound", "alphamask"):
            read_arguments(self.values, line, FRAME[command])
        elif command in FRAME:
            self.values |= _frame_numbers(line.words)
            if command == "offset":
                self._bodies = self._attacks = None
        elif box_arguments(command):
            box = self._current_body() if command == "bbox" else self._current_attack()
            box |= box_numbers(line.words)
        elif command in ATTACK:
            read_attack_setting(self._current_attack(), line)
        elif arguments := BODY.get(command):
            read_arguments(self._current_body(), line, arguments)
        elif command == "@cmd":
            self.scripts.append(Script(" ".join(line.words[1:])))
        elif command == "collision.index":
            self.index = line.integer(1)
        elif command == "drawmethod":
            self.drawmethod = apply_drawmethod(self.drawmethod, line)
            self.style = None if self.drawmethod == PLAIN_STYLE else self.drawmethod
        elif command == "nodrawmethod":
            self.style = None
        elif command == "platform":
            self.platform = line
        elif arguments := PUSH_BOX.get(command):
            self.push_box = self.push_box or dict(NO_BODY)
            read_arguments(self.push_box, line, arguments)
        else:
            return False
        return True

    def frame(self, image: Id) -> Frame:
        """Return the Frame that a `frame` line with this image would make now."""
        values, pushes = self.values, self.push_box
        x, y, delay, forward, right, up, hover, sound, mask, is_idle, shadow, shadow_x = (
            _frame_fields(values)
        )
        sprite = Sprite(image, x, y, self.style, mask or "")
        moves = forward or right or up or hover >= 0
        if self._bodies is None:
            self._bodies = _in_use(self.bodies, build_box, sprite)
        if self._attacks is None:
            self._attacks = _in_use(self.attacks, build_attack, sprite)
        return Frame(
            sprite,
            delay,
            self._bodies,
            self._attacks,
            _platform(self.platform, sprite) if self.platform else None,
            Motion(forward, right, up, hover if hover >= 0 else None) if moves else None,
            (PlaySound(sound), *self.scripts) if sound else tuple(self.scripts),
            is_idle,
            shadow if shadow >= 0 else None,
            (0, 0) if shadow_x is None else (shadow_x - x, values["shadow_y"] - y),
            build_box(pushes, sprite) if pushes and pushes["width"] and pushes["height"] else None,
        )

    def end_frame(self) -> None:
        """Reset the settings that last for only one frame."""
        self.index, self.values["sound"], self.scripts = 0, None, []
        self.values["mask"] = None

    def _current_body(self) -> Values:
        """Return the current bbox's values, for changing."""
        self._bodies = None
        return self.bodies.get(self.index) or self.bodies.setdefault(self.index, dict(NO_BODY))

    def _current_attack(self) -> Values:
        """Return the current attack box's values, for changing."""
        self._attacks = None
        return self.attacks.get(self.index) or self.attacks.setdefault(self.index, dict(NO_ATTACK))


@lru_cache(maxsize=4096)
def _frame_numbers(words: tuple[str, ...]) -> Values:
    """Return the values that a line such as `delay` or `offset` sets."""
    values: Values = {}
    read_arguments(values, Line("", words), FRAME[words[0].lower()])
    return values


def _in_use(
    boxes: dict[int, Values], build: Callable[[Values, Sprite], Shape], sprite: Sprite
) -> tuple[Shape, ...]:
    """Return the boxes that are set, in the order in which their indexes were first used."""
    return tuple([build(box, sprite) for box in boxes.values() if is_box_set(box)])


def _platform(line: Line, sprite: Sprite) -> Platform | None:
    """Return the platform that a `platform` line sets, or None if it has no height."""
    numbers = [line.decimal(position) for position in range(1, 9)]
    if len(line.words) > 7:
        platform = Platform(numbers[0] - sprite.x, numbers[1] - sprite.y, *numbers[2:])
    else:
        edges = [edge - sprite.x for edge in numbers[:4]]
        platform = Platform(0, 3, *[*edges, numbers[4] + 3, numbers[5]])
    return platform if platform.height else None
