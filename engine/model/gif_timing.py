"""How long the frames of an animated GIF are shown, without decoding their pixels."""

from engine.model.art import Asset
from engine.model.cache import identity_cache

_HEADER, _DESCRIPTOR = 13, 10
_EXTENSION, _GRAPHIC_CONTROL, _IMAGE = 0x21, 0xF9, 0x2C


@identity_cache(keep=64)
def frame_ends(asset: Asset) -> tuple[int, ...]:
    """Return when each frame ends, in 1/100 s. A file that is not a GIF has no frames.

    Pillow tells a frame's delay only after decoding all the frames before it.
    """
    content = asset.read()
    if not content.startswith(b"GIF") or len(content) < _HEADER:
        return ()
    ends, delay, at = [0], 1, _HEADER + _palette_size(content[10])
    while at + _DESCRIPTOR < len(content) and content[at] in (_EXTENSION, _IMAGE):
        if content[at] == _IMAGE:
            ends.append(ends[-1] + delay)
            at += _DESCRIPTOR + _palette_size(content[at + _DESCRIPTOR - 1]) + 1
        else:
            if content[at + 1] == _GRAPHIC_CONTROL:
                delay = int.from_bytes(content[at + 4 : at + 6], "little")
            at += 2
        while at < len(content) and content[at]:
            at += content[at] + 1
        at += 1
    return tuple(ends[1:])


def _palette_size(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0
