"""The list of what Play leaves out or simplifies in a level of rooms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from editor.checks.problem import ProblemLocation
from engine.game.rulesets import ROOM_BEHAVIOUR_NAMES, why_unverified
from engine.model.base import Id
from engine.model.effects import effect_names
from engine.model.level import Item, Level
from engine.model.project import Project
from engine.model.trigger import ActionKind, Trigger
from formats.phrases import counted, first_few, listed
from formats.registry import room_format
from formats.source import Source

_MOST_NAMES = 8


class Unsimulated(NamedTuple):
    """One thing that the real game does in a level, and Play does not."""

    message: str
    where: ProblemLocation
    """The items, or the first trigger, that it is about."""


def unsimulated_in(
    project: Project, level: Level, source: Source | None = None
) -> list[Unsimulated]:
    """Return all that is not simulated in a level, starting with the rule set's own caveat."""
    caveat = why_unverified(project.rules)
    return [
        *([Unsimulated(caveat, ProblemLocation(level.id))] if caveat else []),
        *_items(project, level),
        *_triggers(project, level),
        *_markers(level),
        *_only_in_file(level, source),
    ]


def unsimulated_in_project(project: Project, source: Source | None = None) -> list[Unsimulated]:
    """Return the lists of all levels as one. With several levels, each entry names its own."""
    caveat, found = why_unverified(project.rules), dict[str, Unsimulated]()
    for level in project.levels:
        for entry in unsimulated_in(project, level, source):
            is_named = len(project.levels) > 1 and entry.message != caveat
            message = f"{level.name}: {entry.message}" if is_named else entry.message
            found.setdefault(message, entry._replace(message=message))
    return list(found.values())


def why_unsimulated(project: Project, object_id: Id) -> str:
    """Return what Play leaves out of an object, as the end of a sentence, or ""."""
    if (obj := project.objects.get(object_id)) is None:
        return ""
    if obj.behaviour and obj.behaviour not in ROOM_BEHAVIOUR_NAMES:
        return f"the behaviour “{obj.behaviour}” does not run in rooms"
    return room_format().why_unsimulated(project, obj)


def _items(project: Project, level: Level) -> Iterator[Unsimulated]:
    reasons = {it: why_unsimulated(project, it) for it in {item.object for item in level.items}}
    by_reason: dict[str, list[Item]] = defaultdict(list)
    for item in level.items:
        if reason := reasons[item.object]:
            by_reason[reason].append(item)
    for reason, items in by_reason.items():
        counts = Counter(project.objects[it.object].name for it in items)
        names = (name if count == 1 else f"{name} ({count})" for name, count in counts.items())
        where = ProblemLocation(level.id, items[0].room, things=frozenset(it.id for it in items))
        yield Unsimulated(f"{first_few(names, _MOST_NAMES)}: {reason}.", where)
    if coded := [it for it in level.items if it.ocb]:
        where = ProblemLocation(level.id, coded[0].room, things=frozenset(it.id for it in coded))
        yield Unsimulated(f"The OCB of {counted(len(coded), 'item')} has no effect.", where)


def _triggers(project: Project, level: Level) -> Iterator[Unsimulated]:
    known = effect_names(project.rules)

    def entry(triggers: list[Trigger], text: str) -> Iterator[Unsimulated]:
        if triggers:
            where = ProblemLocation(level.id, triggers[0].room, trigger=triggers[0].id)
            yield Unsimulated(f"{counted(len(triggers), 'trigger')}: {text}.", where)

    def effects_of(trigger: Trigger) -> set[int]:
        return {it.number for it in trigger.actions if it.kind is ActionKind.EFFECT} - known.keys()

    idle = [it for it in level.triggers if not it.kind.is_simulated]
    yield from entry(idle, "conditions, and skeleton and tightrope triggers, never fire")
    scripted = [t for t in level.triggers if any(it.kind is ActionKind.OTHER for it in t.actions)]
    yield from entry(scripted, "flybys, script actions and events do nothing")
    with_effects = [it for it in level.triggers if effects_of(it)]
    numbers = sorted(set[int]().union(*map(effects_of, with_effects)))
    yield from entry(with_effects, f"nothing happens for flip effect {first_few(numbers, 12)}")


def _markers(level: Level) -> Iterator[Unsimulated]:
    placed = [(room.id, marker.kind) for room in level.rooms for marker in room.markers]
    if placed:
        kinds = listed(f"{kind} ({n})" for kind, n in Counter(kind for _, kind in placed).items())
        text = f"{kinds[0].upper()}{kinds[1:]}: these are only shown as markers."
        yield Unsimulated(text, ProblemLocation(level.id, placed[0][0]))


def _only_in_file(level: Level, source: Source | None) -> Iterator[Unsimulated]:
    if source and (phrases := source.not_simulated()):
        text = f"Kept in the file, without effect: {'; '.join(phrases)}."
        yield Unsimulated(text, ProblemLocation(level.id))
