"""How the AI gets to its goal: turning, steering, jumping, and getting round what blocks it."""

from typing import Final

from engine.behaviours.brawler.ai.flight import speeds_towards
from engine.behaviours.brawler.ai.goals import choose_goal
from engine.behaviours.brawler.gaits import go_idle, run, walk
from engine.behaviours.brawler.items import pick_up
from engine.behaviours.brawler.moves import jump, jump_role
from engine.behaviours.brawler.targets import find_item
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_reason
from engine.sim.stage import flags
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.platforms import platforms_at
from engine.sim.stage.playback import play_role
from engine.sim.stage.spatial_index import is_within_reach
from engine.sim.stage.traits import FAR_LIMIT, KEEPS_Z, NEAR_LIMIT, NEVER_TURNS, ROOTED, SECOND
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_CHASES: Final = flags.CHASE | flags.CHASE_X | flags.CHASE_Z
_DETOUR: Final = 40
_LEAST_REST: Final = SECOND // 5


def walk_about(world: StageWorld, actor: Actor, target: Actor | None) -> None:
    """Take one thought of a walk: face the target, choose a goal if it is time to, and steer."""
    traits, stance = actor.traits, actor.stance
    item = _wanted_item(world, actor) if world.index.types & flags.ITEM else None
    if not actor.vx:
        stance.is_running = False
    if _turn_to(world, actor, item or target):
        return
    if item and is_within_reach(actor, actor.x, actor.z, item) and abs(actor.floor - item.y) < 0.1:
        pick_up(world, actor, item)
    elif traits.subject_to & ROOTED:
        stance.idling = flags.PREPARED
    elif not (_try_jump(world, actor) or _try_detour(world, actor)):
        followed = item or target or actor.parent
        if actor.until < world.now:
            if item is None:
                followed = choose_goal(world, actor, target)
            else:
                _go_for_item(world, actor, item)
        _steer(world, actor, followed)


def _wanted_item(world: StageWorld, actor: Actor) -> Actor | None:
    """Return the item that the AI goes for. It looks for ten seconds in fifteen."""
    is_looking = (world.now // SECOND + int(actor.health / 3) + 1000) % 15 < 10
    return find_item(world, actor) if is_looking else None


def _go_for_item(world: StageWorld, actor: Actor, item: Actor) -> None:
    record_reason(world, actor, "goal", Phrase("It goes for the item {}", item.name))
    actor.ai.goal_x, actor.ai.goal_z, actor.stance.is_running = item.x, item.z, False
    actor.vx, actor.vz = speeds_towards(actor, item)
    show_walk(world, actor, item)


def _turn_to(world: StageWorld, actor: Actor, other: Actor | None) -> bool:
    """Face the target, or where a wanderer goes. Return True if that takes a `turn` animation."""
    traits, before = actor.traits, actor.yaw
    if traits.walking & flags.ANY_WALK == flags.WANDER:
        actor.face(actor.vx)
    elif other is not None and not (traits.subject_to & NEVER_TURNS or actor.stance.is_running):
        actor.face_actor(other)
    if actor.yaw == before or actor.stance.ducking or not actor.has_role("turn"):
        return False
    actor.action, actor.yaw = Action.TURN, before
    actor.stop()
    play_role(world, actor, "turn")
    return True


def _try_jump(world: StageWorld, actor: Actor) -> bool:
    """Jump onto a wall or over a hole that is just ahead, and return whether it did."""
    terrain, traits = world.terrain, actor.traits
    if not (actor.stats.can_jump and (terrain.has_walls or terrain.has_holes)):
        return False
    vz = actor.vz if traits.air_control & KEEPS_Z else 0.0
    for role in ("jump", "runjump"):
        if _needs_jump(world, actor, role, f32(actor.z + vz)):
            played = jump_role(actor, actor.stance.is_running or role == "runjump", True)
            forward = traits.jump_speed * traits.run_jump_length
            record_reason(world, actor, "goal", "It jumps at a wall or a hole that is in its way")
            jump(world, actor, traits.run_jump_height, forward, vz, played)
            return True
    return False


def _needs_jump(world: StageWorld, actor: Actor, role: str, z: float) -> bool:
    """Return whether a jump's range, which is its distance and its height, fits what is ahead."""
    move, terrain = actor.stats.move(role), world.terrain
    if move is None:
        return False
    wall = terrain.tallest_wall(f32(actor.x + actor.ahead(move.least)), z)
    if wall is not None and actor.y < wall.height <= actor.y + move.most:
        return True
    x = f32(actor.x + actor.ahead(2))
    is_open = terrain.has_hole(x, z) and terrain.first_wall(x, z) is None
    return (
        is_open
        and not platforms_at(world, actor, x, z)
        and not terrain.has_hole(f32(actor.x + actor.ahead(move.most)), z)
    )


def _try_detour(world: StageWorld, actor: Actor) -> bool:
    """Turn back at a depth limit, or aside when blocked for long. Return whether it did."""
    ai, traits, terrain = actor.ai, actor.traits, world.terrain
    if actor.until < world.now:
        return False
    z = f32(actor.z + actor.vz)
    is_past_near = actor.vz > 0 and z > terrain.near and traits.subject_to & NEAR_LIMIT
    is_past_far = actor.vz < 0 and z < terrain.far and traits.subject_to & FAR_LIMIT
    if (is_past_near or is_past_far) and not actor.vx:
        inset = terrain.screen_height // 10
        actor.vz = -actor.vz
        ai.goal_z = float(terrain.far + inset if actor.vz > 0 else terrain.near - inset)
    elif ai.blocked > (20 if traits.walking & _CHASES or traits.variety == "chase" else 40):
        _turn_aside(world, actor)
    else:
        return False
    ai.blocked = 0
    show_walk(world, actor, None)
    return True


def _turn_aside(world: StageWorld, actor: Actor) -> None:
    rng, ai, speed = world.state.rng, actor.ai, actor.traits.speed
    vx, vz = _sign(actor.vx) * speed, _sign(actor.vz) * speed / 2
    drawn = rng.fraction(1)
    if drawn > f32(0.6):
        actor.vx, actor.vz = -vz, vx
    elif drawn > f32(0.2):
        actor.vx, actor.vz = vz, -vx
    else:
        actor.vz = f32(f32(1 - rng.fraction(2)) * speed) / 2
        actor.vx = f32(f32(1 - rng.fraction(2)) * speed)
    actor.stance.is_running, actor.until = False, world.now + SECOND // 2
    ai.goal_x = f32(actor.x + _sign(actor.vx) * _DETOUR)
    ai.goal_z = f32(actor.z + _sign(actor.vz) * _DETOUR)
    record_reason(world, actor, "goal", "Its way is blocked, so it turns aside")


def _sign(number: float) -> float:
    return 1.0 if number > 0 else -1.0 if number < 0 else 0.0


def _steer(world: StageWorld, actor: Actor, followed: Actor | None) -> None:
    """Head for the goal, stop on each axis that has come to it, and set how long to keep it."""
    now, ai, traits, terrain = world.now, actor.ai, actor.traits, world.terrain
    if traits.subject_to & FAR_LIMIT:
        ai.goal_z = max(ai.goal_z, float(terrain.far))
    if traits.subject_to & NEAR_LIMIT:
        ai.goal_z = min(ai.goal_z, float(terrain.near))
    _head_for_goal(actor)
    was_moving = bool(actor.vx or actor.vz)
    across, deep = f32(abs(actor.x - ai.goal_x)), f32(abs(actor.z - ai.goal_z))
    if across < max(abs(actor.vx), 1.0):
        actor.vx, ai.goal_x = 0.0, actor.x
    if deep < max(abs(actor.vz), 1.0):
        actor.vz, ai.goal_z = 0.0, actor.z
    if not (actor.vx or actor.vz):
        go_idle(world, actor)
        if was_moving:
            actor.until = now + max(int((SECOND - traits.aggression) / 2), _LEAST_REST)
        return
    show_walk(world, actor, followed)
    if now > actor.until:
        is_across = abs(actor.vx) > abs(actor.vz)
        way, speed = (across, abs(actor.vx)) if is_across else (deep, abs(actor.vz))
        actor.until = now + (int(f32(way / speed) * 2) if speed else SECOND // 2)
    is_wandering = traits.walking & flags.ANY_WALK == flags.WANDER
    if followed is not None and (followed.vx or followed.vz) and not is_wandering:
        actor.until = min(
            actor.until, now + (SECOND // 2 if actor.stance.is_running else SECOND // 5)
        )


def _head_for_goal(actor: Actor) -> None:
    """Give the longer axis the full speed and the other its share. Depth counts double."""
    ai, traits, stance = actor.ai, actor.traits, actor.stance
    if (actor.yaw > 0) == (ai.goal_x < actor.x):
        stance.is_running = False
    speed = traits.run_speed if stance.is_running else traits.speed
    across, deep = f32(abs(ai.goal_x - actor.x)), f32(abs(ai.goal_z - actor.z)) * 2
    vx = vz = speed if across or deep else 0.0
    if across > deep:
        vz = f32(f32(speed / across) * deep)
    elif deep > across:
        vx = f32(f32(speed / deep) * across)
    actor.vx, actor.vz = (
        -vx if ai.goal_x < actor.x else vx,
        (-vz if ai.goal_z < actor.z else vz) / 2,
    )
    if stance.is_running and actor.vz and not traits.runs_in_depth:
        actor.vz, ai.goal_z = 0.0, actor.z


def show_walk(world: StageWorld, actor: Actor, other: Actor | None) -> None:
    """Play the walk that suits the way to another actor, or else the actor's own speeds.

    Without an animation for going backwards, the walk plays in reverse.
    """
    if actor.stance.is_running:
        run(world, actor)
        return
    across, deep = actor.vx, actor.vz
    if other is not None:
        across, deep = f32(other.x - actor.x), f32(other.z - actor.z)
    role, is_backwards = "up" if deep < 0 else "down", actor.ahead(actor.vx) < 0
    if deep and (not across or abs(f32(deep / across)) > 0.5) and actor.has_role(role):
        is_backwards = actor.vz * deep < 0
    elif is_backwards and actor.has_role("backwalk"):
        role, is_backwards = "backwalk", False
    else:
        role = "walk"
    walk(world, actor, role)
    actor.animating, actor.is_reversed = True, is_backwards
