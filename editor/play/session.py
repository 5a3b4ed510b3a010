"""The game loop: runs the game in real time, applies edits to it, and rewinds it."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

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
from engine.model.base import Id
from engine.model.events import Event
from engine.model.project import level_after
from engine.model.recording import ALL_LEVELS, CannotPlay, Hold, Recording, Setup, Start
from engine.replay.history import RunHistory
from engine.replay.trails import Ghost
from engine.script.errors import ScriptError
from formats.progress import Cancelled, Progress

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)

_FRAME_INTERVAL, _MAX_WORK, _MAX_CATCH_UP = 16, 50, 150
"""Milliseconds. Beyond the last two the game slows down, and does not leap ahead or stall."""


class GameCrash(NamedTuple):
    """An exception in the game."""

    message: str
    details: str
    script_error: ScriptError | None = None
    """The exception, if the fault is in a script and not in the engine."""


def _crash_of(error: Exception) -> GameCrash:
    """Describe the exception that is being handled."""
    if isinstance(error, ScriptError):
        return GameCrash(str(error), "\n".join([str(error), *error.call_stack()]), error)
    return GameCrash(f"{type(error).__name__}: {error}", traceback.format_exc())


class Session(QObject):
    """The current run and its playback controls, shared by all of Play's views."""

    started = Signal()
    changed = Signal()
    """The game has started, paused or stopped, or changed its speed."""
    ticked = Signal(list)
    """The tick has changed. Carries the events since the last one, or none after a seek."""
    frame_due = Signal()
    """A new frame should be drawn."""
    ended = Signal(Recording)
    """A run is over. `history` is still that run's, though the document may be another by now."""
    forked = Signal(Recording)
    """The user is taking over a replay. Carries the run with all of its old input."""

    def __init__(self, document: Document, owner: QWidget) -> None:
        super().__init__(owner)
        self._document, self._owner = document, owner
        self.controller = Controller(owner)
        self.history: RunHistory | None = None
        self.screen: Screen | None = None
        self.ghost: Ghost | None = None
        self.stage_setup, self.breakpoints = StageSetup(), Breakpoints()
        self.speed: float = 1
        self.start_error = ""
        """Why the game did not start."""
        self.paused_on = ""
        self.crash: GameCrash | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=_FRAME_INTERVAL)
        self._timer.timeout.connect(self._catch_up)
        self._clock, self._backlog = QElapsedTimer(), 0.0
        """`_backlog` is the number of ticks that are due."""
        self._most_catch_up = _MAX_CATCH_UP
        self._stage: Id = ""
        """The level or stage that the document was last made to show."""
        self._pads: set[int] = set()
        document.opened.connect(self._reset)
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
        """Whether the run uses the current project. False after a rewind to before an edit."""
        return self.history is None or self.history.uses_project(self._document.project)

    @property
    def tick_fraction(self) -> float:
        """The fraction by which to interpolate from the previous tick to this one."""
        return min(self._backlog, 1) if self.is_running else 1

    @property
    def divergence_tick(self) -> int | None:
        """The first tick at which the hero leaves the ghost's path, if known."""
        return (
            self.ghost.divergence_tick(self.history.trails) if self.ghost and self.history else None
        )

    def recording(self) -> Recording | None:
        """Return the run as an unnamed recording, including any input still to be replayed."""
        history = self.history
        return Recording("", "", history.setup, history.inputs()) if history else None

    def start(self, *, scrolled: int | None = None, start: Start | None = None) -> None:
        """Start the selected level: a stage at a scroll position, or rooms at a start, if given."""
        document = self._document
        if document.stage:
            stage = (
                self._stage_to_start(document.stage.id) if scrolled is None else document.stage.id
            )
            self._begin(self.stage_setup.setup(document.project, stage, scrolled))
        else:
            level = document.selection.level
            plays_on = self.stage_setup.plays_on and level_after(document.project, level)
            self._begin(Setup(level, start=start, level_set=ALL_LEVELS if plays_on else None))
        self.set_paused(False)

    def replay(self, recording: Recording, tick: int = 0) -> None:
        """Open a recording, paused at a tick. If it cannot be played, `start_error` says why."""
        self._begin(recording.setup, recording.inputs)
        self.seek(tick)

    def run_again(self) -> None:
        """Replay the run's input from the start, in the current project."""
        if history := self.history:
            self._keep_ghost(history)
            self.set_paused(not self._restart(history))

    def replay_to_current_tick(self, accepts: Callable[[Game], bool]) -> bool:
        """Replay the input up to the current tick in the current project, and return success.

        If that fails, is cancelled or is not accepted, the run is left as it was.
        """
        if (history := self.history) is None or not self._restart(history):
            return False
        self.seek(history.tick)
        game = self.game
        if game and (game.tick == history.tick or self.crash) and accepts(game):
            return True
        self.crash = None
        self._restore(history)
        return False

    def stop(self) -> None:
        if self.history and self.history.length:
            self.ended.emit(self.recording())
        self.history = self.screen = self.ghost = self.crash = None
        self.start_error = ""
        self.rebind()
        self.set_paused(True)

    def set_paused(self, is_paused: bool) -> None:
        self.paused_on = ""
        if is_paused or self.game is None:
            self._timer.stop()
        else:
            self.crash, self._backlog = None, 1
            # The window may take a while to show the game, and no tick should pass unseen.
            self._most_catch_up = _FRAME_INTERVAL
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
            self.breakpoints.sync_states(self.game)
        self.changed.emit()

    def rebind(self) -> None:
        self.controller.controls = self.screen.controls() if self.screen else ()
        self._pads = self.screen.pads_in_play() if self.screen else set()
        self.controller.release_all()

    def step(self) -> None:
        if self.is_running or self.paused_on or self.crash:
            self.crash = None
            self.set_paused(True)
        self.controller.poll_pads()
        events = self._tick()
        self._follow_game()
        self.ticked.emit(events)

    def seek(self, tick: int) -> None:
        """Pause at a tick. Input that has not been simulated yet runs as a cancellable job."""
        self._timer.stop()
        if (history := self.history) and self.screen:
            self.crash = None
            with self.catching_crashes():
                if tick - history.reached > history.game.tick_rate:
                    self._run_ahead(history, min(tick, history.length))
                else:
                    history.seek(tick)
                self._after_seek()
            self._follow_game()
            self.controller.release_all()
            self.ticked.emit([])
        self.set_paused(True)

    def seek_divergence(self) -> None:
        """Seek to where the hero first leaves the ghost's path, simulating ahead if need be."""
        if (history := self.history) and self.divergence_tick is None:
            self._timer.stop()
            with self.catching_crashes():
                self._run_ahead(history, history.length, self.ghost)
        if history and self.crash is None:
            self.seek(history.tick if self.divergence_tick is None else self.divergence_tick)

    def take_over(self) -> None:
        """Stop replaying. If a second or more of input is left, keep the old run as well."""
        if history := self.history:
            if history.length - history.tick >= history.game.tick_rate:
                self.forked.emit(self.recording())
            history.take_over()
            self.changed.emit()

    @contextmanager
    def catching_crashes(self) -> Iterator[None]:
        """Catch any exception, and pause the game at the last tick that it finished."""
        try:
            yield
        except Exception as error:
            if self.crash is not None:
                return
            self.crash = _crash_of(error)
            self._timer.stop()
            if history := self.history:
                with suppress(Exception):
                    history.seek(min(history.tick, history.reached))
                    self._after_seek()
            # It may have come from the middle of painting.
            QTimer.singleShot(0, self, self.changed.emit)

    def _stage_to_start(self, selected: Id) -> Id:
        """Return the selected stage, or where a whole set began if its run has led to that stage.

        A script may have gone on to another set, which needs what the first has set up.
        """
        chosen, began = self.stage_setup, self.history.setup if self.history else None
        if not (began and began.from_start and chosen.from_start and selected == self._stage):
            return selected
        is_same_set = chosen.plays_on and chosen.set_name in ("", began.level_set)
        is_there = began.level in self._document.project.stages
        return began.level if is_same_set and is_there else selected

    def _begin(self, setup: Setup, inputs: tuple[Hold, ...] = ()) -> None:
        self.stop()
        with self.catching_crashes():
            try:
                history = RunHistory(self._document.project, setup, inputs)
            except CannotPlay as error:
                self.start_error = str(error)
            else:
                self._set_history(history)
                self._stage = setup.level
                self._document.select(level=setup.level)
        self.rebind()
        self.started.emit()

    def _restart(self, history: RunHistory) -> bool:
        """Restart the same run without emitting `ended`. Restore it if it cannot start."""
        ghost, self.history = self.ghost, None
        self._begin(history.setup, history.inputs())
        self.ghost, has_begun = ghost, self.history is not None
        if not has_begun:
            self._restore(history)
            self._document.status_message.emit(self.start_error)
        return has_begun

    def _restore(self, history: RunHistory) -> None:
        self._set_history(history)
        self.rebind()
        self.ticked.emit([])
        self.changed.emit()

    def _set_history(self, history: RunHistory) -> None:
        game = history.game
        screen = (
            StageScreen(game) if isinstance(game, StageGame) else RoomScreen(game, history.place_at)
        )
        self.history, self.screen = history, screen
        self.breakpoints.sync_states(game)

    def _tick(self) -> list[Event]:
        if self.history and self.history.is_full:
            self.set_paused(True)
        elif (history := self.history) and (screen := self.screen):
            with self.catching_crashes():
                self._apply_edits(history)
                game = history.game
                if self.is_replaying and self.controller.has_input:
                    self.take_over()
                buttons = self.controller.buttons(1 / game.tick_rate)
                events = history.step(None if self.is_replaying else buttons)
                screen.update_camera(events)
                paused_on = self.breakpoints.hit(game, events, history.names)
                if paused_on or (game.has_ended and self.is_running):
                    self._timer.stop()
                    self.paused_on = paused_on
                    self.changed.emit()
                return events
        return []

    def _catch_up(self) -> None:
        assert self.game is not None
        seconds = min(self._clock.restart(), self._most_catch_up) / 1000
        self._most_catch_up = _MAX_CATCH_UP
        self._backlog += seconds * self.speed * self.game.tick_rate * self.game.pace
        if self._backlog >= 1:
            self.controller.poll_pads()
            events = []
            while self.is_running and self._backlog >= 1 and self._clock.elapsed() < _MAX_WORK:
                self._backlog -= 1
                events += self._tick()
            self._backlog %= 1
            self._follow_game()
            self.ticked.emit(events)
        self.frame_due.emit()

    def _run_ahead(self, history: RunHistory, tick: int, ghost: Ghost | None = None) -> None:
        """Simulate up to `tick` in a worker thread, hiding the game from the views meanwhile."""
        screen, self.screen, self.history = self.screen, None, None
        try:
            with suppress(Cancelled):
                run_job(self._owner, "Replaying", partial(_replay, history, tick, ghost))
        finally:
            self.screen, self.history = screen, history

    def _follow_game(self) -> None:
        """Show the level or stage that the game has come to, and give a new player its keys."""
        if (screen := self.screen) is None:
            return
        if (place := screen.game.place) != self._stage:
            self._stage = place
            self._document.select(level=place)
        if (pads := screen.pads_in_play()) != self._pads:
            self._pads, self.controller.controls = pads, screen.controls()
            self.changed.emit()

    def _after_seek(self) -> None:
        if self.screen:
            self.screen.reset_camera()
            self.breakpoints.sync_states(self.screen.game)

    def _apply_edits(self, history: RunHistory) -> None:
        project = self._document.project
        if not history.uses_project(project):
            if history.tick < history.reached:
                self._keep_ghost(history)
            history.set_project(project)

    def _keep_ghost(self, history: RunHistory) -> None:
        """Keep the run's path as the ghost, unless it is unfinished and a ghost exists."""
        if self.ghost is None or history.reached == history.length:
            self.ghost = Ghost(history.trails)

    def _reset(self) -> None:
        self.stop()
        self.stage_setup, self.breakpoints = StageSetup(), Breakpoints()

    def _follow_document(self, change: Change) -> None:
        if self.history and "rules" in change.parts:
            self.run_again()  # A run keeps the rule set that it began with.
        elif self.history and change.parts - {"recordings"}:
            self.crash = None
            with self.catching_crashes():
                self._apply_edits(self.history)
            # Do not catch up on the time that the edit took, which would delay the next frame.
            self._clock.restart()


def _replay(history: RunHistory, tick: int, ghost: Ghost | None, progress: Progress) -> None:
    """Simulate up to `tick`, or until the hero leaves the ghost's path."""
    first, second = history.reached, history.game.tick_rate
    history.seek(first)
    while history.tick < tick and not (ghost and ghost.divergence_tick(history.trails) is not None):
        progress("Replaying", history.tick - first, tick - first)
        history.seek(min(history.tick + second, tick))
