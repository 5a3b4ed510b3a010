"""The street's one palette: ramps of five tones, each from a cold shadow to a warm light.

A colour is a ramp plus a tone, as in `GOLD + 3`.
"""

from collections.abc import Mapping

import numpy as np
import numpy.typing as npt

from formats.images import Pixels

_TONES = 5
_RAMPS = """
    ff00ff 140e22 140e22 140e22 140e22
    1c1533 2a2146 3b2f5c 544373 7c6090
    2e2745 483d5c 695873 967b86 d2ab98
    2f1730 52253b 783743 a65349 dc8a5c
    261d52 3d2868 5c3178 833c80 ad4a7f
    d45c78 ee7d6d faa368 ffcb7d fff0bd
    5c2a33 a05246 d98a62 f5b98a ffe0b8
    2f1a24 55302c 824a31 b3733f dea45f
    6b3420 b8651e eda226 ffd24a fff6b8
    40122c 801b36 c42f3c f25c45 ff9d6c
    10243a 14485a 1c7a82 38b3a6 9cf0d4
    161a3e 25306b 3652a0 5786d2 a2caf7
    14292b 1f4d37 38803d 74bd47 ccf07a
    262640 4c5070 8088a5 c2c9da faf7f0
    3d1447 772378 bd3a98 ff6cb8 ffd0ea
"""
CLEAR, INK = 0, 1
NIGHT, STONE, BRICK, DUSK, SUNSET, SKIN, WOOD, GOLD, RED, TEAL, BLUE, GREEN, STEEL, PINK = range(
    _TONES, len(_RAMPS.split()), _TONES
)
WHITE = STEEL + 4


def shaded(colours: npt.ArrayLike, steps: npt.ArrayLike) -> Pixels:
    """Return colours `steps` tones lighter, or darker if negative, within each one's ramp."""
    ramp, tone = np.divmod(np.asarray(colours, int), _TONES)
    moved = np.where(ramp > 0, np.clip(tone + np.asarray(steps), 0, _TONES - 1), tone)
    return np.asarray(ramp * _TONES + moved, np.uint8)


def colour_table(swaps: Mapping[int, int] | None = None) -> bytes:
    """Return the 768-byte palette. `swaps` gives ramps the colours of other ramps."""
    ramps = _RAMPS.strip().splitlines()
    starts = range(0, len(ramps) * _TONES, _TONES)
    chosen = (ramps[(swaps or {}).get(start, start) // _TONES] for start in starts)
    return bytes.fromhex("".join(chosen)).ljust(768, b"\0")
