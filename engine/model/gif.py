"""The frames of a GIF, found without decoding their pixels."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from engine.model.art import Asset
from engine.model.cache import identity_cache

_HEADER, _DESCRIPTOR = 13, 10
_EXTENSION, _GRAPHIC_CONTROL, _IMAGE = 0x21, 0xF9, 0x2C


class GifFrame(NamedTuple):
    colours: slice
    """Where its colour table is in the file: its own, or else the global one."""
    delay: int
    """In 1/100 s. One that has none keeps the last, as in OpenBOR."""


def gif_frames(content: bytes) -> Iterator[GifFrame]:
    """Yield a GIF's frames. Pillow tells of a frame only after decoding all those before it."""
    if not content.startswith(b"GIF") or len(content) < _HEADER:
        return
    shared, delay = _table_at(_HEADER, content[10]), 1
    at = shared.stop
    while at + _DESCRIPTOR < len(content) and content[at] in (_EXTENSION, _IMAGE):
        if content[at] == _IMAGE:
            own = _table_at(at + _DESCRIPTOR, content[at + _DESCRIPTOR - 1])
            yield GifFrame(own if content[own] else shared, delay)
            at = own.stop + 1
        else:
            if content[at + 1] == _GRAPHIC_CONTROL:
                delay = int.from_bytes(content[at + 4 : at + 6], "little")
            at += 2
        while at < len(content) and content[at]:
            at += content[at] + 1
        at += 1


@identity_cache(keep=64)
def frame_ends(asset: Asset) -> tuple[int, ...]:
    """Return when each frame ends, in 1/100 s. A file that is not a GIF has no frames."""
    return tuple(accumulate(frame.delay for frame in gif_frames(asset.read())))


def _table_at(start: int, flags: int) -> slice:
    return slice(start, start + (6 << (flags & 7) if flags & 0x80 else 0))
