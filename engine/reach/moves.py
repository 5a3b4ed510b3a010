"""Whole moves, such as a running jump with a grab. Each ends with the hero at rest.

A move steers by what the hero does, so it can be made from anywhere near its spot.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import Final, NamedTuple

from engine.model.angles import AXES, DEGREE, HALF_TURN, polar_offset, quadrant, rotate_xz, wrap
from engine.model.base import Id, Point
from engine.model.explorer import HEIGHT, RADIUS, Hands, HeroState, Medium
from engine.model.heights import SECTOR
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
from engine.reach.spots import Posture, Spot, posture_of
from engine.sim.rooms.entity import RoomEntity

_CROUCH: Final[Buttons] = frozenset(["crouch"])
_SLIDES: Final = (int(HeroState.SLIDE), int(HeroState.SLIDE_BACK))
_SWIMS: Final = (int(HeroState.SWIM), int(HeroState.GLIDE), int(HeroState.FLOAT))
_LONGEST_MOVE: Final = 900


class MoveKind(StrEnum):
    """What the hero does. The values are for users."""

    STEP = "step"
    WALK = "walk"
    RUN_OFF = "run off"
    HOP_OFF = "hop back"
    CLIMB = "climb"
    JUMP_UP = "jump up"
    SHORT_JUMP = "short jump"
    STANDING_JUMP = "standing jump"
    RUNNING_JUMP = "running jump"
    BACKFLIP = "backflip"
    PULL_UP = "pull up"
    LET_GO = "drop"
    SHIMMY = "shimmy"
    LADDER = "climb ladder"
    SWING = "swing"
    CRAWL = "crawl"
    CRAWL_OFF = "crawl to a hang"
    PADDLE = "swim on the surface"
    CLIMB_OUT = "climb out"
    DIVE = "dive"
    SWIM = "swim"
    USE = "use"
    TAKE = "take"
    REACH_FOR = "reach for"
    PUSH = "push"
    PULL = "pull"
    WAIT = "wait"
    RACE = "race"
    """Several moves against a timer, which `engine.reach.legs` makes."""


class OnSlope(StrEnum):
    """What the hero does if a move makes it slide."""

    SLIDE = "slide"
    JUMP_LATE = "jump at its end"
    BOUNCE = "jump at once"


class Move(NamedTuple):
    """One move from a spot."""

    kind: MoveKind
    yaw: int = 0
    """The way that the hero goes."""
    goal: Point = (0, 0, 0)
    """Where it steps or swims to, or where the item is."""
    item: Id = ""
    grabs: bool = False
    on_slope: OnSlope = OnSlope.SLIDE

    @property
    def facing(self) -> int:
        """Return the way that the hero faces as the move begins."""
        is_backwards = self.kind in (MoveKind.HOP_OFF, MoveKind.BACKFLIP, MoveKind.CRAWL_OFF)
        return wrap(self.yaw + HALF_TURN) if is_backwards else self.yaw


class Stuck(MoveFailed):
    """The hero lives, but never comes to rest, as between two slopes."""


def make_move(pilot: Pilot, start: Spot, move: Move) -> None:
    """Make a move from near a spot. Raises `MoveFailed` or `LevelEnded`."""
    _MOVES[move.kind](pilot, start, move)


def come_to_rest(pilot: Pilot, move: Move) -> None:
    """Let the hero land, slide or swing until it is ready for another move."""
    hero, calm = pilot.hero, 0
    for _ in range(_LONGEST_MOVE):
        posture = posture_of(hero)
        if _is_at_rest(pilot, posture):
            if (calm := calm + 1) > (1 if posture is Posture.STANDING else 3):
                return
        else:
            calm = 0
        pilot.press(_buttons_in_flight(pilot, posture, move))
    raise Stuck


def keeping_hold(hero: RoomEntity) -> Buttons:
    """Return the buttons without which the hero would let go."""
    hangs = posture_of(hero) in (Posture.HANGING, Posture.ON_LADDER, Posture.SWINGING)
    return ACTION if hangs else NOTHING


def _is_at_rest(pilot: Pilot, posture: Posture) -> bool:
    hero = pilot.hero
    if posture is Posture.STANDING:
        return pilot.is_standing() and not hero.speed
    if posture is Posture.SUBMERGED:
        return hero.state in _SWIMS
    if posture is Posture.AFLOAT:
        return hero.state == HeroState.TREAD_WATER
    if posture is Posture.HANGING:
        return hero.is_in_role("hang") and hero.frame >= _still_frame(hero)
    if posture is Posture.CRAWLING:
        return hero.is_in_role("crawl idle") or hero.is_in_role("crouch idle")
    return hero.is_in_role("ladder idle") or hero.is_in_role("monkey idle")


def _still_frame(hero: RoomEntity) -> int:
    following = hero.animation.next
    return following.frame if following and following.animation == hero.animation.id else 0


def _buttons_in_flight(pilot: Pilot, posture: Posture, move: Move) -> Buttons:
    hero = pilot.hero
    if hero.state in _SLIDES:
        pilot.has_slid = True
        if move.on_slope is OnSlope.BOUNCE or (
            move.on_slope is OnSlope.JUMP_LATE and _slope_ends_ahead(pilot)
        ):
            return JUMP
    if posture in (Posture.AFLOAT, Posture.SUBMERGED) or hero.state == HeroState.STAND:
        return NOTHING
    is_holding = hero.explorer.hands is Hands.BUSY and not (hero.airborne or move.item)
    waits_for_slope = move.on_slope is not OnSlope.SLIDE and not pilot.has_slid
    return ACTION if is_holding or (move.grabs and not waits_for_slope) else NOTHING


def _slope_ends_ahead(pilot: Pilot) -> bool:
    hero = pilot.hero
    east, north = polar_offset(hero.heading or 0, 260)
    x, z = hero.x + east, hero.z + north
    _, ground, floor, _ = pilot.world.terrain.probe(x, hero.y + HEIGHT, z, hero.room)
    return not ground.is_steep or floor < hero.y - 600


def _has_left_floor(pilot: Pilot) -> bool:
    hero = pilot.hero
    return hero.airborne or hero.state in _SLIDES or hero.explorer.medium is not Medium.AIR


def _ahead_of(start: Point, yaw: int, hero: RoomEntity) -> int:
    """Return how far the hero has come from a point in a direction."""
    return rotate_xz(-yaw, hero.x - start[0], hero.z - start[2])[1]


def distance_to_edge(start: Spot, yaw: int) -> int:
    """Return how far a spot is from the edge of its sector in a direction."""
    east, north = polar_offset(yaw, SECTOR)
    gaps = [
        ((SECTOR - at % SECTOR) if along > 0 else at % SECTOR) * SECTOR // abs(along)
        for at, along in ((start.x, east), (start.z, north))
        if abs(along) > 16
    ]
    return min(gaps)


def _line_up(pilot: Pilot, start: Spot, move: Move) -> None:
    pilot.go_to(start.point)
    pilot.face(move.facing)
    pilot.stand()


def _walk_to_edge(pilot: Pilot, start: Spot, yaw: int, gait: Buttons = WALKING) -> None:
    """Walk on until an edge or a wall stops the hero, or it is about to leave its sector."""
    hero, edge = pilot.hero, distance_to_edge(start, yaw)
    east, north = polar_offset(yaw, edge + RADIUS)
    beyond = pilot.world.terrain.floor_at(
        start.x + east, start.y + HEIGHT, start.z + north, hero.room
    )
    limit = edge - (RADIUS + 130 if abs(beyond - start.y) <= 384 else 0)
    furthest, waited = -SECTOR, 0
    while (ahead := _ahead_of(start.point, yaw, hero)) < limit and waited < (12, 2)[ahead > 200]:
        furthest, waited = max(furthest, ahead), 0 if ahead > furthest else waited + 1
        pilot.press(gait)
    pilot.stand()


def _step(pilot: Pilot, start: Spot, move: Move) -> None:
    """Go to a point on the floor. The hero is left moving, so that steps can follow each other."""
    if move.kind is MoveKind.WALK:
        pilot.head_for(move.goal, 200, WALKING, 15)
    else:
        pilot.head_for(move.goal, 330)
    if _has_left_floor(pilot) or abs(pilot.hero.y - move.goal[1]) > 384:
        raise MoveFailed


def _run_off(pilot: Pilot, start: Spot, move: Move) -> None:
    _line_up(pilot, start, move)
    pilot.until(lambda: _has_left_floor(pilot), FORWARD, 40)
    come_to_rest(pilot, move)


def _hop_off(pilot: Pilot, start: Spot, move: Move) -> None:
    _line_up(pilot, start, move)
    pilot.until(lambda: _has_left_floor(pilot), BACK, 45)
    come_to_rest(pilot, move)


def _hang_from_edge(pilot: Pilot, start: Spot, move: Move) -> None:
    _line_up(pilot, start, move)
    _walk_to_edge(pilot, start, move.yaw, BACK | WALKING - FORWARD)
    pilot.until(lambda: _has_left_floor(pilot), BACK, 30)
    come_to_rest(pilot, move)


def _climb(pilot: Pilot, start: Spot, move: Move) -> None:
    _line_up(pilot, start, move)
    hero = pilot.hero
    pilot.until(lambda: hero.airborne or hero.explorer.hands is Hands.BUSY, FORWARD | ACTION, 60)
    come_to_rest(pilot, move)


def _jump(pilot: Pilot, start: Spot, move: Move) -> None:
    _line_up(pilot, start, move)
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


def take_off(pilot: Pilot, move: Move, buttons: Buttons) -> None:
    """Hold a jump's buttons until the hero is in the air, and let it come to rest."""
    pilot.until(lambda: pilot.hero.airborne, buttons, 60)
    come_to_rest(pilot, move)


def _pull_up(pilot: Pilot, start: Spot, move: Move) -> None:
    hero = pilot.hero
    pilot.until(lambda: hero.state != HeroState.HANG, ACTION | FORWARD, 45)
    come_to_rest(pilot, move)


def _let_go(pilot: Pilot, start: Spot, move: Move) -> None:
    pilot.until(lambda: pilot.hero.airborne, NOTHING, 30)
    pilot.hold(NOTHING, 6 * move.grabs)
    come_to_rest(pilot, move)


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


def _shimmy(pilot: Pilot, start: Spot, move: Move) -> None:
    side = frozenset(["right" if wrap(move.yaw - start.yaw) > 0 else "left"])
    hero = pilot.hero
    _move_along(pilot, lambda: _ahead_of(start.point, move.yaw, hero) > 860, ACTION | side, move)


def _climb_ladder(pilot: Pilot, start: Spot, move: Move) -> None:
    hero, is_up = pilot.hero, move.goal[1] > start.y

    def is_there() -> bool:
        return hero.state == HeroState.CLIMB_UP or abs(hero.y - start.y) > SECTOR - 256

    _move_along(pilot, is_there, ACTION | (FORWARD if is_up else BACK), move)


def _jump_off_ladder(pilot: Pilot, start: Spot, move: Move) -> None:
    take_off(pilot, move, ACTION | JUMP)


def _swing_or_crawl(pilot: Pilot, start: Spot, move: Move) -> None:
    held = ACTION if move.kind is MoveKind.SWING else _CROUCH
    if start.posture is Posture.STANDING:
        _line_up(pilot, start, move)
    if move.kind is MoveKind.CRAWL:
        pilot.until_state(HeroState.CRAWL_IDLE, held | FORWARD, 90)
    pilot.head_for(move.goal, 120, held | FORWARD, 10)
    come_to_rest(pilot, move)


def _crawl_off(pilot: Pilot, start: Spot, move: Move) -> None:
    pilot.until_state(HeroState.CRAWL_IDLE, _CROUCH | BACK, 90)
    pilot.face(move.facing, 5 * DEGREE, _CROUCH)
    pilot.until_state(HeroState.CRAWL_TO_HANG, _CROUCH | BACK | ACTION, 120)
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


def _use(pilot: Pilot, start: Spot, move: Move) -> None:
    """Use a lever, a lock or a pick-up."""
    hero = pilot.hero
    if start.posture is Posture.SUBMERGED:
        east, north = polar_offset(move.yaw, -300)
        x, y, z = move.goal
        pilot.swim_to((x + east, y + 250 * (move.kind is MoveKind.TAKE), z + north), 300)
        pilot.until_state(HeroState.FLOAT, NOTHING, 60)
        _level_out(pilot, move)
        pilot.until(lambda: hero.state not in _SWIMS, ACTION, 150)
    else:
        if start.posture is Posture.CRAWLING:
            pilot.head_for(move.goal, 150, _CROUCH | FORWARD, 10)
            pilot.until_state(HeroState.CROUCH, _CROUCH, 90)
        elif move.kind is MoveKind.TAKE:
            pilot.go_to(move.goal)
        else:
            _walk_up_to(pilot, start, move)
        before, held = hero.state, _CROUCH if start.posture is Posture.CRAWLING else NOTHING
        pilot.until(lambda: hero.state != before, ACTION | held, 30)
    come_to_rest(pilot, move)


def _reach_for(pilot: Pilot, start: Spot, move: Move) -> None:
    """Walk towards a relic in short steps, and try to use it after each."""
    _line_up(pilot, start, move)
    for _ in range(6):
        pilot.hold(ACTION, 3)
        if not pilot.is_standing():
            come_to_rest(pilot, move)
            return
        pilot.until_state(HeroState.WALK, WALKING)
        pilot.stand()
    raise MoveFailed


def _level_out(pilot: Pilot, move: Move) -> None:
    hero = pilot.hero
    for _ in range(90):
        turn = pilot.turning_to(move.yaw, 20 * DEGREE) if move.kind is MoveKind.USE else NOTHING
        tilt = hero.pitch - 20 * DEGREE * (move.kind is MoveKind.TAKE)
        if not turn and abs(tilt) < 25 * DEGREE:
            return
        pilot.press(turn | (BACK if tilt > 0 else FORWARD))


def _walk_up_to(pilot: Pilot, start: Spot, move: Move) -> None:
    """Stand in line with an item, against the wall or the block ahead."""
    hero = pilot.hero

    def aside() -> int:
        return rotate_xz(-move.yaw, move.goal[0] - hero.x, move.goal[2] - hero.z)[0]

    if _ahead_of(start.point, move.yaw, hero) < -400 or abs(aside()) > 400:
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


def _move_block(pilot: Pilot, start: Spot, move: Move) -> None:
    _walk_up_to(pilot, start, move)
    is_push = move.kind is MoveKind.PUSH
    pilot.until_state(HeroState.GRIP_BLOCK, ACTION, 20)
    state, way = (HeroState.PUSH, FORWARD) if is_push else (HeroState.PULL, BACK)
    pilot.until_state(state, ACTION | way, 70)
    pilot.until(lambda: pilot.hero.state != state, NOTHING, 400)
    pilot.until(pilot.is_standing, NOTHING, 200)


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


def _hop_off_or_hang(pilot: Pilot, start: Spot, move: Move) -> None:
    (_hang_from_edge if move.grabs else _hop_off)(pilot, start, move)


def _backflip(pilot: Pilot, start: Spot, move: Move) -> None:
    (_jump_off_ladder if start.posture is Posture.ON_LADDER else _jump)(pilot, start, move)


_MOVES: Final[dict[MoveKind, Callable[[Pilot, Spot, Move], None]]] = {
    MoveKind.STEP: _step,
    MoveKind.WALK: _step,
    MoveKind.RUN_OFF: _run_off,
    MoveKind.HOP_OFF: _hop_off_or_hang,
    MoveKind.CLIMB: _climb,
    MoveKind.JUMP_UP: _jump,
    MoveKind.SHORT_JUMP: _jump,
    MoveKind.STANDING_JUMP: _jump,
    MoveKind.RUNNING_JUMP: _jump,
    MoveKind.BACKFLIP: _backflip,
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
    MoveKind.USE: _use,
    MoveKind.TAKE: _use,
    MoveKind.REACH_FOR: _reach_for,
    MoveKind.PUSH: _move_block,
    MoveKind.PULL: _move_block,
    MoveKind.WAIT: _wait,
}
