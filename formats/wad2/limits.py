"""The most that a library may hold, besides the limits of every format."""

from collections import Counter
from pathlib import Path

from formats.limits import Limit

PICTURES = Limit(50_000, "textures and sprites")
MESHES = Limit(20_000, "meshes")
POLYGONS = Limit(1_000_000, "polygons")
BONES = Limit(255, "bones in one object")
ANIMATIONS = Limit(20_000, "animations")
EVENTS = Limit(300_000, "state changes, commands and other parts of animations")
POSES = Limit(20_000_000, "poses of bones in its keyframes")


class Tally:
    """Adds up what a file holds, and raises `FormatError` once that is over a limit."""

    def __init__(self, path: Path) -> None:
        self._path, self._counts = path, Counter[Limit]()

    def add(self, limit: Limit, count: int = 1) -> None:
        self._counts[limit] += count
        limit.require(self._counts[limit], self._path)
