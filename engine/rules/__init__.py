"""The rule sets: constants, and the order of the steps."""

from engine.rules.tr1 import TR1

RULE_SETS = {rules.name: rules for rules in (TR1,)}
