"""A scene, and the parts that it is built of: placed objects, and marks on floors and faces."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from editor.render.batches import NO_TINT, Batch, MeshInstance, RoomMask, Tint
from editor.render.camera import Position
from editor.render.legend import Rgb
from editor.render.room_water import Water
from editor.render.shaders import LIGHT_CURVE, WATER_TINT
from engine.model.animation import Animation, Frame, Pose
from engine.model.art import Billboard, Mesh
from engine.model.base import NEUTRAL_LIGHT, WHITE, Point, frozen
from engine.model.cache import identity_cache
from engine.model.heights import SECTOR
from engine.model.level import Item
from engine.model.objects import Object
from engine.model.posing import Floats, bone_matrices, rotations
from engine.model.project import Project
from engine.model.room import Cell, Room
from engine.terrain.lighting import levels_and_colours, rgb_at
from engine.terrain.paints import face_corners
from engine.terrain.room_sectors import sectors_of
from engine.terrain.sector import WALL

Colour = tuple[float, float, float, float]

_KEPT_PLACES = 8192
"""How many placements and light levels are cached: those of all the items of a very large level."""


class RoomMesh(NamedTuple):
    """A room's faces, and where they are."""

    mesh: Mesh
    origin: Point
    tint: Tint
    corners: int
    """The number of corners of its triangles."""


class Marks(NamedTuple):
    """Translucent triangles of one colour."""

    corners: Floats
    colour: Colour


class Scene(NamedTuple):
    """Everything that the renderer draws in one frame."""

    project: Project
    figures: list[MeshInstance]
    marks: tuple[Marks, ...] = ()
    seconds: float = 0
    """The time that drives animated textures and water."""
    rooms: Sequence[RoomMesh] = ()
    """All of a level's rooms. The renderer expects the same sequence until one of them changes."""
    shown: RoomMask | None = None
    """Which of those are drawn."""
    batches: Sequence[Batch] = ()
    water: Water | None = None


def rest_animation(obj: Object) -> Animation | None:
    """Return the animation that an object is shown in while no game runs."""
    roles = obj.roles
    return roles.get("stand") or roles.get("idle") or next(iter(roles.values()), None)


def object_scene(project: Project, obj: Object, animation: Animation | None, frame: int) -> Scene:
    shown = animation.frames[frame] if animation and animation.frames else None
    return Scene(
        project,
        list(item_instances(obj, animation, shown, np.eye(4), NEUTRAL_LIGHT * 5 // 4, NO_TINT)),
    )


def translucent(colour: Rgb, opacity: float) -> Colour:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255, opacity


def floor_marks(
    areas: Iterable[tuple[Room, Iterable[Cell]]], colour: Colour, inset: int = 24
) -> Marks:
    """Return a square just above the floor of each cell."""
    near, far = inset, SECTOR - 1 - inset
    square = ((near, near), (near, far), (far, far), (near, near), (far, far), (far, near))
    middle = (SECTOR // 2, SECTOR // 2)
    south_west, north_west, north_east, _, _, south_east = square
    quarters = [  # In the order of `Sector.parts`.
        (south_east, south_west, middle),
        (north_east, south_east, middle),
        (south_west, north_west, middle),
        (north_west, north_east, middle),
    ]
    corners = []
    for room, cells in areas:
        for x, z in filter(room.has_cell, cells):
            sector = sectors_of(room)[x][z]
            west, south = (room.x + x) * SECTOR, (room.z + z) * SECTOR
            shapes: Sequence[Sequence[Cell]] = quarters if sector.parts else [square]
            for part, shape in zip(sector.parts or (sector,), shapes, strict=True):
                if part.floor != WALL:
                    corners += [(west + i, part.floor_at(i, k) + 12, south + k) for i, k in shape]
    return Marks(np.array(corners, float).reshape(-1, 3), colour)


def face_marks(room: Room, mesh: Mesh, faces: Iterable[int], colour: Colour) -> Marks:
    """Return highlights just in front of some faces of a room's mesh."""
    corners = face_corners(mesh)[list(faces)].astype(float)
    normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    lift = 10 * normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1)
    corners += lift[:, None] + (room.x * SECTOR, 0, room.z * SECTOR)
    return Marks(corners[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3), colour)


def item_instances(
    obj: Object,
    animation: Animation | None,
    frame: Frame | None,
    placement: Floats,
    light: int,
    tint: Tint,
) -> Iterator[MeshInstance]:
    """Yield an object posed in `frame`, or its first billboard if it has no bones."""
    if obj.bones:
        tick = frame.picture.tick if frame and isinstance(frame.picture, Pose) else 0
        yield MeshInstance(obj, placement, _pose(obj, animation, tick), light, tint)
    elif obj.billboards:
        x, y, z = placement[:3, 3].tolist()
        yield billboard_instance(obj.billboards[0], (x, y, z), light, tint)


def billboard_instance(billboard: Billboard, at: Position, light: int, tint: Tint) -> MeshInstance:
    placement = placement_matrix(at, 0, 1)
    return MeshInstance(_billboard_mesh(billboard), placement, None, light, tint, faces_camera=True)


@identity_cache(keep=1024)
def _pose(obj: Object, animation: Animation | None, tick: int) -> Floats:
    return bone_matrices(obj.bones, animation.keyframes if animation else None, tick)


@identity_cache(keep=1024)
def _billboard_mesh(billboard: Billboard) -> Mesh:
    b = billboard
    corners = [
        (b.left, b.top, 0),
        (b.right, b.top, 0),
        (b.right, b.bottom, 0),
        (b.left, b.bottom, 0),
    ]
    light = frozen([NEUTRAL_LIGHT] * 4)
    return Mesh(frozen(corners), frozen([(0, 1, 2, 3)]), (b.tile,), light, frozen([]))


@lru_cache(maxsize=_KEPT_PLACES)
def placement_matrix(
    position: Position, yaw: int, scale: float, pitch: int = 0, roll: int = 0
) -> Floats:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = rotations((pitch, yaw, roll)) * scale, position
    return matrix


@identity_cache(keep=_KEPT_PLACES)
def lighting_of(room: Room | None, at: Position, item: Item | None) -> tuple[int, Tint]:
    """Return the light level and tint at a position. An item's own light overrides the room's."""
    if room is None:
        return NEUTRAL_LIGHT, NO_TINT
    if item and item.light is not None:
        return item.light, tint_of(room, item.colour)
    (level,), colours = levels_and_colours(rgb_at(room, (at[0], at[1] + SECTOR // 2, at[2])))
    return int(level), tint_of(room, colours[0].tolist() if colours.size else WHITE)


def tint_of(room: Room, colour: Sequence[int] = WHITE) -> Tint:
    """Return the tint of what is in a room, under light of this colour."""
    red, green, blue = ((each / 255) ** LIGHT_CURVE for each in colour)
    return WATER_TINT if room.water else (red, green, blue)
