"""An opened project folder."""

from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.model.art import Asset
from engine.model.base import Table
from engine.model.project import Project
from formats.files import inside, read_file, require_vacant, write_files
from formats.project import parts, text
from formats.source import FormatError, Source

Value = TypeVar("Value")


class _Version(msgspec.Struct):
    version: int


class _Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.loaded: set[str] = set()

    def load(self, name: str, kind: type[Value]) -> Value:
        self.loaded.add(name)
        return text.decode(read_file(self.path / name), kind, self.path / name)

    def load_if_there(self, name: str, kind: type[Value]) -> Value | None:
        return self.load(name, kind) if (self.path / name).is_file() else None

    def names(self, pattern: str) -> list[str]:
        found = (file for file in self.path.glob(pattern) if not file.name.startswith("."))
        return sorted(file.relative_to(self.path).as_posix() for file in found if file.is_file())

    def refuse(self, name: str, cause: str) -> Exception:
        return FormatError(self.path / name, cause)


class ProjectSource(Source):
    format = "project"

    def __init__(self, path: Path, project: Project, on_disk: dict[str, object]) -> None:
        super().__init__(path, project)
        self._on_disk = on_disk

    @classmethod
    def open(cls, path: Path) -> "ProjectSource":
        folder = _Folder(path)
        if (version := folder.load(parts.INDEX, _Version).version) != parts.VERSION:
            raise folder.refuse(
                parts.INDEX,
                f"this project has format version {version}, and this Sectorsmith reads version "
                f"{parts.VERSION}. A newer Sectorsmith may open it.",
            )
        assets = Table(
            Asset(name.removeprefix("assets/"), partial(read_file, path / name))
            for name in folder.names("assets/**/*")
        )
        project = parts.join(folder, assets)
        # A file that was renamed by hand is written again under its own name, and the old one goes.
        on_disk: dict[str, object] = dict.fromkeys(folder.loaded)
        for name, value in parts.split(project):
            if name in on_disk or isinstance(value, Asset):
                on_disk[name] = value
        return cls(path, project, on_disk)

    @classmethod
    def create(cls, project: Project, path: Path) -> "ProjectSource":
        """Write a whole project into a new folder, or over an earlier project."""
        if (path / parts.INDEX).is_file():
            source = cls.open(path)
        else:
            require_vacant(path)
            source = cls(path, project, {})
        source.save(project, path)
        return source

    def save(self, project: Project, path: Path) -> None:
        if path != self.path:
            self._on_disk, self.path = self.create(project, path)._on_disk, path
            return
        files = dict(parts.split(project))
        write_files(
            {
                inside(path, name): value.read() if isinstance(value, Asset) else text.encode(value)
                for name, value in files.items()
                if self._on_disk.get(name) != value or not (path / name).is_file()
            }
        )
        for name, value in self._on_disk.items():
            if name not in files and not isinstance(value, Asset):
                (path / name).unlink(missing_ok=True)
        self._on_disk = files
