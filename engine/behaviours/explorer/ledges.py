"""Ledges: vaulting, grabbing, hanging and shimmying."""

from math import isqrt
from typing import Final

from engine.behaviours.explorer.collision import (
    LEDGE_TOLERANCE,
    NO_LIMIT,
    CollisionInfo,
    Limits,
    probe_collision,
)
from engine.behaviours.explorer.collision_response import apply_push
from engine.behaviours.explorer.controls import is_held_with_free_hands
from engine.behaviours.explorer.hero import STEP_UP, extra_tick, force_state, mark_press_used
from engine.model import cues
from engine.model.angles import AXES, DEGREE, quadrant, snap_to_axis
from engine.model.base import Point
from engine.model.explorer import VAULTS, Hands, HeroState
from engine.model.heights import CLICK
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_top
from engine.sim.rooms.movement import GRAVITY
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

VAULT_ANGLE: Final = 30 * DEGREE
GRAB_ANGLE: Final = 35 * DEGREE

HIGHEST_LEDGE: Final = 15 * CLICK // 2
_JUMPED_FOR: Final = range(7 * CLICK // 2, HIGHEST_LEDGE + 1)
_ARM_REACH: Final = 800
_LEAN: Final = 2
_FOOT_CLEARANCE: Final = 200
CLIMBABLE: Final = range(651, 850)
"""How far above the feet of a hanging hero the ledge is, once it has stopped swinging."""
_HANGING: Final = Limits(drop=NO_LIMIT)
NO_SPACE: Final = "there is no space on top of the ledge"


def vault(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Climb or jump to the ledge ahead if Action is held, and return whether the hero does."""
    yaw, rise = _ledge_yaw(world, hero, info, VAULT_ANGLE), info.front.rise
    if yaw is None:
        return False
    if height := next((each for each in VAULTS if abs(rise - each) <= CLICK // 2), 0):
        if not info.has_space_on_top:
            record_ignored(world, hero, "action", NO_SPACE)
            return False
        if not force_state(world, hero, HeroState.CLIMB_UP, VAULTS[height]):
            cause = Phrase("{} has no {} animation", hero.name, VAULTS[height])
            record_ignored(world, hero, "action", cause)
            return False
        hero.goal, hero.explorer.hands = HeroState.STAND, Hands.BUSY
        hero.y += rise - height
    elif rise in _JUMPED_FOR and hero.has_role("hang"):
        jump_up(world, hero, isqrt(2 * GRAVITY * (rise - _ARM_REACH)) + 3)
    else:
        ledge = "wall has no ledge" if rise == WALL else "ledge is {1:.3g} clicks up"
        cause = Phrase("the " + ledge + ", and {0} cannot climb that", hero.name, rise / CLICK)
        record_ignored(world, hero, "action", cause)
        return False
    hero.yaw = yaw
    apply_push(world, hero, info)
    return True


def jump_up(world: RoomWorld, hero: RoomEntity, speed: int) -> None:
    """Start a jump straight up, at this speed."""
    force_state(world, hero, HeroState.STAND, "stand")
    hero.goal, hero.explorer.jump_speed_override = HeroState.JUMP_UP, speed
    extra_tick(world, hero)


def grab_overhead(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Grab a ledge during an upward jump, and return whether the hero does."""
    yaw = _catch_yaw(world, hero, info)
    if yaw is None or not force_state(world, hero, HeroState.HANG, "hang", cues.CATCH):
        return False
    _take_hold(hero, info, yaw, bounding_top(hero))
    return True


def grab_ahead(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Grab a ledge during a forward jump, and return whether the hero does."""
    hero.airborne = True
    yaw, hands = _catch_yaw(world, hero, info), bounding_top(hero)
    if yaw is None or info.middle.rise > -_FOOT_CLEARANCE:
        return False
    swings_in = _is_thin_ledge(world, hero, yaw) and force_state(
        world, hero, HeroState.HANG, "swing in"
    )
    if not (swings_in or force_state(world, hero, HeroState.HANG, "hang")):
        return False
    _take_hold(hero, info, yaw, hands)
    return True


def hang(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    climb_up(world, hero, hold_on(world, hero, info))


def climb_up(world: RoomWorld, hero: RoomEntity, ledge: CollisionInfo) -> None:
    """Ask to climb up from a hang if Forward is held and there is room."""
    if hero.goal != HeroState.HANG or "forward" not in world.state.buttons:
        return
    if ledge.front.rise not in CLIMBABLE:
        record_ignored(world, hero, "forward", Phrase("{} is still swinging", hero.name))
    elif not ledge.has_space_on_top or ledge.hits_static:
        record_ignored(world, hero, "forward", NO_SPACE)
    else:
        hero.goal = HeroState.HANDSTAND if "walk" in world.state.buttons else HeroState.CLIMB_UP
        mark_press_used(hero, "forward")


def shimmy(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    sideways = hero.heading
    hold_on(world, hero, info)
    hero.heading = sideways


def hold_on(world: RoomWorld, hero: RoomEntity, path: CollisionInfo) -> CollisionInfo:
    """Run one tick of hanging, and return the collision with the wall that the hero faces.

    `path` is the collision in the direction of travel, which is sideways in a shimmy.
    """
    wall = _lean_into_wall(world, hero)
    if hero.health > 0 and "action" in world.state.buttons:
        grip = _grip_position(hero, wall, path)
        hero.x, hero.y, hero.z = grip or hero.explorer.old_position
        if grip is None and hero.state != HeroState.HANG:
            force_state(world, hero, HeroState.HANG, "hang", cues.HANG_STILL)
    else:
        _let_go(world, hero, wall)
    return wall


def _lean_into_wall(world: RoomWorld, hero: RoomEntity) -> CollisionInfo:
    """Move a hanging hero just into the wall, and return the collision that this causes."""
    along_x, along_z = AXES[quadrant(hero.yaw)]
    hero.x, hero.z, hero.heading = hero.x + _LEAN * along_x, hero.z + _LEAN * along_z, hero.yaw
    return probe_collision(world, hero, _HANGING)


def _grip_position(hero: RoomEntity, wall: CollisionInfo, path: CollisionInfo) -> Point | None:
    """Return the position that puts the hands on the ledge, or None if it cannot hang here."""
    to_ledge = wall.front.rise - bounding_top(hero)
    has_ledge = wall.faces_level_ledge and abs(to_ledge) <= LEDGE_TOLERANCE
    has_room = wall.middle.headroom > 0 and path.front.rise <= -_FOOT_CLEARANCE
    if not (has_ledge and has_room):
        return None
    if AXES[quadrant(hero.yaw)][0]:
        return hero.x + wall.push[0], hero.y + to_ledge, hero.z
    return hero.x, hero.y + to_ledge, hero.z + wall.push[2]


def _let_go(world: RoomWorld, hero: RoomEntity, wall: CollisionInfo) -> None:
    """Start a slow fall from just under the ledge, clear of the wall."""
    hero.explorer.hands, hero.airborne, hero.vy, hero.speed = Hands.FREE, True, -1, 2
    if not force_state(world, hero, HeroState.JUMP_UP, "jump up", cues.LET_GO):
        force_state(world, hero, HeroState.JUMP_FORWARD, "fall")
    to_ledge = wall.front.rise - bounding_top(hero)
    # An edit or a flip map may have taken the ledge away.
    rise = to_ledge - 2 if abs(to_ledge) < 2 * CLICK else 0
    hero.x, hero.y, hero.z = hero.x + wall.push[0], hero.y + rise, hero.z + wall.push[2]


def _ledge_yaw(
    world: RoomWorld, hero: RoomEntity, info: CollisionInfo, tolerance: int
) -> int | None:
    """Return the yaw that faces a level ledge squarely, or None if the hero cannot grab it."""
    if not (info.faces_level_ledge and is_held_with_free_hands(world, hero)):
        return None
    if (yaw := snap_to_axis(hero.yaw, tolerance)) is None:
        cause = Phrase("{} met the wall at over {}°", hero.name, tolerance // DEGREE)
        record_ignored(world, hero, "action", cause)
    return yaw


def _catch_yaw(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> int | None:
    """Return the yaw for hanging from a ledge that the hands pass on this tick, or None."""
    yaw = _ledge_yaw(world, hero, info, GRAB_ANGLE)
    if yaw is None or info.front.headroom < 0 or info.middle.headroom < STEP_UP:
        return None
    gap = info.front.rise - bounding_top(hero)
    return yaw if gap * (gap + hero.vy) <= 0 else None


def _take_hold(hero: RoomEntity, info: CollisionInfo, yaw: int, hands: int) -> None:
    """Stop the hero with its hands, which are `hands` above its feet, on the ledge."""
    hero.x += info.push[0]
    hero.y += info.front.rise - hands
    hero.z += info.push[2]
    hero.yaw, hero.explorer.hands = yaw, Hands.BUSY
    hero.airborne, hero.vy, hero.speed = False, 0, 0


def _is_thin_ledge(world: RoomWorld, hero: RoomEntity, yaw: int) -> bool:
    """Return whether the legs have room to swing in under the ledge."""
    along_x, along_z = AXES[quadrant(yaw)]
    x, y, z = hero.x + along_x * CLICK, hero.y, hero.z + along_z * CLICK
    _, _, floor, ceiling = world.terrain.probe(x, y, z, hero.room)
    return floor < y and ceiling > y + 400
