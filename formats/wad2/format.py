"""Tomb Editor's object libraries, as the registry sees them."""

from collections.abc import Sequence
from pathlib import Path

from formats.errors import FormatError
from formats.exporter import Exporter
from formats.format import Format
from formats.progress import Progress, no_progress
from formats.source import Source

ENDINGS = (".wad2",)
_OLD_ENDING = ".wad"


class LibraryFormat(Format):
    title = "Object libraries"
    description = "an object library (.wad2)"
    endings = ENDINGS
    has_room_objects = True

    def recognizes(self, path: Path) -> bool:
        return path.is_file() and path.suffix.lower() in (*ENDINGS, _OLD_ENDING)

    def open(self, path: Path, progress: Progress = no_progress) -> Source:
        from formats.wad2.source import LibrarySource

        if path.suffix.lower() == _OLD_ENDING:
            raise FormatError(
                path,
                "this is a .wad of the original level editor, which Sectorsmith does not read. "
                "Open it in Tomb Editor's WadTool, save it as a .wad2, and open that.",
            )
        return LibrarySource(path, progress)

    def exporters(self) -> Sequence[Exporter]:
        from formats.wad2.export import OBJECT_LIBRARY

        return [OBJECT_LIBRARY]


FORMAT = LibraryFormat()
