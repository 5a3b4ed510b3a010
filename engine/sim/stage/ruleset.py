"""What a rule set for stages adds: its behaviours, and its choices among those in `rules.py`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from engine.script.builtins.table import Builtins
from engine.sim.ruleset import RuleSet
from engine.sim.stage.actor import Actor
from engine.sim.stage.behaviour import StageBehaviour
from engine.sim.stage.rules import CollisionRules, CombatRules, GravityRules

if TYPE_CHECKING:
    from engine.sim.stage.world import StageWorld  # noqa: F401 - the base class names it


class StageRules(RuleSet["StageWorld", Actor], frozen=True, kw_only=True):
    """A rule set for side-scrolling stages."""

    behaviours: Mapping[str, StageBehaviour]
    builtins: Builtins
    """The functions that scripts can call."""
    physics: GravityRules
    collision: CollisionRules
    combat: CombatRules
