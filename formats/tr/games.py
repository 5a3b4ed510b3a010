"""The games that a level, a Tomb Editor project or an object library can be for."""

from enum import Enum

from engine.model.project import Project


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

    @property
    def is_trx(self) -> bool:
        """Return whether its levels end in a TRXJ block."""
        return self in (Game.TR1X, Game.TR2X)

    @property
    def compiled_as(self) -> "Game":
        """Return the game that its projects are compiled for: itself, or else the third."""
        return self if self.original in (Game.TR1, Game.TR2) else Game.TR3

    @property
    def title(self) -> str:
        """Return its name in a sentence."""
        is_numbered = self.value <= Game.TR5.value
        return f"Tomb Raider {self.value}" if is_numbered else self.name


def game_of(project: Project) -> Game:
    """Return the game whose numbers a project's objects have: its own, or else its rule set's."""
    return Game.__members__.get(project.game) or _BY_RULES.get(project.rules, Game.TR1)


_BY_RULES = {"tr2": Game.TR2, "tr3": Game.TR3}
_ORIGINALS = {Game.TR1X: Game.TR1, Game.TR2X: Game.TR2, Game.TRNG: Game.TR4}
