"""An opened project folder."""

from collections.abc import Mapping
from pathlib import Path

from engine.model.art import Asset
from engine.model.base import Id
from engine.model.project import Project
from formats.errors import FormatError
from formats.files import FileIn, inside, read_file, recover, write_folder
from formats.ledger import Ledger
from formats.limits import LARGEST_TEXT
from formats.progress import Progress, tracked, unwatched
from formats.project import parts, text
from formats.project.decoding import require_readable_size, require_version
from formats.project.folder import ProjectFolder, matching
from formats.project.stage_order import StageFile
from formats.source import Oddity, Source


class ProjectSource(Source):
    format = "project"

    def __init__(self, path: Path, project: Project, ledger: Ledger) -> None:
        super().__init__(path, project, ledger)
        self._on_disk: dict[str, object] = {}
        self._left_out: list[str] = []

    @classmethod
    def open(cls, path: Path, progress: Progress = unwatched) -> "ProjectSource":
        recover(path)
        index = inside(path, parts.INDEX)
        require_version(read_file(index, LARGEST_TEXT), parts.VERSION, "this project", index)
        folder = ProjectFolder(path, ledger := Ledger(), progress)
        source = cls(path, folder.read_project(), ledger)
        source.unread = [Oddity(name, it.line, it.cause) for name, it in folder.broken.items()]
        source._left_out = folder.left_out
        files = dict(parts.split(source.project))
        # A file that was renamed by hand is written again under its own name, and the old one goes.
        # It stays if it may be the only good copy of one that is broken.
        if not files.keys() & folder.broken.keys():
            source._on_disk = dict.fromkeys(folder.loaded)
        for name, value in files.items():
            if name in folder.loaded and isinstance(value, StageFile):
                # After a merge, it may name another stage than the one that it now follows.
                source._on_disk[name] = folder.load(name, StageFile)
            elif name in folder.loaded or name in folder.broken or isinstance(value, Asset):
                source._on_disk[name] = value
        return source

    @classmethod
    def create(
        cls, project: Project, path: Path, progress: Progress = unwatched
    ) -> "ProjectSource":
        """Write a whole project into a new folder, or over an earlier project."""
        source = cls(path, project, Ledger())
        source.move_to(project, path, progress)
        return source

    def save(self, project: Project, path: Path, progress: Progress = unwatched) -> None:
        if path == self.path and path.is_dir():
            self._update(project, progress)
            return
        former = self.path
        self.move_to(project, path, progress)
        for asset in project.assets:
            if isinstance(asset.read, FileIn) and asset.read.folder == former:
                asset.read = FileIn(path, asset.read.name)

    def place_of(self, asset: Id) -> tuple[Path, str]:
        return self.path, f"assets/{asset}"

    def changed_on_disk(self) -> list[Path]:
        present = (self.path / it for pattern in parts.KINDS for it in matching(self.path, pattern))
        return [*super().changed_on_disk(), *(it for it in present if not self.ledger.knows(it))]

    def _update(
        self, project: Project, progress: Progress, arriving: Mapping[str, bytes] | None = None
    ) -> None:
        """Another project that is `arriving` brings its unread files, and a backup is kept."""
        files, broken = dict(parts.split(project)), {it.file for it in self.unread}
        changed = {
            name: value
            for name, value in files.items()
            if not (self.path / name).is_file() or self._on_disk.get(name) != value
        }
        if clashes := sorted(broken & changed.keys()):
            raise FormatError(
                self.path / clashes[0],
                "could not be read, and saving would replace it. Mend it and reload the project, "
                "or use Save As",
            )
        contents: dict[str, bytes | None] = {**encoded(changed, progress)}
        for name, value in self._on_disk.items():
            if isinstance(value, Asset):
                if name in changed and (self.path / name).is_file():
                    value.keep_in_memory()
            elif name not in files and name not in broken:
                contents[name] = None
        contents |= arriving or {}
        by_path = {inside(self.path, name): content for name, content in contents.items()}
        self.ledger.write(self.path, by_path, arriving is not None, progress)
        self._on_disk = files

    def move_to(self, project: Project, path: Path, progress: Progress) -> None:
        """What could not be read goes along as it is, to be mended there."""
        if path.is_dir():
            recover(path)
        files = dict(parts.split(project))
        unread = [it for it in self.unread if it.file not in files]
        names = (
            name for name in self._left_out if name not in files and (self.path / name).is_file()
        )
        carried = {name: read_file(inside(self.path, name)) for name in names}
        if (path / parts.INDEX).is_file():
            earlier = self.open(path, progress)
            earlier._update(project, progress, carried)
            ledger = earlier.ledger
            unread += [it for it in earlier.unread if it.file not in carried]
        else:
            contents = carried | encoded(files, progress)
            write_folder(path, contents, progress)
            ledger = Ledger()
            texts = (name for name in contents if not isinstance(files.get(name), Asset))
            ledger.wrote({path / name: contents[name] for name in texts})
        self.path, self.ledger, self.unread, self._on_disk = path, ledger, unread, files


def encoded(files: Mapping[str, object], progress: Progress = unwatched) -> dict[str, bytes]:
    """Without the assets whose files have been deleted, which must not stop a save."""
    contents = {}
    for name, value in tracked(files.items(), "Preparing files", progress):
        if not isinstance(value, Asset):
            contents[name] = text.encode(value)
            require_readable_size(contents[name], name)
        elif not _is_gone(value):
            contents[name] = value.read()
    return contents


def _is_gone(asset: Asset) -> bool:
    return isinstance(asset.read, FileIn) and not (asset.read.folder / asset.read.name).exists()
