"""Doors that can never open."""

from collections.abc import Iterator
from functools import partial, reduce
from operator import or_

from msgspec.structs import replace

from editor.checks.problem import Fix, LevelContext, Problem
from editor.edits.level.triggers import add_trigger_under
from engine.model.level import Level
from engine.model.trigger import ALL_BITS, Trigger, TriggerKind


def check_doors(subject: LevelContext) -> Iterator[Problem]:
    """Report doors whose triggers never set all five code bits."""
    for door in subject.items("door"):
        triggers, where = subject.triggers_by_target.get(door.id, []), subject.at_item(door)
        bits = reduce(or_, (trigger.bits for trigger in triggers), door.bits)
        if bits != ALL_BITS and not triggers:
            pad = partial(add_trigger_under, item=door, kind=TriggerKind.PAD, target=door.id)
            yield Problem(f"Nothing opens {door.name}.", where, Fix("Add a pad trigger", pad))
        elif bits != ALL_BITS:
            yield Problem(
                f"{door.name} never opens: it gets only {bits.bit_count()} of 5 code bits.",
                where,
                Fix(
                    "Give a trigger the missing bits",
                    partial(_with_bits, triggers[-1], ALL_BITS & ~bits),
                ),
            )


def _with_bits(trigger: Trigger, bits: int, level: Level) -> Level:
    return replace(level, triggers=level.triggers.put(replace(trigger, bits=trigger.bits | bits)))
