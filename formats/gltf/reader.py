"""Importing a glTF file as a model of rigid parts, in metres.

Each part has the axes of the scene at rest, whatever its node's were. So a pose is how far each
node has turned from rest, and rest rotations and scales are left in the vertices.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.model.posing import Floats, nearest_rotations
from formats.gltf.gltf_file import GltfFile
from formats.gltf.names import unique_names
from formats.gltf.read_materials import Materials
from formats.gltf.read_nodes import NodeTree, Tracks
from formats.gltf.read_triangles import Triangles, read_triangles
from formats.gltf.space import MIRROR, mirrored_rotations
from formats.progress import Progress, no_progress, with_progress

_MOST_BONES = 256

_NOTICEABLE = 0.02
"""The error that gets a warning, as a share of the model's size or of a bone's scale."""
_SCENE = -1
"""Stands for a node, where several have no parent."""


class ImportedBone(NamedTuple):
    """One bone of an imported model, with the triangles that it moves."""

    name: str
    parent: int
    place: Floats
    """The position of its joint at rest, in the scene."""
    triangles: Triangles


class ImportedAnimation(NamedTuple):
    """An imported animation: a key at its start, and one for each thirtieth of a second."""

    name: str
    shifts: Floats
    """For each key and part, how far it has moved from rest, in the scene."""
    turns: Floats
    """For each key and part, how it has rotated from rest, in the scene."""
    slides: bool = False
    """Whether the file moves parts off their joints, which these keys do not."""


@dataclass(frozen=True)
class ImportedModel:
    """All that was read from a glTF file, before it becomes an object or a static mesh."""

    name: str
    triangles: Triangles
    materials: Materials
    parts: list[ImportedBone]
    clips: list[ImportedAnimation]
    warnings: list[str]
    object_disabled_reason: str = ""
    """Why it cannot be an object, or "" if it can."""

    @property
    def size(self) -> Floats:
        corners = self.triangles.corners.reshape(-1, 3)
        return np.ptp(corners, axis=0) if len(corners) else np.zeros(3)


def read_figure(path: Path, progress: Progress = no_progress) -> ImportedModel:
    """Read a glTF file's meshes, skeleton and animations."""
    file = GltfFile(path)
    tree, materials = NodeTree(file), Materials(file)
    found = [
        each
        for node in with_progress(tree.shown, "Reading meshes", progress)
        for each in read_triangles(file, tree, materials, node)
    ]
    file.require(len(file.gltf.animations), "animations")
    triangles = Triangles.joined(found)
    if not (len(triangles.corners) or file.gltf.animations):
        raise file.error("holds no mesh and no animation")
    motions = [
        tree.sample(it) for it in with_progress(file.gltf.animations, "Reading keys", progress)
    ]
    rig = _Rig(file, tree, triangles, {node for tracks, _ in motions for node, _ in tracks})
    if len(rig.nodes) > _MOST_BONES:
        reason = f"It has {len(rig.nodes)} bones or parts, and an object can have {_MOST_BONES}."
        return ImportedModel(path.stem, triangles, materials, [], [], [*file.warnings], reason)
    names = unique_names(
        it.name or f"animation {n}" for n, it in enumerate(file.gltf.animations, 1)
    )
    named = with_progress([*zip(names, motions, strict=True)], "Posing", progress)
    clips = [rig.clip(name, *motion) for name, motion in named]
    return ImportedModel(path.stem, triangles, materials, [*rig.parts()], clips, [*file.warnings])


class _Rig:
    """Chooses the nodes that become bones: joints, animated nodes, and meshes under no joint."""

    def __init__(
        self, file: GltfFile, tree: NodeTree, triangles: Triangles, moving: set[int]
    ) -> None:
        self._file, self._tree, self._triangles = file, tree, triangles
        carriers = set(triangles.nodes.tolist())
        joints = {joint for skin in file.gltf.skins for joint in skin.joints} & {*tree.shown}
        self._needed = tree.with_ancestors(carriers | joints or moving)
        self._owners: dict[int, int] = {}
        """For each node, the bone that it is or that it hangs on."""
        parents, on_joint = {_SCENE: _SCENE}, set[int]()
        for node in self._needed:
            above = tree.parents.get(node, _SCENE)
            if node in joints or above in on_joint:
                on_joint.add(node)
            self._owners[node] = self._owners.get(above, _SCENE)
            if node in joints or node in moving or (node in carriers and node not in on_joint):
                parents[node], self._owners[node] = self._owners[node], node
        self._carriers = np.array([self._owners[it] for it in triangles.nodes.tolist()], int)
        # Skip top nodes with no mesh, such as an armature: they only place the rest.
        top = _SCENE
        while top not in joints and top not in self._carriers:
            below = [node for node, parent in parents.items() if parent == top != node]
            if len(below) != 1:
                break
            del parents[top]
            top = below[0]
        self.nodes = [*parents]
        self._parents = [
            -1,
            *(self.nodes.index(parents[node]) for node in self.nodes[1:_MOST_BONES]),
        ]
        self._rest = np.array([tree.rest.get(node, np.eye(4)) for node in self.nodes])
        faces = Counter(self._carriers.tolist())
        self._weights = np.array([faces[node] if faces else 1 for node in self.nodes])

    def parts(self) -> Iterator[ImportedBone]:
        names = unique_names("scene" if it == _SCENE else self._tree.name(it) for it in self.nodes)
        for name, node, parent, rest in zip(
            names, self.nodes, self._parents, self._rest, strict=True
        ):
            own = self._triangles.select(np.flatnonzero(self._carriers == node))
            yield ImportedBone(name, parent, rest[:3, 3] * MIRROR, own)

    def clip(self, name: str, tracks: Tracks, count: int) -> ImportedAnimation:
        """Return an animation's tracks as movements of the bones from rest."""
        self._file.count_towards_limit(count * len(self._needed), "poses of a node")
        placed = self._tree.world_matrices(tracks, self._needed, count)
        still = np.tile(np.eye(4), (count, 1, 1))
        world = np.stack([placed.get(node, still) for node in self.nodes], axis=1)
        changes = world[..., :3, :3] @ np.linalg.pinv(self._rest[:, :3, :3])
        turns = nearest_rotations(changes)
        shifts, slides = self._shifts(turns, world[..., :3, 3])
        if np.abs(changes - turns)[:, self._weights > 0].max(initial=0) > _NOTICEABLE:
            self._file.warn("Bones cannot be scaled, so the file's scale keys are ignored.")
        return ImportedAnimation(name, shifts * MIRROR, mirrored_rotations(turns), slides)

    def _shifts(self, turns: Floats, places: Floats) -> tuple[Floats, bool]:
        """Return each bone's movement from rest, and whether that is noticeably wrong.

        Only the first bone can move from its joint, so it goes where it suits the most faces. That
        is exact for a typical rig, whose hips move over a root that stays on the ground.
        """
        joints = self._rest[:, :3, 3]
        held = np.tile(joints, (len(turns), 1, 1))
        for bone, parent in enumerate(self._parents[1:], 1):
            held[:, bone] = held[:, parent] + turns[:, parent] @ (joints[bone] - joints[parent])
        errors, weights = places - held, self._weights
        shifts: Floats = np.average(errors, axis=1, weights=weights)
        size = np.ptp(self._triangles.corners if len(self._carriers) else joints)
        slides = np.abs(errors - shifts[:, None])[:, weights > 0].max() > _NOTICEABLE * size
        return held + shifts[:, None] - joints, bool(slides)
