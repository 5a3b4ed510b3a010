"""Background jobs with a progress dialog. They read the immutable model, so need no lock."""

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

_SHOW_DELAY = 0.2
"""Seconds before the progress dialog appears."""
_POLL_MS = 30


def run_job(parent: QWidget | None, title: str, work: Callable[[Progress], Result]) -> Result:
    """Run `work` on a thread and return its result, or raise its error or `Cancelled`.

    `work` must touch no widget. It is cancelled when it next reports its progress.
    """
    dialog = JobDialog(parent, title)
    with ThreadPoolExecutor(1) as worker:
        job = worker.submit(work, dialog.report)
        if wait([job], _SHOW_DELAY).not_done:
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
        self._label, self._bar = QLabel(title), QProgressBar(maximum=0, textVisible=False)
        self._label.setTextFormat(Qt.TextFormat.PlainText)
        self._label.setWordWrap(True)
        self._buttons = button_box(QDialogButtonBox.StandardButton.Cancel)
        self._buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (self._label, self._bar, self._buttons):
            layout.addWidget(widget)

    def report(self, activity: str, done: int, total: int) -> None:
        """Record the worker thread's progress, or raise `Cancelled` if the user has cancelled."""
        if self._is_cancelled:
            raise Cancelled
        self._state = activity, done, total

    def show_until(self, is_done: Callable[[], bool]) -> None:
        timer = QTimer(self, interval=_POLL_MS)
        timer.timeout.connect(lambda: self.accept() if is_done() else self._show_state())
        timer.start()
        self.exec()
        timer.stop()

    def reject(self) -> None:
        """Ask the job to stop. The dialog stays until it has, so nothing is edited meanwhile."""
        self._is_cancelled = True
        self._buttons.setEnabled(False)

    def _show_state(self) -> None:
        activity, done, total = self._state
        self._label.setText("Stopping…" if self._is_cancelled else activity)
        self._bar.setMaximum(total)
        self._bar.setValue(done)
