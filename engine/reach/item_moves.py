"""Moves that use an item: levers, locks, pick-ups, relics and push blocks."""

from typing import Final

from engine.model.angles import AXES, DEGREE, quadrant, rotate_xz
from engine.model.explorer import HeroState
from engine.model.heights import SECTOR
from engine.reach.moves import SWIMS, Move, MoveKind, Moves, ahead_of, come_to_rest, line_up
from engine.reach.pilot import (
    ACTION,
    BACK,
    CROUCH,
    FORWARD,
    NOTHING,
    WALKING,
    MoveFailed,
    Pilot,
)
from engine.reach.spots import Posture, Spot

_ARM_LENGTH: Final = 300


def _use(pilot: Pilot, start: Spot, move: Move) -> None:
    """Use a lever, a lock or a pick-up."""
    hero, held = pilot.hero, CROUCH if start.posture is Posture.CRAWLING else NOTHING
    if start.posture is Posture.SUBMERGED:
        _use_swimming(pilot, move)
        return
    if start.posture is Posture.CRAWLING:
        pilot.head_for(move.goal, 150, CROUCH | FORWARD, 10)
        pilot.until_state(HeroState.CROUCH, CROUCH, 90)
    elif move.kind is MoveKind.TAKE:
        pilot.go_to(move.goal)
    else:
        _walk_up_to(pilot, start, move)
    before = hero.state
    pilot.until(lambda: hero.state != before, ACTION | held, 30)
    come_to_rest(pilot, move)


def _use_swimming(pilot: Pilot, move: Move) -> None:
    """Swim up to an item, and hold Action while levelling out. The item then draws the hero in."""
    hero, (x, y, z) = pilot.hero, move.goal
    is_pick_up = move.kind is MoveKind.TAKE
    pilot.swim_to((x, y + 250 * is_pick_up, z), 350 if is_pick_up else 750)
    for _ in range(240):
        if hero.state not in SWIMS:
            come_to_rest(pilot, move)
            return
        turn = NOTHING if is_pick_up else pilot.turning_to(move.yaw, 40 * DEGREE)
        tilt = hero.pitch - 20 * DEGREE * is_pick_up
        levelling = NOTHING if abs(tilt) < 25 * DEGREE else BACK if tilt > 0 else FORWARD
        pilot.press(ACTION | turn | levelling)
    raise MoveFailed


def _reach_for(pilot: Pilot, start: Spot, move: Move) -> None:
    """Use a relic from somewhere in front of it, stepping to and fro until the distance fits."""
    hero = pilot.hero
    line_up(pilot, start, move)
    for attempt in range(14):
        pilot.hold(ACTION, 3)
        if not pilot.is_standing():
            come_to_rest(pilot, move)
            return
        is_too_near = ahead_of(move.goal, move.yaw, hero) > -_ARM_LENGTH
        gait = BACK | WALKING - FORWARD if is_too_near else WALKING
        pilot.hold(gait, 2 + attempt * 3 % 16)
        pilot.stand()
    raise MoveFailed


def _move_block(pilot: Pilot, start: Spot, move: Move) -> None:
    _walk_up_to(pilot, start, move)
    is_push = move.kind is MoveKind.PUSH
    pilot.until_state(HeroState.GRIP_BLOCK, ACTION, 20)
    state, way = (HeroState.PUSH, FORWARD) if is_push else (HeroState.PULL, BACK)
    pilot.until_state(state, ACTION | way, 70)
    pilot.until(lambda: pilot.hero.state != state, NOTHING, 400)
    pilot.until(pilot.is_standing, NOTHING, 200)


def _walk_up_to(pilot: Pilot, start: Spot, move: Move) -> None:
    """Stand in line with an item, against the wall or the block ahead."""
    hero = pilot.hero

    def aside() -> int:
        return rotate_xz(-move.yaw, move.goal[0] - hero.x, move.goal[2] - hero.z)[0]

    if ahead_of(start.point, move.yaw, hero) < -400 or abs(aside()) > 400:
        pilot.go_to(start.point)
    pilot.stand()
    pilot.face(move.yaw, 6 * DEGREE)
    if abs(aside()) > 150:
        side = frozenset(["step_right" if aside() > 0 else "step_left"])
        pilot.until(lambda: abs(aside()) < 120, side, 120)
    pilot.stand()
    east, north = AXES[quadrant(move.yaw)]
    nearest, waited = -SECTOR, 0
    while (ahead := (hero.x - start.x) * east + (hero.z - start.z) * north) < 400 and waited < 12:
        nearest, waited = max(nearest, ahead), 0 if ahead > nearest else waited + 1
        pilot.press(WALKING)
    pilot.stand()


ITEM_MOVES: Final[Moves] = {
    MoveKind.USE: _use,
    MoveKind.TAKE: _use,
    MoveKind.REACH_FOR: _reach_for,
    MoveKind.PUSH: _move_block,
    MoveKind.PULL: _move_block,
}
