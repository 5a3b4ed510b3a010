"""Exporting a whole module, as a folder or a pak."""

from collections.abc import Iterator
from functools import partial
from itertools import starmap
from pathlib import Path

from msgspec.structs import replace

from engine.model.art import Asset
from engine.model.base import Table
from engine.model.project import ModuleLayout, Project, options_for, sets_of
from engine.model.stage import Stage
from formats.exporter import Exporter, ExportJob, copy_for_export
from formats.io.file_tracker import FileTracker
from formats.io.files import write_folder
from formats.openbor import lists
from formats.openbor.default_images import default_images
from formats.openbor.export_conversion import convert_to_module
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, VIDEO
from formats.openbor.pak import PAK_ENDING, pack
from formats.openbor.pak_contents import Readers, select_files
from formats.openbor.project_files import ProjectFiles
from formats.openbor.source import OpenBorSource
from formats.openbor.text import one_word
from formats.openbor.write_module import module_texts, recordings_for, reporting_unstorable
from formats.phrases import first_few
from formats.progress import Progress, no_progress, with_progress
from formats.recordings.folder import sidecar_recording_changes

_ENEMY_BARS = "e1icon\t2 27\ne1life\t20 36\ne2icon\t182 27\ne2life\t200 36\n\n"
"""Moves the enemy's name and bar, which by default cover the player's MP bar."""


def export_module(
    project: Project,
    path: Path,
    as_pak: bool,
    progress: Progress = no_progress,
    one_level: bool = False,
) -> None:
    """Write a module from the model alone, with all that the engine needs to start."""
    with reporting_unstorable(path):
        readers = _module_files(convert_to_module(project).project, progress)[0]
        if as_pak:
            readers = select_files(readers, one_level).kept
        files = with_progress(readers.items(), "Preparing pictures and sounds", progress)
        contents = {name: read() for name, read in files}
    if as_pak:
        FileTracker().write(path, {path: pack(path, contents)}, progress=progress)
    else:
        write_folder(path, contents, progress)
    if project.module and project.recordings:
        tracker = FileTracker()
        tracker.write(path, sidecar_recording_changes(path, recordings_for(project), tracker))


def _module_files(project: Project, progress: Progress) -> tuple[Readers, list[str]]:
    """Return a converted project's files by path, and the values that they store inexactly."""
    whole = project if project.module else _with_engine_files(project)
    texts, inexact = module_texts(whole, progress=progress)
    readers = {asset.id: asset.read for asset in whole.assets}
    readers |= {key: partial(bytes, text) for key, text in texts.items()}
    if not project.module:  # A list that was put among the assets by hand is used as it is.
        readers |= {asset.id: asset.read for asset in project.assets}
    names = ProjectFiles(replace(whole, assets=Table())).paths_of(readers)
    return {names[key]: read for key, read in readers.items()}, [it.loss for it in inexact]


def _with_engine_files(project: Project) -> Project:
    """Return the project with the lists and pictures that OpenBOR needs to start."""
    first = project.stages.first() or Stage("", "")
    contents = {
        MODEL_LIST: b"",
        LEVEL_LIST: "".join(_level_list(project, first)).encode(errors="surrogateescape"),
        VIDEO: lists.video_text(first.screen),
    }
    own = {asset.id.rpartition(".")[0] for asset in project.assets}
    stock = default_images(project.name, first.screen)
    contents |= {f"{stem}.png": png for stem, png in stock if stem not in own}
    assets = Table([*project.assets, *starmap(Asset.from_bytes, contents.items())])
    layout = ModuleLayout(files=tuple(stage.id for stage in project.stages))
    sets = tuple(sets_of(project)) if project.sets else ()
    options = options_for(project, first)
    return replace(project, assets=assets, module=layout, options=options, sets=sets)


def _level_list(project: Project, first: Stage) -> Iterator[str]:
    """Yield levels.txt: one set that plays every stage in order, with `next` after each."""
    yield _ENEMY_BARS
    yield f"set\t{one_word(project.name, 40) or 'Game'}\n"
    yield f"lives\t{first.lives}\n"
    for stage in project.stages:
        yield f"\nz\t{stage.far} {stage.near}\nfile\t{stage.id}\nnext\n"


def _write(job: ExportJob, path: Path, progress: Progress, as_pak: bool) -> None:
    if isinstance(job.source, OpenBorSource) and job.project.module:
        copy_for_export(job.source).write(job.project, path, as_pak, progress, job.one_level)
    else:
        export_module(job.project, path, as_pak, progress, job.one_level)


def _losses(job: ExportJob, as_pak: bool) -> Iterator[str]:
    """Yield a sentence for each thing that the export changes or leaves out."""
    if isinstance(job.source, OpenBorSource) and job.project.module:
        yield from (*job.source.link_warnings(), *job.source.outside_data_warnings())
        if as_pak:
            yield from job.source.pak_selection(job.project, job.one_level).warnings
        return
    project, (module, losses) = job.project, convert_to_module(job.project)
    readers, inexact = _module_files(module, no_progress)
    yield from (*losses, *inexact)
    if project.recordings and not project.module:
        yield f"Recordings are left out: {first_few([it.id for it in project.recordings], 8)}."
    if as_pak:
        yield from select_files(readers, job.one_level).warnings


def _disabled_reason(job: ExportJob) -> str:
    """Return why the project cannot be exported as a module, or ""."""
    if job.project.levels:
        return "OpenBOR plays stages, and these are levels of rooms."
    is_playable = job.project.stages or job.project.module
    return "" if is_playable else "OpenBOR does not start without a stage."


MODULE_FOLDER = Exporter(
    "openbor",
    "OpenBOR module, as a folder",
    "A folder with the module's data folder in it, to go on working in with other tools.",
    (),
    partial(_write, as_pak=False),
    _disabled_reason,
    partial(_losses, as_pak=False),
)
MODULE_PAK = Exporter(
    "pak",
    "OpenBOR module, as a .pak",
    "One file to put into OpenBOR's Paks folder and play.",
    (PAK_ENDING,),
    partial(_write, as_pak=True),
    _disabled_reason,
    partial(_losses, as_pak=True),
)
