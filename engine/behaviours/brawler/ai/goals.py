"""Where the AI chooses to walk, by its `aimove`: round its target, after it, away, or anywhere."""

from typing import Final

from engine.behaviours.brawler.ai.attacks import pick_range
from engine.sim.phrases import Phrase
from engine.sim.reasons import record_reason
from engine.sim.stage import flags
from engine.sim.stage.actor import Actor
from engine.sim.stage.world import StageWorld
from engine.terrain.float32 import f32

_CIRCLE: Final = "circles"
_CHASE: Final = "chases"
_AVOID: Final = "avoids"
_ONE_STYLE: Final = "It {0} {1}, and chose to walk to X {3:.0f}, Z {4:.0f}"
_TWO_STYLES: Final = "It {} {} along X and {} it in depth, and chose to walk to X {:.0f}, Z {:.0f}"
_RUNS_FROM: Final = 150
_OFF_SCREEN: Final = 10
_FOLLOW_RANGE: Final = 100


def choose_goal(world: StageWorld, actor: Actor, target: Actor | None) -> Actor | None:
    """Choose the place to walk to, and return the actor that it is measured from."""
    walking, parent = actor.traits.walking, actor.parent
    idles = walking & flags.NO_TARGET_IDLE
    if target is not None and not (idles and target.clip.role == "idle"):
        _choose_by_styles(world, actor, target)
        return target
    if parent is not None and actor.traits.variety == "follow":
        _follow(actor, parent)
    elif not idles:
        _wander(world, actor)
        record_reason(world, actor, "goal", "It wanders, since it has no target")
        return None
    return parent


def _choose_by_styles(world: StageWorld, actor: Actor, target: Actor) -> None:
    """Draw one of the `aimove`s for each axis, and settle X and then Z."""
    walking, rng = actor.traits.walking, world.state.rng
    if actor.traits.variety == "chase" or (actor.type & flags.NPC and actor.parent is not None):
        walking |= flags.CHASE
    along = _style(rng.roll(), walking, flags.CHASE_X, flags.AVOID_X)
    deep = _style(rng.roll(), walking, flags.CHASE_Z, flags.AVOID_Z)
    if along == deep == _CIRCLE and actor.traits.walking & flags.ANY_WALK == flags.WANDER:
        _wander(world, actor)
    elif along == deep != _CIRCLE:
        _settle(world, actor, target, along, True, True)
    else:
        _settle(world, actor, target, along, True, False)
        _settle(world, actor, target, deep, False, True)
    reason = _ONE_STYLE if along == deep else _TWO_STYLES
    ai = actor.ai
    record_reason(
        world, actor, "goal", Phrase(reason, along, target.name, deep, ai.goal_x, ai.goal_z)
    )


def _style(drawn: int, walking: int, chase: int, avoid: int) -> str:
    """Return one axis's style. Among several, `wander` has two tickets and the others one."""
    circles = 2 if walking & flags.WANDER else 0
    chases = 1 if walking & (chase | flags.CHASE) else 0
    avoids = 1 if walking & (avoid | flags.AVOID) else 0
    if not chases + avoids:
        return _CIRCLE
    ticket = (drawn & 0xFF) % (circles + chases + avoids)
    return _CIRCLE if ticket < circles else _CHASE if ticket < circles + chases else _AVOID


def _settle(
    world: StageWorld, actor: Actor, target: Actor, style: str, along: bool, deep: bool
) -> None:
    if style == _CHASE:
        _chase(world, actor, target, along, deep)
    elif style == _AVOID:
        _avoid(world, actor, target, along, deep)
    else:
        _circle(world, actor, target, along)


def _chase(world: StageWorld, actor: Actor, target: Actor, along: bool, deep: bool) -> None:
    """Go to the middle of an attack's range, and run if that is far."""
    move, ai = pick_range(world, actor), actor.ai
    middle = -1 if move is None else int((move.least + move.most) / 2)
    gap = (
        actor.traits.grab_distance
        if middle < 0
        else float(min(middle, world.terrain.screen_width // 4))
    )
    actor.stance.is_running = False
    if along:
        side = 1 if actor.x > target.x else -1
        ai.goal_x = f32(f32(target.x + side * gap) - side)
        actor.stance.is_running = abs(actor.x - ai.goal_x) > _RUNS_FROM and actor.has_role("run")
    if deep:
        ai.goal_z = target.z


def _avoid(world: StageWorld, actor: Actor, target: Actor, along: bool, deep: bool) -> None:
    """Keep a distance from the target: at the end of an attack's range, or far off."""
    memory, ai, speed = world.memory, actor.ai, actor.traits.speed
    width, height = world.terrain.screen_width, world.terrain.screen_height
    move = pick_range(world, actor)
    least_x, most_x = float(width // 3), float(width // 2)
    least_z, most_z = float(height // 3), float(height // 2)
    if world.state.rng.roll() & 15 < 8 and move is not None:
        most_x = max(f32(move.most - speed), float(width // 5))
        most_z = max(f32(move.before - speed), float(height // 5))
        least_x, least_z = most_x - 10, most_z - 10
    if along:
        ai.goal_x = _keep_away(actor.x, target.x, least_x, most_x, memory.camera_x, width)
    if deep:
        ai.goal_z = _keep_away(actor.z, target.z, least_z, most_z, memory.camera_y, height)


def _keep_away(
    own: float, other: float, least: float, most: float, start: float, size: int
) -> float:
    if not start <= own <= start + size:
        return f32(start + (size if own < start else size * 11) / 12)
    apart = f32(abs(own - other))
    if least <= apart <= most:
        return own
    gap = most if apart < least else least
    return f32(other - gap if own < other else other + gap)


def _circle(world: StageWorld, actor: Actor, target: Actor, along: bool) -> None:
    """Settle one axis of the usual walk, which visits four places round the target in turn."""
    rng, traits, terrain, memory = world.state.rng, actor.traits, world.terrain, world.memory
    width, height, reach = terrain.screen_width, terrain.screen_height, int(traits.grab_distance)
    has_margin = rng.roll() & 15 > 7
    move, quirk = pick_range(world, actor), int(actor.health / 3)
    laps = int(f32(world.now / f32(width / traits.speed))) if traits.speed else 0
    corner = (laps + 1000 + quirk + actor.ai.blocked + int(traits.aggression / 10)) % 4
    if rng.roll() & 1:
        corner = 3 - corner
    if along:
        left, margin = memory.camera_x, width // 8 if has_margin else 0
        if not f32(left - margin) <= actor.x <= f32(f32(left + width) + margin):
            goal = left + (width if actor.x < left else width * 7) / 8
        elif f32(abs(actor.x - target.x)) > f32(width * 0.6):
            is_faced = (actor.x < target.x) != (target.yaw > 0)
            gap = float(reach * 3) if is_faced and target.stance.attacking else f32(reach * 1.2)
            if move is not None:
                gap = float(move.most - int((move.most - move.least) / 4) - 1)
            goal = target.x + (gap if actor.x > target.x else -gap)
        else:
            gap = width * 0.4 + quirk % 20 if corner & 1 else float(reach)
            goal = target.x + (gap if corner < 2 else -gap)
        actor.ai.goal_x = f32(goal)
        return
    top, margin = memory.camera_y, height // 8 if has_margin else 0
    if not f32(top - margin) <= actor.z <= f32(f32(top + height) + margin):
        goal = top + (height if actor.z < top else height * 11) / 12
    elif f32(abs(actor.z - target.z)) > f32(height * 0.4):
        goal = target.z + (reach // 4 if actor.z > target.z else -(reach // 4))
    else:
        gap = (
            float(reach // 2)
            if corner & 1
            else min(terrain.near - terrain.far, height) / 4 + quirk % 5
        )
        goal = target.z + (gap if corner in (1, 2) else -gap)
    actor.ai.goal_z = f32(goal)


def _wander(world: StageWorld, actor: Actor) -> None:
    """Go a fifth of the screen either way along each axis, or stay."""
    memory, terrain, rng = world.memory, world.terrain, world.state.rng
    if actor.traits.speed:
        actor.ai.goal_x = _stray(rng.roll(), actor.x, memory.camera_x, terrain.screen_width)
        actor.ai.goal_z = _stray(rng.roll(), actor.z, memory.camera_y, terrain.screen_height)
    else:
        rng.roll()
        rng.roll()
        actor.ai.goal_x, actor.ai.goal_z = actor.x, actor.z


def _stray(drawn: int, own: float, start: float, size: int) -> float:
    direction = -1 if drawn & 15 < 4 else 1 if drawn & 15 > 11 else 0
    if not start - _OFF_SCREEN <= own <= start + size + _OFF_SCREEN:
        direction = 1 if own < start else -1
    return f32(own + direction * (size // 5))


def _follow(actor: Actor, parent: Actor) -> None:
    """Go after the parent once it is further away than the least range of `idle`."""
    idle, ai = actor.stats.move("idle"), actor.ai
    gap = idle.least if idle else _FOLLOW_RANGE
    across, deep = abs(int(parent.x) - int(actor.x)), abs(int(parent.z) - int(actor.z))
    is_far_across, is_far_deep = 0 <= gap < across, 0 <= int(gap / 2) < deep
    is_mainly_across = abs(actor.x - parent.x) > abs(actor.z - parent.z)
    if is_far_across and is_mainly_across:
        is_faced = actor.ahead(parent.x - actor.x) > 0
        can_run = actor.has_role("run") and actor.traits.can_run
        ai.goal_x = parent.x
        actor.stance.is_running = is_faced and can_run and across > gap + _FOLLOW_RANGE
    elif is_far_across or is_far_deep:
        actor.stance.is_running = False
    if is_far_deep or (is_far_across and not is_mainly_across):
        ai.goal_z = parent.z
