"""Making moves, alone or in a row: steps and strokes run into each other, and so can a jump."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from engine.model.angles import DEGREE, polar_offset, wrap
from engine.model.base import Point
from engine.model.explorer import HEIGHT, HeroState
from engine.model.heights import CLICK, SECTOR
from engine.reach.edges import Edge, Pace
from engine.reach.hold_moves import HOLD_MOVES
from engine.reach.item_moves import ITEM_MOVES
from engine.reach.land_moves import LAND_MOVES
from engine.reach.moves import (
    Move,
    MoveKind,
    come_to_rest,
    distance_to_edge,
    keeping_hold,
    take_off,
)
from engine.reach.pilot import FORWARD, JUMP, MoveFailed, Pilot
from engine.reach.spots import STEP_HEIGHT, Posture, Spot, posture_of, spot_of
from engine.sim.rooms.static_collision import static_mesh_at

Leg: TypeAlias = tuple[Spot, Edge]

USUAL_LEAD: Final = 560
"""A runner that presses Jump this far from an edge takes off in time, whichever foot is down."""
_MOVES: Final = LAND_MOVES | HOLD_MOVES | ITEM_MOVES
_FURTHEST_SHORTCUT: Final = 5
_FURTHEST_IN_RACE: Final = 40
_TURNING_DISTANCE: Final = 1100
"""A runner turns slowly at first, so it begins this far before the middle of a corner."""
_SPRINTING: Final = FORWARD | {"sprint"}
_ON_FOOT: Final = (HeroState.RUN, HeroState.STAND, HeroState.SPRINT)


def make_move(pilot: Pilot, start: Spot, move: Move) -> None:
    """Make a move from near a spot. Raises `MoveFailed` or `LevelEnded`."""
    _MOVES[move.kind](pilot, start, move)


def fluent_count(legs: Sequence[Leg], first: int, runs_into_jumps: bool) -> int:
    """Return how many legs from this one on can be made without a stop."""
    count = 1
    while first + count < len(legs):
        last, following = legs[first + count - 1][1], legs[first + count][1]
        kind = last.move.kind
        if kind not in (MoveKind.STEP, MoveKind.SWIM, MoveKind.PADDLE) or last.rides:
            break
        is_jump = runs_into_jumps and kind is MoveKind.STEP and _is_run_up(last, following)
        if last.legs or following.legs or not (following.move.kind is kind or is_jump):
            break
        count += 1
    return count


def _is_run_up(step: Edge, jump: Edge) -> bool:
    is_jump = jump.move.kind in (MoveKind.RUNNING_JUMP, MoveKind.STANDING_JUMP, MoveKind.RUN_OFF)
    return is_jump and abs(wrap(jump.move.yaw - step.move.yaw)) <= 50 * DEGREE


def make_legs(pilot: Pilot, legs: Sequence[Leg], pace: Pace, stops: bool = True) -> None:
    """Make legs that `fluent_count` has joined. Raises `MoveFailed` unless the hero arrives.

    Unless it `stops`, a last step leaves it running.
    """
    start, last = legs[-1]
    place = 0
    while place < len(legs) - 1:
        place = _furthest_in_sight(pilot, legs, place)
        if place < len(legs) - 1:
            spot, edge = legs[place]
            if pace.sprints and edge.move.kind is MoveKind.STEP and place < len(legs) - 2:
                pilot.head_for(edge.move.goal, 450, _SPRINTING)
            elif pace.cuts_corners and _is_plain_step(edge) and place < len(legs) - 2:
                pilot.head_for(edge.move.goal, _TURNING_DISTANCE)
            else:
                make_move(pilot, spot, edge.move)
            place += 1
    if len(legs) > 1 and last.move.kind is not legs[0][1].move.kind:
        _jump_at_a_run(pilot, start, last, pace.lead)
    elif last.move.kind is MoveKind.STEP and (stops or last.rides):
        pilot.go_to(last.move.goal)
    else:
        make_move(pilot, start, last.move)
    if last.rides:
        pilot.hold(keeping_hold(pilot.hero), last.settles_in)
        come_to_rest(pilot, last.move)
    if not _has_arrived(pilot, last.target):
        raise MoveFailed


def make_race(pilot: Pilot, legs: Sequence[Leg], pace: Pace) -> None:
    """Make legs as quickly as may be, and come to rest."""
    place, pilot.cuts_corners = 0, pace.cuts_corners
    try:
        while place < len(legs):
            count = fluent_count(legs, place, pace.lead > 0)
            make_legs(pilot, legs[place : place + count], pace)
            place += count
    finally:
        pilot.cuts_corners = False


def _has_arrived(pilot: Pilot, target: Spot | None) -> bool:
    hero = pilot.hero
    if target is None or posture_of(hero) is not target.posture:
        return target is not None and target.posture is Posture.STUCK
    if target.posture in (Posture.STANDING, Posture.SUBMERGED, Posture.AFLOAT):
        return pilot.distance_to(target.point) < 3 * CLICK and abs(hero.y - target.y) <= 2 * CLICK
    return spot_of(pilot.world, hero) == target


def _is_plain_step(edge: Edge) -> bool:
    """Return whether an edge is a step that sets nothing off, so that its sector may be missed."""
    has_effect = edge.changes or edge.held_changes or edge.secrets
    return edge.move.kind is MoveKind.STEP and not has_effect


def _furthest_in_sight(pilot: Pilot, legs: Sequence[Leg], place: int) -> int:
    """Return the last step, from this one on, to whose end the hero can run in a straight line."""
    furthest = place
    most = _FURTHEST_IN_RACE if pilot.cuts_corners else _FURTHEST_SHORTCUT
    for other in range(place + 1, min(place + most, len(legs) - 1)):
        passed, edge = legs[other - 1][1], legs[other][1]
        if edge.move.kind is not MoveKind.STEP or not _is_plain_step(passed):
            break
        if _is_clear(pilot, edge.move.goal, [it.move.goal for _, it in legs[place : other + 1]]):
            furthest = other
    return furthest


def _is_clear(pilot: Pilot, goal: Point, planned: list[Point]) -> bool:
    """Return whether a wide lane to a point is even floor, with no trigger that is off the plan."""
    world, hero = pilot.world, pilot.hero
    sectors = {(x // SECTOR, z // SECTOR) for x, _, z in (hero.point(), *planned)}
    yaw, room, y = pilot.bearing_to(goal), hero.room, hero.y
    for ahead in range(CLICK, pilot.distance_to(goal), CLICK):
        for aside in (-40, 40, 0):
            east, north = polar_offset(yaw + aside * DEGREE, 420)
            along_x, along_z = polar_offset(yaw, ahead - 320)
            x, z = hero.x + along_x + east, hero.z + along_z + north
            there, ground, floor, ceiling = world.terrain.probe(x, y + HEIGHT // 2, z, room)
            if abs(floor - y) > STEP_HEIGHT or ceiling - floor < HEIGHT or ground.is_steep:
                return False
            if (x // SECTOR, z // SECTOR) not in sectors and not _is_bare(
                pilot, (x, floor, z), there
            ):
                return False
            if ground.lava or static_mesh_at(world, (x, floor, z), there, 100, HEIGHT):
                return False
        room, y = there, floor
    return True


def _is_bare(pilot: Pilot, at: Point, room: str) -> bool:
    """Return whether a sector has neither a trigger nor an item."""
    world = pilot.world
    name, ground = world.terrain.ground(*at, room)
    index = world.index.room(name)
    return index.trigger_on(ground.cell) is None and not any(
        (it.x >> 10, it.z >> 10) == (at[0] >> 10, at[2] >> 10) and it is not pilot.hero
        for it in index.residents.entities
    )


def _jump_at_a_run(pilot: Pilot, start: Spot, edge: Edge, lead: int) -> None:
    """Run on over a spot, and jump `lead` before its edge."""
    hero, move = pilot.hero, edge.move
    east, north = polar_offset(move.yaw, far := 4 * SECTOR)
    aim = start.x + east, start.y, start.z + north
    left = (
        far - distance_to_edge(start, move.yaw) + (-600 if move.kind is MoveKind.RUN_OFF else lead)
    )
    for _ in range(90):
        if pilot.distance_to(aim) <= left or hero.state not in _ON_FOOT:
            break
        pilot.press(FORWARD | pilot.turning_to(pilot.bearing_to(aim), 2 * DEGREE))
    if move.kind is MoveKind.RUN_OFF:
        come_to_rest(pilot, move)
    else:
        take_off(pilot, move, FORWARD | JUMP)
