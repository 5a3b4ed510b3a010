"""One run of the game, kept in step with the wall clock and with the document."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from editor.play.room_screen import RoomScreen
from editor.play.screen import Screen
from editor.play.stage_screen import StageScreen
from editor.shell.document import Document
from engine.history import RunHistory
from engine.model.base import Id
from engine.model.recording import Hold, Recording, Setup
from engine.play import CannotPlay, players_of
from engine.sim.stage.pads import MOST_PLAYERS
from engine.sim.stage.world import StageWorld
from engine.sim.world import World

_MOST_CATCH_UP = 0.15
"""Seconds. After a longer stall the game slows down, and does not leap ahead."""
_SHORTEST_PRESS = 0.02
"""Seconds. A fighter does not look at the buttons on every tick."""


class Session(QObject):
    started = Signal()
    changed = Signal()
    """It has started, paused or stopped."""
    ticked = Signal(list)
    """With the events of that tick."""
    ended = Signal(Recording)
    """A run is over. `history` is still that run's, though the document may be another by now."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.history: RunHistory | None = None
        self.screen: Screen | None = None
        self.trouble = ""
        """Why the game did not start."""
        self.players: list[Id] = [""] * MOST_PLAYERS
        self.rules = ""
        self.scrolled = 0
        """With `players` and `rules`, what has been chosen for stages in place of the usual."""
        self._held: set[str] = set()
        self._tapped: dict[str, float] = {}
        """How many seconds each recent press still counts for."""
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=4)
        self._timer.timeout.connect(self._catch_up)
        self._clock, self._owed = QElapsedTimer(), 0.0
        document.opened.connect(self._forget)
        document.changed.connect(self._follow_document)

    @property
    def world(self) -> World | None:
        return self.screen.world if self.screen else None

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def party(self) -> list[Id]:
        project = self._document.project
        first, *others = (name if name in project.objects else "" for name in self.players)
        first = first or next((kind.id for kind in players_of(project)), "")
        return [name for name in (first, *others) if name]

    def recording(self) -> Recording | None:
        """The run so far, with any input that is still ahead. It has no id or name yet."""
        history = self.history
        return Recording("", "", history.setup, history.inputs()) if history else None

    def start(self) -> None:
        place, is_stage = self._document.selection.level, self._document.stage
        on_stage = Setup(place, self.rules, players=tuple(self.party()), scrolled=self.scrolled)
        self._begin(on_stage if is_stage else Setup(place))
        self.set_paused(False)

    def replay(self, recording: Recording, tick: int = 0) -> None:
        """Open it paused at a tick. If it cannot be played, `trouble` says why."""
        self._begin(recording.setup, recording.inputs)
        self.seek(tick)

    def seek(self, tick: int) -> None:
        if self.history and self.screen:
            self.history.seek(tick)
            self.screen.follow()
            self.ticked.emit([])
        self.set_paused(True)

    def stop(self) -> None:
        if self.history and self.history.length:
            self.ended.emit(self.recording())
        self.history, self.screen, self.trouble = None, None, ""
        self.release_all()
        self.set_paused(True)

    def set_paused(self, is_paused: bool) -> None:
        if is_paused or self.world is None:
            self._timer.stop()
        else:
            self._clock.start()
            self._owed = 0
            self._timer.start()
        self.changed.emit()

    def step(self) -> None:
        """A button counts even if it was let go again before the tick came."""
        if self.history and self.screen:
            buttons, tick = self._held | self._tapped.keys(), 1 / self.screen.world.rules.tick_rate
            self._tapped = {it: left - tick for it, left in self._tapped.items() if left > tick}
            events = self.history.step(buttons or None)
            self.screen.follow()
            self.ticked.emit(events)

    def press(self, button: str) -> None:
        self._held.add(button)
        self._tapped[button] = _SHORTEST_PRESS

    def release(self, button: str) -> None:
        self._held.discard(button)

    def release_all(self) -> None:
        self._held, self._tapped = set(), {}

    def _begin(self, setup: Setup, inputs: tuple[Hold, ...] = ()) -> None:
        self.stop()
        try:
            self.history = RunHistory(self._document.project, setup, inputs)
        except CannotPlay as error:
            self.trouble = str(error)
        else:
            world = self.history.world
            self.screen = StageScreen(world) if isinstance(world, StageWorld) else RoomScreen(world)
            self._document.select(level=setup.level)
        self.started.emit()

    def _forget(self) -> None:
        self.players, self.rules, self.scrolled = [""] * MOST_PLAYERS, "", 0
        self.stop()

    def _follow_document(self) -> None:
        if self.history and self.history.world.project is not self._document.project:
            self.history.take(self._document.project)

    def _catch_up(self) -> None:
        self._owed = min(self._owed + self._clock.restart() / 1000, _MOST_CATCH_UP)
        while self.world and self.is_running and self._owed >= 1 / self.world.rules.tick_rate:
            self._owed -= 1 / self.world.rules.tick_rate
            self.step()
            if self.world.state.ended:
                self.set_paused(True)
