"""Exporting a project of rooms as a level of Tomb Raider 1, 2 or 3, TR1X or TR2X."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.project import Project, only_level
from formats.errors import FormatError
from formats.exporter import Exporter, ExportJob, copy_for_export
from formats.io.file_tracker import FileTracker
from formats.phrases import first_few, listed
from formats.progress import Progress
from formats.source import RoomSettings
from formats.tr.catalogue import HEROINE, entry_for
from formats.tr.compiler import compile_level, compiled_part
from formats.tr.cues import cue_warnings
from formats.tr.export_conversion import without_unsupported
from formats.tr.games import Game
from formats.tr.hangs import why_it_hangs, why_saved_level_crashes
from formats.tr.ids import stand_ins
from formats.tr.level_losses import MOST_NAMED, level_losses
from formats.tr.object_losses import left_out, losses_between_games, object_losses, sound_losses
from formats.tr.other_games import for_game
from formats.tr.source import LevelSource, exporter_id, level_files, reporting_unstorable
from formats.tr.tomb_editor_nav.build import is_from_tomb_editor, tomb_editor_navigation

_TR1_ENDINGS, _LATER_ENDINGS = (".phd", ".tub"), (".tr2",)
_WITH_SOUNDS = "One level as the game loads it, with its objects, textures and sounds."
_WITHOUT_SAMPLES = "One level as the game loads it. Its sounds are those of the game's MAIN.SFX."
_WITH_BLOCK = "With a TRXJ block for folds, ladders, monkey swings, true colour and sounds."


def _own_file(game: Game, job: ExportJob) -> LevelSource | None:
    """Return the opened level if it is this game's, so that the export only patches it."""
    source = job.source
    return source if isinstance(source, LevelSource) and source.game is game else None


def _exported_part(game: Game, job: ExportJob) -> Project:
    """Return the part of the project that goes into the file."""
    return job.project if _own_file(game, job) else compiled_part(job.project, game)


def _room_settings(job: ExportJob) -> Mapping[Id, RoomSettings]:
    return job.source.room_settings() if job.source else {}


def _write(game: Game, job: ExportJob, path: Path, progress: Progress) -> None:
    if not job.allow_hang and (hang := _hang_reason(game, job)):
        way_out = "To write it all the same, give --allow-hang, or allow_hang=True in a script"
        raise FormatError(path, f"was not written. {hang} {way_out}")
    if source := _own_file(game, job):
        project = replace(job.project, objects=Table(map(without_unsupported, job.project.objects)))
        copy_for_export(source).save(project, path, progress)
    else:
        tracker = FileTracker()
        with reporting_unstorable(path, game):
            compiled = compile_level(job.project, game, progress, _room_settings(job))
            files = level_files(path, *compiled, tracker)
        tracker.write(path, files, progress=progress)


def _disabled_reason(job: ExportJob) -> str:
    """Return why the project cannot be exported as a level, or ""."""
    return "" if job.project.levels else "It has no level of rooms."


def _hang_reason(game: Game, job: ExportJob) -> str:
    """Return why the game would hang or crash on the level, or ""."""
    project = _exported_part(game, job)
    found = [why_it_hangs(project, level)] if (level := project.levels.first()) else []
    if source := _own_file(game, job):
        found.append(why_saved_level_crashes(project, source.project))
    return " ".join(filter(None, found))


def _losses(game: Game, job: ExportJob) -> Iterator[str]:
    """Yield a sentence for each thing that the export changes or leaves out."""
    project = _exported_part(game, job)
    if job.allow_hang and (hang := _hang_reason(game, job)):
        yield hang
    whole = project
    if source := _own_file(game, job):
        yield from source.room_losses(project)
    elif level := job.project.levels.first():
        whole = for_game(only_level(job.project, level.id), game)
        yield from level_losses(project, level, game)
        yield from _lost_boxes(job, project, game)
        yield from _lost_with_source(job)
        yield from losses_between_games(job.project, game)
    yield from object_losses(project)
    yield from cue_warnings(project)
    yield from left_out(whole, project)
    yield from sound_losses(project)


def _lost_boxes(job: ExportJob, compiled: Project, game: Game) -> Iterator[str]:
    """Yield a sentence if a level from Tomb Editor cannot have the boxes that it gets there."""
    for level in filter(is_from_tomb_editor, compiled.levels):
        if not tomb_editor_navigation(level, compiled.objects, game, _room_settings(job)):
            yield (
                f"Tomb Editor's boxes and overlaps, which are too many for {game.title}. "
                "The level gets those that the map shows."
            )


def _lost_with_source(job: ExportJob) -> Iterator[str]:
    """Yield a sentence for what the opened file has or names, and the project lacks."""
    if job.source is None:
        return
    if isinstance(job.source, LevelSource) and job.source.game.is_trx:
        yield f"The level's TRXJ block is not copied. Only {job.source.game.title} reads it."
    if missing := [it.name for it in job.source.missing]:
        yield f"Placeholders stand in for files that are missing: {first_few(missing, MOST_NAMED)}."
    if kept := job.source.not_compiled():
        yield f"What only the Tomb Editor project holds: {listed(kept)}."


def _needs_objects(game: Game, job: ExportJob) -> bool:
    """Return whether the level lacks a heroine, or places objects that are not the game's."""
    project = for_game(job.project, game)
    heroes = {it.id for it in project.objects if it.behaviour == entry_for(HEROINE).behaviour}
    has_hero = any(item.object in heroes for level in project.levels for item in level.items)
    return bool(stand_ins(project)) or not has_hero


def _exporter(game: Game, hint: str) -> Exporter:
    return Exporter(
        exporter_id(game),
        f"{game.title} level",
        hint,
        _TR1_ENDINGS if game.original is Game.TR1 else _LATER_ENDINGS,
        partial(_write, game),
        _disabled_reason,
        partial(_losses, game),
        partial(_hang_reason, game),
        holds_one_level=True,
        needs_objects=partial(_needs_objects, game),
    )


LEVEL_EXPORTERS = {
    game: _exporter(game, hint)
    for game, hint in (
        (Game.TR1, _WITH_SOUNDS),
        (Game.TR2, _WITHOUT_SAMPLES),
        (Game.TR3, _WITHOUT_SAMPLES),
        (Game.TR1X, _WITH_BLOCK),
        (Game.TR2X, _WITH_BLOCK),
    )
}
TR1_LEVEL = LEVEL_EXPORTERS[Game.TR1]
