"""Converting a project's images and sounds for OpenBOR: indexed, PCM, and under data/."""

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from pathlib import PurePosixPath

import numpy as np
from PIL import Image

from engine.model.art import Asset
from engine.model.base import Id
from engine.model.project import Project
from formats.errors import FormatError
from formats.images import (
    Pixels,
    colour_table,
    encode_png,
    image_size,
    is_indexed,
    opened_image,
    pad_palette,
    texture_pixels,
)
from formats.naming import numbered_paths
from formats.openbor.asset_checks import CHECKED_ENDINGS, HEAD_SIZE, load_error_of
from formats.openbor.conventions import ModuleConventions
from formats.sprites.frames import SpriteFrame
from formats.sprites.palettes import as_png, palette_for
from formats.sprites.sounds import plain_wav

_IMAGE_FORMATS = {".png": "PNG", ".gif": "GIF", ".pcx": "PCX", ".bmp": "BMP"}


class ExportedAssets:
    """Gives each image and sound its path in the module, and converts it when it is read."""

    def __init__(self, project: Project) -> None:
        self._project, self._path = project, partial(ModuleConventions().asset_path, project)
        self.files = {it.id: it for it in project.assets if self._path(it.id) == it.id}
        """The module's assets. It starts with those under data/, such as unnamed fonts."""
        for key, asset in self.files.items():
            if key.endswith(".wav"):  # The engine plays some by their names alone.
                self.files[key] = Asset(key, partial(_as_wav, asset))
        self.recoloured: list[Id] = []
        self.missing: list[Id] = []
        self._extended: set[Id] = set()
        self.picture, self.sound = cache(self._picture), cache(self._sound)
        self.is_loadable = cache(self._is_loadable)

    def _is_loadable(self, name: Id) -> bool:
        asset, key = self._project.assets.get(name), name.lower()
        with suppress(FormatError):
            if asset and key.endswith(CHECKED_ENDINGS):
                return not load_error_of(key, asset.read()[:HEAD_SIZE])
        return False

    def _picture(self, name: Id, palette: Id = "", blank: tuple[int, int] = (1, 1)) -> Id:
        """Add an image to the module, indexed if need be, and return its path.

        A missing image would stop the game, so a placeholder of the size `blank` is added instead.
        """
        asset = self._project.assets.get(name)
        if asset and self.is_loadable(name):
            return name if name in self.files else self._add_file(name, "", asset.read)
        with suppress(FormatError):
            if asset and image_size(asset):
                self.recoloured.append(name)
                colours = self._project.assets.get(palette)
                return self._add_file(name, ".png", partial(_as_indexed_png, asset, colours))
        self.missing.append(name)
        ending = PurePosixPath(name.lower()).suffix
        ending = ending if ending in _IMAGE_FORMATS else ".png"
        return self._add_file(name, ending, partial(_placeholder, blank, _IMAGE_FORMATS[ending]))

    def extend(self, key: Id, rows: int) -> None:
        """Make an added image `rows` taller by repeating its last row."""
        if key not in self._extended and (kind := _IMAGE_FORMATS.get(PurePosixPath(key).suffix)):
            self._extended.add(key)
            self.files[key] = Asset(key, partial(_extended, self.files[key], rows, kind))

    def have_same_palette(self, keys: Iterable[Id]) -> bool:
        """Return whether all these images have the same palette."""
        return len({colour_table(self.files[key]) for key in keys}) == 1

    def _sound(self, name: Id) -> Id:
        """Add a sound as a WAV and return its path. A missing sound keeps its name."""
        sound = self._project.sounds.get(name)
        asset = self._project.assets.get(sound.files[0]) if sound and sound.files else None
        if asset and asset.id.endswith(".wav") and self._path(asset.id) == asset.id:
            return asset.id
        return self._add_file(asset.id, ".wav", partial(_as_wav, asset)) if asset else name

    def _add_file(self, name: Id, ending: str, read: Callable[[], bytes]) -> Id:
        """Add a file under a free path, or in place of its original, and return the path."""
        wanted = PurePosixPath(self._path(name))
        paths = numbered_paths(str(wanted.with_suffix(ending or wanted.suffix)))
        original = self._project.assets.get(name)
        key = next(it for it in paths if it not in self.files or self.files[it] is original)
        self.files[key] = Asset(key, read)
        return key


def _as_indexed_png(asset: Asset, palette: Asset | None) -> bytes:
    """Return an image as an 8-bit indexed PNG, in `palette` if one is given."""
    if is_indexed(asset):  # It only has fewer than eight bits to a pixel.
        return encode_png(_indexes(asset), colour_table(asset))
    sprite = SpriteFrame(texture_pixels(asset))
    return as_png(
        sprite, colour_table(palette) if palette else palette_for([sprite], may_lose=True)
    )


def _placeholder(size: tuple[int, int], kind: str) -> bytes:
    """Return a placeholder image: grey, or transparent if it is a single pixel.

    OpenBOR gives a transparent panel no width.
    """
    indexes = np.full(size[::-1], size != (1, 1), np.uint8)
    return _encode_image(indexes, pad_palette(bytes((0, 0, 0, 64, 64, 72))), kind)


def _extended(asset: Asset, rows: int, kind: str) -> bytes:
    """Return an indexed image with its last row repeated `rows` times."""
    if not is_indexed(asset):
        return asset.read()
    return _encode_image(
        np.pad(_indexes(asset), ((0, rows), (0, 0)), "edge"), colour_table(asset), kind
    )


def _indexes(asset: Asset) -> Pixels:
    with opened_image(asset.read(), asset.id) as image:
        return np.asarray(image)


def _encode_image(indexes: Pixels, colours: bytes, kind: str) -> bytes:
    image, stream = Image.fromarray(indexes), io.BytesIO()
    image.putpalette(colours)
    image.save(stream, kind, optimize=False, interlace=False)
    return stream.getvalue()


def _as_wav(asset: Asset) -> bytes:
    """Return a sound as a PCM WAV, or unchanged if it cannot be decoded: it may still play."""
    with suppress(FormatError):
        return plain_wav(asset)
    return asset.read()
