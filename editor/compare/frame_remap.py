"""Remapping an object's frame numbers to another version's frames."""

from collections.abc import Sequence

from msgspec.structs import replace

from editor.compare.aligning import Origins
from editor.edits.objects.frames import NewFrame, replace_frames
from engine.model.animation import Frame
from engine.model.base import Id
from engine.model.objects import Object


def with_frames(obj: Object, name: Id, frames: Sequence[Frame], origins: Origins) -> Object:
    """Replace an animation's frames, and remap its markers, ranges and links by `origins`."""
    keyframes = obj.animations[name].keyframes

    def changed(owner: Object, **fields: object) -> Object:
        animation = replace(owner.animations[name], **fields)
        return replace(owner, animations=owner.animations.put(animation))

    if frames and origins != list(range(len(obj.animations[name].frames))):
        takes = [NewFrame(frame, was) for frame, was in zip(frames, origins, strict=True)]
        obj = replace_frames(changed(obj, keyframes=None), name, takes)
    return changed(obj, frames=tuple(frames), keyframes=keyframes)
