"""Whole moves, such as a running jump with a grab. Each ends with the hero at rest.

A move steers by what the hero does, so it can be made from anywhere near its spot.
"""

from collections.abc import Callable
from enum import StrEnum
from typing import Final, NamedTuple, TypeAlias

from engine.model.angles import HALF_TURN, polar_offset, rotate_xz, wrap
from engine.model.base import Id, Point
from engine.model.explorer import HEIGHT, Hands, HeroState, Medium
from engine.model.heights import SECTOR
from engine.reach.pilot import (
    ACTION,
    JUMP,
    NOTHING,
    Buttons,
    MoveFailed,
    Pilot,
)
from engine.reach.spots import Posture, Spot, posture_of
from engine.sim.rooms.entity import RoomEntity

_SLIDES: Final = (int(HeroState.SLIDE), int(HeroState.SLIDE_BACK))
SWIMS: Final = (int(HeroState.SWIM), int(HeroState.GLIDE), int(HeroState.FLOAT))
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
    JUMP_OFF_LADDER = "jump off ladder"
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


Moves: TypeAlias = dict[MoveKind, Callable[[Pilot, Spot, Move], None]]
"""The function that makes each kind of move, from near a spot."""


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
    # A hero that bounces from slope to slope is free to stop jumping.
    raise Stuck if move.on_slope is OnSlope.SLIDE else MoveFailed


def keeping_hold(hero: RoomEntity) -> Buttons:
    """Return the buttons without which the hero would let go."""
    hangs = posture_of(hero) in (Posture.HANGING, Posture.ON_LADDER, Posture.SWINGING)
    return ACTION if hangs else NOTHING


def _is_at_rest(pilot: Pilot, posture: Posture) -> bool:
    hero = pilot.hero
    if posture is Posture.STANDING:
        is_sinking = hero.explorer.is_in_quicksand and (
            hero.y > hero.floor or hero.explorer.depth > HEIGHT
        )
        return pilot.is_standing() and not (hero.speed or is_sinking)
    if posture is Posture.SUBMERGED:
        return hero.state in SWIMS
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


def has_left_floor(pilot: Pilot) -> bool:
    hero = pilot.hero
    is_sinking = hero.explorer.is_in_quicksand and hero.y - hero.floor > HEIGHT
    is_wet = hero.explorer.medium is not Medium.AIR
    return hero.airborne or hero.state in _SLIDES or is_wet or is_sinking


def ahead_of(start: Point, yaw: int, hero: RoomEntity) -> int:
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


def line_up(pilot: Pilot, start: Spot, move: Move) -> None:
    pilot.go_to(start.point)
    pilot.face(move.facing)
    pilot.stand()


def take_off(pilot: Pilot, move: Move, buttons: Buttons) -> None:
    """Hold a jump's buttons until the hero is in the air, and let it come to rest."""
    pilot.until(lambda: pilot.hero.airborne, buttons, 60)
    come_to_rest(pilot, move)
