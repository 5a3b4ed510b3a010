"""A project's flat pictures, decoded when they are first drawn."""

from PIL import Image, ImageChops

from engine.model.art import Asset
from engine.model.base import Id
from engine.model.memo import by_identity
from engine.model.objects import Object
from engine.model.project import Project
from formats.images import sprite_pixels, texture_pixels
from formats.source import FormatError

BRIGHTEN, DARKEN = 1, 2
"""Blend modes. Any other above 0 is drawn half transparent."""


def backdrop(project: Project, image: Id, cutout: bool = True) -> Image.Image | None:
    """None if the file is missing or cannot be read."""
    asset = project.assets.get(image)
    return _backdrop(asset, cutout) if asset else None


def figure(
    project: Project, kind: Object, image: Id, remap: int = 0, mirrored: bool = False
) -> Image.Image | None:
    """One of an object's sprites in its palette, or in one of its remaps."""
    assets = project.assets
    if (asset := assets.get(image)) is None:
        return None
    palette, recolouring = assets.get(kind.palette), None
    if 0 < remap <= len(kind.remaps) and (file := assets.get(kind.remaps[remap - 1].file)):
        if original := assets.get(kind.remaps[remap - 1].original):
            recolouring = (original, file)
        else:
            palette = file
    return _figure(asset, palette, recolouring, mirrored)


def stamp(sheet: Image.Image, picture: Image.Image, x: int, y: int, blend: int = 0) -> None:
    """Draw a picture with transparent parts on an opaque sheet."""
    if not blend:
        sheet.paste(picture, (x, y), picture)
        return
    under, over = sheet.crop((x, y, x + picture.width, y + picture.height)), picture.convert("RGB")
    mix = {BRIGHTEN: ImageChops.screen, DARKEN: ImageChops.multiply}.get(blend)
    sheet.paste(mix(under, over) if mix else Image.blend(under, over, 0.5), (x, y), picture)


@by_identity(keep=128)
def _backdrop(asset: Asset, cutout: bool) -> Image.Image | None:
    try:
        picture = Image.fromarray((sprite_pixels if cutout else texture_pixels)(asset))
    except FormatError:
        return None
    return picture if cutout else picture.convert("RGB").convert("RGBA")


@by_identity(keep=1024)
def _figure(
    asset: Asset, palette: Asset | None, recolouring: tuple[Asset, Asset] | None, mirrored: bool
) -> Image.Image | None:
    try:
        picture = Image.fromarray(sprite_pixels(asset, palette, recolouring))
    except FormatError:
        return None
    return picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else picture
