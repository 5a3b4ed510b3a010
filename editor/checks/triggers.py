"""Checks of triggers, and of the doors and switches that need them."""

from collections.abc import Iterator
from functools import partial

from editor.checks.problem import Fix, LevelContext, Problem
from editor.descriptions import describe_trigger
from editor.edits.level.things import without_targets
from editor.edits.level.triggers import remove_from_floors, remove_trigger
from engine.terrain.trigger_map import trigger_map


def check_triggers(subject: LevelContext) -> Iterator[Problem]:
    """Report triggers with a missing target or source, and triggers that conflict on a sector."""
    level = subject.level
    sentence = partial(describe_trigger, subject.project, level)
    for trigger in level.triggers:
        where = subject.at_trigger(trigger)
        delete = Fix("Delete it", partial(remove_trigger, trigger=trigger.id))
        named = {trigger.source, *(action.target for action in trigger.actions)} - {""}
        if not trigger.actions:
            inside = f" in {room.name}" if (room := level.rooms.get(trigger.room)) else ""
            yield Problem(f"A {trigger.kind} trigger{inside} has no target.", where, delete)
        elif trigger.kind.has_source and not trigger.source:
            yield Problem(f'"{sentence(trigger)}" has no item to activate it.', where, delete)
        elif gone := {n for n in named if n not in level.items and n not in level.viewpoints}:
            fix = Fix("Remove what is missing", partial(without_targets, gone=gone))
            yield Problem(f'"{sentence(trigger)}" names something that does not exist.', where, fix)
    for (first, second), places in trigger_map(level).conflicts.items():
        winner, loser = level.triggers[first], level.triggers[second]
        yield Problem(
            f'"{sentence(loser)}" cannot be merged with "{sentence(winner)}", which shares its '
            "sector: they differ in type, timer, code bits or one shot.",
            subject.at_trigger(loser),
            Fix(
                "Remove it from the shared sectors",
                partial(remove_from_floors, trigger=second, taken=places),
            ),
        )
