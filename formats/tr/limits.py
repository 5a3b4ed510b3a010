"""Each game's limits, with advice for a level that exceeds them."""

from typing import NamedTuple

from formats.errors import Unstorable
from formats.tr.games import Game


class GameLimit(NamedTuple):
    """One limit. `most` is Tomb Raider 1's, until `of` chooses a game."""

    name: str
    most: int
    advice: str
    counts: str = ""
    """The noun for the error message, if it is not `name`."""
    game: str = "the game"

    def of(self, game: Game) -> "GameLimit":
        """Return the limit as one game has it."""
        return self._replace(most=_BY_GAME.get(game, {}).get(self, self.most), game=game.title)

    def error(self, used: int, owner: str = "The level") -> str:
        """Return the error message for this count, or "" within the limit."""
        if used <= self.most:
            return ""
        has = f"{owner} has {used:,} {self.counts or self.name}"
        return f"{has}, and {self.game} takes {self.most:,}. {self.advice}"

    def require(self, used: int, owner: str = "The level") -> None:
        """Raise `Unstorable` if the count is over the limit."""
        if complaint := self.error(used, owner):
            raise Unstorable(complaint)


ROOMS = GameLimit("rooms", 255, "Merge some rooms, or delete some.")
ITEMS = GameLimit("items", 256, "Delete some, or use static meshes for those that do nothing.")
OVERLAPS = GameLimit("overlaps", 1 << 14, "Even out floors, or keep creatures off some sectors.")
BOXES = GameLimit("boxes", 1 << 15, "Even out floors, or keep creatures off some sectors.")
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

_OF_THE_FILE = 0x7FFF
_TRX = {
    ROOMS: 1024,
    ITEMS: 10_240,
    TEXTURES: 8192,
    PAGES: 128,
    ROOM_VERTICES: _OF_THE_FILE,
    MESH_VERTICES: _OF_THE_FILE,
    SAMPLES: 1000,
}
_BY_GAME: dict[Game, dict[GameLimit, int]] = {
    Game.TR3: {TEXTURES: 4000, BOXES: 2047},
    Game.TR1X: _TRX,
    Game.TR2X: _TRX,
}
"""The limits that differ from Tomb Raider 1's."""
