"""The boxes and spheres that hit detection and collision read, in compiled classes."""

from typing import final

from msgspec.structs import replace

from engine.model.animation import EDGES, Attack, Box, Keyframes
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.posing import Floats, keyframe_spheres


@final
class Hitbox:
    """A `Box`: its edges are measured from the entity."""

    def __init__(self, box: Box) -> None:
        self.model = box
        self.back: int = box.back
        self.front: int = box.front
        self.bottom: int = box.bottom
        self.top: int = box.top
        self.left: int = box.left
        self.right: int = box.right


@final
class AttackBox:
    """An `Attack`, with its box."""

    def __init__(self, attack: Attack) -> None:
        self.model = attack
        self.box = Hitbox(attack.box)


@final
class Sphere:
    """The collision sphere round one bone."""

    def __init__(self, x: int, y: int, z: int, radius: int) -> None:
        self.x, self.y, self.z, self.radius = x, y, z, radius


@final
class Extent:
    """An axis-aligned box in the world."""

    def __init__(
        self, min_x: float, max_x: float, min_y: float, max_y: float, min_z: float, max_z: float
    ) -> None:
        self.min_x, self.max_x = min_x, max_x
        self.min_y, self.max_y = min_y, max_y
        self.min_z, self.max_z = min_z, max_z

    def touches(self, other: "Extent") -> bool:
        return (
            self.min_x <= other.max_x
            and other.min_x <= self.max_x
            and self.min_y <= other.max_y
            and other.min_y <= self.max_y
            and self.min_z <= other.max_z
            and other.min_z <= self.max_z
        )


@final
class KeyframeShapes:
    """The bounding box and the spheres of each keyframe of a skeletal animation."""

    def __init__(self, obj: Object, keyframes: Keyframes) -> None:
        self._object, self._keyframes = obj, keyframes
        self.spacing: int = keyframes.spacing
        self.boxes = [
            Hitbox(Box(back, front, bottom, top, left, right))
            for left, right, bottom, top, back, front in keyframes.bounds.tolist()
        ]
        """In the object's own units."""
        self.bounds = [scaled(box, obj.scale) for box in self.boxes]
        """In the level's units."""
        self._spheres: dict[int, list[Sphere]] = {}

    def passed(self, tick: int) -> int:
        """Return the number of the last keyframe at or before a tick of the animation."""
        return min(max(tick // self.spacing, 0), len(self.boxes) - 1)

    def nearest(self, tick: int) -> int:
        """Return the number of the keyframe that is nearest to a tick of the animation."""
        return self.passed(tick + (self.spacing - 1) // 2)

    def spheres(self, keyframe: int) -> list[Sphere]:
        """Return each bone's sphere, in the level's units and measured from the entity."""
        spheres = self._spheres.get(keyframe)
        if spheres is None:
            rows = _scaled_spheres(self._object, self._keyframes)[keyframe].tolist()
            spheres = [Sphere(round(x), round(y), round(z), round(size)) for x, y, z, size in rows]
            self._spheres[keyframe] = spheres
        return spheres


def scaled(box: Hitbox, scale: float) -> Hitbox:
    if scale == 1:
        return box
    edges = {edge: round(getattr(box.model, edge) * scale) for edge in EDGES}
    return Hitbox(replace(box.model, **edges))


@identity_cache(keep=2048)
def _scaled_spheres(obj: Object, keyframes: Keyframes) -> Floats:
    return keyframe_spheres(obj.bones, keyframes) * obj.scale
