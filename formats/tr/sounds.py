"""Reading and writing a level's sounds and samples."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Final

import numpy as np

from engine.model.art import Asset, Sound
from engine.model.base import Id
from engine.model.project import Project
from formats.sprites.sounds import encode_wav, plain_wav
from formats.tr.container import Sections
from formats.tr.ids import id_of, number_of
from formats.tr.layout import I16, SAMPLE_RATE, SOUND_NUMBERS, U32, flag_if, layout_of
from formats.tr.limits import SAMPLES, SAMPLES_PER_SOUND

_LOUDEST, _CERTAIN = 32767, 32768
_AGAIN: Final = ("wait", "restart", "loop", "loop")
_CENTRED, _VARIES_PITCH, _VARIES_VOLUME = 0x1000, 0x2000, 0x4000
_COUNT_SHIFT = 2
_SAMPLES = "sounds/sample-"


def read_samples(sections: Sections) -> Iterator[Asset]:
    if "samples" not in sections:
        return
    starts = sections.sample_offsets.tolist()
    ends = dict(pairwise([*sorted(set(starts)), len(sections.samples)]))
    for number, start in enumerate(starts):
        yield Asset(_sample_id(number), sections.samples[start : ends[start]].tobytes)


def read_sounds(sections: Sections) -> Iterator[Sound]:
    for number, detail in enumerate(sections.sound_map.tolist()):
        if 0 <= detail < len(sections.sound_details):
            row = sections.sound_details[detail]
            first, volume, chance, flags = row[["first_sample", "volume", "chance", "flags"]].item()
            last = min(
                first + (flags >> _COUNT_SHIFT & 0xF), len(sections.get("sample_offsets", ()))
            )
            yield Sound(
                id_of("sound", number),
                f"Sound {number}",
                tuple(map(_sample_id, range(first, last))),
                volume / _LOUDEST,
                chance / _CERTAIN or 1.0,
                _AGAIN[flags & 3],
                bool(flags & _VARIES_PITCH),
                bool(flags & _VARIES_VOLUME),
                bool(flags & _CENTRED),
            )


def write_sounds(sections: Sections, project: Project) -> None:
    sound_map, samples = np.full(SOUND_NUMBERS, -1, I16), list[bytes]()
    details: list[tuple[int, int, int, int]] = []
    first_of: dict[tuple[Id, ...], int] = {}
    for sound in project.sounds.by_id():
        files = tuple(name for name in sound.files if name in project.assets)
        SAMPLES_PER_SOUND.require(len(files), sound.name)
        if files and files not in first_of:
            first_of[files] = len(samples)
            samples += [_as_wave(project.assets[name]) for name in files]
        if files:
            sound_map[number_of("sound", sound.id)] = len(details)
            details.append(_detail(sound, first_of[files], len(files)))
    SAMPLES.require(len(samples))
    if not samples:  # TR1X refuses a level that has none.
        details, samples = (
            [(0, 0, 0, 1 << _COUNT_SHIFT)],
            [encode_wav(bytes(64), SAMPLE_RATE, bits=16)],
        )
    sections.sound_map = sound_map
    sections.sound_details = np.array(details, layout_of(sections.game).sound_detail)
    sections.samples = np.frombuffer(b"".join(samples), np.uint8)
    sections.sample_offsets = np.array([0, *accumulate(map(len, samples[:-1]))], U32)


def _detail(sound: Sound, first: int, count: int) -> tuple[int, int, int, int]:
    """Return a sound's row of the sound details table."""
    flags = _AGAIN.index(sound.again) | count << _COUNT_SHIFT | flag_if(_CENTRED, sound.is_centred)
    flags |= flag_if(_VARIES_PITCH, sound.varies_pitch) | flag_if(
        _VARIES_VOLUME, sound.varies_volume
    )
    chance = 0 if sound.chance == 1 else min(max(round(sound.chance * _CERTAIN), 1), 0xFFFF)
    return first, min(max(round(sound.volume * _LOUDEST), 0), 0xFFFF), chance, flags


def _as_wave(asset: Asset) -> bytes:
    """Return a sample as a PCM WAV. One that came from a level is left as it is."""
    return asset.read() if asset.id.startswith(_SAMPLES) else plain_wav(asset)


def _sample_id(number: int) -> Id:
    return f"{_SAMPLES}{number}.wav"
