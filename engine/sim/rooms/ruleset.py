"""What a rule set for levels of rooms adds: its behaviours and numbered effects."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from engine.model.explorer import HeroMove
from engine.sim.rooms.behaviour import RoomBehaviour
from engine.sim.rooms.entity import RoomEntity
from engine.sim.ruleset import RuleSet

if TYPE_CHECKING:
    from engine.sim.rooms.world import RoomWorld


class RoomRules(RuleSet["RoomWorld", RoomEntity], frozen=True, kw_only=True):
    """A rule set for levels of rooms."""

    behaviours: Mapping[str, RoomBehaviour]
    effect: Callable[["RoomWorld", RoomEntity, int], None]
    is_verified: bool = True
    """Whether its runs are compared with the real game's, tick for tick."""
    trigger_rules: int = 1
    """Whether triggers, music and flip effects work as in Tomb Raider 1, 2 or 3."""
    moves: frozenset[HeroMove] = frozenset()
    """What the hero can do beyond Tomb Raider 1's moves."""
