"""Exporting a project of rooms as a Tomb Raider 1 level."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from engine.model.base import Table
from engine.model.mechanism import DEFAULT_MECHANISM
from engine.model.objects import Object
from engine.model.project import Project
from engine.model.references import ResourceKind, rename_references
from engine.model.trigger import ActionKind
from formats.errors import FormatError
from formats.exporter import Exporter, ExportJob, copy_for_export
from formats.io.file_tracker import FileTracker
from formats.phrases import first_few, listed
from formats.progress import Progress
from formats.tr.catalogue import HEROINE, CatalogueEntry, entry_for
from formats.tr.compiler import compile_level
from formats.tr.cues import cue_warnings
from formats.tr.export_conversion import unsupported_features, without_unsupported
from formats.tr.extra_moves import clash_of_moves
from formats.tr.games import Game
from formats.tr.hangs import why_it_hangs, why_saved_level_crashes
from formats.tr.heroine import BONE_NAMES
from formats.tr.ids import origin_of, stand_ins
from formats.tr.later_moves import lost_moves
from formats.tr.needed import only_needed
from formats.tr.skeletons import is_heroine_skeleton, with_game_skeleton
from formats.tr.slots import Slots, likeliest_numbers
from formats.tr.source import LevelSource, level_files, reporting_unstorable

_MAX_NAMED = 12


def needs_objects(job: ExportJob) -> bool:
    """Return whether the level lacks a heroine, or places objects that are not the game's."""
    return bool(stand_ins(job.project)) or not _has_hero(job.project)


def _write(job: ExportJob, path: Path, progress: Progress) -> None:
    if not job.allow_hang and (hang := _hang_reason(job)):
        way_out = "To write it all the same, give --allow-hang, or allow_hang=True in a script"
        raise FormatError(path, f"was not written. {hang} {way_out}")
    if isinstance(job.source, LevelSource):
        project = replace(job.project, objects=Table(map(without_unsupported, job.project.objects)))
        copy_for_export(job.source).save(project, path, progress)
    else:
        tracker = FileTracker()
        with reporting_unstorable(path, Game.TR1):
            files = level_files(path, *compile_level(job.project, progress), tracker)
        tracker.write(path, files, progress=progress)


def _disabled_reason(job: ExportJob) -> str:
    """Return why the project cannot be exported as a level, or ""."""
    return "" if job.project.levels else "It has no level of rooms."


def _hang_reason(job: ExportJob) -> str:
    """Return why the game would hang or crash on the level, or ""."""
    project = _exported_part(job)
    found = [why_it_hangs(project, level)] if (level := project.levels.first()) else []
    if isinstance(job.source, LevelSource):
        found.append(why_saved_level_crashes(project, job.source.project))
    return " ".join(filter(None, found))


def _exported_part(job: ExportJob) -> Project:
    """Return the part of the project that goes into the file."""
    level = job.project.levels.first()
    is_whole = isinstance(job.source, LevelSource)
    return only_needed(job.project, level) if level and not is_whole else job.project


def _losses(job: ExportJob) -> Iterator[str]:
    """Yield a sentence for each thing that the export changes or leaves out."""
    project = _exported_part(job)
    if job.allow_hang and (hang := _hang_reason(job)):
        yield hang
    if own := stand_ins(project):
        is_own_hero = any(it.behaviour == entry_for(HEROINE).behaviour for it in own)
        menus = "Without its heroine, its menus are empty and have no text. " if is_own_hero else ""
        yield (
            "The game moves objects by its own animation numbers and states, so yours may stand "
            f"still or move oddly there. {menus}"
            "Import objects from a level that you own, to replace "
            f"{listed(it.name for it in own)}."
        )
    slots, owners = Slots(project), defaultdict(list)
    for obj in project.objects:
        if lost := unsupported_features(obj):
            owners[f"{listed(lost)}, for which the game has no place"].append(obj.name)
        if (number := slots.of_object(obj)) is None:
            continue
        if number == HEROINE:
            yield from _undrawn_bones(obj)
        games = entry_for(number)
        if obj.species and (wanted := likeliest_numbers(obj)[0]) != number:
            yield (
                f"{obj.name} becomes the game's {games.name}, since another object is its "
                f"{entry_for(wanted).name}."
            )
        if obj.behaviour and obj.behaviour != games.behaviour:
            owners["behaviour, since nothing in the game does the same"].append(obj.name)
        elif _comparable_settings(obj) != _comparable_settings(games):
            owners["health, damage and habits, for which the game has its own"].append(obj.name)
    yield from (f"{listed(names)}: {lost}." for lost, names in owners.items())
    placed = {item.object for level in project.levels for item in level.items}
    if clash := clash_of_moves({slots.of_object(it) for it in project.objects if it.id in placed}):
        yield clash
    yield from slots.errors
    yield from cue_warnings(project)
    yield from _left_out(job.project, project)
    yield from _simplified(project)


def _undrawn_bones(hero: Object) -> Iterator[str]:
    bones = with_game_skeleton(hero, HEROINE).bones
    if bones and not is_heroine_skeleton(bones):
        yield (
            f"{hero.name} will be drawn out of joint. The game's heroine has the bones "
            f"{listed(BONE_NAMES)}: use those names, and join them as a body's are."
        )
    elif extra := [bone.name for bone in bones[len(BONE_NAMES) :]]:
        yield f"{hero.name}: {listed(extra)}, since the game draws only its heroine's bones."


def _left_out(whole: Project, written: Project) -> Iterator[str]:
    """Yield a sentence for the unused objects and sounds, and other data that is dropped."""
    for what, shelf in (
        ("Objects", ResourceKind.OBJECTS),
        ("Static meshes", ResourceKind.SCENERY),
        ("Sounds", ResourceKind.SOUNDS),
    ):
        if names := [
            it.name for it in shelf.table_in(whole) if it.id not in shelf.table_in(written)
        ]:
            yield f"{what} that the level does not use: {first_few(names, _MAX_NAMED)}."
    for obj in written.objects:
        if moves := lost_moves(whole.objects[obj.id], obj):
            yield f"{obj.name}: {listed(moves)}, which came with later games."
    for level in written.levels:
        actions = (action for trigger in level.triggers for action in trigger.actions)
        currents = {it.target for it in actions if it.kind is ActionKind.CURRENT}
        idle = (it for it in level.viewpoints if it.room and it.id not in currents)
        if names := [it.name for it in idle if it.strength]:
            yield f"{listed(names)}: the strength, since no trigger makes a current there."
    if names := [
        it.name for it in written.sounds if any(f not in written.assets for f in it.files)
    ]:
        yield f"{listed(names)}: the sound files that are missing."


def _simplified(project: Project) -> Iterator[str]:
    """Yield a sentence for the features of a project's own objects that a level lacks."""
    own = [it for it in project.objects if origin_of("object", it.id) is None]
    kickers = (it for it in project.objects if it.behaviour == entry_for(HEROINE).behaviour)
    for hero in kickers:
        if names := [it.name for it in hero.animations if it.known_as == "leaping kick"]:
            yield f"{hero.name}: the game has no button for {listed(names)}."
    if names := [it.name for it in own if it.fighter or it.unsimulated]:
        yield f"{listed(names)}: fighter settings, scripts and other OpenBOR commands."
    if own:
        yield "Bones lose their names, and colours become the nearest of a palette of 255."


def _comparable_settings(it: Object | CatalogueEntry) -> object:
    """Return an object's health and behaviour settings for comparing, without any ids."""
    row = it.mechanism or DEFAULT_MECHANISM
    return it.health, [rename_references(part, lambda _: "") for part in (it.species, row)]


def _has_hero(project: Project) -> bool:
    heroes = {it.id for it in project.objects if it.behaviour == entry_for(HEROINE).behaviour}
    return any(item.object in heroes for level in project.levels for item in level.items)


TR1_LEVEL = Exporter(
    "tr1",
    "Tomb Raider 1 level",
    "One level as the game loads it, with its objects, textures and sounds.",
    (".phd", ".tub"),
    _write,
    _disabled_reason,
    _losses,
    _hang_reason,
    holds_one_level=True,
    needs_objects=needs_objects,
)
