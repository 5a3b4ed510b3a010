"""The types that checks use: the level under check, a problem, its location and its fix."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

from editor.edits.paths import Change, in_level, in_object
from engine.game.rulesets import ROOM_RULE_SETS
from engine.model.base import Id, Table
from engine.model.incremental import latest
from engine.model.level import Item, Level
from engine.model.navigation import Navigation
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.room import Cell
from engine.model.species import Species
from engine.model.trigger import ActionKind, Trigger, TriggerKind
from engine.nav.build import navigation_of
from formats.registry import room_format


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
    soft_lock: str = ""
    """The key of the soft lock that it is about, into which the reach search can play."""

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
    """The level being checked, with cached data that several checks need.

    A level is checked again only when it or this context's project changes. So that project has
    only the shared tables that checks of levels read, and its objects are `object_outlines`.
    """

    def __init__(self, project: Project, level: Level) -> None:
        self.project, self.level = project, level

    @cached_property
    def navigation(self) -> Navigation:
        return navigation_of(self.level, self.project.objects)

    @cached_property
    def triggers_by_target(self) -> dict[Id, list[Trigger]]:
        """The triggers that can set each item's code bits, by item id."""
        triggers = self.level.triggers
        return latest(self.level, _by_target, (triggers,), partial(_by_target, triggers))

    def items(self, *behaviours: str) -> list[Item]:
        """Return the items whose objects have one of these behaviours."""
        objects, items = self.project.objects, self.level.items

        def find() -> list[Item]:
            object_ids = {obj.id for obj in objects if obj.behaviour in behaviours}
            return [item for item in items if item.object in object_ids] if object_ids else []

        return latest(self.level, (LevelContext.items, behaviours), (items, objects), find)

    def is_simplified(self, item: Item) -> bool:
        """Return whether the game does more with an item than Play, so that a check cannot tell."""
        obj = self.project.objects.get(item.object)
        if obj is None or obj.behaviour == "creature" or not is_later_game(self.project):
            return False
        return bool(item.ocb or room_format().why_unsimulated(self.project, obj))

    @property
    def unless_scripted(self) -> str:
        """Return the words to add to "nothing starts it", in a game whose scripts can."""
        return ", unless a script does" if self.project.game in ("TRNG", "TombEngine") else ""

    def at_item(self, item: Item) -> ProblemLocation:
        return ProblemLocation(self.level.id, item.room, things=frozenset([item.id]))

    def at_trigger(self, trigger: Trigger) -> ProblemLocation:
        return ProblemLocation(self.level.id, trigger.room, trigger=trigger.id)


def is_later_game(project: Project) -> bool:
    """Return whether a project is for Tomb Raider 2 or a later game."""
    return project.rules in ROOM_RULE_SETS and project.rules != "tr1"


def _by_target(triggers: Table[Trigger]) -> dict[Id, list[Trigger]]:
    starters = defaultdict(list)
    for trigger in triggers:
        if not trigger.kind.switches_off and trigger.kind is not TriggerKind.DUMMY:
            for action in trigger.actions:
                if action.kind is ActionKind.ITEM:
                    starters[action.target].append(trigger)
    return dict(starters)


def object_outlines(objects: Table[Object]) -> Table[Object]:
    """Return the objects with only what checks of levels read. Most edits give the same table."""
    return _outlines(tuple(map(_outline_fields, objects)))


def _outline_fields(obj: Object) -> tuple[Id, str, str, bool]:
    leaves_floor = bool(obj.species and (obj.species.fly or obj.species.swims))
    # A slot that takes no piece is a filled one, which is only looked at.
    is_filled = obj.behaviour == "puzzle slot" and not (obj.mechanism and obj.mechanism.partner)
    behaviour = "" if is_filled else obj.behaviour
    return obj.id, obj.name if behaviour == "explorer" else "", behaviour, leaves_floor


@lru_cache(maxsize=8)
def _outlines(rows: tuple[tuple[Id, str, str, bool], ...]) -> Table[Object]:
    return Table(
        Object(
            object_id, name, behaviour, species=Species((), swims=True) if leaves_floor else None
        )
        for object_id, name, behaviour, leaves_floor in rows
    )


Check: TypeAlias = Callable[[LevelContext], Iterable[Problem | None]]
"""It yields each problem, and None wherever an editor may pause."""
