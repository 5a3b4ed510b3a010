"""The games that a level, a Tomb Editor project or an object library can be for."""

from enum import Enum


class Game(Enum):
    """A game or engine. The values are those that Tomb Editor stores."""

    TR1 = 1
    TR2 = 2
    TR3 = 3
    TR4 = 4
    TR5 = 5
    TR1X = 11
    TR2X = 12
    TRNG = 16
    TombEngine = 18

    @property
    def original(self) -> "Game":
        """Return the game whose object numbers and file layout this one uses."""
        return _ORIGINALS.get(self, self)

    @property
    def rules(self) -> str:
        """Return the id of the rule set that plays its levels."""
        return {Game.TR1: "tr1", Game.TR2: "tr2"}.get(self.original, "tr3")


_ORIGINALS = {Game.TR1X: Game.TR1, Game.TR2X: Game.TR2, Game.TRNG: Game.TR4}
