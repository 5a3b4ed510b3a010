"""Reading and editing one animation."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from editor.api.common import Draft, Error, named, whole
from editor.edits.objects import frames
from editor.edits.paths import Change, in_animation, in_object
from engine.model import animation as model_animation
from engine.model.commands import PlaySound


class Animation:
    """Frames count from 0. Markers and transitions stay with their frames."""

    def __init__(self, draft: Draft, kind: str, identifier: str) -> None:
        self._draft, self._kind, self._id = draft, kind, identifier

    def delays(self) -> list[int]:
        """One for each frame, in the object's own units of time."""
        return [frame.delay for frame in self._frames]

    def set_delay(self, frame: int, delay: int) -> None:
        place, (ticks,) = self._place(frame), whole(delay)
        self._apply(
            partial(frames.change_frames, frames=[place], change=partial(replace, delay=ticks))
        )

    def repeat_frame(self, frame: int) -> None:
        """Put a copy after it, which does not do its commands again."""
        place = self._place(frame)
        self._splice(place + 1, place + 1, frames.Take(replace(self._frames[place], commands=())))

    def delete_frame(self, frame: int) -> None:
        place = self._place(frame)
        self._splice(place, place + 1)

    def add_sound(self, frame: int, sound: str) -> None:
        play = PlaySound(named(self._draft.project.sounds, sound, "sound").id)
        self._apply(
            partial(
                frames.change_frames,
                frames=[self._place(frame)],
                change=lambda old: replace(old, commands=(*old.commands, play)),
            )
        )

    @property
    def _frames(self) -> tuple[model_animation.Frame, ...]:
        return self._draft.project.objects[self._kind].animations[self._id].frames

    def _place(self, frame: int) -> int:
        (place,) = whole(frame)
        if not 0 <= place < len(self._frames):
            raise Error(f"There is no frame {frame}. They run from 0 to {len(self._frames) - 1}.")
        return int(place)

    def _splice(self, start: int, end: int, *new: frames.Take) -> None:
        takes = [frames.Take(frame, number) for number, frame in enumerate(self._frames)]
        takes[start:end] = new
        change = partial(frames.reframe, animation=self._id, takes=takes)
        self._draft.apply(in_object(self._kind, change))

    def _apply(self, change: Change[model_animation.Animation]) -> None:
        self._draft.apply(in_animation(self._kind, self._id, change))
