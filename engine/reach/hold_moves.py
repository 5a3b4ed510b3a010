"""Moves on ledges, ladders and monkey swings, in crawl spaces and in water."""

from collections.abc import Callable
from typing import Final

from engine.model.angles import DEGREE, wrap
from engine.model.explorer import HeroState, Medium
from engine.model.heights import SECTOR
from engine.reach.moves import (
    Move,
    MoveKind,
    Moves,
    ahead_of,
    come_to_rest,
    line_up,
    take_off,
)
from engine.reach.pilot import (
    ACTION,
    BACK,
    CROUCH,
    FORWARD,
    JUMP,
    NOTHING,
    Buttons,
    MoveFailed,
    Pilot,
)
from engine.reach.spots import Posture, Spot


def _pull_up(pilot: Pilot, start: Spot, move: Move) -> None:
    hero = pilot.hero
    pilot.until(lambda: hero.state != HeroState.HANG, ACTION | FORWARD, 45)
    come_to_rest(pilot, move)


def _let_go(pilot: Pilot, start: Spot, move: Move) -> None:
    pilot.until(lambda: pilot.hero.airborne, NOTHING, 30)
    pilot.hold(NOTHING, 6 * move.grabs)
    come_to_rest(pilot, move)


def _shimmy(pilot: Pilot, start: Spot, move: Move) -> None:
    side = frozenset(["right" if wrap(move.yaw - start.yaw) > 0 else "left"])
    hero = pilot.hero
    _move_along(pilot, lambda: ahead_of(start.point, move.yaw, hero) > 860, ACTION | side, move)


def _climb_ladder(pilot: Pilot, start: Spot, move: Move) -> None:
    hero, is_up = pilot.hero, move.goal[1] > start.y

    def is_there() -> bool:
        return hero.state == HeroState.CLIMB_UP or abs(hero.y - start.y) > SECTOR - 256

    _move_along(pilot, is_there, ACTION | (FORWARD if is_up else BACK), move)


def _jump_off_ladder(pilot: Pilot, start: Spot, move: Move) -> None:
    take_off(pilot, move, ACTION | JUMP)


def _move_along(pilot: Pilot, is_there: Callable[[], bool], buttons: Buttons, move: Move) -> None:
    """Hold buttons until the hero is there, has let go or has stopped getting anywhere."""
    hero, waited, start = pilot.hero, 0, pilot.hero.point()
    while not (is_there() or hero.airborne or pilot.is_standing()) and waited < 70:
        was = hero.point()
        pilot.press(buttons)
        waited = waited + 1 if abs(hero.x - was[0]) + abs(hero.z - was[2]) < 3 else 0
        waited = waited if hero.y == was[1] or move.kind is MoveKind.SHIMMY else 0
        if hero.point() == start and waited > 20 and move.kind is not MoveKind.LADDER:
            raise MoveFailed
    come_to_rest(pilot, move)


def _swing_or_crawl(pilot: Pilot, start: Spot, move: Move) -> None:
    held = ACTION if move.kind is MoveKind.SWING else CROUCH
    if start.posture is Posture.STANDING:
        line_up(pilot, start, move)
    if move.kind is MoveKind.CRAWL:
        pilot.until_state(HeroState.CRAWL_IDLE, held | FORWARD, 90)
    pilot.head_for(move.goal, 120, held | FORWARD, 10)
    come_to_rest(pilot, move)


def _crawl_off(pilot: Pilot, start: Spot, move: Move) -> None:
    pilot.until_state(HeroState.CRAWL_IDLE, CROUCH | BACK, 90)
    pilot.face(move.facing, 5 * DEGREE, CROUCH)
    pilot.until_state(HeroState.CRAWL_TO_HANG, CROUCH | BACK | ACTION, 120)
    pilot.until_state(HeroState.HANG, ACTION, 200)
    come_to_rest(pilot, move)


def _paddle(pilot: Pilot, start: Spot, move: Move) -> None:
    pilot.head_for(move.goal, 330, leeway=25)
    if pilot.hero.explorer.medium is not Medium.SURFACE:
        come_to_rest(pilot, move)


def _climb_out(pilot: Pilot, start: Spot, move: Move) -> None:
    hero = pilot.hero
    pilot.face(move.yaw, 6 * DEGREE)
    pilot.until(lambda: hero.explorer.medium is Medium.AIR, FORWARD | ACTION, 110)
    come_to_rest(pilot, move)


def _dive(pilot: Pilot, start: Spot, move: Move) -> None:
    pilot.until(lambda: pilot.hero.explorer.medium is Medium.WATER, JUMP, 60)
    pilot.swim_to(move.goal, 350)
    come_to_rest(pilot, move)


def _swim(pilot: Pilot, start: Spot, move: Move) -> None:
    """Swim to a point. As after a step, the hero is left moving."""
    pilot.swim_to(move.goal, 330)
    if pilot.hero.explorer.medium is not Medium.WATER:
        come_to_rest(pilot, move)


HOLD_MOVES: Final[Moves] = {
    MoveKind.PULL_UP: _pull_up,
    MoveKind.LET_GO: _let_go,
    MoveKind.SHIMMY: _shimmy,
    MoveKind.LADDER: _climb_ladder,
    MoveKind.SWING: _swing_or_crawl,
    MoveKind.CRAWL: _swing_or_crawl,
    MoveKind.CRAWL_OFF: _crawl_off,
    MoveKind.PADDLE: _paddle,
    MoveKind.CLIMB_OUT: _climb_out,
    MoveKind.DIVE: _dive,
    MoveKind.SWIM: _swim,
    MoveKind.JUMP_OFF_LADDER: _jump_off_ladder,
}
