"""The hero's interaction with items: position tests, lining up, touching and being pushed."""

from dataclasses import dataclass
from math import isqrt
from typing import Final, final

from engine.behaviours.explorer.collision import NO_LIMIT, Contact, Limits, probe_collision
from engine.behaviours.explorer.controls import is_held_with_free_hands
from engine.behaviours.explorer.hero import extra_tick, mark_press_used
from engine.behaviours.explorer.swimming import SUBMERGED
from engine.model.angles import DEGREE, bearing, clamp, rotate_xz, wrap
from engine.model.base import Point
from engine.model.explorer import ALIGN_SPEED, RADIUS, HeroState, Medium
from engine.model.heights import SECTOR
from engine.sim.phrases import Phrase, Text
from engine.sim.reasons import clear_reason, record_ignored, record_reason
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box, bounds_overlap, to_local, touching_bones
from engine.sim.rooms.world import RoomWorld
from engine.sim.transform import IDENTITY

_LONGEST_WAIT: Final = 300
_GLIDE_TURN: Final = 2 * DEGREE
_TOO_FAR: Final = "is {} units too {}"
_PUSHED: Final = Limits(drop=NO_LIMIT)


@final
class Anchor:
    """A position and direction that the hero's own are measured from."""

    def __init__(self, x: int, y: int, z: int, yaw: int, pitch: int = 0) -> None:
        self.x, self.y, self.z, self.yaw, self.pitch = x, y, z, yaw, pitch
        self.axes = IDENTITY.turned(pitch, yaw, 0)

    def offset(self, right: int, up: int, ahead: int) -> Point:
        """Return the point at this offset, in the spot's own directions."""
        x, y, z = self.axes.place(right, up, ahead)
        return self.x + x, self.y + y, self.z + z


def anchor_of(entity: RoomEntity) -> Anchor:
    return Anchor(entity.x, entity.y, entity.z, entity.yaw)


@final
@dataclass(frozen=True)
class UseBounds:
    """Where the hero must be to use something, and how far it may be turned away."""

    aside: int
    behind: int
    ahead: int
    above: int = 0
    yaw: int = 30 * DEGREE
    pitch: int = 10 * DEGREE
    roll: int = 10 * DEGREE

    def position_error(self, hero: RoomEntity, spot: Anchor) -> Text:
        """Return how the hero is out of position, as part of a sentence, or "" if it is not."""
        right, up, ahead = spot.axes.measure(hero.x - spot.x, hero.y - spot.y, hero.z - spot.z)
        if (excess := max(self.behind - ahead, ahead - self.ahead)) > 0:
            return Phrase(_TOO_FAR, excess, "far back" if ahead < self.behind else "far forward")
        if (excess := abs(right) - self.aside) > 0:
            return Phrase(_TOO_FAR, excess, "far to the right" if right > 0 else "far to the left")
        if (excess := abs(up) - self.above) > 0:
            return Phrase(_TOO_FAR, excess, "high" if up > 0 else "low")
        if (turn := abs(wrap(hero.yaw - spot.yaw))) > self.yaw:
            most = self.yaw // DEGREE
            return Phrase("is turned {}° away, and {}° is the most", turn // DEGREE, most)
        is_level = abs(hero.pitch - spot.pitch) <= self.pitch and abs(hero.roll) <= self.roll
        return "" if is_level else "is tilted too far"


def may_use(world: RoomWorld, item: RoomEntity, hero: RoomEntity, fault: Text) -> bool:
    """Return whether `fault` is empty.

    If not, record it on both when the hero is within a sector.
    """
    if not fault:
        clear_reason(item, "use")
    elif max(abs(hero.x - item.x), abs(hero.y - item.y), abs(hero.z - item.z)) <= SECTOR:
        record_reason(world, item, "use", Phrase("It could not be used: {} {}", hero.name, fault))
        record_ignored(world, hero, "action", Phrase("for {}, {} {}", item.name, hero.name, fault))
    return not fault


def transition_error(hero: RoomEntity, stance: HeroState) -> Text:
    """Return why the hero's animation and those after it do not lead to a state, or ""."""
    animation, seen = hero.animation, set()
    while animation.id not in seen:
        seen.add(animation.id)
        if any(transition.goal == stance for transition in animation.transitions):
            return ""
        following = animation.next and hero.object.animations.get(animation.next.animation)
        animation = following or animation
    return Phrase(
        "has no state change from {} to {}", hero.clip.name, hero.object.state_name(stance)
    )


def wants_to_use(world: RoomWorld, hero: RoomEntity) -> bool:
    """Return whether the hero stands with free hands while Action is held."""
    return (
        hero.state == HeroState.STAND and not hero.airborne and is_held_with_free_hands(world, hero)
    )


def wants_to_pick_up(world: RoomWorld, hero: RoomEntity) -> bool:
    """Return whether the hero stands or crouches with free hands while Action is held."""
    if hero.state == HeroState.CROUCH:
        return hero.is_in_role("crouch idle") and is_held_with_free_hands(world, hero)
    return wants_to_use(world, hero)


def wants_to_use_swimming(world: RoomWorld, hero: RoomEntity) -> bool:
    """Return whether the hero floats under water while Action is held."""
    return hero.state == HeroState.FLOAT and "action" in world.state.buttons


def advance_to_state(
    world: RoomWorld, hero: RoomEntity, stance: HeroState, then: HeroState = HeroState.STAND
) -> None:
    """Advance the hero's animation at once until it enters `stance`, then ask for `then`."""
    hero.goal = stance
    mark_press_used(hero, "action")
    for _ in range(_LONGEST_WAIT):
        extra_tick(world, hero)
        if hero.state == stance:
            break
    hero.goal = then


def put_at(hero: RoomEntity, spot: Anchor, ahead: int) -> None:
    """Put the hero this far ahead of a spot, facing as the spot does."""
    hero.x, hero.y, hero.z = spot.offset(0, 0, ahead)
    hero.yaw, hero.pitch, hero.roll = spot.yaw, spot.pitch, 0


def move_towards(hero: RoomEntity, spot: Anchor, up: int, ahead: int) -> bool:
    """Move and turn the hero one tick towards an offset from a spot.

    Return True once it is there.
    """
    place = spot.offset(0, up, ahead)
    x, y, z = place[0] - hero.x, place[1] - hero.y, place[2] - hero.z
    distance = isqrt(x * x + y * y + z * z)
    if distance > ALIGN_SPEED:
        x, y, z = (int(each * ALIGN_SPEED / distance) for each in (x, y, z))
    hero.x, hero.y, hero.z = hero.x + x, hero.y + y, hero.z + z
    hero.yaw = wrap(hero.yaw + clamp(wrap(spot.yaw - hero.yaw), _GLIDE_TURN))
    hero.pitch += clamp(spot.pitch - hero.pitch, _GLIDE_TURN)
    hero.roll -= clamp(hero.roll, _GLIDE_TURN)
    is_turned = (hero.yaw, hero.pitch, hero.roll) == (spot.yaw, spot.pitch, 0)
    return is_turned and hero.point() == place


def _radius_of(hero: RoomEntity) -> int:
    return SUBMERGED.radius if hero.explorer.began_in is Medium.WATER else RADIUS


def overlaps_hero(entity: RoomEntity, hero: RoomEntity) -> bool:
    """Return whether the hero is in an entity's bounding box, whatever their bones do."""
    return bounds_overlap(entity, hero, _radius_of(hero))


def touch(world: RoomWorld, entity: RoomEntity, hero: RoomEntity) -> bool:
    """Return whether an entity touches the hero, and record the touching bones."""
    if bones := touching_bones(entity, hero, _radius_of(hero)):
        world.memory.touches[entity.id] = bones
    return bool(bones)


def collide_with_hero(
    world: RoomWorld, entity: RoomEntity, hero: RoomEntity, margin: int = RADIUS
) -> None:
    """Push the hero out of an entity that it touches."""
    if touch(world, entity, hero):
        push_hero(world, entity, hero, margin)


def push_hero(world: RoomWorld, entity: RoomEntity, hero: RoomEntity, margin: int = RADIUS) -> None:
    """Push the hero out by the nearest side of an entity's box, but never into a wall."""
    box, (right, ahead) = bounding_box(entity), to_local(entity, hero.x, hero.z)
    left_side, right_side = box.left - margin, box.right + margin
    back, front = box.back - margin, box.front + margin
    gaps = (right - left_side, right_side - right, front - ahead, ahead - back)
    if hero.explorer.is_unpushable or (least := min(gaps)) < 0:
        return
    if least in gaps[:2]:
        right = left_side if least == gaps[0] else right_side
    else:
        ahead = front if least == gaps[2] else back
    x, z = rotate_xz(entity.yaw, right, ahead)
    hero.x, hero.z = entity.x + x, entity.z + z
    old_x, _, old_z = hero.explorer.old_position
    heading = bearing(hero.x - old_x, hero.z - old_z)
    if probe_collision(world, hero, _PUSHED, heading).contact is Contact.NONE:
        hero.explorer.old_position = hero.point()
        entity.floor = world.terrain.floor_at(entity.x, entity.y + 10, entity.z, entity.room)
    else:
        hero.x, hero.z = old_x, old_z
