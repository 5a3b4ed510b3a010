"""Groups the copies of a mesh, so that each group takes one instanced draw call."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt

from editor.render.atlas import Surface
from engine.model.art import Mesh
from engine.model.base import NEUTRAL_LIGHT
from engine.model.objects import Object
from engine.model.posing import Floats

Tint: TypeAlias = tuple[float, float, float]
Rows: TypeAlias = npt.NDArray[np.float32]
"""A row for each copy, in `INSTANCE_FORMAT`."""
RoomMask: TypeAlias = npt.NDArray[np.bool_]
"""A flag for each room, in the order of the level's layout."""

INSTANCE_FORMAT = "4f 4f 4f 1f 3f/i"
INSTANCE_FIELDS = ("to_x", "to_y", "to_z", "figure_light", "tint")
NO_TINT: Tint = (1.0, 1.0, 1.0)


class MeshInstance(NamedTuple):
    """A mesh or a skeletal object, with its placement and lighting."""

    shape: Mesh | Object
    placement: Floats
    pose: Floats | None = None
    """An object's bone matrices."""
    light: int = NEUTRAL_LIGHT
    tint: Tint = NO_TINT
    faces_camera: bool = False
    """Whether it is turned to the camera. Its placement must then only move it."""

    @property
    def surface(self) -> Surface:
        """The mesh, or the object's bones: a cache key that survives edits to animations."""
        return self.shape if isinstance(self.shape, Mesh) else self.shape.bones


class Batch(NamedTuple):
    """Copies of one shape in one pose."""

    first: MeshInstance
    rows: Rows


class Batches:
    """Meshes that stay where they are for many frames, sorted by shape and pose."""

    def __init__(self, instances: Iterable[tuple[int, MeshInstance]]) -> None:
        """Sort instances into batches. Each comes with the number of its room."""
        groups: dict[tuple[int, int], list[tuple[int, MeshInstance]]] = {}
        for pair in instances:
            groups.setdefault((id(pair[1].shape), id(pair[1].pose)), []).append(pair)
        self._firsts = [group[0][1] for group in groups.values()]
        self._groups = np.repeat(np.arange(len(groups)), [len(it) for it in groups.values()])
        self._rooms = np.array([room for group in groups.values() for room, _ in group], int)
        self._rows = instance_rows([it for group in groups.values() for _, it in group])

    def within(self, rooms: RoomMask) -> list[Batch]:
        """Return the batches of the instances that are in these rooms."""
        is_shown = rooms[self._rooms]
        rows, counts = self._rows[is_shown], np.bincount(self._groups[is_shown])
        (groups,) = counts.nonzero()
        ends = counts[groups].cumsum().tolist()
        spans = zip(groups.tolist(), [0, *ends], ends, strict=False)
        return [Batch(self._firsts[group], rows[start:end]) for group, start, end in spans]


def instance_rows(instances: Sequence[MeshInstance]) -> Rows:
    """Return the instances' placements, light and tint as the shader takes them."""
    rows = np.empty((len(instances), 16), np.float32)
    if instances:
        _, placements, _, lights, tints, _ = zip(*instances, strict=True)
        rows[:] = np.concatenate(placements, axis=None).reshape(-1, 16)
        rows[:, 12], rows[:, 13:] = lights, tints
    return rows
