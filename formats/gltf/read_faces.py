"""Converting imported triangles to the faces and tiles of a Mesh."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from engine.model.art import NORMAL_LENGTH, Mesh, Tile
from engine.model.base import Id, Table, frozen
from engine.model.posing import Floats
from engine.model.project import Project
from formats.gltf.gltf_file import Indices
from formats.gltf.read_materials import Appearance, Materials
from formats.gltf.read_triangles import Triangles
from formats.gltf.space import normalised

IMPORTED_TILE_PREFIX = "imported-"
"""The prefix of the id of a tile that an import made."""

_STEPS_A_PIXEL = 8
_FLAT = 0.999
"""The cosine between two directions that count as one."""


class MeshMaker:
    """Makes meshes for a project, reusing its tiles and images where they match."""

    def __init__(self, project: Project, materials: Materials) -> None:
        self._project, self._materials = project, materials
        used = (project.assets.get(name) for name in sorted({it.image for it in project.tiles}))
        owned = {asset.read(): asset.id for asset in used if asset} if materials.images else {}
        names = {name: owned.get(it.read(), name) for name, it in materials.images.items()}
        self._appearances = [it._replace(image=names.get(it.image, "")) for it in materials.looks]
        self._new: list[Tile] = []
        self._known: dict[tuple[Appearance, tuple[tuple[float, float], ...]], Id] = {}
        for tile in project.tiles:
            look, uvs = Appearance(tile.image, tile.colour, tile.cutout), _snapped(tile.corners)
            for count in (3, 4):
                self._known.setdefault((look, uvs[:count] if tile.image else ()), tile.id)

    def mesh(self, triangles: Triangles, scale: float, origin: Floats) -> Mesh:
        """Return the triangles as a Mesh. `scale` is units per metre; `origin` is in units."""
        points = np.round(triangles.corners * scale - origin).reshape(-1, 3)
        facing = _face_normals(triangles.corners)
        is_given = triangles.normals.any(axis=-1, keepdims=True)
        normals = np.where(is_given, triangles.normals, facing[:, None])
        is_smooth = ((normals * facing[:, None]).sum(axis=-1)[facing.any(axis=1)] < _FLAT).any()
        # Whole 64ths, so that a vertex is not split by a normal's last digits.
        normals = np.round(normals.reshape(-1, 3) * 64) * (NORMAL_LENGTH // 64)
        if not is_smooth:
            normals[:] = 0
        vertices, numbers = np.unique(
            np.hstack([points, normals]) + 0.0, axis=0, return_inverse=True
        )
        uvs, faces, tiles = triangles.uvs.reshape(-1, 2), list[list[int]](), list[Id]()
        numbers, pixels = numbers.ravel(), _snapped(uvs.tolist())
        for corners in _polygons(numbers, pixels, triangles.looks, facing):
            tile, turn = self._tile(
                triangles.looks[corners[0] // 3], [pixels[it] for it in corners]
            )
            faces.append([*numbers[corners[turn:] + corners[:turn]].tolist(), -1][:4])
            tiles.append(tile)
        smooth = frozen(vertices[:, 3:] if is_smooth else [])
        return Mesh(frozen(vertices[:, :3]), frozen(faces), tuple(tiles), frozen([]), smooth)

    def with_new_tiles(self) -> Project:
        """Return the project with the new tiles and images that the meshes so far need."""
        project, images = self._project, self._materials.images
        needed = Table(images[it.image] for it in self._new if it.image in images)
        return replace(
            project, tiles=project.tiles.put(*self._new), assets=project.assets.put(*needed)
        )

    def _tile(self, row: int, uvs: list[tuple[float, float]]) -> tuple[Id, int]:
        """Return a face's tile, new if need be, and the corner that the face must start at."""
        look = self._appearances[row]
        corners = tuple(uvs) if look.image else ()
        for turn in range(len(corners) or 1):
            if known := self._known.get((look, corners[turn:] + corners[:turn])):
                return known, turn
        name = (
            IMPORTED_TILE_PREFIX + hashlib.sha256(repr((look, corners)).encode()).hexdigest()[:12]
        )
        self._new.append(Tile(name, look.image, corners, look.colour, look.cutout))
        self._known[look, corners] = name
        return name, 0


def _snapped(uvs: Sequence[Sequence[float]]) -> tuple[tuple[float, float], ...]:
    """Round texture coordinates to an eighth of a pixel."""
    step = _STEPS_A_PIXEL
    return tuple((round(x * step) / step, round(y * step) / step) for x, y in uvs)


def _face_normals(corners: Floats) -> Floats:
    """Return each triangle's unit normal."""
    return normalised(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))


def _polygons(
    vertices: Indices, pixels: Sequence[tuple[float, float]], looks: Indices, facing: Floats
) -> Iterator[list[int]]:
    """Yield each face's corner indexes, joining consecutive triangles into quads if possible."""
    corners = list(zip(vertices.tolist(), pixels, strict=True))
    is_alike = (looks[1:] == looks[:-1]) & ((facing[1:] * facing[:-1]).sum(axis=1) > 0.8)
    may_join, first = [*is_alike.tolist(), False], 0
    while first < len(corners):
        quad = _as_quad(corners[first : first + 6]) if may_join[first // 3] else None
        yield [first + corner for corner in quad or range(3)]
        first += 6 if quad else 3


def _as_quad(six: Sequence[object]) -> list[int] | None:
    """Return the corners of the quad that two triangles form, or None if they share no edge."""
    for a in range(3):
        for b in range(3):
            if six[a] == six[3 + b] and six[(a + 2) % 3] == six[3 + (b + 1) % 3]:
                return [a, (a + 1) % 3, (a + 2) % 3, 3 + (b + 2) % 3]
    return None
