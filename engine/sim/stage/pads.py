"""The players: what they press, and what they have left."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.model.base import Id
from engine.sim.reasons import ignore
from engine.sim.stage.actor import Actor

if TYPE_CHECKING:
    from engine.sim.stage.world import StageWorld

BUTTONS = (
    *("left", "right", "up", "down"),
    *("attack", "attack2", "attack3", "attack4", "jump", "special"),
)
WAYS = frozenset(BUTTONS[:4])
MOST_PLAYERS = 2
DEFEAT_ENEMIES = "defeat_enemies"
"""A tester's button, for getting on quickly, or past an enemy that only a script would remove."""

_LONGEST_GAP = 50
_LONGEST_SEQUENCE = 27


def button_of(player: int, button: str) -> str:
    """The first player's buttons have plain names, and the second's are `2:left` and so on."""
    return f"{player + 1}:{button}" if player else button


@dataclass(slots=True)
class Pad:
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


def read_pads(world: StageWorld) -> None:
    now, buttons = world.state.tick, world.state.buttons
    for number, pad in enumerate(world.memory.pads):
        held = (
            frozenset(b for b in BUTTONS if button_of(number, b) in buttons) if buttons else buttons
        )
        pressed = held - pad.held
        pad.held, pad.released = held, pad.held - held
        if pad.released and pad.actor and pad.history and pad.actor.thought_at < pad.history[-1][0]:
            for button in sorted(pad.released & pad.history[-1][1]):
                ignore(world, pad.actor, button, f"it was let go before {pad.actor.name} could act")
        pad.pending = (pad.pending | pressed) & held
        if pad.history and now - pad.history[-1][0] > _LONGEST_GAP:
            pad.history.clear()
        if pressed and pad.actor:
            if way := -1 if "left" in pressed else int("right" in pressed):
                pressed |= {"forward" if way == pad.actor.facing else "back"}
            pad.history = [*pad.history[-_LONGEST_SEQUENCE:], (now, pressed)]
