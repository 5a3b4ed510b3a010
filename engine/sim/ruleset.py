"""What a rule set is made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from engine.model.commands import Launch

if TYPE_CHECKING:
    from engine.sim.entity import Entity
    from engine.sim.world import World

Step: TypeAlias = "Callable[[World, Entity], None]"


@dataclass(frozen=True, kw_only=True)
class Rules:
    name: str
    tick_rate: int
    passes: Sequence[Sequence[Step]]
    """In each pass, one entity goes through all the steps before the next one starts."""
    order: Callable[[World], Iterable[Entity]]
    launch: Callable[[World, Entity, Launch], None]
    waits_for_landing: bool = False
    """Whether an airborne entity stops short of its landframe, where it would else play into it."""
