"""A project's pictures and sounds as OpenBOR can load them: indexed, plain, and under data/."""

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
    texture_pixels,
    whole_table,
)
from formats.naming import numbered_paths
from formats.openbor.asset_checks import CHECKED_ENDINGS, HEAD_SIZE, flaw_of
from formats.openbor.conventions import ModuleConventions
from formats.sprites.cels import Cel
from formats.sprites.palettes import as_png, palette_for
from formats.sprites.sounds import plain_wav

_KINDS = {".png": "PNG", ".gif": "GIF", ".pcx": "PCX", ".bmp": "BMP"}


class Art:
    """Gives each file its path in the module. Nothing is converted until it is read."""

    def __init__(self, project: Project) -> None:
        self._project, self._path = project, partial(ModuleConventions().asset_path, project)
        self.files = {it.id: it for it in project.assets if self._path(it.id) == it.id}
        """At first those that are laid out as a module's, such as fonts that nothing names."""
        for key, asset in self.files.items():
            if key.endswith(".wav"):  # The engine plays some by their names alone.
                self.files[key] = Asset(key, partial(_plain, asset))
        self.recoloured: list[Id] = []
        self.lacking: list[Id] = []
        self._extended: set[Id] = set()
        self.picture, self.sound = cache(self._picture), cache(self._sound)
        self.is_loadable = cache(self._is_loadable)

    def _is_loadable(self, name: Id) -> bool:
        asset, key = self._project.assets.get(name), name.lower()
        with suppress(FormatError):
            if asset and key.endswith(CHECKED_ENDINGS):
                return not flaw_of(key, asset.read()[:HEAD_SIZE])
        return False

    def _picture(self, name: Id, palette: Id = "", blank: tuple[int, int] = (1, 1)) -> Id:
        """A picture that is missing would stop the game, so one of the size `blank` stands in."""
        asset = self._project.assets.get(name)
        if asset and self.is_loadable(name):
            return name if name in self.files else self._placed(name, "", asset.read)
        with suppress(FormatError):
            if asset and image_size(asset):
                self.recoloured.append(name)
                colours = self._project.assets.get(palette)
                return self._placed(name, ".png", partial(_indexed, asset, colours))
        self.lacking.append(name)
        ending = PurePosixPath(name.lower()).suffix
        ending = ending if ending in _KINDS else ".png"
        return self._placed(name, ending, partial(_blank, blank, _KINDS[ending]))

    def extend(self, key: Id, rows: int) -> None:
        """Repeat the last row of a picture that has been placed."""
        if key not in self._extended and (kind := _KINDS.get(PurePosixPath(key).suffix)):
            self._extended.add(key)
            self.files[key] = Asset(key, partial(_extended, self.files[key], rows, kind))

    def share_colours(self, keys: Iterable[Id]) -> bool:
        return len({colour_table(self.files[key]) for key in keys}) == 1

    def _sound(self, name: Id) -> Id:
        """One that the project does not have is only silent, so it keeps its name."""
        sound = self._project.sounds.get(name)
        asset = self._project.assets.get(sound.files[0]) if sound and sound.files else None
        if asset and asset.id.endswith(".wav") and self._path(asset.id) == asset.id:
            return asset.id
        return self._placed(asset.id, ".wav", partial(_plain, asset)) if asset else name

    def _placed(self, name: Id, ending: str, read: Callable[[], bytes]) -> Id:
        """In place of the original, if that is where it belongs."""
        wanted = PurePosixPath(self._path(name))
        paths = numbered_paths(str(wanted.with_suffix(ending or wanted.suffix)))
        original = self._project.assets.get(name)
        key = next(it for it in paths if it not in self.files or self.files[it] is original)
        self.files[key] = Asset(key, read)
        return key


def _indexed(asset: Asset, palette: Asset | None) -> bytes:
    if is_indexed(asset):  # It only has fewer than eight bits to a pixel.
        return encode_png(_indexes(asset), colour_table(asset))
    cel = Cel(texture_pixels(asset))
    return as_png(cel, colour_table(palette) if palette else palette_for([cel], may_lose=True))


def _blank(size: tuple[int, int], kind: str) -> bytes:
    """Transparent as a single pixel, and else grey: a panel with nothing on it has no width."""
    indexes = np.full(size[::-1], size != (1, 1), np.uint8)
    return _encoded(indexes, whole_table(bytes((0, 0, 0, 64, 64, 72))), kind)


def _extended(asset: Asset, rows: int, kind: str) -> bytes:
    if not is_indexed(asset):
        return asset.read()
    return _encoded(np.pad(_indexes(asset), ((0, rows), (0, 0)), "edge"), colour_table(asset), kind)


def _indexes(asset: Asset) -> Pixels:
    with opened_image(asset.read(), asset.id) as image:
        return np.asarray(image)


def _encoded(indexes: Pixels, colours: bytes, kind: str) -> bytes:
    image, stream = Image.fromarray(indexes), io.BytesIO()
    image.putpalette(colours)
    image.save(stream, kind, optimize=False, interlace=False)
    return stream.getvalue()


def _plain(asset: Asset) -> bytes:
    """One that cannot be decoded here may still play there."""
    with suppress(FormatError):
        return plain_wav(asset)
    return asset.read()
