"""Replacing several files as one: afterwards all are old or all are new, whatever went wrong.

Each new file is written beside its place, and each old one gets a second name. Only then are they
swapped, one by one. A journal lists them meanwhile, so that a save which failed or was killed can
be taken back, at once or when the document is next opened.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from formats.progress import Progress, counted

_LONGEST_WAIT = 30
"""Seconds, for another process that is saving the same document."""


class _Swap(NamedTuple):
    file: Path
    existed: bool
    digest: str
    """Of the new content. Empty for a file that is removed."""

    @property
    def draft(self) -> Path:
        return _hidden_twin(self.file, "new")

    @property
    def original(self) -> Path:
        return _hidden_twin(self.file, "old")


class Journal:
    def __init__(self, document: Path, folders: Sequence[Path]) -> None:
        """A journal that is found on the disk is believed only about files within `folders`."""
        self._home = document if document.is_dir() else document.parent
        self._folders = folders
        stem = ".sectorsmith" if document.is_dir() else _hidden_twin(document, "sectorsmith").name
        self._pending, self._done, self._lock = (
            self._home / f"{stem}-{stage}" for stage in ("saving", "saved", "lock")
        )

    def swap(self, contents: Mapping[Path, bytes | None], progress: Progress) -> None:
        """None removes a file."""
        with self._alone():
            self._finish()
            swaps = [_Swap(file, file.exists(), digest_of(it)) for file, it in contents.items()]
            new_folders = {it for file in contents for it in file.parents if not it.exists()}
            try:
                rows = [(os.path.relpath(file, self._home), *rest) for file, *rest in swaps]
                write_through(self._pending, json.dumps(rows).encode())
                for swap in counted(swaps, "Writing files", progress):
                    _prepare(swap, contents[swap.file])
                for swap in swaps:
                    if swap.digest:
                        swap.draft.replace(swap.file)
                    else:
                        swap.file.unlink(missing_ok=True)
                self._pending.replace(self._done)
            except BaseException:
                # If this fails too, the journal stays, and the next opening tries again.
                with suppress(OSError):
                    self._take_back(swaps)
                    for folder in sorted(new_folders, reverse=True):
                        with suppress(OSError):
                            folder.rmdir()
                raise
            with suppress(OSError):
                _tidy(swaps, self._done)

    def recover(self) -> None:
        """Clear up after a save that was cut short, if there was one."""
        if any(map(Path.exists, (self._pending, self._done, self._lock))):
            with self._alone():
                self._finish()

    def _finish(self) -> None:
        if self._done.exists():
            _tidy(self._listed_in(self._done), self._done)
        if self._pending.exists():
            self._take_back(self._listed_in(self._pending))

    def _take_back(self, swaps: Sequence[_Swap]) -> None:
        for swap in swaps:
            # Whatever somebody has put there since is theirs.
            if digest_of(swap.file.read_bytes() if swap.file.is_file() else None) == swap.digest:
                if swap.original.exists():
                    swap.original.replace(swap.file)
                elif not swap.existed:
                    swap.file.unlink(missing_ok=True)
        _tidy(swaps, self._pending)

    def _listed_in(self, journal: Path) -> list[_Swap]:
        try:
            rows = json.loads(journal.read_bytes())
            swaps = [_Swap((self._home / name).resolve(), *rest) for name, *rest in rows]
        except (ValueError, TypeError, RecursionError):
            return []  # It was cut short itself, so no file had been touched.
        return [it for it in swaps if any(map(it.file.is_relative_to, self._folders))]

    @contextmanager
    def _alone(self) -> Iterator[None]:
        try:
            with FileLock(self._lock, timeout=_LONGEST_WAIT):
                yield
        except Timeout as error:
            raise OSError(0, "another program is saving it") from error
        finally:
            with suppress(OSError):
                self._lock.unlink()


def digest_of(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()


def write_through(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.unlink(missing_ok=True)
    with file.open("xb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _prepare(swap: _Swap, content: bytes | None) -> None:
    if content is not None:
        write_through(swap.draft, content)
    if swap.existed:
        if content is not None:
            shutil.copymode(swap.file, swap.draft)
        try:
            swap.original.hardlink_to(swap.file)
        except OSError:  # FAT and some network drives have no links.
            write_through(swap.original, swap.file.read_bytes())


def _tidy(swaps: Sequence[_Swap], journal: Path) -> None:
    for swap in swaps:
        for twin in (swap.draft, swap.original):
            with suppress(FileNotFoundError, NotADirectoryError):
                twin.unlink()
    journal.unlink(missing_ok=True)


def _hidden_twin(file: Path, ending: str) -> Path:
    """Its name is short whatever the file's is, which may be as long as the disk allows."""
    return file.with_name(f".{digest_of(os.fsencode(file.name))[:12]}.{ending}")
