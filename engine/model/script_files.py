"""Which of a project's assets are script files."""

from posixpath import splitext

from engine.model.art import Asset
from engine.model.base import Id, Table
from engine.model.cache import identity_cache
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.stage import Spawn, Stage

_USUAL_ENDINGS = frozenset({".c", ".h"})


def script_files(project: Project) -> Table[Asset]:
    """Return the files that hooks name, and the others that end as those or as C files do.

    Modules choose their own endings, such as `.openbor`. Only `.txt` says nothing about a file.
    """
    return _matching(project.assets, _hook_files(project.objects, project.stages))


def is_script_file(project: Project, path: Id) -> bool:
    """Return whether a file would be one of `script_files`, if it were an asset."""
    named = _hook_files(project.objects, project.stages)
    return path in named or path.lower().endswith(_endings(named))


@identity_cache(keep=4)
def _hook_files(objects: Table[Object], stages: Table[Stage]) -> frozenset[Id]:
    hooks = [hook for obj in objects if obj.fighter for hook in obj.fighter.scripts]
    for stage in stages:
        hooks += stage.scripts
        hooks += (it.script for it in stage.entries if isinstance(it, Spawn) and it.script)
    return frozenset(hook.file for hook in hooks)


@identity_cache(keep=4)
def _matching(assets: Table[Asset], named: frozenset[Id]) -> Table[Asset]:
    endings = _endings(named)
    return Table(it for it in assets if it.id in named or it.id.lower().endswith(endings))


def _endings(named: frozenset[Id]) -> tuple[str, ...]:
    return tuple((_USUAL_ENDINGS | {splitext(it)[1].lower() for it in named}) - {"", ".txt"})
