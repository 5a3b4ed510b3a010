"""The original game's limits, with advice for a level that exceeds them."""

from typing import NamedTuple

from formats.errors import Unstorable


class GameLimit(NamedTuple):
    """One of the game's limits."""

    name: str
    most: int
    advice: str
    counts: str = ""
    """The noun for the error message, if it is not `name`."""

    def error(self, used: int, owner: str = "The level") -> str:
        """Return the error message for this count, or "" within the limit."""
        if used <= self.most:
            return ""
        has = f"{owner} has {used:,} {self.counts or self.name}"
        return f"{has}, and Tomb Raider 1 takes {self.most:,}. {self.advice}"

    def require(self, used: int, owner: str = "The level") -> None:
        """Raise `Unstorable` if the count is over the limit."""
        if complaint := self.error(used, owner):
            raise Unstorable(complaint)


ROOMS = GameLimit("rooms", 255, "Merge some rooms, or delete some.")
ITEMS = GameLimit("items", 256, "Delete some, or use static meshes for those that do nothing.")
OVERLAPS = GameLimit("overlaps", 1 << 14, "Even out floors, or keep creatures off some sectors.")
FLOOR_DATA = GameLimit("words of floor data", 1 << 16, "Use fewer triggers, or fewer targets.")
TEXTURES = GameLimit("textures", 2048, "Paint with fewer tiles, or use fewer objects.")
PAGES = GameLimit("texture pages", 32, "Use fewer tiles, or smaller ones.")
ROOM_VERTICES = GameLimit("vertices in one room", 1500, "Split the room.", "vertices")
ROOM_SIDE = GameLimit("sectors along one room", 32, "Split the room.", "sectors along one side")

MESH_VERTICES = GameLimit(
    "vertices in one mesh", 1500, "Simplify the mesh, or split it among bones.", "vertices"
)
TILE_SIDE = GameLimit("pixels along one side", 256, "Import the image in smaller tiles.")
SPRITES = GameLimit("sprites", 512, "Use fewer objects that are sprites.")
SAMPLES = GameLimit("sound files", 256, "Use fewer sounds, or fewer samples of each.")
SAMPLES_PER_SOUND = GameLimit("samples", 15, "Remove some.")
MEMORY = GameLimit(
    "kilobytes besides its sounds", 3584, "Use fewer textures, or fewer kinds of enemy."
)
