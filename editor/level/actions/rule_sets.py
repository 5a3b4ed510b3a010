"""Level > Rules: choosing the rule set that plays a project of rooms."""

from collections.abc import Iterator
from functools import partial

from editor.document.document import Document
from editor.widgets.actions import ActionSpec
from engine.game.rulesets import ROOM_RULE_SETS, describe_moves
from formats.registry import room_format


def rule_set_actions(document: Document) -> Iterator[ActionSpec]:
    def choose(rules: str) -> None:
        if rules != document.project.rules:
            document.apply(f"Use the {rules} rules", partial(room_format().with_rules, rules=rules))

    def is_chosen(rules: str) -> bool:
        return document.project.rules == rules

    def disabled_reason() -> str:
        if document.source is None or document.source.is_native:
            return ""
        return "This file's game decides its rules. Save it as a project to choose others."

    for rules in ROOM_RULE_SETS:
        yield ActionSpec(
            f"rules-{rules}",
            f"Use the {rules} Rules",
            partial(choose, rules),
            "Level/Rules",
            hint=describe_moves(rules),
            disabled_reason=disabled_reason,
            is_checked=partial(is_chosen, rules),
            is_shown=lambda: document.project.rules in ROOM_RULE_SETS,
        )
