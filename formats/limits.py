"""Size limits on what is read. Real documents stay far below each."""

from pathlib import Path
from typing import NamedTuple

from formats.errors import FormatError

MEGABYTE = 1 << 20

LARGEST_FILE = 256 * MEGABYTE
LARGEST_LEVEL = 64 * MEGABYTE
LARGEST_TEXT = 32 * MEGABYTE
LARGEST_NUMBER = (1 << 31) - 1


class Limit(NamedTuple):
    """The most of something that a file may hold."""

    most: int
    what: str

    def require(self, count: int, path: Path | str) -> None:
        """Raise `FormatError` if the count is over the limit."""
        if count > self.most:
            raise FormatError(path, f"has more than {self.most:,} {self.what}, which is the limit")


PIXELS = Limit(8192 * 4096, "pixels")
ROOMS = Limit(5_000, "rooms")
SECTORS = Limit(500_000, "sectors")
ITEMS = Limit(20_000, "items")
OBJECTS = Limit(10_000, "objects")
FRAMES = Limit(1_000_000, "frames")

JSON_VALUES = Limit(1_500_000, "lists and objects")
PROJECT_FILES = Limit(100_000, "text files")
PROJECT_TEXT = Limit(256, "MB of text")
FILE_LINES = Limit(200_000, "lines, with those that it includes")
MODULE_LINES = Limit(4_000_000, "lines of models and levels")
INCLUDES = Limit(200, "@include lines, with those that it includes")
SHARED_SIZE = Limit(64, "MB more in its files than its own size")
PACKED_FILES = Limit(500_000, "files")
