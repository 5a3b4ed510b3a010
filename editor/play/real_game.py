"""Play > Run in the Real Game: starts the user's TR1X or OpenBOR on the level that is shown."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from subprocess import Popen

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from editor.document.document import Document
from editor.edits.paths import Refused
from editor.launching import Launch, is_program, prepare_launch
from editor.locations import Opened
from editor.play.starts import start_in_rooms, under_mouse
from editor.widgets import preferences
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import show_error, showing_errors
from editor.widgets.jobs import run_job
from engine.model.recording import Setup, Start
from formats.real_game import RealGame
from formats.registry import real_game_for

_POLL_MS = 250


class RealGameActions(QObject):
    """Runs one real game at a time, and reports if it fails. It goes on when the window closes."""

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._running: tuple[Launch, Popen[bytes]] | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def action_specs(self) -> Iterator[ActionSpec]:
        action = partial(ActionSpec, menu="Play", disabled_reason=self._disabled_reason)
        yield action(
            "real-game",
            "Run in the Real Game",
            self._run,
            keys=("F12",),
            hint="Export to a scratch folder, and start your own TR1X or OpenBOR on this level.",
            starts_group=True,
        )
        yield action(
            "real-game-here",
            "Run in the Real Game from Cursor",
            self._run_from_cursor,
            keys=("Ctrl+F12",),
            hint="The same, with the heroine under the mouse, or at what is selected.",
            disabled_reason=lambda: (
                "OpenBOR starts a stage only at its beginning."
                if self._document.stage
                else self._disabled_reason()
            ),
        )
        yield action(
            "choose-real-game",
            "Choose the Real Game…",
            self._choose_program,
            hint="Say where your TR1X or OpenBOR is. It is your own setting, and in no document.",
        )

    def _disabled_reason(self) -> str:
        if not (level := self._document.selection.level):
            return "This file has no level to play."
        return self._game().disabled_reason(self._document.project, level)

    def _game(self) -> RealGame:
        return real_game_for(self._document.project, self._document.selection.level)

    def _choose_program(self) -> Path | None:
        game = self._game()
        known = str(preferences.game_program(game.id) or "")
        name, _ = QFileDialog.getOpenFileName(self._window, f"Where is {game.title}?", known)
        if not name:
            return None
        if not is_program(Path(name)):
            show_error(self._window, f"{name} is not a program.")
            return None
        preferences.set_game_program(game.id, Path(name))
        return Path(name)

    def _run_from_cursor(self) -> None:
        if level := self._document.level:
            try:
                start = start_in_rooms(self._document, level, under_mouse())
            except Refused as refusal:
                self._document.status_message.emit(str(refusal))
            else:
                self._run(start)

    def _run(self, start: Start | None = None) -> None:
        document, game = self._document, self._game()
        program = preferences.game_program(game.id)
        if not (program := program if program and is_program(program) else self._choose_program()):
            return
        opened = Opened(document.project, document.source)
        setup = Setup(document.selection.level, start=start)
        with showing_errors(self._window, f"run in {game.title}"):
            work = partial(prepare_launch, opened, setup, program)
            launch = run_job(self._window, f"Exporting for {game.title}…", work)
            self._end_last()
            self._running = launch, launch.start()
            self._timer.start()
            document.status_message.emit(f"Started {game.title} in {launch.folder}.")

    def _end_last(self) -> None:
        """End the game that was started before. Its scratch folder holds nothing worth saving."""
        if self._running:
            (_, process), self._running = self._running, None
            process.kill()
            process.wait()

    def _poll(self) -> None:
        if self._running and (status := self._running[1].poll()) is not None:
            (launch, _), self._running = self._running, None
            self._timer.stop()
            if status:
                show_error(self._window, launch.failure(status))
