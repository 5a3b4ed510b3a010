"""A rotation and a position in fixed point, which round as Tomb Raider's do."""

from typing import Final, final

from engine.model.angles import cosine, sine, times
from engine.model.base import Point

_ONE: Final = 1 << 14


@final
class Axis:
    """A vector in 16384ths. Y points down in it, since rounding must go the game's way."""

    def __init__(self, x: int, y: int, z: int) -> None:
        self.x, self.y, self.z = x, y, z

    def blend(self, weight: int, other: "Axis", other_weight: int) -> "Axis":
        """Return the weighted sum of two vectors. The weights are in 16384ths."""
        return Axis(
            times(self.x, weight) + times(other.x, other_weight) >> 14,
            times(self.y, weight) + times(other.y, other_weight) >> 14,
            times(self.z, weight) + times(other.z, other_weight) >> 14,
        )

    def dot(self, x: int, y: int, z: int) -> int:
        return times(self.x, x) + times(self.y, y) + times(self.z, z) >> 14


@final
class Transform:
    """The axes and origin of a bone or an entity. Points and angles are the model's, with +Y up."""

    def __init__(self, right: Axis, down: Axis, ahead: Axis, origin: Axis) -> None:
        self._right, self._down, self._ahead, self._origin = right, down, ahead, origin

    def turned(self, pitch: int, yaw: int, roll: int) -> "Transform":
        """Return this turned about its own Y, then X, then Z."""
        right, down, ahead = self._right, self._down, self._ahead
        if yaw:
            s, c = sine(yaw), cosine(yaw)
            right, ahead = right.blend(c, ahead, -s), ahead.blend(c, right, s)
        if pitch:
            s, c = sine(pitch), cosine(pitch)
            down, ahead = down.blend(c, ahead, -s), ahead.blend(c, down, s)
        if roll:
            s, c = sine(roll), cosine(roll)
            right, down = right.blend(c, down, -s), down.blend(c, right, s)
        return Transform(right, down, ahead, self._origin)

    def moved(self, x: int, y: int, z: int) -> "Transform":
        """Return this moved along its own axes."""
        return Transform(self._right, self._down, self._ahead, self._at(x, y, z))

    def place(self, x: int, y: int, z: int) -> Point:
        """Convert a point from this space to the outer one."""
        at = self._at(x, y, z)
        return at.x >> 14, -(at.y >> 14), at.z >> 14

    def measure(self, x: int, y: int, z: int) -> Point:
        """Return how far an offset in the outer space goes along each of these axes."""
        return self._right.dot(x, -y, z), -self._down.dot(x, -y, z), self._ahead.dot(x, -y, z)

    def _at(self, x: int, y: int, z: int) -> Axis:
        right, down, ahead, origin = self._right, self._down, self._ahead, self._origin
        return Axis(
            origin.x + times(right.x, x) - times(down.x, y) + times(ahead.x, z),
            origin.y + times(right.y, x) - times(down.y, y) + times(ahead.y, z),
            origin.z + times(right.z, x) - times(down.z, y) + times(ahead.z, z),
        )


IDENTITY: Final = Transform(Axis(_ONE, 0, 0), Axis(0, _ONE, 0), Axis(0, 0, _ONE), Axis(0, 0, 0))


def view_along(pitch: int, yaw: int) -> Transform:
    """Return the level's axes as they are seen along a direction: +Z is then straight ahead."""
    up, level, s, c = -sine(pitch), cosine(pitch), sine(yaw), cosine(yaw)
    return Transform(
        Axis(c, times(up, s) >> 14, times(level, s) >> 14),
        Axis(0, level, -up),
        Axis(-s, times(up, c) >> 14, times(level, c) >> 14),
        Axis(0, 0, 0),
    )
