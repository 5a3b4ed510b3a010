"""Reading a library's animations, as Tomb Editor's compiler would hand them to the game."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.model.animation import Animation, Frame, Link, Pose, Transition
from engine.model.commands import Command
from formats.chunks import Chunk
from formats.tr.animations import SPEED_UNIT, decode_command
from formats.tr.ids import id_of
from formats.wad2.keyframes import KEYFRAME, KeyframeReader
from formats.wad2.sections import split
from formats.wad2.vectors import finite, whole

NAME, VELOCITIES, STATE_CHANGE = b"W2AnmName", b"W2AniV", b"W2StCh"
COMMANDS = (b"W2Cmd2", b"W2Cmd")
DISPATCHES = (b"W2Disp", b"W2Disp2")
FOUR_FLOATS = struct.Struct("<4f")
LARGEST_WORD, LARGEST_RATE = 0xFFFF, 0xFF
_OLD_SPEEDS = ("speed", "acceleration", "side speed", "side acceleration")
FIELDS = {
    b"W2Anm": ("state", "length", "rate", "start", "end", *_OLD_SPEEDS, "next", "next frame"),
    b"W2Ani": ("state", "length", "rate", *_OLD_SPEEDS, "next", "next frame"),
    b"W2Ani2": ("state", "last", "rate", "next", "next frame"),
    b"W2Ani3": ("state", "last", "rate", "next", "next frame", "blend frames"),
}
"""The numbers that each version of an animation's chunk starts with."""
HELD_CONDITIONS, CONDITION_UNIT = range(3), 0x4000
"""A level has these conditions in a number's top bits. TombEngine's two others are only kept."""
_SOUND, _EFFECT = 5, 6
_OLD_NUMBER_BITS = {_SOUND: 0x0FFF, _EFFECT: 0x3FFF}
"""A `W2Cmd` has its condition in the bits above these."""
_OLD_CONDITIONS = {0x4000: 1, 0x8000: 2, 0x1000: 3, 0x2000: 4}


class StoredAnimation(NamedTuple):
    """An animation's chunk, with its fields by name and its list."""

    chunk: Chunk
    fields: dict[str, int]
    children: list[Chunk]
    keyframes: list[Chunk]

    @property
    def rate(self) -> int:
        """The ticks from one keyframe to the next."""
        return min(max(self.fields["rate"], 0), LARGEST_RATE)

    @property
    def frame_count(self) -> int:
        """How many frames the game plays: none that lies beyond the last keyframe."""
        fields = self.fields
        wanted = word(fields["last"]) + 1 if "last" in fields else word(fields["length"])
        if wanted > LARGEST_WORD:  # One release of WadTool wrote this for a single frame.
            return 1
        return max(min(wanted, self.rate * (len(self.keyframes) - 1) + 1), 1)

    def velocities(self) -> list[float]:
        """Return the speeds at the first and last keyframes: forwards, and then to the side."""
        if found := [it for it in self.children if it.name == VELOCITIES]:
            return list(finite(found[-1].unpack(FOUR_FLOATS)).tolist())
        ticks = (len(self.keyframes) - 1) * self.rate
        speed, gain, side, side_gain = (self.fields.get(it, 0) / SPEED_UNIT for it in _OLD_SPEEDS)
        return list(finite([speed, speed + gain * ticks, side, side + side_gain * ticks]).tolist())


def stored_animation(chunk: Chunk) -> StoredAnimation:
    names = FIELDS[chunk.name]
    numbers, children = split(chunk, len(names))
    keyframes = [child for child in children if child.name == KEYFRAME]
    return StoredAnimation(chunk, dict(zip(names, numbers, strict=True)), children, keyframes)


def read_animation(
    stored: StoredAnimation, number: int, count: int, keyframes: KeyframeReader
) -> Animation:
    """Return the animation that is `number` of an object's `count`, under its stored name."""
    name, transitions, commands = (
        "",
        list[Transition](),
        defaultdict[int | None, list[Command]](list),
    )
    for child in stored.children:
        if child.name == NAME:
            name = child.as_text()
        elif child.name == STATE_CHANGE:
            transitions += (it for _, it in read_dispatches(child, count) if it)
        elif child.name in COMMANDS:
            frame, command = read_command(child)
            commands[frame] += [command] if command else []
    frames = [
        Frame(Pose(tick), commands=tuple(commands[tick]))
        if tick in commands
        else _plain_frame(tick)
        for tick in range(stored.frame_count)
    ]
    start, end = map(np.float32, stored.velocities()[:2])
    ticks = velocity_ticks(len(stored.keyframes), stored.rate)
    following = word(stored.fields["next"])
    return Animation(
        id_of("animation", number),
        name,
        state=word(stored.fields["state"]),
        speed=round(float(start) * SPEED_UNIT) / SPEED_UNIT,
        acceleration=round(float((end - start) / ticks) * SPEED_UNIT) / SPEED_UNIT if ticks else 0,
        next=Link(
            id_of("animation", following if following < count else 0),
            word(stored.fields["next frame"]),
        ),
        end_commands=tuple(commands[None]),
        transitions=tuple(transitions),
        frames=tuple(frames),
        keyframes=keyframes.read(stored.keyframes, max(stored.rate, 1)),
    )


def read_dispatches(change: Chunk, count: int) -> Iterator[tuple[Chunk, Transition | None]]:
    """Yield a state change's dispatches. One that leads to no animation has no transition."""
    (goal,), children = split(change, 1)
    for child in children:
        if child.name in DISPATCHES:
            first, last, target, frame = map(word, child.fields().lebs(4))
            link = Link(id_of("animation", target), frame)
            yield child, Transition(word(goal), first, last, link) if target < count else None


def read_command(stored: Chunk) -> tuple[int | None, Command | None]:
    """Return a command's frame, or None for the end, and the command if the model has its kind."""
    kind, first, second, third = map(whole, stored.fields().lebs(4))
    if stored.name == b"W2Cmd" and kind in _OLD_NUMBER_BITS and not third:
        second &= _OLD_NUMBER_BITS[kind]
    if kind in _OLD_NUMBER_BITS and (condition := condition_of(stored)) in HELD_CONDITIONS:
        second += condition * CONDITION_UNIT
    return decode_command([kind, first, second, third])


def condition_of(stored: Chunk) -> int:
    """Return when a sound or an effect runs: 0 always, 1 on land or the left foot, and so on."""
    kind, _, number, condition = stored.fields().lebs(4)
    if stored.name == b"W2Cmd" and not condition:
        return _OLD_CONDITIONS.get(number & 0xFFFF & ~_OLD_NUMBER_BITS.get(kind, 0xFFFF), 0)
    return condition


def velocity_ticks(keyframe_count: int, rate: int) -> int:
    """Return the ticks over which the speed goes from the first velocity to the second."""
    return max(keyframe_count - 1, 1) * rate if keyframe_count else 0


def word(number: int) -> int:
    """Return the nearest 16-bit number without a sign."""
    return min(max(number, 0), LARGEST_WORD)


@cache
def _plain_frame(tick: int) -> Frame:
    return Frame(Pose(tick))
