"""MAIN.SFX: the file beside Tomb Raider 2's and 3's levels that holds the samples of them all."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from engine.model.art import Asset
from engine.model.base import Id
from formats.errors import FormatError
from formats.io.files import read_file, reporting_os_errors
from formats.limits import LARGEST_LEVEL
from formats.sprites.sounds import encode_wav
from formats.tr.games import Game
from formats.tr.layout import SAMPLE_RATE

FILE_NAME = "MAIN.SFX"
SILENCE = encode_wav(bytes(64), SAMPLE_RATE, bits=16)
"""What stands in for a sample that was not found."""
_HEADER = 44
_ID = re.compile(r".*sounds/(tr[23])-sfx-([0-9]+)(-[0-9]+)*\.wav")


def uses_main_sfx(game: Game) -> bool:
    return game in (Game.TR2, Game.TR3)


def sample_id(game: Game, number: int) -> Id:
    return f"sounds/{game.rules}-sfx-{number}.wav"


def sample_number(game: Game, asset: Id) -> int | None:
    """Return a sound file's place in this game's MAIN.SFX, or None if it came from elsewhere."""
    found = _ID.fullmatch(asset)
    return int(found[2]) if found and found[1] == game.rules else None


def is_silent(asset: Asset) -> bool:
    """Return whether a sound file only stands in for a sample of MAIN.SFX."""
    return bool(_ID.fullmatch(asset.id)) and asset.read() == SILENCE


def sample_assets(game: Game, numbers: Sequence[int], samples: Sequence[memoryview]) -> list[Asset]:
    """Return the samples with these numbers. Those that `samples` lacks are silent."""
    return [
        Asset(sample_id(game, n), partial(bytes, samples[n] if n < len(samples) else SILENCE))
        for n in dict.fromkeys(numbers)
    ]


def read_main_sfx(level: Path, needed: int) -> tuple[list[memoryview], str]:
    """Return the first `needed` samples from beside a level, and why any of them are missing."""
    if not needed:
        return [], ""
    try:
        with reporting_os_errors(level.parent, "listed"):
            found = sorted(it for it in level.parent.iterdir() if it.name.upper() == FILE_NAME)
        if not found:
            return [], f"there is no {FILE_NAME} beside it, so its sounds are silent"
        samples = _split(read_file(found[0], LARGEST_LEVEL), needed)
    except FormatError as error:
        return [], f"{FILE_NAME} {error.cause}, so its sounds are silent"
    lack = f"{FILE_NAME} has {len(samples)} of the {needed} samples, so some sounds are silent"
    return samples, lack if len(samples) < needed else ""


def _split(content: bytes, most: int) -> list[memoryview]:
    """Return the WAV files that lie end to end. Like the game, go by the size of their data."""
    samples, at = list[memoryview](), 0
    while len(samples) < most and content.startswith(b"data", at + _HEADER - 8):
        size = int.from_bytes(content[at + _HEADER - 4 : at + _HEADER], "little")
        samples.append(memoryview(content)[at : at + _HEADER + size])
        at += _HEADER + size
        if not content.startswith(b"RIFF", at):
            at += size % 2
    return samples
