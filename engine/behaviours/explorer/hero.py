"""The hero's dimensions and turn rates, and helpers for changing its animation."""

from typing import Final

from engine.model.angles import DEGREE
from engine.model.cues import BuiltInCue
from engine.model.explorer import HeroState
from engine.sim.animation import advance_frame, start_animation
from engine.sim.reasons import clear_reason
from engine.sim.rooms.behaviour import mechanism_of
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.movement import apply_velocity
from engine.sim.rooms.world import RoomWorld

STEP_UP: Final = 384

TURN_GAIN: Final = 2 * DEGREE + DEGREE // 4
TURN_DRAG: Final = 2 * DEGREE
JUMP_TURN: Final = 3 * DEGREE
SLOW_TURN: Final = 4 * DEGREE
MEDIUM_TURN: Final = 6 * DEGREE
FAST_TURN: Final = 8 * DEGREE
LEAN: Final = 3 * DEGREE // 2
DEFLECT_ANGLE: Final = 5 * DEGREE


def mark_press_used(hero: RoomEntity, button: str) -> None:
    """Note that a press had an effect, and clear the reason why it was ignored."""
    hero.explorer.ignored_presses.pop(button, None)
    clear_reason(hero, button)


def switch_animation(
    world: RoomWorld, hero: RoomEntity, role: str, cue: BuiltInCue | None = None
) -> bool:
    """Switch to the animation with this role, keeping the state. Return False if there is none."""
    clip = hero.clips.by_role(role)
    if clip is not None:
        state = hero.state
        start_animation(world, hero, clip, cue.frame(clip.animation) if cue else 0)
        hero.state = state
    return clip is not None


def force_state(
    world: RoomWorld, hero: RoomEntity, stance: HeroState, role: str, cue: BuiltInCue | None = None
) -> bool:
    """Switch to a state and the animation with this role.

    Return False if there is no such animation.
    """
    if has_it := switch_animation(world, hero, role, cue):
        hero.state = hero.goal = stance
    return has_it


def play_extra_move(
    world: RoomWorld, hero: RoomEntity, stance: HeroState, role: str, number: int = 0
) -> bool:
    """Switch to a state and a role's animation, or else to that number of the hero's extra moves.

    Return False if there is neither.
    """
    clip = hero.clips.by_role(role)
    if clip is None and (lender := world.project.objects.get(mechanism_of(hero).extra_moves)):
        clip = hero.clips.borrow(lender, number)
    if clip is not None:
        start_animation(world, hero, clip)
        hero.state = hero.goal = stance
    return clip is not None


def is_playing(hero: RoomEntity, role: str, cue: BuiltInCue) -> bool:
    """Return whether the hero is in this role's animation, on one of the cue's frames."""
    return hero.is_in_role(role) and hero.frame in cue.frames(hero.animation)


def has_reached(hero: RoomEntity, cue: BuiltInCue) -> bool:
    """Return whether the hero shows the frame of a cue."""
    return hero.frame == cue.frame(hero.animation)


def extra_tick(world: RoomWorld, entity: RoomEntity) -> None:
    """Play one more frame within this tick, as the game does when it starts certain moves."""
    advance_frame(world, entity)
    apply_velocity(world, entity)


def find_room(world: RoomWorld, hero: RoomEntity, height: int) -> None:
    """Set the hero's room and floor from the point that is `height` above its feet."""
    hero.room, _, hero.floor, _ = world.terrain.probe(hero.x, hero.y + height, hero.z, hero.room)
