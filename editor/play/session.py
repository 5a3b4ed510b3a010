"""One run of the game, kept in step with the wall clock and with the document."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from editor.play.room_screen import RoomScreen
from editor.play.screen import Screen
from editor.play.stage_screen import StageScreen
from editor.shell.document import Document
from engine.model.base import Id
from engine.play import CannotPlay, play, play_stage, players_of
from engine.sim.stage.pads import MOST_PLAYERS
from engine.sim.stage.world import Party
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

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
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

    def start(self) -> None:
        self.stop()
        try:
            self.screen = self._new_screen()
        except CannotPlay as error:
            self.trouble = str(error)
        self.started.emit()
        self.set_paused(False)

    def stop(self) -> None:
        self.screen, self.trouble = None, ""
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
        if self.screen is not None:
            buttons, tick = self._held | self._tapped.keys(), 1 / self.screen.world.rules.tick_rate
            self._tapped = {it: left - tick for it, left in self._tapped.items() if left > tick}
            events = self.screen.world.step(buttons)
            self.screen.follow()
            self.ticked.emit(events)

    def press(self, button: str) -> None:
        self._held.add(button)
        self._tapped[button] = _SHORTEST_PRESS

    def release(self, button: str) -> None:
        self._held.discard(button)

    def release_all(self) -> None:
        self._held, self._tapped = set(), {}

    def _new_screen(self) -> Screen:
        project, place = self._document.project, self._document.selection.level
        if self._document.stage:
            return StageScreen(
                play_stage(project, place, self.rules, Party(self.party(), scrolled=self.scrolled))
            )
        return RoomScreen(play(project, place))

    def _forget(self) -> None:
        self.players, self.rules, self.scrolled = [""] * MOST_PLAYERS, "", 0
        self.stop()

    def _follow_document(self) -> None:
        if self.world is not None and self.world.project is not self._document.project:
            self.world.take(self._document.project)

    def _catch_up(self) -> None:
        self._owed = min(self._owed + self._clock.restart() / 1000, _MOST_CATCH_UP)
        while self.world and self.is_running and self._owed >= 1 / self.world.rules.tick_rate:
            self._owed -= 1 / self.world.rules.tick_rate
            self.step()
            if self.world.state.ended:
                self.set_paused(True)
