"""The rule sets: constants, and the order of the steps."""

from engine.rules.openbor import OPENBOR_4, OPENBOR_2011
from engine.rules.tr1 import TR1
from engine.sim.rooms.world import RoomRules
from engine.sim.stage.rules import StageRules

_ALL: tuple[RoomRules | StageRules, ...] = (TR1, OPENBOR_2011, OPENBOR_4)
RULE_SETS = {rules.name: rules for rules in _ALL}
