"""Rewind: the history of a run, which can be wound back and forth."""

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


class _Checkpoint(NamedTuple):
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
        """The events up to `reached`, without sounds, quakes and markers."""
        self.edits: list[int] = []
        """The ticks after which the project changed."""
        self.names: dict[Id, str] = {}
        """The name of every entity that there has been, since an event may name one that is gone.
        """
        self.trails = Trails(self.game)
        self._buttons = [hold.buttons for hold in inputs for _ in range(hold.ticks)]
        self._checkpoints: list[_Checkpoint] = []
        self._spacing = min(self.game.tick_rate, _MOST_TICKS_APART)
        self._created = -1
        self._save_checkpoint()

    @property
    def tick(self) -> int:
        return self.game.tick

    @property
    def length(self) -> int:
        """Return the run's length in ticks, including those ahead of the current one."""
        return len(self._buttons)

    def inputs(self) -> tuple[Hold, ...]:
        return tuple(Hold(held, len(list(ticks))) for held, ticks in groupby(self._buttons))

    def events_between(self, after: float, until: float) -> list[Event]:
        first, last = (bisect_right(self.events, tick, key=_TICK) for tick in (after, until))
        return self.events[first:last]

    def step(self, buttons: Set[str] | None = None) -> list[Event]:
        """Run one tick. Given buttons, drop the recorded ones ahead; without, replay those.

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
            self.game.restore(self._checkpoint_before(self.tick).snapshot)
        return events

    def take_over(self) -> None:
        """End the run at this tick, dropping the buttons and snapshots after it."""
        del self._buttons[self.tick :]
        self._drop_future()

    def uses_project(self, project: Project) -> bool:
        """Return whether the run uses this project from the current tick on, as far as is known."""
        ours = self.game.project
        is_edited_ahead = bool(self.edits) and self.edits[-1] > self.tick
        return (project is ours or project.is_same_game(ours)) and not is_edited_ahead

    def set_project(self, project: Project) -> None:
        """Continue in an edited project. Keep the buttons ahead, but drop their results."""
        if not project.is_same_game(self.game.project):
            self.game.take(project)
            self._drop_future()
            self._save_checkpoint()
            if self.edits[-1:] != [self.tick]:
                self.edits.append(self.tick)
        elif not self.uses_project(project):
            self._drop_future()

    def seek(self, tick: int) -> None:
        """Go to a tick, with the game and the project as they were then.

        Up to `reached` this takes a second's ticks at most. All those beyond have to be run.
        """
        tick = min(max(tick, 0), self.length)
        checkpoint = self._checkpoint_before(tick)
        if not checkpoint.tick <= self.tick < tick:
            self.game.restore(checkpoint.snapshot)
        while self.tick < tick:
            self.step()

    def _checkpoint_before(self, tick: int) -> _Checkpoint:
        return self._checkpoints[bisect_right(self._checkpoints, tick, key=_TICK) - 1]

    def _log(self, events: list[Event]) -> None:
        self.reached = self.tick
        self.events += (event for event in events if event.kind not in _UNLOGGED)
        self.trails.extend(self.game)
        if self.reached % self._spacing == 0:
            self._save_checkpoint()
        elif self._created != self.game.created:
            self._record_names()

    def _save_checkpoint(self) -> None:
        if self._checkpoints and self._checkpoints[-1].tick == self.tick:
            self._checkpoints.pop()
        self._checkpoints.append(_Checkpoint(self.tick, self.game.snapshot()))
        self._record_names()

    def _record_names(self) -> None:
        self._created = self.game.created
        self.names.update((entity.id, entity.name) for entity in self.game.entities.values())

    def _drop_future(self) -> None:
        """Drop the snapshots, events, edits and trails after the current tick."""
        if (tick := self.tick) < self.reached:
            self.reached, self._created = tick, -1
            del self._checkpoints[bisect_right(self._checkpoints, tick, key=_TICK) :]
            del self.events[bisect_right(self.events, tick, key=_TICK) :]
            del self.edits[bisect_right(self.edits, tick) :]
            self.trails.cut(tick)
