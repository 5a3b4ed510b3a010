"""The players: what they press, and what they have left."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.model.base import Id
from engine.sim.stage.actor import Actor

BUTTONS = (
    *("left", "right", "up", "down"),
    *("attack", "attack2", "attack3", "attack4", "jump", "special"),
)
WAYS = frozenset(BUTTONS[:4])
MOST_PLAYERS = 2
DEFEAT_ENEMIES = "defeat_enemies"
"""A tester's button, for getting on quickly, or past an enemy that only a script would remove."""


def button_of(player: int, button: str) -> str:
    """The first player's buttons have plain names, and the second's are `2:left` and so on."""
    return f"{player + 1}:{button}" if player else button


@dataclass(slots=True)
class Pad:
    """One player's buttons, input history, lives and score."""

    object: Id
    lives: int
    score: int = 0
    actor: Actor | None = None
    opponent: Id = ""
    """Whom it last hit, or was hit by."""
    held: frozenset[str] = frozenset()
    released: frozenset[str] = frozenset()
    pending: set[str] = field(default_factory=set)
    """Presses that have been neither used nor let go."""
    history: list[tuple[int, frozenset[str]]] = field(default_factory=list)
    """The latest presses, each with its tick."""
    charging_since: int | None = None

    @property
    def across(self) -> int:
        return -1 if "left" in self.held else int("right" in self.held)

    @property
    def deeper(self) -> int:
        return -1 if "up" in self.held else int("down" in self.held)

    def use(self, button: str) -> bool:
        is_pending = button in self.pending
        self.pending.discard(button)
        return is_pending

    def has_typed(self, keys: Sequence[str]) -> bool:
        latest = self.history[-len(keys) :]
        return len(latest) == len(keys) and all(
            pressed.issuperset(key.split("+"))
            for key, (_, pressed) in zip(keys, latest, strict=True)
        )
