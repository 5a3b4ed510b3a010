"""Long work off the UI thread. It reads the immutable model, so it needs no lock."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from editor.widgets.dialogs import button_box
from formats.progress import Cancelled, Progress

Result = TypeVar("Result")

_PATIENCE = 0.2
"""Seconds. Work that is done by then never shows a dialog."""
_POLL = 30


def run_job(parent: QWidget | None, title: str, work: Callable[[Progress], Result]) -> Result:
    """Give what `work` gives and raise what it raises, `Cancelled` included.

    `work` must touch no widget. It is cancelled when it next reports its progress.
    """
    dialog = JobDialog(parent, title)
    with ThreadPoolExecutor(1) as worker:
        job = worker.submit(work, dialog.report)
        if wait([job], _PATIENCE).not_done:
            dialog.show_until(job.done)
    dialog.deleteLater()
    return job.result()


def is_job_running() -> bool:
    """Return whether the user is waiting for a job, which other work would slow by half."""
    return isinstance(QApplication.activeModalWidget(), JobDialog)


class JobDialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Sectorsmith")
        self.setMinimumWidth(380)
        self._state, self._is_cancelled = (title, 0, 0), False
        self._doing, self._bar = QLabel(title), QProgressBar(maximum=0, textVisible=False)
        self._doing.setTextFormat(Qt.TextFormat.PlainText)
        self._doing.setWordWrap(True)
        self._buttons = button_box(QDialogButtonBox.StandardButton.Cancel)
        self._buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (self._doing, self._bar, self._buttons):
            layout.addWidget(widget)

    def report(self, doing: str, done: int, total: int) -> None:
        """The one method that the worker calls."""
        if self._is_cancelled:
            raise Cancelled
        self._state = doing, done, total

    def show_until(self, is_done: Callable[[], bool]) -> None:
        timer = QTimer(self, interval=_POLL)
        timer.timeout.connect(lambda: self.accept() if is_done() else self._show_state())
        timer.start()
        self.exec()
        timer.stop()

    def reject(self) -> None:
        """It stays up until the work has noticed, so that nothing is edited under it."""
        self._is_cancelled = True
        self._buttons.setEnabled(False)

    def _show_state(self) -> None:
        doing, done, total = self._state
        self._doing.setText("Stopping…" if self._is_cancelled else doing)
        self._bar.setMaximum(total)
        self._bar.setValue(done)
