"""What can be asked of a rule set, by its name."""

from engine.rules import RULE_SETS
from engine.rules.openbor import STAGE_BEHAVIOURS
from engine.rules.tr1 import ROOM_BEHAVIOURS
from engine.sim.stage.rules import StageRules

STAGE_RULE_SETS = tuple(name for name, it in RULE_SETS.items() if isinstance(it, StageRules))
ROOM_BEHAVIOUR_NAMES, STAGE_BEHAVIOUR_NAMES = tuple(ROOM_BEHAVIOURS), tuple(STAGE_BEHAVIOURS)


def tick_rate_of(rules: str) -> int | None:
    """Return a rule set's ticks in a second, or None if there is no such rule set."""
    return RULE_SETS[rules].tick_rate if rules in RULE_SETS else None
