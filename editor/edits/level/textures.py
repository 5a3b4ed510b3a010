"""Texture edits: painting faces, and adding, mirroring and animating tiles."""

from collections.abc import Iterable, Sequence
from itertools import count, product

from msgspec.structs import replace

from editor.edits.paths import Refused
from engine.model.art import Asset, Mesh, Tile
from engine.model.base import Id
from engine.model.level import Level
from engine.model.project import Project
from engine.model.room import NEIGHBOURS, Paint, Room, Surface
from engine.terrain.faces import room_mesh
from engine.terrain.paints import covers, face_places, paint_of

MIRRORED = "-mirrored"

_FLAT = (Surface.FLOOR, Surface.CEILING)


def mesh_of(level: Level, room: Id) -> Mesh:
    """Return a room's mesh, from the room mesh cache in engine/terrain/faces.py."""
    return room_mesh(level.rooms[room], level.layout_containing(room))


def face_at(mesh: Mesh, paint: Paint) -> int | None:
    """Return the index of the mesh's face that a paint refers to, or None."""
    places = enumerate(face_places(mesh).tolist())
    return next((face for face, place in places if covers(paint, place)), None)


def current_paint(room: Room, mesh: Mesh, face: int) -> Paint:
    """Return the paint that a face shows: the user's latest, or else the mesh's own."""
    place = face_places(mesh)[face].tolist()
    return next((p for p in reversed(room.paints) if covers(p, place)), paint_of(mesh, face))


def paint_faces(level: Level, room_id: Id, paints: Iterable[Paint]) -> Level:
    """Apply paints to a room. Each names its face, and replaces the paint that was there."""
    room, mesh = level.rooms[room_id], mesh_of(level, room_id)
    kept = list(room.paints)
    for paint in paints:
        face = face_at(mesh, paint)
        if (
            face is not None
            and replace(current_paint(room, mesh, face), height=paint.height) != paint
        ):
            place = face_places(mesh)[face].tolist()
            kept = [*(old for old in kept if not covers(old, place)), paint]
    rooms = level.rooms.put(replace(room, paints=tuple(kept)))
    return level if rooms is level.rooms else replace(level, rooms=rooms)


def connected_faces(mesh: Mesh, start: int) -> list[Paint]:
    """Return the connected floors, ceilings or walls that have the same tile as a face."""

    def kind(paint: Paint) -> object:
        return paint.tile, paint.surface if paint.surface in _FLAT else None

    first = paint_of(mesh, start)
    alike = [
        p for p in (paint_of(mesh, f) for f in range(len(mesh.tiles))) if kind(p) == kind(first)
    ]
    unreached, reached = {paint.cell for paint in alike} - {first.cell}, [first.cell]
    steps = (
        NEIGHBOURS if first.surface in _FLAT else (*NEIGHBOURS, (1, 1), (1, -1), (-1, 1), (-1, -1))
    )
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
    a, b, c, d = tile.corners
    twin = replace(tile, id=identifier + MIRRORED, corners=(b, a, d, c), next="")
    tiles = project.tiles.put(twin)
    return project if tiles is project.tiles else replace(project, tiles=tiles), twin.id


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
    tiles = project.tiles
    for name in cycle:  # Their old cycles end.
        while (tile := tiles.get(name)) and tile.next:
            tiles, name = tiles.put(replace(tile, next="")), tile.next
    if len(cycle) > 1:
        following = zip(cycle, [*cycle[1:], cycle[0]], strict=True)
        tiles = tiles.put(*(replace(tiles[name], next=then) for name, then in following))
    return project if tiles == project.tiles else replace(project, tiles=tiles)
