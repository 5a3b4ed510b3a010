"""Reading a level's tiles, sprites and meshes."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from engine.model.art import Billboard, Blend, Mesh, Tile
from engine.model.base import Id, Ints, Table, frozen
from formats.tr.container import Sections
from formats.tr.games import Game
from formats.tr.ids import id_of
from formats.tr.layout import MESH, Records
from formats.tr.pages import page_id
from formats.tr.palette import face_colours, has_16_bit_palette
from formats.tr.space import DARKEST_SHADE, flip_point, flip_y

_LONGEST_MESH = 1 << 18
_TEXTURE_NUMBER = 0x7FFF
DOUBLE_SIDED = 0x8000
"""The bit of a face's texture number by which Tomb Raider 3 draws it from behind too."""
BOTH_SIDES = "-both-sides"
"""The end of the id of a texture's tile for such faces."""
ADDITIVE = 2
"""A texture's blend mode. 0 is opaque, and 1 has holes."""


def has_additive_blending(game: Game) -> bool:
    return game is Game.TR3 or game.is_trx


def read_tiles(sections: Sections) -> Iterator[Tile]:
    """Yield a tile for each object texture, sprite texture and palette colour."""
    textures, following = sections.object_textures, _next_tiles(sections.animated_textures.tolist())
    rows = zip(
        textures["blend"], textures["page"], (textures["corners"] / 256).tolist(), strict=True
    )
    blends = has_additive_blending(sections.game)
    for number, (blend, page, corners) in enumerate(rows):
        image = page_id(page & _TEXTURE_NUMBER)
        name, then = id_of("tile", number), following.get(number, "")
        mode = Blend.ADDITIVE if blends and blend == ADDITIVE else Blend.NORMAL
        yield Tile(
            name, image, tuple(map(tuple, corners)), cutout=bool(blend), next=then, blend=mode
        )
    for number, (page, x, y, width, height, _) in enumerate(sections.sprite_textures.tolist()):
        right, bottom = x + (width + 1) / 256, y + (height + 1) / 256
        corners = ((x, y), (right, y), (right, bottom), (x, bottom))
        yield Tile(id_of("sprite", number), page_id(page), corners, cutout=True)
    for number, colour in enumerate(face_colours(sections).tolist()):
        yield Tile(id_of("colour", number), colour=tuple(colour))


def with_double_sided(tiles: Table[Tile], meshes: Iterable[Mesh]) -> Table[Tile]:
    """Return the tiles with a twin of each that these meshes show on both sides of a face."""
    twins: dict[Id, Tile] = {}
    for name in sorted({it for mesh in meshes for it in set(mesh.tiles) if BOTH_SIDES in it}):
        while name not in twins and (tile := tiles.get(name.removesuffix(BOTH_SIDES))):
            then = tile.next and tile.next + BOTH_SIDES
            twins[name], name = replace(tile, id=name, next=then, double_sided=True), then
    return tiles.put(*twins.values())


def read_billboard(sections: Sections, number: int) -> Billboard:
    left, top, right, bottom = sections.sprite_textures[number]["edges"].tolist()
    return Billboard(id_of("sprite", number), left, right, -bottom, -top)


def read_mesh(sections: Sections, number: int) -> Mesh:
    start = int(sections.mesh_offsets[number])
    mesh = MESH.parse(sections.mesh_data.data.cast("B")[start : start + _LONGEST_MESH])
    textured, tiles = faces_of(mesh.quads, mesh.triangles, sections.game)
    coloured, _ = faces_of(mesh.coloured_quads, mesh.coloured_triangles, sections.game)
    colours = [*mesh.coloured_quads["texture"], *mesh.coloured_triangles["texture"]]
    count, shift = len(mesh.vertices), 8 if has_16_bit_palette(sections) else 0
    return Mesh(
        flip_y(mesh.vertices),
        frozen(np.concatenate([textured, coloured])),
        (*tiles, *(id_of("colour", colour >> shift & 0xFF) for colour in colours)),
        frozen(DARKEST_SHADE - frozen(mesh.shades) if len(mesh.shades) == count else []),
        flip_y(mesh.normals) if len(mesh.normals) == count else frozen([]),
        (*flip_point(mesh.centre.tolist()), mesh.radius & 0xFFFF),
    )


def faces_of(quads: Records, triangles: Records, game: Game) -> tuple[Ints, tuple[Id, ...]]:
    """Return quads and triangles as one array of faces, and each face's tile."""
    faces = np.full((len(quads) + len(triangles), 4), -1)
    faces[: len(quads)] = quads["corners"]
    faces[len(quads) :, :3] = triangles["corners"]
    words = np.concatenate([quads["texture"], triangles["texture"]]).tolist()
    ending = BOTH_SIDES if game is Game.TR3 else ""
    names = {
        word: id_of("tile", word & _TEXTURE_NUMBER) + (ending if word & DOUBLE_SIDED else "")
        for word in set(words)
    }
    return frozen(faces), tuple(names[word] for word in words)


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
