"""The explorer's two pistols, which aim themselves."""

import math
from typing import Final

from engine.model.angles import DEGREE, bearing, clamp, cosine, rotate_xz, sine, square, wrap
from engine.model.events import EventKind
from engine.model.explorer import Hands, Medium
from engine.model.room import SECTOR
from engine.sim.phrases import Phrase
from engine.sim.reasons import clear_reason, record_ignored
from engine.sim.rng import RANGE
from engine.sim.rooms.behaviour import mechanism_of
from engine.sim.rooms.combat import hit
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_box, collision_spheres
from engine.sim.rooms.line_of_sight import can_see
from engine.sim.rooms.memory import Arm
from engine.sim.rooms.world import RoomWorld

RAISED: Final = 4
"""The ticks that an arm takes to come up."""
RECOIL: Final = 9
_DRAW_TICKS: Final = 19

_RANGE: Final = 8 * SECTOR
_MUZZLE_HEIGHT: Final = 650
_LOCK_ANGLE: Final = 60 * DEGREE
_STEEPEST: Final = 80 * DEGREE
_BEHIND: Final = 170 * DEGREE
_AIM_SPEED: Final = 10 * DEGREE
_SCATTER: Final = 2 * DEGREE


def handle_pistols(world: RoomWorld, hero: RoomEntity) -> None:
    """Draw, aim, fire or holster the pistols for one tick. A hero with no `damage` has none."""
    memory = hero.explorer
    is_dry = memory.medium is Medium.AIR
    is_asked = is_dry and "draw" in world.state.buttons
    if hero.health <= 0:
        memory.hands = Hands.FREE
    elif memory.hands is Hands.FREE and is_asked and mechanism_of(hero).damage:
        memory.hands, memory.gun_wait, memory.arms = Hands.DRAWING, _DRAW_TICKS, [Arm(), Arm()]
        clear_reason(hero, "draw")
    elif memory.hands is Hands.ARMED and (is_asked or not is_dry):
        lowering = max(arm.raised + 1 if arm.recoil else arm.raised for arm in memory.arms)
        memory.hands, memory.gun_wait, memory.target = Hands.HOLSTERING, _DRAW_TICKS + lowering, ""
    elif is_asked and memory.hands in (Hands.FREE, Hands.BUSY):
        cause = "{} has no pistols" if memory.hands is Hands.FREE else "{} has no hand free"
        record_ignored(world, hero, "draw", Phrase(cause, hero.name))
    elif not is_dry and "draw" in world.state.buttons:
        record_ignored(world, hero, "draw", Phrase("{} is in the water", hero.name))

    if memory.hands is Hands.ARMED:
        _aim_and_fire(world, hero)
    elif memory.hands is Hands.DRAWING or memory.hands is Hands.HOLSTERING:
        memory.gun_wait -= 1
        for arm in memory.arms:
            arm.raised, arm.recoil = max(arm.raised - 1, 0), 0
        if not memory.gun_wait:
            memory.hands = Hands.ARMED if memory.hands is Hands.DRAWING else Hands.FREE


def _aim_and_fire(world: RoomWorld, hero: RoomEntity) -> None:
    """Choose a target, aim each arm at it, and fire while Action is held."""
    memory = hero.explorer
    is_firing = "action" in world.state.buttons
    # While the button is held, the aim stays even on a target that has died.
    target = world.state.entities.get(memory.target) if is_firing else None
    target = target or _best_target(world, hero)
    memory.target = target.id if target else ""
    angles = _angles_to(world, hero, target) if target else None
    yaw, pitch = angles or (0, 0)
    for side in (1, -1):
        arm = memory.arms[side > 0]
        is_in_reach = -_LOCK_ANGLE <= side * yaw <= _BEHIND and abs(pitch) <= _STEEPEST
        is_in_front = max(abs(yaw), abs(pitch)) <= _LOCK_ANGLE
        arm.is_locked = angles is not None and (is_in_front or (arm.is_locked and is_in_reach))
        wanted_yaw, wanted_pitch = (yaw, pitch) if arm.is_locked else (0, 0)
        arm.yaw += clamp(wanted_yaw - arm.yaw, _AIM_SPEED)
        arm.pitch += clamp(wanted_pitch - arm.pitch, _AIM_SPEED)
        if not (arm.is_locked or (is_firing and target is None)):
            arm.raised = arm.raised if arm.recoil else max(arm.raised - 1, 0)
            arm.recoil = 0
        elif arm.recoil:
            arm.recoil -= 1
        elif arm.raised < RAISED:
            arm.raised += 1
        elif is_firing:
            arm.recoil = RECOIL
            _fire(world, hero, arm, target)


def _best_target(world: RoomWorld, hero: RoomEntity) -> RoomEntity | None:
    """Return the living entity in range and in sight that is most nearly straight ahead."""
    best, least = None, _LOCK_ANGLE + 1
    for other in reversed(world.state.active.values()):
        if (
            other.health > 0
            and math.dist(hero.point(_MUZZLE_HEIGHT), (other.x, other.y, other.z)) < _RANGE
            and (angles := _angles_to(world, hero, other))
            and abs(angles[0]) < least
            and abs(angles[1]) <= _LOCK_ANGLE
        ):
            best, least = other, abs(angles[0])
    return best


def _angles_to(world: RoomWorld, hero: RoomEntity, target: RoomEntity) -> tuple[int, int] | None:
    """Return the yaw and pitch from the hero to a target's chest, or None if it is out of sight."""
    box, muzzle = bounding_box(target), hero.point(_MUZZLE_HEIGHT)
    x, z = rotate_xz(target.yaw, (box.left + box.right) // 2, (box.back + box.front) // 2)
    chest = target.x + x, target.y + (2 * box.top + box.bottom) // 3, target.z + z
    if not can_see(world.terrain, hero.room, muzzle, chest):
        return None
    x, y, z = chest[0] - muzzle[0], chest[1] - muzzle[1], chest[2] - muzzle[2]
    return wrap(bearing(x, z) - hero.yaw), bearing(-y, math.isqrt(square(x) + square(z)))


def _fire(world: RoomWorld, hero: RoomEntity, arm: Arm, target: RoomEntity | None) -> None:
    """Fire one shot. It can hit only the target, by passing through a bone's sphere."""
    mechanism, rng = mechanism_of(hero), world.state.rng
    pitch = arm.pitch + (2 * rng.roll() - RANGE) * _SCATTER // RANGE
    yaw = hero.yaw + arm.yaw + (2 * rng.roll() - RANGE) * _SCATTER // RANGE
    if mechanism.sound:
        world.report(EventKind.SOUND, hero, mechanism.sound)
    if target is None or target.health <= 0:
        return
    from_x, from_y, from_z = hero.point(_MUZZLE_HEIGHT)
    for sphere in collision_spheres(target):
        x, y, z, size = sphere.x, sphere.y, sphere.z, sphere.radius
        aside, level = rotate_xz(-yaw, x - from_x, z - from_z)
        above = cosine(pitch) * (y - from_y) + sine(pitch) * level >> 14
        ahead = cosine(pitch) * level - sine(pitch) * (y - from_y) >> 14
        if ahead > size and aside * aside + above * above <= size * size:
            hit(world, hero, target, mechanism.damage)
            hero.already_hit.discard(target.id)
            return
