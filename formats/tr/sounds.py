"""Reading and writing a level's sounds.

Tomb Raider 1 holds their samples, Tomb Raider 2 and 3 name those of MAIN.SFX, and a TRXJ block
holds whole sounds that take the place of the level's own.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.model.art import Asset, Sound
from engine.model.base import Id
from engine.model.heights import SECTOR
from engine.model.project import Project
from formats.sprites.sounds import plain_wav
from formats.tr import main_sfx
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.ids import id_of, number_of
from formats.tr.layout import I16, U32, flag_if, layout_of
from formats.tr.limits import SAMPLES, SAMPLES_PER_SOUND
from formats.tr.trxj import PartKind

_Modes = tuple[Literal["wait", "restart", "loop"], ...]
_TR1_MODES: _Modes = ("wait", "restart", "loop", "loop")
# Mode 0 of the later games plays over itself, which is nearest to a restart.
_LATER_MODES: _Modes = ("restart", "wait", "restart", "loop")
_CENTRED, _VARIES_PITCH, _VARIES_VOLUME = 0x1000, 0x2000, 0x4000
_COUNT_SHIFT = 2
_SAMPLES = "sounds/sample-"

_IN_BLOCK = struct.Struct("<hHHH")
"""A sound's number, volume, chance and flags in a TRXJ block."""
_RANGE_AND_PITCH, _SINCE_VERSION = struct.Struct("<ib"), 6
_LENGTH = struct.Struct("<I")


class _Detail(NamedTuple):
    """A sound as a file has it."""

    volume: int
    chance: int
    flags: int
    files: tuple[Id, ...]
    range: int = 10 * SECTOR
    pitch: int = 0


def read_sounds(
    sections: Sections, shared: Sequence[memoryview]
) -> tuple[list[Sound], list[Asset]]:
    """Return a level's sounds and their samples. `shared` has those of MAIN.SFX."""
    in_block, embedded = _read_block(sections)
    details = sorted((_read_table(sections) | in_block).items())
    if "samples" in sections:
        own = list(_own_samples(sections))
    else:
        own = main_sfx.sample_assets(sections.game, sections.sample_numbers.tolist(), shared)
    return [_sound(number, it, sections.game) for number, it in details], [*own, *embedded]


def write_sounds(sections: Sections, project: Project) -> None:
    """Write all sounds. What the model does not hold of one is kept from the level's own."""
    game, details = sections.game, {}
    as_read = {} if sections.sound_map is None else _read_table(sections) | _read_block(sections)[0]
    for sound in project.sounds.by_id():
        files = storable_files(sound, project, game)
        SAMPLES_PER_SOUND.of(game).require(len(files), sound.name)
        if files and (number := number_of("sound", sound.id)) is not None:
            details[number] = _detail(replace(sound, files=files), as_read.get(number), game)
    in_block = {
        number: it
        for number, it in details.items()
        if game.is_trx and not _is_from_main_sfx(it.files, game)
    }
    _write_table(sections, {n: it for n, it in details.items() if n not in in_block}, project)
    if game.is_trx:
        _write_block(sections, in_block, project)


def storable_files(sound: Sound, project: Project, game: Game) -> tuple[Id, ...]:
    """Return those of a sound's files that a level of this game can hold, or name."""
    if _is_from_main_sfx(sound.files, game):
        return sound.files
    found = () if main_sfx.uses_main_sfx(game) else map(project.assets.get, sound.files)
    return tuple(it.id for it in found if it and not main_sfx.is_silent(it))


def _is_from_main_sfx(files: tuple[Id, ...], game: Game) -> bool:
    return all(main_sfx.sample_number(game, name) is not None for name in files)


def _loudest(game: Game) -> int:
    """Return the number for full volume. A chance is out of one more."""
    return 0xFF if game is Game.TR3 else 0x7FFF


def _sound(number: int, detail: _Detail, game: Game) -> Sound:
    modes = _TR1_MODES if game.original is Game.TR1 else _LATER_MODES
    return Sound(
        id_of("sound", number),
        f"Sound {number}",
        detail.files,
        detail.volume / _loudest(game),
        detail.chance / (_loudest(game) + 1) or 1.0,
        modes[detail.flags & 3],
        bool(detail.flags & _VARIES_PITCH),
        bool(detail.flags & _VARIES_VOLUME),
        bool(detail.flags & _CENTRED),
    )


def _detail(sound: Sound, old: _Detail | None, game: Game) -> _Detail:
    modes = _TR1_MODES if game.original is Game.TR1 else _LATER_MODES
    mode = (
        old.flags & 3 if old and modes[old.flags & 3] == sound.again else modes.index(sound.again)
    )
    flags = mode | len(sound.files) << _COUNT_SHIFT | flag_if(_CENTRED, sound.is_centred)
    flags |= flag_if(_VARIES_PITCH, sound.varies_pitch)
    flags |= flag_if(_VARIES_VOLUME, sound.varies_volume)
    loudest, most = _loudest(game), 0xFF if game is Game.TR3 else 0xFFFF
    chance = 0 if sound.chance == 1 else min(max(round(sound.chance * (loudest + 1)), 1), most)
    new = _Detail(min(max(round(sound.volume * loudest), 0), most), chance, flags, sound.files)
    return new._replace(range=old.range, pitch=old.pitch) if old else new


def _own_samples(sections: Sections) -> Iterator[Asset]:
    starts = sections.sample_offsets.tolist()
    ends = dict(pairwise([*sorted(set(starts)), len(sections.samples)]))
    for number, start in enumerate(starts):
        yield Asset(f"{_SAMPLES}{number}.wav", sections.samples[start : ends[start]].tobytes)


def _read_table(sections: Sections) -> dict[int, _Detail]:
    """Return the sounds of the level's own tables, by their numbers."""
    if "samples" in sections:
        files = [it.id for it in _own_samples(sections)]
    else:
        files = [main_sfx.sample_id(sections.game, it) for it in sections.sample_numbers.tolist()]
    table, details = sections.sound_details, {}
    for number, place in enumerate(sections.sound_map.tolist()):
        if 0 <= place < len(table):
            row = dict(zip(table.dtype.names, table[place].tolist(), strict=True))
            first, count = row.pop("first_sample"), row["flags"] >> _COUNT_SHIFT & 0xF
            if "range" in row:
                row["range"] *= SECTOR
            details[number] = _Detail(files=tuple(files[first : first + count]), **row)
    return details


def _write_table(sections: Sections, details: dict[int, _Detail], project: Project) -> None:
    game, layout = sections.game, layout_of(sections.game)
    files, first_of = _sample_order([it.files for it in details.values()], game)
    SAMPLES.of(game).require(len(files))
    sections.sound_map = np.full(layout.sound_numbers, -1, I16)
    sections.sound_details = np.zeros(len(details), layout.sound_detail)
    for place, (number, detail) in enumerate(details.items()):
        sections.sound_map[number] = place
        row = {"first_sample": first_of[detail.files], "range": detail.range // SECTOR}
        row = detail._asdict() | row
        sections.sound_details[place] = tuple(row[it] for it in layout.sound_detail.names or ())
    if "sample_numbers" in sections:
        sections.sample_numbers = np.array([main_sfx.sample_number(game, it) for it in files], U32)
        return
    samples = [_as_wave(project.assets[name]) for name in files]
    if not samples and not game.is_trx:  # TR1X's earlier versions refuse a level that has none.
        sections.sound_details = np.array([(0, 0, 0, 1 << _COUNT_SHIFT)], layout.sound_detail)
        samples = [main_sfx.SILENCE]
    sections.samples = np.frombuffer(b"".join(samples), np.uint8)
    sections.sample_offsets = np.array([0, *accumulate(map(len, samples))][:-1], U32)


def _sample_order(
    runs: list[tuple[Id, ...]], game: Game
) -> tuple[list[Id], dict[tuple[Id, ...], int]]:
    """Return the samples in the order of the file, and where each sound's run of them begins."""
    if game.original is Game.TR1:
        distinct = list(dict.fromkeys(runs))
        starts = accumulate(map(len, distinct), initial=0)
        return [name for run in distinct for name in run], dict(zip(distinct, starts, strict=False))
    # The game goes through MAIN.SFX once, so it finds only numbers that rise.
    number = {name: main_sfx.sample_number(game, name) or 0 for run in runs for name in run}
    by_number = {number[name]: name for name in number}
    numbers = sorted(by_number)
    first_of = {run: numbers.index(min(number[name] for name in run)) for run in runs}
    return [by_number[it] for it in numbers], first_of


def _read_block(sections: Sections) -> tuple[dict[int, _Detail], list[Asset]]:
    """Return the sounds of the TRXJ block by their numbers, and their samples."""
    details, samples, at = dict[int, _Detail](), list[Asset](), 0
    _, count, data = sections.trxj.part(PartKind.SOUNDS) if sections.trxj else (0, 0, b"")
    for _ in range(count):
        number, volume, chance, flags = _IN_BLOCK.unpack_from(data, at)
        at, more, first = at + _IN_BLOCK.size, tuple[int, ...](), len(samples)
        if sections.trxj.version >= _SINCE_VERSION:
            at, more = at + _RANGE_AND_PITCH.size, _RANGE_AND_PITCH.unpack_from(data, at)
        for _ in range(flags >> _COUNT_SHIFT & 0xF):
            start, at = at + _LENGTH.size, at + _LENGTH.size + _LENGTH.unpack_from(data, at)[0]
            samples.append(Asset.from_bytes(f"{_SAMPLES}trx-{len(samples)}.wav", data[start:at]))
        files = tuple(it.id for it in samples[first:])
        details[number] = _Detail(volume, chance, flags, files, *more)
    if at > len(data):
        raise ValueError("a sample runs past the end of its TRXJ block")
    return details, samples


def _write_block(sections: Sections, details: dict[int, _Detail], project: Project) -> None:
    SAMPLES.of(sections.game).require(sum(len(it.files) for it in details.values()))
    parts = []
    for number, detail in details.items():
        parts.append(_IN_BLOCK.pack(number, detail.volume, detail.chance, detail.flags))
        if sections.trxj.version >= _SINCE_VERSION:
            parts.append(_RANGE_AND_PITCH.pack(detail.range, detail.pitch))
        for name in detail.files:
            sample = _as_wave(project.assets[name])
            parts += [_LENGTH.pack(len(sample)), sample]
    sections.trxj = sections.trxj.with_part(PartKind.SOUNDS, len(details), b"".join(parts))


def _as_wave(asset: Asset) -> bytes:
    """Return a sample as a PCM WAV. One that came from a level is left as it is."""
    return asset.read() if asset.id.startswith(_SAMPLES) else plain_wav(asset)
