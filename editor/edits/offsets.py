"""Choosing which pixel of a sprite stands on the figure's position."""

from collections.abc import Iterable

from msgspec.structs import replace

from editor.edits.frames import change_frames
from engine.model.animation import Animation, Box, Frame, Sprite


def slide_sprites(animation: Animation, frames: Iterable[int], forward: int, up: int) -> Animation:
    """Move their pictures this way, as they are seen. One that is drawn flipped goes along too."""

    def slide(frame: Frame) -> Frame:
        if not isinstance(sprite := frame.picture, Sprite):
            return frame
        is_mirrored, is_upside_down = (
            (sprite.style.mirrored, sprite.style.upside_down) if sprite.style else (False, False)
        )
        return shift_offset(
            frame, forward if is_mirrored else -forward, -up if is_upside_down else up
        )

    return change_frames(animation, frames, slide)


def shift_offset(frame: Frame, x: int = 0, y: int = 0) -> Frame:
    """Boxes and platforms are drawn on the sprite, so they go where it goes."""
    sprite, platform = frame.picture, frame.platform
    assert isinstance(sprite, Sprite)

    def carried(box: Box) -> Box:
        return Box(box.back - x, box.front - x, box.bottom + y, box.top + y, box.left, box.right)

    return replace(
        frame,
        picture=replace(sprite, x=sprite.x + x, y=sprite.y + y),
        bodies=tuple(map(carried, frame.bodies)),
        attacks=tuple(replace(attack, box=carried(attack.box)) for attack in frame.attacks),
        platform=platform and replace(platform, x=platform.x - x, z=platform.z - y),
    )
