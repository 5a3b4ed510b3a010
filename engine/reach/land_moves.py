"""Moves on foot: steps, climbs, jumps and ways down from an edge."""

from typing import Final

from engine.model.angles import polar_offset
from engine.model.explorer import HEIGHT, RADIUS, Hands, HeroState
from engine.model.heights import SECTOR
from engine.reach.moves import (
    Move,
    MoveKind,
    Moves,
    ahead_of,
    come_to_rest,
    distance_to_edge,
    has_left_floor,
    line_up,
    take_off,
)
from engine.reach.pilot import (
    ACTION,
    BACK,
    FORWARD,
    JUMP,
    NOTHING,
    WALKING,
    Buttons,
    MoveFailed,
    Pilot,
)
from engine.reach.spots import STEP_HEIGHT, Spot

_STOPPING_DISTANCE: Final = 230


def _step(pilot: Pilot, start: Spot, move: Move) -> None:
    """Go to a point on the floor. The hero is left moving, so that steps can follow each other."""
    if move.kind is MoveKind.WALK:
        pilot.head_for(move.goal, 200, WALKING, 15)
    else:
        pilot.head_for(move.goal, 330)
    if has_left_floor(pilot) or abs(pilot.hero.y - move.goal[1]) > 384:
        raise MoveFailed


def _run_off(pilot: Pilot, start: Spot, move: Move) -> None:
    line_up(pilot, start, move)
    pilot.until(lambda: has_left_floor(pilot), FORWARD, 40)
    come_to_rest(pilot, move)


def _hop_off_or_hang(pilot: Pilot, start: Spot, move: Move) -> None:
    (_hang_from_edge if move.grabs else _hop_off)(pilot, start, move)


def _hop_off(pilot: Pilot, start: Spot, move: Move) -> None:
    line_up(pilot, start, move)
    pilot.until(lambda: has_left_floor(pilot), BACK, 45)
    come_to_rest(pilot, move)


def _hang_from_edge(pilot: Pilot, start: Spot, move: Move) -> None:
    line_up(pilot, start, move)
    _walk_to_edge(pilot, start, move.yaw, BACK | WALKING - FORWARD)
    pilot.until(lambda: has_left_floor(pilot), BACK, 30)
    come_to_rest(pilot, move)


def _climb(pilot: Pilot, start: Spot, move: Move) -> None:
    line_up(pilot, start, move)
    hero = pilot.hero
    pilot.until(lambda: hero.airborne or hero.explorer.hands is Hands.BUSY, FORWARD | ACTION, 60)
    come_to_rest(pilot, move)


def _jump(pilot: Pilot, start: Spot, move: Move) -> None:
    line_up(pilot, start, move)
    kind, buttons = move.kind, JUMP | FORWARD
    if kind is not MoveKind.SHORT_JUMP and kind is not MoveKind.BACKFLIP:
        _walk_to_edge(pilot, start, move.yaw)
    if kind is MoveKind.RUNNING_JUMP:
        pilot.until_state(HeroState.HOP_BACK, BACK)
        pilot.stand()
        pilot.until_state(HeroState.RUN, FORWARD)
    else:
        pilot.until_state(HeroState.CROUCH_TO_JUMP, JUMP)
        buttons = (
            JUMP if kind is MoveKind.JUMP_UP else BACK if kind is MoveKind.BACKFLIP else buttons
        )
    take_off(pilot, move, buttons)


def _walk_to_edge(pilot: Pilot, start: Spot, yaw: int, gait: Buttons = WALKING) -> None:
    """Walk on until an edge or a wall stops the hero, or it is about to leave its sector."""
    hero, limit = pilot.hero, distance_to_edge(start, yaw)
    east, north = polar_offset(yaw, limit + RADIUS)
    x, z = start.x + east, start.z + north
    _, beyond, floor, _ = pilot.world.terrain.probe(x, start.y + HEIGHT, z, hero.room)
    if abs(floor - start.y) <= STEP_HEIGHT:
        limit -= _STOPPING_DISTANCE + (RADIUS + 30) * (not beyond.is_steep)
    furthest, waited = -SECTOR, 0
    while (ahead := ahead_of(start.point, yaw, hero)) < limit and waited < (12, 2)[ahead > 200]:
        furthest, waited = max(furthest, ahead), 0 if ahead > furthest else waited + 1
        pilot.press(gait)
    pilot.stand()


def _wait(pilot: Pilot, start: Spot, move: Move) -> None:
    """Stand until the floor has carried or dropped the hero to another height."""
    hero = pilot.hero
    pilot.go_to(start.point)
    pilot.until(lambda: abs(hero.y - start.y) > 64, NOTHING, 300)
    last, way, still = hero.y, hero.y - start.y, 0
    while still < 8 and (hero.y - last) * way >= 0 and abs(hero.y - start.y) < 64 * SECTOR:
        last = hero.y
        pilot.press(NOTHING)
        still = still + 1 if hero.y == last else 0
    come_to_rest(pilot, move)


LAND_MOVES: Final[Moves] = {
    MoveKind.STEP: _step,
    MoveKind.WALK: _step,
    MoveKind.RUN_OFF: _run_off,
    MoveKind.HOP_OFF: _hop_off_or_hang,
    MoveKind.CLIMB: _climb,
    MoveKind.JUMP_UP: _jump,
    MoveKind.SHORT_JUMP: _jump,
    MoveKind.STANDING_JUMP: _jump,
    MoveKind.RUNNING_JUMP: _jump,
    MoveKind.BACKFLIP: _jump,
    MoveKind.WAIT: _wait,
}
