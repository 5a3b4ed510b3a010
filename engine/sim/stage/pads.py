"""The players' input, lives and score."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.model.base import Id
from engine.model.buttons import PAD_BUTTONS
from engine.sim.stage.actor import Actor

DIRECTIONS = frozenset(PAD_BUTTONS[:4])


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
    def x_axis(self) -> int:
        """Return -1 while left is held, 1 for right, and else 0."""
        return -1 if "left" in self.held else int("right" in self.held)

    @property
    def z_axis(self) -> int:
        """Return -1 while up is held, 1 for down, and else 0."""
        return -1 if "up" in self.held else int("down" in self.held)

    def consume(self, button: str) -> bool:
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
