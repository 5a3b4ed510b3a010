"""Art files, read as the cels that were drawn."""

import io
import json
import struct
import wave
from pathlib import Path

import numpy as np
import pytest

from engine.model.art import Asset
from formats.errors import FormatError
from formats.images import encode_png
from formats.sprites.frames import SpriteFrame, origins_of
from formats.sprites.grid import Grid, guess_grid
from formats.sprites.palettes import palette_for, to_palette_indexes
from formats.sprites.reading import read_reels
from formats.sprites.remap_file import read_remap_file
from formats.sprites.sounds import mono_wav, plain_wav, read_sound
from formats.sprites.transparency import remove_background
from tests.drawings import figure, heights, save_figures, save_gif, save_sheet, save_tone


def test_numbered_images_come_in_counting_order_and_by_name(tmp_path):
    save_figures(tmp_path, "Walk_{}.png", range(10, 21))
    save_figures(tmp_path, "idle ({}).bmp", [30])
    idle, walk = read_reels([tmp_path])
    assert (idle.name, walk.name, heights(walk.frames)) == ("idle", "walk", list(range(10, 21)))
    assert heights(remove_background(*idle.frames)) == [30]


def test_a_gif_brings_its_timing_and_its_transparency(tmp_path):
    [reel] = read_reels([save_gif(tmp_path / "attack2.gif", [30, 20, 25], [50, 120, 0])])
    assert (reel.name, heights(reel.frames)) == ("attack2", [30, 20, 25])
    assert [cel.seconds for cel in reel.frames] == [0.05, 0.12, 0.1]
    assert origins_of(reel.frames) == [(16, 38)] * 3


def test_a_sheet_is_cut_along_its_gaps(tmp_path):
    [reel] = read_reels([save_sheet(tmp_path / "s.png", [[10, 11, 12], [20, 21]])])
    assert (grid := guess_grid(reel.frames[0])) == Grid(3, 2)
    assert [heights(row) for row in grid.cut(reel.frames[0])] == [[10, 11, 12], [20, 21]]
    assert Grid(3, 2, margin=500).cut(reel.frames[0]) == []


def aseprite(tmp_path, as_hash=False, encoding="utf-8", **meta):
    save_sheet(tmp_path / "sheet.png", [[10, 20, 30]])
    frames = [
        {
            "frame": {"x": 32 * n + 8, "y": 4, "w": 16, "h": 34},
            "spriteSourceSize": {"x": 8, "y": 4, "w": 16, "h": 34},
            "sourceSize": {"w": 32, "h": 40},
            "duration": 100 * (n + 1),
        }
        for n in range(3)
    ]
    listed = {f"f {n}": frame for n, frame in enumerate(frames)} if as_hash else frames
    text = json.dumps({"frames": listed, "meta": {"image": "C:\\art\\sheet.png", **meta}})
    (tmp_path / "sheet.json").write_text(text, encoding)
    return tmp_path / "sheet.json"


@pytest.mark.parametrize(("as_hash", "encoding"), [(False, "utf-8-sig"), (True, "utf-16")])
def test_aseprites_tags_become_reels_of_untrimmed_cels(tmp_path, as_hash, encoding):
    tags = [
        {"name": "idle", "from": 0, "to": 2, "direction": "pingpong"},
        {"name": "pain", "from": 1, "to": 2, "direction": "reverse"},
    ]
    path = aseprite(tmp_path, as_hash, encoding, frameTags=tags)
    for chosen in (path, path.with_suffix(".png")):
        idle, pain = read_reels([chosen])
        assert (heights(idle.frames), heights(pain.frames)) == ([10, 20, 30, 20], [30, 20])
        assert [cel.seconds for cel in pain.frames] == [0.3, 0.2]
        assert np.array_equal(idle.frames[0].pixels, figure(10))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ada 10.aseprite", "ada 11.aseprite", "ada 9.aseprite"], [30, 10, 20]),
        (["walk 0", "walk 1", "idle 0"], [10, 20, 30]),
    ],
)
def test_numbered_frames_keep_their_order_when_the_keys_are_sorted(tmp_path, names, expected):
    path = aseprite(tmp_path)
    sheet = json.loads(path.read_text())
    path.write_text(json.dumps(sheet | {"frames": dict(zip(names, sheet["frames"], strict=True))}))
    assert heights(read_reels([path])[0].frames) == expected


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"x": 72', '"x": 90', "frame 2 lies outside the picture"),
        ('"to": 2', '"to": 3', "the tag idle has frames 0 to 3"),
        ('"w": 32', '"w": 2000000000', "which is the limit"),
        ('"w": 32', '"w": 3', "does not fit"),
        ('"frames"', '"layers"', "is not Aseprite's JSON"),
        ("}}", "", "line 1: is cut short"),
        ('"duration"', '"duration": 5, "duration"', "`duration` is given twice"),
    ],
)
def test_a_faulty_sheet_is_refused_with_the_cause(tmp_path, old, new, cause):
    path = aseprite(tmp_path, frameTags=[{"name": "idle", "from": 0, "to": 2}])
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(FormatError, match=cause):
        read_reels([path])


def test_indexing_never_makes_a_drawn_pixel_transparent_nor_swaps_twin_colours():
    palette = bytes([255, 0, 255, 9, 9, 9, 9, 9, 9, 200, 0, 200]).ljust(768, b"\xff")
    pixels = np.array([[[255, 0, 255, 255], [9, 9, 9, 255], [9, 9, 9, 0]]], np.uint8)
    assert to_palette_indexes(SpriteFrame(pixels), palette).tolist() == [[3, 1, 0]]
    twin = SpriteFrame(pixels, indexes=np.array([[0, 2, 2]], np.uint8))
    assert to_palette_indexes(twin, palette).tolist() == [[3, 2, 0]]


def test_colours_are_only_given_up_where_they_must_be():
    noise = np.random.default_rng(1).integers(0, 256, (40, 40, 4), np.uint8)
    rich = SpriteFrame(noise | np.uint8([0, 0, 0, 255]))
    assert palette_for([rich], may_lose=False) is None
    assert len(palette_for([rich], may_lose=True)) == 768


def test_sounds_are_made_plain_enough_for_old_engines(tmp_path):
    _, deep = read_sound(save_tone(tmp_path / "Deep Tone.wav", width=3))
    _, plain = read_sound(save_tone(tmp_path / "plain.wav"))
    assert (deep.id, plain_wav(plain)) == ("sounds/deep-tone.wav", plain.read())
    for made, shape in (
        (plain_wav(deep), (1, 2, 44100)),
        (mono_wav(plain, 11025, 8), (1, 1, 11025)),
    ):
        with wave.open(io.BytesIO(made)) as sound:
            assert sound.getparams()[:3] == shape
    (tmp_path / "junk.ogg").write_bytes(b"OggS junk")
    with pytest.raises(FormatError, match="is not a WAV or Ogg"):
        read_sound(tmp_path / "junk.ogg")


def test_an_ogg_becomes_a_wav_of_the_same_pitch_and_length():
    """tone.ogg is what `save_tone` writes, encoded."""
    _, file = read_sound(Path(__file__).parents[2] / "tone.ogg")
    with wave.open(io.BytesIO(plain_wav(file))) as sound:
        samples, rate = np.frombuffer(sound.readframes(-1), "<i2"), sound.getframerate()
    pitch = np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)
    assert (len(samples) / rate, pitch) == pytest.approx((2000 / 22050, 390), rel=0.03)


@pytest.mark.parametrize(
    ("index", "table", "expected"),
    [(1, (0, 0, 0, 5, 5, 5, 6, 6, 6), (5, 5, 5)), (2, (0, 0, 0, 200, 30, 30, 9, 9, 9), (9, 9, 9))],
    ids=["with another palette", "painted in other colours of the same"],
)
def test_an_indexed_copy_of_a_sprite_gives_a_remap(tmp_path, index, table, expected):
    palette, sprite = (
        bytes((0, 0, 0, 200, 30, 30, 9, 9, 9)).ljust(768, b"\0"),
        SpriteFrame(figure(20)),
    )
    (tmp_path / "alt.png").write_bytes(encode_png(sprite.mask * np.uint8(index), bytes(table)))
    assert read_remap_file(tmp_path / "alt.png").remap_palette(palette, [sprite])[3:6] == bytes(
        expected
    )


@pytest.mark.parametrize(
    ("before", "size"),
    [(b"JUNK\3\0\0\0abc\0", 8), (b"", 0xFFFFFFFF), (b"", 400)],
    ids=["a chunk of odd length", "streamed", "cut short"],
)
def test_a_wav_that_openbor_cannot_load_gets_a_plain_header_and_keeps_its_samples(before, size):
    layout = b"fmt " + struct.pack("<IHHIIHH", 16, 1, 2, 22050, 88200, 4, 16)
    body = b"WAVE" + layout + before + b"data" + struct.pack("<I", size) + b"12345678"
    made = plain_wav(Asset.from_bytes("thud.wav", b"RIFF" + struct.pack("<I", len(body)) + body))
    assert made[12:] == layout + b"data\x08\0\0\0" + b"12345678"
