"""Movement on a stage: wall collision, and that with holes, obstacles, platforms and the screen."""

from typing import Final

from engine.model.commands import Shift
from engine.sim.stage.actor import Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.platforms import (
    GROUND_TOLERANCE,
    blocking_platform,
    platform_below,
    top_at,
    top_of,
)
from engine.sim.stage.spatial_index import SOLID
from engine.sim.stage.world import StageWorld

_SCREEN_MARGIN: Final = 10
_WALL_APPROACH: Final = 0.5


def try_move(world: StageWorld, actor: Actor, dx: float, dz: float) -> None:
    """Move an actor as far as collision allows. Nothing stops it on the tick of its creation."""
    if actor.behaviour.collides and actor.clock.born != world.state.tick:
        dx, dz = _clip_to_limits(world, actor, dx, dz)
        if world.terrain.has_holes and _avoids_holes(actor):
            dx = 0.0 if _is_over_hole(world, actor, actor.x + dx, actor.z) else dx
            dz = 0.0 if _is_over_hole(world, actor, actor.x, actor.z + dz) else dz
        if has_obstacles := _collides_with_obstacles(world, actor):
            dx, dz = _clip_to_obstacles(world, actor, dx, dz)
        if (dx or dz) and (has_obstacles or world.terrain.has_walls or world.index.platforms):
            dx, dz = world.collision.clip_step(world, actor, dx, dz)
        x, z, is_free = actor.x + dx, actor.z + dz, actor.action is Action.FREE
        if not (dx or dz) or (is_free and actor.behaviour.before_step(world, actor, x, z)):
            return
    world.index.move_to(actor, f32(actor.x + dx), f32(actor.z + dz) if dz else actor.z)


def _move_linked(world: StageWorld, actor: Actor, victim: Actor, dx: float, dz: float) -> None:
    """Move an actor together with the one that it grabs, as far as both can go."""
    x, z, apart_x, apart_z = victim.x, victim.z, victim.x - actor.x, victim.z - actor.z
    try_move(world, victim, dx, dz)
    try_move(world, actor, victim.x - x, victim.z - z)
    world.index.move_to(victim, f32(actor.x + apart_x), f32(actor.z + apart_z))


def shift(world: StageWorld, actor: Actor, by: Shift) -> None:
    actor.y = f32(actor.y + by.up)
    world.index.move_to(actor, f32(actor.x + by.forward * actor.facing), f32(actor.z + by.right))


def can_stand(world: StageWorld, actor: Actor, x: float, z: float) -> bool:
    """Return whether (x, z) is free of walls, obstacles and platforms for this actor."""
    feels = actor.subject_to
    if feels.feels_walls and world.terrain.wall_at(x, z) > max(actor.y, 0.0):
        return False
    if _collides_with_obstacles(world, actor) and _obstacle_at(world, actor, x, z):
        return False
    if feels.feels_platforms and (blocker := blocking_platform(world, actor, x, z)):
        return blocker is platform_below(world, actor, x, z, actor.y + GROUND_TOLERANCE)
    return True


# The 2011 rules: a whole step each time that the actor thinks.


def ride_by_speed(world: StageWorld, actor: Actor) -> None:
    """Move a rider by its platform's velocity."""
    now, owner = world.state.tick, actor.motion.platform
    if not owner or (actor.grab.partner and actor.grab.partner.grab.is_walking):
        return
    if (owner.vx or owner.vz) and (owner.clock.next_think <= now or owner.clock.thought_at == now):
        top = top_at(world, owner, actor.x, actor.z)
        if top is not None and actor.y <= top + 0.5:
            _walk(world, actor, owner.vx, owner.vz)


def move_by_velocity(world: StageWorld, actor: Actor) -> None:
    """Move an actor by its whole velocity, on a tick on which it has thought."""
    if actor.clock.thought_at == world.state.tick and (actor.vx or actor.vz):
        _walk(world, actor, actor.vx, actor.vz)


def ride_by_frames(world: StageWorld, actor: Actor) -> None:
    """Move a rider by the root motion of its platform's frame."""
    now, owner = world.state.tick, actor.motion.platform
    if owner and now in (owner.due, owner.clock.animated_at) and actor.y <= top_of(owner) + 0.5:
        frames = owner.clip.frames
        is_about_to_advance = owner.animating and owner.clock.animated_at != now
        number = owner.frame + 1 if is_about_to_advance else owner.frame
        motion = frames[number if 0 <= number < len(frames) else 0].motion
        if motion and (motion.forward or motion.right):
            try_move(world, actor, motion.forward * owner.facing, motion.right)


def clip_step_2011(world: StageWorld, actor: Actor, dx: float, dz: float) -> tuple[float, float]:
    """Return what wall and platform collision leave of a step, by the 2011 rules.

    It looks two steps ahead for platforms, and closes in on a wall by half a pixel at a time.
    """
    x, z = actor.x, actor.z
    if actor.subject_to.feels_platforms and (
        owner := blocking_platform(world, actor, x + 2 * dx, z + 2 * dz)
    ):
        dx = 0.0 if (owner.x > x if dx > 0 else owner.x < x) else dx
        dz = 0.0 if (owner.z > z if dz > 0 else owner.z < z) else dz
    if _hits_wall(world, actor, x + dx, z):
        dx = min(max(dx, -_WALL_APPROACH), _WALL_APPROACH)
        dx = 0.0 if _hits_wall(world, actor, x + dx, z) else dx
    if _hits_wall(world, actor, x, z + dz):
        dz = min(max(dz, -_WALL_APPROACH), _WALL_APPROACH)
        dz = 0.0 if _hits_wall(world, actor, x, z + dz) else dz
    return dx, dz


# OpenBOR 4: half steps, added up and made at the end of each tick.


def plan_step(world: StageWorld, actor: Actor, dx: float, dz: float) -> None:
    """Add to the step that an actor makes at the end of this tick."""
    motion = actor.motion
    motion.step_x, motion.step_z = f32(motion.step_x + dx), f32(motion.step_z + dz)


def plan_velocity_step(world: StageWorld, actor: Actor) -> None:
    """Add one tick of an actor's velocity to its planned step."""
    if actor.vx or actor.vz:
        motion, share = actor.motion, actor.motion.speed_factor / 2
        if motion.step_x or motion.step_z:
            plan_step(world, actor, actor.vx * share, actor.vz * share)
        else:
            motion.step_x, motion.step_z = actor.vx * share, actor.vz * share


def apply_planned_step(world: StageWorld, actor: Actor) -> None:
    """Move an actor with its platform, which moves first, then by its planned step. Once a tick."""
    now, clock, motion = world.state.tick, actor.clock, actor.motion
    if clock.moved_at == now:
        return
    x, z, clock.moved_at = actor.x, actor.z, now
    if owner := motion.platform:
        apply_planned_step(world, owner)
        dx, dz = owner.motion.carry
        if actor.grab.partner and actor.grab.is_holding:
            _move_linked(world, actor, actor.grab.partner, dx, dz)
        elif not actor.grab.partner and (dx or dz):
            try_move(world, actor, dx, dz)
    if clock.next_move <= now and clock.frozen_until <= now:
        clock.next_move = now + 1
        if motion.step_x or motion.step_z:
            _walk(world, actor, motion.step_x, motion.step_z)
    motion.step_x = motion.step_z = 0.0
    if world.index.platforms:
        motion.carry = (f32(actor.x - x), f32(actor.z - z))


def clip_step_4(world: StageWorld, actor: Actor, dx: float, dz: float) -> tuple[float, float]:
    """Return what wall and platform collision leave of a step, by OpenBOR 4's rules.

    Each axis is tested alone, which slides the actor along a wall, and then both together.
    """
    x, z = actor.x, actor.z
    checks_platforms = actor.subject_to.feels_platforms and bool(world.index.platforms)
    if _hits_wall(world, actor, x + dx, z) or (
        checks_platforms and blocking_platform(world, actor, x + dx, z)
    ):
        dx = 0.0
    if _hits_wall(world, actor, x, z + dz) or (
        checks_platforms and blocking_platform(world, actor, x, z + dz)
    ):
        dz = 0.0
    return (dx, dz) if can_stand(world, actor, x + dx, z + dz) else (0.0, 0.0)


def _walk(world: StageWorld, actor: Actor, dx: float, dz: float) -> None:
    if actor.grab.is_walking and actor.grab.partner:
        _move_linked(world, actor, actor.grab.partner, dx, dz)
    else:
        try_move(world, actor, dx, dz)


def _clip_to_limits(world: StageWorld, actor: Actor, dx: float, dz: float) -> tuple[float, float]:
    """Return a step cut to the stage's depth limits and the screen's edges."""
    terrain, feels, z = world.terrain, actor.subject_to, actor.z + dz
    if dz or world.collision.pulls_into_depth:
        if z < terrain.far and feels.feels_far_limit:
            dz = terrain.far - actor.z
        elif z > terrain.near and feels.feels_near_limit:
            dz = terrain.near - actor.z
    if feels.feels_screen:
        left = world.memory.camera_x + _SCREEN_MARGIN
        right = world.memory.camera_x + terrain.screen_width - _SCREEN_MARGIN
        dx = min(max(dx, left - actor.x), right - actor.x)
    return dx, dz


def _avoids_holes(actor: Actor) -> bool:
    is_ai_walking = actor.action is Action.FREE and actor.player is None and not actor.is_in_air
    motion = actor.clip_frame.motion
    ignores_holes = actor.stats.ignores_holes or bool(motion and motion.hover)
    return is_ai_walking and actor.subject_to.feels_holes and not ignores_holes


def _is_over_hole(world: StageWorld, actor: Actor, x: float, z: float) -> bool:
    return world.terrain.floor_at(x, z) < 0 and not platform_below(world, actor, x, z, actor.y)


def _hits_wall(world: StageWorld, actor: Actor, x: float, z: float) -> bool:
    return actor.subject_to.feels_walls and world.terrain.wall_at(x, z) > max(actor.y, 0.0)


def _collides_with_obstacles(world: StageWorld, actor: Actor) -> bool:
    index = world.index
    if not (actor.subject_to.feels_obstacles and (index.obstacles.actors or index.traps.actors)):
        return False
    # An enemy that is trapped inside one, off the screen perhaps, would hold the stage up for good.
    is_finding_its_way = (
        actor.action is Action.FREE and actor.player is None and (actor.vx or actor.vz)
    )
    return not (is_finding_its_way and _obstacle_at(world, actor, actor.x, actor.z))


def _obstacle_at(world: StageWorld, actor: Actor, x: float, z: float) -> Actor | None:
    found = world.index.within_reach(actor, x, z, SOLID)
    return found[0] if found and found[0].clip_frame.platform is None else None


def _clip_to_obstacles(
    world: StageWorld, actor: Actor, dx: float, dz: float
) -> tuple[float, float]:
    """Return a step without its parts that lead into an obstacle."""
    x, z = actor.x, actor.z
    if dx and (other := _obstacle_at(world, actor, x + dx, z)) and (other.x - x) * dx >= 0:
        dx = 0.0
    if dz and (other := _obstacle_at(world, actor, x, z + dz)) and (other.z - z) * dz >= 0:
        dz = 0.0
    return dx, dz
