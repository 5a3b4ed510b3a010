"""Sounds, each a sliding tone mixed with muffled noise."""

import io
import wave
from typing import NamedTuple

import numpy as np

from engine.model.art import Asset, Sound

RATE = 11025


class _Recipe(NamedTuple):
    seconds: float
    pitch: tuple[float, float]
    noise: float
    decay: float
    flutter: float = 0


_RECIPES = {
    "step": _Recipe(0.09, (140, 70), noise=0.7, decay=5),
    "leap": _Recipe(0.16, (180, 380), noise=0.5, decay=3),
    "land": _Recipe(0.2, (110, 45), noise=0.5, decay=5),
    "swish": _Recipe(0.18, (900, 300), noise=0.95, decay=2),
    "snarl": _Recipe(0.4, (150, 95), noise=0.45, decay=2, flutter=32),
    "grind": _Recipe(0.9, (55, 62), noise=0.75, decay=1, flutter=11),
    "click": _Recipe(0.08, (1200, 500), noise=0.4, decay=6),
    "chime": _Recipe(0.4, (880, 1320), noise=0, decay=4),
    "shot": _Recipe(0.14, (420, 60), noise=0.8, decay=6),
    "splash": _Recipe(0.5, (500, 160), noise=0.9, decay=3, flutter=18),
    "thump": _Recipe(0.25, (90, 35), noise=0.35, decay=5),
    "scrape": _Recipe(0.45, (260, 120), noise=0.95, decay=2.5, flutter=40),
    "rumble": _Recipe(1.3, (42, 48), noise=0.55, decay=0.3, flutter=7),
    "yelp": _Recipe(0.3, (900, 420), noise=0.1, decay=3, flutter=24),
    "squeak": _Recipe(0.12, (2400, 3100), noise=0.1, decay=2),
}


def sounds() -> list[Sound]:
    return [Sound(name, name.capitalize(), (_path(name),)) for name in _RECIPES]


def sound_files() -> list[Asset]:
    return [Asset.holding(_path(name), _render(recipe)) for name, recipe in _RECIPES.items()]


def _path(name: str) -> str:
    return f"sounds/{name}.wav"


def _render(recipe: _Recipe) -> bytes:
    progress = np.linspace(0, 1, round(recipe.seconds * RATE))
    tone = np.sin(2 * np.pi * np.cumsum(np.interp(progress, (0, 1), recipe.pitch)) / RATE)
    hiss = np.convolve(np.random.RandomState(0).uniform(-1, 1, len(progress)), [0.4] * 5, "same")
    loudness = np.exp(-recipe.decay * progress) * np.minimum(1, 30 * progress * (1 - progress))
    loudness *= 0.7 + 0.3 * np.cos(2 * np.pi * recipe.flutter * recipe.seconds * progress)
    mix = (tone * (1 - recipe.noise) + hiss * recipe.noise) * loudness
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((mix.clip(-1, 1) * 20000).astype("<i2").tobytes())
    return stream.getvalue()
