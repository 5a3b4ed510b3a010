"""Finding the frames that the game has built in, and that an edit has moved."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.animation import Animation, Cue
from engine.model.cues import built_in_cues
from engine.model.objects import Object, first_animation
from engine.model.project import Project
from formats.tr.catalogue import HEROINE, CatalogueEntry, entry_for
from formats.tr.games import Game, game_of
from formats.tr.heroine import ARM_LENGTHS
from formats.tr.ids import number_of, origin_of
from formats.tr.layout import TICK_RATE
from formats.tr.slots import Slots

_READY_TO_PUSH = 19
"""The frame of "grip block" on which the game lets a push begin. Play uses the last."""
_HEROINES_ANIMATIONS = 160


class MovedCue(NamedTuple):
    """An event that Play has on another frame than the game does."""

    animation: Animation
    name: str
    frame: int
    message: str


def cues_as_saved(obj: Object, animation: Animation) -> tuple[Cue, ...]:
    """Return an animation's cues as a level file counts frames: one for each tick of a delay."""
    starts = _frame_starts(obj, animation)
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


def moved_cues(obj: Object, entry: CatalogueEntry) -> Iterator[MovedCue]:
    """Yield the cues that differ from the game's, with the object in the slot of `entry`."""

    def moved(animation: Animation, name: str, here: tuple[int, ...], there: str) -> MovedCue:
        message = f'Play has "{name}" on {_frame_list(here)}, but the game has {there} built in'
        frame = min(here[0], len(animation.frames) - 1) if here else 0
        return MovedCue(animation, name, frame, message)

    origin = origin_of("object", obj.id)
    for animation in obj.animations:
        if not animation.frames:
            continue
        own = {cue.name: cue.frames for cue in cues_as_saved(obj, animation)}
        count = _frame_starts(obj, animation)[-1]
        for cue in built_in_cues(obj, animation):
            default = tuple(cue.default) if isinstance(cue.default, range) else (cue.default,)
            # The game never comes to a frame that is past the end.
            is_cut_off = len(default) == 1 and default[0] >= count
            if cue.name in own or is_cut_off:
                here = own.get(cue.name, (count - 1,))
                yield moved(animation, cue.name, here, _frame_list(default))
        is_grip = obj.behaviour == "explorer" and animation.known_as == "grip block"
        # A stand-in, read back or in place of a missing one, was not edited to be shorter.
        is_borrowed = number_of("animation", animation.id) is None
        is_few = len(obj.animations) < _HEROINES_ANIMATIONS
        is_stand_in = origin is not None and (is_few or is_borrowed)
        if is_grip and (count - 1 > _READY_TO_PUSH if is_stand_in else count - 1 != _READY_TO_PUSH):
            yield moved(animation, "start to push", (count - 1,), f"frame {_READY_TO_PUSH}")
    if entry.species and (frame := moved_first_frame(obj, entry)) is not None:
        yield moved(first_animation(obj), "wake", (frame,), f"frame {entry.species.first_frame}")
    if len(lengths := ARM_LENGTHS.get(origin or HEROINE, ())) == len(obj.animations):
        for animation, length in zip(obj.animations, lengths, strict=True):
            if len(animation.frames) != length:
                message = f"the game has this gun animation's length of {length} frames built in"
                yield MovedCue(animation, "", 0, message)


def moved_first_frame(obj: Object, entry: CatalogueEntry) -> int | None:
    """Return the frame that one of the game's creatures wakes on, if it is not the game's."""
    ours, games = obj.species, entry.species
    is_moved = ours and games and ours != games == replace(ours, first_frame=games.first_frame)
    return ours.first_frame if ours and ours.first_frame and is_moved else None


def cue_warnings(project: Project) -> Iterator[str]:
    """Yield a sentence for each cue that the game will not follow in a level file."""
    if game_of(project).original is not Game.TR1:  # Only its frames are known.
        return
    slots = Slots(project)
    for obj in project.objects:
        if (number := slots.of_object(obj)) is not None:
            for cue in moved_cues(obj, entry_for(number)):
                yield f"{obj.name}, {cue.animation.name}: {cue.message}."


def _frame_starts(obj: Object, animation: Animation) -> list[int]:
    """Return the tick at which each frame starts in a level file, and then the length."""
    starts = [0]
    for frame in animation.frames:
        starts.append(starts[-1] + max(round(frame.delay * TICK_RATE / obj.tick_rate), 1))
    return starts


def _frame_list(frames: tuple[int, ...]) -> str:
    if len(frames) < 2:
        return f"frame {frames[0]}" if frames else "no frame"
    is_unbroken = frames[-1] - frames[0] == len(frames) - 1
    return f"frames {frames[0]} to {frames[-1]}" if is_unbroken else f"{len(frames)} frames"
