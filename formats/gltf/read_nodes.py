"""The glTF node tree: each node's transform at rest and during an animation."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from engine.model.posing import Floats
from formats.gltf import schema
from formats.gltf.gltf_file import GltfFile
from formats.gltf.space import normalised, quaternions_to_matrices

KEYS_A_SECOND = 30

Tracks: TypeAlias = dict[tuple[int, str], Floats]
"""For a node and its translation, rotation or scale: a row for each moment."""

_AT_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
_FURTHEST = 1e9
_ROUNDING = 1e-4
"""Seconds. Times are single precision, so a key may lie just after the moment that it is for."""


class NodeTree:
    """The node hierarchy of a file, and which nodes are in its default scene."""

    def __init__(self, file: GltfFile) -> None:
        self._file, self.nodes = file, file.gltf.nodes
        file.require(len(self.nodes), "nodes")
        parents: dict[int, int] = {}
        for number, node in enumerate(self.nodes):
            for child in node.children:
                file.at(self.nodes, child, "node")
                if child in parents:
                    raise file.error(f"is damaged: node {child} has two parents")
                parents[child] = number
        self.parents = parents
        self.order = self._with_descendants(n for n in range(len(self.nodes)) if n not in parents)
        """Every node, after its parent."""
        if len(self.order) < len(self.nodes):
            raise file.error("is damaged: a node is its own ancestor")
        self.shown = self.order
        if file.gltf.scenes:
            roots = file.at(file.gltf.scenes, file.gltf.scene or 0, "scene").nodes
            shown = {*self._with_descendants(root for root in {*roots} if root < len(self.nodes))}
            self.shown = [number for number in self.order if number in shown]
        self.rest = {node: it[0] for node, it in self.world_matrices({}, self.order, 1).items()}

    def name(self, node: int) -> str:
        return self.nodes[node].name or f"node {node}"

    def with_ancestors(self, nodes: Iterable[int]) -> list[int]:
        """Return the nodes and all their ancestors, parents first."""
        found = set(nodes)
        for node in reversed(self.order):
            if node in found and node in self.parents:
                found.add(self.parents[node])
        return [node for node in self.order if node in found]

    def world_matrices(self, tracks: Tracks, nodes: list[int], moments: int) -> dict[int, Floats]:
        """Return each node's world matrix at each moment. `nodes` must list parents first."""
        world: dict[int, Floats] = {}
        for node in nodes:
            own = self._local_matrices(node, tracks, moments)
            world[node] = world[self.parents[node]] @ own if node in self.parents else own
            if np.abs(world[node]).max() > _FURTHEST:
                raise self._file.error(f"puts {self.name(node)} too far away, or too large")
        return world

    def instances(self, node: int) -> Floats:
        """Return a matrix to the scene's space for each copy of a node's mesh."""
        file, more = self._file, self.nodes[node].extensions
        given = more.instancing.attributes if more and more.instancing else {}
        counts = {file.count(accessor) for accessor in given.values()} or {1}
        if len(counts) > 1:
            raise file.error(f"is damaged: {self.name(node)} has attributes of unequal lengths")
        file.require(count := counts.pop(), "triangles")
        translation, rotation, scale = (
            file.read_accessor(given[path.upper()], len(rest))
            if path.upper() in given
            else np.array(rest, float)
            for path, rest in _AT_REST.items()
        )
        return np.asarray(self.rest[node] @ _matrices(translation, rotation, scale, count))

    def sample(self, animation: schema.Animation) -> tuple[Tracks, int]:
        """Sample an animation at 30 keys a second. Return the tracks and the key count."""
        file, curves = self._file, {}
        for channel in animation.channels:
            node, path = channel.target.node, channel.target.path
            if node is not None and path in _AT_REST:
                file.at(self.nodes, node, "node")
                curve = file.at(animation.samplers, channel.sampler, "animation sampler")
                curves[node, path] = (curve, file.read_accessor(curve.input, 1)[:, 0])
        start = min((times[0] for _, times in curves.values()), default=0)
        length = max((times[-1] for _, times in curves.values()), default=0) - start
        file.require(length, "seconds in one animation")
        count = max(round(length * KEYS_A_SECOND), 1) + 1
        file.count_towards_limit(count * len({node for node, _ in curves}), "poses of a node")
        moments, tracks = np.linspace(start, start + length, count), Tracks()
        for (node, path), (curve, times) in curves.items():
            values = file.read_accessor(curve.output, len(_AT_REST[path]))
            rows_a_key = 3 if curve.interpolation == "CUBICSPLINE" else 1
            if len(values) != rows_a_key * len(times) or (np.diff(times) < 0).any():
                raise file.error(
                    f"is damaged: the keys of {self.name(node)} do not fit their times"
                )
            track = _interpolated(curve.interpolation, times, values, moments)
            if np.abs(track - self._rest_value(node, path)).max() > 1e-6:
                tracks[node, path] = track
        return tracks, count

    def _with_descendants(self, roots: Iterable[int]) -> list[int]:
        """Return the roots and all their descendants, parents first."""
        found: dict[int, None] = {}
        waiting = [*roots][::-1]
        while waiting:
            if (node := waiting.pop()) not in found:
                found[node] = None
                waiting += reversed(self.nodes[node].children)
        return [*found]

    def _rest_value(self, node: int, path: str) -> Floats:
        return np.array(getattr(self.nodes[node], path) or _AT_REST[path], float)

    def _local_matrices(self, node: int, tracks: Tracks, moments: int) -> Floats:
        """Return a node's local matrix at each moment."""
        if stated := self.nodes[node].matrix:
            return np.tile(np.reshape(stated, (4, 4)).T, (moments, 1, 1))
        translation, rotation, scale = (
            tracks.get((node, it), self._rest_value(node, it)) for it in _AT_REST
        )
        return _matrices(translation, rotation, scale, moments)


def _matrices(translation: Floats, rotation: Floats, scale: Floats, count: int) -> Floats:
    """Return `count` matrices from translations, quaternions and scales."""
    matrices = np.tile(np.eye(4), (count, 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = (
        quaternions_to_matrices(rotation) * scale[..., None, :],
        translation,
    )
    return matrices


def _interpolated(interpolation: str, times: Floats, values: Floats, moments: Floats) -> Floats:
    """Return a sampler's values at `moments`."""
    before = (np.searchsorted(times, moments + _ROUNDING) - 1).clip(0)
    after = np.minimum(before + 1, len(times) - 1)
    span = (times[after] - times[before])[:, None]
    share = ((moments - times[before])[:, None] / np.maximum(span, 1e-9)).clip(0, 1) * (span > 0)
    if interpolation == "STEP":
        return np.asarray(values[before])
    if interpolation == "CUBICSPLINE":
        arriving, keys, leaving = values[0::3], values[1::3], values[2::3]
        eased = share * share * (3 - 2 * share)
        pull = leaving[before] * (1 - share) - arriving[after] * share
        blend = keys[before] * (1 - eased) + keys[after] * eased
        return np.asarray(blend + span * share * (1 - share) * pull)
    first, second = values[before], values[after]
    if values.shape[1] == 4:
        return _slerp(normalised(first), normalised(second), share)
    return np.asarray(first + (second - first) * share)


def _slerp(first: Floats, second: Floats, share: Floats) -> Floats:
    """Interpolate between quaternions at constant speed, by the shorter arc."""
    cosine = (first * second).sum(axis=1, keepdims=True)
    angle = np.maximum(np.arccos(np.abs(cosine).clip(0, 1)), 1e-6)
    nearer = np.where(cosine < 0, -second, second)
    return normalised(first * np.sin((1 - share) * angle) + nearer * np.sin(share * angle))
