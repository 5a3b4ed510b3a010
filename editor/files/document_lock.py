"""Notices when another editor on this computer has the same document open."""

import os
from pathlib import Path

from filelock import FileLock, Timeout

from editor.widgets import preferences
from formats.io.disk import release_lock
from formats.io.journal import digest_of


class DocumentLock:
    def __init__(self) -> None:
        self._lock: FileLock | None = None
        self._document: Path | None = None

    def acquire(self, document: Path | None) -> bool:
        """Lock a document, and return False if another editor has it. Locks are in the settings."""
        if document == self._document:
            return True
        self.release()
        self._document = document
        if document is not None:
            name = digest_of(os.fsencode(document.resolve()))
            file = preferences.settings_folder() / "open" / name
            try:
                self._lock = FileLock(file, blocking=False)
                self._lock.acquire()
            except Timeout:
                return False
            except OSError:
                pass  # A settings folder that cannot be written is no reason not to work.
        return True

    def release(self) -> None:
        if self._lock:
            release_lock(self._lock)
        self._lock = self._document = None
