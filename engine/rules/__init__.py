"""The rule sets: constants, and the order of the steps."""

from typing import Final

from engine.rules.later_games import TR2, TR3
from engine.rules.openbor import OPENBOR_4, OPENBOR_2011
from engine.rules.tr1 import TR1
from engine.sim.rooms.ruleset import RoomRules
from engine.sim.stage.ruleset import StageRules

_ALL: Final[tuple[RoomRules | StageRules, ...]] = (TR1, TR2, TR3, OPENBOR_2011, OPENBOR_4)
RULE_SETS: Final = {rules.name: rules for rules in _ALL}
