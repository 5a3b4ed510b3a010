"""Decodes and caches sprites and stage backgrounds."""

from typing import NamedTuple

from PIL import Image

from editor.render.drawmethod import Bitmap
from engine.model.animation import Sprite
from engine.model.art import Asset
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.drawing import ColourTable, Picture
from engine.model.objects import Object
from engine.model.project import Project
from formats.errors import FormatError
from formats.images import find_image, sprite_pixels, with_alpha_mask

_NO_OBJECT = Object("", "")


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
    blend = style.blend if style and style.blend >= 0 else obj.fighter and obj.fighter.blend
    bitmap = sprite_bitmap(project, obj, sprite, remap)
    found = bitmap and bitmap.styled(sprite.x, sprite.y, style, mirrored)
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


def plain_bitmap(project: Project, image: Id) -> Bitmap | None:
    """Return an image in its own palette, or None. Its path may lack the file's ending."""
    asset = find_image(project.assets, image)
    return _decode_sprite(asset, None, None, None) if asset else None


def sprite_bitmap(project: Project, obj: Object, sprite: Sprite, remap: int = 0) -> Bitmap | None:
    """Return a frame's image in the remap of its drawmethod, or else in `remap`."""
    style = sprite.style
    chosen = style.remap if style and style.remap >= 0 else remap
    return remapped_bitmap(project, obj, sprite.image, chosen, sprite.mask)


def picture_bitmap(project: Project, picture: Picture, table: ColourTable | None) -> Bitmap | None:
    """Return a script's sprite in the colours of a table, or else in its own."""
    owner, remap = table or (picture.object, 0)
    obj = project.objects.get(owner) or _NO_OBJECT
    return remapped_bitmap(project, obj, picture.image, remap, picture.mask)


def remapped_image(project: Project, obj: Object, image: Id, remap: int = 0) -> Image.Image | None:
    """Return one of an object's images in its palette or a remap, or None if it is unreadable."""
    bitmap = remapped_bitmap(project, obj, image, remap)
    return bitmap.picture if bitmap else None


def remapped_bitmap(
    project: Project, obj: Object, image: Id, remap: int = 0, mask: Id = ""
) -> Bitmap | None:
    """Return what `remapped_image` does, as a bitmap for a draw list."""
    assets = project.assets
    if (asset := assets.get(image)) is None:
        return None
    palette, recolouring = assets.get(obj.palette), None
    if 0 < remap <= len(obj.remaps) and (file := assets.get(obj.remaps[remap - 1].file)):
        if original := assets.get(obj.remaps[remap - 1].original):
            recolouring = (original, file)
        else:
            palette = file
    return _decode_sprite(asset, palette, recolouring, assets.get(mask))


@identity_cache(keep=1024)
def _decode_sprite(
    asset: Asset, palette: Asset | None, recolouring: tuple[Asset, Asset] | None, mask: Asset | None
) -> Bitmap | None:
    try:
        pixels = sprite_pixels(asset, palette, recolouring)
        return Bitmap(Image.fromarray(with_alpha_mask(pixels, mask) if mask else pixels))
    except FormatError:
        return None
