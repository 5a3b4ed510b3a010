"""The diff of a room's sectors, portals and faces."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import product

import numpy as np

from editor.compare.places import ChangeKind, Difference, Place
from editor.compare.rooms import Face, cells_of, paints_of, splits_of
from editor.edits.level.portals import portal_sectors
from editor.edits.level.sectors import Area
from editor.edits.level.transform import RoomTransform
from engine.model.art import Mesh
from engine.model.room import CLIMB_FLAGS, GRIDS, Cell, Flag, Room, Side
from engine.terrain.lighting import is_lit_alike
from engine.terrain.paints import FLAT_SURFACES, face_corners, face_places
from formats.phrases import counted, plural

SECTOR_FIELDS = (*GRIDS, "portals", "outlines", "paints", "splits", "mesh")
"""The room's fields that `sector_differences` covers."""

_FLAG_PHRASES = {
    Flag.LAVA: ("turned to lava", "no longer lava"),
    Flag.UNWALKABLE: ("made unwalkable", "made walkable"),
    Flag.BLOCKABLE: ("made blockable", "no longer blockable"),
    Flag.HALF_WALL: ("given a diagonal wall", "cleared of a diagonal wall"),
    Flag.MONKEY: ("given a monkey swing", "cleared of a monkey swing"),
    Flag.MINE_CART_LEFT: ("given a mine cart's left turn", "cleared of a mine cart's left turn"),
    Flag.MINE_CART_RIGHT: ("given a mine cart's right turn", "cleared of a mine cart's right turn"),
} | {
    flag: (f"given a ladder to the {way}", f"cleared of a ladder to the {way}")
    for flag, way in zip(CLIMB_FLAGS, ("north", "east", "south", "west"), strict=True)
}
_TURNS = ("", "turned right", "turned round", "turned left")


def describe_move(move: RoomTransform) -> str:
    offset = describe_offset(move.to[0] - move.room.x, move.up, move.to[1] - move.room.z)
    verbs = (
        "mirrored" if move.mirrors else "",
        _TURNS[move.quarters],
        offset and f"moved {offset}",
    )
    return " and ".join(filter(None, verbs))


def describe_offset(east: float, up: float, north: float) -> str:
    """Describe an offset, such as "2 sectors east, 1 click up"."""
    axes = (
        (east, "sector", "east", "west"),
        (north, "sector", "north", "south"),
        (up, "click", "up", "down"),
    )
    return ", ".join(
        f"{abs(distance):.3g} {plural(unit, abs(distance))} {forth if distance > 0 else back}"
        for distance, unit, forth, back in axes
        if distance
    )


def sector_differences(old: Room, new: Room, place: Place) -> Iterator[Difference]:
    """Yield the differences between two rooms that have the same position and size."""
    reshaped: set[Cell] = set()
    for area, noun, verb in _shape_changes(old, new):
        if cells := cells_of(area):
            reshaped.update(cells)
            yield place.cells(new, cells).difference(f"{counted(len(cells), noun)} {verb}")
    for difference in _portal_differences(old, new, place):
        reshaped |= difference.where.cells
        yield difference
    if faces := _repainted_faces(old, new, reshaped):
        cells = [cell for cell, *_ in faces]
        yield place.cells(new, cells).difference(f"{counted(len(faces), 'face')} repainted")
    was, now = splits_of(old), splits_of(new)
    if cells := sorted({key[1] for key in was | now if was.get(key) != now.get(key)}):
        yield place.cells(new, cells).difference(
            f"{counted(len(cells), 'sector')} split differently"
        )
    if old.mesh and new.mesh:
        yield from _mesh_differences(old, new, old.mesh, new.mesh, reshaped, place)
    elif old.mesh or new.mesh:
        yield place.difference(f"imported faces {'added' if new.mesh else 'dropped'}")


def _repainted_faces(old: Room, new: Room, reshaped: set[Cell]) -> list[Face]:
    """Return the faces with other paints, but for floors and ceilings that were only divided."""
    before, after = paints_of(old), paints_of(new)
    changed = [face for face in before | after if before.get(face) != after.get(face)]
    divided = {face[:2] for face in changed if face[0] in reshaped and face[1] in FLAT_SURFACES}
    was, now = (
        {(face[:2], it.tile) for face, it in each.items() if face[:2] in divided}
        for each in (before, after)
    )
    divided -= {surface for surface, _ in was ^ now}
    return [face for face in changed if face[:2] not in divided]


def _shape_changes(old: Room, new: Room) -> Iterator[tuple[Area, str, str]]:
    was_wall, is_wall = (room.flags & Flag.WALL != 0 for room in (old, new))
    yield is_wall & ~was_wall, "wall", "built"
    yield was_wall & ~is_wall, "wall", "removed"
    # A level file has no heights for its walls, which get those of their room.
    is_open = ~is_wall & ~was_wall
    for side in (Side.FLOOR, Side.CEILING):
        inner = np.max if side is Side.FLOOR else np.min
        rise = inner(new.corners(side), axis=2) - inner(old.corners(side), axis=2)
        is_tilted = (new.corners(side) - old.corners(side) != rise[..., None]).any(axis=2)
        yield is_open & (rise > 0), side, "raised"
        yield is_open & (rise < 0), side, "lowered"
        yield is_open & is_tilted, side, "sloped differently"
        is_divided = new.diagonals(side) != old.diagonals(side)
        yield is_open & is_divided & ~is_tilted, side, "given another diagonal"
    for flag in Flag:
        if flag not in Flag.WALL | Flag.RESHAPED | Flag.UNDER_PORTAL:
            had, has = (room.flags & flag != 0 for room in (old, new))
            marked, unmarked = _FLAG_PHRASES[flag]
            yield is_open & has & ~had, "sector", marked
            yield is_open & had & ~has, "sector", unmarked


def _portal_differences(old: Room, new: Room, place: Place) -> Iterator[Difference]:
    was, now = portal_sectors(old), portal_sectors(new)
    before, after = ({(key, it.room) for key, it in each.items()} for each in (was, now))
    for changed, verb, kind in (
        (after - before, "opened", ChangeKind.ADDED),
        (before - after, "closed", ChangeKind.REMOVED),
        ({it for it in before & after if was[it[0]] != now[it[0]]}, "changed", ChangeKind.CHANGED),
    ):
        portals = defaultdict(list)
        for (side, cell), beyond in sorted(changed):
            portals[side, beyond].append(cell)
        for (side, beyond), cells in portals.items():
            portal = f"{side} portal to {place.name_of(beyond)}"
            yield place.cells(new, cells).difference(
                f"{portal} {verb} on {counted(len(cells), 'sector')}", kind
            )


def _mesh_differences(
    old: Room, new: Room, old_mesh: Mesh, new_mesh: Mesh, reshaped: set[Cell], place: Place
) -> Iterator[Difference]:
    """Yield the changes to imported faces, except those that follow from other changes."""
    if old_mesh == new_mesh:
        return
    before, after = _faces_by_corners(old_mesh), _faces_by_corners(new_mesh)
    near = {(x + i, z + k) for x, z in reshaped for i, k in product((-1, 0, 1), repeat=2)}
    remade, repainted, shaded = [], [], []
    for corners, (cell, look, shade) in (before | after).items():
        if cell in near:
            continue
        if corners not in before or corners not in after:
            remade.append(cell)
        elif look != before[corners][1]:
            repainted.append(cell)
        elif shade != before[corners][2] and is_lit_alike(old, new):
            shaded.append(cell)
    for cells, verb in ((remade, "remade"), (repainted, "repainted"), (shaded, "relit")):
        if cells:
            yield place.cells(new, cells).difference(f"{counted(len(cells), 'face')} {verb}")


def _faces_by_corners(mesh: Mesh) -> dict[Hashable, tuple[Cell, Hashable, Hashable]]:
    """Return each face's cell, texture with rotation, and shading, keyed by its corners."""
    lights = mesh.light if mesh.light.size else np.zeros(len(mesh.vertices), int)
    rows = zip(
        face_corners(mesh).tolist(),
        face_places(mesh)[:, :2].tolist(),
        mesh.tiles,
        np.where(mesh.faces < 0, 0, lights[mesh.faces]).tolist(),
        strict=True,
    )
    return {
        frozenset(map(tuple, corners)): ((x, z), (tile, tuple(corners[0])), tuple(sorted(light)))
        for corners, (x, z), tile, light in rows
    }
