"""Mapping a level's animation, keyframe and anim command tables to its objects."""

from collections.abc import Iterator, Sequence
from typing import Final

from engine.model.animation import Link
from engine.model.base import Id
from engine.model.commands import Command, Deactivate, Effect, FreeHands, Launch, PlaySound, Shift
from formats.errors import Unstorable
from formats.tr.container import Sections
from formats.tr.ids import id_of, number_of

SPEED_UNIT = 1 << 16

_SHIFT, _LAUNCH, _FREE_HANDS, _DEACTIVATE, _SOUND, _EFFECT = range(1, 7)
_OPERANDS = {_SHIFT: 3, _LAUNCH: 2, _SOUND: 2, _EFFECT: 2}
_PLACES: Final = ("anywhere", "on land", "in water")
_PLACE_UNIT = 0x4000
"""From Tomb Raider 2 on, a sound command's top two bits say where it plays."""
_FEET: Final = ("", "left", "right")
"""What the same two bits of an effect say."""
_PLAIN: dict[int, Command] = {_FREE_HANDS: FreeHands(), _DEACTIVATE: Deactivate()}


def owned_animations(sections: Sections) -> list[range]:
    """Return each model's animation numbers, from its first up to the next model's first."""
    total = len(sections.animations)
    firsts = sections.models["animation"].tolist()
    owned = []
    for position, first in enumerate(firsts):
        # A model without animations has the number of the next model's first, or 0xFFFF.
        ends = [other for other in firsts if other > first]
        has_none = first in firsts[position + 1 :]
        owned.append(range(first, first if has_none else min([*ends, total])))
    return owned


class AnimationNumbering:
    """Converts level-wide animation and frame numbers to one object's ids and frames."""

    def __init__(self, sections: Sections, owned: range) -> None:
        self._sections, self._owned = sections, owned
        self._first_frames: list[int] = sections.animations["first_frame"].tolist()

    def id_of(self, number: int) -> Id:
        if number in self._owned:
            return id_of("animation", number - self._owned.start)
        for model, owned in zip(
            self._sections.models, owned_animations(self._sections), strict=True
        ):
            if number in owned:
                return f"{id_of('object', model['id'])}/{id_of('animation', number - owned.start)}"
        return id_of("foreign", number)

    def link(self, number: int, frame: int) -> Link:
        return Link(self.id_of(number), frame - self._first_frame(number))

    def _first_frame(self, number: int) -> int:
        return self._first_frames[number] if number < len(self._first_frames) else 0


def split_commands(words: Sequence[int], start: int, count: int) -> Iterator[Sequence[int]]:
    """Yield each anim command's words, stopping at the end of the array."""
    for _ in range(count):
        if start >= len(words):
            return
        end = start + 1 + _OPERANDS.get(words[start], 0)
        if end <= len(words):
            yield words[start:end]
        start = end


def decode_command(words: Sequence[int]) -> tuple[int | None, Command | None]:
    """Return an anim command's level-wide frame, or None for the end, and the Command."""
    kind, *operands = words
    if kind == _SOUND:
        where, number = divmod(operands[1] & 0xFFFF, _PLACE_UNIT)
        if where == len(_PLACES):  # No game plays this, so it is read as a sound that is missing.
            where, number = 0, operands[1]
        return operands[0] & 0xFFFF, PlaySound(id_of("sound", number), _PLACES[where])
    if kind == _EFFECT:
        foot, number = divmod(operands[1] & 0xFFFF, _PLACE_UNIT)
        effect = Effect(number, _FEET[foot]) if foot < len(_FEET) else Effect(operands[1])
        return operands[0] & 0xFFFF, effect
    if kind == _SHIFT:
        return None, Shift(operands[0], -operands[1], operands[2])
    if kind == _LAUNCH:
        return None, Launch(-operands[0], operands[1])
    return None, _PLAIN.get(kind)


def why_unstorable(command: Command, is_on_frame: bool) -> str:
    """Return why a level cannot hold a command on a frame or at the end, or ""."""
    match command:
        case PlaySound() | Effect():
            return "" if is_on_frame else "Tomb Raider does this only on a frame."
        case Launch() if command.right and not is_on_frame:
            return "Tomb Raider has no jump speed to the side."
        case Shift() | Launch() | FreeHands() | Deactivate():
            return "Tomb Raider does this only at an animation's end." if is_on_frame else ""
    return "Tomb Raider has no such command."


def encode_command(frame: int | None, command: Command) -> list[int]:
    """Return an anim command's words. A `frame` of None is the animation's end."""
    match command, frame:
        case PlaySound(sound, where), int() if (number := number_of("sound", sound)) is not None:
            return [_SOUND, frame or 0, number + _PLACES.index(where) * _PLACE_UNIT]
        case Effect(effect, foot), int():
            return [_EFFECT, frame or 0, effect + _FEET.index(foot) * _PLACE_UNIT]
        case Shift(right, up, forward), None:
            return [_SHIFT, right, -up, forward]
        case Launch(rise, speed, 0), None:
            return [_LAUNCH, -round(rise), round(speed)]
        case FreeHands(), None:
            return [_FREE_HANDS]
        case Deactivate(), None:
            return [_DEACTIVATE]
    when = "at the end of an animation" if frame is None else "on a frame"
    raise Unstorable(f"the game cannot do {command} {when}")
