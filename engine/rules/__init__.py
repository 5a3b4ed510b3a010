"""The rule sets: constants, and the order of the steps."""

from engine.rules.openbor import OPENBOR_4, OPENBOR_2011
from engine.rules.tr1 import TR1

RULE_SETS = {rules.name: rules for rules in (TR1, OPENBOR_2011, OPENBOR_4)}
