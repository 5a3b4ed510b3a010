"""The players' input, lives and score."""

from collections.abc import Sequence
from typing import Final, final

from engine.model.base import Id
from engine.model.buttons import PAD_BUTTONS, button_of
from engine.sim.stage.actor import Actor
from engine.sim.world import NO_BUTTONS
from engine.snapshots.journal import Stateful

DIRECTIONS: Final = frozenset(PAD_BUTTONS[:4])


@final
class Pad(Stateful):
    """One player's buttons, input history, lives and score."""

    def __init__(self, number: int, object_id: Id, lives: int) -> None:
        super().__init__()
        self.names = tuple([(button_of(number, button), button) for button in PAD_BUTTONS])
        """Each of this player's buttons, by the game's name for it and by the pad's."""
        self.object = object_id
        self.lives = lives
        self.score = 0
        self.actor: Actor | None = None
        self.opponent: Id = ""
        """Whom it last hit, or was hit by."""
        self.held = NO_BUTTONS
        self.released = NO_BUTTONS
        self.pending: set[str] = set()
        """Presses that have been neither used nor let go."""
        self.history: list[tuple[int, frozenset[str]]] = []
        """The latest presses, each with its tick."""
        self.charging_since: int | None = None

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
