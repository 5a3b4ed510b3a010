"""A project's flat pictures, decoded when they are first drawn."""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from engine.model.animation import FULL_SIZE, Sprite, Style
from engine.model.art import Asset
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.project import Project
from formats.errors import FormatError
from formats.images import sprite_pixels, texture_pixels

BRIGHTEN, DARKEN = 1, 2
"""Blend modes. Any other above 0 is drawn half transparent."""

_LARGEST = 8


class Shown(NamedTuple):
    picture: Image.Image
    x: int
    y: int
    """With `x`, the pixel that is on the entity's position."""
    blend: int


def shown(
    project: Project, obj: Object, sprite: Sprite, remap: int = 0, mirrored: bool = False
) -> Shown | None:
    """A sprite as the game draws it, in its style. None if there is nothing to see."""
    style = sprite.style
    remap = style.remap if style and style.remap >= 0 else remap
    blend = style.blend if style and style.blend >= 0 else obj.fighter and obj.fighter.blend
    if (picture := figure(project, obj, sprite.image, remap, mirrored)) is None:
        return None
    placed = (picture, picture.width - sprite.x if mirrored else sprite.x, sprite.y)
    found = _styled(*placed, style, mirrored) if style else placed
    return Shown(*found, blend or 0) if found else None


def why_unseen(project: Project, image: Id) -> str:
    """Nothing for an image that can be read, and for a frame that is meant to be empty."""
    if (asset := project.assets.get(image)) is None:
        return image and f"{image} is missing."
    try:
        sprite_pixels(asset)
    except FormatError as error:
        return str(error)
    return ""


def backdrop(project: Project, image: Id, cutout: bool = True) -> Image.Image | None:
    """None if the file is missing or cannot be read."""
    asset = project.assets.get(image)
    return _backdrop(asset, cutout) if asset else None


def figure(
    project: Project, obj: Object, image: Id, remap: int = 0, mirrored: bool = False
) -> Image.Image | None:
    """One of an object's sprites in its palette, or in one of its remaps."""
    assets = project.assets
    if (asset := assets.get(image)) is None:
        return None
    palette, recolouring = assets.get(obj.palette), None
    if 0 < remap <= len(obj.remaps) and (file := assets.get(obj.remaps[remap - 1].file)):
        if original := assets.get(obj.remaps[remap - 1].original):
            recolouring = (original, file)
        else:
            palette = file
    return _figure(asset, palette, recolouring, mirrored)


def _styled(
    picture: Image.Image, x: int, y: int, style: Style, mirrored: bool
) -> tuple[Image.Image, int, int] | None:
    """A picture sized and turned about its pixel (x, y), and where that pixel is then.

    A picture that is `mirrored` already turns the other way. None if nothing is left of it.
    """
    wide = min(style.width / FULL_SIZE, _LARGEST) * (-1 if style.mirrored else 1)
    tall = min(style.height / FULL_SIZE, _LARGEST) * (-1 if style.upside_down else 1)
    if style.width <= 0 or style.height <= 0:
        return None
    angle = math.radians(-style.turn if mirrored else style.turn)
    cos, sin = math.cos(angle), math.sin(angle)
    forward = np.array([[cos * wide, -sin * tall], [sin * wide, cos * tall]])
    corners = forward @ np.array([[-x, picture.width - x] * 2, [-y] * 2 + [picture.height - y] * 2])
    low, high = np.floor(corners.min(axis=1).round(6)), np.ceil(corners.max(axis=1).round(6))
    back = np.linalg.inv(forward)
    matrix = np.column_stack([back, back @ low + (x, y)]).ravel().tolist()
    width, height = (high - low).astype(int).tolist()
    return (
        picture.transform((width, height), Image.Transform.AFFINE, matrix),
        -int(low[0]),
        -int(low[1]),
    )


def stamp(sheet: Image.Image, picture: Image.Image, x: int, y: int, blend: int = 0) -> None:
    """Draw a picture with transparent parts on an opaque sheet."""
    if not (-picture.width < x < sheet.width and -picture.height < y < sheet.height):
        return
    if not blend:
        sheet.paste(picture, (x, y), picture)
        return
    under, over = sheet.crop((x, y, x + picture.width, y + picture.height)), picture.convert("RGB")
    mix = {BRIGHTEN: ImageChops.screen, DARKEN: ImageChops.multiply}.get(blend)
    sheet.paste(mix(under, over) if mix else Image.blend(under, over, 0.5), (x, y), picture)


@identity_cache(keep=128)
def _backdrop(asset: Asset, cutout: bool) -> Image.Image | None:
    try:
        picture = Image.fromarray((sprite_pixels if cutout else texture_pixels)(asset))
    except FormatError:
        return None
    return picture if cutout else picture.convert("RGB").convert("RGBA")


@identity_cache(keep=1024)
def _figure(
    asset: Asset, palette: Asset | None, recolouring: tuple[Asset, Asset] | None, mirrored: bool
) -> Image.Image | None:
    try:
        picture = Image.fromarray(sprite_pixels(asset, palette, recolouring))
    except FormatError:
        return None
    return picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else picture
