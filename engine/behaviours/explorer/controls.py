"""The hero's controls: one function for each state, which sets the goal state from the buttons."""

from collections.abc import Callable
from typing import Final, TypeAlias

from engine.behaviours.explorer.hero import (
    FAST_TURN,
    JUMP_TURN,
    LEAN,
    MEDIUM_TURN,
    SLOW_TURN,
    STEP_UP,
    TURN_GAIN,
    force_state,
    switch_animation,
)
from engine.behaviours.explorer.looking import look_round
from engine.model import cues
from engine.model.angles import DEGREE, HALF_TURN, QUARTER_TURN, clamp, polar_offset
from engine.model.explorer import HEIGHT, OLD_LEAPING_KICK, Hands, HeroState
from engine.model.heights import CLICK
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

Control: TypeAlias = Callable[[RoomWorld, RoomEntity], None]
Choices: TypeAlias = tuple[tuple[str, int], ...]
"""Buttons, each with the state that it asks for."""


_FAST_FALL_SPEED: Final = -131
_MAX_LEAN: Final = 11 * DEGREE
_LANDED: Final = (HeroState.STAND, HeroState.RUN, HeroState.DEATH)
_JUMPS: Final[tuple[tuple[str, int, int], ...]] = (
    ("forward", HeroState.JUMP_FORWARD, 0),
    ("left", HeroState.JUMP_LEFT, -QUARTER_TURN),
    ("right", HeroState.JUMP_RIGHT, QUARTER_TURN),
    ("back", HeroState.JUMP_BACK, HALF_TURN),
)
_FROM_STANDING: Final[Choices] = (
    ("jump", HeroState.CROUCH_TO_JUMP),
    ("left", HeroState.TURN_LEFT),
    ("right", HeroState.TURN_RIGHT),
    ("step_left", HeroState.STEP_LEFT),
    ("step_right", HeroState.STEP_RIGHT),
)
_FROM_HANGING: Final[Choices] = (
    ("left", HeroState.SHIMMY_LEFT),
    ("step_left", HeroState.SHIMMY_LEFT),
    ("right", HeroState.SHIMMY_RIGHT),
    ("step_right", HeroState.SHIMMY_RIGHT),
)


def no_control(world: RoomWorld, hero: RoomEntity) -> None:
    pass


def stand(world: RoomWorld, hero: RoomEntity) -> None:
    if _try_roll(world, hero) or _try_kick(world, hero):
        return
    held = world.state.buttons
    if "look" in held:
        hero.goal = HeroState.STAND
        look_round(world, hero)
        return
    hero.goal = first_held(world, _FROM_STANDING, HeroState.STAND)
    if "jump" in held:
        return
    if "forward" in held:
        (walk if "walk" in held else run)(world, hero)
    elif "back" in held and "walk" in held:
        walk_back(world, hero)
    elif "back" in held:
        hero.goal = HeroState.HOP_BACK


def walk(world: RoomWorld, hero: RoomEntity) -> None:
    steer(world, hero, SLOW_TURN)
    hero.goal = pace(world)


def run(world: RoomWorld, hero: RoomEntity) -> None:
    if not (_try_roll(world, hero) or _try_kick(world, hero)):
        steer(world, hero, FAST_TURN)
        if side := steering(world):
            hero.roll = clamp(hero.roll - side * LEAN, _MAX_LEAN)
        jumps = "jump" in world.state.buttons and not hero.airborne
        hero.goal = HeroState.JUMP_FORWARD if jumps else pace(world)


def walk_back(world: RoomWorld, hero: RoomEntity) -> None:
    steer(world, hero, SLOW_TURN)
    goes_on = "back" in world.state.buttons and "walk" in world.state.buttons
    hero.goal = HeroState.WALK_BACK if goes_on else HeroState.STAND


def hop_back(world: RoomWorld, hero: RoomEntity) -> None:
    steer(world, hero, MEDIUM_TURN)
    hero.goal = HeroState.STAND


def sidestep(button: str) -> Control:
    """Make the control of a sidestep that lasts while `button` is held."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        steer(world, hero, SLOW_TURN)
        if button not in world.state.buttons:
            hero.goal = HeroState.STAND

    return control


def turn(button: str, sign: int) -> Control:
    """Make the control of a turn on the spot: `sign` is -1 for left and 1 for right."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        held = world.state.buttons
        hero.explorer.turn_rate += sign * TURN_GAIN
        if hero.explorer.hands is Hands.ARMED:
            hero.goal = HeroState.FAST_TURN
        elif sign * hero.explorer.turn_rate > SLOW_TURN:
            if "walk" in held:
                hero.explorer.turn_rate = sign * SLOW_TURN
            else:
                hero.goal = HeroState.FAST_TURN
        if "forward" in held or button not in held:
            hero.goal = pace(world)

    return control


def fast_turn(world: RoomWorld, hero: RoomEntity) -> None:
    button, sign = ("right", 1) if hero.explorer.turn_rate >= 0 else ("left", -1)
    hero.explorer.turn_rate = sign * FAST_TURN
    if button not in world.state.buttons:
        hero.goal = HeroState.STAND


def crouch_to_jump(world: RoomWorld, hero: RoomEntity) -> None:
    for button, goal, angle in _JUMPS:
        if button not in world.state.buttons:
            continue
        if _rise_towards(world, hero, angle) <= STEP_UP:
            hero.goal, hero.heading = goal, hero.yaw + angle
            return
        record_ignored(world, hero, button, "a wall or a high step is in the way of that jump")


def jump_forward(world: RoomWorld, hero: RoomEntity) -> None:
    steer(world, hero, JUMP_TURN)
    if hero.goal in (HeroState.REACH, HeroState.SWAN_DIVE):
        hero.goal = HeroState.JUMP_FORWARD
    if hero.goal not in _LANDED:
        if is_held_with_free_hands(world, hero, "walk"):
            hero.goal = HeroState.SWAN_DIVE
        elif is_held_with_free_hands(world, hero):
            hero.goal = HeroState.REACH
        check_fast_fall(world, hero)


def fall_back(world: RoomWorld, hero: RoomEntity) -> None:
    check_fast_fall(world, hero)
    if is_held_with_free_hands(world, hero):
        hero.goal = HeroState.REACH


def swan_dive(world: RoomWorld, hero: RoomEntity) -> None:
    if hero.vy < _FAST_FALL_SPEED and hero.goal != HeroState.DIVE:
        hero.goal = HeroState.FAST_DIVE


def slide(jump: HeroState) -> Control:
    """Make the control of a slide, from which Jump leads to the state `jump`."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        if "jump" in world.state.buttons:
            hero.goal = jump

    return control


def hang(world: RoomWorld, hero: RoomEntity) -> None:
    hero.goal = first_held(world, _FROM_HANGING, hero.goal)


def while_held(buttons: set[str], otherwise: HeroState) -> Control:
    """Make a control that asks for `otherwise` once none of the buttons is held."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        if buttons.isdisjoint(world.state.buttons):
            hero.goal = otherwise

    return control


def jump_back(world: RoomWorld, hero: RoomEntity) -> None:
    if hero.goal == HeroState.RUN:
        hero.goal = HeroState.STAND
    check_fast_fall(world, hero)


def check_fast_fall(world: RoomWorld, hero: RoomEntity) -> None:
    """Ask for a fast fall once the hero drops quickly enough."""
    if hero.vy < _FAST_FALL_SPEED:
        hero.goal = HeroState.FAST_FALL


def fast_fall(world: RoomWorld, hero: RoomEntity) -> None:
    hero.speed = int(hero.speed * 95 / 100)


def is_held_with_free_hands(world: RoomWorld, hero: RoomEntity, button: str = "action") -> bool:
    """Return whether the button is held and the hero's hands are free."""
    return button in world.state.buttons and hero.explorer.hands is Hands.FREE


def first_held(world: RoomWorld, choices: Choices, otherwise: int) -> int:
    """Return the state that the first held button of `choices` asks for."""
    for button, goal in choices:
        if button in world.state.buttons:
            return goal
    return otherwise


def steering(world: RoomWorld) -> int:
    """Return -1 while left is held, which wins over right, 1 for right, and else 0."""
    return -1 if "left" in world.state.buttons else int("right" in world.state.buttons)


def pace(world: RoomWorld) -> HeroState:
    """Return the state that Forward and Walk ask for: stand, walk or run."""
    held = world.state.buttons
    if "forward" not in held:
        return HeroState.STAND
    return HeroState.WALK if "walk" in held else HeroState.RUN


def steer(world: RoomWorld, hero: RoomEntity, limit: int) -> None:
    """Speed up the hero's turn towards the held side, to at most `limit` a tick."""
    if "left" in world.state.buttons:
        hero.explorer.turn_rate = max(hero.explorer.turn_rate - TURN_GAIN, -limit)
    elif "right" in world.state.buttons:
        hero.explorer.turn_rate = min(hero.explorer.turn_rate + TURN_GAIN, limit)


def _try_roll(world: RoomWorld, hero: RoomEntity) -> bool:
    if "roll" not in world.state.buttons:
        return False
    if rolls := switch_animation(world, hero, "roll", cues.ROLL):
        hero.state, hero.goal = HeroState.ROLL, HeroState.STAND
    else:
        record_ignored(world, hero, "roll", Phrase("{} has no roll animation", hero.name))
    return rolls


def _try_kick(world: RoomWorld, hero: RoomEntity) -> bool:
    if "kick" not in world.state.buttons:
        return False
    if not (kicks := force_state(world, hero, HeroState.LEAPING_KICK, "leaping kick")):
        record_ignored(world, hero, "kick", Phrase("{} has no leaping kick animation", hero.name))
    elif hero.clip.state == OLD_LEAPING_KICK and not world.has_later_moves:
        hero.state = hero.goal = OLD_LEAPING_KICK
    return kicks


def _rise_towards(world: RoomWorld, hero: RoomEntity, angle: int) -> int:
    """Return how far the floor is above the feet, a click away at this angle from the front."""
    along_x, along_z = polar_offset(hero.yaw + angle, CLICK)
    x, z = hero.x + along_x, hero.z + along_z
    return world.terrain.floor_at(x, hero.y + HEIGHT, z, hero.room) - hero.y
