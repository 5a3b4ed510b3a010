"""Importing a remap from a palette file or a repainted sprite."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.model.art import Asset
from formats.errors import FormatError
from formats.images import Pixels, colour_table, sprite_pixels
from formats.io.files import read_file
from formats.sprites.frames import SpriteFrame, read_sprite_frames
from formats.sprites.transparency import remove_background

PALETTE_ENDING = ".act"


class RemapFile(NamedTuple):
    """A file to make a remap from: its palette, its image, or both."""

    name: str
    table: bytes | None = None
    """The file's own palette."""
    picture: SpriteFrame | None = None

    def remap_palette(self, palette: bytes, sprites: Iterable[SpriteFrame]) -> bytes | None:
        """Return the palette that makes `sprites` look like this file, or None if unknown."""
        if (painted := self.picture) is None:
            return self.table
        original = next((it for it in sprites if np.array_equal(it.mask, painted.mask)), None)
        if original is None:
            return self.table
        colours, is_drawn = np.frombuffer(palette, np.uint8).reshape(-1, 3), original.mask > 0
        before, after = (it.pixels[is_drawn][:, :3] for it in (original, painted))
        if painted.indexes is not None and (colours[painted.indexes[is_drawn]] == before).all():
            return self.table
        return _swapped(colours, before, after)


def read_remap_file(path: Path) -> RemapFile:
    """Read an .act palette or an image, to make a remap from."""
    file = Asset.from_bytes(path.name.lower(), read_file(path))
    if file.id.endswith(PALETTE_ENDING):
        if len(table := colour_table(file)) > len(file.read()):
            raise FormatError(path, "holds fewer than 256 colours")
        return RemapFile(path.stem, table)
    frame = read_sprite_frames(path)[0]
    if frame.indexes is None:
        return RemapFile(path.stem, picture=remove_background(frame)[0])
    return RemapFile(path.stem, colour_table(file), frame._replace(pixels=sprite_pixels(file)))


def _swapped(colours: Pixels, before: Pixels, after: Pixels) -> bytes:
    """Return the palette with each colour of `before` replaced by its match in `after`."""
    swaps = dict(zip(map(bytes, before), map(bytes, after), strict=True))
    clear, *drawn = map(bytes, colours)
    return clear + b"".join(swaps.get(colour, colour) for colour in drawn)
