"""Looking up levels, objects and other rows by the name that a script or a command gives."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from editor.edits.paths import Refused
from editor.locations import Opened
from engine.model.base import Id
from engine.model.level import Level
from engine.model.objects import Object
from engine.model.project import Project, only_level
from engine.model.stage import Stage
from formats.exporter import Exporter, ExportJob
from formats.paths import fold_path


def find_by_name(rows: Iterable[Any], name: str | None, noun: str) -> Any:
    """Return the row with this name, `name (id)` or id, in any letter case. None is the first."""
    all_rows = list(rows)
    if name is None and all_rows:
        return all_rows[0]
    key = fold_path(str(name))
    found = [row for row in all_rows if fold_path(row.name) == key]
    if len(found) == 1:
        return found[0]
    exact = [row for row in found if row.name == name]
    by_id = [row for row in all_rows if key in (fold_path(_with_id(row)), fold_path(str(row.id)))]
    if len(exact) == 1 or by_id:
        return (exact if len(exact) == 1 else by_id)[0]
    if found:
        choices = ", ".join(map(_with_id, found))
        raise Refused(f"Several are called {name}. Use one of: {choices}.")
    raise Refused(unknown_name_message(noun, name, unique_names(all_rows).values()))


def unique_names(rows: Iterable[Any]) -> dict[Id, str]:
    """Return each row's name by its id. One that is empty or shared becomes `name (id)`."""
    all_rows = list(rows)
    counts = Counter(row.name for row in all_rows)
    return {it.id: it.name if it.name and counts[it.name] == 1 else _with_id(it) for it in all_rows}


def _with_id(row: Any) -> str:
    return f"{row.name} ({row.id})".lstrip()


def unknown_name_message(noun: str, name: str | None, known: Iterable[str]) -> str:
    """Return the error message for an unknown name, which lists the known ones."""
    called = "" if name is None else f" called {name}"
    return f"There is no {noun}{called}. There is: {', '.join(known) or 'none'}."


def level_named(project: Project, name: str | None) -> Level | Stage:
    level: Level | Stage = find_by_name([*project.levels, *project.stages], name, "level")
    return level


def object_named(opened: Opened, name: str) -> Object:
    """Return the object of this name, or else the one that a module's models.txt labels so."""
    obj: Object = find_by_name(opened.project.objects, _resolve_label(opened, name), "object")
    return obj


def _resolve_label(opened: Opened, name: str) -> str:
    """Return the id that a module's models.txt gives this label, or else the name itself."""
    return opened.source.labels.get(fold_path(str(name)), name) if opened.source else name


def export_job_for(
    opened: Opened, exporter: Exporter, level: str | None, object_name: str | None
) -> ExportJob:
    """Return the job that exports the named object or level, or else all that the format holds."""
    project, source = opened
    if object_name:
        if not exporter.holds_one_object:
            raise Refused(f"The format {exporter.id} does not hold an object by itself.")
        # Scenery may have an object's name, and it is the object that `objects()` lists.
        is_object = object_name in unique_names(project.objects).values()
        rows = project.objects if is_object else [*project.objects, *project.scenery]
        return ExportJob(
            project, source, find_by_name(rows, _resolve_label(opened, object_name), "object").id
        )
    if level or (exporter.holds_one_level and len(project.levels) + len(project.stages) > 1):
        project = only_level(project, level_named(project, level).id)
    return ExportJob(project, source, one_level=bool(level))


def open_level(opened: Opened, name: str | None) -> tuple[Project, Level | Stage]:
    """Return the project and the named level, loading a module's unlisted level by its path."""
    project, source = opened
    is_unlisted = name is not None and fold_path(name) not in project.stages
    if is_unlisted and source and (stage := source.unlisted_stage(name or "")):
        return replace(project, stages=project.stages.put(stage)), stage
    return project, level_named(project, name)
