"""The hero's responses to collision. One that returns True is the last to run on its tick."""

from collections.abc import Callable
from typing import Final, NamedTuple, TypeAlias

from engine.behaviours.explorer.collision import CollisionInfo, Contact
from engine.behaviours.explorer.hero import (
    DEFLECT_ANGLE,
    STEP_UP,
    extra_tick,
    force_state,
    is_playing,
    switch_animation,
)
from engine.model import cues
from engine.model.angles import HALF_TURN, QUARTER_TURN, polar_offset, wrap
from engine.model.explorer import HEIGHT, RADIUS, HeroState
from engine.model.heights import CLICK
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.movement import land
from engine.sim.rooms.triggers import check_trigger
from engine.sim.rooms.world import RoomWorld
from engine.terrain.sector import STEEPEST_WALKABLE, WALL

Reaction: TypeAlias = Callable[[RoomWorld, RoomEntity, CollisionInfo], bool | None]

_HARMLESS_LANDING: Final = 140
_FATAL_EXCESS: Final = 14
_FATAL_DIVE: Final = 133


class ByFoot(NamedTuple):
    """A choice between a left-foot and a right-foot animation, by the frame of a walk or run."""

    cycle: str
    within: cues.BuiltInCue
    """The cue whose name is the role to pick while the cycle is on the cue's frames."""
    otherwise: str

    def role(self, hero: RoomEntity) -> str:
        return self.within.name if is_playing(hero, self.cycle, self.within) else self.otherwise


def apply_push(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Move the hero by the collision's push, once."""
    x, y, z = info.push
    hero.x, hero.y, hero.z = hero.x + x, hero.y + y, hero.z + z
    info.push = (0, 0, 0)


def deflect(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Push the hero clear, and turn it a little away from a wall at its side."""
    apply_push(world, hero, info)
    if info.contact is Contact.LEFT:
        hero.yaw = wrap(hero.yaw + DEFLECT_ANGLE)
    elif info.contact is Contact.RIGHT:
        hero.yaw = wrap(hero.yaw - DEFLECT_ANGLE)


def follow_floor(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    if info.middle.rise != WALL:
        hero.y += info.middle.rise


def ease_down(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Follow the floor, but go down by at most 50 units a tick."""
    if info.middle.rise != WALL:
        hero.y += max(info.middle.rise, -50)


def stop_at_ceiling(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Undo the move and stand if the ceiling is too low, and return whether it is."""
    if is_too_low := info.contact is Contact.HEAD or info.contact is Contact.CRUSHED:
        _undo_move(world, hero)
    return is_too_low


def need_headroom(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Cancel a jump if there are fewer than 100 units over the hero's head."""
    if info.middle.headroom < 100:
        _undo_move(world, hero)


def stop_at_walls(halt: ByFoot | None = None) -> Reaction:
    """Make a response that stops at a wall ahead, in the `halt` animation if one is given."""

    def react(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
        if _hit_wall(world, hero, info):
            mid_stride = halt and hero.is_in_role(halt.cycle)
            if not (halt and mid_stride and switch_animation(world, hero, halt.role(hero))):
                switch_animation(world, hero, "stand")

    return react


def run_into_walls(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Stop a run at a wall ahead. Return True if that starts a hit wall animation."""
    if not _hit_wall(world, hero, info):
        return False
    hero.roll = 0
    if info.front.rise > 5 * CLICK // 2 and info.front.ground.floor_slope == (0, 0):
        for cue in (cues.HIT_WALL_LEFT, cues.HIT_WALL_RIGHT):
            if is_playing(hero, "run", cue) and switch_animation(world, hero, cue.name):
                hero.state = HeroState.HIT_WALL
                return True
        if hero.has_role("hit wall left"):
            hero.state = HeroState.HIT_WALL
    switch_animation(world, hero, "stand")
    return False


def fall_from_edge(
    drop: int, stance: HeroState = HeroState.JUMP_FORWARD, role: str = "fall"
) -> Reaction:
    """Make a response that starts a fall where the floor is more than `drop` below."""

    def react(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
        falls = info.middle.rise < -drop and (
            force_state(world, hero, stance, role)
            or force_state(world, hero, HeroState.JUMP_FORWARD, "fall")
        )
        if falls:
            hero.airborne, hero.vy = True, 0
        return falls

    return react


FALL_FORWARD: Final = fall_from_edge(200)
FALL_BACK: Final = fall_from_edge(200, HeroState.FALL_BACK, "fall back")


def take_step(rises: range, step: ByFoot) -> Reaction:
    """Make a response that plays a step animation where the floor's rise is in `rises`."""
    lowest, highest = rises[0], rises[-1]

    def react(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
        if lowest <= info.middle.rise <= highest:
            switch_animation(world, hero, step.role(hero))

    return react


def start_slide(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Start a slide on a steep floor, forwards or backwards, and return whether the hero slides."""
    downhill = _downhill(hero, info)
    if downhill is None or not hero.has_role("slide"):
        return False
    apply_push(world, hero, info)
    is_facing = abs(wrap(downhill - hero.yaw)) <= QUARTER_TURN
    if is_facing or not hero.has_role("slide back"):
        stance, role, yaw = HeroState.SLIDE, "slide", downhill
    else:
        stance, role, yaw = HeroState.SLIDE_BACK, "slide back", wrap(downhill + HALF_TURN)
    if hero.state != stance or hero.explorer.downhill != downhill:
        force_state(world, hero, stance, role)
        hero.yaw, hero.heading, hero.explorer.downhill = yaw, downhill, downhill
    return True


def deflect_from_walls(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    _hit_wall(world, hero, info)


def slide_off(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool | None:
    """Fall from an edge during a slide: forwards from a forward slide, and else backwards."""
    is_forward = hero.state == HeroState.SLIDE
    return (FALL_FORWARD if is_forward else FALL_BACK)(world, hero, info)


def slide_on(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Follow the floor during a slide, and ask to stand once it is no longer steep."""
    if not start_slide(world, hero, info):
        hero.goal = HeroState.STAND
    follow_floor(world, hero, info)


def deflect_in_air(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Push an airborne hero clear of walls and ceilings, without ending its jump."""
    deflect(world, hero, info)
    if (info.contact is Contact.HEAD or info.contact is Contact.BROW) and hero.vy >= 0:
        hero.vy = -1
    elif info.contact is Contact.CRUSHED:
        back_x, back_z = polar_offset(hero.heading or 0, RADIUS)
        x, z, hero.speed = hero.x - back_x, hero.z - back_z, 0
        # The game would back the hero into whatever stands behind it.
        if world.terrain.floor_at(x, hero.y + HEIGHT, z, hero.room) <= hero.y + STEP_UP:
            hero.x, hero.z = x, z
        info.middle.rise = 0
        if hero.vy >= 0:
            hero.vy = -16


def rebound_from_walls(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Push an airborne hero clear, and bounce it back from a wall ahead."""
    deflect_in_air(world, hero, info)
    if info.is_head_on:
        force_state(world, hero, HeroState.FAST_FALL, "rebound", cues.REBOUND)
        hero.speed = int(hero.speed / 4)
        hero.heading = (hero.heading or 0) + HALF_TURN
        hero.vy = min(hero.vy, -1)


def touch_down(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    if hero.vy < 0 <= info.middle.rise != WALL:
        _land(world, hero, info, HeroState.STAND)


def touch_down_running(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    if hero.vy < 0 <= info.middle.rise != WALL:
        held = world.state.buttons
        runs_on = "forward" in held and "walk" not in held
        _land(world, hero, info, HeroState.RUN if runs_on else HeroState.STAND)
        hero.speed = 0
        # This landing gets its animation a tick early.
        if hero.clip.landframe is None:
            extra_tick(world, hero)


def crash_down(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """End a fast fall with a hard landing when it reaches the floor."""
    hero.airborne = True
    if 0 <= info.middle.rise != WALL:
        _land(world, hero, info, HeroState.STAND)
        if hero.goal != HeroState.DEATH:
            force_state(world, hero, HeroState.STAND, "hard landing")


def dive_down(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    """Land a dive, which does no damage unless it has become fast enough to kill."""
    if hero.vy < 0 <= info.middle.rise != WALL:
        is_fatal = hero.state == HeroState.FAST_DIVE and hero.vy < -_FATAL_DIVE
        hero.goal = HeroState.DEATH if is_fatal else HeroState.STAND
        land(world, hero, hero.y + info.middle.rise)


def set_dead(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> None:
    hero.health = -1


def _downhill(hero: RoomEntity, info: CollisionInfo) -> int | None:
    """Return the direction in which the floor makes the hero slide, or None."""
    ground = info.middle.ground
    if not ground.is_steep or hero.y - 2 * CLICK > ground.floor:
        return None
    along_x, along_z = ground.floor_slope
    if abs(along_z) > max(abs(along_x), STEEPEST_WALKABLE * CLICK):
        return -HALF_TURN if along_z > 0 else 0
    return -QUARTER_TURN if along_x > 0 else QUARTER_TURN


def _hit_wall(world: RoomWorld, hero: RoomEntity, info: CollisionInfo) -> bool:
    """Deflect the hero from a wall at the side, or stop it at one ahead and return True."""
    if info.contact is Contact.LEFT or info.contact is Contact.RIGHT:
        deflect(world, hero, info)
    elif info.is_head_on:
        apply_push(world, hero, info)
        hero.state = hero.goal = HeroState.STAND
        hero.airborne, hero.speed = False, 0
    return info.is_head_on


def _undo_move(world: RoomWorld, hero: RoomEntity) -> None:
    """Undo this tick's move, and stand still."""
    hero.x, hero.y, hero.z = hero.explorer.old_position
    hero.airborne, hero.vy, hero.speed = False, 0, 0
    force_state(world, hero, HeroState.STAND, "stand")


def _land(world: RoomWorld, hero: RoomEntity, info: CollisionInfo, goal: HeroState) -> None:
    """Put the hero on the floor, fire the trigger there, and deal fall damage."""
    excess = -hero.vy - _HARMLESS_LANDING
    height = hero.y + info.middle.rise
    # A pad feels the landing even where a wall has just pushed the hero onto another height.
    hero.y = hero.floor = world.terrain.floor_at(hero.x, hero.y + HEIGHT, hero.z, hero.room)
    check_trigger(world, hero)
    land(world, hero, height)
    if excess > _FATAL_EXCESS:
        hero.health = -1
    elif excess > 0:
        hero.behaviour.take_damage(world, hero, hero.object.health * excess**2 // _FATAL_EXCESS**2)
    hero.goal = HeroState.DEATH if excess > _FATAL_EXCESS else goal
