"""Checks for duplicate names, which a merge leaves when both sides added one."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from editor.checks.problem import Fix, LevelContext, Problem, ProblemLocation
from editor.edits.level.things import free_name
from engine.model.base import Id, Table
from engine.model.objects import Object
from engine.model.project import Project


def check(subject: LevelContext) -> Iterator[Problem]:
    """Report a level's rooms, items and cameras that share a name."""
    level = subject.level
    for field, noun in (("rooms", "rooms"), ("items", "items"), ("viewpoints", "cameras")):
        # A flip room may have the name of the room that it replaces.
        rows = getattr(level, field)
        if alternates := level.alternates:
            rows = [row for row in rows if row.id not in alternates]
        for row, name in _duplicates(rows):
            if field == "rooms":
                where = ProblemLocation(level.id, row.id)
            else:
                where = ProblemLocation(level.id, row.room, things=frozenset([row.id]))
            yield Problem(f"Two {noun} are called {row.name}.", where, _rename(field, row, name))


def check_object(obj: Object) -> Iterator[Problem]:
    """Report an object's animations that share a name."""
    for row, name in _duplicates(obj.animations):
        message = f"{obj.name} has two animations called {row.name}."
        where = ProblemLocation(object=obj.id, animation=row.id)
        yield Problem(message, where, _rename("animations", row, name))


def check_project(project: Project) -> Iterator[Problem]:
    """Report levels, stages, objects, static meshes and sounds that share a name."""
    for field in ("levels", "stages", "objects", "scenery", "sounds"):
        # A module's stages and sounds are named by their files, and told apart by their folders.
        rows = (row for row in getattr(project, field) if "/" not in row.id)
        for row, name in _duplicates(rows):
            place = {"levels": "level", "stages": "level", "objects": "object"}.get(field)
            where = ProblemLocation(**{place: row.id}) if place else ProblemLocation()
            noun = "static meshes" if field == "scenery" else field
            fix = _rename(field, row, name)._replace(is_project_wide=True)
            yield Problem(f"Two {noun} are called {row.name}.", where, fix, row.id)


def _duplicates(rows: Iterable[Any]) -> Iterator[tuple[Any, str]]:
    """Yield each row whose name an earlier row has, with a name that is free."""
    every, seen = list(rows), set()
    taken = {row.name for row in every}
    for row in every if len(taken) < len(every) else ():
        if row.name and row.name in seen:
            taken.add(name := free_name(row.name, {*taken, f"{row.name} 1"}))
            yield row, name
        seen.add(row.name)


def _rename(field: str, row: Any, name: str) -> Fix:
    return Fix(f"Rename one to {name}", partial(_renamed, field, row.id, name))


def _renamed(field: str, identifier: Id, name: str, owner: Any) -> Any:
    table: Table[Any] = getattr(owner, field)
    row = table[identifier]
    # Behaviours must go on finding an animation by the name that it had.
    role = {"role": row.known_as} if field == "animations" else {}
    return replace(owner, **{field: table.put(replace(row, name=name, **role))})
