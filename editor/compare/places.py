"""Locating a difference in a project, and describing that place and its values."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import NODEFAULT, Struct, structs

from editor.checks.problem import ProblemLocation
from editor.compare.values import may_be_reference
from editor.descriptions import describe_command, describe_entry, describe_thing, describe_trigger
from engine.model.animation import Animation, Box, Link, Transition
from engine.model.art import Asset, Sound, Tile
from engine.model.base import FrozenArrays, Id, Table
from engine.model.commands import Command
from engine.model.heights import SECTOR
from engine.model.level import Item, Level, SoundSource, Viewpoint
from engine.model.lights import Light
from engine.model.navigation import LinkOverride
from engine.model.objects import Object, Scenery
from engine.model.project import Project
from engine.model.room import Cell, Prop, Room
from engine.model.stage import Entry, Patch, Stage
from engine.model.trigger import Trigger

_HEADINGS = {Tile: "Textures", Sound: "Sounds", Asset: "Files", Scenery: "Static meshes"}
_FIELD_LABELS = {
    "ambient": "ambient light",
    "inner_reach": "inner range",
    "ocb": "OCB",
    "attacks": "attack boxes",
    "bits": "code bits",
    "bodies": "body boxes",
    "finish": "default texture of the",
    "rules": "rule set",
    "yaw": "facing",
}
_MAX_VALUE_LENGTH = 70


class ChangeKind(StrEnum):
    """How a part of a project differs between two versions."""

    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"
    CONFLICT = "conflict"


class Difference(NamedTuple):
    """One change or conflict, with its description and its place in the project."""

    heading: str
    """The name of the room, stage or object."""
    text: str
    kind: ChangeKind
    where: ProblemLocation
    frame: int | None
    sectors: frozenset[Cell]
    """The sectors in level coordinates, so that they can be shown even if their room is gone."""

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}"


@dataclass(frozen=True)
class Place:
    """A position in a project, built up while a diff or merge walks down to a value."""

    known: Project
    """The rows of all versions together, for looking up names."""
    heading: str = "Project"
    words: tuple[str, ...] = ()
    where: ProblemLocation = ProblemLocation()  # noqa: RUF009 (immutable)
    frame: int | None = None
    sectors: frozenset[Cell] = frozenset()

    @classmethod
    def top(cls, *versions: Project) -> Place:
        """Return the place of the whole project.

        Where names differ, the last version's are used.
        """
        return cls(_union(versions))

    def difference(self, predicate: str, kind: ChangeKind = ChangeKind.CHANGED) -> Difference:
        """Return a difference here, whose text is this place's words and then `predicate`."""
        text = " ".join((*self.words, predicate)).strip()
        return Difference(self.heading, text, kind, self.where, self.frame, self.sectors)

    def at(self, *words: str, **changes: Any) -> Place:
        """Return this place with more words appended, and any fields replaced."""
        return replace(self, words=(*self.words, *words), **changes)

    def field(self, name: str) -> Place:
        return self.at(_field_label(name))

    def element(self, field: str, number: int) -> Place:
        if field == "frames":
            return self.at(f"frame {number}", frame=number)
        return self.at(f"{_singular(field)} {number + 1}")

    def cells(self, room: Room, cells: Iterable[Cell]) -> Place:
        chosen = frozenset(cells)
        sectors = frozenset((room.x + x, room.z + z) for x, z in chosen)
        return replace(self, where=self.where._replace(cells=chosen), sectors=sectors)

    def row(self, row: Any, field: str = "") -> Place:
        """Return the place of a row with an id, in the table called `field`."""
        known, where = self.known, self.where
        match row:
            case Level() | Stage():
                return Place(known, row.name, where=ProblemLocation(row.id))
            case Object():
                return Place(known, row.name, where=ProblemLocation(object=row.id))
            case Animation():
                return self.at(row.name, where=where._replace(animation=row.id))
            case Room():
                return self._in_room(row.id, row)
            case Item() | Viewpoint() | SoundSource() | Light() | Prop():
                return self._place_of_thing(row)
            case Trigger():
                place = self._on_cells(row.room, row.cells)
                chosen = place.where._replace(trigger=row.id, cells=frozenset())
                return place.at(self._name_of_trigger(row), where=chosen)
            case LinkOverride(ends=((room, cell), _)):
                return self._on_cells(room, [cell]).at(f"link override at {cell}")
            case Patch():
                words = f"{_singular(field)} at {row.x:g}"
                return self.at(words, where=where._replace(things=frozenset([row.id])))
            case _ if isinstance(row, Entry):
                words = f"{describe_entry(known, row)} at {row.at}"
                return self.at(words, where=where._replace(things=frozenset([row.id])))
        name = getattr(row, "name", row.id)
        if where == ProblemLocation():
            return Place(known, _HEADINGS.get(type(row), _field_label(field).capitalize()), (name,))
        return self.at(_singular(field), name)

    @property
    def level(self) -> Level:
        return self.known.levels.get(self.where.level) or Level("", "")

    def name_of(self, identifier: Id) -> str:
        known, level, obj = self.known, self.level, self.known.objects.get(self.where.object)
        tables: list[Table[Any]] = [obj.animations] if obj else []
        tables += level.rooms, level.items, level.viewpoints
        tables += known.objects, known.sounds, known.scenery
        return next((table[identifier].name for table in tables if identifier in table), identifier)

    def describe_actions(self, trigger: Trigger) -> str:
        """Describe a trigger's actions, such as "opens Door 1 for 8 s"."""
        sentence = describe_trigger(self.known, self.level, trigger)
        if not trigger.actions:
            return "has no target"
        idle = describe_trigger(self.known, self.level, structs.replace(trigger, actions=()))
        return sentence.removeprefix(idle.removesuffix("with no target"))

    def show(self, value: Any, field: str = "") -> str:
        """Describe a value in a few words, or return "" if that would be too long."""
        words = self._describe(value, field)
        return words if len(words) <= _MAX_VALUE_LENGTH else ""

    def _describe(self, value: Any, field: str) -> str:
        match value:
            case np.ndarray() | Table() | dict() | FrozenArrays():
                return "…" * (_MAX_VALUE_LENGTH + 1)
            case None | "" | ():
                return "none"
            case bool():
                return "on" if value else "off"
            case Enum():
                return str(value.value)
            case str():
                return self.name_of(value) if may_be_reference(field) else value
            case float():
                return f"{value:.10g}"
            case tuple() | frozenset():
                each = sorted(value) if isinstance(value, frozenset) else value
                return f"({', '.join(self._describe(it, field) for it in each)})"
            case Box():
                return f"{value.front - value.back} by {value.top - value.bottom}"
            case Link():
                return f"{self.name_of(value.animation)} frame {value.frame}"
            case Transition():
                return f"to {self.name_of(value.to.animation)} on {value.first} to {value.last}"
            case _ if isinstance(value, Command):
                return describe_command(self.known, value)
            case Struct():
                return ", ".join(
                    f"{_field_label(each.name)} {self._describe(held, each.name)}"
                    for each in _fields_of(type(value))
                    for held in [getattr(value, each.name)]
                    if each.default is NODEFAULT or each.default != held
                )
        return str(value)

    def _in_room(self, identifier: Id, room: Room | None = None) -> Place:
        room = room or self.level.rooms.get(identifier)
        heading = room.name if room else identifier or self.heading
        if room and len(self.known.levels) > 1 and self.level.name:
            heading = f"{self.level.name}, {heading}"
        return Place(self.known, heading, where=ProblemLocation(self.where.level, identifier))

    def _on_cells(self, identifier: Id, cells: Iterable[Cell]) -> Place:
        place, room = self._in_room(identifier), self.level.rooms.get(identifier)
        return place.cells(room, cells) if room else place

    def _place_of_thing(self, thing: Item | Viewpoint | SoundSource | Light | Prop) -> Place:
        place = self if self.where.room else self._in_room(getattr(thing, "room", ""))
        x, _, z = thing.position
        room, name = self.level.rooms.get(place.where.room), describe_thing(self.known, thing)
        place = place.cells(room, [room.cell_at(x, z)]) if room else place
        if room and isinstance(thing, Light | Prop):
            name += f" at {room.cell_at(x, z)}"
        where = place.where._replace(things=frozenset([thing.id]))
        return place.at(name, where=where, sectors=frozenset([(x // SECTOR, z // SECTOR)]))

    def _name_of_trigger(self, trigger: Trigger) -> str:
        if trigger.source:
            return f"{trigger.kind.capitalize()} of {self.name_of(trigger.source)}"
        return f"{trigger.kind.capitalize()} at {min(trigger.cells, default='no sector')}"


_fields_of = cache(structs.fields)


def _field_label(field: str) -> str:
    return _FIELD_LABELS.get(field, field.replace("_", " "))


def _singular(field: str) -> str:
    return re.sub(r"(?<=x)es$|s$", "", re.sub(r"ies$", "y", _field_label(field)))


def _union(versions: tuple[Any, ...]) -> Any:
    """Return one project or level that has the rows of all these versions."""
    last, tables = versions[-1], {}
    for field in last.__struct_fields__:
        if isinstance(getattr(last, field), Table) and field not in ("assets", "tiles"):
            tables[field] = Table(row for each in versions for row in getattr(each, field))
    if isinstance(last, Project):
        tables["levels"] = Table(
            _union(tuple(each.levels[level.id] for each in versions if level.id in each.levels))
            for level in tables["levels"]
        )
    return structs.replace(last, **tables)
