"""Gravity on a stage: an actor's base, falling, bouncing and landing."""

from typing import Final

from engine.model.animation import Motion
from engine.model.commands import Launch
from engine.model.events import EventKind
from engine.sim.animation import skip_to_marker
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.platforms import (
    GROUND_TOLERANCE,
    blocking_platform,
    highest,
    platform_below,
    platforms_at,
    top_at,
    top_of,
)
from engine.sim.stage.playback import play_role
from engine.sim.stage.traits import (
    BASE_MAPS,
    GRAVITY,
    HOLES,
    KEEPS_BASE,
    PLATFORMS,
    REBOUNDS,
    WALLS,
)
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32
from engine.terrain.stage import BOTTOMLESS

_EDGE_RANGE: Final = 8.0
_TOUCHING: Final = 0.1
_DUSTY_FALL: Final = -1
_BOUNCE_QUAKE: Final = 4


def toss(world: StageWorld, actor: Actor, speed: float) -> None:
    """Throw an actor upwards at this speed."""
    if speed:
        actor.vy, actor.y = f32(speed), f32(actor.y + 0.5)
        actor.clock.next_fall = world.now + 1


def launch(world: StageWorld, actor: Actor, speeds: Launch) -> None:
    """Give an actor a jumpframe's speeds, relative to the way that it faces."""
    toss(world, actor, speeds.up)
    actor.vx, actor.vz = f32(actor.ahead(speeds.forward)), f32(speeds.right)


def move(world: StageWorld, actor: Actor, motion: Motion) -> None:
    """Apply a frame's root motion. `up` is ignored if the animation's first frame hovers."""
    if motion.forward or motion.right:
        world.collision.displace(world, actor, actor.ahead(motion.forward), motion.right)
    first = actor.clip.frames[0].motion
    if first is None or first.hover is None or first.hover < world.physics.min_hover:
        actor.floor = f32(actor.floor + motion.up)
        actor.lift = actor.lift + motion.up if motion.up else 0
    elif actor.floor <= 0:
        actor.floor = f32(first.hover)


def find_base(world: StageWorld, actor: Actor) -> None:
    """Set the height that an actor would rest at, from the terrain and the platforms under it."""
    subject_to, rules, terrain = actor.traits.subject_to, world.physics, world.terrain
    under = None
    if not subject_to & PLATFORMS:
        actor.motion.platform = None
    elif world.index.platforms or actor.motion.platform:
        under = rules.find_platform(world, actor)
    if subject_to & KEEPS_BASE:
        return
    hover, rises = -1, 0
    if (motion := actor.clip_frame.motion) is not None:
        rises = motion.up
        if motion.hover is not None and motion.hover >= rules.min_hover:
            hover = motion.hover
    wall, slope = 0.0, BOTTOMLESS
    if terrain.has_walls and subject_to & WALLS:
        wall = terrain.wall_at(actor.x, actor.z, actor.y + rules.wall_reach)
    if terrain.has_slopes and subject_to & BASE_MAPS:
        slope = terrain.slope_at(actor.x, actor.z)
    if subject_to & HOLES and slope == BOTTOMLESS and (terrain.has_holes or actor.floor == slope):
        _check_holes(world, actor, is_carried=bool(wall or under), hovers=hover >= 0)
    if actor.floor == BOTTOMLESS and not wall:
        return
    if under is None and wall > max(actor.y, 0.0) and _flies_into_walls(actor):
        actor.floor = 0.0
    elif under or wall or hover >= 0:
        actor.floor = f32(max(hover + actor.lift, 0) + (top_of(under) if under else wall))
    elif not rises:
        actor.floor = 0.0
    if slope > actor.floor:
        actor.floor = slope
        if actor.vy <= 0 and actor.y - slope <= GROUND_TOLERANCE:
            actor.y = slope


def fall(world: StageWorld, actor: Actor) -> None:
    """Run one step of an actor's flight if it is due."""
    is_at_rest = actor.y == actor.floor and actor.vy == 0 and not actor.is_falling
    if is_at_rest or world.now < actor.clock.next_fall:
        return
    _fly(world, actor)
    # Each of these can show a frame that moves the actor, so the next tests it afresh.
    if actor.vy <= 0 and not actor.is_bound_with(flags.BIND_BARS_DROPFRAME):
        skip_to_marker(world, actor, actor.clip.dropframe)
    if actor.vy:
        world.scripts.fire(actor, "onmoveascript")
    if actor.stance.idling and actor.has_role("walkoff") and not _is_supported(world, actor):
        actor.action, actor.stance.idling, actor.stance.ducking = Action.WALK_OFF, 0, 0
        play_role(world, actor, "walkoff")
        actor.motion.platform = None
    is_down = actor.vy <= 0 and actor.y - actor.floor < _TOUCHING
    if is_down and not actor.is_bound_with(flags.BIND_BARS_LANDING):
        _land(world, actor)
    if world.physics.fall_period > 1:
        actor.clock.next_fall = world.now + world.physics.fall_period


def update_height(world: StageWorld, actor: Actor) -> None:
    """Find the base and apply gravity, once a tick. A rider has its platform do so first."""
    now, clock = world.now, actor.clock
    if clock.fell_at != now:
        clock.fell_at = now
        find_base(world, actor)
        if actor.stats.shows_edges:
            actor.stance.edge = edge_beside(world, actor) if actor.y <= actor.floor else 0
        if not world.is_frozen(actor):
            fall(world, actor)
            if clock.next_fall <= now:
                clock.next_fall = now + 1


def edge_beside(world: StageWorld, actor: Actor) -> int:
    """Return on which side the ground drops away next to an actor. In depth, that is both."""
    along, across = actor.fighter.edge_range
    along, across = max(along, _EDGE_RANGE), max(across, _EDGE_RANGE / 2)
    if _drops_away(world, actor, actor.x - along, actor.z):
        return flags.LEFT_EDGE
    if _drops_away(world, actor, actor.x + along, actor.z):
        return flags.RIGHT_EDGE
    in_depth = any(_drops_away(world, actor, actor.x, actor.z + it) for it in (-across, across))
    return flags.LEFT_EDGE | flags.RIGHT_EDGE if in_depth else 0


def _drops_away(world: StageWorld, actor: Actor, x: float, z: float) -> bool:
    terrain, under = world.terrain, platform_below(world, actor, x, z, actor.y + 1)
    ground = max(terrain.wall_at(x, z), terrain.slope_at(actor.x, actor.z))
    ground = max(ground, top_of(under)) if under else ground
    return ground < actor.y - 1 and blocking_platform(world, actor, x, z) is None


def _flies_into_walls(actor: Actor) -> bool:
    """Return whether a wall that is taller than the actor does not lift it, as with missiles."""
    is_bomb = actor.fuse & (flags.EXPLODES_ON_GROUND | flags.HAS_HIT)
    return bool(is_bomb or actor.traits.subject_to & REBOUNDS)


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
    if not is_carried and (hole := world.terrain.hole_at(actor.x, actor.z, opening)):
        world.scripts.fire_for_terrain(actor, "inholescript", hole)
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
    rules, setting, motion, traits = world.physics, world.setting, actor.motion, actor.traits
    is_rising = actor.vy > 0 and traits.subject_to & PLATFORMS and world.index.platforms
    overhead = rules.find_overhead(world, actor) if is_rising else None
    if overhead is not None and not motion.has_bumped_head:
        actor.vy = 0.0
        world.scripts.fire(actor, "onblockascript", {"obstacle": overhead.handle})
    motion.has_bumped_head = overhead is not None
    pull = 0.0
    if traits.subject_to & GRAVITY and not actor.clip.dives:
        pull = setting.gravity * (1 - traits.antigravity)
        pull = f32(pull) if rules.rounds_gravity else pull
    duration = rules.fall_period / 2
    actor.y = f32(actor.y + actor.vy * duration)
    actor.vy = min(max(f32(actor.vy + pull * duration), setting.fastest_fall), setting.fastest_rise)


def _is_supported(world: StageWorld, actor: Actor) -> bool:
    """Return whether an actor is on its base, or on a platform one pixel further back."""
    if abs(actor.y - actor.floor) <= GROUND_TOLERANCE:
        return True
    behind = platform_below(world, actor, actor.x, actor.z - 1, actor.y)
    return behind is not None and actor.y - top_of(behind) <= GROUND_TOLERANCE


def _land(world: StageWorld, actor: Actor) -> None:
    """End a fall at the base: show the impact, bounce or stop, then take any landing damage."""
    motion = actor.motion
    actor.y, actor.is_falling, motion.has_hit_wall = actor.floor, False, False
    if actor.is_down and actor.vy < _DUSTY_FALL:
        world.spawn_effect(actor, actor.fighter.fall_dust, "DUST_FALL")
    if divisor := _bounce_divisor(world, actor):
        toss(world, actor, -actor.vy / divisor)
        actor.vx, actor.vz = f32(actor.vx / divisor), f32(actor.vz / divisor)
        world.play_sound(actor, stock="fall")
        if not actor.fighter.no_quake:
            world.memory.scenery.quake = _BOUNCE_QUAKE
            world.report(EventKind.QUAKE, actor, str(_BOUNCE_QUAKE))
    else:
        actor.vy = 0.0
        if not _frame_lifts(world, actor):
            actor.stop()
    _board_platform(world, actor)
    if not actor.is_bound_with(flags.BIND_BARS_LANDFRAME):
        skip_to_marker(world, actor, actor.clip.landframe, world.physics.dust_before_landframe)
    if actor.damage.on_landing > 0 and actor.health > 0 and not actor.is_dead:
        actor.behaviour.take_landing_damage(world, actor)
    motion.has_bumped_head = False


def lands_on_feet(world: StageWorld, actor: Actor) -> bool:
    """Return whether a thrown actor will land on its feet, by `autoland` or by its buttons."""
    landing = actor.damage.on_landing
    by_itself = landing == flags.LANDS_BY_ITSELF and world.setting.autoland == 1
    return by_itself or landing == flags.LANDS_BY_BUTTONS


def _bounce_divisor(world: StageWorld, actor: Actor) -> float:
    """Return what this landing divides an actor's speeds by, or 0 if it does not bounce."""
    is_hard = actor.vy < -world.physics.bounce_above
    can_bounce = is_hard and actor.traits.bounces and not lands_on_feet(world, actor)
    return f32(actor.animation.bounce) if can_bounce else 0.0


def _frame_lifts(world: StageWorld, actor: Actor) -> bool:
    """Return whether the current frame raises the actor or holds it off the ground."""
    if (motion := actor.clip_frame.motion) is None:
        return False
    return motion.up > 0 or (motion.hover is not None and motion.hover >= world.physics.min_hover)


def _board_platform(world: StageWorld, actor: Actor) -> None:
    """Make an actor that has come to rest on a platform its rider."""
    if world.index.platforms and actor.traits.subject_to & PLATFORMS and not actor.motion.platform:
        under = platform_below(world, actor, actor.x, actor.z, actor.y + 0.001)
        if under and actor.y <= top_of(under):
            actor.motion.platform = under
