"""The tomb's sounds, synthesised from sliding tones and bands of noise."""

from typing import NamedTuple

import numpy as np

from engine.model.art import Asset, Sound
from engine.model.posing import Floats
from formats.sprites.sounds import encode_wav

RATE = 11025


class _Voice(NamedTuple):
    seconds: float
    pitch: tuple[float, float]
    """In hertz, at its start and its end."""
    bandwidth: float = 0
    """The width of the noise band in hertz, or 0 for a pure tone."""
    decay: float = 5
    loudness: float = 1
    flutter: float = 0
    start: float = 0
    fade_in: float = 0.004
    """In seconds."""


def _bell(pitch: float, start: float) -> tuple[_Voice, ...]:
    overtone = _Voice(0.2, (2.76 * pitch, 2.76 * pitch), loudness=0.2, start=start)
    return _Voice(0.5, (pitch, pitch), start=start), overtone


_RECIPES: dict[str, tuple[float, tuple[_Voice, ...]]] = {
    "step": (0.25, (_Voice(0.06, (210, 120)), _Voice(0.1, (1500, 900), 1800, loudness=0.4))),
    "leap": (0.3, (_Voice(0.06, (200, 130)), _Voice(0.2, (500, 1300), 900, 3, 0.6, fade_in=0.05))),
    "land": (0.5, (_Voice(0.16, (170, 70)), _Voice(0.2, (900, 400), 1400, loudness=0.5))),
    "thump": (0.7, (_Voice(0.26, (190, 50)), _Voice(0.1, (600, 200), 700, loudness=0.8))),
    "scrape": (0.3, (_Voice(0.5, (1700, 700), 1600, 2.5, flutter=34, fade_in=0.03),)),
    "swish": (0.4, (_Voice(0.22, (1900, 450), 800, 2, fade_in=0.08),)),
    "splash": (
        0.5,
        (
            _Voice(0.6, (1500, 2600), 2600, 4, flutter=17, fade_in=0.03),
            _Voice(0.12, (220, 520)),
            _Voice(0.07, (500, 1100), loudness=0.4, start=0.24),
        ),
    ),
    "stroke": (0.2, (_Voice(0.35, (600, 1300), 900, 3, flutter=21, fade_in=0.1),)),
    "shot": (0.6, (_Voice(0.07, (2200, 900), 3500), _Voice(0.22, (320, 70), 260, 6, 1.4))),
    "shotgun": (0.8, (_Voice(0.12, (1600, 500), 3800), _Voice(0.5, (210, 45), 300, 5, 1.6))),
    "magnums": (0.7, (_Voice(0.09, (2600, 700), 3500), _Voice(0.34, (260, 55), 200, 6, 1.6))),
    "uzis": (0.45, (_Voice(0.04, (2800, 1400), 3000), _Voice(0.11, (420, 130), 300, 6, 1.2))),
    "click": (0.5, (_Voice(0.03, (2300, 1900), 700), _Voice(0.12, (520, 300), 220, start=0.05))),
    "chime": (0.45, (*_bell(587, 0), *_bell(740, 0.08), *_bell(880, 0.16))),
    "grind": (
        0.5,
        (
            _Voice(1.1, (110, 130), 140, 0.8, flutter=11, fade_in=0.08),
            _Voice(1.1, (620, 520), 700, 1.2, 0.35, flutter=27, fade_in=0.08),
        ),
    ),
    "rumble": (
        0.7,
        (
            _Voice(1.4, (75, 85), 120, 0.2, flutter=7, fade_in=0.1),
            _Voice(1.4, (330, 300), 400, 0.2, 0.3, flutter=7, fade_in=0.1),
        ),
    ),
    "snarl": (
        0.55,
        (
            _Voice(0.45, (190, 120), 60, 1.6, flutter=36, fade_in=0.05),
            _Voice(0.4, (760, 480), 420, 1.8, 0.6, flutter=36, fade_in=0.08),
        ),
    ),
    "yelp": (0.4, (_Voice(0.07, (620, 1050), decay=0), _Voice(0.3, (1050, 480), start=0.06))),
    "squeak": (0.25, (_Voice(0.06, (2600, 3400)), _Voice(0.07, (3300, 2500), start=0.08))),
}
"""Each sound's peak volume and voices."""


def sounds() -> list[Sound]:
    return [Sound(name, name.capitalize(), (_path(name),)) for name in _RECIPES]


def sound_files() -> list[Asset]:
    return [
        Asset.from_bytes(_path(name), _mix_to_wav(*recipe)) for name, recipe in _RECIPES.items()
    ]


def _path(name: str) -> str:
    return f"sounds/{name}.wav"


def _mix_to_wav(peak: float, voices: tuple[_Voice, ...]) -> bytes:
    tracks = [np.pad(_synthesise(voice), (round(voice.start * RATE), 0)) for voice in voices]
    length = max(map(len, tracks))
    mix = np.sum([np.pad(track, (0, length - len(track))) for track in tracks], axis=0)
    return encode_wav((mix / np.abs(mix).max() * peak * 32767).astype("<i2").tobytes(), RATE, 16)


def _synthesise(voice: _Voice) -> Floats:
    time = np.arange(round(voice.seconds * RATE)) / RATE
    progress = time / voice.seconds
    tone = np.sin(2 * np.pi * np.cumsum(np.interp(progress, (0, 1), voice.pitch)) / RATE)
    if voice.bandwidth:
        # A tone times a slow noise is a band of noise round that tone.
        wobble = np.random.RandomState(0).normal(size=round(voice.seconds * voice.bandwidth) + 2)
        tone *= np.interp(progress, np.linspace(0, 1, len(wobble)), wobble)
    fades = np.minimum(time / voice.fade_in, 8 * (1 - progress)).clip(0, 1)
    flutter = 0.65 + 0.35 * np.cos(2 * np.pi * voice.flutter * time)
    return np.asarray(voice.loudness * tone * fades * flutter * np.exp(-voice.decay * progress))
