"""Sets up a scratch folder in which OpenBOR starts on one stage."""

import shutil
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Id
from engine.model.project import Project, sets_of
from engine.model.recording import Setup
from engine.model.sets import LevelSet, SelectStep, SkipSelectStep, StageStep, plays
from formats.exporter import ExportJob
from formats.openbor.export import MODULE_PAK
from formats.outputs import export
from formats.progress import Progress
from formats.real_game import Command, RealGame

_PAK = "Paks/sectorsmith.pak"
_SETTINGS = "Saves/default.cfg"


def _prepare(
    job: ExportJob, setup: Setup, program: Path, folder: Path, progress: Progress
) -> Command:
    """OpenBOR takes a pak as its argument, and keeps saves and logs in its working folder."""
    project = _starting_at(job.project, setup)
    export(MODULE_PAK, job._replace(project=project), folder / _PAK, progress)
    if (settings := program.parent / _SETTINGS).is_file():
        (folder / _SETTINGS).parent.mkdir()
        shutil.copyfile(settings, folder / _SETTINGS)
    return [str(program), str(folder / _PAK)]


def _starting_at(project: Project, setup: Setup) -> Project:
    """Return the project with a set that begins at the stage, and that starts without a menu."""
    sets = sets_of(project)
    number = next(number for number, it in enumerate(sets) if plays(it, setup.level))
    sets[number] = _from_stage(sets[number], setup.level)
    return replace(project, sets=tuple(sets), options=replace(project.options, first_set=number))


def _from_stage(level_set: LevelSet, stage: Id) -> LevelSet:
    """Return a set without the steps before a stage, except the last choice of fighters.

    The select screen stays: without a menu nobody has joined, and the stage would be empty.
    """
    steps = level_set.steps
    first = next(n for n, it in enumerate(steps) if isinstance(it, StageStep) and it.stage == stage)
    choices = [it for it in steps[:first] if isinstance(it, SelectStep | SkipSelectStep)]
    kept = [replace(it, branch="", then="") for it in choices[-1:]]
    return replace(level_set, steps=(*kept, *steps[first:]))


OPENBOR = RealGame("openbor", "OpenBOR", "Logs/OpenBorLog.txt", _prepare)
