"""Mouse picking in the 3D view: casts a ray and finds the room face that it hits."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from editor.render.camera import View
from engine.model.art import Mesh
from engine.model.base import Id
from engine.model.cache import identity_cache
from engine.model.heights import SECTOR
from engine.model.posing import Floats
from engine.model.room import INVISIBLE, Paint, Room
from engine.terrain.faces import room_faces
from engine.terrain.paints import face_corners


class Ray(NamedTuple):
    """A half-line in world space, with a unit direction."""

    origin: Floats
    direction: Floats

    def at(self, distance: float) -> Floats:
        return self.origin + self.direction * distance

    def at_height(self, height: float) -> Floats:
        """Return where the ray meets a horizontal plane, or a distant point if it does not."""
        drop = (height - self.origin[1]) / (self.direction[1] or 1e-9)
        return self.at(min(drop, 200 * SECTOR) if drop > 0 else 200 * SECTOR)


class FaceHit(NamedTuple):
    """The room face that a ray hits, and its distance."""

    distance: float
    room: Room
    face: Paint


def ray_through(view: View, aspect: float, right: float, up: float) -> Ray:
    """Return the ray through a point of the view. `right` and `up` run from -1 to 1."""
    near, far = (np.linalg.solve(view.matrix(aspect), (right, up, depth, 1)) for depth in (-1, 0.9))
    along = far[:3] / far[3] - near[:3] / near[3]
    return Ray(near[:3] / near[3], along / np.linalg.norm(along))


def first_hit(
    ray: Ray, rooms: Iterable[Room], layout: Mapping[Id, Room], hits_invisible: bool = False
) -> FaceHit | None:
    """Return the nearest face that the ray hits. Back faces are not drawn, so they are skipped."""
    hits = []
    for room in rooms:
        faces = room_faces(room, layout)
        local = Ray(ray.origin - (room.x * SECTOR, 0, room.z * SECTOR), ray.direction)
        middle, radius = _bounding_sphere(faces.mesh)
        to_middle = middle - local.origin
        if to_middle @ to_middle - (to_middle @ local.direction) ** 2 <= radius**2:
            distances = _distances(local, faces.mesh).reshape(-1, 2).min(axis=1)
            for face in np.flatnonzero(np.isfinite(distances)).tolist():
                if hits_invisible or faces.mesh.tiles[face] != INVISIBLE:
                    hits.append(FaceHit(distances[face], room, faces.paint_of(face)))
    return min(hits, key=lambda hit: hit.distance, default=None)


@identity_cache(keep=2048)
def _bounding_sphere(mesh: Mesh) -> tuple[Floats, float]:
    points = mesh.vertices if len(mesh.vertices) else np.zeros((1, 3))
    low, high = points.min(axis=0), points.max(axis=0)
    return (low + high) / 2, float(np.linalg.norm(high - low)) / 2


def _distances(ray: Ray, mesh: Mesh) -> Floats:
    """Return the ray's distance to each of the mesh's triangles, or infinity for a miss."""
    corners = face_corners(mesh)[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3, 3).astype(float)
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    normal, offset = np.cross(first, second), ray.origin - corners[:, 0]
    facing = -(normal @ ray.direction)
    swept = np.cross(offset, ray.direction)
    with np.errstate(divide="ignore", invalid="ignore"):
        u, v = (second * swept).sum(axis=1) / facing, -(first * swept).sum(axis=1) / facing
        distance = (offset * normal).sum(axis=1) / facing
        is_hit = (facing > 0) & (u >= 0) & (v >= 0) & (u + v <= 1) & (distance > 0)
    return np.where(is_hit, distance, np.inf)
