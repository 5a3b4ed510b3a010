"""Levers and keyholes that work nothing."""

from collections.abc import Iterator
from functools import partial

from editor.checks.problem import Fix, Problem, Subject
from editor.edits.triggers import SETS_OFF, trigger_under
from engine.model.trigger import TriggerKind


def check(subject: Subject) -> Iterator[Problem]:
    sources = {trigger.source for trigger in subject.level.triggers}
    for behaviour, kind in SETS_OFF.items():
        for item in subject.items(behaviour) if kind is not TriggerKind.PICKUP else ():
            if item.id not in sources:
                fix = Fix(f"Add a {kind} trigger", partial(trigger_under, item=item, kind=kind))
                yield Problem(
                    f"{item.name} has no trigger, so it works nothing.", subject.at_item(item), fix
                )
