"""Checks of triggers, and of the doors and switches that need them."""

from collections.abc import Iterator
from functools import partial, reduce
from operator import or_

from msgspec.structs import replace

from editor.checks.footing import footings
from editor.checks.problem import Fix, LevelContext, Problem
from editor.descriptions import describe_trigger
from editor.edits.level.things import Placed, put_things, without_targets
from editor.edits.level.triggers import (
    TRIGGER_KIND_BY_SOURCE,
    add_trigger_under,
    remove_from_floors,
    remove_trigger,
)
from engine.model.base import Id
from engine.model.explorer import SWIMMING_ROOM
from engine.model.incremental import latest
from engine.model.level import Level
from engine.model.trigger import ALL_BITS, Trigger, TriggerKind
from engine.terrain.sector import WALL
from engine.terrain.trigger_map import places_of, trigger_map


def check_triggers(subject: LevelContext) -> Iterator[Problem]:
    """Report triggers with a missing target or source, and triggers that conflict on a sector."""
    level = subject.level
    sentence = partial(describe_trigger, subject.project, level)
    existing = list(level.items.mapping), level.viewpoints
    for trigger in latest(
        level, _incomplete, (level.triggers, *existing), lambda: _incomplete(level)
    ):
        where = subject.at_trigger(trigger)
        delete = Fix("Delete it", partial(remove_trigger, trigger=trigger.id))
        if not trigger.actions:
            inside = f" in {room.name}" if (room := level.rooms.get(trigger.room)) else ""
            source = level.items.get(trigger.source)
            whose = f"{source.name}'s" if source else "An" if trigger.kind[0] in "ao" else "A"
            yield Problem(f"{whose} {trigger.kind} trigger{inside} has no target.", where, delete)
        elif trigger.kind.has_source and not trigger.source:
            yield Problem(f'"{sentence(trigger)}" has no item to activate it.', where, delete)
        else:
            gone = _missing_targets(level, trigger)
            fix = Fix("Remove what is missing", partial(without_targets, gone=gone))
            yield Problem(f'"{sentence(trigger)}" names something that does not exist.', where, fix)
    for trigger in _in_mid_air(level):
        yield Problem(
            f'"{sentence(trigger)}" is over an open floor, where the game never reads it.',
            subject.at_trigger(trigger),
            Fix("Put it on the floor below", partial(_reaching_down, trigger=trigger.id)),
        )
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


def _incomplete(level: Level) -> list[Trigger]:
    """Return the triggers that lack a target or a source, or name something that is missing."""
    return [
        it
        for it in level.triggers
        if not it.actions or (it.kind.has_source and not it.source) or _missing_targets(level, it)
    ]


def _missing_targets(level: Level, trigger: Trigger) -> set[Id]:
    named = [trigger.source, *[action.target for action in trigger.actions]]
    return {it for it in named if it and it not in level.items and it not in level.viewpoints}


def check_doors(subject: LevelContext) -> Iterator[Problem]:
    """Report doors whose triggers never set all five code bits."""
    for door in subject.items("door"):
        triggers = subject.triggers_by_target.get(door.id, [])
        bits = reduce(or_, [trigger.bits for trigger in triggers], door.bits)
        if bits == ALL_BITS or subject.is_simplified(door):
            continue
        where = subject.at_item(door)
        if not triggers:
            pad = partial(add_trigger_under, item=door, kind=TriggerKind.PAD, target=door.id)
            message = f"Nothing opens {door.name}{subject.unless_scripted}."
            yield Problem(message, where, Fix("Add a pad trigger", pad))
        else:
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


def check_switches(subject: LevelContext) -> Iterator[Problem | None]:
    """Report switches and keyholes with no trigger, and underwater switches out of reach."""
    yield from _switches_without_trigger(subject)
    yield from _unreachable_switches(subject)


def _switches_without_trigger(subject: LevelContext) -> Iterator[Problem]:
    sources = {trigger.source for trigger in subject.level.triggers}
    for behaviour, kind in TRIGGER_KIND_BY_SOURCE.items():
        for item in subject.items(behaviour) if kind is not TriggerKind.PICKUP else ():
            if item.id not in sources and not subject.is_simplified(item):
                fix = Fix(f"Add a {kind} trigger", partial(add_trigger_under, item=item, kind=kind))
                yield Problem(
                    f"{item.name} has no trigger, so using it does nothing.",
                    subject.at_item(item),
                    fix,
                )


def _unreachable_switches(subject: LevelContext) -> Iterator[Problem | None]:
    footing_of = yield from footings(subject.level)
    for item in subject.items("underwater lever"):
        (x, y, z), (floor, ceiling, _) = item.position, footing_of[item.id]
        lowest, highest = floor + SWIMMING_ROOM, ceiling - SWIMMING_ROOM
        if floor == WALL or lowest <= y <= highest:
            continue
        side, height = ("floor", lowest) if y < lowest else ("ceiling", highest)
        moved = Placed(replace(item, position=(x, height, z)), item.room)
        fix = Fix(f"Move it away from the {side}", partial(put_things, placed=[moved]))
        yield Problem(
            f"{item.name} is within {SWIMMING_ROOM} of the {side}, so no swimmer can pull it.",
            subject.at_item(item),
            fix if lowest <= highest else None,
        )


def _in_mid_air(level: Level) -> Iterator[Trigger]:
    """Yield a level file's triggers that are only on open floors, with no trigger under them."""
    for trigger in (it for it in level.triggers if not it.reaches_down):
        if (
            trigger_map(level)
            .on.keys()
            .isdisjoint(places_of(level, replace(trigger, reaches_down=True)))
        ):
            yield trigger


def _reaching_down(level: Level, trigger: Id) -> Level:
    lowered = replace(level.triggers[trigger], reaches_down=True)
    return replace(level, triggers=level.triggers.put(lowered))
