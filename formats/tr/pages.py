"""A level's texture pages: in 8 bits, in 16 from Tomb Raider 2 on, and in 32 in a TRXJ block."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from engine.model.art import Asset
from engine.model.base import Id
from formats.images import OPAQUE, Pixels, encode_png
from formats.tr.container import Sections
from formats.tr.layout import PAGE_SIZE, U16
from formats.tr.palette import nearest_indexes, palette_of
from formats.tr.trxj import PartKind

_RGB_SHIFTS, _ALPHA_SHIFT = (10, 5, 0), 15
_EDIT = struct.Struct("<HBBHH")
"""A texture edit's page, left, top, width and height. Its RGBA pixels follow."""


class _Edit(NamedTuple):
    left: int
    top: int
    pixels: Pixels


def page_id(number: int) -> Id:
    return f"images/page-{number}.png"


def read_pages(sections: Sections) -> Iterator[Asset]:
    """Yield each page as a picture, in the most colours that the level has of it."""
    edits = _texture_edits(sections)
    for number in range(len(sections.texture_pages)):
        yield Asset(page_id(number), cache(partial(_picture, sections, number, edits[number])))


def add_pages(sections: Sections, pages: Pixels) -> None:
    """Append RGBA pages, in each depth that the level's game stores."""
    first, is_opaque = len(sections.texture_pages), pages[..., 3] >= OPAQUE
    colours, indexes = pages[is_opaque][:, :3], np.zeros(is_opaque.shape, np.uint8)
    indexes[is_opaque] = nearest_indexes(colours, palette_of(sections))
    sections.texture_pages = np.concatenate([sections.texture_pages, indexes])
    if "texture_pages_16" in sections:
        words = np.zeros(is_opaque.shape, U16)
        channels = (colours.astype(np.int32) * 31 + 127) // 255
        words[is_opaque] = (channels << _RGB_SHIFTS).sum(axis=1) | 1 << _ALPHA_SHIFT
        sections.texture_pages_16 = np.concatenate([sections.texture_pages_16, words])
    if sections.trxj:
        kind, count, data = sections.trxj.part(PartKind.TEXTURE_EDITS)
        for number, page in enumerate(pages, first):
            data += _EDIT.pack(number, 0, 0, PAGE_SIZE, PAGE_SIZE) + page.tobytes()
        sections.trxj = sections.trxj.with_part(kind, count + len(pages), data)


def _picture(sections: Sections, number: int, edits: list[_Edit]) -> bytes:
    indexes, palette = sections.texture_pages[number], palette_of(sections)
    if "texture_pages_16" in sections:
        words = sections.texture_pages_16[number]
        channels = words[..., None] >> _RGB_SHIFTS & 31
        pixels = np.dstack([channels << 3 | channels >> 2, 255 * (words >> _ALPHA_SHIFT)])
    elif edits:
        pixels = np.dstack([palette[indexes], 255 * (indexes > 0)])
    else:
        return encode_png(indexes, palette.tobytes())
    for left, top, patch in edits:
        area = pixels[top : top + patch.shape[0], left : left + patch.shape[1]]
        area[:] = patch[: area.shape[0], : area.shape[1]]
    return encode_png(pixels.astype(np.uint8))


def _texture_edits(sections: Sections) -> dict[int, list[_Edit]]:
    """Return the pixels that the TRXJ block lays over each page."""
    edits, at = defaultdict[int, list[_Edit]](list), 0
    _, count, data = sections.trxj.part(PartKind.TEXTURE_EDITS) if sections.trxj else (0, 0, b"")
    for _ in range(count):
        page, left, top, width, height = _EDIT.unpack_from(data, at)
        pixels = np.frombuffer(data, np.uint8, 4 * width * height, at + _EDIT.size)
        edits[page].append(_Edit(left, top, pixels.reshape(height, width, 4)))
        at += _EDIT.size + pixels.size
    return edits
