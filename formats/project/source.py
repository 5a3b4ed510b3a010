"""An opened project folder."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path

from engine.model.art import Asset
from engine.model.project import Project
from formats.errors import FormatError
from formats.io.file_tracker import FileTracker
from formats.io.files import (
    AssetFile,
    FileReader,
    path_inside,
    preserve,
    read_file,
    recover_interrupted_save,
    write_folder,
)
from formats.limits import LARGEST_TEXT
from formats.progress import Progress, no_progress, with_progress
from formats.project import parts, text
from formats.project.decoding import require_readable_size, require_version
from formats.project.folder import ProjectFolder, asset_in, matching_files
from formats.project.stored import StoredFiles, owner_of
from formats.source import LoadWarning, Source


class ProjectSource(Source):
    """Opens a project folder, and saves only the files that an edit changed."""

    format = "project"
    is_native = True
    own_folders = frozenset({"assets", "recordings", *(it.partition("/")[0] for it in parts.KINDS)})

    def __init__(self, path: Path, project: Project, tracker: FileTracker) -> None:
        super().__init__(path, project, tracker)
        self._stored = StoredFiles()
        self._left_out: list[str] = []
        self._is_outdated = False

    @classmethod
    def open(cls, path: Path, progress: Progress = no_progress) -> "ProjectSource":
        recover_interrupted_save(path)
        index = path_inside(path, parts.INDEX)
        version = require_version(
            read_file(index, LARGEST_TEXT), parts.VERSION, "this project", index
        )
        folder = ProjectFolder(path, tracker := FileTracker(), progress)
        source = cls(path, folder.read_project(), tracker)
        source.unread = [LoadWarning(name, it.line, it.cause) for name, it in folder.broken.items()]
        source._stored = StoredFiles.as_read(source.project, folder.loaded, folder.broken.keys())
        # Navigation is not used while a room is unread, but fits again once that is fixed.
        unused = (it for it in folder.loaded if folder.broken and it.endswith("/navigation.json"))
        source._is_outdated = version < parts.VERSION
        source._left_out = [
            *folder.left_out,
            *(it for it in unused if it not in source._stored.values),
        ]
        return source

    @classmethod
    def create(
        cls, project: Project, path: Path, progress: Progress = no_progress
    ) -> "ProjectSource":
        """Write a whole project into a new folder, or over an earlier project."""
        source = cls(path, project, FileTracker())
        source.move_to(project, path, progress)
        return source

    def save(self, project: Project, path: Path, progress: Progress = no_progress) -> None:
        if path == self.path and path.is_dir():
            self._update(self._stored.split(project), progress)
            return
        former = self.path
        self.move_to(project, path, progress)
        for asset in project.assets:
            if isinstance(asset.read, AssetFile) and (it := _file(asset)) and it.folder == former:
                asset.read.location = FileReader(path, it.name)

    def reload_assets(self, names: list[str]) -> list[Asset]:
        stored = self._stored.values
        found = {it: asset_in(self.path, it) for it in names if it.startswith("assets/")}
        fresh = {
            name: asset
            for name, asset in found.items()
            if isinstance(stored.get(name), Asset) or self._is_new_script(name, asset.id)
        }
        self._stored = dataclasses.replace(self._stored, values={**stored, **fresh})
        return list(fresh.values())

    def asset_at(self, file: Path) -> Asset | None:
        file, folder = file.resolve(), self.path.resolve() / "assets"
        if not file.is_relative_to(folder):
            return None
        return Asset.from_bytes(file.relative_to(folder).as_posix(), read_file(file))

    def changed_on_disk(self) -> list[Path]:
        present = (
            self.path / it for pattern in parts.KINDS for it in matching_files(self.path, pattern)
        )
        return [
            *super().changed_on_disk(),
            *(it for it in present if not self.tracker.is_tracked(it)),
        ]

    def _update(
        self,
        files: Mapping[str, object],
        progress: Progress,
        arriving: Mapping[str, bytes] | None = None,
    ) -> None:
        """Write the files that differ from those last read or saved.

        `arriving` has the unread files of another project that replaces this one, with a backup.
        """
        changes = self._stored.changes(files)
        if changes and self._is_outdated:
            changes[parts.INDEX] = files[parts.INDEX]
        if refusal := self._stored.harmed_broken_file(changes):
            raise FormatError(
                self.path / refusal[0],
                f"could not be read, and {refusal[1]}. Mend it and reload the project, "
                "or use Save As",
            )
        for name in changes:
            if (self.path / name).is_file():
                preserve(self._stored.values.get(name))
        contents = self._contents(changes, progress)
        contents |= {path_inside(self.path, name): it for name, it in (arriving or {}).items()}
        self.tracker.write(
            self.path,
            contents,
            arriving is not None,
            progress,
            also=lambda: self._contents(self._dependent_changes(files, changes), no_progress),
        )
        self._stored = self._stored.after_saving(files, changes)
        self._is_outdated &= not changes

    def _contents(
        self, changes: Mapping[str, object], progress: Progress
    ) -> dict[Path, bytes | None]:
        """Return each changed file's bytes by its path, or None for one to remove."""
        written = encode_project_files(
            {name: it for name, it in changes.items() if it is not None}, progress
        )
        removed = dict.fromkeys(name for name, it in changes.items() if it is None)
        return {path_inside(self.path, name): it for name, it in (removed | written).items()}

    def _dependent_changes(
        self, files: Mapping[str, object], changes: Mapping[str, object]
    ) -> dict[str, object]:
        """Return the other files of a level or object that one side deleted and the other edited.

        The tracker then reports them. Otherwise the edit would be in a file that is not read.
        """
        owners = {owner_of(name) for name, value in changes.items() if value is not None}
        gone = {it for it in owners - changes.keys() if not (self.path / it).exists()}
        restored = {name: it for name, it in files.items() if gone and owner_of(name) in gone}
        deleted = {name for name, it in changes.items() if it is None and owner_of(name) == name}
        patterns = (it for it in parts.KINDS if deleted and owner_of(it) != it)
        present = (name for pattern in patterns for name in matching_files(self.path, pattern))
        orphans = (
            it for it in present if owner_of(it) in deleted and it not in self._stored.broken
        )
        return dict.fromkeys(orphans) | restored

    def move_to(self, project: Project, path: Path, progress: Progress) -> None:
        """Save the whole project to a new path, with any unreadable files copied unchanged."""
        if path.is_dir():
            recover_interrupted_save(path)
        files = self._stored.split(project)
        unread = [it for it in self.unread if it.file not in files]
        names = (
            name for name in self._left_out if name not in files and (self.path / name).is_file()
        )
        carried = {name: read_file(path_inside(self.path, name)) for name in names}
        if (path / parts.INDEX).is_file():
            earlier = self.open(path, progress)
            earlier._update(files, progress, carried)
            tracker, irregular = earlier.tracker, earlier._stored.irregular
            self._is_outdated = earlier._is_outdated
            unread += [it for it in earlier.unread if it.file not in carried]
        else:
            contents = carried | encode_project_files(files, progress)
            write_folder(path, contents, progress)
            tracker, irregular, self._is_outdated = FileTracker(), (), False
            texts = (name for name in contents if not isinstance(files.get(name), Asset))
            tracker.record_written({path / name: contents[name] for name in texts})
        self.path, self.tracker, self.unread = path, tracker, unread
        self._stored = StoredFiles(files, {it.file for it in unread}, irregular)


def encode_project_files(
    files: Mapping[str, object], progress: Progress = no_progress
) -> dict[str, bytes]:
    """Return each file's bytes, skipping assets whose files have been deleted."""
    contents = {}
    for name, value in with_progress(files.items(), "Preparing files", progress):
        if not isinstance(value, Asset):
            contents[name] = text.encode(value)
            require_readable_size(contents[name], name)
        elif not _is_gone(value):
            contents[name] = value.read()
    return contents


def _is_gone(asset: Asset) -> bool:
    return (file := _file(asset)) is not None and not (file.folder / file.name).exists()


def _file(asset: Asset) -> FileReader | None:
    """Return the file that holds an asset's bytes, unless they are in memory."""
    location = asset.read.location if isinstance(asset.read, AssetFile) else None
    return location if isinstance(location, FileReader) else None
