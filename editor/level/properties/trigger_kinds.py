"""The trigger types and actions that the inspector offers, and why some are disabled."""

from collections.abc import Callable

from editor.widgets.fields import Choice
from engine.game.rulesets import why_never_fires
from engine.model.project import Project
from engine.model.trigger import TriggerKind
from formats.registry import room_format

_HINT = "The condition that activates the trigger."


def kind_field(
    project: Project, label: str, value: TriggerKind, change: Callable[[TriggerKind], object]
) -> Choice:
    """Return a choice of trigger type. Those that the game or its rule set lacks are disabled."""
    kinds = [it for it in TriggerKind if it.is_simulated or it is value]
    reasons = {
        it: room_format().why_lacking(project, it) or why_never_fires(project.rules, it)
        for it in kinds
    }
    return Choice(
        label,
        value=value,
        options={it: it.capitalize() for it in kinds},
        disabled_options={it: reason for it, reason in reasons.items() if reason},
        set=change,
        hint=_HINT,
    )
