"""The players' input, lives and score."""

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
    """Return a player's name for a button: `left` for the first, and `2:left` for the second."""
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
        """Return -1 while left is held, 1 for right, and else 0."""
        return -1 if "left" in self.held else int("right" in self.held)

    @property
    def deeper(self) -> int:
        """Return -1 while up is held, 1 for down, and else 0."""
        return -1 if "up" in self.held else int("down" in self.held)

    def use(self, button: str) -> bool:
        """Consume a pending press, and return whether there was one."""
        is_pending = button in self.pending
        self.pending.discard(button)
        return is_pending

    def has_typed(self, keys: Sequence[str]) -> bool:
        """Return whether the latest presses match this sequence."""
        latest = self.history[-len(keys) :]
        return len(latest) == len(keys) and all(
            pressed.issuperset(key.split("+"))
            for key, (_, pressed) in zip(keys, latest, strict=True)
        )
