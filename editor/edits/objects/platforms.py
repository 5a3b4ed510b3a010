"""Edits a frame's platform: the trapezoid that other entities can stand on."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from editor.edits.objects.frames import change_frames, frame_run
from engine.model.animation import Animation, Frame, Platform, Sprite


def platform_over(back: float, front: float, height: float, depth: float) -> Platform:
    """Return a rectangular platform that is centred on the entity's depth."""
    return Platform(back, depth // 2, 0, 0, front - back, front - back, depth, height)


def platform_run(animation: Animation, number: int) -> range:
    """Return the run of frames around `number` that have the same platform."""

    def as_drawn(frame: Frame) -> Platform | None:
        area, sprite = frame.platform, frame.picture
        if area and isinstance(sprite, Sprite):
            return replace(area, x=area.x + sprite.x, z=area.z + sprite.y)
        return area

    def is_same(one: Frame, other: Frame) -> bool:
        return one.platform == other.platform or as_drawn(one) == as_drawn(other)

    return frame_run(animation, number, is_same)


def reshape_platform(
    animation: Animation, frames: Iterable[int], by: Mapping[str, float]
) -> Animation:
    """Add `by` to the platform's fields. Corners cannot cross, and sizes stay over 0."""

    def reshaped(frame: Frame) -> Frame:
        if (old := frame.platform) is None:
            return frame
        new = {name: getattr(old, name) + by.get(name, 0) for name in Platform.__struct_fields__}
        for left, right in (("far_left", "far_right"), ("near_left", "near_right")):
            if new[left] > new[right]:
                new[left] = new[right] = new[right if left in by else left]
        for name in ("depth", "height"):
            new[name] = max(new[name], 1) if name in by else new[name]
        return replace(frame, platform=Platform(**new))

    return change_frames(animation, frames, reshaped)
