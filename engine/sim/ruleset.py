"""What a rule set is made of."""

from collections.abc import Callable, Iterable
from typing import Generic

from msgspec import Struct

from engine.model.animation import Attack, Motion
from engine.model.commands import Create, Launch, Shift
from engine.sim.behaviour import W
from engine.sim.entity import E
from engine.sim.rng import Rng


class RuleSet(Struct, Generic[W, E], frozen=True, kw_only=True):
    """One game's rules as data. `RoomRules` and `StageRules` add the behaviours."""

    name: str
    tick_rate: int
    world: type[W]
    rng: Callable[[], Rng]
    opening: tuple[Callable[[W], None], ...]
    """What happens to the whole world before the passes."""
    passes: tuple[tuple[Callable[[W, E], bool | None], ...], ...]
    """In each, an entity takes all the steps before the next one starts. True ends its turn."""
    closing: tuple[Callable[[W], None], ...]
    order: Callable[[W], Iterable[E]]

    launch: Callable[[W, E, Launch], None]
    move: Callable[[W, E, Motion], None]
    shift: Callable[[W, E, Shift], None]
    create: Callable[[W, E, Create], E | None]
    targets: Callable[[W, E], Iterable[E]]
    """Those whom an entity's attack may hit, in the order in which it does."""
    strike: Callable[[W, E, Attack, E], bool]
    """Tests one attack box against a target, and deals the hit. False is a miss."""
