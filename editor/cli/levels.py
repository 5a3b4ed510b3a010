"""Finding the level that `--level` names."""

from editor.cli.errors import Unusable
from engine.model.level import Level
from engine.model.project import Project
from engine.model.stage import Stage
from formats.openbor.folder import key_of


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
