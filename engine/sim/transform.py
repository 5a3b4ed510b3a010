"""A rotation and a position in fixed point, which round as Tomb Raider's do."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from engine.model.angles import cosine, sine
from engine.model.base import Point

if TYPE_CHECKING:
    from mypy_extensions import i64

_ONE: Final = 1 << 14


@final
class Transform:
    """The axes and origin of a bone or an entity. Points and angles are the model's, with +Y up.

    Inside it Y points down, since rounding must go the game's way. Its right, down and ahead axes
    and its origin are in 16384ths, in flat 64-bit fields: a fight poses whole skeletons each tick.
    """

    def __init__(self) -> None:
        self.right_x: i64 = _ONE
        self.right_y: i64 = 0
        self.right_z: i64 = 0
        self.down_x: i64 = 0
        self.down_y: i64 = _ONE
        self.down_z: i64 = 0
        self.ahead_x: i64 = 0
        self.ahead_y: i64 = 0
        self.ahead_z: i64 = _ONE
        self.x: i64 = 0
        self.y: i64 = 0
        self.z: i64 = 0

    def turned(self, pitch: int, yaw: int, roll: int) -> Transform:
        """Return this turned about its own Y, then X, then Z."""
        new = self._copy()
        if yaw:
            new._turn_about_y(sine(yaw), cosine(yaw))
        if pitch:
            new._turn_about_x(sine(pitch), cosine(pitch))
        if roll:
            new._turn_about_z(sine(roll), cosine(roll))
        return new

    def moved(self, x: i64, y: i64, z: i64) -> Transform:
        """Return this moved along its own axes."""
        new = self._copy()
        new.x += self.right_x * x - self.down_x * y + self.ahead_x * z
        new.y += self.right_y * x - self.down_y * y + self.ahead_y * z
        new.z += self.right_z * x - self.down_z * y + self.ahead_z * z
        return new

    def place(self, x: i64, y: i64, z: i64) -> Point:
        """Convert a point from this space to the outer one."""
        outer_x = self.x + self.right_x * x - self.down_x * y + self.ahead_x * z
        outer_y = self.y + self.right_y * x - self.down_y * y + self.ahead_y * z
        outer_z = self.z + self.right_z * x - self.down_z * y + self.ahead_z * z
        return int(outer_x >> 14), -int(outer_y >> 14), int(outer_z >> 14)

    def measure(self, x: i64, y: i64, z: i64) -> Point:
        """Return how far an offset in the outer space goes along each of these axes."""
        right = self.right_x * x - self.right_y * y + self.right_z * z
        down = self.down_x * x - self.down_y * y + self.down_z * z
        ahead = self.ahead_x * x - self.ahead_y * y + self.ahead_z * z
        return int(right >> 14), -int(down >> 14), int(ahead >> 14)

    def _copy(self) -> Transform:
        new = Transform()
        new.right_x, new.right_y, new.right_z = self.right_x, self.right_y, self.right_z
        new.down_x, new.down_y, new.down_z = self.down_x, self.down_y, self.down_z
        new.ahead_x, new.ahead_y, new.ahead_z = self.ahead_x, self.ahead_y, self.ahead_z
        new.x, new.y, new.z = self.x, self.y, self.z
        return new

    def _turn_about_x(self, s: i64, c: i64) -> None:
        self.down_x, self.ahead_x = _mixed(self.down_x, self.ahead_x, s, c)
        self.down_y, self.ahead_y = _mixed(self.down_y, self.ahead_y, s, c)
        self.down_z, self.ahead_z = _mixed(self.down_z, self.ahead_z, s, c)

    def _turn_about_y(self, s: i64, c: i64) -> None:
        self.right_x, self.ahead_x = _mixed(self.right_x, self.ahead_x, s, c)
        self.right_y, self.ahead_y = _mixed(self.right_y, self.ahead_y, s, c)
        self.right_z, self.ahead_z = _mixed(self.right_z, self.ahead_z, s, c)

    def _turn_about_z(self, s: i64, c: i64) -> None:
        self.right_x, self.down_x = _mixed(self.right_x, self.down_x, s, c)
        self.right_y, self.down_y = _mixed(self.right_y, self.down_y, s, c)
        self.right_z, self.down_z = _mixed(self.right_z, self.down_z, s, c)


def _mixed(a: i64, b: i64, s: i64, c: i64) -> tuple[i64, i64]:
    """Return a pair turned by the angle with this sine and cosine."""
    return (a * c - b * s) >> 14, (b * c + a * s) >> 14


IDENTITY: Final = Transform()


def view_along(pitch: int, yaw: int) -> Transform:
    """Return the level's axes as they are seen along a direction: +Z is then straight ahead."""
    up, level, s, c = -sine(pitch), cosine(pitch), sine(yaw), cosine(yaw)
    view = Transform()
    view.right_x, view.right_y, view.right_z = c, up * s >> 14, level * s >> 14
    view.down_y, view.down_z = level, -up
    view.ahead_x, view.ahead_y, view.ahead_z = -s, up * c >> 14, level * c >> 14
    return view
