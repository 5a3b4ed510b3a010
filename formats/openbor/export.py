"""Exporting a whole module, as a folder or a pak."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from engine.model.base import Id
from engine.model.project import Project
from engine.model.stage import Stage
from formats.exporter import Cargo, Exporter, detached
from formats.files import write_folder
from formats.ledger import Ledger
from formats.openbor import lists
from formats.openbor.fitting import fitted
from formats.openbor.folder import LEVEL_LIST, MODEL_LIST, VIDEO, ModuleFiles
from formats.openbor.pak import PAK_ENDING, pack
from formats.openbor.pak_contents import Readers, select_files
from formats.openbor.source import OpenBorSource
from formats.openbor.stock_pictures import stock_pictures
from formats.openbor.text import join_lines, split_lines
from formats.openbor.write_model import closest_model
from formats.openbor.write_module import refusing
from formats.openbor.write_stage import closest_stage
from formats.progress import Progress, tracked, unwatched

_ENEMY_BARS = "e1icon\t2 27\ne1life\t20 36\ne2icon\t182 27\ne2life\t200 36\n\n"
"""Where OpenBOR would put an enemy's name, it covers the player's energy."""


def export_module(
    project: Project,
    path: Path,
    as_pak: bool,
    progress: Progress = unwatched,
    one_level: bool = False,
) -> None:
    """Write a module from the model alone, with all that the engine needs to start."""
    with refusing(path):
        readers: Readers = dict(_readers(fitted(project).project, progress))
        if as_pak:
            readers = select_files(readers, one_level).kept
        files = tracked(readers.items(), "Preparing pictures and sounds", progress)
        contents = {name: read() for name, read in files}
    if as_pak:
        Ledger().write(path, {path: pack(path, contents)}, progress=progress)
    else:
        write_folder(path, contents, progress)


def _readers(project: Project, progress: Progress) -> Iterator[tuple[Id, Callable[[], bytes]]]:
    yield from ((key, partial(bytes, it)) for key, it in _generated(project, progress))
    yield from ((asset.id, asset.read) for asset in project.assets)


def _generated(project: Project, progress: Progress) -> Iterator[tuple[Id, bytes]]:
    first, files = project.stages.first() or Stage("", ""), ModuleFiles()
    models = {kind.name: f"data/chars/{kind.id}.txt" for kind in project.objects}
    for kind in tracked(project.objects, "Writing models", progress):
        yield models[kind.name], join_lines(closest_model([], kind, files)[0])
    for stage in tracked(project.stages, "Writing stages", progress):
        yield stage.id, join_lines(closest_stage([], stage, files)[0])
    animations = {each.id for kind in project.objects for each in kind.animations}
    model_list = lists.with_models(split_lines(_switches(first)), {}, models)
    yield MODEL_LIST, join_lines(lists.with_room_for(model_list, animations))
    yield LEVEL_LIST, "".join(_level_list(project, first)).encode(errors="surrogateescape")
    yield VIDEO, lists.video_text(first.screen)
    own = {asset.id.rpartition(".")[0] for asset in project.assets}
    for stem, png in stock_pictures(project.name, first.screen):
        if stem not in own:
            yield f"{stem}.png", png


def _switches(stage: Stage) -> bytes:
    wanted = {
        b"nodropspawn\n": not stage.drops_enemies_in,
        b"nodropen\n": not stage.respawn_fells_enemies,
        b"autoland 1\n": stage.lands_throws,
    }
    return b"".join(line for line, is_wanted in wanted.items() if is_wanted)


def _level_list(project: Project, first: Stage) -> Iterator[str]:
    """One set, which plays every stage in its order and counts the score after each."""
    yield _ENEMY_BARS
    yield f"set\t{'_'.join(project.name.replace('#', ' ').split())[:40] or 'Game'}\n"
    yield f"lives\t{first.lives}\n"
    for stage in project.stages:
        yield f"\nz\t{stage.far} {stage.near}\nfile\t{stage.id}\nnext\n"


def _write(cargo: Cargo, path: Path, progress: Progress, as_pak: bool) -> None:
    if isinstance(cargo.source, OpenBorSource):
        detached(cargo.source).write(cargo.project, path, as_pak, progress, cargo.one_level)
    else:
        export_module(cargo.project, path, as_pak, progress, cargo.one_level)


def _losses(cargo: Cargo, as_pak: bool) -> Iterator[str]:
    if isinstance(cargo.source, OpenBorSource):
        yield from cargo.source.unfollowed_links()
        if as_pak:
            yield from cargo.source.pak_selection(cargo.project, cargo.one_level).remarks
        return
    (module, losses), files = fitted(cargo.project), ModuleFiles()
    yield from losses
    inexact = [(it.name, closest_model([], it, files)[1]) for it in module.objects]
    inexact += [(it.name, closest_stage([], it, files)[1]) for it in module.stages]
    for name, lost in inexact:
        if lost:
            yield f"Values that OpenBOR cannot say exactly, in {name}: {', '.join(lost)}."
    if as_pak:
        yield from select_files(dict(_readers(module, unwatched)), cargo.one_level).remarks


def _obstacle(cargo: Cargo) -> str:
    if cargo.project.levels:
        return "OpenBOR plays stages, and these are levels of rooms."
    is_playable = cargo.project.stages or isinstance(cargo.source, OpenBorSource)
    return "" if is_playable else "OpenBOR does not start without a stage."


MODULE_FOLDER = Exporter(
    "openbor",
    "OpenBOR module, as a folder",
    "A folder with the module's data folder in it, to go on working in with other tools.",
    (),
    partial(_write, as_pak=False),
    _obstacle,
    partial(_losses, as_pak=False),
)
MODULE_PAK = Exporter(
    "pak",
    "OpenBOR module, as a .pak",
    "One file to put into OpenBOR's Paks folder and play.",
    (PAK_ENDING,),
    partial(_write, as_pak=True),
    _obstacle,
    partial(_losses, as_pak=True),
)
