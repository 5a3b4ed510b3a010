"""A player's input, lives and score, which last from stage to stage."""

from typing import Final, final

from engine.model.base import Id
from engine.sim.stage import keys
from engine.sim.stage.actor import Actor
from engine.snapshots.journal import Stateful

NOT_YET: Final = -1

_LONGEST_GAP: Final = 50
_LONGEST_SEQUENCE: Final = 27


@final
class Pad(Stateful):
    """One of the four players. One who is not playing has no lives."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.object: Id = ""
        self.remap = 0
        self.lives = 0
        self.credits = 0
        self.score = 0
        self.is_joining = False
        self.has_played = False
        self.was_selected = False
        """Whether it began the set, or was on the last select screen."""
        self.actor: Actor | None = None
        self.spawn_health = 0
        """The health that it comes back with, less a small bonus. 0 is full health."""
        self.spawn_energy = 0
        self.weapon = 0
        """The number of the weapon that it goes back to when it drops one."""
        self.best_rush = 0
        self.bonuses: list[int] = []
        """The points for the stage, for its lives and for its rush that are yet to be counted."""
        self.shown_at = 0
        """When its fighter began its animation on the select screen."""
        self.chosen_at = NOT_YET

        self.physical = 0
        """The keys that are down, with those that a script has disabled."""
        self.disabled = 0
        self.held = 0
        self.pressed = 0
        self.released = 0
        self.pending = 0
        """Presses that have been neither used nor let go."""
        self.history: list[tuple[int, int]] = []
        """The latest presses, each after its tick."""
        self.history_until = 0

    @property
    def x_axis(self) -> int:
        """Return -1 while left is held, 1 for right, and else 0."""
        return -1 if self.held & keys.LEFT else 1 if self.held & keys.RIGHT else 0

    @property
    def z_axis(self) -> int:
        """Return -1 while up is held, 1 for down, and else 0."""
        return -1 if self.held & keys.UP else 1 if self.held & keys.DOWN else 0

    def holds_towards(self, direction: int) -> bool:
        """Return whether right is held, for a direction of 1, or left for -1."""
        return bool(self.held & (keys.RIGHT if direction > 0 else keys.LEFT))

    def read(self, physical: int) -> None:
        """Take the keys that are down on a new tick."""
        enabled = ~self.disabled
        self.pressed = physical & ~self.physical & enabled
        self.released = self.held & ~physical & enabled
        self.physical, self.held = physical, physical & enabled
        self.pending = (self.pending | self.pressed) & self.held

    def forget_keys(self) -> None:
        """Drop this tick's presses, and enable all keys."""
        self.disabled = self.pressed = self.released = self.pending = 0

    def record(self, now: int) -> None:
        """Add this tick's presses to the history, which a long pause empties."""
        actor, pressed = self.actor, self.pressed
        if self.history and now > self.history_until:
            self.history.clear()
        if pressed and actor is not None:
            if pressed & (keys.LEFT | keys.RIGHT):
                is_forward = (actor.yaw < 0) == bool(pressed & keys.LEFT)
                pressed |= keys.FORWARD if is_forward else keys.BACK
            self.history = [*self.history[-_LONGEST_SEQUENCE:], (now, pressed)]
            self.history_until = now + _LONGEST_GAP

    def consume(self, key: int) -> bool:
        """Consume any pending press of these keys, and return whether there was one."""
        is_pending = bool(self.pending & key)
        self.pending &= ~key
        return is_pending

    def has_typed(self, steps: list[int]) -> bool:
        """Return whether the latest presses match this sequence."""
        start = len(self.history) - len(steps)
        if start < 0:
            return False
        for place, step in enumerate(steps):
            if self.history[start + place][1] & step != step:
                return False
        return True
