"""What stops a step on a stage: its limits, the screen, holes, obstacles, platforms and walls."""

from typing import Final

from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import IGNORE_HOLES, OBSTACLE, PLAYER, TRAP
from engine.sim.stage.hooks import X_PLANE, Z_PLANE
from engine.sim.stage.platforms import GROUND_TOLERANCE, blocking_platform, platform_below, top_of
from engine.sim.stage.playback import play_role
from engine.sim.stage.traits import (
    FAR_LIMIT,
    HOLES,
    NEAR_LIMIT,
    OBSTACLES,
    PLATFORMS,
    SCREEN,
    WALLS,
)
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

NO_STEP: Final = 0
FULL_STEP: Final = 1
PART_STEP: Final = 2

_SOLID: Final = OBSTACLE | TRAP
_SCREEN_MARGIN: Final = 10
_WALL_APPROACH: Final = 0.5


def try_move(world: StageWorld, actor: Actor, wanted_x: float, wanted_z: float) -> int:
    """Move an actor as far as collision allows, and return how much of the step it made."""
    if not actor.behaviour.collides:
        world.index.move_to(actor, f32(actor.x + wanted_x), f32(actor.z + wanted_z))
        return FULL_STEP
    if not (wanted_x or wanted_z) or (
        actor.type & PLAYER and actor.behaviour.before_step(world, actor)
    ):
        return NO_STEP
    terrain, subject_to = world.terrain, actor.traits.subject_to
    dx, dz = _clip_to_limits(world, actor, wanted_x, wanted_z)
    avoids_holes = terrain.has_holes and _avoids_holes(actor)
    if avoids_holes:
        dz = 0.0 if is_over_hole(world, actor, actor.x, f32(actor.z + dz)) else dz
        dx = 0.0 if is_over_hole(world, actor, f32(actor.x + dx), actor.z) else dx
    if (dx or dz) and subject_to & OBSTACLES and world.index.types & _SOLID:
        dx, dz = _clip_to_obstacles(world, actor, dx, dz)
    if (dx or dz) and (terrain.has_walls or world.index.platforms):
        dx, dz = world.collision.clip_step(world, actor, dx, dz)
    x, z = f32(actor.x + dx), f32(actor.z + dz)
    if not (dx or dz) or (
        world.collision.checks_destination and not can_stand(world, actor, x, z, not avoids_holes)
    ):
        return NO_STEP
    world.index.move_to(actor, x, z)
    if actor.hooks:
        if dx:
            world.scripts.fire(actor, "onmovexscript")
        if dz:
            world.scripts.fire(actor, "onmovezscript")
    return FULL_STEP if dx == wanted_x and dz == wanted_z else PART_STEP


def can_stand(world: StageWorld, actor: Actor, x: float, z: float, over_holes: bool) -> bool:
    """Return whether an actor may be put at (x, z). Over a hole, that is `over_holes`."""
    terrain, subject_to = world.terrain, actor.traits.subject_to
    if x == actor.x and z == actor.z:
        return True
    if z != actor.z and (
        (z < terrain.far and subject_to & FAR_LIMIT)
        or (z > terrain.near and subject_to & NEAR_LIMIT)
    ):
        return False
    if subject_to & SCREEN:
        left, margin = world.memory.camera_x, _SCREEN_MARGIN / 2
        if not left + margin <= x <= left + terrain.screen_width - margin:
            return False
    if terrain.has_holes and subject_to & HOLES and is_over_hole(world, actor, x, z):
        return over_holes
    if subject_to & OBSTACLES and _obstacle_at(world, actor, x, z):
        return False
    if subject_to & PLATFORMS and world.index.platforms and _is_inside_platform(world, actor, x, z):
        return False
    return not _hits_wall(world, actor, x, z)


def is_over_hole(world: StageWorld, actor: Actor, x: float, z: float) -> bool:
    """Return whether there is a hole at (x, z), with no wall or platform to carry the actor."""
    return (
        world.terrain.has_hole(x, z)
        and world.terrain.first_wall(x, z) is None
        and platform_below(world, actor, x, z, actor.y) is None
    )


def clip_step_2011(world: StageWorld, actor: Actor, dx: float, dz: float) -> tuple[float, float]:
    """Return what wall and platform collision leave of a step, by the 2011 rules.

    It looks two steps ahead for platforms, and closes in on a wall by half a pixel at a time.
    """
    x, z = actor.x, actor.z
    if actor.traits.subject_to & PLATFORMS and (
        owner := blocking_platform(world, actor, x + 2 * dx, z + 2 * dz)
    ):
        dx = 0.0 if (owner.x > x if dx > 0 else owner.x < x) else dx
        dz = 0.0 if (owner.z > z if dz > 0 else owner.z < z) else dz
    if _hits_wall(world, actor, x + dx, z):
        dx = min(max(dx, -_WALL_APPROACH), _WALL_APPROACH)
        dx = 0.0 if _is_stopped_by_wall(world, actor, x + dx, z, X_PLANE) else dx
    if _hits_wall(world, actor, x, z + dz):
        dz = min(max(dz, -_WALL_APPROACH), _WALL_APPROACH)
        dz = 0.0 if _is_stopped_by_wall(world, actor, x, z + dz, Z_PLANE) else dz
    return dx, dz


def clip_step_4(world: StageWorld, actor: Actor, dx: float, dz: float) -> tuple[float, float]:
    """Return what wall and platform collision leave of a step, by OpenBOR 4's rules.

    Each axis is tested alone, which slides the actor along a wall.
    """
    x, z = f32(actor.x + dx), f32(actor.z + dz)
    if actor.traits.subject_to & PLATFORMS and world.index.platforms:
        dx = 0.0 if dx and _is_stopped_by_platform(world, actor, x, actor.z, X_PLANE) else dx
        dz = 0.0 if dz and _is_stopped_by_platform(world, actor, actor.x, z, Z_PLANE) else dz
    x, z = f32(actor.x + dx), f32(actor.z + dz)
    dx = 0.0 if dx and _is_stopped_by_wall(world, actor, x, actor.z, X_PLANE) else dx
    dz = 0.0 if dz and _is_stopped_by_wall(world, actor, actor.x, z, Z_PLANE) else dz
    return dx, dz


def _clip_to_limits(world: StageWorld, actor: Actor, dx: float, dz: float) -> tuple[float, float]:
    """Return a step cut to the stage's depth limits and the screen's edges."""
    terrain, subject_to = world.terrain, actor.traits.subject_to
    if dz or world.collision.pulls_into_depth:
        z = f32(actor.z + dz)
        is_too_far = z < terrain.far and subject_to & FAR_LIMIT
        if is_too_far or (z > terrain.near and subject_to & NEAR_LIMIT):
            dz = f32((terrain.far if is_too_far else terrain.near) - actor.z)
            world.scripts.fire(actor, "onblockzscript")
    if subject_to & SCREEN:
        x, camera = f32(actor.x + dx), world.memory.camera_x
        left = f32(camera + _SCREEN_MARGIN)
        right = f32(camera + (terrain.screen_width - _SCREEN_MARGIN))
        if not left <= x <= right:
            dx = f32((left if x < left else right) - actor.x)
            world.scripts.fire(actor, "onblocksscript")
    return dx, dz


def _avoids_holes(actor: Actor) -> bool:
    traits, motion = actor.traits, actor.clip_frame.motion
    is_ai_walking = bool(actor.stance.idling) and not (actor.type & PLAYER or actor.is_in_air)
    hovers = motion is not None and motion.hover is not None and motion.hover > 0
    ignores_holes = hovers or bool(traits.walking & IGNORE_HOLES)
    return is_ai_walking and bool(traits.subject_to & HOLES) and not ignores_holes


def _hits_wall(world: StageWorld, actor: Actor, x: float, z: float) -> bool:
    feels_walls = world.terrain.has_walls and bool(actor.traits.subject_to & WALLS)
    return feels_walls and world.terrain.wall_at(x, z) > max(actor.y, 0.0)


def _is_stopped_by_wall(world: StageWorld, actor: Actor, x: float, z: float, plane: int) -> bool:
    wall = world.terrain.tallest_wall(x, z) if actor.traits.subject_to & WALLS else None
    if wall is None or wall.height <= actor.y:
        return False
    kind: int = actor.fighter.wall_damage_kind
    is_thrown_in = actor.is_falling and (kind < 0 or kind == wall.kind)
    world.scripts.fire_for_terrain(actor, "onblockwscript", wall, plane)
    _show_crash(world, actor, "hitwall", is_thrown_in)
    return True


def _is_stopped_by_platform(
    world: StageWorld, actor: Actor, x: float, z: float, plane: int
) -> bool:
    if owner := blocking_platform(world, actor, x, z):
        is_thrown_in = actor.is_falling
        world.scripts.fire(actor, "onblockpscript", {"plane": plane, "platform": owner.handle})
        _show_crash(world, actor, "hitplatform", is_thrown_in)
    return owner is not None


def _show_crash(world: StageWorld, actor: Actor, role: str, is_thrown_in: bool) -> None:
    """Play the animation for falling against something, the first time in a fall."""
    if is_thrown_in and not actor.motion.has_hit_wall:
        play_role(world, actor, role)
        actor.motion.has_hit_wall = True


def _is_inside_platform(world: StageWorld, actor: Actor, x: float, z: float) -> bool:
    """Return whether a platform is in the way at (x, z), and too high to step onto."""
    blocker = blocking_platform(world, actor, x, z)
    if blocker is None:
        return False
    under = platform_below(world, actor, x, z, actor.y + GROUND_TOLERANCE)
    return under is None or (
        under is not blocker and abs(actor.y - top_of(under)) > GROUND_TOLERANCE
    )


def _obstacle_at(world: StageWorld, actor: Actor, x: float, z: float) -> Actor | None:
    found = world.index.first_within_reach(actor, x, z, _SOLID)
    area = found.clip_frame.platform_area if found else None
    return None if area is not None and area.height else found


def _clip_to_obstacles(
    world: StageWorld, actor: Actor, dx: float, dz: float
) -> tuple[float, float]:
    """Return a step without its parts that lead into an obstacle."""
    scripts, z, is_falling = world.scripts, f32(actor.z + dz), actor.is_falling
    beside = _obstacle_at(world, actor, f32(actor.x + dx), actor.z)
    if beside and (beside.x >= actor.x if dx > 0 else beside.x <= actor.x):
        dx = 0.0
        scripts.fire(actor, "onblockoscript", {"plane": X_PLANE, "obstacle": beside.handle})
        _show_crash(world, actor, "hitobstacle", is_falling)
    else:
        beside = None
    other = _obstacle_at(world, actor, actor.x, z)
    if other and (other.z >= actor.z if dz > 0 else other.z <= actor.z):
        dz = 0.0
        if other is not beside:
            scripts.fire(actor, "onblockoscript", {"plane": Z_PLANE, "obstacle": other.handle})
        _show_crash(world, actor, "hitobstacle", is_falling)
    return dx, dz
