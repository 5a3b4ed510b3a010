"""Decodes, caches, transforms and blends sprites and stage backgrounds."""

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

_MAX_SCALE = 8


class SpriteImage(NamedTuple):
    """A sprite's image, ready to draw, with its offset and blend mode."""

    picture: Image.Image
    x: int
    y: int
    """The offset: pixel (x, y) of the image is drawn at the entity's position."""
    blend: int


def styled_sprite(
    project: Project, obj: Object, sprite: Sprite, remap: int = 0, mirrored: bool = False
) -> SpriteImage | None:
    """Return a sprite with its drawmethod applied, or None if there is nothing to draw."""
    style = sprite.style
    remap = style.remap if style and style.remap >= 0 else remap
    blend = style.blend if style and style.blend >= 0 else obj.fighter and obj.fighter.blend
    if (picture := remapped_image(project, obj, sprite.image, remap, mirrored)) is None:
        return None
    placed = (picture, picture.width - sprite.x if mirrored else sprite.x, sprite.y)
    found = _apply_style(*placed, style, mirrored) if style else placed
    return SpriteImage(*found, blend or 0) if found else None


def image_error(project: Project, image: Id) -> str:
    """Return why an image cannot be drawn, or "" if it can or the frame has none."""
    if (asset := project.assets.get(image)) is None:
        return image and f"{image} is missing."
    try:
        sprite_pixels(asset)
    except FormatError as error:
        return str(error)
    return ""


def background_image(project: Project, image: Id, cutout: bool = True) -> Image.Image | None:
    """Return a background or panel image, or None if it is missing or unreadable."""
    asset = project.assets.get(image)
    return _decode_background(asset, cutout) if asset else None


def remapped_image(
    project: Project, obj: Object, image: Id, remap: int = 0, mirrored: bool = False
) -> Image.Image | None:
    """Return one of an object's images in its palette or a remap, or None if it is unreadable."""
    assets = project.assets
    if (asset := assets.get(image)) is None:
        return None
    palette, recolouring = assets.get(obj.palette), None
    if 0 < remap <= len(obj.remaps) and (file := assets.get(obj.remaps[remap - 1].file)):
        if original := assets.get(obj.remaps[remap - 1].original):
            recolouring = (original, file)
        else:
            palette = file
    return _decode_sprite(asset, palette, recolouring, mirrored)


def _apply_style(
    picture: Image.Image, x: int, y: int, style: Style, mirrored: bool
) -> tuple[Image.Image, int, int] | None:
    """Scale and rotate an image about (x, y).

    Return it with that point's new position, or None at zero size. A `mirrored` image rotates the
    other way.
    """
    wide = min(style.width / FULL_SIZE, _MAX_SCALE) * (-1 if style.mirrored else 1)
    tall = min(style.height / FULL_SIZE, _MAX_SCALE) * (-1 if style.upside_down else 1)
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


def paste_blended(
    canvas: Image.Image, picture: Image.Image, x: int, y: int, blend: int = 0
) -> None:
    """Draw an image with transparency onto an opaque one, in a blend mode."""
    if not (-picture.width < x < canvas.width and -picture.height < y < canvas.height):
        return
    if not blend:
        canvas.paste(picture, (x, y), picture)
        return
    under, over = canvas.crop((x, y, x + picture.width, y + picture.height)), picture.convert("RGB")
    mix = {BRIGHTEN: ImageChops.screen, DARKEN: ImageChops.multiply}.get(blend)
    canvas.paste(mix(under, over) if mix else Image.blend(under, over, 0.5), (x, y), picture)


@identity_cache(keep=128)
def _decode_background(asset: Asset, cutout: bool) -> Image.Image | None:
    try:
        picture = Image.fromarray((sprite_pixels if cutout else texture_pixels)(asset))
    except FormatError:
        return None
    return picture if cutout else picture.convert("RGB").convert("RGBA")


@identity_cache(keep=1024)
def _decode_sprite(
    asset: Asset, palette: Asset | None, recolouring: tuple[Asset, Asset] | None, mirrored: bool
) -> Image.Image | None:
    try:
        picture = Image.fromarray(sprite_pixels(asset, palette, recolouring))
    except FormatError:
        return None
    return picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if mirrored else picture
