"""Picture files are decoded as they were drawn, and their background is chosen once."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from PIL.GifImagePlugin import getdata

from engine.model.art import Asset
from formats.images import sprite_pixels, texture_pixels
from formats.sprites.frames import origins_of, read_sprite_frames
from formats.sprites.grid import Grid
from formats.sprites.reading import read_reels
from formats.sprites.transparency import remove_background
from tests.drawings import figure

MAGENTA, BLUE, BLACK, WHITE = (255, 0, 255), (20, 90, 200), (0, 0, 0), (255, 255, 255)


def square(start, colours, background=0, side=6):
    indexes = np.full((16, 16), background, np.uint8)
    indexes[start : start + side, start : start + side] = 1 - background
    picture = Image.fromarray(indexes)
    picture.putpalette([part for colour in colours for part in colour] + [7] * 762)
    return picture


def drawn_pixels(folder, *pictures):
    for number, picture in enumerate(pictures):
        picture.save(folder / f"hop{number}.png")
    return [int(cel.mask.sum()) for cel in remove_background(*read_reels([folder])[0].frames)]


@pytest.mark.parametrize("mode", ["P", "RGB", "RGBA"])
def test_a_figure_in_the_corner_is_not_taken_for_the_background(tmp_path, mode):
    pictures = [square(start, (BLACK, BLUE)).convert(mode) for start in (0, 4, 0)]
    assert drawn_pixels(tmp_path, *pictures) == [36] * 3


def test_another_index_that_surrounds_the_figures_is_the_background(tmp_path):
    assert drawn_pixels(tmp_path, square(4, (BLUE, WHITE), background=1)) == [36]


def test_a_door_that_fills_its_picture_keeps_its_black_frame(tmp_path):
    assert drawn_pixels(tmp_path, square(4, (BLUE, BLACK), background=1)) == [220]


def test_index_0_is_the_background_whatever_its_colour_in_each_file(tmp_path):
    pictures = (
        square(0, (MAGENTA, BLUE), side=15),
        square(0, (BLUE, BLUE)),
        square(0, (WHITE, BLUE)),
    )
    assert drawn_pixels(tmp_path, *pictures) == [225, 36, 36]


def test_a_declared_transparent_index_counts_and_mixes_with_files_that_declare_none(tmp_path):
    declared = square(0, (BLUE, WHITE), background=1)
    declared.info["transparency"] = 1
    assert drawn_pixels(tmp_path, declared, square(0, (BLACK, BLUE))) == [36, 36]


def test_an_opaque_frame_among_transparent_ones_stays_whole(tmp_path):
    flash = square(4, (WHITE, BLUE)).convert("RGB")
    assert drawn_pixels(tmp_path, Image.fromarray(figure(10)), flash) == [120, 256]


@pytest.mark.parametrize(("colour", "count"), [(BLUE, 16), ((252, 0, 255), 0)])
def test_a_picture_of_one_colour_is_blank_only_if_that_is_magenta(tmp_path, colour, count):
    assert drawn_pixels(tmp_path, Image.new("RGB", (4, 4), colour)) == [count]


@pytest.mark.parametrize("has_local_tables", [False, True])
def test_a_gifs_later_frames_keep_an_outline_of_the_backgrounds_colour(tmp_path, has_local_tables):
    frames = [square(start, (BLACK, BLACK)) for start in (4, 0, 3)]
    parts = [b"GIF89a\x10\0\x10\0\x87\0\0", bytes(frames[0].getpalette())]
    for frame in frames:
        parts += getdata(frame, duration=100, disposal=1, include_color_table=has_local_tables)
    (tmp_path / "hop.gif").write_bytes(b"".join([*parts, b";"]))
    assert drawn_pixels(tmp_path) == [36] * 3


def test_a_gif_whose_frames_order_their_palettes_differently(tmp_path):
    first, second = square(4, (WHITE, BLUE)), square(0, (BLUE, WHITE), background=1)
    first.save(tmp_path / "hop.gif", save_all=True, append_images=[second], optimize=False)
    assert drawn_pixels(tmp_path) == [36, 36]


@pytest.mark.parametrize("blend", [0, 1])
def test_an_apngs_poster_is_no_frame_and_does_not_show_through(tmp_path, blend):
    # Each has its own colour, since Pillow stores only what differs from the frame before.
    frames = [figure(height, (200, 30, height, 200)) for height in (30, 20, 10)]
    Image.new("RGBA", (32, 40), "white").save(
        tmp_path / "hop.png",
        save_all=True,
        append_images=[*map(Image.fromarray, frames)],
        default_image=True,
        duration=[50, 60, 70],
        disposal=1,
        blend=blend,
    )
    cels = read_sprite_frames(tmp_path / "hop.png")
    assert np.array_equal([cel.pixels for cel in cels], frames)
    assert [cel.seconds for cel in cels] == [0.05, 0.06, 0.07]


def png(depth, colour_type, row, transparent):
    """Two pixels side by side."""
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", 2, 1, depth, colour_type),
        b"tRNS": transparent,
        b"IDAT": zlib.compress(b"\0" + row),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))
        for tag, body in chunks.items()
    )


@pytest.mark.parametrize(
    "content",
    [
        png(16, 0, b"\x44\x44\x80\x01", b"\x80\x01"),
        png(16, 2, b"\x44\x44" * 3 + b"\x80\x01" * 3, b"\x80\x01" * 3),
        png(4, 0, b"\x48", b"\0\x08"),
    ],
    ids=["16-bit grey", "16-bit colour", "4-bit grey"],
)
def test_other_depths_keep_their_shades_and_their_transparent_colour(tmp_path, content):
    (tmp_path / "stone.png").write_bytes(content)
    texture = texture_pixels(Asset.from_bytes("stone.png", content))
    for pixels in (read_sprite_frames(tmp_path / "stone.png")[0].pixels, texture):
        assert (pixels[0, 0].tolist(), pixels[0, 1, 3]) == ([0x44, 0x44, 0x44, 255], 0)


@pytest.mark.parametrize("ending", ["png", "gif", "bmp", "pcx"])
def test_a_grey_sprite_is_indexes_into_its_models_palette(ending):
    Image.fromarray(np.array([[0, 2]], np.uint8)).save(
        stream := io.BytesIO(), ending, optimize=False
    )
    sprite = Asset.from_bytes(f"data/shade.{ending}", stream.getvalue())
    palette = Asset.from_bytes("data/shade.act", bytes((*MAGENTA, *BLACK, *BLUE)))
    assert sprite_pixels(sprite).tolist() == [[[0, 0, 0, 0], [2, 2, 2, 255]]]
    assert sprite_pixels(sprite, palette).tolist() == [[[0, 0, 0, 0], [*BLUE, 255]]]


def test_all_rows_of_a_sheet_stand_on_one_origin(tmp_path):
    Image.fromarray(np.vstack([figure(10), np.roll(figure(10), -9, 0)])).save(tmp_path / "s.png")
    rows = Grid(1, 2).cut(read_sprite_frames(tmp_path / "s.png")[0])
    assert [origins_of(row) for row in rows] == [[(16, 38)]] * 2
