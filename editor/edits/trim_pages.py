"""Cuts a level's texture pages down to the pixels that an import needs."""

import zlib
from collections import defaultdict
from collections.abc import Container, Iterable

import numpy as np
from msgspec.structs import replace

from engine.model.art import Asset, Tile
from engine.model.base import Id, Table
from engine.model.project import Project
from formats.images import encode_png, texture_pixels
from formats.registry import room_format

OBJECT_PAGES = "images/objects/"
"""The folder of the pages that imported objects use. The room palette leaves their tiles out."""

_MARGIN = 1
"""Pixels kept round a tile, which filtering reads at its edges."""


def with_trimmed_pages(
    project: Project, level: Project, needed: Iterable[Id], of_rooms: Container[Id]
) -> tuple[Project, Project]:
    """Return `project` and `level` with the `needed` tiles of the level on pages of their own.

    A trimmed page is clear except for those tiles, which keep their places. It is named after the
    whole page's checksum, so a later import from the same level fills in the same image.
    """
    on_page = defaultdict[tuple[Id, bool], list[Tile]](list)
    for tile in (level.tiles[name] for name in needed):
        if tile.image in level.assets:
            on_page[tile.image, tile.id in of_rooms].append(tile)
    # Asking how rooms use their tiles makes all their faces, which is slow.
    users = (
        level
        if any(is_for_rooms for _, is_for_rooms in on_page)
        else replace(level, levels=Table())
    )
    areas, pages, moved = room_format().tile_areas(users), list[Asset](), list[Tile]()
    for (image, is_for_rooms), tiles in on_page.items():
        whole = level.assets[image]
        if image in project.assets and project.assets[image].read() == whole.read():
            continue
        name = f"{image.removesuffix('.png')}-{zlib.crc32(whole.read())}.png"
        name = name if is_for_rooms else OBJECT_PAGES + name.rpartition("/")[2]
        pages.append(
            _filled_in(name, project.assets.get(name), whole, [areas[t.id] for t in tiles])
        )
        moved += [replace(tile, image=name) for tile in tiles]
    assets = project.assets.put(*(it for it in pages if it is not project.assets.get(it.id)))
    return (
        project if assets is project.assets else replace(project, assets=assets),
        replace(level, assets=level.assets.put(*pages), tiles=level.tiles.put(*moved)),
    )


def _filled_in(
    name: Id, trimmed: Asset | None, whole: Asset, areas: Iterable[tuple[int, int, int, int]]
) -> Asset:
    """Return the trimmed page with these areas of the whole one, wherever it is still clear."""
    source = texture_pixels(whole)
    before = texture_pixels(trimmed) if trimmed else np.zeros_like(source)
    if trimmed and before.shape != source.shape:  # The user has replaced the image.
        return trimmed
    wanted = np.zeros(source.shape[:2], bool)
    for left, top, width, height in areas:
        rows = slice(max(top - _MARGIN, 0), top + height + _MARGIN)
        wanted[rows, max(left - _MARGIN, 0) : left + width + _MARGIN] = True
    after = np.where((wanted & (before[..., 3] == 0))[..., None], source, before)
    if trimmed and np.array_equal(after, before):
        return trimmed
    return Asset.from_bytes(name, encode_png(after))
