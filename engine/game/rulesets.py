"""What can be asked of a rule set, by its name."""

from engine.model.features import FrameFeature
from engine.rules import RULE_SETS
from engine.rules.openbor import ENTITY_TYPES, OPENBOR_4
from engine.rules.tr1 import ROOM_BEHAVIOURS
from engine.script.builtins.table import Builtins
from engine.sim.rooms.ruleset import RoomRules
from engine.sim.stage.ruleset import StageRules

ROOM_RULE_SETS = tuple(name for name, it in RULE_SETS.items() if isinstance(it, RoomRules))
STAGE_RULE_SETS = tuple(name for name, it in RULE_SETS.items() if isinstance(it, StageRules))
ROOM_BEHAVIOUR_NAMES, STAGE_BEHAVIOUR_NAMES = tuple(ROOM_BEHAVIOURS), tuple(ENTITY_TYPES)


def tick_rate_of(rules: str) -> int | None:
    """Return a rule set's ticks in a second, or None if there is no such rule set."""
    return RULE_SETS[rules].tick_rate if rules in RULE_SETS else None


def builtins_of(rules: str) -> Builtins:
    """Return what scripts can call under a rule set, or under OpenBOR 4's if it has no stages."""
    known = RULE_SETS.get(rules)
    return (known if isinstance(known, StageRules) else OPENBOR_4).builtins


def why_not_run(rules: str, feature: FrameFeature) -> str:
    """Return a sentence for the user if the rule set named `rules` ignores a frame feature."""
    known = RULE_SETS.get(rules)
    if known is None or feature in known.features:
        return ""
    return f"The {rules} rules do not run {feature}."
