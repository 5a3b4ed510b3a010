"""Steering the hero with buttons: turning, running to a point, swimming and waiting."""

from collections.abc import Callable
from math import isqrt
from typing import Final, TypeAlias, final

from engine.behaviours.explorer.hero import TURN_DRAG
from engine.model.angles import DEGREE, bearing, clamp, wrap
from engine.model.base import Point
from engine.model.events import Event
from engine.model.explorer import Hands, HeroState, Medium
from engine.sim.rooms.entity import RoomEntity
from engine.sim.rooms.world import RoomWorld

Buttons: TypeAlias = frozenset[str]

NOTHING: Final[Buttons] = frozenset()
_LEFT: Final[Buttons] = frozenset(["left"])
_RIGHT: Final[Buttons] = frozenset(["right"])
_ROLL: Final[Buttons] = frozenset(["roll"])
FORWARD: Final[Buttons] = frozenset(["forward"])
ACTION: Final[Buttons] = frozenset(["action"])
JUMP: Final[Buttons] = frozenset(["jump"])
BACK: Final[Buttons] = frozenset(["back"])
CROUCH: Final[Buttons] = frozenset(["crouch"])
WALKING: Final[Buttons] = frozenset(["forward", "walk"])

_BRAKING_DISTANCE: Final = 800
"""A runner that begins to walk this far from a point can stop on it."""
_SHORTEST_RUN: Final = 1300
"""A hero that sets off to a nearer point walks, as it may not be able to cut its first stride."""
_PATIENCE: Final = 45
"""The ticks after which a hero that has come no nearer to its goal gives up."""
TRAIL_STEP: Final = 4
"""The ticks between the points of a trail."""
_RUNNING_TURN: Final = 100
"""The degrees that a runner in a hurry turns through without stopping."""
_STAND: Final = int(HeroState.STAND)


class MoveFailed(Exception):
    """The hero is dead or stuck, or the move cannot be made from here."""


class LevelEnded(Exception):
    """The hero has reached the end of the level."""


@final
class Pilot:
    """Presses the buttons of one run, and notes them, the events and where the hero has been."""

    def __init__(self, world: RoomWorld) -> None:
        hero = world.state.hero
        assert hero is not None
        self.world: Final = world
        self.hero: Final[RoomEntity] = hero
        self.pressed: list[Buttons] = []
        self.events: list[Event] = []
        self.trail: list[Point] = []
        self.has_slid = False
        self.cuts_corners = False

    def press(self, buttons: Buttons) -> None:
        """Run one tick. Raises `LevelEnded`, or `MoveFailed` if the hero dies."""
        if len(self.pressed) % TRAIL_STEP == 0:
            self.trail.append(self.hero.point())
        self.pressed.append(buttons)
        self.events += self.world.run(buttons, 1)
        if self.world.is_finished:
            raise LevelEnded
        if self.hero.health <= 0:
            raise MoveFailed

    def hold(self, buttons: Buttons, ticks: int) -> None:
        for _ in range(ticks):
            self.press(buttons)

    def until(self, is_done: Callable[[], bool], buttons: Buttons, limit: int) -> None:
        """Hold buttons until a condition holds. Raises `MoveFailed` after `limit` ticks."""
        while not is_done():
            if (limit := limit - 1) < 0:
                raise MoveFailed
            self.press(buttons)

    def until_state(self, state: HeroState, buttons: Buttons, limit: int = 40) -> None:
        self.until(lambda: self.hero.state == state, buttons, limit)

    def is_standing(self) -> bool:
        """Return whether the hero stands on the floor with its hands free to move."""
        hero = self.hero
        return hero.state == _STAND and not hero.airborne and hero.explorer.hands is not Hands.BUSY

    def stand(self) -> None:
        """Let go of all buttons until the hero stands still."""
        self.until(lambda: self.is_standing() and not self.hero.speed, NOTHING, 300)

    def distance_to(self, point: Point) -> int:
        """Return the distance to a point as seen from above."""
        east, north = point[0] - self.hero.x, point[2] - self.hero.z
        return isqrt(east * east + north * north)

    def bearing_to(self, point: Point) -> int:
        return bearing(point[0] - self.hero.x, point[2] - self.hero.z)

    def pitch_to(self, point: Point) -> int:
        """Return the pitch at which a swimmer heads for a point. Above 0 is down."""
        return clamp(-bearing(point[1] - self.hero.y, self.distance_to(point)), 85 * DEGREE)

    def turning_to(self, yaw: int, within: int) -> Buttons:
        """Return the button that turns the hero to a direction, allowing for its momentum."""
        rate = self.hero.explorer.turn_rate
        error = wrap(yaw - self.hero.yaw) - rate * abs(rate) // (2 * TURN_DRAG)
        return NOTHING if abs(error) <= within else _RIGHT if error > 0 else _LEFT

    def face(self, yaw: int, within: int = 2 * DEGREE, holding: Buttons = NOTHING) -> None:
        """Turn on the spot."""
        hero = self.hero
        for _ in range(240):
            if abs(wrap(yaw - hero.yaw)) <= within and not hero.explorer.turn_rate:
                return
            self.press(self.turning_to(yaw, within * 3 // 4) | holding)
        raise MoveFailed

    def head_for(
        self, point: Point, within: int, gait: Buttons = FORWARD, leeway: int = 40
    ) -> None:
        """Move towards a point until it is near, without stopping there.

        The hero only turns for as long as the point is over `leeway` degrees to one side.
        """
        held = gait - WALKING
        hurries = self.cuts_corners and "walk" not in gait
        if hurries and self.is_standing():
            self._roll_round(self.bearing_to(point))
        nearest, waited = self.distance_to(point), 0
        while (distance := self.distance_to(point)) > within:
            yaw = self.bearing_to(point)
            # A hero that is held up by a wall turns properly first.
            most = _RUNNING_TURN if hurries and self.hero.state == HeroState.RUN else leeway
            is_ahead = abs(wrap(yaw - self.hero.yaw)) < (most if waited < 60 else 8) * DEGREE
            waited = 0 if distance < nearest else waited + (4 if is_ahead else 1)
            nearest = min(nearest, distance)
            if waited > 4 * _PATIENCE:
                raise MoveFailed
            self.press(self.turning_to(yaw, 2 * DEGREE) | (gait if is_ahead else held))

    def _roll_round(self, yaw: int) -> None:
        """Roll if a direction is behind the hero, which is quicker than turning."""
        hero = self.hero
        if abs(wrap(yaw - hero.yaw)) > 140 * DEGREE:
            self.until(lambda: hero.state != _STAND, _ROLL, 10)
            self.until(lambda: hero.state in (_STAND, HeroState.RUN), FORWARD, 60)

    def go_to(self, point: Point, within: int = 150) -> None:
        """Run and then walk to a point, and stop there."""
        for _ in range(3):  # A runner may overshoot.
            if self.distance_to(point) > within + 50:
                if self.hero.speed or self.distance_to(point) > _SHORTEST_RUN:
                    self.head_for(point, _BRAKING_DISTANCE)
                self.head_for(point, within, WALKING, 15)
            self.stand()
            if self.distance_to(point) <= within + 100:
                return

    def swim_to(self, point: Point, within: int) -> None:
        """Swim under water until a point is near, or the hero has surfaced."""
        hero, nearest, waited = self.hero, 1 << 30, 0
        while hero.explorer.medium is Medium.WATER:
            level, rise = self.distance_to(point), point[1] - hero.y
            if (distance := isqrt(level * level + rise * rise)) <= within:
                return
            pitch = hero.pitch - self.pitch_to(point)
            turn = wrap(self.bearing_to(point) - hero.yaw) if level > within // 2 else 0
            is_aimed = max(abs(pitch), abs(turn)) < 35 * DEGREE
            waited = 0 if distance < nearest - 8 else waited + (3 if is_aimed else 1)
            nearest = min(nearest, distance)
            if waited > 3 * _PATIENCE:
                raise MoveFailed
            buttons = JUMP if is_aimed else NOTHING
            if abs(pitch) > 2 * DEGREE:
                buttons |= BACK if pitch > 0 else FORWARD
            if abs(turn) > 4 * DEGREE:
                buttons |= _RIGHT if turn > 0 else _LEFT
            self.press(buttons)
