"""Rewind: the history of a run, which can be wound back and forth."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Set
from itertools import groupby
from operator import attrgetter

from engine.game.start import start_game
from engine.game.views import EntityView
from engine.model.base import Id
from engine.model.events import Event, EventKind
from engine.model.project import Project
from engine.model.recording import MAX_TICKS, Hold, Setup
from engine.replay.checkpoints import Checkpoint, Checkpoints
from engine.replay.trails import Trails

MAX_SNAPSHOTS_IN_ROOMS, MAX_SNAPSHOTS_ON_STAGE = 300, 500
"""Fewer in rooms, where each holds a search of the whole level for every creature that is awake."""

_TICK = attrgetter("tick")
_UNLOGGED = (EventKind.SOUND, EventKind.QUAKE, EventKind.MARKER, EventKind.BUBBLES, EventKind.DRONE)
_MOST_TICKS_APART = 100


class RunHistory:
    """The buttons of every tick, and a snapshot each second and after each edit.

    The buttons may go on beyond `reached`, the last tick whose outcome is known: those of a
    recording do, and so do those ahead of an edit that was made after a rewind.

    `Checkpoints` thins old snapshots. If it has dropped an edit's, the ticks from that edit to the
    next snapshot cannot be shown again, and stepping and seeking skip them.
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
        cap = MAX_SNAPSHOTS_ON_STAGE if self.game.stage else MAX_SNAPSHOTS_IN_ROOMS
        self._checkpoints = Checkpoints(Checkpoint(0, self.game.snapshot()), cap)
        self._spacing = min(self.game.tick_rate, _MOST_TICKS_APART)
        self._created = 0
        self._record_names(self.game.entities.values())

    @property
    def tick(self) -> int:
        return self.game.tick

    @property
    def length(self) -> int:
        """Return the run's length in ticks, including those ahead of the current one."""
        return len(self._buttons)

    @property
    def is_full(self) -> bool:
        """Whether the run has come to its cap of `MAX_TICKS`, where a caller must stop."""
        return self.tick >= MAX_TICKS

    def inputs(self) -> tuple[Hold, ...]:
        return tuple(Hold(held, len(list(ticks))) for held, ticks in groupby(self._buttons))

    def place_at(self, tick: int) -> Id:
        """Return the level or the stage that was being played on a tick up to `reached`."""
        return next(place for entered, place in reversed(self.trails.places) if entered <= tick)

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
        elif self._edit_after(self.tick - 1) == self.tick:
            self.game.restore(self._checkpoints.after(self.tick - 1).snapshot)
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
            self.game.set_project(project)
            self._drop_future()
            self._checkpoints.add(Checkpoint(self.tick, self.game.snapshot(), follows_edit=True))
            self._record_names(self.game.entities.values())
            if self.edits[-1:] != [self.tick]:
                self.edits.append(self.tick)
        elif not self.uses_project(project):
            self._drop_future()

    def seek(self, tick: int) -> None:
        """Go to a tick, with the game and the project as they were then.

        Up to `reached` this runs the ticks since the nearest snapshot. All beyond have to be run.
        """
        tick = min(max(tick, 0), self.length)
        checkpoint = self._checkpoints.before(tick)
        if (edit := self._edit_after(checkpoint.tick)) is not None and edit <= tick:
            if self.tick < tick:
                checkpoint = self._checkpoints.after(tick)
                tick = checkpoint.tick
            else:
                tick = edit - 1
        if not checkpoint.tick <= self.tick < tick:
            self.game.restore(checkpoint.snapshot)
        for held, ticks in groupby(self._buttons[self.tick : min(tick, self.reached)]):
            self.game.run(held, len(list(ticks)))
        for _ in range(tick - self.tick):
            self.step()

    def _edit_after(self, tick: int) -> int | None:
        index = bisect_right(self.edits, tick)
        return self.edits[index] if index < len(self.edits) else None

    def _log(self, events: list[Event]) -> None:
        game = self.game
        self.reached = tick = game.tick
        if events:
            self.events += (event for event in events if event.kind not in _UNLOGGED)
        self.trails.extend(game)
        if self.trails.places[-1][0] == tick:
            self._record_names(game.entities.values())
        elif self._created != game.created:
            self._record_names(game.created_since(self._created))
        if tick % self._spacing == 0:
            self._checkpoints.add(Checkpoint(tick, game.snapshot()))

    def _record_names(self, entities: Iterable[EntityView]) -> None:
        self.names.update((entity.id, entity.name) for entity in entities)
        self._created = self.game.created

    def _drop_future(self) -> None:
        """Drop the snapshots, events, edits and trails after the current tick."""
        if (tick := self.tick) < self.reached:
            self.reached, self._created = tick, self.game.created
            self._checkpoints.cut(tick)
            del self.events[bisect_right(self.events, tick, key=_TICK) :]
            del self.edits[bisect_right(self.edits, tick) :]
            self.trails.cut(tick)
