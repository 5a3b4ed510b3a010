"""The moves that take the hero somewhere: walking and jumping.

None of them knows how far a jump goes or where an edge is. They find out by running the World.
"""

from typing import Final

from engine.reach.stage.pilot import (
    JUMP,
    NOTHING,
    TAP,
    Buttons,
    MoveFailed,
    Pilot,
    direction,
    way_to,
)
from engine.sim.stage.flags import ENEMY
from engine.sim.stage.traits import SECOND
from engine.terrain.stage import BOTTOMLESS

_SLACK: Final = 2.0
_STEP_DOWN: Final = 4.0
"""A floor that is lower by more than this is beyond an edge, and not on a slope."""
_BLOCKED_TICKS: Final = 40
_RUN_UP: Final = 24.0
_DOUBLE_TAP_TICKS: Final = 52
"""The pause after which a press is no longer the second of a double tap."""
_LONGEST_JUMP: Final = 5 * SECOND


def walk_to(pilot: Pilot, x: float, z: float, ticks: int = 3 * SECOND) -> None:
    """Walk towards a point, until the hero is there, is blocked or comes to a hole."""
    hero, state = pilot.hero, pilot.world.state
    start, steps, still = pilot.save(), list[Buttons](), 0
    end = state.tick + ticks
    across, deeper = way_to(x - hero.x, _SLACK), way_to(z - hero.z, _SLACK)
    while (across or deeper) and state.tick < end and still < _BLOCKED_TICKS:
        was_x, was_z, buttons = hero.x, hero.z, direction(across, deeper)
        pilot.hold(buttons)
        if hero.floor == BOTTOMLESS:
            pilot.restore(start)
            for earlier in steps[:-1]:
                pilot.hold(earlier)
            pilot.hold(NOTHING)
            return
        steps.append(buttons)
        still = still + TAP if hero.x == was_x and hero.z == was_z else 0
        across = across if way_to(x - hero.x, _SLACK) == across else 0
        deeper = deeper if way_to(z - hero.z, _SLACK) == deeper else 0


def step(pilot: Pilot, across: float, deeper: float) -> None:
    walk_to(pilot, pilot.hero.x + across, pilot.hero.z + deeper)


def jump(pilot: Pilot, across: int, deeper: int = 0) -> None:
    """Jump from where the hero is, and note how high and how far that went."""
    hero, state, way = pilot.hero, pilot.world.state, direction(across, deeper)
    x, y, end = hero.x, hero.y, state.tick + _LONGEST_JUMP
    pilot.hold(way | JUMP)
    while not pilot.is_free and state.tick < end:
        if hero.stance.is_jumping and hero.y >= y:
            pilot.highest_jump = max(pilot.highest_jump, hero.y - y)
            pilot.longest_jump = max(pilot.longest_jump, abs(hero.x - x))
        pilot.hold(way, 2)


def jump_from_edge(pilot: Pilot, across: int, is_running: bool) -> None:
    """Walk or run up to the next edge or wall, and jump at the last moment."""
    hero, way = pilot.hero, direction(across)
    if is_running:
        if not (hero.traits.can_run and hero.has_role("run")):
            raise MoveFailed
        _back_off(pilot, -across)
        pilot.hold(NOTHING, _DOUBLE_TAP_TICKS)
        if hero.facing != across:
            pilot.hold(way)
            pilot.settle()
            pilot.hold(NOTHING, _DOUBLE_TAP_TICKS)
        pilot.tap(way)
        pilot.hold(way)
    start = pilot.save()
    ticks = _ticks_to_edge(pilot, way, SECOND)
    if ticks == SECOND:
        raise MoveFailed
    # The hero acts on a press only when it next thinks, which may be after its next step.
    for early in (0, 1, 2, 4):
        pilot.restore(start)
        pilot.hold(way, max(ticks - early, 0))
        edge = pilot.save()
        pilot.hold(way | JUMP)
        has_jumped = bool(hero.stance.is_jumping)
        pilot.restore(edge)
        if has_jumped:
            break
    jump(pilot, across)


def jump_in_lane(pilot: Pilot, z: float, across: int, is_running: bool) -> None:
    """Walk to another depth, and jump from the edge there."""
    _change_lane(pilot, z, across)
    jump_from_edge(pilot, across, is_running)


def walk_in_lane(pilot: Pilot, z: float, across: int) -> None:
    """Walk to another depth, and on along it."""
    _change_lane(pilot, z, across)
    step(pilot, 80.0 * across, 0.0)


def wait(pilot: Pilot, ticks: int) -> None:
    """Stand still, until the time is up, the hero is hurt, an entry fires or an enemy goes."""
    world, hero = pilot.world, pilot.hero
    end, health, enemies = world.state.tick + ticks, hero.health, world.index.count(ENEMY)
    pending = len(world.memory.pending_entries)
    while world.state.tick < end and hero.health >= health:
        pilot.hold(NOTHING, 5 * TAP)
        if len(world.memory.pending_entries) < pending or world.index.count(ENEMY) < enemies:
            return


def _change_lane(pilot: Pilot, z: float, across: int) -> None:
    """Walk to a depth. If a slanted edge is in the way, go back along X and try again."""
    hero = pilot.hero
    for _ in range(3):
        walk_to(pilot, hero.x, z + _SLACK * way_to(z - hero.z))
        if abs(hero.z - z) <= 2 * _SLACK:
            return
        step(pilot, -_RUN_UP * across, 0.0)
    raise MoveFailed


def _back_off(pilot: Pilot, across: int) -> None:
    """Make room for a run-up, without stepping off whatever the hero stands on."""
    start, way = pilot.save(), direction(across)
    ticks = _ticks_to_edge(pilot, way, SECOND // 4)
    pilot.restore(start)
    pilot.hold(way, max(ticks - TAP, 0))


def _ticks_to_edge(pilot: Pilot, way: Buttons, limit: int) -> int:
    """Hold a direction, and return how long the hero stayed on its floor and was not blocked."""
    hero, moved_at = pilot.hero, 0
    for tick in range(limit):
        x, floor = hero.x, hero.floor
        pilot.hold(way, 1)
        if hero.floor < floor - _STEP_DOWN:
            return tick
        if hero.x != x:
            moved_at = tick
        elif tick - moved_at > _BLOCKED_TICKS:
            return moved_at
    return limit
