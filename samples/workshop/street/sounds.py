"""The street's chiptune sounds, synthesised from a square wave and coarse noise."""

from typing import NamedTuple

import numpy as np

from engine.model.art import Asset, Sound
from engine.model.base import Id
from formats.sprites.sounds import encode_wav

_RATE = 11025


class _Recipe(NamedTuple):
    seconds: float
    notes: tuple[float, ...]
    """In hertz, one after another."""
    noise: float = 0
    """The noise's fraction of the mix. Lower notes give coarser noise."""
    volume: float = 0.6


_RECIPES = {
    # A stage plays these by their names, as OpenBOR does.
    "beat1": _Recipe(0.11, (330, 180, 120, 90), noise=0.6),
    "indirect": _Recipe(0.16, (200, 130, 160, 80), noise=0.5),
    "punch": _Recipe(0.1, (300, 600, 900, 500), noise=1, volume=0.25),
    "jump": _Recipe(0.14, (220, 262, 330, 392, 494), volume=0.2),
    "fall": _Recipe(0.26, (90, 62, 48, 40), noise=0.6, volume=0.7),
    "get": _Recipe(0.32, (523, 659, 784, 1047, 1047), volume=0.3),
    # Frames, attacks and fighters ask for these.
    "beat2": _Recipe(0.24, (420, 150, 100, 75, 60, 50), noise=0.65, volume=0.8),
    "step": _Recipe(0.06, (140, 90), noise=0.8, volume=0.25),
    "power": _Recipe(0.3, (196, 294, 392, 587, 784, 1175), noise=0.3, volume=0.35),
    "crack": _Recipe(0.24, (700, 260, 520, 180, 340, 120), noise=0.85),
    "roar": _Recipe(0.55, (70, 92, 84, 98, 88, 80, 66), noise=0.45),
    "defeat": _Recipe(0.42, (392, 330, 262, 196, 147, 110), noise=0.15, volume=0.3),
}


def sound_id(name: str) -> Id:
    """Return a sound's id, which in an OpenBOR module is its path."""
    return f"data/sounds/{name}.wav"


def sounds() -> list[Sound]:
    return [Sound(sound_id(name), name, (sound_id(name),)) for name in _RECIPES]


def sound_files() -> list[Asset]:
    return [
        Asset.from_bytes(sound_id(name), _synthesise(recipe)) for name, recipe in _RECIPES.items()
    ]


def _synthesise(recipe: _Recipe) -> bytes:
    progress = np.linspace(0, 1, round(recipe.seconds * _RATE), endpoint=False)
    cycles = np.cumsum(np.take(recipe.notes, (progress * len(recipe.notes)).astype(int))) / _RATE
    square = np.where(cycles % 1 < 0.5, 1, -1)
    noise = (
        np.random.RandomState(0).uniform(-1, 1, 4096).take((cycles * 12).astype(int), mode="wrap")
    )
    mix = (square * (1 - recipe.noise) + noise * recipe.noise) * recipe.volume * (1 - progress) ** 2
    return encode_wav((128 + mix * 127).round().astype(np.uint8).tobytes(), _RATE, 8)
