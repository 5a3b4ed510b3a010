"""What a rule set for levels of rooms adds: its behaviours."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.sim.rooms.behaviour import RoomBehaviour
from engine.sim.rooms.entity import RoomEntity
from engine.sim.ruleset import RuleSet

if TYPE_CHECKING:
    from engine.sim.rooms.world import RoomWorld  # noqa: F401 - the base class names it


class RoomRules(RuleSet["RoomWorld", RoomEntity], frozen=True, kw_only=True):
    """A rule set for levels of rooms."""

    behaviours: Mapping[str, RoomBehaviour]
