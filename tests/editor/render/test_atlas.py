import numpy as np

from editor.render.atlas import Atlas
from engine.model.art import Asset, Tile
from engine.model.base import Table
from formats.images import encode_png


def test_more_pixels_than_a_texture_holds_are_drawn_coarser():
    colours = {f"{n}.png": (n * 40, 9, 9, 255) for n in range(6)}
    images = (
        Asset.holding(name, encode_png(np.full((64, 1500, 4), it, np.uint8)))
        for name, it in colours.items()
    )
    atlas = Atlas(Table(Tile(name, name) for name in colours), Table(images))
    assert atlas.within(4096) is atlas.pixels
    coarse = atlas.within(32)
    assert coarse.shape == (32, 32, 4)
    assert list(dict.fromkeys(map(tuple, coarse[:, 0]))) == list(colours.values())
