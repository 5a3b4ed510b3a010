"""Foot placement: keeps planted feet still on the ground while a character moves."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, cos, floor, pi, radians, sin, tau
from typing import NamedTuple, TypeAlias

from samples.workshop.models.postures import Pin, Posture, Track, smoothstep

Steps: TypeAlias = Mapping[str, Sequence[tuple[int, int]]]
"""For each limb, the ticks on which it leaves the ground and comes down again."""


class Pace(NamedTuple):
    """An animation's speed, acceleration and direction of travel."""

    speed: float = 0
    acceleration: float = 0
    heading: float = 0
    """Degrees to the right, for foot placement only. In the game, the state decides."""

    def planted_at(self, pin: Pin, since: int, tick: int) -> Pin:
        """Return where a pin planted on tick `since` is on `tick`, relative to the body."""
        shift = self._distance(since) - self._distance(tick)
        return pin.moved(shift * sin(radians(self.heading)), 0, shift * cos(radians(self.heading)))

    def speed_on(self, tick: int) -> int:
        return floor(self.speed + self.acceleration * tick)

    def _distance(self, tick: int) -> int:
        return sum(map(self.speed_on, range(1, tick + 1)))


def ramp(first: float, last: float, ticks: int, heading: float = 0) -> Pace:
    """Return an even change of speed, with an acceleration that a .PHD stores exactly."""
    return Pace(first, ceil((last - first) / (ticks - 1) * 256) / 256, heading)


def wave(phase: float) -> float:
    """Return a cosine that is 1 at whole numbers and -1 half way between."""
    return cos(tau * phase)


def side_steps(phase: float, length: float) -> tuple[float, float]:
    """Return how far ahead of the body the leading and the trailing limb are, going sideways."""
    leading, trailing = (length * (smoothstep(2 * phase - turn) - phase) for turn in (0, 1))
    return leading, trailing


class Stride(NamedTuple):
    """One foot's cycle in a walk or a run."""

    length: float
    planted: float
    """The fraction of the cycle for which the foot is on the ground."""
    height: float
    overreach: float = 0
    """How much further the foot trails behind, and then reaches ahead."""

    def foot(self, home: Pin, phase: float) -> Pin:
        """Return the foot's pin at a phase of the cycle. The foot lands at phase 0."""
        phase %= 1
        pin_at = home.moved(z=self.length * (self.planted / 2 - phase))
        share = (phase - self.planted) / (1 - self.planted)
        foot = _swing_foot(pin_at, pin_at.moved(z=self.length), max(share, 0), self.height)
        return foot.moved(z=-self.overreach * sin(tau * max(share, 0)))


def with_steps(move: Track, pace: Pace, steps: Steps) -> Track:
    """Return the motion with its feet stepping from the first posture's pins to the last's."""

    def pin_at(limb: str, tick: int) -> Pin:
        pin = move.at(tick)[limb]
        assert isinstance(pin, Pin)
        return pin if tick in (0, move.ticks) else pin._replace(y=0, tilt=0)

    def foot(limb: str, tick: int) -> Pin:
        swings = steps[limb]
        stays = [(down + up) // 2 for (_, down), (up, _) in pairwise(swings)]
        moments = [0, *stays, move.ticks]
        steps_done = sum(down <= tick for _, down in swings)
        here = pace.planted_at(pin_at(limb, moments[steps_done]), moments[steps_done], tick)
        if steps_done == len(swings) or tick <= swings[steps_done][0]:
            return here
        (up, down), later = swings[steps_done], moments[steps_done + 1]
        # A foot that starts or ends in the air goes along with the body.
        start = pin_at(limb, 0) if up == 0 else here
        end = pace.planted_at(pin_at(limb, later), later, later if down == move.ticks else tick)
        # A faster step lifts the foot higher, less its starting height.
        height = min(30 + 2 * pace.speed_on(up), 14 * (down - up)) - max(start.y, 0)
        return _swing_foot(start, end, (tick - up) / (down - up), max(height, 0))

    def at(tick: int) -> Posture:
        return move.at(tick) | {limb: foot(limb, min(tick, move.ticks)) for limb in steps}

    return Track(move.ticks, at)


def _swing_foot(start: Pin, end: Pin, share: float, height: float) -> Pin:
    """Return a foot's pin in mid-step: toes trailing, heel first, and raised early on stairs."""
    x, _, z, tilt, splay = (
        a + (b - a) * smoothstep(share) for a, b in zip(start, end, strict=True)
    )
    y = start.y + (end.y - start.y) * smoothstep(1.5 * share - 0.5 * (end.y < start.y))
    arc = sin(pi * share**0.7)
    return Pin(x, y + height * arc, z, tilt + arc * min(height, 80) * (1.3 - 1.8 * share), splay)
