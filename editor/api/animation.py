"""Reading and editing one animation."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from editor.api.common import Draft, Error, checked_ints, named
from editor.edits.objects import frames
from editor.edits.objects.call_frames import in_frames
from editor.edits.paths import Change, in_animation
from engine.model import animation as model_animation
from engine.model.commands import PlaySound


class Animation:
    """An animation to edit. Frames count from 0; markers and transitions follow their frames."""

    def __init__(self, draft: Draft, object_id: str, identifier: str) -> None:
        self._draft, self._object_id, self._id = draft, object_id, identifier

    def delays(self) -> list[int]:
        """Return each frame's delay, in the object's own units of time."""
        return [frame.delay for frame in self._frames]

    def set_delay(self, frame: int, delay: int) -> None:
        index, (ticks,) = self._checked_index(frame), checked_ints(delay)
        self._apply(
            partial(frames.change_frames, frames=[index], change=partial(replace, delay=ticks))
        )

    def repeat_frame(self, frame: int) -> None:
        """Insert a copy of a frame after it, without its commands."""
        index = self._checked_index(frame)
        self._splice(
            index + 1, index + 1, frames.NewFrame(replace(self._frames[index], commands=()))
        )

    def delete_frame(self, frame: int) -> None:
        index = self._checked_index(frame)
        self._splice(index, index + 1)

    def add_sound(self, frame: int, sound: str) -> None:
        play = PlaySound(named(self._draft.project.sounds, sound, "sound").id)
        self._apply(
            partial(
                frames.change_frames,
                frames=[self._checked_index(frame)],
                change=lambda old: replace(old, commands=(*old.commands, play)),
            )
        )

    @property
    def _frames(self) -> tuple[model_animation.Frame, ...]:
        return self._draft.project.objects[self._object_id].animations[self._id].frames

    def _checked_index(self, frame: int) -> int:
        (index,) = checked_ints(frame)
        if not 0 <= index < len(self._frames):
            raise Error(f"There is no frame {frame}. They run from 0 to {len(self._frames) - 1}.")
        return int(index)

    def _splice(self, start: int, end: int, *new: frames.NewFrame) -> None:
        new_frames = [frames.NewFrame(frame, number) for number, frame in enumerate(self._frames)]
        new_frames[start:end] = new
        change = partial(frames.replace_frames, animation=self._id, new_frames=new_frames)
        self._draft.apply(in_frames(self._object_id, self._id, change))

    def _apply(self, change: Change[model_animation.Animation]) -> None:
        self._draft.apply(in_animation(self._object_id, self._id, change))
