"""Finding what a script or a command line names."""

from collections.abc import Iterable
from typing import Any

from editor.edits.paths import Refused
from editor.locations import Opened
from engine.model.level import Level
from engine.model.project import Project
from engine.model.stage import Stage
from formats.exporter import Cargo, Exporter
from formats.exporters import only_level
from formats.openbor.folder import key_of


def named(rows: Iterable[Any], name: str | None, noun: str) -> Any:
    """By its name or else its id, in any letter case. None is the first."""
    every = list(rows)
    if name is None and every:
        return every[0]
    key = key_of(str(name))
    found = [row for row in every if key_of(row.name) == key]
    if len(found) != 1 and (by_id := [row for row in every if key_of(str(row.id)) == key]):
        return by_id[0]
    if len(found) > 1:
        ids = ", ".join(str(row.id) for row in found)
        raise Refused(f"Several are called {name}. Use an id: {ids}.")
    if not found:
        raise Refused(no_such(noun, name, (row.name for row in every)))
    return found[0]


def no_such(noun: str, name: str | None, known: Iterable[str]) -> str:
    called = "" if name is None else f" called {name}"
    return f"There is no {noun}{called}. There is: {', '.join(known) or 'none'}."


def level_named(project: Project, name: str | None) -> Level | Stage:
    level: Level | Stage = named([*project.levels, *project.stages], name, "level")
    return level


def cargo_named(opened: Opened, exporter: Exporter, level: str | None, kind: str | None) -> Cargo:
    """The object or the level. Without either it is everything, or as much as the format holds."""
    project, source = opened
    if kind:
        if not exporter.holds_one_object:
            raise Refused(f"The format {exporter.id} does not hold an object by itself.")
        return Cargo(
            project, source, named([*project.objects, *project.scenery], kind, "object").id
        )
    if level or (exporter.holds_one_level and len(project.levels) + len(project.stages) > 1):
        project = only_level(project, level_named(project, level).id)
    return Cargo(project, source)
