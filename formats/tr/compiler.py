"""Compiling a project to a new level, by patching everything into an empty one."""

from collections.abc import Mapping
from types import MappingProxyType

import numpy as np
from construct import Container
from msgspec.structs import replace

from engine.model.base import Id, Table
from engine.model.incremental import finish
from engine.model.level import Level
from engine.model.project import Project
from formats.errors import Unstorable
from formats.format import LimitUsage
from formats.progress import Progress, no_progress
from formats.source import RoomSettings
from formats.tr import container, limits, trxj
from formats.tr.container import Sections
from formats.tr.counters import limit_usage
from formats.tr.export_conversion import without_unsupported
from formats.tr.games import Game, game_of
from formats.tr.layout import U16, Rows, layout_of
from formats.tr.needed import EMPTY_PROJECT, only_needed
from formats.tr.other_games import for_game, with_the_games_triggers, without_unnumbered
from formats.tr.tomb_editor_nav.build import is_from_tomb_editor, tomb_editor_navigation
from formats.tr.write_rooms import is_imported, write_room_settings
from formats.tr.writer import as_saved, write_sections


def compiled_part(project: Project, game: Game) -> Project:
    """Return the part of a project that a game's file of its first level holds."""
    is_own_game, project = game_of(project) is game, for_game(project, game)
    if (level := project.levels.first()) is None:
        return project
    # Another game's boxes may be of floors that this one lacks, and have other zones.
    level = level if is_own_game or not level.navigation else replace(level, navigation=None)
    return without_unnumbered(only_needed(project, with_the_games_triggers(level, game)))


def compile_level(
    project: Project,
    game: Game = Game.TR1,
    progress: Progress = no_progress,
    settings: Mapping[Id, RoomSettings] = MappingProxyType({}),
) -> tuple[Sections, Project]:
    """Return the sections for a project of one level, and the project as they hold it."""
    progress("Making faces, boxes and zones", 0, 0)
    project = compiled_part(project, game)
    (level,) = project.levels
    if is_from_tomb_editor(level):
        navigation = tomb_editor_navigation(level, project.objects, game, settings)
        level = replace(level, navigation=navigation)
        project = replace(project, levels=project.levels.put(level))
    usage = finish(limit_usage(None, project, level))
    if found := [it.error for it in usage if it.error and not _only_warns(it, level)]:
        raise Unstorable("\n".join(found))
    runs = Table(it for it in project.recordings if it.setup.level == level.id)
    objects = Table(map(without_unsupported, project.objects))
    project = as_saved(EMPTY_PROJECT, replace(project, objects=objects, recordings=runs))
    sections = write_sections(_empty_sections(game), EMPTY_PROJECT, project, progress)
    for raw, room in zip(sections.rooms, level.rooms.by_id(), strict=True):
        if room.id in settings:
            write_room_settings(raw, settings[room.id])
    if game is Game.TR1:
        size = len(container.build(sections)) - len(sections.samples)
        limits.MEMORY.of(game).require(size // 1024)
    return sections, project


def _only_warns(usage: LimitUsage, level: Level) -> bool:
    """Return whether a limit is that of a room from Tomb Editor, which compiles any size."""
    return bool(usage.room) and is_imported(level.rooms[usage.room])


def _empty_sections(game: Game) -> Sections:
    """Return an empty level, whose palette, light map and sound map are still to be made."""
    layout = layout_of(game)
    tables = {it.name: it.subcon for it in layout.level.subcons if isinstance(it.subcon, Rows)}
    sections = Container({name: np.zeros(0, rows.dtype) for name, rows in tables.items()})
    sections.update({"version": layout.versions[0], "unused": 0, "rooms": [], "trailing": b""})
    sections.update(dict.fromkeys(("early_palette", "late_palette", "light_map", "sound_map")))
    if "palette_16" in sections:
        sections.palette_16 = np.zeros((256, 4), np.uint8)
    sections.game, sections.trxj = game, trxj.Block() if game.is_trx else None
    sections.floor_data, sections.animated_textures = np.zeros((2, 1), U16)
    return sections
