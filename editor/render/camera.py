"""The 3D camera: views, projection and orbiting. The model's coordinates are left-handed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from engine.model.base import FULL_TURN
from engine.model.posing import Floats

Position = tuple[float, float, float]

_FIELD_OF_VIEW = math.radians(55)
_FILLED = 0.92
"""The fraction of the image that framed points fill."""
_NEAR, _FAR = 48.0, 500_000.0


class View(NamedTuple):
    """A camera's position and the point that it looks at."""

    eye: Position
    target: Position
    flat_height: float = 0
    """The world height that an orthographic view shows, or 0 for perspective."""

    @property
    def yaw(self) -> int:
        x, _, z = np.subtract(self.target, self.eye)
        return round(math.atan2(x, z) / math.tau * FULL_TURN)

    def moved(self, by: Position) -> "View":
        """Return the view with its eye and its target both moved."""
        (x, y, z), (a, b, c), (i, j, k) = by, self.eye, self.target
        return self._replace(eye=(a + x, b + y, c + z), target=(i + x, j + y, k + z))

    def axes(self) -> Floats:
        """Return the camera's right, up and forward vectors as rows."""
        direction = [to - at for at, to in zip(self.eye, self.target, strict=True)]
        forward = x, y, z = _normalise(direction, (0, 0, 1))
        right = east, _, north = _normalise((z, 0, -x), (1, 0, 0))
        # Written out, since numpy's cross product takes a tenth of a millisecond.
        return np.array([right, (y * north, z * east - x * north, -y * east), forward])

    def matrix(self, aspect: float) -> Floats:
        """Return the matrix from world space to clip space."""
        axes = self.axes()
        look = np.eye(4)
        look[:3, :3], look[:3, 3] = axes, -(axes @ self.eye)
        return _projection(aspect, self.flat_height) @ look

    def pixel_matrix(self, width: float, height: float) -> Floats:
        """Return the matrix from world space to (pixel x * depth, pixel y * depth, depth)."""
        x, y, _, depth = self.matrix(width / max(height, 1))
        return np.array([(depth + x) * width / 2, (depth - y) * height / 2, depth])


@dataclass
class Orbit:
    """A camera that circles a point. Its angles are in degrees."""

    target: Position = (0, 0, 0)
    distance: float = 10_000
    yaw: float = 20
    pitch: float = 50
    is_flat: bool = False

    def view(self) -> View:
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        level, x, y, z = self.distance * math.cos(pitch), *self.target
        eye = (
            x - level * math.sin(yaw),
            y + self.distance * math.sin(pitch),
            z - level * math.cos(yaw),
        )
        return View(eye, self.target, self.distance if self.is_flat else 0)

    def turn(self, yaw: float, pitch: float) -> None:
        self.yaw += yaw
        self.pitch = min(max(self.pitch + pitch, -89), 89)

    def zoom(self, factor: float) -> None:
        self.distance = min(max(self.distance * factor, 100), _FAR / 2)

    def pan(self, right: float, up: float) -> None:
        """Move the target across the view, by fractions of the view's height."""
        x, y, z = self.target + np.array((right, up)) @ self.view().axes()[:2] * self.distance
        self.target = (x, y, z)

    def look_around(self, yaw: float, pitch: float) -> None:
        """Turn the camera about its own position instead of the target."""
        eye = self.view().eye
        self.turn(yaw, pitch)
        x, y, z = np.add(self.target, np.subtract(eye, self.view().eye))
        self.target = (x, y, z)

    def fly(self, right: float, up: float, forward: float) -> None:
        axes = self.view().axes()
        x, y, z = self.target + right * axes[0] + (0, up, 0) + forward * axes[2]
        self.target = (x, y, z)

    def frame(self, points: npt.ArrayLike, aspect: float = 1) -> None:
        """Centre the camera on `points`, at the least distance that shows them all."""
        points = np.asarray(points, float).reshape(-1, 3)
        if len(points):
            x, y, z = (points.min(axis=0) + points.max(axis=0)) / 2
            self.target = (x, y, z)
            right, up, forward = self.view().axes() @ (points - self.target).T
            reach = np.maximum(np.abs(right) / aspect, np.abs(up)) * _focal_length(aspect) / _FILLED
            self.distance = max(float((reach - forward).max()), 100)


def lerp_position(start: Position, end: Position, fraction: float) -> Position:
    x, y, z = (a + (b - a) * fraction for a, b in zip(start, end, strict=True))
    return x, y, z


@lru_cache(maxsize=16)
def _projection(aspect: float, flat_height: float) -> Floats:
    if flat_height:
        zoom = 2 / flat_height
        return np.diag((zoom / aspect, zoom, zoom / 100, 1))
    zoom = _focal_length(aspect)
    projection = np.diag((zoom / aspect, zoom, (_FAR + _NEAR) / (_FAR - _NEAR), 0))
    projection[2, 3], projection[3, 2] = -2 * _FAR * _NEAR / (_FAR - _NEAR), 1
    return projection


def _focal_length(aspect: float) -> float:
    """Return the perspective scale. A tall view gets a wider angle, to keep its sides."""
    return min(aspect, 1) / math.tan(_FIELD_OF_VIEW / 2)


def _normalise(vector: Sequence[float], fallback: Sequence[float]) -> list[float]:
    length = math.hypot(*vector)
    return [each / length for each in vector] if length > 1e-6 else list(map(float, fallback))
