"""The test bench's state and playback, updated on every edit."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from editor.animate.bench.report import describe_travel, run_warnings
from editor.animate.bench.simulation import BenchSetup, BenchSimulation, TickSample
from editor.animate.bench.trajectory import (
    Trajectory,
    fit_setup_to_move,
    simulation_type,
    trace_move,
    trajectory_events,
)
from editor.document.document import Document
from editor.input.controller import Controller
from editor.widgets.audio import AudioPlayer
from engine.model.events import EventKind
from engine.model.project import Project
from engine.model.recording import CannotPlay
from engine.script.errors import ScriptError

_FRAME_INTERVAL = 16
"""Milliseconds."""
_MAX_CATCH_UP, _TRAIL = 0.15, 3
"""Seconds."""


class Bench(QObject):
    """Traces the selected animation, and loops it or lets the user drive the object."""

    changed = Signal()
    """The setup, the trajectory or the playback mode has changed."""
    moved = Signal()
    """Another tick is shown."""

    def __init__(self, document: Document, audio: AudioPlayer, controller: Controller) -> None:
        super().__init__()
        self.document, self._audio, self._controller = document, audio, controller
        self.setup = BenchSetup("", "", dummy=0)
        self.required_setup: dict[str, Any] = {}
        """The setup's fields that the move requires, which the user cannot change."""
        self._chosen = self.setup
        """The user's fixture and dummy, for moves that require none."""
        self.trajectory: Trajectory | None = None
        self.ghost: Trajectory | None = None
        """The trajectory before the latest edit or drag that changed it."""
        self.notes: list[str] = []
        self.now: TickSample | None = None
        self.is_looping, self.plays_sound = True, False
        self._is_shown = self._has_keys = False
        self._settled: Trajectory | None = None
        self._traced: tuple[Project | None, BenchSetup | None] = (None, None)
        self._frame = 0
        self._trial: BenchSimulation | None = None
        self._trail = deque[TickSample]()
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=_FRAME_INTERVAL)
        self._timer.timeout.connect(self._catch_up)
        self._clock, self._backlog = QElapsedTimer(), 0.0
        document.opened.connect(self._reset)

    @property
    def simulation_class(self) -> type[BenchSimulation]:
        return simulation_type(self.document.project)

    def set_visible(self, is_shown: bool) -> None:
        """Run only while the bench is visible. Hiding it ends driving."""
        self._is_shown = is_shown
        if not is_shown and self.setup.is_driven:
            self.setup = self.setup._replace(is_driven=False)
            self.changed.emit()
        self._update_timer()

    def set_looping(self, is_on: bool) -> None:
        self.is_looping = is_on
        self.adjust(is_driven=False)

    def adjust(self, is_settled: bool = True, **changes: Any) -> None:
        """Change fields of the setup. A new dummy or fixture is placed in the move's path."""
        self.refresh(is_settled=False)
        project, old = self.document.project, self.setup
        setup = old._replace(**changes)
        with self._showing_errors():
            if self.trajectory and setup.fixture is not old.fixture:
                setup = fit_setup_to_move(project, setup)._replace(dummy=setup.dummy)
            elif self.trajectory and old.dummy is None and setup.dummy is not None:
                setup = setup._replace(dummy=fit_setup_to_move(project, setup).dummy)
        self.setup = self.simulation_class.clamp_setup(setup)
        free = {
            field: value for field, value in changes.items() if field not in self.required_setup
        }
        self._chosen = self._chosen._replace(**free)
        self.refresh(is_settled)
        self._update_timer()
        self.changed.emit()

    def seek(self, tick: int) -> None:
        if self.trajectory and not self.setup.is_driven:
            self.set_looping(False)
            self._go_to(
                self.trajectory.samples[min(max(tick, 0), len(self.trajectory.samples) - 1)]
            )

    def refresh(self, is_settled: bool = True) -> None:
        """Trace again if need be. A settled trajectory becomes the next edit's ghost."""
        project, selection = self.document.project, self.document.selection
        if self._is_traced():
            self._follow_playhead()
        else:
            with self._showing_errors():
                self._retrace()
            self._traced, self._frame = (project, self.setup), selection.frame
            self._update_timer()
            self.changed.emit()
        if is_settled and not (self.document.is_dragging or self.setup.is_driven):
            self._settled = self.trajectory

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """Show why the move cannot be played, in place of its trajectory."""
        try:
            yield
        except (CannotPlay, ScriptError) as error:
            self.trajectory = self.ghost = self.now = self._trial = None
            self.setup, self.notes = self.setup._replace(is_driven=False), [str(error)]
            if isinstance(error, ScriptError):
                self.notes = [f"Script error: {error}", *error.call_stack()]
            self.required_setup = {}

    def _step(self) -> None:
        if self._trial:
            seconds = 1 / self._trial.game.tick_rate
            self._trail.append(moment := self._trial.step(self._controller.buttons(seconds)))
        elif self.trajectory and self.now:
            moment = self.trajectory.samples[(self.now.tick + 1) % len(self.trajectory.samples)]
        else:
            return
        self.now = moment
        for event in moment.events if self.plays_sound or self._trial else ():
            if event.kind is EventKind.SOUND:
                self._audio.play(self.document.project, event.subject)

    def _is_traced(self) -> bool:
        (project, setup), selection = self._traced, self.document.selection
        is_same_move = self.setup[:2] == (selection.object, selection.animation)
        return project is self.document.project and setup == self.setup and is_same_move

    def _retrace(self) -> None:
        project, selection = self.document.project, self.document.selection
        move = selection.object, selection.animation
        is_new_move = self.trajectory is None or self.setup[:2] != move
        setup = self.setup = self.setup._replace(object=move[0], animation=move[1])
        if self.document.frame is None:
            raise CannotPlay("Pick an animation that has frames.")
        if is_new_move:
            if not (self._trial and self._trial.setup.object == setup.object):
                chosen = self._chosen
                setup = fit_setup_to_move(
                    project, setup._replace(fixture=chosen.fixture, dummy=chosen.dummy)
                )
            self.ghost = self._settled = self.now = None
        self.setup = self.simulation_class.with_requirements(project, setup)
        self.required_setup = (
            {} if setup.is_driven else self.simulation_class.required_setup(project, setup)
        )
        if self.setup.is_driven:
            self._drive(project)
            return
        tick = self.now.tick if self.now and not self._trial else 0
        self.trajectory, self._trial = trace_move(project, self.setup), None
        if self._settled and not self._settled.matches(self.trajectory):
            self.ghost = self._settled
        self.now = self.trajectory.samples[min(tick, len(self.trajectory.samples) - 1)]
        travel = describe_travel(
            self.trajectory, least=self.simulation_class.character_height / 100
        )
        self.notes = [travel, *run_warnings(project, self.setup, self.trajectory)]

    def _drive(self, project: Project) -> None:
        """Apply edits to the driven run. Only a change of setup restarts it."""
        trial = self._trial
        if trial and trial.setup._replace(animation="") == self.setup._replace(animation=""):
            trial.set_project(project)
        else:
            self._trial = trial = self.simulation_class(project, self.setup)
            self._trail = deque([trial.sample([])], _TRAIL * trial.game.tick_rate)
        drives_dummy = trial.game.hero is not trial.subject
        self.notes = [f"The keys drive {'the dummy' if drives_dummy else 'it'}. Esc stops"]
        self._show_trail(trial)

    def _show_trail(self, trial: BenchSimulation) -> None:
        moments = list(self._trail)
        self.trajectory = Trajectory(
            moments, list(trajectory_events(trial, moments)), trial.game.tick_rate
        )
        self.now, self.ghost = moments[-1], None

    def _follow_playhead(self) -> None:
        """While paused, show the tick at which the timeline's frame is reached."""
        frame, self._frame = self._frame, self.document.selection.frame
        if self.trajectory and frame != self._frame and not (self.is_looping or self._trial):
            wanted = (self.setup.animation, self._frame)
            for moment in self.trajectory.samples:
                if (moment.subject.animation.id, moment.subject.frame) == wanted:
                    self._go_to(moment)
                    return

    def _go_to(self, moment: TickSample) -> None:
        self.now = moment
        self.moved.emit()

    def _update_timer(self) -> None:
        if (has_keys := self._is_shown and self.setup.is_driven) != self._has_keys:
            self._has_keys = has_keys
            self._controller.listen(has_keys)
        if not (self._is_shown and self.trajectory and (self.is_looping or self.setup.is_driven)):
            self._timer.stop()
        elif not self._timer.isActive():
            self._clock.start()
            self._timer.start()

    def _catch_up(self) -> None:
        if self.trajectory is None:
            return
        self._backlog = min(self._backlog + self._clock.restart() / 1000, _MAX_CATCH_UP)
        ticks, self._backlog = divmod(self._backlog, 1 / self.trajectory.tick_rate)
        if self._trial:
            self._controller.poll_pads()
        with self._showing_errors():
            for _ in range(int(ticks)):
                self._step()
            if self._trial and self._trial.subject.is_gone:
                self._trial = None
                self._drive(self.document.project)
        if self.trajectory is None:
            self._traced = (self.document.project, self.setup)
            self._update_timer()
            self.changed.emit()
        elif ticks:
            if self._trial:
                self._show_trail(self._trial)
            self.moved.emit()

    def _reset(self) -> None:
        self.setup = self._chosen = BenchSetup("", "", dummy=0)
        self.trajectory = self.ghost = self.now = self._trial = None
        self._update_timer()
