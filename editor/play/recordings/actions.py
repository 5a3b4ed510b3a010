"""Actions on recordings: annotate, keep, open, save and test, with their dialogs."""

from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from editor.document.change import Change
from editor.document.document import Document
from editor.edits import recordings as edits
from editor.play.recordings.store import RecordingStore
from editor.play.session import Session
from editor.runs.descriptions import compatibility_of, describe_expectation
from editor.runs.pool import Result, Work, play_all
from editor.runs.verdicts import Outcome, run_as_test
from editor.widgets.dialogs import choose, show_error
from editor.widgets.jobs import run_job
from engine.game.game import Game
from engine.model.base import Id
from engine.model.recording import MAX_TICKS, Expectation, Mark, Recording, Remark, on_stage
from formats.errors import FormatError
from formats.io.files import write_files
from formats.progress import Cancelled
from formats.recordings.folder import read_recording
from formats.recordings.text import ENDING, encode

_FILTER = f"Recordings (*{ENDING});;All files (*)"
_MAX_AUTO_TEST_TICKS = 6000
"""A run that is no longer than this is tested as soon as an expectation is added to it."""
_MAX_NAME, _MAX_LISTED = 48, 10
_NOTE_WIDTH = 520
_GO_ON, _PLAY_HERE = "Go On", "Play It Here"
_DIVERGED = (
    "The game was edited during this run, and a recording holds only the buttons. So the run has "
    "been played again on the game as it is now, where it goes differently.\n\n"
    "Go on with the run as it is now? Cancel goes back to it as it was played."
)


class RecordingActions(QObject):
    """The selected recording and the actions on it, shared by the recording tabs."""

    changed = Signal()
    show_requested = Signal()
    """The list of recordings should be shown."""

    def __init__(self, document: Document, session: Session, owner: QWidget) -> None:
        super().__init__(owner)
        self.document, self.session, self._owner = document, session, owner
        self.store = RecordingStore(document, session)
        self._selected: tuple[Id, Mark | None] = ("", None)
        self._folder: Path | None = None
        self.store.changed.connect(self.changed)
        document.changed.connect(self._follow_selection)
        document.opened.connect(lambda: setattr(self, "_selected", ("", None)))
        session.ended.connect(lambda: self.select(None))

    @property
    def selected(self) -> Recording | None:
        return self.store.get(self._selected[0])

    @property
    def selected_mark(self) -> Mark | None:
        recording, mark = self.selected, self._selected[1]
        return mark if recording and mark in recording.marks else None

    def select(self, recording: Recording | None, mark: Mark | None = None) -> None:
        self._selected = (recording.id if recording else "", mark)
        self.changed.emit()

    def pin_note(self) -> None:
        self.session.set_paused(True)
        if not self._replay_if_edited():
            return
        if (text := _ask_for_note(self._owner)) and (game := self.session.game):
            name = text if len(text) <= _MAX_NAME else f"{text[: _MAX_NAME - 1]}…"
            self._add_mark("Pin note", Remark(game.tick, text), name)

    def expect(self, make: Callable[[Game], Expectation | None]) -> None:
        """Add the expectation that `make` returns, after any replay that may move the hero."""
        self.session.set_paused(True)
        if self._replay_if_edited() and (game := self.session.game) and (expected := make(game)):
            if history := self.session.history:
                expected = on_stage(expected, game.place, history.setup)
            recording = self._add_mark("Add expectation", expected)
            if recording and recording.ticks <= _MAX_AUTO_TEST_TICKS:
                self._test([recording])
            if recording:
                wanted = describe_expectation(self.document.project, recording.setup, expected)
                self.document.status_message.emit(f"{recording.name} now expects: {wanted}.")

    def keep(self) -> None:
        if recording := self._target_recording():
            self.change("Keep recording", recording)

    def change(self, label: str, recording: Recording, mark: Mark | None = None) -> None:
        """Store a recording in the project as one undo step, and select it."""
        self._selected = (recording.id, mark)
        self.document.apply(label, edits.put_recording(recording))
        self.changed.emit()

    def delete(self) -> None:
        if (recording := self.selected) is None:
            return
        if mark := self.selected_mark:
            label = "Delete note" if isinstance(mark, Remark) else "Delete expectation"
            self.change(label, edits.without_mark(recording, mark))
            return
        if self.store.is_in_project(recording):
            self.document.apply("Delete recording", edits.delete_recording(recording.id))
        self.store.remove(recording.id)

    def show(self, recording: Recording, mark: Mark | None = None) -> None:
        """Open a recording in the game: at `mark`, or its failure, or its first note."""
        verdict, _ = self.store.verdict_on(recording)
        tick = mark.tick if mark else recording.opening_tick
        if verdict and verdict.outcome is not Outcome.PASSED and mark in (None, verdict.missed):
            tick = verdict.tick
        fit = compatibility_of(self.document.project, recording)
        if fit.disabled_reason:
            show_error(self._owner, f"{recording.name} cannot be played.\n\n{fit.disabled_reason}")
            return
        if not self.document.preload_level(recording.setup.level):
            return
        history = self.session.history
        is_loaded = history and not history.edits and history.length >= recording.ticks
        if is_loaded and self.store.followed() == recording:
            self.session.seek(tick)
        else:
            self.store.open(recording, tick)
        self.select(recording, mark)
        self.show_requested.emit()
        if self.session.start_error:
            show_error(
                self._owner, f"{recording.name} cannot be played.\n\n{self.session.start_error}"
            )
        elif fit.change:
            self.document.status_message.emit(f"{recording.name}: {fit.change}")

    def play(self, recording: Recording) -> None:
        """List a recording that is not in the project, and play it from its start."""
        recording = self.store.add(recording)
        self.store.open(recording, 0)
        self.select(recording)
        self.show_requested.emit()
        self.session.set_paused(False)

    def choose_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self._owner, "Open Recordings", self._dialog_folder(), _FILTER
        )
        self.open_files([Path(name) for name in names])

    def open_files(self, files: Sequence[Path]) -> None:
        """List recording files and show the first, without changing the document."""
        opened, errors = [], []
        for file in files:
            self._folder = file.parent
            try:
                recording = read_recording(file)
            except FormatError as error:
                errors.append(str(error))
                continue
            fit = compatibility_of(self.document.project, recording)
            question = f"{file.name} seems to be for another level. {fit.warning}"
            if fit.disabled_reason:
                errors.append(f"{file.name}: {fit.disabled_reason}")
            elif not fit.warning or choose(self._owner, question, _PLAY_HERE):
                opened.append(self.store.add(recording))
        if errors:
            what = "The recording" if len(files) == 1 else f"{len(errors)} of the recordings"
            causes = "\n\n".join(errors[:_MAX_LISTED])
            show_error(self._owner, f"{what} cannot be opened.\n\n{causes}")
        if opened:
            self.show(opened[0])

    def save_file(self) -> None:
        if (recording := self._target_recording()) is None:
            return
        suggestion = str(Path(self._dialog_folder(), recording.id + ENDING))
        name, _ = QFileDialog.getSaveFileName(self._owner, "Save Recording", suggestion, _FILTER)
        if not name:
            return
        file = Path(name if name.lower().endswith(ENDING) else name + ENDING)
        is_unasked = file != Path(name) and file.exists()
        if is_unasked and not choose(self._owner, f"{file} exists already.", "Replace It"):
            return
        try:
            write_files({file: encode(recording)})
        except FormatError as error:
            show_error(self._owner, f"The recording was not saved.\n\n{error}")
        else:
            self._folder = file.parent
            self.document.status_message.emit(f"Saved {file}")

    def run_tests(self) -> None:
        """Test the project's recordings, and open the first failure at its tick."""
        self.session.set_paused(True)
        recordings = list(filter(self.store.is_in_project, self.store.all_recordings()))
        self.show_requested.emit()
        if (outcomes := self._test(recordings)) is None:
            return
        pairs = zip(recordings, outcomes, strict=True)
        failed = [each for each, it in pairs if it in (Outcome.FAILED, Outcome.CRASHED)]
        if failed:
            self.show(failed[0])
        counts = (f"{outcomes.count(it)} {it}" for it in Outcome if it in outcomes)
        self.document.status_message.emit(f"{', '.join(counts)}.")

    def play_all(self, work: Work[Result], recordings: Sequence[Recording]) -> list[Result] | None:
        """Run `work` on each recording with a progress dialog. None if cancelled or failed."""
        job = partial(play_all, work, self.document.project, recordings)
        try:
            return run_job(self._owner, "Playing the recordings", job)
        except (BrokenExecutor, OSError) as error:
            show_error(self._owner, f"The recordings could not be played.\n\n{error}")
        except Cancelled:
            pass
        return None

    def _test(self, recordings: Sequence[Recording]) -> list[Outcome] | None:
        if (verdicts := self.play_all(run_as_test, recordings)) is None:
            return None
        self.store.store_verdicts(self.document.project, recordings, verdicts)
        return [verdict.outcome for verdict in verdicts]

    def _add_mark(self, label: str, mark: Mark, name: str = "") -> Recording | None:
        if (run := self._current_run(name)) is None:
            return None
        run = edits.with_mark(run, mark)
        self.change(label, run, mark)
        self.store.set_opened(run)
        self.show_requested.emit()
        return run

    def _target_recording(self) -> Recording | None:
        """Return the selected recording, or the current run if that or nothing is selected."""
        chosen, followed = self.selected, self.store.followed()
        if chosen and chosen != followed:
            return chosen
        self.session.set_paused(True)
        run = self._current_run() if self._replay_if_edited() else None
        if run and followed is None:
            run = self.store.add(run)
            self.store.set_opened(run)
        return run

    def _current_run(self, name: str = "") -> Recording | None:
        run = self.store.current()
        if run and run.ticks > MAX_TICKS:
            limit = f"A recording holds at most {MAX_TICKS:,} ticks"
            show_error(self._owner, f"{limit}. Rewind to before that, and take over.")
            return None
        return run and self.store.with_name(run, name)

    def _replay_if_edited(self) -> bool:
        """Replay an edited run from its input alone. Return False if the caller should stop."""
        session = self.session
        if (history := session.history) is None:
            return False
        if not history.edits and session.is_up_to_date:
            return True
        before = _player_states(history.game)

        def accepts(game: Game) -> bool:
            return _player_states(game) == before or bool(choose(self._owner, _DIVERGED, _GO_ON))

        return session.replay_to_current_tick(accepts)

    def _dialog_folder(self) -> str:
        source = self.document.source
        return str(self._folder or (source.path.parent if source else Path.home()))

    def _follow_selection(self, change: Change) -> None:
        """Deselect the recording, so that the inspector shows what was clicked on the map."""
        if change.selection:
            self._selected = ("", None)


def _ask_for_note(owner: QWidget) -> str:
    dialog = QInputDialog(owner)
    dialog.setWindowTitle("Pin a Note")
    dialog.setLabelText("What happens here?")
    dialog.resize(_NOTE_WIDTH, dialog.sizeHint().height())
    text = dialog.textValue().strip() if dialog.exec() else ""
    dialog.deleteLater()
    return text


def _player_states(game: Game) -> object:
    return [(each.x, each.y, each.z, each.health) for each in game.players()], game.has_ended
