"""What the bot wants next on a stage, and the moves that it tries for that, the likeliest first."""

from enum import Enum
from functools import partial
from typing import Final, final

from engine.model.base import Id
from engine.model.openbor_enums import Goal as StageGoal
from engine.reach.stage import attacks, travel
from engine.reach.stage.pilot import Move, Pilot, way_to
from engine.sim.stage import flags, keys
from engine.sim.stage.actor import OUT_OF_PLAY, Actor
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld

_HUNGRY_BELOW: Final = 0.75
"""The share of its health below which the hero goes for food."""
_NEAR_SCREEN: Final = 100.0
_NEAR_HERO: Final = 120.0
_DOWN: Final = 150.0
"""How much further away an enemy counts as while it is down."""
_STRIDE: Final = 3 * SECOND // 5
_MOST_SEQUENCES: Final = 8
_OTHER_BUTTONS: Final = ("attack", "attack2", "attack3", "attack4", "special", "start")


class Aim(Enum):
    """What a goal is to do."""

    HURT = "hurt"
    TAKE = "take"
    TOUCH = "touch"
    ADVANCE = "advance"
    WAIT = "wait"


@final
class Goal:
    """An actor to hurt, take or touch, or without one, scrolling on or waiting."""

    def __init__(
        self,
        aim: Aim,
        target: Actor | None = None,
        is_optional: bool = False,
        is_last_resort: bool = False,
    ) -> None:
        self.aim, self.target = aim, target
        self.is_optional = is_optional
        """Whether it is worth only a short search."""
        self.is_last_resort = is_last_resort
        """Whether it comes after even those goals that have failed before."""
        self.id: Id = target.id if target is not None else ""

    def point(self, world: StageWorld, hero: Actor) -> tuple[float, float]:
        """Return the X and the Z that the hero should go towards."""
        setting, target = world.setting, self.target
        if target is not None:
            return target.x, target.z
        if self.aim is Aim.WAIT:
            return world.memory.camera_x + world.terrain.screen_width / 2, hero.z
        if setting.runs_in_depth:
            return hero.x, float(world.terrain.far if setting.is_inward else world.terrain.near)
        return 0.0 if setting.runs_left else float(world.stage.width), hero.z

    def distance(self, world: StageWorld, hero: Actor) -> float:
        x, z = self.point(world, hero)
        flat = abs(x - hero.x) + abs(z - hero.z)
        return flat if self.target is None else flat + abs(max(self.target.floor, 0.0) - hero.floor)


def living_enemies(world: StageWorld) -> list[Actor]:
    return [it for it in world.index.members(flags.ENEMY) if not (it.is_dead or it.is_corpse)]


def beyond_screen(world: StageWorld, actor: Actor) -> float:
    """Return how far an actor is to the left or the right of the screen, or 0 if it is on it."""
    x = actor.x - world.memory.camera_x
    return max(-x, x - world.terrain.screen_width, 0.0)


def goals_of(world: StageWorld, hero: Actor) -> list[Goal]:
    """Return all that might get the hero further, the most pressing first."""
    enemies = _nearest_first(hero, living_enemies(world))
    near = [it for it in enemies if it.owner is None and beyond_screen(world, it) < _NEAR_SCREEN]
    found = world.index.members(flags.ITEM | flags.OBSTACLE)
    things = _nearest_first(hero, [it for it in found if not it.is_dead and it.z != OUT_OF_PLAY])
    shown = [it for it in things if not beyond_screen(world, it)]
    goals: list[Goal] = []
    if hero.health < _HUNGRY_BELOW * hero.max_health:
        goals += [_goal_for(it, True) for it in shown if _has_food(world, it)]
    goals += [Goal(Aim.HURT, it) for it in near]
    if world.setting.goal == StageGoal.EVERYTHING:
        goals += [_goal_for(it, False) for it in things]
    goals += [
        Goal(Aim.TOUCH, it) for it in _nearest_first(hero, [*world.index.members(flags.EXIT)])
    ]
    far = [Goal(Aim.HURT, it) for it in enemies if it not in near]
    can_scroll = not (world.memory.is_waiting or world.setting.is_lift or world.memory.is_won)
    goals += [Goal(Aim.ADVANCE), *far] if can_scroll else far
    goals.append(Goal(Aim.WAIT, is_last_resort=True))
    # A weapon may be all that hurts an enemy, and a script may wait for an obstacle to break.
    return goals + [_goal_for(it, True, True) for it in shown]


def moves_for(goal: Goal, pilot: Pilot) -> list[Move]:
    """Return the moves to try from where the hero is."""
    world, hero, target = pilot.world, pilot.hero, goal.target
    x, z = goal.point(world, hero)
    across = way_to(x - hero.x) or hero.facing
    approach: Move = partial(travel.walk_to, x=x, z=z, ticks=_STRIDE)
    moves = [approach]
    if target is not None and goal.aim is Aim.HURT:
        moves = [*_attacks(hero, target), approach, *_sequences(hero, target)]
    elif target is not None and goal.aim is Aim.TAKE:
        moves = [partial(attacks.pick_up, item=target)]
    elif goal.aim is Aim.WAIT:
        pause: Move = partial(travel.wait, ticks=SECOND // 2)
        return [pause, approach, *_steps(world, across), partial(travel.jump, across=0)]
    moves += _crossings(world, hero, across)
    for obstacle in world.index.within_reach(hero, hero.x + 8 * across, hero.z, flags.OBSTACLE):
        moves.append(partial(attacks.strike, target=obstacle, distance=attacks.reach_of(hero)))
    moves.append(partial(travel.wait, ticks=SECOND // 2))
    return moves + _steps(world, across) + _other_jumps(world, across)


def long_waits(world: StageWorld) -> list[Move]:
    """Return the moves for a stage that goes on by itself, or when a script sees a button."""
    moves: list[Move] = [partial(travel.wait, ticks=5 * SECOND)]
    if world.scripts.is_used:
        moves += [partial(attacks.press, buttons=frozenset([it])) for it in _OTHER_BUTTONS]
    # A bonus stage is won when its time runs out.
    is_bonus = world.setting.goal == StageGoal.EVERYTHING
    ticks = world.memory.time_left + SECOND if is_bonus else 60 * SECOND
    return [*moves, partial(travel.wait, ticks=ticks)]


def _nearest_first(hero: Actor, actors: list[Actor]) -> list[Actor]:
    return sorted(
        actors, key=lambda it: abs(it.x - hero.x) + abs(it.z - hero.z) + _DOWN * it.is_down
    )


def _goal_for(thing: Actor, is_optional: bool, is_last_resort: bool = False) -> Goal:
    aim = Aim.TAKE if thing.type & flags.ITEM else Aim.HURT
    return Goal(aim, thing, is_optional, is_last_resort)


def _has_food(world: StageWorld, thing: Actor) -> bool:
    """Return whether an item gives health, or an obstacle drops one that does."""
    if thing.type & flags.ITEM:
        return thing.health > 0
    item = world.project.objects.get(thing.entry.item) if thing.entry else None
    return item is not None and item.health > 0


def _attacks(hero: Actor, target: Actor) -> list[Move]:
    reach, away = attacks.reach_of(hero), -way_to(target.x - hero.x)
    moves: list[Move] = [
        partial(attacks.strike, target=target, distance=reach),
        partial(attacks.jump_attack, target=target, distance=reach + 50, delay=40, is_forward=True),
        partial(travel.step, across=0.0, deeper=20.0),
        partial(travel.step, across=0.0, deeper=-20.0),
        partial(attacks.strike, target=target, distance=reach + 25),
        partial(attacks.jump_attack, target=target, distance=reach, delay=8, is_forward=False),
        partial(travel.step, across=40.0 * away, deeper=0.0),
        partial(attacks.strike, target=target, distance=reach / 2),
        partial(attacks.throw, target=target),
        partial(attacks.jump_attack, target=target, distance=reach, delay=70, is_forward=False),
    ]
    if not target.type & flags.ENEMY:
        return moves
    ambushes: list[Move] = [
        partial(attacks.ambush, target=target, lead=lead, jumps=jumps)
        for lead, jumps in ((16, False), (50, True), (32, False), (4, False), (90, True))
    ]
    is_charging = abs(target.vx) > hero.traits.speed * 1.5 and not target.is_falling
    if is_charging or target.traits.variety == "biker":
        return ambushes + moves
    return [moves[0], ambushes[0], *moves[1:], *ambushes[1:]]


def _sequences(hero: Actor, target: Actor) -> list[Move]:
    """Return the hero's special moves."""
    own = [it.steps for it in hero.stats.sequences(hero.animation) if hero.has_role(it.role)]
    steps = [*own[:_MOST_SEQUENCES], [keys.SPECIAL], [keys.ATTACK | keys.JUMP]]
    reach = attacks.reach_of(hero)
    return [partial(attacks.use_sequence, target=target, distance=reach, steps=it) for it in steps]


def _crossings(world: StageWorld, hero: Actor, across: int) -> list[Move]:
    """Return the moves that may pass a wall, a hole or an obstacle ahead."""
    lanes = _lanes(world, hero)
    moves: list[Move] = [partial(travel.jump_from_edge, across=across, is_running=False)]
    moves += [partial(travel.walk_in_lane, z=z, across=across) for z in lanes]
    moves.append(partial(travel.jump_from_edge, across=across, is_running=True))
    moves.append(partial(travel.jump, across=across))
    for is_running in (False, True):
        moves += [
            partial(travel.jump_in_lane, z=z, across=across, is_running=is_running) for z in lanes
        ]
    return moves


def _lanes(world: StageWorld, hero: Actor) -> list[float]:
    """Return the depths that pass the walls and holes near the hero, or lead onto a platform."""
    terrain, depths = world.terrain, list[float]()
    for patch in (*world.stage.walls, *world.stage.holes):
        left = patch.x + min(patch.near_left, patch.far_left)
        right = patch.x + max(patch.near_right, patch.far_right)
        if left - _NEAR_HERO < hero.x < right + _NEAR_HERO:
            far = patch.z - patch.depth
            depths += [patch.z + 2, far - 2, (patch.z + far) / 2]
    for owner in world.index.platforms:
        area = owner.clip_frame.platform_area
        if area is not None and not beyond_screen(world, owner):
            depths.append(owner.z + area.z - area.depth / 2)
    if depths:
        depths += [float(terrain.far), float(terrain.near)]
    inside = {float(max(min(z, terrain.near), terrain.far)) for z in depths}
    return sorted([z for z in inside if abs(z - hero.z) > 1], key=lambda z: (abs(z - hero.z), z))


def _steps(world: StageWorld, across: int) -> list[Move]:
    ways = [(30.0 * across, 0.0), (-30.0 * across, 0.0)]
    if world.terrain.far != world.terrain.near:
        ways += [(0.0, -20.0), (0.0, 20.0)]
    return [partial(travel.step, across=x, deeper=z) for x, z in ways]


def _other_jumps(world: StageWorld, across: int) -> list[Move]:
    terrain, ways = world.terrain, [(-across, 0), (0, 0)]
    is_uneven = terrain.has_walls or terrain.has_holes or bool(world.index.platforms)
    if is_uneven and terrain.far != terrain.near:
        ways += [(x, z) for z in (-1, 1) for x in (0, across)]
    return [partial(travel.jump, across=x, deeper=z) for x, z in ways]
