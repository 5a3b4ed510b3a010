import numpy as np

from editor.render.atlas import Atlas
from engine.model.art import Asset, Tile
from engine.model.base import Table
from formats.images import encode_png


def test_more_pixels_than_a_texture_holds_are_drawn_coarser():
    colours = {f"{n}.png": (n * 40, 9, 9, 255) for n in range(6)}
    images = (
        Asset.from_bytes(name, encode_png(np.full((64, 1500, 4), it, np.uint8)))
        for name, it in colours.items()
    )
    atlas = Atlas(Table(Tile(name, name) for name in colours), Table(images))
    assert atlas.pixels_within(4096) is atlas.pixels
    coarse = atlas.pixels_within(32)
    assert coarse.shape == (32, 32, 4)
    assert list(dict.fromkeys(map(tuple, coarse[:, 0]))) == list(colours.values())


def test_images_that_would_fill_the_memory_are_read_coarser(monkeypatch):
    monkeypatch.setattr("editor.render.atlas._MAX_PIXELS", 512 * 512)
    sheets = {f"{n}.png": np.full((512, 512, 4), 255, np.uint8) for n in range(16)}
    for number, sheet in enumerate(sheets.values()):
        sheet[256:, 256:, 0] = number
    corners = ((256, 256), (512, 256), (512, 512), (256, 512))
    tiles = Table(Tile(name, name, corners) for name in sheets)
    atlas = Atlas(
        tiles, Table(Asset.from_bytes(name, encode_png(it)) for name, it in sheets.items())
    )
    assert atlas.pixels[..., 0].size < 2 * 512 * 512
    for number, name in enumerate(sheets):
        assert np.array_equal(
            atlas.tile_pixels(name), np.full((64, 64, 4), (number, 255, 255, 255))
        )
