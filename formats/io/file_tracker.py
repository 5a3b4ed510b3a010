"""Detecting changes that other programs make to a document's files, so a save can ask first."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from formats.errors import FormatError
from formats.io.backups import Backups
from formats.io.files import read_file, save_lock, write_locked
from formats.io.journal import digest_of
from formats.io.sidecar import owner_file, sidecar_of
from formats.limits import LARGEST_FILE
from formats.phrases import first_few
from formats.progress import Progress, no_progress

_MOST_NAMED = 5


class Stamp(NamedTuple):
    """A file's size and modification time."""

    size: int
    written: int


class _Entry(NamedTuple):
    stamp: Stamp | None
    """None for a file that is known not to be there."""
    digest: str | None
    """None for a file that was not read, or is too large to compare."""


class ChangedElsewhere(FormatError):
    """A save was refused because another program changed or deleted files.

    `FileTracker.allow_overwrite(files)` lets the next save through.
    """

    def __init__(self, files: list[Path]) -> None:
        verb = "changed" if files[0].exists() else "deleted"
        cause = f"has been {verb} by another program since it was opened"
        if others := [file.name for file in files[1:]]:
            cause += f", like {first_few(others, _MOST_NAMED)}"
        super().__init__(files[0], cause)
        self.files = files


def stamp_of(file: Path) -> Stamp | None:
    """Return a file's size and modification time, or None if it is missing."""
    try:
        status = file.stat()
    except OSError:
        return None
    return Stamp(status.st_size, status.st_mtime_ns)


class FileTracker:
    """Reads and writes a document's files, and remembers what each of them held."""

    def __init__(self) -> None:
        self._entries: dict[Path, _Entry] = {}
        self._opened = time.time_ns()
        self._backups = Backups()
        self._overruled: set[Path] = set()

    def read(self, file: Path, largest: int = LARGEST_FILE) -> bytes:
        """Return a file's bytes. Later changes are measured against the first read."""
        stamp, content = stamp_of(file), read_file(file, largest)
        if file not in self._entries:
            self._entries[file] = _Entry(stamp, digest_of(content))
        return content

    def watch(self, file: Path) -> None:
        """Record a file's stamp, or its absence, without reading it."""
        self._entries.setdefault(file, _Entry(stamp_of(file), None))

    def changed(self, document: Path) -> list[Path]:
        """Return the files that another program changed. Only those with a new stamp are read."""
        return [
            file
            for file, entry in self._entries_of(document)
            if stamp_of(file) != entry.stamp and self._differs(file, entry)
        ]

    def last_written(self, document: Path) -> int:
        """Return the latest recorded modification time of the document's files."""
        return max(
            (it.stamp.written for _, it in self._entries_of(document) if it.stamp), default=0
        )

    def stamps(self, document: Path) -> dict[str, Stamp]:
        """Return the stamps that the document's files had when they were last read or written."""
        return {str(file): entry.stamp for file, entry in self._entries_of(document) if entry.stamp}

    def is_tracked(self, file: Path) -> bool:
        return file in self._entries

    def last_digest(self, file: Path) -> str:
        """Return the digest of what was last read from the file or written to it, if anything."""
        entry = self._entries.get(file)
        return (entry and entry.digest) or ""

    def allow_overwrite(self, files: Iterable[Path]) -> None:
        """Let the next save back up and replace these files, whatever they hold."""
        self._overruled.update(files)

    def write(
        self,
        document: Path,
        contents: Mapping[Path, bytes | None],
        keeps_backup: bool = True,
        progress: Progress = no_progress,
        also: Callable[[], Mapping[Path, bytes | None]] = dict,
    ) -> None:
        """Write as `write_files` does, unless that would undo another program's change.

        A backup is kept of each file the first time that it is replaced. `also` is called under
        the lock, for contents that depend on what is on the disk.
        """
        if not contents:
            return
        with save_lock(document) as journal:
            contents = {**also(), **contents}
            present = [file for file in contents if file.is_file()]
            # Whoever chose a new place for the document has seen what is there.
            at_risk = [file for file in present if file != document or self.is_tracked(file)]
            conflicting = [file for file in at_risk if self._conflicts(file, contents[file])]
            # A document that is gone altogether is written anew.
            deleted = self._deleted_among(contents) if document.exists() else []
            if refused := [it for it in conflicting + deleted if it not in self._overruled]:
                raise ChangedElsewhere(refused)
            for file in present:
                self.watch(file)  # A save that fails must not pass for another program's.
            self._backups.back_up(document, present if keeps_backup else (), again=conflicting)
            write_locked(journal, contents | owner_file(document, [*contents]), progress)
            self._overruled.clear()
            self.record_written(contents)

    def record_written(self, contents: Mapping[Path, bytes | None]) -> None:
        """Record that Sectorsmith has written these contents."""
        for file, content in contents.items():
            is_small = content is not None and len(content) <= LARGEST_FILE
            self._entries[file] = _Entry(stamp_of(file), digest_of(content) if is_small else None)
        self._backups.skip(contents)

    def _entries_of(self, document: Path) -> list[tuple[Path, _Entry]]:
        """Return the entries of a document's files, leaving out those from before Save As."""
        places = tuple(f"{it}{os.sep}" for it in (document, sidecar_of(document)))
        entries = list(self._entries.items())
        return [it for it in entries if f"{it[0]}{os.sep}".startswith(places)]

    def _deleted_among(self, contents: Mapping[Path, bytes | None]) -> list[Path]:
        """Return the files that another program has deleted, and that these would bring back."""
        known = (it for it in contents if contents[it] is not None and it in self._entries)
        return [file for file in known if self._entries[file].stamp and not file.exists()]

    def _conflicts(self, file: Path, content: bytes | None) -> bool:
        """Return whether writing `content` would overwrite another program's change."""
        if entry := self._entries.get(file):
            is_theirs = self._differs(file, entry)
        else:
            # A file that is copied or unpacked into place keeps its old modification time.
            status = file.stat()
            is_theirs = max(status.st_mtime_ns, status.st_ctime_ns) > self._opened
        return is_theirs and self._differs(file, _Entry(None, digest_of(content)))

    def _differs(self, file: Path, entry: _Entry) -> bool:
        """Return whether a file no longer holds what its entry records."""
        stamp = stamp_of(file)
        if entry.digest is None or stamp is None:
            return stamp != entry.stamp
        try:
            return digest_of(read_file(file)) != entry.digest
        except FormatError:
            return True
