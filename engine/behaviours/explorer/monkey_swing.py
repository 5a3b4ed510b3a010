"""Monkey swings: catching a ceiling, and moving along under it."""

from dataclasses import replace
from typing import Final

from engine.behaviours.explorer.collision import NO_LIMIT, CollisionInfo, Limits, probe_collision
from engine.behaviours.explorer.collision_response import apply_push
from engine.behaviours.explorer.controls import Control, is_held_with_free_hands, steer
from engine.behaviours.explorer.hero import JUMP_TURN, force_state, mark_press_used
from engine.behaviours.explorer.later_moves import drop_off, has_move, holds_on, take_hold
from engine.model.angles import QUARTER_TURN, wrap
from engine.model.explorer import HeroMove, HeroState
from engine.model.heights import CLICK
from engine.model.room import Flag
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

LIMITS: Final = Limits(drop=NO_LIMIT, rise=0, height=600)
_STARTING: Final = replace(LIMITS, radius=LIMITS.radius + 16)
"""Looks a step further, so that a swing is not started only to be stopped."""
_HANDS: Final = 704
_CEILING_STEP: Final = 50
"""The most by which the ceiling a radius ahead may differ from that over the hero."""
_MONKEY: Final = int(Flag.MONKEY)
_MOVES: Final[tuple[tuple[str, int, int], ...]] = (
    ("forward", HeroState.MONKEY_FORWARD, 0),
    ("step_left", HeroState.MONKEY_LEFT, -QUARTER_TURN),
    ("step_right", HeroState.MONKEY_RIGHT, QUARTER_TURN),
)


def catch(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Catch a monkey swing that the hero's head has met, if Action is held."""
    middle = info.middle
    if not (
        middle.ground.flags & _MONKEY
        and middle.rise < middle.headroom <= 0
        and is_held_with_free_hands(world, hero)
        and has_move(world, hero, HeroMove.MONKEY_SWINGS, "action")
    ):
        return False
    if not force_state(world, hero, HeroState.MONKEY_HANG, "monkey grab"):
        force_state(world, hero, HeroState.MONKEY_HANG, "monkey idle")
    take_hold(hero)
    mark_press_used(hero, "action")
    hero.y = world.terrain.ceiling_at(hero.x, hero.y + _HANDS // 2, hero.z, hero.room) - _HANDS
    return True


def hang(world: RoomWorld, hero: RoomEntity) -> None:
    """Choose the next move of a hero that hangs still from a ceiling."""
    held = world.state.buttons
    hero.goal = HeroState.MONKEY_HANG
    for button, goal, angle in _MOVES:
        if button in held:
            if not _is_blocked(probe_collision(world, hero, _STARTING, wrap(hero.yaw + angle))):
                hero.goal = goal
                return
            record_ignored(world, hero, button, "a wall or a step in the ceiling is in the way")
    if "left" in held:
        hero.goal = HeroState.MONKEY_TURN_LEFT
    elif "right" in held:
        hero.goal = HeroState.MONKEY_TURN_RIGHT


def swing(button: str) -> Control:
    """Make the control of a swing that lasts while `button` is held. Only Forward's is steered."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        if button == "forward":
            steer(world, hero, JUMP_TURN)
        hero.goal = hero.state if button in world.state.buttons else HeroState.MONKEY_HANG

    return control


def back_to_ledge(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Go on hanging from a thin ledge, for which Tomb Raider 3 has this state's animations."""
    if is_ledge := not HeroState.MONKEY_HANG <= hero.goal <= HeroState.MONKEY_TURN_RIGHT:
        hero.state = HeroState.HANG
    return is_ledge


def hold(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Keep the hands on the ceiling, stop at what is in the way, or fall where the swing ends."""
    middle = info.middle
    is_stopped = hero.speed != 0 and _is_blocked(info)
    if is_stopped:
        hero.x, hero.y, hero.z = hero.explorer.old_position
        force_state(world, hero, HeroState.MONKEY_HANG, "monkey idle")
    rise = middle.headroom + LIMITS.height - _HANDS
    has_ceiling = is_stopped or (middle.ground.flags & _MONKEY != 0 and abs(rise) < CLICK)
    if not (has_ceiling and holds_on(world, hero)):
        drop_off(world, hero, CLICK)
    elif not is_stopped:
        apply_push(world, hero, info)
        hero.y = hero.explorer.old_position[1] + rise


def _is_blocked(info: CollisionInfo) -> bool:
    step = abs(info.front.headroom - info.middle.headroom)
    return info.is_head_on or info.middle.rise == WALL or step > _CEILING_STEP
