"""The settings that a `frame` line takes a snapshot of."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.model.animation import Attack, Box, Frame, Motion, Platform, Sprite
from engine.model.base import Id
from engine.model.commands import Command, PlaySound, Script
from formats.openbor.folder import key_of
from formats.openbor.text import Line

_ATTACK = re.compile(r"attack[0-9]*|burn|shock|steal|itembox|freeze|blast")

# The dotted commands, and the field of a box that each sets.
DOTTED = {
    "position.x": "x",
    "position.y": "y",
    "size.x": "width",
    "size.y": "height",
    "size.z.1": "behind",
    "size.z.2": "before",
    "size.z.background": "behind",
    "size.z.foreground": "before",
    "damage.force": "damage",
    "reaction.fall.force": "knockdown",
    "block.penetrate": "unblockable",
    "effect.hit.flash.disable": "no_flash",
    "reaction.pause.time": "pause",
}
_RECTANGLE = ("x", "y", "width", "height")
_BLOW = ("damage", "knockdown", "unblockable", "no_flash", "pause", "behind")


def is_attack(command: str) -> bool:
    return _ATTACK.fullmatch(command) is not None


def kind_of(command: str) -> str:
    return "normal" if command in ("bbox", "attack", "attack1") else command


def arguments_of(command: str) -> tuple[str, ...]:
    """The fields of a box that a one-line command sets, in the order of its numbers."""
    if command == "bbox":
        return (*_RECTANGLE, "behind", "before")
    if command == "blast":
        return (*_RECTANGLE, *(name for name in _BLOW if name != "knockdown"))
    if command == "freeze":
        return (*_RECTANGLE, *("frozen" if name == "knockdown" else name for name in _BLOW))
    return (*_RECTANGLE, *_BLOW)


@dataclass(slots=True)
class Area:
    """A box as the text has it: in sprite pixels from the top left, whatever the offset."""

    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    behind: int = 0
    before: int = 0
    kind: str = "normal"
    damage: int = 0
    knockdown: int = 0
    frozen: int = 0
    unblockable: int = 0
    no_flash: int = 0
    pause: int = 0

    @property
    def is_on(self) -> bool:
        return bool(self.x or self.y or self.width or self.height)

    def box(self, sprite: Sprite) -> Box:
        back, top = self.x - sprite.x, sprite.y - self.y
        return Box(back, back + self.width, top - self.height, top, -self.behind, self.before)

    def attack(self, sprite: Sprite) -> Attack:
        return Attack(
            self.box(sprite),
            self.damage,
            self.kind,
            self.knockdown,
            bool(self.unblockable),
            bool(self.no_flash),
            self.pause,
        )


@dataclass(slots=True)
class Settings:
    """One animation's. Only the delay carries over from the animation before."""

    delay: int = 0
    offset: tuple[int, int] = (0, 0)
    index: int = 0
    """Which of a frame's several boxes the box commands set."""
    bodies: dict[int, Area] = field(default_factory=dict)
    attacks: dict[int, Area] = field(default_factory=dict)
    motion: Motion = field(default_factory=Motion)
    platform: Line | None = None
    sound: Id = ""
    scripts: list[Command] = field(default_factory=list)

    def apply(self, line: Line) -> None:
        command = line.command
        if setter := _SETTERS.get(command):
            setter(self, line)
        elif command == "bbox" or is_attack(command):
            self._set_box(line)
        elif "." in command:
            owner, _, name = command.partition(".")
            if owner in ("bbox", "attack") and name in DOTTED:
                setattr(self.area(owner), DOTTED[name], line.whole(1))

    def area(self, command: str) -> Area:
        """The box that a body or an attack command sets now."""
        boxes = self.bodies if command.startswith("bbox") else self.attacks
        return boxes.setdefault(self.index, Area())

    def frame(self, image: Id) -> Frame:
        sprite = Sprite(image, *self.offset)
        return Frame(
            sprite,
            self.delay,
            tuple(area.box(sprite) for _, area in sorted(self.bodies.items()) if area.is_on),
            tuple(area.attack(sprite) for _, area in sorted(self.attacks.items()) if area.is_on),
            _platform(self.platform, sprite) if self.platform else None,
            None if self.motion == Motion() else self.motion,
            (*([PlaySound(self.sound)] if self.sound else []), *self.scripts),
        )

    def end_frame(self) -> None:
        self.index, self.sound, self.scripts = 0, "", []

    def _set_box(self, line: Line) -> None:
        command, area = line.command, self.area(line.command)
        for position, name in enumerate(arguments_of(command), 1):
            setattr(area, name, line.whole(position))
        if command != "bbox":
            area.kind = kind_of(command)
            area.knockdown = {"blast": 1, "freeze": 0}.get(command, area.knockdown)
        if command != "bbox" or not line.word(6):
            area.before = area.behind

    def _set_depth(self, line: Line) -> None:
        area = self.area(line.command)
        area.behind, area.before = line.whole(1), line.whole(2)

    def _move(self, **change: int | None) -> None:
        self.motion = replace(self.motion, **change)


_SETTERS: dict[str, Callable[[Settings, Line], None]] = {
    "delay": lambda s, line: setattr(s, "delay", line.whole(1)),
    "offset": lambda s, line: setattr(s, "offset", (line.whole(1), line.whole(2))),
    "collision.index": lambda s, line: setattr(s, "index", line.whole(1)),
    "platform": lambda s, line: setattr(s, "platform", line),
    "sound": lambda s, line: setattr(s, "sound", key_of(line.word(1))),
    "@cmd": lambda s, line: s.scripts.append(Script(" ".join(line.words[1:]))),
    "move": lambda s, line: s._move(forward=line.whole(1)),
    "movez": lambda s, line: s._move(right=line.whole(1)),
    "movea": lambda s, line: s._move(up=line.whole(1)),
    "seta": lambda s, line: s._move(hover=line.whole(1) if line.whole(1) >= 0 else None),
    "bboxz": Settings._set_depth,
    "attackz": Settings._set_depth,
    "hitz": Settings._set_depth,
}


def _platform(line: Line, sprite: Sprite) -> Platform | None:
    numbers = [line.decimal(position) for position in range(1, 9)]
    if len(line.words) > 7:
        platform = Platform(numbers[0] - sprite.x, numbers[1] - sprite.y, *numbers[2:])
    else:
        numbers[4] += 3
        platform = Platform(-sprite.x, 3, *numbers[:6])
    return platform if platform.height else None
