"""File watching: signals changes to the document's files, and hot reloads art and scripts."""

import os
import time
import weakref
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

import watchfiles
from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from editor.document.change import Change
from editor.document.document import Document
from engine.model.script_files import is_script_file
from formats.io.file_tracker import stamp_of
from formats.io.sidecar import possible_sidecars

_DEBOUNCE_MS = 50
"""Milliseconds without a change that end a batch. A thread also takes this long to stop."""


class _Watch(NamedTuple):
    inode: int
    """The folder's inode, which changes when another folder is renamed into its place."""
    thread: Thread
    stop: Event


class DiskWatcher(QObject):
    """Watches the document and its sidecar with all that is in them, and the folder around them.

    That folder shows when the document itself is replaced, removed or put back.
    """

    changed = Signal(set)
    """Emitted with the files written or removed, once any drag or dialog has ended."""
    _noticed = Signal(list, object)
    """Emitted by a thread with the paths, and the watched folder if that was removed."""
    _failed = Signal(str)

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._document = document
        self._path: Path | None = None
        self._files: set[Path] = set()
        self._watches: dict[Path, _Watch] = {}
        # For a window that is deleted, or a program that exits, without `close`.
        stop_all = weakref.finalize(self, _stop, self._watches.values())
        self.destroyed.connect(lambda: stop_all())
        self._timer = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._timer.timeout.connect(self._report)
        self._noticed.connect(self._collect)
        self._failed.connect(document.status_message)
        document.opened.connect(self._start)
        document.changed.connect(self._on_changed)
        window.installEventFilter(self)
        self._start()

    def close(self) -> None:
        """Stop the threads, and report nothing more."""
        self._path = None
        _stop(self._watches.values())
        self._watches.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # A network drive may send no events.
            self._collect([])
        return False

    def _on_changed(self, change: Change) -> None:
        source = self._document.source
        if change.saved and source and source.path.resolve() != self._path:
            self._start()
        elif change.saved:
            self._collect([])

    def _start(self) -> None:
        self.close()
        source = self._document.source
        self._path = source.path.resolve() if source else None
        self._files.clear()
        self._update_watches(since=time.time_ns())

    def _update_watches(self, since: int, removed: Path | None = None) -> bool:
        """Have one thread for each folder that exists now, and return whether any came or went."""
        present, watches = self._present_folders(), self._watches
        # A folder that is removed and made again may get the same inode.
        gone = [it for it in watches if it == removed or present.get(it) != watches[it].inode]
        _stop([watches.pop(folder) for folder in gone])
        new = [folder for folder in present if folder not in watches]
        for folder in new:
            work = partial(
                self._watch_folder, folder, folder in self._roots(), since, stop := Event()
            )
            thread = Thread(target=work, name="disk watcher", daemon=True)
            watches[folder] = _Watch(present[folder], thread, stop)
            thread.start()
        return bool(gone or new)

    def _roots(self) -> list[Path]:
        return [self._path, *possible_sidecars(self._path)] if self._path else []

    def _present_folders(self) -> dict[Path, int]:
        """Return the roots that are folders, and the nearest folder around them that exists."""
        around = [*filter(os.path.isdir, self._path.parents if self._path else ())][:1]
        folders = {}
        for folder in filter(os.path.isdir, (*around, *self._roots())):
            with suppress(OSError):
                folders[folder] = folder.stat().st_ino
        return folders

    def _watch_folder(self, folder: Path, is_recursive: bool, since: int, stop: Event) -> None:
        """Send what changes in a folder to the window's thread, until `stop` is set."""
        batches = watchfiles.watch(
            folder,
            watch_filter=None,
            step=_DEBOUNCE_MS,
            stop_event=stop,
            rust_timeout=_DEBOUNCE_MS,
            yield_on_timeout=True,
            recursive=is_recursive,
            ignore_permission_denied=True,
        )
        try:
            for number, batch in enumerate(batches):
                paths = [Path(name) for _, name in batch]
                added = [Path(name) for how, name in batch if how is watchfiles.Change.added]
                # Files get into a new folder before it is watched, and so do the first changes.
                if is_recursive:
                    paths += _files_in(added, 0, stop)
                    paths += _files_in([folder], since, stop) if number == 0 else ()
                if paths or number == 0:
                    is_removed = (watchfiles.Change.deleted, str(folder)) in batch
                    self._noticed.emit(paths, folder if is_removed else None)
        except FileNotFoundError:
            self._noticed.emit([], folder)
        except (OSError, RuntimeError) as error:
            self._failed.emit(f"Changes to {folder.name} on disk will not be noticed: {error}")

    def _collect(self, paths: list[Path], removed: Path | None = None) -> None:
        roots = self._roots()
        own = [it for it in paths if any(it.is_relative_to(root) for root in roots)]
        self._files.update(own)
        if (self._update_watches(0, removed) or own or not paths) and not self._timer.isActive():
            self._timer.start()

    def _report(self) -> None:
        # A save that is under way writes these very files.
        if self._document.is_dragging or QApplication.activeModalWidget():
            self._timer.start()
        elif self._path:
            files, self._files = self._files, set()
            self.changed.emit(files)


def _files_in(folders: Iterable[Path], since: int, stop: Event) -> Iterator[Path]:
    """Yield the files under these folders that were written at or after a time, until `stop`."""
    for folder in folders:
        for parent, _, names in os.walk(folder):
            if stop.is_set():
                return
            for file in (f"{parent}/{name}" for name in names):
                with suppress(OSError):
                    if os.stat(file).st_mtime_ns >= since:  # noqa: PTH116 - a Path costs more
                        yield Path(file)


def _stop(watches: Collection[_Watch]) -> None:
    for watch in watches:
        watch.stop.set()
    for watch in watches:
        watch.thread.join()


def reload_assets(document: Document, files: set[Path]) -> None:
    """Replace the assets among these files and add the new scripts, unless we saved them."""
    if (source := document.source) is None or not files:
        return
    root, own = source.path.resolve(), source.tracker.stamps(source.path)
    names = (it.relative_to(root) for it in files if it.is_relative_to(root) and it.is_file())
    theirs = (it for it in names if own.get(str(source.path / it)) != stamp_of(root / it))
    reloaded = source.reload_assets(sorted(it.as_posix() for it in theirs))
    saved = document.saved
    if fresh := [it for it in reloaded if it.id in saved.assets or is_script_file(saved, it.id)]:
        document.replace_assets(fresh)
        more = f" and {len(fresh) - 1} more" if len(fresh) > 1 else ""
        document.status_message.emit(f"Reloaded {fresh[0].id}{more}.")
