"""Hit detection: an entity's body and attack boxes, and testing one against the other."""

from typing import NamedTuple

from engine.model.animation import Attack, Box, Keyframes, Pose
from engine.model.bone_boxes import as_posed
from engine.model.cache import identity_cache
from engine.sim.entity import E, Entity
from engine.sim.world import World


class Extent(NamedTuple):
    """An axis-aligned box in the world."""

    min_x: float
    max_x: float
    min_y: float
    max_y: float
    min_z: float
    max_z: float

    def touches(self, other: "Extent") -> bool:
        return (
            self.min_x <= other.max_x
            and other.min_x <= self.max_x
            and self.min_y <= other.max_y
            and other.min_y <= self.max_y
            and self.min_z <= other.max_z
            and other.min_z <= self.max_z
        )


def _pose_bounds(entity: Entity) -> Box | None:
    """Return a skeletal entity's bounding box at the keyframe that it last passed."""
    picture, keyframes = entity.current_frame.picture, entity.animation.keyframes
    if keyframes is None or not isinstance(picture, Pose):
        return None
    boxes = keyframe_boxes(keyframes)
    return boxes[min(max(picture.tick // keyframes.spacing, 0), len(boxes) - 1)]


def body_boxes(entity: Entity) -> tuple[Box, ...]:
    """Return the boxes in which an entity can be hit: its frame's, or else its pose's bounds."""
    if bodies := as_posed(entity.object, entity.animation, entity.current_frame).bodies:
        return bodies
    bounds = _pose_bounds(entity)
    return (bounds,) if bounds else ()


def attacks_of(entity: Entity) -> tuple[Attack, ...]:
    """Return the current frame's attacks, with boxes that follow a bone moved to that bone."""
    return as_posed(entity.object, entity.animation, entity.current_frame).attacks


@identity_cache(keep=1024)
def keyframe_boxes(keyframes: Keyframes) -> list[Box]:
    """Return the bounding box of each keyframe."""
    return [
        Box(back, front, bottom, top, left, right)
        for left, right, bottom, top, back, front in keyframes.bounds.tolist()
    ]


def resolve_attacks(world: World[E], entity: E) -> bool:
    """Test the frame's attack boxes against each target.

    Return True if the attacker is gone. An unbroken run of frames with attack boxes is one attack,
    and hits each target once.
    """
    if not entity.current_frame.attacks or world.behaviour_of(entity).is_disarmed(entity):
        if entity.already_hit:
            entity.already_hit.clear()
        return False
    rules, animation, attacks = world.rules, entity.animation, attacks_of(entity)
    for target in rules.targets(world, entity):
        if target.id in entity.already_hit:
            continue
        for box in attacks:
            if rules.strike(world, entity, box, target):
                break
        if entity.animation is not animation:
            break
    return entity.is_gone
