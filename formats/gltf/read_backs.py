"""Finding the double-sided triangles whose backs can be seen.

Blender calls nearly every material double-sided. A face here has one side, so a back is one more
face, and those inside a closed surface would only use up the game's limits.
"""

import numpy as np
import numpy.typing as npt

from engine.model.posing import Floats
from formats.gltf.package import Indices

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
