"""Edits a sprite's offset: the pixel that is placed at the entity's position."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from editor.edits.objects.frames import change_frames
from engine.model.animation import FULL_SIZE, Animation, Box, Frame, Sprite, Style


def slide_sprites(
    animation: Animation, frames: Iterable[int], forward: int, up: int, is_nudge: bool = False
) -> Animation:
    """Move the frames' sprites on screen, allowing for their scale, flips and rotation.

    With `is_nudge`, the move is one image pixel in that direction.
    """

    def slide(frame: Frame) -> Frame:
        if not isinstance(sprite := frame.picture, Sprite):
            return frame
        x, y = _to_image_pixels(sprite.style or Style(), forward, -up)
        longest = max(abs(x), abs(y)) if is_nudge else 1
        return shift_offset(frame, -round(x / longest), -round(y / longest))

    return change_frames(animation, frames, slide)


def shift_offset(frame: Frame, x: int = 0, y: int = 0) -> Frame:
    """Add to a frame's offset. Its boxes, platform and shadow move with the sprite."""
    sprite, platform = frame.picture, frame.platform
    across, down = frame.shadow_place
    assert isinstance(sprite, Sprite)

    def shifted(box: Box) -> Box:
        return Box(box.back - x, box.front - x, box.bottom + y, box.top + y, box.left, box.right)

    return replace(
        frame,
        picture=replace(sprite, x=sprite.x + x, y=sprite.y + y),
        bodies=tuple(map(shifted, frame.bodies)),
        attacks=tuple(replace(attack, box=shifted(attack.box)) for attack in frame.attacks),
        platform=platform and replace(platform, x=platform.x - x, z=platform.z - y),
        push_box=frame.push_box and shifted(frame.push_box),
        shadow_place=(across - x, down - y) if across or down else (0, 0),
    )


def _to_image_pixels(style: Style, across: float, down: float) -> tuple[float, float]:
    """Convert a step on screen to the pixels of an image drawn in that style."""
    cos, sin = math.cos(math.radians(style.turn)), math.sin(math.radians(style.turn))
    # A rotated sprite is scaled along the screen's axes.
    across, down = across * FULL_SIZE / max(style.width, 1), down * FULL_SIZE / max(style.height, 1)
    x, y = cos * across + sin * down, cos * down - sin * across
    return -x if style.mirrored else x, -y if style.upside_down else y
