"""Builds the list of meshes to draw for a level or an object."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from editor.render.atlas import Surface
from editor.render.camera import Position
from editor.render.legend import Rgb
from engine.model.animation import Animation, Frame, Pose
from engine.model.art import Billboard, Mesh
from engine.model.base import NEUTRAL_LIGHT, Id, Table, frozen
from engine.model.cache import identity_cache, room_cache
from engine.model.level import Level
from engine.model.objects import Object, Scenery
from engine.model.posing import Floats, bone_matrices, rotations
from engine.model.project import Project
from engine.model.room import SECTOR, Cell, Flag, Room, Side
from engine.terrain.faces import room_mesh
from engine.terrain.lighting import light_at
from engine.terrain.paints import face_corners
from engine.terrain.sector import WALL, sectors_of
from engine.terrain.trigger_map import trigger_map

Colour = tuple[float, float, float, float]

_DRY, _UNDER_WATER = (1.0, 1.0, 1.0), (0.55, 0.85, 1.0)
_WATER = (0.2, 0.68, 0.72, 0.4)


class MeshInstance(NamedTuple):
    """A mesh or a skeletal object, with its placement and lighting."""

    shape: Mesh | Object
    placement: Floats
    pose: Floats | None = None
    """An object's bone matrices."""
    light: int = NEUTRAL_LIGHT
    tint: tuple[float, float, float] = _DRY
    faces_camera: bool = False

    @property
    def surface(self) -> Surface:
        """The mesh, or the object's bones: a cache key that survives edits to animations."""
        return self.shape if isinstance(self.shape, Mesh) else self.shape.bones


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
    """The time that drives animated textures."""


@identity_cache(keep=2)
def level_scene(
    project: Project, level: Level, flipped: bool = False, shown: frozenset[Id] | None = None
) -> Scene:
    """Return the scene of a level's `shown` rooms (default: all), with items in their rest pose."""
    layout = level.layout(flipped)
    shown = frozenset(layout) if shown is None else shown
    figures = list(room_instances(project, layout, shown))
    for item in level.items:
        if item.room in shown and (obj := project.objects.get(item.object)):
            animation = rest_animation(obj)
            frame = animation.frames[0] if animation else None
            lit = lighting_of(layout.get(item.room), item.position, item.light)
            figures += item_instances(
                obj, animation, frame, placement_matrix(item.position, item.yaw, obj.scale), *lit
            )
    return Scene(project, figures, (water_marks(*((n, layout[n]) for n in layout if n in shown)),))


def rest_animation(obj: Object) -> Animation | None:
    """Return the animation that an object is shown in while no game runs."""
    roles = obj.roles
    return roles.get("stand") or roles.get("idle") or next(iter(roles.values()), None)


def object_scene(project: Project, obj: Object, animation: Animation | None, frame: int) -> Scene:
    shown = animation.frames[frame] if animation and animation.frames else None
    return Scene(
        project,
        list(item_instances(obj, animation, shown, np.eye(4), NEUTRAL_LIGHT * 5 // 4, _DRY)),
    )


def translucent(colour: Rgb, opacity: float) -> Colour:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255, opacity


def floor_marks(
    areas: Iterable[tuple[Room, Iterable[Cell]]], colour: Colour, inset: int = 24
) -> Marks:
    """Return a square just above the floor of each cell."""
    near, far = inset, SECTOR - 1 - inset
    square = ((near, near), (near, far), (far, far), (near, near), (far, far), (far, near))
    corners = []
    for room, cells in areas:
        for x, z in filter(room.has_cell, cells):
            sector = sectors_of(room)[x][z]
            if sector.floor != WALL:
                west, south = (room.x + x) * SECTOR, (room.z + z) * SECTOR
                corners += [(west + i, sector.floor_at(i, k) + 12, south + k) for i, k in square]
    return Marks(np.array(corners, float).reshape(-1, 3), colour)


@identity_cache(keep=2)
def trigger_marks(level: Level, shown: frozenset[Id], colour: Colour) -> Marks:
    places = (place for place in trigger_map(level).on if place[0] in shown)
    return floor_marks(((level.rooms[room], [cell]) for room, cell in places), colour)


@identity_cache(keep=2)
def lava_marks(level: Level, shown: frozenset[Id], colour: Colour) -> Marks:
    return floor_marks(((room, _lava_in(room)) for room in level.rooms if room.id in shown), colour)


@room_cache
def _lava_in(room: Room) -> list[Cell]:
    return [(x, z) for x, z in np.argwhere(room.flags & Flag.LAVA).tolist()]


@identity_cache(keep=2)
def water_marks(*rooms: tuple[Id, Room]) -> Marks:
    """Return the water surfaces. Imported rooms are left out: their meshes have such faces."""
    wet = {name for name, room in rooms if room.water and room.mesh is None}
    areas = (
        (room, [cell for cell, below in room.portal_rooms[Side.FLOOR].items() if below in wet])
        for _, room in rooms
        if wet and not room.water
    )
    return floor_marks(areas, _WATER, inset=0)


def face_marks(room: Room, mesh: Mesh, faces: Iterable[int], colour: Colour) -> Marks:
    """Return highlights just in front of some faces of a room's mesh."""
    corners = face_corners(mesh)[list(faces)].astype(float)
    normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
    lift = 10 * normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1)
    corners += lift[:, None] + (room.x * SECTOR, 0, room.z * SECTOR)
    return Marks(corners[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3), colour)


def room_instances(
    project: Project, layout: Mapping[Id, Room], shown: Container[Id] | None = None
) -> Iterator[MeshInstance]:
    """Yield the mesh, static meshes and sprites of each shown room."""
    for room in (room for name, room in layout.items() if shown is None or name in shown):
        corner = placement_matrix((room.x * SECTOR, 0, room.z * SECTOR), 0, 1)
        yield MeshInstance(room_mesh(room, layout), corner, tint=_tint(room))
        yield from _statics_and_sprites(room, project.scenery)


@room_cache
def _statics_and_sprites(room: Room, scenery: Table[Scenery]) -> list[MeshInstance]:
    tint = _tint(room)
    props = [
        MeshInstance(
            scenery[prop.scenery].mesh,
            placement_matrix(prop.position, prop.yaw, 1),
            None,
            prop.light,
            tint,
        )
        for prop in room.props
        if prop.scenery in scenery
    ]
    return props + [
        MeshInstance(
            _billboard_mesh(decal.billboard),
            placement_matrix(decal.position, 0, 1),
            None,
            decal.light,
            tint,
            True,
        )
        for decal in room.decals
    ]


def item_instances(
    obj: Object,
    animation: Animation | None,
    frame: Frame | None,
    placement: Floats,
    light: int,
    tint: tuple[float, float, float],
) -> Iterator[MeshInstance]:
    """Yield an object posed in `frame`, or its first billboard if it has no bones."""
    if obj.bones:
        tick = frame.picture.tick if frame and isinstance(frame.picture, Pose) else 0
        yield MeshInstance(obj, placement, _pose(obj, animation, tick), light, tint)
    elif obj.billboards:
        yield MeshInstance(
            _billboard_mesh(obj.billboards[0]), placement, None, light, tint, faces_camera=True
        )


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


@lru_cache(maxsize=4096)
def placement_matrix(
    position: Position, yaw: int, scale: float, pitch: int = 0, roll: int = 0
) -> Floats:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = rotations((pitch, yaw, roll)) * scale, position
    return matrix


@identity_cache(keep=1024)
def lighting_of(
    room: Room | None, at: Position, own: int | None
) -> tuple[int, tuple[float, float, float]]:
    """Return the light level and tint at a position. `own` overrides the room's light."""
    if room is None:
        return NEUTRAL_LIGHT, _DRY
    chest_high = (at[0], at[1] + SECTOR // 2, at[2])
    return int(light_at(room, chest_high)[0]) if own is None else own, _tint(room)


def _tint(room: Room) -> tuple[float, float, float]:
    return _UNDER_WATER if room.water else _DRY
