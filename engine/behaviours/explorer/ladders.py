"""Ladders: getting on, climbing, hanging from one, and getting off."""

from typing import Final

from engine.behaviours.explorer import ledges
from engine.behaviours.explorer.collision import CollisionInfo, Contact
from engine.behaviours.explorer.collision_response import Reaction, apply_push
from engine.behaviours.explorer.controls import Control, is_held_with_free_hands
from engine.behaviours.explorer.hero import STEP_UP, force_state, mark_press_used
from engine.behaviours.explorer.ladder_wall import (
    HANDS,
    SHOULDER,
    SLACK,
    can_hang,
    can_reach,
    can_stand,
    faces_ladder,
    has_space,
    heights_ahead,
    is_wall_at,
)
from engine.behaviours.explorer.later_moves import (
    drop_off,
    has_move,
    holds_on,
    open_transition,
    take_hold,
)
from engine.model import cues
from engine.model.angles import HALF_TURN, clamp, snap_to_axis, wrap
from engine.model.commands import Shift
from engine.model.explorer import HEIGHT, Hands, HeroMove, HeroState
from engine.model.heights import CLICK
from engine.sim.clips import Clip
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.entity_collision import bounding_top
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_SIDE_REACH: Final = 220
_FIRST_STEP: Final = 8
_MOST_TILT: Final = 120
"""How much the top of a ladder may slope across the hero's reach."""
_JUMP_SPEED: Final = 116
_SETTLE_SPEED: Final = 4
_HAND_MOVES: Final = ("hang up", "hang down", "ladder to hang")
_SIDES: Final[tuple[tuple[str, int, int], ...]] = (
    ("left", HeroState.LADDER_LEFT, -1),
    ("step_left", HeroState.LADDER_LEFT, -1),
    ("right", HeroState.LADDER_RIGHT, 1),
    ("step_right", HeroState.LADDER_RIGHT, 1),
)
_ENDS: Final = "the ladder goes no further"


def get_on(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Climb onto a ladder ahead, or jump for one that starts higher, if Action is held.

    A ledge that the hero can vault or jump to comes first.
    """
    is_ledge = info.faces_level_ledge and 0 < info.front.rise <= ledges.HIGHEST_LEDGE
    if info.contact is not Contact.FRONT or is_ledge or info.hits_static:
        return False
    yaw = _ladder_yaw(world, hero, ledges.VAULT_ANGLE)
    if yaw is None:
        return False
    if can_stand(world, hero, hero.y + HANDS):
        force_state(world, hero, HeroState.LADDER_UP, "ladder mount")
        take_hold(hero)
    elif info.front.rise > ledges.HIGHEST_LEDGE and info.middle.headroom > HEIGHT:
        ledges.jump_up(world, hero, _JUMP_SPEED)
    else:
        return False
    hero.yaw, hero.roll, hero.explorer.turn_rate = yaw, 0, 0
    apply_push(world, hero, info)
    mark_press_used(hero, "action")
    return True


def explain_refusal(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Record it if the hero stays off a ladder for want of an animation."""
    if info.is_head_on and "action" in world.state.buttons and faces_ladder(world, hero):
        has_move(world, hero, HeroMove.LADDERS, "action")


def catch(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Catch a ladder on the way down from a jump, as the hands pass a whole click."""
    if info.contact is not Contact.FRONT or hero.vy > 0 or info.middle.headroom < STEP_UP:
        return False
    yaw, hands = _ladder_yaw(world, hero, ledges.GRAB_ANGLE), hero.y + bounding_top(hero)
    rung = hands - hands % CLICK
    if yaw is None or hands + hero.vy > rung or not can_hang(world, hero, rung):
        return False
    if not force_state(world, hero, HeroState.HANG, "hang", cues.CATCH):
        return False
    apply_push(world, hero, info)
    take_hold(hero)
    hero.yaw, hero.y, hero.explorer.turn_rate = yaw, rung - bounding_top(hero), 0
    mark_press_used(hero, "action")
    return True


def hang(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Hang from a ladder, and find a foothold or go hand over hand.

    Return False where the hero hangs from a ledge, whose rules then apply too.
    """
    if not (has_move(world, hero, HeroMove.LADDERS) and faces_ladder(world, hero)):
        return False
    hands, is_moving = hero.y + bounding_top(hero), hero.clip.role in _HAND_MOVES
    is_at_top = not is_moving and not is_wall_at(world, hero, hands + SLACK)
    if not holds_on(world, hero):
        if not is_at_top:
            drop_off(world, hero, CLICK // 2)
    elif hero.state != HeroState.HANG:
        reach = _SIDE_REACH if hero.state == HeroState.SHIMMY_RIGHT else -_SIDE_REACH
        if not (is_at_top or can_hang(world, hero, hands, reach)):
            hero.x, hero.y, hero.z = hero.explorer.old_position
            force_state(world, hero, HeroState.HANG, "hang", cues.HANG_STILL)
    elif hero.is_in_role("hang") and hero.frame >= cues.HANG_STILL.frame(hero.animation):
        is_leaving = is_at_top and not world.state.buttons.isdisjoint(("forward", "crouch"))
        if not is_leaving and _move_from_hang(world, hero, hands):
            return True
    return not is_at_top


def rest(world: RoomWorld, hero: RoomEntity) -> None:
    """Choose the next move of a hero that has its hands and feet on a ladder."""
    held = world.state.buttons
    hero.goal = HeroState.LADDER
    if not hero.is_in_role("ladder idle"):
        return
    for button, goal, side in _SIDES:
        if button in held:
            if _goes_on_sideways(world, hero, side, _FIRST_STEP):
                hero.goal = goal
            else:
                record_ignored(world, hero, button, _ENDS)
            return
    if "jump" in held and open_transition(hero, HeroState.JUMP_BACK):
        hero.goal, hero.explorer.hands = HeroState.JUMP_BACK, Hands.FREE
        hero.heading = wrap(hero.yaw + HALF_TURN)
    elif "forward" in held:
        _start_up(world, hero)
    elif "back" in held:
        if can_stand(world, hero, hero.y - CLICK):
            hero.goal = HeroState.LADDER_DOWN
        elif can_hang(world, hero, hero.y + HANDS - CLICK):
            hero.goal = HeroState.HANG
        else:
            record_ignored(world, hero, "back", _ENDS)
    elif abs(offset := (hero.y + CLICK // 2) % CLICK - CLICK // 2) <= SLACK:
        hero.y -= clamp(offset, _SETTLE_SPEED)


def climb(button: str, sign: int) -> Control:
    """Make the control of a climb, up for a `sign` of 1 and down for -1.

    Wherever the animation can stop, it goes on only if there is a hold for one click more.
    """

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        hero.goal = hero.state
        stop = open_transition(hero, HeroState.LADDER)
        if stop is None:
            return
        # A cycle moves the hero only at its end, so one that is left early has not moved it yet.
        share = (hero.frame + 1) / len(hero.clip.frames)
        feet = hero.y + round(share * _rise_of(hero.clip) / CLICK) * CLICK
        last = hero.clips.by_id(stop.to.animation)
        further = feet + (_rise_of(last) if last else 0) + sign * CLICK
        if not (button in world.state.buttons and _can_climb_to(world, hero, further)):
            hero.goal, hero.y = HeroState.LADDER, feet

    return control


def hold(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Fall off once Action is let go or an edit takes the ladder away, and return whether so."""
    is_gone = hero.is_in_role("ladder idle") and not (
        faces_ladder(world, hero) and can_reach(world, hero, hero.y, 0)
    )
    if falls := is_gone or not holds_on(world, hero):
        drop_off(world, hero, CLICK)
    return falls


def edge_along(side: int) -> Reaction:
    """Make the response of a sideways climb, to the left for -1 and to the right for 1."""

    def react(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
        if not _goes_on_sideways(world, hero, side, 0):
            hero.x, hero.y, hero.z = hero.explorer.old_position
            force_state(world, hero, HeroState.LADDER, "ladder idle")
        elif not can_stand(world, hero, hero.y):
            hands = hero.y + HANDS
            if can_hang(world, hero, hands):
                force_state(world, hero, HeroState.HANG, "hang", cues.HANG_STILL)
                hero.y = hands - bounding_top(hero)
            else:
                hero.x, hero.y, hero.z = hero.explorer.old_position
                force_state(world, hero, HeroState.LADDER, "ladder idle")

    return react


def _ladder_yaw(world: RoomWorld, hero: RoomEntity, tolerance: int) -> int | None:
    """Return the yaw that faces a ladder squarely, or None if the hero does not take hold."""
    if not (is_held_with_free_hands(world, hero) and faces_ladder(world, hero)):
        return None
    if not has_move(world, hero, HeroMove.LADDERS, "action"):
        return None
    return snap_to_axis(hero.yaw, tolerance)


def _move_from_hang(world: RoomWorld, hero: RoomEntity, hands: int) -> bool:
    """Put the feet on the ladder, or else move the hands a click. Return whether the hero does."""
    held = world.state.buttons
    if can_stand(world, hero, hands - HANDS):
        if not force_state(world, hero, HeroState.LADDER, "hang to ladder"):
            force_state(world, hero, HeroState.LADDER, "ladder idle")
        hero.y = hands - HANDS - _rise_of(hero.clip)
        return True
    for button, role, rise in (("forward", "hang up", CLICK), ("back", "hang down", -CLICK)):
        if button in held and hero.goal == HeroState.HANG:
            if can_hang(world, hero, hands + rise) and force_state(
                world, hero, HeroState.HANG, role
            ):
                mark_press_used(hero, button)
                return True
            record_ignored(world, hero, button, _ENDS)
    return False


def _start_up(world: RoomWorld, hero: RoomEntity) -> None:
    """Climb a click higher, or off the top of the ladder."""
    if _can_climb_to(world, hero, hero.y + CLICK):
        hero.goal = HeroState.LADDER_UP
        return
    above = hero.y + HANDS + CLICK
    left, left_ceiling = heights_ahead(world, hero, above, -SHOULDER)
    right, right_ceiling = heights_ahead(world, hero, above, SHOULDER)
    ledge = max(left, right)
    if ledge == WALL or not hero.y < ledge < above or abs(left - right) > _MOST_TILT:
        record_ignored(world, hero, "forward", _ENDS)
    elif min(left_ceiling, right_ceiling) - ledge >= HEIGHT and has_space(
        world, hero, hero.y, ledge + HEIGHT, 0
    ):
        if open_transition(hero, HeroState.CLIMB_UP):
            hero.goal, hero.y = HeroState.CLIMB_UP, (left + right) // 2 - HANDS
    elif has_move(world, hero, HeroMove.CROUCHING) and can_hang(world, hero, ledge):
        # A crawl space is entered from a hang.
        force_state(world, hero, HeroState.HANG, "hang", cues.HANG_STILL)
        hero.y = ledge - bounding_top(hero)
    else:
        record_ignored(world, hero, "forward", ledges.NO_SPACE)


def _goes_on_sideways(world: RoomWorld, hero: RoomEntity, side: int, step: int) -> bool:
    """Return whether the hero would still have the ladder in reach, a step further to one side."""
    return faces_ladder(world, hero, side * step) and can_reach(
        world, hero, hero.y, side * (step + _SIDE_REACH)
    )


def _can_climb_to(world: RoomWorld, hero: RoomEntity, feet: int) -> bool:
    """Return whether there is a hold at a height, and space for the arms to reach for it."""
    return can_stand(world, hero, feet) and has_space(world, hero, feet, feet + HEIGHT - SLACK, 0)


def _rise_of(clip: Clip) -> int:
    """Return how far up an animation shifts the hero at its end."""
    return round(sum([it.up for it in clip.animation.end_commands if isinstance(it, Shift)]))
