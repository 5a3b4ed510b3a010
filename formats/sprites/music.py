"""Decoding music a piece at a time: Ogg Vorbis, and OpenBOR's own .bor, which is IMA ADPCM."""

import struct
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from typing import NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt

from engine.model.art import Asset
from engine.model.base import Id, Table

MUSIC_ENDINGS = (".bor", ".ogg", ".oga")

Samples: TypeAlias = npt.NDArray[np.float32]

_BOR_HEADER = struct.Struct("<16s128xIiii")
"""The signature, the artist and title, the version, the rate, the channels and the data's start."""
_BOR_SIGNATURE, _BOR_RATES = b"BOR music\0", range(11025, 44101)
_PIECE = 1024
_STEP_SIZES = (
    *(7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60),
    *(66, 73, 80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371),
    *(408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878),
    *(2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845),
    *(8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086),
    *(29794, 32767),
)
_STEP_CHANGES = (-1, -1, -1, -1, 2, 4, 6, 8)
"""With `_STEP_SIZES`, the tables of the IMA ADPCM standard."""


class _Stream(NamedTuple):
    pieces: Iterator[Samples]
    rate: int
    samples_per_offset: float = 1


def find_music(assets: Table[Asset], path: Id) -> Asset | None:
    """Return the music at a path whose file ending may have been left out."""
    return next(filter(None, (assets.get(path + end) for end in ("", *MUSIC_ENDINGS))), None)


def music_samples(content: bytes, rate: int, loop_offset: int | None = None) -> Iterator[Samples]:
    """Yield a track's mono samples at `rate`, again and again from `loop_offset` if there is one.

    The offset is in OpenBOR's units: bytes of sound in a .bor file, and samples in an .ogg.
    A file that is neither yields nothing.
    """
    if stream := _open_bor(content) if content.startswith(_BOR_SIGNATURE) else _open_ogg(content):
        pieces = stream.pieces
        if loop_offset is not None:
            pieces = _looped(pieces, int(max(loop_offset, 0) * stream.samples_per_offset))
        yield from pieces if stream.rate == rate else _resampled(pieces, stream.rate / rate)


def _looped(pieces: Iterator[Samples], start: int) -> Iterator[Samples]:
    """Yield the pieces, and then for ever their samples from `start` on."""
    kept = []
    for piece in pieces:
        if start < len(piece):
            kept.append(piece[start:])
        start = max(start - len(piece), 0)
        yield piece
    yield from cycle(kept)


def _resampled(pieces: Iterator[Samples], step: float) -> Iterator[Samples]:
    """Yield every `step`th sample, interpolated across the joins between pieces."""
    position, known = 0.0, np.zeros(0, np.float32)
    for piece in pieces:
        known = np.concatenate([known[-1:], piece])
        places = np.arange(position, len(known) - 1, step)
        position += len(places) * step - (len(known) - 1)
        yield np.interp(places, np.arange(len(known)), known).astype(np.float32)


def _open_ogg(content: bytes) -> _Stream | None:
    import miniaudio

    def pieces(rate: int) -> Iterator[Samples]:
        for piece in miniaudio.stream_memory(content, miniaudio.SampleFormat.FLOAT32, 1, rate):
            if piece:
                yield np.array(piece, np.float32)

    try:
        rate = miniaudio.vorbis_get_info(content).sample_rate
    except miniaudio.MiniaudioError:
        return None
    return _Stream(pieces(rate), rate)


def _open_bor(content: bytes) -> _Stream | None:
    if len(content) < _BOR_HEADER.size:
        return None
    _, _, rate, channels, start = _BOR_HEADER.unpack_from(content)
    if channels not in (1, 2) or rate not in _BOR_RATES or start < 0:
        return None
    return _Stream(_decode_adpcm(content[start:], channels), rate, 2 / channels)


def _decode_adpcm(data: bytes, channels: int) -> Iterator[Samples]:
    """Yield the mean of the channels. A byte's high half comes first, or is the left channel."""
    decoders = [_Decoder() for _ in range(channels)]
    for start in range(0, len(data), _PIECE):
        packed = np.frombuffer(data[start : start + _PIECE], np.uint8)
        codes = np.column_stack([packed >> 4, packed & 15]).reshape(-1, channels).T.tolist()
        levels = [decoder.decode(own) for decoder, own in zip(decoders, codes, strict=True)]
        yield np.array(levels, np.float32).mean(axis=0) / np.float32(32768)


class _Decoder:
    """One channel of IMA ADPCM. No library decodes it without WAV's blocks since Python 3.13."""

    def __init__(self) -> None:
        self._level = self._step = 0

    def decode(self, codes: list[int]) -> list[int]:
        level, step, table, levels = self._level, self._step, _adpcm_table(), []
        for code in codes:
            change, step = table[step][code]
            level += change
            if not -32768 <= level <= 32767:
                level = 32767 if level > 0 else -32768
            levels.append(level)
        self._level, self._step = level, step
        return levels


@cache
def _adpcm_table() -> list[list[tuple[int, int]]]:
    """Return the change of level and the next step, for each step and each four-bit code."""

    def entry(step: int, code: int) -> tuple[int, int]:
        size = _STEP_SIZES[step]
        change = (size >> 3) + sum(size >> 2 - bit for bit in range(3) if code >> bit & 1)
        following = min(max(step + _STEP_CHANGES[code & 7], 0), len(_STEP_SIZES) - 1)
        return -change if code & 8 else change, following

    return [[entry(step, code) for code in range(16)] for step in range(len(_STEP_SIZES))]
