"""Frames that the game has built in, and that an edit has moved."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.behaviours.explorer.cues import built_in_cues
from engine.model.animation import Animation, Cue
from engine.model.objects import Object
from engine.sim.entity import first_animation
from formats.tr1.catalogue import Entry
from formats.tr1.layout import TICK_RATE

_READY_TO_PUSH = 19
"""The frame of "grip block" on which the game lets a push begin. Play uses the last."""


class MovedCue(NamedTuple):
    animation: Animation
    frame: int
    message: str


def cues_as_saved(obj: Object, animation: Animation) -> tuple[Cue, ...]:
    """Return an animation's cues as a level file counts frames: one for each tick of a delay."""
    starts = _starts(obj, animation)
    if starts[-1] == len(animation.frames):
        return animation.cues
    found = []
    for cue in built_in_cues(obj, animation):
        if isinstance(cue.default, range):
            held = (number for number in cue.frames(animation) if number in range(len(starts) - 1))
            frames = tuple(tick for n in held for tick in range(starts[n], starts[n + 1]))
        else:
            frames = (starts[cue.frame(animation)],)
        if frames != cue.default_frames(starts[-1]):
            found.append(Cue(cue.name, frames))
    return tuple(found)


def moved_cues(obj: Object, entry: Entry) -> Iterator[MovedCue]:
    """Yield what the game does on another frame than Play. It takes the object for `entry`."""

    def moved(animation: Animation, name: str, here: tuple[int, ...], there: str) -> MovedCue:
        message = (
            f'"{name}" is on {_frame_list(here)} in Play, but Tomb Raider 1 has {there} built in '
            "and does not follow the edit"
        )
        return MovedCue(animation, min(here[0], len(animation.frames) - 1) if here else 0, message)

    for animation in obj.animations:
        if not animation.frames:
            continue
        own = {cue.name: cue.frames for cue in cues_as_saved(obj, animation)}
        count = _starts(obj, animation)[-1]
        for cue in built_in_cues(obj, animation):
            default = tuple(cue.default) if isinstance(cue.default, range) else (cue.default,)
            # The game never comes to a frame that is past the end.
            is_cut_off = len(default) == 1 and default[0] >= count
            if cue.name in own or is_cut_off:
                here = own.get(cue.name, (count - 1,))
                yield moved(animation, cue.name, here, _frame_list(default))
        is_grip = obj.behaviour == "explorer" and animation.known_as == "grip block"
        if is_grip and count - 1 != _READY_TO_PUSH:
            yield moved(animation, "start to push", (count - 1,), f"frame {_READY_TO_PUSH}")
    ours, games = obj.species, entry.species
    if ours and games and games.first_frame and ours.first_frame != games.first_frame:
        there = f"frame {games.first_frame}"
        yield moved(first_animation(obj), "wake", (ours.first_frame,), there)


def _starts(obj: Object, animation: Animation) -> list[int]:
    starts = [0]
    for frame in animation.frames:
        starts.append(starts[-1] + max(round(frame.delay * TICK_RATE / obj.tick_rate), 1))
    return starts


def _frame_list(frames: tuple[int, ...]) -> str:
    if len(frames) < 2:
        return f"frame {frames[0]}" if frames else "no frame"
    is_unbroken = frames[-1] - frames[0] == len(frames) - 1
    return f"frames {frames[0]} to {frames[-1]}" if is_unbroken else f"{len(frames)} frames"
