"""One run of the game, kept in step with the wall clock and with the document."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from editor.document.change import Change
from editor.document.document import Document
from editor.input.controller import Controller
from editor.play.breakpoints import Breakpoint, Breakpoints
from editor.play.room_screen import RoomScreen
from editor.play.screen import Screen
from editor.play.stage_screen import StageScreen
from editor.play.stage_setup import StageSetup
from editor.widgets.jobs import run_job
from engine.game.game import Game
from engine.game.stage import StageGame
from engine.model.events import Event
from engine.model.recording import CannotPlay, Hold, Recording, Setup
from engine.replay.history import RunHistory
from engine.replay.trails import Ghost
from formats.progress import Cancelled, Progress

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)

_FRAME, _MOST_WORK, _MOST_CATCH_UP = 16, 50, 150
"""Milliseconds. Beyond the last two the game slows down, and does not leap ahead or stall."""


class Fault(NamedTuple):
    """An exception in the game."""

    message: str
    details: str


class Session(QObject):
    started = Signal()
    changed = Signal()
    """It has started, paused or stopped, or changed its speed."""
    ticked = Signal(list)
    """The world is at another tick. With the events on the way, unless it leapt."""
    framed = Signal()
    """It is time for another picture."""
    ended = Signal(Recording)
    """A run is over. `history` is still that run's, though the document may be another by now."""
    forked = Signal(Recording)
    """The run as it was, just before it is taken over and loses what lay ahead."""

    def __init__(self, document: Document, owner: QWidget) -> None:
        super().__init__(owner)
        self._document, self._owner = document, owner
        self.controller = Controller(owner)
        self.history: RunHistory | None = None
        self.screen: Screen | None = None
        self.ghost: Ghost | None = None
        self.cast, self.breakpoints = StageSetup(), Breakpoints()
        self.speed: float = 1
        self.trouble = ""
        """Why the game did not start."""
        self.paused_on = ""
        self.fault: Fault | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=_FRAME)
        self._timer.timeout.connect(self._catch_up)
        self._clock, self._owed = QElapsedTimer(), 0.0
        """The second is in ticks."""
        document.opened.connect(self._forget)
        document.changed.connect(self._follow_document)

    @property
    def game(self) -> Game | None:
        return self.screen.game if self.screen else None

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    @property
    def is_replaying(self) -> bool:
        return self.history is not None and self.history.tick < self.history.length

    @property
    def is_up_to_date(self) -> bool:
        """Not so after a rewind to before an edit."""
        return self.history is None or self.history.is_in(self._document.project)

    @property
    def share(self) -> float:
        """How much of the way from the tick before to this one should be shown."""
        return min(self._owed, 1) if self.is_running else 1

    @property
    def parting(self) -> int | None:
        return self.ghost.parting(self.history.trails) if self.ghost and self.history else None

    def recording(self) -> Recording | None:
        """The run so far, with any input that is still ahead. It has no id or name yet."""
        history = self.history
        return Recording("", "", history.setup, history.inputs()) if history else None

    def start(self, **elsewhere: object) -> None:
        """The selected level, with any fields of its `Setup` that should differ this once."""
        document, cast = self._document, self.cast
        setup = Setup(document.selection.level)
        if document.stage:
            party = cast.party(document.project)
            setup = replace(setup, rules=cast.rules, players=party, scrolled=cast.scrolled)
        self._begin(replace(setup, **elsewhere))
        self.set_paused(False)

    def replay(self, recording: Recording, tick: int = 0) -> None:
        """Open it paused at a tick. If it cannot be played, `trouble` says why."""
        self._begin(recording.setup, recording.inputs)
        self.seek(tick)

    def run_again(self) -> None:
        """The same input from the start, in the project as it is now."""
        if history := self.history:
            self._leave_ghost(history)
            self.set_paused(not self._begin_again(history))

    def settle(self, accepts: Callable[[Game], bool]) -> bool:
        """Come to this tick by the buttons alone, in the project as it is now.

        If that fails, is cancelled or is not accepted, the run is left as it was.
        """
        if (history := self.history) is None or not self._begin_again(history):
            return False
        self.seek(history.tick)
        game = self.game
        if game and (game.tick == history.tick or self.fault) and accepts(game):
            return True
        self.fault = None
        self._return_to(history)
        return False

    def stop(self) -> None:
        if self.history and self.history.length:
            self.ended.emit(self.recording())
        self.history = self.screen = self.ghost = self.fault = None
        self.trouble = ""
        self.rebind()
        self.set_paused(True)

    def set_paused(self, is_paused: bool) -> None:
        self.paused_on = ""
        if is_paused or self.game is None:
            self._timer.stop()
        else:
            self.fault, self._owed = None, 1
            self.controller.forget_taps()
            self._clock.start()
            self._timer.start()
        self.changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.changed.emit()

    def toggle_breakpoint(self, breakpoint: Breakpoint, title: str) -> None:
        self.breakpoints.toggle(breakpoint, title)
        if self.game:
            self.breakpoints.catch_up(self.game)
        self.changed.emit()

    def rebind(self) -> None:
        self.controller.controls = self.screen.controls() if self.screen else ()
        self.controller.release_all()

    def step(self) -> None:
        if self.is_running or self.paused_on or self.fault:
            self.fault = None
            self.set_paused(True)
        self.controller.poll_pads()
        self.ticked.emit(self._tick())

    def seek(self, tick: int) -> None:
        """Pause there. Input that has not been run yet takes its time, and can be cancelled."""
        self._timer.stop()
        if (history := self.history) and self.screen:
            self.fault = None
            with self.guarded():
                if tick - history.reached > history.game.tick_rate:
                    self._run_ahead(history, min(tick, history.length))
                else:
                    history.seek(tick)
                self._cut()
            self.controller.release_all()
            self.ticked.emit([])
        self.set_paused(True)

    def seek_parting(self) -> None:
        """Run ahead as far as it takes to find where the ghost's path is left."""
        if (history := self.history) and self.parting is None:
            self._timer.stop()
            with self.guarded():
                self._run_ahead(history, history.length, self.ghost)
        if history and self.fault is None:
            self.seek(history.tick if self.parting is None else self.parting)

    def take_over(self) -> None:
        """Go on by hand from here. A second or more of input ahead lives on as another run."""
        if history := self.history:
            if history.length - history.tick >= history.game.tick_rate:
                self.forked.emit(self.recording())
            history.take_over()
            self.changed.emit()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """An exception pauses the game at the last tick that it finished."""
        try:
            yield
        except Exception as error:
            if self.fault is not None:
                return
            self.fault = Fault(f"{type(error).__name__}: {error}", traceback.format_exc())
            self._timer.stop()
            if history := self.history:
                with suppress(Exception):
                    history.seek(min(history.tick, history.reached))
                    self._cut()
            # It may have come from the middle of painting.
            QTimer.singleShot(0, self, self.changed.emit)

    def _begin(self, setup: Setup, inputs: tuple[Hold, ...] = ()) -> None:
        self.stop()
        with self.guarded():
            try:
                history = RunHistory(self._document.project, setup, inputs)
            except CannotPlay as error:
                self.trouble = str(error)
            else:
                self._show(history)
                self._document.select(level=setup.level)
        self.rebind()
        self.started.emit()

    def _begin_again(self, history: RunHistory) -> bool:
        """It is the same run, which has not ended, and is not lost if it cannot begin."""
        ghost, self.history = self.ghost, None
        self._begin(history.setup, history.inputs())
        self.ghost, has_begun = ghost, self.history is not None
        if not has_begun:
            self._return_to(history)
            self._document.noted.emit(self.trouble)
        return has_begun

    def _return_to(self, history: RunHistory) -> None:
        self._show(history)
        self.rebind()
        self.ticked.emit([])
        self.changed.emit()

    def _show(self, history: RunHistory) -> None:
        game = history.game
        screen = StageScreen(game) if isinstance(game, StageGame) else RoomScreen(game)
        self.history, self.screen = history, screen
        self.breakpoints.catch_up(game)

    def _tick(self) -> list[Event]:
        if (history := self.history) and (screen := self.screen):
            with self.guarded():
                self._take(history)
                game = history.game
                if self.is_replaying and self.controller.is_in_hand:
                    self.take_over()
                buttons = self.controller.buttons(1 / game.tick_rate)
                events = history.step(None if self.is_replaying else buttons)
                screen.follow(events)
                paused_on = self.breakpoints.hit(game, events, history.names)
                if paused_on or (game.has_ended and self.is_running):
                    self._timer.stop()
                    self.paused_on = paused_on
                    self.changed.emit()
                return events
        return []

    def _catch_up(self) -> None:
        assert self.game is not None
        seconds = min(self._clock.restart(), _MOST_CATCH_UP) / 1000
        self._owed += seconds * self.speed * self.game.tick_rate
        if self._owed >= 1:
            self.controller.poll_pads()
            events = []
            while self.is_running and self._owed >= 1 and self._clock.elapsed() < _MOST_WORK:
                self._owed -= 1
                events += self._tick()
            self._owed %= 1
            self.ticked.emit(events)
        self.framed.emit()

    def _run_ahead(self, history: RunHistory, tick: int, ghost: Ghost | None = None) -> None:
        """The views are given no world meanwhile, since another thread is changing it."""
        screen, self.screen, self.history = self.screen, None, None
        try:
            with suppress(Cancelled):
                run_job(self._owner, "Replaying", partial(_replay, history, tick, ghost))
        finally:
            self.screen, self.history = screen, history

    def _cut(self) -> None:
        if self.screen:
            self.screen.cut()
            self.breakpoints.catch_up(self.screen.game)

    def _take(self, history: RunHistory) -> None:
        project = self._document.project
        if not history.is_in(project):
            if history.tick < history.reached:
                self._leave_ghost(history)
            history.take(project)

    def _leave_ghost(self, history: RunHistory) -> None:
        """A pass that was given up half way is no better a ghost than the one before it."""
        if self.ghost is None or history.reached == history.length:
            self.ghost = Ghost(history.trails)

    def _forget(self) -> None:
        self.stop()
        self.cast, self.breakpoints = StageSetup(), Breakpoints()

    def _follow_document(self, change: Change) -> None:
        if self.history and change.parts - {"recordings"}:
            self.fault = None
            with self.guarded():
                self._take(self.history)
            # The game has waited for the edit. Making up for that would hold its picture back.
            self._clock.restart()


def _replay(history: RunHistory, tick: int, ghost: Ghost | None, progress: Progress) -> None:
    """With a ghost, no further than to where its path is left."""
    first, second = history.reached, history.game.tick_rate
    history.seek(first)
    while history.tick < tick and not (ghost and ghost.parting(history.trails) is not None):
        progress("Replaying", history.tick - first, tick - first)
        history.seek(min(history.tick + second, tick))
