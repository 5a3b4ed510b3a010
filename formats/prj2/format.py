"""Tomb Editor's project file, as the registry sees it."""

from collections.abc import Sequence
from pathlib import Path

from formats.errors import FormatError
from formats.exporter import Exporter
from formats.format import Format
from formats.progress import Progress, no_progress
from formats.source import Source

ENDINGS = (".prj2",)
_OLD_ENDING = ".prj"


class Prj2Format(Format):
    title = "Tomb Editor projects"
    description = "a Tomb Editor project (.prj2)"
    endings = ENDINGS
    has_room_objects = True

    def recognizes(self, path: Path) -> bool:
        return path.is_file() and path.suffix.lower() in (*self.endings, _OLD_ENDING)

    def open(self, path: Path, progress: Progress = no_progress) -> Source:
        from formats.prj2.source import Prj2Source

        if path.suffix.lower() == _OLD_ENDING:
            raise FormatError(
                path,
                "is a project of the old Room Editor (.prj), which Sectorsmith does not open. "
                "Import it in Tomb Editor, save it there as a .prj2, and open that",
            )
        return Prj2Source(path, progress)

    def exporters(self) -> Sequence[Exporter]:
        from formats.prj2.export import TOMB_EDITOR_PROJECT

        return [TOMB_EDITOR_PROJECT]


FORMAT = Prj2Format()
