"""Writing glTF meshes, textured quads and materials."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from engine.model.art import Asset, Billboard, Blend, Mesh, Tile
from engine.model.base import NEUTRAL_LIGHT, Id
from engine.model.posing import Floats
from engine.model.project import Project
from engine.terrain.lighting import rgb_of
from formats.errors import FormatError
from formats.gltf import schema
from formats.gltf.builder import GltfBuilder, append_index
from formats.gltf.space import MIRROR, UNITS_PER_METRE, in_metres, normalised, srgb_to_linear
from formats.images import Pixels, encode_png, image_size, texture_pixels

_MISSING = Tile("", colour=(255, 0, 255))
_TRIANGLES = np.array((0, 2, 1, 0, 3, 2))
"""The model's faces run clockwise, and glTF's the other way."""
_INSET = 0.02
"""In pixels. It keeps a face's edge from showing the patch beside its own."""
_LIGHT_CURVE = 0.7
"""The editor's own, so that a room looks the same."""
_PNG = b"\x89PNG"


class WrittenTexture(NamedTuple):
    """A texture that has been written: its index, and its size in pixels."""

    texture: int
    size: tuple[int, int]


class _MaterialKey(NamedTuple):
    """What makes one glTF material. Faces with equal keys share a material."""

    picture: WrittenTexture | None
    colour: tuple[int, int, int] = (255, 255, 255)
    cutout: bool = False
    is_unlit: bool = False
    is_double_sided: bool = False
    blend: Blend = Blend.NORMAL


class MeshWriter:
    """Adds meshes to a glTF file, and writes each texture and material once."""

    def __init__(self, file: GltfBuilder, project: Project) -> None:
        self.file, self.project = file, project
        self._pictures: dict[object, WrittenTexture | None] = {}
        self._materials: dict[_MaterialKey, int] = {}

    def mesh(self, name: str, mesh: Mesh, scale: float = 1, is_baked: bool = False) -> int | None:
        """Add a mesh, or return None if it is empty. `is_baked` writes light as colours."""
        columns, tiles = self._corners(mesh, scale)
        if is_baked := is_baked and bool(mesh.light.size):
            shade = (rgb_of(mesh)[mesh.quads] / NEUTRAL_LIGHT).clip(0, 1) ** _LIGHT_CURVE
            columns["COLOR_0"] = srgb_to_linear(shade)
        return self._add_mesh(name, columns, mesh.faces[:, 3] >= 0, tiles, is_baked)

    def skinned(
        self, name: str, meshes: Sequence[Mesh], joints: Floats, scale: float
    ) -> int | None:
        """Add the bones' meshes as one skinned mesh, or return None if all are empty."""
        parts, tiles = list[dict[str, Floats]](), list[Tile]()
        for bone, mesh in enumerate(meshes):
            columns, own = self._corners(mesh, scale)
            columns["POSITION"] += joints[bone]
            columns["JOINTS_0"] = np.tile((float(bone), 0, 0, 0), (len(own), 4, 1))
            columns["WEIGHTS_0"] = np.tile((1.0, 0, 0, 0), (len(own), 4, 1))
            parts.append(columns)
            tiles += own
        whole = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
        is_quad = np.concatenate([mesh.faces[:, 3] >= 0 for mesh in meshes])
        return self._add_mesh(name, whole, is_quad, tiles, False)

    def cards(self, name: str, picture: WrittenTexture, corners: Floats, uvs: Floats) -> int:
        """Add double-sided textured quads, with corners in metres and `uvs` in pixels."""
        key = _MaterialKey(picture, cutout=True, is_unlit=True, is_double_sided=True)
        columns = {"POSITION": corners, "TEXCOORD_0": uvs / picture.size}
        primitive = self._primitive(columns, np.ones(len(corners), bool), key)
        return append_index(self.file.gltf.meshes, schema.Mesh([primitive], name))

    def billboard(self, name: str, board: Billboard) -> int | None:
        """Add a quad for a billboard, or return None if its image is missing."""
        tile = self.project.tiles.get(board.tile) or _MISSING
        if (picture := self._picture_of(tile)) is None:
            return None
        corners = rectangle(board.left, board.top, board.right, board.bottom) / UNITS_PER_METRE
        return self.cards(name, picture, upright(corners)[None], _tile_uvs(tile)[None])

    def solid(self, name: str, corners: Floats, colour: tuple[int, int, int]) -> int:
        """Add quads of one colour, with corners in metres."""
        columns = {"POSITION": corners, "NORMAL": _flat_normals(corners)}
        primitive = self._primitive(
            columns, np.ones(len(corners), bool), _MaterialKey(None, colour)
        )
        return append_index(self.file.gltf.meshes, schema.Mesh([primitive], name))

    def picture(
        self, image: Id, decode: Callable[[Asset], Pixels], use: object
    ) -> WrittenTexture | None:
        """Add an image as a texture once for each `use`. Return None if it is unreadable."""
        if (image, use) not in self._pictures:
            self._pictures[image, use] = None
            if asset := self.project.assets.get(image):
                with suppress(FormatError):
                    pixels, content = decode(asset), asset.read()
                    is_kept = decode is texture_pixels and content.startswith(_PNG)
                    texture = self._texture(image, content if is_kept else encode_png(pixels))
                    self._pictures[image, use] = WrittenTexture(texture, image_size(asset))
        return self._pictures[image, use]

    def _picture_of(self, tile: Tile) -> WrittenTexture | None:
        return self.picture(tile.image, texture_pixels, "tile") if tile.image else None

    def _texture(self, image: Id, png: bytes) -> int:
        gltf, clamp = self.file.gltf, schema.Wrap.CLAMP
        gltf.samplers = [schema.Sampler(schema.NEAREST, schema.NEAREST, clamp, clamp)]
        stored = schema.Image(stem_of(image), None, self.file.view(png), "image/png")
        return append_index(gltf.textures, schema.Texture(append_index(gltf.images, stored), 0))

    def _corners(self, mesh: Mesh, scale: float) -> tuple[dict[str, Floats], list[Tile]]:
        """Return the vertex attributes, with four rows for each face, and the faces' tiles."""
        faces = mesh.quads
        positions = in_metres(mesh.vertices[faces], scale)
        normals = _flat_normals(positions)
        if mesh.normals.size:
            given = normalised(mesh.normals[faces] * MIRROR)
            normals = np.where(given.any(axis=-1, keepdims=True), given, normals)
        tiles = {name: self._tile_or_missing(name) for name in dict.fromkeys(mesh.tiles)}
        uvs = {name: _tile_uvs(tile) for name, tile in tiles.items()}
        pixels = np.array([uvs[name] for name in mesh.tiles]).reshape(-1, 4, 2)
        pixels = np.take_along_axis(pixels, mesh.tile_corners[..., None], axis=1)
        columns = {"POSITION": positions, "NORMAL": normals, "TEXCOORD_0": pixels}
        return columns, [tiles[name] for name in mesh.tiles]

    def _tile_or_missing(self, name: Id) -> Tile:
        """Return a tile, or the magenta one if it or its image is missing."""
        tile = self.project.tiles.get(name)
        return tile if tile and (not tile.image or self._picture_of(tile)) else _MISSING

    def _add_mesh(
        self,
        name: str,
        columns: dict[str, Floats],
        is_quad: npt.NDArray[np.bool_],
        tiles: list[Tile],
        is_unlit: bool,
    ) -> int | None:
        """Add a mesh with one primitive for each material, or return None if it is empty."""
        faces_by_material = defaultdict(list)
        for face, tile in enumerate(tiles):
            looks = tile.colour, tile.cutout, is_unlit, tile.double_sided, tile.blend
            key = _MaterialKey(self._picture_of(tile), *looks)
            faces_by_material[key].append(face)
        primitives = []
        for key, faces in faces_by_material.items():
            own = {name: column[faces] for name, column in columns.items()}
            pixels = own.pop("TEXCOORD_0")
            if key.picture:
                own["TEXCOORD_0"] = pixels / key.picture.size
            primitives.append(self._primitive(own, is_quad[faces], key))
        return (
            append_index(self.file.gltf.meshes, schema.Mesh(primitives, name))
            if primitives
            else None
        )

    def _primitive(
        self, columns: dict[str, Floats], is_quad: npt.NDArray[np.bool_], key: _MaterialKey
    ) -> schema.Primitive:
        is_corner = is_quad[:, None] | (np.arange(4) < 3)
        numbers = is_corner.cumsum().reshape(-1, 4) - 1
        indices = numbers[:, _TRIANGLES][is_quad[:, None] | (np.arange(6) < 3)]
        store = partial(self.file.accessor, target=schema.VERTEX_DATA)
        attributes = {
            name: store(column[is_corner], kind="<u2" if name == "JOINTS_0" else "<f4")
            for name, column in columns.items()
        }
        order = store(indices, target=schema.INDEX_DATA, kind="<u4")
        return schema.Primitive(attributes, order, self._material(key))

    def _material(self, key: _MaterialKey) -> int:
        if key not in self._materials:
            gltf, name = self.file.gltf, "#{:02x}{:02x}{:02x}".format(*key.colour)
            red, green, blue = srgb_to_linear(np.clip(key.colour, 0, 255) / 255).tolist()
            # glTF has no blend modes but alpha, so the others are written half transparent.
            opacity = 1 if key.blend in (Blend.NORMAL, Blend.ALPHA) else 0.5
            pbr = schema.PbrMetallicRoughness((red, green, blue, opacity), metallic_factor=0)
            if key.picture:
                pbr.base_color_texture = schema.TextureUse(key.picture.texture)
                name = gltf.images[key.picture.texture].name
            material = schema.Material(
                name, pbr, "MASK" if key.cutout else "OPAQUE", key.is_double_sided
            )
            if key.blend is not Blend.NORMAL:
                material.alpha_mode = "BLEND"
            if key.is_unlit:
                material.extensions = schema.MaterialExtensions(unlit={})
                gltf.extensions_used = [schema.UNLIT]
            self._materials[key] = append_index(gltf.materials, material)
        return self._materials[key]


def stem_of(image: Id) -> str:
    return image.rpartition("/")[2].rsplit(".", 1)[0]


def rectangle(left: float, top: float, right: float, bottom: float) -> Floats:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def upright(corners: Floats, z: float = 0) -> Floats:
    """Return 2D corners in 3D, on a quad that faces +Z."""
    return np.concatenate([corners, np.full((*corners.shape[:-1], 1), z)], axis=-1)


def _tile_uvs(tile: Tile) -> Floats:
    """Return a tile's four corners in pixels, moved slightly inwards."""
    given = list(tile.corners[:4]) or [(0.0, 0.0)]
    corners = np.array(given + given[-1:] * (4 - len(given)))
    return np.asarray(corners + np.sign(corners[: len(given)].mean(axis=0) - corners) * _INSET)


def _flat_normals(corners: Floats) -> Floats:
    """Return each corner's face normal. A face with no area points up, as glTF needs one."""
    normals = normalised(np.cross(corners[:, 3] - corners[:, 1], corners[:, 2] - corners[:, 0]))
    normals[~normals.any(axis=1)] = (0, 1, 0)
    return normals[:, None].repeat(4, axis=1)
