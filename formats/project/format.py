"""The project folder, as the registry sees it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.model.project import Project
from formats.exporter import Exporter
from formats.format import ClipboardData, NativeFormat, Value
from formats.progress import Progress, no_progress
from formats.project import clipboard, parts, text
from formats.project.export import PROJECT
from formats.project.source import ProjectSource, encode_project_files
from formats.source import Source


class ProjectFormat(NativeFormat):
    description = f"a Sectorsmith project (a folder with {parts.INDEX})"
    index_name = parts.INDEX
    clipboard_type = clipboard.MIME_TYPE

    def recognizes(self, path: Path) -> bool:
        return (_folder(path) / parts.INDEX).is_file()

    def open(self, path: Path, progress: Progress = no_progress) -> Source:
        return ProjectSource.open(_folder(path), progress)

    def exporters(self) -> Sequence[Exporter]:
        return [PROJECT]

    def create(self, project: Project, path: Path, progress: Progress = no_progress) -> Source:
        return ProjectSource.create(project, path, progress)

    def split(self, project: Project) -> dict[str, object]:
        return dict(parts.split(project))

    def encode_files(self, files: Mapping[str, object]) -> dict[str, bytes]:
        return encode_project_files(files)

    def type_in(self, name: str) -> type | None:
        return parts.kind_of(name)

    def encode(self, value: object) -> bytes:
        return text.encode(value)

    def decode(self, content: bytes, kind: type[Value], path: Path) -> Value:
        return text.decode(content, kind, path)

    def to_clipboard(self, copied: ClipboardData) -> bytes:
        return clipboard.pack(copied)

    def from_clipboard(self, content: bytes) -> ClipboardData:
        return clipboard.unpack(content)


def _folder(path: Path) -> Path:
    return path.parent if path.name == parts.INDEX and path.is_file() else path


FORMAT = ProjectFormat()
