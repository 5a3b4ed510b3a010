"""Reading the files of a project folder, and setting aside those that cannot be read."""

import fnmatch
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.project import Project
from engine.model.references import Reference, ResourceKind, rename_references
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.io.files import AssetFile, FileReader, path_inside
from formats.limits import LARGEST_TEXT
from formats.paths import caseless_path
from formats.progress import Progress, with_progress
from formats.project import parts, text
from formats.project.size_check import require_within_limits

Value = TypeVar("Value")

_ASSETS = "assets/"
_FOLDERS = {"assets", "recordings", *(it.partition("/")[0] for it in parts.KINDS)}


class ProjectFolder:
    """Reads a project's files, and records which were loaded and which are broken."""

    def __init__(self, path: Path, tracker: FileTracker, progress: Progress) -> None:
        self.path, self._tracker, self._progress = path, tracker, progress
        self.loaded: dict[str, Any] = {}
        self.broken: dict[str, FormatError] = {}
        self.left_out: list[str] = []
        """The broken files, and those that depend on one, such as a broken level's rooms."""
        self._listings: dict[str, list[str]] = {}
        self._values: dict[str, Any] = {}

    def read_project(self) -> Project:
        """Return the project without its broken files. A broken project.json raises."""
        kinds = {name: kind for it, kind in parts.KINDS.items() for name in self.names(it)}
        require_within_limits(self.path, kinds)
        # All at once, since putting the project together starts again at each broken file.
        for name, kind in with_progress(kinds.items(), "Reading files", self._progress):
            try:
                self._decode(name, kind)
            except _Broken as broken:
                if name == parts.INDEX:
                    raise broken.error from None
                self.broken[name] = broken.error
        assets = Table(asset_in(self.path, it) for it in sorted(_files_under(self.path, _ASSETS)))
        while True:
            try:
                project = parts.join(self, assets)
                break
            except _Broken as broken:
                if broken.name == parts.INDEX or broken.name in self.broken:
                    raise broken.error from None
                self.broken[broken.name] = broken.error
                self.loaded.clear()
        self._mark_overlooked_files([*kinds, *(_ASSETS + asset.id for asset in assets)])
        self.left_out = sorted((kinds.keys() | self.broken.keys()) - self.loaded.keys())
        for name in self.left_out:
            self._tracker.watch(self.path / name)
        return with_paths_as_on_disk(project)

    def load(self, name: str, kind: type[Value]) -> Value:
        value: Value = self._decode(name, kind)
        self.loaded[name] = value
        return value

    def load_if_there(self, name: str, kind: type[Value]) -> Value | None:
        if name not in self.broken and (self.path / name).is_file():
            return self.load(name, kind)
        self._tracker.watch(self.path / name)
        return None

    def names(self, pattern: str) -> list[str]:
        """Return the files that match a pattern and are not broken."""
        if pattern not in self._listings:
            self._listings[pattern] = matching_files(self.path, pattern)
        return [name for name in self._listings[pattern] if name not in self.broken]

    def refuse(self, name: str, cause: str) -> Exception:
        """Return the exception that marks a file as broken."""
        return _Broken(name, FormatError(self.path / name, cause))

    def _decode(self, name: str, kind: type) -> Any:
        if name not in self._values:
            try:
                file = path_inside(self.path, name)
                self._values[name] = text.decode(self._tracker.read(file, LARGEST_TEXT), kind, file)
            except FormatError as error:
                self._tracker.watch(self.path / name)
                raise _Broken(name, error) from error
        return self._values[name]

    def _mark_overlooked_files(self, listed: Iterable[str]) -> None:
        """Mark unlistable folders and wrongly cased names as broken."""

        def note(path: str, cause: str) -> None:
            self.broken[Path(path).relative_to(self.path).as_posix()] = FormatError(path, cause)

        def note_folder(error: OSError) -> None:
            note(error.filename, f"cannot be read ({error.strerror})")

        known = {name.lower() for name in listed}
        for top in (
            it for it in self.path.iterdir() if it.name.lower() in _FOLDERS and it.is_dir()
        ):
            for folder, _, files in os.walk(top, onerror=note_folder):
                base = Path(folder).relative_to(self.path).as_posix()
                for file in files:
                    name = f"{base}/{file}".lower()
                    is_missed = name not in known and name != f"{base}/{file}"
                    if is_missed and not file.startswith(".") and parts.kind_of(name):
                        note(f"{folder}/{file}", f"is not found by this name; call it {name}")


def asset_in(folder: Path, name: str) -> Asset:
    """Return the asset that reads a file of a project's folder."""
    return Asset(name.removeprefix(_ASSETS), AssetFile(FileReader(folder, name)))


def matching_files(folder: Path, pattern: str) -> list[str]:
    """Return the sorted relative paths of the visible files that match a pattern."""
    above, _, last = pattern.rpartition("/")
    if "*" in above:
        folders = [f"{it.relative_to(folder).as_posix()}/" for it in folder.glob(above)]
    else:
        folders = [above and f"{above}/"]
    return sorted(
        place + name
        for place in folders
        for name in fnmatch.filter(_listing(folder / place)[0], last)
    )


def _files_under(folder: Path, place: str) -> Iterator[str]:
    """Yield the relative path of each visible file at any depth. `place` ends with a slash."""
    waiting = [place]
    for each in waiting:
        files, folders = _listing(folder / each)
        waiting += [f"{each}{name}/" for name in folders]
        yield from (each + name for name in files)


def _listing(folder: Path) -> tuple[list[str], list[str]]:
    """Return the names of a folder's visible files, and of its folders that are no links."""
    files, folders = list[str](), list[str]()
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # Such as a link to itself.
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.name)
                elif entry.is_file() and not entry.name.startswith("."):
                    files.append(entry.name)
    return files, folders


class _Broken(Exception):
    def __init__(self, name: str, error: FormatError) -> None:
        self.name, self.error = name, error


def with_paths_as_on_disk(project: Project) -> Project:
    """Correct the case, slashes and Unicode form of asset paths to match the files."""
    assets = project.assets
    on_disk = cache(lambda: {caseless_path(asset.id): asset.id for asset in assets})

    def respelt(named: Reference) -> Id:
        return named.id if named.id in assets else on_disk().get(caseless_path(named.id), named.id)

    return rename_references(project, respelt, only=ResourceKind.ASSETS)
