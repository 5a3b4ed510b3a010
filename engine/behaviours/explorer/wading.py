"""Wading through shallow water, and the ways between wading and swimming."""

from dataclasses import replace
from typing import Final

from engine.behaviours.explorer import controls, quicksand, water
from engine.behaviours.explorer.collision import CollisionInfo, Contact, probe_collision
from engine.behaviours.explorer.hero import (
    FAST_TURN,
    SLOW_TURN,
    STEP_UP,
    TURN_GAIN,
    find_room,
    force_state,
)
from engine.behaviours.explorer.later_moves import has_move
from engine.behaviours.explorer.looking import look_round
from engine.behaviours.explorer.swimming import AFLOAT, climb_onto_bank
from engine.model.explorer import HEIGHT, Hands, HeroMove, HeroState, Medium
from engine.model.heights import CLICK
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_ignored
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import WALL

_DEEPEST: Final = 730
"""In deeper water than this the hero swims. It wades from over a click."""
_BREAKS_FALL: Final = 474
"""Deeper water than this saves the hero from the damage of a fall."""
_SAFE_FALL: Final = -100
_STANDS_UP: Final = 2 * CLICK
"""The depth in which a hero under water stands up."""
_EASE_DOWN: Final = 50
_WADING_IN: Final = replace(AFLOAT, rise=STEP_UP)
_BANKS: Final = range(-316, 513)
_HALF_CLICK: Final = CLICK // 2
_FROM_STANDING: Final[controls.Choices] = (
    ("step_left", HeroState.STEP_LEFT),
    ("step_right", HeroState.STEP_RIGHT),
    ("left", HeroState.TURN_LEFT),
    ("right", HeroState.TURN_RIGHT),
)
_DRY_MOVES: Final = ("roll", "kick", "crouch", "sprint")


def change_medium(world: RoomWorld, hero: RoomEntity) -> None:
    """Move the hero between land, shallows, quicksand, the surface and deep water."""
    memory = hero.explorer
    had_depth, memory.depth = memory.depth, 0
    if memory.medium is Medium.AIR and quicksand.sink(world, hero):
        return
    surface = None
    if memory.medium is Medium.AIR and has_move(world, hero, HeroMove.WADING):
        surface = world.terrain.water_level(hero.x, hero.z, hero.room)
    if surface is not None:
        depth, full_depth = surface - hero.y, surface - hero.floor
        if depth <= CLICK:
            return
        if full_depth <= _DEEPEST or (had_depth and depth <= _DEEPEST and not hero.airborne):
            memory.depth = depth
            if full_depth > _BREAKS_FALL:
                hero.vy = max(hero.vy, _SAFE_FALL)
            return
        is_walking_in = had_depth and not hero.airborne and depth < _DEEPEST + STEP_UP
        if is_walking_in and _start_swimming(world, hero, surface):
            return
    water.change_medium(world, hero)
    if memory.hands is Hands.BUSY and hero.is_in_role("splash down"):
        memory.hands = Hands.FREE  # It has climbed down a ladder into the water.


def stand(world: RoomWorld, hero: RoomEntity) -> None:
    held, is_stuck = world.state.buttons, hero.explorer.is_in_quicksand
    for button in _DRY_MOVES:
        if button in held:
            record_ignored(world, hero, button, Phrase("{} is wading", hero.name))
    hero.goal = HeroState.STAND
    if "look" in held:
        look_round(world, hero)
    elif "jump" in held and not is_stuck:
        hero.goal = HeroState.CROUCH_TO_JUMP
    elif "forward" in held:
        wade(world, hero)
    elif "back" in held:
        wade_back(world, hero)
    else:
        choices = _FROM_STANDING[2:] if is_stuck else _FROM_STANDING
        hero.goal = controls.first_held(world, choices, HeroState.STAND)


def wade(world: RoomWorld, hero: RoomEntity) -> None:
    """Wade on while Forward is held, and break into a run on dry ground."""
    memory = hero.explorer
    controls.steer(world, hero, SLOW_TURN if memory.is_in_quicksand else FAST_TURN)
    if "forward" not in world.state.buttons:
        hero.goal = HeroState.STAND
    else:
        hero.goal = HeroState.WADE if memory.depth else HeroState.RUN


def wade_back(world: RoomWorld, hero: RoomEntity) -> None:
    controls.steer(world, hero, SLOW_TURN)
    hero.goal = HeroState.WALK_BACK if "back" in world.state.buttons else HeroState.STAND


def turn(button: str, sign: int) -> controls.Control:
    """Make the control of a turn on the spot, which is never fast in water."""

    def control(world: RoomWorld, hero: RoomEntity) -> None:
        memory, held = hero.explorer, world.state.buttons
        memory.turn_rate = sign * min(sign * memory.turn_rate + TURN_GAIN, SLOW_TURN)
        if "forward" in held or button not in held:
            hero.goal = HeroState.STAND

    return control


def follow_bed(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Follow the floor under water or quicksand. The hero sinks to it, and never falls."""
    if info.middle.rise != WALL:
        most = quicksand.SINK_SPEED if hero.explorer.is_in_quicksand else _EASE_DOWN
        hero.y += max(info.middle.rise, -most)


def wade_in(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Find the feet where the floor under a swimmer is shallow, and return whether it does."""
    if not (0 < info.front.rise <= STEP_UP or info.middle.rise > 0):
        return False
    if not has_move(world, hero, HeroMove.WADING):
        return False
    shallows = probe_collision(world, hero, _WADING_IN)
    ground = shallows.middle
    if shallows.contact is not Contact.NONE or ground.ground.is_steep:
        return False
    if ground.rise <= 0:
        return True
    if not _stand_on(world, hero, hero.y - AFLOAT.hang + ground.rise):
        return False
    is_step = ground.rise > _HALF_CLICK and hero.heading == hero.yaw
    if not (is_step and force_state(world, hero, HeroState.CLIMB_OUT_OF_WATER, "wade out")):
        is_ahead = hero.heading == hero.yaw
        if not (is_ahead and force_state(world, hero, HeroState.WADE, "wade")):
            force_state(world, hero, HeroState.STAND, "stand")
    hero.goal = HeroState.STAND
    return True


def climb_out(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Climb out onto a bank that is level with the water or under it, if Action is held."""
    bank = info.front.rise - AFLOAT.hang
    if not (_BANKS[0] <= bank <= _HALF_CLICK and has_move(world, hero, HeroMove.WADING)):
        return False
    role = "climb out low" if bank > -_HALF_CLICK else "climb out shallow"
    return climb_onto_bank(world, hero, info, role if hero.has_role(role) else "climb out")


def stand_up(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Stand up where a hero has swum under water into the shallows."""
    if hero.health <= 0 or not has_move(world, hero, HeroMove.WADING):
        return
    surface = world.terrain.water_level(hero.x, hero.z, hero.room)
    floor = world.terrain.floor_at(hero.x, hero.y, hero.z, hero.room)
    if surface is not None and 0 < surface - floor <= _STANDS_UP and _stand_on(world, hero, floor):
        if not force_state(world, hero, HeroState.CLIMB_OUT_OF_WATER, "stand up in water"):
            force_state(world, hero, HeroState.STAND, "stand")
        hero.goal = HeroState.STAND


def _stand_on(world: RoomWorld, hero: RoomEntity, floor: int) -> bool:
    """Put a swimmer on its feet if there is room to stand, and return whether there is."""
    if world.terrain.ceiling_at(hero.x, floor + HEIGHT // 2, hero.z, hero.room) <= floor + HEIGHT:
        return False
    memory = hero.explorer
    memory.medium, memory.began_in, memory.swim_speed = Medium.AIR, Medium.AIR, 0
    hero.y, hero.pitch, hero.roll, hero.speed = floor, 0, 0, 0
    return True


def _start_swimming(world: RoomWorld, hero: RoomEntity, surface: int) -> bool:
    """Swim on at the surface from wading out of one's depth, and return whether the hero can."""
    is_ahead = hero.heading == hero.yaw
    if not (
        (is_ahead and force_state(world, hero, HeroState.SURFACE_SWIM, "surface swim"))
        or force_state(world, hero, HeroState.TREAD_WATER, "surface")
    ):
        return False
    memory = hero.explorer
    memory.medium, memory.dive_wait, memory.turn_rate = Medium.SURFACE, 0, 0
    if memory.hands is Hands.BUSY:
        memory.hands = Hands.FREE
    hero.y, hero.roll = surface - 1, 0
    find_room(world, hero, 0)
    return True
