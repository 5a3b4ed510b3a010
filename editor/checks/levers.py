"""Levers and keyholes that work nothing, or that cannot be worked."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from editor.checks.problem import Fix, LevelContext, Problem
from editor.edits.level.things import Placed, put_things
from editor.edits.level.triggers import TRIGGER_KIND_BY_SOURCE, add_trigger_under
from engine.model.explorer import SWIMMING_ROOM
from engine.model.trigger import TriggerKind
from engine.terrain.sector import WALL


def check_switches(subject: LevelContext) -> Iterator[Problem]:
    """Report switches and keyholes with no trigger, and underwater switches out of reach."""
    yield from _switches_without_trigger(subject)
    yield from _unreachable_switches(subject)


def _switches_without_trigger(subject: LevelContext) -> Iterator[Problem]:
    sources = {trigger.source for trigger in subject.level.triggers}
    for behaviour, kind in TRIGGER_KIND_BY_SOURCE.items():
        for item in subject.items(behaviour) if kind is not TriggerKind.PICKUP else ():
            if item.id not in sources:
                fix = Fix(f"Add a {kind} trigger", partial(add_trigger_under, item=item, kind=kind))
                yield Problem(
                    f"{item.name} has no trigger, so using it does nothing.",
                    subject.at_item(item),
                    fix,
                )


def _unreachable_switches(subject: LevelContext) -> Iterator[Problem]:
    for item in subject.items("underwater lever"):
        x, y, z = item.position
        _, _, floor, ceiling = subject.terrain.probe(x, y, z, item.room)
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
