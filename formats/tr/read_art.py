"""Reading a level's texture pages, tiles, sprites and meshes."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise

import numpy as np

from engine.model.art import Asset, Billboard, Mesh, Tile
from engine.model.base import Id, Ints, frozen
from formats.images import encode_png
from formats.tr.container import Sections
from formats.tr.ids import id_of
from formats.tr.layout import MESH, Records
from formats.tr.palette import palette_of
from formats.tr.space import DARKEST_SHADE, flip_point, flip_y

_LONGEST_MESH = 1 << 18
_TEXTURE_NUMBER = 0x7FFF


def read_pages(sections: Sections) -> Iterator[Asset]:
    if "texture_pages_16" in sections:
        for number, page in enumerate(sections.texture_pages_16):
            yield Asset(page_id(number), cache(partial(_deep_page, page)))
        return
    palette = palette_of(sections).tobytes()
    for number, page in enumerate(sections.texture_pages):
        yield Asset(page_id(number), cache(partial(encode_png, page, palette)))


def _deep_page(page: Records) -> bytes:
    channels = page[..., None] >> (10, 5, 0) & 31
    return encode_png(np.dstack([channels << 3 | channels >> 2, (page >> 15) * 255]).astype("u1"))


def read_tiles(sections: Sections) -> Iterator[Tile]:
    """Yield a tile for each object texture, sprite texture and palette colour."""
    textures, following = sections.object_textures, _next_tiles(sections.animated_textures.tolist())
    rows = zip(
        textures["blend"], textures["page"], (textures["corners"] / 256).tolist(), strict=True
    )
    for number, (blend, page, corners) in enumerate(rows):
        image = page_id(page & _TEXTURE_NUMBER)
        name, then = id_of("tile", number), following.get(number, "")
        yield Tile(name, image, tuple(map(tuple, corners)), cutout=bool(blend), next=then)
    for number, (page, x, y, width, height, _) in enumerate(sections.sprite_textures.tolist()):
        right, bottom = x + (width + 1) / 256, y + (height + 1) / 256
        corners = ((x, y), (right, y), (right, bottom), (x, bottom))
        yield Tile(id_of("sprite", number), page_id(page), corners, cutout=True)
    for number, colour in enumerate(palette_of(sections).tolist()):
        yield Tile(id_of("colour", number), colour=tuple(colour))


def read_billboard(sections: Sections, number: int) -> Billboard:
    left, top, right, bottom = sections.sprite_textures[number]["edges"].tolist()
    return Billboard(id_of("sprite", number), left, right, -bottom, -top)


def read_mesh(sections: Sections, number: int) -> Mesh:
    start = int(sections.mesh_offsets[number])
    mesh = MESH.parse(sections.mesh_data.data.cast("B")[start : start + _LONGEST_MESH])
    textured, tiles = faces_of(mesh.quads, mesh.triangles)
    coloured, _ = faces_of(mesh.coloured_quads, mesh.coloured_triangles)
    colours = [*mesh.coloured_quads["texture"], *mesh.coloured_triangles["texture"]]
    count = len(mesh.vertices)
    return Mesh(
        flip_y(mesh.vertices),
        frozen(np.concatenate([textured, coloured])),
        (*tiles, *(id_of("colour", colour & 0xFF) for colour in colours)),
        frozen(DARKEST_SHADE - frozen(mesh.shades) if len(mesh.shades) == count else []),
        flip_y(mesh.normals) if len(mesh.normals) == count else frozen([]),
        (*flip_point(mesh.centre.tolist()), mesh.radius & 0xFFFF),
    )


def faces_of(quads: Records, triangles: Records) -> tuple[Ints, tuple[Id, ...]]:
    """Return quads and triangles as one array of faces, and each face's tile."""
    faces = np.full((len(quads) + len(triangles), 4), -1)
    faces[: len(quads)] = quads["corners"]
    faces[len(quads) :, :3] = triangles["corners"]
    textures = np.concatenate([quads["texture"], triangles["texture"]]) & _TEXTURE_NUMBER
    return frozen(faces), tuple(id_of("tile", number) for number in textures.tolist())


def _next_tiles(words: list[int]) -> dict[int, Id]:
    """Return the next tile of each animated texture.

    The words are a count of cycles, and then each cycle's length less one and its textures.
    """
    following, position = dict[int, Id](), 1
    for _ in range(words[0] if words else 0):
        if position >= len(words):
            break
        cycle = words[position + 1 : position + 2 + words[position]]
        following |= {a: id_of("tile", b) for a, b in pairwise(cycle + cycle[:1])}
        position += 1 + len(cycle)
    return following


def page_id(number: int) -> Id:
    return f"images/page-{number}.png"
