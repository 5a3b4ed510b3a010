"""The diff of a room's sectors, portals and faces."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import product

import numpy as np

from editor.compare.places import ChangeKind, Difference, Place
from editor.compare.rooms import cells_of, paints_of, portals_by_cell
from editor.edits.level.sectors import Area
from editor.edits.level.transform import RoomTransform
from engine.model.art import Mesh
from engine.model.room import GRIDS, Cell, Flag, Room, Side
from engine.terrain.paints import face_corners, face_places
from formats.phrases import counted, plural

SECTOR_FIELDS = (*GRIDS, "portals", "outlines", "paints", "mesh")
"""The room's fields that `sector_differences` covers."""

_FLAG_PHRASES = {
    Flag.LAVA: ("turned to lava", "no longer lava"),
    Flag.UNWALKABLE: ("made unwalkable", "made walkable"),
    Flag.BLOCKABLE: ("made blockable", "no longer blockable"),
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
    before, after = paints_of(old), paints_of(new)
    if faces := [face for face in before | after if before.get(face) != after.get(face)]:
        cells = [cell for cell, *_ in faces]
        yield place.cells(new, cells).difference(f"{counted(len(faces), 'face')} repainted")
    if old.mesh and new.mesh:
        yield from _mesh_differences(old, new, old.mesh, new.mesh, reshaped, place)
    elif old.mesh or new.mesh:
        yield place.difference(f"imported faces {'added' if new.mesh else 'dropped'}")


def _shape_changes(old: Room, new: Room) -> Iterator[tuple[Area, str, str]]:
    was_wall, is_wall = (room.flags & Flag.WALL != 0 for room in (old, new))
    yield is_wall & ~was_wall, "wall", "built"
    yield was_wall & ~is_wall, "wall", "removed"
    # A level file has no heights for its walls, which get those of their room.
    is_open = ~is_wall & ~was_wall
    for side in (Side.FLOOR, Side.CEILING):
        rise = getattr(new, side) - getattr(old, side)
        is_tilted = (getattr(new, f"{side}_slope") != getattr(old, f"{side}_slope")).any(axis=2)
        yield is_open & (rise > 0), side, "raised"
        yield is_open & (rise < 0), side, "lowered"
        yield is_open & is_tilted, side, "sloped differently"
    for flag in Flag:
        if flag not in Flag.WALL | Flag.RESHAPED:
            had, has = (room.flags & flag != 0 for room in (old, new))
            name = str(flag.name).lower()
            marked, unmarked = _FLAG_PHRASES.get(flag, (f"marked {name}", f"no longer {name}"))
            yield is_open & has & ~had, "sector", marked
            yield is_open & had & ~has, "sector", unmarked


def _portal_differences(old: Room, new: Room, place: Place) -> Iterator[Difference]:
    before, after = portals_by_cell(old).items(), portals_by_cell(new).items()
    for changed, verb, kind in (
        (after - before, "opened", ChangeKind.ADDED),
        (before - after, "closed", ChangeKind.REMOVED),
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
        elif shade != before[corners][2] and (old.lights, old.ambient) == (new.lights, new.ambient):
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
