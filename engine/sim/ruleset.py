"""What a rule set is made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from engine.model.animation import Attack, Motion
from engine.model.commands import Create, Launch
from engine.sim import attack, commands
from engine.sim.entity import Entity

# A rule set's functions all take the World and the Entity of its own kind of site.
Step: TypeAlias = Callable[[Any, Any], bool | None]
"""True ends the entity's pass."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    name: str
    tick_rate: int
    opening: Sequence[Callable[[Any], None]] = ()
    passes: Sequence[Sequence[Step]]
    """In each pass, one entity goes through all the steps before the next one starts."""
    closing: Sequence[Callable[[Any], None]] = ()
    """With `opening`, what happens to the whole world before and after the passes."""
    order: Callable[[Any], Iterable[Entity]]
    waits_for_landing: bool = False
    """Whether an airborne entity stops short of its landframe, where it would else play into it."""

    launch: Callable[[Any, Any, Launch], None]
    move: Callable[[Any, Any, Motion], None] = commands.move
    shift: Callable[[Any, Any, float, float, float], None] = commands.shift
    create: Callable[[Any, Any, Create], Entity | None] = commands.create
    targets: Callable[[Any, Any], Iterable[Entity]] = attack.opponents
    """Those whom an entity's attack may hit, in the order in which it does."""
    touches: Callable[[Any, Any, Attack, Any], object] = attack.touches
    """What it gives for a box that touches a target is handed to `strike`. None is a miss."""
    strike: Callable[[Any, Any, Attack, Any, Any], None] = attack.strike
