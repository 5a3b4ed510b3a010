"""Collects the street's images, palettes and scripts as assets, and builds sprite objects."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from engine.model.animation import Animation, Frame, Sprite
from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.fighter import DELAYS_A_SECOND, PIXEL, Fighter
from engine.model.objects import Object
from formats.images import Pixels, encode_png
from samples.workshop.street.palette import colour_table


class AssetCollector:
    """A collection of assets, with the paths and indexed colours that OpenBOR expects."""

    def __init__(self) -> None:
        self.assets: dict[Id, Asset] = {}

    def add_image(self, name: str, pixels: Pixels) -> Id:
        return self._add_asset(f"data/{name}.png", encode_png(pixels, colour_table()))

    def add_sprite(self, name: str, pixels: Pixels, anchor: complex) -> Sprite:
        """Add a trimmed sprite. `anchor` is the pixel at the entity's position."""
        rows, columns = np.nonzero(pixels)
        top, left = int(rows.min()), int(columns.min())
        trimmed = pixels[top : rows.max() + 1, left : columns.max() + 1]
        image = self.add_image(f"chars/{name}", trimmed)
        return Sprite(image, int(anchor.real) - left, int(anchor.imag) - top)

    def add_palette(self, name: str, swaps: Mapping[int, int]) -> Id:
        return self._add_asset(f"data/chars/{name}.act", colour_table(swaps))

    def add_script(self, name: str) -> Id:
        """Add a script file of this folder."""
        text = Path(__file__).with_name(name).read_text(encoding="utf-8")
        return self._add_asset(f"data/scripts/{name}", text.encode())

    def _add_asset(self, path: Id, content: bytes) -> Id:
        self.assets[path] = Asset.from_bytes(path, content)
        return path


def animation(name: str, *frames: Frame, **fields: Any) -> Animation:
    return Animation(name, name, frames=frames, **fields)


def sprite_object(
    name: str, behaviour: str, animations: Iterable[Animation], fighter: Fighter, **fields: Any
) -> Object:
    return Object(
        name.lower(),
        name,
        behaviour,
        scale=PIXEL,
        tick_rate=DELAYS_A_SECOND,
        fighter=fighter,
        animations=Table(animations),
        **fields,
    )
