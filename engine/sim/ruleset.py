"""The rule set: one game's tick, as a list of steps."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from engine.model.animation import Motion
from engine.model.commands import Create, Launch, Shift
from engine.model.features import FrameFeature
from engine.sim.behaviour import W
from engine.sim.entity import E
from engine.sim.rng import Rng
from engine.sim.shapes import AttackBox


class RuleSet(Struct, Generic[W, E], frozen=True, kw_only=True):
    """One game's rules as data. `RoomRules` and `StageRules` add the behaviours."""

    name: str
    tick_rate: int
    features: frozenset[FrameFeature]
    """The frame features that it runs. The editor disables the others, and `check` lists them."""
    world: type[W]
    rng: Callable[[], Rng]
    opening: tuple[Callable[[W], None], ...]
    """The steps that run on the whole world before the passes."""
    passes: tuple[tuple[Callable[[W, E], bool | None], ...], ...]
    """The steps for each entity.

    In a pass, one entity takes all steps, or stops at one that returns True, before the next
    starts.
    """
    closing: tuple[Callable[[W], None], ...]
    """The steps that run on the whole world after the passes."""
    order: Callable[[W], list[E]]
    """Returns the entities in update order. One that is gone by its turn is left out."""

    launch: Callable[[W, E, Launch], None]
    move: Callable[[W, E, Motion], None]
    shift: Callable[[W, E, Shift], None]
    create: Callable[[W, E, Create], E | None]
    targets: Callable[[W, E], list[E]]
    """Returns the entities that an attack may hit, in the order in which they are tested."""
    strike: Callable[[W, E, AttackBox, E], bool]
    """Tests one attack box against a target and deals the hit. Returns False for a miss."""
