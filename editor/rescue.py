"""Copies of unsaved work, which outlive an editor that is killed.

A copy is an ordinary project folder, less the objects and assets that the document's own file
already holds. Its editor keeps it locked, so one that is not locked has been abandoned.
"""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from filelock import FileLock, Timeout
from msgspec.structs import fields, replace

from editor.locations import Opened, open_location
from engine.model.base import Frozen, Id, Table
from engine.model.project import Project
from formats.errors import FormatError
from formats.files import inside, read_file, recover, write_files
from formats.progress import Progress
from formats.project import parts, text
from formats.project.source import ProjectSource, encoded
from formats.source import Source

_ABOUT = "about.json"
_BULKY = ("objects", "assets")


class About(Frozen, frozen=True):
    name: str
    time: str
    document: str = ""
    """Empty for one that was never saved."""
    written: str = ""
    """When the last of the document's files had been."""
    left_out: dict[str, tuple[Id, ...]] = msgspec.field(default_factory=dict)

    def is_older_than(self, source: Source | None) -> bool:
        return source is not None and _last_written(source) > self.written


class Unsaved(NamedTuple):
    project: Project
    source: Source | None
    saved: Project
    """What the source's file holds."""


class Rescue:
    """One editor's copy. It may be written from a thread, but from one at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = FileLock(folder.with_suffix(".lock"), blocking=False, thread_local=False)
        self._files: dict[str, object] = {}

    @classmethod
    def on(cls, shelf: Path) -> "Rescue":
        return cls(shelf / uuid.uuid4().hex)

    def write(self, work: Unsaved) -> None:
        """Only what differs from the last time."""
        left_out = {table: _on_disk_already(work, table) for table in _BULKY}
        tables = {
            table: Table(row for row in getattr(work.project, table) if row.id not in known)
            for table, known in left_out.items()
        }
        source = work.source
        origin = (str(source.path), _last_written(source)) if source else ("", "")
        lists = {table: tuple(known) for table, known in left_out.items()}
        files = dict(parts.split(replace(work.project, **tables)))
        files[_ABOUT] = About(work.project.name, datetime.now().isoformat(), *origin, lists)
        changed = {name: value for name, value in files.items() if self._files.get(name) != value}
        contents = dict.fromkeys(self._files.keys() - files.keys()) | encoded(changed)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self.take()
        except OSError as error:
            raise FormatError(self.folder, f"cannot be written ({error.strerror})") from error
        write_files({inside(self.folder, name): it for name, it in contents.items()}, self.folder)
        self._files = files

    def take(self) -> bool:
        """False if another editor has it."""
        with suppress(Timeout):
            if not self._lock.is_locked:
                self._lock.acquire()
        return self._lock.is_locked

    def leave(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        if self._lock.is_locked:
            # Without this file, what a kill leaves of the folder is no copy.
            with suppress(OSError):
                (self.folder / _ABOUT).unlink()
            shutil.rmtree(self.folder, ignore_errors=True)
            self.leave()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
        self._files = {}

    def about(self) -> About:
        return text.decode(read_file(self.folder / _ABOUT), About, self.folder / _ABOUT)

    def read(self, progress: Progress) -> tuple[Opened | None, Project]:
        """The document as its file has it, unless it has none any more, and the unsaved work."""
        about, copy = self.about(), ProjectSource.open(self.folder, progress).project
        for asset in copy.assets:
            asset.keep_in_memory()
        try:
            opened = open_location(Path(about.document), progress) if about.document else None
        except FormatError:
            opened = None
        if opened is None:
            return None, copy
        for table, known in about.left_out.items():
            rows = filter(None, map(getattr(opened.project, table).get, known))
            copy = replace(copy, **{table: Table([*rows, *getattr(copy, table)])})
        return opened, _sharing(opened.project, copy)


def abandoned(shelf: Path) -> Iterator[Rescue]:
    """The newest first. Each is taken, and must be left or discarded."""
    for folder in sorted(shelf.glob("*/"), key=lambda it: -it.stat().st_mtime):
        rescue = Rescue(folder)
        if folder.is_dir() and rescue.take():
            with suppress(FormatError):
                recover(folder)
            if (folder / _ABOUT).is_file():
                yield rescue
            else:
                rescue.discard()


def _last_written(source: Source) -> str:
    seconds = source.ledger.last_written(source.path) / 1e9
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="microseconds")


def _on_disk_already(work: Unsaved, table: str) -> dict[Id, None]:
    """A dict for its order."""
    source = work.source
    if source is None or (source.renumbers and work.saved is not source.project):
        return {}
    opened, saved = getattr(source.project, table), getattr(work.saved, table)
    rows = getattr(work.project, table)
    return dict.fromkeys(row.id for row in rows if row is opened.get(row.id) is saved.get(row.id))


def _sharing(base: Any, value: Any) -> Any:
    """`value`, made of `base`'s own parts where they are equal: writers go by identity."""
    if type(base) is not type(value) or not isinstance(value, Table | Frozen):
        return base if type(base) is type(value) and _is_same(base, value) else value
    if isinstance(value, Table):
        rows = [_sharing(base.get(row.id), row) for row in value]
        is_same = len(rows) == len(base) and all(row is base.get(row.id) for row in rows)
        return base if is_same else Table(rows)
    if base == value:
        return base
    names = (each.name for each in fields(value))
    return replace(value, **{it: _sharing(getattr(base, it), getattr(value, it)) for it in names})


def _is_same(a: object, b: object) -> bool:
    return (a == b) is True  # Arrays compare element by element, and are left as they are.
