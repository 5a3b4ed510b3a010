"""A run of the game that can be wound back and forth."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Set
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from engine.game.start import start_game
from engine.model.base import Id
from engine.model.events import Event, EventKind
from engine.model.project import Project
from engine.model.recording import Hold, Setup
from engine.replay.trails import Trails
from engine.sim.snapshot import Snapshot

_TICK = attrgetter("tick")
_UNLOGGED = (EventKind.SOUND, EventKind.QUAKE, EventKind.MARKER)
_MOST_TICKS_APART = 100


class _Stop(NamedTuple):
    tick: int
    snapshot: Snapshot


class RunHistory:
    """The buttons of every tick, and a snapshot each second and after each edit.

    The buttons may go on beyond `reached`, the last tick whose outcome is known: those of a
    recording do, and so do those ahead of an edit that was made after a rewind.
    """

    def __init__(self, project: Project, setup: Setup, inputs: Iterable[Hold] = ()) -> None:
        self.setup = setup
        self.game = start_game(project, setup)
        self.reached = 0
        self.events: list[Event] = []
        """All but those that come with every step and jump, up to `reached`."""
        self.edits: list[int] = []
        """The ticks after which the project changed."""
        self.names: dict[Id, str] = {}
        """Of every entity that there has been, since an event may name one that is gone."""
        self.trails = Trails(self.game)
        self._buttons = [hold.buttons for hold in inputs for _ in range(hold.ticks)]
        self._stops: list[_Stop] = []
        self._spacing = min(self.game.tick_rate, _MOST_TICKS_APART)
        self._created = -1
        self._keep()

    @property
    def tick(self) -> int:
        return self.game.tick

    @property
    def length(self) -> int:
        """In ticks, with those that are still ahead."""
        return len(self._buttons)

    def inputs(self) -> tuple[Hold, ...]:
        return tuple(Hold(held, len(list(ticks))) for held, ticks in groupby(self._buttons))

    def events_between(self, after: float, until: float) -> list[Event]:
        first, last = (bisect_right(self.events, tick, key=_TICK) for tick in (after, until))
        return self.events[first:last]

    def step(self, buttons: Set[str] | None = None) -> list[Event]:
        """Run one tick. Buttons replace all that lay ahead; without any, that is played.

        If the simulation raises, the buttons are logged all the same, and `seek` recovers.
        """
        if buttons is not None or self.tick == self.length:
            self.take_over()
            held = frozenset(buttons or ())
            if self._buttons and self._buttons[-1] == held:
                held = self._buttons[-1]  # Ticks in a row share one set, which saves memory.
            self._buttons.append(held)
        events = self.game.step(self._buttons[self.tick])
        if self.tick > self.reached:
            self._log(events)
        elif self.edits and self.tick in self.edits:
            self.game.restore(self._stop_before(self.tick).snapshot)
        return events

    def take_over(self) -> None:
        """Make this tick the last."""
        del self._buttons[self.tick :]
        self._forget_outcome()

    def is_in(self, project: Project) -> bool:
        """Whether the run is in this project from here on, as far as it is known."""
        ours = self.game.project
        is_edited_ahead = bool(self.edits) and self.edits[-1] > self.tick
        return (project is ours or project.is_same_game(ours)) and not is_edited_ahead

    def take(self, project: Project) -> None:
        """Go on in this project. The buttons ahead are kept, but not what came of them."""
        if not project.is_same_game(self.game.project):
            self.game.take(project)
            self._forget_outcome()
            self._keep()
            if self.edits[-1:] != [self.tick]:
                self.edits.append(self.tick)
        elif not self.is_in(project):
            self._forget_outcome()

    def seek(self, tick: int) -> None:
        """To the world as it was then, in the project as it was then.

        Up to `reached` this takes a second's ticks at most. All those beyond have to be run.
        """
        tick = min(max(tick, 0), self.length)
        stop = self._stop_before(tick)
        if not stop.tick <= self.tick < tick:
            self.game.restore(stop.snapshot)
        while self.tick < tick:
            self.step()

    def _stop_before(self, tick: int) -> _Stop:
        return self._stops[bisect_right(self._stops, tick, key=_TICK) - 1]

    def _log(self, events: list[Event]) -> None:
        self.reached = self.tick
        self.events += (event for event in events if event.kind not in _UNLOGGED)
        self.trails.extend(self.game)
        if self.reached % self._spacing == 0:
            self._keep()
        elif self._created != self.game.created:
            self._learn_names()

    def _keep(self) -> None:
        if self._stops and self._stops[-1].tick == self.tick:
            self._stops.pop()
        self._stops.append(_Stop(self.tick, self.game.snapshot()))
        self._learn_names()

    def _learn_names(self) -> None:
        self._created = self.game.created
        self.names.update((entity.id, entity.name) for entity in self.game.entities.values())

    def _forget_outcome(self) -> None:
        if (tick := self.tick) < self.reached:
            self.reached, self._created = tick, -1
            del self._stops[bisect_right(self._stops, tick, key=_TICK) :]
            del self.events[bisect_right(self.events, tick, key=_TICK) :]
            del self.edits[bisect_right(self.edits, tick) :]
            self.trails.cut(tick)
