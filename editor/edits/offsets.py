"""Choosing which pixel of a sprite stands on the figure's position."""

from msgspec.structs import replace

from engine.model.animation import Box, Frame, Sprite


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
