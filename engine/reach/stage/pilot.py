"""Pressing the first player's buttons on a stage, and going back to an earlier tick."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeAlias, final

from engine.model.recording import Hold
from engine.sim.stage.action import Action
from engine.sim.stage.actor import Actor
from engine.sim.stage.flags import ENEMY
from engine.sim.stage.traits import SECOND
from engine.sim.stage.world import StageWorld
from engine.snapshots.journal import Snapshot
from engine.terrain.stage import BOTTOMLESS

Buttons: TypeAlias = frozenset[str]

NOTHING: Final[Buttons] = frozenset()
ATTACK: Final[Buttons] = frozenset(["attack"])
JUMP: Final[Buttons] = frozenset(["jump"])
TAP: Final = 4
"""The ticks for which a button is held, and between two of the bot's decisions."""

_DOWN_A_HOLE: Final = -20.0
_LONGEST_ACTION: Final = 20 * SECOND


class MoveFailed(Exception):
    """The move cannot be made from here, or it ends down a hole or with the game lost."""


class StageWon(Exception):
    """The stage has ended, and the player has won it."""


@final
class Checkpoint:
    """A state of the World, and the buttons that lead to it from the checkpoint before."""

    def __init__(
        self, snapshot: Snapshot, before: Checkpoint | None, pressed: list[tuple[Buttons, int]]
    ) -> None:
        self.snapshot, self.before, self.pressed = snapshot, before, pressed


@final
class Pilot:
    """Runs a World with buttons, and keeps those that lead from tick 0 to its present state."""

    def __init__(self, world: StageWorld) -> None:
        self.world: Final = world
        self.ticks_run = 0
        """All the ticks that it has run, with those that were taken back."""
        self.defeats = 0
        """How many of its tries have cost a life in a fight."""
        self.highest_jump = 0.0
        self.longest_jump = 0.0
        """The furthest that a jump has gone before it was back at the height where it began."""
        self._last: Checkpoint | None = None
        self._pressed: list[tuple[Buttons, int]] = []

    @property
    def hero(self) -> Actor:
        """The player's actor, which is another after each respawn."""
        hero = self.world.pads[0].actor
        if hero is None:
            raise MoveFailed
        return hero

    @property
    def is_free(self) -> bool:
        """Whether the hero is on the ground, and would obey a button."""
        hero = self.hero
        if hero.is_in_air or hero.vy > 0 or hero.health <= 0:
            return False
        return hero.action is Action.FREE or hero.action is Action.HOLD or hero.clip_frame.is_idle

    def hold(self, buttons: Buttons, ticks: int = TAP) -> None:
        """Run some ticks. Raises `StageWon` or `MoveFailed`."""
        world, hero = self.world, self.hero
        start, was_alive = world.state.tick, hero.health > 0
        world.run(buttons, ticks, True)
        self._pressed.append((buttons, world.state.tick - start))
        self.ticks_run += ticks
        if world.state.ended:
            raise MoveFailed if world.memory.is_lost else StageWon
        # A respawn can put the player beyond a hole or on a wall, which is no way to pass them.
        if hero.floor == BOTTOMLESS and hero.y < _DOWN_A_HOLE:
            raise MoveFailed
        if was_alive and hero.health <= 0:
            if not world.index.has_any(ENEMY):
                raise MoveFailed
            self.defeats += 1

    def tap(self, buttons: Buttons) -> None:
        self.hold(buttons)
        self.hold(NOTHING)

    def settle(self) -> None:
        """Wait until the hero is free, and skip any text that freezes it."""
        end = self.world.state.tick + _LONGEST_ACTION
        while self.world.state.tick < end:
            if self.world.memory.text_box is not None:
                self.tap(ATTACK)
            elif self.is_free:
                return
            else:
                self.hold(NOTHING)

    def save(self) -> Checkpoint:
        saved = Checkpoint(self.world.snapshot(), self._last, self._pressed)
        self._last, self._pressed = saved, []
        return saved

    def restore(self, checkpoint: Checkpoint) -> None:
        self.world.restore(checkpoint.snapshot)
        self._last, self._pressed = checkpoint, []

    def inputs(self) -> tuple[Hold, ...]:
        """Return the buttons from tick 1 until now."""
        parts, checkpoint = [self._pressed], self._last
        while checkpoint is not None:
            parts.append(checkpoint.pressed)
            checkpoint = checkpoint.before
        holds: list[Hold] = []
        for part in reversed(parts):
            for buttons, ticks in part:
                earlier = holds.pop().ticks if holds and holds[-1].buttons == buttons else 0
                holds.append(Hold(buttons, earlier + ticks))
        return tuple(holds)


Move: TypeAlias = Callable[[Pilot], None]

_DIRECTIONS: Final[list[Buttons]] = [
    frozenset([name for name in (across, deeper) if name])
    for across in ("left", "", "right")
    for deeper in ("up", "", "down")
]


def direction(across: int, deeper: int = 0) -> Buttons:
    """Return the buttons for a way along X and one along Z, each of them -1, 0 or 1."""
    return _DIRECTIONS[3 * across + deeper + 4]


def way_to(gap: float, slack: float = 0.0) -> int:
    """Return the sign of a gap, or 0 if it is within the slack."""
    return 1 if gap > slack else -1 if gap < -slack else 0
