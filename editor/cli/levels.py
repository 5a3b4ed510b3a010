"""Finding the level that `--level` names."""

from msgspec.structs import replace

from editor.locations import Opened
from editor.lookup import level_named
from engine.model.level import Level
from engine.model.project import Project
from engine.model.stage import Stage
from formats.paths import fold_path


def open_level(opened: Opened, name: str | None) -> tuple[Project, Level | Stage]:
    """Return the project and the named level, loading a module's unlisted level by its path."""
    project, source = opened
    is_unlisted = name is not None and fold_path(name) not in project.stages
    if is_unlisted and source and (stage := source.unlisted_stage(name or "")):
        return replace(project, stages=project.stages.put(stage)), stage
    return project, level_named(project, name)
