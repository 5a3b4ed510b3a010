"""What a check is given, and what it reports."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from editor.edits.paths import Change, in_level, in_object
from engine.model.base import Id
from engine.model.level import Item, Level
from engine.model.navigation import Navigation
from engine.model.project import Project
from engine.model.room import Cell
from engine.model.trigger import ActionKind, Trigger, TriggerKind
from engine.nav.build import navigation_of
from engine.terrain.rooms import RoomTerrain
from formats.source import Source


class Where(NamedTuple):
    level: Id = ""
    room: Id = ""
    cells: frozenset[Cell] = frozenset()
    things: frozenset[Id] = frozenset()
    trigger: Id = ""
    object: Id = ""
    animation: Id = ""
    frame: int = 0


class Fix(NamedTuple):
    label: str
    change: Change[Any]
    """To the level that the problem is in, or else to its object."""
    is_project_wide: bool = False
    """Whether `change` is to the whole project instead."""


class Problem(NamedTuple):
    message: str
    where: Where
    fix: Fix | None = None
    subject: str = ""
    """The file or the marker that is at fault, where a reader may have said the same."""
    cause: str = ""
    """Problems with the same cause are listed as one."""
    place: str = ""
    """Where it is, in words, for when it is listed as a repeat."""
    repeats: tuple["Problem", ...] = ()

    def mend(self, project: Project) -> Project:
        """Return the project with the fix applied, here and to each repeat that has the same."""
        assert self.fix is not None
        for repeat in self.repeats:
            if repeat.fix and repeat.fix.label == self.fix.label:
                project = repeat.mend(project)
        if self.fix.is_project_wide:
            edit: Change[Project] = self.fix.change
            return edit(project)
        level, kind, change = self.where.level, self.where.object, self.fix.change
        return (in_level(level, change) if level else in_object(kind, change))(project)


class Subject:
    """One level of a project, and what several checks want to know about it."""

    def __init__(self, project: Project, level: Level, source: Source | None = None) -> None:
        self.project, self.level, self.source = project, level, source

    @cached_property
    def navigation(self) -> Navigation:
        return navigation_of(self.level, self.project.objects)

    @cached_property
    def terrain(self) -> RoomTerrain:
        return RoomTerrain(self.level.layout())

    @cached_property
    def starters(self) -> dict[Id, list[Trigger]]:
        """For each item, the triggers that can set its code bits."""
        starters = defaultdict(list)
        for trigger in self.level.triggers:
            if trigger.kind not in (TriggerKind.ANTIPAD, TriggerKind.DUMMY):
                for action in trigger.actions:
                    if action.kind is ActionKind.ITEM:
                        starters[action.target].append(trigger)
        return starters

    def items(self, *behaviours: str) -> Iterator[Item]:
        kinds = {obj.id for obj in self.project.objects if obj.behaviour in behaviours}
        return (item for item in self.level.items if item.object in kinds)

    def at_item(self, item: Item) -> Where:
        return Where(self.level.id, item.room, things=frozenset([item.id]))

    def at_trigger(self, trigger: Trigger) -> Where:
        return Where(self.level.id, trigger.room, trigger=trigger.id)

    def at_cells(self, room: Id, cells: Iterable[Cell]) -> Where:
        return Where(self.level.id, room, frozenset(cells))


Check: TypeAlias = Callable[[Subject], Iterable[Problem]]
