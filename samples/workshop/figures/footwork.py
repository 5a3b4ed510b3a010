"""Feet that stay where they are put, while the figure travels on over them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, cos, floor, pi, radians, sin, tau
from typing import NamedTuple, TypeAlias

from samples.workshop.figures.postures import Move, Pin, Posture, eased

Steps: TypeAlias = Mapping[str, Sequence[tuple[int, int]]]
"""For each limb, the ticks on which it leaves the ground and comes down again."""


class Pace(NamedTuple):
    speed: float = 0
    acceleration: float = 0
    heading: float = 0
    """In degrees to the right. The state decides it, and the feet have to be told."""

    def carried(self, pin: Pin, since: int, tick: int) -> Pin:
        """Where a spot on the ground has got to, as the figure sees it."""
        gone = self._distance(since) - self._distance(tick)
        return pin.moved(gone * sin(radians(self.heading)), 0, gone * cos(radians(self.heading)))

    def speed_on(self, tick: int) -> int:
        return floor(self.speed + self.acceleration * tick)

    def _distance(self, tick: int) -> int:
        return sum(map(self.speed_on, range(1, tick + 1)))


def ramp(first: float, last: float, ticks: int, heading: float = 0) -> Pace:
    """An even change of speed, in steps that a .PHD stores exactly."""
    return Pace(first, ceil((last - first) / (ticks - 1) * 256) / 256, heading)


def wave(phase: float) -> float:
    """1 at every whole number, and -1 half way between."""
    return cos(tau * phase)


class Stride(NamedTuple):
    """One foot's round in a gait."""

    length: float
    planted: float
    """The share of the round for which it is on the ground."""
    height: float
    flourish: float = 0
    """How much further it trails behind, and then reaches ahead."""

    def foot(self, home: Pin, phase: float) -> Pin:
        """It comes down at phase 0."""
        phase %= 1
        spot = home.moved(z=self.length * (self.planted / 2 - phase))
        share = (phase - self.planted) / (1 - self.planted)
        foot = _swung(spot, spot.moved(z=self.length), max(share, 0), self.height)
        return foot.moved(z=-self.flourish * sin(tau * max(share, 0)))


def stepped(move: Move, pace: Pace, steps: Steps) -> Move:
    """The feet walk from the first posture's pins to the last one's."""

    def spot(limb: str, tick: int) -> Pin:
        pin = move.at(tick)[limb]
        assert isinstance(pin, Pin)
        return pin if tick in (0, move.ticks) else pin._replace(y=0, tilt=0)

    def foot(limb: str, tick: int) -> Pin:
        swings = steps[limb]
        stays = [(down + up) // 2 for (_, down), (up, _) in pairwise(swings)]
        moments = [0, *stays, move.ticks]
        taken = sum(down <= tick for _, down in swings)
        here = pace.carried(spot(limb, moments[taken]), moments[taken], tick)
        if taken == len(swings) or tick <= swings[taken][0]:
            return here
        (up, down), later = swings[taken], moments[taken + 1]
        # A foot that starts or ends in the air goes along with the body.
        start = spot(limb, 0) if up == 0 else here
        end = pace.carried(spot(limb, later), later, later if down == move.ticks else tick)
        # The faster the step the higher, less what the foot has already.
        height = min(30 + 2 * pace.speed_on(up), 14 * (down - up)) - max(start.y, 0)
        return _swung(start, end, (tick - up) / (down - up), max(height, 0))

    def at(tick: int) -> Posture:
        return move.at(tick) | {limb: foot(limb, min(tick, move.ticks)) for limb in steps}

    return Move(move.ticks, at)


def _swung(start: Pin, end: Pin, share: float, height: float) -> Pin:
    """It trails its toes and lands on its heel. On stairs it rises early, and drops late."""
    x, _, z, tilt, splay = (a + (b - a) * eased(share) for a, b in zip(start, end, strict=True))
    y = start.y + (end.y - start.y) * eased(1.5 * share - 0.5 * (end.y < start.y))
    arc = sin(pi * share**0.7)
    return Pin(x, y + height * arc, z, tilt + arc * min(height, 80) * (1.3 - 1.8 * share), splay)
