"""Texture edits: painting faces, and adding, mirroring and animating tiles."""

from collections.abc import Iterable, Sequence
from itertools import count, product

from msgspec.structs import replace

from editor.edits.paths import Refused
from engine.model.art import MIRRORED, Asset, Blend, Mesh, Tile
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import NEIGHBOURS, Paint
from engine.terrain.faces import room_faces
from engine.terrain.paints import FLAT_SURFACES, RoomFaces, paints_by_place


def faces_of(level: Level, room: Id) -> RoomFaces:
    """Return a room's faces, from the room mesh cache in engine/terrain/faces.py."""
    return room_faces(level.rooms[room], level.layout_containing(room))


def mesh_of(level: Level, room: Id) -> Mesh:
    """Return the mesh of a room's visible faces."""
    return faces_of(level, room).visible


def paint_faces(level: Level, room_id: Id, paints: Iterable[Paint]) -> Level:
    """Apply paints to a room. Each names its face, and replaces the paint that was there."""
    room, faces = level.rooms[room_id], faces_of(level, room_id)
    by_place, added, dropped = paints_by_place(room.paints), list[Paint](), set[int]()
    for paint in paints:
        covered = faces.faces_at(paint)
        if all(_look(faces.current_paint(face)) == _look(paint) for face in covered):
            continue
        near = by_place[paint.cell, paint.surface]
        # The paint of a whole floor stays for its other half.
        dropped.update(
            id(old)
            for old in near
            if (paint.half is None or old.half is not None)
            and any(faces.covers(old, face) for face in covered)
        )
        added.append(replace(paint, height=0) if paint.band is not None else replace(paint))
        near.append(added[-1])
    if not added:
        return level
    kept = tuple(it for it in (*room.paints, *added) if id(it) not in dropped)
    return replace(level, rooms=level.rooms.put(replace(room, paints=kept)))


def _look(paint: Paint) -> object:
    return paint.tile, paint.turns, paint.corners


def rotated(paint: Paint) -> Paint:
    """Return a paint whose tile is turned clockwise by one corner."""
    corners = paint.corners and (paint.corners[2], paint.corners[0], paint.corners[1])
    return replace(paint, turns=(paint.turns + 1) % 4, corners=corners)


def mirrored(project: Project, paint: Paint) -> tuple[Project, Paint]:
    """Return the project with the mirror image of a paint's tile, and a paint of that."""
    project, tile = with_mirrored(project, paint.tile)
    if not paint.corners or tile == paint.tile:
        return project, replace(paint, tile=tile)
    # A triangle keeps its part of the picture, whose corners the mirror image numbers otherwise.
    c, b, a = (corner ^ 1 for corner in paint.corners)
    return project, replace(paint, tile=tile, corners=(a, b, c))


def connected_faces(faces: RoomFaces, start: int) -> list[Paint]:
    """Return the connected floors, ceilings or walls that have the same tile as a face."""

    def kind(paint: Paint) -> object:
        return paint.surface if paint.surface in FLAT_SURFACES else None

    first = faces.paint_of(start)
    same = (faces.paint_of(n) for n, tile in enumerate(faces.mesh.tiles) if tile == first.tile)
    alike = [paint for paint in same if kind(paint) == kind(first)]
    unreached, reached = {paint.cell for paint in alike} - {first.cell}, [first.cell]
    steps = NEIGHBOURS if kind(first) else (*NEIGHBOURS, (1, 1), (1, -1), (-1, 1), (-1, -1))
    for x, z in reached:
        beside = {(x + i, z + k) for i, k in steps} & unreached
        unreached -= beside
        reached += beside
    return [paint for paint in alike if paint.cell not in unreached]


def with_mirrored(project: Project, identifier: Id) -> tuple[Project, Id]:
    """Return the project and the id of a tile's mirror image, which is added if it is new."""
    tile = project.tiles.get(identifier)
    if tile is None or len(tile.corners) != 4:
        return project, identifier
    if identifier.endswith(MIRRORED) and identifier.removesuffix(MIRRORED) in project.tiles:
        return project, identifier.removesuffix(MIRRORED)
    if identifier + MIRRORED in project.tiles:
        return project, identifier + MIRRORED
    a, b, c, d = tile.corners
    twin = replace(tile, id=identifier + MIRRORED, corners=(b, a, d, c), next="")
    return replace(project, tiles=project.tiles.put(twin)), twin.id


def restyled(
    project: Project, paint: Paint, blend: Blend | None = None, double_sided: bool | None = None
) -> tuple[Project, Paint]:
    """Return a paint whose tile has these settings, and the project with that tile."""
    cycle: dict[Id, Tile] = {}
    name = paint.tile
    while name not in cycle and (tile := project.tiles.get(name)):
        sides = tile.double_sided if double_sided is None else double_sided
        cycle[name], name = replace(tile, blend=blend or tile.blend, double_sided=sides), tile.next
    by_look = _tiles_by_look(project.tiles)
    names = {
        name: by_look.get(replace(tile, id="", next=""))
        or f"{name}-{tile.blend}" + "-double" * tile.double_sided
        for name, tile in cycle.items()
    }
    new = (
        replace(tile, id=names[name], next=names.get(tile.next, ""))
        for name, tile in cycle.items()
        if names[name] not in project.tiles
    )
    tiles = project.tiles.put(*new)
    project = project if tiles is project.tiles else replace(project, tiles=tiles)
    return project, replace(paint, tile=names.get(paint.tile, paint.tile))


@identity_cache(keep=2)
def _tiles_by_look(tiles: Table[Tile]) -> dict[Tile, Id]:
    return {replace(tile, id="", next=""): tile.id for tile in reversed(list(tiles))}


def add_sheet(project: Project, name: str, png: bytes, size: tuple[int, int], side: int) -> Project:
    """Cut an image into square tiles. Importing the same name again replaces the image."""
    columns, rows = size[0] // side, size[1] // side
    if not columns or not rows:
        raise Refused(f"The image is {size[0]} by {size[1]} pixels, which holds no tile of {side}.")
    image = Asset.from_bytes(f"images/{name}.png", png)
    square = ((0, 0), (1, 0), (1, 1), (0, 1))
    tiles = (
        Tile(
            f"{name}-{number}",
            image.id,
            tuple(((column + x) * side, (row + y) * side) for x, y in square),
        )
        for number, (row, column) in zip(count(1), product(range(rows), range(columns)))
    )
    return replace(project, assets=project.assets.put(image), tiles=project.tiles.put(*tiles))


def animate_tiles(project: Project, cycle: Sequence[Id]) -> Project:
    """Link tiles into an animation cycle. A single tile stops being animated."""
    tiles, cycle = project.tiles, [name for name in cycle if name in project.tiles]
    for name in cycle:  # Their old cycles end.
        while (tile := tiles.get(name)) and tile.next:
            tiles, name = tiles.put(replace(tile, next="")), tile.next
    if len(cycle) > 1:
        following = zip(cycle, [*cycle[1:], cycle[0]], strict=True)
        tiles = tiles.put(*(replace(tiles[name], next=then) for name, then in following))
    return project if tiles == project.tiles else replace(project, tiles=tiles)
