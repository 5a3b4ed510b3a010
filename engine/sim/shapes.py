"""The boxes and spheres that hit detection and collision read, in compiled classes."""

from collections.abc import Iterable
from typing import SupportsFloat, final

from msgspec.structs import replace

from engine.model.animation import EDGES, Attack, Box, Keyframes
from engine.model.base import Point
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.posing import bone_spheres
from engine.sim.transform import Transform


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
class BoneShape:
    """A bone's joint and its sphere, in the level's units."""

    def __init__(self, parent: int, offset: Point, sphere: Sphere) -> None:
        self.parent, self.offset, self.sphere = parent, offset, sphere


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
    """The bounding box and the pose of each keyframe of a skeletal animation."""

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
        self.bones: list[BoneShape] = _bone_shapes(obj)
        self._poses: dict[int, list[Point]] = {}
        """For a keyframe, the angles of each bone, and last the position of the root."""

    def passed(self, tick: int) -> int:
        """Return the number of the last keyframe at or before a tick of the animation."""
        return min(max(tick // self.spacing, 0), len(self.boxes) - 1)

    def nearest(self, tick: int) -> int:
        """Return the number of the keyframe that is nearest to a tick of the animation."""
        return self.passed(tick + (self.spacing - 1) // 2)

    def pose(self, keyframe: int, base: Transform, bent: int, bend: Point) -> list[Transform]:
        """Return each bone's transform from `base`, with the mask `bent` turned by `bend`."""
        rows = self._poses.get(keyframe)
        if rows is None:
            angles = self._keyframes.angles[keyframe].tolist()
            rows = self._poses[keyframe] = [(x, y, z) for x, y, z in angles]
            rows.append(_in_level_units(self._keyframes.roots[keyframe], self._object.scale))
        posed: list[Transform] = []
        for number, bone in enumerate(self.bones):
            joint = base if bone.parent < 0 else posed[bone.parent]
            if not number:
                joint = joint.moved(rows[-1][0], rows[-1][1], rows[-1][2])
            (x, y, z), (pitch, yaw, roll) = bone.offset, rows[number]
            joint = joint.moved(x, y, z).turned(pitch, yaw, roll)
            posed.append(joint.turned(bend[0], bend[1], bend[2]) if bent >> number & 1 else joint)
        return posed


def scaled(box: Hitbox, scale: float) -> Hitbox:
    if scale == 1:
        return box
    edges = {edge: round(getattr(box.model, edge) * scale) for edge in EDGES}
    return Hitbox(replace(box.model, **edges))


def _in_level_units(point: Iterable[SupportsFloat], scale: float) -> Point:
    x, y, z = [round(float(each) * scale) for each in point]
    return x, y, z


@identity_cache(keep=256)
def _bone_shapes(obj: Object) -> list[BoneShape]:
    shapes = []
    for bone, (centre, radius) in zip(obj.bones, bone_spheres(obj.bones), strict=True):
        x, y, z = _in_level_units(centre, obj.scale)
        sphere = Sphere(x, y, z, round(radius * obj.scale))
        shapes.append(BoneShape(bone.parent, _in_level_units(bone.offset, obj.scale), sphere))
    return shapes
