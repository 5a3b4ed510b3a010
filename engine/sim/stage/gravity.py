"""Gravity on a stage: an actor's base, falling, bouncing and landing."""

from typing import Final

from engine.model.animation import Motion
from engine.model.base import Id
from engine.model.commands import Create, Launch
from engine.model.events import EventKind
from engine.sim.animation import skip_to_marker
from engine.sim.stage.actor import Action, Actor
from engine.sim.stage.float32 import f32
from engine.sim.stage.platforms import (
    GROUND_TOLERANCE,
    highest,
    platform_below,
    platforms_at,
    top_at,
    top_of,
)
from engine.sim.stage.world import StageWorld
from engine.terrain.stage import BOTTOMLESS

_TOUCHING: Final = 0.1
_DUSTY_FALL: Final = -1
_BOUNCE_QUAKE: Final = 4


def toss(world: StageWorld, actor: Actor, speed: float) -> None:
    """Throw an actor upwards at this speed."""
    if speed:
        actor.vy, actor.y = f32(speed), f32(actor.y + 0.5)
        actor.clock.next_fall = world.state.tick + 1


def launch(world: StageWorld, actor: Actor, speeds: Launch) -> None:
    """Give an actor a jumpframe's speeds, relative to the way that it faces."""
    toss(world, actor, speeds.up)
    actor.vx, actor.vz = f32(speeds.forward * actor.facing), f32(speeds.right)


def create(world: StageWorld, parent: Actor, command: Create) -> Actor | None:
    """Spawn the actor that a create command names, relative to its parent."""
    x, y = parent.x + command.forward * parent.facing, parent.y + command.up
    child = world.spawn(command.object, x, y, parent.z + command.right, parent.facing)
    if child and child.subject_to.keeps_base:
        child.floor = child.y
    return child


def spawn_dust(world: StageWorld, actor: Actor, dust: Id) -> None:
    if dust and (cloud := create(world, actor, Create(dust))):
        cloud.is_effect = True


def move(world: StageWorld, actor: Actor, motion: Motion) -> None:
    """Apply a frame's root motion. `up` is ignored if the animation's first frame hovers."""
    if motion.forward or motion.right:
        world.collision.displace(world, actor, motion.forward * actor.facing, motion.right)
    first = actor.clip.frames[0].motion
    if first is None or first.hover is None or first.hover < world.physics.min_hover:
        actor.floor = f32(actor.floor + motion.up)
        actor.lift = actor.lift + motion.up if motion.up else 0
    elif actor.floor <= 0:
        actor.floor = f32(first.hover)


def find_base(world: StageWorld, actor: Actor) -> None:
    """Set the height that an actor would rest at, from the walls, holes and platforms under it."""
    feels, rules, terrain = actor.subject_to, world.physics, world.terrain
    under = None
    if feels.feels_platforms and (world.index.platforms or actor.motion.platform):
        under = rules.find_platform(world, actor)
    if feels.keeps_base:
        return
    hover, rises = -1, 0
    if (motion := actor.clip_frame.motion) is not None:
        rises = motion.up
        if motion.hover is not None and motion.hover >= rules.min_hover:
            hover = motion.hover
    wall = 0.0
    if terrain.has_walls and feels.feels_walls:
        reach = rules.wall_reach if actor.behaviour.mounts_walls else 0.0
        wall = terrain.wall_at(actor.x, actor.z, actor.y + reach)
    if feels.feels_holes and (terrain.has_holes or actor.floor == BOTTOMLESS):
        _check_holes(world, actor, is_carried=bool(wall or under), hovers=hover >= 0)
    if actor.floor == BOTTOMLESS and not wall:
        return
    if under or wall or hover >= 0:
        actor.floor = f32(max(hover + actor.lift, 0) + (top_of(under) if under else wall))
    elif not rises:
        actor.floor = 0.0


def fall(world: StageWorld, actor: Actor) -> bool:
    """Run one step of an actor's flight if it is due. Return True if the actor is gone."""
    now = world.state.tick
    is_at_rest = actor.y == actor.floor and not actor.vy and not actor.is_falling
    if is_at_rest or now < actor.clock.next_fall:
        return False
    _fly(world, actor)
    # Each of these can show a frame that moves the actor, so the next tests it afresh.
    if actor.vy <= 0:
        skip_to_marker(world, actor, actor.clip.dropframe)
    has_walked_off = actor.action is Action.FREE and not _is_supported(world, actor)
    if has_walked_off and actor.behaviour.walk_off(world, actor):
        actor.motion.platform = None
    if actor.vy <= 0 and actor.y - actor.floor < _TOUCHING:
        _land(world, actor)
    actor.clock.next_fall = now + world.physics.fall_period
    return actor.is_gone


def update_height(world: StageWorld, actor: Actor) -> None:
    """Find the base and apply gravity, once a tick. A rider has its platform do so first."""
    now, clock = world.state.tick, actor.clock
    if clock.fell_at != now:
        clock.fell_at = now
        find_base(world, actor)
        if clock.frozen_until <= now:
            fall(world, actor)
            if clock.next_fall <= now:
                clock.next_fall = now + 1


def stick_to_platform(world: StageWorld, actor: Actor) -> Actor | None:
    """Keep a rider on its platform until it jumps or leaves, and return the platform under it."""
    found = platforms_at(world, actor, actor.x, actor.z)
    below = [it for it in found if top_of(it) < actor.y + GROUND_TOLERANCE and it.y < actor.y]
    under, ridden = highest(below), actor.motion.platform
    if under:
        update_height(world, under)
    if not under or actor.vy > 0 or (ridden and top_at(world, ridden, actor.x, actor.z) is None):
        ridden = None
    if under and not ridden and actor.y <= top_of(under):
        ridden = under
    actor.motion.platform = ridden
    if ridden:
        update_height(world, ridden)
        actor.y = actor.floor = top_of(ridden)
    return under


def stay_above_platform(world: StageWorld, actor: Actor) -> Actor | None:
    """Lift a rider whose platform has risen past its feet, and return the platform under it."""
    top = top_at(world, actor.motion.platform, actor.x, actor.z) if actor.motion.platform else None
    if top is not None and actor.y < top:
        actor.y = actor.floor = f32(top + 0.5)
    else:
        actor.motion.platform = platform_below(world, actor, actor.x, actor.z, actor.y + 1)
    return actor.motion.platform


def _check_holes(world: StageWorld, actor: Actor, is_carried: bool, hovers: bool) -> None:
    """Remove an actor's base over a hole, and restore it once the actor is clear."""
    opening = actor.y - world.physics.hole_reach
    if not is_carried and world.terrain.has_hole(actor.x, actor.z, opening):
        if not hovers:
            actor.floor = BOTTOMLESS
            actor.release_grab()
    elif actor.floor == BOTTOMLESS:
        if actor.y >= 0:
            actor.floor = 0.0
        else:
            actor.stop()


def _fly(world: StageWorld, actor: Actor) -> None:
    """Advance an actor's height and vertical speed. Meeting a platform overhead stops it."""
    rules, setting, motion = world.physics, world.setting, actor.motion
    is_capped = actor.vy > 0 and actor.subject_to.feels_platforms and rules.hits_head(world, actor)
    speed = 0.0 if is_capped and not motion.has_bumped_head else actor.vy
    pull = (
        rules.pull(setting.gravity, actor.stats.antigravity)
        if actor.subject_to.feels_gravity
        else 0.0
    )
    duration = rules.fall_period / 2
    motion.has_bumped_head = is_capped
    actor.y = f32(actor.y + speed * duration)
    actor.vy = f32(min(max(speed + pull * duration, setting.fastest_fall), setting.fastest_rise))


def _is_supported(world: StageWorld, actor: Actor) -> bool:
    """Return whether an actor is on its base, or on a platform one pixel further back."""
    if abs(actor.y - actor.floor) <= GROUND_TOLERANCE:
        return True
    behind = platform_below(world, actor, actor.x, actor.z - 1, actor.y)
    return behind is not None and actor.y - top_of(behind) <= GROUND_TOLERANCE


def _land(world: StageWorld, actor: Actor) -> None:
    """End a fall at the base: show the impact, bounce or stop, then take any landing damage."""
    divisor, damage = _bounce_divisor(world, actor), actor.damage
    actor.y, actor.is_falling, actor.motion.has_bumped_head = actor.floor, False, False
    _show_impact(world, actor, bounces=bool(divisor))
    if divisor:
        toss(world, actor, -actor.vy / divisor)
        actor.vx, actor.vz = f32(actor.vx / divisor), f32(actor.vz / divisor)
    else:
        actor.vy = 0.0
        if not _frame_lifts(world, actor):
            actor.stop()
    _board_platform(world, actor)
    skip_to_marker(world, actor, actor.clip.landframe, world.physics.dust_before_landframe)
    if (owed := damage.on_landing) > 0 and not actor.is_dead:
        damage.on_landing, damage.is_blasted = 0, False
        actor.behaviour.lose_health(world, actor, owed)


def _bounce_divisor(world: StageWorld, actor: Actor) -> float:
    """Return what this landing divides an actor's speeds by, or 0 if it does not bounce."""
    can_bounce = actor.subject_to.bounces and not actor.damage.lands_safely
    is_hard = actor.vy < -world.physics.bounce_above
    return f32(actor.animation.bounce) if can_bounce and is_hard else 0.0


def _show_impact(world: StageWorld, actor: Actor, bounces: bool) -> None:
    """Spawn dust under an actor that was knocked down, and report a bounce's sound and quake."""
    if actor.is_down and actor.vy < _DUSTY_FALL:
        spawn_dust(world, actor, actor.fighter.fall_dust)
    if bounces:
        world.play_sound(actor, stock="fall")
        if not actor.fighter.no_quake:
            world.report(EventKind.QUAKE, actor, str(_BOUNCE_QUAKE))


def _frame_lifts(world: StageWorld, actor: Actor) -> bool:
    """Return whether the current frame raises the actor or holds it off the ground."""
    if (motion := actor.clip_frame.motion) is None:
        return False
    return motion.up > 0 or (motion.hover is not None and motion.hover >= world.physics.min_hover)


def _board_platform(world: StageWorld, actor: Actor) -> None:
    """Make an actor that has come to rest on a platform its rider."""
    if actor.subject_to.feels_platforms and not actor.motion.platform:
        under = platform_below(world, actor, actor.x, actor.z, actor.y + 0.001)
        if under and actor.y <= top_of(under):
            actor.motion.platform = under
