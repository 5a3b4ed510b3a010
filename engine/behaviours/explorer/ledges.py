"""The explorer's reactions to ledges: vaulting them, catching them and hanging from them."""

from math import isqrt

from engine.behaviours.explorer import cues
from engine.behaviours.explorer.collision import ANY, LEVEL, CollisionInfo, Limits, sense
from engine.behaviours.explorer.collision_response import get_clear
from engine.behaviours.explorer.controls import grasps
from engine.behaviours.explorer.hero import STEP_UP, extra_tick, force, heed
from engine.behaviours.explorer.states import Stance
from engine.model.room import CLICK
from engine.sim.angles import AXES, DEGREE, quadrant, squared_up
from engine.sim.reasons import ignore
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import top_of
from engine.sim.rooms.memory import Hands
from engine.sim.rooms.movement import GRAVITY
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_VAULT_ANGLE, GRAB_ANGLE = 30 * DEGREE, 35 * DEGREE

VAULTS = {2 * CLICK: "low vault", 3 * CLICK: "high vault"}
_JUMPED_FOR = range(7 * CLICK // 2, 15 * CLICK // 2 + 1)
_ARM_REACH = 800
_CLIMBABLE = range(651, 850)
"""How far above the feet of a hanging hero the ledge is, once it has stopped swinging."""
_NO_SPACE = "there is no space on top of the ledge"


def vault(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> bool:
    yaw, rise = _yaw_to_take(world, hero, found, _VAULT_ANGLE), found.front.rise
    if yaw is None:
        return False
    if height := next((each for each in VAULTS if abs(rise - each) <= CLICK // 2), 0):
        if not found.has_space_on_top:
            ignore(world, hero, "action", _NO_SPACE)
            return False
        if not force(world, hero, Stance.CLIMB_UP, VAULTS[height]):
            ignore(world, hero, "action", f"{hero.name} has no {VAULTS[height]} animation")
            return False
        hero.goal, hero.explorer.hands = Stance.STAND, Hands.BUSY
        hero.y += rise - height
    elif rise in _JUMPED_FOR and "hang" in hero.object.roles:
        force(world, hero, Stance.STAND, "stand")
        hero.goal = Stance.JUMP_UP
        hero.explorer.spring = isqrt(2 * GRAVITY * (rise - _ARM_REACH)) + 3
        extra_tick(world, hero)
    else:
        ledge = "wall has no ledge" if rise == WALL else f"ledge is {rise / CLICK:.3g} clicks up"
        ignore(world, hero, "action", f"the {ledge}, and {hero.name} cannot climb that")
        return False
    hero.yaw = yaw
    get_clear(world, hero, found)
    return True


def grab_overhead(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> bool:
    yaw = _yaw_to_catch(world, hero, found)
    if yaw is None or not force(world, hero, Stance.HANG, "hang", cues.CATCH):
        return False
    _take_hold(hero, found, yaw, top_of(hero))
    return True


def grab_ahead(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> bool:
    hero.airborne = True
    yaw, hands = _yaw_to_catch(world, hero, found), top_of(hero)
    if yaw is None or found.middle.rise > -200:
        return False
    swings_in = _is_thin_ledge(world, hero, yaw) and force(world, hero, Stance.HANG, "swing in")
    if not (swings_in or force(world, hero, Stance.HANG, "hang")):
        return False
    _take_hold(hero, found, yaw, hands)
    return True


def hang(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> None:
    ledge = _hold_on(world, hero, found)
    if hero.goal != Stance.HANG or "forward" not in world.state.buttons:
        return
    if ledge.front.rise not in _CLIMBABLE:
        ignore(world, hero, "forward", f"{hero.name} is still swinging")
    elif not ledge.has_space_on_top or ledge.meets_scenery:
        ignore(world, hero, "forward", _NO_SPACE)
    else:
        hero.goal = Stance.HANDSTAND if "walk" in world.state.buttons else Stance.CLIMB_UP
        heed(hero, "forward")


def shimmy(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> None:
    sideways = hero.heading
    _hold_on(world, hero, found)
    hero.heading = sideways


def _hold_on(world: RoomWorld, hero: RoomEntity, way_ahead: CollisionInfo) -> CollisionInfo:
    """Keep the hands on the ledge, or let go. Gives what it finds when it feels for the wall."""
    along_x, along_z = AXES[quadrant(hero.yaw)]
    hero.heading = hero.yaw
    hero.x, hero.z = hero.x + 2 * along_x, hero.z + 2 * along_z
    ledge = sense(world, hero, Limits(drop=ANY))
    out_x, _, out_z = ledge.push
    if "action" not in world.state.buttons or hero.health <= 0:
        if not force(world, hero, Stance.JUMP_UP, "jump up", cues.LET_GO):
            force(world, hero, Stance.JUMP_FORWARD, "fall")
        # The ledge may have been edited away, or flipped away, from under its hands.
        if abs(gap := ledge.front.rise - top_of(hero)) < 2 * CLICK:
            hero.y += gap - 2
        hero.x, hero.z = hero.x + out_x, hero.z + out_z
        hero.airborne, hero.vy, hero.speed, hero.explorer.hands = True, -1, 2, Hands.FREE
        return ledge
    gap = ledge.front.rise - top_of(hero)
    is_barred = way_ahead.front.rise > -200 or ledge.middle.headroom <= 0
    if is_barred or not ledge.faces_level_ledge or abs(gap) > LEVEL:
        hero.x, hero.y, hero.z = hero.explorer.came_from
        if hero.state != Stance.HANG:
            force(world, hero, Stance.HANG, "hang", cues.HANG_STILL)
    else:
        hero.x += out_x * abs(along_x)
        hero.y += gap
        hero.z += out_z * abs(along_z)
    return ledge


def _yaw_to_take(
    world: RoomWorld, hero: RoomEntity, found: CollisionInfo, tolerance: int
) -> int | None:
    if not (found.faces_level_ledge and grasps(world, hero)):
        return None
    if (yaw := squared_up(hero.yaw, tolerance)) is None:
        ignore(world, hero, "action", f"{hero.name} met the wall at over {tolerance // DEGREE}°")
    return yaw


def _yaw_to_catch(world: RoomWorld, hero: RoomEntity, found: CollisionInfo) -> int | None:
    """A ledge is caught if the hands have passed it on this tick."""
    yaw = _yaw_to_take(world, hero, found, GRAB_ANGLE)
    if yaw is None or found.front.headroom < 0 or found.middle.headroom < STEP_UP:
        return None
    gap = found.front.rise - top_of(hero)
    return yaw if gap * (gap + hero.vy) <= 0 else None


def _take_hold(hero: RoomEntity, found: CollisionInfo, yaw: int, hands: int) -> None:
    hero.x += found.push[0]
    hero.y += found.front.rise - hands
    hero.z += found.push[2]
    hero.yaw, hero.explorer.hands = yaw, Hands.BUSY
    hero.airborne, hero.vy, hero.speed = False, 0, 0


def _is_thin_ledge(world: RoomWorld, hero: RoomEntity, yaw: int) -> bool:
    """Whether the legs have room to swing in under it."""
    along_x, along_z = AXES[quadrant(yaw)]
    x, y, z = hero.x + along_x * CLICK, hero.y, hero.z + along_z * CLICK
    _, _, floor, ceiling = world.terrain.probe(x, y, z, hero.room)
    return floor < y and ceiling > y + 400
