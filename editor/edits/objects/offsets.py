"""Choosing which pixel of a sprite stands on the figure's position."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from editor.edits.objects.frames import change_frames
from engine.model.animation import FULL_SIZE, Animation, Box, Frame, Sprite, Style


def slide_sprites(
    animation: Animation, frames: Iterable[int], forward: int, up: int, is_nudge: bool = False
) -> Animation:
    """Move their pictures this way as they are seen, whatever their size, flips and turn.

    A nudge goes that way by one of the picture's own pixels.
    """

    def slide(frame: Frame) -> Frame:
        if not isinstance(sprite := frame.picture, Sprite):
            return frame
        x, y = _within_picture(sprite.style or Style(), forward, -up)
        longest = max(abs(x), abs(y)) if is_nudge else 1
        return shift_offset(frame, -round(x / longest), -round(y / longest))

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


def _within_picture(style: Style, across: float, down: float) -> tuple[float, float]:
    """A step on the screen, in the pixels of a picture that is drawn in that style."""
    cos, sin = math.cos(math.radians(style.turn)), math.sin(math.radians(style.turn))
    wide = max(style.width, 1) / FULL_SIZE * (-1 if style.mirrored else 1)
    tall = max(style.height, 1) / FULL_SIZE * (-1 if style.upside_down else 1)
    return (cos * across + sin * down) / wide, (cos * down - sin * across) / tall
