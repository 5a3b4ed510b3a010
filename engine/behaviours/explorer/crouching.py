"""Crouching and crawling, and the ways between a crawl space and a hang from its edge."""

from dataclasses import replace
from typing import Final

from engine.behaviours.explorer import ledges
from engine.behaviours.explorer.collision import CollisionInfo, Contact, Limits, Probe
from engine.behaviours.explorer.collision_response import apply_push
from engine.behaviours.explorer.controls import Control, steer
from engine.behaviours.explorer.gun_table import GUN_TABLE
from engine.behaviours.explorer.hero import JUMP_TURN, STEP_UP, force_state, mark_press_used
from engine.behaviours.explorer.ladder_wall import heights_ahead
from engine.behaviours.explorer.later_moves import has_move, open_transition
from engine.behaviours.explorer.looking import look_round
from engine.model import cues
from engine.model.angles import AXES, DEGREE, QUARTER_TURN, polar_offset, quadrant, wrap
from engine.model.explorer import CROUCHED_HEIGHT, HEIGHT, RADIUS, Hands, HeroMove, HeroState
from engine.model.heights import CLICK, SECTOR
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_top
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

CROUCHING: Final = Limits(
    steep_is_wall=True, steep_is_pit=True, radius=2 * RADIUS, height=CROUCHED_HEIGHT
)
CRAWLING: Final = replace(CROUCHING, drop=CLICK - 1, rise=CLICK - 1)
CRAWLING_BACK: Final = replace(CRAWLING, radius=250)

_LOWEST_CRAWL_SPACE: Final = 506
_LOOK_AHEAD: Final = 256
_LOOK_BEHIND: Final = -300
_LEAST_DROP: Final = 3 * CLICK
"""A drop must be deeper than this to be hung from."""
_FROM_EDGE: Final = 225
_DEFLECT_ANGLE: Final = 2 * DEGREE
_NO_WAY: Final = "a wall, a step or a slope is in the way of crawling"


def try_crouch(world: RoomWorld, hero: RoomEntity) -> bool:
    """Ask to crouch if Crouch is held, and return whether the hero can."""
    if "crouch" not in world.state.buttons:
        return False
    if not has_move(world, hero, HeroMove.CROUCHING, "crouch"):
        return False
    memory = hero.explorer
    if memory.hands is not Hands.FREE and not GUN_TABLE[memory.gun].is_pair:
        cause = Phrase("{} cannot crouch with the {}", hero.name, memory.gun)
        record_ignored(world, hero, "crouch", cause)
        return False
    can_go_down = any(it.goal == HeroState.CROUCH for it in hero.clip.transitions)
    hero.goal = HeroState.CROUCH if can_go_down else HeroState.STAND
    return True


def crouch(world: RoomWorld, hero: RoomEntity) -> None:
    held, memory = world.state.buttons, hero.explorer
    hero.goal = HeroState.CROUCH
    if memory.hands is Hands.BUSY:
        memory.hands = Hands.FREE
    if hero.health <= 0:
        can_crawl = has_move(world, hero, HeroMove.CRAWLING)
        hero.goal = HeroState.CRAWL_IDLE if can_crawl else HeroState.STAND
    elif not _stays_down(world, hero):
        hero.goal = HeroState.STAND
    elif "look" in held:
        look_round(world, hero)
    elif button := "forward" if "forward" in held else "back" if "back" in held else "":
        if memory.hands is not Hands.FREE:
            record_ignored(world, hero, button, "crawling needs both hands")
        elif has_move(world, hero, HeroMove.CRAWLING, button):
            hero.goal = HeroState.CRAWL_IDLE


def on_all_fours(world: RoomWorld, hero: RoomEntity) -> None:
    """Choose the next move of a hero that is at rest on its hands and knees."""
    held = world.state.buttons
    hero.goal = HeroState.CRAWL_IDLE
    if hero.explorer.hands is Hands.FREE:
        hero.explorer.hands = Hands.BUSY
    if not _stays_down(world, hero) or "draw" in held:
        hero.goal = HeroState.CROUCH
    elif "look" in held:
        look_round(world, hero)
    elif "forward" in held:
        if _can_crawl_to(_probe_ahead(world, hero, _LOOK_AHEAD)):
            hero.goal = HeroState.CRAWL
        else:
            record_ignored(world, hero, "forward", _NO_WAY)
    elif "back" in held:
        _back_up(world, hero)
    elif "left" in held and hero.is_in_role("crawl idle"):
        force_state(world, hero, HeroState.CRAWL_TURN_LEFT, "crawl turn left")
    elif "right" in held and hero.is_in_role("crawl idle"):
        force_state(world, hero, HeroState.CRAWL_TURN_RIGHT, "crawl turn right")
    elif "action" in held:
        hero.goal = HeroState.CROUCH  # Things are picked up from a crouch.


def crawl(button: str) -> Control:
    """Make the control of a crawl that lasts while `button` is held."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        steer(world, hero, JUMP_TURN)
        goes_on = button in world.state.buttons and _stays_down(world, hero)
        hero.goal = hero.state if goes_on else HeroState.CRAWL_IDLE

    return control


def keep_clear(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Push a crouching or crawling hero clear, and stop a crawl at what is ahead.

    Return True if the move was undone.
    """
    is_too_low = info.contact is Contact.HEAD or info.contact is Contact.CRUSHED
    if is_too_low:
        hero.x, hero.y, hero.z = hero.explorer.old_position
    else:
        apply_push(world, hero, info)
    if hero.state == HeroState.CRAWL or hero.state == HeroState.CRAWL_BACK:
        if is_too_low or info.is_head_on:
            force_state(world, hero, HeroState.CRAWL_IDLE, "crawl idle")
        elif info.contact is not Contact.NONE:
            turn = _DEFLECT_ANGLE if info.contact is Contact.LEFT else -_DEFLECT_ANGLE
            hero.yaw = wrap(hero.yaw + turn)
    return is_too_low


def fall_through(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Fall if the floor has gone from under a crouching or crawling hero."""
    if info.middle.rise >= -STEP_UP or not force_state(world, hero, HeroState.JUMP_FORWARD, "fall"):
        return False
    hero.airborne, hero.vy, hero.heading = True, 0, hero.yaw
    if hero.explorer.hands is Hands.BUSY:
        hero.explorer.hands = Hands.FREE
    return True


def face_forwards(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Move the way that the hero faces, since crawling back has a negative speed."""
    hero.heading = hero.yaw


def hang_from_edge(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Put the hands on the ledge, once the hero has climbed down out of a crawl."""
    if not hero.is_in_role("crawl to hang end"):
        return
    hero.x, hero.z = _from_edge(hero, 1, RADIUS + 1)
    ledge, _ = heights_ahead(world, hero, hero.y + HEIGHT + CLICK)
    if ledge != WALL and force_state(world, hero, HeroState.HANG, "hang", cues.CATCH):
        hero.y = ledge - bounding_top(hero)
    else:
        force_state(world, hero, HeroState.JUMP_FORWARD, "fall")
        hero.airborne, hero.explorer.hands = True, Hands.FREE


def hang_or_climb(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Hang from a ledge, and climb up into a crouch where there is no room to stand."""
    ledge, held = ledges.hold_on(world, hero, info), world.state.buttons
    is_low = "forward" in held and not ledge.has_space_on_top
    button = "crouch" if "crouch" in held else "forward" if is_low else ""
    if not button or hero.goal != HeroState.HANG or ledge.front.rise not in ledges.CLIMBABLE:
        ledges.climb_up(world, hero, ledge)
        return
    edges = (ledge.front, ledge.left, ledge.right)
    space = min([it.headroom + HEIGHT - it.rise for it in edges])
    if space < _LOWEST_CRAWL_SPACE or ledge.hits_static or HeroMove.CROUCHING not in world.moves:
        ledges.climb_up(world, hero, ledge)
    elif has_move(world, hero, HeroMove.CROUCHING, button):
        hero.goal = HeroState.HANG_TO_CROUCH
        mark_press_used(hero, button)


def _stays_down(world: RoomWorld, hero: RoomEntity) -> bool:
    """Return whether Crouch is held on dry ground, or there is no room to stand."""
    if "crouch" in world.state.buttons and not hero.explorer.depth:
        return True
    return _probe_ahead(world, hero, 0).headroom <= HEIGHT - CROUCHED_HEIGHT


def _probe_ahead(world: RoomWorld, hero: RoomEntity, distance: int) -> Probe:
    x, z = polar_offset(hero.yaw, distance)
    return Probe(world.terrain, hero.x + x, hero.y, hero.z + z, hero.room, CROUCHED_HEIGHT)


def _can_crawl_to(place: Probe) -> bool:
    return (
        abs(place.rise) < CLICK
        and place.headroom > max(place.rise, 0)
        and not place.ground.is_steep
    )


def _back_up(world: RoomWorld, hero: RoomEntity) -> None:
    """Crawl backwards, or with Action held climb down from the edge behind."""
    behind = _probe_ahead(world, hero, _LOOK_BEHIND)
    if _can_crawl_to(behind):
        hero.goal = HeroState.CRAWL_BACK
    elif behind.rise >= -_LEAST_DROP or behind.headroom < 0:
        record_ignored(world, hero, "back", _NO_WAY)
    elif "action" not in world.state.buttons:
        record_ignored(world, hero, "back", "climbing down from an edge needs Action too")
    elif not hero.has_role("crawl to hang end"):
        cause = Phrase("{} has no crawl to hang end animation", hero.name)
        record_ignored(world, hero, "back", cause)
    elif open_transition(hero, HeroState.CRAWL_TO_HANG):
        x, z = _from_edge(hero, -1, -RADIUS)
        below = Probe(world.terrain, x, hero.y, z, hero.room, CROUCHED_HEIGHT)
        is_near = max(abs(x - hero.x), abs(z - hero.z)) <= RADIUS - _LOOK_BEHIND
        if is_near and below.rise < -_LEAST_DROP:
            hero.x, hero.z = _from_edge(hero, -1, _FROM_EDGE)
            hero.goal, hero.yaw = HeroState.CRAWL_TO_HANG, wrap(quadrant(hero.yaw) * QUARTER_TURN)
            hero.explorer.turn_rate = 0


def _from_edge(hero: RoomEntity, side: int, distance: int) -> tuple[int, int]:
    """Return the point at a distance inside its sector's edge: ahead for 1, and behind for -1."""
    along_x, along_z = AXES[quadrant(hero.yaw)]
    offset = side * (SECTOR // 2 - distance)
    x = hero.x - hero.x % SECTOR + SECTOR // 2 + along_x * offset if along_x else hero.x
    z = hero.z - hero.z % SECTOR + SECTOR // 2 + along_z * offset if along_z else hero.z
    return x, z
