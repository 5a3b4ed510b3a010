"""Texture packing: which tiles a level needs, and where their pixels go on its pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.art import Mesh, Tile
from engine.model.base import Id, Table
from engine.model.cache import identity_cache, room_cache
from engine.model.incremental import PerRoom, latest
from engine.model.level import Level
from engine.model.objects import Bone, Object, Scenery
from engine.model.project import Project
from engine.model.room import Room
from formats.tr.games import Game, game_of
from formats.tr.ids import number_of
from formats.tr.layout import PAGE_SIZE
from formats.tr.pages import page_id
from formats.tr.read_art import BOTH_SIDES
from formats.tr.room_meshes import mesh_to_write, turned_tiles
from formats.tr.water import RIPPLES

_SWATCH = 4
BACK = " (back)"
"""The end of the id of a double-sided tile's mirror image, for games that need a second face."""
_PAGE = re.compile(r"([-a-z0-9]+-)?images/(objects/)?page(-[0-9]+)+\.png")


class SourceRect(NamedTuple):
    """A rectangle of an image, or a swatch of a colour if there is no image."""

    image: Id
    left: int
    top: int
    width: int
    height: int
    colour: tuple[int, ...] = ()

    def contains(self, other: "SourceRect") -> bool:
        return (
            0 <= other.left - self.left <= self.width - other.width
            and 0 <= other.top - self.top <= self.height - other.height
        )


class PagePosition(NamedTuple):
    """A position on a texture page."""

    page: int
    x: int
    y: int


class Packing(NamedTuple):
    """The layout of a level's texture pages."""

    textures: dict[Id, int]
    """The number of every tile that can be a face's texture."""
    added: list[Tile]
    """The tiles that become new textures, in the order of their numbers."""
    texture_count: int
    colours: list[Tile]
    """The flat colours that objects' faces have in place of a texture."""
    patches: dict[Id, SourceRect]
    """The source rectangle of each tile that becomes a new texture or sprite."""
    positions: dict[SourceRect, PagePosition]
    pages: int


class _Uses(NamedTuple):
    """The ids of the tiles in use, by where they are used."""

    faces: frozenset[Id] = frozenset()
    quads: frozenset[Id] = frozenset()
    in_rooms: frozenset[Id] = frozenset()
    sprites: frozenset[Id] = frozenset()


def packing_of(before: Project, after: Project, level: Level) -> Packing:
    """Lay out a level's textures. Those of `before`, the file as read, stay where they are."""
    of_room = list(room_uses(level).values())
    in_rooms = latest(level, _union, (of_room,), lambda: _union(list(set(of_room))))
    uses = _union([in_rooms, *map(object_uses, (*after.objects, *after.scenery))])
    pages = sum(is_page(asset.id) for asset in before.assets)
    return _packing(before.tiles, pages, after.tiles, uses, game_of(after).compiled_as)


def tile_areas(level: Project) -> dict[Id, tuple[int, int, int, int]]:
    """Return the left, top, width and height of each tile of a project, as it is used there."""
    of_rooms = (uses for each in level.levels for uses in room_uses(each).values())
    uses = _union([*of_rooms, *map(object_uses, (*level.objects, *level.scenery))])
    triangles = uses.faces - uses.quads - uses.sprites
    return {tile.id: _patch(tile, tile.id not in triangles)[1:5] for tile in level.tiles}


def is_page(image: Id) -> bool:
    """Return whether an image is a level's page, where corners lie inside the edge pixels."""
    return bool(_PAGE.fullmatch(image))


@identity_cache(keep=4)
def _packing(
    old: Table[Tile], old_pages: int, tiles: Table[Tile], uses: _Uses, game: Game
) -> Packing:
    numbers = ((it.id, number_of("tile", it.id.removesuffix(BOTH_SIDES))) for it in old)
    textures = {name: number for name, number in numbers if number is not None}
    known = len(set(textures.values()))
    # What is imported into an opened level stays with it, even before anything is painted with it.
    spare = {tile.id for tile in tiles if old and tile.id not in old} - uses.sprites
    tiles = tiles.put(*RIPPLES, *turned_tiles(uses.in_rooms, tiles))
    wanted = _with_cycles(uses.faces | spare, tiles)
    added = [t for t in wanted if t.id not in textures and (t.image or t.id in uses.in_rooms)]
    fronts = [it for it in wanted if it.double_sided and (it.image or it.id in uses.in_rooms)]
    backs = {it.id: _back_of(it) for it in fronts if game is not Game.TR3}

    sprites = Table(filter(None, map(tiles.get, uses.sprites))).by_id()
    quads = uses.quads | uses.sprites
    patches = {tile.id: _patch(tile, tile.id in quads) for tile in (*added, *sprites)}
    patches |= {it.id: _patch(tiles[name], name in quads) for name, it in backs.items()}
    added += backs.values()
    textures |= {tile.id: number for number, tile in enumerate(added, known)}
    read = {page_id(number): number for number in range(old_pages)}
    spots = {
        p: PagePosition(read[p.image], p.left, p.top) for p in patches.values() if p.image in read
    }
    holders = _containers(patch for patch in patches.values() if patch not in spots)
    shelved = dict(_pack_on_shelves(set(holders.values()), old_pages))
    for patch, holder in holders.items():
        page, x, y = shelved[holder]
        spots[patch] = PagePosition(page, x + patch.left - holder.left, y + patch.top - holder.top)
    pages = max((spot.page + 1 for spot in shelved.values()), default=old_pages)
    colours = [tile for tile in wanted if not tile.image]
    return Packing(textures, added, known + len(added), colours, patches, spots, pages)


def _back_of(tile: Tile) -> Tile:
    """Return a tile for the same face with its first and third corners exchanged."""
    corners = (*tile.corners[2::-1], *tile.corners[3:])
    return replace(tile, id=tile.id + BACK, corners=corners, next=tile.next and tile.next + BACK)


def _with_cycles(names: Iterable[Id], tiles: Table[Tile]) -> list[Tile]:
    """Return the named tiles, and all the other frames of those that are animated."""
    found: dict[Id, Tile] = {}
    for name in names:
        while name not in found and (tile := tiles.get(name)):
            found[name], name = tile, tile.next
    return Table(found.values()).by_id()


def _patch(tile: Tile, is_on_quad: bool) -> SourceRect:
    """Return the rectangle of pixels that a tile covers."""
    if not (tile.image and tile.corners):
        return SourceRect("", 0, 0, _SWATCH, _SWATCH, tile.colour)
    columns, rows = zip(*tile.corners, strict=True)
    # A level fills the fourth corner of a triangle's texture with whatever it likes.
    if not is_on_quad and len(rows) == 4 and max(map(_skew, (columns, rows))) > 1:
        columns, rows = columns[:3], rows[:3]
    left, top = floor(min(columns)), floor(min(rows))
    if is_page(tile.image) and "sprite-" not in tile.id:
        right, bottom = (min(floor(max(it)) + 1, PAGE_SIZE) for it in (columns, rows))
    else:
        right, bottom = ceil(max(columns)), ceil(max(rows))
    return SourceRect(tile.image, left, top, max(right - left, 1), max(bottom - top, 1))


def _skew(corners: tuple[float, ...]) -> float:
    """Return how far four coordinates are from those of a parallelogram."""
    return abs(corners[0] + corners[2] - corners[1] - corners[3])


def _containers(patches: Iterable[SourceRect]) -> dict[SourceRect, SourceRect]:
    """Return for each patch a larger one that contains it, or else itself."""
    by_size: dict[object, dict[tuple[int, int], list[SourceRect]]] = defaultdict(dict)
    holders = {}
    for patch in sorted(set(patches), key=lambda it: (-it.width * it.height, it)):
        sizes, own = by_size[patch.image, patch.colour], (patch.width, patch.height)
        larger = (it for size, others in sizes.items() if size != own for it in others)
        holders[patch] = next((other for other in larger if other.contains(patch)), patch)
        if holders[patch] is patch:
            sizes.setdefault(own, []).append(patch)
    return holders


@dataclass
class _Shelf:
    page: int
    y: int
    filled: int = 0


def _pack_on_shelves(
    patches: set[SourceRect], first_page: int
) -> Iterator[tuple[SourceRect, PagePosition]]:
    """Place patches by shelf packing: tallest first, on the first shelf with room."""
    shelves, filled = list[_Shelf](), dict[int, int]()
    for patch in sorted(patches, key=lambda it: (-it.height, -it.width, it)):
        shelf = next((it for it in shelves if it.filled + patch.width <= PAGE_SIZE), None)
        if shelf is None:
            roomy = (page for page, y in filled.items() if y + patch.height <= PAGE_SIZE)
            page = next(roomy, first_page + len(filled))
            shelves.append(shelf := _Shelf(page, filled.get(page, 0)))
            filled[page] = shelf.y + patch.height
        yield patch, PagePosition(shelf.page, shelf.filled, shelf.y)
        shelf.filled += patch.width
        if shelf.filled >= PAGE_SIZE:
            shelves.remove(shelf)


@PerRoom
def room_uses(room: Room, level: Level) -> _Uses:
    """Return the tiles that a room uses."""
    return _room_uses(room, mesh_to_write(room, level))


@room_cache
def _room_uses(room: Room, mesh: Mesh) -> _Uses:
    uses = _mesh_uses(mesh)
    sprites = frozenset(decal.billboard.tile for decal in room.decals)
    return uses._replace(in_rooms=uses.faces, sprites=sprites)


@identity_cache(keep=8192)
def object_uses(thing: Object | Scenery) -> _Uses:
    """Return the tiles that an object or a static mesh uses."""
    if isinstance(thing, Scenery):
        return _mesh_uses(thing.mesh)
    sprites = _Uses(sprites=frozenset(each.tile for each in thing.billboards))
    return _union([sprites, _bone_uses(thing.bones)])


@identity_cache(keep=8192)
def _bone_uses(bones: tuple[Bone, ...]) -> _Uses:
    return _union([_mesh_uses(bone.mesh) for bone in bones])


def _mesh_uses(mesh: Mesh) -> _Uses:
    fourths = zip(mesh.tiles, mesh.faces[:, 3].tolist(), strict=True)
    return _Uses(frozenset(mesh.tiles), frozenset(tile for tile, last in fourths if last >= 0))


def _union(uses: list[_Uses]) -> _Uses:
    return _Uses(*(frozenset().union(*column) for column in zip(*uses, strict=True)))
