"""Autosave: writes a crash recovery copy soon after each edit, and offers it at the next start."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from editor.document.change import Change
from editor.document.document import Document
from editor.files.crash_recovery import RecoveryInfo, RecoveryStore, UnsavedWork, abandoned_copies
from editor.files.file_actions import FileActions
from editor.files.level_preload import preload_first_level
from editor.locations import Opened, with_spare_hero
from editor.widgets import preferences
from editor.widgets.actions import ActionSpec
from editor.widgets.dialogs import choose, show_error
from editor.widgets.jobs import run_job
from engine.model.project import Project
from formats.errors import FormatError
from formats.progress import Cancelled
from formats.source import Source

_DELAY = 1500
"""Milliseconds from the first edit to the autosave. Later edits do not postpone it."""
_RECOVER, _DISCARD = "Recover", "Discard"

MergeIn = Callable[[Project, Project, Source, Callable[[Project], None]], bool]
"""Merges the edits between two projects into a source's, as Reload does, and shows the result.
False if the user cancelled."""


class Autosave(QObject):
    """Keeps the document's `RecoveryStore` up to date on a thread, and restores others' work."""

    _failed = Signal(str)

    def __init__(self, window: QWidget, document: Document, file_actions: FileActions) -> None:
        super().__init__(window)
        self._window, self._document, self._file_actions = window, document, file_actions
        self.merge_in: MergeIn = lambda base, edited, source, show: False
        self._recovery_folder = preferences.settings_folder() / "unsaved"
        self._store = RecoveryStore.new_in(self._recovery_folder)
        self._worker = ThreadPoolExecutor(1)
        self._autosaved: Project | None = None
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self.write_now)
        self._failed.connect(document.status_message)
        document.changed.connect(self._on_changed)

    def action_specs(self) -> Iterator[ActionSpec]:
        def offer() -> None:
            if not self.offer_recovery():
                self._document.status_message.emit("There is no unsaved work to recover.")

        hint = "Restore the unsaved changes of an editor that crashed or was killed."
        yield ActionSpec("recover", "Recover Unsaved Work…", offer, "File", hint=hint)

    def write_now(self) -> Future[None]:
        document = self._document
        self._timer.stop()
        self._autosaved = document.project if document.is_modified else None
        if self._autosaved is None:
            return self._worker.submit(self._store.discard)
        return self._worker.submit(
            self._write, UnsavedWork(document.project, document.source, document.saved)
        )

    def close(self) -> None:
        """Delete the recovery copy, once the work has been saved or discarded."""
        self._timer.stop()
        self._autosaved = self._document.project
        self._worker.submit(self._store.discard).result()

    def offer_recovery(self) -> bool:
        """Offer to recover each abandoned copy, and return whether there was any."""
        found_any = False
        for store in abandoned_copies(self._recovery_folder):
            found_any = True
            try:
                if self._offer(store):
                    break
            except FormatError as error:
                show_error(
                    self._window, f"The unsaved work cannot be recovered. It is kept.\n\n{error}"
                )
            except Cancelled:
                break
            finally:
                store.unlock()
        return found_any

    def _offer(self, store: RecoveryStore) -> bool:
        info = store.info()
        answer = choose(self._window, _recovery_question(info), _RECOVER, _DISCARD, cancel="Later")
        if answer == _DISCARD:
            store.discard()
        if answer != _RECOVER or not self._file_actions.confirm_close():
            return False
        title = f"Recovering {info.name}"
        base, edited, source = run_job(self._window, title, store.read)

        def show(project: Project) -> None:
            project = with_spare_hero(project)
            run_job(self._window, title, partial(preload_first_level, Opened(project, None)))
            opened = Opened(source.project if source else project, source)
            self._document.load(opened, is_saved=source is not None)
            self._document.apply("Recover unsaved work", lambda _: project)

        if source is None:
            show(edited)
        elif not self.merge_in(base, edited, source, show):
            return True  # The copy stays, to be offered again.
        if info.document and source is None:
            show_error(
                self._window,
                f"{info.document} cannot be opened any more. This is your version of it, but "
                "images and sounds that you had not changed may be missing.",
            )
            return True  # The copy stays, to be recovered whole once the file is back.
        if self.write_now().exception() is None:
            store.discard()
        return True

    def _on_changed(self, change: Change) -> None:
        if not (change.edited or change.saved):
            return
        document = self._document
        if not document.is_modified:
            if self._autosaved is not None:
                self.write_now()
        elif document.project is not self._autosaved and not self._timer.isActive():
            self._timer.start()

    def _write(self, work: UnsavedWork) -> None:
        try:
            self._store.write(work)
        except FormatError as error:
            self._failed.emit(f"Autosave failed: {error}")
            raise
        except Exception as fault:  # Nobody waits for this thread's result.
            sys.excepthook(type(fault), fault, fault.__traceback__)
            raise


def _recovery_question(info: RecoveryInfo) -> str:
    moment = datetime.fromisoformat(info.time)
    where = info.document or f"{info.name}, which was never saved"
    return (
        f"Sectorsmith was stopped with unsaved changes to {where}.\n\n"
        f"They were autosaved on {moment:%d %B at %H:%M}."
    )
