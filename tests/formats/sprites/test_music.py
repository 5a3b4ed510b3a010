"""Decoding music."""

import struct
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pytest

from engine.game.start import start_stage
from engine.model.recording import Setup
from formats.opening import open_path
from formats.sprites.music import music_samples
from tests.formats.openbor.modules import CRATE, HERO, YARD, write_module

RISING = bytes([0x77, 0x7F])
LEVELS = [11, 41, 104, -32]
"""What IMA ADPCM makes of those four codes."""


def bor(data, rate=44100, channels=1):
    return struct.pack("<16s128xIiii", b"BOR music", 0x10000, rate, channels, 160) + data


def levels(content, count, offset=None, rate=44100):
    samples = chain.from_iterable(music_samples(content, rate, offset))
    return [float(it) * 32768 for it in islice(samples, count)]


def test_a_bor_file_is_adpcm_and_loops_from_a_byte():
    assert levels(bor(RISING), 9) == LEVELS
    assert levels(bor(RISING), 8, offset=1) == LEVELS + LEVELS[2:] * 2
    assert levels(bor(RISING), 9, offset=50) == LEVELS


def test_a_stereo_bor_file_has_a_channel_in_each_half_of_a_byte():
    assert levels(bor(bytes([0x70, 0x70]), channels=2), 9) == [11 / 2, 41 / 2]


def test_a_slower_track_is_interpolated_across_its_loop():
    assert levels(bor(RISING, 22050), 9, 0) == [11, 26, 41, 72.5, 104, 36, -32, -10.5, 11]


@pytest.mark.parametrize("content", [b"", b"OggS?", bor(b"")[:50], bor(RISING, 5), bor(b"")])
def test_a_damaged_or_empty_track_is_silence(content):
    assert levels(content, 5, offset=0) == []


def test_an_ogg_file_loops_from_a_sample():
    content = (Path(__file__).parents[2] / "tone.ogg").read_bytes()
    once = levels(content, 10**6, rate=22050)
    assert np.abs(once).max() > 1000
    assert levels(content, len(once) + 50, 100, 22050)[-50:] == once[100:150]


def test_a_boss_and_an_entry_change_the_stages_music(tmp_path):
    entries = "spawn Crate\nboss 1\ncoords 200 230\nat 1\nmusic data/c 3\nat 150\n"
    files = {
        "yard.txt": f"music data/a 7\nbossmusic data/b\n{YARD}type 2\n{entries}",
        "crate.txt": CRATE,
        "models.txt": "load Hero data/hero.txt\nload Crate data/crate.txt\n",
        "hero.txt": HERO + "anim walk\nframe data/s.png\nspeed 10\n",
    }
    project = open_path(write_module(tmp_path, files)).project
    game = start_stage(project, Setup("data/yard.txt", players=("hero",)), frozenset())
    tracks = []
    for _ in range(100):
        tracks.append(game.display.track()[:2])
        game.run(frozenset(["right"]), 20)
    assert [*dict.fromkeys(tracks)] == [("data/a", 7), ("data/b", 0), ("data/c", 3)]
