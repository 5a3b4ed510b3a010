"""Decoding the frames of a GIF or APNG as a viewer shows them, with their palette indexes."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageSequence
from PIL.PngImagePlugin import Blend, Disposal, PngImageFile

from engine.model.gif import gif_frames
from formats.images import Pixels, has_indexes, opened_image, pad_palette, palette_of_image, rgba

_INDEX_IN_RED = bytes(part for index in range(256) for part in (index, 0, 255))


class DecodedFrame(NamedTuple):
    pixels: Pixels
    milliseconds: float
    indexes: Pixels | None = None
    palette: bytes | None = None


def decode_frames(image: Image.Image, content: bytes, path: Path) -> Iterator[DecodedFrame]:
    """Yield each frame of `image`, which was opened from `content`."""
    if getattr(image, "is_animated", False):
        if isinstance(image, PngImageFile):
            return _apng_frames(image)
        if image.format == "GIF":
            return _gif_frames(image, content, path)
    return map(_decoded, ImageSequence.Iterator(image))


def _decoded(image: Image.Image) -> DecodedFrame:
    frame = DecodedFrame(rgba(image), image.info.get("duration", 0))
    if has_indexes(image):
        return frame._replace(indexes=np.asarray(image), palette=palette_of_image(image))
    return frame


def _apng_frames(image: PngImageFile) -> Iterator[DecodedFrame]:
    """Yield an APNG's frames, composited here: Pillow blends alpha and shows the poster."""
    canvas = np.zeros((image.height, image.width, 4), np.uint8)
    indexes = np.zeros(canvas.shape[:2], np.uint8)
    for number in range(1 if image.default_image else 0, image.n_frames):
        image.seek(number)
        is_blended, image.blend_op = image.blend_op == Blend.OP_OVER, Blend.OP_SOURCE
        disposal = image.info.get("disposal")
        left, top, right, bottom = image.info.get("bbox", (0, 0, *image.size))
        area, frame = np.s_[top:bottom, left:right], _decoded(image)
        shown, shown_indexes = canvas.copy(), indexes.copy()
        shown[area] = patch = frame.pixels[area]
        if is_blended:
            lower, upper = Image.fromarray(canvas[area]), Image.fromarray(patch)
            shown[area] = np.asarray(Image.alpha_composite(lower, upper))
        if frame.indexes is not None:
            is_kept = (patch[..., 3] == 0) & is_blended
            shown_indexes[area] = np.where(is_kept, indexes[area], frame.indexes[area])
            frame = frame._replace(indexes=shown_indexes)
        yield frame._replace(pixels=shown)
        if disposal != Disposal.OP_PREVIOUS:
            canvas, indexes = shown.copy(), shown_indexes
        if disposal == Disposal.OP_BACKGROUND:
            canvas[area] = 0


def _gif_frames(image: Image.Image, content: bytes, path: Path) -> Iterator[DecodedFrame]:
    """Yield a GIF's frames with their indexes, which Pillow gives only for the first.

    The file is decoded a second time with each colour's red set to its index.
    """
    tables, numbered = [it.colours for it in gif_frames(content)], bytearray(content)
    for table in tables:
        numbered[table] = _INDEX_IN_RED[: len(content[table])]
    with opened_image(bytes(numbered), path) as twin:
        for number, frame in enumerate(ImageSequence.Iterator(image)):
            twin.seek(number)
            pixels, indexes = rgba(frame), rgba(twin)[..., 0]
            decoded = DecodedFrame(pixels, frame.info.get("duration", 0))
            palette = pad_palette(content[tables[number]] if number < len(tables) else b"")
            colours, is_drawn = np.frombuffer(palette, np.uint8).reshape(-1, 3), pixels[..., 3] > 0
            # What is left from a frame with another palette has no index in this one.
            if (colours[indexes[is_drawn]] == pixels[is_drawn, :3]).all():
                decoded = decoded._replace(indexes=indexes, palette=palette)
            yield decoded
