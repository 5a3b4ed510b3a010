"""Saying why the bot got no further on a stage."""

from typing import Final

from engine.model.openbor_enums import Goal as StageGoal
from engine.model.stage import Spawn, Wait
from engine.reach.report import Obstacle
from engine.reach.stage.attacks import reach_of
from engine.reach.stage.goals import Aim, Goal, beyond_screen, living_enemies
from engine.reach.stage.legs import Leg, scroll_of
from engine.reach.stage.pilot import Checkpoint, Pilot, way_to
from engine.script.errors import ScriptError
from engine.sim.stage import flags
from engine.sim.stage.actor import Actor
from engine.sim.stage.scroller import explain_stage
from engine.sim.stage.world import StageWorld
from engine.terrain.stage import Trapezoid

_LOOK_AHEAD: Final = 64
"""How far beyond the hero's last place a wall or a hole can be to blame, in pixels."""
_IN_LINE: Final = 12.0


def script_failure(error: ScriptError, at: int) -> Obstacle:
    return Obstacle(f"A script stops the game: {str(error).rstrip('.')}.", at=at)


def has_no_exit(world: StageWorld) -> bool:
    """Return whether the stage never ends by itself, and has nothing that could end it."""
    for spawn in [it for it in world.stage.entries if isinstance(it, Spawn)]:
        obj = world.project.objects.get(spawn.object)
        if spawn.boss or (obj is not None and obj.behaviour == "endlevel"):
            return False
    return world.setting.goal == StageGoal.NONE and not world.scripts.is_used


def find_cause(pilot: Pilot, start: Checkpoint, legs: list[Leg]) -> Obstacle:
    """Return what stopped these searches for a leg, which all began at `start`."""
    pilot.restore(start)
    world = pilot.world
    at = scroll_of(world)
    for leg in legs:
        if leg.error is not None:
            return script_failure(leg.error, at)
    if has_no_exit(world):
        return Obstacle("The stage never ends by itself, and has no endlevel and no script.", at=at)
    enemies, lead = living_enemies(world), _what_enemies_hold_up(world)
    for leg in legs:
        target = leg.goal.target
        if target is not None and target in enemies and (lead or pilot.defeats):
            pilot.restore(leg.nearest)
            return _enemy_cause(pilot, leg.goal, target, lead or "The game is lost", at)
    # An exit is the goal only once all that comes before it has fired.
    aims = (Aim.ADVANCE,) if world.memory.pending_entries else (Aim.TOUCH, Aim.TAKE, Aim.HURT)
    for leg in legs:
        if leg.goal.aim in aims and not leg.goal.is_optional:
            pilot.restore(leg.nearest)
            return _way_cause(pilot, leg.goal, at)
    return _stage_cause(world, at)


def _what_enemies_hold_up(world: StageWorld) -> str:
    """Return the start of a sentence on what waits for the enemies to go, or "" if nothing does."""
    memory, count = world.memory, world.index.count(flags.ENEMY)
    if memory.is_waiting:
        waits = [it for it in world.stage.entries if isinstance(it, Wait) and it.id in memory.fired]
        return f"The wait at {waits[-1].at if waits else memory.scrolled} never clears"
    if not memory.pending_entries:
        return "" if world.index.has_any(flags.EXIT) else "The stage never ends"
    if count >= min(memory.group_least, memory.group_most):
        return f"The group holds back the entry at {memory.pending_entries[-1].at}"
    return ""


def _enemy_cause(pilot: Pilot, goal: Goal, enemy: Actor, lead: str, at: int) -> Obstacle:
    world, hero = pilot.world, pilot.hero
    name = f"the boss {enemy.name}" if enemy.is_boss else enemy.name
    reach, beyond = reach_of(hero), beyond_screen(world, enemy)
    across, deeper, above = abs(enemy.x - hero.x), abs(enemy.z - hero.z), enemy.y - hero.y
    unbeaten = f"could not be beaten, and kept {enemy.health} of its {enemy.max_health} health"
    if pilot.defeats and 0 < enemy.health < enemy.max_health:
        why = unbeaten
    elif beyond and across > reach:
        why = f"never appears, and stays {beyond:.0f} px beyond the edge of the screen"
    elif across > reach or deeper > _IN_LINE or abs(above) > max(hero.height, 1):
        gaps = f"{across:.0f} px away, {deeper:.0f} px off in depth and {above:.0f} px up"
        why = f"cannot be reached. At the nearest it is {gaps}"
        if barrier := _barrier(pilot, goal, at):
            why += f". {barrier.reason.rstrip('.')}"
    elif enemy.health < enemy.max_health:
        why = unbeaten
    else:
        why = f"cannot be hurt by any attack of {hero.name}'s that was tried"
    return Obstacle(f"{lead}: {name} {why}.", item=enemy.entry.id if enemy.entry else "", at=at)


def _way_cause(pilot: Pilot, goal: Goal, at: int) -> Obstacle:
    world, hero, target = pilot.world, pilot.hero, goal.target
    if barrier := _barrier(pilot, goal, at):
        return barrier
    if target is None:
        return _stage_cause(world, at)
    place = f"X {target.x:.0f}, Z {target.z:.0f} and height {target.y:.0f}"
    gap = goal.distance(world, hero)
    reason = f"The stage waits for {target.name} at {place}. {hero.name} gets within {gap:.0f} px."
    return Obstacle(reason, item=target.entry.id if target.entry else "", at=at)


def _stage_cause(world: StageWorld, at: int) -> Obstacle:
    pending = world.memory.pending_entries
    reason = ". ".join([f"The bot gets no further than {at}", *explain_stage(world)])
    return Obstacle(f"{reason}.", item=pending[-1].id if pending else "", at=at)


def _barrier(pilot: Pilot, goal: Goal, at: int) -> Obstacle | None:
    """Return the first wall, hole or obstacle on the line from the hero to its goal."""
    world, hero = pilot.world, pilot.hero
    goal_x, goal_z = goal.point(world, hero)
    is_along = abs(goal_x - hero.x) >= abs(goal_z - hero.z)
    across = way_to(goal_x - hero.x) if is_along else 0
    deeper = 0 if is_along else way_to(goal_z - hero.z)
    for distance in range(_LOOK_AHEAD):
        x, z = hero.x + across * distance, hero.z + deeper * distance
        if not 0 <= x - world.memory.camera_x <= world.terrain.screen_width:
            break
        wall = world.terrain.tallest_wall(x, z)
        if wall is not None and wall.height > hero.y:
            return _wall_cause(pilot, wall, at)
        hole = world.terrain.hole_at(x, z) if wall is None else None
        if hole is not None:
            return _hole_cause(pilot, hole, is_along, at)
        thing = world.index.first_within_reach(hero, x, z, flags.OBSTACLE | flags.TRAP)
        if thing is not None and thing is not goal.target:
            reason = f"{thing.name} at {thing.x:.0f} is in the way, and was not broken or passed."
            return Obstacle(reason, item=thing.entry.id if thing.entry else "", at=at)
    return None


def _wall_cause(pilot: Pilot, wall: Trapezoid, at: int) -> Obstacle:
    world, hero = pilot.world, pilot.hero
    patch = world.stage.all_walls(world.setting.options.max_wall_height)[wall.number]
    size = f"{wall.height:g} px high"
    if hero.y > 0:
        size += f", which is {wall.height - hero.y:.0f} px above where {hero.name} stands"
    best = f"{hero.name}'s best jump rose {pilot.highest_jump:.0f} px"
    return Obstacle(f"The wall at {patch.x:g} is {size}; {best}.", item=patch.id, at=at)


def _hole_cause(pilot: Pilot, hole: Trapezoid, is_along: bool, at: int) -> Obstacle:
    world, terrain = pilot.world, pilot.world.terrain
    patch = world.stage.all_holes()[hole.number]
    depths = [max(min(hole.z - z, hole.depth), 0.0) for z in (terrain.far, terrain.near)]
    width = min([right - left for left, right in [hole.edges(it) for it in depths]])
    if is_along:
        best = f"{pilot.hero.name}'s best jump went {pilot.longest_jump:.0f} px"
        reason = f"The hole at {patch.x:g} is {width:.0f} px wide at its narrowest; {best}."
    else:
        reason = (
            f"The hole at {patch.x:g} is {hole.depth:g} px from front to back; no jump passed it."
        )
    return Obstacle(reason, item=patch.id, at=at)
