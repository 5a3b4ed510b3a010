"""Finding the level that `--level` names."""

from msgspec.structs import replace

from editor.cli.errors import Unusable
from editor.locations import Opened
from engine.model.level import Level
from engine.model.project import Project
from engine.model.stage import Stage
from formats.openbor.folder import key_of
from formats.openbor.source import OpenBorSource


def open_level(opened: Opened, name: str | None) -> tuple[Project, Level | Stage]:
    """As `find_level`, but a module's level need not be in its list if it is named by its path."""
    project, source = opened
    is_unlisted = name is not None and key_of(name) not in project.stages
    if (
        is_unlisted
        and isinstance(source, OpenBorSource)
        and (stage := source.unlisted_stage(name or ""))
    ):
        return replace(project, stages=project.stages.put(stage)), stage
    return project, find_level(project, name)


def find_level(project: Project, name: str | None) -> Level | Stage:
    """By id, path or name, in any letter case. Without a name, the first."""
    every: list[Level | Stage] = [*project.levels, *project.stages]
    if not every:
        raise Unusable(f"{project.name} has no levels")
    if name is None:
        return every[0]
    for field in ("id", "name"):
        for level in every:
            if key_of(getattr(level, field)) == key_of(name):
                return level
    names = ", ".join(level.name for level in every)
    raise Unusable(f"{project.name} has no level called {name}. It has: {names}")
