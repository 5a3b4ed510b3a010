"""Atomic saves: replacing several files so that afterwards all are old or all are new.

Each new file is written beside its target, and each old one gets a hard link. Only then are they
swapped, one by one. A journal lists them meanwhile, so that a save which failed or was killed can
be rolled back, at once or when the document is next opened.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from io import BufferedRandom
from itertools import takewhile
from os.path import dirname
from pathlib import Path
from typing import NamedTuple

from formats.io.disk import Content, release_lock, sync_folders, with_retries, write_each, write_new
from formats.progress import Progress

_LONGEST_WAIT = 30
"""Seconds, for another process that is saving the same document."""


class _Swap(NamedTuple):
    """One file that a save replaces, creates or removes."""

    file: Path
    existed: bool
    digest: str
    """The new content's digest. Empty for a file that is removed."""
    new_folders: int
    """How many parent folders have to be created for the file."""

    @classmethod
    def of(cls, file: Path, content: Content | None) -> "_Swap":
        missing = list(takewhile(lambda folder: not folder.exists(), file.parents))
        return cls(file, file.exists(), digest_of(content), len(missing))

    @property
    def draft(self) -> Path:
        return _temporary_path(self.file, "new")

    @property
    def original(self) -> Path:
        return _temporary_path(self.file, "old")


class Journal:
    """The lock and the record of a document's save in progress."""

    def __init__(self, document: Path, folders: Sequence[Path]) -> None:
        """Set up the journal. One found on disk may only touch files within `folders`."""
        self._home = document if document.is_dir() else document.parent
        self._document, self._folders = document, folders
        stem = (
            ".sectorsmith" if document.is_dir() else _temporary_path(document, "sectorsmith").name
        )
        self._pending, self._done, self.lock_file, self._draft_folder = (
            self._home / f"{stem}-{stage}" for stage in ("saving", "saved", "lock", "draft")
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the document's save lock, after rolling back any interrupted save."""
        from filelock import FileLock, Timeout  # Slow to import, and reading needs no lock.

        lock = FileLock(self.lock_file, timeout=_LONGEST_WAIT)
        try:
            lock.acquire()
        except Timeout as error:
            raise OSError(0, "another program is saving it") from error
        try:
            self._clean_up()
            yield
        finally:
            release_lock(lock)

    def swap(self, contents: Mapping[Path, Content | None], progress: Progress) -> None:
        """Replace the files, or remove those given None. Call it within `locked`."""
        # Removals go first: where case is ignored, `A.json` and a new `a.json` are one file.
        swaps = sorted(map(_Swap.of, contents, contents.values()), key=lambda it: bool(it.digest))
        try:
            rows = [(os.path.relpath(file, self._home), *rest) for file, *rest in swaps]
            write_new(self._pending, json.dumps(rows).encode())
            sync_folders([self._home])
            write_each(swaps, lambda swap: _prepare(swap, contents[swap.file]), progress)
            sync_folders(_folders_of(swaps))
            for swap in swaps:
                if swap.digest:
                    with_retries(swap.draft.replace, swap.file)
                else:
                    _remove(swap.file)
            sync_folders(_folders_of(swaps))
            with_retries(self._pending.replace, self._done)
        except BaseException:
            # If this fails too, the journal stays, and the next opening tries again.
            with suppress(OSError):
                self._roll_back(swaps)
            raise
        sync_folders([self._home])
        with suppress(OSError):
            _remove_temporaries(swaps)
            _remove(self._done)

    def create(self, contents: Mapping[str, bytes], progress: Progress) -> None:
        """Write the document as a new folder, which appears by one rename.

        Paths count from that folder. Call it within `locked`.
        """
        draft = self._draft_folder
        try:
            draft.mkdir()
            write_each([*contents], lambda name: write_new(draft / name, contents[name]), progress)
            folders = map(Path, set(map(dirname, contents)))
            sync_folders({draft / each for it in folders for each in (it, *it.parents)})
            with_retries(draft.replace, self._document)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        sync_folders([self._home])

    def recover(self) -> None:
        """Roll back or tidy up after an interrupted save, if there was one."""
        if any(map(Path.exists, (self._pending, self._done, self.lock_file))):
            try:
                with self.locked():
                    pass
            except OSError:
                if self._pending.exists():  # Other leftovers do no harm.
                    raise

    def _clean_up(self) -> None:
        """Tidy up after a finished save, and roll back an unfinished one."""
        shutil.rmtree(self._draft_folder, ignore_errors=True)
        if self._done.exists():
            _remove_temporaries(self._read_swaps(self._done))
            _remove(self._done)
        if self._pending.exists():
            self._roll_back(self._read_swaps(self._pending))

    def _roll_back(self, swaps: Sequence[_Swap]) -> None:
        """Restore the original files, and remove the temporary ones and the journal."""
        for swap in reversed(swaps):
            # Leave a file alone if another program has changed it since.
            content = with_retries(swap.file.read_bytes) if swap.file.is_file() else None
            if digest_of(content) == swap.digest:
                if swap.original.exists():
                    with_retries(swap.original.replace, swap.file)
                elif not swap.existed:
                    _remove(swap.file)
        _remove_temporaries(swaps)
        made = {folder for it in swaps for folder in it.file.parents[: it.new_folders]}
        for folder in sorted(made, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        sync_folders(_folders_of(swaps))
        _remove(self._pending)

    def _read_swaps(self, journal: Path) -> list[_Swap]:
        """Return the swaps that a journal file lists."""
        try:
            swaps = [
                _Swap((self._home / name).resolve(), existed, digest, int(new_folders))
                for name, existed, digest, new_folders in json.loads(journal.read_bytes())
            ]
        except (ValueError, TypeError, OverflowError, RuntimeError):
            return []  # It was cut short itself, so no file had been touched.
        return [it for it in swaps if any(map(it.file.is_relative_to, self._folders))]


def digest_of(content: Content | None) -> str:
    if isinstance(content, BufferedRandom):
        content.seek(0)
        return hashlib.file_digest(content, "sha256").hexdigest()
    return "" if content is None else hashlib.sha256(content).hexdigest()


def _remove(file: Path) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        with_retries(file.unlink)


def _prepare(swap: _Swap, content: Content | None) -> None:
    """Write the new content, and link the old, under temporary names."""
    _remove_temporaries([swap])
    if content is not None:
        write_new(swap.draft, content)
    if swap.existed:
        if content is not None:
            shutil.copymode(swap.file, swap.draft)
        try:
            swap.original.hardlink_to(swap.file)
        except OSError:  # FAT and some network drives have no links.
            write_new(swap.original, with_retries(swap.file.read_bytes))


def _remove_temporaries(swaps: Sequence[_Swap]) -> None:
    for swap in swaps:
        _remove(swap.draft)
        _remove(swap.original)


def _folders_of(swaps: Sequence[_Swap]) -> set[Path]:
    return {folder for it in swaps for folder in it.file.parents[: it.new_folders + 1]}


def _temporary_path(file: Path, ending: str) -> Path:
    """Return a hidden temporary path beside a file. Its name is always short."""
    return file.with_name(f".{digest_of(os.fsencode(file.name))[:12]}.{ending}")
