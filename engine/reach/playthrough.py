"""Playing a planned route in the whole level, with its enemies and traps.

Where a stretch goes wrong, it is played again from a little earlier in another way: after a fight,
a wait, a step aside, or one move at a time.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, NamedTuple, final

from engine.model.angles import AXES
from engine.model.explorer import Medium
from engine.model.heights import SECTOR
from engine.reach.edges import Pace
from engine.reach.fighting import fight, heal, health_in_hand
from engine.reach.legs import USUAL_LEAD, Leg, fluent_count, make_legs, make_race
from engine.reach.moves import Move, MoveKind, come_to_rest, keeping_hold
from engine.reach.pilot import FORWARD, JUMP, NOTHING, Buttons, LevelEnded, MoveFailed, Pilot
from engine.reach.spots import Posture, footholds, posture_of
from engine.sim.rng import TombRng
from engine.sim.rooms.memory import FULL_AIR
from engine.sim.rooms.world import RoomWorld
from engine.snapshots.journal import Snapshot

_ATTEMPTS: Final = 70
_PICKY_ATTEMPTS: Final = 12
"""For so many attempts, a stretch that costs much more health than planned counts as failed."""
_LONGEST_STRETCH: Final = 8
_LEADS: Final = (USUAL_LEAD, 320, 800, 150, 1000)


class Style(NamedTuple):
    """One way of playing on from a leg."""

    one_by_one: bool = False
    lead: int = 0
    """How far before an edge the hero jumps at a run. With 0 it lines jumps up."""
    fights: bool = True
    wait: int = 0
    aside: int = -1
    """The direction of the sector in which it waits, or -1 to wait where it is."""
    leaps: bool = False
    """Whether it jumps along its first steps."""


class Checkpoint(NamedTuple):
    """The moment before a leg."""

    place: int
    snapshot: Snapshot
    ticks: int


@final
class Playthrough:
    """One run from the level's start, which can be taken back to any leg."""

    def __init__(self, world: RoomWorld, should_stop: Callable[[], bool]) -> None:
        self._pilot, self._should_stop = Pilot(world), should_stop
        self._rng = TombRng()
        self._checkpoints: list[Checkpoint] = []
        self._failed_at = 0
        self.has_ended = False
        try:
            come_to_rest(self._pilot, Move(MoveKind.WAIT))
        except LevelEnded:
            self.has_ended = True
        except MoveFailed:
            pass
        self._checkpoints.append(self._checkpoint(0))

    @property
    def pressed(self) -> list[Buttons]:
        return self._pilot.pressed

    @property
    def place(self) -> int:
        """Return how many legs have been made."""
        return self._checkpoints[-1].place

    def play(self, legs: Sequence[Leg]) -> int | None:
        """Play on from `place`. Return the number of a leg that cannot be made, if there is one."""
        while self.place < len(legs) and not self.has_ended:
            goal = self.place + min(fluent_count(legs, self.place, False), _LONGEST_STRETCH)
            if legs[self.place][1].damage >= health_in_hand(self._pilot):
                return self.place
            if not self._get_to(legs, goal):
                return self._failed_at
        return None

    def _get_to(self, legs: Sequence[Leg], goal: int) -> bool:
        kept = best = self._checkpoints.copy()
        furthest, best_pressed = self.place, self.pressed.copy()
        original = best_pressed
        for attempt in range(_ATTEMPTS):
            back = self._rng.below(1 + attempt // 6) if attempt > 3 else 0
            self._go_back(best[: max(len(best) - back, 1)], best_pressed)
            is_picky = attempt < _PICKY_ATTEMPTS
            with suppress(MoveFailed):
                self._attempt(legs, goal, self._style(attempt), is_picky)
                return True
            if self.place > furthest or (
                self.place == furthest and len(self._checkpoints) > len(best)
            ):
                best, best_pressed, furthest = self._checkpoints, self.pressed.copy(), self.place
            if self._should_stop():
                break
        self._failed_at = furthest
        self._go_back(kept, original)
        return False

    def _style(self, attempt: int) -> Style:
        below = self._rng.below
        if attempt < 3:
            return Style(
                one_by_one=attempt == 1, lead=USUAL_LEAD * (attempt == 2), fights=attempt < 2
            )
        return Style(
            one_by_one=below(2) == 0,
            lead=_LEADS[below(len(_LEADS))] * (below(3) == 0),
            fights=below(4) > 0,
            wait=below((20, 60, 240)[below(3)]),
            aside=below(8) - 4 if attempt > 5 else -1,
            leaps=attempt > 12 and below(5) == 0,
        )

    def _attempt(self, legs: Sequence[Leg], goal: int, style: Style, is_picky: bool) -> None:
        pilot = self._pilot
        try:
            self._prepare(style)
            while self.place < goal:
                place = self.place
                count = 1 if style.one_by_one else fluent_count(legs, place, style.lead > 0)
                stretch = legs[place : place + min(count, _LONGEST_STRETCH + 1)]
                self._make(stretch, legs[place + len(stretch) :], style, is_picky)
                self._checkpoints.append(self._checkpoint(place + len(stretch)))
                style = style._replace(leaps=False)
        except LevelEnded:
            self.has_ended = pilot.hero.health > 0
            if not self.has_ended:
                raise MoveFailed from None

    def _prepare(self, style: Style) -> None:
        pilot, hero = self._pilot, self._pilot.hero
        here = hero.point()
        if style.aside >= 0 and posture_of(hero) is Posture.STANDING:
            east, north = AXES[style.aside]
            beside = hero.x + east * SECTOR, hero.y, hero.z + north * SECTOR
            if goals := footholds(pilot.world, beside, hero.room):
                pilot.go_to(goals[0])
        pilot.hold(keeping_hold(hero), style.wait)
        if style.aside >= 0 and posture_of(hero) is Posture.STANDING:
            pilot.go_to(here)

    def _make(
        self, stretch: Sequence[Leg], rest: Sequence[Leg], style: Style, is_picky: bool
    ) -> None:
        pilot, hero = self._pilot, self._pilot.hero
        first, last = stretch[0][1], stretch[-1][1]
        if style.fights:
            fight(pilot)
        planned = sum([edge.damage for _, edge in stretch])
        heal(pilot, planned)
        if first.move.kind is MoveKind.DIVE:
            pilot.until(lambda: hero.explorer.air >= FULL_AIR, NOTHING, FULL_AIR)
        health = hero.health
        if style.leaps and first.move.kind is MoveKind.STEP and len(stretch) > 2:
            pilot.head_for(first.move.goal, 700)
            pilot.until(lambda: hero.airborne, FORWARD | JUMP, 40)
            pilot.until(lambda: not hero.airborne, FORWARD, 90)
            stretch = stretch[2:]
        goes_on = bool(rest) and rest[0][1].move.kind is last.move.kind and not rest[0][1].legs
        stops = (style.one_by_one and style.fights) or not goes_on
        if first.pace is not None:
            make_race(pilot, first.legs, first.pace._replace(lead=style.lead or first.pace.lead))
        else:
            make_legs(pilot, stretch, Pace(style.lead), stops)
        is_waiting = last.changes and not (last.rides or last.legs) and not goes_on
        if is_waiting and hero.explorer.medium is not Medium.WATER:
            pilot.hold(keeping_hold(hero), min(last.settles_in, 60))
        if last.held_changes and not goes_on:  # The plan goes on once the timer has run out.
            pilot.hold(keeping_hold(hero), last.timer)
        if is_picky and health - hero.health > planned + hero.object.health // 8:
            raise MoveFailed

    def _checkpoint(self, place: int) -> Checkpoint:
        return Checkpoint(place, self._pilot.world.snapshot(), len(self.pressed))

    def _go_back(self, checkpoints: list[Checkpoint], pressed: list[Buttons]) -> None:
        self._checkpoints, last = checkpoints.copy(), checkpoints[-1]
        self._pilot.world.restore(last.snapshot)
        self._pilot.pressed, self._pilot.events, self._pilot.trail = pressed[: last.ticks], [], []
