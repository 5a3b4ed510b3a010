"""Reading a node's triangles, in the scene's space and the rest pose."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from engine.model.posing import Floats
from formats.gltf import schema
from formats.gltf.gltf_file import GltfFile, Indices
from formats.gltf.read_materials import Materials
from formats.gltf.read_nodes import NodeTree
from formats.gltf.space import MIRROR, normalised

Flags = npt.NDArray[np.bool_]

_DECIMALS = 5
"""Two corners are one vertex if they agree to this many decimals of a metre."""


def shows_back(corners: Floats) -> Flags:
    """Return for each triangle whether its surface is open, or is closed and inside out."""
    points = np.round(corners, _DECIMALS).reshape(-1, 3) + 0.0
    vertices, starts = np.unique(points, axis=0, return_inverse=True)
    starts = starts.reshape(-1, 3)
    ends = np.roll(starts, 1, axis=1)
    pairs = np.minimum(starts, ends) * len(vertices) + np.maximum(starts, ends)
    edges = np.unique(pairs, return_inverse=True)[1].reshape(-1, 3)
    # In a closed surface, each edge is run along as often one way as the other.
    is_rim = np.bincount(edges.ravel(), np.sign(ends - starts).ravel()) != 0
    surfaces = _surfaces(edges)
    rims = np.bincount(surfaces, is_rim[edges].any(axis=1))
    volumes = np.bincount(surfaces, np.linalg.det(corners - corners[surfaces, :1]))
    is_inside_out = volumes < -(10.0 ** (-2 * _DECIMALS))
    return np.asarray(((rims > 0) | is_inside_out)[surfaces])


def _surfaces(edges: Indices) -> Indices:
    """Return for each triangle the first one that it is joined to by shared edges."""
    roots, owners = list(range(len(edges))), dict[int, int]()

    def root_of(face: int) -> int:
        while roots[face] != face:
            roots[face] = roots[roots[face]]
            face = roots[face]
        return face

    for face, three in enumerate(edges.tolist()):
        for edge in three:
            low, high = sorted((root_of(face), root_of(owners.setdefault(edge, face))))
            roots[high] = low
    return np.array([root_of(face) for face in range(len(edges))])


_JOINT_SETS = 4
"""Each set names four joints for a vertex."""


class Triangles(NamedTuple):
    """Arrays of triangles in metres, with the model's handedness and clockwise corners."""

    corners: Floats
    normals: Floats
    """Each corner's normal, or zero where the file has none."""
    uvs: Floats
    """Each corner's position in its image, in pixels."""
    looks: Indices
    """For each triangle, a row of `Materials.looks`."""
    nodes: Indices
    """For each triangle, the node that moves it."""

    @classmethod
    def empty(cls) -> "Triangles":
        corners, numbers = np.zeros((0, 3, 3)), np.zeros(0, np.int64)
        return cls(corners, corners, corners[..., :2], numbers, numbers)

    @classmethod
    def joined(cls, parts: Iterable["Triangles"]) -> "Triangles":
        return cls(*map(np.concatenate, zip(cls.empty(), *parts, strict=True)))

    def select(self, chosen: Indices) -> "Triangles":
        """Return the triangles at these indexes."""
        return Triangles(*(column[chosen] for column in self))  # type: ignore[arg-type]


def read_triangles(
    file: GltfFile, tree: NodeTree, materials: Materials, node: int
) -> Iterator[Triangles]:
    """Yield a node's triangles, and then the visible backs of the double-sided ones."""
    number = tree.nodes[node].mesh
    if number is None:
        return
    instances, found = tree.instances(node), list[tuple[Triangles, bool]]()
    for primitive in file.at(file.gltf.meshes, number, "mesh").primitives:
        if primitive.targets:
            file.warn("Shape keys are left out.")
        if primitive.mode not in (schema.TRIANGLES, schema.STRIP, schema.FAN):
            file.warn("Loose points and lines are left out.")
        elif "POSITION" in primitive.attributes and len(
            faces := _triangle_indexes(file, primitive)
        ):
            file.count_towards_limit(len(faces) * (len(instances) - 1), "triangles")
            found.append(_triangles(file, tree, materials, node, primitive, faces, instances))
    fronts = Triangles.joined(part for part, _ in found)
    yield fronts
    if any(is_double for _, is_double in found):
        are_double = np.concatenate([np.full(len(part.looks), it) for part, it in found])
        yield _backs(fronts, are_double, materials)


def _backs(fronts: Triangles, are_double: Flags, materials: Materials) -> Triangles:
    """Return the backs of those double-sided triangles that have holes or close nothing in."""
    is_seen = np.array([look.cutout for look in materials.looks])[fronts.looks]
    if len(solid := np.flatnonzero(~is_seen)):
        is_seen[solid] = shows_back(fronts.corners[solid])
    corners, normals, places, looks, carriers = fronts.select(np.flatnonzero(is_seen & are_double))
    return Triangles(corners[:, ::-1], -normals[:, ::-1], places[:, ::-1], looks, carriers)


def _triangle_indexes(file: GltfFile, primitive: schema.Primitive) -> Indices:
    """Return three vertex indexes for each triangle of a list, strip or fan."""
    vertices = file.count(primitive.attributes["POSITION"])
    count = vertices if primitive.indices is None else file.count(primitive.indices)
    file.count_towards_limit(
        count // 3 if primitive.mode == schema.TRIANGLES else max(count - 2, 0), "triangles"
    )
    order = np.arange(count)
    if primitive.indices is not None:
        order = file.checked_indexes(
            file.read_accessor(primitive.indices, 1)[:, 0], vertices, "a face"
        )
    if primitive.mode == schema.TRIANGLES:
        return order[: count - count % 3].reshape(-1, 3)
    n = np.arange(count - 2)
    corners = (
        (n, n + 1 + n % 2, n + 2 - n % 2)
        if primitive.mode == schema.STRIP
        else (0 * n, n + 1, n + 2)
    )
    return order[np.column_stack(corners)]


def _triangles(
    file: GltfFile,
    tree: NodeTree,
    materials: Materials,
    node: int,
    primitive: schema.Primitive,
    faces: Indices,
    instances: Floats,
) -> tuple[Triangles, bool]:
    """Return a primitive's triangles in each instance, and whether they are double-sided."""
    matrices = np.repeat(instances, faces.size, axis=0).reshape(-1, 3, 4, 4)
    faces = np.tile(faces, (len(instances), 1))

    def attribute(name: str, *widths: int) -> Floats | None:
        """Return an attribute's row for each corner of each face, or None."""
        if name not in primitive.attributes:
            return None
        rows = file.read_accessor(primitive.attributes[name], *widths)
        if len(rows) != file.count(primitive.attributes["POSITION"]):
            raise file.error(f"is damaged: {tree.name(node)} lacks a {name} for each vertex")
        return rows[faces]

    positions, normals = attribute("POSITION", 3), attribute("NORMAL", 3)
    assert positions is not None
    carriers, given = np.full(len(faces), node), primitive.attributes
    sets = [n for n in range(_JOINT_SETS) if f"JOINTS_{n}" in given and f"WEIGHTS_{n}" in given]
    if (skin := tree.nodes[node].skin) is not None and sets:
        if f"JOINTS_{_JOINT_SETS}" in given:
            file.warn(f"Only the first {4 * _JOINT_SETS} joints of each vertex count.")
        joints, weights = (
            np.dstack([rows for n in sets if (rows := attribute(f"{name}_{n}", 4)) is not None])
            for name in ("JOINTS", "WEIGHTS")
        )
        matrices, carriers = _skinning(
            file, tree, file.at(file.gltf.skins, skin, "skin"), joints, weights
        )
    linear = matrices[..., :3, :3]
    corners = np.einsum("...ij,...j->...i", linear, positions) + matrices[..., :3, 3]
    is_mirrored = np.linalg.det(linear[:, 0]) < 0
    facing = (
        np.zeros_like(corners)
        if normals is None
        else _transform_normals(linear, normals, is_mirrored)
    )
    places, looks, is_double = materials.looks_of(primitive.material, attribute, len(faces))
    # Mirroring keeps the winding as it appears to the eye.
    order = np.where(is_mirrored[:, None], (0, 1, 2), (0, 2, 1))[..., None]
    columns = (
        np.take_along_axis(it, order, 1) for it in (corners * MIRROR, facing * MIRROR, places)
    )
    corners, facing, places = columns
    return Triangles(corners, facing, places, looks, carriers), is_double


def _transform_normals(linear: Floats, normals: Floats, is_mirrored: Floats) -> Floats:
    """Transform normals by the cofactor matrix, which works under any scale, even zero."""
    x, y, z = np.moveaxis(linear, -1, 0)
    parts = np.cross(y, z), np.cross(z, x), np.cross(x, y)
    turned = sum(part * normals[..., [axis]] for axis, part in enumerate(parts))
    return normalised(turned * np.where(is_mirrored, -1.0, 1.0)[:, None, None])


def _skinning(
    file: GltfFile, tree: NodeTree, skin: schema.Skin, joints: Floats, weights: Floats
) -> tuple[Floats, Indices]:
    """Return each corner's skinning matrix, and each triangle's most heavily weighted joint."""
    file.count_towards_limit(16 * len(skin.joints), "numbers")
    file.at(tree.nodes, max(skin.joints), "node")
    posing = np.array([tree.rest[joint] for joint in skin.joints])
    if skin.inverse_bind_matrices is not None:
        inverse_binds = file.read_accessor(skin.inverse_bind_matrices, 16).reshape(-1, 4, 4)
        file.at(inverse_binds.tolist(), len(posing) - 1, "inverse bind matrix")
        posing = posing @ inverse_binds[: len(posing)].transpose(0, 2, 1)
    numbers = file.checked_indexes(joints * (weights > 0), len(posing), "a vertex's joint")
    weights = weights.clip(0)
    weights[..., 0] += weights.sum(axis=-1) == 0
    weights /= weights.sum(axis=-1, keepdims=True)
    width = weights.shape[-1]
    matrices = sum(posing[numbers[..., n]] * weights[..., n, None, None] for n in range(width))
    named, pulls = numbers.reshape(-1, 3 * width), weights.reshape(-1, 3 * width)
    totals = np.column_stack([(pulls * (named == it[:, None])).sum(axis=1) for it in named.T])
    if totals.max(axis=1).min() < 2.97:
        file.warn("Skinning is rigid: each face follows the bone with the most weight.")
    strongest = np.take_along_axis(named, totals.argmax(axis=1)[:, None], 1)[:, 0]
    return np.asarray(matrices), np.array(skin.joints)[strongest]
