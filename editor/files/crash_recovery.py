"""Crash recovery: the copies of unsaved work that survive a crash or a killed editor.

A copy holds the document as it was last saved, as a zipped project folder, and the project files
that the edits have changed since. So the edits can be merged with whatever is on disk later. Its
editor keeps it locked, so one that is not locked has been abandoned.
"""

import io
import shutil
import uuid
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout

from editor.compare.values import same
from editor.files.recovered_work import (
    Recovered,
    complete_recovered,
    complete_recovered_without_base,
)
from editor.locations import open_location
from engine.model.art import Asset
from engine.model.base import Frozen, Id
from engine.model.project import Project
from formats.errors import FormatError
from formats.io.disk import release_lock
from formats.io.file_tracker import Stamp, stamp_of
from formats.io.files import (
    path_inside,
    preserve,
    read_file,
    recover_interrupted_save,
    reporting_os_errors,
    write_files,
)
from formats.progress import Progress
from formats.registry import native_format
from formats.source import Source, require_whole

_ABOUT, _BASE = "about.json", "base.zip"
_EDITED, _REPLACED = "edited", "replaced"
"""Folders: the files that differ from the base, and the base's assets that the edits replaced."""


class RecoveryInfo(Frozen, frozen=True):
    """A recovery copy's metadata, stored as about.json."""

    name: str
    time: str
    document: str = ""
    """The document's path, or "" if it was never saved."""
    removed: tuple[str, ...] = ()
    """The files of the base that the edits have deleted."""
    unread: tuple[str, ...] = ()
    """The document's files that could not be read, and so are not in the base."""
    stamps: dict[str, str] = msgspec.field(default_factory=dict)
    """The size and time of the document's files, if the base was saved rather than read."""
    written: str = ""
    """In a copy of version 0.1.0, which has no base: when the document had last been written."""
    left_out: dict[str, tuple[Id, ...]] = msgspec.field(default_factory=dict)
    """In a copy of version 0.1.0: the objects and assets that were not edited."""


class UnsavedWork(NamedTuple):
    project: Project
    source: Source | None
    saved: Project
    """What the source's file holds."""


class RecoveryStore:
    """One editor's crash recovery copy. Any thread may write it, but one at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = FileLock(folder.with_suffix(".lock"), blocking=False, thread_local=False)
        self._files: dict[str, object] = {}
        self._base: dict[str, object] = {}
        self._saved: Project | None = None
        self._base_texts: dict[str, tuple[object, bytes]] = {}
        """The base's encoded files, cached across saves because few of them change."""

    @classmethod
    def new_in(cls, parent: Path) -> "RecoveryStore":
        """Return a new, empty store inside this folder."""
        return cls(parent / uuid.uuid4().hex)

    def write(self, work: UnsavedWork) -> None:
        """Bring the copy up to date, writing only what differs from the last time."""
        source, is_new_base = work.source, work.saved is not self._saved
        base = native_format().split(work.saved) if is_new_base else self._base
        edited = native_format().split(work.project)
        differing = {name for name in base | edited if not same(base.get(name), edited.get(name))}
        files = {f"{_EDITED}/{name}": edited[name] for name in differing & edited.keys()}
        # Unedited assets are left to the document, unless it may give them other ids.
        zips_assets = source is None or source.renumbers
        if not zips_assets:
            replaced = (name for name in differing if isinstance(base.get(name), Asset))
            files |= {
                f"{_REPLACED}/{name}": base[name] for name in replaced if _is_readable(base[name])
            }
        files[_ABOUT] = _metadata_of(work, sorted(differing - edited.keys()))
        changed = {name: it for name, it in files.items() if not same(self._files.get(name), it)}
        contents = dict.fromkeys(self._files.keys() - files.keys()) | native_format().encode_files(
            changed
        )
        if is_new_base:
            contents[_BASE] = self._zipped(
                {name: it for name, it in base.items() if zips_assets or not isinstance(it, Asset)}
            )
        with reporting_os_errors(self.folder, "written"):
            self.lock()  # First, or another editor could discard the folder as abandoned.
            self.folder.mkdir(parents=True, exist_ok=True)
        write_files(
            {path_inside(self.folder, name): it for name, it in contents.items()}, self.folder
        )
        self._files, self._base, self._saved = files, base, work.saved

    def lock(self) -> bool:
        """Lock the copy, and return False if another editor has it locked."""
        with suppress(Timeout):
            if not self._lock.is_locked:
                self._lock.acquire()
        return self._lock.is_locked

    def unlock(self) -> None:
        release_lock(self._lock)

    def discard(self) -> None:
        if self._lock.is_locked:
            # Without this file, what a kill leaves of the folder is no copy.
            with suppress(OSError):
                (self.folder / _ABOUT).unlink()
            shutil.rmtree(self.folder, ignore_errors=True)
            self.unlock()
        self._files, self._saved = {}, None

    def info(self) -> RecoveryInfo:
        return native_format().decode(
            read_file(self.folder / _ABOUT), RecoveryInfo, self.folder / _ABOUT
        )

    def read(self, progress: Progress) -> Recovered:
        """Read the unsaved work, and the document as it is on disk now."""
        about, source = self.info(), None
        if about.document:
            with suppress(FormatError):
                source = open_location(Path(about.document), progress).source
        if (self.folder / native_format().index_name).is_file():
            copy = _read_project(self.folder, progress)
            return complete_recovered_without_base(copy, about.left_out, about.written, source)
        if source and (broken := [it for it in source.unread if it.file not in about.unread]):
            # What it holds would be taken for deleted.
            cause = f"{broken[0].cause.rstrip('.')}. Fix it, and recover again"
            raise FormatError(source.path / broken[0].file, cause, broken[0].line)
        base, edited = self._read_versions(about, progress)
        is_as_saved = (
            source is not None
            and source.tracker.stamps(source.path).keys() <= about.stamps.keys()
            and all(
                _stamp_text(stamp_of(Path(file))) == stamp for file, stamp in about.stamps.items()
            )
        )
        return complete_recovered(base, edited, source, is_as_saved)

    def _read_versions(self, about: RecoveryInfo, progress: Progress) -> tuple[Project, Project]:
        """Return the base and the edited project."""
        with reporting_os_errors(self.folder, "read"), TemporaryDirectory() as name:
            folder = Path(name)

            def read_with(layer: str) -> Project:
                if (self.folder / layer).is_dir():
                    shutil.copytree(self.folder / layer, folder, dirs_exist_ok=True)
                return _read_project(folder, progress)

            try:
                with zipfile.ZipFile(self.folder / _BASE) as archive:
                    archive.extractall(folder)
            except (zipfile.BadZipFile, zlib.error) as error:
                raise FormatError(self.folder / _BASE, "is damaged") from error
            base = read_with(_REPLACED)
            for file in about.removed:
                path_inside(folder, file).unlink(missing_ok=True)
            return base, read_with(_EDITED)

    def _zipped(self, files: Mapping[str, object]) -> bytes:
        known = self._base_texts
        new = {n: it for n, it in files.items() if n not in known or not same(known[n][0], it)}
        known = {name: known[name] for name in known.keys() & files.keys() - new.keys()}
        known |= {
            name: (new[name], content)
            for name, content in native_format().encode_files(new).items()
        }
        self._base_texts, stream = known, io.BytesIO()
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, (_, content) in known.items():
                archive.writestr(name, content)
        return stream.getvalue()


def abandoned_copies(parent: Path) -> Iterator[RecoveryStore]:
    """Yield the copies left by crashed editors, newest first, locked. Unlock or discard each."""
    for folder in sorted(parent.glob("*/"), key=lambda it: -it.stat().st_mtime):
        store = RecoveryStore(folder)
        if folder.is_dir() and store.lock():
            with suppress(FormatError):
                recover_interrupted_save(folder)
            if (folder / _ABOUT).is_file():
                yield store
            else:
                store.discard()


def _metadata_of(work: UnsavedWork, removed: list[str]) -> RecoveryInfo:
    name, time, source = work.project.name, datetime.now().isoformat(), work.source
    if source is None:
        return RecoveryInfo(name, time, removed=tuple(removed))
    stamps = {} if work.saved is source.project else source.tracker.stamps(source.path)
    texts = {file: _stamp_text(stamp) for file, stamp in stamps.items()}
    unread = tuple(it.file for it in source.unread)
    return RecoveryInfo(name, time, str(source.path), tuple(removed), unread, texts)


def _stamp_text(stamp: Stamp | None) -> str:
    """Return a stamp as text: its time is beyond the numbers that our JSON may hold."""
    return f"{stamp.size} {stamp.written}" if stamp else ""


def _is_readable(asset: object) -> bool:
    with suppress(FormatError):
        return isinstance(asset, Asset) and asset.read() is not None
    return False


def _read_project(folder: Path, progress: Progress) -> Project:
    """Read a project folder that is about to be deleted."""
    source = native_format().open(folder, progress)
    require_whole(source)
    for asset in source.project.assets:
        preserve(asset)
    return source.project
