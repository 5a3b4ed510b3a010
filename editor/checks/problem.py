"""The types that checks use: the level under check, a problem, its location and its fix."""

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


class ProblemLocation(NamedTuple):
    """What to select to show a problem. The fields are those of the document's selection."""

    level: Id = ""
    room: Id = ""
    cells: frozenset[Cell] = frozenset()
    things: frozenset[Id] = frozenset()
    trigger: Id = ""
    object: Id = ""
    animation: Id = ""
    frame: int = 0


class Fix(NamedTuple):
    """A quick fix for a problem."""

    label: str
    change: Change[Any]
    """The change to the problem's level, or to its object if it has no level."""
    is_project_wide: bool = False
    """Whether `change` applies to the whole project instead."""


class Problem(NamedTuple):
    """One row of the Problems panel and of `sectorsmith check`."""

    message: str
    where: ProblemLocation
    fix: Fix | None = None
    subject: str = ""
    """The file or marker at fault, used to drop a load warning about the same thing."""
    cause: str = ""
    """Problems with the same cause are listed as one."""
    place: str = ""
    """The location in words, shown when it is listed as a repeat."""
    repeats: tuple["Problem", ...] = ()
    is_warning: bool = False
    """Whether the real game runs all the same. Only a module's problems are listed as warnings."""

    def apply_fix(self, project: Project) -> Project:
        """Return the project with the fix applied, also to each repeat with the same fix."""
        assert self.fix is not None
        for repeat in self.repeats:
            if repeat.fix and repeat.fix.label == self.fix.label:
                project = repeat.apply_fix(project)
        if self.fix.is_project_wide:
            edit: Change[Project] = self.fix.change
            return edit(project)
        level, object_id, change = self.where.level, self.where.object, self.fix.change
        return (in_level(level, change) if level else in_object(object_id, change))(project)


class LevelContext:
    """The level being checked, with cached data that several checks need."""

    def __init__(self, project: Project, level: Level, source: Source | None = None) -> None:
        self.project, self.level, self.source = project, level, source

    @cached_property
    def navigation(self) -> Navigation:
        return navigation_of(self.level, self.project.objects)

    @cached_property
    def terrain(self) -> RoomTerrain:
        return RoomTerrain(self.level.layout())

    @cached_property
    def triggers_by_target(self) -> dict[Id, list[Trigger]]:
        """The triggers that can set each item's code bits, by item id."""
        starters = defaultdict(list)
        for trigger in self.level.triggers:
            if trigger.kind not in (TriggerKind.ANTIPAD, TriggerKind.DUMMY):
                for action in trigger.actions:
                    if action.kind is ActionKind.ITEM:
                        starters[action.target].append(trigger)
        return starters

    def items(self, *behaviours: str) -> Iterator[Item]:
        """Yield the items whose objects have one of these behaviours."""
        object_ids = {obj.id for obj in self.project.objects if obj.behaviour in behaviours}
        return (item for item in self.level.items if item.object in object_ids)

    def at_item(self, item: Item) -> ProblemLocation:
        return ProblemLocation(self.level.id, item.room, things=frozenset([item.id]))

    def at_trigger(self, trigger: Trigger) -> ProblemLocation:
        return ProblemLocation(self.level.id, trigger.room, trigger=trigger.id)

    def at_cells(self, room: Id, cells: Iterable[Cell]) -> ProblemLocation:
        return ProblemLocation(self.level.id, room, frozenset(cells))


Check: TypeAlias = Callable[[LevelContext], Iterable[Problem]]
