"""A bot that plays a level of rooms for its recordings: it steers, and records the buttons."""

import math
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, TypeAlias

from msgspec.structs import replace

from engine.behaviours.explorer.hero import TURN_DRAG
from engine.model.angles import DEGREE, bearing, rotate_xz, wrap
from engine.model.base import Id, Point
from engine.model.explorer import Hands, HeroState, Medium
from engine.model.heights import SECTOR
from engine.model.project import Project
from engine.model.recording import Expectation, Hold, Mark, Remark, Setup
from engine.play import play_level
from engine.sim.entity import Status
from engine.sim.rooms.entity import RoomEntity

Buttons: TypeAlias = Callable[[], Iterable[str]]

_TIMEOUT_TICKS = 1200
_GRACE_TICKS = 30
"""How many ticks later than the bot a run may meet an expectation."""
_BRAKING_DISTANCE = 900
"""A runner that begins to walk this far from a place can stop on it."""


class BotFailed(Exception):
    """The hero has died, or has not carried out an order in time."""


class ExplorerBot:
    def __init__(self, project: Project, setup: Setup) -> None:
        self._world = play_level(project, setup.level, setup.rules, setup.start)
        self._held: list[frozenset[str]] = []
        self._marks: list[Mark] = []

    @property
    def hero(self) -> RoomEntity:
        assert self._world.state.hero is not None
        return self._world.state.hero

    def entity(self, name: Id) -> RoomEntity:
        return self._world.state.entities[name]

    def inputs(self) -> list[Hold]:
        return [Hold(buttons, len(list(ticks))) for buttons, ticks in groupby(self._held)]

    def marks(self) -> list[Mark]:
        in_time = (replace(mark, tick=min(mark.tick, len(self._held))) for mark in self._marks)
        return sorted(in_time, key=lambda mark: mark.tick)

    def expect(self, kind: Callable[..., Expectation], *fields: Any) -> None:
        self._marks.append(kind(len(self._held) + _GRACE_TICKS, *fields))

    def note(self, text: str) -> None:
        self._marks.append(Remark(len(self._held), text))

    # Buttons

    def hold(self, ticks: int, *buttons: str) -> None:
        for _ in range(ticks):
            self._held.append(frozenset(buttons))
            self._world.step(self._held[-1])

    def until(self, is_done: Callable[[], object], *buttons: str, steer: Buttons = tuple) -> None:
        """Hold and steer until `is_done`. Raise `BotFailed` on death or after a timeout."""
        for _ in range(_TIMEOUT_TICKS):
            if is_done() or self._world.state.ended:
                return
            if self.hero.health <= 0:
                break
            self.hold(1, *buttons, *steer())
        hero = self.hero
        raise BotFailed(
            f"At tick {len(self._held)} the hero is in {hero.room} at {(hero.x, hero.y, hero.z)}, "
            f"playing {hero.animation.name}, with {hero.health} health."
        )

    def wait_until_idle(self) -> None:
        self.until(
            lambda: self._is_in(HeroState.STAND) and self.hero.explorer.hands is not Hands.BUSY
        )

    # On foot

    def face(self, yaw: int, within: int = 3 * DEGREE) -> None:
        self._face(lambda: yaw, within)

    def run(self, *points: Point, within: int = 400) -> None:
        """Run through each point in turn, without stopping at the last."""
        for point in points:
            self._approach(point, within)

    def go(self, *points: Point) -> None:
        """Run through each point in turn, and stop on the last."""
        self.run(*points[:-1])
        self._approach(points[-1], _BRAKING_DISTANCE)
        self._approach(points[-1], 130, "walk")
        self.wait_until_idle()

    def jump(self, edge: Point, landing: Point) -> None:
        """Make a running jump from the last sector before a gap."""
        self._approach(edge, 280)
        self.until(
            lambda: self.hero.airborne, "forward", "jump", steer=lambda: self._steer(landing)
        )
        self.until(lambda: not self.hero.airborne, "forward")

    def climb(self, yaw: int) -> None:
        """Climb the ledge ahead, with a vault or with a jump and a grab."""
        self.face(yaw, 10 * DEGREE)
        self.until(lambda: self._is_in(HeroState.CLIMB_UP), "forward", "action")
        self.wait_until_idle()

    def use(self, name: Id) -> None:
        """Use a lever or a keyhole, starting in its sector."""
        self._line_up(name, self.entity(name).yaw)
        self._press_action()

    def back_away(self) -> None:
        """Hop back from a wall, so that the camera has room to turn."""
        self.until(lambda: self._is_in(HeroState.HOP_BACK), "back")
        self.wait_until_idle()

    def take(self, name: Id) -> None:
        self.go(self.entity(name).point())
        self._press_action()

    def push(self, name: Id, yaw: int, sectors: int) -> None:
        self._line_up(name, yaw)
        for _ in range(sectors):
            self.until(lambda: self._is_in(HeroState.GRIP_BLOCK), "action")
            self.until(lambda: self.entity(name).status is Status.RUNNING, "action", "forward")
            self.until(lambda: self.entity(name).status is not Status.RUNNING, "action")
        self.wait_until_idle()

    # In a fight

    def shoot(self, *names: Id, down_to: int = 0) -> None:
        """Shoot the named enemies, nearest first, until none has more health than `down_to`."""

        def living() -> list[RoomEntity]:
            return [it for it in map(self.entity, names) if it.health > down_to]

        def aim() -> list[str]:
            nearest = min(map(RoomEntity.point, living()), key=self._distance)
            is_aimed = self.hero.explorer.target in (each.id for each in living())
            return [*self._turn_to(self._bearing(nearest), 20 * DEGREE), *["action"] * is_aimed]

        if living():
            self.until(lambda: self.hero.explorer.hands is Hands.ARMED, "draw")
            self.until(lambda: not living(), steer=aim)
            self.until(lambda: self.hero.explorer.hands is Hands.FREE, "draw")

    def kick(self, name: Id) -> None:
        """Wait until a leaping kick would hit the named enemy, then kick."""

        def target() -> Point:
            return self.entity(name).point()

        def would_land() -> bool:
            if self._distance(target()) > 3 * SECTOR or not self._is_in(HeroState.STAND):
                return False
            moment, health = self._world.snapshot(), self.entity(name).health
            for tick in range(40):
                self._world.step(set() if tick else {"kick"})
            is_hurt = self.entity(name).health < health
            self._world.restore(moment)
            return is_hurt

        self.until(would_land, steer=lambda: self._turn_to(self._bearing(target()), 12 * DEGREE))
        self.hold(1, "kick")
        self.wait_until_idle()

    # In water

    def swim(self, *points: Point) -> None:
        """Swim under water through each point. A point in the air makes the hero surface."""
        self.until(lambda: self.hero.explorer.medium is Medium.WATER, "jump")
        for point in points:
            self._swim_to(point)

    def take_swimming(self, name: Id) -> None:
        x, y, z = self.entity(name).point()
        self._swim_to((x, y + 250, z), within=750)
        self.until(lambda: self._is_in(HeroState.PICK_UP), "action")
        self.until(lambda: not self._is_in(HeroState.PICK_UP))

    def climb_out(self, bank: Point) -> None:
        self.until(lambda: self._is_in(HeroState.TREAD_WATER))
        self._face(lambda: self._bearing(bank), 10 * DEGREE)
        out = HeroState.CLIMB_OUT_OF_WATER
        self.until(lambda: self._is_in(out), "forward", "action", steer=lambda: self._steer(bank))
        self.wait_until_idle()

    def _swim_to(self, point: Point, within: int = 400) -> None:
        def strokes() -> list[str]:
            hero = self.hero
            pitch = wrap(bearing(point[1] - int(hero.y), self._distance(point)) + hero.pitch)
            turn = wrap(self._bearing(point) - hero.yaw)
            return [
                *_axis_buttons("forward", "back", pitch, 3 * DEGREE),
                *_axis_buttons("left", "right", turn, 5 * DEGREE),
                *["jump"] * (max(abs(pitch), abs(turn)) < 40 * DEGREE),
            ]

        def is_there() -> bool:
            has_surfaced = self.hero.explorer.medium is not Medium.WATER
            return has_surfaced or math.dist(point, self.hero.point()) < within

        self.until(is_there, steer=strokes)

    # Steering

    def _approach(self, point: Point, within: int, *buttons: str) -> None:
        def steps() -> list[str]:
            is_ahead = abs(wrap(self._bearing(point) - self.hero.yaw)) < leeway
            return [*self._steer(point), *["forward", *buttons] * is_ahead]

        leeway = (15 if buttons else 50) * DEGREE
        self.until(lambda: self._distance(point) < within, steer=steps)

    def _face(self, yaw: Callable[[], int], within: int) -> None:
        def is_facing() -> bool:
            return abs(wrap(yaw() - self.hero.yaw)) <= within and not self.hero.explorer.turn_rate

        self.until(is_facing, steer=lambda: self._turn_to(yaw(), within))

    def _steer(self, point: Point) -> list[str]:
        return self._turn_to(self._bearing(point), 3 * DEGREE)

    def _turn_to(self, yaw: int, within: int) -> list[str]:
        rate = self.hero.explorer.turn_rate
        coasting = rate * abs(rate) // (2 * TURN_DRAG)
        return _axis_buttons("left", "right", wrap(yaw - self.hero.yaw) - coasting, within // 2)

    def _line_up(self, name: Id, yaw: int) -> None:
        """Walk up to the wall or the block ahead, in line with an item."""

        def aside() -> int:
            item, hero = self.entity(name), self.hero
            return rotate_xz(-yaw, int(item.x - hero.x), int(item.z - hero.z))[0]

        self.face(yaw)
        self.until(lambda: abs(aside()) < 150, "step_right" if aside() > 0 else "step_left")
        self.wait_until_idle()
        self.until(lambda: self._is_in(HeroState.WALK), "forward", "walk")
        self.until(lambda: not self._is_in(HeroState.WALK), "forward", "walk")
        self.wait_until_idle()

    def _press_action(self) -> None:
        self.until(lambda: self.hero.explorer.hands is Hands.BUSY, "action")
        self.wait_until_idle()

    def _is_in(self, stance: HeroState) -> bool:
        return self.hero.state == stance

    def _distance(self, point: Point) -> int:
        return math.isqrt((point[0] - int(self.hero.x)) ** 2 + (point[2] - int(self.hero.z)) ** 2)

    def _bearing(self, point: Point) -> int:
        return bearing(point[0] - int(self.hero.x), point[2] - int(self.hero.z))


def _axis_buttons(less: str, more: str, error: int, tolerance: int) -> list[str]:
    return [] if abs(error) <= tolerance else [more if error > 0 else less]
